/// Running one case of the mover in many guises, and the intents that cases share.
#ifndef AMBLE_TESTS_MOVER_VARIANTS_H
#define AMBLE_TESTS_MOVER_VARIANTS_H

#include "world/test_world.h"

enum {
    VARIANT_COUNT = 12
};

/// Every case runs at three rates, on boxes and on triangles, at the origin and 5 km from it.
static inline TestWorldOptions variant(int index, Vec3 start)
{
    static const int rates[] = {20, 60, 240};
    return (TestWorldOptions){
        .origin = index / 6 ? (Point){5000, 0, -5000} : (Point){0},
        .as_mesh = index / 3 % 2,
        .rate = rates[index % 3],
        .start = start,
    };
}

#define FOR_EACH_VARIANT(world, boxes, count, start)                                                      \
    for (int index = 0;                                                                                   \
         index < VARIANT_COUNT && (test_world_open(&(world), boxes, count, variant(index, start)), true); \
         test_world_close(&(world)), index++)

static const MoverIntent rest = {0};
static const MoverIntent run_ahead = {.stick = {0, 0, 1}};
static const MoverIntent walk_ahead = {.stick = {0, 0, 1}, .gait = AMBLE_GAIT_WALK};

static inline MoverIntent run_toward(float degrees)
{
    return (MoverIntent){.stick = vec3_from_yaw(degrees * DEGREES)};
}

#endif
