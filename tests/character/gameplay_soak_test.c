// Any mixture of a game's calls leaves a character sound, and comes to an end.
#include "base/memory.h"
#include "character/soak.h"

#include <amble/interaction.h>
#include <amble/network.h>
#include <amble/recording.h>

#include <stdlib.h>

enum {
    USUAL_SEEDS = 6,
    TICKS = 500,
    SETTLING_TICKS = 60 * 20 ///< A minute, at 20 Hz.
};

static void check_snapshot(const Soak *soak, amble_character *character)
{
    const amble_archetype *archetype = soak->actor.context.archetype;
    const size_t size = amble_snapshot_size(archetype);
    void *snapshot = malloc(size);
    amble_error error;
    amble_character_save(archetype, character, snapshot);
    SOAK_REQUIRE(soak,
                 amble_character_restore(archetype, character, snapshot, size, &error) &&
                     amble_character_check_modules(archetype, character, &error),
                 error.message);
    free(snapshot);
}

static void tick(Soak *soak, SoakStep step)
{
    const Actor *actor = &soak->actor;
    soak_advance(soak, &step);
    SOAK_REQUIRE(soak,
                 amble_gameplay_hash(step.archetype, soak->server) ==
                     amble_gameplay_hash(step.archetype, actor->character),
                 "the server's gameplay state differs");
    check_snapshot(soak, actor->character);
    if (soak->ticks % 8 == 0)
        check_snapshot(soak, soak->server);
}

static const char *unfinished(const Soak *soak)
{
    amble_movement movement = {.size = sizeof movement};
    amble_interaction_state interaction = {.size = sizeof interaction};
    amble_character_movement(soak->actor.context.archetype, soak->actor.character, &movement);
    amble_interaction_read(soak->actor.character, &interaction);
    if (movement.path_status == AMBLE_PATH_FOLLOWING)
        return "a path never ends";
    if (interaction.status != AMBLE_INTERACTION_NONE && interaction.status < AMBLE_INTERACTION_DONE)
        return "an interaction never ends";
    if (soak->actor.motion.mode > AMBLE_MODE_GROUND && soak->actor.motion.mode < AMBLE_MODE_GAME)
        return "an action never ends";
    return movement.knock[0] != 0 || movement.knock[2] != 0 ? "a knock-back never dies" : NULL;
}

/// Left alone, everything comes to an end, and then the stick works.
static void settle(Soak *soak)
{
    Actor *actor = &soak->actor;
    amble_character *const both[] = {actor->character, soak->server};
    actor->input = (amble_input){.size = sizeof actor->input};
    for (int i = 0; i < COUNT_OF(both); i++)
        CHECK(amble_character_set_speed_scale(both[i], 1, NULL));
    for (int i = 0; i < SETTLING_TICKS && (i < 40 || unfinished(soak)); i++)
        tick(soak, soak_quiet_step(soak, 0.05f));
    SOAK_REQUIRE(soak, !unfinished(soak), unfinished(soak));

    for (int i = 0; i < COUNT_OF(both); i++) {
        amble_montage_stop(both[i], AMBLE_SLOT_FULL_BODY, 0);
        amble_character_teleport(both[i], &(amble_placement){.position = {20, 0, 0}});
    }
    actor_push(actor, 1, 0);
    for (int i = 0; i < 40; i++)
        tick(soak, soak_quiet_step(soak, 0.05f));
    SOAK_REQUIRE(soak, actor->motion.mode == AMBLE_MODE_GROUND && actor->motion.velocity[0] > 1,
                 "the stick is dead");
}

static void replay(const Soak *soak)
{
    const Actor *actor = &soak->actor;
    const size_t size = amble_recorder_save(actor->context.recorder, NULL, 0);
    void *file = malloc(size);
    amble_recorder_save(actor->context.recorder, file, size);
    amble_error error;
    amble_replay *replay = amble_replay_create_with_modules(actor->pack, file, size, SOAK_MODULES,
                                                            COUNT_OF(SOAK_MODULES), NULL, &error);
    SOAK_REQUIRE(soak, replay, error.message);
    amble_moment moment = {.size = sizeof moment};
    for (uint32_t i = 0; i < amble_replay_tick_count(replay); i++)
        SOAK_REQUIRE(soak, amble_replay_seek(replay, i, NULL, NULL, &moment, &error), error.message);
    SOAK_REQUIRE(soak,
                 moment.exact && amble_character_hash(moment.archetype, moment.character) ==
                                     amble_character_hash(actor->context.archetype, actor->character),
                 "the replay differs");
    amble_replay_destroy(replay);
    free(file);
}

Test(gameplay_soak, any_mixture_of_calls_is_sound_and_comes_to_an_end)
{
    static Soak soak;
    Actor *actor = &soak.actor;
    for (int seed = 1; seed <= soak_seed_count(USUAL_SEEDS); seed++) {
        soak_open(&soak, seed);
        actor->context.recorder = amble_recorder_create(actor->context.archetype, 0, NULL, NULL);
        for (int i = 0; i < TICKS; i++) {
            if (soak_pick(&soak, 100) == 0)
                amble_character_set_detail(actor->character, soak_pick(&soak, 2) ? 0 : soak_pick(&soak, 4));
            tick(&soak, soak_random_step(&soak));
        }
        settle(&soak);
        replay(&soak);
        amble_recorder_destroy(actor->context.recorder);
        soak_close(&soak);
    }
}
