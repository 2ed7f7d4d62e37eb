#include "pose/outline.h"

#include "base/memory.h"

static SkinJoint bind_above_fingers(const Outline *outline, const Skeleton *skeleton, SkinJoint bound)
{
    while (outline->parents[bound.joint] == SKIPPED_JOINT) {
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
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        const BodyPart part = puppet->parts.parts[joint];
        const bool is_finger =
            parent != NO_JOINT && (part == PART_LEFT_FINGERS || part == PART_RIGHT_FINGERS ||
                                   outline->parents[parent] == SKIPPED_JOINT);
        outline->parents[joint] = (int16_t)(is_finger ? SKIPPED_JOINT : parent);
        outline->fingers[joint] = is_finger;
    }
    for (int i = 0; i < pack->skin_count; i++)
        outline->skin[i] = bind_above_fingers(outline, skeleton, pack->skin[i]);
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
    Skeleton fewer = puppet->pack->skeleton;
    fewer.parents = outline->parents;
    puppet->kernels->to_model(models, pose, &fewer);
    puppet->kernels->skin(skin, models, outline->skin, puppet->pack->skin_count);
}
