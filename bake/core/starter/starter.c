#include "core/starter/starter.h"

#include "core/starter/catalog.h"

Starter starter_create(Arena *arena)
{
    Starter starter = {.rig = mannequin_rig(arena)};
    catalog_add_standing(arena, &starter);
    catalog_add_locomotion(arena, &starter);
    catalog_add_airborne(arena, &starter);
    catalog_add_traversal(arena, &starter);
    catalog_add_roll(arena, &starter);
    catalog_add_getups(arena, &starter);
    catalog_add_sword(arena, &starter);
    catalog_add_unarmed_combat(arena, &starter);
    return starter;
}
