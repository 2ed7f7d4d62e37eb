#include "body/ragdoll/seam.h"

#include "pose/inertialize.h"
#include "pose/warp.h"

/// The most motion that carries on, in m/s and radians a second, and the share of the seam that it lasts for.
static const float FASTEST_DRIFT = 2;
static const float FASTEST_SPIN = 12;
static const float MOTION_SHARE = 0.35f;

/// How far a knee or an elbow may fold past the ragdoll's limit, as animation does.
static const float EXTRA_FOLD = 25 * DEGREES;

static const SegmentKind HINGES[2] = {SEGMENT_SHIN, SEGMENT_FOREARM};

static Quat segment_rotation(const Segment *segment, const Skeleton *skeleton, const Pose *pose)
{
    return quat_mul(pose_joint_model(pose, skeleton, segment->joint).rotation, segment->axes);
}

/// The rotation from which a segment's angles are counted.
static Quat middle_of(const PhysicsAsset *asset, const Segment *segment, const Skeleton *skeleton,
                      const Pose *pose)
{
    return quat_mul(segment_rotation(&asset->segments[segment->parent], skeleton, pose), segment->neutral);
}

static Vec3 angles_of(const PhysicsAsset *asset, const Segment *segment, const Skeleton *skeleton,
                      const Pose *pose)
{
    const Quat middle = middle_of(asset, segment, skeleton, pose);
    return joint_angles(quat_mul(quat_inverse(middle), segment_rotation(segment, skeleton, pose)));
}

/// Gives a pose another's root and leaves its body where it is. A root's gap would swing the body round it.
static void adopt_root(const Skeleton *skeleton, Pose *pose, const Pose *other)
{
    const int hips = skeleton->bones[BONE_HIPS];
    int root = hips;
    while (skeleton->parents[root] != NO_JOINT)
        root = skeleton->parents[root];
    if (root == hips)
        return;
    const Transform change = transform_mul(transform_inverse(pose_get(other, root)), pose_get(pose, root));
    for (int joint = root + 1; joint < skeleton->joint_count; joint++)
        if (skeleton->parents[joint] == root)
            pose_set(pose, joint, transform_mul(change, pose_get(pose, joint)));
    pose_set(pose, root, pose_get(other, root));
}

void seam_open(Seam *seam, OffsetBlock *gaps, float duration, const PhysicsAsset *asset,
               const Skeleton *skeleton, Pose *shown, const Pose *pose)
{
    *seam = (Seam){.duration = duration};
    adopt_root(skeleton, shown, pose);
    gaps_measure(gaps, pose, shown, skeleton->joint_count);
    for (int i = 0; i < 2 * SIDE_COUNT; i++) {
        const Segment *hinge = asset_segment(asset, HINGES[i / 2], (Side)(i % 2));
        Vec3 gap =
            vec3_sub(angles_of(asset, hinge, skeleton, shown), angles_of(asset, hinge, skeleton, pose));
        gap.x = wrap_angle(gap.x);
        seam->hinge_gaps[i / 2][i % 2] = gap;
    }
}

void seam_carry_motion(Seam *seam, const PhysicsAsset *asset, const Bodies *bodies, Vec3 velocity)
{
    seam->drift = vec3_limit(vec3_sub(bodies->velocity, velocity), FASTEST_DRIFT);
    for (int index = 0; index < asset->count; index++) {
        const int parent = asset->segments[index].parent;
        const Vec3 spin = vec3_sub(bodies->spins[index], index > 0 ? bodies->spins[parent] : VEC3_ZERO);
        seam->spins[index] = vec3_limit(quat_unrotate(bodies->posture.rotations[index], spin), FASTEST_SPIN);
    }
}

/// `own` is the hinge's angles in the new pose. The change may not bend it backward, or fold it flat.
static void set_hinge(const PhysicsAsset *asset, const Segment *hinge, Vec3 own, Vec3 change,
                      const Skeleton *skeleton, Pose *pose)
{
    Vec3 angles = vec3_add(own, change);
    angles.z = clamp(angles.z, minimum(own.z, hinge->straight), maximum(own.z, hinge->limits.z + EXTRA_FOLD));
    const Quat wanted = quat_mul(middle_of(asset, hinge, skeleton, pose), joint_turn(angles));
    const Quat turn = quat_mul(wanted, quat_inverse(segment_rotation(hinge, skeleton, pose)));
    warp_turn_joint(pose, skeleton, hinge->joint, quat_normalize(turn));
}

void seam_hide(const Seam *seam, const OffsetBlock *gaps, const PhysicsAsset *asset, const RigBinding *rig,
               Pose *pose)
{
    if (!seam_is_open(seam))
        return;
    const Skeleton *skeleton = &rig->pack->skeleton;
    const float motion_time = MOTION_SHARE * seam->duration;
    const float share = fade_after(seam->elapsed, seam->duration).gap;
    const float seconds = fade_after(minimum(seam->elapsed, motion_time), motion_time).velocity;
    Vec3 own_angles[2 * SIDE_COUNT];
    for (int i = 0; i < 2 * SIDE_COUNT; i++)
        own_angles[i] = angles_of(asset, asset_segment(asset, HINGES[i / 2], (Side)(i % 2)), skeleton, pose);

    rig->kernels->add_offsets(pose, gaps, share, gaps, 0, skeleton->joint_count);
    warp_whole(pose, skeleton, (Root){vec3_scale(seam->drift, seconds), 0});
    for (int index = 0; index < asset->count && seconds > 0; index++) {
        const Segment *segment = &asset->segments[index];
        const Quat turn =
            quat_from_vector(quat_rotate(segment->axes, vec3_scale(seam->spins[index], seconds)));
        pose_set_rotation(pose, segment->joint, quat_mul(pose_get(pose, segment->joint).rotation, turn));
    }
    for (int i = 0; i < 2 * SIDE_COUNT; i++) {
        const int index = asset->indices[HINGES[i / 2]][i % 2];
        const Vec3 spin = seam->spins[index];
        const Vec3 change = vec3_add_scaled(vec3_scale(seam->hinge_gaps[i / 2][i % 2], share),
                                            vec3(spin.x, 0, spin.z), seconds);
        set_hinge(asset, &asset->segments[index], own_angles[i], change, skeleton, pose);
    }
}
