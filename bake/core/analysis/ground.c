#include "core/analysis/ground.h"

static const float RESTING_SPEED = 0.4f; ///< In m/s. When the lowest sole is this slow, it is on the floor.
static const float FLOOR_REACH = 0.35f;  ///< Seconds either side over which the floor's height is filtered.
static const float FLOOR_BLUR = 0.15f;
/// In m/s^2. A sole that slows at a jump's apex is falling, not resting.
static const float FASTEST_FALL = 4;

// A foot is in contact while it is low and slow. The speed limit is loose on purpose: a tight one misses most
// running stances.
static const float CONTACT_HEIGHT = 0.04f;
static const float CONTACT_DEPTH = 0.2f; ///< A foot that is further under the floor is swimming.
static const float CONTACT_SPEED = 1.0f;
/// The contact speed limit for a body in place, whose steps are low and slow.
static const float SHUFFLE_SPEED = 0.25f;
static const float WALKING_PACE = 1.2f;
/// A keyed cycle's planted foot is seldom quite still. It may slide at this fraction of the body's speed.
static const float CYCLE_SLIDE = 0.6f;
static const float SHORTEST_SWING = 0.09f;
static const float SHORTEST_STANCE = 0.05f;

static const float LEAP_TIME = 0.42f;
static const float LEAP_HEIGHT = 0.25f;
/// Seconds of flight that make a leap off both feet, or a hop off one.
static const float BOUNCE_TIME = 0.2f;
static const float TOGETHER = 0.1f; ///< Feet that lift within this many seconds of each other lift together.

/// Seconds of root smoothing: enough to remove a stride's sway, and keep a sharp stop.
static const float PATH_BLUR = 0.13f;
static const float FACING_BLUR = 0.18f;
/// The chest's weight in the facing. Hips and chest swing against each other, so together they cancel.
static const float CHEST_WEIGHT = 0.5f;

/// Whether the hips are in free fall around a frame.
static bool is_falling(const KeyJointTracks *tracks, int frame)
{
    const Timeline *timeline = &tracks->timeline;
    const float reach = 0.17f;
    const int frames = int_max(timeline_frames(timeline, reach), 1);
    if (frame < frames || frame + frames >= timeline->count)
        return false;
    const float before = key_joint_velocity(tracks, frame - frames, KEY_JOINT_HIPS).y;
    const float after = key_joint_velocity(tracks, frame + frames, KEY_JOINT_HIPS).y;
    return before - after > FASTEST_FALL * 2 * reach;
}

static float *find_floor(const KeyJointTracks *tracks)
{
    const Timeline *timeline = &tracks->timeline;
    float *heights = ARENA_ARRAY(timeline->arena, float, timeline->count);
    bool *resting = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    float lowest = INFINITY;
    for (int frame = 0; frame < timeline->count; frame++) {
        const int sole = key_joint_lowest_sole(tracks, frame);
        heights[frame] = tracks->frames[frame][sole].y;
        resting[frame] = vec3_length(key_joint_velocity(tracks, frame, sole)) < RESTING_SPEED &&
                         !is_falling(tracks, frame);
        lowest = minimum(lowest, heights[frame]);
    }
    if (!signal_bridge(timeline, heights, resting)) {
        for (int frame = 0; frame < timeline->count; frame++)
            heights[frame] = lowest;
        return heights;
    }
    // A loop has no drift, and its two ends must agree: it gets one floor.
    const float reach = timeline->loops ? (float)timeline->count / timeline->rate : FLOOR_REACH;
    return signal_smooth(timeline, signal_median(timeline, heights, reach), FLOOR_BLUR);
}

static bool touches(const KeyJointTracks *tracks, const float *floor, int frame, int sole)
{
    const float speed = vec3_length(vec3_flat(key_joint_velocity(tracks, frame, KEY_JOINT_HIPS)));
    const float fastest = maximum(lerp(SHUFFLE_SPEED, CONTACT_SPEED, ramp(speed, 0, WALKING_PACE)),
                                  tracks->timeline.loops ? CYCLE_SLIDE * speed : 0);
    return fabsf(tracks->frames[frame][sole].y - floor[frame] + CONTACT_DEPTH / 2) <
               CONTACT_HEIGHT + CONTACT_DEPTH / 2 &&
           vec3_length(vec3_flat(key_joint_velocity(tracks, frame, sole))) < fastest;
}

static bool *find_contacts(const KeyJointTracks *tracks, const float *floor, Side side)
{
    const Timeline *timeline = &tracks->timeline;
    bool *contacts = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++)
        contacts[frame] = touches(tracks, floor, frame, KEY_JOINT_HEEL + (int)side) ||
                          touches(tracks, floor, frame, KEY_JOINT_BALL + (int)side);
    if (timeline->loops)
        contacts[timeline->count - 1] = contacts[0];
    flags_drop_short(timeline, contacts, false, SHORTEST_SWING);
    flags_drop_short(timeline, contacts, true, SHORTEST_STANCE);
    return contacts;
}

/// A bit for each foot that is down in any of some frames.
static unsigned feet_down_in(const Timeline *timeline, const TakeGround *ground, int first, int end)
{
    unsigned feet = 0;
    for (int frame = int_max(first, 0); frame < int_min(end, timeline->count); frame++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            feet |= (unsigned)ground->contacts[side][frame] << side;
    return feet;
}

/// Marks one flight as a leap or a hop, unless it is a runner's: low, short, and from one foot to the other.
static void class_flight(const KeyJointTracks *tracks, TakeGround *ground, int first, int end)
{
    const Timeline *timeline = &tracks->timeline;
    float highest = 0;
    float time_clear = 0;
    for (int frame = first; frame < end; frame++) {
        const float gap =
            tracks->frames[frame][key_joint_lowest_sole(tracks, frame)].y - ground->floor[frame];
        highest = maximum(highest, gap);
        time_clear += gap > CONTACT_HEIGHT ? 1 / timeline->rate : 0;
    }
    const unsigned both = 1u << SIDE_LEFT | 1u << SIDE_RIGHT;
    const unsigned leaving =
        feet_down_in(timeline, ground, first - timeline_frames(timeline, TOGETHER), first);
    const bool bounce = time_clear > BOUNCE_TIME && leaving & feet_down_in(timeline, ground, end, end + 1);
    const bool leap = highest > LEAP_HEIGHT || time_clear > LEAP_TIME || (bounce && leaving == both);
    for (int frame = first; frame < end; frame++) {
        ground->leaping[frame] = leap;
        ground->hopping[frame] = bounce && !leap;
    }
}

/// A loop in which the feet only ever take turns is a run, however high it bounds.
static bool is_running_cycle(const Timeline *timeline, const TakeGround *ground)
{
    const unsigned both = 1u << SIDE_LEFT | 1u << SIDE_RIGHT;
    bool together = false;
    for (int frame = 0; frame < timeline->count; frame++)
        together |= feet_down_in(timeline, ground, frame, frame + 1) == both;
    return timeline->loops && !together && feet_down_in(timeline, ground, 0, timeline->count) == both;
}

static void find_flights(const KeyJointTracks *tracks, TakeGround *ground)
{
    const Timeline *timeline = &tracks->timeline;
    bool *flying = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    ground->leaping = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    ground->hopping = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    if (is_running_cycle(timeline, ground))
        return;
    for (int frame = 0; frame < timeline->count; frame++)
        flying[frame] = !feet_down_in(timeline, ground, frame, frame + 1);
    for (int first = 0, end = 0; first < timeline->count; first = end) {
        end = flags_run_end(timeline, flying, first);
        if (flying[first])
            class_flight(tracks, ground, first, end);
    }
}

static float *floor_of_root(const KeyJointTracks *tracks, const Root *root)
{
    float *floor = ARENA_ARRAY(tracks->timeline.arena, float, tracks->timeline.count);
    for (int frame = 0; frame < tracks->timeline.count; frame++)
        floor[frame] = root[frame].position.y / tracks->size;
    return floor;
}

TakeGround ground_find(const KeyJointTracks *tracks, const Root *root)
{
    TakeGround ground = {.floor = root ? floor_of_root(tracks, root) : find_floor(tracks)};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        ground.contacts[side] = find_contacts(tracks, ground.floor, side);
    find_flights(tracks, &ground);
    return ground;
}

/// The yaw of the hips and chest together, unwrapped.
static float *find_facing(const KeyJointTracks *tracks)
{
    const Timeline *timeline = &tracks->timeline;
    float *yaws = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++) {
        const Vec3 *points = tracks->frames[frame];
        const Vec3 hips = vec3_sub(points[KEY_JOINT_THIGH], points[KEY_JOINT_THIGH + SIDE_RIGHT]);
        const Vec3 chest = vec3_sub(points[KEY_JOINT_SHOULDER], points[KEY_JOINT_SHOULDER + SIDE_RIGHT]);
        const Vec3 left =
            vec3_lerp(vec3_direction(hips, VEC3_LEFT), vec3_direction(chest, VEC3_LEFT), CHEST_WEIGHT);
        const float yaw = vec3_yaw(vec3_cross(left, VEC3_UP));
        yaws[frame] = frame == 0 ? yaw : yaws[frame - 1] + wrap_angle(yaw - yaws[frame - 1]);
    }
    return yaws;
}

/// How far the hips rise in each leap above the line from take-off to landing. A capsule makes that arc.
static float *find_arcs(const KeyJointTracks *tracks, const TakeGround *ground)
{
    const Timeline *timeline = &tracks->timeline;
    float *arcs = ARENA_ARRAY(timeline->arena, float, timeline->count);
    bool *grounded = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++) {
        arcs[frame] = tracks->frames[frame][KEY_JOINT_HIPS].y - ground->floor[frame];
        grounded[frame] = !ground->leaping[frame];
    }
    signal_bridge(timeline, arcs, grounded);
    for (int frame = 0; frame < timeline->count; frame++)
        arcs[frame] = tracks->frames[frame][KEY_JOINT_HIPS].y - ground->floor[frame] - arcs[frame];
    return arcs;
}

Root *ground_root(Arena *arena, const KeyJointTracks *tracks, const TakeGround *ground)
{
    const Timeline *timeline = &tracks->timeline;
    float *xs = ARENA_ARRAY(timeline->arena, float, timeline->count);
    float *zs = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++) {
        xs[frame] = tracks->frames[frame][KEY_JOINT_HIPS].x;
        zs[frame] = tracks->frames[frame][KEY_JOINT_HIPS].z;
    }
    xs = signal_smooth(timeline, xs, PATH_BLUR);
    zs = signal_smooth(timeline, zs, PATH_BLUR);
    const float *yaws = signal_smooth(timeline, find_facing(tracks), FACING_BLUR);
    const float *arcs = find_arcs(tracks, ground);
    Root *root = ARENA_ARRAY(arena, Root, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++) {
        const Vec3 position = {xs[frame], ground->floor[frame] + arcs[frame], zs[frame]};
        root[frame] = (Root){vec3_scale(position, tracks->size), yaws[frame]};
    }
    return root;
}
