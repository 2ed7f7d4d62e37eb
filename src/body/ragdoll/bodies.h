/// Where a rig's segments are and how they move, and the way between that and a pose.
#ifndef AMBLE_BODY_RAGDOLL_BODIES_H
#define AMBLE_BODY_RAGDOLL_BODIES_H

#include "body/ragdoll/rig.h"

/// In the world. Every other place follows from the hips and the rotations, so no joint can come apart.
typedef struct Placing {
    Point hips; ///< The pelvis's joint.
    Quat rotations[MAX_SEGMENTS];
} Placing;

typedef struct Bodies {
    Placing placing;
    Vec3 velocity; ///< Of the hips.
    Vec3 spins[MAX_SEGMENTS];
    uint32_t unused; ///< In place of padding.
} Bodies;

/// From a pose whose origin is at a place in the world, with the world's axes.
void placing_of_pose(Placing *placing, const RagdollRig *rig, const Skeleton *skeleton, const Pose *pose,
                     Point origin);

/// The reverse. It sets the segments' joints and leaves the others.
void placing_to_pose(const Placing *placing, const RagdollRig *rig, const Skeleton *skeleton, Pose *pose,
                     Point origin);

/// The rest pose, standing there.
void placing_at_rest(Placing *placing, const RagdollRig *rig, Point origin, float yaw);

/// Brings every joint within its limits.
void placing_limit(Placing *placing, const RagdollRig *rig);

/// Takes it along with something that moves from one place to another and turns about the vertical.
void placing_carry(Placing *placing, Point from, Point to, float turn);

/// From the hips to a segment's centre.
Vec3 placing_center(const Placing *placing, const RagdollRig *rig, int index);

/// Of a segment's centre.
Vec3 bodies_velocity(const Bodies *bodies, const RagdollRig *rig, int index);

/// The way that the trunk's front faces, and the way from its pelvis to its neck. Each is up to 1 long.
Vec3 placing_front(const Placing *placing, const RagdollRig *rig);
Vec3 placing_spine(const Placing *placing, const RagdollRig *rig);

#endif
