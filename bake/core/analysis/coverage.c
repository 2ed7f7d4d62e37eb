#include "core/analysis/coverage.h"

#include "core/analysis/tags.h"
#include "core/support/text.h"
#include "pack/role.h"
#include "pack/search_plan.h"

static const float BIN_WIDTH = 0.05f;
/// In m/s. Below this speed, the direction of travel is only noise.
static const float SLOWEST_HEADING = 0.4f;

/// Seconds that coverage_block looks ahead for motion that the user lacks.
static const float LEAD_IN = 0.3f;
static const float PAST_TOP_SPEED = 1.15f;
static const int ENOUGH_STARTS = 4; ///< Capture covers starting and stopping once it has this many of each.

#define SHORTEST_IDLE 3.0f ///< The shortest unbroken idle that counts, in seconds.

static const struct {
    const char *name;
    float enough; ///< The seconds that cover this kind; 0 for a kind that is left out of locomotion.
} KINDS[MOTION_KINDS] = {
    [MOTION_IDLE] = {"standing", SHORTEST_IDLE},
    [MOTION_WALK] = {"walking", 20},
    [MOTION_RUN] = {"running", 20},
    [MOTION_SIDEWAYS] = {"sideways", 60},
    [MOTION_BACKWARD] = {"backward", 60},
    [MOTION_CROUCH] = {"crouching", 20},
    [MOTION_CROUCH_IDLE] = {"crouching still", 20},
    [MOTION_AIR] = {"jumping", 60},
    [MOTION_FIDGET] = {"fidgets", 0},
    [MOTION_GLITCH] = {"glitches", 0},
};

MotionKind motion_kind(const Take *take, int frame)
{
    const uint32_t tags = take->tags[frame];
    if (tags & (TAG_GLITCH | TAG_FIDGET))
        return tags & TAG_GLITCH ? MOTION_GLITCH : MOTION_FIDGET;
    if (tags & TAG_AIR)
        return MOTION_AIR;
    if ((tags & TAG_CROUCH) && (tags & (TAG_IDLE | TAG_TURN)))
        return MOTION_CROUCH_IDLE;
    if (tags & TAG_IDLE)
        return MOTION_IDLE;
    const Vec3 velocity = take_velocity(take, frame);
    const float heading = vec3_length(velocity) > SLOWEST_HEADING ? fabsf(vec3_yaw(velocity)) : 0;
    if (heading > 55 * DEGREES)
        return heading > 125 * DEGREES ? MOTION_BACKWARD : MOTION_SIDEWAYS;
    return tags & TAG_CROUCH ? MOTION_CROUCH : tags & TAG_RUN ? MOTION_RUN : MOTION_WALK;
}

/// An item's clips play only while it is held, so they neither cover plain motion nor are covered by it.
static bool is_an_items(const Take *take)
{
    return take->role_count > 0 && role_has_item(take->roles[0]);
}

void coverage_add(Coverage *coverage, const Take *take)
{
    if (is_an_items(take))
        return;
    agility_add(&coverage->agility, take);
    const float shortest_travel = 1;
    float moving_for = 0;
    float idle_for = take->flags & CLIP_LOOPS ? SHORTEST_IDLE : 0;
    bool left_a_stand = false;
    for (int frame = 0; frame < take->frame_count; frame++) {
        if (take->tags[frame] & GAME_BITS) // It plays only while a game's fact holds.
            continue;
        const MotionKind kind = motion_kind(take, frame);
        const float speed = take_speed(take, frame);
        const int bin = (int)clamp(speed / BIN_WIDTH, 0, SPEED_BINS - 1);
        coverage->total += 1 / take->rate;
        coverage->seconds[kind] += 1 / take->rate;
        coverage->walk_seconds[bin] += kind == MOTION_WALK && speed > SLOWEST_HEADING ? 1 / take->rate : 0;
        coverage->run_seconds[bin] += kind == MOTION_RUN ? 1 / take->rate : 0;
        idle_for = kind == MOTION_IDLE ? idle_for + 1 / take->rate : 0;
        coverage->longest_idle = maximum(coverage->longest_idle, idle_for);
        if (take->tags[frame] & TAG_IDLE) {
            coverage->stops += moving_for > shortest_travel;
            moving_for = 0;
            left_a_stand = true;
        } else if (speed > SLOWEST_HEADING) {
            moving_for += 1 / take->rate;
            coverage->starts += left_a_stand && moving_for > shortest_travel;
            left_a_stand = left_a_stand && moving_for <= shortest_travel;
        }
    }
}

bool coverage_has(const Coverage *coverage, MotionKind kind)
{
    return (kind == MOTION_IDLE ? coverage->longest_idle : coverage->seconds[kind]) >= KINDS[kind].enough;
}

/// The speed below which a given fraction of the time is spent, from a histogram.
static float percentile(const float seconds[SPEED_BINS], float fraction)
{
    float total = 0;
    for (int bin = 0; bin < SPEED_BINS; bin++)
        total += seconds[bin];
    float below = 0;
    for (int bin = 0; bin < SPEED_BINS && total > 0; bin++) {
        below += seconds[bin];
        if (below >= fraction * total)
            return ((float)bin + 0.5f) * BIN_WIDTH;
    }
    return 0;
}

// Takes spend much of their time speeding up, turning and slowing, so the steady speeds lie high.
GaitSpeeds coverage_speeds(const Coverage *coverage)
{
    return (GaitSpeeds){percentile(coverage->walk_seconds, 0.7f), percentile(coverage->run_seconds, 0.9f),
                        percentile(coverage->run_seconds, 0.99f), percentile(coverage->walk_seconds, 0.99f)};
}

static bool is_covered(const Coverage *coverage, const Take *take, int frame)
{
    const MotionKind kind = motion_kind(take, frame);
    // A few cycles may add up to enough walking, but they show no way into it or out of it.
    const uint32_t phases = TAG_START | TAG_STOP | TAG_PIVOT | TAG_TURN;
    if ((take->tags[frame] & phases) && int_min(coverage->starts, coverage->stops) < ENOUGH_STARTS)
        return false;
    return kind != MOTION_FIDGET && kind != MOTION_GLITCH && coverage_has(coverage, kind) &&
           (kind != MOTION_RUN ||
            take_speed(take, frame) <= PAST_TOP_SPEED * coverage_speeds(coverage).sprint);
}

bool coverage_block(Arena *arena, const Coverage *coverage, Take *take)
{
    if (is_an_items(take))
        return false;
    bool blocked = false;
    take->tags = ARENA_COPY(arena, uint32_t, take->tags, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++) {
        // A frame that leads into what the user lacks, as a start to the side does, stays open too.
        const int ahead = int_min(frame + (int)(LEAD_IN * take->rate), take->frame_count - 1);
        if (!(take->tags[frame] & GAME_BITS) && is_covered(coverage, take, frame) &&
            is_covered(coverage, take, ahead)) {
            take->tags[frame] |= TAG_BLOCKED;
            blocked = true;
        }
    }
    return blocked;
}

static void list_seconds(Arena *arena, const Coverage *coverage, Log log, const char *title, bool left_out)
{
    const char *list = "";
    for (MotionKind kind = 0; kind < MOTION_KINDS; kind++)
        if ((KINDS[kind].enough == 0) == left_out && coverage->seconds[kind] > 0)
            list = text_listed(arena, list,
                               arena_format(arena, "%s %.1f s", KINDS[kind].name, coverage->seconds[kind]));
    if (list[0])
        log_note(log, "%s%s", title, list);
}

void coverage_describe(Arena *arena, const Coverage *coverage, Log log)
{
    list_seconds(arena, coverage, log, "Covers:   ", false);
    const GaitSpeeds speeds = coverage_speeds(coverage);
    if (speeds.walk > 0 || speeds.run > 0)
        log_note(log, "Speeds:   walk %.1f, run %.1f, sprint %.1f m/s; %d starts and %d stops", speeds.walk,
                 speeds.run, speeds.sprint, coverage->starts, coverage->stops);
    list_seconds(arena, coverage, log, "Left out: ", true);

    const char *lacking = "";
    for (MotionKind kind = 0; kind < MOTION_KINDS; kind++)
        if (!coverage_has(coverage, kind))
            lacking =
                text_listed(arena, lacking,
                            arena_format(arena, "%s (%g s wanted)", KINDS[kind].name, KINDS[kind].enough));
    if (lacking[0])
        log_note(log, "Lacks:    enough %s", lacking);
}
