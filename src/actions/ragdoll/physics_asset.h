/// A humanoid as rigid bodies: their shapes, masses and joints.
///
/// A body's frame has +X along its bone and +Y the way that its limb folds, whatever the joints' own axes.
#ifndef AMBLE_ACTIONS_RAGDOLL_PHYSICS_ASSET_H
#define AMBLE_ACTIONS_RAGDOLL_PHYSICS_ASSET_H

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

/// One rigid body. A joint's *angles* are its twist about X, and the Y and Z of its swing's rotation vector.
typedef struct Segment {
    SegmentKind kind;
    Side side;
    Bone bone;
    int joint;
    int parent; ///< An earlier segment, or NO_SEGMENT.
    Quat axes;  ///< Its frame in its joint's.
    Vec3 rest_position;
    Quat rest_rotation; ///< Both are in model space.

    Vec3 center; ///< From its joint, in its own frame.
    Vec3 reach;  ///< From the centre to one end of the capsule's line.
    float radius;
    uint32_t ignores;    ///< A bit for each segment that it passes through.
    float mass_fraction; ///< Of the whole mass.
    float load;          ///< The inertia about its joint of all that hangs from it, for each kg of the whole.

    Vec3 socket;     ///< Its joint from its parent's, in its parent's frame.
    Quat neutral;    ///< Its frame in its parent's when its angles are 0.
    Vec3 limits;     ///< Of the angles, to either side.
    Vec3 guard;      ///< The angles that it seeks as the body starts to fall,
    Vec3 slack;      ///< and once it lies.
    float stiffness; ///< How firmly, beside other joints.
} Segment;

typedef struct PhysicsAsset {
    int count; ///< A short spine has no belly, or no chest either.
    Segment segments[MAX_SEGMENTS];
    int indices[SEGMENT_KINDS][SIDE_COUNT]; ///< A missing one gives its parent's.
    int joint_order[MAX_SEGMENTS];          ///< The segments in the order of their joints.
    float mass;                             ///< Of a person of this build, in kilograms.
} PhysicsAsset;

/// `spare` is room for one pose.
void physics_asset_build(PhysicsAsset *asset, const RigBinding *rig, Pose *spare);

/// The part of that which gives capsules to segments that have their frames, and finds those that overlap.
void physics_asset_fit_shapes(PhysicsAsset *asset, const RigBinding *rig);

static inline const Segment *asset_segment(const PhysicsAsset *asset, SegmentKind kind, Side side)
{
    return &asset->segments[asset->indices[kind][side]];
}

/// About its own axes, for each kilogram of its own.
Vec3 segment_inertia(const Segment *segment);

/// `swing * twist`, and back.
Quat joint_rotation(Vec3 angles);

/// The angles of a segment's joint, from its rotation and its parent's, brought within the limits.
Vec3 segment_angles(const Segment *segment, Quat parent_rotation, Quat rotation);

#endif
