#include "pose/joint_map.h"

#include "pose/model_pose.h"

static const float SHORTEST_BONE = 0.005f; ///< Metres. A shorter one has no direction to speak of.

static bool have_same_skeleton(const amble_pack *a, const amble_pack *b)
{
    const int count = a->skeleton.joint_count;
    bool same = count == b->skeleton.joint_count &&
                same_bits(a->skeleton.parents, b->skeleton.parents, count * sizeof *a->skeleton.parents) &&
                same_bits(a->skeleton.bones, b->skeleton.bones, BONE_COUNT * sizeof *a->skeleton.bones) &&
                same_bits(a->skeleton.rest, b->skeleton.rest, count * sizeof *a->skeleton.rest);
    for (int joint = 0; same && joint < count; joint++)
        same = strcmp(pack_joint_name(a, joint), pack_joint_name(b, joint)) == 0;
    return same;
}

static int find_source(const amble_pack *from, const amble_pack *to, int joint)
{
    for (int source = 0; source < from->skeleton.joint_count; source++)
        if (strcmp(pack_joint_name(from, source), pack_joint_name(to, joint)) == 0)
            return source;
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        if (to->skeleton.bones[bone] == joint)
            return from->skeleton.bones[bone];
    return NO_JOINT;
}

/// The one child of a joint that has a source, or NO_JOINT if there are more or none.
static int only_child(const JointMap *map, int joint)
{
    int found = NO_JOINT;
    for (int child = joint + 1; child <= map->to->last_descendants[joint]; child++) {
        if (map->to->pack->skeleton.parents[child] != joint || map->sources[child] == NO_JOINT)
            continue;
        if (found != NO_JOINT)
            return NO_JOINT;
        found = child;
    }
    return found;
}

/// Swings a bone of the new rest pose, and all below it, to lie along the old one's.
static void align_bone(const JointMap *map, ModelPose *old_rest, ModelPose *new_rest, int joint)
{
    const int child = only_child(map, joint);
    if (child == NO_JOINT)
        return;
    const Vec3 old_bone = vec3_sub(model_pose_position(old_rest, map->sources[child]),
                                   model_pose_position(old_rest, map->sources[joint]));
    const Vec3 new_bone =
        vec3_sub(model_pose_position(new_rest, child), model_pose_position(new_rest, joint));
    if (minimum(vec3_length(old_bone), vec3_length(new_bone)) > SHORTEST_BONE)
        model_pose_rotate(new_rest, joint, quat_between(new_bone, old_bone));
}

static void begin_at_rest(ModelPose *model, const RigBinding *rig, Pose *pose)
{
    pose_from_transforms(pose, rig->pack->skeleton.rest, rig->pack->skeleton.joint_count);
    model_pose_begin(model, rig, pose);
}

void joint_map_build(JointMap *map, const RigBinding *from, const RigBinding *to, void *spares)
{
    const int count = to->pack->skeleton.joint_count;
    map->from = from;
    map->to = to;
    map->is_identity = have_same_skeleton(from->pack, to->pack);
    if (map->is_identity)
        return;
    for (int joint = 0; joint < count; joint++)
        map->sources[joint] = (int16_t)find_source(from->pack, to->pack, joint);
    ModelPose old_rest;
    ModelPose new_rest;
    begin_at_rest(&old_rest, from, spares);
    begin_at_rest(&new_rest, to, (Pose *)((char *)spares + pose_size(MAX_JOINTS)));
    for (int joint = 0; joint < count; joint++) {
        if (map->sources[joint] == NO_JOINT)
            continue;
        align_bone(map, &old_rest, &new_rest, joint);
        map->axes[joint] = quat_mul(quat_inverse(model_pose_get(&old_rest, map->sources[joint])->rotation),
                                    model_pose_get(&new_rest, joint)->rotation);
    }
}

void joint_map_apply(const JointMap *map, const Pose *source, Proportions proportions, Pose *pose)
{
    const Skeleton *skeleton = &map->to->pack->skeleton;
    if (map->is_identity) {
        pose_copy(pose, source, skeleton->joint_count);
        return;
    }
    const float growth = map->to->metrics.hips_height / map->from->metrics.hips_height;
    ModelPose old;
    ModelPose model;
    model_pose_begin(&old, map->from, (Pose *)source); // It is only read.
    model_pose_begin(&model, map->to, pose);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        if (map->sources[joint] == NO_JOINT)
            continue;
        const Transform *was = model_pose_get(&old, map->sources[joint]);
        Vec3 position = was->translation;
        if (proportions == NEW_PROPORTIONS)
            position = joint == skeleton->bones[BONE_HIPS] ? vec3_scale(position, growth)
                                                           : model_pose_position(&model, joint);
        model_pose_set(&model, joint, position, quat_mul(was->rotation, map->axes[joint]));
    }
}
