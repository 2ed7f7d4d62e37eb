// Rolls, and the landings that lead to them, through the public API.
#include "actions/action_helpers.h"

#include "base/memory.h"

#include <amble/traversal.h>

Test(roll, goes_under_a_bar_and_keeps_its_head_out_of_a_wall)
{
    const TestBox boxes[] = {{.center = {0, 1.5f, 1}, .size = {4, 0.4f, 0.4f}}, block(3, 1)};
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    begin(&actor, &world, boxes, 2, (TestWorldOptions){0});
    press(&actor, AMBLE_BUTTON_ROLL);
    float lowest = INFINITY;
    while (actor.motion.mode == AMBLE_MODE_ROLL) {
        actor_tick(&actor);
        const Vec3 head = actor_bone(&actor, BONE_HEAD);
        CHECK(head.z < 1.95f && head.y > 0.08f);
        lowest = minimum(lowest, head.y);
    }
    CHECK(lowest < 0.3f);
    actor_hold(&actor, 1.5f);
    CHECK_NEAR(actor.motion.position[2], 1.7, 0.01);
    CHECK(!actor.motion.crouched);
    actor_close(&actor);
}

Test(roll, a_jump_pressed_just_before_its_end_waits_for_it)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
    actor_push(&actor, 0, 1);
    press(&actor, AMBLE_BUTTON_ROLL);
    finish(&actor, actor_tick);
    const float end = (float)world.time;
    for (int is_too_early = 0; is_too_early < 2; is_too_early++) {
        begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
        actor_push(&actor, 0, 1);
        press(&actor, AMBLE_BUTTON_ROLL);
        actor_hold(&actor, end - (float)world.time - (is_too_early ? 0.2f : 0.07f));
        press(&actor, AMBLE_BUTTON_JUMP);
        CHECK(actor.motion.mode == AMBLE_MODE_ROLL);
        actor_hold(&actor, 0.4f);
        CHECK(actor.motion.mode == (is_too_early ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR));
    }
    actor_close(&actor);
}

Test(roll, starts_on_the_first_tick_if_there_is_ground)
{
    for (int height = 0; height <= 2; height += 2) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
        test_world_open(&world, NULL, 0, (TestWorldOptions){.start.y = (float)height});
        actor_enter(&actor, &world);
        press(&actor, AMBLE_BUTTON_ROLL);
        CHECK(actor.motion.mode == (height == 0 ? AMBLE_MODE_ROLL : AMBLE_MODE_AIR));
        finish(&actor, actor_tick);
        CHECK(actor.motion.mode == AMBLE_MODE_GROUND && (actor.motion.position[2] > 1) == (height == 0));
        actor_close(&actor);
    }
}

Test(roll, starts_on_the_first_tick_under_a_hosts_mover_too)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor.input.buttons = AMBLE_BUTTON_ROLL;
    CHECK(!amble_act(&actor.context, actor.character, &actor.input));
    amble_follow(&actor.context, actor.character, &actor.input,
                 &(amble_motion){.size = sizeof(amble_motion)});
    actor.input.buttons = 0;
    CHECK(amble_act(&actor.context, actor.character, &actor.input));
    amble_character_motion(actor.character, &actor.motion);
    CHECK(actor.motion.mode == AMBLE_MODE_ROLL);
    actor_close(&actor);
}

Test(roll, follows_only_a_hard_landing_with_the_stick_held)
{
    const struct {
        float height, stick;
        uint32_t mode;
    } cases[] = {{3, 1, AMBLE_MODE_ROLL}, {3, 0, AMBLE_MODE_GROUND}, {2, 1, AMBLE_MODE_GROUND}};
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        begin(&actor, &world, NULL, 0, (TestWorldOptions){.start.y = cases[i].height});
        actor_push(&actor, 0, cases[i].stick);
        finish(&actor, tick_without_bones);
        CHECK(actor.motion.mode == cases[i].mode);
    }
    actor_close(&actor);
}

Test(roll, a_plain_landing_does_not_jerk_the_knee)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    actor.context.dt = 1.0f / 240;
    begin(&actor, &world, NULL, 0, (TestWorldOptions){.start.y = 2.6f});
    float last = 0;
    while (actor.motion.mode == AMBLE_MODE_AIR) {
        last = actor_bone(&actor, bone_mirror(BONE_LOWER_LEG)).z;
        actor_tick(&actor);
    }
    CHECK_NEAR(actor_bone(&actor, bone_mirror(BONE_LOWER_LEG)).z, last, 0.01);
    actor_close(&actor);
}
