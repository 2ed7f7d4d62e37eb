/// Two actors for each reload: a *twin* that plays on with the old pack, and its *heir* with the new.
#ifndef AMBLE_TESTS_SAVE_RELOAD_FIXTURE_H
#define AMBLE_TESTS_SAVE_RELOAD_FIXTURE_H

#include "character/actor.h"

#include <amble/reload.h>
#include <amble_ode.h>

typedef enum Moment {
    STANDING,
    WALKING,
    RUNNING,
    STOPPING,
    STRAFING, ///< With a rifle aimed.
    JUMPING,
    ATTACKING,
    ROLLING,
    MANTLING,
    FALLING_LIMP,
    GETTING_UP,
    MOMENT_COUNT
} Moment;

extern const char *const MOMENT_NAMES[MOMENT_COUNT];

typedef struct Twins {
    Actor twin;
    Actor heir;
    TestWorld world;
    amble_losses losses;
    uint32_t detail; ///< Set it to the AMBLE_DETAIL_ value to play at.
    bool cuts;       ///< Set it to go over by a saved game, with no blend.
} Twins;

/// Takes over both packs; NULL is the starter pack.
void twins_open(Twins *twins, amble_pack *old, uint32_t old_controller, amble_pack *pack,
                uint32_t controller);
void twins_close(Twins *twins);

/// Gives the heir a character that carries on from the twin's, and the twin's input.
void twins_reload(Twins *twins);

/// Of the watched bones, in the world and in metres. An *acceleration* is a step less the step before it.
typedef struct Comparison {
    float first_gap; ///< Between the heir and the twin, in the tick after the reload.
    float widest_gap;
    float step; ///< The largest in any tick: the heir's, and then the twin's.
    float twin_step;
    float acceleration;
    float twin_acceleration;
} Comparison;

/// Brings a new twin to a moment, reloads it, and plays both on at 60 Hz until any blend is over.
Comparison twins_compare(Twins *twins, Moment moment);

#endif
