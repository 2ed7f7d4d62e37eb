#include "core/analysis/departures.h"

// Metres and m/s at a typical adult's size; times are in seconds.
static const float SHORTEST_STANCE = 0.05f;
/// In m/s^2. Feet are still for a moment at the top of a jump, but the hips are then falling faster than
/// this.
static const float FREE_FALL = 5;
/// Footholds that follow each other within this height are on the same ground. It is less than a stair.
static const float LEVEL = 0.13f;
/// Standing freely means hips above this fraction of their height, and a trunk within this tilt.
static const float STANDING_HIPS = 0.8f;
static const float STANDING_TILT = 30 * DEGREES;

/// The frames, `first` to `last` inclusive, in which one foot bears weight in one place.
typedef struct Foothold {
    int first;
    int last;
    Side side;
    float height;
    bool is_ground;
} Foothold;

typedef struct Footholds {
    Foothold *list; ///< In the order of their first frames.
    int count;
} Footholds;

static bool *find_planted(const KeyJointTracks *tracks, Side side)
{
    bool *planted = ARENA_ARRAY(tracks->timeline.arena, bool, tracks->timeline.count);
    for (int frame = 0; frame < tracks->timeline.count; frame++)
        planted[frame] = key_joint_foot_is_planted(tracks, frame, side);
    flags_drop_short(&tracks->timeline, planted, true, SHORTEST_STANCE);
    return planted;
}

static bool is_falling_through(const KeyJointTracks *tracks, Foothold hold)
{
    const int before = int_max(hold.first - 1, 0);
    const int after = int_min(hold.last + 1, tracks->timeline.count - 1);
    const float lost = key_joint_velocity(tracks, before, KEY_JOINT_HIPS).y -
                       key_joint_velocity(tracks, after, KEY_JOINT_HIPS).y;
    return lost * tracks->timeline.rate > FREE_FALL * (float)(after - before);
}

static Footholds find_footholds(const KeyJointTracks *tracks)
{
    const bool *planted[] = {find_planted(tracks, SIDE_LEFT), find_planted(tracks, SIDE_RIGHT)};
    Footholds holds = {0};
    for (int first = 0; first < tracks->timeline.count; first++) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            if (!planted[side][first] || (first > 0 && planted[side][first - 1]))
                continue;
            Foothold hold = {first, flags_run_end(&tracks->timeline, planted[side], first) - 1, side,
                             INFINITY, false};
            bool is_only_raised = true; // As in a kick, while the other foot stands below it.
            for (int frame = hold.first; frame <= hold.last; frame++) {
                const float height = key_joint_sole_height(tracks, frame, side);
                hold.height = minimum(hold.height, height);
                is_only_raised &= planted[side_other(side)][frame] &&
                                  key_joint_sole_height(tracks, frame, side_other(side)) < height - LEVEL;
            }
            if (!is_only_raised && !is_falling_through(tracks, hold))
                *ARENA_PUSH(tracks->timeline.arena, holds.list, holds.count) = hold;
        }
    }
    return holds;
}

/// Upright, with neither hand raised to hold on.
static bool stands_freely(const KeyJointTracks *tracks, int frame, float floor)
{
    const Vec3 *points = tracks->frames[frame];
    const Vec3 trunk = vec3_direction(vec3_sub(points[KEY_JOINT_HEAD], points[KEY_JOINT_HIPS]), VEC3_UP);
    const float chest = (points[KEY_JOINT_HIPS].y + points[KEY_JOINT_HEAD].y) / 2;
    return points[KEY_JOINT_HIPS].y - floor > STANDING_HIPS * tracks->rest[KEY_JOINT_HIPS].y &&
           trunk.y > cosine(STANDING_TILT) &&
           maximum(points[KEY_JOINT_HAND].y, points[KEY_JOINT_HAND + SIDE_RIGHT].y) < chest;
}

/// Footholds at one level are ground if they are the take's lowest, or if both feet come there and the body
/// stands freely.
static void mark_ground(const KeyJointTracks *tracks, Footholds holds)
{
    float lowest = INFINITY;
    for (int i = 0; i < holds.count; i++)
        lowest = minimum(lowest, holds.list[i].height);
    for (int first = 0, end = 0; first < holds.count; first = end) {
        bool has_foot[SIDE_COUNT] = {false, false};
        bool stands = false;
        bool is_lowest = false;
        do {
            const Foothold *hold = &holds.list[end++];
            has_foot[hold->side] = true;
            is_lowest |= hold->height < lowest + LEVEL;
            for (int frame = hold->first; frame <= hold->last && !stands; frame++)
                stands = stands_freely(tracks, frame, hold->height);
        } while (end < holds.count && fabsf(holds.list[end].height - holds.list[end - 1].height) < LEVEL);
        for (int i = first; i < end; i++)
            holds.list[i].is_ground = is_lowest || (stands && has_foot[SIDE_LEFT] && has_foot[SIDE_RIGHT]);
    }
}

Departure *departures_find(const KeyJointTracks *tracks, int *count)
{
    const Footholds holds = find_footholds(tracks);
    mark_ground(tracks, holds);
    Departure *departures = NULL;
    Departure next = {.highest_foothold = -INFINITY};
    const Foothold *ground = NULL; // The one that is left last, of those so far.
    *count = 0;
    for (int i = 0; i < holds.count; i++) {
        const Foothold *hold = &holds.list[i];
        if (!hold->is_ground) {
            next.foothold_count++;
            next.highest_foothold = maximum(next.highest_foothold, hold->height);
            continue;
        }
        if (ground && hold->last <= ground->last)
            continue;
        next.last = int_max(next.first, hold->first);
        next.first = int_min(next.first, hold->first);
        next.floors[0] = ground ? ground->height : hold->height;
        next.floors[1] = hold->height;
        next.is_whole = ground != NULL;
        *ARENA_PUSH(tracks->timeline.arena, departures, *count) = next;
        ground = hold;
        next = (Departure){hold->last,
                           tracks->timeline.count - 1,
                           {hold->height, hold->height},
                           .foot = hold->side,
                           .highest_foothold = -INFINITY};
    }
    if (ground)
        *ARENA_PUSH(tracks->timeline.arena, departures, *count) = next;
    return departures;
}
