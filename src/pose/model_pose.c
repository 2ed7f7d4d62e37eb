#include "pose/model_pose.h"

#include <string.h>

void model_pose_begin(ModelPose *pose, const RigBinding *rig, Pose *local)
{
    pose->local = local;
    pose->rig = rig;
    pose->skeleton = &rig->pack->skeleton;
    memset(pose->cached, false, pose->skeleton->joint_count);
}

const Transform *model_pose_compute(ModelPose *pose, int joint)
{
    const int parent = pose->skeleton->parents[joint];
    if (parent == NO_JOINT) {
        pose->models[joint] = pose_get(pose->local, joint);
    } else {
        const Transform *above = model_pose_get(pose, parent);
        pose->models[joint] = transform_mul(*above, pose_get(pose->local, joint));
    }
    pose->cached[joint] = true;
    return &pose->models[joint];
}

const Transform *model_pose_parent(ModelPose *pose, int joint)
{
    static const Transform IDENTITY = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    const int parent = pose->skeleton->parents[joint];
    return parent == NO_JOINT ? &IDENTITY : model_pose_get(pose, parent);
}

void model_pose_set_local_rotation(ModelPose *pose, int joint, Quat rotation)
{
    pose_set_rotation(pose->local, joint, rotation);
    memset(&pose->cached[joint], false, pose->rig->last_descendants[joint] + 1 - joint);
}

void model_pose_set(ModelPose *pose, int joint, Vec3 position, Quat rotation)
{
    const Transform to_parent = transform_inverse(*model_pose_parent(pose, joint));
    pose_set_translation(pose->local, joint, transform_point(to_parent, position));
    model_pose_set_local_rotation(pose, joint, quat_normalize(quat_mul(to_parent.rotation, rotation)));
}

void model_pose_rotate(ModelPose *pose, int joint, Quat rotation)
{
    const Quat parent = model_pose_parent(pose, joint)->rotation;
    const Vec3 axis = quat_unrotate(parent, vec3(rotation.x, rotation.y, rotation.z));
    const Quat in_parent = {axis.x, axis.y, axis.z, rotation.w};
    model_pose_set_local_rotation(pose, joint, quat_mul(in_parent, pose_rotation(pose->local, joint)));
}

void model_pose_translate(ModelPose *pose, Vec3 offset)
{
    const Skeleton *skeleton = pose->skeleton;
    for (int joint = 0; joint < skeleton->joint_count - skeleton->inner_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            pose_set_translation(pose->local, joint,
                                 vec3_add(pose_get(pose->local, joint).translation, offset));
    const bool *end = pose->cached + skeleton->joint_count;
    for (const bool *cached = pose->cached; (cached = memchr(cached, true, end - cached)); cached++) {
        Transform *model = &pose->models[cached - pose->cached];
        model->translation = vec3_add(model->translation, offset);
    }
}

void model_pose_transform(ModelPose *pose, Transform transform)
{
    pose_transform(pose->local, pose->skeleton, transform);
    memset(pose->cached, false, pose->skeleton->joint_count);
}
