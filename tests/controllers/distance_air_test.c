// Each transition of the distance controller in the air.
#include "controllers/distance_fixture.h"
#include "pack/pack_edit.h"

#include <string.h>

TestSuite(distance_air, .init = open_actor, .fini = close_actor);

Test(distance_air, every_ground_state_can_jump_and_can_lose_the_ground)
{
    void (*const reach[])(void) = {come_to_rest, reach_start, reach_cycle, reach_stop, reach_pivot};
    const char *const names[] = {"idle", "start", "cycle", "stop", "pivot"};
    for (int state = 0; state < 5; state++) {
        reach[state]();
        actor.input.buttons = AMBLE_BUTTON_JUMP;
        expect(names[state], "jump", "jumped", 0);
        come_to_rest();
        reach[state]();
        lift(1);
        expect(names[state], "apex", "lost the ground", 0);
        come_to_rest();
    }
}

Test(distance_air, a_high_jump_passes_through_every_air_state)
{
    actor_set(&actor, "mover.jump_speed", 10);
    actor.input.buttons = AMBLE_BUTTON_JUMP;
    expect("idle", "jump", "jumped", 0);
    expect("jump", "rise", "clip ended", 0.6f);
    expect("rise", "apex", "top is near", 0.7f);
    CHECK_NEAR(actor.motion.velocity[1] / 9.8, 0.4, 0.02);
    expect("apex", "fall", "clip ended", 1);
    expect("fall", "land", "ground is near", 1);
    CHECK_NEAR(actor.motion.position[1], 1.9, 0.1);
    expect("land", "idle", "landed", 0.5f);
}

Test(distance_air, every_air_state_lands_going_braking_or_at_rest)
{
    const char *const worlds[] = {"jump", "rise", "apex", "fall", "land"};
    const char *const ends[] = {"cycle", "stop", "idle"};
    actor_set(&actor, "mover.jump_speed", 10);
    for (int i = 0; i < 15; i++) {
        actor.input.buttons = AMBLE_BUTTON_JUMP;
        for (int tick = 0; tick < 200 && strcmp(current_state().name, worlds[i / 3]) != 0; tick++)
            actor_tick(&actor);
        // A host's own mover can land at any time.
        const amble_motion landed = {.size = sizeof landed, .velocity = {0, 0, i % 3 == 2 ? 0 : 3}};
        actor.input.buttons = 0;
        actor_push(&actor, 0, i % 3 == 0);
        amble_follow(&actor.context, actor.character, &actor.input, &landed);
        amble_animate(&actor.context, actor.character);
        CHECK_TEXT(current_state().previous, worlds[i / 3]);
        CHECK_TEXT(current_state().name, ends[i % 3]);
        come_to_rest();
    }
}

Test(distance_air, the_legs_reach_the_ground_with_the_capsule_from_any_height)
{
    const int clip = clip_with_role(actor.pack, "air.land");
    for (int height = 3; height < 12; height += 4) {
        lift((float)height);
        actor_tick(&actor);
        while (actor.motion.position[1] > 0.3f)
            actor_tick(&actor);
        CHECK(actor_playing(&actor).clip == (uint32_t)clip);
        CHECK(actor_playing(&actor).time > 0.5f * clip_duration(&actor.pack->clips[clip]));
        come_to_rest();
    }
    lift(4);
    while (strcmp(current_state().name, "land") != 0)
        actor_tick(&actor);
    lift(10);
    expect("land", "fall", "fell away", 0);
}

/// The greatest weight that the landing recovery has.
static float land_from(float height)
{
    lift(height);
    float most = 0;
    for (int tick = 0; tick < 180; tick++) {
        actor_tick(&actor);
        most = maximum(most, weight_of("stand.land.light") + weight_of("stand.land.heavy"));
    }
    CHECK(weight_of("stand.land.light") == 0);
    return most;
}

Test(distance_air, the_landing_recovery_goes_by_the_fall_and_ends_at_a_jump)
{
    CHECK_NEAR(land_from(3), 1, 0.01);
    CHECK_NEAR(land_from(0.5f), 0.1 + 0.9 * sqrt(2 * 0.5 / 9.8) / 0.6, 0.06);
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    CHECK_NEAR(land_from(3), 0.5, 0.01);
    come_to_rest();
    lift(3);
    actor_hold(&actor, 0.9f);
    CHECK(weight_of("stand.land.light") + weight_of("stand.land.heavy") > 0.5f);
    actor.input.buttons = AMBLE_BUTTON_JUMP;
    actor_hold(&actor, 0.2f);
    CHECK(weight_of("stand.land.light") + weight_of("stand.land.heavy") == 0);
}
