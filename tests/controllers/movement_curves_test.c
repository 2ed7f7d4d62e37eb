// Movement curves, against the equations of motion that they stand for.
#include "actions/action_helpers.h"
#include "controllers/assets.h"

/// With `speed.walk` at 1.3 and `speed.run` at 3, this is 0.25 + 0.25 v at v m/s, up to a run.
static const ResponseCurve RISING = CURVE_THROUGH({0, 0.25f}, {1, 0.575f}, {2, 1});

static void open_with_curve(Actor *actor, Arena *arena, uint32_t controller, Response response)
{
    amble_pack *pack = starter_pack_load();
    assets_set_response(arena, pack, response, RISING);
    actor_open(actor, pack, controller);
    actor_set(actor, "mover.acceleration", 8);
    actor_set(actor, "mover.braking", 8);
    actor_set(actor, "mover.braking_friction", 0);
    actor->context.dt = 1.0f / 240;
    actor_hold(actor, 0.1f);
}

/// v' = 2 + 2 v, so v = e^(2 t) - 1.
Test(movement_curves, the_speed_grows_as_the_acceleration_curve_says)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Arena arena = {0};
        Actor actor;
        open_with_curve(&actor, &arena, controller, RESPONSE_ACCELERATION);
        actor_push(&actor, 0, 1);
        for (int tick = 0; tick < 120; tick++)
            actor_tick(&actor);
        CHECK_NEAR(actor.motion.velocity[2], exp(1) - 1, 0.02);
        actor_close(&actor);
        arena_free(&arena);
    }
}

/// v' = -2 - 2 v, so a stop from v covers (v - ln(1 + v)) / 2.
Test(movement_curves, a_stop_is_as_long_as_the_braking_curve_says_and_is_predicted_so)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Arena arena = {0};
        Actor actor;
        open_with_curve(&actor, &arena, controller, RESPONSE_BRAKING);
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 1);
        const double from = actor.motion.position[2];
        actor_push(&actor, 0, 0);
        actor_tick(&actor);
        const Locomotion *body = &actor.character->cosmetic.locomotion;
        const double predicted = actor.motion.position[2] + body->mass.lag.z + body->state.stop_distance;
        actor_hold(&actor, 1);
        CHECK_NEAR(actor.motion.position[2] - from, (3 - log(4)) / 2, 0.01);
        CHECK_NEAR(predicted, actor.motion.position[2], 0.01);
        actor_close(&actor);
        arena_free(&arena);
    }
}

Test(movement_curves, the_capsule_goes_the_same_way_at_every_level_of_detail)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        double ends[2][3];
        for (int i = 0; i < 2; i++) {
            Arena arena = {0};
            Actor actor;
            open_with_curve(&actor, &arena, controller, RESPONSE_ACCELERATION);
            amble_character_set_detail(actor.character, i ? AMBLE_DETAIL_NONE : AMBLE_DETAIL_FULL);
            for (int turn = 0; turn < 4; turn++) {
                actor_push(&actor, sine((float)turn * 2), (float)(turn % 3));
                actor_hold(&actor, 0.3f);
            }
            memcpy(ends[i], actor.motion.position, sizeof ends[i]);
            actor_close(&actor);
            arena_free(&arena);
        }
        CHECK(ends[0][0] == ends[1][0] && ends[0][2] == ends[1][2] && ends[0][2] != 0);
    }
}

Test(movement_curves, a_crouch_borrows_the_standing_curve_and_other_curves_have_their_defaults)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    assets_set_response(&arena, pack, RESPONSE_BRAKING, RISING);
    CHECK_NEAR(response_at(pack_response_curve(pack, RESPONSE_CROUCH_BRAKING), 0.5f), 0.4125, 1e-6);
    CHECK_NEAR(response_at(pack_response_curve(pack, RESPONSE_BRAKING), 9), 1, 0);
    CHECK_NEAR(response_at(pack_response_curve(pack, RESPONSE_FLAIL), 10), 0.5, 1e-6);
    CHECK(pack_response_curve(pack, RESPONSE_CROUCH_FRICTION).count == 0);
    amble_pack_destroy(pack);
    arena_free(&arena);
}
