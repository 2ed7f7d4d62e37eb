#include "core/rig/travel.h"

#include "core/rig/edit_pose.h"

#include <stdlib.h>

// Lengths are in leg lengths.
static const float LOW_FOOT = 0.025f;  ///< A foot this near its lowest point may bear weight.
static const float LEAST_SPEED = 0.2f; ///< In leg lengths a second. Below it, feet only shuffle.
static const float LEAST_SWEEP = 0.3f; ///< How far a striding foot must move relative to the other.
static const float OFF_FLOOR = 0.15f;  ///< Feet that come no nearer to the floor tread water, or air.
static const float MOST_BOB = 0.6f;    ///< A body whose head rises or falls further is not striding.

/// A take whose hips move at this fraction of its feet's speed already travels.
static const float MOST_DRIFT = 0.3f;
static const float MOST_TURN = 100 * DEGREES;

static const float CLEAR_LIFT = 0.02f; ///< How much higher feet go one way, for that to be their swing.
/// The slowest believable stance, as a fraction of the sweep's speed. A slower one is only the swing
/// turning round.
static const float LEAST_STANCE_SPEED = 0.6f;

static const float PATH_BLUR = 0.05f; ///< Seconds of smoothing on the root's path.
static const float LEAST_TURN = 20 * DEGREES;

/// Each foot's ankle and ball, at a height of zero when they stand.
typedef struct Soles {
    Vec3 points[SIDE_COUNT][2];
    float yaws[SIDE_COUNT];
    Root hips;
    float head_height;
} Soles;

static Soles *trace_soles(Arena *arena, const Take *take, const EditPose *rest)
{
    Soles *soles = ARENA_ARRAY(arena, Soles, take->frame_count);
    EditPose pose = edit_pose_make(arena, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        soles[frame].head_height = edit_pose_position(&pose, BONE_HEAD).y;
        soles[frame].hips = (Root){edit_pose_position(&pose, BONE_HIPS), edit_pose_facing(&pose)};
        for (int i = 0; i < 2 * SIDE_COUNT; i++) {
            const Side side = (Side)(i / 2);
            const Bone bone = i % 2 ? edit_pose_ball(&pose, side) : bone_on(side, BONE_FOOT);
            soles[frame].points[side][i % 2] =
                vec3_add_scaled(edit_pose_position(&pose, bone), VEC3_UP,
                                -edit_pose_position(rest, bone).y - take->root[frame].position.y);
            soles[frame].yaws[side] = quat_twist(
                edit_pose_rotation_from(&pose, rest, edit_pose_joint(&pose, bone_on(side, BONE_FOOT))),
                VEC3_UP);
        }
    }
    return soles;
}

/// The median velocity, axis by axis, of a foot while it is at its lowest.
static Vec3 planted_velocity(Arena *arena, const Take *take, const Soles *soles, Side side, float leg,
                             bool is_gait)
{
    float *heights = ARENA_ARRAY(arena, float, take->frame_count);
    int *lower = ARENA_ARRAY(arena, int, take->frame_count);
    float floor = INFINITY;
    for (int frame = 1; frame < take->frame_count; frame++) {
        const Vec3 *now = soles[frame].points[side];
        const Vec3 *before = soles[frame - 1].points[side];
        lower[frame] = maximum(now[1].y, before[1].y) < maximum(now[0].y, before[0].y) + LOW_FOOT * leg / 2;
        heights[frame] = maximum(now[lower[frame]].y, before[lower[frame]].y);
        floor = minimum(floor, heights[frame]);
    }
    float *xs = ARENA_ARRAY(arena, float, take->frame_count);
    float *zs = ARENA_ARRAY(arena, float, take->frame_count);
    size_t count = 0;
    for (int frame = 1; frame < take->frame_count && (is_gait || fabsf(floor) < OFF_FLOOR * leg); frame++) {
        if (heights[frame] > floor + LOW_FOOT * leg)
            continue;
        const Vec3 step =
            vec3_sub(soles[frame].points[side][lower[frame]], soles[frame - 1].points[side][lower[frame]]);
        xs[count] = step.x * take->rate;
        zs[count++] = step.z * take->rate;
    }
    qsort(xs, count, sizeof *xs, compare_floats);
    qsort(zs, count, sizeof *zs, compare_floats);
    return count ? vec3(xs[count / 2], 0, zs[count / 2]) : VEC3_ZERO;
}

/// Whether the feet take turns along a direction, under a body that keeps its height and its facing.
static bool strides_along(const Take *take, const Soles *soles, Vec3 direction, float leg, bool is_gait)
{
    float least = INFINITY;
    float most = -INFINITY;
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Soles *now = &soles[frame];
        if (!is_gait && (fabsf(now->head_height - soles->head_height) > MOST_BOB * leg ||
                         fabsf(wrap_angle(now->hips.yaw - soles->hips.yaw)) > MOST_TURN))
            return false;
        const float ahead =
            vec3_dot(vec3_sub(now->points[SIDE_LEFT][0], now->points[SIDE_RIGHT][0]), direction);
        least = minimum(least, ahead);
        most = maximum(most, ahead);
    }
    return most - least > LEAST_SWEEP * leg / (is_gait ? 2.0f : 1.0f);
}

/// The line along which the feet pass each other, either way.
static Vec3 sweep_axis(const Take *take, const Soles *soles)
{
    float across = 0; // These two sum the steps with their angles doubled, so that opposite ones agree.
    float along = 0;
    for (int frame = 1; frame < take->frame_count; frame++) {
        const Vec3 step =
            vec3_sub(vec3_sub(soles[frame].points[SIDE_LEFT][0], soles[frame].points[SIDE_RIGHT][0]),
                     vec3_sub(soles[frame - 1].points[SIDE_LEFT][0], soles[frame - 1].points[SIDE_RIGHT][0]));
        across += 2 * step.x * step.z;
        along += square(step.z) - square(step.x);
    }
    return vec3_from_yaw(arc_tangent(across, along) / 2);
}

/// How the ankles move while they go one way along a line: their mean speed, and their mean height.
typedef struct Sweep {
    float speed;
    float height;
} Sweep;

static Sweep sweep_along(const Take *take, const Soles *soles, Vec3 way)
{
    float distance = 1e-6f;
    Sweep sums = {0, 0};
    for (int frame = 1; frame < take->frame_count; frame++) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Vec3 *now = soles[frame].points[side];
            const Vec3 *before = soles[frame - 1].points[side];
            const float step = maximum(vec3_dot(vec3_sub(now[0], before[0]), way), 0);
            distance += step;
            sums.speed += step * step * take->rate;
            sums.height += step * (minimum(now[0].y, now[1].y) + minimum(before[0].y, before[1].y)) / 2;
        }
    }
    return (Sweep){sums.speed / distance, sums.height / distance};
}

/// Feet that never lie flat, or that swing like pendulums, give no stance to measure. The ground then goes
/// the way that they go lower, at the speed of that sweep.
static Vec3 checked_by_sweep(const Take *take, const Soles *soles, Vec3 velocity, float heading, float leg)
{
    const Vec3 guess = vec3_from_yaw(take->root[0].yaw + heading);
    Vec3 way = sweep_axis(take, soles);
    way = vec3_dot(way, guess) < 0 ? vec3_scale(way, -1) : way;
    const Sweep forth = sweep_along(take, soles, way);
    const Sweep back = sweep_along(take, soles, vec3_scale(way, -1));
    const bool is_reversed = back.height - forth.height > CLEAR_LIFT * leg;
    const Vec3 swept = vec3_scale(way, is_reversed ? -forth.speed : back.speed);
    return vec3_dot(velocity, swept) > LEAST_STANCE_SPEED * vec3_dot(swept, swept) ? velocity : swept;
}

static Vec3 treadmill_velocity(Arena *arena, const Take *take, const float *heading)
{
    const EditPose rest = edit_pose_make(arena, take->rig);
    const float leg = edit_pose_leg_length(&rest);
    const Soles *soles = trace_soles(arena, take, &rest);
    const Vec3 left = planted_velocity(arena, take, soles, SIDE_LEFT, leg, heading);
    const Vec3 right = planted_velocity(arena, take, soles, SIDE_RIGHT, leg, heading);
    Vec3 velocity = vec3_scale(vec3_add(left, right), -0.5f);
    const float drift =
        vec3_length(vec3_flat(vec3_sub(soles[take->frame_count - 1].hips.position, soles->hips.position))) /
        take_duration(take);
    if (heading && drift < LEAST_SPEED * leg)
        velocity = checked_by_sweep(take, soles, velocity, *heading, leg);
    const float speed = vec3_length(velocity);
    const bool on_the_spot = speed > LEAST_SPEED * leg && drift < MOST_DRIFT * speed &&
                             (heading || vec3_distance(left, right) < 1.5f * speed);
    return on_the_spot && strides_along(take, soles, vec3_scale(velocity, 1 / speed), leg, heading)
               ? velocity
               : VEC3_ZERO;
}

void take_carry_frame(Take *take, int frame, Root to)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    const Transform move =
        transform_mul(root_transform(to), transform_inverse(root_transform(take->root[frame])));
    Transform *locals = take_frame(take, frame);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            locals[joint] = transform_mul(move, locals[joint]);
    take->root[frame] = to;
}

static void shift_frame(Take *take, int frame, Vec3 shift, float turn)
{
    const Root root = take->root[frame];
    take_carry_frame(take, frame, (Root){vec3_add(root.position, shift), root.yaw + turn});
}

Vec3 take_add_travel(Take *take, const float *heading)
{
    Arena scratch = {0};
    const Vec3 velocity = treadmill_velocity(&scratch, take, heading);
    arena_free(&scratch);
    for (int frame = 1; frame < take->frame_count && vec3_length(velocity) > 0; frame++)
        shift_frame(take, frame, vec3_scale(velocity, (float)frame / take->rate), 0);
    return velocity;
}

/// How far the ground must have slid and turned by each frame for the lower foot to stand still on it.
static Root *ground_motion(Arena *arena, const Take *take)
{
    const EditPose rest = edit_pose_make(arena, take->rig);
    const Soles *soles = trace_soles(arena, take, &rest);
    const Timeline timeline = take_timeline(arena, take);
    float *steps[3];
    for (int part = 0; part < 3; part++)
        steps[part] = ARENA_ARRAY(arena, float, take->frame_count);
    bool *is_down = ARENA_ARRAY(arena, bool, take->frame_count);
    for (int frame = 1; frame < take->frame_count; frame++) {
        const Soles *now = &soles[frame];
        float lowest = 2 * LOW_FOOT * edit_pose_leg_length(&rest);
        for (int i = 0; i < 2 * SIDE_COUNT; i++) {
            const Vec3 from = now[-1].points[i / 2][i % 2];
            const Vec3 to = now->points[i / 2][i % 2];
            if (maximum(from.y, to.y) >= lowest)
                continue;
            lowest = maximum(from.y, to.y);
            is_down[frame] = true;
            steps[0][frame] = from.x - to.x;
            steps[1][frame] = from.z - to.z;
            steps[2][frame] = wrap_angle(now[-1].yaws[i / 2] - now->yaws[i / 2]);
        }
    }
    for (int part = 0; part < 3; part++) {
        signal_bridge(&timeline, steps[part], is_down);
        steps[part] = signal_smooth(&timeline, signal_median(&timeline, steps[part], PATH_BLUR), PATH_BLUR);
    }
    Root *motion = ARENA_ARRAY(arena, Root, take->frame_count);
    for (int frame = 1; frame < take->frame_count; frame++)
        motion[frame] =
            (Root){vec3_add(motion[frame - 1].position, vec3(steps[0][frame], 0, steps[1][frame])),
                   motion[frame - 1].yaw + steps[2][frame]};
    return motion;
}

bool take_follow_feet(Take *take)
{
    Arena scratch = {0};
    const Root *motion = ground_motion(&scratch, take);
    const EditPose rest = edit_pose_make(&scratch, take->rig);
    bool travels = false;
    for (int frame = 0; frame < take->frame_count; frame++)
        travels |= vec3_length(motion[frame].position) > LEAST_SWEEP * edit_pose_leg_length(&rest);
    for (int frame = 1; frame < take->frame_count && travels; frame++)
        shift_frame(take, frame, motion[frame].position, 0);
    arena_free(&scratch);
    return travels;
}

bool take_turn_by_feet(Take *take, float angle)
{
    Arena scratch = {0};
    const Root *motion = ground_motion(&scratch, take);
    const int last = take->frame_count - 1;
    const float own = motion[last].yaw;
    // Feet swivel as they step round, so they show less than the whole turn.
    const bool body_turns = fabsf(own) > LEAST_TURN;
    if (body_turns)
        angle = copysignf(angle != 0 ? angle : PI / 2 * maximum(roundf(fabsf(own) / (PI / 2)), 1), own);
    for (int frame = 1; frame <= last && angle != 0; frame++)
        shift_frame(take, frame, VEC3_ZERO,
                    angle * (body_turns ? motion[frame].yaw / own : smoothstep((float)frame / (float)last)));
    arena_free(&scratch);
    return angle != 0;
}
