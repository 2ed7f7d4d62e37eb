#include "core/analysis/root_motion.h"

#include "core/analysis/ground.h"
#include "core/rig/cycle.h"
#include "core/rig/modelled.h"
#include "core/rig/travel.h"

#include <stdlib.h>

// Lengths are metres at a typical adult's size.
static const float ROOT_JOINT_HEIGHT = 0.3f; ///< A joint that is higher over the floor is a part of the body.
static const float ROOT_JOINT_PLAY = 0.02f;  ///< A root joint that moves less than this is not animated.
static const float ROOT_JOINT_TWIST = 2 * DEGREES;
/// The hips and the feet must move this far for a clip to count as travelling.
static const float LEAST_TRAVEL = 0.25f;
/// A smaller change of facing is a change of stance, and no turn.
static const float LEAST_TURN = 35 * DEGREES;
static const float LEAST_CLIMB = 0.1f; ///< A root that ends no higher has only bounced.
static const float SPOT_RADIUS = 0.6f; ///< A clip that was made for a game starts this near to the origin.
static const float LOOP_OFFSET = 0.2f; ///< How far a cycle's hips may be from its root on average.
static const float FLOOR_TOLERANCE = 0.08f; ///< Soles that stay further from the floor are not on it.
/// If most clips are further than this from y = 0, the floor is not there.
static const float OTHER_FLOOR = 0.15f;
static const float FLOOR_QUANTILE = 0.15f; ///< Even a sprinter has a foot down for this fraction of the time.
/// A head below this fraction of its standing height is lying or kneeling.
static const float LOWEST_UPRIGHT = 0.55f;
/// Seconds. A longer clip is taken for capture, unless it loops or stays in place.
static const float LONGEST_GAME_CLIP = 8;
static const float SHADOWING = 0.015f; ///< A root joint that keeps this close to the hips only follows them.
/// How far the chest and the gaze may turn from the file's forward axis.
static const float WIDEST_STANCE = 65 * DEGREES;
static const float ALONG_TRAVEL = 15 * DEGREES;
static const float AXIS_TOLERANCE = 8 * DEGREES;
/// A zero pose below this fraction of the standing height does not show where the floor is.
static const float ZERO_POSE_HEIGHT = 0.8f;

/// The way that the chest and the face look together. Unlike the hips, they hardly turn in a strafe.
static float upper_body_yaw(const KeyJointTracks *tracks, int frame)
{
    const Vec3 *points = tracks->frames[frame];
    const Vec3 across = vec3_sub(points[KEY_JOINT_SHOULDER], points[KEY_JOINT_SHOULDER + SIDE_RIGHT]);
    const Vec3 gaze = vec3_sub(points[KEY_JOINT_GAZE], points[KEY_JOINT_HEAD]);
    return vec3_yaw(
        vec3_add(vec3_direction(vec3_cross(across, VEC3_UP), VEC3_ZERO), vec3_direction(gaze, VEC3_ZERO)));
}

static float quantile(float *values, int count, float fraction)
{
    qsort(values, (size_t)count, sizeof *values, compare_floats);
    return values[(int)(fraction * (float)(count - 1) + 0.5f)];
}

/// The height at which the soles rest, in the character's metres. It is relative to the root, if the take has
/// one.
static float sole_level(Arena *arena, const Take *take)
{
    const KeyJointTracks tracks = key_joints_track(arena, take);
    float *heights = ARENA_ARRAY(arena, float, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        heights[frame] = tracks.frames[frame][key_joint_lowest_sole(&tracks, frame)].y * tracks.size -
                         (take->root ? take->root[frame].position.y : 0);
    return quantile(heights, take->frame_count, FLOOR_QUANTILE);
}

/// The floor's height in a file. A file's origin is on its floor, unless its clips say otherwise: some models
/// have it at the hips. Jumps and falls are above the floor, so only a lower level counts.
static float find_floor(Arena *arena, const Take *takes, int take_count, float size)
{
    float *levels = ARENA_ARRAY(arena, float, take_count);
    for (int i = 0; i < take_count; i++) {
        Take opening = takes[i];
        opening.frame_count = int_min(opening.frame_count, (int)(LONGEST_GAME_CLIP * opening.rate));
        levels[i] = sole_level(arena, &opening);
    }
    const float level = quantile(levels, take_count, 0.5f);
    const bool all_raised = take_count > 1 && levels[0] > OTHER_FLOOR * size;
    return level < -OTHER_FLOOR * size || all_raised ? level : 0;
}

FileSpace file_space_measure(const Transform *zero_pose, const Take *takes, int take_count, bool is_capture)
{
    Arena arena = {0};
    EditPose zero = edit_pose_make(&arena, takes->rig);
    const float size = edit_pose_body_scale(&zero);
    edit_pose_load(&zero, zero_pose);
    const bool stands = edit_pose_height(&zero) > ZERO_POSE_HEIGHT * edit_pose_full_height(&zero);
    const Take still = {.rig = takes->rig, .frame_count = 1, .locals = stands ? zero.locals : takes->locals};
    const KeyJointTracks tracks = key_joints_track(&arena, &still);
    FileSpace space = {.root_joint = NO_JOINT, .is_capture = is_capture};
    space.origin.yaw = PI / 2 * roundf(upper_body_yaw(&tracks, 0) / (PI / 2));
    space.origin.position.y = find_floor(&arena, takes, take_count, size);
    const Vec3 hips = vec3_flat(edit_pose_position(&zero, BONE_HIPS));
    if (vec3_length(hips) > SPOT_RADIUS * size && stands)
        space.origin.position = vec3_add(space.origin.position, hips);
    const Skeleton *skeleton = &takes->rig->skeleton;
    for (int joint = skeleton->parents[skeleton->bones[BONE_HIPS]];
         joint != NO_JOINT && space.root_joint == NO_JOINT; joint = skeleton->parents[joint])
        if (fabsf(zero.models[joint].translation.y - space.origin.position.y) < ROOT_JOINT_HEIGHT * size)
            space = (FileSpace){space.origin, joint, zero.models[joint], is_capture};
    arena_free(&arena);
    return space;
}

/// The file's origin as its root joint carries it; NULL if that joint stands still.
static Root *root_joint_path(Arena *arena, const Take *take, const FileSpace *space, float size)
{
    if (space->root_joint == NO_JOINT)
        return NULL;
    Root *path = ARENA_ARRAY(arena, Root, take->frame_count);
    bool moves = false;
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Transform joint =
            skeleton_joint_model(&take->rig->skeleton, take_frame(take, frame), space->root_joint);
        const float twist =
            quat_twist(quat_mul(joint.rotation, quat_inverse(space->root_rest.rotation)), VEC3_UP);
        const float before = frame > 0 ? path[frame - 1].yaw : space->origin.yaw;
        path[frame] = (Root){joint.translation, before + wrap_angle(space->origin.yaw + twist - before)};
        path[frame].position.y += space->origin.position.y - space->root_rest.translation.y;
        const Root step = root_step(path[0], path[frame]);
        moves |= vec3_length(vec3_flat(step.position)) > ROOT_JOINT_PLAY * size ||
                 fabsf(step.yaw) > ROOT_JOINT_TWIST;
    }
    const float climb = path[take->frame_count - 1].position.y - path[0].position.y;
    if (fabsf(climb) > LEAST_CLIMB * size)
        return path;
    for (int frame = 0; frame < take->frame_count; frame++)
        path[frame].position.y = space->origin.position.y;
    return moves ? path : NULL;
}

/// Capture often has a root joint that is merely the hips' shadow on the floor, sway and all.
static bool shadows_hips(const KeyJointTracks *tracks, const Root *path)
{
    Vec3 first = VEC3_ZERO;
    float drift = 0;
    for (int frame = 0; frame < tracks->timeline.count; frame++) {
        const Vec3 hips = vec3_scale(tracks->frames[frame][KEY_JOINT_HIPS], tracks->size);
        const Vec3 offset = vec3_flat(root_step(path[frame], (Root){hips, 0}).position);
        first = frame == 0 ? offset : first;
        drift += vec3_distance(offset, first) / (float)tracks->timeline.count;
    }
    return drift < SHADOWING * tracks->size;
}

static Vec3 net_travel(const KeyJointTracks *tracks, int key_joint)
{
    return vec3_flat(
        vec3_sub(tracks->frames[tracks->timeline.count - 1][key_joint], tracks->frames[0][key_joint]));
}

static bool is_upright(const KeyJointTracks *tracks, const FileSpace *space, int frame)
{
    return tracks->frames[frame][KEY_JOINT_HEAD].y - space->origin.position.y / tracks->size >
           LOWEST_UPRIGHT * tracks->rest[KEY_JOINT_HEAD].y;
}

/// Whether the body ends somewhere else. One that falls over or sits down has gone nowhere.
static bool hips_travel(const KeyJointTracks *tracks, const FileSpace *space)
{
    const Vec3 feet =
        vec3_lerp(net_travel(tracks, KEY_JOINT_HEEL), net_travel(tracks, KEY_JOINT_HEEL + SIDE_RIGHT), 0.5f);
    const float least = tracks->timeline.loops ? LEAST_TRAVEL / 2 : LEAST_TRAVEL;
    return minimum(vec3_length(net_travel(tracks, KEY_JOINT_HIPS)), vec3_length(feet)) > least &&
           (tracks->timeline.loops ||
            (is_upright(tracks, space, 0) && is_upright(tracks, space, tracks->timeline.count - 1)));
}

static float furthest_stray(const KeyJointTracks *tracks, const FileSpace *space, int frame_count)
{
    float furthest = 0;
    for (int frame = 0; frame < frame_count; frame++)
        furthest = maximum(
            furthest, vec3_length(vec3_flat(vec3_add_scaled(tracks->frames[frame][KEY_JOINT_HIPS],
                                                            space->origin.position, -1 / tracks->size))));
    return furthest;
}

static float net_turn(const Root *path, int frame_count)
{
    return path[frame_count - 1].yaw - path[0].yaw;
}

static Root *derived_path(Arena *arena, const KeyJointTracks *tracks)
{
    const TakeGround ground = ground_find(tracks, NULL);
    return ground_root(arena, tracks, &ground);
}

/// Whether the body faces along the file's forward axis, as in a clip made for a game. A stride that was cut
/// from capture goes any way across the room, and the whole body faces that way.
static bool keeps_file_facing(const KeyJointTracks *tracks, const Root *derived, const FileSpace *space)
{
    const float facing = wrap_angle(upper_body_yaw(tracks, 0) - space->origin.yaw);
    if (!tracks->timeline.loops || !hips_travel(tracks, space))
        return fabsf(facing) < WIDEST_STANCE || !is_upright(tracks, space, 0);
    const float heading = vec3_yaw(net_travel(tracks, KEY_JOINT_HIPS));
    const float off_axis = wrap_angle(8 * (heading - space->origin.yaw)) / 8;
    const bool faces_travel = fabsf(wrap_angle(derived[0].yaw - heading)) < ALONG_TRAVEL;
    return fabsf(facing) < WIDEST_STANCE && (fabsf(off_axis) < AXIS_TOLERANCE || !faces_travel) &&
           fabsf(net_turn(derived, tracks->timeline.count)) < LEAST_TURN;
}

static bool hips_turn(const KeyJointTracks *tracks, const Root *derived, const FileSpace *space)
{
    const int count = tracks->timeline.count;
    return fabsf(net_turn(derived, count)) > LEAST_TURN && is_upright(tracks, space, 0) &&
           is_upright(tracks, space, count - 1);
}

static RootSource find_source(Arena *arena, const Take *take, const FileSpace *space, bool may_turn)
{
    const KeyJointTracks tracks = key_joints_track(arena, take);
    const bool loops = take->flags & CLIP_LOOPS;
    const bool is_long = !loops && take_duration(take) > LONGEST_GAME_CLIP;
    const Root *path = root_joint_path(arena, take, space, tracks.size);
    if (path)
        return is_long && shadows_hips(&tracks, path) ? ROOT_DERIVED : ROOT_AUTHORED;
    const bool roams = furthest_stray(&tracks, space, take->frame_count) > 2 * SPOT_RADIUS;
    if (is_long && roams)
        return ROOT_DERIVED;
    const Root *derived = derived_path(arena, &tracks);
    const bool goes = hips_travel(&tracks, space) || (may_turn && hips_turn(&tracks, derived, space));
    const bool starts_away = furthest_stray(&tracks, space, 1) > SPOT_RADIUS;
    if ((space->is_capture && !loops && (goes || roams || starts_away)) ||
        (may_turn && !keeps_file_facing(&tracks, derived, space)))
        return ROOT_DERIVED;
    return goes ? ROOT_AUTHORED : ROOT_NONE;
}

RootSource take_root_source(const Take *take, const FileSpace *space, bool may_turn)
{
    Arena arena = {0};
    const RootSource source = find_source(&arena, take, space, may_turn);
    arena_free(&arena);
    return source;
}

/// Gives the root a straight line at one speed, which leaves the hips all their sway. It starts at the file's
/// origin, unless the body keeps well away from that line.
static void lay_straight(Take *take, const KeyJointTracks *tracks, const FileSpace *space, Vec3 travel)
{
    const int last = take->frame_count - 1;
    Vec3 offset = VEC3_ZERO;
    for (int frame = 0; frame <= last; frame++) {
        take->root[frame] = space->origin;
        take->root[frame].position =
            vec3_add_scaled(space->origin.position, travel, (float)frame / (float)last);
        const Vec3 hips = vec3_scale(tracks->frames[frame][KEY_JOINT_HIPS], tracks->size);
        if (frame == 0 || take->flags & CLIP_LOOPS)
            offset = vec3_lerp(offset, vec3_flat(vec3_sub(hips, take->root[frame].position)),
                               1 / (float)(frame + 1));
    }
    const float furthest = (vec3_length(travel) > 0 ? LOOP_OFFSET : SPOT_RADIUS) * tracks->size;
    for (int frame = 0; frame <= last && vec3_length(offset) > furthest; frame++)
        take->root[frame].position = vec3_add(take->root[frame].position, offset);
}

/// Lays the root of a file with no root joint: the hips give the travel, and the file's axes give the facing.
static void lay_under_hips(Arena *arena, Take *take, const KeyJointTracks *tracks, const FileSpace *space,
                           bool may_turn)
{
    const bool travels = hips_travel(tracks, space);
    const Vec3 travel = travels ? vec3_scale(net_travel(tracks, KEY_JOINT_HIPS), tracks->size) : VEC3_ZERO;
    lay_straight(take, tracks, space, travel);
    if (take->flags & CLIP_LOOPS)
        return;
    const Root *derived = derived_path(arena, tracks);
    const bool turns = may_turn && hips_turn(tracks, derived, space);
    const Vec3 start = take->root[0].position;
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Vec3 gone = vec3_flat(vec3_sub(derived[frame].position, derived[0].position));
        take->root[frame].position = travels ? vec3_add(start, gone) : start;
        take->root[frame].yaw += turns ? derived[frame].yaw - derived[0].yaw : 0;
    }
}

void take_lay_root(Arena *arena, Take *take, const FileSpace *space, RootSource source, bool may_turn)
{
    if (source == ROOT_DERIVED)
        return;
    Arena scratch = {0};
    const KeyJointTracks tracks = key_joints_track(&scratch, take);
    take->root = root_joint_path(arena, take, space, tracks.size);
    if (!take->root) {
        take->root = ARENA_ARRAY(arena, Root, take->frame_count);
        lay_under_hips(&scratch, take, &tracks, space, may_turn);
    }
    for (int frame = 1; frame < take->frame_count && source == ROOT_NONE; frame++)
        take_carry_frame(take, frame, take->root[0]);
    arena_free(&scratch);
}

static Vec3 hips_at(const Take *take, int frame)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    return skeleton_joint_model(skeleton, take_frame(take, frame), skeleton->bones[BONE_HIPS]).translation;
}

void take_close_root(Take *take)
{
    const int last = take->frame_count - 1;
    const Root first = root_step(take->root[0], (Root){hips_at(take, 0), 0});
    const Vec3 seam = vec3_sub(hips_at(take, last), root_advance(take->root[last], first).position);
    const bool stays = vec3_distance(take->root[0].position, take->root[last].position) == 0;
    for (int frame = 1; frame <= last; frame++) {
        const Root root = take->root[frame];
        const Root closed = {vec3_add_scaled(root.position, seam, (float)frame / (float)last), root.yaw};
        take->root[frame] = closed;
        if (stays) // The body is moved instead of the root, or an idle would creep.
            take_carry_frame(take, frame, root);
    }
}

void take_settle_root(Take *take)
{
    Arena arena = {0};
    const float level = sole_level(&arena, take);
    const float size = rig_measure(&take->rig->skeleton).size;
    for (int frame = 0; frame < take->frame_count && fabsf(level) < FLOOR_TOLERANCE * size; frame++)
        take->root[frame].position.y += level;
    arena_free(&arena);
}

void take_lift_root(Take *take)
{
    const float standing = rig_measure(&take->rig->skeleton).hips_height;
    float floor = INFINITY;
    for (int frame = 0; frame < take->frame_count; frame++)
        floor = minimum(floor, take->root[frame].position.y);
    float lowest_hips = INFINITY;
    for (int frame = 0; frame < take->frame_count; frame++)
        lowest_hips = minimum(lowest_hips, hips_at(take, frame).y);
    // A loop keeps its bobbing, and is only brought down.
    for (int frame = 0; frame < take->frame_count; frame++)
        take->root[frame].position.y =
            maximum(floor, (take->flags & CLIP_LOOPS ? lowest_hips : hips_at(take, frame).y) - standing);
}
