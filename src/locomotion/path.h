/// Path following: it steers in place of the stick, and lets go so that the capsule brakes onto the last
/// point.
///
/// The final stop is an ordinary one, with the stick at rest, so every controller plays its own stop clips.
/// It is all gameplay state.
#ifndef AMBLE_LOCOMOTION_PATH_H
#define AMBLE_LOCOMOTION_PATH_H

#include "locomotion/movement_curves.h"
#include "montage/motion_warp.h"

#include <amble/movement.h>

typedef enum PathPhase {
    PATH_NONE,
    PATH_ARRIVED,
    PATH_BLOCKED,
    // From here on the path has work to do in each move.
    PATH_TRAVELLING,
    PATH_STOPPING,
    PATH_HOLDING ///< It has arrived, and keeps its facing.
} PathPhase;

typedef struct PathFollower {
    BodyRelativeTransform base; ///< The goal: the last point, and the yaw to end with.
    Point goal;                 ///< The same in the world, after the last move.
    float yaw;
    uint32_t phase;  ///< A PathPhase.
    uint32_t count;  ///< Of the points.
    uint32_t next;   ///< The point that it is heading for.
    uint32_t facing; ///< The input's AMBLE_FACING_ value when the stop began.
    float end_speed; ///< If not 0, it passes through the goal at this many m/s, and does not stop.
    float nearest;   ///< The least that has been left to go, in metres,
    float stalled;   ///< and the seconds since then.
    float turning;   ///< Seconds that the body still needs to step round.
    Vec3 avoidance;
    bool avoids; ///< In the next move, `avoidance` is the velocity.
    bool turns;
    bool sidesteps; ///< It is too short to turn toward, so it is walked at the final facing.
    uint8_t unused[5];
    float points[AMBLE_PATH_MAX_POINTS][2]; ///< x and z, in the goal's frame.
} PathFollower;

/// What a path is made from. The last point is the goal.
typedef struct PathPlan {
    Point points[AMBLE_PATH_MAX_POINTS];
    int count;
    float yaw;
    float end_speed;
    uint32_t body;
    bool turns;
} PathPlan;

/// Replaces the path. A stop that is under way goes on if the goal has hardly moved.
void path_begin(PathFollower *path, const PathPlan *plan, const Tick *tick);

static inline bool path_is_active(const PathFollower *path)
{
    return path->phase >= PATH_TRAVELLING;
}

/// Whether the path, and not the controller, turns the capsule.
static inline bool path_holds_yaw(const PathFollower *path)
{
    return path_is_active(path) && (path->sidesteps || (path->turns && path->phase >= PATH_STOPPING));
}

/// Metres left along an active path.
float path_distance(const PathFollower *path, const Mover *mover);

/// Whether it is so near its goal that a controller's root motion, with its whole strides, would circle it.
bool path_needs_small_steps(const PathFollower *path, const Tick *tick);

/// The velocity that an active path asks for, before avoidance. `curves` are the controller's.
Vec3 path_velocity(const PathFollower *path, const MovementCurves *curves, const Tick *tick);

/// Before a move: puts an active path's steering in the tick's intent. Doing so twice changes nothing.
void path_steer(PathFollower *path, Intent *intent, const MovementCurves *curves, const Tick *tick);

/// Before the built-in mover's step in PATH_STOPPING: trims the velocity so that braking ends on the goal.
void path_aim_stop(const PathFollower *path, Mover *mover, const MovementCurves *curves, const Tick *tick);

/// The capsule's yaw after this move, while path_holds_yaw.
float path_turn(const PathFollower *path, const Tick *tick);

/// What had the capsule in a move, in the path's place.
typedef enum PathRival {
    RIVAL_NONE,
    RIVAL_PASSING,    ///< It ends by itself, as a roll does, and the path starts afresh from there.
    RIVAL_LASTING,    ///< It may keep the capsule for ever, or take it again and again: a seat, or a climb.
    RIVAL_CONTROLLER, ///< A game's, which follows the path's stick in its own way.
} PathRival;

/// After a move: notes an active path's progress.
void path_advance(PathFollower *path, PathRival rival, const Tick *tick);

/// Says that the capsule has been thrown off its way. A path goes on from there, and a facing is let go.
void path_disturb(PathFollower *path);

void path_draw(const PathFollower *path, const Tick *tick);

extern const StateField PATH_FIELDS[];

/// Checks the fields against each other.
void path_validate(Validator *validator, const PathFollower *path);

#endif
