/// What has been heard of a remote character, and where that puts it at any time.
#ifndef AMBLE_CHARACTER_REPORTS_H
#define AMBLE_CHARACTER_REPORTS_H

#include "math/vector.h"

#include <amble/amble.h>

enum {
    MAX_REPORTS = 64
};

typedef struct Report {
    double time;
    Point position;
    Vec3 velocity; ///< Zero if it was not given.
    float yaw;
    uint32_t ground_body;
    bool airborne;
    bool crouched;
    amble_input input; ///< Its size is 0 if it was not given.
} Report;

typedef struct Reports {
    Report list[MAX_REPORTS]; ///< In order of time.
    int count;
    float teleport_distance;
    float gravity;
    Vec3 platform_velocity; ///< Of the ground that the character is shown on.
} Reports;

/// Passes over a repeat. When it is full, the oldest goes.
void reports_add(Reports *reports, const Report *report);

/// Forgets those that no time from this one on depends on.
void reports_forget(Reports *reports, double time);

/// The character at a time: between two reports, or coasting to rest from the last. There must be one.
/// A coasting character has no input but its view. `guessed` receives the part of the way that is coasting.
Report reports_sample(const Reports *reports, double time, Vec3 *guessed);

#endif
