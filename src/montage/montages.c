#include "montage/montages.h"

#include "base/memory.h"
#include "rig/joint_mask.h"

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

static void validate_slot(Validator *validator, const Slot *slot)
{
    const amble_pack *pack = validator->pack;
    for (const SlotTrack *track = slot->tracks; track < slot->tracks + SLOT_TRACKS; track++) {
        validate_index(validator, &track->clip, validator->clip_count);
        validate_index(validator, &track->mask, joint_mask_count(pack));
        validate_index(validator, &track->additive, pack->additive_count + 1);
    }
    const int clip = validate_index(validator, &slot->playhead.clip, validator->clip_count);
    const bool is_idle = validate_index(validator, &slot->state, SLOT_HOLDING + 1) == SLOT_STOPPED;
    const int32_t *fields[] = {&slot->playhead.section, &slot->playhead.next};
    for (int i = 0; i < 2; i++) {
        const int section =
            validate_range(validator, fields[i], NO_SECTION, int_max(pack->section_count - 1, 0));
        validate_require(validator, fields[i],
                         is_idle || section == NO_SECTION ||
                             (section < pack->section_count && (int)pack->sections[section].clip == clip));
    }
    validate_index(validator, &slot->playhead.ending, AMBLE_ENDING_LOOP + 1);
    VALIDATE_ANY(validator, slot->left_section);
    validate_index(validator, &slot->played_count, PLAYED_SPANS + 1);
}

static void validate_events(Validator *validator, const MontageEvents *events)
{
    const int count = validate_index(validator, &events->count, COUNT_OF(events->list) + 1);
    validate_index(validator, &events->published, count + 1);
    VALIDATE_ANY(validator, events->earlier);
    VALIDATE_ANY(validator, events->lost);
    for (const MontageEvent *event = events->list; event < events->list + COUNT_OF(events->list); event++) {
        validate_index(validator, &event->name, validator->pack->string_size);
        validate_index(validator, &event->clip, validator->clip_count);
        VALIDATE_ANY(validator, event->kind);
        validate_byte(validator, &event->slot, AMBLE_SLOT_COUNT);
    }
}

void montages_validate(Validator *validator, const Montages *montages)
{
    for (int i = 0; i < MAX_WARP_TARGETS; i++) {
        const WarpTarget *target = &montages->root_motion.warp_targets[i];
        body_relative_validate(validator, &target->base);
        VALIDATE_DOUBLES(validator, target->position);
        validate_flags(validator, &target->turns, &target->is_vertical);
    }
    validate_flags(validator, &montages->root_motion.is_enabled, &montages->root_motion.ended_action);
    validate_index(validator, &montages->busy_slots, 1 << AMBLE_SLOT_COUNT);
    validate_index(validator, &montages->was_published, 2);
    validate_index(validator, &montages->was_warped, 2);
    for (int slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        validate_slot(validator, &montages->slots[slot]);
    validate_events(validator, &montages->events);
}
