/// The built-in character mover: a kinematic capsule, driven by a stick or by root motion.
#ifndef AMBLE_MOVER_MOVER_H
#define AMBLE_MOVER_MOVER_H

#include "base/field.h"
#include "mover/drive.h"
#include "mover/near_bodies.h"

#include <amble/amble.h>

/// What is asked of the mover. Every value that the mover is given must be finite.
typedef struct MoverIntent {
    Vec3 stick;    ///< Horizontal, in the world, of length up to 1.
    uint32_t gait; ///< An AMBLE_GAIT_ value.
    bool crouch;
    bool jump;    ///< The button is down.
    bool driven;  ///< On the ground, root motion sets the velocity. The stick should point along it.
    bool is_busy; ///< It cannot jump, though a press still waits in the jump buffer.
    bool flies;   ///< Root motion sets it in the air too, with no gravity, and may lift the capsule.
    uint8_t unused[3];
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
    BaseMotion carry;       ///< The base's motion. Already in the position, yaw and velocity.
    float step_rise;        ///< Height gained (or lost) on steps and by snapping, beyond the ground's slope.
    float landing_speed;    ///< Downward, in m/s; 0 unless `landed`.
    uint32_t crushing_body; ///< 0 unless `crush_began`.
    bool landed;
    bool jumped;
    bool crush_began;
    bool crowded; ///< Other characters have taken some of the stick.
} MoverReport;

/// Times are the seconds that are left.
typedef struct Jump {
    float hold_left;   ///< For which the held button keeps gravity off.
    float buffer_left; ///< For which the last press waits for a chance to jump.
    float coyote_left; ///< For which a capsule that has walked off the ground may still jump from it.
    float air_jumps;   ///< How many it has made since it was on the ground.
    bool was_down;     ///< The button, in the last step.
    uint8_t unused[3];
} Jump;

/// Plain bytes. All zero is not a valid state: start with mover_reset.
typedef struct Mover {
    Point position;       ///< The bottom of the capsule.
    Vec3 velocity;        ///< Relative to `base_velocity`, and after walls. On the ground it is horizontal.
    float yaw;            ///< The controller turns it; the mover only adds a platform's turn.
    uint32_t mode;        ///< AMBLE_MODE_GROUND or AMBLE_MODE_AIR, in an action too.
    bool crouched;        ///< Stays set until there is room to stand.
    bool blocked;         ///< The stick pushes into a wall, a corner or a face too steep, and gets nowhere.
    bool crushed;         ///< There is no room for it, even crouched.
    bool just_teleported; ///< The ground has yet to be found.
    bool is_thrown;       ///< It is in the air from a launch.
    uint8_t unused[3];
    float low_height;  ///< If not 0, its height while crouched, as in a slide.
    float speed_scale; ///< Multiplies the top speeds.
    Vec3 knock;        ///< The horizontal part of the velocity that is left of launches.
    Vec3 launch;       ///< What launches have added to the velocity since the last step.
    Vec3 stick;        ///< What walls leave of the intent's stick: along them, and zero when blocked.
    Ground ground;
    Walls walls;
    MoverReport report;

    /// The velocity of the frame that the capsule moves in: the ground's. In the air it is kept from the
    /// take-off, and changes only where the capsule meets something that moves otherwise.
    Vec3 base_velocity;

    // The mover's own memory.
    uint32_t base;    ///< The movement base: the body underfoot, or last left.
    uint32_t touched; ///< The body last met in this flight.
    Vec3 shortfall;   ///< In a crush, how far the fixed world has held the capsule back from its base.
    Jump jump;
    Vec3 blocked_direction; ///< The stick's direction when it was last stopped.
    float blocking_left;    ///< Seconds.
    NearBodies bodies;
} Mover;

extern const StateField MOVER_FIELDS[];

/// At rest. The first step settles it onto ground that is within a few centimetres, or lets it fall.
void mover_reset(Mover *mover, Point position, float yaw);

/// Moves at once. The velocity is kept, turned by the change of yaw.
void mover_teleport(Mover *mover, Point position, float yaw);

/// Says whether the capsule has run out of room in this step, and reports it if that is new.
static inline void mover_set_crushed(Mover *mover, bool was_crushed, bool crushed, uint32_t body)
{
    mover->crushed = crushed;
    mover->shortfall = crushed ? mover->shortfall : VEC3_ZERO;
    mover->report.crush_began = crushed && !was_crushed;
    mover->report.crushing_body = mover->report.crush_began ? body : 0;
}

/// Leaves the ground.
void mover_take_off(Mover *mover);

/// Adds to the velocity. The capsule takes off if that lifts it.
void mover_launch(Mover *mover, Vec3 change);

static inline bool mover_is_knocked(const Mover *mover)
{
    return mover->knock.x != 0 || mover->knock.z != 0;
}

/// The horizontal velocity that the capsule has of its own accord.
static inline Vec3 mover_own_velocity(const Mover *mover)
{
    return vec3_flat(vec3_sub(mover->velocity, mover->knock));
}

/// What the knock-back does in dt on the ground, and how far it has yet to carry the capsule.
Drive mover_brake_knock(const Mover *mover, const MoverSettings *settings, float dt);
Vec3 mover_knock_travel(const Mover *mover, const MoverSettings *settings);

/// Takes the velocity that an obstacle has left. The knock-back is the first to lose by it.
static inline void mover_obstruct(Mover *mover, Vec3 velocity)
{
    if (mover_is_knocked(mover)) {
        const Vec3 lost = vec3_flat(vec3_sub(mover->velocity, velocity));
        const Vec3 inward = vec3_direction(lost, VEC3_ZERO);
        mover->knock = vec3_add_scaled(mover->knock, inward,
                                       -clamp(vec3_dot(mover->knock, inward), 0, vec3_length(lost)));
    }
    mover->velocity = velocity;
}

/// Advances by dt, which is not negative. The world's bodies are already where the step ends.
void mover_step(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                const MoverIntent *intent, float dt);

/// Only the capsule's own part of a step, for the rest of a tick in which mover_follow has placed it.
void mover_finish_step(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                       const MoverIntent *intent, float dt);

/// In place of mover_step: takes a host's motion as it is, and finds the ground, the walls and the report.
void mover_follow(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                  const MoverIntent *intent, const amble_motion *motion, float dt);

/// For an action that places the capsule itself: whether another character is in the way at a position, in a
/// step of dt.
bool mover_meets_neighbor(const Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                          Point position, float dt);

/// After a step of dt: what is left of the body's level offset from the capsule, if the trunk is to keep out
/// of other characters.
Vec3 mover_clip_offset(const Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                       Vec3 offset, float dt);

/// The capsule as a host is told of it, and as mover_follow takes it.
amble_motion mover_motion(const Mover *mover);

/// The player's intent as an action passes it on: the buttons, but no stick, and a jump has to wait.
static inline MoverIntent mover_busy_intent(const MoverIntent *player)
{
    return (MoverIntent){.crouch = player->crouch, .jump = player->jump, .is_busy = true};
}

/// Whether the jump button has just gone down, or did within the jump buffer and has yet to be answered.
static inline bool mover_wants_jump(const Mover *mover, const MoverIntent *intent)
{
    return (intent->jump && !mover->jump.was_down) || mover->jump.buffer_left > 0;
}

/// Takes that press for something other than a jump.
static inline void mover_consume_jump(Mover *mover, const MoverIntent *intent)
{
    mover->jump.was_down = intent->jump;
    mover->jump.buffer_left = 0;
}

static inline Vec3 mover_world_velocity(const Mover *mover)
{
    return vec3_add(mover->velocity, mover->base_velocity);
}

/// A body's velocity at the capsule. Until that has been measured, it is taken to be the base's.
static inline Vec3 mover_body_velocity(const Mover *mover, uint32_t body)
{
    const int index = near_body_index(&mover->bodies, body);
    if (index >= 0)
        return mover->bodies.list[index].velocity;
    return body == 0 ? VEC3_ZERO : mover->base_velocity;
}

/// The capsule's velocity as a body sees it.
static inline Vec3 mover_velocity_relative_to(const Mover *mover, uint32_t body)
{
    return vec3_add(mover->velocity, vec3_sub(mover->base_velocity, mover_body_velocity(mover, body)));
}

/// Gives the frame that the capsule moves in another velocity, and leaves its motion in the world as it is.
static inline void mover_change_frame(Mover *mover, Vec3 base_velocity)
{
    mover->velocity = vec3_add(mover->velocity, vec3_sub(mover->base_velocity, base_velocity));
    mover->base_velocity = base_velocity;
}

/// The capsule as it is now, standing or crouched.
static inline Capsule mover_capsule(const Mover *mover, const MoverSettings *settings)
{
    float height = settings->height;
    if (mover->crouched)
        height = minimum(mover->low_height > 0 ? mover->low_height : settings->crouched_height, height);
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

/// The same for this capsule, in its stance and at its speed scale.
static inline float mover_scaled_top_speed(const Mover *mover, const MoverSettings *settings, uint32_t gait)
{
    return mover->speed_scale * mover_top_speed(settings, gait, mover->crouched);
}

/// A horizontal motion, with the rise or fall that keeps it on a slope.
static inline Vec3 along_slope(Vec3 motion, Vec3 normal)
{
    return vec3(motion.x, -(motion.x * normal.x + motion.z * normal.z) / normal.y, motion.z);
}

/// The horizontal velocity that the stick asks for, after walls and on the present slope.
Vec3 mover_wanted_velocity(const Mover *mover, const MoverSettings *settings, uint32_t gait);

#endif
