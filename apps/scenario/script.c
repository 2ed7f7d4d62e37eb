#include "scenario/script.h"

Script script_start(const Scenario *scenario)
{
    return (Script){.scenario = scenario,
                    .overlay = "default",
                    .input = {.size = sizeof(amble_input), .view_yaw = scenario->start.yaw}};
}

static void obey(Script *script, const InputEntry *entry, float character_yaw)
{
    amble_input input = entry->input;
    if (!entry->sets_view) {
        input.view_yaw = script->input.view_yaw;
        input.view_pitch = script->input.view_pitch;
        if (entry->teleports)
            input.view_yaw +=
                entry->destination.yaw - (script->teleport ? script->teleport->yaw : character_yaw);
    }
    input.buttons |= entry->jumps ? AMBLE_BUTTON_JUMP : script->input.buttons & AMBLE_BUTTON_JUMP;
    input.buttons |= entry->rolls ? AMBLE_BUTTON_ROLL : script->input.buttons & AMBLE_BUTTON_ROLL;
    input.buttons |= entry->slides ? AMBLE_BUTTON_SLIDE : script->input.buttons & AMBLE_BUTTON_SLIDE;
    if (entry->first_person && input.facing != AMBLE_FACING_AIM)
        input.facing = AMBLE_FACING_FIRST_PERSON;
    script->input = input;
    script->overlay = entry->overlay;
    script->facts = entry->facts;
    script->view_rate = entry->view_rate;
    if (entry->teleports)
        script->teleport = &entry->destination;
}

void script_advance(Script *script, int tick, float character_yaw)
{
    const Scenario *scenario = script->scenario;
    script->teleport = NULL;
    script->first_entry = script->next_entry;
    script->input.buttons &= ~(uint32_t)(AMBLE_BUTTON_JUMP | AMBLE_BUTTON_ROLL | AMBLE_BUTTON_SLIDE);
    // The small margin keeps a time such as 0.1, which no double holds, in the tick that was meant.
    while (script->next_entry < scenario->entry_count &&
           ceil(scenario->entries[script->next_entry].time * scenario->hz - 1e-6) <= tick)
        obey(script, &scenario->entries[script->next_entry++], character_yaw);
    script->input.view_yaw = wrap_angle(script->input.view_yaw + (float)(script->view_rate / scenario->hz));
}
