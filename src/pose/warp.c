#include "pose/warp.h"

/// The fraction of an orientation warp that the hips take. The thighs take the rest.
static const float HIPS_FRACTION = 0.6f;

void warp_chain(ModelPose *pose, Bone first, Bone last, Vec3 rotation)
{
    const int16_t *joints = pose->skeleton->bones;
    int count = 0;
    for (Bone bone = first; bone <= last; bone++)
        count += joints[bone] != NO_JOINT;
    const Quat each = quat_from_vector(vec3_scale(rotation, 1 / (float)int_max(count, 1)));
    for (Bone bone = first; bone <= last; bone++)
        if (joints[bone] != NO_JOINT)
            model_pose_rotate(pose, joints[bone], each);
}

void warp_orientation(Pose *local, const RigBinding *rig, float angle)
{
    ModelPose pose;
    model_pose_begin(&pose, rig, local);
    model_pose_transform(&pose, root_transform((Root){.yaw = HIPS_FRACTION * angle}));
    warp_chain(&pose, BONE_SPINE, BONE_UPPER_CHEST, vec3_scale(VEC3_UP, -HIPS_FRACTION * angle));
    const Quat thighs = quat_from_yaw((1 - HIPS_FRACTION) * angle);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        model_pose_rotate(&pose, rig->metrics.legs[side].hip, thighs);
}
