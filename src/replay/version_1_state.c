// Keyframes, and what the host did between calls: teleports, restores, the LOD and a ragdoll's bodies.
#include "replay/version_1_migration.h"

#include "actions/ragdoll/ragdoll.h"
#include "actions/traversal/traversal.h"
#include "base/error.h"
#include "base/memory.h"
#include "character/gameplay_fields.h"

extern const Action ROLL_ACTION;

static const float SAME_TIME = 1e-3f; ///< Seconds. An action whose time moves by more has been restored.

typedef enum Way {
    TO_OLD,
    FROM_OLD
} Way;

static void carry(Way way, void *ours, void *old, size_t size)
{
    memcpy(way == TO_OLD ? old : ours, way == TO_OLD ? ours : old, size);
}

/// A member that means what it did in release 1.0. It does not compile if its size has changed.
#define CARRY(ours, old) \
    carry(way, &(ours), &(old), sizeof(char[sizeof(ours) == sizeof(old) ? (int)sizeof(old) : -1]))

static void carry_action(Way way, ActionState *ours, V1Action *old)
{
    CARRY(ours->mode, old->mode);
    CARRY(ours->clip, old->clip);
    CARRY(ours->time, old->time);
    CARRY(ours->rate, old->rate);
    CARRY(ours->blend_out, old->blend_out);
    CARRY(ours->just_ended, old->just_ended);
    CARRY(ours->drives, old->drives);
    CARRY(ours->is_active, old->is_active);
    CARRY(ours->off_feet, old->off_feet);
}

static void carry_traversal(Way way, Traversal *ours, V1Traversal *old)
{
    TraversalPlan *plan = &ours->plan;
    CARRY(plan->ledge.edge, old->edge);
    CARRY(plan->ledge.yaw, old->yaw);
    CARRY(plan->ledge.body, old->body);
    CARRY(plan->ledge.slope_x, old->slope_x);
    CARRY(plan->ledge.slope_z, old->slope_z);
    CARRY(plan->ledge.lean, old->lean);
    CARRY(plan->ledge.height, old->height);
    CARRY(plan->ledge.depth, old->depth);
    CARRY(plan->ledge.beyond, old->beyond);
    CARRY(plan->kind, old->kind);
    CARRY(plan->refusal, old->refusal);
    CARRY(plan->clip.clip, old->clip);
    CARRY(plan->clip.windows, old->windows);
    CARRY(plan->start_time, old->start_time);
    CARRY(plan->rate, old->rate);
    CARRY(plan->run_up, old->run_up);
    CARRY(plan->start.position, old->start_position);
    CARRY(plan->start.yaw, old->start_yaw);
    CARRY(plan->momentum, old->momentum);
    CARRY(plan->end, old->end);
    CARRY(plan->ends_on_ground, old->ends_on_ground);
    CARRY(plan->start_delay, old->start_delay);
    CARRY(ours->base.position, old->base_position);
    CARRY(ours->base.yaw, old->base_yaw);
    CARRY(ours->base.body, old->base_body);
    CARRY(ours->run_up_stick, old->run_up_stick);
    CARRY(ours->run_up_left, old->run_up_left);
}

static void carry_ragdoll(Way way, Ragdoll *ours, V1Ragdoll *old)
{
    CARRY(ours->bodies.pose.hips, old->hips);
    CARRY(ours->bodies.pose.rotations, old->rotations);
    CARRY(ours->bodies.velocity, old->velocity);
    CARRY(ours->bodies.spins, old->spins);
    CARRY(ours->state, old->state);
    CARRY(ours->lying_side, old->lying_side);
    CARRY(ours->limp_for, old->limp_for);
    CARRY(ours->cooldown, old->cooldown);
    CARRY(ours->still_for, old->still_for);
    CARRY(ours->time_since_physics, old->time_since_physics);
    CARRY(ours->flail_strength, old->flail_strength);
    CARRY(ours->flail_phase, old->flail_phase);
    CARRY(ours->hips_height, old->hips_height);
    CARRY(ours->getup_time, old->getup_time);
    CARRY(ours->slide, old->slide);
    CARRY(ours->has_bodies, old->has_bodies);
    CARRY(ours->was_written, old->was_written);
    CARRY(ours->host_has_bodies, old->host_has_bodies);
}

static ModuleData data_of(const Migration *migration, const Action *action)
{
    return module_data_of(migration->context.archetype, migration->character, &action->module);
}

static void carry_all(Way way, Migration *migration)
{
    V1Character *old = &migration->old;
    Gameplay *gameplay = &migration->character->gameplay;
    CARRY(gameplay->mover.mode, old->mover.mode);
    CARRY(gameplay->mover.crouched, old->mover.crouched);
    CARRY(gameplay->mover.ground.body, old->mover.ground_body);
    CARRY(gameplay->mover.just_teleported, old->mover.just_teleported);
    carry_action(way, &gameplay->action, &old->action);
    carry_traversal(way, data_of(migration, &TRAVERSAL_ACTION).gameplay, &old->traversal);
    carry_ragdoll(way, data_of(migration, &RAGDOLL_ACTION).gameplay, &old->ragdoll);
}

void v1_state_export(Migration *migration)
{
    const V1Motion *motion = &migration->record.motion;
    V1Mover *mover = &migration->old.mover;
    memcpy(mover->position, motion->position, sizeof mover->position);
    memcpy(mover->velocity, motion->velocity, sizeof mover->velocity);
    mover->yaw = motion->yaw;
    // Release 1.0 filled in the bodies as it went limp, so the host's first write is a change to those.
    const ModuleData ragdoll = data_of(migration, &RAGDOLL_ACTION);
    if (ragdoll_is_limp(ragdoll.gameplay))
        ragdoll_take_bodies(&ragdoll, &migration->character->gameplay.mover);
    carry_all(TO_OLD, migration);
}

/// A teleport takes the pose along. Any other change is a restore, whose patch holds all that goes with it.
static bool import_capsule(Migration *migration, const V1Mover *before, amble_error *error)
{
    const V1Mover *old = &migration->old.mover;
    if (same_bits(old, before, offsetof(V1Mover, mode)))
        return true;
    amble_character *character = migration->character;
    Mover *mover = &character->gameplay.mover;
    amble_motion motion = {.size = sizeof motion, .yaw = old->yaw};
    memcpy(motion.position, old->position, sizeof motion.position);
    memcpy(motion.velocity, old->velocity, sizeof motion.velocity);
    uint32_t faults = 0;
    motion = motion_read(&motion, mover, &faults);
    if (faults > 0)
        return FAIL(error, "the capsule is out of range");
    amble_placement placement = {.yaw = motion.yaw};
    memcpy(placement.position, motion.position, sizeof placement.position);
    if (old->just_teleported) {
        amble_character_teleport(character, &placement);
        modules_catch_up(migration->context.archetype, character);
    } else {
        mover_teleport(mover, point_load(motion.position), motion.yaw);
    }
    mover->velocity = vec3_load(motion.velocity);
    mover->base_velocity = VEC3_ZERO;
    return true;
}

static bool is_same_action(const amble_pack *pack, const ActionState *a, const ActionState *b)
{
    if (!a->is_active || !b->is_active)
        return a->is_active == b->is_active;
    const bool has_clips = a->clip != NO_CLIP && b->clip != NO_CLIP;
    return a->mode == b->mode && fabsf(a->time - b->time) <= SAME_TIME &&
           (a->clip == b->clip || (has_clips && clips_are_mirrored(pack, a->clip, b->clip)));
}

/// Cuts to the action, if it is not the one that was playing.
static void follow_action(Migration *migration, const ActionState *before)
{
    ActionState *action = &migration->character->gameplay.action;
    if (is_same_action(migration->context.archetype->rig.pack, action, before)) {
        action->clip = before->clip;
        return;
    }
    action->start_time = action->time;
    action->is_anchored = action->mode == AMBLE_MODE_TRAVERSE;
    action_note_change(action, CUT_TIME);
    const ModuleData data = data_of(migration, &TRAVERSAL_ACTION);
    const LedgeClips *clips = data.setup;
    for (int i = 0; action->is_anchored && i < clips->clip_count; i++)
        if (clips->clips[i].clip == action->clip)
            ((Traversal *)data.gameplay)->plan.rule_clips = 1u << i;
}

bool v1_state_import(Migration *migration, const V1Character *before, amble_error *error)
{
    const V1Character *old = &migration->old;
    amble_character *character = migration->character;
    ActionState *action = &character->gameplay.action;
    if (old->detail > AMBLE_DETAIL_NONE)
        return FAIL(error, "the level of detail is %u", old->detail);
    if (old->action.is_active &&
        (old->action.mode < AMBLE_MODE_TRAVERSE || old->action.mode > AMBLE_MODE_GETUP))
        return FAIL(error, "the action has mode %u", old->action.mode);
    if (old->detail != before->detail)
        amble_character_set_detail(character, old->detail);
    if (!import_capsule(migration, &before->mover, error))
        return false;

    const ActionState playing = *action;
    carry_all(FROM_OLD, migration);
    action->owner = data_of(migration, action->mode == AMBLE_MODE_TRAVERSE ? &TRAVERSAL_ACTION
                                       : action->mode == AMBLE_MODE_ROLL   ? &ROLL_ACTION
                                                                           : &RAGDOLL_ACTION)
                        .index;
    if (!gameplay_validate(migration->context.archetype, &character->gameplay, error))
        return false;
    follow_action(migration, &playing);
    return v1_montages_import(migration, before->slots, error);
}
