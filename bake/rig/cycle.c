#include "rig/cycle.h"

#include "rig/doll.h"

#include <stdlib.h>
#include <string.h>

// Lengths are shares of a leg.
static const float SEAM = 0.02f;        ///< The mean gap between a loop's ends that an animator would miss.
static const float TIGHT_SEAM = 0.002f; ///< Ends this close were keyed alike on purpose.
static const float LOW_FOOT = 0.025f;   ///< A foot this near its lowest point may bear weight.
static const float LEAST_SPEED = 0.2f;  ///< Legs a second. Below it, feet only shuffle.
static const float LEAST_SWEEP = 0.2f;  ///< How far a striding foot passes under the body.

static const float SHORTEST_LOOP = 0.25f; ///< Seconds.
static const float LONGEST_LOOSE_LOOP = 4;
static const float MOST_DRIFT =
    0.3f; ///< A take whose hips move at this share of its feet's speed already travels.

static const Bone SHAPE_BONES[] = {BONE_HEAD, BONE_LOWER_LEG, BONE_FOOT, BONE_LOWER_ARM, BONE_HAND};

enum {
    SHAPE_POINTS = SIDE_COUNT * sizeof SHAPE_BONES / sizeof SHAPE_BONES[0]
};

/// A pose wherever it is and whichever way it faces, in legs.
typedef struct Shape {
    Vec3 points[SHAPE_POINTS];
} Shape;

static Root ground_under(const Doll *doll)
{
    return (Root){vec3_flat(doll_place(doll, BONE_HIPS)), doll_facing(doll)};
}

static Shape shape_at(const Take *take, int frame)
{
    Arena scratch = {0};
    Doll doll = doll_make(&scratch, take->rig);
    doll_load(&doll, take_frame(take, frame));
    const Transform from_world = transform_inverse(root_transform(ground_under(&doll)));
    Shape shape;
    for (int i = 0; i < SHAPE_POINTS; i++) {
        const Bone bone = i % 2 ? bone_mirror(SHAPE_BONES[i / 2]) : SHAPE_BONES[i / 2];
        shape.points[i] =
            vec3_scale(transform_point(from_world, doll_place(&doll, bone)), 1 / doll_leg_length(&doll));
    }
    arena_free(&scratch);
    return shape;
}

/// The mean distance from the first pose to the last, carried on by so many frames.
static float seam_gap(const Take *take, float frames_on)
{
    const Shape first = shape_at(take, 0);
    const Shape second = shape_at(take, 1);
    const Shape before = shape_at(take, take->frame_count - 2);
    const Shape last = shape_at(take, take->frame_count - 1);
    float gap = 0;
    for (int i = 0; i < SHAPE_POINTS; i++) {
        const Vec3 step = vec3_lerp(vec3_sub(last.points[i], before.points[i]),
                                    vec3_sub(second.points[i], first.points[i]), 0.5f);
        gap += vec3_distance(vec3_add_scaled(last.points[i], step, frames_on), first.points[i]);
    }
    return gap / SHAPE_POINTS;
}

bool take_is_loop(const Take *take)
{
    if (take_duration(take) < SHORTEST_LOOP)
        return false;
    // Long capture often starts and ends standing, by chance.
    const float seam = take_duration(take) > LONGEST_LOOSE_LOOP ? TIGHT_SEAM : SEAM;
    return minimum(seam_gap(take, 0), seam_gap(take, 1)) < seam;
}

static void *repeat_first(Arena *arena, const void *items, int count, size_t size)
{
    if (!items)
        return NULL;
    char *longer = arena_allocate(arena, (size_t)count + 1, size);
    memcpy(longer, items, (size_t)count * size);
    memcpy(longer + (size_t)count * size, items, size);
    return longer;
}

/// Where the hips and the root are in the new frame is put right afterward.
static void add_frame(Arena *arena, Take *take)
{
    const int count = take->frame_count++;
    take->locals =
        repeat_first(arena, take->locals, count, sizeof(Transform) * (size_t)take->rig->skeleton.joint_count);
    take->tags = repeat_first(arena, take->tags, count, sizeof *take->tags);
    take->root = repeat_first(arena, take->root, count, sizeof *take->root);
    if (take->root)
        take->root[count] = root_lerp(take->root[count - 2], take->root[count - 1], 2);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        take->contacts[side] = repeat_first(arena, take->contacts[side], count, sizeof(float));
    take->curves = take->curve_count ? ARENA_COPY(arena, TakeCurve, take->curves, take->curve_count) : NULL;
    for (int i = 0; i < take->curve_count; i++)
        take->curves[i].values = repeat_first(arena, take->curves[i].values, count, sizeof(float));
}

static Root ground_at(const Take *take, Doll *doll, int frame)
{
    doll_load(doll, take_frame(take, frame));
    return ground_under(doll);
}

/// What takes the first frame to where the last should be, that many frames after it.
static Transform lap_of(const Take *take, Doll *doll, float frames_on)
{
    const int last = take->frame_count - 1;
    const Root start = ground_at(take, doll, 0);
    const Root second = ground_at(take, doll, 1);
    const Root before = ground_at(take, doll, last - 1);
    Root end = ground_at(take, doll, last);
    const Vec3 step =
        vec3_lerp(vec3_sub(end.position, before.position), vec3_sub(second.position, start.position), 0.5f);
    end.position = vec3_add_scaled(end.position, step, frames_on);
    // A small change of facing is part of the seam: kept, it would bend a straight walk into a circle.
    if (fabsf(wrap_angle(end.yaw - start.yaw)) < 10 * DEGREES)
        end.yaw = start.yaw;
    return transform_mul(root_transform(end), transform_inverse(root_transform(start)));
}

/// Shares out what is wrong with the last frame evenly over the take.
static void spread_gap(Take *take, const Transform *wanted)
{
    const int last = take->frame_count - 1;
    for (int joint = 0; joint < take->rig->skeleton.joint_count; joint++) {
        const Transform end = take_frame(take, last)[joint];
        const Vec3 turn = quat_to_vector(quat_mul(wanted[joint].rotation, quat_inverse(end.rotation)));
        for (int frame = 1; frame <= last; frame++) {
            const float share = (float)frame / (float)last;
            Transform *local = &take_frame(take, frame)[joint];
            local->translation = vec3_add_scaled(local->translation,
                                                 vec3_sub(wanted[joint].translation, end.translation), share);
            local->rotation = quat_mul(quat_from_vector(vec3_scale(turn, share)), local->rotation);
            local->scale = vec3_add_scaled(local->scale, vec3_sub(wanted[joint].scale, end.scale), share);
        }
    }
}

void take_close_loop(Arena *arena, Take *take)
{
    take->flags |= CLIP_LOOPS;
    const Skeleton *skeleton = &take->rig->skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    const bool stops_short = take->frame_count > 2 && seam_gap(take, 1) < seam_gap(take, 0);
    Arena scratch = {0};
    Doll first = doll_make(&scratch, take->rig);
    Doll end = doll_make(&scratch, take->rig);
    const Transform lap = lap_of(take, &first, stops_short);
    doll_load(&first, take_frame(take, 0));
    doll_carry(&first, lap);
    // Whatever carries the hips stays as it is at the end, since the file may keep the travel there.
    doll_load(&end, take_frame(take, take->frame_count - 1));
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        if (joint != hips && skeleton_descends(skeleton, hips, joint))
            continue;
        end.locals[joint] = first.locals[joint];
        if (parent == NO_JOINT || (parent != hips && skeleton_descends(skeleton, hips, parent)))
            doll_set_next(&end, joint, first.models[joint].rotation, &first.models[joint].translation);
    }
    if (stops_short) {
        add_frame(arena, take);
        doll_store(&end, take_frame(take, take->frame_count - 1));
    }
    spread_gap(take, end.locals);
    arena_free(&scratch);
}

/// Each foot's ankle and ball, at a height of zero when they stand.
typedef struct Soles {
    Vec3 points[SIDE_COUNT][2];
    Vec3 hips;
} Soles;

static Soles *trace_soles(Arena *arena, const Take *take, const Doll *rest)
{
    Soles *soles = ARENA_ARRAY(arena, Soles, take->frame_count);
    Doll doll = doll_make(arena, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        doll_load(&doll, take_frame(take, frame));
        soles[frame].hips = vec3_flat(doll_place(&doll, BONE_HIPS));
        for (int i = 0; i < 2 * SIDE_COUNT; i++) {
            const Side side = (Side)(i / 2);
            const Bone bone = i % 2 ? doll_ball(&doll, side) : bone_on(side, BONE_FOOT);
            soles[frame].points[side][i % 2] =
                vec3_add_scaled(doll_place(&doll, bone), VEC3_UP, -doll_place(rest, bone).y);
        }
    }
    return soles;
}

/// The median velocity, axis by axis, of a foot while it is at its lowest.
static Vec3 planted_velocity(Arena *arena, const Take *take, const Soles *soles, Side side, float leg)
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
    for (int frame = 1; frame < take->frame_count; frame++) {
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

/// How far a foot ranges along a direction, beside the hips.
static float sweep(const Take *take, const Soles *soles, Side side, Vec3 direction)
{
    float least = INFINITY;
    float most = -INFINITY;
    for (int frame = 0; frame < take->frame_count; frame++) {
        const float ahead = vec3_dot(vec3_sub(soles[frame].points[side][0], soles[frame].hips), direction);
        least = minimum(least, ahead);
        most = maximum(most, ahead);
    }
    return most - least;
}

static Vec3 treadmill_velocity(Arena *arena, const Take *take)
{
    const Doll rest = doll_make(arena, take->rig);
    const float leg = doll_leg_length(&rest);
    const Soles *soles = trace_soles(arena, take, &rest);
    const Vec3 left = planted_velocity(arena, take, soles, SIDE_LEFT, leg);
    const Vec3 right = planted_velocity(arena, take, soles, SIDE_RIGHT, leg);
    const Vec3 velocity = vec3_scale(vec3_add(left, right), -0.5f);
    const float speed = vec3_length(velocity);
    const float drift = vec3_distance(soles[0].hips, soles[take->frame_count - 1].hips) / take_duration(take);
    const Vec3 direction = vec3_direction(velocity, VEC3_FORWARD);
    const bool strides = speed > LEAST_SPEED * leg && vec3_distance(left, right) < speed &&
                         minimum(sweep(take, soles, SIDE_LEFT, direction),
                                 sweep(take, soles, SIDE_RIGHT, direction)) > LEAST_SWEEP * leg;
    return strides && drift < MOST_DRIFT * speed ? velocity : VEC3_ZERO;
}

Vec3 take_add_travel(Take *take)
{
    Arena scratch = {0};
    const Vec3 velocity = take->root ? VEC3_ZERO : treadmill_velocity(&scratch, take);
    arena_free(&scratch);
    const Skeleton *skeleton = &take->rig->skeleton;
    for (int frame = 0; frame < take->frame_count; frame++) {
        Transform *locals = take_frame(take, frame);
        for (int joint = 0; joint < skeleton->joint_count; joint++)
            if (skeleton->parents[joint] == NO_JOINT)
                locals[joint].translation =
                    vec3_add_scaled(locals[joint].translation, velocity, (float)frame / take->rate);
    }
    return velocity;
}
