// Heavy landings and half turns on the distance controller.
#include "controllers/assets.h"
#include "controllers/distance_fixture.h"

TestSuite(distance_assets, .init = open_actor, .fini = close_actor);

/// A fall of h metres lands at the root of 2 g h: 4.4 m/s from 1 m, 7.7 from 3 m and 10.8 from 6 m.
Test(distance_assets, a_landing_goes_from_light_to_heavy_between_5_and_10_metres_a_second)
{
    const float cases[][2] = {{1, 0}, {3, 0.53f}, {6, 1}};
    for (int i = 0; i < 3; i++) {
        lift(cases[i][0]);
        actor_hold(&actor, sqrtf(2 * cases[i][0] / 9.81f) + 0.2f);
        CHECK_NEAR(role_weight(&actor, "stand.land.heavy") / role_weight(&actor, "stand.land"), cases[i][1],
                   0.05);
        come_to_rest();
    }
}

Test(distance_assets, a_wide_turn_of_the_view_takes_one_half_turn_that_ends_on_it)
{
    const float turns[] = {175, -140};
    for (int i = 0; i < 2; i++) {
        actor.input.view_yaw += turns[i] * DEGREES;
        CHECK(peak_role_weight(&actor, "_90", 0.4f) == 0);
        CHECK(role_weight(&actor, turns[i] > 0 ? "turn.left_180" : "turn.right_180") > 0.99f);
        CHECK(peak_role_weight(&actor, "_90", 3) == 0);
        CHECK_NEAR(root_yaw(), 0, 5 * DEGREES);
    }
}

Test(distance_assets, a_half_turn_takes_over_when_the_view_outruns_a_quarter_turn)
{
    actor.input.view_yaw = 70 * DEGREES;
    CHECK(peak_role_weight(&actor, "_180", 0.2f) == 0 && role_weight(&actor, "left_90") > 0);
    actor.input.view_yaw = 170 * DEGREES;
    CHECK(peak_role_weight(&actor, "left_180", 3) > 0.99f);
    CHECK_NEAR(root_yaw(), 0, 5 * DEGREES);
}
