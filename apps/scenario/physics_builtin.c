// Scenarios on the built-in world and mover, with ODE's ragdoll.
#include "scenario/physics.h"

#include "base/error.h"

#include <amble_ode.h>

#include <stdlib.h>

typedef struct BuiltinPhysics {
    Physics physics;
    amble_ode_ragdoll *ragdoll;
} BuiltinPhysics;

static uint32_t add_body(Physics *physics, amble_error *error)
{
    return amble_world_add_body(physics->world, error);
}

static bool add_box(Physics *physics, const amble_box *box, amble_error *error)
{
    return amble_world_add_box(physics->world, box, error);
}

static const amble_collision *build(Physics *physics, amble_error *error)
{
    return amble_world_build(physics->world, error);
}

static void move_body(Physics *physics, uint32_t body, const amble_frame *frame, float dt)
{
    (void)dt;
    amble_world_move_body(physics->world, body, frame);
}

static void step(Physics *physics, const amble_context *context, amble_character *character)
{
    amble_ode_ragdoll_step(((BuiltinPhysics *)physics)->ragdoll, context, character);
}

static void tick(Physics *physics, const amble_context *context, amble_character *character,
                 const amble_input *input, const amble_pose *pose)
{
    (void)physics;
    amble_tick(context, character, input, pose);
}

static void destroy(Physics *physics)
{
    amble_world_destroy(physics->world);
    amble_ode_ragdoll_destroy(((BuiltinPhysics *)physics)->ragdoll);
    free(physics);
}

Physics *builtin_physics_create(bool has_floor, amble_error *error)
{
    BuiltinPhysics *builtin = calloc(1, sizeof *builtin);
    if (!builtin) {
        (void)FAIL(error, "out of memory while making the world");
        return NULL;
    }
    const amble_world_desc desc = {.size = sizeof desc, .has_floor = has_floor};
    builtin->physics =
        (Physics){amble_world_create(&desc, error), add_body, add_box, build, move_body, step, tick, destroy};
    builtin->ragdoll = amble_ode_ragdoll_create(error);
    if (builtin->physics.world && builtin->ragdoll)
        return &builtin->physics;
    destroy(&builtin->physics);
    return NULL;
}
