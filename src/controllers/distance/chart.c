// The main state machine: its rules in order, and what each of them tests.
#include "controllers/distance/state.h"

static const float SLOWEST_REVERSAL = 0.4f; ///< m/s against the push. Less is a corner, or a start.
static const float GOING_SHARE = 0.25f;     ///< Of the wanted speed. From more there is no need to start.
static const float TAP_TIME = 0.15f;
static const float WIDEST_START_OFFSET = 60 * DEGREES;
static const float SWERVE_COSINE = 0.7f; ///< Of the push against the one that a turning clip set out for.
static const float BLOCKED_TIME = 0.15f;
static const float BLOCKED_SPEED = 0.1f;
static const float PIVOT_TIME = 0.2f; ///< Before a pivot gives up for a perpendicular move.
static const float APEX_TIME = 0.4f;

/// How long a start or a pivot plays on once it is under way, with its blend into the cycle.
static const float START_TAIL = 0.9f;
static const float PIVOT_TAIL = 0.1f;

static const Facts *facts_of(const void *user)
{
    return ((const Pilot *)user)->facts;
}

static const DistanceState *state_of(const void *user)
{
    return ((const Pilot *)user)->state;
}

static bool go(const void *user)
{
    return facts_of(user)->pushed;
}

/// A stick that is being tapped has not been let go, or each tap would begin another stop.
static bool halt(const void *user)
{
    const Facts *facts = facts_of(user);
    return !go(user) && (state_of(user)->machine.state != STAGE_CYCLE || facts->speed == 0 ||
                         maximum(facts->time_pushed, facts->time_released) > TAP_TIME);
}

static bool can_start(const void *user)
{
    return go(user) && start_clips(user).clips[0] != NO_CLIP;
}

/// Between standing and crouching, the usual blends would take the body the rest of the way at a jerk.
static bool starts_midway(const void *user)
{
    return facts_of(user)->stance_left > 0 && can_start(user);
}

static bool goes_on(const void *user)
{
    const Facts *facts = facts_of(user);
    return go(user) && vec3_dot(facts->velocity, facts->push) > GOING_SHARE * facts->wanted_speed;
}

static bool can_stop(const void *user)
{
    return halt(user) && stop_clips(user).clips[0] != NO_CLIP;
}

/// A crouch carries the head far ahead of the hips, so hips that square up at once would fling it.
static bool can_stop_crouched(const void *user)
{
    return facts_of(user)->crouched && can_stop(user);
}

static bool stops_midway(const void *user)
{
    return facts_of(user)->stance_left > 0 && can_stop(user);
}

static bool skids(const void *user)
{
    return can_stop(user) && facts_of(user)->speed > SLOWEST_REVERSAL;
}

static bool has_halted(const void *user)
{
    return facts_of(user)->speed < BLOCKED_SPEED;
}

static bool can_pivot(const void *user)
{
    const Facts *facts = facts_of(user);
    return vec3_dot(facts->velocity, facts->push) < -SLOWEST_REVERSAL && !facts->against_wall &&
           pivot_clips(user).clips[0] != NO_CLIP;
}

static bool outfit_changed(const void *user)
{
    const Facts *facts = facts_of(user);
    return facts->stance_changed || facts->facing_changed || facts->item_changed;
}

static bool start_lags(const void *user)
{
    const DistanceState *state = state_of(user);
    return !state->start.turns && fabsf(state->facts.yaw_offset) > WIDEST_START_OFFSET &&
           state->steps.has_phase;
}

static bool start_swerved(const void *user)
{
    const Outset *start = &state_of(user)->start;
    const Facts *facts = facts_of(user);
    return start->turns ? vec3_dot(facts->push, start->push) < SWERVE_COSINE
                        : facts->direction != start->direction;
}

static bool start_changed_gait(const void *user)
{
    return state_of(user)->tread != state_of(user)->start.tread;
}

static bool start_is_blocked(const void *user)
{
    const Facts *facts = facts_of(user);
    return state_of(user)->machine.time > BLOCKED_TIME && facts->displacement_speed < BLOCKED_SPEED;
}

static bool is_perpendicular(const void *user)
{
    const Outset *pivot = &state_of(user)->pivot;
    const Facts *facts = facts_of(user);
    return pivot->turns ? fabsf(vec3_dot(facts->push, pivot->push)) < SWERVE_COSINE
                        : cardinals_cross(pivot->direction, facts->direction);
}

static bool pivot_swerved(const void *user)
{
    return state_of(user)->machine.time > PIVOT_TIME && !state_of(user)->pivot.braking &&
           is_perpendicular(user);
}

static bool pivots_again(const void *user)
{
    return can_pivot(user) && vec3_dot(facts_of(user)->push, state_of(user)->pivot.push) < 0 &&
           !is_perpendicular(user);
}

/// The push has gone back before the capsule has, so there is nothing left to pivot for.
static bool pivot_called_off(const void *user)
{
    return vec3_dot(facts_of(user)->push, state_of(user)->pivot.push) < 0;
}

static bool pivot_may_exit(const void *user)
{
    const Pilot *pilot = user;
    const Player *player = &pilot->state->tracks[STAGE_PIVOT].player;
    const DistanceCurve *curve = &pilot->curves[player->clip];
    return clip_in_window(pilot->graph->pack, curve->clip, "exit", player->time) ||
           player->time >= minimum(curve->under_way + PIVOT_TAIL, clip_duration(curve->clip));
}

static bool is_jumping(const void *user)
{
    return facts_of(user)->jumping;
}

static bool is_airborne(const void *user)
{
    return facts_of(user)->jumping || facts_of(user)->falling;
}

static bool is_grounded(const void *user)
{
    return !is_airborne(user);
}

static bool nears_apex(const void *user)
{
    return facts_of(user)->time_to_apex < APEX_TIME;
}

static bool nears_ground(const void *user)
{
    const Pilot *pilot = user;
    return pilot->facts->falling && pilot->facts->ground_distance < pilot->settings->landing_distance &&
           pilot->clips->approach != NO_CLIP;
}

static bool misses_ground(const void *user)
{
    return !nears_ground(user);
}

/// A stand-in that loops has nothing to finish.
static float time_left(const void *user, int stage)
{
    const Pilot *pilot = user;
    const Player *player = &pilot->state->tracks[stage].player;
    if (player->clip == NO_CLIP || clip_loops(pilot->curves[player->clip].clip))
        return 0;
    const float left = player_time_left(player, pilot->graph->pack);
    return stage == STAGE_START
               ? minimum(left, pilot->curves[player->clip].under_way + START_TAIL - player->time)
               : left;
}

static const State STAGES[STAGE_COUNT] = {
    [STAGE_IDLE] = {"idle", idle_pose, .enter = idle_enter},
    [STAGE_START] = {"start", start_pose, start_enter, .time_left = time_left},
    [STAGE_CYCLE] = {"cycle", cycle_pose, .update = cycle_update},
    [STAGE_STOP] = {"stop", stop_pose, stop_enter, .time_left = time_left},
    [STAGE_PIVOT] = {"pivot", pivot_pose, pivot_enter, .update = pivot_update},
    [STAGE_JUMP] = {"jump", air_pose, air_enter, .time_left = time_left},
    [STAGE_RISE] = {"rise", air_pose, .enter = air_enter},
    [STAGE_APEX] = {"apex", air_pose, air_enter, .time_left = time_left},
    [STAGE_FALL] = {"fall", air_pose, .enter = air_enter},
    [STAGE_APPROACH] = {"land", approach_pose, .enter = air_enter},
    [STAGE_TAKE_OFF] = {.name = "take-off"},
    [STAGE_TOUCH_DOWN] = {.name = "touch-down"},
};

enum {
    AT_REST = IN(STAGE_IDLE) | IN(STAGE_STOP),
    UNDER_WAY = IN(STAGE_START) | IN(STAGE_CYCLE) | IN(STAGE_PIVOT),
    ON_GROUND = AT_REST | UNDER_WAY,
    IN_AIR = IN(STAGE_TAKE_OFF) - IN(STAGE_JUMP),
    MAY_PIVOT = IN(STAGE_START) | IN(STAGE_CYCLE) | IN(STAGE_STOP),
    SETTING_OUT = IN(STAGE_START) | IN(STAGE_PIVOT)
};

static const char OUTFIT_CHANGED[] = "the stance, facing or item changed";

// clang-format off
static const Rule RULES[] = {
    {ON_GROUND,            STAGE_TAKE_OFF,   .when = is_airborne},
    {IN(STAGE_TAKE_OFF),   STAGE_JUMP,       is_jumping,         "it jumped",                   .blend_time = 0.1f},
    {IN(STAGE_TAKE_OFF),   STAGE_APEX,       NULL,               "it lost the ground",          .blend_time = 0.3f},
    {IN_AIR,               STAGE_TOUCH_DOWN, .when = is_grounded},
    {IN(STAGE_TOUCH_DOWN), STAGE_CYCLE,      go,                 "it landed going",             .blend_time = 0.15f},
    {IN(STAGE_TOUCH_DOWN), STAGE_STOP,       skids,              "it landed braking",           .blend_time = 0.15f},
    {IN(STAGE_TOUCH_DOWN), STAGE_IDLE,       NULL,               "it landed",                   .blend_time = 0.15f},
    {IN(STAGE_JUMP),       STAGE_RISE,       NULL,               "the clip ended",              0.1f, .at_clip_end = true},
    {IN(STAGE_RISE),       STAGE_APEX,       nears_apex,         "the top is near",             .blend_time = 0.15f},
    {IN(STAGE_APEX),       STAGE_FALL,       NULL,               "the clip ended",              0.15f, .at_clip_end = true},
    {IN(STAGE_FALL),       STAGE_APPROACH,   nears_ground,       "the ground is near",          .blend_time = 0.15f},
    {IN(STAGE_APPROACH),   STAGE_FALL,       misses_ground,      "the ground fell away",        .blend_time = 0.3f},

    {MAY_PIVOT,            STAGE_PIVOT,      can_pivot,          "the stick reversed",          0.3f, .inertial = true},
    {IN(STAGE_PIVOT),      STAGE_PIVOT,      pivots_again,       "the stick reversed again",    0.3f, .inertial = true},
    {IN(STAGE_STOP),       STAGE_CYCLE,      goes_on,            "it never stopped",            .blend_time = 0.2f},
    {AT_REST,              STAGE_START,      starts_midway,      "the stick was pushed",        0.45f, .inertial = true},
    {IN(STAGE_IDLE),       STAGE_START,      can_start,          "the stick was pushed",        0.3f, .head_start = 0.4f},
    {IN(STAGE_STOP),       STAGE_START,      can_start,          "the stick was pushed",        .blend_time = 0.25f},
    {AT_REST,              STAGE_CYCLE,      go,                 "there is no start clip",      .blend_time = 0.25f},
    {UNDER_WAY,            STAGE_STOP,       stops_midway,       "the stick was let go",        0.45f, .inertial = true},
    {IN(STAGE_CYCLE),      STAGE_STOP,       can_stop_crouched,  "the stick was let go",        .blend_time = 0.3f},
    {IN(STAGE_CYCLE),      STAGE_STOP,       can_stop,           "the stick was let go",        0.25f, .head_start = 0.3f},
    {SETTING_OUT,          STAGE_STOP,       can_stop,           "the stick was let go",        .blend_time = 0.25f},
    {UNDER_WAY,            STAGE_IDLE,       halt,               "there is no stop clip",       .blend_time = 0.35f},

    {SETTING_OUT,          STAGE_CYCLE,      outfit_changed,     OUTFIT_CHANGED,                0.3f, .inertial = true},
    {IN(STAGE_START),      STAGE_CYCLE,      start_lags,         "the body lags the facing",    .blend_time = 0.2f},
    {IN(STAGE_START),      STAGE_CYCLE,      start_swerved,      "the direction changed",       .blend_time = 0.2f},
    {IN(STAGE_START),      STAGE_CYCLE,      start_changed_gait, "the gait changed",            .blend_time = 0.3f},
    {IN(STAGE_START),      STAGE_CYCLE,      start_is_blocked,   "the way is blocked",          .blend_time = 0.2f},
    {IN(STAGE_START),      STAGE_CYCLE,      NULL,               "the clip ended",              0.3f, .at_clip_end = true},
    {IN(STAGE_PIVOT),      STAGE_CYCLE,      pivot_may_exit,     "the pivot is complete",       .blend_time = 0.3f},
    {IN(STAGE_PIVOT),      STAGE_CYCLE,      pivot_swerved,      "it went off to the side",     .blend_time = 0.2f},
    {IN(STAGE_PIVOT),      STAGE_CYCLE,      pivot_called_off,   "the stick went back",         .blend_time = 0.2f},
    {IN(STAGE_STOP),       STAGE_IDLE,       outfit_changed,     OUTFIT_CHANGED,                0.4f, .inertial = true},
    {IN(STAGE_STOP),       STAGE_IDLE,       needs_turn,         "the body lags the facing",    .blend_time = 0.3f},
    {IN(STAGE_STOP),       STAGE_IDLE,       has_halted,         "the clip ended",              0.4f, .at_clip_end = true},
    {0},
};
// clang-format on

const Chart STAGE_CHART = {STAGES, RULES, .quick_parts = LOWER_BODY};
