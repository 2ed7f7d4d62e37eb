// The table in docs/distance.md: how far feet slide with their locks off. `--verbose` prints it.
#include "character/actor.h"

static const float TOUCHING = 0.02f; ///< Metres over a point's standing height.

enum {
    POINTS = SIDE_COUNT * SOLE_POINTS,
    MOST_TICKS = 120,
    MARGIN = 2, ///< Ticks. As it lands and lifts, a real foot is low but still moving.
    PHASES = 16 ///< Each move is made this often, so that it begins at all points of the stride.
};

typedef enum Move {
    MOVE_START,
    MOVE_STOP,
    MOVE_DIAGONAL,
    MOVE_COUNT
} Move;

typedef struct Slip {
    float distance;
    float time;
} Slip;

static Vec3 sole(const Actor *actor, int point)
{
    const Side side = point / SOLE_POINTS;
    const SolePoint part = point % SOLE_POINTS;
    Vec3 position = actor_bone(actor, bone_on(side, part == SOLE_HEEL ? BONE_FOOT : BONE_TOES));
    position.y -= actor->archetype->rig.metrics.legs[side].sole_heights[part];
    return position;
}

/// Adds up the travel of the stillest point that bears weight.
static void watch(Actor *actor, float seconds, Slip *slip)
{
    const int count = (int)(seconds / actor->context.dt);
    Vec3 soles[MOST_TICKS][POINTS];
    for (int tick = 0; tick < count; tick++) {
        actor_tick(actor);
        for (int point = 0; point < POINTS; point++)
            soles[tick][point] = sole(actor, point);
    }
    for (int tick = 1; tick < count; tick++) {
        float least = INFINITY;
        for (int point = 0; point < POINTS; point++) {
            bool bears = true;
            for (int near = int_max(tick - 1 - MARGIN, 0); near <= int_min(tick + MARGIN, count - 1); near++)
                bears = bears && soles[near][point].y < TOUCHING;
            if (bears)
                least = minimum(least,
                                vec3_length(vec3_flat(vec3_sub(soles[tick][point], soles[tick - 1][point]))));
        }
        if (isfinite(least))
            *slip = (Slip){slip->distance + least, slip->time + actor->context.dt};
    }
}

/// In cm/s.
static void measure(Actor *actor, bool helped, float slips[MOVE_COUNT])
{
    actor_set(actor, "distance.matching", helped);
    actor_set(actor, "distance.orientation_warp", helped);
    actor_set(actor, "distance.stride_warp", helped);
    Slip totals[MOVE_COUNT] = {0};
    for (int phase = 0; phase < PHASES; phase++) {
        amble_character_teleport(actor->character, &(amble_placement){0});
        actor_hold(actor, 1.5f);
        actor_push(actor, 0, 1);
        watch(actor, 1, &totals[MOVE_START]);
        actor_hold(actor, 1 + 2 * (float)phase / 60);
        actor_push(actor, 0, 0);
        watch(actor, 0.6f, &totals[MOVE_STOP]);
        actor_hold(actor, 1);
    }
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 way = vec3_from_yaw(PI / 4 + PI / 2 * (float)corner);
        actor_push(actor, way.x, way.z);
        actor_hold(actor, 1.5f);
        watch(actor, 1.5f, &totals[MOVE_DIAGONAL]);
    }
    actor_push(actor, 0, 0);
    for (Move move = 0; move < MOVE_COUNT; move++)
        slips[move] = 100 * totals[move].distance / totals[move].time;
}

/// `most` is the fraction of plain playback's slip that may be left.
static void check_slip(float speed, const float most[MOVE_COUNT])
{
    const char *const names[MOVE_COUNT] = {"starts", "stops", "diagonals"};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    actor_set(&actor, "feet.lock", 0);
    actor_set(&actor, "weight.brace", 0);
    actor_set(&actor, "speed.run", speed);
    actor.input.facing = AMBLE_FACING_VIEW;
    float plain[MOVE_COUNT];
    float helped[MOVE_COUNT];
    measure(&actor, false, plain);
    measure(&actor, true, helped);
    for (Move move = 0; move < MOVE_COUNT; move++) {
        cr_log_info("%-9s at %.2f m/s: %5.1f cm/s plain, %5.1f matched and warped", names[move], speed,
                    plain[move], helped[move]);
        CHECK(helped[move] < most[move] * plain[move]);
    }
    actor_close(&actor);
}

Test(distance_slip, a_third_is_left_of_a_run_that_is_faster_than_its_clips)
{
    check_slip(3.75f, (float[]){0.33f, 0.33f, 0.33f});
}

// A walk stops within a third of a step, so a foot may already be down beyond the stop point.
Test(distance_slip, a_third_is_left_of_such_a_walk_except_in_stops)
{
    check_slip(1.75f, (float[]){0.33f, 1, 0.33f});
}

Test(distance_slip, even_clips_that_were_made_for_the_mover_gain)
{
    check_slip(3, (float[]){0.6f, 0.6f, 0.33f});
}
