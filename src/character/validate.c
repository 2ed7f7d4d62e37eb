// What a character must hold in a snapshot.
#include "character/character.h"

#include "graph/validate.h"
#include "pack/items.h"

static void validate_mover(Validator *validator, const Mover *mover)
{
    VALIDATE_DOUBLES(validator, mover->position);
    validate_index(validator, &mover->mode, AMBLE_MODE_AIR + 1);
    validate_flags(validator, &mover->crouched, &mover->is_thrown);
    VALIDATE_DOUBLES(validator, mover->ground.height);
    VALIDATE_ANY(validator, mover->ground.body);
    VALIDATE_ANY(validator, mover->ground.surface);
    validate_index(validator, &mover->walls.count, WALL_CAPACITY + 1);
    VALIDATE_ANY(validator, mover->report.crushing_body);
    validate_flags(validator, &mover->report.landed, &mover->report.crowded);
    VALIDATE_ANY(validator, mover->base);
    VALIDATE_ANY(validator, mover->touched);
    validate_flag(validator, &mover->jump.was_down);
    validate_index(validator, &mover->bodies.count, NEAR_BODY_CAPACITY + 1);
    for (int i = 0; i < NEAR_BODY_CAPACITY; i++) {
        VALIDATE_DOUBLES(validator, mover->bodies.list[i].frame.position);
        VALIDATE_ANY(validator, mover->bodies.list[i].number);
    }
}

static void validate_intent(Validator *validator, const Intent *intent, int overlay_count)
{
    validate_index(validator, &intent->overlay, overlay_count);
    VALIDATE_ANY(validator, intent->facts);
    validate_index(validator, &intent->move.gait, AMBLE_GAIT_SPRINT + 1);
    validate_flags(validator, &intent->move.crouch, &intent->move.flies);
    validate_index(validator, &intent->facing, AMBLE_FACING_AIM + 1);
    validate_flags(validator, &intent->first_person, &intent->ragdoll);
}

static void validate_action(Validator *validator, const amble_archetype *archetype, const ActionState *action)
{
    const bool is_active = validate_flag(validator, &action->is_active);
    validate_require(validator, &action->drives, is_active || !validate_flag(validator, &action->drives));
    const int owner = validate_index(validator, &action->owner, archetype->list.count);
    validate_require(validator, &action->owner,
                     !is_active || archetype->list.modules[owner]->kind == MODULE_ACTION);
    uint32_t mode;
    validate_any(validator, &action->mode, sizeof mode, &mode);
    const GameModule *games = game_module_at(&archetype->game, (uint32_t)owner);
    validate_require(validator, &action->mode, games ? mode == games->desc.mode : mode <= AMBLE_MODE_SLIDE);
    validate_index(validator, &action->pending_mode, AMBLE_MODE_GETUP + 1);
    validate_clip(validator, &action->clip);
    VALIDATE_ANY(validator, action->change_count);
    validate_flags(validator, &action->steers, &action->is_anchored);
}

static void validate_gameplay(Validator *validator, const amble_archetype *archetype,
                              const Gameplay *gameplay)
{
    validate_mover(validator, &gameplay->mover);
    VALIDATE_DOUBLES(validator, gameplay->teleport.from);
    VALIDATE_DOUBLES(validator, gameplay->teleport.to);
    VALIDATE_ANY(validator, gameplay->teleport.is_pending);
    montages_validate(validator, &gameplay->montages);
    path_validate(validator, &gameplay->path);
    interaction_validate(validator, &gameplay->interaction);
    validate_intent(validator, &gameplay->intent, archetype->rig.pack->overlay_count + 1);
    validate_action(validator, archetype, &gameplay->action);
    validate_index(validator, &gameplay->left_to_host, 2);
    VALIDATE_ANY(validator, gameplay->bad_inputs);
}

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
    VALIDATE_ANY(validator, cosmetic->moved.crushing_body);
    validate_flags(validator, &cosmetic->moved.landed, &cosmetic->moved.crush_began);
    validate_flags(validator, &cosmetic->moved_was_seen, &cosmetic->needs_cut);
    VALIDATE_ANY(validator, cosmetic->change_count);
    validate_players(validator, &cosmetic->action_player, 1);
    validate_index(validator, &cosmetic->lod.level, AMBLE_DETAIL_NONE + 1);
    validate_flags(validator, &cosmetic->lod.is_fresh, &cosmetic->lod.has_poses);
    validate_locomotion(validator, pack, &cosmetic->locomotion);
    validate_events(validator, &cosmetic->events, pack);
    validate_task_list(validator, &cosmetic->task_list);
}

void character_validate(Validator *validator, const amble_archetype *archetype,
                        const amble_character *character)
{
    validate_gameplay(validator, archetype, &character->gameplay);
    validate_cosmetic(validator, archetype->rig.pack, &character->cosmetic);
    for (int i = 0; i < archetype->list.count; i++) {
        const ModuleData data = module_data(archetype, character, i);
        if (archetype->list.modules[i]->validate && archetype_runs(archetype, i))
            archetype->list.modules[i]->validate(&data, validator);
    }
    inertializer_validate(validator, character_inertializer(archetype, character));
}
