// Tests of layering one pose over another.
#include "pose/additive.h"
#include "pose/layering.h"
#include "support/program.h"

/// The starter's skeleton, with a random still pose, reference and moving pose.
typedef struct Bench {
    Arena arena;
    amble_pack *loaded;
    amble_pack pack;
    RigBinding binding;
    Pose *still;
    Pose *reference;
    Pose *moving;
} Bench;

static Bench bench;

static Pose *new_pose(void)
{
    const Skeleton *skeleton = &bench.pack.skeleton;
    Pose *pose = arena_allocate(&bench.arena, 1, pose_size(skeleton->joint_count));
    pose_from_transforms(pose, skeleton->rest, skeleton->joint_count);
    return pose;
}

static Pose *random_pose(Random *random, Quat *rotations)
{
    Pose *pose = new_pose();
    for (int joint = 0; joint < bench.pack.skeleton.joint_count; joint++) {
        rotations[joint] = quat_from_vector(random_vec3(random, 0.4f));
        pose_set_rotation(pose, joint, rotations[joint]);
    }
    return pose;
}

static void open_bench(void)
{
    bench.loaded = starter_pack_load();
    bench.pack = *bench.loaded;
    const int count = bench.pack.skeleton.joint_count;
    Quat *rotations = ARENA_ARRAY(&bench.arena, Quat, 3 * count);
    Random random = {3};
    bench.still = random_pose(&random, rotations);
    bench.reference = random_pose(&random, rotations + count);
    bench.moving = random_pose(&random, rotations + 2 * count);
    bench.pack.overlay_rotations = rotations;
    bench.binding = rig_bind(&bench.pack, pose_kernels(simd_best_level()));
}

static void close_bench(void)
{
    amble_pack_destroy(bench.loaded);
    arena_free(&bench.arena);
}

TestSuite(layering, .init = open_bench, .fini = close_bench);

static Pose *laid_over(const float *layers)
{
    const int count = bench.pack.skeleton.joint_count;
    Pose *pose = new_pose();
    pose_copy(pose, bench.moving, count);
    const OverlayPose still = {.first_reference = (uint32_t)count};
    LayerBlock *blocks = ARENA_ARRAY(&bench.arena, LayerBlock, joint_block_count(count));
    layering_prepare(blocks, &bench.binding, &still);
    pose_layer(pose, &bench.binding, &still, blocks, layers);
    return pose;
}

/// The reference layering, by whole-pose additives, in whichever space the three poses are.
static Pose *still_with_motion(void)
{
    Pose *pose = new_pose();
    pose_subtract(pose, bench.moving, bench.reference, bench.pack.skeleton.joint_count);
    pose_add(pose, bench.still, pose, 1, bench.pack.skeleton.joint_count);
    return pose;
}

static void check_same(const Pose *pose, const Pose *other, Bone bone)
{
    const int joint = bench.pack.skeleton.bones[bone];
    CHECK_NEAR(fabsf(quat_dot(pose_get(pose, joint).rotation, pose_get(other, joint).rotation)), 1, 1e-5);
}

static void to_mesh_space(Pose *result)
{
    Pose *const poses[] = {result, bench.still, bench.reference, bench.moving};
    for (int i = 0; i < 4; i++)
        pose_to_mesh_space(poses[i], &bench.pack.skeleton);
}

Test(layering, arms_take_the_motion_in_local_space_and_the_rest_in_mesh_space)
{
    float layers[LAYER_COUNT] = {0};
    for (int layer = 0; layer < LAYER_ARM_STEADY; layer++)
        layers[layer] = 1;
    Pose *result = laid_over(layers);
    const Pose *local = still_with_motion();
    for (Bone bone = BONE_SHOULDER; bone <= BONE_HAND; bone++)
        check_same(result, local, bone);
    check_same(result, bench.still, BONE_INDEX);
    to_mesh_space(result);
    const Pose *mesh = still_with_motion();
    for (Bone bone = BONE_HIPS; bone <= BONE_TOES; bone++)
        check_same(result, mesh, bone);
}

Test(layering, a_part_with_no_weight_is_left_alone_and_a_steady_arm_keeps_its_direction)
{
    const float layers[LAYER_COUNT] = {[LAYER_ARM] = 1, [LAYER_ARM_STEADY] = 1, [LAYER_HEAD] = 1};
    Pose *result = laid_over(layers);
    for (Bone bone = BONE_FIRST_RIGHT; bone < BONE_COUNT; bone++)
        check_same(result, bench.moving, bone);
    to_mesh_space(result);
    check_same(result, bench.moving, BONE_UPPER_CHEST);
    check_same(result, bench.still, BONE_HEAD);
    check_same(result, bench.still, BONE_HAND);
}
