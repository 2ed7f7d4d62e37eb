#include "core/starter/trajectory.h"

#include "core/rig/rig.h"
#include "core/starter/style_table.h"
#include "core/support/signal.h"

static const float BELL_REACH = 2.7f; ///< The smoothing kernel's half-width, in standard deviations.

static const float SPEED_SMOOTHING = 0.25f; ///< Seconds to either side, as are the next two.
static const float DIRECTION_SMOOTHING = 0.15f;
static const float HURRY_SMOOTHING = 0.4f;
static const float IMPACT_TIME = 0.4f;
static const float BACKWARD_SPEED = 0.5f; ///< The gait is fully backward from this speed on.

// People take quicker steps, by these fractions, when they speed up, slow down, turn or crouch.
static const float HURRY_PER_ACCELERATION = 0.075f; ///< For each m/s^2.
static const float HURRY_PER_TURN = 0.0016f;        ///< For each degree a second.
static const float MOST_HURRY = 0.45f;
static const float CROUCH_HURRY = 0.08f;
static const float TOP_CADENCE = 4.2f;
static const float SLOWEST_CADENCE =
    0.8f; ///< No style or direction steps slower than this fraction of the forward gait.

// Only a foot on the ground can push, so a runner's flight shrinks between these accelerations, in m/s^2.
static const float FLYING_PUSH = 1;
static const float GROUNDED_PUSH = 5;
static const float GROUNDED_DUTY = 0.48f;
static const float LONGEST_STANCE = 0.75f; ///< Metres that the hips can travel over a planted foot.

/// An ease from 0 to 1 with no jump in its rate, and fastest a third of the way.
static float ease(float time, float start, float duration)
{
    const float alpha = ramp(time, start, start + duration);
    return 1 - square(1 - alpha) * (1 - alpha) * (1 + 3 * alpha);
}

/// From 0 to 1 at an even rate, but for a fifth of the time at each end in which the rate rises and falls.
static float even_ease(float time, float start, float duration)
{
    const float edge = 0.2f;
    const float alpha = ramp(time, start, start + duration);
    const float rounding = square(maximum(edge - alpha, 0)) - square(maximum(alpha - 1 + edge, 0));
    return clamp((alpha - edge / 2 + rounding / (2 * edge)) / (1 - edge), 0, 1);
}

static Vec3 pace_velocity(Pace pace)
{
    return vec3_scale(vec3_from_yaw(pace.heading * DEGREES), pace.speed);
}

static int change_count(const RootTrajectory *trajectory)
{
    int count = 0;
    while (count < MAX_CHANGES && trajectory->changes[count].duration > 0)
        count++;
    return count;
}

static Waypoint waypoint_at(const RootTrajectory *trajectory, float time)
{
    Pace before = trajectory->pace;
    Waypoint point = {.velocity = pace_velocity(before), .facing = before.facing, .crouch = before.crouch};
    float hips = before.hips;
    for (int i = 0; i < change_count(trajectory); i++) {
        const Change *change = &trajectory->changes[i];
        // A body speeds up from rest, and brakes to it, as evenly as its grip allows.
        const bool rests = before.speed == 0 || change->pace.speed == 0;
        const float moved = (rests ? even_ease : ease)(time, change->time, change->duration);
        const float turned = ease(time, change->time, change->turn_duration);
        const Vec3 push = vec3_sub(pace_velocity(change->pace), pace_velocity(before));
        point.velocity = vec3_add_scaled(point.velocity, push, moved);
        point.crouch += (change->pace.crouch - before.crouch) * moved;
        point.facing += (change->pace.facing - before.facing) * turned;
        hips += (change->pace.hips - before.hips) * turned;
        before = change->pace;
    }
    point.velocity = vec3_turn(point.velocity, trajectory->turn_rate * time * DEGREES);
    point.facing += trajectory->turn_rate * time;
    point.hips_yaw = point.facing + hips;
    return point;
}

float *path_smooth(Arena *arena, const Path *path, const float *signal, float reach)
{
    const Timeline timeline = {arena, path->count, PATH_RATE, false};
    return signal_smooth(&timeline, signal, reach / BELL_REACH);
}

float path_top_speed(const Path *path)
{
    float top = 0;
    for (int i = PATH_MARGIN; i < path->count - PATH_MARGIN; i++)
        top = maximum(top, path->points[i].speed);
    return top;
}

ControlPose trajectory_stance(const RootTrajectory *trajectory, const Waypoint *point)
{
    return trajectory->stance ? *trajectory->stance
                              : style_pose(trajectory->style, waypoint_moving(point), point->crouch);
}

static void integrate(Path *path)
{
    Waypoint *points = path->points;
    for (int i = 1; i < path->count; i++) {
        const Vec3 mean = vec3_lerp(points[i - 1].velocity, points[i].velocity, 0.5f);
        points[i].position = vec3_add_scaled(points[i - 1].position, mean, 1.0f / PATH_RATE);
        points[i].acceleration = vec3_scale(vec3_sub(points[i].velocity, points[i - 1].velocity), PATH_RATE);
    }
    const Vec3 origin = points[PATH_MARGIN].position;
    for (int i = 0; i < path->count; i++)
        points[i].position = vec3_sub(points[i].position, origin);
}

static void find_rhythm(Arena *arena, const StyleRow *style, Path *path)
{
    float *speed = ARENA_ARRAY(arena, float, path->count);
    float *backward = ARENA_ARRAY(arena, float, path->count);
    float *sideways = ARENA_ARRAY(arena, float, path->count);
    float *grounded = ARENA_ARRAY(arena, float, path->count);
    float *cadence = ARENA_ARRAY(arena, float, path->count);
    for (int i = 0; i < path->count; i++) {
        const Waypoint *point = &path->points[i];
        const Vec3 own = vec3_turn(point->velocity, -point->hips_yaw * DEGREES);
        speed[i] = vec3_length(own);
        backward[i] = ramp(-own.z, 0, BACKWARD_SPEED);

        // A body that is getting up to speed, or losing it, already or still steps at that speed's rate.
        const int near = path_samples(SPEED_SMOOTHING);
        const float top = maximum(speed[i], maximum(vec3_length(path_at(path, i - near)->velocity),
                                                    vec3_length(path_at(path, i + near)->velocity)));
        const float turn_rate = fabsf(path_at(path, i + 1)->hips_yaw - point->hips_yaw) * PATH_RATE;
        const float effort =
            HURRY_PER_ACCELERATION * vec3_length(point->acceleration) + HURRY_PER_TURN * turn_rate;
        grounded[i] = ramp(vec3_length(point->acceleration), FLYING_PUSH, GROUNDED_PUSH);
        const float hurry = minimum(effort, MOST_HURRY) + CROUCH_HURRY * point->crouch;
        sideways[i] = own.x / maximum(top, 1);
        const float steady = (gait_timing((Gait){top, backward[i], sideways[i]}).cadence +
                              gait_timing((Gait){top, backward[i], -sideways[i]}).cadence) /
                             2;
        cadence[i] = minimum(style->cadence * steady * (1 + hurry), TOP_CADENCE);
    }
    speed = path_smooth(arena, path, speed, SPEED_SMOOTHING);
    backward = path_smooth(arena, path, backward, DIRECTION_SMOOTHING);
    sideways = path_smooth(arena, path, sideways, DIRECTION_SMOOTHING);
    grounded = path_smooth(arena, path, grounded, SPEED_SMOOTHING);
    cadence = path_smooth(arena, path, cadence, HURRY_SMOOTHING);
    for (int i = 0; i < path->count; i++) {
        path->points[i].speed = speed[i];
        path->points[i].backward = backward[i];
        path->points[i].sideways = sideways[i];
        const float duty = gait_timing((Gait){speed[i], backward[i], 0}).duty;
        const float longest =
            minimum(GROUNDED_DUTY, LONGEST_STANCE * cadence[i] / (2 * maximum(speed[i], 1)));
        path->points[i].duty = lerp(duty, maximum(duty, longest), grounded[i]);
        path->points[i].cadence = cadence[i];
    }
}

/// Cuts a steady path down to its strides, in a whole number of frames.
static void close_loop(Path *path)
{
    const int frames =
        (int)((float)(2 * path->strides * TAKE_RATE) / path->points[PATH_MARGIN].cadence + 0.5f);
    path->count = 2 * PATH_MARGIN + frames * (PATH_RATE / TAKE_RATE) + 1;
    for (int i = 0; i < path->count; i++)
        path->points[i].cadence = (float)(2 * path->strides * TAKE_RATE) / (float)frames;
}

Path trajectory_sample(Arena *arena, const RootTrajectory *trajectory)
{
    const int changes = change_count(trajectory);
    const int strides = int_clamp(trajectory->strides, 1, MAX_STRIDES);
    const float longest_loop =
        (float)(2 * strides) /
        (gait_timing((Gait){.speed = trajectory->pace.speed}).cadence * SLOWEST_CADENCE);
    const int frames = (int)((changes > 0 ? trajectory->duration : longest_loop) * TAKE_RATE + 1);
    Path path = {.count = 2 * PATH_MARGIN + frames * (PATH_RATE / TAKE_RATE) + 1,
                 .strides = strides,
                 .loops = changes == 0};
    path.points = ARENA_ARRAY(arena, Waypoint, path.count);
    for (int i = 0; i < path.count; i++)
        path.points[i] = waypoint_at(trajectory, (float)(i - PATH_MARGIN) / PATH_RATE);
    integrate(&path);
    find_rhythm(arena, &STYLE_TABLE[trajectory->style], &path);
    if (path.loops)
        close_loop(&path);

    path.comes_to_rest = path.count;
    if (path.loops)
        return path;

    const Change *last = &trajectory->changes[changes - 1];
    path.changes = PATH_MARGIN + path_samples(trajectory->changes[0].time);
    path.has_changed = PATH_MARGIN + path_samples(last->time + maximum(last->duration, last->turn_duration));
    if (trajectory->impact > 0)
        path.recovers = PATH_MARGIN + path_samples(IMPACT_TIME);
    if (trajectory->pace.speed == 0)
        path.sets_off = path.changes;
    if (last->pace.speed == 0)
        path.comes_to_rest = PATH_MARGIN + path_samples(last->time + last->duration);
    return path;
}
