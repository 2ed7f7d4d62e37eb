/// One pose of a rig that is edited in model space.
#ifndef AMBLE_RIG_FIGURE_H
#define AMBLE_RIG_FIGURE_H

#include "rig/rig.h"

/// Every call keeps `locals` and `models` in step.
typedef struct Figure {
    const Rig *rig;
    Transform *locals;
    Transform *models;
} Figure;

/// In the rest pose.
Figure figure_make(Arena *arena, const Rig *rig);

void figure_load(Figure *figure, const Transform *locals);
void figure_store(const Figure *figure, Transform *locals);

static inline int figure_joint(const Figure *figure, Bone bone)
{
    return figure->rig->skeleton.bones[bone];
}

static inline Vec3 figure_place(const Figure *figure, Bone bone)
{
    return figure->models[figure_joint(figure, bone)].translation;
}

static inline Quat figure_rotation(const Figure *figure, Bone bone)
{
    return figure->models[figure_joint(figure, bone)].rotation;
}

static inline Vec3 figure_span(const Figure *figure, Bone from, Bone to)
{
    return vec3_sub(figure_place(figure, to), figure_place(figure, from));
}

/// Halfway between a left bone and its twin.
static inline Vec3 figure_middle(const Figure *figure, Bone left_bone)
{
    return vec3_lerp(figure_place(figure, left_bone), figure_place(figure, bone_mirror(left_bone)), 0.5f);
}

/// The toes, or the foot if it has none.
static inline Bone figure_ball(const Figure *figure, Side side)
{
    return bone_on(side, figure_joint(figure, bone_on(side, BONE_TOES)) == NO_JOINT ? BONE_FOOT : BONE_TOES);
}

/// The yaw that the hips face.
float figure_facing(const Figure *figure);

/// The yaw from an ankle to its toes; 0 if there are none.
float figure_foot_yaw(const Figure *figure, Side side);

/// Both bones together.
float figure_limb_length(const Figure *figure, Side side, Limb limb);

/// The mean of the two legs.
float figure_leg_length(const Figure *figure);

/// How large the body is beside an average adult's, by its legs.
float figure_size(const Figure *figure);

/// The axis that a knee or an elbow bends about, in the frame of the bone above it. The figure must be at
/// rest.
Vec3 figure_rest_hinge(const Figure *figure, Side side, Limb limb);

/// Sets one joint and leaves the models below it stale: for posing every joint in order, parents first.
/// With a NULL place the joint keeps its local translation.
void figure_set_next(Figure *figure, int joint, Quat rotation, const Vec3 *place);

/// These carry the joints below along.
void figure_set_rotation(Figure *figure, int joint, Quat rotation);
void figure_set_place(Figure *figure, int joint, Vec3 place);
void figure_turn(Figure *figure, int joint, Quat turn);

/// Turns a bone the least that points it along a direction, as seen by a bone below it.
void figure_aim(Figure *figure, Bone bone, Bone below, Vec3 direction);

/// A limb's directions in model space.
typedef struct LimbShape {
    Vec3 upper;
    Vec3 lower;
    Vec3 hinge;
} LimbShape;

/// Lays a limb along a shape. `hinge` is its own, as figure_rest_hinge gives it.
void figure_shape_limb(Figure *figure, Side side, Limb limb, Vec3 hinge, LimbShape shape);

/// Moves every top joint.
void figure_carry(Figure *figure, Transform move);

/// Bends a leg to bring its ankle as near as it can to a place. The foot keeps its rotation.
void figure_reach(Figure *figure, Side side, Vec3 hinge, Vec3 ankle);

#endif
