/// The playground's own world: one of each thing that feet and capsules find hard.
#ifndef AMBLE_PLAYGROUND_COURSE_H
#define AMBLE_PLAYGROUND_COURSE_H

#include "scenario/scenario.h"

/// A named part of the course.
typedef struct Station {
    const char *name;
    Vec3 sign;            ///< Where its name hangs.
    amble_placement spot; ///< Just before it, facing it.
} Station;

typedef struct Course {
    Station *stations;
    int station_count;
} Course;

/// Adds the boxes to a scenario.
Course course_build(Arena *arena, Scenario *scenario);

/// Gives a scenario the inputs of a short walk over the course.
void course_add_tour(Arena *arena, Scenario *scenario);

#endif
