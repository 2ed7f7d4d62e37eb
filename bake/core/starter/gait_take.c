#include "core/starter/gait_take.h"

#include "base/memory.h"
#include "core/starter/gait_arms.h"
#include "core/starter/gait_legs.h"
#include "core/starter/gait_trunk.h"

static const float CHANGE_MARGIN = 0.25f;   ///< Seconds. Coming to rest takes three times as long to settle.
static const float FINE_RATE_SPEED = 3.55f; ///< Faster than this, a planted foot would wander between frames.
static const float IDLE_SPEED = 0.15f;      ///< Slower frames are tagged as idle.
/// The fraction of a stance's turn of the pelvis that is kept on the move, where the legs must swing under
/// it.
static const float MOVING_BLADE = 0.4f;

static const float SHIN_ROOM = 0.082f; ///< Metres. Shins that pass nearer than this would brush.
/// Seconds by which the steps of a change are moved, in the order in which they are tried, until the shins
/// have room.
static const float RETIMINGS[] = {0.04f, -0.04f, 0.08f, -0.08f, 0.13f, -0.13f};

/// The faster of the speeds that a path begins and ends with.
static float end_speed(const Path *path)
{
    return maximum(path_at(path, 0)->speed, path_at(path, path->count)->speed);
}

/// The tags of a sample. A start or a stop belongs to its gait from end to end, so that a search for that
/// gait finds all of it.
static uint32_t tags_at(const Path *path, int sample)
{
    const Waypoint *point = path_at(path, sample);
    const uint32_t stance = (point->crouch > 0.5f ? TAG_CROUCH : 0) | (sample < path->recovers ? TAG_AIR : 0);
    const bool rests = sample < path->sets_off || sample > path->comes_to_rest || end_speed(path) == 0;
    if (rests && point->speed < IDLE_SPEED)
        return stance | TAG_IDLE;
    return stance |
           (gait_timing((Gait){.speed = maximum(point->speed, end_speed(path))}).duty < 0.5f ? TAG_RUN
                                                                                             : TAG_WALK);
}

/// Whether a sample should be blocked from searches. Away from its change a clip only repeats a cycle or the
/// idle, and a search should find those instead.
static bool is_redundant(const Path *path, int sample)
{
    const int margin = path_samples(CHANGE_MARGIN);
    const bool is_over =
        sample > path->has_changed + (path->comes_to_rest < path->count ? 3 * margin : margin);
    return !path->loops && (sample < path->changes - margin || is_over);
}

static Take write_take(Arena *arena, const Rig *mannequin, const GaitGenerator *generator)
{
    const Path *path = &generator->path;
    const int rate = end_speed(path) > FINE_RATE_SPEED ? 2 * TAKE_RATE : TAKE_RATE;
    const int stride = PATH_RATE / rate;
    Take take = take_blank(arena, mannequin, (path->count - 2 * PATH_MARGIN) / stride + 1,
                           path->loops ? CLIP_LOOPS : 0);
    take.rate = (float)rate;
    for (int frame = 0; frame < take.frame_count; frame++) {
        const int sample = PATH_MARGIN + frame * stride;
        ControlPose controls = generator->poses[sample];
        for (Side side = 0; side < SIDE_COUNT; side++) {
            controls.feet[side].ball = vec3_sub(controls.feet[side].ball, sole_standing(side).ball);
            controls.feet[side].yaw -= sole_standing(side).yaw;
            take.contacts[side][frame] = generator->phases[side][sample] <= 1 ? 1 : 0;
        }
        take.root[frame] = (Root){path->points[sample].position, path->points[sample].facing * DEGREES};
        take.tags[frame] = tags_at(path, sample) | (is_redundant(path, sample) ? TAG_BLOCKED : 0);
        control_pose_write(&controls, (Root){VEC3_ZERO, 0}, &take, frame);
    }
    return take;
}

static void add_stance(GaitGenerator *generator, const Effort *efforts)
{
    for (int i = 0; i < generator->path.count; i++) {
        const Waypoint *point = &generator->path.points[i];
        ControlPose stance = trajectory_stance(generator->trajectory, point);
        stance.pelvis.yaw *= lerp(1, MOVING_BLADE, waypoint_moving(point));
        for (Side side = 0; side < SIDE_COUNT; side++) // A runner's elbows are bent already.
            stance.arms[side].elbow *= 1 - efforts[i].run;
        gait_generator_add(generator, i, stance, 1);
    }
}

static GaitGenerator generate(Arena *scratch, const RootTrajectory *trajectory, Path path)
{
    GaitGenerator generator = {.scratch = scratch, .trajectory = trajectory, .path = path};
    footfalls_plan(scratch, trajectory, &path, generator.footfalls);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        generator.phases[side] = ARENA_ARRAY(scratch, float, path.count);
        for (int i = 0; i < path.count; i++)
            generator.phases[side][i] = footfall_phase(footfall_at(&generator.footfalls[side], i), i);
    }
    generator.poses = ARENA_ARRAY(scratch, ControlPose, path.count);
    const Effort *efforts = gait_efforts(&generator);
    gait_pose_trunk(&generator, efforts);
    gait_pose_arms(&generator, efforts);
    add_stance(&generator, efforts);
    gait_pose_legs(&generator);
    return generator;
}

Take gait_take(Arena *arena, const Rig *mannequin, const RootTrajectory *trajectory)
{
    Arena scratch = {0};
    const Path path = trajectory_sample(&scratch, trajectory);
    GaitGenerator best = generate(&scratch, trajectory, path);
    RootTrajectory retimed[COUNT_OF(RETIMINGS)];
    for (int i = 0; i < COUNT_OF(RETIMINGS) && !path.loops && gait_shin_gap(&best) < SHIN_ROOM; i++) {
        retimed[i] = *trajectory;
        retimed[i].plant_time += RETIMINGS[i];
        retimed[i].settle_time += RETIMINGS[i];
        const GaitGenerator other = generate(&scratch, &retimed[i], path);
        if (gait_shin_gap(&other) > gait_shin_gap(&best))
            best = other;
    }
    const Take take = write_take(arena, mannequin, &best);
    arena_free(&scratch);
    return take;
}
