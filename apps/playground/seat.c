#include "playground/seat.h"

#include "base/memory.h"

#include <amble/interaction.h>

static const char *const WAYS_IN[] = {"sit_down", "sit_down_left", "sit_down_right"};

static bool plays(const Simulation *simulation, const char *clip, amble_montage_state *state)
{
    *state = (amble_montage_state){.size = sizeof *state};
    return amble_montage_read(simulation->archetype, simulation->character, AMBLE_SLOT_FULL_BODY, state) &&
           (int32_t)state->clip == amble_pack_find_clip(simulation->pack, clip);
}

/// With root motion, even of a clip that has none, the stick does not move the capsule.
static void play(const Simulation *simulation, const char *clip, uint32_t ending)
{
    const amble_montage montage = {sizeof montage,
                                   .clip = (uint32_t)amble_pack_find_clip(simulation->pack, clip),
                                   .root_motion = 1, .ending = ending};
    amble_montage_play(simulation->archetype, simulation->character, &montage, NULL);
}

bool seat_is_taken(const Simulation *simulation)
{
    amble_montage_state state;
    return plays(simulation, "sit_idle", &state);
}

bool seat_take(const Park *park, const Simulation *simulation, amble_error *error)
{
    amble_interaction_clip clips[COUNT_OF(WAYS_IN)];
    amble_interaction sitting = {sizeof sitting, .clips = clips, .yaw = park->places[PLACE_BENCH].yaw,
                                 .ending = AMBLE_ENDING_HOLD};
    point_store(sitting.position, park_point(park, PLACE_BENCH, VEC3_ZERO));
    for (int i = 0; i < COUNT_OF(WAYS_IN); i++) {
        const int32_t clip = amble_pack_find_clip(simulation->pack, WAYS_IN[i]);
        if (clip >= 0)
            clips[sitting.clip_count++] = (amble_interaction_clip){.clip = (uint32_t)clip};
    }
    return amble_character_interact(&simulation->context, simulation->character, &sitting, error);
}

void seat_leave(const Simulation *simulation)
{
    play(simulation, "stand_up", AMBLE_ENDING_BLEND_OUT);
}

void seat_update(const Simulation *simulation)
{
    amble_interaction_state interaction = {.size = sizeof interaction};
    amble_interaction_read(simulation->character, &interaction);
    amble_montage_state state;
    for (int i = 0; interaction.status == AMBLE_INTERACTION_DONE && i < COUNT_OF(WAYS_IN); i++)
        if (plays(simulation, WAYS_IN[i], &state))
            play(simulation, "sit_idle", AMBLE_ENDING_LOOP);
}
