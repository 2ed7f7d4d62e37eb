#include "rig/retarget.h"

#include "rig/clearance.h"
#include "rig/footwork.h"
#include "rig/helpers.h"
#include "rig/joint_name.h"

#include <string.h>

/// Two exports of one skeleton agree on each bone to within this share of its length.
static const float SAME_BONE = 0.02f;

/// The source's joint of the same name, namespace aside, for each of the target's; or NO_JOINT.
static int *find_namesakes(Arena *arena, const Rig *source, const Rig *target)
{
    int *namesakes = ARENA_ARRAY(arena, int, target->skeleton.joint_count);
    for (int joint = 0; joint < target->skeleton.joint_count; joint++) {
        const char *name = joint_name_without_namespace(target->names[joint]);
        int other = source->skeleton.joint_count - 1;
        while (other != NO_JOINT && strcmp(joint_name_without_namespace(source->names[other]), name) != 0)
            other--;
        namesakes[joint] = other;
    }
    return namesakes;
}

/// From a joint's parent to the joint, in metres along the parent's axes.
static Vec3 bone_vector(const Doll *doll, int joint)
{
    return quat_unrotate(doll_above(doll, joint).rotation, doll_offset(doll, joint));
}

/// Whether everything from the hips to the head, the hands and the feet has the same names, axes and lengths.
static bool share_skeleton(const Doll *source, const Doll *target, const int *namesakes)
{
    const Skeleton *skeleton = &target->rig->skeleton;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        if (!bone_is_required(bone))
            continue;
        if (namesakes[skeleton->bones[bone]] != doll_joint(source, bone))
            return false;
        for (int joint = skeleton->bones[bone]; joint != skeleton->bones[BONE_HIPS];
             joint = skeleton->parents[joint]) {
            const Vec3 own = bone_vector(target, joint);
            if (namesakes[joint] == NO_JOINT || vec3_distance(bone_vector(source, namesakes[joint]), own) >
                                                    SAME_BONE * maximum(vec3_length(own), 0.1f))
                return false;
        }
    }
    return true;
}

/// Works in model space, since the two files may hold the body under different armatures.
static void copy_by_name(Arena *scratch, const Take *take, const int *namesakes, Take *result)
{
    const Skeleton *skeleton = &result->rig->skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    Doll source = doll_make(scratch, take->rig);
    Doll doll = doll_make(scratch, result->rig);
    bool *copied = ARENA_ARRAY(scratch, bool, skeleton->joint_count);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        copied[joint] =
            namesakes[joint] != NO_JOINT && (joint == hips || !skeleton_descends(skeleton, hips, joint));
    for (int frame = 0; frame < take->frame_count; frame++) {
        doll_load(&source, take_frame(take, frame));
        for (int joint = 0; joint < skeleton->joint_count; joint++) {
            if (!copied[joint]) {
                doll_keep_next(&doll, joint);
                continue;
            }
            const int other = namesakes[joint];
            const Vec3 growth = vec3_mul(source.locals[other].scale,
                                         transform_inverse(take->rig->skeleton.rest[other]).scale);
            doll.locals[joint].scale = vec3_mul(skeleton->rest[joint].scale, growth);
            doll_set_next(&doll, joint, source.models[other].rotation, &source.models[other].translation);
        }
        doll_store(&doll, take_frame(result, frame));
    }
    take_drive_helpers(result, copied);
}

static void fit_to_body(Arena *scratch, const Take *take, Take *result)
{
    const Transfer transfer = transfer_make(scratch, take, result->rig);
    const Footwork footwork = footwork_plan(scratch, &transfer, take);
    Doll source = doll_make(scratch, take->rig);
    Doll doll = doll_make(scratch, result->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        doll_load(&source, take_frame(take, frame));
        transfer_pose(&transfer, &source, &doll);
        footwork_apply(&footwork, &transfer, frame, &doll);
        doll_store(&doll, take_frame(result, frame));
        if (result->root)
            result->root[frame].position = vec3_scale(take->root[frame].position, footwork.scale);
    }
    take_clear_arms(result);
    take_drive_helpers(result, NULL);
}

Take take_retarget(Arena *arena, const Take *take, const Rig *target)
{
    if (take->rig == target)
        return *take;
    Take result = *take;
    result.rig = target;
    result.locals = ARENA_ARRAY(arena, Transform, take->frame_count * target->skeleton.joint_count);
    result.root = take->root ? ARENA_COPY(arena, Root, take->root, take->frame_count) : NULL;
    Arena scratch = {0};
    const Doll source_rest = doll_make(&scratch, take->rig);
    const Doll target_rest = doll_make(&scratch, target);
    const int *namesakes = find_namesakes(&scratch, take->rig, target);
    if (share_skeleton(&source_rest, &target_rest, namesakes))
        copy_by_name(&scratch, take, namesakes, &result);
    else
        fit_to_body(&scratch, take, &result);
    arena_free(&scratch);
    return result;
}
