#include "montage/slot.h"

#include "graph/graph.h"

#include <amble/montage.h>

static const float SHORTEST_FADE = 1e-6f; ///< Seconds. It stands for no blend.

static float fade_rate(float seconds)
{
    return 1 / maximum(seconds, SHORTEST_FADE);
}

static Notifier notifier_of(const SlotContext *context)
{
    return (Notifier){context->events, context->pack, context->slot->playhead.clip, context->index};
}

static bool is_running(const Slot *slot)
{
    return slot->state == SLOT_PLAYING || slot->state == SLOT_BLENDING_OUT;
}

/// Ends the open windows, and says how the montage has ended. One that holds has said so already.
static void report_end(const SlotContext *context, uint32_t kind)
{
    if (!is_running(context->slot) && context->slot->state != SLOT_INTERRUPTED)
        return;
    const Notifier notifier = notifier_of(context);
    notify_jumped(&notifier, context->slot->playhead.time, OUTSIDE_CLIP);
    notify_ended(&notifier, kind);
}

/// Puts a track over the others. With no room, the one that shows least makes way; returns whether it showed.
static bool push_track(Slot *slot, SlotTrack track)
{
    int faintest = 0;
    float least = INFINITY;
    float uncovered = 1;
    for (int i = 0; i < SLOT_TRACKS; i++) {
        const float weight = smoothstep(slot->tracks[i].alpha);
        faintest = uncovered * weight < least ? i : faintest;
        least = minimum(least, uncovered * weight);
        uncovered *= 1 - weight;
    }
    for (int i = faintest; i > 0; i--)
        slot->tracks[i] = slot->tracks[i - 1];
    slot->tracks[0] = track;
    return least > 0;
}

/// Brings the first track to the playhead.
static void follow_playhead(Slot *slot, const amble_pack *pack)
{
    const Playhead *playhead = &slot->playhead;
    const bool wraps = clip_loops(&pack->clips[playhead->clip]) && playhead->section == NO_SECTION &&
                       !playhead_is_on_last_span(playhead, pack);
    slot->tracks[0].time = playhead->time;
    slot->tracks[0].end = (wraps ? 2.0f : 1.0f) * playhead_span(playhead, pack).to;
}

float slot_play(const SlotContext *context, const Montage *montage)
{
    Slot *slot = context->slot;
    const amble_pack *pack = context->pack;
    report_end(context, AMBLE_EVENT_MONTAGE_INTERRUPTED);
    const AdditiveClip *additive = pack_additive(pack, montage->playhead.clip);
    const bool pops =
        push_track(slot, (SlotTrack){montage->playhead.clip, montage->mask,
                                     additive ? (int)(additive - pack->additives) + 1 : NOT_ADDITIVE,
                                     .rate = montage->rate, .fade_rate = fade_rate(montage->blend_in)});
    slot->playhead = montage->playhead;
    slot->state = SLOT_PLAYING;
    slot->blend_in = montage->blend_in;
    slot->blend_out = montage->blend_out;
    slot->played_count = 0;
    slot->left_section = 0;
    follow_playhead(slot, pack);
    const Notifier notifier = notifier_of(context);
    notify_jumped(&notifier, OUTSIDE_CLIP, slot->playhead.time);
    return pops ? montage->blend_in : 0;
}

/// Fades the playing clip in again.
static void resume(Slot *slot)
{
    slot->state = SLOT_PLAYING;
    slot->tracks[0].fade_rate = fade_rate(slot->blend_in);
}

/// Follows a playhead that has jumped from a time. Additives go on after inertialization, so they cross-fade.
static float blend_jump(const SlotContext *context, float from)
{
    Slot *slot = context->slot;
    const Clip *clip = &context->pack->clips[slot->playhead.clip];
    const Notifier notifier = notifier_of(context);
    notify_jumped(&notifier, is_running(slot) ? from : OUTSIDE_CLIP, slot->playhead.time);
    resume(slot);
    if (clip_time(clip, from) == slot->playhead.time)
        return 0;
    if (slot->tracks[0].additive == NOT_ADDITIVE)
        return maximum(slot->blend_in, CUT_TIME);
    SlotTrack track = slot->tracks[0];
    track.alpha = 0;
    push_track(slot, track);
    return 0;
}

float slot_seek(const SlotContext *context, int section, float time)
{
    Slot *slot = context->slot;
    const Playhead before = slot->playhead;
    playhead_enter(&slot->playhead, context->pack, section, time);
    slot->left_section = 0;
    if (section == before.section && slot->state != SLOT_HOLDING)
        slot->playhead.next = before.next;
    const float blend_time = blend_jump(context, before.time);
    follow_playhead(slot, context->pack);
    return blend_time;
}

float slot_queue(const SlotContext *context, int section, uint32_t ending)
{
    Slot *slot = context->slot;
    Playhead *playhead = &slot->playhead;
    playhead->next = section;
    playhead->ending = ending;
    const bool is_last = playhead_is_on_last_span(playhead, context->pack);
    if (slot->state == SLOT_HOLDING && !is_last) // The end that it would wait for has come.
        return slot_seek(context, section == NO_SECTION ? playhead->section : section, 0);
    if (slot->state == SLOT_HOLDING && ending != AMBLE_ENDING_HOLD)
        slot_stop(slot, slot->blend_out);
    if (slot->state == SLOT_BLENDING_OUT && (!is_last || ending == AMBLE_ENDING_HOLD))
        resume(slot);
    return 0;
}

float slot_requeue(const SlotContext *context, int section, uint32_t ending)
{
    Slot *slot = context->slot;
    slot->left_section = 0;
    slot->playhead.ending = ending;
    if (section == slot->playhead.section)
        return 0;
    if (section != NO_SECTION)
        return slot_seek(context, section, 0);
    slot_stop(slot, slot->blend_out);
    return 0;
}

static void fade_out(Slot *slot, int first_track, float seconds)
{
    for (SlotTrack *track = slot->tracks + first_track; track < slot->tracks + SLOT_TRACKS; track++)
        track->fade_rate = -fade_rate(seconds);
}

void slot_stop(Slot *slot, float blend_out)
{
    if (!slot_is_busy(slot))
        return;
    slot->state = is_running(slot) || slot->state == SLOT_INTERRUPTED ? SLOT_INTERRUPTED : SLOT_STOPPED;
    slot->played_count = 0;
    fade_out(slot, 0, blend_out);
}

static void note_played(Slot *slot, Window played)
{
    Window *last = &slot->played[int_max(slot->played_count - 1, 0)];
    if (slot->played_count == PLAYED_SPANS || (slot->played_count > 0 && last->to == played.from))
        *last = (Window){minimum(last->from, played.from), maximum(last->to, played.to)};
    else
        slot->played[slot->played_count++] = played;
}

/// Takes the weight down in step with the last of the clip, so that both run out together.
static void blend_out_with_clip(Slot *slot, const amble_pack *pack, Window played)
{
    const Playhead *playhead = &slot->playhead;
    if (playhead->ending == AMBLE_ENDING_HOLD || !playhead_is_on_last_span(playhead, pack))
        return;
    SlotTrack *track = &slot->tracks[0];
    const float end = playhead_span(playhead, pack).to;
    const float start = slot->state == SLOT_BLENDING_OUT
                            ? played.from
                            : maximum(played.from, end - slot->blend_out * track->rate);
    if (played.to < start)
        return;
    slot->state = SLOT_BLENDING_OUT;
    track->alpha *= played.to < end ? (end - played.to) / (end - start) : 0;
    fade_out(slot, 0, slot->blend_out);
}

static float advance_playhead(const SlotContext *context, float seconds)
{
    Slot *slot = context->slot;
    const Notifier notifier = notifier_of(context);
    float blend_time = 0;
    StepEnd end = STEP_JUMPED;
    for (int jumps = 0; jumps < MAX_JUMPS && end == STEP_JUMPED; jumps++) {
        Window played;
        const int section = slot->playhead.section;
        end = playhead_step(&slot->playhead, context->pack, &seconds, &played);
        slot->left_section = slot->playhead.section == section ? slot->left_section : section + 1;
        notify_played(&notifier, played.from, played.to);
        note_played(slot, played);
        if (end == STEP_JUMPED)
            blend_time = maximum(blend_time, blend_jump(context, played.to));
        else
            blend_out_with_clip(slot, context->pack, played);
    }
    follow_playhead(slot, context->pack);
    if (end == STEP_FINISHED) {
        report_end(context, AMBLE_EVENT_MONTAGE_FINISHED);
        slot->state = slot->playhead.ending == AMBLE_ENDING_HOLD ? SLOT_HOLDING : SLOT_STOPPED;
    }
    return blend_time;
}

float slot_advance(const SlotContext *context, float dt)
{
    Slot *slot = context->slot;
    if (slot->state == SLOT_INTERRUPTED) {
        report_end(context, AMBLE_EVENT_MONTAGE_INTERRUPTED);
        slot->state = SLOT_STOPPED;
    }
    const bool overrides = slot->tracks[0].additive == NOT_ADDITIVE;
    const float before = slot->tracks[0].alpha;
    for (int i = 0; i < SLOT_TRACKS; i++) {
        SlotTrack *track = &slot->tracks[i];
        if (i > 0 || slot->state == SLOT_STOPPED)
            track->time = minimum(track->time + track->rate * dt, track->end);
        if (i > 0 || slot->state != SLOT_BLENDING_OUT)
            track->alpha = clamp(track->alpha + track->fade_rate * dt, 0, 1);
    }
    const float seconds = slot->tracks[0].rate * dt;
    const float blend_time = is_running(slot) && seconds > 0 ? advance_playhead(context, seconds) : 0;
    for (int i = 1; i < SLOT_TRACKS && slot->tracks[0].alpha == 1; i++)
        slot->tracks[i] = (SlotTrack){0};
    return overrides && fabsf(slot->tracks[0].alpha - before) == 1 ? CUT_TIME : blend_time;
}

bool slot_is_busy(const Slot *slot)
{
    bool is_busy = slot->state != SLOT_STOPPED;
    for (int i = 0; i < SLOT_TRACKS; i++)
        is_busy |= slot->tracks[i].alpha > 0;
    return is_busy;
}

float slot_track_weight(const Slot *slot, int track)
{
    const SlotTrack *own = &slot->tracks[track];
    float weight = smoothstep(own->alpha);
    // A newer track that overrides the same joints covers this one by itself. For any other it must make way.
    for (const SlotTrack *newer = slot->tracks; newer < own; newer++)
        if (newer->mask != own->mask || newer->additive != NOT_ADDITIVE || own->additive != NOT_ADDITIVE)
            weight *= 1 - smoothstep(newer->alpha);
    return weight;
}

bool slot_in_window(const Slot *slot, const amble_pack *pack, const char *name)
{
    const Clip *clip = &pack->clips[slot->playhead.clip];
    bool inside =
        is_running(slot) && clip_in_window(pack, clip, name, slot->playhead.time, slot->playhead.time);
    for (const Window *played = slot->played; played < slot->played + slot->played_count; played++)
        inside = inside ||
                 (played->to > played->from && clip_in_window(pack, clip, name, played->from, played->to));
    return inside;
}

bool slot_has_just_played(const Slot *slot, float time)
{
    for (const Window *played = slot->played; played < slot->played + slot->played_count; played++)
        if (played->from < time && time <= played->to)
            return true;
    return false;
}
