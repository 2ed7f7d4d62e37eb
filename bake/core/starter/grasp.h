/// Bringing the mannequin's hands to a prop: the prop is placed first, and IK does the rest.
#ifndef AMBLE_CORE_STARTER_GRASP_H
#define AMBLE_CORE_STARTER_GRASP_H

#include "core/rig/edit_pose.h"

/// How a hand lies on a prop, in the prop's frame.
typedef struct Grasp {
    Vec3 palm;    ///< Metres from the prop's origin.
    Vec3 fingers; ///< From the wrist to the knuckles.
    Vec3 thumb;   ///< Toward the thumb's edge of the hand.
} Grasp;

/// The right hand on a rifle's or a pistol's grip, the left under a rifle's barrel, and the right on a sword.
extern const Grasp TRIGGER_GRASP;
extern const Grasp HANDGUARD_GRASP;
extern const Grasp HILT_GRASP;

typedef struct PropPose {
    Vec3 position;
    Quat rotation;
    Vec3 elbows[SIDE_COUNT]; ///< The direction in which each elbow points.
} PropPose;

/// Solves the arms for a prop that is given in model space. An arm whose grasp is NULL is left alone.
void edit_pose_grasp(EditPose *pose, const Grasp *const grasps[SIDE_COUNT], const PropPose *prop);

#endif
