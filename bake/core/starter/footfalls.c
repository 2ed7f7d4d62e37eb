#include "core/starter/footfalls.h"

#include "core/starter/spline.h"
#include "core/starter/variation.h"

// Half the distance between the ankles' two lanes, in metres.
static const float STANDING_LANE = 0.105f;
static const float WALKING_LANE = 0.066f;
static const float RUNNING_LANE = 0.048f;
/// Added to the lane when crouching, backing, side-stepping or turning.
static const float WIDER_LANE = 0.035f;

static const float FOOT_ROOM = 0.2f; ///< Metres between planted ankles.

// A foot lands against the acceleration, by so many metres for each m/s^2.
static const float BRACE = 0.055f;
static const float MOST_BRACE = 0.3f;
/// Seconds: the step before a turn braces for it too. That before a stop does not, since a stop is entered
/// from a cycle's stride and must match it.
static const float BRACE_LEAD = 0.2f;
static const float PUSHING_BRACE = 0.35f; ///< The fraction of BRACE that is used when speeding up.

// Where a foot points, in degrees.
static const float TOE_OUT = 6;
static const float MOST_FOOT_TURN = 50; ///< The most that a foot is turned from the hips as it lands.
/// The hips turn this far early in a stance for the lane to widen fully.
static const float SHARP_TURN = 25;
static const float FOOT_LEAD = 0.08f; ///< Seconds: a foot points where the hips soon will.
/// The fraction by which a foot turns from the hips toward the line of travel.
static const float FOOT_FOLLOWS = 0.4f;

// A foot lifts at once if the hips leave it so many metres behind, or turn so many degrees from it.
static const float TRAIL_LIMIT = 0.5f;
static const float TWIST_LIMIT = 85;
static const float LONG_STRIDE_SPEED = 3.5f; ///< Above this, even steady strides trail further.

/// The fraction of a difference between left and right steps that is kept in a run, whose stances have little
/// time to give up.
static const float RUNNING_LOPSIDEDNESS = 0.4f;

// In seconds.
static const float FIRST_LIFT_DELAY = 0.04f; ///< The weight must shift before a first step.
static const float SHORTEST_STANCE = 0.1f;
static const float SHORTEST_SWING = 0.2f;
static const float LONGEST_ROLL = 0.75f; ///< From heel strike to toe-off.

static Sole standing_sole(const RootTrajectory *trajectory, const Waypoint *point, Side side)
{
    const Sole offset = trajectory_stance(trajectory, point).feet[side];
    Sole own = sole_standing(side);
    own.ball = vec3_add(own.ball, offset.ball);
    own.yaw += offset.yaw;
    return (Sole){vec3_add(point->position, vec3_turn(own.ball, point->facing * DEGREES)),
                  point->facing + own.yaw, 0};
}

/// How far a foot lands from its lane to push the body, in the hips' frame. It never crosses toward the other
/// foot.
static Vec3 brace_offset(const Path *path, int passes, Side side)
{
    const Waypoint *point = path_at(path, passes);
    const bool stops = path->comes_to_rest < path->count;
    const Vec3 coming = path_at(path, passes + path_samples(stops ? 0 : BRACE_LEAD))->acceleration;
    const float growth = maximum(vec3_length(coming) - vec3_length(point->acceleration), 0);
    const Vec3 acceleration = vec3_add(point->acceleration, vec3_limit(coming, growth));
    const Vec3 push = vec3_direction(acceleration, VEC3_ZERO);
    const float speeding_up = maximum(vec3_dot(push, vec3_direction(point->velocity, push)), 0);
    const float brace =
        soft_limit(BRACE * vec3_length(acceleration), MOST_BRACE) * lerp(1, PUSHING_BRACE, speeding_up);
    Vec3 offset = vec3_turn(vec3_scale(push, -brace), -point->hips_yaw * DEGREES);
    if (offset.x * side_sign(side) < 0)
        offset.x = 0;
    return offset;
}

/// Where a foot lands: under where the hips will pass, in its own lane, and set against any acceleration. The
/// other foot's next step takes `longer` than most, by that fraction.
static Sole stepping_sole(const Path *path, const Footfall *footfall, Side side, float longer)
{
    const int lands = footfall->lands;
    const float *traits = footfall->traits;
    const Waypoint *landing = path_at(path, lands);
    const float stance = (2 * landing->duty + longer) / landing->cadence;
    const int passes = lands + path_samples(stance * gait_passing_phase(waypoint_gait(landing, side)));
    const Waypoint *point = path_at(path, passes);

    const Vec3 travel = vec3_turn(point->velocity, -point->hips_yaw * DEGREES);
    const float sideways = travel.x / maximum(vec3_length(travel), 1);
    const float turning = fabsf(point->hips_yaw - landing->hips_yaw) / SHARP_TURN;
    const float lane =
        lerp(lerp(STANDING_LANE, WALKING_LANE, ramp(point->speed, 0, 1)), RUNNING_LANE,
             gait_running(point->speed)) +
        WIDER_LANE * minimum(point->crouch + point->backward + 2 * fabsf(sideways) + turning, 1);
    const Vec3 offset = vec3_add(vec3(side_sign(side) * (lane + traits[TRAIT_WIDTH]), 0, traits[TRAIT_REACH]),
                                 brace_offset(path, passes, side));
    const Vec3 ankle = vec3_add(point->position, vec3_turn(offset, point->hips_yaw * DEGREES));

    const float toward_travel = FOOT_FOLLOWS * sideways * (1 - 2 * point->backward) / DEGREES;
    const float turn =
        path_at(path, passes + path_samples(FOOT_LEAD))->hips_yaw - landing->hips_yaw + toward_travel;
    const float yaw = landing->hips_yaw + soft_limit(turn, MOST_FOOT_TURN) +
                      side_sign(side) * (TOE_OUT + traits[TRAIT_TOE_OUT]);
    Sole sole = sole_from_ankle(ankle, yaw, 0);
    sole.ball.y = 0;
    return sole;
}

/// Steps taken by each sample, counted from the trajectory's planted foot.
static float *count_steps(Arena *arena, const RootTrajectory *trajectory, const Path *path)
{
    float *steps = ARENA_ARRAY(arena, float, path->count);
    double sum = 0;
    for (int i = 0; i < path->count; i++) {
        steps[i] = (float)sum;
        sum += (double)path->points[i].cadence / PATH_RATE;
    }
    const float at_plant = steps[PATH_MARGIN + path_samples(trajectory->plant_time)];
    for (int i = 0; i < path->count; i++)
        steps[i] -= at_plant;
    return steps;
}

static bool must_lift(const Waypoint *point, Sole sole)
{
    const Vec3 trail = vec3_flat(vec3_sub(point->position, sole_ankle(sole)));
    const bool left_behind = vec3_length(trail) > TRAIL_LIMIT && vec3_dot(trail, point->velocity) > 0;
    return (left_behind && point->speed < LONG_STRIDE_SPEED) ||
           fabsf(point->hips_yaw - sole.yaw) > TWIST_LIMIT;
}

/// The sample at which a foot lifts: when the duty factor says, or sooner if the leg cannot stay. A step that
/// is `longer` than most, by that fraction, spends the time in its swing.
static int lift_sample(const Path *path, const float *steps, const Footfall *footfall, int next_lands,
                       float longer)
{
    int first =
        int_max(footfall->lands + path_samples(SHORTEST_STANCE), next_lands - path_samples(LONGEST_SWING));
    first = int_max(first, path->sets_off + path_samples(FIRST_LIFT_DELAY));
    const int last = next_lands - path_samples(SHORTEST_SWING);
    for (int i = first; i < last; i++) {
        const Waypoint *point = &path->points[i];
        const float swing_steps = 2 * (1 - point->duty) + longer;
        if (steps[next_lands] - steps[i] <= swing_steps || must_lift(point, footfall->sole))
            return i;
    }
    return last;
}

/// Moves each step that is not a foot's first or last away from the other foot's steps before and after it.
static void make_room(Footfalls *foot, const Footfalls *other)
{
    for (Footfall *step = foot->items + 1; step < foot->items + foot->count - 1; step++) {
        const int moments[] = {step->lands, step[1].lands};
        for (int i = 0; i < 2; i++) {
            const Vec3 apart =
                vec3_sub(sole_ankle(step->sole), sole_ankle(footfall_at(other, moments[i])->sole));
            step->sole.ball = vec3_add_scaled(step->sole.ball, vec3_direction(vec3_flat(apart), VEC3_ZERO),
                                              maximum(FOOT_ROOM - vec3_length(apart), 0));
        }
    }
}

/// The fraction by which one foot's steps all take longer than the mean: people are lopsided, and they gallop
/// sideways.
static float unevenness(const Variation *variation, const Waypoint *point, Side side)
{
    const Side other = side_other(side);
    const float gallop =
        gait_timing(waypoint_gait(point, side)).step - gait_timing(waypoint_gait(point, other)).step;
    const float lopsided =
        (variation->sides[side][TRAIT_STEP_TIME] - variation->sides[other][TRAIT_STEP_TIME]) / 2;
    return gallop + lopsided * lerp(1, RUNNING_LOPSIDEDNESS, waypoint_running(point));
}

static Side stepping_side(const RootTrajectory *trajectory, int step)
{
    return step % 2 == 0 ? trajectory->plant_side : side_other(trajectory->plant_side);
}

/// The count of steps at which one of them lands.
static float step_due(const RootTrajectory *trajectory, const Variation *variation, const Waypoint *point,
                      int step)
{
    const float uneven = step % 2 == 0 ? 0 : unevenness(variation, point, stepping_side(trajectory, step));
    return (float)step + variation_lateness(variation, step) + uneven;
}

void footfalls_plan(Arena *arena, const RootTrajectory *trajectory, const Path *path,
                    Footfalls feet[SIDE_COUNT])
{
    const int never = 2 * path->count;
    const Variation variation = variation_draw(trajectory, path);
    const float *steps = count_steps(arena, trajectory, path);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        feet[side] = (Footfalls){0};
        *ARENA_PUSH(arena, feet[side].items, feet[side].count) =
            (Footfall){-never, never, standing_sole(trajectory, &path->points[0], side), {0}};
    }

    bool settled[SIDE_COUNT] = {false, false};
    const int lap = path->count - 2 * PATH_MARGIN - 1;
    int next = (int)floorf(steps[0]) + 2;
    for (int i = 0; i < path->count - 1; i++) {
        const Waypoint *point = &path->points[i];
        const float due = step_due(trajectory, &variation, point, next);
        const Side side = stepping_side(trajectory, next);
        Footfalls *foot = &feet[side];
        // A loop repeats its timing outright, since rounding could move a step by a sample from lap to lap.
        const Footfall *lap_before =
            path->loops && foot->count > path->strides + 1 ? &foot->items[foot->count - path->strides] : NULL;
        if (lap_before ? i < lap_before->lands + lap : (steps[i] + steps[i + 1]) / 2 < due)
            continue;
        const int step = next++;
        if (settled[side] || i < path->sets_off + path_samples(FIRST_LIFT_DELAY + SHORTEST_SWING))
            continue;
        Footfall *before = &foot->items[foot->count - 1];
        before->lifts = lap_before ? lap_before[-1].lifts + lap
                                   : lift_sample(path, steps, before, i,
                                                 due - step_due(trajectory, &variation, point, step - 1) - 1);
        settled[side] =
            path->comes_to_rest < path->count && i >= PATH_MARGIN + path_samples(trajectory->settle_time);
        Footfall footfall = {.lands = i, .lifts = never};
        for (GaitTrait trait = 0; trait < TRAIT_COUNT && !settled[side]; trait++)
            footfall.traits[trait] = variation_trait(&variation, step, side, trait);
        footfall.sole = settled[side]
                            ? standing_sole(trajectory, path_at(path, never), side)
                            : stepping_sole(path, &footfall, side,
                                            step_due(trajectory, &variation, point, step + 1) - due - 1);
        *ARENA_PUSH(arena, foot->items, foot->count) = footfall;
    }
    make_room(&feet[trajectory->plant_side], &feet[side_other(trajectory->plant_side)]);
    make_room(&feet[side_other(trajectory->plant_side)], &feet[trajectory->plant_side]);
}

const Footfall *footfall_at(const Footfalls *foot, int sample)
{
    const Footfall *footfall = &foot->items[foot->count - 1];
    while (footfall->lands > sample)
        footfall--;
    return footfall;
}

float footfall_phase(const Footfall *footfall, int sample)
{
    const float now = (float)sample;
    const float lands = (float)footfall->lands;
    const float lifts = (float)footfall->lifts;
    if (sample > footfall->lifts)
        return 1 + ramp(now, lifts, (float)footfall[1].lands);
    const float roll = minimum(lifts - lands, LONGEST_ROLL * PATH_RATE);
    return GAIT_FLAT_PHASE * ramp(now, lands, lands + GAIT_FLAT_PHASE * roll) +
           (1 - GAIT_FLAT_PHASE) * ramp(now, lifts - (1 - GAIT_FLAT_PHASE) * roll, lifts);
}
