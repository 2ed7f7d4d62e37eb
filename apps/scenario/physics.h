/// What a scenario is played on: a world of boxes, a ragdoll and a mover. It is C++ too, so it holds only the
/// public types.
#ifndef AMBLE_SCENARIO_PHYSICS_H
#define AMBLE_SCENARIO_PHYSICS_H

#include <amble/amble.h>
#include <amble/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Physics Physics;

/// Each kind of physics starts its own struct with this. The calls that share a name with one of
/// <amble/world.h> follow its rules.
struct Physics {
    amble_world *world; ///< The built-in world, for adding more than boxes. NULL in any other physics.

    uint32_t (*add_body)(Physics *physics, amble_error *error);
    bool (*add_box)(Physics *physics, const amble_box *box, amble_error *error);
    const amble_collision *(*build)(Physics *physics, amble_error *error);

    /// Has a body be at a frame when the next step ends, `dt` from now. With a `dt` of 0 it is put there at
    /// once.
    void (*move_body)(Physics *physics, uint32_t body, const amble_frame *frame, float dt);

    /// Brings the bodies and the ragdoll to the end of the coming tick.
    void (*step)(Physics *physics, const amble_context *context, amble_character *character);

    /// As amble_tick.
    void (*tick)(Physics *physics, const amble_context *context, amble_character *character,
                 const amble_input *input, const amble_pose *pose);

    void (*destroy)(Physics *physics);
};

/// Returns NULL on failure.
typedef Physics *PhysicsCreate(bool has_floor, amble_error *error);

/// The built-in world and mover, with ODE's ragdoll.
PhysicsCreate builtin_physics_create;

/// Jolt's collision and ragdoll, with the built-in mover or with Jolt's character. Only the program
/// `amble-jolt` has these; in any other they fail.
PhysicsCreate jolt_physics_create;
PhysicsCreate jolt_character_physics_create;

#ifdef __cplusplus
}
#endif

#endif
