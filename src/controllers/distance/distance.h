/// Distance matching: a few dozen clips, whose time is driven by the ground that the capsule covers.
#ifndef AMBLE_CONTROLLERS_DISTANCE_DISTANCE_H
#define AMBLE_CONTROLLERS_DISTANCE_DISTANCE_H

#include "controllers/controller.h"

/// The table gives each field's unit and meaning.
typedef struct DistanceSettings {
    float matching;
    float orientation_warp;
    float stride_warp;
    float slowest_rate;
    float fastest_rate;
    float stairs_rate;
    float dead_zone;
    float turn_speed;
    float turn_half_life;
    float turn_angle;
    float turn_limit;
    float crouched_turn_limit;
    float break_delay;
    float landing_distance;
} DistanceSettings;

extern const Setting distance_setting_table[];
extern const Controller DISTANCE_CONTROLLER;

#endif
