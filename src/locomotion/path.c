#include "locomotion/path.h"

#include "module/draw.h"

#include <float.h>

// Lengths are metres for a typical adult, and are scaled by the rig's size.
static const float SHORTEST_LOOK_AHEAD = 0.4f;
static const float LONGEST_SIDESTEP = 0.9f; ///< A shorter path is walked without turning toward it.
static const float LONGEST_SHIFT = 0.1f;    ///< A shorter one needs no step, and only shifts the capsule.
static const float LEAST_PROGRESS = 0.05f;

static const float FURTHEST = 1e6f;           ///< Metres. No path is longer.
static const float ARRIVAL_DISTANCE = 0.002f; ///< Metres.
static const float ARRIVAL_ANGLE = 0.5f * DEGREES;
static const float SHIFTING_SPEED = 0.5f;  ///< m/s. A faster capsule is walking.
static const float CLIMBING_SPEED = 0.1f;  ///< m/s, up or down. A slower capsule is getting nowhere.
static const float ALIGNED_COSINE = 0.95f; ///< Between the velocity and the way, from which it goes straight.

/// m/s^2. Nobody speeds up to more than they could lose at this rate before the end of the path.
static const float EASY_BRAKING = 1.1f;
static const float CORNERING = 7; ///< m/s^2 toward the inside of a bend. It slows to keep within this.

// In radians a second: how fast the capsule takes the final yaw, and about how fast a body steps round to it.
static const float CAPSULE_TURN_SPEED = 720 * DEGREES;
static const float BODY_TURN_SPEED = 120 * DEGREES;

/// A point of the path, from the capsule.
static Vec3 point_at(const PathFollower *path, uint32_t index, const Mover *mover)
{
    const Vec3 local = {path->points[index][0], 0, path->points[index][1]};
    return vec3_add(vec3_flat(point_sub(path->goal, mover->position)), vec3_turn(local, path->yaw));
}

static float segment_length(const PathFollower *path, uint32_t to)
{
    return sqrtf(square(path->points[to][0] - path->points[to - 1][0]) +
                 square(path->points[to][1] - path->points[to - 1][1]));
}

float path_distance(const PathFollower *path, const Mover *mover)
{
    float distance = vec3_length(point_at(path, path->next, mover));
    for (uint32_t i = path->next + 1; i < path->count; i++)
        distance += segment_length(path, i);
    return distance;
}

bool path_needs_small_steps(const PathFollower *path, const Tick *tick)
{
    return path->phase == PATH_TRAVELLING &&
           path_distance(path, tick->mover) < LONGEST_SIDESTEP * tick->rig->metrics.size;
}

static bool is_on_last_leg(const PathFollower *path)
{
    return path->next + 1 >= path->count;
}

void path_begin(PathFollower *path, const PathPlan *plan, const Tick *tick)
{
    const float size = tick->rig->metrics.size;
    const Point goal = plan->points[plan->count - 1];
    const bool has_same_goal =
        path_is_active(path) && vec3_length(vec3_flat(point_sub(goal, path->goal))) < LONGEST_SHIFT * size;
    const PathFollower old = *path;
    const float yaw = plan->turns ? wrap_angle(plan->yaw) : has_same_goal ? old.yaw : tick->mover->yaw;
    *path = (PathFollower){.base = body_relative_make(tick->collision, plan->body, goal, yaw),
                           .goal = goal,
                           .yaw = yaw,
                           .phase = PATH_TRAVELLING,
                           .count = (uint32_t)plan->count,
                           .end_speed = plan->end_speed,

                           .turns = plan->turns};
    for (int i = 0; i < plan->count; i++) {
        const Vec3 local = vec3_turn(point_sub(plan->points[i], goal), -yaw);
        path->points[i][0] = local.x;
        path->points[i][1] = local.z;
    }
    const float distance = path_distance(path, tick->mover);
    path->nearest = distance;
    path->sidesteps = has_same_goal ? old.sidesteps
                                    : plan->end_speed == 0 && distance < LONGEST_SIDESTEP * size &&
                                          tick_speed(tick) < SHIFTING_SPEED * size;
    const float turn_time = fabsf(wrap_angle(yaw - tick->mover->yaw)) / BODY_TURN_SPEED;
    path->turning = path->sidesteps ? turn_time : 0;
    const float direct = vec3_length(point_at(path, path->count - 1, tick->mover));
    if (has_same_goal && old.phase >= PATH_STOPPING && plan->end_speed == 0 &&
        distance < direct + LONGEST_SHIFT * size) {
        path->phase = PATH_STOPPING;
        path->next = path->count - 1;
        path->facing = old.facing;
        path->turning = maximum(old.turning, plan->turns ? turn_time : 0);
    }
}

// Steering

static float look_ahead(const Tick *tick, float speed)
{
    return maximum(SHORTEST_LOOK_AHEAD * tick->rig->metrics.size,
                   tick->mover_settings->path_look_ahead * speed);
}

/// Pure pursuit: the place that lies a distance further along the path, from the capsule.
static Vec3 pursued_point(const PathFollower *path, float distance, const Mover *mover)
{
    Vec3 pursued = point_at(path, path->next, mover);
    distance -= vec3_length(pursued);
    for (uint32_t i = path->next + 1; i < path->count && distance > 0; i++) {
        const Vec3 segment = vec3_sub(point_at(path, i, mover), pursued);
        pursued = vec3_add(pursued, vec3_limit(segment, distance));
        distance -= vec3_length(segment);
    }
    return pursued;
}

/// A point is done with once the pursuit no longer leads toward it, or has come to the goal.
static void pass_points(PathFollower *path, const Tick *tick)
{
    const float distance = look_ahead(tick, tick_speed(tick));
    if (path_distance(path, tick->mover) <= distance)
        path->next = path->count - 1;
    while (!is_on_last_leg(path) &&
           vec3_dot(point_at(path, path->next, tick->mover), pursued_point(path, distance, tick->mover)) <= 0)
        path->next++;
}

/// The speed from which the capsule stops in a distance. That grows as a power of the speed, from 1 to 2.
static float stopping_speed(const MovementCurves *curves, const Tick *tick, float distance)
{
    const int rounds = curves->braking.count > 0 ? 3 : 8;
    float speed = sqrtf(2 * tick->mover_settings->braking * distance);
    for (int i = 0; i < rounds && speed > 0; i++)
        speed *=
            sqrtf(distance / maximum(movement_stop_distance(curves, tick->mover_settings, speed), FLT_MIN));
    return speed;
}

static float top_speed(const Tick *tick)
{
    return mover_scaled_top_speed(tick->mover, tick->mover_settings, tick->intent->move.gait);
}

/// The speed at which the bend that lies just ahead can be taken.
static float cornering_speed(const PathFollower *path, const Tick *tick)
{
    const float reach = look_ahead(tick, top_speed(tick));
    const Vec3 before = pursued_point(path, reach / 2, tick->mover);
    const Vec3 onward = vec3_sub(pursued_point(path, 3 * reach / 2, tick->mover), before);
    const float bend = arc_tangent(vec3_length(vec3_cross(before, onward)), vec3_dot(before, onward));
    return is_on_last_leg(path) || bend <= 0 ? top_speed(tick)
                                             : minimum(top_speed(tick), sqrtf(CORNERING * reach / bend));
}

Vec3 path_velocity(const PathFollower *path, const MovementCurves *curves, const Tick *tick)
{
    const float distance = path_distance(path, tick->mover);
    if (path->phase == PATH_HOLDING || distance < ARRIVAL_DISTANCE)
        return VEC3_ZERO;
    const Vec3 direction =
        vec3_direction(pursued_point(path, look_ahead(tick, tick_speed(tick)), tick->mover), VEC3_ZERO);
    if (path->phase == PATH_STOPPING)
        return vec3_scale(direction, stopping_speed(curves, tick, distance));
    const float easy = sqrtf(square(path->end_speed) + 2 * EASY_BRAKING * tick->rig->metrics.size * distance);
    // One that is faster already keeps its pace, and brakes late. In a turn it slows, so it cannot circle.
    const float pace = tick_speed(tick);
    const bool keeps_pace = path->end_speed == 0 && pace > easy &&
                            vec3_dot(direction, tick->mover->velocity) > ALIGNED_COSINE * pace;
    const float speed = keeps_pace ? minimum(pace, stopping_speed(curves, tick, distance)) : easy;
    return vec3_scale(direction, minimum(speed, cornering_speed(path, tick)));
}

/// Whether to let go of the stick, or to leave it so.
static bool should_stop(const PathFollower *path, const MovementCurves *curves, const Tick *tick)
{
    if (!is_on_last_leg(path) || path->end_speed > 0 || !tick_is_grounded(tick) ||
        mover_is_knocked(tick->mover))
        return false;
    const float shift = LONGEST_SHIFT * tick->rig->metrics.size;
    const Vec3 to_goal = point_at(path, path->next, tick->mover);
    const float distance = vec3_length(to_goal);
    const float speed = tick_speed(tick);
    const float coasting = movement_stop_distance(curves, tick->mover_settings, speed);
    if (path->phase == PATH_STOPPING)
        return vec3_distance(to_goal, vec3_scale(vec3_direction(tick->mover->velocity, VEC3_ZERO),
                                                 coasting)) < 2 * shift + coasting / 2;
    if (distance < shift && speed < SHIFTING_SPEED * tick->rig->metrics.size)
        return top_speed(tick) > 0 || distance < ARRIVAL_DISTANCE;
    return distance <= coasting + speed * tick->dt && coasting < distance + shift &&
           vec3_dot(to_goal, tick->mover->velocity) > ALIGNED_COSINE * distance * speed;
}

void path_steer(PathFollower *path, Intent *intent, const MovementCurves *curves, const Tick *tick)
{
    if (path->phase == PATH_HOLDING) {
        if (vec3_length(intent->move.stick) > 0 || intent->facing != path->facing) {
            path->phase = PATH_ARRIVED;
            return;
        }
    } else {
        pass_points(path, tick);
        const bool stops = should_stop(path, curves, tick);
        if (stops && path->phase == PATH_TRAVELLING && path->turns && !path->sidesteps)
            path->turning = fabsf(wrap_angle(path->yaw - tick->mover->yaw)) / BODY_TURN_SPEED;
        path->phase = stops ? PATH_STOPPING : PATH_TRAVELLING;
        path->facing = intent->facing;
        intent->move.stick = VEC3_ZERO;
        if (!stops && top_speed(tick) > 0) {
            const Vec3 velocity = path->avoids ? path->avoidance : path_velocity(path, curves, tick);
            intent->move.stick = vec3_limit(vec3_scale(velocity, 1 / top_speed(tick)), 1);
        }
    }
    if (intent->facing != AMBLE_FACING_MOVEMENT && !path->turns) {
        path->sidesteps = false; // The player strafes already.
    } else if (path->sidesteps) {
        intent->facing = AMBLE_FACING_VIEW;
        intent->view_yaw = path->yaw;
        intent->view_pitch = 0;
        intent->first_person = false;
    } else if (path_holds_yaw(path)) {
        intent->facing = AMBLE_FACING_MOVEMENT;
        intent->first_person = false;
    }
}

void path_aim_stop(const PathFollower *path, Mover *mover, const MovementCurves *curves, const Tick *tick)
{
    const MoverSettings *settings = tick->mover_settings;
    const Vec3 change = vec3_sub(path_velocity(path, curves, tick), mover->velocity);
    mover->velocity = vec3_add(mover->velocity,
                               vec3_limit(change, (settings->acceleration + settings->braking) * tick->dt));
}

float path_turn(const PathFollower *path, const Tick *tick)
{
    const float yaw = tick->mover->yaw;
    const float goal = path->yaw + (path->base.body != 0 ? tick->mover->report.carry.yaw : 0);
    return wrap_angle(yaw + move_toward(0, wrap_angle(goal - yaw), CAPSULE_TURN_SPEED * tick->dt));
}

// Progress

static bool has_arrived(const PathFollower *path, float distance, const Tick *tick)
{
    if (path->end_speed > 0)
        return is_on_last_leg(path) &&
               distance < LONGEST_SHIFT * tick->rig->metrics.size + tick_speed(tick) * tick->dt / 2;
    return path->phase == PATH_STOPPING && distance < ARRIVAL_DISTANCE && path->turning == 0 &&
           tick_speed(tick) * tick->dt < ARRIVAL_DISTANCE / 4 &&
           (!path->turns || fabsf(wrap_angle(path->yaw - tick->mover->yaw)) < ARRIVAL_ANGLE);
}

/// Gives up when it has come no nearer for too long. With `is_patient`, this move's time does not count.
static void watch_progress(PathFollower *path, float distance, bool is_patient, const Tick *tick)
{
    const bool gains = distance < path->nearest - LEAST_PROGRESS * tick->rig->metrics.size;
    path->nearest = gains ? distance : path->nearest;
    path->stalled = gains || top_speed(tick) == 0 ? 0 : path->stalled + (is_patient ? 0 : tick->dt);
    const float patience = tick->mover_settings->path_patience;
    if (patience > 0 && path->stalled > patience)
        path->phase = PATH_BLOCKED;
}

/// After a move in which an action or a montage had the capsule.
static void advance_while_taken(PathFollower *path, PathRival rival, const Tick *tick)
{
    if (path->phase == PATH_HOLDING || rival == RIVAL_PASSING) {
        path_disturb(path);
        return;
    }
    const float size = tick->rig->metrics.size;
    const float distance = path_distance(path, tick->mover);
    path->phase = PATH_TRAVELLING;
    path->sidesteps = false;
    // A game's controller brakes and turns in its own way, so near is enough.
    if (rival == RIVAL_CONTROLLER && distance < LONGEST_SHIFT * size)
        path->phase = PATH_ARRIVED;
    else
        watch_progress(path, distance, fabsf(tick->mover->velocity.y) > CLIMBING_SPEED * size, tick);
}

void path_advance(PathFollower *path, PathRival rival, const Tick *tick)
{
    path->avoids = false;
    path->avoidance = VEC3_ZERO;
    if (!body_relative_to_world(&path->base, tick->collision, &path->goal, &path->yaw)) {
        path->phase = path->phase == PATH_HOLDING ? PATH_ARRIVED : PATH_BLOCKED;
        return;
    }
    if (rival != RIVAL_NONE) {
        advance_while_taken(path, rival, tick);
        return;
    }
    const float distance = path_distance(path, tick->mover);
    const float progress = LEAST_PROGRESS * tick->rig->metrics.size;
    if (path->phase == PATH_HOLDING) {
        // A platform or another character has carried it off.
        path->phase = distance > progress ? PATH_ARRIVED : PATH_HOLDING;
        return;
    }
    if (path->phase == PATH_STOPPING || path->sidesteps)
        path->turning = maximum(path->turning - tick->dt, 0);
    const bool is_there = distance < ARRIVAL_DISTANCE;
    path->stalled = is_there ? 0 : path->stalled;
    if (has_arrived(path, distance, tick))
        path->phase = path_holds_yaw(path) ? PATH_HOLDING : PATH_ARRIVED;
    else
        watch_progress(path, distance, is_there, tick);
}

void path_disturb(PathFollower *path)
{
    if (!path_is_active(path))
        return;
    path->phase = path->phase == PATH_HOLDING ? PATH_ARRIVED : PATH_TRAVELLING;
    path->nearest = FURTHEST;
    path->stalled = 0;
    path->sidesteps = false;
}

void path_draw(const PathFollower *path, const Tick *tick)
{
    const uint32_t view = AMBLE_VIEW_TRAJECTORY;
    if (!draw_wanted(tick, view) || path->phase == PATH_HOLDING)
        return;
    const Vec3 lift = {0, 0.03f, 0};
    Vec3 last = lift;
    for (uint32_t i = path->next; i < path->count; i++) {
        const Vec3 point = vec3_add(point_at(path, i, tick->mover), lift);
        draw_line(tick, view, last, point, COLOR_GREEN);
        last = point;
    }
    draw_ring(tick, view, last, tick->mover_settings->radius, COLOR_GREEN);
    if (path->turns)
        draw_line(tick, view, last,
                  vec3_add_scaled(last, vec3_from_yaw(path->yaw), 2 * tick->mover_settings->radius),
                  COLOR_YELLOW);
}

const StateField PATH_FIELDS[] = {
    {MEMBER(PathFollower, base), FIELD_STRUCT, BODY_RELATIVE_FIELDS},
    {MEMBER(PathFollower, goal), FIELD_DOUBLE},
    {MEMBER(PathFollower, yaw), FIELD_FLOAT},
    {MEMBER(PathFollower, phase), FIELD_INT, .count = PATH_HOLDING + 1},
    {MEMBER(PathFollower, count), FIELD_INT, .count = AMBLE_PATH_MAX_POINTS + 1},
    {MEMBER(PathFollower, next), FIELD_INT, .count = AMBLE_PATH_MAX_POINTS},
    {MEMBER(PathFollower, facing), FIELD_INT},
    {MEMBER(PathFollower, end_speed), FIELD_FLOAT},
    {MEMBER(PathFollower, nearest), FIELD_FLOAT, .low = -FLT_MAX, .high = FLT_MAX},
    {MEMBER(PathFollower, stalled), FIELD_FLOAT},
    {MEMBER(PathFollower, turning), FIELD_FLOAT},
    {MEMBER(PathFollower, avoidance), FIELD_FLOAT},
    {MEMBER(PathFollower, avoids), FIELD_FLAG},
    {MEMBER(PathFollower, turns), FIELD_FLAG},
    {MEMBER(PathFollower, sidesteps), FIELD_FLAG},
    {MEMBER(PathFollower, unused), FIELD_UNUSED},
    {MEMBER(PathFollower, points), FIELD_FLOAT},
    {0},
};

void path_validate(Validator *validator, const PathFollower *path)
{
    if (validate_index(validator, &path->phase, PATH_HOLDING + 1) >= PATH_TRAVELLING)
        validate_index(validator, &path->next,
                       validate_index(validator, &path->count, AMBLE_PATH_MAX_POINTS + 1));
}
