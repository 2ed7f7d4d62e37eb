/// A game's own modules, as a set: what must hold among them, and their place in an archetype's list.
#ifndef AMBLE_CHARACTER_GAME_MODULES_H
#define AMBLE_CHARACTER_GAME_MODULES_H

#include "character/modules.h"
#include "game/game_module.h"

typedef struct GameModules {
    GameModule *list;
    int count;
    int first; ///< The index of the first among all of the archetype's modules.
} GameModules;

/// Checks and wraps the game's descriptors. The allocator is a Region's.
bool game_modules_wrap(GameModules *modules, const amble_module *const *given, uint32_t count,
                       const amble_allocator *allocator, amble_error *error);

/// Lists the built-in modules and then the game's, whose names and settings' names must be new.
bool game_modules_list(GameModules *modules, ModuleList *list, amble_error *error);

/// A ModuleList's `game_hash`, with one more module at the end of the list. It is never 0.
uint32_t game_modules_hash_with(uint32_t hash, const GameModule *module);

/// The game's module at an index among all of the archetype's, or NULL.
static inline GameModule *game_module_at(const GameModules *modules, uint32_t index)
{
    const uint32_t own = index - (uint32_t)modules->first;
    return own < (uint32_t)modules->count ? &modules->list[own] : NULL;
}

#endif
