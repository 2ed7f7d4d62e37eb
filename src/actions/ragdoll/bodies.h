/// Where a rig's segments are and how they move, and the way between that and a pose.
#ifndef AMBLE_ACTIONS_RAGDOLL_BODIES_H
#define AMBLE_ACTIONS_RAGDOLL_BODIES_H

#include "actions/ragdoll/physics_asset.h"
#include "pose/model_pose.h"

/// In the world. Every other place follows from the hips and the rotations, so no joint can come apart.
typedef struct RagdollPose {
    Point hips; ///< The pelvis's joint.
    Quat rotations[MAX_SEGMENTS];
} RagdollPose;

typedef struct Bodies {
    RagdollPose posture;
    Vec3 velocity; ///< Of the hips.
    Vec3 spins[MAX_SEGMENTS];
    uint32_t unused; ///< In place of padding.
} Bodies;

/// Reads the segments' joints from a pose whose origin is at a position in the world, with the world's axes.
/// It runs in every tick, so it leaves the rotations in the joints' own axes.
void ragdoll_read_joints(RagdollPose *posture, const PhysicsAsset *asset, ModelPose *pose, Point origin);

/// Takes those rotations to the segments' axes.
RagdollPose ragdoll_pose_of_joints(RagdollPose joints, const PhysicsAsset *asset);

/// Writes the segments' joints to a pose whose model space is the posture's world, and leaves the other
/// joints.
void ragdoll_pose_write(const RagdollPose *posture, const PhysicsAsset *asset, ModelPose *pose);

/// Takes it along with something that moves from one place to another and turns about the vertical.
void ragdoll_pose_carry(RagdollPose *posture, Point from, Point to, float turn);

/// From the hips to a segment's centre.
Vec3 ragdoll_pose_center(const RagdollPose *posture, const PhysicsAsset *asset, int index);

/// The world velocity, in m/s, of a point that is given from a segment's joint, in the segment's frame.
Vec3 bodies_velocity(const Bodies *bodies, const PhysicsAsset *asset, int index, Vec3 point);

#endif
