#include "core/rig/mirror.h"

#include "core/rig/edit_pose.h"
#include "core/rig/joint_tree.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const float TWIN_DISTANCE = 0.03f; ///< Metres that a joint at rest may be from its twin's reflection.

/// Metres that a leg may be too long or too short. A straight knee would bend visibly to make up less.
static const float LEG_SLACK = 0.003f;

typedef struct Mirror {
    Doll rest;
    int *twins;    ///< Itself on the centre line; NO_JOINT for a joint that only one side has.
    Quat *offsets; ///< From the twin's reflected rotation to this joint's own axes.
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

/// A twin hangs from the twin of the parent. Among those, its name or else its place gives it away.
static int find_twin(const Mirror *mirror, const JointName *names, int joint)
{
    const Skeleton *skeleton = &mirror->rest.rig->skeleton;
    const int parent = skeleton->parents[joint];
    const int twin_parent = parent == NO_JOINT ? NO_JOINT : mirror->twins[parent];
    if (parent != NO_JOINT && twin_parent == NO_JOINT)
        return NO_JOINT;
    const Vec3 reflected = reflect(doll_offset(&mirror->rest, joint));
    int twin = twin_parent == parent ? joint : NO_JOINT;
    float nearest = twin == joint ? minimum(2 * fabsf(reflected.x), TWIN_DISTANCE) : TWIN_DISTANCE;
    for (int other = 0; other < skeleton->joint_count; other++) {
        if (other == joint || skeleton->parents[other] != twin_parent || mirror->twins[other] != NO_JOINT)
            continue;
        if (names[joint].side != SIDE_COUNT && names[other].side == side_other(names[joint].side) &&
            strcmp(names[joint].stem, names[other].stem) == 0)
            return other;
        const float distance = vec3_distance(doll_offset(&mirror->rest, other), reflected);
        if (distance < nearest) {
            nearest = distance;
            twin = other;
        }
    }
    return twin;
}

static void pair_joints(Arena *arena, Mirror *mirror)
{
    const Skeleton *skeleton = &mirror->rest.rig->skeleton;
    JointName *names = ARENA_ARRAY(arena, JointName, skeleton->joint_count);
    int *twins = mirror->twins;
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        names[joint] = joint_name_parse(mirror->rest.rig->names[joint]);
        twins[joint] = NO_JOINT;
    }
    // Bones pair by their roles, and so do the joints that lead to them.
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (skeleton->bones[bone] != NO_JOINT)
            twins[skeleton->bones[bone]] = skeleton->bones[bone_mirror(bone)];
    for (int joint = skeleton->joint_count - 1; joint >= 0; joint--) {
        const int parent = skeleton->parents[joint];
        const int twin_parent = twins[joint] == NO_JOINT ? NO_JOINT : skeleton->parents[twins[joint]];
        if (parent != NO_JOINT && twin_parent != NO_JOINT && twins[parent] == NO_JOINT &&
            twins[twin_parent] == NO_JOINT) {
            twins[parent] = twin_parent;
            twins[twin_parent] = parent;
        }
    }
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int twin = twins[joint] == NO_JOINT ? find_twin(mirror, names, joint) : NO_JOINT;
        if (twin != NO_JOINT) {
            twins[joint] = twin;
            twins[twin] = joint;
        }
    }
}

/// Poses the doll, limb by limb, as the reflection of the rest pose, which is seldom quite even.
static void match_reflection(const Doll *rest, Doll *doll, Side side)
{
    const Bone shoulder = bone_on(side, BONE_SHOULDER);
    const Bone arm = bone_on(side, BONE_UPPER_ARM);
    if (doll_joint(rest, shoulder) != NO_JOINT && doll_joint(rest, bone_mirror(shoulder)) != NO_JOINT)
        doll_aim(doll, shoulder, arm, reflect(doll_span(rest, bone_mirror(shoulder), bone_mirror(arm))));
    for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++) {
        const Bone twin = limb_bone(side_other(side), limb);
        const Vec3 hinge =
            quat_rotate(doll_rotation(rest, twin), doll_rest_hinge(rest, side_other(side), limb));
        const LimbShape shape = {reflect(doll_span(rest, twin, twin + 1)),
                                 reflect(doll_span(rest, twin + 1, twin + 2)),
                                 vec3_scale(reflect(hinge), -1)};
        doll_shape_limb(doll, side, limb, doll_rest_hinge(rest, side, limb), shape);
    }
    const Bone foot = bone_on(side, BONE_FOOT);
    const float toe_out = -doll_foot_yaw(rest, side_other(side)) - doll_foot_yaw(rest, side);
    doll_set_rotation(doll, doll_joint(doll, foot),
                      quat_mul(quat_from_yaw(toe_out), doll_rotation(rest, foot)));
}

/// The same for the trunk: each joint from the hips to the head leans as far to the other side.
static void match_trunk(const Doll *rest, Doll *doll)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    const int head = skeleton->bones[BONE_HEAD];
    const int hips = skeleton->bones[BONE_HIPS];
    const int chest = joints_fork(skeleton->parents, skeleton->bones[BONE_UPPER_ARM], head);
    for (int joint = hips; joint != head; joint = joints_step_down(skeleton->parents, joint, head)) {
        const Vec3 along = doll_offset(rest, joints_step_down(skeleton->parents, joint, head));
        const Bone pair = joint == hips ? BONE_UPPER_LEG : BONE_UPPER_ARM;
        Quat turn = quat_between(along, reflect(along));
        if (joint == hips || joint == chest) {
            const Vec3 across = doll_span(rest, bone_mirror(pair), pair);
            turn = quat_between(across, vec3_scale(reflect(across), -1));
        }
        doll_set_rotation(doll, joint, quat_mul(turn, rest->models[joint].rotation));
    }
    doll_set_rotation(doll, head, rest->models[head].rotation);
}

static Mirror mirror_make(Arena *arena, const Rig *rig)
{
    const int count = rig->skeleton.joint_count;
    Mirror mirror = {.rest = doll_make(arena, rig),
                     .twins = ARENA_ARRAY(arena, int, count),
                     .offsets = ARENA_ARRAY(arena, Quat, count)};
    pair_joints(arena, &mirror);
    Doll reflection = doll_make(arena, rig);
    match_trunk(&mirror.rest, &reflection);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        match_reflection(&mirror.rest, &reflection, side);
        mirror.hinges[side] = doll_rest_hinge(&mirror.rest, side, LIMB_LEG);
    }
    for (int joint = 0; joint < count; joint++)
        if (mirror.twins[joint] != NO_JOINT)
            mirror.offsets[joint] =
                quat_mul(quat_inverse(reflect_rotation(mirror.rest.models[mirror.twins[joint]].rotation)),
                         reflection.models[joint].rotation);
    return mirror;
}

/// Where a joint goes. Below the hips it keeps its own length, and moves from there as its twin does.
static Vec3 mirrored_place(const Mirror *mirror, const Doll *source, const Doll *doll, int joint)
{
    const Skeleton *skeleton = &doll->rig->skeleton;
    const int twin = mirror->twins[joint];
    const int parent = skeleton->parents[joint];
    if (parent == NO_JOINT || !skeleton_descends(skeleton, parent, skeleton->bones[BONE_HIPS]))
        return reflect(source->models[twin].translation);
    const Transform twin_parent = source->models[skeleton->parents[twin]];
    const Vec3 slide = vec3_sub(source->locals[twin].translation, skeleton->rest[twin].translation);
    return vec3_add(transform_point(doll->models[parent], skeleton->rest[joint].translation),
                    reflect(quat_rotate(twin_parent.rotation, vec3_mul(twin_parent.scale, slide))));
}

static void mirror_pose(const Mirror *mirror, const Doll *source, Doll *doll)
{
    const Skeleton *skeleton = &doll->rig->skeleton;
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int twin = mirror->twins[joint];
        doll->locals[joint] = source->locals[joint];
        if (twin == NO_JOINT) {
            doll_keep_next(doll, joint);
            continue;
        }
        const Vec3 growth =
            vec3_mul(source->locals[twin].scale, transform_inverse(skeleton->rest[twin]).scale);
        doll->locals[joint].scale = vec3_mul(skeleton->rest[joint].scale, growth);
        const Quat rotation =
            quat_mul(reflect_rotation(source->models[twin].rotation), mirror->offsets[joint]);
        const bool slides =
            joint <= skeleton->bones[BONE_HIPS] ||
            vec3_distance(source->locals[twin].translation, skeleton->rest[twin].translation) > 0;
        const Vec3 place = slides ? mirrored_place(mirror, source, doll, joint) : VEC3_ZERO;
        doll->locals[joint].translation = skeleton->rest[joint].translation;
        doll_set_next(doll, joint, rotation, slides ? &place : NULL);
    }
}

/// Uneven legs would let planted feet slide, so the ball of each foot is put just where its twin's was.
static void plant_feet(const Mirror *mirror, const Doll *source, Doll *doll)
{
    Vec3 ankles[SIDE_COUNT];
    Vec3 mean_miss = VEC3_ZERO;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone ball = doll_ball(doll, side);
        const Bone twin = doll_ball(doll, side_other(side));
        Vec3 miss = vec3_sub(reflect(doll_place(source, twin)), doll_place(doll, ball));
        miss.y += doll_span(&mirror->rest, twin, ball).y;
        ankles[side] = vec3_add(doll_place(doll, bone_on(side, BONE_FOOT)), miss);
        mean_miss = vec3_add_scaled(mean_miss, miss, 0.5f);
    }
    doll_set_place(doll, doll_joint(doll, BONE_HIPS), vec3_add(doll_place(doll, BONE_HIPS), mean_miss));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone hip = limb_bone(side, LIMB_LEG);
        const Vec3 wanted = vec3_sub(ankles[side], doll_place(doll, hip));
        const float reach =
            move_toward(vec3_length(wanted), vec3_length(doll_span(doll, hip, hip + 2)), LEG_SLACK);
        doll_reach(doll, side, mirror->hinges[side],
                   vec3_add_scaled(doll_place(doll, hip), vec3_direction(wanted, VEC3_UP), reach));
    }
}

/// The length of "left" or "right" if it stands at this place as a word of its own, else 0.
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
        out = stpcpy(out, WORDS[side_other(side)][capitals]);
        at += length;
    }
    return swapped;
}

static TakeCue *mirror_notifies(Arena *arena, const TakeCue *notifies, int count)
{
    TakeCue *mirrored = NULL;
    for (int made = 0; made < count;) {
        const TakeCue notify = notifies[made];
        *ARENA_PUSH(arena, mirrored, made) =
            (TakeCue){swap_sides(arena, notify.name), notify.time, notify.duration};
    }
    return mirrored;
}

static void mirror_labels(Arena *arena, const Take *take, Take *mirrored)
{
    mirrored->markers = mirror_notifies(arena, take->markers, take->marker_count);
    mirrored->events = mirror_notifies(arena, take->events, take->event_count);
    mirrored->curves = ARENA_COPY(arena, TakeCurve, take->curves, take->curve_count);
    for (int i = 0; i < take->curve_count; i++)
        mirrored->curves[i].name = swap_sides(arena, take->curves[i].name);
    mirrored->roles = ARENA_ARRAY(arena, const char *, take->role_count);
    for (int i = 0; i < take->role_count; i++)
        mirrored->roles[i] = swap_sides(arena, take->roles[i]);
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
    Doll source = doll_make(&scratch, take->rig);
    Doll doll = doll_make(&scratch, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        doll_load(&source, take_frame(take, frame));
        mirror_pose(&mirror, &source, &doll);
        plant_feet(&mirror, &source, &doll);
        doll_store(&doll, take_frame(&mirrored, frame));
        if (take->root)
            mirrored.root[frame] = (Root){reflect(take->root[frame].position), -take->root[frame].yaw};
    }
    arena_free(&scratch);
    return mirrored;
}
