/// A ragdoll in the host's own physics. Amble describes the bodies and joints and says what the motors should
/// do; the host simulates them and reports back. AMBLE_BUTTON_RAGDOLL makes the whole body limp, and
/// amble_ragdoll_set_power hands over parts of it while the character goes on.
///
/// Before each tick, look at amble_ragdoll_phase. Unless it is OFF: place the bodies if it is START, set the
/// motors, move the kinematic bodies, step the physics, and write every body. Call these between the
/// character's ticks, on its thread.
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
    AMBLE_RAGDOLL_START = 1,   ///< It has just begun, or been teleported or hit: place the bodies as read.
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

/// Whether a body follows the animation in the next step, which ends `dt` seconds after the last tick (0 to
/// 0.25). If so, make it kinematic, and give it the velocity that takes it to `target->frame` by then. If
/// not, make it dynamic again, with the velocity that it has. A kinematic body's parent is kinematic too, so
/// its joint has nothing to do. Always false for a limp character, and as amble_ragdoll_read.
AMBLE_API bool amble_ragdoll_kinematic(const amble_archetype *archetype, const amble_character *character,
                                       uint32_t index, float dt, amble_ragdoll_state *target);

/// The parts of a powered ragdoll, as bits.
enum {
    AMBLE_PART_PELVIS = 1 << 0,
    AMBLE_PART_LEFT_LEG = 1 << 1,
    AMBLE_PART_RIGHT_LEG = 1 << 2,
    AMBLE_PART_SPINE = 1 << 3,
    AMBLE_PART_HEAD = 1 << 4,
    AMBLE_PART_LEFT_ARM = 1 << 5,
    AMBLE_PART_RIGHT_ARM = 1 << 6,
    AMBLE_PARTS_UPPER_BODY = AMBLE_PART_SPINE | AMBLE_PART_HEAD | AMBLE_PART_LEFT_ARM | AMBLE_PART_RIGHT_ARM,
    AMBLE_PARTS_ALL = (1 << 7) - 1
};

/// How some parts of the body are simulated while the character walks, aims or plays a montage. Their motors
/// follow the animation. All zeros gives the whole body back to the animation.
///
/// The pelvis stays kinematic until it has some weight and its strength comes to 0. Then it gives way: the
/// character goes limp, and gets up when the pelvis is given strength again, or a weight of 0.
typedef struct amble_ragdoll_power {
    uint32_t size;
    uint32_t parts; ///< AMBLE_PART_ bits; 0 is all of them. The other parts go on as they were.
    float weight;   ///< How much the physics shows, from 0 to 1.

    /// Of the motors, from 0 to 1. At 1 a part keeps to the animation unless something is in its way, at 0.5
    /// it sways, and at 0 it hangs. A part with no weight has its full strength. Legs show their physics only
    /// as far as they are weaker than the pelvis, so that feet do not slide.
    float strength;
    float
        blend_time; ///< Seconds in which both get there, evenly. 0 is 0.2 s, and a negative time is at once.

    /// Unless it is 0, the parts then return to the animation by themselves in this many seconds, as after a
    /// flinch. If the pelvis has given way, the character first lies until it has come to rest.
    float recovery_time;
} amble_ragdoll_power;

/// Starts a blend from what the parts have now. Weight and strength are clamped, and times to 60 s. Fails,
/// and changes nothing, if a value is not finite or a bit is no part. With no physics the animation shows,
/// but the pelvis still gives way. The blends advance as the character moves, at any level of detail.
AMBLE_API bool amble_ragdoll_set_power(const amble_archetype *archetype, amble_character *character,
                                       const amble_ragdoll_power *power, amble_error *error);

#endif
