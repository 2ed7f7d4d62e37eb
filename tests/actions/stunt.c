#include "actions/stunt.h"

StageBox block(float height, float depth)
{
    return (StageBox){.center = {0, height / 2, 2 + depth / 2}, .size = {4, height, depth}};
}

void begin(Actor *actor, Stage *stage, const StageBox *boxes, int count, StageOptions options)
{
    if (actor->stage)
        stage_close(actor->stage);
    stage_open(stage, boxes, count, options);
    amble_character_destroy(actor->archetype, actor->character);
    actor->character = amble_character_create(actor->archetype, NULL, NULL);
    actor->input = (amble_input){.size = sizeof actor->input};
    actor_enter(actor, stage);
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
    stage_move_boxes(actor->stage, actor->context.dt);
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
