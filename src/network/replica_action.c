#include "network/replica.h"

#include "actions/ragdoll/ragdoll.h"
#include "actions/roll/roll.h"
#include "actions/slide/slide.h"

static const float LONGEST_SKIP = 0.05f; ///< Seconds that a clip may jump ahead with no blend.

static bool is_same_action(const ActionReport *a, const ActionReport *b)
{
    return a->is_active == b->is_active &&
           (!a->is_active || (a->serial == b->serial && a->owner == b->owner && a->mode == b->mode &&
                              a->clip == b->clip && a->is_limp == b->is_limp));
}

static bool follows(const ActionReport *next, const ActionReport *action)
{
    return next->change.is_recent && next->serial == (action->serial + 1) % SERIAL_COUNT;
}

/// The shortest way from one time in a clip to another.
static float time_difference(const Clip *clip, float from, float to)
{
    const float duration = clip_duration(clip);
    return clip_loops(clip) && duration > 0 ? to - from - duration * floorf((to - from) / duration + 0.5f)
                                            : to - from;
}

/// Where a packet's action has its clip at the moment that is shown. It is not wrapped.
static float clip_time_now(const ReplicaContext *context, const Packet *packet)
{
    const Replica *replica = context->replica;
    const ActionReport *action = &packet->action;
    const ActionReport *next = &replica->to.action;
    const float since = (float)(replica->time - packet->time);
    const float time = action->time + action->rate * since;
    if (packet == &replica->to)
        return action->rate > 0 && action->time >= action->start_time ? maximum(time, action->start_time)
                                                                      : time;
    if (!replica->has_to)
        return time;
    if (!is_same_action(action, next))
        return follows(next, action) && action->rate > 0 &&
                       next->previous_time >= action->time - CLIP_TIME_STEP
                   ? minimum(time, next->previous_time)
                   : time;
    const float span = (float)(replica->to.time - packet->time);
    const Clip *clip = &context->pack->clips[action->clip];
    return time + time_difference(clip, action->time + action->rate * span, next->time) * since / span;
}

/// Moves the shown clip on. It never goes against its rate, which would give its notifies again.
static void play_to(const ReplicaContext *context, float time)
{
    Replica *replica = context->replica;
    ActionReport *shown = &replica->action;
    const Clip *clip = &context->pack->clips[shown->clip];
    float step = time_difference(clip, shown->time, clip_time(clip, time));
    step = shown->rate > 0 && shown->mode != AMBLE_MODE_RAGDOLL ? maximum(step, 0) : step;
    if (fabsf(step - shown->rate * replica->step) > LONGEST_SKIP && step != 0 && !replica->action_is_new)
        montages_note_jump(&context->character->gameplay.montages, USUAL_BLEND_TIME);
    shown->time = clip_time(clip, shown->time + step);
}

/// Whether the owner's clip gave a notify, before this change, that the shown one has yet to reach.
static bool owes_notify(const ReplicaContext *context, const ActionReport *next)
{
    const ActionReport *shown = &context->replica->action;
    if (!shown->is_active || shown->clip == NO_CLIP || !follows(next, shown) || shown->rate <= 0)
        return false;
    const Clip *clip = &context->pack->clips[shown->clip];
    const float end = minimum(next->previous_time, clip_duration(clip));
    NotifyIterator left = clip_notifies_between(context->pack, clip, clip->events, shown->time, end);
    return end > shown->time && end < shown->time + LONGEST_SKIP && notify_next(&left);
}

static void change_action(const ReplicaContext *context, const Packet *packet, const ActionReport *wanted)
{
    Replica *replica = context->replica;
    ActionReport *shown = &replica->action;
    const bool was_limp = shown->is_limp;
    replica->capsule_jumps = was_limp || wanted->is_limp;
    replica->action_is_new = true;
    *shown = *wanted;
    const bool knows_start = wanted->change.is_recent && !replica->is_joining;
    float *blend_time = &shown->change.blend_time;
    // The cut out of a ragdoll is hidden by its bodies' own blend, unless they were never shown.
    if (replica->is_joining || (was_limp && !wanted->is_limp))
        *blend_time = CUT_TIME;
    else if (!knows_start)
        *blend_time = USUAL_BLEND_TIME;
    else if (*blend_time == CUT_TIME && wanted->mode == AMBLE_MODE_RAGDOLL)
        *blend_time = ((const RagdollSettings *)archetype_settings(context->archetype, (int)wanted->owner))
                          ->getup_blend;
    if (!wanted->is_active || wanted->clip == NO_CLIP)
        return;
    if (!knows_start)
        shown->start_time = clip_time(&context->pack->clips[shown->clip], clip_time_now(context, packet));
    shown->time = shown->start_time;
}

/// A body with no physics is limp for a moment before a clip takes over, and that may fall between two
/// packets. Returns whether this is that moment, and if so gives the action.
static bool find_unseen_limp(const Replica *replica, ActionReport *limp)
{
    const ActionReport *next = &replica->to.action;
    Change change = next->change;
    change.age += PHYSICS_TIMEOUT;
    if (!replica->has_to || next->mode != AMBLE_MODE_RAGDOLL || next->is_limp ||
        change.blend_time != CUT_TIME || replica->from.action.mode == AMBLE_MODE_RAGDOLL ||
        replica->time < replica->to.time - change.age)
        return false;
    *limp = *next;
    limp->is_limp = true;
    limp->serial = (next->serial + SERIAL_COUNT - 1) % SERIAL_COUNT;
    limp->clip = NO_CLIP;
    limp->change.blend_time = 0;
    return true;
}

void replica_choose_action(const ReplicaContext *context)
{
    static const ActionReport NONE = {.clip = NO_CLIP};
    Replica *replica = context->replica;
    ActionReport *shown = &replica->action;
    const ActionReport *next = &replica->to.action;
    const bool changes = replica->has_to && !is_same_action(&replica->from.action, next);
    const Packet *packet =
        changes && replica_has_reached(replica, next->change) ? &replica->to : &replica->from;
    const ActionReport *wanted = replica_knows_module(context, &packet->action) ? &packet->action : &NONE;
    ActionReport limp;
    if (packet == &replica->from && find_unseen_limp(replica, &limp))
        wanted = &limp;
    const bool was_going_limp = replica->is_going_limp;
    replica->action_is_new = replica->capsule_jumps = replica->is_going_limp = false;

    if (!is_same_action(shown, wanted)) {
        replica->is_going_limp =
            wanted->is_limp && !shown->is_limp && !was_going_limp && !replica->is_joining;
        const bool owes = owes_notify(context, wanted);
        if (owes || replica->is_going_limp) {
            if (shown->is_active && shown->clip != NO_CLIP)
                play_to(context, owes ? wanted->previous_time : shown->time + shown->rate * replica->step);
            return;
        }
        change_action(context, packet, wanted);
    }
    if (!shown->is_active)
        return;
    const ActionReport *nearest = &replica_nearest(replica)->action;
    nearest = is_same_action(nearest, shown) ? nearest : wanted;
    shown->drives = nearest->drives;
    shown->off_feet = nearest->off_feet;
    shown->has_bodies = wanted->has_bodies;
    shown->rate = wanted->rate;
    if (shown->clip != NO_CLIP)
        play_to(context, clip_time_now(context, packet));
}

/// Gives the traversal as much of a plan as its IK reads.
static void show_ledge(const ReplicaContext *context, const ModuleData *module)
{
    const Replica *replica = context->replica;
    const ActionReport *shown = &replica->action;
    Traversal *traversal = module->gameplay;
    TraversalPlan *plan = &traversal->plan;
    if (replica->action_is_new) {
        const Packet *packet = is_same_action(&replica->from.action, shown) ? &replica->from : &replica->to;
        const LedgeReport *report = &packet->ledge;
        const LedgeClips *clips = module->setup;
        const int index = ledge_clips_find(clips, shown->clip);
        *plan = (TraversalPlan){.ledge = report->ledge,
                                .kind = report->kind,
                                .clip = clips->clips[index],
                                .rule_clips = 1u << index,
                                .start_time = shown->start_time,
                                .rate = maximum(shown->rate, 1),
                                .ends_on_ground = report->kind < AMBLE_TRAVERSAL_VAULT || report->lands,
                                .is_items_own = !(clips->item_clips[0] >> index & 1)};
        const Clip *clip = &context->pack->clips[shown->clip];
        plan->start = clip_root(context->pack, clip, shown->start_time);
        plan->start.position.y = -report->ledge.height;
        plan->end = clip_root(context->pack, clip, plan->clip.windows[LEDGE_RELEASE].from).position;
        plan->end.y = report->lands ? report->floor : plan->end.y;
        traversal->base = (BodyRelativeTransform){report->ledge.edge, report->ledge.yaw, report->ledge.body};
    }
    body_relative_to_world(&traversal->base, context->context->collision, &plan->ledge.edge,
                           &plan->ledge.yaw);
    traversal->is_climbing = shown->drives;
    context->character->gameplay.action.off_feet |= traversal_swaps_feet(plan, shown->time);
}

void replica_show_action(const ReplicaContext *context)
{
    const Replica *replica = context->replica;
    const ActionReport *shown = &replica->action;
    ActionState *action = &context->character->gameplay.action;
    if (replica->action_is_new)
        action_note_change(action, shown->change.blend_time);
    action->pending_mode = replica->is_going_limp ? AMBLE_MODE_RAGDOLL : 0;
    if (!shown->is_active)
        return;
    const GameModule *games = game_module_at(&context->archetype->game, shown->owner);
    const bool is_controller = games && games->desc.kind == AMBLE_MODULE_CONTROLLER;
    action->owner = shown->owner;
    action->mode = shown->mode;
    action->clip = shown->clip;
    action->start_time = shown->start_time;
    action->time = shown->time;
    action->rate = shown->rate;
    action->blend_out = USUAL_BLEND_TIME;
    action->is_active = true;
    action->drives = shown->drives;
    action->off_feet = shown->off_feet;
    action->is_controller = is_controller;
    action->is_anchored = shown->mode == AMBLE_MODE_TRAVERSE || (games && !is_controller);

    const ModuleData module = module_data(context->archetype, context->character, (int)shown->owner);
    if (shown->mode == AMBLE_MODE_TRAVERSE)
        show_ledge(context, &module);
    else if (shown->mode == AMBLE_MODE_ROLL && replica->action_is_new)
        roll_adopt(&module, shown->clip, context->character->gameplay.mover.yaw);
    else if (shown->mode == AMBLE_MODE_SLIDE && replica->action_is_new)
        slide_adopt(&module, shown->clip);
}
