// Gameplay state under any mixture of a game's calls: it is whole, it is small, and restoring it shows
// nothing.
#include "actions/ragdoll/ragdoll.h"
#include "base/memory.h"
#include "character/soak.h"
#include "modifiers/look/look.h"
#include "modifiers/reach/reach.h"

#include <amble/network.h>

#include <string.h>

enum {
    USUAL_SEEDS = 4,
    TICKS = 400,
    HISTORY = 16,
    WALKING_SIZE = 256
};

/// The server's state before a step.
typedef struct Past {
    SoakStep step;
    unsigned char state[sizeof(GameplayCopy)];
    size_t size;
} Past;

static void advance(Soak *soak, Past *past)
{
    past->step = soak_random_step(soak);
    past->size = amble_gameplay_save(past->step.from, soak->server, past->state, sizeof past->state);
    SOAK_REQUIRE(soak, past->size <= amble_gameplay_max_size(past->step.from), "it is over the most");
    soak_advance(soak, &past->step);
}

static void restore(Soak *soak, const Past *past, amble_character *character, int resimulated_ticks)
{
    amble_context context = soak->actor.context;
    amble_error error;
    context.archetype = past->step.from;
    soak_set_time(soak, past->step.time);
    SOAK_REQUIRE(soak,
                 amble_gameplay_restore(&context, character, past->state, past->size,
                                        (uint32_t)resimulated_ticks, &error),
                 error.message);
}

static void require_agreement(const Soak *soak, const amble_character *character)
{
    const amble_archetype *archetype = soak->actor.context.archetype;
    SOAK_REQUIRE(soak,
                 amble_gameplay_hash(archetype, character) == amble_gameplay_hash(archetype, soak->server),
                 "the hashes differ");
}

static void require_actors_pose(const Soak *soak, const Matrix *models)
{
    const size_t size = (size_t)soak->actor.pack->skeleton.joint_count * sizeof *models;
    SOAK_REQUIRE(soak, memcmp(models, soak->actor.models, size) == 0, "the joints differ");
}

/// The actor is the twin that is never corrected.
Test(prediction_soak, a_right_prediction_leaves_every_joint_as_it_was)
{
    static Soak soak;
    static Past history[HISTORY];
    static Matrix models[MAX_JOINTS];
    for (int seed = 1; seed <= soak_seed_count(USUAL_SEEDS); seed++) {
        soak_open(&soak, seed);
        amble_character *client = amble_character_create(soak.actor.archetype, NULL, NULL);
        memcpy(client, soak.actor.character, amble_character_size(soak.actor.archetype));
        int since_switch = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            if (soak_pick(&soak, 100) == 0) {
                const uint32_t level = soak_pick(&soak, AMBLE_DETAIL_NONE);
                amble_character_set_detail(soak.actor.character, level);
                amble_character_set_detail(client, level);
            }
            const SoakStep *step = &history[tick % HISTORY].step;
            advance(&soak, &history[tick % HISTORY]);
            soak_apply(&soak, step, client, models);
            require_actors_pose(&soak, models);
            since_switch = step->from == step->archetype ? since_switch + 1 : 0;
            const int depth = int_min(1 + (int)soak_pick(&soak, HISTORY), since_switch);
            if (depth == 0 || soak_pick(&soak, 3) != 0)
                continue;
            restore(&soak, &history[(tick + 1 - depth) % HISTORY], client, depth);
            for (int again = tick + 1 - depth; again <= tick; again++)
                soak_apply(&soak, &history[again % HISTORY].step, client, again == tick ? models : NULL);
            require_agreement(&soak, client);
        }
        amble_character_destroy(soak.actor.archetype, client);
        soak_close(&soak);
    }
}

/// The other character has lived another life, so all that a restore leaves alone differs from the server's.
Test(prediction_soak, any_character_goes_on_from_a_state_as_the_server_does)
{
    static Soak soak;
    static Past past;
    static Matrix models[MAX_JOINTS];
    for (int seed = 1; seed <= soak_seed_count(USUAL_SEEDS); seed++) {
        soak_open(&soak, seed);
        amble_character *other = amble_character_create(soak.actor.context.archetype, NULL, NULL);
        bool agrees = false;
        for (int tick = 0; tick < TICKS; tick++) {
            advance(&soak, &past);
            if (soak_pick(&soak, 25) == 0)
                agrees = !agrees;
            else if (agrees && soak_pick(&soak, 10) != 0) {
                soak_apply(&soak, &past.step, other, models);
                require_agreement(&soak, other);
                continue;
            }
            SoakStep step = past.step;
            if (agrees) {
                restore(&soak, &past, other, (int)soak_pick(&soak, 2));
            } else {
                const SoakStep stray = soak_random_step(&soak);
                step.input.buttons = stray.input.buttons;
                step.call_count = stray.call_count;
                memcpy(step.call_seeds, stray.call_seeds, sizeof step.call_seeds);
            }
            soak_apply(&soak, &step, other, models);
            if (agrees)
                require_agreement(&soak, other);
            for (int joint = 0; joint < soak.actor.pack->skeleton.joint_count; joint++)
                SOAK_REQUIRE(&soak, vec3_length(matrix_point(&models[joint], VEC3_ZERO)) < 8,
                             "a joint is far off");
        }
        amble_character_destroy(soak.actor.archetype, other);
        soak_close(&soak);
    }
}

static bool only_walks(const Soak *soak)
{
    const Gameplay *gameplay = &soak->server->gameplay;
    const Ragdoll *ragdoll = built_in_gameplay(soak->server, &RAGDOLL_ACTION.module);
    const LookGoal *look = built_in_gameplay(soak->server, &LOOK_MODIFIER);
    const ReachGoal *reaches = built_in_gameplay(soak->server, &REACH_MODIFIER);
    return gameplay->mover.mode == AMBLE_MODE_GROUND && !mover_is_knocked(&gameplay->mover) &&
           !gameplay->action.is_active && !gameplay->action.pending_mode && !gameplay->montages.busy_slots &&
           !path_is_active(&gameplay->path) && !ragdoll->is_powered &&
           look->target.weight + reaches[0].target.weight + reaches[1].target.weight == 0;
}

Test(prediction_soak, walking_takes_at_most_256_bytes_whatever_came_before)
{
    static Soak soak;
    int count = 0;
    size_t most = 0;
    for (int seed = 1; seed <= soak_seed_count(3 * USUAL_SEEDS); seed++) {
        soak_open(&soak, seed);
        amble_character_set_detail(soak.actor.character, AMBLE_DETAIL_NONE);
        for (int tick = 0; tick < TICKS; tick++) {
            const SoakStep step = soak_random_step(&soak);
            soak_advance(&soak, &step);
            if (!only_walks(&soak))
                continue;
            const size_t size = amble_gameplay_save(step.archetype, soak.server, NULL, 0);
            most = size > most ? size : most;
            count++;
        }
        soak_close(&soak);
    }
    cr_assert(count > TICKS && most <= WALKING_SIZE, "%zu bytes at most, in %d ticks", most, count);
}
