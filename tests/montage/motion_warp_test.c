// Warping a host's montage, through the public API.
#include "actions/action_helpers.h"

#include "base/memory.h"
#include "montage/montage_edit.h"

Test(motion_warp, takes_a_montage_to_a_moving_target_at_any_rate)
{
    const TestBox box = {{5, 0.5f, 0}, {1, 1, 1}, .velocity = {0, 0, 0.5f}};
    Actor actor;
    TestWorld world;
    amble_error error = {{0}};
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_montage montage = {sizeof montage, .clip = (uint32_t)pack_clip_for_role(actor.pack, "roll"),
                                   .root_motion = 1};
    for (int hz = 20; hz <= 240; hz += 110) {
        actor.context.dt = 1 / (float)hz;
        begin(&actor, &world, &box, 1, (TestWorldOptions){0});
        amble_warp warp = {sizeof warp,  world.bodies[0], .position = {1, 0, 3}, .yaw = 0.6f, .turns = 1,
                           .from = 0.2f, .to = 1};
        CHECK(!amble_montage_warp(&actor.context, actor.character, &warp, &error));
        CHECK(amble_montage_play(actor.archetype, actor.character, &montage, &error));
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, &error));
        warp.window = "lunge";
        CHECK(!amble_montage_warp(&actor.context, actor.character, &warp, &error));
        CHECK_CONTAINS(error.message, "no event \"lunge\"");
        actor_hold(&actor, 1);
        CHECK_VEC3(vec3_of_position(actor.motion.position), vec3(1, 0, 3.5f), 0.02);
        CHECK_NEAR(actor.motion.yaw, 0.6, 0.01);
    }
    actor_close(&actor);
}

Test(motion_warp, ends_at_a_teleport)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_montage montage = {sizeof montage, .clip = (uint32_t)pack_clip_for_role(actor.pack, "roll"),
                                   .root_motion = 1};
    const amble_warp warp = {sizeof warp, .position = {1, 0, 3}, .from = 0.2f, .to = 1};
    for (int ticks = 0; ticks < 60; ticks += 7) {
        begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
        CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
        actor_hold(&actor, (float)ticks / 60);
        amble_character_teleport(actor.character, &(amble_placement){{50, 0, 0}, 0});
        actor_hold(&actor, 2);
        CHECK_NEAR(actor.motion.position[0], 50, 0.2);
    }
    actor_close(&actor);
}

/// Ticks to the end of a window, and gives where the capsule was at that very moment.
static Vec3 position_at_end(Actor *actor, const char *window)
{
    Window span;
    amble_montage_state state = {.size = sizeof state};
    CHECK(amble_montage_read(actor->archetype, actor->character, 0, &state));
    const Clip *clip = &actor->pack->clips[state.clip];
    CHECK(clip_window(actor->pack, clip, window, &span));
    const float dt = actor->context.dt;
    const float rate = actor->character->gameplay.montages.slots[0].tracks[0].rate;
    while (amble_montage_read(actor->archetype, actor->character, 0, &state) &&
           state.time < span.to - 1e-5f) {
        actor->context.dt = minimum(dt, (span.to - state.time) / rate);
        actor_tick(actor);
    }
    actor->context.dt = dt;
    return vec3_of_position(actor->motion.position);
}

Test(motion_warp, arrives_in_the_blend_out_and_after_a_change_of_rate_or_a_seek)
{
    Actor actor;
    TestWorld world;
    Arena arena = {0};
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const int roll = clip_with_role(actor.pack, "roll");
    const float duration = clip_duration(&actor.pack->clips[roll]);
    edit_set_event(&arena, actor.pack, roll, "lunge", 0.3f, duration - 0.35f);
    const float seeks[] = {NAN, 0.1f, 0.7f};
    for (int i = 0; i < 3 * COUNT_OF(seeks); i++) {
        begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
        actor_play(&actor, pack_text(actor.pack, actor.pack->clips[roll].name),
                   (amble_montage){.blend_out = 1, .root_motion = 1});
        const amble_warp warp = {sizeof warp, .window = "lunge", .position = {2, 0, 5}};
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
        actor_hold(&actor, 0.45f);
        const int step = i / 3;
        CHECK(amble_montage_set_rate(actor.character, 0, 0, NULL));
        actor_tick(&actor);
        CHECK(vec3_length(vec3_load(actor.motion.velocity)) == 0);
        CHECK(amble_montage_set_rate(actor.character, 0, 0.4f + (float)step, NULL));
        CHECK(i % 3 == 0 ||
              amble_montage_seek(actor.archetype, actor.character, 0, NULL, seeks[i % 3], NULL));
        CHECK_VEC3(position_at_end(&actor, "lunge"), vec3(2, 0, 5), 0.01);
    }
    actor_close(&actor);
    arena_free(&arena);
}

Test(motion_warp, a_leap_lifts_the_capsule_along_its_root_at_any_rate)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    for (int hz = 20; hz <= 240; hz += 110) {
        actor.context.dt = 1 / (float)hz;
        begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
        const Clip *clip =
            &actor.pack->clips[actor_play(&actor, "sword.leap", (amble_montage){.root_motion = 1})];
        float highest = 0;
        amble_montage_state state = {.size = sizeof state};
        for (; amble_montage_read(actor.archetype, actor.character, 0, &state); actor_tick(&actor)) {
            amble_character_motion(actor.character, &actor.motion);
            CHECK_VEC3(vec3_of_position(actor.motion.position),
                       clip_root_step(actor.pack, clip, 0, state.time).position, 0.02);
            CHECK(state.airborne || actor.motion.position[1] < 0.02);
            highest = maximum(highest, (float)actor.motion.position[1]);
        }
        CHECK(highest > 0.3f && actor.motion.mode == AMBLE_MODE_GROUND);
    }
    actor_close(&actor);
}

Test(motion_warp, a_vertical_warp_lands_a_leap_on_a_platform_and_below_a_brink_and_a_ceiling_still_stops_it)
{
    const TestBox boxes[] = {{{0, 0.5f, 4}, .size = {4, 1, 3}},
                             {{0, 0.5f, -1}, .size = {4, 1, 3.6f}},
                             {{0, 2.5f, 0}, .size = {9, 1, 9}}};
    const float starts[] = {0, 1, 0};
    const float targets[] = {1, 0, 1};
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    for (int i = 0; i < 2 * COUNT_OF(boxes); i++) {
        const int kind = i / 2;
        actor.context.dt = i % 2 ? 1.0f / 144 : 1.0f / 30;
        begin(&actor, &world, &boxes[kind], 1, (TestWorldOptions){.start.y = starts[kind]});
        actor_hold(&actor, 0.2f);
        actor_play(&actor, "sword.leap", (amble_montage){.root_motion = 1});
        const amble_warp warp = {sizeof warp, .window = "approach", .position = {0.5, targets[kind], 3.2},
                                 .vertical = 1};
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
        CHECK_VEC3(position_at_end(&actor, "approach"), vec3(0.5f, kind == 2 ? 0.2f : targets[kind], 3.2f),
                   0.03);
        actor_hold(&actor, 0.4f);
        CHECK(actor.motion.mode == AMBLE_MODE_GROUND);
    }
    actor_close(&actor);
}

Test(motion_warp, arrives_under_a_hosts_own_mover_at_low_rates_too)
{
    for (int hz = 15; hz <= 120; hz *= 2) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
        actor.context.dt = 1 / (float)hz;
        actor_tick(&actor);
        const int clip =
            actor_play(&actor, "sword.combo", (amble_montage){.root_motion = 1, .section = "first"});
        Window window;
        CHECK(clip_window(actor.pack, &actor.pack->clips[clip], "approach", &window));
        const amble_warp warp = {sizeof warp, .window = "approach", .position = {1, 0, 3}};
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
        amble_montage_state state = {.size = sizeof state};
        while (amble_montage_read(actor.archetype, actor.character, 0, &state) && state.time < window.to) {
            for (int axis = 0; axis < 3; axis++)
                actor.motion.position[axis] += state.velocity[axis] * actor.context.dt;
            amble_follow(&actor.context, actor.character, &actor.input, &actor.motion);
            amble_animate(&actor.context, actor.character);
        }
        const Vec3 since =
            clip_root_step(actor.pack, &actor.pack->clips[clip], window.to, state.time).position;
        CHECK_VEC3(vec3_of_position(actor.motion.position), vec3_add(vec3(1, 0, 3), since), 0.005);
        actor_close(&actor);
    }
}

Test(motion_warp, serves_one_lap_of_a_loop_and_flings_nobody_when_it_is_cut_short)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const Clip *clip =
        &actor.pack->clips[actor_play(&actor, "walk.cycle.forward", (amble_montage){.root_motion = 1})];
    amble_warp warp = {sizeof warp, .position = {2, 0, 0}, .to = 0.5f};
    CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
    actor_hold(&actor, 4);
    CHECK_VEC3(vec3_of_position(actor.motion.position),
               vec3_add(vec3(2, 0, 0), clip_root_step(actor.pack, clip, 0.5f, 4).position), 0.02);

    warp = (amble_warp){sizeof warp, .window = "approach", .position = {0, 3, 12}, .vertical = 1};
    for (int ticks = 25; ticks < 60; ticks += 5) {
        begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
        actor_play(&actor, "sword.leap", (amble_montage){.root_motion = 1});
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
        actor_hold(&actor, (float)ticks / 60);
        const Vec3 from = vec3_of_position(actor.motion.position);
        amble_montage_stop(actor.character, 0, 0);
        for (int tick = 0; tick < 90; tick++) {
            actor_tick(&actor);
            CHECK(actor.motion.position[1] < from.y + 0.6f && actor.motion.position[2] < from.z + 4);
        }
    }
    actor_close(&actor);
}
