#include "save/reload.h"

#include "actions/traversal/traversal.h"
#include "base/float_mode.h"

#include <amble/reload.h>

/// Where a traversal's clip has the capsule now.
static Point planned_position(const amble_archetype *archetype, const amble_character *character)
{
    const Traversal *traversal = built_in_gameplay(character, &TRAVERSAL_ACTION.module);
    const Root root = plan_root(&traversal->plan, archetype->rig.pack, character->gameplay.action.time);
    return ledge_to_world(&traversal->plan.ledge, root.position);
}

/// A traversal moves the capsule at once: to its end if its clip is gone, and else onto that clip's new path.
/// The body makes that up as it does a wrong prediction.
static void follow_capsule(const Succession *succession)
{
    amble_character *character = succession->character;
    Mover *mover = &character->gameplay.mover;
    if (character->gameplay.action.drives && owning_action(succession->to, character) == &TRAVERSAL_ACTION)
        mover->position =
            point_add(mover->position, point_sub(planned_position(succession->to, character),
                                                 planned_position(succession->from, succession->old)));
    const Vec3 jump = point_sub(mover->position, succession->old->gameplay.mover.position);
    Correction *correction = &character->cosmetic.correction;
    if (vec3_length(jump) > 0) {
        correction->offset.value = vec3_sub(correction->offset.value, jump);
        correction->has_offset = true;
    }
}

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
    const bool controller_goes_on = reload_cosmetic_state(succession);
    follow_capsule(succession);
    return reload_poses(succession, controller_goes_on, region, error);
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
