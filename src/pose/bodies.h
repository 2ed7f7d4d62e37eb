/// The pose and velocities of the ragdoll's rigid bodies, and conversion to and from a skeletal pose.
#ifndef AMBLE_POSE_BODIES_H
#define AMBLE_POSE_BODIES_H

#include "pose/linkage.h"

enum {
    ALL_SEGMENTS = (1 << MAX_SEGMENTS) - 1 ///< As a mask.
};

/// The bodies' pose in the world. Positions follow from the hips and the rotations, so no joint can part.
typedef struct RagdollPose {
    Point hips; ///< The pelvis's joint.
    Quat rotations[MAX_SEGMENTS];
} RagdollPose;

typedef struct Bodies {
    RagdollPose pose;
    Vec3 velocity;            ///< The hips', in m/s.
    Vec3 spins[MAX_SEGMENTS]; ///< Angular velocities, in radians a second.
    uint32_t unused;          ///< Explicit padding.
} Bodies;

/// Reads the segments' joints from a pose whose origin is at a position in the world, with the world's axes.
/// It runs in every tick, so it leaves the rotations in the joints' own axes.
void ragdoll_read_joints(RagdollPose *pose, const PhysicsAsset *asset, ModelPose *model, Point origin);

/// Converts the result of ragdoll_read_joints from the joints' axes to the segments'.
RagdollPose ragdoll_pose_of_joints(RagdollPose joints, const PhysicsAsset *asset);

/// Writes the segments' joints, and no others, to `model`, taking the ragdoll's world as model space.
void ragdoll_pose_write(const RagdollPose *pose, const PhysicsAsset *asset, ModelPose *model);

/// Brings the joints of the segments in a mask within their limits. The mask must hold their parents.
void ragdoll_pose_limit(RagdollPose *pose, const PhysicsAsset *asset, uint32_t segments);

/// Moves the pose rigidly from one origin to another, and turns it about the vertical there.
void ragdoll_pose_carry(RagdollPose *pose, Point from, Point to, float yaw_delta);

/// The offset from the hips to a segment's centre, along the world's axes.
Vec3 ragdoll_pose_center(const RagdollPose *pose, const PhysicsAsset *asset, int index);

/// The world velocity, in m/s, of a point that is given from a segment's joint, in the segment's frame.
Vec3 bodies_velocity(const Bodies *bodies, const PhysicsAsset *asset, int index, Vec3 point);

/// The world velocity of the whole body's centre of mass.
Vec3 bodies_mean_velocity(const Bodies *bodies, const PhysicsAsset *asset);

#endif
