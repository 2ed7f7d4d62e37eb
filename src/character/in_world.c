// The public calls that copy a character's capsule into the built-in world, where others collide with it.
#include "character/character.h"

#include "base/float_mode.h"
#include "world/world.h"

uint32_t amble_world_add_character(amble_world *world, const amble_archetype *archetype,
                                   const amble_character *character, amble_error *error)
{
    const uint32_t number = world_add_character(world, error);
    amble_world_update_character(world, number, archetype, character);
    return number;
}

bool amble_world_update_character(amble_world *world, uint32_t number, const amble_archetype *archetype,
                                  const amble_character *character)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_world_update_character(world, number, archetype, character));
    const Mover *mover = &character->gameplay.mover;
    return world_place_character(world, number,
                                 mover_capsule(mover, archetype_settings(archetype, MOVER_INDEX)),
                                 mover->base_velocity);
}
