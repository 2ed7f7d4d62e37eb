#include "pose/outline.h"

#include "base/memory.h"

static SkinJoint bind_above_fingers(const PartMap *parts, const Skeleton *skeleton, SkinJoint bound)
{
    while (parts->body_parents[bound.joint] == SKIPPED_JOINT) {
        const Matrix local = matrix_from_transform(skeleton->rest[bound.joint]);
        bound.inverse_bind = matrix_mul(&local, &bound.inverse_bind);
        bound.joint = skeleton->parents[bound.joint];
    }
    return bound;
}

bool outline_create(Outline *outline, const Puppet *puppet, const amble_allocator *allocator,
                    amble_error *error)
{
    const amble_pack *pack = puppet->pack;
    const Skeleton *skeleton = &pack->skeleton;
    outline->rest = memory_allocate(allocator, 1, pose_size(skeleton->joint_count), error);
    outline->skin = memory_allocate(allocator, pack->skin_count, sizeof(SkinJoint), error);
    if (!outline->rest || !outline->skin)
        return false;
    pose_from_transforms(outline->rest, skeleton->rest, skeleton->joint_count);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        outline->fingers[joint] = puppet->parts.body_parents[joint] == SKIPPED_JOINT;
    for (int i = 0; i < pack->skin_count; i++)
        outline->skin[i] = bind_above_fingers(&puppet->parts, skeleton, pack->skin[i]);
    return true;
}

void outline_destroy(Outline *outline, const amble_allocator *allocator)
{
    memory_release(allocator, outline->rest);
    memory_release(allocator, outline->skin);
}

void outline_rest_fingers(const Outline *outline, const Puppet *puppet, Pose *pose, float share)
{
    if (share > 0)
        puppet->kernels->blend_masked(pose, pose, outline->rest, share, outline->fingers,
                                      puppet->pack->skeleton.joint_count);
}

void outline_skin(const Outline *outline, const Puppet *puppet, const Pose *pose, Matrix *models,
                  Matrix *skin)
{
    const Skeleton fewer = parts_without_fingers(&puppet->parts, puppet->pack->skeleton);
    puppet->kernels->to_model(models, pose, &fewer);
    puppet->kernels->skin(skin, models, outline->skin, puppet->pack->skin_count);
}
