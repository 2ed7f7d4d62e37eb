#include "playground/combat.h"

#include "base/memory.h"

#include <amble/overlay.h>
#include <string.h>

static const float QUICK_BLEND = 0.08f; ///< Seconds.
static const float SLOW_BLEND = 0.6f;

static void play(const Simulation *simulation, const char *clip, amble_montage montage)
{
    montage.size = sizeof montage;
    montage.clip = (uint32_t)amble_pack_find_clip(simulation->pack, clip);
    amble_montage_play(simulation->archetype, simulation->character, &montage, NULL);
}

/// A press during one cut of the combo queues the next.
static void go_on(const Simulation *simulation, const char *section)
{
    static const char *const CUTS[] = {"first", "second", "third"};
    for (int i = 0; section && i + 1 < COUNT_OF(CUTS); i++)
        if (strcmp(section, CUTS[i]) == 0)
            amble_montage_queue(simulation->archetype, simulation->character, AMBLE_SLOT_FULL_BODY, CUTS[i],
                                CUTS[i + 1], AMBLE_ENDING_DEFAULT, NULL);
}

static void attack(const Simulation *simulation, const Controls *controls)
{
    amble_held held = {.size = sizeof held};
    const bool has_sword = amble_character_held(simulation->character, &held) &&
                           (int32_t)held.overlay == amble_pack_find_overlay(simulation->pack, "sword");
    const bool moves = controls_push_stick(controls);
    const bool is_free = simulation->motion.mode == AMBLE_MODE_GROUND && !controls->on[ACTION_CROUCH];
    if (has_sword && is_free && moves && controls->on[ACTION_SPRINT])
        play(simulation, "sword.leap", (amble_montage){.root_motion = 1});
    else if (has_sword && is_free && !moves)
        play(simulation, "sword.combo", (amble_montage){.root_motion = 1, .section = "first"});
    else
        play(simulation, has_sword ? "sword.swipe" : "punch",
             (amble_montage){.slot = moves || !is_free ? AMBLE_SLOT_UPPER_BODY : AMBLE_SLOT_FULL_BODY,
                             .blend_in = QUICK_BLEND});
}

void combat_obey(const Simulation *simulation, const Controls *controls)
{
    static const char *const FLINCHES[] = {"flinch.front", "flinch.left", "flinch.back", "flinch.right"};
    amble_montage_state state = {.size = sizeof state};
    const bool plays =
        amble_montage_read(simulation->archetype, simulation->character, AMBLE_SLOT_FULL_BODY, &state);
    const bool is_dead = plays && (int32_t)state.clip == amble_pack_find_clip(simulation->pack, "death");
    if (controls->pressed[ACTION_DIE] && is_dead)
        amble_montage_stop(simulation->character, AMBLE_SLOT_FULL_BODY, SLOW_BLEND);
    else if (controls->pressed[ACTION_DIE])
        play(simulation, "death", (amble_montage){.root_motion = 1, .ending = AMBLE_ENDING_HOLD});
    else if (controls->pressed[ACTION_ATTACK] && plays)
        go_on(simulation, state.section);
    else if (controls->pressed[ACTION_ATTACK])
        attack(simulation, controls);
    if (controls->pressed[ACTION_FLINCH])
        play(simulation, FLINCHES[simulation->tick_count % COUNT_OF(FLINCHES)],
             (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = -1, .blend_out = QUICK_BLEND});
}
