// Each slot plays by itself, and is steered between moves as the owner's game steered it.
#include "network/replica.h"

static const float LONGEST_NUDGE = 0.04f; ///< Seconds by which a playhead may be moved with no blend.

/// The montage that a slot should have at the start of this tick.
static SlotReport wanted_slot(const ReplicaContext *context, int index)
{
    const Replica *replica = context->replica;
    const SlotReport *next = &replica->to.slots[index];
    const bool has_changed = replica_has_reached(replica, next->change);
    const Packet *packet = has_changed ? &replica->to : &replica->from;
    SlotReport wanted = packet->slots[index];
    if (!wanted.is_active)
        return wanted;
    Playhead *playhead = &wanted.montage.playhead;
    const Playhead *later = &next->montage.playhead;
    if (!has_changed && replica->has_to && next->is_active && !replica_is_ahead(replica, next->change) &&
        next->serial == wanted.serial && later->clip == playhead->clip && later->section != playhead->section)
        playhead->next = later->section; // It was queued between the two packets.
    const float seconds = wanted.montage.rate * ((float)(replica->time - packet->time) - replica->step);
    if (seconds > 0)
        playhead_advance(playhead, context->pack, seconds);
    else
        playhead->time = maximum(playhead->time + seconds, 0);
    return wanted;
}

static void start(const ReplicaContext *context, int index, const SlotReport *wanted)
{
    Replica *replica = context->replica;
    Montages *montages = &context->character->gameplay.montages;
    Montage montage = wanted->montage;
    montage.playhead.time =
        maximum(montage.playhead.time, playhead_span(&montage.playhead, context->pack).from);
    montages_play(montages, context->pack, index, &montage);
    replica->serials[index] = wanted->serial;
    replica->own_slots |= 1u << index;
    if (index == AMBLE_SLOT_FULL_BODY)
        montages->root_motion = (RootMotionPlan){.is_enabled = wanted->has_root_motion};
    if (replica->is_joining) {
        SlotTrack *track = &montages->slots[index].tracks[0];
        track->alpha = wanted->change.is_recent ? minimum(wanted->change.age * track->fade_rate, 1) : 1;
        montages_note_jump(montages, CUT_TIME);
    }
}

/// Brings a playhead to the wanted one, but leaves it what rounding may account for.
static void correct(const ReplicaContext *context, int index, const Montage *wanted)
{
    Montages *montages = &context->character->gameplay.montages;
    const SlotContext slot = montages_slot(montages, context->pack, index);
    Playhead *playhead = &slot.slot->playhead;
    const Playhead *goal = &wanted->playhead;
    const Clip *clip = &context->pack->clips[goal->clip];
    const float error = fabsf(goal->time - playhead->time);
    const float nudge = LONGEST_NUDGE * maximum(wanted->rate, 1);
    if (error <= nudge) {
        playhead->time =
            clamp(playhead->time, maximum(goal->time - CLIP_TIME_STEP, 0), goal->time + CLIP_TIME_STEP);
    } else if (clip_loops(clip) && error >= clip_duration(clip) - nudge) {
        playhead->time = goal->time;
    } else {
        const float start = playhead_span(goal, context->pack).from;
        montages_note_jump(montages, slot_seek(&slot, goal->section, goal->time - start));
    }
    playhead->section = goal->section;
    playhead->time = minimum(playhead->time, playhead_span(playhead, context->pack).to);
    if (playhead->next != goal->next || playhead->ending != goal->ending)
        montages_note_jump(montages, slot_queue(&slot, goal->next, goal->ending));
}

static void steer_slot(const ReplicaContext *context, int index)
{
    const Replica *replica = context->replica;
    Slot *slot = &context->character->gameplay.montages.slots[index];
    const SlotReport wanted = wanted_slot(context, index);
    const bool is_own = replica->own_slots >> index & 1;
    if (!wanted.is_active) {
        if (is_own && (slot_is_active(slot) || wanted.change.is_recent))
            slot_stop(slot, wanted.change.is_recent ? wanted.change.blend_time : slot->blend_out);
        return;
    }
    const Playhead *playhead = &wanted.montage.playhead;
    const bool is_same = is_own && slot_is_active(slot) && replica->serials[index] == wanted.serial &&
                         slot->playhead.clip == playhead->clip;
    // One that has just finished here need not wait for the packet that says so.
    const bool is_over = playhead->ending != AMBLE_ENDING_HOLD &&
                         playhead_is_on_last_span(playhead, context->pack) &&
                         playhead->time > playhead_span(playhead, context->pack).to - LONGEST_NUDGE;
    if (is_same)
        correct(context, index, &wanted.montage);
    else if (!is_over)
        start(context, index, &wanted);
    else
        return;
    const float dt = context->context->dt;
    slot->tracks[0].rate = wanted.montage.rate * (dt > 0 ? replica->step / dt : 1);
}

void replica_steer_montages(const ReplicaContext *context)
{
    const Replica *replica = context->replica;
    if (replica->is_going_limp) // They keep the pose until the bodies have it.
        return;
    for (int index = 0; index < AMBLE_SLOT_COUNT; index++)
        if (replica->own_slots >> index & 1 || replica->from.slots[index].is_active ||
            (replica->has_to && replica->to.slots[index].is_active))
            steer_slot(context, index);
}
