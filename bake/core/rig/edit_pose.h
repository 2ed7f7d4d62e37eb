/// One pose of a rig that is edited in model space.
#ifndef AMBLE_CORE_RIG_EDIT_POSE_H
#define AMBLE_CORE_RIG_EDIT_POSE_H

#include "core/rig/rig.h"

/// Every call keeps `locals` and `models` in step.
typedef struct Doll {
    const Rig *rig;
    Transform *locals;
    Transform *models;
} Doll;

/// In the rest pose.
Doll doll_make(Arena *arena, const Rig *rig);

void doll_load(Doll *doll, const Transform *locals);
void doll_store(const Doll *doll, Transform *locals);

static inline int doll_joint(const Doll *doll, Bone bone)
{
    return doll->rig->skeleton.bones[bone];
}

static inline Vec3 doll_place(const Doll *doll, Bone bone)
{
    return doll->models[doll_joint(doll, bone)].translation;
}

static inline Quat doll_rotation(const Doll *doll, Bone bone)
{
    return doll->models[doll_joint(doll, bone)].rotation;
}

static inline Vec3 doll_span(const Doll *doll, Bone from, Bone to)
{
    return vec3_sub(doll_place(doll, to), doll_place(doll, from));
}

/// The model transform of a joint's parent.
static inline Transform doll_above(const Doll *doll, int joint)
{
    const int parent = doll->rig->skeleton.parents[joint];
    return parent == NO_JOINT ? TRANSFORM_IDENTITY : doll->models[parent];
}

/// From a joint's parent to the joint, in model space.
static inline Vec3 doll_offset(const Doll *doll, int joint)
{
    return vec3_sub(doll->models[joint].translation, doll_above(doll, joint).translation);
}

/// How far a joint has turned in model space from where it is in another pose.
static inline Quat doll_turn_from(const Doll *doll, const Doll *before, int joint)
{
    return quat_mul(doll->models[joint].rotation, quat_inverse(before->models[joint].rotation));
}

/// Halfway between a left bone and its twin.
static inline Vec3 doll_middle(const Doll *doll, Bone left_bone)
{
    return vec3_lerp(doll_place(doll, left_bone), doll_place(doll, bone_mirror(left_bone)), 0.5f);
}

/// The toes, or the foot if it has none.
static inline Bone doll_ball(const Doll *doll, Side side)
{
    return bone_on(side, doll_joint(doll, bone_on(side, BONE_TOES)) == NO_JOINT ? BONE_FOOT : BONE_TOES);
}

/// The highest bone of the back, or the hips if there is none.
Bone doll_chest(const Doll *doll);

/// The yaw that the hips face.
float doll_facing(const Doll *doll);

/// The yaw from an ankle to its toes; 0 if there are none.
float doll_foot_yaw(const Doll *doll, Side side);

/// Both bones together.
float doll_limb_length(const Doll *doll, Side side, LimbKind limb);

/// The mean of the two legs.
float doll_leg_length(const Doll *doll);

/// How large the body is beside an average adult's, by its legs.
float doll_size(const Doll *doll);

/// The axis that a knee or an elbow bends about, in the frame of the bone above it. The doll must be at
/// rest.
Vec3 doll_rest_hinge(const Doll *doll, Side side, LimbKind limb);

/// Sets one joint and leaves the models below it stale: for posing every joint in order, parents first.
/// With a NULL place the joint keeps its local translation.
void doll_set_next(Doll *doll, int joint, Quat rotation, const Vec3 *place);

/// The same for a joint that keeps its local transform.
static inline void doll_keep_next(Doll *doll, int joint)
{
    doll->models[joint] = transform_mul(doll_above(doll, joint), doll->locals[joint]);
}

/// These carry the joints below along.
void doll_set_rotation(Doll *doll, int joint, Quat rotation);
void doll_set_place(Doll *doll, int joint, Vec3 place);
void doll_turn(Doll *doll, int joint, Quat turn);

/// Turns a bone the least that points it along a direction, as seen by a bone below it.
void doll_aim(Doll *doll, Bone bone, Bone below, Vec3 direction);

/// A limb's directions in model space.
typedef struct LimbShape {
    Vec3 upper;
    Vec3 lower;
    Vec3 hinge;
} LimbShape;

/// Lays a limb along a shape. `hinge` is its own, as doll_rest_hinge gives it.
void doll_shape_limb(Doll *doll, Side side, LimbKind limb, Vec3 hinge, LimbShape shape);

/// Moves every top joint.
void doll_carry(Doll *doll, Transform move);

/// Bends a leg to bring its ankle as near as it can to a place. The foot keeps its rotation.
void doll_reach(Doll *doll, Side side, Vec3 hinge, Vec3 ankle);

#endif
