/// A modifier edits the pose, or sets IK goals: the overlay, the lean, the aim offset, foot IK.
///
/// It is a plain Module that hooks the phases it needs. With no gameplay state, it cannot move the capsule.
#ifndef AMBLE_MODIFIERS_MODIFIER_H
#define AMBLE_MODIFIERS_MODIFIER_H

#include "locomotion/locomotion.h"
#include "module/module.h"
#include "pose/ik_goals.h"
#include "pose/inertialize.h"

/// The pose that the evaluate pass is making, as `tick->edit`.
typedef struct PoseEdit {
    ModelPose pose;
    IkGoals goals;
    Root root; ///< The visible root, in character space. Its height is that of the clips' floor.
    Transform animated_ankles[SIDE_COUNT]; ///< From PHASE_LIMB_GOALS on: where they were before any lean.
    Vec3 aim_direction;                    ///< From PHASE_LIMB_GOALS on.
    Vec3 tilt;       ///< In PHASE_SPINE_GOALS: toward where the head is to go, and as long as its angle.
    Vec3 hips_shift; ///< From PHASE_LIMB_GOALS on: how balance wants the hips moved over the feet.
    Quat hand_kick;  ///< How additive montages have turned the hand that holds an item, in its own frame.
    Quat head_kick;  ///< How hits have turned the head, in character space.
    float planted[SIDE_COUNT]; ///< From PHASE_CONTACTS on: how firmly foot IK holds each foot, from 0 to 1.
    bool is_cut;               ///< The base pose has nothing to do with the last one.
    float lying;               ///< From 0, on its feet, to 1.

    // For an action to use in PHASE_BASE_POSE.
    Inertializer *inertializer; ///< The blend that hides every change of owner.
    float limb_weight;          ///< Of PHASE_LIMB_GOALS. The LOD sets it, and an action may lower it.
    float hands_to_ground;      ///< The weight with which low hands are put on the ground.
    bool is_simulated; ///< Physics made the base pose, so every phase up to PHASE_CONTACTS is skipped.
} PoseEdit;

/// One of the pool's poses, by a small index, that is not the one being edited.
static inline Pose *edit_spare_pose(const Tick *tick, int index)
{
    const size_t size = pose_size(tick->edit->pose.skeleton->joint_count);
    char *spare = (char *)tick->pose_pool + (size_t)index * size;
    return (Pose *)(spare < (char *)tick->edit->pose.local ? spare : spare + size);
}

/// Extends a push as far along another as that one goes, so that it does the work of both.
static inline Vec3 push_union(Vec3 push, Vec3 other)
{
    const Vec3 direction = vec3_direction(other, VEC3_ZERO);
    return vec3_add_scaled(push, direction,
                           clamp(vec3_length(other) - vec3_dot(push, direction), 0, vec3_length(other)));
}

/// Moves a push toward the one that is wanted by at most `step`, so that passing a corner is no pop.
static inline Vec3 push_follow(Vec3 *push, Vec3 wanted, float step)
{
    *push = vec3_add(*push, vec3_limit(vec3_sub(wanted, *push), step));
    return *push;
}

#endif
