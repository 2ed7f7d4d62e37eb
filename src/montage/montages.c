#include "montage/montages.h"

void montages_note_jump(Montages *montages, float blend_time)
{
    if (blend_time == 0)
        return;
    montages->change_time =
        montages->change_time > 0 ? minimum(montages->change_time, blend_time) : blend_time;
}

void montages_play(Montages *montages, const amble_pack *pack, int slot, const Montage *montage)
{
    const SlotContext context = montages_slot(montages, pack, slot);
    montages_note_jump(montages, slot_play(&context, montage));
    montages->busy_slots |= 1u << slot;
}

void montages_stop_all(Montages *montages, float blend_out)
{
    for (int slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        slot_stop(&montages->slots[slot], blend_out);
}

/// Forgets what the game was told of the last tick, and clears the slots that have nothing left.
static void begin_tick(Montages *montages)
{
    if (!montages->was_published)
        return;
    montages->was_published = false;
    if (montages->events.published > 0)
        montage_events_drop_published(&montages->events);
    for (int slot = 0; montages->busy_slots >> slot; slot++) {
        montages->slots[slot].played_count = 0;
        montages->slots[slot].left_section = 0;
        if (slot_is_busy(&montages->slots[slot]))
            continue;
        montages->slots[slot] = (Slot){0};
        montages->busy_slots &= ~(1u << slot);
        if (slot == AMBLE_SLOT_FULL_BODY)
            montages->root_motion = (RootMotionPlan){0};
    }
}

/// A warp serves once, so a loop or a section that comes round again does not go back to its target.
static void end_spent_warps(Montages *montages)
{
    const Slot *slot = &montages->slots[AMBLE_SLOT_FULL_BODY];
    for (int i = 0; i < MAX_WARP_TARGETS; i++) {
        WarpTarget *target = &montages->root_motion.warp_targets[i];
        if (target->window.to > 0 && slot_has_just_played(slot, target->window.to))
            *target = (WarpTarget){0};
    }
}

void montages_advance(Montages *montages, const amble_pack *pack, float dt)
{
    begin_tick(montages);
    montages->last_dt = dt > 0 ? dt : montages->last_dt;
    for (int slot = 0; montages->busy_slots >> slot; slot++) {
        const SlotContext context = montages_slot(montages, pack, slot);
        if (montages->busy_slots >> slot & 1)
            montages_note_jump(montages, slot_advance(&context, dt));
    }
    if (montages->root_motion.is_enabled)
        end_spent_warps(montages);
}

float montages_publish(Montages *montages)
{
    begin_tick(montages);
    montages->events.published = montages->events.count;
    montages->was_published = true;
    const float blend_time = montages->change_time;
    montages->change_time = 0;
    return blend_time;
}
