/// The movement model: how the stick, friction, braking and gravity change a velocity, with no collision.
#ifndef AMBLE_MOVER_DRIVE_H
#define AMBLE_MOVER_DRIVE_H

#include "mover/settings.h"

/// The outcome of a stretch of time. It hardly depends on how that time is cut into steps.
typedef struct Drive {
    Vec3 displacement;
    Vec3 velocity;
} Drive;

/// `wanted` is the stick times the top speed. Both vectors are horizontal.
Drive drive_on_ground(const MoverSettings *settings, Vec3 velocity, Vec3 wanted, float dt);

/// Stop prediction: the ground distance that the capsule covers before it rests, in metres, and the seconds
/// that this takes. Exact for friction plus constant braking, so a stop clip never has to jump ahead.
float mover_stop_distance(const MoverSettings *settings, float speed);
float mover_stop_time(const MoverSettings *settings, float speed);

/// The displacement until a velocity that opposes the wanted one no longer does: where a pivot turns back.
Vec3 drive_to_reversal(const MoverSettings *settings, Vec3 velocity, Vec3 wanted);

/// Gravity is off for the first `weightless` seconds.
Drive drive_in_air(const MoverSettings *settings, Vec3 velocity, Vec3 wanted, float weightless, float dt);

#endif
