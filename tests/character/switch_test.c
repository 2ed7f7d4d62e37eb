// Changing a character's controller.
#include "character/actor.h"

#include "pack/pack_edit.h"
#include "support/check.h"

#include <amble/network.h>

#include <string.h>

static amble_archetype *switch_to(Actor *actor, uint32_t controller)
{
    const amble_archetype_desc desc = {.size = sizeof desc, .controller = controller, .pack = actor->pack};
    amble_archetype *other = amble_archetype_create(&desc, NULL);
    CHECK(amble_character_switch(actor->archetype, other, actor->character, NULL));
    actor->context.archetype = other;
    return other;
}

Test(controller_switch, an_action_plays_on_and_repeats_no_notify)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    edit_set_event(&arena, pack, clip_with_role(pack, "roll.left_foot"), "tuck", 0.1f, 0);
    edit_set_event(&arena, pack, clip_with_role(pack, "roll.right_foot"), "tuck", 0.1f, 0);
    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor_hold(&actor, 0.2f);
    actor.input.buttons = AMBLE_BUTTON_ROLL;
    amble_archetype *other = NULL;
    int tucks = 0;
    for (int tick = 0; tick < 40; tick++) {
        if (tick == 30)
            other = switch_to(&actor, AMBLE_CONTROLLER_LAYERED);
        actor_tick(&actor);
        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0; amble_character_event(actor.context.archetype, actor.character, i, &event); i++)
            tucks += strcmp(event.name, "tuck") == 0;
    }
    CHECK(actor.motion.mode == AMBLE_MODE_ROLL && tucks == 1);
    amble_archetype_destroy(other);
    actor_close(&actor);
    arena_free(&arena);
}

/// A snapshot's check takes the bytes that its own controller does not use for floats.
Test(controller_switch, the_new_controller_inherits_nothing_from_unused_bytes)
{
    for (uint32_t from = 0; from < CONTROLLER_COUNT; from++) {
        Actor actors[2];
        amble_archetype *others[2];
        for (int i = 0; i < 2; i++) {
            Actor *actor = &actors[i];
            actor_open(actor, NULL, from);
            actor_hold(actor, 0.1f);
            float *room = controller_data(actor->archetype, actor->character).cosmetic;
            for (size_t word = actor->archetype->controller->module.cosmetic_size / sizeof(float);
                 word < actor->archetype->list.controller_room / sizeof(float); word++)
                room[word] = (float)i;
            others[i] = switch_to(actor, (from + 2) % CONTROLLER_COUNT);
            actor_hold(actor, 0.1f);
        }
        CHECK(amble_character_hash(others[0], actors[0].character) ==
              amble_character_hash(others[1], actors[1].character));
        for (int i = 0; i < 2; i++) {
            amble_archetype_destroy(others[i]);
            actor_close(&actors[i]);
        }
    }
}
