/// Random mixtures of all that a game can do to a character, in a world with stairs, a wall, a platform, a
/// ladder and water. AMBLE_SOAK_SEEDS asks for more seeds than a test's own number.
#ifndef AMBLE_TESTS_CHARACTER_SOAK_H
#define AMBLE_TESTS_CHARACTER_SOAK_H

#include "base/random.h"
#include "character/actor.h"

extern const amble_module *const SOAK_MODULES[2];

typedef struct Soak {
    Actor actor;
    amble_character *server; ///< Gets the same calls, at AMBLE_DETAIL_NONE.
    amble_archetype *archetypes[CONTROLLER_COUNT];
    TestWorld world;
    uint32_t platform;
    Random random;
    int seed;
    int ticks;
} Soak;

enum {
    MOST_SOAK_CALLS = 4
};

/// What the game does before a tick, and the tick. Any character can be put through it, at any later time.
typedef struct SoakStep {
    const amble_archetype *from; ///< The character switches archetypes if these differ.
    const amble_archetype *archetype;
    uint32_t call_seeds[MOST_SOAK_CALLS];
    int call_count;
    amble_motion motion; ///< The actor's, before the step. Calls aim at places near it.
    amble_input input;
    double time; ///< The world's, before the step.
    float dt;
} SoakStep;

#define SOAK_REQUIRE(soak, condition, cause)                                            \
    do {                                                                                \
        if (!(condition))                                                               \
            cr_assert_fail("seed %d, tick %d: %s", (soak)->seed, (soak)->ticks, cause); \
    } while (0)

int soak_seed_count(int usual);
void soak_open(Soak *soak, int seed);
void soak_close(Soak *soak);

/// From 0 to count - 1.
uint32_t soak_pick(Soak *soak, uint32_t count);

/// The next step, with no calls and the actor's input as it is; or with chance deciding everything.
SoakStep soak_quiet_step(const Soak *soak, float dt);
SoakStep soak_random_step(Soak *soak);

/// Puts the world's boxes where they are at a time.
void soak_set_time(Soak *soak, double time);

/// Puts another character through a step. `models` may be NULL.
void soak_apply(Soak *soak, const SoakStep *step, amble_character *character, Matrix *models);

/// Puts the actor and the server through the next step.
void soak_advance(Soak *soak, const SoakStep *step);

#endif
