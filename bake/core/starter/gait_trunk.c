#include "core/starter/gait_trunk.h"

#include "core/starter/spline.h"
#include "core/starter/style_table.h"

static const float CROUCH_RISE = 0.12f; ///< Metres: a crouch is less deep on the move.
static const float CROUCH_CALM = 0.5f;  ///< How much of the bob a crouch takes away.
static const float STANDING_KNEE = 10;  ///< Degrees.

/// Degrees to add to the measured lean, since the actors' shoulder joints lie behind the mannequin's.
static const float LEAN_BIAS = 6;
// The lean of other parts, as fractions of the chest's.
static const float PELVIS_LEAN = 0.7f;
static const float HEAD_LEAN = 0.35f;

// The clips keep their weight over their feet as they change pace, since balance leans the body as it plays.
// They show the effort: the knees give, and the trunk folds.
static const float DIP_PER_STRAIN = 0.00025f; ///< Metres for each square degree.
static const float WALKING_DIP = 0.25f;       ///< The fraction of that dip that is used at a walk.
static const float TURNING_DIP = 0.014f;      ///< Metres: nobody turns on the spot with locked knees.
static const float STEADYING = 0.2f;     ///< Seconds to either side over which strained hips are smoothed.
static const float DRIVING_HIPS = 0.06f; ///< Metres forward, so that the rear leg pushes straight.
static const float FOLD_PELVIS = 7;      ///< Degrees, as are the next three.
static const float FOLD_CHEST = 17;
static const float FOLD_HEAD = 14;
static const float CORNER_BEND = 6; ///< The chest bends into a corner, and the pelvis half as far out of it.

// A turn runs down the body from the head: each part leads it by this many seconds.
static const float HEAD_LEAD = 0.18f;
static const float CHEST_LEAD = 0.08f;
static const float STANDING_LEAD =
    0.7f; ///< The fraction of those at rest, where there is no speed to plan for.
/// The fraction of the hips' yaw from the facing that the chest takes.
static const float CHEST_FOLLOWS_HIPS = 0.4f;
static const float MOST_HEAD_TURN = 50; ///< Degrees ahead of the facing.
static const float MOST_CHEST_TURN = 32;
static const float HEAD_SWAY = 0.15f; ///< The fraction of the chest's swing that the head takes.
/// The head must pitch this many times as far as the line from the shoulders to it, which is what was
/// measured.
static const float HEAD_PER_NOD = 2;

/// The trunk at the worst of a limp's stance.
static const ControlPose LURCH = {
    .hips = {-0.012f, -0.022f, -0.015f}, .pelvis = {0, 4, -3}, .chest = {0, 9, 7}, .head = {0, 7, 3}};

static const StyleRow *style_of(const GaitGenerator *generator)
{
    return &STYLE_TABLE[generator->trajectory->style];
}

/// The hips' mean height, from where they stand: that which gives the measured knee as they pass over the
/// foot.
static float hips_height(const Waypoint *point)
{
    const Gait gait = {point->speed, point->backward, 0};
    const float phase = gait_passing_phase(gait);
    const float knee = maximum(gait_value(GAIT_KNEE, gait, phase), STANDING_KNEE);
    const float duty = gait_timing(gait).duty;
    const float other_phase = 1 + maximum(duty * phase + 0.5f - duty, 0) / (1 - duty);
    const float bob = (gait_value(GAIT_BOB, gait, phase) + gait_value(GAIT_BOB, gait, other_phase)) / 2;
    const float hitch =
        mannequin_position(BONE_UPPER_LEG).x * gait_value(GAIT_PELVIS_ROLL, gait, phase) * DEGREES;
    return leg_length(knee) - leg_length(STANDING_KNEE) - bob - hitch * minimum(gait.speed, 1);
}

static void pose_hips(const GaitGenerator *generator, int sample, const Effort *effort, ControlPose *controls)
{
    const Waypoint *point = &generator->path.points[sample];
    const StyleRow *style = style_of(generator);
    const float moving = waypoint_moving(point);
    const float bob = style->bob * gait_generator_rhythm(generator, GAIT_BOB, sample).shared *
                      (1 - CROUCH_CALM * point->crouch);
    const float dip = DIP_PER_STRAIN * square(effort->strain) *
                          lerp(WALKING_DIP, 1 - waypoint_running(point) / 2, effort->run) +
                      TURNING_DIP * effort->turn;
    Vec3 own = vec3_scale(CROUCHED.hips, point->crouch);
    own.x += style->sway * gait_generator_rhythm(generator, GAIT_SWAY, sample).opposed;
    own.y += lerp(hips_height(point) - dip, CROUCH_RISE * moving, point->crouch) + bob;
    own.z += gait_generator_rhythm(generator, GAIT_SURGE, sample).shared - own.z * moving / 2 +
             DRIVING_HIPS * effort->driving;
    controls->knees_out = CROUCHED.knees_out * point->crouch;
    controls->hips = vec3_add(point->position, vec3_turn(own, point->hips_yaw * DEGREES));
}

/// A part that faces one way while the body leans toward another.
static Angles leaning(float yaw, float lean_yaw, float lean)
{
    const Vec3 own = vec3_scale(vec3_from_yaw((lean_yaw - yaw) * DEGREES), lean);
    return (Angles){yaw, own.z, -own.x};
}

/// The yaw of a part that turns so many seconds before the root does, but gets only so far ahead of it.
static float leading_yaw(const Path *path, int sample, float lead, float limit)
{
    const float now = path->points[sample].facing;
    lead *= lerp(STANDING_LEAD, 1, waypoint_moving(&path->points[sample]));
    return now + soft_limit(path_at(path, sample + path_samples(lead))->facing - now, limit);
}

static void pose_spine(const GaitGenerator *generator, int sample, const Effort *effort,
                       ControlPose *controls)
{
    const Path *path = &generator->path;
    const Waypoint *point = &path->points[sample];
    const float sway = style_of(generator)->sway;
    const float loose = 1 - generator->trajectory->steadiness;
    const float upright = 1 - point->crouch;
    // The trunk has one stride for both legs', and it is the left's.
    const float lean = upright * (gait_generator_rhythm(generator, GAIT_LEAN, sample).shared +
                                  loose * (LEAN_BIAS * waypoint_moving(point) +
                                           gait_generator_trait(generator, TRAIT_LEAN, SIDE_LEFT, sample)));
    const float bend = CORNER_BEND * effort->cornering;

    controls->pelvis = leaning(point->hips_yaw, point->hips_yaw, PELVIS_LEAN * lean);
    controls->pelvis.yaw += gait_generator_rhythm(generator, GAIT_PELVIS_YAW, sample).opposed;
    controls->pelvis.pitch +=
        lerp(loose * FOLD_PELVIS * effort->pelvis_fold, CROUCHED.pelvis.pitch, point->crouch);
    controls->pelvis.roll +=
        sway * gait_generator_rhythm(generator, GAIT_PELVIS_ROLL, sample).opposed + bend / 2;

    const Waypoint *soon = path_at(path, sample + path_samples(CHEST_LEAD));
    const float chest_yaw = leading_yaw(path, sample, CHEST_LEAD, MOST_CHEST_TURN) +
                            CHEST_FOLLOWS_HIPS * (soon->hips_yaw - soon->facing);
    const float chest_swing = gait_generator_rhythm(generator, GAIT_CHEST_YAW, sample).opposed +
                              loose * gait_generator_trait(generator, TRAIT_CHEST_YAW, SIDE_LEFT, sample);
    controls->chest = leaning(chest_yaw, point->hips_yaw, lean);
    controls->chest.yaw += chest_swing;
    controls->chest.pitch +=
        lerp(loose * FOLD_CHEST * effort->chest_fold, CROUCHED.chest.pitch, point->crouch);
    controls->chest.roll += sway * gait_generator_rhythm(generator, GAIT_CHEST_ROLL, sample).opposed - bend;

    const float nod = gait_generator_rhythm(generator, GAIT_NOD, sample).shared +
                      gait_generator_trait(generator, TRAIT_NOD, SIDE_LEFT, sample);
    controls->head =
        leaning(leading_yaw(path, sample, HEAD_LEAD, MOST_HEAD_TURN), point->hips_yaw, HEAD_LEAN * lean);
    controls->head.yaw += HEAD_SWAY * chest_swing;
    controls->head.pitch +=
        lerp(loose * FOLD_HEAD * effort->head_fold, CROUCHED.head.pitch, point->crouch) + HEAD_PER_NOD * nod;
}

/// Smooths the hips' motion. The steps of a sudden change come too unevenly for the measured bob, which would
/// jerk.
static void steady_hips(GaitGenerator *generator, const Effort *efforts)
{
    float *heights = ARENA_ARRAY(generator->scratch, float, generator->path.count);
    for (int i = 0; i < generator->path.count; i++)
        heights[i] = generator->poses[i].hips.y;
    const float *smooth = path_smooth(generator->scratch, &generator->path, heights, STEADYING);
    for (int i = 0; i < generator->path.count; i++)
        generator->poses[i].hips.y = lerp(heights[i], smooth[i], smoothstep(efforts[i].strain / MOST_STRAIN));
}

static void add_limp(GaitGenerator *generator)
{
    const Path *path = &generator->path;
    float *loads = ARENA_ARRAY(generator->scratch, float, path->count);
    for (int i = 0; i < path->count; i++)
        loads[i] =
            sine(PI * minimum(generator->phases[SIDE_RIGHT][i], 1)) * waypoint_moving(&path->points[i]);
    loads = path_smooth(generator->scratch, path, loads, STEADYING);
    for (int i = 0; i < path->count; i++)
        gait_generator_add(generator, i, LURCH, style_of(generator)->limp * loads[i]);
}

void gait_pose_trunk(GaitGenerator *generator, const Effort *efforts)
{
    for (int i = 0; i < generator->path.count; i++) {
        pose_hips(generator, i, &efforts[i], &generator->poses[i]);
        pose_spine(generator, i, &efforts[i], &generator->poses[i]);
    }
    steady_hips(generator, efforts);
    if (style_of(generator)->limp > 0)
        add_limp(generator);
}
