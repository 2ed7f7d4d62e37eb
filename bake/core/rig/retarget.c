#include "core/rig/retarget.h"

#include "core/rig/clearance.h"
#include "core/rig/compatibility.h"
#include "core/rig/foot_ik.h"
#include "core/rig/helpers.h"

/// How much thicker the target's soles are than the source's, as with boots. Only meshes can tell.
static float sole_difference(const EditPose *source_rest, const EditPose *target_rest)
{
    if (edit_pose_rig(source_rest)->mesh.vertex_count == 0 ||
        edit_pose_rig(target_rest)->mesh.vertex_count == 0)
        return 0;
    return edit_pose_midpoint(target_rest, BONE_FOOT).y - edit_pose_midpoint(source_rest, BONE_FOOT).y;
}

/// Works in model space, since the two files may hold the body under different armatures.
static void copy_by_name(Arena *scratch, const Take *take, const int *joint_map, Take *result)
{
    const Skeleton *skeleton = &result->rig->skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    EditPose source = edit_pose_make(scratch, take->rig);
    EditPose pose = edit_pose_make(scratch, result->rig);
    const Vec3 lift = {0, sole_difference(&source, &pose), 0};
    bool *copied = ARENA_ARRAY(scratch, bool, skeleton->joint_count);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        copied[joint] =
            joint_map[joint] != NO_JOINT && (joint == hips || !(skeleton_descends(skeleton, hips, joint) ||
                                                                rig_joint_is_added(result->rig, joint)));
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&source, take_frame(take, frame));
        for (int joint = 0; joint < skeleton->joint_count; joint++) {
            if (!copied[joint]) {
                edit_pose_keep_next(&pose, joint);
                continue;
            }
            const int other = joint_map[joint];
            const Vec3 growth = vec3_mul(source.locals[other].scale,
                                         transform_inverse(take->rig->skeleton.rest[other]).scale);
            pose.locals[joint].scale = vec3_mul(skeleton->rest[joint].scale, growth);
            const Vec3 position = vec3_add(source.models[other].translation, lift);
            edit_pose_set_next(&pose, joint, source.models[other].rotation, &position);
        }
        edit_pose_store(&pose, take_frame(result, frame));
    }
    take_drive_helpers(result, copied);
}

static void fit_to_body(Arena *scratch, const Take *take, Take *result)
{
    const Transfer transfer = transfer_make(scratch, take, result->rig);
    const RetargetFootIk foot_ik = foot_ik_plan(scratch, &transfer, take);
    EditPose source = edit_pose_make(scratch, take->rig);
    EditPose pose = edit_pose_make(scratch, result->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&source, take_frame(take, frame));
        transfer_pose(&transfer, &source, &pose);
        foot_ik_apply(&foot_ik, &transfer, frame, &pose);
        edit_pose_store(&pose, take_frame(result, frame));
        if (result->root)
            result->root[frame].position = vec3_scale(take->root[frame].position, foot_ik.fit.scale);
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
    const int *joint_map = rig_joint_map(&scratch, take->rig, target);
    if (joint_map)
        copy_by_name(&scratch, take, joint_map, &result);
    else
        fit_to_body(&scratch, take, &result);
    arena_free(&scratch);
    return result;
}
