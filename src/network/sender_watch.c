#include "network/sender.h"

#include "modifiers/hit/hit.h"

static const float SMALLEST_SEEK = 1e-3f; ///< Seconds. A playhead that strays by less has only been rounded.

static const float SUDDEN_STICK = 0.25f; ///< A larger move of the stick in one tick is dated.

static WatchedChange change_at(double time, float blend_time)
{
    return (WatchedChange){time, blend_time, CHANGE_REPEATS};
}

float time_between_notifies(const amble_pack *pack, Player player)
{
    const Clip *clip = &pack->clips[player.clip];
    const float below = floorf(player.time / CLIP_TIME_STEP) * CLIP_TIME_STEP;
    NotifyIterator between = clip_notifies_between(pack, clip, clip->events, below, player.time);
    return notify_next(&between) ? below + CLIP_TIME_STEP : below;
}

static void watch_action(Watch *watch, const amble_pack *pack, const ActionState *action, double time)
{
    if (watch->has_started && action->change_count != watch->action_count) {
        watch->action_change = change_at(time, action->change_time);
        watch->previous_time =
            watch->action_player.clip == NO_CLIP ? 0 : time_between_notifies(pack, watch->action_player);
    }
    watch->action_count = action->change_count;
    watch->action_player = (Player){action->is_active ? action->clip : NO_CLIP, action->time};
}

/// Whether a playhead is where it would have got to by itself, given the section that was queued.
static bool has_played_on(Playhead before, const Slot *slot, const amble_pack *pack, float dt)
{
    const Playhead *now = &slot->playhead;
    before.ending = now->ending;
    before.next = now->section != before.section ? now->section : now->next;
    const bool has_finished = playhead_advance(&before, pack, slot->tracks[0].rate * dt) == STEP_FINISHED;
    return before.section == now->section && fabsf(before.time - now->time) < SMALLEST_SEEK &&
           (slot_is_active(slot) || has_finished);
}

static void watch_slot(WatchedSlot *watched, const Slot *slot, const amble_pack *pack, double time, float dt)
{
    const SlotTrack *track = &slot->tracks[0];
    const bool is_active = slot_is_active(slot);
    const bool is_same = watched->is_active && slot->playhead.clip == watched->playhead.clip;
    const bool plays_on = is_same && has_played_on(watched->playhead, slot, pack, dt);
    // A seek keeps the weight, which a clip that is played again starts without.
    const bool has_begun =
        is_active && (!is_same || (!plays_on && track->alpha <= track->fade_rate * dt && track->alpha < 1));
    const bool fades_anew = track->alpha != watched->alpha && track->fade_rate != watched->fade_rate;
    watched->serial += has_begun;
    if (is_active ? !plays_on || track->rate != watched->rate
                  : !plays_on && (watched->is_active || (fades_anew && watched->alpha > 0)))
        watched->change = change_at(time, slot_is_busy(slot) ? 1 / maximum(-track->fade_rate, 1e-3f) : 0);
    watched->playhead = slot->playhead;
    watched->rate = track->rate;
    watched->alpha = track->alpha;
    watched->fade_rate = track->fade_rate;
    watched->is_active = is_active;
}

static void watch_input(Watch *watch, const Intent *now, double time)
{
    const Intent *before = &watch->intent;
    if (watch->has_started &&
        (vec3_distance(now->move.stick, before->move.stick) > SUDDEN_STICK ||
         now->move.gait != before->move.gait || now->move.crouch != before->move.crouch ||
         now->facing != before->facing || now->overlay != before->overlay))
        watch->input_change = change_at(time, 0);
    watch->intent = *now;
}

static void log_event(Watch *watch, LoggedEvent event, double time)
{
    if (watch->log.count == MAX_LOGGED_EVENTS)
        event_log_drop(&watch->log, 1);
    event.time = time;
    event.number = watch->next_number++;
    watch->log.list[watch->log.count++] = event;
}

/// The first of the clip's notifies that would give this event, or -1.
static int find_notify(const amble_pack *pack, const MontageEvent *event)
{
    const Range range = pack->clips[event->clip].events;
    for (uint32_t i = 0; i < range.count; i++) {
        const Notify *notify = &pack->notifies[range.first + i];
        if (notify->name == event->name &&
            (event->kind == AMBLE_EVENT_CLIP ? notify->duration == event->duration : notify->duration > 0))
            return (int)i;
    }
    return -1;
}

static void log_montage_events(Watch *watch, const amble_pack *pack, const MontageEvents *events, double time)
{
    uint32_t total = (uint32_t)events->published;
    for (int slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        total += events->earlier[slot];
    for (int i = 0; total != watch->montage_events && i < events->published; i++) {
        const MontageEvent *event = &events->list[i];
        const LoggedKind kind = event->kind == AMBLE_EVENT_CLIP               ? LOGGED_NOTIFY
                                : event->kind == AMBLE_EVENT_WINDOW_END       ? LOGGED_WINDOW_END
                                : event->kind == AMBLE_EVENT_MONTAGE_FINISHED ? LOGGED_FINISHED
                                                                              : LOGGED_INTERRUPTED;
        const int index = kind <= LOGGED_WINDOW_END ? find_notify(pack, event) : 0;
        if (index >= 0)
            log_event(watch,
                      (LoggedEvent){
                          .source = event->clip, .index = index, .kind = (uint8_t)kind, .slot = event->slot},
                      time);
    }
    watch->montage_events = total;
}

/// A spectator's own animation gives the other cosmetic events.
static void log_module_events(Watch *watch, const amble_archetype *archetype, const Events *events,
                              double time)
{
    for (int i = 0; events->totals[0] != watch->cosmetic_events && i < events->count; i++) {
        const Event *event = &events->list[i];
        const GameModule *module = game_module_at(&archetype->game, event->body);
        if (event->kind == AMBLE_EVENT_MODULE && event->foot == FROM_MOVE_PASS && module &&
            event->surface < module->desc.event_count)
            log_event(watch,
                      (LoggedEvent){.source = (int)event->body,
                                    .index = (int)event->surface,
                                    .kind = LOGGED_MODULE_EVENT},
                      time);
    }
    watch->cosmetic_events = events->totals[0];
}

static void log_blows(Watch *watch, const amble_archetype *archetype, const amble_character *character,
                      double time)
{
    const HitReaction *reaction = module_data_of(archetype, character, &HIT_MODIFIER).cosmetic;
    const HitRecord *hits = &reaction->record;
    const Vec3 impulse = vec3_sub(hits->total, watch->impulses);
    if (vec3_length(impulse) > 0 && reaction->time_left > 0)
        log_event(
            watch,
            (LoggedEvent){
                .source = (int)hits->bone, .impulse = impulse, .point = hits->point, .kind = LOGGED_HIT},
            time);
    watch->impulses = hits->total;

    // Launches add up until the character is animated.
    const Cosmetic *cosmetic = &character->cosmetic;
    const Vec3 launch = vec3_flat(vec3_sub(cosmetic->moved.launch, watch->launches));
    if (vec3_length(launch) > 0) {
        log_event(watch, (LoggedEvent){.impulse = launch, .kind = LOGGED_LAUNCH}, time);
        watch->input_change = change_at(time, 0);
    }
    watch->launches = cosmetic->moved_was_seen ? VEC3_ZERO : cosmetic->moved.launch;
}

void watch_character(Watch *watch, const amble_archetype *archetype, const amble_character *character,
                     float dt)
{
    const amble_pack *pack = archetype->rig.pack;
    const Gameplay *gameplay = &character->gameplay;
    const double time = watch->clock - dt / 2;
    while (watch->log.count > 0 && watch->clock - watch->log.list[0].time > OLDEST_AGE)
        event_log_drop(&watch->log, 1);
    watch_action(watch, pack, &gameplay->action, time);
    for (int slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        if (gameplay->montages.busy_slots >> slot & 1 || watch->slots[slot].is_active)
            watch_slot(&watch->slots[slot], &gameplay->montages.slots[slot], pack, time, dt);
    if (gameplay->mover.report.crush_began)
        watch->crushing_body = gameplay->mover.report.crushing_body;
    watch_input(watch, &gameplay->intent, time);
    log_blows(watch, archetype, character, time);
    log_montage_events(watch, pack, &gameplay->montages.events, time);
    log_module_events(watch, archetype, &character->cosmetic.events, time);
    watch->has_started = true;
}

void watch_end_packet(Watch *watch)
{
    memmove(watch->first_numbers, watch->first_numbers + 1, EVENT_REPEATS - 1);
    watch->first_numbers[EVENT_REPEATS - 1] = watch->next_number;
    const int kept = (uint8_t)(watch->next_number - watch->first_numbers[0]);
    event_log_drop(&watch->log, int_max(watch->log.count - kept, 0));
}
