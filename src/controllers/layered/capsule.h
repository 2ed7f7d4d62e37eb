/// How the capsule moves and turns. Nothing here reads the animation, so a server can skip that.
#ifndef AMBLE_CONTROLLERS_LAYERED_CAPSULE_H
#define AMBLE_CONTROLLERS_LAYERED_CAPSULE_H

#include "controllers/layered/layered.h"

/// Turns are counted from the capsule's yaw, so that platforms and teleports carry them along.
typedef struct Steering {
    float target;       ///< The first stage of a turn, which the capsule eases toward.
    float air_turn;     ///< What is left of the turn that a jump began.
    float view_yaw;     ///< In the last move.
    float landing_left; ///< Seconds for which a landing still grips the ground.
} Steering;

/// The gait that is asked for, unless that is a sprint that the stance, the aim or the stick rules out.
uint32_t allowed_gait(const LayeredSettings *settings, const Tick *tick);

/// 0 at rest, and 1, 2 and 3 at the top speeds of a walk, a run and a sprint.
float mapped_speed(const Tick *tick);

/// Whether the capsule is pushed, or still has too much speed to stand.
bool capsule_is_going(const Tick *tick);

/// How fast a moving body eases toward its goal, in 1/s.
float turning_ease(const LayeredSettings *settings, const Tick *tick);

/// Changes one move's copy of the mover's settings and intent.
void capsule_tune(Steering *steering, const LayeredSettings *settings, const Tick *tick, MoverSettings *mover,
                  MoverIntent *intent);

/// The yaw after a move.
float capsule_face(Steering *steering, const LayeredSettings *settings, const Tick *tick);

#endif
