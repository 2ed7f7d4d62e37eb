// The calls of <amble/montage.h>.
#include "character/character.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

static const float DEFAULT_BLEND = 0.2f;
static const float LONGEST_BLEND = 60;
static const float FASTEST_RATE = 100;

static float blend_time(float given)
{
    return given == 0 ? DEFAULT_BLEND : clamp(given, 0, LONGEST_BLEND);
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
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_play(archetype, character, given, error));
    const amble_pack *pack = archetype->rig.pack;
    amble_montage asked;
    sized_read(&asked, sizeof asked, given);
    if (sized_size(given) == 0)
        return FAIL(error, "amble_montage: set its size field to sizeof(amble_montage)");
    if (!check(&asked, pack, error))
        return false;
    const Montage montage = {
        .player = {(int32_t)asked.clip, clip_time(&pack->clips[asked.clip], asked.start_time)},
        .rate = asked.rate == 0 ? 1 : asked.rate,
        .blend_in = blend_time(asked.blend_in),
        .blend_out = blend_time(asked.blend_out),
        .root_motion = asked.root_motion != 0,
    };
    slot_play(&character->gameplay.montages.slots[asked.slot], montage);
    if (asked.slot == AMBLE_SLOT_FULL_BODY)
        montages_end_warps(&character->gameplay.montages);
    return true;
}

static bool is_finite(const amble_warp *warp)
{
    return vec3_is_finite(point_sub(point_load(warp->position), (Point){0})) && isfinite(warp->yaw) &&
           isfinite(warp->from) && isfinite(warp->to);
}

bool amble_montage_warp(const amble_context *given, amble_character *character, const amble_warp *wanted,
                        amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_warp(given, character, wanted, error));
    amble_context context;
    amble_warp warp;
    sized_read(&context, sizeof context, given);
    sized_read(&warp, sizeof warp, wanted);
    if (!context.archetype)
        return FAIL(error, "amble_context has no archetype; set its `archetype` and its `size`");
    const amble_pack *pack = context.archetype->rig.pack;
    const Slot *slot = &character->gameplay.montages.slots[AMBLE_SLOT_FULL_BODY];
    if (!slot_moves_capsule(slot))
        return FAIL(error, "there is nothing to warp: first play a full-body montage with root_motion");
    if (!is_finite(&warp))
        return FAIL(error, "amble_warp's position, yaw and times must be finite");
    const Clip *clip = &pack->clips[slot->newer.montage.player.clip];
    Window window = {warp.from, warp.to};
    if (warp.window && !clip_window(pack, clip, warp.window, &window))
        return FAIL(error, "clip \"%s\" has no event \"%.80s\"", pack_text(pack, clip->name), warp.window);
    if (!(window.from >= 0 && window.to > window.from && window.to <= clip_duration(clip)))
        return FAIL(error, "a warp's window, here %g to %g s, must be a span within the clip's %g s",
                    window.from, window.to, clip_duration(clip));
    WarpTarget *targets = character->gameplay.montages.warp_targets;
    for (WarpTarget *target = targets; target < targets + MAX_WARP_TARGETS; target++) {
        if (target->window.to == 0 || (target->window.from < window.to && window.from < target->window.to)) {
            const Point position = point_load(warp.position);
            const float yaw = wrap_angle(warp.yaw);
            *target = (WarpTarget){body_relative_make(context.collision, warp.body, position, yaw), position,
                                   window, yaw, warp.turns != 0};
            return true;
        }
    }
    return FAIL(error, "a montage can have %d warps", MAX_WARP_TARGETS);
}

void amble_montage_stop(amble_character *character, uint32_t slot, float blend_out)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_montage_stop(character, slot, blend_out));
    if (slot < SLOT_COUNT)
        slot_stop(&character->gameplay.montages.slots[slot], blend_time(blend_out));
}

bool amble_montage_read(const amble_archetype *archetype, const amble_character *character, uint32_t slot,
                        amble_montage_state *state)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_read(archetype, character, slot, state));
    const Slot *slots = character->gameplay.montages.slots;
    if (slot >= SLOT_COUNT || !slot_is_playing(&slots[slot]))
        return false;
    const Player *player = &slots[slot].newer.montage.player;
    Root velocity = {0};
    if (slot == AMBLE_SLOT_FULL_BODY)
        montages_root_velocity(&character->gameplay.montages, archetype->rig.pack, &character->gameplay.mover,
                               0, &velocity);
    amble_montage_state ours = {.clip = (uint32_t)player->clip,
                                .time = player->time,
                                .weight = slot_weight(&slots[slot]),
                                .turn_rate = velocity.yaw};
    vec3_store(ours.velocity, velocity.position);
    if (state)
        sized_write(state, &ours, sizeof ours);
    return true;
}

bool amble_montage_in_window(const amble_archetype *archetype, const amble_character *character,
                             uint32_t slot, const char *name)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_in_window(archetype, character, slot, name));
    return slot < SLOT_COUNT &&
           slot_in_window(&character->gameplay.montages.slots[slot], archetype->rig.pack, name);
}
