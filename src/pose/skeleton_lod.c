#include "pose/skeleton_lod.h"

#include "base/memory.h"

static SkinJoint bind_above_fingers(const BodyPartMap *parts, const Skeleton *skeleton, SkinJoint bound)
{
    while (parts->body_parents[bound.joint] == SKIPPED_JOINT) {
        const Matrix local = matrix_from_transform(skeleton->rest[bound.joint]);
        bound.inverse_bind = matrix_mul(&local, &bound.inverse_bind);
        bound.joint = skeleton->parents[bound.joint];
    }
    return bound;
}

bool skeleton_lod_create(SkeletonLod *skeleton_lod, const RigBinding *rig, const amble_allocator *allocator,
                         amble_error *error)
{
    const amble_pack *pack = rig->pack;
    const Skeleton *skeleton = &pack->skeleton;
    skeleton_lod->rest = memory_allocate(allocator, 1, pose_size(skeleton->joint_count), error);
    skeleton_lod->skin = memory_allocate(allocator, pack->skin_count, sizeof(SkinJoint), error);
    if (!skeleton_lod->rest || !skeleton_lod->skin)
        return false;
    pose_from_transforms(skeleton_lod->rest, skeleton->rest, skeleton->joint_count);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        skeleton_lod->fingers[joint] = rig->parts.body_parents[joint] == SKIPPED_JOINT;
    for (int i = 0; i < pack->skin_count; i++)
        skeleton_lod->skin[i] = bind_above_fingers(&rig->parts, skeleton, pack->skin[i]);
    return true;
}

void skeleton_lod_skin(const SkeletonLod *skeleton_lod, const RigBinding *rig, const Pose *pose,
                       Matrix *models, Matrix *skin)
{
    const Skeleton fewer = skeleton_without_fingers(&rig->parts, rig->pack->skeleton);
    rig->kernels->to_model(models, pose, &fewer);
    rig->kernels->skin(skin, models, skeleton_lod->skin, rig->pack->skin_count);
}
