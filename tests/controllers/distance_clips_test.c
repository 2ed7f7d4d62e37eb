// Directions, distance curves, predictions, items, and packs that lack clips.
#include "base/memory.h"
#include "character/actor.h"
#include "controllers/distance/curve.h"
#include "controllers/distance/facts.h"
#include "pack/recast.h"
#include "pipeline/shortfalls.h"

Test(distance_clips, the_dead_zone_favours_forward_and_backward_and_whichever_is_current)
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

Test(distance_clips, a_curve_follows_the_closed_form_of_steady_braking_and_setting_out)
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
    CHECK_NEAR(curve.halt, 1, 0.04);
    CHECK_NEAR(curve.departure, 2, 0.06);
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
        const float share = ramp(0, vec3_dot(first, against), vec3_dot(last, against));
        miss = vec3_add_scaled(point_sub(point_load(before.position), point_load(line.to)),
                               vec3_lerp(first, last, share / 2), share * actor->context.dt);
    }
    return vec3_length(vec3_flat(miss));
}

Test(distance_clips, predicted_stops_and_pivots_are_within_2_cm_at_any_rate)
{
    const float rates[] = {20, 30, 60, 144, 240};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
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

// Items

static amble_pack *armed_pack(Arena *arena)
{
    amble_pack *pack = starter_pack_load();
    recast_add(arena, pack, "pistol:run.cycle.forward", "run.cycle.forward.250");
    recast_add(arena, pack, "rifle:run.cycle.forward", "run.cycle.forward.350");
    recast_add(arena, pack, "rifle:stand.idle", "crouch.idle");
    recast_add(arena, pack, "rifle:run.stop.forward", "sprint.stop.forward");
    return pack;
}

Test(distance_clips, an_item_has_its_own_clips_and_the_plain_ones_for_the_rest)
{
    Arena arena = {0};
    amble_pack *pack = armed_pack(&arena);
    ClipSet rifle;
    ClipSet pistol;
    clip_set_find(&rifle, pack, "rifle");
    clip_set_find(&pistol, pack, "pistol");
    const FootClips stops = rifle.treads[TREAD_RUN].stops[CARDINAL_FORWARD];
    CHECK(stops.clips[SIDE_LEFT] == cast_as(pack, "sprint.stop.forward"));
    CHECK(stops.clips[SIDE_RIGHT] == stops.clips[SIDE_LEFT]);
    CHECK(rifle.treads[TREAD_RUN].cycles[CARDINAL_LEFT] == cast_as(pack, "run.cycle.left"));
    CHECK(rifle.stances[false].idle == cast_as(pack, "crouch.idle") && rifle.break_count == 0);
    CHECK(pistol.stances[false].idle == cast_as(pack, "stand.idle") && pistol.break_count == 2);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(distance_clips, items_swap_in_mid_stride_and_keep_the_phase)
{
    const char *const items[] = {"pistol", "rifle", "default"};
    const char *const cycles[] = {"pistol:run.cycle.forward", "rifle:run.cycle.forward", "run.cycle.forward"};
    Arena arena = {0};
    Actor actor;
    actor_open(&actor, armed_pack(&arena), AMBLE_CONTROLLER_DISTANCE);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 2);
    const float usual = actor_hold_watching(&actor, 1);
    for (int i = 0; i < 9; i++) {
        const amble_playing before = actor_playing(&actor);
        actor_take(&actor, items[i % 3]);
        CHECK(actor_hold_watching(&actor, actor.context.dt) < 1.3f * usual);
        const amble_playing after = actor_playing(&actor);
        CHECK(after.clip == (uint32_t)cast_as(actor.pack, cycles[i % 3]) && after.weight == 1);
        CHECK_NEAR(phase_gap(before.time / clip_duration(&actor.pack->clips[before.clip]),
                             after.time / clip_duration(&actor.pack->clips[after.clip])),
                   0.027, 0.03);
        CHECK(actor_hold_watching(&actor, 0.4f) < 1.3f * usual);
    }
    actor_close(&actor);
    arena_free(&arena);
}

// Shortfalls

static const char *shortfalls(Arena *arena, const amble_pack *pack)
{
    const char *path = scratch_path(arena, "log");
    FILE *log = fopen(path, "w");
    shortfalls_report(arena, pack, log);
    fclose(log);
    return (const char *)read_whole(arena, path).data;
}

Test(distance_clips, it_copes_without_any_kind_of_clip_and_the_bake_says_so)
{
    const char *const cases[][2] = {
        {".start.", "starts"},
        {".stop.", "stops"},
        {".pivot.", ""},
        {".corner.", "pivots"},
        {".turn.", "turns on the spot"},
        {"air.", "a fall"},
        {".jump", "jumps"},
        {".land", "a landing"},
        {"crouch.", "crouching"},
        {".backward", "a backward cycle"},
        {".left", "sideways cycles"},
        {".cycle.", "a forward cycle"},
        {"stand.", "an idle"},
    };
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    CHECK_TEXT(shortfalls(&arena, pack), "");
    Random random = {3};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        recast_drop(&arena, pack, cases[i][0]);
        CHECK_CONTAINS(shortfalls(&arena, pack), cases[i][1]);
        Actor actor;
        actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
        actor_tick(&actor);
        for (int change = 0; change < 16; change++) {
            const Vec3 stick = random_vec3(&random, change % 3 ? 0.7f : 0);
            actor_push(&actor, stick.x, stick.z);
            actor.input.facing = (uint32_t)random_below(&random, 3);
            actor.input.buttons = change % 4 ? 0 : (uint32_t)random_below(&random, 3);
            actor.input.view_yaw += random_range(&random, -1, 1);
            const float fastest = actor_hold_watching(&actor, random_range(&random, 0.1f, 0.8f));
            cr_assert_lt(fastest, 16, "without %s, a limb goes at %g m/s in change %d", cases[i][0], fastest,
                         change);
        }
        actor.pack = NULL;
        actor_close(&actor);
    }
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(distance_clips, a_forward_cycle_plays_in_reverse_for_a_missing_backward_one)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    recast_drop(&arena, pack, ".backward");
    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_push(&actor, 0, -1);
    actor_hold(&actor, 2);
    CHECK(actor_weight(&actor, cast_as(pack, "run.cycle.forward")) == 1);
    CHECK_NEAR(actor_playing(&actor).rate, -1, 0.01);
    actor_close(&actor);
    arena_free(&arena);
}

Test(distance_clips, a_stop_that_is_too_short_is_reported_and_stretched_and_still_ends)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    recast_add(&arena, pack, "halt", "run.stop.forward");
    recast_drop(&arena, pack, "run.stop.forward");
    recast_add(&arena, pack, "run.stop.forward", "halt");
    const int clip = cast_as(pack, "halt");
    recast_shorten(&arena, pack, clip, 0.1f);
    Clip *clips = ARENA_COPY(&arena, Clip, pack->clips, pack->clip_count);
    clips[clip].flags &= ~(uint32_t)CLIP_STARTER;
    pack->clips = clips;
    CHECK_CONTAINS(shortfalls(&arena, pack), "but the capsule needs 0.51 m");

    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 2);
    actor_push(&actor, 0, 0);
    CHECK(actor_hold_watching(&actor, 0.25f) < 16);
    CHECK(actor_weight(&actor, clip) > 0.99f && actor.character->body.stride.stretch > 0.3f);
    actor_hold(&actor, 3);
    CHECK(actor_weight(&actor, cast_as(pack, "stand.idle")) == 1);
    actor_close(&actor);
    arena_free(&arena);
}
