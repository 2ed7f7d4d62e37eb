// The pose under ceilings, and in a capsule that is crouched in the air.
#include "actions/action_helpers.h"

#include "base/memory.h"

/// The mannequin's crown is this far above its head joint, in metres.
static const float SKULL = 0.15f;

static TestBox ceiling_at(float height)
{
    return (TestBox){.center = {0, height + 0.25f, 0}, .size = {40, 0.5f, 40}};
}

/// The greatest height of the head joint over some time, and a check that every joint stays clear.
static float highest_head(Actor *actor, float seconds)
{
    float highest = 0;
    for (int left = (int)(seconds / actor->context.dt); left > 0; left--) {
        actor_tick(actor);
        highest = maximum(highest, actor_bone(actor, BONE_HEAD).y);
        CHECK(actor_depth(actor) < 0.03f);
    }
    return highest;
}

Test(headroom, jumps_and_rolls_stay_under_any_ceiling)
{
    const float heights[] = {1.25f, 1.5f, 1.85f, 2.2f};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, NULL, controller);
        for (int i = 0; i < 4 * COUNT_OF(heights); i++) {
            const TestBox ceiling = ceiling_at(heights[i / 4]);
            begin(&actor, &world, &ceiling, 1, (TestWorldOptions){.as_mesh = controller % 2});
            actor_push(&actor, 0, (float)(i % 2));
            actor_hold(&actor, 1);
            press(&actor, i % 4 < 2 ? AMBLE_BUTTON_JUMP : AMBLE_BUTTON_ROLL);
            CHECK(highest_head(&actor, 1.8f) < heights[i / 4] - SKULL / 2);
        }
        actor_close(&actor);
    }
}

Test(headroom, a_crouch_in_the_air_fits_its_capsule_with_no_ceiling_near)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, NULL, controller);
        begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
        press(&actor, AMBLE_BUTTON_JUMP);
        actor.input.buttons = AMBLE_BUTTON_CROUCH;
        actor_hold(&actor, 0.3f);
        for (; actor.motion.mode == AMBLE_MODE_AIR; actor_tick(&actor))
            CHECK(actor_bone(&actor, BONE_HEAD).y - actor.motion.position[1] < 1.2f - SKULL / 2);
        actor_close(&actor);
    }
}

Test(headroom, a_ducked_walk_keeps_its_stride)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    float strides[2] = {0};
    float heads[2] = {0};
    for (int low = 0; low < 2; low++) {
        const TestBox ceiling = ceiling_at(low ? 1.22f : 1.7f);
        begin(&actor, &world, &ceiling, 1, (TestWorldOptions){0});
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 1.5f);
        for (int tick = 0; tick < 120; tick++, actor_tick(&actor)) {
            strides[low] = maximum(strides[low], actor_bone(&actor, BONE_FOOT).z -
                                                     actor_bone(&actor, bone_mirror(BONE_FOOT)).z);
            heads[low] = maximum(heads[low], actor_bone(&actor, BONE_HEAD).y);
        }
    }
    CHECK(heads[1] < heads[0] - 0.05f);
    CHECK_NEAR(strides[1], strides[0], 0.02);
    actor_close(&actor);
}

Test(headroom, a_crouch_keeps_its_head_out_of_a_sloping_roof)
{
    const TestBox roof = {.center = {0, 1.5f, 3}, .size = {8, 0.2f, 5}, .slope = -50};
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, &roof, 1, (TestWorldOptions){0});
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    actor_push(&actor, 0, 1);
    for (int tick = 0; tick < 240; tick++, actor_tick(&actor))
        CHECK(test_box_depth(&world, 0, actor_bone(&actor, BONE_HEAD)) < 0);
    CHECK(vec3_length(vec3_load(actor.motion.velocity)) == 0);
    actor_close(&actor);
}

Test(headroom, a_press_is_ducked_under_and_then_reported_once_at_any_lod)
{
    TestBox press = ceiling_at(3);
    press.velocity.y = -1.5f;
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    for (uint32_t lod = AMBLE_DETAIL_FULL; lod <= AMBLE_DETAIL_NONE; lod++) {
        begin(&actor, &world, &press, 1, (TestWorldOptions){0});
        amble_character_set_detail(actor.character, lod);
        int crushes = 0;
        while (world.time < 1.5) {
            actor_tick(&actor);
            CHECK(lod != AMBLE_DETAIL_FULL || crushes > 0 || actor_depth(&actor) < 0.01f);
            amble_event event = {.size = sizeof event};
            for (uint32_t i = 0; amble_character_event(actor.archetype, actor.character, i, &event); i++) {
                if (event.kind != AMBLE_EVENT_CRUSH)
                    continue;
                crushes++;
                CHECK_TEXT(event.name, "crush");
                CHECK(event.body == world.bodies[0] && actor.motion.crouched);
                CHECK_NEAR(world.time, (3 - 1.2) / 1.5, 0.035);
            }
        }
        CHECK(crushes == 1);
    }
    actor_close(&actor);
}
