/// Amble's ragdoll in the Open Dynamics Engine. It uses only Amble's public headers, so it is also the model
/// for an adapter to any other engine.
///
/// Each ragdoll has an ODE world to itself, and collides with whatever the tick's amble_collision describes.
/// ODE keeps global state, so use all of them from one thread.
#ifndef AMBLE_ODE_H
#define AMBLE_ODE_H

#include <amble/ragdoll.h>

typedef struct amble_ode_ragdoll amble_ode_ragdoll;

/// Make one for each character. Returns NULL on failure.
AMBLE_API amble_ode_ragdoll *amble_ode_ragdoll_create(amble_error *error);

/// Accepts NULL.
AMBLE_API void amble_ode_ragdoll_destroy(amble_ode_ragdoll *ragdoll);

/// Call it before each tick, with that tick's context, once the world's bodies have been moved. It does
/// nothing unless the character is limp or powered. The result does not depend on ODE's random seed, which is
/// left as it was.
AMBLE_API void amble_ode_ragdoll_step(amble_ode_ragdoll *ragdoll, const amble_context *context,
                                      amble_character *character);

#endif
