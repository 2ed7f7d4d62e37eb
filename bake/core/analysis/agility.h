/// How hard an actor speeds up, brakes and turns, and the mover's settings that ask for no more.
#ifndef AMBLE_CORE_ANALYSIS_AGILITY_H
#define AMBLE_CORE_ANALYSIS_AGILITY_H

#include "core/rig/rig.h"

typedef enum Effort {
    EFFORT_ACCELERATION, ///< m/s^2, as are the next two.
    EFFORT_BRAKING,
    EFFORT_HALTING,   ///< Braking in the last step of a stop.
    EFFORT_CORNERING, ///< Acceleration across the path, in m/s^2.
    EFFORT_TURNING,   ///< The facing's yaw rate, in radians a second.
    EFFORT_KINDS
} Effort;

enum {
    /// An actor can do what they did this many times. One outlier, such as a stumble, then counts for
    /// nothing.
    EFFORT_REPEATS = 3
};

/// The greatest peaks of each effort, in falling order. `Agility agility = {0};` is ready for use.
typedef struct Agility {
    float peaks[EFFORT_KINDS][EFFORT_REPEATS];
} Agility;

/// Looks only at a take's root and tags, and at the frames that are plain locomotion on the ground.
void agility_add(Agility *agility, const Take *take);

/// A limit on one setting.
typedef struct SettingFit {
    const char *name;
    float value;
    bool is_least; ///< A smaller value outruns the actor. Otherwise a greater one does.
} SettingFit;

enum {
    AGILITY_SETTINGS = 5
};

/// Fills in the settings under which a mover with that running speed is as brisk as the actor. Returns false
/// if the takes have too few starts, stops and turns to tell.
bool agility_fit(const Agility *agility, float run_speed, SettingFit fits[AGILITY_SETTINGS]);

#endif
