#include "core/starter/starter.h"

#include "core/starter/catalog.h"

Starter starter_begin(Arena *arena, StarterStyle style)
{
    Starter starter = {.rig = mannequin_rig(arena), .style = style};
    catalog_add_standing(arena, &starter);
    return starter;
}

void starter_complete(Arena *arena, Starter *starter)
{
    if (starter_find(starter, "walk.cycle.forward"))
        return;
    catalog_add_locomotion(arena, starter);
    catalog_add_airborne(arena, starter);
    catalog_add_traversal(arena, starter);
    catalog_add_roll(arena, starter);
    catalog_add_getups(arena, starter);
    catalog_add_sword(arena, starter);
    catalog_add_unarmed_combat(arena, starter);
    catalog_add_slide(arena, starter);
    catalog_add_ladder(arena, starter);
    catalog_add_swimming(arena, starter);
    catalog_add_interactions(arena, starter);
}

Starter starter_create(Arena *arena, StarterStyle style)
{
    Starter starter = starter_begin(arena, style);
    starter_complete(arena, &starter);
    return starter;
}

void starter_add_item(Arena *arena, Starter *starter, const WeaponCarry *carry)
{
    catalog_add_armed_idle(arena, starter, carry);
    catalog_add_armed_locomotion(arena, starter, carry);
}

Starter starter_create_with_items(Arena *arena, StarterStyle style)
{
    Starter starter = starter_create(arena, style);
    for (int i = 0; i < WEAPON_CARRIES; i++) {
        const WeaponCarry carry = weapon_carry(arena, starter.rig, i);
        starter_add_item(arena, &starter, &carry);
    }
    return starter;
}
