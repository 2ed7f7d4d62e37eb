#include "core/analysis/tags.h"

// Metres and m/s at a typical adult's size; times are in seconds.
static const float IDLE_SPEED = 0.12f;
static const float IDLE_TURN_RATE = 15 * DEGREES;
static const float SHORTEST_IDLE = 0.4f;
static const float SLOWEST_RUN = 1.0f;
static const float FASTEST_WALK = 2.1f;
static const float HALF_STEP = 0.3f;
static const float STRIDE = 1.1f;
/// In m/s^2. A jogger's hips are all but in free fall in each step, though a foot may stay down. A walker's
/// fall at half of this.
static const float JOGGING_FALL = 6.5f;
static const float SLOWEST_JOG = 0.6f;
static const float MID_STANCE = 0.13f; ///< From both ends of a stance.
/// A runner who brakes, turns or sets off has no flight for up to this long, and keeps a runner's arms.
static const float RUNNING_PAUSE = 1.2f;

static const float CROUCH_HIPS = 0.88f; ///< Crouch thresholds are fractions of the standing height.
static const float CROUCH_HEAD = 0.86f;
static const float SHORTEST_CROUCH = 0.7f; ///< A runner dips as low to brake, but not for as long.
static const float CROUCH_MARGIN = 0.25f;

static const float WIND_UP = 0.35f;
static const float LANDING = 0.6f;

static const float GLITCH_HIPS_ACCELERATION = 70; ///< m/s^2, well past a hard landing's.
static const float GLITCH_LIMB_ACCELERATION = 220;
static const float GLITCH_MARGIN = 0.2f;

/// The inputs and the output of every tagging step below.
typedef struct Study {
    const KeyJointTracks *tracks;
    const Timeline *timeline;
    const TakeGround *ground;
    const Root *root;
    uint32_t *tags;
    const bool *near_run; ///< For each frame, once the gaits are tagged.
} Study;

Vec3 root_velocity(const Root *root, int frame_count, float rate, int frame)
{
    const int first = int_clamp(frame, 0, int_max(frame_count - 2, 0));
    const Root step = root_step(root[first], root[int_min(first + 1, frame_count - 1)]);
    return vec3_scale(vec3_flat(step.position), rate);
}

static float speed_at(const Study *study, int frame)
{
    const Vec3 velocity = root_velocity(study->root, study->timeline->count, study->timeline->rate, frame);
    return vec3_length(velocity) / study->tracks->size;
}

static float height_at(const Study *study, int frame, KeyJoint key_joint)
{
    const float height = study->tracks->frames[frame][key_joint].y - study->ground->floor[frame];
    return height / study->tracks->rest[key_joint].y;
}

/// The vector from one key joint to another, in the root's frame.
static Vec3 reach_at(const Study *study, int frame, int from, int to)
{
    const Vec3 *points = study->tracks->frames[frame];
    return vec3_turn(vec3_sub(points[to], points[from]), -study->root[frame].yaw);
}

static bool *frames_where(const Study *study, bool (*test)(const Study *, int))
{
    bool *flags = ARENA_ARRAY(study->timeline->arena, bool, study->timeline->count);
    for (int frame = 0; frame < study->timeline->count; frame++)
        flags[frame] = test(study, frame);
    return flags;
}

static void add_tag(const Study *study, uint32_t tag, const bool *flags, float before, float after)
{
    const bool *wide = flags_widen(study->timeline, flags, before, after);
    for (int frame = 0; frame < study->timeline->count; frame++)
        study->tags[frame] |= wide[frame] ? tag : 0;
}

// Gaits

static int feet_down(const Study *study, int frame)
{
    return study->ground->contacts[SIDE_LEFT][frame] + study->ground->contacts[SIDE_RIGHT][frame];
}

static bool is_still(const Study *study, int frame)
{
    const float turn =
        study->root[int_min(frame + 1, study->timeline->count - 1)].yaw - study->root[frame].yaw;
    return feet_down(study, frame) == 2 && speed_at(study, frame) < IDLE_SPEED &&
           fabsf(turn) * study->timeline->rate < IDLE_TURN_RATE;
}

static bool is_flying(const Study *study, int frame)
{
    return feet_down(study, frame) == 0 && speed_at(study, frame) > SLOWEST_RUN;
}

static bool is_in_mid_stance(const Study *study, int frame)
{
    const int reach = timeline_frames(study->timeline, MID_STANCE);
    const int before = int_max(frame - reach, 0);
    const int after = int_min(frame + reach, study->timeline->count - 1);
    bool *const *contacts = study->ground->contacts;
    return (contacts[SIDE_LEFT][before] && contacts[SIDE_LEFT][after]) ||
           (contacts[SIDE_RIGHT][before] && contacts[SIDE_RIGHT][after]);
}

/// Whether the hips fall as a jogger's do, from one foot to the other. A bouncy walk's fall over a stance.
static bool hips_drop(const Study *study, int frame)
{
    const Timeline *timeline = study->timeline;
    const int reach = int_max(timeline_frames(timeline, 1.0f / TAKE_RATE), 1);
    if (frame < 2 * reach || frame + 2 * reach >= timeline->count || speed_at(study, frame) < SLOWEST_JOG ||
        is_in_mid_stance(study, frame))
        return false;
    const float before = key_joint_velocity(study->tracks, frame - reach, KEY_JOINT_HIPS).y;
    const float after = key_joint_velocity(study->tracks, frame + reach, KEY_JOINT_HIPS).y;
    return (before - after) * study->tracks->size * timeline->rate / (float)(2 * reach) > JOGGING_FALL;
}

/// Tags each frame as idle, walk or run. A run is known by its flight, so a slow jog is not taken for a brisk
/// walk.
static void tag_gaits(const Study *study)
{
    const Timeline *timeline = study->timeline;
    bool *still = frames_where(study, is_still);
    flags_drop_short(timeline, still, true, SHORTEST_IDLE);
    bool *flying = frames_where(study, is_flying);
    flags_drop_short(timeline, flying, true, 1.5f / TAKE_RATE);
    for (int frame = 0; frame < timeline->count; frame++)
        flying[frame] |= hips_drop(study, frame);
    bool *running = flags_widen(timeline, flying, HALF_STEP, HALF_STEP);
    for (int frame = 0; frame < timeline->count; frame++)
        running[frame] |= speed_at(study, frame) > FASTEST_WALK;
    flags_drop_short(timeline, running, false, RUNNING_PAUSE);
    for (int frame = 0; frame < timeline->count; frame++)
        study->tags[frame] = still[frame] ? TAG_IDLE : running[frame] ? TAG_RUN : TAG_WALK;
}

static bool is_running(const Study *study, int frame)
{
    return study->tags[frame] & TAG_RUN;
}

static bool is_low(const Study *study, int frame)
{
    return height_at(study, frame, KEY_JOINT_HIPS) < CROUCH_HIPS &&
           height_at(study, frame, KEY_JOINT_HEAD) < CROUCH_HEAD;
}

/// The frames at which a flag changes: halfway down or up is neither stance.
static bool *edges_of(const Timeline *timeline, const bool *flags)
{
    bool *edges = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    for (int frame = 1; frame < timeline->count; frame++)
        edges[frame] = flags[frame] != flags[frame - 1];
    return edges;
}

// Fidgets

/// The limits of plain locomotion, past which a frame is a fidget. Hand positions are measured from the
/// shoulder, as fractions of the arm's length, and over a stride, so that the swing does not count.
typedef struct Manners {
    float hand_rise; ///< Hanging is -1.
    float hand_spread;
    float hand_cross; ///< Inward, as when hands are clasped.
    float hand_speed; ///< Relative to the hips.
    float torso_tilt;
    float gaze_turn;
    float gaze_pitch;
    float foot_rise; ///< The height of the lower of the foot's heel and ball, in metres.
} Manners;

static Manners manners_at(const Study *study, int frame)
{
    const uint32_t tags = study->tags[frame];
    if (tags & TAG_CROUCH)
        return (Manners){-0.15f, 0.8f, 1, INFINITY, 70 * DEGREES, 80 * DEGREES, 60 * DEGREES, 0.3f};
    if (study->near_run[frame] && !(tags & TAG_IDLE))
        return (Manners){-0.28f, 0.7f, 1, INFINITY, 45 * DEGREES, 75 * DEGREES, 45 * DEGREES, INFINITY};
    if (tags & TAG_WALK)
        return (Manners){-0.68f, 0.6f, 0.15f, INFINITY, 35 * DEGREES, 65 * DEGREES, 30 * DEGREES, 0.3f};
    const float hand_speed = study->near_run[frame] ? INFINITY : 0.35f; // A runner's arms swing on.
    return (Manners){-0.72f, 0.5f, 0.15f, hand_speed, 20 * DEGREES, 30 * DEGREES, 28 * DEGREES, 0.3f};
}

static void find_gestures(const Study *study, Side side, bool *odd)
{
    const KeyJointTracks *tracks = study->tracks;
    const int shoulder = KEY_JOINT_SHOULDER + (int)side;
    const int hand = KEY_JOINT_HAND + (int)side;
    const Vec3 elbow = tracks->rest[KEY_JOINT_ELBOW + side];
    const float arm = vec3_distance(tracks->rest[shoulder], elbow) + vec3_distance(elbow, tracks->rest[hand]);
    float *rises = ARENA_ARRAY(study->timeline->arena, float, study->timeline->count);
    float *spreads = ARENA_ARRAY(study->timeline->arena, float, study->timeline->count);
    for (int frame = 0; frame < study->timeline->count; frame++) {
        rises[frame] = reach_at(study, frame, shoulder, hand).y / arm;
        spreads[frame] = reach_at(study, frame, shoulder, hand).x / (side == SIDE_LEFT ? arm : -arm);
    }
    rises = signal_median(study->timeline, rises, STRIDE / 2);
    spreads = signal_median(study->timeline, spreads, STRIDE / 2);
    for (int frame = 0; frame < study->timeline->count; frame++) {
        const Manners manners = manners_at(study, frame);
        const float speed = vec3_distance(key_joint_velocity(tracks, frame, hand),
                                          key_joint_velocity(tracks, frame, KEY_JOINT_HIPS));
        odd[frame] |= rises[frame] > manners.hand_rise || spreads[frame] > manners.hand_spread ||
                      -spreads[frame] > manners.hand_cross || speed > manners.hand_speed;
    }
}

static float higher_foot(const Study *study, int frame)
{
    const Vec3 *points = study->tracks->frames[frame];
    float height = -INFINITY;
    for (int side = SIDE_LEFT; side < SIDE_COUNT; side++)
        height = maximum(height, minimum(points[KEY_JOINT_HEEL + side].y, points[KEY_JOINT_BALL + side].y));
    return height - study->ground->floor[frame];
}

static bool has_odd_posture(const Study *study, int frame)
{
    const float lowest_head = 0.45f;
    const float lowest_hips = 0.35f;
    const Manners manners = manners_at(study, frame);
    const Vec3 torso = vec3_direction(reach_at(study, frame, KEY_JOINT_HIPS, KEY_JOINT_HEAD), VEC3_UP);
    const Vec3 gaze = vec3_direction(reach_at(study, frame, KEY_JOINT_HEAD, KEY_JOINT_GAZE), VEC3_FORWARD);
    return height_at(study, frame, KEY_JOINT_HEAD) < lowest_head ||
           height_at(study, frame, KEY_JOINT_HIPS) < lowest_hips || torso.y < cosine(manners.torso_tilt) ||
           fabsf(vec3_yaw(gaze)) > manners.gaze_turn || fabsf(gaze.y) > sine(manners.gaze_pitch) ||
           higher_foot(study, frame) > manners.foot_rise;
}

static void tag_fidgets(const Study *study)
{
    const float margin = 0.3f;
    const float shortest = 0.2f;
    bool *odd = frames_where(study, has_odd_posture);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        find_gestures(study, side, odd);
    for (int frame = 0; frame < study->timeline->count; frame++)
        odd[frame] = odd[frame] && !(study->tags[frame] & TAG_AIR);
    flags_drop_short(study->timeline, odd, true, shortest);
    add_tag(study, TAG_FIDGET, odd, margin, margin);
}

// Glitches

static bool jumps_about(const Study *study, int frame)
{
    const int reach = int_max(timeline_frames(study->timeline, 1.0f / TAKE_RATE), 1);
    if (frame < reach || frame + reach >= study->timeline->count)
        return false;
    Vec3(*frames)[KEY_JOINT_COUNT] = study->tracks->frames;
    for (int key_joint = 0; key_joint < KEY_JOINT_COUNT; key_joint++) {
        const Vec3 middle =
            vec3_lerp(frames[frame - reach][key_joint], frames[frame + reach][key_joint], 0.5f);
        const float swerve = 2 * vec3_distance(middle, frames[frame][key_joint]);
        const float limit = key_joint == KEY_JOINT_HIPS ? GLITCH_HIPS_ACCELERATION : GLITCH_LIMB_ACCELERATION;
        if (swerve * square(study->timeline->rate / (float)reach) > limit)
            return true;
    }
    return false;
}

static bool is_plain(const Study *study, int frame)
{
    return !(study->tags[frame] & (TAG_BLOCKED | TAG_AIR | TAG_FIDGET));
}

/// Less than a stride between two other things, as when an actor bobs up from a crouch, is part of them. It
/// would be left as soon as it was entered.
static void tag_interludes(const Study *study)
{
    bool *plain = frames_where(study, is_plain);
    flags_drop_short(study->timeline, plain, true, STRIDE);
    for (int frame = 0; frame < study->timeline->count; frame++)
        study->tags[frame] |= is_plain(study, frame) && !plain[frame] ? TAG_FIDGET : 0;
}

uint32_t *tags_find(Arena *arena, const KeyJointTracks *tracks, const TakeGround *ground, const Root *root)
{
    const Timeline *timeline = &tracks->timeline;
    Study study = {tracks, timeline, ground, root, .tags = ARENA_ARRAY(arena, uint32_t, timeline->count)};
    tag_gaits(&study);
    study.near_run = flags_widen(timeline, frames_where(&study, is_running), RUNNING_PAUSE, RUNNING_PAUSE);
    bool *low = frames_where(&study, is_low);
    flags_drop_short(timeline, low, true, SHORTEST_CROUCH);
    add_tag(&study, TAG_CROUCH, low, 0, 0);
    add_tag(&study, TAG_BLOCKED, edges_of(timeline, low), CROUCH_MARGIN, CROUCH_MARGIN);
    add_tag(&study, TAG_AIR, ground->leaping, WIND_UP, LANDING);
    tag_fidgets(&study);
    add_tag(&study, TAG_FIDGET, ground->hopping, HALF_STEP, HALF_STEP);
    tag_interludes(&study);
    add_tag(&study, TAG_GLITCH, frames_where(&study, jumps_about), GLITCH_MARGIN, GLITCH_MARGIN);
    return study.tags;
}
