#include "core/rig/mirror.h"

#include "base/memory.h"
#include "core/rig/edit_pose.h"
#include "core/rig/joint_tree.h"
#include "pack/known_curves.h"
#include "pack/role.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const float OPPOSITE_DISTANCE =
    0.03f; ///< Metres that a joint at rest may be from the reflection of its opposite joint.

/// Metres that a leg may be too long or too short. A straight knee would bend visibly to make up less.
static const float LEG_SLACK = 0.003f;

typedef struct Mirror {
    EditPose rest;
    /// Each joint's counterpart on the other side: itself on the centre line, and NO_JOINT for a joint that
    /// only one side has.
    int *opposites;
    Quat *offsets; ///< From the opposite joint's reflected rotation to this joint's own axes.
    Vec3 hinges[SIDE_COUNT];
} Mirror;

static Vec3 reflect(Vec3 v)
{
    return vec3(-v.x, v.y, v.z);
}

static Quat reflect_rotation(Quat q)
{
    return (Quat){q.x, -q.y, -q.z, q.w};
}

/// A joint's counterpart on the other side. It hangs from the parent's counterpart, and among those its name
/// or else its position tells which.
static int find_opposite(const Mirror *mirror, const JointName *names, int joint)
{
    const Skeleton *skeleton = mirror->rest.skeleton;
    const int parent = skeleton->parents[joint];
    const int opposite_parent = parent == NO_JOINT ? NO_JOINT : mirror->opposites[parent];
    if (parent != NO_JOINT && opposite_parent == NO_JOINT)
        return NO_JOINT;
    const Vec3 reflected = reflect(edit_pose_offset(&mirror->rest, joint));
    int opposite = opposite_parent == parent ? joint : NO_JOINT;
    float nearest =
        opposite == joint ? minimum(2 * fabsf(reflected.x), OPPOSITE_DISTANCE) : OPPOSITE_DISTANCE;
    for (int other = 0; other < skeleton->joint_count; other++) {
        if (other == joint || skeleton->parents[other] != opposite_parent ||
            mirror->opposites[other] != NO_JOINT)
            continue;
        if (names[joint].side != SIDE_COUNT && names[other].side == side_other(names[joint].side) &&
            strcmp(names[joint].stem, names[other].stem) == 0)
            return other;
        const float distance = vec3_distance(edit_pose_offset(&mirror->rest, other), reflected);
        if (distance < nearest) {
            nearest = distance;
            opposite = other;
        }
    }
    return opposite;
}

static void pair_joints(Arena *arena, Mirror *mirror)
{
    const Skeleton *skeleton = mirror->rest.skeleton;
    JointName *names = ARENA_ARRAY(arena, JointName, skeleton->joint_count);
    int *opposites = mirror->opposites;
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        names[joint] = joint_name_parse(edit_pose_rig(&mirror->rest)->names[joint]);
        opposites[joint] = NO_JOINT;
    }
    // Bones pair by their roles, and so do the joints that lead to them.
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (skeleton->bones[bone] != NO_JOINT)
            opposites[skeleton->bones[bone]] = skeleton->bones[bone_mirror(bone)];
    for (int joint = skeleton->joint_count - 1; joint >= 0; joint--) {
        const int parent = skeleton->parents[joint];
        const int opposite_parent =
            opposites[joint] == NO_JOINT ? NO_JOINT : skeleton->parents[opposites[joint]];
        if (parent != NO_JOINT && opposite_parent != NO_JOINT && opposites[parent] == NO_JOINT &&
            opposites[opposite_parent] == NO_JOINT) {
            opposites[parent] = opposite_parent;
            opposites[opposite_parent] = parent;
        }
    }
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int opposite = opposites[joint] == NO_JOINT ? find_opposite(mirror, names, joint) : NO_JOINT;
        if (opposite != NO_JOINT) {
            opposites[joint] = opposite;
            opposites[opposite] = joint;
        }
    }
}

/// Poses one side's limbs as the reflection of the rest pose, which is seldom quite symmetric.
static void match_reflection(const EditPose *rest, EditPose *pose, Side side)
{
    const Bone shoulder = bone_on(side, BONE_SHOULDER);
    const Bone arm = bone_on(side, BONE_UPPER_ARM);
    if (edit_pose_joint(rest, shoulder) != NO_JOINT &&
        edit_pose_joint(rest, bone_mirror(shoulder)) != NO_JOINT)
        edit_pose_aim(pose, shoulder, arm,
                      reflect(edit_pose_vector(rest, bone_mirror(shoulder), bone_mirror(arm))));
    for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++) {
        const Bone opposite = limb_bone(side_other(side), limb);
        const Vec3 hinge = quat_rotate(edit_pose_rotation(rest, opposite),
                                       edit_pose_rest_hinge(rest, side_other(side), limb));
        const LimbShape shape = {reflect(edit_pose_vector(rest, opposite, opposite + 1)),
                                 reflect(edit_pose_vector(rest, opposite + 1, opposite + 2)),
                                 vec3_scale(reflect(hinge), -1)};
        edit_pose_shape_limb(pose, side, limb, edit_pose_rest_hinge(rest, side, limb), shape);
    }
    const Bone foot = bone_on(side, BONE_FOOT);
    const float toe_out = -edit_pose_foot_yaw(rest, side_other(side)) - edit_pose_foot_yaw(rest, side);
    edit_pose_set_rotation(pose, edit_pose_joint(pose, foot),
                           quat_mul(quat_from_yaw(toe_out), edit_pose_rotation(rest, foot)));
}

/// Poses the trunk as the reflection of the rest pose: each joint from the hips to the head leans as far to
/// the other side.
static void match_trunk(const EditPose *rest, EditPose *pose)
{
    const Skeleton *skeleton = rest->skeleton;
    const int head = skeleton->bones[BONE_HEAD];
    const int hips = skeleton->bones[BONE_HIPS];
    const int chest = joints_fork(skeleton->parents, skeleton->bones[BONE_UPPER_ARM], head);
    for (int joint = hips; joint != head; joint = joints_step_down(skeleton->parents, joint, head)) {
        const Vec3 along = edit_pose_offset(rest, joints_step_down(skeleton->parents, joint, head));
        const Bone pair = joint == hips ? BONE_UPPER_LEG : BONE_UPPER_ARM;
        Quat delta = quat_between(along, reflect(along));
        if (joint == hips || joint == chest) {
            const Vec3 across = edit_pose_vector(rest, bone_mirror(pair), pair);
            delta = quat_between(across, vec3_scale(reflect(across), -1));
        }
        edit_pose_set_rotation(pose, joint, quat_mul(delta, rest->models[joint].rotation));
    }
    edit_pose_set_rotation(pose, head, rest->models[head].rotation);
}

static Mirror mirror_make(Arena *arena, const Rig *rig)
{
    const int count = rig->skeleton.joint_count;
    Mirror mirror = {.rest = edit_pose_make(arena, rig),
                     .opposites = ARENA_ARRAY(arena, int, count),
                     .offsets = ARENA_ARRAY(arena, Quat, count)};
    pair_joints(arena, &mirror);
    EditPose reflection = edit_pose_make(arena, rig);
    match_trunk(&mirror.rest, &reflection);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        match_reflection(&mirror.rest, &reflection, side);
        mirror.hinges[side] = edit_pose_rest_hinge(&mirror.rest, side, LIMB_LEG);
    }
    for (int joint = 0; joint < count; joint++)
        if (mirror.opposites[joint] != NO_JOINT)
            mirror.offsets[joint] =
                quat_mul(quat_inverse(reflect_rotation(mirror.rest.models[mirror.opposites[joint]].rotation)),
                         reflection.models[joint].rotation);
    return mirror;
}

/// A joint's position in the mirrored pose. Below the hips it keeps its own length, and moves from there as
/// its opposite joint does.
static Vec3 mirrored_position(const Mirror *mirror, const EditPose *source, const EditPose *pose, int joint)
{
    const Skeleton *skeleton = pose->skeleton;
    const int opposite = mirror->opposites[joint];
    const int parent = skeleton->parents[joint];
    if (parent == NO_JOINT || !skeleton_descends(skeleton, parent, skeleton->bones[BONE_HIPS]))
        return reflect(source->models[opposite].translation);
    const Transform opposite_parent = source->models[skeleton->parents[opposite]];
    const Vec3 slide = vec3_sub(source->locals[opposite].translation, skeleton->rest[opposite].translation);
    return vec3_add(transform_point(pose->models[parent], skeleton->rest[joint].translation),
                    reflect(quat_rotate(opposite_parent.rotation, vec3_mul(opposite_parent.scale, slide))));
}

static void mirror_pose(const Mirror *mirror, const EditPose *source, EditPose *pose)
{
    const Skeleton *skeleton = pose->skeleton;
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int opposite = mirror->opposites[joint];
        pose->locals[joint] = source->locals[joint];
        if (opposite == NO_JOINT) {
            edit_pose_keep_next(pose, joint);
            continue;
        }
        const Vec3 growth =
            vec3_mul(source->locals[opposite].scale, transform_inverse(skeleton->rest[opposite]).scale);
        pose->locals[joint].scale = vec3_mul(skeleton->rest[joint].scale, growth);
        const Quat rotation =
            quat_mul(reflect_rotation(source->models[opposite].rotation), mirror->offsets[joint]);
        const bool slides =
            joint <= skeleton->bones[BONE_HIPS] ||
            vec3_distance(source->locals[opposite].translation, skeleton->rest[opposite].translation) > 0;
        const Vec3 position = slides ? mirrored_position(mirror, source, pose, joint) : VEC3_ZERO;
        pose->locals[joint].translation = skeleton->rest[joint].translation;
        edit_pose_set_next(pose, joint, rotation, slides ? &position : NULL);
    }
}

/// Uneven legs would let planted feet slide, so the ball of each foot is put just where the other foot's was,
/// reflected.
static void plant_feet(const Mirror *mirror, const EditPose *source, EditPose *pose)
{
    Vec3 ankles[SIDE_COUNT];
    Vec3 mean_miss = VEC3_ZERO;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone ball = edit_pose_ball(pose, side);
        const Bone opposite = edit_pose_ball(pose, side_other(side));
        Vec3 miss = vec3_sub(reflect(edit_pose_position(source, opposite)), edit_pose_position(pose, ball));
        miss.y += edit_pose_vector(&mirror->rest, opposite, ball).y;
        ankles[side] = vec3_add(edit_pose_position(pose, bone_on(side, BONE_FOOT)), miss);
        mean_miss = vec3_add_scaled(mean_miss, miss, 0.5f);
    }
    edit_pose_set_position(pose, edit_pose_joint(pose, BONE_HIPS),
                           vec3_add(edit_pose_position(pose, BONE_HIPS), mean_miss));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone hip = limb_bone(side, LIMB_LEG);
        const Vec3 wanted = vec3_sub(ankles[side], edit_pose_position(pose, hip));
        const float reach =
            move_toward(vec3_length(wanted), vec3_length(edit_pose_vector(pose, hip, hip + 2)), LEG_SLACK);
        edit_pose_solve_leg(
            pose, side, mirror->hinges[side],
            vec3_add_scaled(edit_pose_position(pose, hip), vec3_direction(wanted, VEC3_UP), reach));
    }
}

/// The length of "left" or "right" if it stands at this index as a word of its own, else 0.
static size_t side_word_at(const char *name, size_t at, const char *word)
{
    const size_t length = strlen(word);
    const unsigned char *text = (const unsigned char *)name;
    if (strncasecmp(name + at, word, length) != 0 || islower(text[at + length]))
        return 0;
    return at == 0 || !isalpha(text[at - 1]) || (isupper(text[at]) && islower(text[at - 1])) ? length : 0;
}

static const char *swap_sides(Arena *arena, const char *name)
{
    static const char *const WORDS[SIDE_COUNT][3] = {{"left", "Left", "LEFT"}, {"right", "Right", "RIGHT"}};
    char *swapped = ARENA_ARRAY(arena, char, 2 * strlen(name) + 1);
    char *out = swapped;
    for (size_t at = 0; name[at];) {
        const Side side = side_word_at(name, at, WORDS[SIDE_LEFT][0]) ? SIDE_LEFT : SIDE_RIGHT;
        const size_t length = side_word_at(name, at, WORDS[side][0]);
        if (length == 0) {
            *out++ = name[at++];
            continue;
        }
        const int capitals = name[at] < 'a' ? 1 + (name[at + 1] < 'a') : 0;
        out += sprintf(out, "%s", WORDS[side_other(side)][capitals]);
        at += length;
    }
    return swapped;
}

static TakeNotify *mirror_notifies(Arena *arena, const TakeNotify *notifies, int count)
{
    TakeNotify *mirrored = NULL;
    for (int made = 0; made < count;) {
        const TakeNotify notify = notifies[made];
        *ARENA_PUSH(arena, mirrored, made) =
            (TakeNotify){swap_sides(arena, notify.name), notify.time, notify.duration};
    }
    return mirrored;
}

/// Of a lever's two roles, and of those for a ladder's top, only one names its side.
static const char *mirror_role(Arena *arena, const char *role)
{
    static const RoleKind PAIRS[] = {ROLE_PULL_LEVER, ROLE_PULL_LEVER_LEFT, ROLE_LADDER_TOP,
                                     ROLE_LADDER_TOP_MIRRORED};
    const RoleKind kind = role_parse(role).kind;
    for (int i = 0; i < COUNT_OF(PAIRS); i++)
        if (kind == PAIRS[i])
            return arena_format(arena, "%.*s%s", (int)(role_without_item(role) - role), role,
                                ROLE_TABLE[PAIRS[i ^ 1]].action);
    return swap_sides(arena, role);
}

static void mirror_labels(Arena *arena, const Take *take, Take *mirrored)
{
    mirrored->markers = mirror_notifies(arena, take->markers, take->marker_count);
    mirrored->events = mirror_notifies(arena, take->events, take->event_count);
    mirrored->curves = ARENA_COPY(arena, TakeCurve, take->curves, take->curve_count);
    for (int i = 0; i < take->curve_count; i++) {
        TakeCurve *curve = &mirrored->curves[i];
        curve->name = swap_sides(arena, curve->name);
        if (strcmp(curve->name, KNOWN_CURVE_TABLE[CURVE_HIPS_BIAS].name) != 0)
            continue;
        curve->values = ARENA_COPY(arena, float, curve->values, take->frame_count);
        for (int frame = 0; frame < take->frame_count; frame++) // Its sign is a side.
            curve->values[frame] = -curve->values[frame];
    }
    mirrored->roles = ARENA_ARRAY(arena, const char *, take->role_count);
    for (int i = 0; i < take->role_count; i++)
        mirrored->roles[i] = mirror_role(arena, take->roles[i]);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        mirrored->contacts[side] = take->contacts[side_other(side)];
}

Take take_mirror(Arena *arena, const Take *take)
{
    Take mirrored = *take;
    mirrored.flags ^= CLIP_MIRRORED;
    mirror_labels(arena, take, &mirrored);
    mirrored.root = take->root ? ARENA_ARRAY(arena, Root, take->frame_count) : NULL;
    mirrored.locals = ARENA_ARRAY(arena, Transform, take->frame_count * take->rig->skeleton.joint_count);
    Arena scratch = {0};
    const Mirror mirror = mirror_make(&scratch, take->rig);
    EditPose source = edit_pose_make(&scratch, take->rig);
    EditPose pose = edit_pose_make(&scratch, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&source, take_frame(take, frame));
        mirror_pose(&mirror, &source, &pose);
        plant_feet(&mirror, &source, &pose);
        edit_pose_store(&pose, take_frame(&mirrored, frame));
        if (take->root)
            mirrored.root[frame] = (Root){reflect(take->root[frame].position), -take->root[frame].yaw};
    }
    arena_free(&scratch);
    return mirrored;
}
