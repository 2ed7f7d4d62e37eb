/// Keeps a body that lies, or is blending out of a ragdoll, out of the floor and the walls.
#ifndef AMBLE_ACTIONS_RAGDOLL_DEPENETRATION_H
#define AMBLE_ACTIONS_RAGDOLL_DEPENETRATION_H

#include "actions/ragdoll/bodies.h"
#include "modifiers/modifier.h"

/// How far each part has been pushed, in metres. Pushes have a speed limit, so passing an edge is no pop.
typedef struct Depenetration {
    Vec3 trunk;
    Vec3 elbows[SIDE_COUNT];
    Vec3 wrists[SIDE_COUNT];
    Vec3 fingertips[SIDE_COUNT];
    Vec3 ankles[SIDE_COUNT];
} Depenetration;

/// Moves the body and adjusts the limbs' IK goals. With a weight of 0 it only lets go. The more the body is
/// `lying`, from 0 to 1, the more its low hands are put on the ground. Returns false once nothing moves.
bool depenetrate(Depenetration *pushes, float weight, float lying, const PhysicsAsset *asset,
                 const Tick *tick);

#endif
