#include "core/starter/strides.h"

#include "core/rig/import.h"
#include "core/starter/control_pose.h"
#include "core/support/geometry.h"

const GaitBand GAIT_BANDS[GAIT_ROW_COUNT] = {
    {0.8f, 1.15f, false}, {1.15f, 1.45f, false}, {1.5f, 1.9f, false},
    {1.8f, 2.4f, true},   {2.7f, 3.3f, true},    {3.4f, 4.2f, true},
};

const GaitCheck GAIT_CHECKS[2] = {{1, "walk.cycle.forward"}, {4, "run.cycle.forward"}};

// A foot is down while its ankle or its ball is slower than this, plus a fraction of the body's speed. It has
// to slow less to land, on a rolling heel, than it has to stay slow to count as not yet lifted.
static const float PLANTED_SPEED = 0.35f;
static const float LANDING_FRACTION = 0.25f;
static const float LIFTING_FRACTION = 0.08f;

// The limits within which a stride counts as steady and straight.
static const float SHORTEST_STRIDE = 0.45f; ///< Seconds.
static const float LONGEST_STRIDE = 1.8f;
static const float LEAST_DUTY = 0.15f;
static const float MOST_DUTY = 0.8f;
static const float MOST_VELOCITY_CHANGE = 0.22f; ///< A fraction of the speed.
static const float MOST_HIPS_YAW = 15;           ///< Degrees from the line of travel.
static const float MOST_STANCE_KNEE = 42;        ///< A leg that never gets straighter is crouching.

enum {
    LOOP_REPEATS = 4,
    COMPARED_SAMPLES = 100
};

typedef struct Trace {
    Vec3 (*frames)[BONE_COUNT];
    int count;
    float rate;
} Trace;

static Trace trace_take(Arena *arena, const Take *take)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    const bool loops = (take->flags & CLIP_LOOPS) && take->root;
    const int period = loops ? take->frame_count - 1 : take->frame_count;
    const Vec3 travel = loops ? vec3_sub(take->root[period].position, take->root[0].position) : VEC3_ZERO;
    Trace trace = {.count = loops ? LOOP_REPEATS * period : period, .rate = take->rate};
    trace.frames = arena_allocate(arena, (size_t)trace.count, sizeof *trace.frames);
    for (int frame = 0; frame < trace.count; frame++) {
        const int repeat = frame / period;
        Transform models[MAX_JOINTS];
        skeleton_models(skeleton, take_frame(take, frame % period), models);
        for (Bone bone = 0; bone < BONE_COUNT; bone++)
            if (skeleton->bones[bone] != NO_JOINT)
                trace.frames[frame][bone] =
                    vec3_add_scaled(models[skeleton->bones[bone]].translation, travel, (float)repeat);
    }
    return trace;
}

static Vec3 position(const Trace *trace, float frame, Side side, Bone bone)
{
    const int before = int_clamp((int)frame, 0, trace->count - 2);
    return vec3_lerp(trace->frames[before][bone_on(side, bone)],
                     trace->frames[before + 1][bone_on(side, bone)], frame - (float)before);
}

static Vec3 hips_position(const Trace *trace, float frame)
{
    return vec3_lerp(position(trace, frame, SIDE_LEFT, BONE_UPPER_LEG),
                     position(trace, frame, SIDE_RIGHT, BONE_UPPER_LEG), 0.5f);
}

static Vec3 hips_velocity(const Trace *trace, float frame)
{
    return vec3_flat(vec3_scale(vec3_sub(hips_position(trace, frame + 1), hips_position(trace, frame - 1)),
                                trace->rate / 2));
}

/// How much too fast a foot is to be down, from one frame to the next.
static float excess_speed(const Trace *trace, int frame, Side side, float fraction)
{
    const Vec3 *now = trace->frames[frame];
    const Vec3 *next = trace->frames[frame + 1];
    const Bone ankle = bone_on(side, BONE_FOOT);
    const Bone ball = bone_on(side, BONE_TOES);
    const float speed =
        minimum(vec3_distance(now[ankle], next[ankle]), vec3_distance(now[ball], next[ball])) * trace->rate;
    return speed - PLANTED_SPEED - fraction * vec3_length(hips_velocity(trace, (float)frame));
}

/// The next moment, in frames, at which a foot lands or lifts; or the trace's length if it never does.
static float next_event(const Trace *trace, float after, Side side, bool lands)
{
    const float fraction = lands ? LANDING_FRACTION : LIFTING_FRACTION;
    for (int frame = (int)after + 1; frame + 1 < trace->count; frame++) {
        const float before = excess_speed(trace, frame - 1, side, fraction);
        const float now = excess_speed(trace, frame, side, fraction);
        if ((before > 0) == lands && (now > 0) != lands)
            return (float)frame - 0.5f + before / (before - now);
    }
    return (float)trace->count;
}

/// One stride of a trace. Its own frame has +Z along its travel and +X toward its side.
typedef struct Viewpoint {
    const Trace *trace;
    Side side;
    float lands;
    float lands_again;
    Vec3 travel;
} Viewpoint;

static Vec3 seen(const Viewpoint *view, Vec3 offset)
{
    return vec3_on(view->side, vec3_turn(offset, -vec3_yaw(view->travel)));
}

static Vec3 bone_seen(const Viewpoint *view, float frame, Bone bone)
{
    return seen(view, vec3_sub(position(view->trace, frame, view->side, bone + 1),
                               position(view->trace, frame, view->side, bone)));
}

static Vec3 pair_seen(const Viewpoint *view, float frame, Bone bone)
{
    return seen(view, vec3_sub(position(view->trace, frame, view->side, bone),
                               position(view->trace, frame, side_other(view->side), bone)));
}

static float forward_of_down(Vec3 bone)
{
    return arc_tangent(bone.z, -bone.y) / DEGREES;
}

static float bend(Vec3 upper, Vec3 lower)
{
    return arc_tangent(vec3_length(vec3_cross(upper, lower)), vec3_dot(upper, lower)) / DEGREES;
}

static void measure_frame(const Viewpoint *view, float frame, float values[GAIT_CURVE_COUNT])
{
    const Vec3 thigh = bone_seen(view, frame, BONE_UPPER_LEG);
    const Vec3 shin = bone_seen(view, frame, BONE_LOWER_LEG);
    const Vec3 pelvis = pair_seen(view, frame, BONE_UPPER_LEG);
    const Vec3 chest = pair_seen(view, frame, BONE_UPPER_ARM);
    const Vec3 arm = bone_seen(view, frame, BONE_UPPER_ARM);
    values[GAIT_HIP] = forward_of_down(thigh);
    values[GAIT_KNEE] = forward_of_down(thigh) - forward_of_down(shin);
    values[GAIT_FOOT_PITCH] = -forward_of_down(bone_seen(view, frame, BONE_FOOT));
    values[GAIT_ANKLE] = -values[GAIT_FOOT_PITCH] - forward_of_down(shin);
    values[GAIT_PELVIS_YAW] = arc_tangent(-pelvis.z, pelvis.x) / DEGREES;
    values[GAIT_PELVIS_ROLL] = arc_tangent(pelvis.y, pelvis.x) / DEGREES;
    values[GAIT_CHEST_YAW] = arc_tangent(-chest.z, chest.x) / DEGREES;
    values[GAIT_CHEST_ROLL] = arc_tangent(chest.y, chest.x) / DEGREES;
    values[GAIT_ARM] = forward_of_down(arm);
    values[GAIT_ELBOW] = bend(arm, bone_seen(view, frame, BONE_LOWER_ARM));

    const float size = leg_length(0) / (vec3_length(thigh) + vec3_length(shin));
    const float fraction = (frame - view->lands) / (view->lands_again - view->lands);
    const Vec3 mean_path = vec3_add_scaled(hips_position(view->trace, view->lands), view->travel, fraction);
    const Vec3 hips = seen(view, vec3_sub(hips_position(view->trace, frame), mean_path));
    const Vec3 ankle = seen(view, vec3_sub(position(view->trace, frame, view->side, BONE_FOOT), mean_path));
    values[GAIT_FOOT_AHEAD] = size * ankle.z;
    values[GAIT_FOOT_LIFT] = size * ankle.y;
    values[GAIT_BOB] = size * hips.y;
    values[GAIT_SWAY] = size * hips.x;
    values[GAIT_SURGE] = size * hips.z;
}

/// The fraction of a stride's time at which a phase comes.
static float fraction_at_phase(float duty, float phase)
{
    return phase < 1 ? duty * phase : lerp(duty, 1, phase - 1);
}

static float curve_mean(const GaitStride *stride, GaitCurve curve)
{
    float sum = 0;
    for (int i = 0; i < COMPARED_SAMPLES; i++)
        sum += stride_value(stride, curve, (float)i / COMPARED_SAMPLES);
    return sum / COMPARED_SAMPLES;
}

static void shift_curve(GaitStride *stride, GaitCurve curve, float shift)
{
    for (int i = 0; i < GAIT_SAMPLES; i++)
        stride->curves[curve][i] += shift;
}

/// Gives each curve the zero that gait.h names.
static void set_zeros(GaitStride *stride)
{
    const float flat = fraction_at_phase(stride->timing.duty, GAIT_FLAT_PHASE);
    const float flat_pitch = stride_value(stride, GAIT_FOOT_PITCH, flat);
    shift_curve(stride, GAIT_FOOT_PITCH, -flat_pitch);
    shift_curve(stride, GAIT_ANKLE, flat_pitch);
    shift_curve(stride, GAIT_FOOT_LIFT, -stride_value(stride, GAIT_FOOT_LIFT, flat));
    shift_curve(stride, GAIT_FOOT_AHEAD, -curve_mean(stride, GAIT_SURGE));
    for (GaitCurve curve = GAIT_BOB; curve <= GAIT_SURGE; curve++)
        shift_curve(stride, curve, -curve_mean(stride, curve));
}

static GaitStride measure_stride(const Viewpoint *view, GaitTiming timing)
{
    GaitStride stride = {.timing = timing, .count = 1};
    float first[GAIT_CURVE_COUNT];
    float last[GAIT_CURVE_COUNT];
    measure_frame(view, view->lands, first);
    measure_frame(view, view->lands_again, last);
    for (int i = 0; i < GAIT_SAMPLES; i++) {
        const float fraction = fraction_at_phase(timing.duty, 2 * (float)i / GAIT_SAMPLES);
        float values[GAIT_CURVE_COUNT];
        measure_frame(view, lerp(view->lands, view->lands_again, fraction), values);
        // No real stride ends as it began, so the difference is spread over it.
        for (GaitCurve curve = 0; curve < GAIT_CURVE_COUNT; curve++)
            stride.curves[curve][i] = values[curve] - (last[curve] - first[curve]) * (fraction - 0.5f);
    }
    set_zeros(&stride);
    return stride;
}

static bool is_steady(const Viewpoint *view, GaitTiming timing)
{
    const float change =
        vec3_distance(hips_velocity(view->trace, view->lands), hips_velocity(view->trace, view->lands_again));
    return timing.cadence < 2 / SHORTEST_STRIDE && timing.cadence > 2 / LONGEST_STRIDE &&
           timing.duty > LEAST_DUTY && timing.duty < MOST_DUTY &&
           change < MOST_VELOCITY_CHANGE * timing.speed;
}

static bool is_upright_and_forward(const GaitStride *stride)
{
    float straightest = stride->curves[GAIT_KNEE][0];
    for (int i = 1; i < GAIT_SAMPLES / 2; i++)
        straightest = minimum(straightest, stride->curves[GAIT_KNEE][i]);
    float most_yaw = 0;
    for (int i = 0; i < GAIT_SAMPLES; i++)
        most_yaw = maximum(most_yaw, fabsf(stride->curves[GAIT_PELVIS_YAW][i]));
    return straightest < MOST_STANCE_KNEE && most_yaw < 3 * MOST_HIPS_YAW &&
           fabsf(curve_mean(stride, GAIT_PELVIS_YAW)) < MOST_HIPS_YAW;
}

static void measure_side(Arena *arena, const Trace *trace, Side side, Strides *strides)
{
    Viewpoint view = {trace, side, .lands_again = next_event(trace, 0, side, true)};
    for (;;) {
        view.lands = view.lands_again;
        const float lifts = next_event(trace, view.lands + 1, side, false);
        view.lands_again = next_event(trace, lifts, side, true);
        if (view.lands_again >= (float)trace->count)
            return;
        view.travel = vec3_sub(hips_position(trace, view.lands_again), hips_position(trace, view.lands));
        const float frames = view.lands_again - view.lands;
        const GaitTiming timing = {vec3_length(vec3_flat(view.travel)) * trace->rate / frames,
                                   2 * trace->rate / frames, (lifts - view.lands) / frames};
        if (!is_steady(&view, timing))
            continue;
        const GaitStride stride = measure_stride(&view, timing);
        if (is_upright_and_forward(&stride))
            *ARENA_PUSH(arena, strides->items, strides->count) = stride;
    }
}

void strides_measure(Arena *arena, const Take *take, Strides *strides)
{
    Arena scratch = {0};
    const Trace trace = trace_take(&scratch, take);
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (skeleton_limb(&take->rig->skeleton, side, BONE_TOES) != NO_JOINT)
            measure_side(arena, &trace, side, strides);
    arena_free(&scratch);
}

bool strides_measure_scene(Arena *arena, const Scene *scene, Strides *strides, amble_error *error)
{
    Arena scratch = {0};
    Import import;
    bool good = rig_import(&scratch, scene, NULL, &import, error);
    for (int i = 0; good && i < scene->animation_count; i++) {
        Take take;
        good = take_import(&scratch, &import, i, &take, error);
        if (good)
            strides_measure(arena, &take, strides);
    }
    arena_free(&scratch);
    return good;
}

GaitStride strides_mean(const Strides *strides, GaitBand band)
{
    GaitStride mean = {0};
    for (int i = 0; i < strides->count; i++) {
        const GaitStride *stride = &strides->items[i];
        const GaitTiming timing = stride->timing;
        if (timing.speed < band.slowest || timing.speed >= band.fastest ||
            (timing.duty < 0.5f) != band.running)
            continue;
        const float fraction = 1 / (float)++mean.count;
        mean.timing = (GaitTiming){lerp(mean.timing.speed, timing.speed, fraction),
                                   lerp(mean.timing.cadence, timing.cadence, fraction),
                                   lerp(mean.timing.duty, timing.duty, fraction)};
        for (GaitCurve curve = 0; curve < GAIT_CURVE_COUNT; curve++)
            for (int sample = 0; sample < GAIT_SAMPLES; sample++)
                mean.curves[curve][sample] =
                    lerp(mean.curves[curve][sample], stride->curves[curve][sample], fraction);
    }
    return mean;
}

float stride_value(const GaitStride *stride, GaitCurve curve, float fraction)
{
    const float phase = ramp(fraction, 0, stride->timing.duty) + ramp(fraction, stride->timing.duty, 1);
    const float at = phase * GAIT_SAMPLES / 2;
    const int index = (int)at;
    return lerp(stride->curves[curve][index % GAIT_SAMPLES],
                stride->curves[curve][(index + 1) % GAIT_SAMPLES], at - (float)index);
}

float stride_difference(const GaitStride *a, const GaitStride *b, GaitCurve curve)
{
    float sum = 0;
    for (int i = 0; i < COMPARED_SAMPLES; i++) {
        const float fraction = (float)i / COMPARED_SAMPLES;
        sum += square(stride_value(a, curve, fraction) - stride_value(b, curve, fraction));
    }
    return sqrtf(sum / COMPARED_SAMPLES);
}
