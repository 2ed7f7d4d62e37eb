/// Pushes a pose out of the floor, the walls and the ceiling, by moving the body and the limbs' IK goals.
#ifndef AMBLE_MODIFIERS_CLEARANCE_DEPENETRATION_H
#define AMBLE_MODIFIERS_CLEARANCE_DEPENETRATION_H

#include "modifiers/modifier.h"

/// How far each part has been pushed, in metres. Pushes have a speed limit, so passing an edge is no pop.
typedef struct Depenetration {
    Vec3 trunk;
    Vec3 elbows[SIDE_COUNT];
    Vec3 wrists[SIDE_COUNT];
    Vec3 fingertips[SIDE_COUNT];
    Vec3 ankles[SIDE_COUNT];
    float foot_holds[SIDE_COUNT]; ///< From 0 to 1: how far each foot stays behind when the trunk is pushed.
} Depenetration;

/// What to keep clear.
typedef struct Clearance {
    float flesh;     ///< The fraction of each part's radius. With 0, the pushes only let go.
    bool skips_legs; ///< Foot IK has them.
} Clearance;

/// Advances the pushes, and applies them. Returns false if there are none, and none is wanted.
bool depenetrate(Depenetration *pushes, Clearance clearance, const Tick *tick);

/// Brings every joint to within a few centimetres of the surface at once, as after a cut or a teleport
/// (limit.c).
void limit_penetration(const Tick *tick);

#endif
