/// The benchmarks' level: a square of rolling ground, with a corner at the origin.
#ifndef AMBLE_BENCH_GROUND_H
#define AMBLE_BENCH_GROUND_H

#include <amble/world.h>

/// Two triangles cover a cell of this side, in metres, so a capsule spans several.
#define GROUND_CELL 0.5f

enum {
    GROUND_SIDE = 224 ///< In cells: 100,000 triangles.
};

float ground_height(float x, float z);

/// A world that has yet to be built, or NULL.
amble_world *ground_create(int side, amble_error *error);

#endif
