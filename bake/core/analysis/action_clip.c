#include "core/analysis/action_clip.h"

#include "base/error.h"
#include "core/analysis/key_joints.h"
#include "pack/action_notifies.h"

// Metres and m/s at a typical adult's size; times are in seconds.
static const float LEAST_TRAVEL = 0.25f;
static const float LEAST_CLIMB = 0.25f;
static const float ON_FLOOR = 0.05f;
static const float HIGH_STEP = 0.35f;
static const float STILL_HAND = 0.25f;
static const float SHORTEST_HOLD = 0.1f;
static const float WRIST_HEIGHT = 0.035f;
static const float WRIST_INSET = 0.03f;
static const float BALL_INSET = 0.17f; ///< From the obstacle's edge to the first foot that lands on top.
static const float LEAP_CLEARANCE = 0.06f;
static const float ROLL_BLUR = 0.12f;
static const float ROOT_BLUR = 0.05f;
/// The latest entry, in seconds before lift-off or the first hand contact.
static const float LAST_ENTRY = 0.12f;
static const float LANDED_TIME = 0.12f;
/// Upright means hips this high, as a fraction of their standing height.
static const float UPRIGHT_FRACTION = 0.9f;
static const float ARRIVED_WITHIN = 0.08f;
/// A roll has ended once the hips are back at this fraction of their standing height.
static const float RISEN_FRACTION = 0.72f;
static const float DIVING_FRACTION = 0.8f;
/// The root speed that is given to a roll that was animated in place.
static const float ROLLING_SPEED = 2.6f;

/// A range of frames, `first` to `last` inclusive. A `first` of -1 means that there is none.
typedef struct Stretch {
    int first;
    int last;
} Stretch;

typedef struct Study {
    Arena *arena;
    Take *take;
    KeyJointTracks tracks;
    int last;
    float floors[2]; ///< The floor's height at the start of the take and at its end.
} Study;

static Vec3 at(const Study *study, int frame, int key_joint)
{
    return study->tracks.frames[frame][key_joint];
}

static float sole_height(const Study *study, int frame, Side side)
{
    return key_joint_sole_height(&study->tracks, frame, side);
}

static float lowest_sole(const Study *study, int frame)
{
    return minimum(sole_height(study, frame, SIDE_LEFT), sole_height(study, frame, SIDE_RIGHT));
}

static float speed_of(const Study *study, int frame, int key_joint)
{
    return vec3_length(key_joint_velocity(&study->tracks, frame, key_joint));
}

static bool stands_on(const Study *study, int frame, Side side, float floor)
{
    return fabsf(sole_height(study, frame, side) - floor) < ON_FLOOR &&
           key_joint_foot_is_planted(&study->tracks, frame, side);
}

static bool either_stands_on(const Study *study, int frame, float floor)
{
    return stands_on(study, frame, SIDE_LEFT, floor) || stands_on(study, frame, SIDE_RIGHT, floor);
}

static void move_frame(Take *take, int frame, Root placement)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    Transform *locals = take_frame(take, frame);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            locals[joint] = transform_mul(root_transform(placement), locals[joint]);
}

/// Moves the whole take so that a position and a yaw become the origin and +Z.
static void set_origin(Study *study, Vec3 position, float yaw)
{
    const Root back = root_step((Root){vec3_scale(position, study->tracks.size), yaw}, (Root){0});
    for (int frame = 0; frame <= study->last; frame++)
        move_frame(study->take, frame, back);
    for (int frame = 0; study->take->root && frame <= study->last; frame++)
        study->take->root[frame] = root_advance(back, study->take->root[frame]);
    study->floors[0] -= position.y;
    study->floors[1] -= position.y;
    study->tracks = key_joints_track(study->arena, study->take);
}

static void add_event(const Study *study, const char *name, int first, int last)
{
    Take *take = study->take;
    for (int i = 0; i < take->event_count; i++)
        if (strcmp(take->events[i].name, name) == 0)
            return;
    const int from = int_clamp(first, 0, study->last);
    const int frames = int_clamp(last, from, study->last) - from;
    *ARENA_PUSH(study->arena, take->events, take->event_count) =
        (TakeNotify){name, (float)from / take->rate, (float)frames / take->rate};
}

static void add_window(const Study *study, LedgeWindow window, int first, int last)
{
    add_event(study, ledge_window_name(window), first, last);
}

static int frames_in(const Study *study, float seconds)
{
    return timeline_frames(&study->tracks.timeline, seconds);
}

static void find_contacts(const Study *study)
{
    Take *take = study->take;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        if (take->contacts[side])
            continue;
        take->contacts[side] = ARENA_ARRAY(study->arena, float, take->frame_count);
        for (int frame = 0; frame <= study->last; frame++)
            take->contacts[side][frame] = stands_on(study, frame, side, study->floors[0]) ||
                                          stands_on(study, frame, side, study->floors[1]);
    }
}

/// The root goes straight along +Z under the hips, and stays where it is from `rest` on.
static void lay_root(const Study *study, const float *heights, int rest, float blur)
{
    Take *take = study->take;
    float *travel = ARENA_ARRAY(study->arena, float, take->frame_count);
    for (int frame = 0; frame <= study->last; frame++)
        travel[frame] = at(study, int_min(frame, rest), KEY_JOINT_HIPS).z;
    travel = signal_smooth(&study->tracks.timeline, travel, blur);
    take->root = ARENA_ARRAY(study->arena, Root, take->frame_count);
    for (int frame = 0; frame <= study->last; frame++)
        take->root[frame].position = vec3_scale(vec3(0, heights[frame], travel[frame]), study->tracks.size);
}

// Traversals

/// The middle of the traversal: the frame in which the lower foot is highest or, in a clip that ends on top,
/// is half way up.
static int crux(const Study *study, bool ends_on_top)
{
    int best = 0;
    for (int frame = 0; frame <= study->last; frame++) {
        if (ends_on_top && lowest_sole(study, frame) > (study->floors[0] + study->floors[1]) / 2)
            return frame;
        best = lowest_sole(study, frame) > lowest_sole(study, best) ? frame : best;
    }
    return best;
}

/// The frames off the ground: from the last on the starting floor to the first on the final floor with no
/// foot below it.
static Stretch find_flight(const Study *study, int middle, bool from_air)
{
    Stretch flight = {from_air ? 0 : middle, middle};
    while (flight.first > 0 && !either_stands_on(study, flight.first, study->floors[0]))
        flight.first--;
    while (flight.last < study->last && !(either_stands_on(study, flight.last, study->floors[1]) &&
                                          lowest_sole(study, flight.last) > study->floors[1] - ON_FLOOR))
        flight.last++;
    return flight;
}

/// The longest range in which a hand stays still, as on a ledge, if it overlaps the flight.
static Stretch find_hold(const Study *study, Side side, Stretch flight)
{
    Stretch best = {-1, frames_in(study, SHORTEST_HOLD) - 2};
    for (int first = 0, frame = 0; frame <= study->last; frame++) {
        if (speed_of(study, frame, KEY_JOINT_HAND + (int)side) > STILL_HAND)
            first = frame + 1;
        else if (first < flight.last && frame > flight.first && frame - first > best.last - best.first)
            best = (Stretch){first, frame};
    }
    return best;
}

/// The edge of the highest obstacle of the usual depth that both feet clear.
static Vec3 edge_under_leap(const Study *study, Stretch flight)
{
    Vec3 best = {at(study, 0, KEY_JOINT_HIPS).x, -INFINITY, 0};
    for (int candidate = flight.first; candidate <= flight.last; candidate++) {
        const float z = at(study, candidate, KEY_JOINT_HIPS).z;
        float room = INFINITY;
        for (int frame = 0; frame <= study->last; frame++)
            for (int key_joint = KEY_JOINT_HEEL; key_joint < KEY_JOINT_COUNT; key_joint++)
                if (fabsf(at(study, frame, key_joint).z - z) < LEDGE_CLIP_DEPTH / 2 + LEAP_CLEARANCE)
                    room = minimum(room, at(study, frame, key_joint).y);
        if (isfinite(room) && room - LEAP_CLEARANCE > best.y)
            best = vec3(best.x, room - LEAP_CLEARANCE, z - LEDGE_CLIP_DEPTH / 2);
    }
    best.y = maximum(best.y, study->floors[0]);
    return best;
}

static Vec3 find_edge(const Study *study, const Stretch *holds, Stretch flight, bool ends_on_top)
{
    const float x = at(study, 0, KEY_JOINT_HIPS).x;
    const Side side =
        holds[SIDE_RIGHT].last - holds[SIDE_RIGHT].first > holds[SIDE_LEFT].last - holds[SIDE_LEFT].first;
    if (holds[side].first >= 0) {
        const Vec3 wrist = at(study, (holds[side].first + holds[side].last) / 2, KEY_JOINT_HAND + (int)side);
        return vec3(x, ends_on_top ? study->floors[1] : wrist.y - WRIST_HEIGHT, wrist.z - WRIST_INSET);
    }
    if (!ends_on_top)
        return edge_under_leap(study, flight);
    const Side first_up = !stands_on(study, flight.last, SIDE_LEFT, study->floors[1]);
    return vec3(x, study->floors[1], at(study, flight.last, KEY_JOINT_BALL + (int)first_up).z - BALL_INSET);
}

/// The root's height in each frame: on the floor before and after the flight, and under the hips during it.
static float *root_heights(const Study *study, Stretch flight, bool lands)
{
    float *heights = ARENA_ARRAY(study->arena, float, study->last + 1);
    const float leaving = at(study, flight.first, KEY_JOINT_HIPS).y - study->floors[0];
    const float arriving = lands ? at(study, flight.last, KEY_JOINT_HIPS).y - study->floors[1] : leaving;
    for (int frame = 0; frame <= study->last; frame++) {
        const int flown = int_clamp(frame, flight.first, flight.last);
        heights[frame] = at(study, flown, KEY_JOINT_HIPS).y -
                         lerp(leaving, arriving, ramp((float)flown, (float)flight.first, (float)flight.last));
    }
    return heights;
}

static int first_upright(const Study *study, int from, float fraction)
{
    const float height = study->floors[1] + fraction * study->tracks.rest[KEY_JOINT_HIPS].y;
    while (from < study->last && at(study, from, KEY_JOINT_HIPS).y < height)
        from++;
    return from;
}

/// The first frame in which the body is upright on top of the obstacle, and near to where it comes to rest.
static int arrival_on_top(const Study *study, int from)
{
    int frame = first_upright(study, from, UPRIGHT_FRACTION);
    while (at(study, frame, KEY_JOINT_HIPS).z < at(study, study->last, KEY_JOINT_HIPS).z - ARRIVED_WITHIN)
        frame++;
    return frame;
}

static int first_past(const Study *study, const float *heights, int from, float height)
{
    while (from < study->last && heights[from] < height)
        from++;
    return from;
}

/// The frame in which a foot starts to step onto the obstacle. From then on foot IK must not put it on the
/// ground, though the other foot still stands there.
static int first_high_step(const Study *study, int lift_off)
{
    int frame = lift_off;
    while (frame > 0 && maximum(sole_height(study, frame - 1, SIDE_LEFT),
                                sole_height(study, frame - 1, SIDE_RIGHT)) > study->floors[0] + HIGH_STEP)
        frame--;
    return frame;
}

/// The frame by which both feet are over the edge. Until then, foot IK must leave the trailing foot alone.
static int both_feet_over(const Study *study, int frame, int last)
{
    while (frame < last &&
           minimum(at(study, frame, KEY_JOINT_HEEL).z, at(study, frame, KEY_JOINT_HEEL + SIDE_RIGHT).z) < 0)
        frame++;
    return frame;
}

/// The first frame from which the file's root is near to where it comes to rest.
static int root_arrival(const Study *study, int frame)
{
    const Root *root = study->take->root;
    while (vec3_distance(root[frame].position, root[study->last].position) >
           ARRIVED_WITHIN * study->tracks.size)
        frame++;
    return frame;
}

/// Keeps the file's root path if it travels, and its heights if it climbs. What it lacks comes from the hips.
/// Returns the root's heights.
static const float *fit_root(const Study *study, float *heights, bool ends_on_top, int *release)
{
    Root *root = study->take->root;
    const float size = study->tracks.size;
    if (!root || vec3_length(vec3_flat(vec3_sub(root[study->last].position, root[0].position))) <
                     LEAST_TRAVEL * size) {
        lay_root(study, heights, ends_on_top ? *release : study->last, ROOT_BLUR);
        return heights;
    }
    bool climbs = false;
    for (int frame = 0; frame <= study->last; frame++)
        climbs |= root[frame].position.y - root[0].position.y > LEAST_CLIMB * size;
    for (int frame = 0; frame <= study->last; frame++) {
        heights[frame] = climbs ? root[frame].position.y / size : heights[frame];
        root[frame].position.y = heights[frame] * size;
    }
    *release = ends_on_top ? root_arrival(study, *release) : *release;
    return heights;
}

static bool analyse_traversal(Study *study, RoleKind kind, amble_error *error)
{
    const bool from_air = kind == ROLE_CATCH;
    const bool ends_on_top = from_air || kind == ROLE_MANTLE;
    const int middle = crux(study, ends_on_top);
    if (lowest_sole(study, ends_on_top ? study->last : middle) - study->floors[0] < LEAST_CLIMB)
        return FAIL(error, "its role is a traversal's, but its feet %s; export it with its root motion",
                    ends_on_top ? "end no higher than they start" : "never rise");
    const Stretch flight = find_flight(study, middle, from_air);
    const Stretch holds[] = {find_hold(study, SIDE_LEFT, flight), find_hold(study, SIDE_RIGHT, flight)};
    set_origin(study, find_edge(study, holds, flight, ends_on_top), 0);

    const bool lands = ends_on_top || flight.last < study->last;
    int release = ends_on_top ? arrival_on_top(study, flight.last)
                              : int_min(flight.last + frames_in(study, LANDED_TIME), study->last);
    const float *heights = fit_root(study, root_heights(study, flight, lands), ends_on_top, &release);
    int committed = flight.first;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        if (holds[side].first < 0)
            continue;
        add_window(study, LEDGE_LEFT_HAND + side, holds[side].first, holds[side].last);
        committed = int_min(committed, holds[side].first);
    }
    const int risen = first_past(study, heights, flight.first, (heights[0] + heights[middle]) / 2);
    add_window(study, LEDGE_ENTRY, 0, from_air ? middle : committed - frames_in(study, LAST_ENTRY));
    add_window(study, LEDGE_APPROACH, 0,
               from_air      ? 0
               : ends_on_top ? flight.first
                             : (flight.first + middle) / 2);
    add_window(study, LEDGE_RISE, flight.first, from_air ? 0 : int_max(middle, risen));
    add_window(study, LEDGE_CROSS, middle, ends_on_top ? release : flight.last);
    add_window(study, LEDGE_DESCEND, middle, flight.last);
    add_window(study, LEDGE_FLIGHT, first_high_step(study, flight.first),
               ends_on_top ? both_feet_over(study, flight.last, release) : flight.last);
    add_window(study, LEDGE_RELEASE, release, release);
    return true;
}

// Rolls

static bool analyse_roll(Study *study, bool travels, amble_error *error)
{
    Take *take = study->take;
    int lowest = 0;
    for (int frame = 0; frame <= study->last; frame++)
        lowest = at(study, frame, KEY_JOINT_HIPS).y < at(study, lowest, KEY_JOINT_HIPS).y ? frame : lowest;
    const float standing = study->tracks.rest[KEY_JOINT_HIPS].y;
    if (at(study, lowest, KEY_JOINT_HIPS).y > RISEN_FRACTION * standing)
        return FAIL(error, "its role is a roll's, but its hips never come near the floor");
    const int release = first_upright(study, lowest, RISEN_FRACTION);
    float travel = 0;
    for (int frame = 0; frame <= study->last && !travels; frame++) {
        move_frame(take, frame, (Root){.position.z = travel * study->tracks.size});
        travel += ROLLING_SPEED / take->rate *
                  ramp((float)frame, (float)(release + frames_in(study, LANDED_TIME)), (float)lowest);
    }
    study->tracks = key_joints_track(study->arena, take);
    // The floor of a capture is seldom level, and the body must not end up hovering.
    float *floors = ARENA_ARRAY(study->arena, float, take->frame_count);
    for (int frame = 0; frame <= study->last; frame++)
        floors[frame] =
            lerp(study->floors[0], study->floors[1], smoothstep((float)frame / (float)(lowest + 1)));
    if (!travels || !take->root)
        lay_root(study, floors, study->last, ROLL_BLUR);
    int diving = 0;
    while (diving < lowest / 2 &&
           at(study, diving, KEY_JOINT_HEAD).y > DIVING_FRACTION * study->tracks.rest[KEY_JOINT_HEAD].y)
        diving++;
    add_event(study, ROLL_LANDING_EVENT, diving, diving);
    add_event(study, ROLL_RELEASE_EVENT, release, release);
    return true;
}

/// The lowest that a sole gets in a tenth of the take, since a run may begin or end with both feet up.
static float floor_near(const Study *study, int end)
{
    float floor = INFINITY;
    for (int i = 0; i <= study->last / 10; i++)
        floor = minimum(floor, lowest_sole(study, end == 0 ? i : end - i));
    return floor;
}

bool take_analyse_action(Arena *arena, Take *take, RoleKind kind, amble_error *error)
{
    take->root = take->root ? ARENA_COPY(arena, Root, take->root, take->frame_count) : NULL;
    Study study = {arena, take, key_joints_track(arena, take), take->frame_count - 1, {0}};
    study.floors[0] = floor_near(&study, 0);
    study.floors[1] = floor_near(&study, study.last);
    const Vec3 start = at(&study, 0, KEY_JOINT_HIPS);
    const Vec3 travel = vec3_flat(vec3_sub(at(&study, study.last, KEY_JOINT_HIPS), start));
    const Vec3 across = vec3_sub(at(&study, 0, KEY_JOINT_THIGH), at(&study, 0, KEY_JOINT_THIGH + SIDE_RIGHT));
    const bool travels = vec3_length(travel) > LEAST_TRAVEL;
    const bool rolls = kind == ROLE_ROLL;
    if (rolls) // Toes that push off often dip into the floor.
        study.floors[0] = minimum(lowest_sole(&study, 0), study.floors[1]);
    if (!rolls || !travels || !take->root)
        set_origin(&study, vec3(start.x, study.floors[0], start.z),
                   vec3_yaw(travels ? travel : vec3_cross(across, VEC3_UP)));
    if (!(rolls ? analyse_roll(&study, travels, error) : analyse_traversal(&study, kind, error)))
        return false;
    find_contacts(&study);
    take->tags = ARENA_ARRAY(arena, uint32_t, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] = TAG_IDLE | TAG_FIDGET;
    return true;
}
