/// The list of starter clips, which each catalog_*.c adds to and starter_create returns.
#ifndef AMBLE_CORE_STARTER_STARTER_SET_H
#define AMBLE_CORE_STARTER_STARTER_SET_H

#include "core/rig/rig.h"
#include "core/starter/style.h"

typedef struct Starter {
    const Rig *rig; ///< The mannequin, with its mesh.
    StarterStyle style;
    Take *takes;
    int take_count;
} Starter;

/// The take that has a role, or NULL.
const Take *starter_find(const Starter *starter, const char *role);

/// Gives a take the role "role.variant", and "role" too if no take has that yet. The variant may be NULL.
void starter_add(Arena *arena, Starter *starter, Take take, const char *role, const char *variant);

/// Adds a take that has no role, and that only a montage plays.
void starter_add_montage(Arena *arena, Starter *starter, Take take, const char *name);

/// Adds a take whose role is one that only a game plays.
void starter_add_for_games(Arena *arena, Starter *starter, Take take, const char *role);

#endif
