// Tests of the pose's cached model space, and of the IK goals that are solved on it.
#include "core/support/geometry.h"
#include "pose/ik_goals.h"
#include "support/check.h"

enum {
    JOINT_COUNT = 40
};

/// A random tree whose joints are in no particular order, under an armature that is scaled from centimetres.
/// The left leg is a chain with a twist joint in each bone.
typedef struct RandomRig {
    int16_t parents[JOINT_COUNT];
    int16_t bones[BONE_COUNT];
    Transform rest[JOINT_COUNT];
    amble_pack pack;
    RigBinding binding;
    PoseBlock blocks[JOINT_COUNT / LANE_COUNT];
    ModelPose pose;
} RandomRig;

static void make_rig(RandomRig *rig, Random *random)
{
    *rig = (RandomRig){0};
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        rig->parents[joint] = (int16_t)(joint < 6 ? joint - 1 : (int)random_below(random, (uint32_t)joint));
        rig->rest[joint] = (Transform){random_vec3(random, 30), random_quat(random), VEC3_ONE};
    }
    rig->rest[0] = (Transform){VEC3_UP, rig->rest[0].rotation, {0.01f, 0.01f, 0.01f}};
    for (int i = 0; i < 3; i++)
        rig->bones[BONE_UPPER_LEG + i] = (int16_t)(1 + 2 * i);
    rig->pack.skeleton = (Skeleton){
        .joint_count = JOINT_COUNT, .parents = rig->parents, .rest = rig->rest, .bones = rig->bones};
    rig->binding = (RigBinding){.pack = &rig->pack};
    for (int joint = 0; joint < JOINT_COUNT; joint++)
        for (int other = joint; other < JOINT_COUNT; other++)
            if (skeleton_descends(&rig->pack.skeleton, other, joint))
                rig->binding.last_descendants[joint] = (int16_t)other;
    pose_from_transforms((Pose *)rig->blocks, rig->rest, JOINT_COUNT);
    model_pose_begin(&rig->pose, &rig->binding, (Pose *)rig->blocks);
}

/// Multiplies up the whole chain from the local pose, with no cache.
static Transform brute_force(const RandomRig *rig, int joint)
{
    Transform locals[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++)
        locals[i] = pose_get((const Pose *)rig->blocks, i);
    return skeleton_joint_model(&rig->pack.skeleton, locals, joint);
}

static void check_joint(RandomRig *rig, int joint)
{
    const Transform expected = brute_force(rig, joint);
    CHECK_VEC3(model_pose_position(&rig->pose, joint), expected.translation, 2e-5);
    CHECK_NEAR(quat_angle(model_pose_get(&rig->pose, joint)->rotation, expected.rotation), 0, 2e-5);
}

Test(model_pose, the_cache_agrees_with_brute_force_after_any_edits)
{
    static RandomRig rig;
    Random random = {1};
    for (int run = 0; run < 100; run++) {
        make_rig(&rig, &random);
        for (int edit = 0; edit < 20; edit++) {
            const int joint = (int)random_below(&random, JOINT_COUNT);
            const Transform before = brute_force(&rig, joint);
            const Quat rotation = random_quat(&random);
            const Vec3 offset = random_vec3(&random, 0.3f);
            Transform expected = before;
            switch (random_below(&random, 4)) {
            case 0:
                model_pose_rotate(&rig.pose, joint, rotation);
                expected.rotation = quat_mul(rotation, before.rotation);
                break;
            case 1:
                model_pose_set(&rig.pose, joint, offset, rotation);
                expected = (Transform){offset, rotation, before.scale};
                break;
            case 2:
                model_pose_translate(&rig.pose, offset);
                expected.translation = vec3_add(before.translation, offset);
                break;
            default:
                model_pose_transform(&rig.pose, (Transform){offset, rotation, VEC3_ONE});
                expected = transform_mul((Transform){offset, rotation, VEC3_ONE}, before);
            }
            CHECK_VEC3(brute_force(&rig, joint).translation, expected.translation, 1e-4);
            CHECK_NEAR(quat_angle(brute_force(&rig, joint).rotation, expected.rotation), 0, 1e-4);
            for (int read = 0; read < 5; read++)
                check_joint(&rig, (int)random_below(&random, JOINT_COUNT));
        }
    }
}

Test(ik_goals, a_limb_with_twist_joints_ends_where_its_goal_says_after_the_body_has_moved)
{
    static RandomRig rig;
    Random random = {3};
    for (int run = 0; run < 300; run++) {
        make_rig(&rig, &random);
        IkGoals goals;
        ik_begin(&goals, &rig.pose);
        const LimbGoal goal = {.target = random_vec3(&random, 1),
                               .bend = random_vec3(&random, 1),
                               .end_rotation = random_quat(&random)};
        const Limb solved = ik_solve(ik_posed_limb(&goals, IK_LEG), goal).limb;
        const Vec3 offset = random_vec3(&random, 0.3f);
        ik_set_goal(&goals, IK_LEG, goal);
        ik_move_body(&goals, offset);
        ik_solve_limbs(&goals);
        CHECK_VEC3(brute_force(&rig, 3).translation, vec3_add(solved.middle, offset), 1e-3);
        CHECK_VEC3(brute_force(&rig, 5).translation, vec3_add(solved.end, offset), 1e-3);
        CHECK_NEAR(quat_angle(brute_force(&rig, 5).rotation, goal.end_rotation), 0, 2e-5);
        for (int joint = 0; joint < JOINT_COUNT; joint++)
            check_joint(&rig, joint);
    }
}
