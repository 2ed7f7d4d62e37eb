// The calls of <amble/overlay.h> that read a character.
#include "character/character.h"

#include "base/float_mode.h"
#include "base/memory.h"
#include "pose/layering.h"

#include <amble/overlay.h>

#include <string.h>

bool amble_character_held(const amble_character *character, amble_held *held)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_held(character, held));
    const HeldItem *item = &character->cosmetic.locomotion.held;
    if (item->presence == 0)
        return false;
    amble_held ours = {.overlay = item->overlay, .presence = item->presence, .aiming = item->aiming};
    memcpy(&ours.model, &character->cosmetic.locomotion.socket, sizeof ours.model);
    sized_write(held, &ours, sizeof ours);
    return true;
}

float amble_character_overlay_weight(const amble_archetype *archetype, const amble_character *character,
                                     uint32_t joint)
{
    const RigBinding *rig = &archetype->rig;
    if (joint >= (uint32_t)rig->pack->skeleton.joint_count)
        return 0;
    return character->cosmetic.locomotion.overlay_layers[layer_of_part(rig->parts.parts[joint])];
}
