// Events are numbered, and each is in several packets. They are given in order, each at its time or as soon
// after as it comes. Whatever has been missed, a window's end is given only after its beginning.
#include "network/replica.h"

#include "actions/ragdoll/ragdoll.h"

#include <amble/hit.h>

/// Seconds within which the numbers, which wrap, say which of two events came first.
static const double NUMBERS_DECIDE = 1;

/// Seconds in a clip, for the rounding of a packet's playhead.
static const float WINDOW_MARGIN = CLIP_TIME_STEP;

static bool is_after(const LoggedEvent *event, const LoggedEvent *other)
{
    const uint8_t ahead = (uint8_t)(event->number - other->number);
    return fabs(event->time - other->time) > NUMBERS_DECIDE ? event->time > other->time
                                                            : ahead > 0 && ahead <= INT8_MAX;
}

void inbox_add(EventInbox *inbox, const EventLog *events)
{
    EventLog *waiting = &inbox->waiting;
    for (const LoggedEvent *event = events->list; event < events->list + events->count; event++) {
        int index = waiting->count;
        while (index > 0 && is_after(&waiting->list[index - 1], event))
            index--;
        const LoggedEvent *before = index > 0         ? &waiting->list[index - 1]
                                    : inbox->has_last ? &inbox->last
                                                      : NULL;
        if ((before && !is_after(event, before)) || waiting->count == MAX_LOGGED_EVENTS)
            continue;
        memmove(waiting->list + index + 1, waiting->list + index,
                (size_t)(waiting->count++ - index) * sizeof *event);
        waiting->list[index] = *event;
    }
}

// Montages' events

static void add(const ReplicaContext *context, uint32_t kind, ReplicaWindow source, float duration)
{
    MontageEvents *events = &context->character->gameplay.montages.events;
    if (events->count == COUNT_OF(events->list))
        events->lost++;
    else
        events->list[events->count++] =
            (MontageEvent){source.name, source.clip, duration, (uint8_t)kind, .slot = (uint8_t)source.slot};
}

static int find_window(const EventInbox *inbox, ReplicaWindow window)
{
    for (int i = 0; i < inbox->window_count; i++)
        if (same_bits(&inbox->windows[i], &window, sizeof window))
            return i;
    return -1;
}

static void begin_notify(const ReplicaContext *context, ReplicaWindow window, float duration)
{
    EventInbox *inbox = &context->replica->inbox;
    if (duration > 0 && inbox->window_count == MAX_REPLICA_WINDOWS) {
        context->character->gameplay.montages.events.lost++;
        return;
    }
    if (duration > 0)
        inbox->windows[inbox->window_count++] = window;
    add(context, AMBLE_EVENT_CLIP, window, duration);
}

static void end_window(const ReplicaContext *context, int index)
{
    EventInbox *inbox = &context->replica->inbox;
    add(context, AMBLE_EVENT_WINDOW_END, inbox->windows[index], 0);
    memmove(inbox->windows + index, inbox->windows + index + 1,
            (size_t)(--inbox->window_count - index) * sizeof *inbox->windows);
}

static void give_montage_event(const ReplicaContext *context, const LoggedEvent *event)
{
    const EventInbox *inbox = &context->replica->inbox;
    const Clip *clip = &context->pack->clips[event->source];
    if (event->kind > LOGGED_WINDOW_END) {
        for (int i = inbox->window_count - 1; i >= 0; i--)
            if (inbox->windows[i].slot == event->slot)
                end_window(context, i);
        add(context,
            event->kind == LOGGED_FINISHED ? AMBLE_EVENT_MONTAGE_FINISHED : AMBLE_EVENT_MONTAGE_INTERRUPTED,
            (ReplicaWindow){event->slot, event->source, clip->name}, 0);
        return;
    }
    const Notify *notify = &context->pack->notifies[clip->events.first + (uint32_t)event->index];
    const ReplicaWindow window = {event->slot, event->source, notify->name};
    if (event->kind == LOGGED_NOTIFY)
        begin_notify(context, window, notify->duration);
    else if (find_window(inbox, window) >= 0)
        end_window(context, find_window(inbox, window));
}

/// Begins and ends windows to agree with the packet whose time has just come: on joining, or after an outage.
static void match_windows(const ReplicaContext *context)
{
    EventInbox *inbox = &context->replica->inbox;
    const amble_pack *pack = context->pack;
    const SlotReport *slots = context->replica->from.slots;
    for (int i = inbox->window_count - 1; i >= 0; i--) {
        const ReplicaWindow *window = &inbox->windows[i];
        const Playhead *playhead = &slots[window->slot].montage.playhead;
        if (!slots[window->slot].is_active || playhead->clip != window->clip ||
            !clip_in_window(pack, &pack->clips[window->clip], pack_text(pack, window->name),
                            maximum(playhead->time - WINDOW_MARGIN, 0), playhead->time + WINDOW_MARGIN))
            end_window(context, i);
    }
    for (int slot = 0; slot < AMBLE_SLOT_COUNT; slot++) {
        const Playhead *playhead = &slots[slot].montage.playhead;
        if (!slots[slot].is_active || playhead->time + WINDOW_MARGIN >= playhead_span(playhead, pack).to)
            continue;
        const Clip *clip = &pack->clips[playhead->clip];
        const Notify *first = pack->notifies + clip->events.first;
        for (const Notify *notify = first; notify < first + clip->events.count; notify++) {
            const ReplicaWindow window = {slot, playhead->clip, notify->name};
            if (notify_is_open(clip, notify, playhead->time - WINDOW_MARGIN) &&
                notify_is_open(clip, notify, playhead->time + WINDOW_MARGIN) &&
                find_window(inbox, window) < 0)
                begin_notify(context, window, notify->duration);
        }
    }
    inbox->is_in_step = true;
}

void inbox_adopt_windows(const ReplicaContext *context)
{
    EventInbox *inbox = &context->replica->inbox;
    for (int index = 0; index < AMBLE_SLOT_COUNT; index++) {
        const Slot *slot = &context->character->gameplay.montages.slots[index];
        if (!(context->replica->own_slots >> index & 1) || !slot_is_active(slot))
            continue;
        const Clip *clip = &context->pack->clips[slot->playhead.clip];
        const Notify *first = context->pack->notifies + clip->events.first;
        for (const Notify *notify = first; notify < first + clip->events.count; notify++)
            if (notify_is_open(clip, notify, slot->playhead.time) &&
                inbox->window_count < MAX_REPLICA_WINDOWS)
                inbox->windows[inbox->window_count++] =
                    (ReplicaWindow){index, slot->playhead.clip, notify->name};
    }
}

/// Takes out the events that the packets' montages have just given by playing here.
static void drop_local_events(const ReplicaContext *context)
{
    Montages *montages = &context->character->gameplay.montages;
    MontageEvents *events = &montages->events;
    const int count = events->count;
    events->count = events->published;
    for (int i = events->published; i < count; i++) {
        const MontageEvent event = events->list[i];
        events->list[i] = (MontageEvent){0};
        if (!(context->replica->own_slots >> event.slot & 1))
            events->list[events->count++] = event;
    }
    context->replica->own_slots &= montages->busy_slots;
}

// All events

static void give_hit(const ReplicaContext *context, const LoggedEvent *event)
{
    const amble_archetype *archetype = context->archetype;
    const ModuleData ragdoll = module_data_of(archetype, context->character, &RAGDOLL_ACTION.module);
    amble_impulse hit = {sizeof hit, .bone = bone_name((Bone)event->source),
                         .has_point = vec3_length(event->point) > 0};
    vec3_store(hit.impulse,
               vec3_scale(event->impulse, ragdoll_mass(&archetype->physics_asset, ragdoll.settings)));
    point_store(hit.point, point_add(context->character->gameplay.mover.position, event->point));
    amble_character_hit(archetype, context->character, &hit, NULL);
}

/// Returns false if it has to wait for the next tick.
static bool give(const ReplicaContext *context, const LoggedEvent *event)
{
    amble_character *character = context->character;
    if (event->kind <= LOGGED_INTERRUPTED) {
        if (character->gameplay.montages.events.count >= MAX_MONTAGE_EVENTS)
            return false;
        give_montage_event(context, event);
    } else if (event->kind == LOGGED_HIT) {
        give_hit(context, event);
    } else if (event->kind == LOGGED_LAUNCH) {
        character->gameplay.mover.launch = vec3_add(character->gameplay.mover.launch, event->impulse);
    } else {
        GameModuleState *state = module_data(context->archetype, character, event->source).cosmetic;
        if (state->pending_events >> event->index & 1)
            return false;
        state->pending_events |= 1u << event->index;
    }
    return true;
}

/// Returns whether all up to that time have been given.
static bool give_until(const ReplicaContext *context, double time)
{
    EventInbox *inbox = &context->replica->inbox;
    while (inbox->waiting.count > 0 && inbox->waiting.list[0].time <= time) {
        const LoggedEvent *event = &inbox->waiting.list[0];
        if (!give(context, event))
            return false;
        const uint8_t missed = inbox->has_last ? (uint8_t)(event->number - inbox->last.number - 1) : 0;
        context->character->gameplay.montages.events.lost += missed;
        inbox->is_in_step &= missed == 0;
        inbox->last = *event;
        inbox->has_last = true;
        event_log_drop(&inbox->waiting, 1);
    }
    return true;
}

void replica_give_events(const ReplicaContext *context)
{
    const Replica *replica = context->replica;
    const EventInbox *inbox = &replica->inbox;
    drop_local_events(context);
    if (replica->from_is_new && give_until(context, replica->from.time) &&
        (!inbox->is_in_step || replica->from_is_quiet) &&
        (!inbox->has_last || inbox->last.time <= replica->from.time))
        match_windows(context);
    give_until(context, replica->time);
}
