// The overlay's work on the bones.
#include "body/overlay.h"

#include "pose/ik.h"
#include "pose/layering.h"

/// Of its length. Past this an elbow snaps, so both hands come nearer instead.
static const float FULLEST_REACH = 0.995f;

/// Of the upper arm's length. A straight arm does not show which way it bends, so it bends as elbows do.
static const float NATURAL_BEND = 0.1f;

enum {
    SPARE_POSES = 2
};

_Static_assert(2 * SPARE_POSES < POSE_POOL_SIZE, "there must be room on one side of any pose");

static void lay_veneer(const WeightedPose *veneer, const RigBinding *rig, Pose *pose)
{
    const amble_pack *pack = rig->pack;
    const ptrdiff_t first_block =
        (veneer->still - pack->overlay_poses) * joint_block_count(pack->skeleton.joint_count);
    pose_layer(pose, rig, veneer->still, rig->stills + first_block, veneer->layers);
}

void overlay_apply(const Overlay *overlay, const Tick *tick, Pose *pose)
{
    if (!overlay->shows)
        return;
    const RigBinding *rig = tick->rig;
    const int joint_count = rig->pack->skeleton.joint_count;
    const size_t size = pose_size(joint_count);
    char *spare = tick->pose_pool;
    if ((char *)pose < spare + SPARE_POSES * size)
        spare += SPARE_POSES * size;
    Pose *plain = (Pose *)spare;
    Pose *covered = (Pose *)(spare + size);

    WeightedPose veneers[MAX_WEIGHTED_POSES];
    const int count = overlay_weighted_poses(overlay, rig->pack, veneers);
    if (count == 1 && veneers[0].share == 1) {
        lay_veneer(&veneers[0], rig, pose);
        return;
    }
    float blended = 1; // The share that `pose` stands for so far.
    for (int i = 0; i < count; i++)
        blended = maximum(blended - veneers[i].share, 0);
    pose_copy(plain, pose, joint_count);
    for (int i = 0; i < count; i++) {
        pose_copy(covered, plain, joint_count);
        lay_veneer(&veneers[i], rig, covered);
        blended += veneers[i].share;
        rig->kernels->blend(pose, pose, covered, veneers[i].share / blended, joint_count);
    }
}

/// An arm as it is posed, and where its hand is to go.
typedef struct Reaching {
    LimbJoints joints;
    LimbModels models;
    Limb limb;
    Vec3 bend;
    Vec3 place;
    Quat rotation;
} Reaching;

static Reaching reaching_of(const Pose *pose, const RigBinding *rig, Side side)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const LimbJoints joints = ik_arm(skeleton, side);
    const LimbModels models = ik_limb_models(pose, skeleton, joints);
    const Limb limb = {models.root.translation, models.middle.translation, models.end.translation};
    const Vec3 posed = vec3_sub(limb.middle, vec3_lerp(limb.root, limb.end, 0.5f));
    const Vec3 natural = quat_rotate(models.root.rotation, rig->metrics.elbows[side]);
    const Vec3 bend = vec3_add_scaled(posed, natural, NATURAL_BEND * vec3_distance(limb.root, limb.middle));
    return (Reaching){joints, models, limb, bend, limb.end, models.end.rotation};
}

/// The move that would bring a place within an arm's reach.
static Vec3 shortfall(Limb arm, Vec3 place)
{
    const float length = vec3_distance(arm.root, arm.middle) + vec3_distance(arm.middle, arm.end);
    const Vec3 span = vec3_sub(place, arm.root);
    return vec3_sub(vec3_limit(span, maximum(FULLEST_REACH * length, vec3_distance(arm.root, arm.end))),
                    span);
}

static void reach(Pose *pose, const Reaching *arm)
{
    ik_solve_models(pose, arm->joints, arm->models, (LimbGoal){.target = arm->place, .bend = arm->bend},
                    arm->rotation);
}

/// Swings the holding hand about the neck, as the head does, so that the sights stay before the eyes.
static void point(Reaching *arm, Quat socket, Vec3 pivot, Vec3 direction, float weight)
{
    const Vec3 pointing = quat_rotate(quat_mul(arm->rotation, socket), VEC3_FORWARD);
    const Quat turn = quat_nlerp(QUAT_IDENTITY, quat_between(pointing, direction), weight);
    arm->place = vec3_add(pivot, quat_rotate(turn, vec3_sub(arm->place, pivot)));
    arm->rotation = quat_mul(turn, arm->rotation);
}

/// The holding hand gives way where the second cannot reach.
static void take_grip(Reaching *second, Reaching *first, const HeldItem *holding)
{
    const Vec3 span = quat_rotate(first->rotation, holding->grip_place);
    first->place =
        vec3_add_scaled(first->place, shortfall(second->limb, vec3_add(first->place, span)), holding->grip);
    first->place = vec3_add(first->place, shortfall(first->limb, first->place));
    second->place = vec3_lerp(second->place, vec3_add(first->place, span), holding->grip);
    second->rotation =
        quat_nlerp(second->rotation, quat_mul(first->rotation, holding->grip_rotation), holding->grip);
}

/// NULL if the hands are empty.
static const PackOverlay *held_overlay(const HeldItem *holding, const amble_pack *pack)
{
    const PackOverlay *held = pack_overlay(pack, holding->overlay);
    return held && held->hand != NO_HAND ? held : NULL;
}

void overlay_place_hands(const HeldItem *holding, const RigBinding *rig, Vec3 direction, Pose *pose)
{
    const PackOverlay *held = held_overlay(holding, rig->pack);
    if (!held || holding->aiming + holding->grip == 0)
        return;
    const Skeleton *skeleton = &rig->pack->skeleton;
    Reaching first = reaching_of(pose, rig, (Side)held->hand);
    if (holding->aiming > 0) {
        const int neck = skeleton->bones[skeleton->bones[BONE_NECK] == NO_JOINT ? BONE_HEAD : BONE_NECK];
        point(&first, held->socket.rotation, pose_joint_place(pose, skeleton, neck), direction,
              holding->aiming);
        first.place = vec3_add(first.place, shortfall(first.limb, first.place));
    }
    if (holding->grip > 0) {
        Reaching second = reaching_of(pose, rig, side_other((Side)held->hand));
        take_grip(&second, &first, holding);
        reach(pose, &second);
    }
    if (holding->aiming > 0 || vec3_distance(first.place, first.limb.end) > 0)
        reach(pose, &first);
}

void overlay_find_socket(Overlay *overlay, const amble_pack *pack, const Pose *pose)
{
    const PackOverlay *held = held_overlay(&overlay->holding, pack);
    if (!held)
        return;
    const int hand = skeleton_limb(&pack->skeleton, (Side)held->hand, BONE_HAND);
    overlay->socket = transform_mul(pose_joint_model(pose, &pack->skeleton, hand), held->socket);
}
