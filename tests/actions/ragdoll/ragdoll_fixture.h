/// An actor with a ragdoll in ODE, and the worst that its joints have done so far.
#ifndef AMBLE_TESTS_ACTIONS_RAGDOLL_RAGDOLL_FIXTURE_H
#define AMBLE_TESTS_ACTIONS_RAGDOLL_RAGDOLL_FIXTURE_H

#include "character/actor.h"

#include <amble/hit.h>
#include <amble_ode.h>

typedef struct RagdollFixture {
    Actor actor;
    TestWorld world;
    amble_ode_ragdoll *physics; ///< NULL for a host that has none.
    char modes[64];             ///< A letter for each mode that it has been in: g, a, t, o, r or u.

    float pop;       ///< Metres: a joint's step that is out of line with the steps before and after it.
    float depth;     ///< Metres that a joint has been inside the floor or a box.
    float backwards; ///< Radians that a knee or an elbow has bent the wrong way, limp or getting up.
    Vec3 positions[4][WATCHED_BONES];
    int tick_count;
    int limp_ticks; ///< In a row.
} RagdollFixture;

void fixture_open(RagdollFixture *fixture, uint32_t controller, bool has_physics);
void fixture_close(RagdollFixture *fixture);
void fixture_enter(RagdollFixture *fixture, const TestBox *boxes, int count, TestWorldOptions options);

void fixture_limp(RagdollFixture *fixture, bool limp);

/// These two calls must succeed. The power needs no size.
void fixture_power(RagdollFixture *fixture, amble_ragdoll_power power);
void fixture_hit(RagdollFixture *fixture, const char *bone, Vec3 impulse);

void fixture_tick(RagdollFixture *fixture);
void fixture_hold(RagdollFixture *fixture, float seconds);

/// The head's height over the capsule's bottom, in metres.
float fixture_head_height(const RagdollFixture *fixture);

amble_ragdoll_state fixture_read(const RagdollFixture *fixture, int index);

#endif
