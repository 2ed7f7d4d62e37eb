// The calls of <amble/montage.h> that play, steer and read montages.
#include "actions/arbiter.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/spelling.h"
#include "character/character.h"

static const float LONGEST_BLEND = 60;
static const float FASTEST_RATE = 100;

static float blend_time(float given)
{
    return given == 0 ? DEFAULT_MONTAGE_BLEND : clamp(given, 0, LONGEST_BLEND);
}

static bool check_slot(uint32_t slot, amble_error *error)
{
    return slot < AMBLE_SLOT_COUNT ||
           FAIL(error, "amble_montage.slot is %u, which is no AMBLE_SLOT_ value", slot);
}

static bool check_rate(float rate, amble_error *error)
{
    return (rate >= 0 && rate <= FASTEST_RATE) ||
           FAIL(error, "amble_montage.rate is %g, but must be from 0 to %g", rate, FASTEST_RATE);
}

static bool check_ending(uint32_t ending, amble_error *error)
{
    return ending <= AMBLE_ENDING_LOOP ||
           FAIL(error, "amble_montage.ending is %u, which is no AMBLE_ENDING_ value", ending);
}

/// The slot, if a montage plays or holds in it.
static Slot *active_slot(amble_character *character, uint32_t index, amble_error *error)
{
    if (!check_slot(index, error))
        return NULL;
    Slot *slot = &character->gameplay.montages.slots[index];
    return slot_is_active(slot) || FAIL(error, "no montage plays in slot %u", index) ? slot : NULL;
}

/// A NULL name gives NO_SECTION.
static bool find_section(const amble_pack *pack, int clip, const char *name, int *section, amble_error *error)
{
    *section = name ? pack_find_section(pack, clip, name) : NO_SECTION;
    if (!name || *section != NO_SECTION)
        return true;
    Spelling spelling = {.given = name};
    for (int i = 0; i < pack->section_count; i++)
        if ((int)pack->sections[i].clip == clip)
            spelling_offer(&spelling, pack_text(pack, pack->sections[i].name));
    const char *clip_name = pack_text(pack, pack->clips[clip].name);
    if (!spelling.nearest)
        return FAIL(error, "clip \"%.80s\" has no \"sections\" in its manifest", clip_name);
    return FAIL(error, "clip \"%.80s\" has no section \"%.80s\"; did you mean \"%s\"?", clip_name, name,
                spelling.nearest);
}

static bool find_mask(const RigBinding *rig, const amble_montage *montage, int *mask, amble_error *error)
{
    const char *usual = montage->slot == AMBLE_SLOT_UPPER_BODY ? "upper_body" : "full_body";
    Spelling spelling = {.given = montage->mask ? montage->mask : usual};
    *mask = joint_mask_find(rig->masks, rig->pack, spelling.given);
    for (int i = 0; *mask < 0 && i < joint_mask_count(rig->pack); i++)
        spelling_offer(&spelling, rig->masks[i].name);
    return *mask >= 0 || FAIL(error, "there is no bone mask \"%.80s\"; did you mean \"%s\"?", spelling.given,
                              spelling.nearest);
}

static bool check(const amble_montage *montage, const amble_pack *pack, amble_error *error)
{
    if (!check_slot(montage->slot, error) || !check_rate(montage->rate, error) ||
        !check_ending(montage->ending, error))
        return false;
    if (montage->clip >= (uint32_t)pack->clip_count)
        return FAIL(error, "amble_montage.clip is %u, but the pack has %d clips", montage->clip,
                    pack->clip_count);
    if (!isfinite(montage->start_time) || !isfinite(montage->blend_in) || !isfinite(montage->blend_out))
        return FAIL(error, "amble_montage's times must be finite");
    if (montage->root_motion && montage->slot != AMBLE_SLOT_FULL_BODY)
        return FAIL(error, "amble_montage.root_motion needs AMBLE_SLOT_FULL_BODY");
    if (montage->root_motion && pack_additive(pack, (int)montage->clip))
        return FAIL(error, "amble_montage.root_motion needs a clip that is not additive");
    return true;
}

/// Gives the montage that has just begun in the full body's slot its hold on the capsule.
static void take_body(Gameplay *gameplay, const RigBinding *rig, const Montage *montage, bool root_motion)
{
    const int clip = montage->playhead.clip;
    const bool covers = !pack_additive(rig->pack, clip) && rig->masks[montage->mask].parts[PART_PELVIS] > 0;
    const bool ends_action = (covers || root_motion) && arbiter_yield(&gameplay->action, montage->blend_in);
    gameplay->montages.root_motion = (RootMotionPlan){
        .flight =
            root_motion ? root_flight(rig->pack, &rig->pack->clips[clip], rig->metrics.size) : (Window){0},
        .is_enabled = root_motion,
        .covers_body = covers,
        .ended_action = ends_action,
    };
}

bool amble_montage_play(const amble_archetype *archetype, amble_character *character,
                        const amble_montage *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_play(archetype, character, given, error));
    const RigBinding *rig = &archetype->rig;
    amble_montage asked;
    sized_read(&asked, sizeof asked, given);
    if (sized_size(given) == 0)
        return FAIL(error, "amble_montage: set its size field to sizeof(amble_montage)");
    Montage montage = {
        .playhead = {.clip = (int32_t)asked.clip, .ending = asked.ending},
        .rate = asked.rate == 0 ? 1 : asked.rate,
        .blend_in = blend_time(asked.blend_in),
        .blend_out = blend_time(asked.blend_out),
    };
    int section;
    if (!check(&asked, rig->pack, error) || !find_mask(rig, &asked, &montage.mask, error) ||
        !find_section(rig->pack, (int)asked.clip, asked.section, &section, error))
        return false;
    if (action_is_limp(&character->gameplay.action))
        return FAIL(error, "a limp character cannot play a montage: let go of AMBLE_BUTTON_RAGDOLL first");
    NOTE_CALL(character, rig->pack, GAME_PLAY, .montage = asked);
    playhead_enter(&montage.playhead, rig->pack, section, asked.start_time);
    montages_play(&character->gameplay.montages, rig->pack, (int)asked.slot, &montage);
    if (asked.slot == AMBLE_SLOT_FULL_BODY)
        take_body(&character->gameplay, rig, &montage, asked.root_motion != 0);
    return true;
}

void amble_montage_stop(amble_character *character, uint32_t slot, float blend_out)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_montage_stop(character, slot, blend_out));
    NOTE_CALL(character, NULL, GAME_STOP, .index = slot, .value = blend_out);
    if (slot < AMBLE_SLOT_COUNT)
        slot_stop(&character->gameplay.montages.slots[slot], blend_time(blend_out));
}

bool amble_montage_queue(const amble_archetype *archetype, amble_character *character, uint32_t index,
                         const char *after, const char *section, uint32_t ending, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool,
                            amble_montage_queue(archetype, character, index, after, section, ending, error));
    const amble_pack *pack = archetype->rig.pack;
    const Slot *slot = active_slot(character, index, error);
    int first;
    int next;
    if (!slot || !check_ending(ending, error) ||
        !find_section(pack, slot->playhead.clip, after, &first, error) ||
        !find_section(pack, slot->playhead.clip, section, &next, error))
        return false;
    const bool is_late = after && first != slot->playhead.section;
    if (is_late && first + 1 != slot->left_section)
        return FAIL(error, "the montage is not in section \"%.80s\"", after);
    NOTE_CALL(character, NULL, GAME_QUEUE, .index = index, .after = after,
              .montage = {.section = section, .ending = ending});
    const SlotContext context = montages_slot(&character->gameplay.montages, pack, (int)index);
    montages_note_jump(&character->gameplay.montages,
                       is_late ? slot_requeue(&context, next, ending) : slot_queue(&context, next, ending));
    return true;
}

bool amble_montage_seek(const amble_archetype *archetype, amble_character *character, uint32_t index,
                        const char *section, float time, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_seek(archetype, character, index, section, time, error));
    const Slot *slot = active_slot(character, index, error);
    int found;
    if (!slot || !find_section(archetype->rig.pack, slot->playhead.clip, section, &found, error))
        return false;
    if (!isfinite(time))
        return FAIL(error, "a montage's time must be finite");
    NOTE_CALL(character, NULL, GAME_SEEK, .index = index, .value = time, .montage.section = section);
    const SlotContext context = montages_slot(&character->gameplay.montages, archetype->rig.pack, (int)index);
    montages_note_jump(&character->gameplay.montages, slot_seek(&context, found, time));
    return true;
}

bool amble_montage_set_rate(amble_character *character, uint32_t index, float rate, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_set_rate(character, index, rate, error));
    Slot *slot = active_slot(character, index, error);
    if (!slot || !check_rate(rate, error))
        return false;
    NOTE_CALL(character, NULL, GAME_SET_RATE, .index = index, .value = rate);
    slot->tracks[0].rate = rate;
    return true;
}

bool amble_montage_read(const amble_archetype *archetype, const amble_character *character, uint32_t index,
                        amble_montage_state *state)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_read(archetype, character, index, state));
    const Montages *montages = &character->gameplay.montages;
    if (index >= AMBLE_SLOT_COUNT)
        return false;
    const amble_pack *pack = archetype->rig.pack;
    const Slot *slot = &montages->slots[index];
    const bool moves = index == AMBLE_SLOT_FULL_BODY && montages_move_capsule(montages);
    if (!moves && (!slot_is_active(slot) || slot->state == SLOT_BLENDING_OUT))
        return false;
    const RootMotion motion =
        moves ? montages_root_motion(montages, pack, &character->gameplay.mover, montages->last_dt)
              : (RootMotion){0};
    const int section = slot->playhead.section;
    amble_montage_state ours = {
        .clip = (uint32_t)slot->playhead.clip,
        .time = slot->playhead.time,
        .turn_rate = motion.turn_rate,
        .section = section == NO_SECTION ? NULL : pack_text(pack, pack->sections[section].name),
        .airborne = motion.flies && !character->gameplay.mover.is_thrown,
        .holding = slot->state == SLOT_HOLDING,
        .root_motion = moves};
    for (int track = 0; track < SLOT_TRACKS; track++)
        ours.weight = lerp(ours.weight, 1, slot_track_weight(slot, track));
    vec3_store(ours.velocity, motion.velocity);
    if (state)
        sized_write(state, &ours, sizeof ours);
    return true;
}

bool amble_montage_in_window(const amble_archetype *archetype, const amble_character *character,
                             uint32_t slot, const char *name)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_in_window(archetype, character, slot, name));
    return slot < AMBLE_SLOT_COUNT && name &&
           slot_in_window(&character->gameplay.montages.slots[slot], archetype->rig.pack, name);
}
