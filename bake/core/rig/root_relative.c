#include "core/rig/root_relative.h"

#include "core/rig/edit_pose.h"

static bool stays_at_rest(const Take *take, int joint)
{
    const Transform rest = take->rig->skeleton.rest[joint];
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Transform local = take_frame(take, frame)[joint];
        if (vec3_distance(local.translation, rest.translation) >
                1e-4f * (1 + vec3_length(rest.translation)) ||
            fabsf(quat_dot(local.rotation, rest.rotation)) < 1 - 1e-6f)
            return false;
    }
    return true;
}

Transform *take_poses_about_root(Arena *arena, const Take *take)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    bool *pinned = ARENA_ARRAY(arena, bool, skeleton->joint_count);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        if (joint != hips && (parent == NO_JOINT || pinned[parent]))
            pinned[joint] = skeleton_descends(skeleton, hips, joint) || stays_at_rest(take, joint);
    }
    Take relative = *take;
    relative.locals = ARENA_COPY(arena, Transform, take->locals, take->frame_count * skeleton->joint_count);
    EditPose pose = edit_pose_make(arena, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Transform from_world = transform_inverse(root_transform(take->root[frame]));
        for (int joint = 0; joint < skeleton->joint_count; joint++) {
            const int parent = skeleton->parents[joint];
            if (parent != NO_JOINT && !pinned[parent])
                continue;
            if (!pinned[joint]) {
                const Transform model =
                    transform_mul(from_world, skeleton_joint_model(skeleton, take_frame(take, frame), joint));
                pose.locals[joint].scale =
                    vec3_mul(model.scale, transform_inverse(edit_pose_parent_model(&pose, joint)).scale);
                edit_pose_set_next(&pose, joint, model.rotation, &model.translation);
            }
            take_frame(&relative, frame)[joint] = pose.locals[joint];
        }
    }
    return relative.locals;
}
