// The take-off of the starter's jumps, measured from the joints.
#include "actions/action_helpers.h"

typedef struct TakeOff {
    float dip;       ///< How far the hips go below their standing height.
    float feet;      ///< The height of the toes at that moment.
    float lag;       ///< The furthest that the toes are below the capsule.
    float late_lag;  ///< The same in the last quarter of the flight.
    float apex;      ///< The capsule's.
    float hips_rise; ///< The highest that the hips get above their standing height.
} TakeOff;

static TakeOff jump(uint32_t controller, const char *setting, float value)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, controller);
    actor_set(&actor, setting, value);
    begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
    actor_hold(&actor, 1);
    const float standing = actor_bone(&actor, BONE_HIPS).y;
    TakeOff seen = {0};
    press(&actor, AMBLE_BUTTON_JUMP);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR && actor.motion.position[1] > 0.02);
    const float launch = actor.motion.velocity[1];
    for (; actor.motion.mode == AMBLE_MODE_AIR; actor_tick(&actor)) {
        const float hips = actor_bone(&actor, BONE_HIPS).y - standing;
        const float toes = actor_bone(&actor, BONE_TOES).y;
        const float lag = (float)actor.motion.position[1] - toes;
        if (-hips > seen.dip) {
            seen.dip = -hips;
            seen.feet = toes;
        }
        seen.lag = maximum(seen.lag, lag);
        seen.late_lag = actor.motion.velocity[1] < -launch / 2 ? maximum(seen.late_lag, lag) : 0;
        seen.apex = maximum(seen.apex, (float)actor.motion.position[1]);
        seen.hips_rise = maximum(seen.hips_rise, hips);
        CHECK(actor_depth(&actor) < 0.01f);
    }
    actor_close(&actor);
    return seen;
}

Test(flight, a_standing_jump_loads_its_legs_on_the_floor_and_then_catches_up)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        const TakeOff seen = jump(controller, "weight.amount", 1);
        cr_log_info("the hips dip %.2f m; the toes lag %.2f m", seen.dip, seen.lag);
        CHECK(seen.dip > 0.1f && seen.feet < 0.07f);
        CHECK(seen.late_lag < 0.12f);
        CHECK_NEAR(seen.apex, 4.2 * 4.2 / (2 * 9.8), 0.01);
        CHECK_NEAR(seen.hips_rise, seen.apex, 0.08);
    }
}

Test(flight, the_body_makes_most_of_a_low_jump_and_never_lags_without_weight)
{
    const TakeOff low = jump(AMBLE_CONTROLLER_LAYERED, "mover.jump_speed", 2.5f);
    CHECK(low.hips_rise > 0.7f * low.apex);
    CHECK(jump(AMBLE_CONTROLLER_LAYERED, "weight.amount", 0).lag < 0.03f);
}
