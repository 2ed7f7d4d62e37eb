/// The root trajectories of the starter set's cycles, starts, stops, pivots and turns. They answer a stick
/// about as fast as the mover does with its default settings.
#include "base/hash.h"
#include "base/memory.h"
#include "core/starter/catalog.h"
#include "core/starter/gait_take.h"
#include "core/starter/style_table.h"

#include <string.h>

/// A gait, and the seconds that it takes to start, stop and turn.
typedef struct GaitPlan {
    const char *name;
    float speed;
    float crouch;
    float sideways_hips; ///< Degrees that the hips turn from the facing to go sideways.
    float start;
    float first_step; ///< From the push of the stick until a foot lands.
    float stop;
    float last_step; ///< From the stick's release until a foot lands to stay. A runner has braked on the
                     ///< other by then.
    float reverse;
} GaitPlan;

typedef struct GaitPlans {
    GaitPlan walk;
    GaitPlan run;
    GaitPlan sprint;
    GaitPlan crouch;
} GaitPlans;

static const float CROUCH_SPEED = 1.2f; ///< In m/s, unless the style's walk is slower.

static GaitPlans gait_plans(const StyleRow *style)
{
    const float delay = style->delay;
    return (GaitPlans){
        {"walk", style->walk_speed, 0, 60, 0.52f * delay, 0.46f * delay, 0.38f * delay, 0.12f, 0.52f},
        {"run", style->run_speed, 0, 70, 0.62f * delay, 0.42f * delay, 0.6f * delay, 0.2f, 0.66f},
        {"sprint", style->sprint_speed, 0, 70, delay, 0.36f * delay, 0.9f * delay, 0.5f, 0.9f},
        {"crouch", minimum(CROUCH_SPEED, style->walk_speed), 1, 55, 0.5f, 0.4f, 0.38f, 0.12f, 0.6f},
    };
}

typedef struct Direction {
    const char *name;
    float heading;
    float hips; ///< The hips' yaw, as a multiple of the gait's sideways_hips.
} Direction;

/// The directions of travel, in opposite pairs.
static const Direction DIRECTIONS[] = {
    {"forward", 0, 0}, {"backward", 180, 0}, {"left", 90, 1}, {"right", -90, -1}};
static const Direction *const FORWARD = &DIRECTIONS[0];

/// The unlike strides in a gait's main cycle, and in its others.
enum {
    MAIN_STRIDES = MAX_STRIDES,
    OTHER_STRIDES = 2
};

static const float LANDING_IMPACT = 48;
/// The fraction of its speed that a body sheds to prepare for a half turn.
static const float CORNER_CHECK = 0.18f;
static const float FASTEST_SPRINT = 1.25f; ///< No cycle is faster than this many times the style's sprint.
static const float SAME_SPEED = 0.1f;      ///< Speeds within this fraction of each other need only one cycle.

// In seconds.
static const float LEAD_IN = 0.9f;  ///< Steady motion before a change of pace.
static const float LEAD_OUT = 1.3f; ///< Steady motion after a change of pace.
static const float WIND_UP = 0.1f;  ///< Standing before a start.
/// From the push of the stick until the foot lands that turns the body.
static const float PIVOT_STEP = 0.17f;
static const float INSIDE_STEP = 0.26f; ///< The inside foot of a corner lands later, or the legs would cross.
static const float SHIFT_TIME = 0.52f;  ///< From a walk to a run, or back.
static const float CHECK_LEAD = 0.25f;  ///< Before a corner, the body begins to slow.
static const float QUICKEST_TURN = 0.42f;
static const float TURN_TIME_PER_DEGREE = 0.002f;
/// The duration of the slightest corner and of a half turn, as fractions of the time to reverse without
/// turning.
static const float QUICKEST_CORNER = 0.74f;
static const float SLOWEST_CORNER = 1.15f;

/// The starter set so far, and the gait that is being added to it.
typedef struct Maker {
    Arena *arena;
    Starter *starter;
    const GaitPlan *gait;
    const WeaponCarry *carry; ///< NULL for the unarmed set.
} Maker;

static void add(const Maker *maker, RootTrajectory trajectory, const char *action, const char *way,
                const char *variant)
{
    const char *role = arena_format(maker->arena, "%s.%s.%s", maker->gait->name, action, way);
    const char *name = arena_format(maker->arena, "%s.%s", role, variant ? variant : "");
    trajectory.style = maker->starter->style;
    trajectory.seed = hash_bytes(name, strlen(name));
    if (maker->carry) {
        trajectory.stance = &maker->carry->stance;
        trajectory.steadiness = maker->carry->steadiness;
    }
    const Take take = gait_take(maker->arena, maker->starter->rig, &trajectory);
    if (maker->carry)
        starter_add_armed(maker->arena, maker->starter, maker->carry, take, role, variant);
    else
        starter_add(maker->arena, maker->starter, take, role, variant);
}

static Pace going(const GaitPlan *gait, const Direction *direction)
{
    return (Pace){gait->speed, direction->heading, 0, direction->hips * gait->sideways_hips, gait->crouch};
}

static Pace going_toward(const GaitPlan *gait, float yaw)
{
    return (Pace){gait->speed, yaw, yaw, 0, gait->crouch};
}

static Pace standing(const GaitPlan *gait)
{
    return (Pace){.crouch = gait->crouch};
}

/// One change of pace, with a foot landing `step` seconds into it.
static RootTrajectory changing(Pace from, Pace to, float duration, float step, Side side)
{
    const float time = from.speed > 0 ? LEAD_IN : WIND_UP;
    const float turn = fabsf(to.facing + to.hips - from.facing - from.hips);
    const float turn_duration = QUICKEST_TURN + TURN_TIME_PER_DEGREE * turn;
    return (RootTrajectory){
        .pace = from,
        .changes = {{time, duration, turn_duration, to}},
        .duration = time + maximum(duration, turn_duration) + LEAD_OUT,
        .plant_time = time + step,
        .plant_side = side,
        .settle_time = time + step,
    };
}

/// The body slows in the step before a corner, by more the sharper that is.
static RootTrajectory cornering(const GaitPlan *gait, Pace after, Side foot)
{
    const float duration = gait->reverse * lerp(QUICKEST_CORNER, SLOWEST_CORNER, fabsf(after.heading) / 180);
    const bool is_inside = side_sign(foot) * after.heading > 0;
    RootTrajectory corner =
        changing(going(gait, FORWARD), after, duration, is_inside ? INSIDE_STEP : PIVOT_STEP, foot);
    const Change turn = corner.changes[0];
    Pace checked = corner.pace;

    checked.speed *= 1 - CORNER_CHECK * square(sine(turn.pace.heading * DEGREES / 2));
    corner.changes[0] = (Change){turn.time - CHECK_LEAD, 2 * CHECK_LEAD, CHECK_LEAD, checked};
    corner.changes[1] = turn;
    return corner;
}

static const char *turn_name(const Maker *maker, Side side, int degrees)
{
    return arena_format(maker->arena, "%s_%d", side_name(side), degrees);
}

/// Whether a start or a pivot is made for a foot. Going sideways, only the foot on that side leads. To keep
/// the armed sets small, they go forward and backward off the left foot alone.
static bool can_lead(const Maker *maker, const Direction *direction, Side foot)
{
    if (direction->hips != 0)
        return direction->hips * side_sign(foot) > 0;
    return !maker->carry || foot == SIDE_LEFT;
}

static void add_cycle_start_and_stop(const Maker *maker, const Direction *direction)
{
    const GaitPlan *gait = maker->gait;
    const Pace pace = going(gait, direction);
    add(maker,
        (RootTrajectory){.pace = pace,
                         .strides = direction == FORWARD && !maker->carry ? MAIN_STRIDES : OTHER_STRIDES},
        "cycle", direction->name, NULL);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (can_lead(maker, direction, side))
            add(maker, changing(standing(gait), pace, gait->start, gait->first_step, side), "start",
                direction->name, foot_name(side));
        // From the side, the far foot could not brake into a bladed stance without crossing the other.
        if (!maker->carry || direction->hips * side_sign(side) >= 0)
            add(maker, changing(pace, standing(gait), gait->stop, gait->last_step, side), "stop",
                direction->name, foot_name(side));
    }
}

/// Adds the clips for a character that keeps facing one way.
static void add_strafing(const Maker *maker)
{
    const GaitPlan *gait = maker->gait;
    for (int i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        const Direction *direction = &DIRECTIONS[i];
        Pace pace = going(gait, direction);
        add_cycle_start_and_stop(maker, direction);
        for (Side side = 0; side < SIDE_COUNT; side++)
            if (can_lead(maker, direction, side))
                add(maker, changing(pace, going(gait, &DIRECTIONS[i ^ 1]), gait->reverse, PIVOT_STEP, side),
                    "pivot", direction->name, foot_name(side));
        pace.hips = -pace.hips;
        if (pace.hips != 0)
            add(maker, (RootTrajectory){.pace = pace, .strides = OTHER_STRIDES}, "cycle", direction->name,
                "backing");
    }
}

/// Adds the clips for a character that faces where it goes.
static void add_turning(const Maker *maker)
{
    static const int CORNERS[] = {20, 45, 90, 135, 180};
    const GaitPlan *gait = maker->gait;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (int i = 0; i < COUNT_OF(CORNERS); i++) {
            const int degrees = CORNERS[i];
            const char *way = turn_name(maker, side, degrees);
            const Pace after = going_toward(gait, side_sign(side) * (float)degrees);
            add(maker, changing(standing(gait), after, gait->start, gait->first_step, side), "start", way,
                NULL);
            for (Side foot = 0; foot < SIDE_COUNT; foot++)
                add(maker, cornering(gait, after, foot), "corner", way, foot_name(foot));
        }
    }
}

static void add_arcs(const Maker *maker, int degrees_a_second)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const RootTrajectory arc = {going(maker->gait, FORWARD),
                                    .turn_rate = side_sign(side) * (float)degrees_a_second};
        add(maker, arc, "arc", turn_name(maker, side, degrees_a_second), NULL);
    }
}

/// More forward cycles, named for their speed in centimetres a second. None is made near the main one.
static void add_speeds(const Maker *maker, const int *speeds)
{
    for (; *speeds > 0; speeds++)
        if (fabsf((float)*speeds / 100 / maker->gait->speed - 1) > SAME_SPEED &&
            (float)*speeds / 100 < FASTEST_SPRINT * STYLE_TABLE[maker->starter->style].sprint_speed)
            add(maker,
                (RootTrajectory){.pace = {.speed = (float)*speeds / 100, .crouch = maker->gait->crouch},
                                 .strides = OTHER_STRIDES},
                "cycle", FORWARD->name, arena_format(maker->arena, "%d", *speeds));
}

static void add_shift(const Maker *maker, const GaitPlan *to)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        add(maker, changing(going(maker->gait, FORWARD), going(to, FORWARD), SHIFT_TIME, PIVOT_STEP, side),
            "shift", to->name, foot_name(side));
}

/// Touching down from a jump without breaking stride.
static void add_landings(const Maker *maker)
{
    const Pace pace = going(maker->gait, FORWARD);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const RootTrajectory landing = {pace,
                                        {{0, QUICKEST_TURN, QUICKEST_TURN, pace}},
                                        .duration = LEAD_OUT,
                                        .impact = LANDING_IMPACT,
                                        .plant_side = side};
        add(maker, landing, "land", FORWARD->name, foot_name(side));
    }
}

/// A start that is given up at once, as when the stick is tapped.
static void add_taps(const Maker *maker)
{
    const GaitPlan *gait = maker->gait;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        RootTrajectory tap =
            changing(standing(gait), going(gait, FORWARD), gait->start, gait->first_step, side);
        tap.changes[1] = (Change){WIND_UP + gait->first_step, gait->stop, gait->stop, standing(gait)};
        tap.settle_time = tap.changes[1].time + gait->last_step;
        add(maker, tap, "tap", FORWARD->name, foot_name(side));
    }
}

/// Adds turns in place, and a shuffle that puts both feet back under the body.
static void add_turns_in_place(const Maker *maker)
{
    static const struct {
        int degrees;
        float seconds;
        bool opens; ///< The first foot takes a step on the way, and reaches its final position last.
    } TURNS[] = {{0, 0.8f, false}, {90, 1.1f, false}, {180, 1.5f, true}};
    const GaitPlan *gait = maker->gait;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (int i = 0; i < COUNT_OF(TURNS); i++) {
            Pace after = standing(gait);
            after.facing = side_sign(side) * (float)TURNS[i].degrees;
            RootTrajectory turn = changing(standing(gait), after, TURNS[i].seconds, gait->first_step, side);
            turn.changes[0].turn_duration = TURNS[i].seconds;
            if (TURNS[i].opens)
                turn.settle_time += gait->last_step;
            if (TURNS[i].degrees > 0)
                add(maker, turn, "turn", turn_name(maker, side, TURNS[i].degrees), NULL);
            else if (!maker->carry)
                add(maker, turn, "step", foot_name(side), NULL);
        }
    }
}

static void add_standing_turns(Arena *arena, Starter *starter, const WeaponCarry *carry)
{
    GaitPlan stand = gait_plans(&STYLE_TABLE[starter->style]).walk;
    stand.name = "stand";
    add_turns_in_place(&(Maker){arena, starter, &stand, carry});
}

void catalog_add_locomotion(Arena *arena, Starter *starter)
{
    const GaitPlans plans = gait_plans(&STYLE_TABLE[starter->style]);
    const Maker walk = {arena, starter, &plans.walk, NULL};
    add_strafing(&walk);
    add_turning(&walk);
    add_speeds(&walk, (const int[]){35, 50, 70, 95, 130, 160, 0});
    add_arcs(&walk, 45);
    add_arcs(&walk, 120);
    add_shift(&walk, &plans.run);
    add_taps(&walk);
    add_landings(&walk);

    const Maker run = {arena, starter, &plans.run, NULL};
    add_strafing(&run);
    add_turning(&run);
    add_speeds(&run, (const int[]){205, 250, 300, 350, 400, 0});
    add_arcs(&run, 60);
    add_arcs(&run, 120);
    add_shift(&run, &plans.walk);
    add_taps(&run);
    add_landings(&run);

    const Maker sprint = {arena, starter, &plans.sprint, NULL};
    add_cycle_start_and_stop(&sprint, FORWARD);
    add_speeds(&sprint, (const int[]){470, 550, 650, 0});
    add_arcs(&sprint, 60);

    const Maker crouch = {arena, starter, &plans.crouch, NULL};
    add_strafing(&crouch);
    add_speeds(&crouch, (const int[]){60, 120, 0});
    add_arcs(&crouch, 90);
    add_turns_in_place(&crouch);

    add_standing_turns(arena, starter, NULL);
}

void catalog_add_armed_locomotion(Arena *arena, Starter *starter, const WeaponCarry *carry)
{
    const GaitPlans plans = gait_plans(&STYLE_TABLE[starter->style]);
    add_strafing(&(Maker){arena, starter, &plans.walk, carry});
    add_strafing(&(Maker){arena, starter, &plans.run, carry});
    add_standing_turns(arena, starter, carry);
}
