/// Layered locomotion: a handful of loops, blended to follow a capsule that answers the stick at once.
#ifndef AMBLE_CONTROLLERS_LAYERED_LAYERED_H
#define AMBLE_CONTROLLERS_LAYERED_LAYERED_H

#include "controllers/controller.h"

/// The table gives each field's unit and meaning.
typedef struct LayeredSettings {
    float response;
    float sprint_angle;
    float direction_buffer;
    float yaw_offset;
    float stairs_rate;
    float accent;
    float turn_angle;
    float least_turn_delay;
    float most_turn_delay;
    float turn_rate;
    float rotate_angle;
    float rotate_limit;
} LayeredSettings;

extern const Setting layered_setting_table[];
extern const Controller LAYERED_CONTROLLER;

#endif
