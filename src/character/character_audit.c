// What a character must hold in a snapshot.
#include "replay/snapshot.h"

#include "base/memory.h"
#include "pack/items.h"

static void validate_mover(Validator *validator, const Mover *mover)
{
    VALIDATE_DOUBLES(validator, mover->position);
    validate_index(validator, &mover->mode, AMBLE_MODE_AIR + 1);
    validate_flags(validator, &mover->crouched, &mover->blocked);
    VALIDATE_DOUBLES(validator, mover->ground.height);
    VALIDATE_ANY(validator, mover->ground.body);
    VALIDATE_ANY(validator, mover->ground.surface);
    validate_index(validator, &mover->walls.count, WALL_CAPACITY + 1);
    validate_flags(validator, &mover->report.landed, &mover->report.jumped);
    VALIDATE_DOUBLES(validator, mover->platform.position);
    VALIDATE_ANY(validator, mover->takeoff_body);
    validate_flags(validator, &mover->jump_was_down, &mover->just_placed);
}

static void validate_intent(Validator *validator, const Intent *intent, int overlay_count)
{
    validate_index(validator, &intent->overlay, overlay_count);
    validate_index(validator, &intent->move.gait, AMBLE_GAIT_SPRINT + 1);
    validate_flags(validator, &intent->move.crouch, &intent->move.driven);
    validate_index(validator, &intent->facing, AMBLE_FACING_AIM + 1);
    validate_flags(validator, &intent->first_person, &intent->ragdoll);
}

static void validate_feet(Validator *validator, const Feet *feet)
{
    for (const Foot *foot = feet->feet; foot < feet->feet + SIDE_COUNT; foot++) {
        VALIDATE_DOUBLES(validator, foot->locked_sole.points);
        VALIDATE_ANY(validator, foot->locked_sole.body);
        VALIDATE_ANY(validator, foot->surface);
        validate_flag(validator, &foot->planted);
    }
    validate_flags(validator, &feet->anchored, &feet->started);
}

static void validate_action(Validator *validator, const Action *action)
{
    const bool drives = validate_flag(validator, &action->drives);
    const bool shows = validate_flag(validator, &action->shows);
    const int32_t mode =
        validate_range(validator, &action->mode, drives || shows ? AMBLE_MODE_TRAVERSE : 0, AMBLE_MODE_GETUP);
    validate_flag(validator, &action->off_feet);
    validate_players(validator, &action->player, 1);
    const bool may_lack_clip = !(drives || shows) || mode > AMBLE_MODE_ROLL;
    validate_require(validator, &action->player.clip,
                     may_lack_clip || validate_clip(validator, &action->player.clip) != NO_CLIP);
}

static void validate_mooring(Validator *validator, const BodyRelativeTransform *mooring)
{
    VALIDATE_DOUBLES(validator, mooring->position);
    VALIDATE_ANY(validator, mooring->body);
}

static void validate_traversal(Validator *validator, const Traversal *traversal)
{
    const TraversalPlan *plan = &traversal->plan;
    VALIDATE_DOUBLES(validator, plan->ledge.edge);
    VALIDATE_ANY(validator, plan->ledge.body);
    validate_index(validator, &plan->ledge.beyond, BEYOND_DROP + 1);
    validate_index(validator, &plan->kind, AMBLE_TRAVERSAL_HURDLE + 1);
    validate_index(validator, &plan->refusal, AMBLE_REFUSAL_LEDGE_LOST + 1);
    validate_index(validator, &plan->clip.clip, validator->clip_count);
    validate_index(validator, &plan->shown_clip, validator->clip_count);
    validate_index(validator, &plan->ends_on_ground, 2);
    validate_mooring(validator, &traversal->mooring);
}

static void validate_overlay(Validator *validator, const Overlay *overlay, int overlay_count)
{
    for (int i = 0; i < MAX_OVERLAY_BLENDS; i++) {
        validate_index(validator, &overlay->carriages[i].overlay, overlay_count);
        validate_index(validator, &overlay->carriages[i].hold, WEAPON_STANCES);
    }
    validate_index(validator, &overlay->count, MAX_OVERLAY_BLENDS + 1);
    validate_index(validator, &overlay->chosen, MAX_OVERLAY_BLENDS);
    validate_index(validator, &overlay->holding.overlay, overlay_count);
    validate_flag(validator, &overlay->shows);
}

static void validate_ragdoll(Validator *validator, const Ragdoll *ragdoll)
{
    VALIDATE_DOUBLES(validator, ragdoll->bodies.posture.hips);
    for (int i = 0; i < COUNT_OF(ragdoll->history.postures); i++)
        VALIDATE_DOUBLES(validator, ragdoll->history.postures[i].hips);
    validate_index(validator, &ragdoll->history.newer, 2);
    validate_index(validator, &ragdoll->history.has_any, 2);
    validate_index(validator, &ragdoll->state, RAGDOLL_FALLBACK + 1);
    validate_index(validator, &ragdoll->lying_side, LYING_COUNT);
    validate_flags(validator, &ragdoll->has_bodies, &ragdoll->stunned);
    validate_flags(validator, &ragdoll->shows_bodies, &ragdoll->is_cleared);
}

static void validate_body(Validator *validator, const Body *body)
{
    validate_flag(validator, &body->root.springs);
    validate_flag(validator, &body->history.any);
    validate_feet(validator, &body->feet);
    VALIDATE_ANY(validator, body->aim.target);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        validate_slot(validator, &body->slots[slot]);
    for (const WarpTarget *target = body->warp_targets; target < body->warp_targets + MAX_WARP_TARGETS;
         target++) {
        validate_mooring(validator, &target->mooring);
        VALIDATE_DOUBLES(validator, target->position);
        validate_index(validator, &target->turns, 2);
    }
    validate_action(validator, &body->action);
    validate_index(validator, &body->roll.clip, validator->clip_count);
    validate_traversal(validator, &body->traversal);
    validate_index(validator, &body->item, MAX_ITEMS);
    VALIDATE_ANY(validator, body->variant_turn);
    validate_index(validator, &body->was_pushed, 2);
}

void character_validate(Validator *validator, const amble_archetype *archetype,
                        const amble_character *character)
{
    const int overlay_count = archetype->rig.pack->overlay_count + 1; // With the default.
    validate_mover(validator, &character->mover);
    validate_intent(validator, &character->intent, overlay_count);
    validate_flags(validator, &character->travel.landed, &character->travel.jumped);
    validate_flags(validator, &character->travel_was_seen, &character->left_to_host);
    VALIDATE_ANY(validator, character->bad_inputs);
    validate_index(validator, &character->detail.level, AMBLE_DETAIL_NONE + 1);
    validate_flags(validator, &character->detail.is_fresh, &character->detail.has_poses);
    validate_body(validator, &character->body);
    validate_overlay(validator, &character->body.overlay, overlay_count);
    validate_ragdoll(validator, &character->ragdoll);
    validate_events(validator, &character->events, archetype->rig.pack);
    validate_task_list(validator, &character->task_list);
    archetype->controller->validator(validator, archetype->setup,
                                     character_controller_state((amble_character *)character));
    inertializer_validate(validator, character_inertializer((amble_character *)character));
}
