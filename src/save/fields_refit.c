// Makes transferred state whole again: ends what has lost a reference, and follows clips that have changed.
#include "save/fields_transfer.h"

#include <stdio.h>

// Times

/// A moment of a clip as it was, and as it is.
typedef struct TimePair {
    float old;
    float now;
} TimePair;

/// The schema's record of one of today's clips, or NULL.
static const SchemaName *old_clip(const Transfer *transfer, int32_t clip)
{
    const StateSchema *schema = transfer->from;
    const char *name = archetype_name(transfer->to, FIELD_CLIP, clip).name;
    for (int i = 0; i < schema->name_count; i++)
        if (schema->names[i].type == FIELD_CLIP && strcmp(schema->names[i].name, name) == 0)
            return &schema->names[i];
    return NULL;
}

/// Narrows the pairs that lie to either side of a time. Where landmarks once met and have since parted, a
/// time at that point comes before them all, so that no notify is passed over.
static void narrow(TimePair pair, float time, TimePair *before, TimePair *after)
{
    if (pair.old < time) {
        if (pair.old > before->old || (pair.old == before->old && pair.now > before->now))
            *before = pair;
    } else if (pair.old < after->old || (pair.old == after->old && pair.now < after->now)) {
        *after = pair;
    }
}

float transfer_time(const Transfer *transfer, int32_t clip, float time)
{
    const SchemaName *record = time > 0 ? old_clip(transfer, clip) : NULL;
    if (!record)
        return time;
    const amble_pack *pack = transfer->to->rig.pack;
    TimePair before = {0, 0};
    TimePair after = {record->time, clip_duration(&pack->clips[clip])};
    if (time >= after.old) // A loop that fades out runs on past its end.
        return after.old == after.now ? time : after.now * minimum(time / after.old, 2);

    SchemaName landmarks[MAX_LANDMARKS];
    const int count = clip_landmarks(pack, clip, landmarks);
    const SchemaName *end = transfer->from->names + transfer->from->name_count;
    int room = MAX_LANDMARKS;
    for (const SchemaName *old = record + 1; old < end && old->type != FIELD_CLIP && room > 0; old++) {
        room -= old->type == FIELD_LANDMARK;
        for (int i = 0; i < count && old->type == FIELD_LANDMARK; i++)
            if (landmarks[i].index == old->index && strcmp(landmarks[i].name, old->name) == 0)
                narrow((TimePair){old->time, landmarks[i].time}, time, &before, &after);
    }
    if (time == after.old)
        return after.now;
    if (before.old == before.now && after.old == after.now)
        return time;
    return lerp(before.now, after.now, (time - before.old) / (after.old - before.old));
}

static Window retime_window(const Transfer *transfer, int32_t clip, Window window)
{
    return (Window){transfer_time(transfer, clip, window.from), transfer_time(transfer, clip, window.to)};
}

// Losses

void transfer_report(Transfer *transfer, uint32_t kind, const char *name)
{
    amble_losses *losses = &transfer->losses;
    amble_loss loss = {.kind = kind};
    size_t length = 0;
    while (name[length] && length < sizeof loss.name - 1)
        length++;
    while (length > 0 && (name[length] & 0xc0) == 0x80) // No UTF-8 character is cut in two.
        length--;
    memcpy(loss.name, name, length);
    for (uint32_t i = 0; i < losses->count; i++)
        if (losses->list[i].kind == kind && strcmp(losses->list[i].name, loss.name) == 0)
            return;
    if (losses->count < AMBLE_MAX_LOSSES)
        losses->list[losses->count++] = loss;
}

static void report_name(Transfer *transfer, const SchemaName *name)
{
    static const uint32_t KINDS[] = {[FIELD_CLIP] = AMBLE_LOST_CLIP,   [FIELD_OVERLAY] = AMBLE_LOST_OVERLAY,
                                     [FIELD_TEXT] = AMBLE_LOST_NOTIFY, [FIELD_MASK] = AMBLE_LOST_MASK,
                                     [FIELD_ITEM] = AMBLE_LOST_ITEM,   [FIELD_MODULE] = AMBLE_LOST_MODULE};
    if (name->type != FIELD_SECTION) {
        transfer_report(transfer, KINDS[name->type], name->name);
        return;
    }
    const SchemaName *clip = schema_clip_of(transfer->from, name);
    char path[2 * sizeof transfer->losses.list[0].name];
    snprintf(path, sizeof path, "%.91s/%.91s", clip ? clip->name : "", name->name);
    transfer_report(transfer, AMBLE_LOST_SECTION, path);
}

static bool is_lost(const Transfer *transfer, const void *reference)
{
    return *transfer_lost(transfer, reference) != NULL;
}

/// Leaves a reference out of the list of losses, and returns whether it was lost.
static bool excuse(const Transfer *transfer, const void *reference)
{
    const bool was_lost = is_lost(transfer, reference);
    *transfer_lost(transfer, reference) = NULL;
    return was_lost;
}

// Montages

static bool names_clips(const Transfer *transfer)
{
    return transfer->named_types >> FIELD_CLIP & 1;
}

/// Returns false if the track is gone. A clip that has become additive, or has ceased to be, plays as it is.
static bool refit_track(const Transfer *transfer, SlotTrack *track)
{
    const amble_pack *pack = transfer->to->rig.pack;
    excuse(transfer, &track->additive);
    if (is_lost(transfer, &track->clip) || is_lost(transfer, &track->mask)) {
        *track = (SlotTrack){0};
        return false;
    }
    if (!names_clips(transfer) || bytes_are_zero(track, sizeof *track))
        return true;
    const AdditiveClip *additive = pack_additive(pack, track->clip);
    track->additive = additive ? (int32_t)(additive - pack->additives) + 1 : NOT_ADDITIVE;
    track->time = transfer_time(transfer, track->clip, track->time);
    track->end = transfer_time(transfer, track->clip, track->end);
    return true;
}

/// A time that was within its clip ends up within its section, even if notifies have crossed that one's ends.
static void retime_playhead(const Transfer *transfer, Slot *slot)
{
    Playhead *playhead = &slot->playhead;
    const SchemaName *old = old_clip(transfer, playhead->clip);
    if (!old || playhead->time < 0 || playhead->time > old->time)
        return;
    const Window span = playhead_span(playhead, transfer->to->rig.pack);
    const float time = transfer_time(transfer, playhead->clip, playhead->time);
    playhead->time = time < span.from ? span.from : time > span.to ? span.to : time;
    for (int i = 0; i < slot->played_count; i++)
        slot->played[i] = retime_window(transfer, playhead->clip, slot->played[i]);
}

static void refit_slot(const Transfer *transfer, Slot *slot)
{
    Playhead *playhead = &slot->playhead;
    bool plays_on = refit_track(transfer, &slot->tracks[0]);
    for (int i = 1; i < SLOT_TRACKS; i++)
        refit_track(transfer, &slot->tracks[i]);
    if (excuse(transfer, &slot->left_section))
        slot->left_section = 0;
    if (is_lost(transfer, &playhead->clip)) { // With no clip to name, it can give no events.
        excuse(transfer, &playhead->section);
        excuse(transfer, &playhead->next);
        slot_stop(slot, slot->blend_out);
        slot->state = SLOT_STOPPED;
        *playhead = (Playhead){0};
        return;
    }
    plays_on &= !is_lost(transfer, &playhead->section);
    if (is_lost(transfer, &playhead->section))
        playhead->section = NO_SECTION;
    if (is_lost(transfer, &playhead->next))
        playhead->next = NO_SECTION;
    if (slot->state != SLOT_STOPPED && playhead->section < transfer->to->rig.pack->section_count)
        retime_playhead(transfer, slot);
    if (!plays_on && slot_is_active(slot))
        slot_stop(slot, slot->blend_out);
}

/// Drops those that have lost their name or their clip. One that the game has read already is no loss.
static void refit_events(const Transfer *transfer, MontageEvents *events)
{
    const MontageEvents given = *events;
    if (given.published > given.count) // It will be refused.
        return;
    events->count = 0;
    for (int i = 0; i < COUNT_OF(given.list); i++) {
        MontageEvent *event = &events->list[i];
        const bool is_whole = !is_lost(transfer, &event->clip) && !is_lost(transfer, &event->name);
        const bool is_waiting = i >= given.published && i < given.count;
        if (!is_waiting || is_lost(transfer, &event->clip))
            excuse(transfer, &event->name);
        if (!is_waiting)
            excuse(transfer, &event->clip);
        if (i >= given.count)
            continue;
        *event = (MontageEvent){0};
        if (is_whole) {
            events->list[events->count++] = given.list[i];
        } else if (i < given.published) {
            events->published--;
            events->earlier[given.list[i].slot]++;
        }
    }
}

static void refit_montages(const Transfer *transfer, Montages *montages)
{
    const Slot *full_body = &montages->slots[AMBLE_SLOT_FULL_BODY];
    RootMotionPlan *plan = &montages->root_motion;
    const bool was_active = slot_is_active(full_body);
    for (int i = 0; i < AMBLE_SLOT_COUNT; i++)
        refit_slot(transfer, &montages->slots[i]);
    refit_events(transfer, &montages->events);
    if (was_active && !slot_is_active(full_body))
        montages_end_warps(montages);
    if (!slot_is_active(full_body))
        return;
    const int32_t clip = full_body->playhead.clip;
    plan->flight = retime_window(transfer, clip, plan->flight);
    for (int i = 0; i < MAX_WARP_TARGETS; i++)
        plan->warp_targets[i].window = retime_window(transfer, clip, plan->warp_targets[i].window);
}

static void refit_interaction(const Transfer *transfer, Interaction *interaction, PathFollower *path)
{
    if (is_lost(transfer, &interaction->clip)) {
        if (interaction_approaches(interaction))
            *path = (PathFollower){0};
        interaction->status = AMBLE_INTERACTION_FAILED;
    } else if (interaction_is_active(interaction)) {
        const int32_t clip = (int32_t)interaction->clip;
        interaction->window = retime_window(transfer, clip, interaction->window);
        interaction->entry_time = transfer_time(transfer, clip, interaction->entry_time);
    }
}

// The action

typedef struct OwnerRefit {
    ActionRefit refit;
    const Transfer *transfer;
} OwnerRefit;

static float retime_action(const ActionRefit *refit, float time)
{
    const int32_t clip = refit->action->clip;
    return clip == NO_CLIP ? time : transfer_time(((const OwnerRefit *)refit)->transfer, clip, time);
}

static bool module_has_loss(const Transfer *transfer, const ModuleData *data)
{
    bool has_loss = false;
    for (size_t at = 0; at < transfer->to->list.modules[data->index]->gameplay_size; at += sizeof(int32_t))
        has_loss |= is_lost(transfer, (const char *)data->gameplay + at);
    return has_loss;
}

/// Returns whether the active action goes on.
static bool refit_owner(Transfer *transfer, ActionState *action, const Action *owner)
{
    const ModuleData data = module_data_in(transfer->to, transfer->values, (int)action->owner);
    const OwnerRefit own = {{action, &transfer->values->mover, retime_action}, transfer};
    const bool goes_on = owner->refit ? owner->refit(&data, &own.refit) : !is_lost(transfer, &action->clip);
    action->start_time = retime_action(&own.refit, action->start_time);
    action->time = retime_action(&own.refit, action->time);
    if (!goes_on && action->clip != NO_CLIP && !module_has_loss(transfer, &data)) // It has lost its role.
        transfer_report(transfer, AMBLE_LOST_CLIP,
                        archetype_name(transfer->to, FIELD_CLIP, action->clip).name);
    return goes_on;
}

static void refit_action(Transfer *transfer, ActionState *action)
{
    const Module *owner = transfer->to->list.modules[action->owner];
    const GameModule *games = game_module_at(&transfer->to->game, action->owner);
    if (is_lost(transfer, &action->clip))
        action->clip = NO_CLIP;
    if (is_lost(transfer, &action->owner)) {
        action_end(action);
        action->owner = 0;
        action->mode = 0;
    } else if (!action->is_active && action->owner == 0 && action->mode >= AMBLE_MODE_GAME) {
        action->mode = 0; // The module that had it last is gone.
    } else if (games) {
        action->mode = games->desc.mode;
        if (action->is_active)
            action->is_controller = games->desc.kind == AMBLE_MODULE_CONTROLLER;
    }
    if (action->is_active && owner->kind == MODULE_ACTION &&
        !refit_owner(transfer, action, (const Action *)owner))
        action_end(action);
}

void transfer_refit(Transfer *transfer)
{
    Gameplay *gameplay = transfer->values;
    refit_action(transfer, &gameplay->action);
    refit_interaction(transfer, &gameplay->interaction, &gameplay->path);
    refit_montages(transfer, &gameplay->montages);
    for (size_t i = 0; i < gameplay_values_size(transfer->to) / sizeof(int32_t); i++)
        if (transfer->lost[i])
            report_name(transfer, transfer->lost[i]);
}
