/// Telling from the motion of an analysed take which role it could have.
#ifndef AMBLE_CORE_ANALYSIS_MOTION_ROLE_H
#define AMBLE_CORE_ANALYSIS_MOTION_ROLE_H

#include "core/rig/rig.h"
#include "pack/role.h"

/// What a clip's name has settled already. All zero leaves everything to the motion.
typedef struct RoleHint {
    RoleGait gait;       ///< Of whatever in it travels; GAIT_CROUCH also of whatever is still.
    Direction direction; ///< Of a cycle. It counts if the travel is anywhere near it.
    bool is_locomotion;  ///< An odd manner is then its style, and no gesture.
    bool starts_or_stops;
} RoleHint;

/// The role that the whole take fits, or NO_ROLE. It knows idles, cycles, arcs, starts, stops, pivots,
/// corners, changes of gait, turns in place and changes of stance.
Role take_motion_role(const Take *take, RoleHint hint);

/// The size of the root's mean velocity over the ground, in the character's own m/s.
float take_mean_speed(const Take *take);

/// The same as it would be for a typical adult.
float take_pace(const Take *take);

/// The way that the root travels on average, from its facing.
float take_heading(const Take *take);

#endif
