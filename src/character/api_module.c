// The calls of <amble/module.h> by which a game reaches its modules between ticks.
#include "character/character.h"

bool amble_character_module(const amble_archetype *archetype, amble_character *character, const char *name,
                            amble_module_data *data)
{
    const GameModules *modules = &archetype->game;
    for (int i = 0; name && i < modules->count; i++) {
        if (strcmp(modules->list[i].desc.name, name) != 0)
            continue;
        const ModuleData found = module_data(archetype, character, modules->first + i);
        const amble_module_data ours = game_module_data(&found, &character->gameplay.action);
        sized_write(data, &ours, sizeof ours);
        return true;
    }
    return false;
}

bool amble_character_check_modules(const amble_archetype *archetype, const amble_character *character,
                                   amble_error *error)
{
    const GameModules *modules = &archetype->game;
    for (int i = 0; i < modules->count; i++)
        if (!game_module_check(&modules->list[i],
                               module_data(archetype, character, modules->first + i).cosmetic, error))
            return false;
    return true;
}
