/// The inside of the ODE adapter.
#ifndef AMBLE_ODE_PARTS_H
#define AMBLE_ODE_PARTS_H

#include "amble_ode.h"

#include <ode/ode.h>

typedef struct OdePart {
    amble_ragdoll_body shape;
    dBodyID body;
    dGeomID capsule; ///< For collisions with the other parts.
    dJointID ball;
    dJointID stops; ///< The pelvis has none of these.
    dJointID motor;
    dQuaternion target;
    dReal urgency; ///< The motor's speed for each radian from its target.
} OdePart;

/// A body of the host's world that is near, or has been touched. Its motion is how its frame changes between
/// ticks.
typedef struct OdePlatform {
    uint32_t body;
    dVector3 position;
    dQuaternion rotation;
    dVector3 velocity;
    dVector3 spin;
} OdePlatform;

enum {
    MAX_PLATFORMS = 16
};

struct amble_ode_ragdoll {
    dWorldID world; ///< NULL while the phase is OFF.
    dJointGroupID contacts;
    int part_count;
    OdePart parts[AMBLE_RAGDOLL_MAX_BODIES];
    OdePlatform platforms[MAX_PLATFORMS];
    int next_platform;
    unsigned long seed;
    dReal age; ///< Seconds since the parts were placed.
};

/// How fast joints that have parted are closed, and overlaps undone, in 1/s.
#define MENDING_RATE 70

/// One step of the physics within a tick.
typedef struct OdeStep {
    const amble_collision *collision;
    dVector3 base_velocity; ///< Of what the character rides.
    dReal length;
    dReal time_left; ///< From its start to the end of the tick, which is when the host's world is.
} OdeStep;

// Joints (joints.c)

void ode_joint_create(dWorldID world, OdePart *part, const OdePart *parent);
void ode_joint_enable(const OdePart *part, bool enabled);
void ode_joint_drive(OdePart *part, const amble_ragdoll_motor *motor);

/// Brings the stops and the motor up to date with the bodies, before each step.
void ode_joint_update(const OdePart *part, const OdePart *parent, dReal step_length);

// Moving bodies (platforms.c)

/// Once a tick, before its steps. `tick` is the whole of it, as one step.
void ode_platforms_update(amble_ode_ragdoll *ragdoll, const OdeStep *tick);

/// The velocity of one of the host's bodies at a point.
void ode_surface_velocity(dVector3 velocity, amble_ode_ragdoll *ragdoll, const OdeStep *step, uint32_t body,
                          const dReal *point);

/// Whether the host has the callbacks `bodies_near` and `sweep_body`.
bool ode_can_sweep_bodies(const amble_collision *collision);

// Contacts (contacts.c)

/// Adds the contacts for one step.
void ode_contacts_find(amble_ode_ragdoll *ragdoll, const OdeStep *step);

// ODE puts a quaternion's w first.

static inline void ode_rotation_load(dQuaternion out, const float rotation[4])
{
    for (int i = 0; i < 4; i++)
        out[i] = rotation[(i + 3) % 4];
    if (out[0] == 0 && dCalcVectorLengthSquare3(&out[1]) == 0)
        out[0] = 1;
    dNormalize4(out);
}

/// Axis times angle, the short way round.
static inline void ode_rotation_vector(dVector3 out, const dQuaternion q)
{
    const dReal sine = dCalcVectorLength3(&q[1]);
    const dReal angle_per_sine = sine > 1e-9 ? 2 * dAtan2(sine, dFabs(q[0])) / sine : 2;
    dCopyScaledVector3(out, &q[1], q[0] < 0 ? -angle_per_sine : angle_per_sine);
}

static inline void ode_rotate(dVector3 out, const dQuaternion q, const dReal *v)
{
    dMatrix3 matrix;
    dQtoR(q, matrix);
    dMultiply0_331(out, matrix, v);
}

#endif
