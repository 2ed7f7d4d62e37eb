/// Keeps a body that lies, or is blending out of a ragdoll, out of the floor and the walls.
#ifndef AMBLE_BODY_RAGDOLL_CLEARANCE_H
#define AMBLE_BODY_RAGDOLL_CLEARANCE_H

#include "body/ragdoll/bodies.h"
#include "body/tick.h"

/// How far each part has been moved. They change at a limited speed, so passing an edge is no pop.
typedef struct Clearance {
    Vec3 trunk;
    Vec3 elbows[SIDE_COUNT];
    Vec3 wrists[SIDE_COUNT];
    Vec3 fingertips[SIDE_COUNT];
    Vec3 ankles[SIDE_COUNT];
} Clearance;

/// Changes a pose that is in stage space. With a weight of 0 it only lets go. Returns false once nothing is
/// moved.
/// The more the body is `lying`, from 0 to 1, the more its low hands are put down on the ground.
bool clearance_keep(Clearance *clearance, float weight, float lying, const PhysicsAsset *asset,
                    const Tick *tick, Pose *pose);

#endif
