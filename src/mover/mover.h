/// The built-in character mover: a kinematic capsule, driven by a stick or by root motion.
#ifndef AMBLE_MOVER_MOVER_H
#define AMBLE_MOVER_MOVER_H

#include "mover/settings.h"
#include "world/collision.h"

#include <amble/amble.h>

/// What is asked of the mover. Every value that the mover is given must be finite.
typedef struct MoverIntent {
    Vec3 stick;    ///< Horizontal, in the world, of length up to 1.
    uint32_t gait; ///< An AMBLE_GAIT_ value.
    bool crouch;
    bool jump;   ///< The button is down.
    bool driven; ///< On the ground, root motion sets the velocity. The stick should point along it.
    uint8_t unused[1];
    Vec3 driven_velocity;
} MoverIntent;

/// What the capsule stands on. In the air it is level and belongs to body 0.
typedef struct Ground {
    double height; ///< World y of the supporting point, which on an edge is above the capsule's bottom.
    Vec3 normal;   ///< The surface's own: on stairs, the tread's and not the edge's.
    uint32_t body;
    uint32_t surface;
    uint32_t unused; ///< In place of padding, whose bytes would differ between equal states.
} Ground;

enum {
    WALL_CAPACITY = 2 ///< Two make a corner.
};

/// What the capsule is pressed against on the ground.
typedef struct Walls {
    Vec3 normals[WALL_CAPACITY]; ///< Horizontal.
    int count;
} Walls;

/// What happened in the last step.
typedef struct MoverReport {
    BaseMotion carry;    ///< The platform's motion. Already in the position, yaw and velocity.
    float step_rise;     ///< Height gained (or lost) on steps and by snapping, beyond the ground's slope.
    float landing_speed; ///< Downward, in m/s; 0 unless `landed`.
    bool landed;
    bool jumped;
    uint8_t unused[2];
} MoverReport;

/// Plain bytes. All zero is not a valid state: start with mover_reset.
typedef struct Mover {
    Point position; ///< The bottom of the capsule.
    Vec3 velocity;  ///< After walls. On the ground it is horizontal and relative to the platform.
    float yaw;      ///< The controller turns it; the mover only adds a platform's turn.
    uint32_t mode;  ///< AMBLE_MODE_GROUND or AMBLE_MODE_AIR, in an action too.
    bool crouched;  ///< Stays set until there is room to stand.
    bool blocked;   ///< The stick pushes into a wall, a corner or a face too steep, and gets nowhere.
    uint8_t unused[6];
    Vec3 stick; ///< What walls leave of the intent's stick: along them, and zero when blocked.
    Ground ground;
    Walls walls;
    MoverReport report;

    // The mover's own memory.
    BodyFrame platform;     ///< Where the ground's body was at the end of the last step.
    Vec3 platform_velocity; ///< The velocity of the ground underfoot, or last left.
    uint32_t takeoff_body;  ///< The ground last left.
    float jump_hold_left;   ///< Seconds.
    Vec3 blocked_direction; ///< The stick's direction when it was last stopped.
    float blocking_left;    ///< Seconds.
    bool jump_was_down;
    bool just_teleported; ///< The ground has yet to be found.
    uint8_t unused_too[2];
} Mover;

/// At rest. The first step settles it onto ground that is within a few centimetres, or lets it fall.
void mover_reset(Mover *mover, Point position, float yaw);

/// Moves at once. The velocity is kept, turned by the change of yaw.
void mover_teleport(Mover *mover, Point position, float yaw);

/// Leaves the ground.
void mover_take_off(Mover *mover);

/// Advances by dt, which is not negative. The world's bodies are already where the step ends.
void mover_step(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                const MoverIntent *intent, float dt);

/// In place of mover_step: takes a host's motion as it is, and finds the ground, the walls and the report.
void mover_follow(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                  const MoverIntent *intent, const amble_motion *motion, float dt);

/// How the body underfoot has moved the capsule since the last step.
BaseMotion mover_base_motion(const Mover *mover, const amble_collision *collision);

/// The capsule as it is now, standing or crouched.
static inline Capsule mover_capsule(const Mover *mover, const MoverSettings *settings)
{
    const float height =
        mover->crouched ? minimum(settings->crouched_height, settings->height) : settings->height;
    return (Capsule){mover->position, settings->radius, maximum(height, 2 * settings->radius)};
}

/// The speed with the stick fully pushed, in m/s.
static inline float mover_top_speed(const MoverSettings *settings, uint32_t gait, bool crouched)
{
    if (crouched)
        return settings->walk_speed * settings->crouch_pace;
    if (gait == AMBLE_GAIT_WALK)
        return settings->walk_speed;
    return gait == AMBLE_GAIT_SPRINT ? settings->sprint_speed : settings->run_speed;
}

#endif
