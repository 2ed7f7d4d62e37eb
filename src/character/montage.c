// The host's clips.
#include "character/character.h"

#include "base/error.h"
#include "base/memory.h"

static const float USUAL_BLEND = 0.2f;
static const float LONGEST_BLEND = 60;
static const float FASTEST_RATE = 100;

static float blend_time(float given)
{
    return given == 0 ? USUAL_BLEND : clamp(given, 0, LONGEST_BLEND);
}

static bool check(const amble_montage *montage, const amble_pack *pack, amble_error *error)
{
    if (montage->slot >= SLOT_COUNT)
        return FAIL(error, "amble_montage.slot is %u, which is no AMBLE_SLOT_ value", montage->slot);
    if (montage->clip >= (uint32_t)pack->clip_count)
        return FAIL(error, "amble_montage.clip is %u, but the pack has %d clips", montage->clip,
                    pack->clip_count);
    if (!(montage->rate >= 0 && montage->rate <= FASTEST_RATE))
        return FAIL(error, "amble_montage.rate is %g, but must be from 0 to %g", montage->rate, FASTEST_RATE);
    if (!isfinite(montage->start_time) || !isfinite(montage->blend_in) || !isfinite(montage->blend_out))
        return FAIL(error, "amble_montage's times must be finite");
    if (montage->root_motion && montage->slot != AMBLE_SLOT_FULL_BODY)
        return FAIL(error, "amble_montage.root_motion needs AMBLE_SLOT_FULL_BODY");
    return true;
}

bool amble_montage_play(const amble_archetype *archetype, amble_character *character,
                        const amble_montage *given, amble_error *error)
{
    const amble_pack *pack = archetype->puppet.pack;
    amble_montage asked;
    sized_read(&asked, sizeof asked, given);
    if (!check(&asked, pack, error))
        return false;
    const Montage montage = {
        .player = {(int32_t)asked.clip, clip_time(&pack->clips[asked.clip], asked.start_time)},
        .rate = asked.rate == 0 ? 1 : asked.rate,
        .blend_in = blend_time(asked.blend_in),
        .blend_out = blend_time(asked.blend_out),
        .root_motion = asked.root_motion != 0,
    };
    slot_play(&character->body.slots[asked.slot], montage);
    return true;
}

void amble_montage_stop(amble_character *character, uint32_t slot, float blend_out)
{
    if (slot < SLOT_COUNT)
        slot_stop(&character->body.slots[slot], blend_time(blend_out));
}

bool amble_montage_read(const amble_archetype *archetype, const amble_character *character, uint32_t slot,
                        amble_montage_state *state)
{
    const Slot *slots = character->body.slots;
    if (slot >= SLOT_COUNT || !slot_is_active(&slots[slot]))
        return false;
    const Player *player = &slots[slot].newer.montage.player;
    Root pace = {0};
    if (slot == AMBLE_SLOT_FULL_BODY)
        slots_drive(slots, archetype->puppet.pack, character->mover.yaw, 0, &pace);
    amble_montage_state ours = {.clip = (uint32_t)player->clip,
                                .time = player->time,
                                .weight = slot_weight(&slots[slot]),
                                .turn_rate = pace.yaw};
    vec3_store(ours.velocity, pace.position);
    if (state)
        sized_write(state, &ours, sizeof ours);
    return true;
}

bool amble_montage_in_window(const amble_archetype *archetype, const amble_character *character,
                             uint32_t slot, const char *name)
{
    return slot < SLOT_COUNT && slot_in_window(&character->body.slots[slot], archetype->puppet.pack, name);
}
