// What a character must hold in a snapshot.
#include "character/character.h"

#include "character/gameplay_fields.h"
#include "graph/validate.h"
#include "pack/items.h"

static void validate_locomotion(Validator *validator, const amble_pack *pack, const Locomotion *locomotion)
{
    VALIDATE_ANY(validator, locomotion->state.facing);
    validate_index(validator, &locomotion->state.item, MAX_ITEMS);
    validate_flags(validator, &locomotion->state.is_known, &locomotion->state.foot_misplaced[SIDE_RIGHT]);
    VALIDATE_ANY(validator, locomotion->post.root.translation);
    VALIDATE_ANY(validator, locomotion->post.root.rotation);
    VALIDATE_ANY(validator, locomotion->post.root.is_on_feet);
    VALIDATE_ANY(validator, locomotion->post.aim.target);
    validate_flags(validator, &locomotion->post.in_action, &locomotion->post.steps_by_clip[SIDE_RIGHT]);
    VALIDATE_ANY(validator, locomotion->terrain.stairs.is_near);
    validate_flags(validator, &locomotion->terrain.is_open, &locomotion->terrain.has_scan);
    validate_flag(validator, &locomotion->root.springs);
    validate_flag(validator, &locomotion->history.any);
    VALIDATE_ANY(validator, locomotion->variant);
    validate_index(validator, &locomotion->had_input, 2);
    validate_index(validator, &locomotion->item, MAX_ITEMS);
    validate_index(validator, &locomotion->held.overlay, pack->overlay_count + 1);
}

static void validate_cosmetic(Validator *validator, const amble_pack *pack, const Cosmetic *cosmetic)
{
    correction_validate(validator, &cosmetic->correction);
    VALIDATE_ANY(validator, cosmetic->moved.crushing_body);
    validate_flags(validator, &cosmetic->moved.landed, &cosmetic->moved.crush_began);
    validate_flags(validator, &cosmetic->moved_was_seen, &cosmetic->needs_cut);
    VALIDATE_ANY(validator, cosmetic->change_count);
    validate_players(validator, &cosmetic->action_player, 1);
    validate_index(validator, &cosmetic->lod.level, AMBLE_DETAIL_NONE + 1);
    validate_flags(validator, &cosmetic->lod.is_fresh, &cosmetic->lod.has_last);
    validate_locomotion(validator, pack, &cosmetic->locomotion);
    validate_events(validator, &cosmetic->events, pack);
    validate_task_list(validator, &cosmetic->task_list);
}

void character_validate(Validator *validator, const amble_archetype *archetype,
                        const amble_character *character)
{
    validate_gameplay(validator, archetype, &character->gameplay);
    VALIDATE_ANY(validator, character->journal); // It is never taken from a copy.
    validate_cosmetic(validator, archetype->rig.pack, &character->cosmetic);
    for (int i = 0; i < archetype->list.count; i++) {
        const ModuleData data = module_data(archetype, character, i);
        if (archetype->list.modules[i]->validate && archetype_runs(archetype, i))
            archetype->list.modules[i]->validate(&data, validator);
    }
    inertializer_validate(validator, character_inertializer(archetype, character));
}
