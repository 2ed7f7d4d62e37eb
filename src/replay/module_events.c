#include "replay/module_events.h"

static uint32_t *waiting_in(const amble_archetype *archetype, const amble_character *character, int index)
{
    GameModuleState *state = module_data(archetype, character, archetype->game.first + index).cosmetic;
    return &state->pending_events;
}

size_t module_events_write(const amble_archetype *archetype, const amble_character *character, char *list)
{
    size_t size = 0;
    for (int i = 0; i < archetype->game.count; i++) {
        const amble_module *module = &archetype->game.list[i].desc;
        for (uint32_t event = 0; event < module->event_count; event++) {
            if (!(*waiting_in(archetype, character, i) >> event & 1))
                continue;
            const size_t sizes[] = {strlen(module->name) + 1, strlen(module->events[event]) + 1};
            if (sizes[0] + sizes[1] > MODULE_EVENTS_ROOM - size)
                return size;
            memcpy(list + size, module->name, sizes[0]);
            memcpy(list + size + sizes[0], module->events[event], sizes[1]);
            size += sizes[0] + sizes[1];
        }
    }
    return size;
}

void module_events_give(const amble_archetype *archetype, amble_character *character, const char *list,
                        size_t size)
{
    for (const char *name = list; name < list + size;) {
        const char *event_name = name + strlen(name) + 1;
        if (event_name == list + size)
            return;
        for (int i = 0; i < archetype->game.count; i++) {
            const amble_module *module = &archetype->game.list[i].desc;
            for (uint32_t event = 0; event < module->event_count; event++)
                if (strcmp(module->name, name) == 0 && strcmp(module->events[event], event_name) == 0)
                    *waiting_in(archetype, character, i) |= 1u << event;
        }
        name = event_name + strlen(event_name) + 1;
    }
}
