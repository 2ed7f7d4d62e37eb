// Each transition of the distance controller while it stands.
#include "controllers/distance_fixture.h"

#include <string.h>

TestSuite(distance_rest, .init = open_actor, .fini = close_actor);

Test(distance_rest, feet_stay_put_under_a_small_turn_and_step_round_a_large_one)
{
    actor.input.view_yaw = 45 * DEGREES;
    actor_hold(&actor, 1);
    CHECK_NEAR(root_yaw(), -45 * DEGREES, 1e-3);
    actor.input.view_yaw = 90 * DEGREES;
    expect("idle", "turn", "lags", 0.1f);
    CHECK(weight_of("stand.turn.left_90") > 0);
    expect("turn", "turn recovery", "complete", 2);
    expect("turn recovery", "idle", "clip ended", 2);
    actor_hold(&actor, 0.5f);
    CHECK_NEAR(root_yaw(), 0, 5 * DEGREES);
}

Test(distance_rest, a_recovery_turns_again_to_the_side_that_is_needed)
{
    actor.input.view_yaw = 120 * DEGREES;
    expect("idle", "turn", "lags", 0.2f);
    while (strcmp(current_state().name, "turn") == 0 && root_yaw() < -30 * DEGREES)
        actor_tick(&actor);
    actor.input.view_yaw = 0;
    expect("turn", "turn recovery", "complete", 2);
    expect("turn recovery", "turn", "again", 0.2f);
    CHECK(weight_of("stand.turn.right_90") == 1);
}

Test(distance_rest, a_fast_view_drags_the_body_round_at_the_limit)
{
    for (int crouched = 0; crouched < 2; crouched++) {
        actor.input.buttons = crouched ? AMBLE_BUTTON_CROUCH : 0;
        actor_hold(&actor, 3);
        float most = 0;
        for (int tick = 0; tick < 60; tick++) {
            actor.input.view_yaw += 10 * DEGREES;
            actor_tick(&actor);
            most = maximum(most, fabsf(root_yaw()));
        }
        CHECK_NEAR(most / DEGREES, crouched ? 85 : 110, 0.01);
    }
}

Test(distance_rest, a_stop_gives_way_to_a_turn)
{
    reach_stop();
    actor.input.view_yaw = 90 * DEGREES;
    CHECK(expect("idle", "turn", "lags", 0.5f) > 0.35f);
}

Test(distance_rest, idle_breaks_come_in_rotation_and_anything_cancels_them)
{
    actor.context.dt = 1.0f / 20;
    CHECK_NEAR(expect("idle", "idle break", "idled", 7), 6, 0.1);
    actor_hold(&actor, 0.5f);
    const uint32_t first = actor_playing(&actor).clip;
    expect("idle break", "idle", "clip ended", 10);
    amble_character_teleport(actor.character, &(amble_placement){{0.035, 0, 0}, 0});
    CHECK_NEAR(expect("idle", "idle break", "idled", 16), 9, 0.1);
    actor_hold(&actor, 0.5f);
    CHECK(actor_playing(&actor).clip != first);
    const amble_montage wave = {.size = sizeof wave, .slot = AMBLE_SLOT_UPPER_BODY, .clip = first};
    CHECK(amble_montage_play(actor.archetype, actor.character, &wave, NULL));
    expect("idle break", "idle", "disturbed", 0);
    actor.input.facing = AMBLE_FACING_AIM;
    actor_hold(&actor, 20);
    CHECK(current_state().time > 20);
}

Test(distance_rest, crouching_down_and_standing_up_have_their_clips)
{
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    expect("idle", "stance change", "stance changed", 0);
    expect("stance change", "idle", "clip ended", 2);
    actor_hold(&actor, 0.5f);
    CHECK(weight_of("crouch.idle") == 1);
    actor.input.buttons = 0;
    expect("idle", "stance change", "stance changed", 0);
    actor_hold(&actor, 0.1f);
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    expect("stance change", "stance change", "back", 0);
}
