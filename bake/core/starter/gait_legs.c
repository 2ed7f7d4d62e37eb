#include "core/starter/gait_legs.h"

#include "core/starter/style_table.h"

// In degrees.
/// A measured foot is never quite flat, but a planted one must be.
static const float PITCH_DEAD_ZONE = 2.5f;
static const float MOST_PITCH = 58;
static const float STRAIGHTEST_KNEE = 8;
static const float MOST_ANKLE = 38;
static const float MOST_ANKLE_AT_REST = 50;
static const float MOST_KNEES_OUT = 45;
static const float KNEES_OUT_STEP = 5;
static const float FREE_TWIST = 35; ///< When the hips turn further from a planted foot, it spins on its ball.
static const float SPIN_PITCH = 10; ///< A spinning foot's heel rises to this pitch.
static const float FULL_SPIN = 35;  ///< The spin at which the heel reaches SPIN_PITCH.

static const float TIPTOE_PITCH = 16; ///< The least pitch of a foot on tiptoe.

// A short swing, such as a first or a last step, stays low. One of no length has the first fraction of the
// measured lift and pitch, and one that is the second fraction of a stride has it all.
static const float SHUFFLE_LIFT = 0.3f;
static const float FULL_SWING = 0.9f;

/// The heel rises to keep this fraction of the measured bend in the knee.
static const float KNEE_SLACK = 0.75f;

// In metres.
static const float TRAILING_FROM = 0.02f; ///< A heel may start to rise once it is this far behind the hip.
static const float TRAILING_BY = 0.22f;   ///< A heel may rise fully once it is this far behind the hip.
static const float SWING_CLEARANCE = 0.024f;
/// A runner's heel comes down steeply, or it would seem to skid.
static const float RUNNING_CLEARANCE = 0.095f;
static const float SWING_BOW = 0.018f; ///< How far a swinging foot's path bows outward.
static const float DETOUR_STEP = 0.025f;
static const float DETOUR_COST = 0.05f; ///< The gap that each metre of detour must win.
/// The gap to keep between the middles of the two shins, and of the feet.
static const float LEG_GAP = 0.125f;
static const float SOFT_REACH = 0.006f;

static const float ENVELOPE_REACH = 0.11f; ///< Seconds to either side over which `envelope` smooths.

/// 0 at both ends of a swing and 1 in its middle.
static float arch(float fraction)
{
    return 4 * fraction * (1 - fraction);
}

static float soft_maximum(float a, float b, float softness)
{
    return maximum(a, b) + square(maximum(softness - fabsf(a - b), 0)) / (4 * softness);
}

static float foot_pitch(const GaitGenerator *generator, Side side, int sample)
{
    const float pitch = gait_generator_curve(generator, GAIT_FOOT_PITCH, side, sample);
    const float tiptoe =
        STYLE_TABLE[generator->trajectory->style].tiptoe * waypoint_moving(&generator->path.points[sample]);
    return lerp(move_toward(pitch, 0, PITCH_DEAD_ZONE), soft_maximum(pitch, TIPTOE_PITCH, TIPTOE_PITCH / 2),
                tiptoe);
}

static Sole planted_sole(const GaitGenerator *generator, Side side, int sample)
{
    const Footfall *footfall = footfall_at(&generator->footfalls[side], sample);
    const float twist = generator->path.points[sample].hips_yaw - footfall->sole.yaw;
    const float spin =
        move_toward(twist, 0, FREE_TWIST) * ramp(generator->phases[side][sample], 0, GAIT_FLAT_PHASE);
    Sole sole = footfall->sole;
    sole.yaw += spin;
    sole.pitch =
        lerp(foot_pitch(generator, side, sample), maximum(foot_pitch(generator, side, sample), SPIN_PITCH),
             smoothstep(fabsf(spin) / FULL_SPIN));
    return sole;
}

/// The same foot with its heel as high as would help the leg to reach it.
static Sole on_tiptoe(Sole sole, Vec3 hip)
{
    const float behind = vec3_dot(vec3_sub(hip, sole_ankle(sole)), vec3_from_yaw(sole.yaw * DEGREES));
    sole.pitch = lerp(sole.pitch, maximum(sole.pitch, MOST_PITCH), ramp(behind, TRAILING_FROM, TRAILING_BY));
    return sole;
}

static float hip_excess(const ControlPose *controls, Side side)
{
    const Vec3 hip = control_pose_hip(controls, side);
    const Vec3 leg = vec3_sub(hip, sole_ankle(on_tiptoe(controls->feet[side], hip)));
    const float longest = leg_length(STRAIGHTEST_KNEE);
    return leg.y - sqrtf(maximum(square(longest) - square(leg.x) - square(leg.z), square(longest / 2)));
}

/// A smooth signal that is nowhere less than what is needed.
static const float *envelope(const GaitGenerator *generator, const float *needed)
{
    const Path *path = &generator->path;
    const int reach = path_samples(ENVELOPE_REACH);
    float *widened = ARENA_ARRAY(generator->scratch, float, path->count);
    for (int i = 0; i < path->count; i++)
        for (int near = int_max(i - reach, 0); needed[i] > 0 && near <= int_min(i + reach, path->count - 1);
             near++)
            widened[near] = maximum(widened[near], needed[i]);
    return path_smooth(generator->scratch, path, widened, ENVELOPE_REACH);
}

/// Lowers the hips until every planted foot is within reach.
static void dip_hips(GaitGenerator *generator)
{
    float *needed = ARENA_ARRAY(generator->scratch, float, generator->path.count);
    for (int i = 0; i < generator->path.count; i++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            if (generator->phases[side][i] <= 1)
                needed[i] = maximum(needed[i], hip_excess(&generator->poses[i], side));
    const float *dips = envelope(generator, needed);
    for (int i = 0; i < generator->path.count; i++)
        generator->poses[i].hips.y -= dips[i];
}

/// What a planted leg can bear before its heel must rise.
typedef struct LegLimits {
    const ControlPose *controls;
    Side side;
    float longest; ///< From hip to ankle.
    float most_ankle;
} LegLimits;

static bool is_strained(const LegLimits *limits, Sole sole)
{
    const Vec3 ankle = sole_ankle(sole);
    if (vec3_distance(control_pose_hip(limits->controls, limits->side), ankle) > limits->longest)
        return true;
    const Vec3 shin = vec3_turn(vec3_sub(control_pose_knee(limits->controls, limits->side, sole), ankle),
                                -sole.yaw * DEGREES);
    return arc_tangent(shin.z, shin.y) / DEGREES - sole.pitch > limits->most_ankle;
}

/// Raises a planted foot's heel by as little as brings its leg within its limits.
static void raise_heel(GaitGenerator *generator, Side side, int sample)
{
    ControlPose *controls = &generator->poses[sample];
    Sole *sole = &controls->feet[side];
    const float knee =
        maximum(KNEE_SLACK * gait_generator_curve(generator, GAIT_KNEE, side, sample), STRAIGHTEST_KNEE);
    const float most_ankle =
        lerp(MOST_ANKLE_AT_REST, MOST_ANKLE, minimum(generator->path.points[sample].speed, 1));
    const LegLimits limits = {controls, side, leg_length(knee), most_ankle};
    if (!is_strained(&limits, *sole))
        return;
    Sole high = on_tiptoe(*sole, control_pose_hip(controls, side));
    for (int halving = 0; halving < 12; halving++) {
        const Sole middle = {sole->ball, sole->yaw, (sole->pitch + high.pitch) / 2};
        *(is_strained(&limits, middle) ? sole : &high) = middle;
    }
    *sole = high;
}

/// A swing, from the last sample on the ground to the next.
typedef struct Swing {
    Side side;
    int lifts;
    int lands;
} Swing;

static float swing_fraction(Swing swing, int sample)
{
    return ramp((float)sample, (float)swing.lifts, (float)swing.lands);
}

static float foot_lift(const GaitGenerator *generator, Side side, int sample)
{
    return gait_generator_curve(generator, GAIT_FOOT_LIFT, side, sample) *
           exponential(gait_generator_trait(generator, TRAIT_LIFT, side, sample));
}

/// One moment of a swing, before any detour.
typedef struct Passing {
    Vec3 ankle;
    Vec3 hip;
    Vec3 outward;
    float fraction;
    float yaw;
    float pitch;
    float clearance;
} Passing;

/// The measured swing, bent to leave and to meet the ground as the planted foot does.
static Passing passing_at(const GaitGenerator *generator, Swing swing, int sample)
{
    const Side side = swing.side;
    const Waypoint *point = &generator->path.points[sample];
    const Sole from = generator->poses[swing.lifts].feet[side];
    const Sole to = generator->poses[swing.lands].feet[side];
    const float fraction = swing_fraction(swing, sample);
    const float eased = smoothstep(fraction);

    const Gait gait = waypoint_gait(&generator->path.points[(swing.lifts + swing.lands) / 2], side);
    const float progress = gait_swing_progress(gait, fraction);
    Vec3 ankle = vec3_lerp(sole_ankle(from), sole_ankle(to), progress);
    const float usual_length = 2 * maximum(gait.speed, GAIT_TABLE[0].timing.speed) / point->cadence;
    const float height =
        lerp(SHUFFLE_LIFT, 1, ramp(vec3_distance(from.ball, to.ball), 0, FULL_SWING * usual_length));
    ankle.y = height * foot_lift(generator, side, sample) +
              lerp(sole_ankle(from).y - height * foot_lift(generator, side, swing.lifts),
                   sole_ankle(to).y - height * foot_lift(generator, side, swing.lands), eased);
    return (Passing){
        .ankle = ankle,
        .hip = control_pose_hip(&generator->poses[sample], side),
        .outward = vec3_turn(vec3_on(side, VEC3_LEFT), point->hips_yaw * DEGREES),
        .fraction = fraction,
        .yaw = lerp(from.yaw, to.yaw, eased),
        .pitch = height * foot_pitch(generator, side, sample) +
                 lerp(from.pitch - height * foot_pitch(generator, side, swing.lifts),
                      to.pitch - height * foot_pitch(generator, side, swing.lands), eased),
        .clearance = lerp(SWING_CLEARANCE, RUNNING_CLEARANCE, gait_running(gait.speed)) * arch(fraction),
    };
}

static Sole swinging_sole(const Passing *passing, Vec3 detour)
{
    Vec3 ankle = vec3_add_scaled(passing->ankle, vec3_add_scaled(detour, passing->outward, SWING_BOW),
                                 arch(smoothstep(passing->fraction)));
    const float length = vec3_distance(passing->hip, ankle);
    const float softness = SOFT_REACH * minimum(4 * arch(passing->fraction), 1);
    ankle = vec3_lerp(passing->hip, ankle,
                      -soft_maximum(-length, -leg_length(STRAIGHTEST_KNEE), softness) / length);
    Sole sole = sole_from_ankle(ankle, passing->yaw, passing->pitch);
    sole.ball.y = soft_maximum(sole.ball.y, passing->clearance, passing->clearance / 2);
    return sole;
}

enum {
    LEG_POINTS = 7,
    CROWDING_SAMPLES = 16,
    DETOUR_SIZES = 10,
    DETOUR_DIRECTIONS = 8
};

/// Points down the shin and along the foot, for testing whether the legs collide.
static void leg_points(const ControlPose *controls, Side side, Sole sole, Vec3 points[LEG_POINTS])
{
    const Vec3 knee = control_pose_knee(controls, side, sole);
    const Vec3 ankle = sole_ankle(sole);
    for (int i = 0; i < LEG_POINTS - 1; i++)
        points[i] = vec3_lerp(knee, ankle, (float)i / (LEG_POINTS - 2));
    points[LEG_POINTS - 1] = sole.ball;
}

/// A moment at which a swinging leg might meet the other.
typedef struct Encounter {
    const ControlPose *controls;
    Passing passing;
    Vec3 other[LEG_POINTS];
} Encounter;

/// The least distance between the first so many points of two legs, up to LEG_GAP.
static float points_gap(const Vec3 *own, const Vec3 *other, int count)
{
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            const Vec3 gap = vec3_sub(own[i], other[j]);
            least = minimum(least, vec3_dot(gap, gap));
        }
    return minimum(sqrtf(least), LEG_GAP);
}

/// How near the legs are with a detour.
static float leg_gap(const Encounter *encounter, Side side, Vec3 detour)
{
    Vec3 own[LEG_POINTS];
    leg_points(encounter->controls, side, swinging_sole(&encounter->passing, detour), own);
    return points_gap(own, encounter->other, LEG_POINTS);
}

float gait_shin_gap(const GaitGenerator *generator)
{
    float least = INFINITY;
    for (int i = PATH_MARGIN; i < generator->path.count - PATH_MARGIN; i += 2) {
        Vec3 legs[SIDE_COUNT][LEG_POINTS];
        for (Side side = 0; side < SIDE_COUNT; side++)
            leg_points(&generator->poses[i], side, generator->poses[i].feet[side], legs[side]);
        least = minimum(least, points_gap(legs[SIDE_LEFT], legs[SIDE_RIGHT], LEG_POINTS - 1));
    }
    return least;
}

/// Turns the knees outward wherever they would knock.
static void part_knees(GaitGenerator *generator)
{
    float *needed = ARENA_ARRAY(generator->scratch, float, generator->path.count);
    for (int i = 0; i < generator->path.count; i++) {
        ControlPose trial = generator->poses[i];
        while (needed[i] < MOST_KNEES_OUT &&
               vec3_distance(control_pose_knee(&trial, SIDE_LEFT, trial.feet[SIDE_LEFT]),
                             control_pose_knee(&trial, SIDE_RIGHT, trial.feet[SIDE_RIGHT])) < LEG_GAP) {
            needed[i] += KNEES_OUT_STEP;
            trial.knees_out += KNEES_OUT_STEP;
        }
    }
    const float *turns = envelope(generator, needed);
    for (int i = 0; i < generator->path.count; i++)
        generator->poses[i].knees_out += turns[i];
}

/// The mean square of how much too near the legs are, over a swing. It stops counting at `enough`.
static float crowding(const Encounter encounters[CROWDING_SAMPLES - 1], Side side, Vec3 detour, float enough)
{
    float sum = 0;
    for (int i = 0; i < CROWDING_SAMPLES - 1 && sum < enough * CROWDING_SAMPLES; i++)
        sum += square(LEG_GAP - leg_gap(&encounters[i], side, detour));
    return sum / CROWDING_SAMPLES;
}

/// The detour round the other leg that best trades its size against the clearance that it gains.
static Vec3 clearing_detour(const GaitGenerator *generator, Swing swing)
{
    const float hips_yaw = generator->path.points[(swing.lifts + swing.lands) / 2].hips_yaw * DEGREES;
    const Side other = side_other(swing.side);
    Encounter encounters[CROWDING_SAMPLES - 1];
    for (int i = 0; i < CROWDING_SAMPLES - 1; i++) {
        const int from_middle = i % 2 ? -(i + 1) / 2 : i / 2; // Legs are likeliest to meet there.
        const int sample = swing.lifts + (swing.lands - swing.lifts) * (CROWDING_SAMPLES / 2 + from_middle) /
                                             CROWDING_SAMPLES;
        const ControlPose *controls = &generator->poses[sample];
        encounters[i] = (Encounter){.controls = controls, .passing = passing_at(generator, swing, sample)};
        leg_points(controls, other, controls->feet[other], encounters[i].other);
    }
    Vec3 best = VEC3_ZERO;
    float least_cost = crowding(encounters, swing.side, best, INFINITY);
    for (int size = 1; size <= DETOUR_SIZES; size++) {
        const float length = (float)size * DETOUR_STEP;
        const float size_cost = square(DETOUR_COST * length);
        for (int i = 0; i < DETOUR_DIRECTIONS && size_cost < least_cost; i++) {
            const float turn = side_sign(swing.side) * 2 * PI * (float)i / DETOUR_DIRECTIONS;
            const Vec3 detour = vec3_scale(vec3_from_yaw(hips_yaw + turn), length);
            const float cost = crowding(encounters, swing.side, detour, least_cost) + size_cost;
            if (cost < least_cost) {
                best = detour;
                least_cost = cost;
            }
        }
    }
    return best;
}

/// Whether a swing is in the clip, or so near that one of the other leg's, which is, might have to avoid it.
static bool is_near_clip(const Path *path, Swing swing)
{
    const int unseen = PATH_MARGIN - path_samples(LONGEST_SWING);
    return swing.lands >= unseen && swing.lifts < path->count - unseen;
}

static void swing_legs(GaitGenerator *generator, bool avoiding)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Footfalls *foot = &generator->footfalls[side];
        for (int i = 0; i + 1 < foot->count; i++) {
            const Swing swing = {side, foot->items[i].lifts, foot->items[i + 1].lands};
            const bool detours = avoiding && is_near_clip(&generator->path, swing);
            const Vec3 detour = detours ? clearing_detour(generator, swing) : VEC3_ZERO;
            for (int sample = swing.lifts + 1; sample < swing.lands; sample++) {
                const Passing passing = passing_at(generator, swing, sample);
                generator->poses[sample].feet[side] = swinging_sole(&passing, detour);
            }
        }
    }
}

void gait_pose_legs(GaitGenerator *generator)
{
    for (int i = 0; i < generator->path.count; i++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            generator->poses[i].feet[side] = planted_sole(generator, side, i);
    dip_hips(generator);
    for (int i = 0; i < generator->path.count; i++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            if (generator->phases[side][i] <= 1)
                raise_heel(generator, side, i);
    // Each leg must know where the other swings before it can go round it.
    swing_legs(generator, false);
    part_knees(generator);
    swing_legs(generator, true);
}
