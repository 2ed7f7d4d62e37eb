/// A ragdoll in the host's own physics. Amble describes the bodies and joints and says what the motors should
/// do; the host simulates them and reports back. AMBLE_BUTTON_RAGDOLL starts and ends it.
///
/// Before each tick, look at amble_ragdoll_phase. Unless it is OFF: place the bodies if it is START, set the
/// motors, step the physics, and write every body. Call these between the character's ticks, on its thread.
#ifndef AMBLE_RAGDOLL_H
#define AMBLE_RAGDOLL_H

#include <amble/amble.h>
#include <amble/world.h>

enum {
    AMBLE_RAGDOLL_MAX_BODIES = 32 ///< No release will have more.
};

/// A rigid body, and the joint that holds it to its parent. Its frame has its origin at the centre of mass
/// and +X along the bone.
///
/// The joint is a ball with swing and twist limits. The body's rotation is
/// `parent's rotation * parent_axes * swing * twist`, where the twist is about X and the swing is about an
/// axis in the YZ plane. With two limits of 0 it is a hinge about Z.
typedef struct amble_ragdoll_body {
    uint32_t size;
    int32_t parent;   ///< An earlier body; -1 for body 0, the pelvis, which has no joint.
    const char *name; ///< Its VRM bone, such as "leftLowerLeg". The string is static.
    uint32_t joint;   ///< The pack's joint that it carries.
    uint32_t ignores; ///< Bit i is set if it must not collide with body i.
    float mass;       ///< In kilograms.
    float inertia[3]; ///< About its own axes.
    float ends[2][3]; ///< Its shape is a capsule round the line between these, in its own frame.
    float radius;
    float anchor[3];        ///< The joint's position in its own frame,
    float parent_anchor[3]; ///< and in its parent's.
    float parent_axes[4];   ///< Its rotation in its parent's frame at the middle of the joint's range.
    float limits[3];        ///< How far it may turn to either side of that, about X, Y and Z.
} amble_ragdoll_body;

/// Describes the body at an index, counted from 0. Returns false past the last. Any thread may call it.
AMBLE_API bool amble_ragdoll_describe(const amble_archetype *archetype, uint32_t index,
                                      amble_ragdoll_body *body);

enum {
    AMBLE_RAGDOLL_OFF = 0,     ///< Take the bodies out of the world.
    AMBLE_RAGDOLL_START = 1,   ///< It has just gone limp, or been teleported: place the bodies as read.
    AMBLE_RAGDOLL_RUNNING = 2, ///< The pelvis has been written since then.
};

/// An AMBLE_RAGDOLL_ value. If nothing is written within 0.07 s of going limp, Amble takes it that there is
/// no physics: the phase goes back to OFF, and the character sinks to the ground by a clip.
AMBLE_API uint32_t amble_ragdoll_phase(const amble_character *character);

/// Where a body is and how it moves, in the world.
typedef struct amble_ragdoll_state {
    uint32_t size;
    float velocity[3]; ///< Of its centre of mass.
    float spin[3];     ///< Angular velocity.
    amble_frame frame;
} amble_ragdoll_state;

/// At the START, the pose on screen and its motion, brought within the limits. After that, what was written,
/// with every joint closed. Returns false if the phase is OFF or there is no such body.
AMBLE_API bool amble_ragdoll_read(const amble_archetype *archetype, const amble_character *character,
                                  uint32_t index, amble_ragdoll_state *state);

/// Reports a body for the next tick. Only the pelvis's position and velocity are used, so bones never
/// stretch. It is passed over if the phase is OFF, and counted as bad input if it is not finite.
AMBLE_API void amble_ragdoll_write(const amble_archetype *archetype, amble_character *character,
                                   uint32_t index, const amble_ragdoll_state *state);

/// A damped spring that turns a joint toward a target. Solve it implicitly, as engines' joint drives do.
typedef struct amble_ragdoll_motor {
    uint32_t size;
    float target[4]; ///< The wanted `swing * twist`, within the limits.
    float stiffness; ///< In N m for each radian from the target.
    float damping;   ///< In N m for each radian a second. Never 0.
} amble_ragdoll_motor;

/// The motor of a body's joint, for the next step. Returns false for the pelvis, and as amble_ragdoll_read.
AMBLE_API bool amble_ragdoll_drive(const amble_archetype *archetype, const amble_character *character,
                                   uint32_t index, amble_ragdoll_motor *motor);

#endif
