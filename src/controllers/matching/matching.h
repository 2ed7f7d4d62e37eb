/// Motion matching: plays whichever frame best fits the present pose and the predicted path.
#ifndef AMBLE_CONTROLLERS_MATCHING_MATCHING_H
#define AMBLE_CONTROLLERS_MATCHING_MATCHING_H

#include "controllers/controller.h"

#include <amble/matching.h>

/// The table gives each field's unit and meaning.
typedef struct MatchingSettings {
    float search_interval;
    float blend_time;
    float jump_blend_time;
    float fall_blend_time;
    float landing_blend_time;
    float sparse;
    float turn_in_place_angle;
    float heavy_landing_speed;
    float continuing_bias;
    float slowest_rate;
    float fastest_rate;
    float stairs_rate;
    float root_motion;
    float lean;
    float turn_half_life;
    float steering_time;
    float warp_limit;
} MatchingSettings;

/// These do the work of <amble/matching.h>, on the controller's setup and state.
bool matching_describe(const void *state, amble_search *out);
bool matching_describe_row(const void *setup, const void *state, uint32_t index, amble_search_row *out);
bool matching_describe_candidate(const void *setup, const void *state, const RigBinding *rig, Pose *spare,
                                 uint32_t index, amble_candidate *out);

#endif
