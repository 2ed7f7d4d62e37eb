// Montages. A patch shows only which words of release 1.0's slots the host has changed, so those slots are
// kept going by that release's rules. What has changed then tells which call the host made.
#include "replay/version_1_migration.h"

#include "base/error.h"
#include "base/memory.h"

#include <amble/montage.h>

static const float FASTEST_RATE = 100;
static const float NO_BLEND = -1; ///< As an amble_montage says it.

static float blend_asked(float seconds)
{
    return seconds > 0 ? seconds : NO_BLEND;
}

static bool shows(const V1Track *track)
{
    return track->is_active || track->alpha > 0;
}

static float time_left(const V1Track *track, const amble_pack *pack)
{
    return player_time_left(&(Player){track->clip, track->time}, pack);
}

static void stop(V1Slot *slot, float blend_out)
{
    slot->older.is_active = slot->newer.is_active = false;
    slot->older.blend_out = slot->newer.blend_out = blend_out;
}

/// In release 1.0 a montage played over any action, and did not end it.
static bool play(Migration *migration, uint32_t slot, const V1Track *track, amble_error *error)
{
    const amble_montage montage = {.size = sizeof montage,
                                   .slot = slot,
                                   .clip = (uint32_t)track->clip,
                                   .rate = track->rate,
                                   .start_time = track->time,
                                   .blend_in = blend_asked(track->blend_in),
                                   .blend_out = blend_asked(track->blend_out),
                                   .root_motion = track->root_motion};
    ActionState *action = &migration->character->gameplay.action;
    const ActionState kept = *action;
    *action = (ActionState){0};
    const bool plays =
        amble_montage_play(migration->context.archetype, migration->character, &montage, error);
    *action = kept;
    return plays;
}

/// Puts in a montage that is already under way, and so has given its notifies.
static bool resume(Migration *migration, uint32_t index, const V1Track *track, amble_error *error)
{
    Montages *montages = &migration->character->gameplay.montages;
    const MontageEvents events = montages->events;
    if (!shows(track))
        return true;
    if (!play(migration, index, track, error))
        return false;
    montages->events = events;
    Slot *slot = &montages->slots[index];
    slot->tracks[0].alpha = track->alpha;
    if (track->is_active)
        return true;
    slot_stop(slot, track->blend_out);
    montages->root_motion.is_enabled &= index != AMBLE_SLOT_FULL_BODY;
    const bool runs_out =
        time_left(track, migration->context.archetype->rig.pack) <= track->blend_out * track->rate;
    slot->state = runs_out ? SLOT_BLENDING_OUT : SLOT_STOPPED;
    return true;
}

static bool import_slot(Migration *migration, uint32_t index, const V1Slot *before, amble_error *error)
{
    const V1Slot *old = &migration->old.slots[index];
    Slot *slot = &migration->character->gameplay.montages.slots[index];
    V1Slot stopped = *before;
    stop(&stopped, old->newer.blend_out);
    if (same_bits(old, &stopped, offsetof(V1Slot, skipped))) {
        amble_montage_stop(migration->character, index, blend_asked(old->newer.blend_out));
        return true;
    }
    const bool is_new = old->newer.is_active && old->newer.alpha == 0;
    if (!is_new || !slot_is_busy(slot)) {
        *slot = (Slot){0};
        if (!resume(migration, index, &old->older, error))
            return false;
    } else if (before->newer.is_active && before->newer.alpha > 0 && !old->older.is_active) {
        amble_montage_stop(migration->character, index, blend_asked(old->older.blend_out));
    }
    return (is_new ? play : resume)(migration, index, &old->newer, error);
}

static bool track_is_valid(const V1Track *track, const amble_pack *pack)
{
    return track->clip >= 0 && track->clip < pack->clip_count && track->alpha >= 0 && track->alpha <= 1 &&
           track->time >= 0 && track->time <= clip_duration(&pack->clips[track->clip]) && track->rate >= 0 &&
           track->rate <= FASTEST_RATE && isfinite(track->blend_in + track->blend_out) &&
           track->blend_in >= 0 && track->blend_out >= 0;
}

bool v1_montages_import(Migration *migration, const V1Slot before[V1_SLOTS], amble_error *error)
{
    const amble_pack *pack = migration->context.archetype->rig.pack;
    for (uint32_t i = 0; i < V1_SLOTS; i++) {
        const V1Slot *old = &migration->old.slots[i];
        if (same_bits(old, &before[i], offsetof(V1Slot, skipped)))
            continue;
        if (!track_is_valid(&old->older, pack) || !track_is_valid(&old->newer, pack))
            return FAIL(error, "a montage in slot %u is out of range", i);
        if (!import_slot(migration, i, &before[i], error))
            return false;
    }
    return true;
}

static void advance_track(V1Track *track, const amble_pack *pack, float dt, bool is_hidden)
{
    if (!shows(track))
        return;
    const float fade = track->is_active ? track->blend_in : track->blend_out;
    track->alpha = move_toward(track->alpha, track->is_active != 0, fade > 0 ? dt / fade : 1);
    if (time_left(track, pack) <= (track->blend_out + dt) * track->rate)
        track->is_active = false;
    if (track->alpha > 0 && !is_hidden)
        track->time = clip_time(&pack->clips[track->clip], track->time + track->rate * dt);
}

/// Returns whether the slot now hides all that is under it. A montage stood still while it was hidden.
static bool advance_slot(V1Slot *slot, const Migration *migration, bool is_hidden)
{
    const amble_pack *pack = migration->context.archetype->rig.pack;
    slot->older.is_active = slot->older.is_active && slot->newer.is_active;
    advance_track(&slot->older, pack, migration->context.dt, is_hidden);
    advance_track(&slot->newer, pack, migration->context.dt, is_hidden);
    if (slot->newer.alpha == 1)
        slot->older = (V1Track){0};
    return slot->newer.alpha == 1 || slot->older.alpha == 1;
}

void v1_montages_before_move(Migration *migration)
{
    const V1Slot *old = migration->old.slots;
    V1Slot full = old[AMBLE_SLOT_FULL_BODY];
    Slot *upper = &migration->character->gameplay.montages.slots[AMBLE_SLOT_UPPER_BODY];
    if (slot_is_active(upper))
        upper->tracks[0].rate =
            advance_slot(&full, migration, false) ? 0 : old[AMBLE_SLOT_UPPER_BODY].newer.rate;
    migration->montage_lead += migration->context.dt;
}

void v1_montages_stop(Migration *migration, float blend_out)
{
    for (int i = 0; i < V1_SLOTS; i++)
        stop(&migration->old.slots[i], blend_out);
}

void v1_montages_animate(Migration *migration)
{
    const float dt = migration->context.dt;
    Montages *montages = &migration->character->gameplay.montages;
    V1Slot *full = &migration->old.slots[AMBLE_SLOT_FULL_BODY];
    advance_slot(&migration->old.slots[AMBLE_SLOT_UPPER_BODY], migration,
                 advance_slot(full, migration, false));
    if (!full->newer.is_active) // It let go of the capsule as it began to fade.
        montages->root_motion.is_enabled = false;
    if (migration->montage_lead < dt)
        montages_advance(montages, migration->context.archetype->rig.pack, dt - migration->montage_lead);
    migration->montage_lead = maximum(migration->montage_lead - dt, 0);
}
