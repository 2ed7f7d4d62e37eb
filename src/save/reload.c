#include "save/reload.h"

#include "base/float_mode.h"

#include <amble/reload.h>

/// All that it allocates is the region's.
static bool succeed(const amble_archetype *from, const amble_archetype *to, const amble_character *old,
                    amble_character *character, const amble_allocator *region, amble_losses *losses,
                    amble_error *error)
{
    Succession *succession = memory_allocate(region, 1, sizeof *succession, error);
    amble_scratch *scratch = succession ? amble_scratch_create(region, error) : NULL;
    const StateSchema *schema = scratch ? schema_describe(from, FOR_ANY_PACK, region, error) : NULL;
    Transfer *transfer = schema ? transfer_create(schema, to, region, error) : NULL;
    if (!transfer || !transfer_apply(transfer, gameplay_values(old), character, losses, error))
        return false;
    journal_open(&character->journal);
    NOTE_CALL(character, NULL, GAME_RELOAD);
    if (from->controller != to->controller)
        character_restart_facing(to, character);
    *succession = (Succession){from, to, old, character, transfer, .scratch = scratch};
    joint_map_build(&succession->joints, &from->rig, &to->rig, scratch->poses);
    return reload_poses(succession, reload_cosmetic_state(succession), region, error);
}

amble_character *amble_character_reload(const amble_archetype *from, const amble_archetype *to,
                                        const amble_character *character, amble_losses *losses,
                                        amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_character *, amble_character_reload(from, to, character, losses, error));
    amble_character *successor = amble_character_create(to, NULL, error);
    Region region;
    region_open(&region, to->memory.host);
    if (successor && !succeed(from, to, character, successor, &region.allocator, losses, error)) {
        amble_character_destroy(to, successor);
        successor = NULL;
    }
    region_free(&region);
    return successor;
}
