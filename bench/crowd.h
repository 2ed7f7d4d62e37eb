/// Characters that wander about a level, ticked through the public batch call.
#ifndef AMBLE_BENCH_CROWD_H
#define AMBLE_BENCH_CROWD_H

#include "core/support/arena.h"
#include "math/matrix.h"

#include <amble/batch.h>

typedef struct Crowd {
    // The caller fills these in.
    const amble_pack *pack;
    const amble_archetype *archetype;
    const amble_collision *collision;
    Vec3 center;       ///< They start level with it, or on the ground below.
    float radius;      ///< They turn back beyond this.
    uint32_t overlay;  ///< That all of them have.
    bool wants_models; ///< In place of skinning matrices, as it is anyway for a pack with no mesh.

    Arena arena;
    int count;
    amble_character **characters;
    amble_input *inputs;
    amble_pose *poses; ///< Each with its own matrices.
    double time;
} Crowd;

/// Close the crowd whether or not this succeeds.
bool crowd_open(Crowd *crowd, int count, amble_error *error);
void crowd_close(Crowd *crowd);

/// Each character stands, walks, runs or sprints, facing its way, strafing or aiming, and changes its mind
/// every second and a half.
void crowd_tick(Crowd *crowd, float dt, const amble_jobs *jobs);

#endif
