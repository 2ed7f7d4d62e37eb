#include "core/analysis/action_find.h"

#include "base/memory.h"
#include "core/analysis/departures.h"

// Metres and m/s at a typical adult's size; times are in seconds.
/// The default of `traversal.lowest`: no action climbs anything lower.
static const float LOWEST_OBSTACLE = 0.5f;
/// Both feet of a hurdle or a vault get above this at once. Warping lifts them the rest of the way.
static const float LEAST_CLEARANCE = 0.45f;
static const float LOWEST_STEP = 0.18f;
/// A longer flight than a stride's is a jump, across which a capture's floor may drift by this much.
static const float LONGEST_STRIDE_FLIGHT = 0.3f;
static const float MOST_DRIFT = 0.35f;
static const float LONGEST_TRAVERSAL = 3;
static const float LEAST_TRAVEL = 0.4f;
static const float STILL_HAND = 0.3f;
static const float SHORTEST_HOLD = 0.15f;
static const float SHORTEST_HANG = 1;
/// A body faces its travel if it is turned less than this from it.
static const float WIDEST_SLANT = 45 * DEGREES;

/// A hurdle is told from a jump by its run, which is at least this fast both before it and once it has
/// landed.
static const float HURDLING_SPEED = 2.5f;
static const float RECOVERY_TIME = 0.5f;
static const float STEP_TIME = 0.3f;

/// A body is upside down when its trunk is within 60 degrees of pointing at the floor.
static const float INVERTED = -0.5f;
static const float LEAST_ROLL_TURN = 270 * DEGREES;
static const float LONGEST_RISE = 2; ///< From upside down to back on the feet.
/// Fractions of the hips' standing height: a roll takes them below the first, and ends at the second.
static const float ROLLING_HIPS = 0.45f;
static const float RISEN_HIPS = 0.75f;

/// How much is kept before an action leaves the ground, and after it is back.
static const float LEAD_IN = 0.4f;
static const float ROLL_LEAD_IN = 0.25f;
static const float CLIMB_LEAD_IN = 0.7f;
static const float LEAD_OUT = 0.45f;
static const float CLIMB_LEAD_OUT = 1;

enum {
    MOST_WALL_STEPS = 2 ///< A climber who pulls up by the hands may put a foot to the wall this often.
};

/// The heights that the roles are meant for.
static const struct {
    const char *role;
    float height;
} MANTLES[] = {{"traverse.mantle.step", 0.6f},
               {"traverse.mantle.low", 1},
               {"traverse.mantle.middle", 1.55f},
               {"traverse.mantle.high", 2.15f}};
static const float VAULT_HEIGHT = 1;
static const float HURDLE_HEIGHT = 0.85f;

static const char *const CLIMB_REMEDY = "one climb from the floor to standing on top, or one vault over";

typedef struct Search {
    Arena *arena;
    const KeyJointTracks *tracks;
    int last;
    FoundActions found;
} Search;

static Vec3 at(const Search *search, int frame, int key_joint)
{
    return search->tracks->frames[int_clamp(frame, 0, search->last)][key_joint];
}

static int frames_in(const Search *search, float seconds)
{
    return timeline_frames(&search->tracks->timeline, seconds);
}

static float seconds_between(const Search *search, int first, int last)
{
    return (float)(last - first) / search->tracks->timeline.rate;
}

/// A height in the actor's own metres, for the report.
static double metres(const Search *search, float height)
{
    return (double)(fabsf(height) * search->tracks->size);
}

static Vec3 travel_between(const Search *search, int first, int last)
{
    return vec3_flat(vec3_sub(at(search, last, KEY_JOINT_HIPS), at(search, first, KEY_JOINT_HIPS)));
}

/// The mean speed over the step that ends at a frame, or over the take's last step if that is sooner.
static float speed_before(const Search *search, int frame)
{
    const int last = int_min(frame, search->last);
    const int first = int_max(last - frames_in(search, STEP_TIME), 0);
    return last > first
               ? vec3_length(travel_between(search, first, last)) / seconds_between(search, first, last)
               : 0;
}

static bool goes_forward(const Search *search, int first, int last)
{
    const Vec3 travel = travel_between(search, first, last);
    const Vec3 across =
        vec3_sub(at(search, first, KEY_JOINT_THIGH), at(search, first, KEY_JOINT_THIGH + SIDE_RIGHT));
    return vec3_length(travel) > LEAST_TRAVEL &&
           fabsf(wrap_angle(vec3_yaw(travel) - vec3_yaw(vec3_cross(across, VEC3_UP)))) < WIDEST_SLANT;
}

static FoundAction action_around(const Search *search, Departure departure, float before, float after)
{
    return (FoundAction){int_max(departure.first - frames_in(search, before), 0),
                         int_min(departure.last + frames_in(search, after), search->last),
                         .foot = departure.foot};
}

/// Neighbours that cannot serve are one stretch, which the first of them describes.
static void add(Search *search, FoundAction action)
{
    FoundActions *found = &search->found;
    FoundAction *before = found->count > 0 ? &found->list[found->count - 1] : NULL;
    if (before && !before->role && !action.role && action.first <= before->last &&
        action.last >= before->first)
        before->last = int_max(before->last, action.last);
    else
        *ARENA_PUSH(search->arena, found->list, found->count) = action;
}

static void refuse(Search *search, FoundAction action, const char *description, const char *remedy)
{
    action.role = NULL;
    action.description = description;
    action.remedy = remedy;
    add(search, action);
}

// Rolls

static Vec3 trunk_at(const Search *search, int frame)
{
    return vec3_direction(vec3_sub(at(search, frame, KEY_JOINT_HEAD), at(search, frame, KEY_JOINT_HIPS)),
                          VEC3_UP);
}

/// The first frame soon after another in which the body is up again, or -1.
static int first_risen(const Search *search, int from, float floor)
{
    const float height = floor + RISEN_HIPS * search->tracks->rest[KEY_JOINT_HIPS].y;
    for (int frame = from; frame <= int_min(from + frames_in(search, LONGEST_RISE), search->last); frame++)
        if (at(search, frame, KEY_JOINT_HIPS).y > height && trunk_at(search, frame).y > 0)
            return frame;
    return -1;
}

/// How far the trunk turns head over heels, in the direction of its travel.
static float somersault_angle(const Search *search, int first, int last)
{
    const Vec3 axis = vec3_direction(vec3_cross(VEC3_UP, travel_between(search, first, last)), VEC3_LEFT);
    float angle = 0;
    for (int frame = first; frame < last; frame++)
        angle += vec3_angle_about(axis, vec3_reject(trunk_at(search, frame), axis),
                                  vec3_reject(trunk_at(search, frame + 1), axis));
    return angle;
}

/// Looks for a body that turns right over during a departure, and gives whether it found one.
static bool find_roll(Search *search, Departure departure)
{
    int inverted = departure.first;
    while (inverted <= departure.last && trunk_at(search, inverted).y > INVERTED)
        inverted++;
    if (inverted > departure.last)
        return false;
    const float floor = departure.floors[1];
    const int risen = first_risen(search, inverted, floor);
    if (!departure.is_whole || risen < 0) {
        refuse(search, action_around(search, departure, LEAD_IN, LEAD_OUT),
               "it turns upside down, but is not on its feet before and soon after",
               "a roll from the feet to the feet");
        return true;
    }
    departure.last = risen;
    if (somersault_angle(search, departure.first, departure.last) < LEAST_ROLL_TURN)
        return false;
    float lowest = INFINITY;
    for (int frame = departure.first; frame <= departure.last; frame++)
        lowest = minimum(lowest, at(search, frame, KEY_JOINT_HIPS).y - floor);
    FoundAction roll = action_around(search, departure, ROLL_LEAD_IN, LEAD_OUT);
    roll.role = "roll";
    roll.cost = seconds_between(search, departure.first, departure.last);
    roll.description =
        arena_format(search->arena, "it rolls %.1f m in %.1f s",
                     metres(search, vec3_length(travel_between(search, departure.first, departure.last))),
                     (double)roll.cost);
    if (lowest > ROLLING_HIPS * search->tracks->rest[KEY_JOINT_HIPS].y)
        refuse(search, roll, "it turns over, but its hips never come near the floor",
               "a roll along the floor");
    else if (!goes_forward(search, departure.first, departure.last))
        refuse(search, roll, "it rolls, but not forward", "a forward roll");
    else
        add(search, roll);
    return true;
}

// Traversals

/// The greatest height that both feet are above at once.
static float clearance_of(const Search *search, Departure departure)
{
    float highest = -INFINITY;
    for (int frame = departure.first; frame <= departure.last; frame++)
        highest = maximum(highest, at(search, frame, key_joint_lowest_sole(search->tracks, frame)).y);
    return highest;
}

/// The height of the highest thing that a hand holds still on, or minus infinity.
static float handhold_height(const Search *search, Departure departure)
{
    float highest = -INFINITY;
    for (int hand = KEY_JOINT_HAND; hand < KEY_JOINT_HAND + SIDE_COUNT; hand++) {
        for (int frame = departure.first, held = 0; frame <= departure.last; frame++) {
            held = vec3_length(key_joint_velocity(search->tracks, frame, hand)) < STILL_HAND ? held + 1 : 0;
            if (held >= frames_in(search, SHORTEST_HOLD))
                highest = maximum(highest, at(search, frame, hand).y);
        }
    }
    return highest;
}

static void find_mantle(Search *search, Departure departure)
{
    const float rise = departure.floors[1] - departure.floors[0];
    const float duration = seconds_between(search, departure.first, departure.last);
    FoundAction mantle = action_around(search, departure, CLIMB_LEAD_IN, CLIMB_LEAD_OUT);
    mantle.cost = INFINITY;
    for (int i = 0; i < COUNT_OF(MANTLES); i++) {
        if (fabsf(rise - MANTLES[i].height) < mantle.cost) {
            mantle.cost = fabsf(rise - MANTLES[i].height);
            mantle.role = MANTLES[i].role;
        }
    }
    mantle.description = arena_format(search->arena, "it climbs %.2f m", metres(search, rise));
    const bool uses_hands = isfinite(handhold_height(search, departure));
    const char *flaw = departure.foothold_count > (uses_hands ? MOST_WALL_STEPS : 0) ? "by stairs or rungs"
                       : duration > LONGEST_TRAVERSAL                     ? "too slowly for a mantle"
                       : !goes_forward(search, mantle.first, mantle.last) ? "but not straight ahead"
                                                                          : NULL;
    if (flaw)
        refuse(search, mantle, arena_format(search->arena, "%s, %s", mantle.description, flaw), CLIMB_REMEDY);
    else
        add(search, mantle);
}

/// Looks for a vault or a hurdle, and gives whether it found one.
static bool find_crossing(Search *search, Departure departure)
{
    const float clearance = clearance_of(search, departure) - departure.floors[0];
    if (clearance < LEAST_CLEARANCE || !departure.is_whole || departure.foothold_count > 1 ||
        seconds_between(search, departure.first, departure.last) > LONGEST_TRAVERSAL ||
        !goes_forward(search, departure.first, departure.last))
        return false;
    const float hold = handhold_height(search, departure) - departure.floors[0];
    const bool vaults = hold > LOWEST_OBSTACLE && hold < clearance + LOWEST_STEP;
    const bool hurdles =
        departure.foothold_count == 0 && departure.floors[0] - departure.floors[1] < LOWEST_OBSTACLE &&
        speed_before(search, departure.first) > HURDLING_SPEED &&
        speed_before(search, departure.last + frames_in(search, RECOVERY_TIME + STEP_TIME)) > HURDLING_SPEED;
    if (!vaults && !hurdles)
        return false;
    FoundAction action = action_around(search, departure, vaults ? CLIMB_LEAD_IN : LEAD_IN, LEAD_OUT);
    action.role = vaults ? "traverse.vault" : "traverse.hurdle.run";
    action.cost = vaults ? fabsf(hold - VAULT_HEIGHT) : fabsf(clearance - HURDLE_HEIGHT);
    action.description =
        arena_format(search->arena, vaults ? "it vaults %.2f m" : "it lifts both feet %.2f m and runs on",
                     metres(search, vaults ? hold : clearance));
    action.is_leap = !vaults;
    add(search, action);
    return true;
}

/// Whether a hand holds on above the head for a while, and the hips stay near their standing height.
static bool hangs(const Search *search, Departure departure)
{
    const Vec3 *rest = search->tracks->rest;
    for (int frame = departure.first; frame <= departure.last; frame++)
        if (at(search, frame, KEY_JOINT_HIPS).y - departure.floors[0] >
            rest[KEY_JOINT_HIPS].y + LOWEST_OBSTACLE)
            return false;
    return seconds_between(search, departure.first, departure.last) > SHORTEST_HANG &&
           handhold_height(search, departure) - departure.floors[0] > rest[KEY_JOINT_HEAD].y;
}

/// Says what a departure that is no traversal is, unless it is a stride or a plain jump.
static void find_other_climbing(Search *search, Departure departure)
{
    Arena *arena = search->arena;
    const float drop = departure.floors[0] - departure.floors[1];
    const float foothold = departure.highest_foothold - maximum(departure.floors[0], departure.floors[1]);
    const bool is_stride = seconds_between(search, departure.first, departure.last) < LONGEST_STRIDE_FLIGHT;
    const float step = maximum(is_stride || fabsf(drop) > MOST_DRIFT ? fabsf(drop) : 0, foothold);
    const FoundAction action = action_around(search, departure, LEAD_IN, LEAD_OUT);
    if (hangs(search, departure))
        refuse(search, action, "it hangs by its hands, and gets neither onto what it holds nor over it",
               CLIMB_REMEDY);
    else if (foothold > LOWEST_OBSTACLE)
        refuse(search, action,
               arena_format(arena, "its feet get %.2f m up, but it never stands freely there",
                            metres(search, foothold)),
               CLIMB_REMEDY);
    else if (drop > LOWEST_OBSTACLE)
        refuse(search, action,
               arena_format(arena, "it goes down %.2f m, as no traversal does", metres(search, drop)),
               CLIMB_REMEDY);
    else if (step > LOWEST_STEP)
        refuse(
            search, action,
            arena_format(arena, "it takes a step of %.2f m, too low for a traversal", metres(search, step)),
            arena_format(arena, "an obstacle of over %.2f m", metres(search, LOWEST_OBSTACLE)));
}

FoundActions actions_find(Arena *arena, const Take *take)
{
    Arena scratch = {0};
    const KeyJointTracks tracks = key_joints_track(&scratch, take);
    Search search = {arena, &tracks, take->frame_count - 1, {0}};
    int count;
    const Departure *departures = departures_find(&tracks, &count);
    int rolled_until = 0;
    for (int i = 0; i < count; i++) {
        if (departures[i].first < rolled_until)
            continue;
        if (find_roll(&search, departures[i]))
            rolled_until = search.found.list[search.found.count - 1].last - frames_in(&search, LEAD_OUT);
        else if (departures[i].floors[1] - departures[i].floors[0] > LOWEST_OBSTACLE)
            find_mantle(&search, departures[i]);
        else if (!find_crossing(&search, departures[i]))
            find_other_climbing(&search, departures[i]);
    }
    arena_free(&scratch);
    return search.found;
}

void actions_block(FoundActions actions, Take *take)
{
    for (int i = 0; i < actions.count; i++)
        for (int frame = actions.list[i].first; frame <= actions.list[i].last && !actions.list[i].is_leap;
             frame++)
            take->tags[frame] |= TAG_FIDGET | TAG_BLOCKED;
}
