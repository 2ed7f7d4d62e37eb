#include "actions/action_helpers.h"

TestBox block(float height, float depth)
{
    return (TestBox){.center = {0, height / 2, 2 + depth / 2}, .size = {4, height, depth}};
}

void begin(Actor *actor, TestWorld *world, const TestBox *boxes, int count, TestWorldOptions options)
{
    if (actor->world)
        test_world_close(actor->world);
    test_world_open(world, boxes, count, options);
    amble_character_destroy(actor->archetype, actor->character);
    actor->character = amble_character_create(actor->archetype, NULL, NULL);
    actor->input = (amble_input){.size = sizeof actor->input};
    actor_enter(actor, world);
    actor_tick(actor);
}

void press(Actor *actor, uint32_t button)
{
    actor->input.buttons = button;
    actor_tick(actor);
    actor->input.buttons = 0;
}

void tick_without_bones(Actor *actor)
{
    test_world_move_boxes(actor->world, actor->context.dt);
    amble_move(&actor->context, actor->character, &actor->input);
    amble_animate(&actor->context, actor->character);
    amble_character_motion(actor->character, &actor->motion);
}

void finish(Actor *actor, void (*tick)(Actor *))
{
    const uint32_t mode = actor->motion.mode;
    for (float time = 0; actor->motion.mode == mode; time += actor->context.dt) {
        CHECK(time < 5);
        tick(actor);
    }
}
