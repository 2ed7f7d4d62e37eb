#include "core/starter/starter_set.h"

#include "core/starter/mannequin.h"

#include <string.h>

const Take *starter_find(const Starter *starter, const char *role)
{
    for (int i = 0; i < starter->take_count; i++)
        for (int j = 0; j < starter->takes[i].role_count; j++)
            if (strcmp(starter->takes[i].roles[j], role) == 0)
                return &starter->takes[i];
    return NULL;
}

static void add_named(Arena *arena, Starter *starter, Take take, const char *name)
{
    take.name = name;
    mannequin_drive_twists(&take);
    *ARENA_PUSH(arena, starter->takes, starter->take_count) = take;
}

void starter_add(Arena *arena, Starter *starter, Take take, const char *role, const char *variant)
{
    if (variant)
        *ARENA_PUSH(arena, take.roles, take.role_count) = arena_format(arena, "%s.%s", role, variant);
    if (!variant || !starter_find(starter, role))
        *ARENA_PUSH(arena, take.roles, take.role_count) = role;
    add_named(arena, starter, take, take.roles[0]);
}

void starter_add_montage(Arena *arena, Starter *starter, Take take, const char *name)
{
    for (int frame = 0; frame < take.frame_count; frame++)
        take.tags[frame] |= TAG_FIDGET | TAG_BLOCKED;
    add_named(arena, starter, take, name);
}

void starter_add_for_games(Arena *arena, Starter *starter, Take take, const char *role)
{
    *ARENA_PUSH(arena, take.roles, take.role_count) = role;
    starter_add_montage(arena, starter, take, role);
}
