/// Telling from the motion of an analysed take which role it could have.
#ifndef AMBLE_CORE_ANALYSIS_MOTION_ROLE_H
#define AMBLE_CORE_ANALYSIS_MOTION_ROLE_H

#include "core/rig/rig.h"
#include "pack/role.h"

/// What a clip's name has settled already. All zero leaves everything to the motion.
typedef struct RoleHint {
    RoleGait gait;       ///< The gait of whatever in the clip travels. GAIT_CROUCH also covers standing.
    Direction direction; ///< A cycle's direction. It counts if the travel is anywhere near it.
    bool is_locomotion;  ///< An odd manner is then its style, and no gesture.
    bool starts_or_stops;
} RoleHint;

/// The role that the whole take fits, or NO_ROLE. It knows idles, cycles, arcs, starts, stops, pivots,
/// corners, changes of gait, turns in place and changes of stance.
Role take_motion_role(const Take *take, RoleHint hint);

/// The size of the root's mean velocity over the ground, in the character's own m/s.
float take_mean_speed(const Take *take);

/// The take's *pace*: its mean speed as it would be for a typical adult, in m/s.
float take_pace(const Take *take);

/// The root's mean direction of travel, in radians from its facing.
float take_heading(const Take *take);

#endif
