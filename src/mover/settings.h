/// The mover's tuning values.
#ifndef AMBLE_MOVER_SETTINGS_H
#define AMBLE_MOVER_SETTINGS_H

#include "base/settings.h"
#include "math/vector.h"

/// The table gives each field's unit and meaning.
typedef struct MoverSettings {
    float walk_speed;
    float run_speed;
    float sprint_speed;
    float crouch_pace;
    float acceleration;
    float friction;
    float braking;
    float braking_friction;
    float radius;
    float height;
    float crouched_height;
    float step_height;
    float slope_limit;
    float along_slope;
    float gravity;
    float fall_speed_limit;
    float jump_speed;
    float jump_hold;
    float jump_buffer;
    float coyote_time;
    float air_jumps;
    float air_control;
    float knock_braking;
    float knock_friction;
    float path_look_ahead;
    float path_patience;
    float walk_limits[2]; ///< Sideways and backward.
    float run_limits[2];
} MoverSettings;

extern const Setting mover_setting_table[];

/// Whether a surface with this unit normal is within the slope limit.
static inline bool mover_can_walk_on(const MoverSettings *settings, Vec3 normal)
{
    return normal.y >= cosine(settings->slope_limit);
}

#endif
