/// Fitting a turn in place to the angle that is needed.
#ifndef AMBLE_CONTROLLERS_TURN_H
#define AMBLE_CONTROLLERS_TURN_H

#include "graph/graph.h"

static const float TURNED_WITHIN = 3 * DEGREES; ///< A clip with less than this to go has finished its turn.
static const float LEAST_TURN_SCALE = 0.5f;     ///< This and the next limit the scaling of a turn clip's yaw.
static const float MOST_TURN_SCALE = 1.45f;

/// The yaw that a player's clip has still to turn by.
static inline float turn_yaw_left(const amble_pack *pack, Player turn)
{
    const Clip *clip = &pack->clips[turn.clip];
    return clip_root_step(pack, clip, turn.time, clip_duration(clip)).yaw;
}

/// Scales what is left of a clip's turn to what is left of the lag, so that it ends facing the right way.
static inline float turn_scale(const amble_pack *pack, Player turn, float lag)
{
    const float yaw_left = turn_yaw_left(pack, turn);
    const float needed = yaw_left + wrap_angle(lag - yaw_left);
    return fabsf(yaw_left) < TURNED_WITHIN ? 1 : clamp(needed / yaw_left, LEAST_TURN_SCALE, MOST_TURN_SCALE);
}

#endif
