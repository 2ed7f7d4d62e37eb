/// A pose that can be read and edited in model space.
///
/// A joint's model transform is computed from its parent's when it is first read, and is then cached. An edit
/// marks the joint's subtree as dirty. Edits go straight to the local pose, which is always up to date.
#ifndef AMBLE_POSE_MODEL_POSE_H
#define AMBLE_POSE_MODEL_POSE_H

#include "pose/pose.h"

typedef struct ModelPose {
    Pose *local; ///< After writing to it directly, call model_pose_begin again.
    const RigBinding *rig;
    const Skeleton *skeleton;
    bool cached[MAX_JOINTS];
    Transform models[MAX_JOINTS];
} ModelPose;

/// Wraps a local pose, with nothing cached.
void model_pose_begin(ModelPose *pose, const RigBinding *rig, Pose *local);

const Transform *model_pose_compute(ModelPose *pose, int joint);

/// A joint's model transform. The pointer holds until the next edit.
static inline const Transform *model_pose_get(ModelPose *pose, int joint)
{
    return pose->cached[joint] ? &pose->models[joint] : model_pose_compute(pose, joint);
}

static inline Vec3 model_pose_position(ModelPose *pose, int joint)
{
    return model_pose_get(pose, joint)->translation;
}

static inline Vec3 model_pose_bone(ModelPose *pose, Bone bone)
{
    return model_pose_position(pose, pose->skeleton->bones[bone]);
}

/// The model transform of a joint's parent: the identity for a top joint.
const Transform *model_pose_parent(ModelPose *pose, int joint);

/// Caches a joint's model transform, for a caller that knows it already.
static inline void model_pose_assume(ModelPose *pose, int joint, Transform model)
{
    pose->models[joint] = model;
    pose->cached[joint] = true;
}

void model_pose_set_local_rotation(ModelPose *pose, int joint, Quat rotation);

/// Gives a joint a position and a rotation in model space. Its descendants follow.
void model_pose_set(ModelPose *pose, int joint, Vec3 position, Quat rotation);

/// Rotates a joint about itself, by a rotation in model space. Its descendants follow.
void model_pose_rotate(ModelPose *pose, int joint, Quat rotation);

/// These two move the whole body. A translation keeps the cache.
void model_pose_translate(ModelPose *pose, Vec3 offset);
void model_pose_transform(ModelPose *pose, Transform transform);

#endif
