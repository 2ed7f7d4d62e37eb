// What a character must hold in a snapshot.
#include "character/snapshot.h"

#include "base/memory.h"
#include "pack/items.h"

static void audit_mover(Audit *audit, const Mover *mover)
{
    AUDIT_DOUBLES(audit, mover->position);
    audit_index(audit, &mover->mode, AMBLE_MODE_AIR + 1);
    audit_flags(audit, &mover->crouched, &mover->blocked);
    AUDIT_DOUBLES(audit, mover->ground.height);
    AUDIT_ANY(audit, mover->ground.body);
    AUDIT_ANY(audit, mover->ground.surface);
    audit_index(audit, &mover->walls.count, WALL_CAPACITY + 1);
    audit_flags(audit, &mover->report.landed, &mover->report.jumped);
    AUDIT_DOUBLES(audit, mover->platform.position);
    AUDIT_ANY(audit, mover->takeoff_body);
    audit_flags(audit, &mover->jump_was_down, &mover->just_placed);
}

static void audit_intent(Audit *audit, const Intent *intent, int overlay_count)
{
    audit_index(audit, &intent->overlay, overlay_count);
    audit_index(audit, &intent->move.gait, AMBLE_GAIT_SPRINT + 1);
    audit_flags(audit, &intent->move.crouch, &intent->move.driven);
    audit_index(audit, &intent->facing, AMBLE_FACING_AIM + 1);
    audit_flags(audit, &intent->first_person, &intent->ragdoll);
}

static void audit_feet(Audit *audit, const Feet *feet)
{
    for (const Foot *foot = feet->feet; foot < feet->feet + SIDE_COUNT; foot++) {
        AUDIT_DOUBLES(audit, foot->anchor.points);
        AUDIT_ANY(audit, foot->anchor.body);
        AUDIT_ANY(audit, foot->surface);
        audit_flag(audit, &foot->planted);
    }
    audit_flags(audit, &feet->anchored, &feet->started);
}

static void audit_action(Audit *audit, const Action *action)
{
    const bool drives = audit_flag(audit, &action->drives);
    const bool shows = audit_flag(audit, &action->shows);
    const int32_t mode =
        audit_range(audit, &action->mode, drives || shows ? AMBLE_MODE_TRAVERSE : 0, AMBLE_MODE_GETUP);
    audit_flag(audit, &action->off_feet);
    audit_players(audit, &action->player, 1);
    const bool may_lack_clip = !(drives || shows) || mode > AMBLE_MODE_ROLL;
    audit_require(audit, &action->player.clip,
                  may_lack_clip || audit_clip(audit, &action->player.clip) != NO_CLIP);
}

static void audit_mooring(Audit *audit, const Mooring *mooring)
{
    AUDIT_DOUBLES(audit, mooring->position);
    AUDIT_ANY(audit, mooring->body);
}

static void audit_traversal(Audit *audit, const Traversal *traversal)
{
    const Route *route = &traversal->route;
    AUDIT_DOUBLES(audit, route->ledge.edge);
    AUDIT_ANY(audit, route->ledge.body);
    audit_index(audit, &route->ledge.beyond, BEYOND_DROP + 1);
    audit_index(audit, &route->kind, AMBLE_TRAVERSAL_HURDLE + 1);
    audit_index(audit, &route->refusal, AMBLE_REFUSAL_LEDGE_LOST + 1);
    audit_index(audit, &route->clip.clip, audit->clip_count);
    audit_index(audit, &route->shown_clip, audit->clip_count);
    audit_index(audit, &route->ends_on_ground, 2);
    audit_mooring(audit, &traversal->mooring);
}

static void audit_overlay(Audit *audit, const Overlay *overlay, int overlay_count)
{
    for (int i = 0; i < MAX_CARRIAGES; i++) {
        audit_index(audit, &overlay->carriages[i].overlay, overlay_count);
        audit_index(audit, &overlay->carriages[i].hold, HOLD_COUNT);
    }
    audit_index(audit, &overlay->count, MAX_CARRIAGES + 1);
    audit_index(audit, &overlay->chosen, MAX_CARRIAGES);
    audit_index(audit, &overlay->holding.overlay, overlay_count);
    audit_flag(audit, &overlay->shows);
}

static void audit_ragdoll(Audit *audit, const Ragdoll *ragdoll)
{
    AUDIT_DOUBLES(audit, ragdoll->bodies.placing.hips);
    for (int i = 0; i < COUNT_OF(ragdoll->sightings.placings); i++)
        AUDIT_DOUBLES(audit, ragdoll->sightings.placings[i].hips);
    audit_index(audit, &ragdoll->sightings.newer, 2);
    audit_index(audit, &ragdoll->sightings.has_any, 2);
    audit_index(audit, &ragdoll->stage, RAGDOLL_FAINTED + 1);
    audit_index(audit, &ragdoll->lie, LIE_COUNT);
    audit_flags(audit, &ragdoll->has_bodies, &ragdoll->stunned);
    audit_flags(audit, &ragdoll->shows_bodies, &ragdoll->is_cleared);
}

static void audit_body(Audit *audit, const Body *body)
{
    audit_flag(audit, &body->root.springs);
    audit_flag(audit, &body->history.any);
    audit_feet(audit, &body->feet);
    AUDIT_ANY(audit, body->aim.target);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        audit_slot(audit, &body->slots[slot]);
    for (const WarpTarget *target = body->warp_targets; target < body->warp_targets + MAX_WARP_TARGETS;
         target++) {
        audit_mooring(audit, &target->mooring);
        AUDIT_DOUBLES(audit, target->position);
        audit_index(audit, &target->turns, 2);
    }
    audit_action(audit, &body->action);
    audit_index(audit, &body->roll.clip, audit->clip_count);
    audit_traversal(audit, &body->traversal);
    audit_index(audit, &body->item, MAX_ITEMS);
    AUDIT_ANY(audit, body->variant_turn);
    audit_index(audit, &body->was_pushed, 2);
}

void character_audit(Audit *audit, const amble_archetype *archetype, const amble_character *character)
{
    const int overlay_count = archetype->puppet.pack->overlay_count + 1; // With the default.
    audit_mover(audit, &character->mover);
    audit_intent(audit, &character->intent, overlay_count);
    audit_flags(audit, &character->travel.landed, &character->travel.jumped);
    audit_flags(audit, &character->travel_was_seen, &character->left_to_host);
    AUDIT_ANY(audit, character->bad_inputs);
    audit_index(audit, &character->detail.level, AMBLE_DETAIL_NONE + 1);
    audit_flags(audit, &character->detail.is_fresh, &character->detail.has_poses);
    audit_body(audit, &character->body);
    audit_overlay(audit, &character->body.overlay, overlay_count);
    audit_ragdoll(audit, &character->ragdoll);
    audit_events(audit, &character->events, archetype->puppet.pack);
    audit_program(audit, &character->program);
    archetype->controller->audit(audit, archetype->setup,
                                 character_controller_state((amble_character *)character));
    inertializer_audit(audit, character_inertializer((amble_character *)character));
}
