#include "core/rig/cycle.h"

#include "core/rig/edit_pose.h"

#include <string.h>

// Lengths are in leg lengths.
static const float SEAM = 0.02f;        ///< The mean gap between a loop's ends that an animator would miss.
static const float TIGHT_SEAM = 0.002f; ///< Ends this close were keyed alike on purpose.

static const float ROUGH_SEAM = 0.08f; ///< The gap that is put up with in a clip that is said to loop.

/// A gesture takes some point this far from where it began, and at its ends has under this fraction of its
/// speed.
static const float GESTURE_REACH = 0.12f;
static const float STILL_FRACTION = 0.3f;
static const float LEAST_LEAD = 0.2f;

/// A start or a stop goes this many leg lengths a second at one end, and under this fraction of that at the
/// other.
static const float SLOWEST_TRAVEL = 0.7f;
static const float STANDING_FRACTION = 0.1f;

/// A bind pose is this far from the next frame in the mean, and so many times further than any later step.
static const float BIND_POSE_GAP = 0.08f;
static const float BIND_POSE_JUMP = 2.5f;

static const float SHORTEST_LOOP = 0.25f; ///< Seconds.
static const float LONGEST_LOOSE_LOOP = 4;

/// The bones that a Shape is measured at. Each gives a left and a right point. The feet come first.
static const Bone SHAPE_BONES[] = {BONE_FOOT, BONE_LOWER_LEG, BONE_HEAD, BONE_LOWER_ARM, BONE_HAND};

enum {
    SHAPE_POINTS = SIDE_COUNT * sizeof SHAPE_BONES / sizeof SHAPE_BONES[0]
};

/// A pose as a few points, in leg lengths, whatever its position and facing.
typedef struct Shape {
    Vec3 points[SHAPE_POINTS];
} Shape;

static Root ground_under(const EditPose *pose)
{
    return (Root){vec3_flat(edit_pose_position(pose, BONE_HIPS)), edit_pose_facing(pose)};
}

static Root ground_at(const Take *take, EditPose *pose, int frame)
{
    edit_pose_load(pose, take_frame(take, frame));
    return ground_under(pose);
}

static Shape shape_at(const Take *take, int frame)
{
    Arena scratch = {0};
    EditPose pose = edit_pose_make(&scratch, take->rig);
    edit_pose_load(&pose, take_frame(take, frame));
    const Transform from_world = transform_inverse(root_transform(ground_under(&pose)));
    Shape shape;
    for (int i = 0; i < SHAPE_POINTS; i++) {
        const Bone bone = i % 2 ? bone_mirror(SHAPE_BONES[i / 2]) : SHAPE_BONES[i / 2];
        shape.points[i] = vec3_scale(transform_point(from_world, edit_pose_position(&pose, bone)),
                                     1 / edit_pose_leg_length(&pose));
    }
    arena_free(&scratch);
    return shape;
}

/// The mean distance from one shape to another that has moved on by so many steps.
static float shape_gap(const Shape *from, const Shape *to, const Shape *step, float steps)
{
    float gap = 0;
    for (int i = 0; i < SHAPE_POINTS; i++)
        gap += vec3_distance(vec3_add_scaled(to->points[i], step->points[i], steps), from->points[i]);
    return gap / SHAPE_POINTS;
}

typedef struct Seam {
    float gap;            ///< From the first pose to the last, once that has gone on by the missing frames.
    float frames_missing; ///< A cycle is often saved without its closing frame, and at any rate.
    float step;           ///< How far the body moves in one frame at the seam.
} Seam;

static Seam seam_measure(const Take *take)
{
    const Shape first = shape_at(take, 0);
    const Shape second = shape_at(take, 1);
    const Shape before = shape_at(take, take->frame_count - 2);
    const Shape last = shape_at(take, take->frame_count - 1);
    Shape step;
    for (int i = 0; i < SHAPE_POINTS; i++)
        step.points[i] = vec3_lerp(vec3_sub(last.points[i], before.points[i]),
                                   vec3_sub(second.points[i], first.points[i]), 0.5f);
    Seam seam = {shape_gap(&first, &last, &step, 0), 0, shape_gap(&first, &first, &step, 1)};
    for (int quarters = 1; quarters <= 6; quarters++) {
        const float gap = shape_gap(&first, &last, &step, (float)quarters / 4);
        if (gap < seam.gap - TIGHT_SEAM / 4)
            seam = (Seam){gap, (float)quarters / 4, seam.step};
    }
    return seam;
}

/// Whether a take is a gesture, and so no loop. A punch or a wave goes out and comes back, and is nearly
/// still at one end at least. So may a stride be, but there each foot leads in turn.
static bool is_gesture(const Take *take, float least_reach)
{
    float fastest = 0;
    float slower_end = INFINITY;
    float reach = 0;
    float leads[SIDE_COUNT] = {0};
    const Shape first = shape_at(take, 0);
    Shape before = first;
    for (int frame = 1; frame < take->frame_count; frame++) {
        const Shape now = shape_at(take, frame);
        const float step = shape_gap(&before, &now, &now, 0);
        fastest = maximum(fastest, step);
        slower_end = frame == 1 || frame == take->frame_count - 1 ? minimum(slower_end, step) : slower_end;
        for (int i = 0; i < SHAPE_POINTS; i++)
            reach = maximum(reach, vec3_distance(now.points[i], first.points[i]));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            leads[side] = maximum(leads[side], now.points[side].z - now.points[side_other(side)].z);
        before = now;
    }
    const float least_lead = minimum(leads[SIDE_LEFT], leads[SIDE_RIGHT]);
    const bool strides =
        least_lead > LEAST_LEAD && least_lead > 0.5f * maximum(leads[SIDE_LEFT], leads[SIDE_RIGHT]);
    return !strides && reach > least_reach && slower_end < STILL_FRACTION * fastest;
}

/// Whether a take is a start or a stop, which may pass through its standing pose in mid-stride, but travels
/// at only one of its ends.
static bool travels_at_one_end(const Take *take)
{
    Arena scratch = {0};
    EditPose pose = edit_pose_make(&scratch, take->rig);
    const int last = take->frame_count - 1;
    const int frames = int_clamp((int)(SHORTEST_LOOP * take->rate), 1, last);
    float speeds[2];
    for (int end = 0; end < 2; end++) {
        const int first = end ? last - frames : 0;
        const Vec3 from = ground_at(take, &pose, first).position;
        const Vec3 to = ground_at(take, &pose, first + frames).position;
        speeds[end] = vec3_distance(from, to) * take->rate / ((float)frames * edit_pose_leg_length(&pose));
    }
    arena_free(&scratch);
    const float faster = maximum(speeds[0], speeds[1]);
    return faster > SLOWEST_TRAVEL && minimum(speeds[0], speeds[1]) < STANDING_FRACTION * faster;
}

bool take_is_loop(const Take *take, LoopPrior prior)
{
    if (take_duration(take) < SHORTEST_LOOP && prior != LOOP_LIKELY)
        return false;
    const Seam seam = seam_measure(take);
    if (prior == LOOP_LIKELY)
        return seam.gap <= ROUGH_SEAM + seam.step / 2;
    // Long capture often starts and ends standing, by chance.
    const float widest = take_duration(take) > LONGEST_LOOSE_LOOP ? TIGHT_SEAM : SEAM + seam.step / 2;
    return seam.gap <= widest && !travels_at_one_end(take) &&
           !is_gesture(take, prior == LOOP_UNLIKELY ? TIGHT_SEAM : GESTURE_REACH);
}

/// Whether a take opens in a T-pose or an A-pose, with both arms straight and held out to the sides.
static bool holds_arms_out(const Take *take)
{
    Arena scratch = {0};
    EditPose pose = edit_pose_make(&scratch, take->rig);
    edit_pose_load(&pose, take_frame(take, 0));
    bool out = true;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone arm = limb_bone(side, LIMB_ARM);
        const Vec3 span = vec3_turn(edit_pose_vector(&pose, arm, arm + 2), -edit_pose_facing(&pose));
        out &= (side == SIDE_LEFT ? span.x : -span.x) > edit_pose_limb_length(&pose, side, LIMB_ARM) / 2;
    }
    arena_free(&scratch);
    return out;
}

int take_bind_pose_frames(const Take *take)
{
    enum {
        STEPS = 6
    };
    if (take->frame_count <= STEPS || !holds_arms_out(take))
        return 0;
    float steps[STEPS];
    float usual = 0;
    for (int i = 0; i < STEPS; i++) {
        const Shape from = shape_at(take, i);
        const Shape to = shape_at(take, i + 1);
        steps[i] = shape_gap(&from, &to, &to, 0);
        usual = i >= 2 ? maximum(usual, steps[i]) : 0;
    }
    if (steps[0] + steps[1] < BIND_POSE_GAP + 2 * usual ||
        maximum(steps[0], steps[1]) < BIND_POSE_JUMP * usual)
        return 0;
    return steps[1] > BIND_POSE_JUMP * usual / 2 + BIND_POSE_GAP / 8 ? 2 : 1;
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

/// Appends a closing frame. The caller then corrects its hips and root.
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

/// The transform of one lap of a loop: it takes the first frame to where the last should be, that many frames
/// after it.
static Transform lap_of(const Take *take, EditPose *pose, float frames_on)
{
    const int last = take->frame_count - 1;
    const Root start = ground_at(take, pose, 0);
    const Root second = ground_at(take, pose, 1);
    const Root before = ground_at(take, pose, last - 1);
    Root end = ground_at(take, pose, last);
    const Vec3 step =
        vec3_lerp(vec3_sub(end.position, before.position), vec3_sub(second.position, start.position), 0.5f);
    end.position = vec3_add_scaled(end.position, step, frames_on);
    // A small change of facing is part of the seam: kept, it would bend a straight walk into a circle.
    if (fabsf(wrap_angle(end.yaw - start.yaw)) < 10 * DEGREES)
        end.yaw = start.yaw;
    return transform_mul(root_transform(end), transform_inverse(root_transform(start)));
}

/// Spreads the last frame's error evenly over the take.
static void spread_gap(Take *take, const Transform *wanted)
{
    const int last = take->frame_count - 1;
    for (int joint = 0; joint < take->rig->skeleton.joint_count; joint++) {
        const Transform end = take_frame(take, last)[joint];
        const Vec3 delta = quat_to_vector(quat_mul(wanted[joint].rotation, quat_inverse(end.rotation)));
        for (int frame = 1; frame <= last; frame++) {
            const float fraction = (float)frame / (float)last;
            Transform *local = &take_frame(take, frame)[joint];
            local->translation = vec3_add_scaled(
                local->translation, vec3_sub(wanted[joint].translation, end.translation), fraction);
            local->rotation = quat_mul(quat_from_vector(vec3_scale(delta, fraction)), local->rotation);
            local->scale = vec3_add_scaled(local->scale, vec3_sub(wanted[joint].scale, end.scale), fraction);
        }
    }
}

void take_close_loop(Arena *arena, Take *take)
{
    take->flags |= CLIP_LOOPS;
    const Skeleton *skeleton = &take->rig->skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    const float missing = seam_measure(take).frames_missing;
    const bool stops_short = missing > 0.5f;
    Arena scratch = {0};
    EditPose first = edit_pose_make(&scratch, take->rig);
    EditPose end = edit_pose_make(&scratch, take->rig);
    const Transform lap = lap_of(take, &first, missing);
    edit_pose_load(&first, take_frame(take, 0));
    edit_pose_transform(&first, lap);
    // Whatever carries the hips stays as it is at the end, since the file may keep the travel there.
    edit_pose_load(&end, take_frame(take, take->frame_count - 1));
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        if (joint != hips && skeleton_descends(skeleton, hips, joint))
            continue;
        end.locals[joint] = first.locals[joint];
        if (parent == NO_JOINT || (parent != hips && skeleton_descends(skeleton, hips, parent)))
            edit_pose_set_next(&end, joint, first.models[joint].rotation, &first.models[joint].translation);
    }
    if (stops_short) {
        add_frame(arena, take);
        edit_pose_store(&end, take_frame(take, take->frame_count - 1));
    }
    spread_gap(take, end.locals);
    arena_free(&scratch);
}
