/// Movement curves: response curves that scale the mover's acceleration, braking and friction by its speed.
/// They read only the capsule, so the move pass may use them.
#ifndef AMBLE_LOCOMOTION_MOVEMENT_CURVES_H
#define AMBLE_LOCOMOTION_MOVEMENT_CURVES_H

#include "module/module.h"

/// Each is read at the mapped speed. One with no points scales nothing.
typedef struct MovementCurves {
    ResponseCurve acceleration;
    ResponseCurve braking;
    ResponseCurve friction;
} MovementCurves;

/// 0 at rest, and 1, 2 and 3 at the top speeds of a walk, a run and a sprint. `speed` is in m/s.
float mapped_speed(const MoverSettings *mover, float speed);

/// The pack's curves for the capsule's stance. Those that it lacks come from `defaults`, which may be NULL.
MovementCurves movement_curves(const Tick *tick, const MovementCurves *defaults);

/// Scales a copy of the mover's settings for the capsule's present speed, if it is on the ground.
void movement_curves_apply(const MovementCurves *curves, const Tick *tick, MoverSettings *mover);

/// Stop prediction under a braking curve: the metres in which the capsule comes to rest from a speed.
float movement_stop_distance(const MovementCurves *curves, const MoverSettings *mover, float speed);

/// Where the capsule would come to rest if the stick were let go, from where it is.
Vec3 movement_stop(const MovementCurves *curves, const Tick *tick);

/// The mover's settings under the pack's own curves, for predictions.
MoverSettings tick_movement_settings(const Tick *tick);

/// The `modify_movement` hook of a controller that has no curves of its own.
void modify_movement_by_curves(const ModuleData *module, const Tick *tick, MoverSettings *mover,
                               MoverIntent *intent);

#endif
