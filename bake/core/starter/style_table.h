/// How each style differs from the mean of the captured actors. The figures are set by eye.
#ifndef AMBLE_CORE_STARTER_STYLE_TABLE_H
#define AMBLE_CORE_STARTER_STYLE_TABLE_H

#include "core/starter/control_pose.h"
#include "core/starter/gait.h"
#include "core/starter/style.h"

typedef struct StyleRow {
    float walk_speed; ///< Of the main cycles, in m/s. They become the pack's default speeds.
    float run_speed;
    float sprint_speed;
    // These are factors: 1 is as measured.
    float cadence;
    float bob;
    float sway;   ///< Of the hips from side to side, and the roll of the pelvis and the chest.
    float delay;  ///< The time that starts, stops and the idle's motions take.
    float fidget; ///< The size of the idle's motions.
    float tiptoe; ///< From 0 to 1: the feet land on their balls, and not on their heels.
    float limp;   ///< From 0 to 1: the trunk lurches over the right leg as that bears weight.
    float traits[SIDE_COUNT][TRAIT_COUNT]; ///< Added to every stride's.
    ControlPose posture;                   ///< Added to every upright pose. It has no feet.
    ControlPose rest;                      ///< Added as well while standing.
} StyleRow;

extern const StyleRow STYLE_TABLE[STARTER_STYLE_COUNT];

/// What a style adds to a pose that is so far moving and crouched, each from 0 to 1. Its feet are always
/// those at rest.
ControlPose style_pose(StarterStyle style, float moving, float crouch);

#endif
