#include "montage/montages.h"

#include "base/memory.h"

const StateField BODY_RELATIVE_FIELDS[] = {
    {MEMBER(BodyRelativeTransform, position), FIELD_DOUBLE},
    {MEMBER(BodyRelativeTransform, yaw), FIELD_FLOAT},
    {MEMBER(BodyRelativeTransform, body), FIELD_INT},
    {0},
};

static const StateField WARP_TARGET_FIELDS[] = {
    {MEMBER(WarpTarget, base), FIELD_STRUCT, BODY_RELATIVE_FIELDS},
    {MEMBER(WarpTarget, position), FIELD_DOUBLE},
    {MEMBER(WarpTarget, window), FIELD_FLOAT},
    {MEMBER(WarpTarget, yaw), FIELD_FLOAT},
    {MEMBER(WarpTarget, turns), FIELD_FLAG},
    {MEMBER(WarpTarget, is_vertical), FIELD_FLAG},
    {MEMBER(WarpTarget, unused), FIELD_UNUSED},
    {0},
};

static const StateField TRACK_FIELDS[] = {
    {MEMBER(SlotTrack, clip), FIELD_CLIP},
    {MEMBER(SlotTrack, mask), FIELD_MASK},
    {MEMBER(SlotTrack, additive), FIELD_ADDITIVE, .is_one_based = true},
    {MEMBER(SlotTrack, time), FIELD_FLOAT},
    {MEMBER(SlotTrack, rate), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(SlotTrack, end), FIELD_FLOAT},
    {MEMBER(SlotTrack, alpha), FIELD_FLOAT, .high = 1},
    {MEMBER(SlotTrack, fade_rate), FIELD_FLOAT},
    {0},
};

static bool has_playhead(const void *slot)
{
    return ((const Slot *)slot)->state != SLOT_STOPPED;
}

static const StateField SLOT_FIELDS[] = {
    {ELEMENTS(Slot, tracks), FIELD_STRUCT, TRACK_FIELDS},
    {MEMBER(Slot, playhead.clip), FIELD_CLIP, .is_in_use = has_playhead},
    {MEMBER(Slot, playhead.time), FIELD_FLOAT},
    {MEMBER(Slot, playhead.section), FIELD_SECTION, .is_in_use = has_playhead, .may_be_none = true},
    {MEMBER(Slot, playhead.next), FIELD_SECTION, .is_in_use = has_playhead, .may_be_none = true},
    {MEMBER(Slot, playhead.ending), FIELD_INT, .count = AMBLE_ENDING_LOOP + 1},
    {MEMBER(Slot, state), FIELD_INT, .count = SLOT_HOLDING + 1},
    {MEMBER(Slot, blend_in), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(Slot, blend_out), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(Slot, left_section), FIELD_SECTION, .is_in_use = has_playhead, .is_one_based = true},
    {MEMBER(Slot, unused), FIELD_UNUSED},
    {MEMBER(Slot, played_count), FIELD_INT, .count = PLAYED_SPANS + 1},
    {MEMBER(Slot, played), FIELD_FLOAT},
    {0},
};

static const StateField EVENT_FIELDS[] = {
    {MEMBER(MontageEvent, name), FIELD_TEXT},
    {MEMBER(MontageEvent, clip), FIELD_CLIP},
    {MEMBER(MontageEvent, duration), FIELD_FLOAT},
    {MEMBER(MontageEvent, kind), FIELD_BYTE},
    {MEMBER(MontageEvent, slot), FIELD_BYTE, .count = AMBLE_SLOT_COUNT},
    {MEMBER(MontageEvent, unused), FIELD_UNUSED},
    {0},
};

const StateField MONTAGES_FIELDS[] = {
    {ELEMENTS(Montages, root_motion.warp_targets), FIELD_STRUCT, WARP_TARGET_FIELDS},
    {MEMBER(Montages, root_motion.flight), FIELD_FLOAT},
    {MEMBER(Montages, root_motion.is_enabled), FIELD_FLAG},
    {MEMBER(Montages, root_motion.covers_body), FIELD_FLAG},
    {MEMBER(Montages, root_motion.ended_action), FIELD_FLAG},
    {MEMBER(Montages, root_motion.unused), FIELD_UNUSED},
    {MEMBER(Montages, busy_slots), FIELD_INT, .count = 1 << AMBLE_SLOT_COUNT},
    {MEMBER(Montages, change_time), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(Montages, was_published), FIELD_INT, .count = 2},
    {MEMBER(Montages, last_dt), FIELD_FLOAT, .high = 1},
    {MEMBER(Montages, was_warped), FIELD_INT, .count = 2},
    {MEMBER(Montages, clip_velocity), FIELD_FLOAT},
    {ELEMENTS(Montages, slots), FIELD_STRUCT, SLOT_FIELDS},
    {MEMBER(Montages, events.count), FIELD_INT, .count = MAX_MONTAGE_EVENTS + KEPT_FOR_ENDS + 1},
    {MEMBER(Montages, events.published), FIELD_INT, .count = MAX_MONTAGE_EVENTS + KEPT_FOR_ENDS + 1},
    {MEMBER(Montages, events.earlier), FIELD_INT},
    {MEMBER(Montages, events.lost), FIELD_INT},
    {MEMBER(Montages, events.unused), FIELD_UNUSED},
    {ELEMENTS(Montages, events.list), FIELD_STRUCT, EVENT_FIELDS},
    {0},
};

static void validate_slot(Validator *validator, const Slot *slot)
{
    const amble_pack *pack = validator->pack;
    if (validate_index(validator, &slot->state, SLOT_HOLDING + 1) == SLOT_STOPPED)
        return;
    const int clip = validate_index(validator, &slot->playhead.clip, validator->clip_count);
    Playhead playhead = {.clip = clip, .section = NO_SECTION};
    const int32_t *fields[] = {&slot->playhead.section, &slot->playhead.next};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        const int section = validate_range(validator, fields[i], NO_SECTION, pack->section_count - 1);
        validate_require(validator, fields[i],
                         section == NO_SECTION || (int)pack->sections[section].clip == clip);
        playhead.section = i == 0 ? section : playhead.section;
    }
    const Window span = playhead_span(&playhead, pack);
    validate_any(validator, &slot->playhead.time, sizeof playhead.time, &playhead.time);
    validate_require(validator, &slot->playhead.time, playhead.time >= span.from && playhead.time <= span.to);
}

void montages_validate(Validator *validator, const Montages *montages)
{
    for (int slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        validate_slot(validator, &montages->slots[slot]);
    const MontageEvents *events = &montages->events;
    const int count = validate_index(validator, &events->count, COUNT_OF(events->list) + 1);
    validate_index(validator, &events->published, count + 1);
}
