// What the distance controller measures: directions, distance curves and predictions.
#include "base/memory.h"
#include "character/actor.h"
#include "controllers/distance/direction.h"
#include "controllers/distance_curve.h"
#include "pack/pack_edit.h"

Test(distance_curve, the_dead_zone_favours_forward_and_backward_and_whichever_is_current)
{
    const struct {
        Cardinal current;
        int forward_to;
        int backward_from;
    } rows[] = {{CARDINAL_COUNT, 55, 125},
                {CARDINAL_LEFT, 55, 125},
                {CARDINAL_RIGHT, 55, 125},
                {CARDINAL_FORWARD, 65, 125},
                {CARDINAL_BACKWARD, 55, 115}};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        for (int whole = -180; whole < 180; whole++) {
            const float angle = (float)whole + 0.5f;
            const Cardinal side = angle > 0 ? CARDINAL_LEFT : CARDINAL_RIGHT;
            const Cardinal wanted = fabsf(angle) < (float)rows[i].forward_to      ? CARDINAL_FORWARD
                                    : fabsf(angle) > (float)rows[i].backward_from ? CARDINAL_BACKWARD
                                                                                  : side;
            CHECK(cardinal_of(angle * DEGREES, 10 * DEGREES, rows[i].current) == wanted);
        }
    }
}

Test(distance_curve, a_curve_follows_the_closed_form_of_steady_braking_and_setting_out)
{
    // From 3 m/s at 3 m/s^2, a second's rest, and back at the same rate.
    const Clip clip = {.frame_count = 91, .rate = 30};
    Root roots[91];
    float travel[91];
    for (int frame = 0; frame < 91; frame++) {
        const float time = (float)frame / 30;
        roots[frame] = (Root){{0, 0, -1.5f * square(maximum(fabsf(time - 1.5f) - 0.5f, 0))}, 0};
    }
    const DistanceCurve curve = curve_measure(&clip, roots, travel);
    CHECK_NEAR(curve.stop_time, 1, 0.04);
    CHECK_NEAR(curve.start_time, 2, 0.06);
    for (int step = 1; step < 15; step++) {
        const float distance = 0.1f * (float)step;
        CHECK_NEAR(curve_match(&curve, distance), 1 - sqrtf(distance / 1.5f), 0.005);
        CHECK_NEAR(curve_advance(&curve, 2, distance, 0, 9), 2 + sqrtf(distance / 1.5f), 0.005);
    }
    CHECK_NEAR(curve_match(&curve, 0), 1, 0.04); // The first time on a flat stretch.
    CHECK(curve_match(&curve, 9) == 0 && curve_advance(&curve, 2, 9, 0, 9) == 3);
    CHECK(curve_advance(&curve, 2.5f, 0, 0.1f, 0.2f) == 2.5f);
    CHECK_NEAR(curve_advance(&curve, 2.5f, 1e-3f, 0.1f, 0.2f), 2.6, 1e-6);
    CHECK_NEAR(curve_advance(&curve, 2.5f, 1, 0.1f, 0.2f), 2.7, 1e-6);
}

/// Runs, changes the stick, and returns how far the point that is drawn in the next tick is from where the
/// capsule then rests or turns back.
static float prediction_error(Actor *actor, Vec3 stick)
{
    amble_character_teleport(actor->character, &(amble_placement){0});
    actor_push(actor, 0, 1);
    actor_hold(actor, 1.5f);
    amble_line line;
    amble_debug debug = {sizeof debug, AMBLE_VIEW_TRAJECTORY, &line, 1, 0};
    actor->context.debug = &debug;
    actor_push(actor, stick.x, stick.z);
    actor_tick(actor);
    actor->context.debug = NULL;
    CHECK(debug.line_count == 1);

    const Vec3 against = vec3_length(stick) > 0 ? vec3_scale(stick, -1) : VEC3_FORWARD;
    amble_motion before;
    do {
        before = actor->motion;
        amble_move(&actor->context, actor->character, &actor->input);
        amble_character_motion(actor->character, &actor->motion);
    } while (vec3_dot(vec3_load(actor->motion.velocity), against) > 0);
    Vec3 miss = point_sub(point_load(actor->motion.position), point_load(line.to));
    if (vec3_length(stick) > 0) { // It turned back within that tick.
        const Vec3 first = vec3_load(before.velocity);
        const Vec3 last = vec3_load(actor->motion.velocity);
        const float fraction = ramp(0, vec3_dot(first, against), vec3_dot(last, against));
        miss = vec3_add_scaled(point_sub(point_load(before.position), point_load(line.to)),
                               vec3_lerp(first, last, fraction / 2), fraction * actor->context.dt);
    }
    return vec3_length(vec3_flat(miss));
}

Test(distance_curve, predicted_stops_and_pivots_are_within_2_cm_at_any_rate)
{
    const float rates[] = {20, 30, 60, 144, 240};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    actor_set(&actor, "weight.amount", 0);
    Random random = {6};
    float worst[2] = {0};
    for (int i = 0; i < 60; i++) {
        actor.context.dt = 1 / rates[i % COUNT_OF(rates)];
        actor_set(&actor, "speed.run", random_range(&random, 3, 7));
        actor_set(&actor, "mover.acceleration", random_range(&random, 6, 20));
        actor_set(&actor, "mover.friction", random_range(&random, 1, 6));
        actor_set(&actor, "mover.braking", random_range(&random, 3, 14));
        const Vec3 stick = i % 2 ? vec3_from_yaw(random_range(&random, 140, 220) * DEGREES) : VEC3_ZERO;
        worst[i % 2] = maximum(worst[i % 2], prediction_error(&actor, stick));
    }
    cr_log_info("stops are out by %.2f cm at most, and pivots by %.2f", 100 * worst[0], 100 * worst[1]);
    CHECK(worst[0] < 0.02f && worst[1] < 0.02f);
    actor_close(&actor);
}
