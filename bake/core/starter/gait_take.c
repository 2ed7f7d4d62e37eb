#include "core/starter/gait_take.h"

#include "core/starter/gait_legs.h"
#include "core/starter/gait_trunk.h"

static const float CHANGE_MARGIN = 0.25f;   ///< Seconds. Coming to rest takes three times as long to settle.
static const float FINE_RATE_SPEED = 3.75f; ///< Faster than this, a planted foot would wander between frames.
static const float IDLE_SPEED = 0.15f;      ///< Slower frames are tagged as idle.

/// Of the paces that it begins and ends with.
static float top_speed(const Path *path)
{
    return maximum(path_at(path, 0)->speed, path_at(path, path->count)->speed);
}

/// A start or a stop belongs to its gait from end to end, so that a search for that gait finds all of it.
static uint32_t tags_at(const Path *path, int sample)
{
    const Waypoint *point = path_at(path, sample);
    const uint32_t stance = (point->crouch > 0.5f ? TAG_CROUCH : 0) | (sample < path->recovers ? TAG_AIR : 0);
    const bool rests = sample < path->sets_off || sample > path->comes_to_rest || top_speed(path) == 0;
    if (rests && point->speed < IDLE_SPEED)
        return stance | TAG_IDLE;
    return stance | (gait_timing(maximum(point->speed, top_speed(path))).duty < 0.5f ? TAG_RUN : TAG_WALK);
}

/// Away from its change a clip only repeats a cycle or the idle, and a search should find those instead.
static bool is_redundant(const Path *path, int sample)
{
    const int margin = path_samples(CHANGE_MARGIN);
    const bool is_over =
        sample > path->has_changed + (path->comes_to_rest < path->count ? 3 * margin : margin);
    return !path->loops && (sample < path->changes - margin || is_over);
}

static Take write_take(Arena *arena, const Rig *mannequin, const ClipWalker *walker)
{
    const Path *path = &walker->path;
    const int rate = top_speed(path) > FINE_RATE_SPEED ? 2 * TAKE_RATE : TAKE_RATE;
    const int stride = PATH_RATE / rate;
    Take take = take_blank(arena, mannequin, (path->count - 2 * PATH_MARGIN) / stride + 1,
                           path->loops ? CLIP_LOOPS : 0);
    take.rate = (float)rate;
    for (int frame = 0; frame < take.frame_count; frame++) {
        const int sample = PATH_MARGIN + frame * stride;
        Posture posture = walker->postures[sample];
        for (Side side = 0; side < SIDE_COUNT; side++) {
            posture.feet[side].ball = vec3_sub(posture.feet[side].ball, sole_standing(side).ball);
            posture.feet[side].yaw -= sole_standing(side).yaw;
            take.contacts[side][frame] = walker->phases[side][sample] <= 1 ? 1 : 0;
        }
        take.root[frame] = (Root){path->points[sample].position, path->points[sample].facing * DEGREES};
        take.tags[frame] = tags_at(path, sample) | (is_redundant(path, sample) ? TAG_BLOCKED : 0);
        posture_write(&posture, (Root){VEC3_ZERO, 0}, &take, frame);
    }
    return take;
}

Take walker_take(Arena *arena, const Rig *mannequin, const Course *course)
{
    Arena scratch = {0};
    ClipWalker walker = {.scratch = &scratch, .course = course, .path = course_path(&scratch, course)};
    const int count = walker.path.count;
    footfalls_plan(&scratch, course, &walker.path, walker.footfalls);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        walker.phases[side] = ARENA_ARRAY(&scratch, float, count);
        for (int i = 0; i < count; i++)
            walker.phases[side][i] = footfall_phase(footfall_at(&walker.footfalls[side], i), i);
    }
    walker.postures = ARENA_ARRAY(&scratch, Posture, count);
    walker_pose_trunk(&walker);
    walker_pose_legs(&walker);

    const Take take = write_take(arena, mannequin, &walker);
    arena_free(&scratch);
    return take;
}
