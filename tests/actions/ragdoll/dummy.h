/// An actor with a ragdoll in ODE, and the worst that its joints have done so far.
#ifndef AMBLE_TESTS_ACTIONS_RAGDOLL_DUMMY_H
#define AMBLE_TESTS_ACTIONS_RAGDOLL_DUMMY_H

#include "character/actor.h"

#include <amble_ode.h>

enum {
    WATCHED_BONES = 2 + 2 * 7
};

typedef struct Dummy {
    Actor actor;
    Stage stage;
    amble_ode_ragdoll *physics; ///< NULL for a host that has none.
    char modes[64];             ///< A letter for each mode that it has been in: g, a, t, o, r or u.

    float pop;       ///< Metres: a joint's step that is out of line with the steps before and after it.
    float depth;     ///< Metres that a joint has been inside the floor or a box.
    float backwards; ///< Radians that a knee or an elbow has bent the wrong way, limp or getting up.
    Vec3 places[4][WATCHED_BONES];
    int tick_count;
    int limp_ticks; ///< In a row.
} Dummy;

void dummy_open(Dummy *dummy, uint32_t controller, bool has_physics);
void dummy_close(Dummy *dummy);
void dummy_enter(Dummy *dummy, const StageBox *boxes, int count, StageOptions options);

void dummy_limp(Dummy *dummy, bool limp);
void dummy_tick(Dummy *dummy);
void dummy_hold(Dummy *dummy, float seconds);

/// Of the head over the capsule's bottom.
float dummy_head_height(const Dummy *dummy);

amble_ragdoll_state dummy_read(const Dummy *dummy, int index);

#endif
