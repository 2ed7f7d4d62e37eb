#include "core/starter/strides.h"

#include "base/memory.h"
#include "core/rig/import.h"
#include "core/starter/control_pose.h"
#include "core/support/geometry.h"

// A foot is down while its ankle or its ball is slower than this, plus a fraction of the body's speed. It has
// to slow less to land, on a rolling heel, than it has to stay slow to count as not yet lifted.
static const float PLANTED_SPEED = 0.35f;
static const float LANDING_FRACTION = 0.25f;
static const float LIFTING_FRACTION = 0.08f;
static const float SHORTEST_SWING =
    0.1f; ///< Seconds. Toes that flick back as they lift are slow for a moment.

// The limits within which a stride counts as steady and straight.
static const float SHORTEST_STRIDE = 0.45f; ///< Seconds.
static const float LONGEST_STRIDE = 1.8f;
static const float LEAST_DUTY = 0.15f;
static const float MOST_DUTY = 0.8f;
static const float MOST_VELOCITY_CHANGE = 0.22f; ///< A fraction of the speed.
static const float MOST_SIDEWAYS_CHANGE = 0.6f;  ///< Nobody in the capture walks sideways for long.
/// How far a step may be from half of the stride's time. A skip is further, and so is a sideways gallop.
static const float MOST_UNEVEN = 0.06f;
static const float MOST_UNEVEN_SIDEWAYS = 0.25f;
static const float MOST_HIPS_SWING = 45;  ///< Degrees from their mean heading.
static const float MOST_STANCE_KNEE = 48; ///< A leg that never gets straighter is crouching.

/// Strides that change their velocity by more than this fraction differ by intent, and not by chance.
static const float SAME_PACE = 0.1f;

// Degrees between the hips' heading and the line of travel.
static const float MOST_SLANT = 15; ///< Going forward or backward.
static const float LEAST_SIDEWAYS_SLANT = 25;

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

static Vec3 midpoint(const Trace *trace, float frame, Bone bone)
{
    return vec3_lerp(position(trace, frame, SIDE_LEFT, bone), position(trace, frame, SIDE_RIGHT, bone), 0.5f);
}

static Vec3 hips_position(const Trace *trace, float frame)
{
    return midpoint(trace, frame, BONE_UPPER_LEG);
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

/// One stride of a trace. Its own frame has +Z along the hips' mean heading and +X toward its side.
typedef struct Viewpoint {
    const Trace *trace;
    Side side;
    float lands;
    float lands_again;
    Vec3 travel;
    float heading;
} Viewpoint;

static Vec3 seen(const Viewpoint *view, Vec3 offset)
{
    return vec3_on(view->side, vec3_turn(offset, -view->heading));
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

/// The mean of the two legs.
static float own_leg_length(const Trace *trace)
{
    float sum = 0;
    for (Side side = 0; side < SIDE_COUNT; side++)
        for (Bone bone = BONE_UPPER_LEG; bone < BONE_FOOT; bone++)
            sum += vec3_distance(position(trace, 0, side, bone), position(trace, 0, side, bone + 1));
    return sum / 2;
}

/// A point from the hips' mean path, for the mannequin's legs.
static Vec3 off_path(const Viewpoint *view, float frame, Vec3 point)
{
    const float fraction = (frame - view->lands) / (view->lands_again - view->lands);
    const Vec3 mean_path = vec3_add_scaled(hips_position(view->trace, view->lands), view->travel, fraction);
    return vec3_scale(seen(view, vec3_sub(point, mean_path)), leg_length(0) / own_leg_length(view->trace));
}

static Vec3 travel_direction(const Viewpoint *view)
{
    return vec3_direction(vec3_flat(seen(view, view->travel)), VEC3_FORWARD);
}

static void measure_frame(const Viewpoint *view, float frame, float values[GAIT_CURVE_COUNT])
{
    const Vec3 thigh = bone_seen(view, frame, BONE_UPPER_LEG);
    const Vec3 shin = bone_seen(view, frame, BONE_LOWER_LEG);
    const Vec3 pelvis = pair_seen(view, frame, BONE_UPPER_LEG);
    const Vec3 chest = pair_seen(view, frame, BONE_UPPER_ARM);
    const Vec3 arm = bone_seen(view, frame, BONE_UPPER_ARM);
    const Vec3 shoulders = midpoint(view->trace, frame, BONE_UPPER_ARM);
    const Vec3 head = position(view->trace, frame, SIDE_LEFT, BONE_HEAD);
    values[GAIT_HIP] = forward_of_down(thigh);
    values[GAIT_KNEE] = forward_of_down(thigh) - forward_of_down(shin);
    values[GAIT_FOOT_PITCH] = -forward_of_down(bone_seen(view, frame, BONE_FOOT));
    values[GAIT_ANKLE] = -values[GAIT_FOOT_PITCH] - forward_of_down(shin);
    values[GAIT_PELVIS_YAW] = arc_tangent(-pelvis.z, pelvis.x) / DEGREES;
    values[GAIT_PELVIS_ROLL] = arc_tangent(pelvis.y, pelvis.x) / DEGREES;
    values[GAIT_CHEST_YAW] = arc_tangent(-chest.z, chest.x) / DEGREES;
    values[GAIT_CHEST_ROLL] = arc_tangent(chest.y, chest.x) / DEGREES;
    values[GAIT_LEAN] = -forward_of_down(seen(view, vec3_sub(hips_position(view->trace, frame), shoulders)));
    values[GAIT_NOD] = -forward_of_down(seen(view, vec3_sub(shoulders, head)));
    values[GAIT_ARM] = forward_of_down(arm);
    values[GAIT_SPREAD] = 90 - bend(arm, VEC3_LEFT);
    values[GAIT_ELBOW] = bend(arm, bone_seen(view, frame, BONE_LOWER_ARM));

    const Vec3 hips = off_path(view, frame, hips_position(view->trace, frame));
    const Vec3 ankle = off_path(view, frame, position(view->trace, frame, view->side, BONE_FOOT));
    values[GAIT_FOOT_AHEAD] = vec3_dot(ankle, travel_direction(view));
    values[GAIT_FOOT_LIFT] = ankle.y;
    values[GAIT_BOB] = hips.y;
    values[GAIT_SWAY] = hips.x;
    values[GAIT_SURGE] = hips.z;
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

static float curve_deviation(const GaitStride *stride, GaitCurve curve)
{
    GaitStride level = {.timing = stride->timing};
    shift_curve(&level, curve, curve_mean(stride, curve));
    return stride_difference(stride, &level, curve);
}

/// The sample at which a curve, times a sign, is least. Only the first `count` are looked at.
static int least_sample(const GaitStride *stride, GaitCurve curve, float sign, int count)
{
    int least = 0;
    for (int i = 1; i < count; i++)
        least = sign * stride->curves[curve][i] < sign * stride->curves[curve][least] ? i : least;
    return least;
}

/// The fraction of the stride at which its foot is flat. One that lands on its ball is flattest when its
/// ankle is lowest.
static float flat_fraction(const GaitStride *stride)
{
    const int lowest = least_sample(stride, GAIT_FOOT_LIFT, 1, GAIT_SAMPLES / 2);
    return fraction_at_phase(stride->timing.duty,
                             stride->way == WAY_FORWARD ? GAIT_FLAT_PHASE : 2 * (float)lowest / GAIT_SAMPLES);
}

/// Gives each curve the zero that gait.h names.
static void set_zeros(const Viewpoint *view, GaitStride *stride)
{
    static const GaitCurve CENTRED[] = {GAIT_CHEST_YAW, GAIT_NOD,  GAIT_SPREAD,
                                        GAIT_BOB,       GAIT_SWAY, GAIT_SURGE};
    const float flat = flat_fraction(stride);
    const float flat_pitch = stride_value(stride, GAIT_FOOT_PITCH, flat);
    const Vec3 mean_hips = {curve_mean(stride, GAIT_SWAY), 0, curve_mean(stride, GAIT_SURGE)};
    shift_curve(stride, GAIT_FOOT_PITCH, -flat_pitch);
    shift_curve(stride, GAIT_ANKLE, flat_pitch);
    shift_curve(stride, GAIT_FOOT_LIFT, -stride_value(stride, GAIT_FOOT_LIFT, flat));
    shift_curve(stride, GAIT_FOOT_AHEAD, -vec3_dot(mean_hips, travel_direction(view)));
    for (int i = 0; i < COUNT_OF(CENTRED); i++)
        shift_curve(stride, CENTRED[i], -curve_mean(stride, CENTRED[i]));
}

/// Takes the stride before its curves are given their zeros.
static void measure_traits(const Viewpoint *view, GaitStride *stride)
{
    const float *lifts = stride->curves[GAIT_FOOT_LIFT];
    const float middle = lerp(view->lands, view->lands_again, stride->timing.duty / 2);
    const Vec3 ankle = off_path(view, middle, position(view->trace, middle, view->side, BONE_FOOT));
    float *traits = stride->traits;
    traits[TRAIT_STEP_TIME] = logarithm(2 * stride->timing.step / stride->timing.cadence);
    traits[TRAIT_LIFT] = logarithm(lifts[least_sample(stride, GAIT_FOOT_LIFT, -1, GAIT_SAMPLES)] -
                                   lifts[least_sample(stride, GAIT_FOOT_LIFT, 1, GAIT_SAMPLES)]);
    traits[TRAIT_ARM_SWING] =
        logarithm(curve_deviation(stride, GAIT_ARM) + curve_deviation(stride, GAIT_ELBOW) / 2);
    traits[TRAIT_REACH] = ankle.z;
    traits[TRAIT_WIDTH] = ankle.x - curve_mean(stride, GAIT_SWAY);
    traits[TRAIT_TOE_OUT] = vec3_yaw(bone_seen(view, middle, BONE_FOOT)) / DEGREES;
    traits[TRAIT_ARM] = curve_mean(stride, GAIT_ARM);
    traits[TRAIT_ELBOW] = curve_mean(stride, GAIT_ELBOW);
    traits[TRAIT_LEAN] = curve_mean(stride, GAIT_LEAN);
    traits[TRAIT_CHEST_YAW] = curve_mean(stride, GAIT_CHEST_YAW);
    traits[TRAIT_NOD] = curve_mean(stride, GAIT_NOD) - traits[TRAIT_LEAN];
}

/// WAY_COUNT for a stride that goes on a slant.
static GaitWay way_of(const Viewpoint *view)
{
    const Vec3 travel = travel_direction(view);
    if (fabsf(travel.x) < sine(MOST_SLANT * DEGREES))
        return travel.z > 0 ? WAY_FORWARD : WAY_BACKWARD;
    if (fabsf(travel.x) < sine(LEAST_SIDEWAYS_SLANT * DEGREES))
        return WAY_COUNT;
    return travel.x > 0 ? WAY_LEADING : WAY_TRAILING;
}

static GaitStride measure_stride(const Viewpoint *view, GaitTiming timing)
{
    GaitStride stride = {.timing = timing,
                         .count = 1,
                         .way = way_of(view),
                         .side = view->side,
                         .leg_length = own_leg_length(view->trace)};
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
    measure_traits(view, &stride);
    set_zeros(view, &stride);
    return stride;
}

static float velocity_change(const Viewpoint *view)
{
    return vec3_distance(hips_velocity(view->trace, view->lands),
                         hips_velocity(view->trace, view->lands_again));
}

static bool is_steady(const Viewpoint *view, GaitTiming timing)
{
    const bool sideways = way_of(view) >= WAY_LEADING;
    return timing.cadence < 2 / SHORTEST_STRIDE && timing.cadence > 2 / LONGEST_STRIDE &&
           timing.duty > LEAST_DUTY && timing.duty < MOST_DUTY &&
           fabsf(timing.step - 0.5f) < (sideways ? MOST_UNEVEN_SIDEWAYS : MOST_UNEVEN) &&
           velocity_change(view) < (sideways ? MOST_SIDEWAYS_CHANGE : MOST_VELOCITY_CHANGE) * timing.speed;
}

static bool is_upright_and_straight(const GaitStride *stride)
{
    const float straightest = stride->curves[GAIT_KNEE][least_sample(stride, GAIT_KNEE, 1, GAIT_SAMPLES / 2)];
    float most_yaw = 0;
    for (int i = 0; i < GAIT_SAMPLES; i++)
        most_yaw = maximum(most_yaw, fabsf(stride->curves[GAIT_PELVIS_YAW][i]));
    return straightest < MOST_STANCE_KNEE && most_yaw < MOST_HIPS_SWING;
}

static float mean_heading(const Viewpoint *view)
{
    Vec3 across = VEC3_ZERO;
    for (int i = 0; i < GAIT_SAMPLES; i++) {
        const float frame = lerp(view->lands, view->lands_again, (float)i / GAIT_SAMPLES);
        across = vec3_add(across, vec3_sub(position(view->trace, frame, SIDE_LEFT, BONE_UPPER_LEG),
                                           hips_position(view->trace, frame)));
    }
    return vec3_yaw(vec3_cross(across, VEC3_UP));
}

static void measure_side(Arena *arena, const Trace *trace, Side side, Strides *strides)
{
    Viewpoint view = {trace, side, .lands_again = next_event(trace, 0, side, true)};
    float pace_kept_until = -1;
    for (;;) {
        view.lands = view.lands_again;
        const float lifts = next_event(trace, view.lands + 1, side, false);
        view.lands_again = next_event(trace, lifts + SHORTEST_SWING * trace->rate, side, true);
        if (view.lands_again >= (float)trace->count)
            return;
        view.travel = vec3_sub(hips_position(trace, view.lands_again), hips_position(trace, view.lands));
        view.heading = mean_heading(&view);
        const float frames = view.lands_again - view.lands;
        const float other_lands = next_event(trace, view.lands + 1, side_other(side), true);
        const GaitTiming timing = {vec3_length(vec3_flat(view.travel)) * trace->rate / frames,
                                   2 * trace->rate / frames, (lifts - view.lands) / frames,
                                   (view.lands_again - other_lands) / frames};
        if (!is_steady(&view, timing) || way_of(&view) == WAY_COUNT)
            continue;
        GaitStride stride = measure_stride(&view, timing);
        if (!is_upright_and_straight(&stride))
            continue;
        const bool keeps_pace = velocity_change(&view) < SAME_PACE * timing.speed;
        stride.follows = keeps_pace && view.lands == pace_kept_until;
        pace_kept_until = keeps_pace ? view.lands_again : -1;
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
