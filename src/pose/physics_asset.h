/// A humanoid as rigid bodies: their shapes, masses and joints.
///
/// A body's frame has +X along its bone and +Y the way that its limb flexes, whatever the joints' own axes.
#ifndef AMBLE_POSE_PHYSICS_ASSET_H
#define AMBLE_POSE_PHYSICS_ASSET_H

#include "pose/model_pose.h"

typedef enum SegmentKind {
    SEGMENT_PELVIS,
    SEGMENT_BELLY,
    SEGMENT_CHEST,
    SEGMENT_HEAD,
    SEGMENT_THIGH, ///< From here on there is one on each side.
    SEGMENT_SHIN,
    SEGMENT_FOOT,
    SEGMENT_UPPER_ARM,
    SEGMENT_FOREARM,
    SEGMENT_HAND,
    SEGMENT_KINDS
} SegmentKind;

enum {
    MAX_SEGMENTS = 2 * SEGMENT_KINDS - SEGMENT_THIGH,
    NO_SEGMENT = -1
};

/// One rigid body, with the constraint to its parent. A joint's *angles* are its twist about X, and the Y and
/// Z of its swing's rotation vector. Angles are in radians and lengths in metres.
typedef struct Segment {
    SegmentKind kind;
    Side side;
    Bone bone;
    int joint;
    int parent; ///< An earlier segment, or NO_SEGMENT.
    Quat axes;  ///< The body's rotation relative to its skeleton joint.
    Vec3 rest_position;
    Quat rest_rotation; ///< Both are in model space.

    Vec3 center;    ///< The capsule's centre, from the joint, in the body's frame.
    Vec3 half_axis; ///< From the centre to one end of the capsule's axis.
    float radius;
    uint32_t ignores;      ///< A bit for each segment that it does not collide with.
    float mass_fraction;   ///< Its fraction of the whole body's mass.
    float subtree_inertia; ///< About its joint, with all its descendants, for each kg of the whole.

    Vec3 joint_offset; ///< From its parent's joint to its own, in its parent's frame.
    Quat neutral;      ///< Its frame in its parent's when its angles are 0.
    Vec3 limits;       ///< The largest angles, to either side.
    Vec3 braced;       ///< The motor's target angles as the body starts to fall.
    Vec3 relaxed;      ///< The motor's target angles once it is down.
    float stiffness;   ///< The motor's frequency, relative to other joints'.
} Segment;

typedef struct PhysicsAsset {
    int count; ///< A short spine has no belly, or no chest either.
    Segment segments[MAX_SEGMENTS];
    int indices[SEGMENT_KINDS][SIDE_COUNT]; ///< Into `segments`. A missing segment has its parent's.
    int joint_order[MAX_SEGMENTS];          ///< The segments in the order of their joints.
    float mass;                             ///< Kilograms, for a person of this size.
} PhysicsAsset;

/// `spare` is room for one pose.
void physics_asset_build(PhysicsAsset *asset, const RigBinding *rig, Pose *spare);

/// Part of physics_asset_build (physics_shapes.c): fits the capsules, and stops those that overlap from
/// colliding.
void physics_asset_fit_shapes(PhysicsAsset *asset, const RigBinding *rig);

static inline const Segment *asset_segment(const PhysicsAsset *asset, SegmentKind kind, Side side)
{
    return &asset->segments[asset->indices[kind][side]];
}

/// Where the middle of a segment is in a pose.
static inline Vec3 segment_center(const Segment *segment, ModelPose *pose)
{
    const Transform *joint = model_pose_get(pose, segment->joint);
    return vec3_add(joint->translation,
                    quat_rotate(quat_mul(joint->rotation, segment->axes), segment->center));
}

/// A segment's moments of inertia about its own axes, for each kilogram of its mass.
Vec3 segment_inertia(const Segment *segment);

/// The rotation for a joint's angles: `swing * twist`.
Quat joint_rotation(Vec3 angles);

/// The angles of a segment's joint, from its rotation and its parent's, brought within the limits.
Vec3 segment_angles(const Segment *segment, Quat parent_rotation, Quat rotation);

#endif
