// The main state machine: its transitions in priority order, and their conditions.
#include "controllers/distance/instance.h"

static const float SLOWEST_REVERSAL = 0.4f; ///< m/s against the input. Less is a corner, or a start.
static const float MOVING_FRACTION = 0.25f; ///< From this much of the wanted speed, no start is needed.
static const float TAP_TIME = 0.15f;        ///< Seconds. Shorter input is a tap.
static const float WIDEST_START_OFFSET = 60 * DEGREES; ///< The root yaw offset that ends a strafing start.
static const float SWERVE_COSINE = 0.7f; ///< Between the input now and when a turning clip began.
static const float BLOCKED_TIME = 0.15f; ///< Seconds before a start may count as blocked.
static const float BLOCKED_SPEED = 0.1f; ///< m/s.
static const float PIVOT_TIME = 0.2f;    ///< Seconds before a pivot gives way to a perpendicular move.
static const float APEX_TIME = 0.4f;     ///< Seconds before the top of a jump at which the apex clip begins.

/// Seconds for which a start or a pivot plays on after it has reached full speed.
static const float START_EXIT_DELAY = 0.7f;
static const float PIVOT_EXIT_DELAY = 0.1f;

static const LocomotionState *now_of(const void *user)
{
    return ((const DistanceContext *)user)->now;
}

static const DistanceInstance *instance_of(const void *user)
{
    return ((const DistanceContext *)user)->instance;
}

static bool has_input(const void *user)
{
    return now_of(user)->has_input;
}

/// A stick that is being tapped has not been let go, or each tap would begin another stop.
static bool input_released(const void *user)
{
    const LocomotionState *now = now_of(user);
    return !has_input(user) && (instance_of(user)->machine.state != DISTANCE_CYCLE || now->speed == 0 ||
                                maximum(now->time_with_input, now->time_without_input) > TAP_TIME);
}

static bool can_start(const void *user)
{
    return has_input(user) && start_clips(user).clips[0] != NO_CLIP;
}

/// Between standing and crouching, the usual short blends would jerk the body the rest of the way.
static bool starts_changing_stance(const void *user)
{
    return instance_of(user)->stance_left > 0 && can_start(user);
}

static bool is_still_moving(const void *user)
{
    const LocomotionState *now = now_of(user);
    return vec3_dot(now->velocity, now->input_direction) > MOVING_FRACTION * now->wanted_speed;
}

static bool can_stop(const void *user)
{
    return input_released(user) && stop_clips(user).clips[0] != NO_CLIP;
}

/// A crouch carries the head far ahead of the hips, so hips that square up at once would fling it.
static bool can_stop_crouched(const void *user)
{
    return now_of(user)->crouched && can_stop(user);
}

static bool stops_changing_stance(const void *user)
{
    return instance_of(user)->stance_left > 0 && can_stop(user);
}

static bool lands_braking(const void *user)
{
    return can_stop(user) && now_of(user)->speed > SLOWEST_REVERSAL;
}

static bool has_stopped(const void *user)
{
    return now_of(user)->speed < BLOCKED_SPEED;
}

static bool can_pivot(const void *user)
{
    const LocomotionState *now = now_of(user);
    return vec3_dot(now->velocity, now->input_direction) < -SLOWEST_REVERSAL && !now->against_wall &&
           pivot_clips(user).clips[0] != NO_CLIP;
}

static bool clip_set_changed(const void *user)
{
    const LocomotionState *now = now_of(user);
    return now->stance_changed || now->facing_changed || now->item_changed;
}

static bool start_lags(const void *user)
{
    const DistanceInstance *instance = instance_of(user);
    return !instance->start.turns && fabsf(now_of(user)->root_lag) > WIDEST_START_OFFSET &&
           instance->sync_group.has_phase;
}

static bool start_swerved(const void *user)
{
    const StartParams *start = &instance_of(user)->start;
    return start->turns ? vec3_dot(now_of(user)->input_direction, start->input_direction) < SWERVE_COSINE
                        : instance_of(user)->direction.root_cardinal != start->direction;
}

static bool start_changed_gait(const void *user)
{
    return instance_of(user)->gait != instance_of(user)->start.gait;
}

static bool start_is_blocked(const void *user)
{
    return instance_of(user)->machine.time > BLOCKED_TIME && now_of(user)->displacement_speed < BLOCKED_SPEED;
}

static bool is_perpendicular(const void *user)
{
    const StartParams *pivot = &instance_of(user)->pivot;
    return pivot->turns
               ? fabsf(vec3_dot(now_of(user)->input_direction, pivot->input_direction)) < SWERVE_COSINE
               : are_perpendicular(pivot->direction, instance_of(user)->direction.root_cardinal);
}

static bool pivot_swerved(const void *user)
{
    return instance_of(user)->machine.time > PIVOT_TIME && !instance_of(user)->pivot.braking &&
           is_perpendicular(user);
}

/// The input has gone back before the capsule has turned round, so there is nothing left to pivot for.
static bool pivot_cancelled(const void *user)
{
    return vec3_dot(now_of(user)->input_direction, instance_of(user)->pivot.input_direction) < 0;
}

static bool pivots_again(const void *user)
{
    return can_pivot(user) && pivot_cancelled(user) && !is_perpendicular(user);
}

static bool pivot_has_turned(const void *user)
{
    const DistanceContext *context = user;
    const Player *player = &context->instance->tracks[DISTANCE_PIVOT].player;
    return !context->instance->pivot.braking && player->time > context->curves[player->clip].start_time;
}

static bool pivot_may_exit(const void *user)
{
    const DistanceContext *context = user;
    const Player *player = &context->instance->tracks[DISTANCE_PIVOT].player;
    const DistanceCurve *curve = &context->curves[player->clip];
    return clip_in_window(context->graph->pack, curve->clip, "exit", player->time, player->time) ||
           player->time >= minimum(curve->full_speed_time + PIVOT_EXIT_DELAY, clip_duration(curve->clip));
}

static bool is_jumping(const void *user)
{
    return now_of(user)->jumping;
}

static bool is_airborne(const void *user)
{
    return now_of(user)->jumping || now_of(user)->falling;
}

static bool is_grounded(const void *user)
{
    return !is_airborne(user);
}

static bool nears_apex(const void *user)
{
    return now_of(user)->time_to_apex < APEX_TIME;
}

static bool nears_ground(const void *user)
{
    const DistanceContext *context = user;
    const float drop = context->tick->locomotion->terrain.drop;
    return drop > 0 && drop < context->settings->landing_distance && context->clips->approach != NO_CLIP &&
           !tick_forbids(context->tick, CURVE_MASK_LANDING);
}

static bool misses_ground(const void *user)
{
    return !nears_ground(user);
}

/// Seconds left of a state's clip. A looping fallback has nothing to finish.
static float time_left(const void *user, int state)
{
    const DistanceContext *context = user;
    const Player *player = &context->instance->tracks[state].player;
    if (player->clip == NO_CLIP || clip_loops(context->curves[player->clip].clip))
        return 0;
    const float left = player_time_left(player, context->graph->pack);
    return state == DISTANCE_START ? minimum(left, context->curves[player->clip].full_speed_time +
                                                       START_EXIT_DELAY - player->time)
                                   : left;
}

static const State STATES[DISTANCE_STATES] = {
    [DISTANCE_IDLE] = {"idle", idle_pose, .enter = idle_enter},
    [DISTANCE_START] = {"start", start_or_pivot_pose, start_enter, .time_left = time_left},
    [DISTANCE_CYCLE] = {"cycle", cycle_pose, .update = cycle_update},
    [DISTANCE_STOP] = {"stop", stop_pose, stop_enter, .time_left = time_left},
    [DISTANCE_PIVOT] = {"pivot", start_or_pivot_pose, pivot_enter, pivot_update, time_left},
    [DISTANCE_JUMP] = {"jump", air_pose, air_enter, .time_left = time_left},
    [DISTANCE_RISE] = {"rise", air_pose, .enter = air_enter},
    [DISTANCE_APEX] = {"apex", air_pose, air_enter, .time_left = time_left},
    [DISTANCE_FALL] = {"fall", air_pose, .enter = air_enter},
    [DISTANCE_APPROACH] = {"land", approach_pose, .enter = air_enter},
    [DISTANCE_TAKE_OFF] = {.name = "take-off"},
    [DISTANCE_TOUCH_DOWN] = {.name = "touch-down"},
};

enum {
    AT_REST = IN(DISTANCE_IDLE) | IN(DISTANCE_STOP),
    MOVING = IN(DISTANCE_START) | IN(DISTANCE_CYCLE) | IN(DISTANCE_PIVOT),
    ON_GROUND = AT_REST | MOVING,
    IN_AIR = IN(DISTANCE_TAKE_OFF) - IN(DISTANCE_JUMP),
    MAY_PIVOT = IN(DISTANCE_START) | IN(DISTANCE_CYCLE) | IN(DISTANCE_STOP),
    START_OR_PIVOT = IN(DISTANCE_START) | IN(DISTANCE_PIVOT)
};

static const char CLIP_SET_CHANGED[] = "the stance, facing or item changed";

// clang-format off
static const Transition TRANSITIONS[] = {
    {ON_GROUND,               DISTANCE_TAKE_OFF,   .when = is_airborne},
    {IN(DISTANCE_TAKE_OFF),   DISTANCE_JUMP,       is_jumping,             "it jumped",                .blend_time = 0.1f},
    {IN(DISTANCE_TAKE_OFF),   DISTANCE_APEX,       NULL,                   "it lost the ground",       .blend_time = 0.3f},
    {IN_AIR,                  DISTANCE_TOUCH_DOWN, .when = is_grounded},
    {IN(DISTANCE_TOUCH_DOWN), DISTANCE_CYCLE,      has_input,              "it landed going",          .blend_time = 0.15f},
    {IN(DISTANCE_TOUCH_DOWN), DISTANCE_STOP,       lands_braking,          "it landed braking",        .blend_time = 0.15f},
    {IN(DISTANCE_TOUCH_DOWN), DISTANCE_IDLE,       NULL,                   "it landed",                .blend_time = 0.15f},
    {IN(DISTANCE_JUMP),       DISTANCE_RISE,       NULL,                   "the clip ended",           0.1f, .at_clip_end = true},
    {IN(DISTANCE_RISE),       DISTANCE_APEX,       nears_apex,             "the top is near",          .blend_time = 0.15f},
    {IN(DISTANCE_APEX),       DISTANCE_FALL,       NULL,                   "the clip ended",           0.15f, .at_clip_end = true},
    {IN(DISTANCE_FALL),       DISTANCE_APPROACH,   nears_ground,           "the ground is near",       .blend_time = 0.15f},
    {IN(DISTANCE_APPROACH),   DISTANCE_FALL,       misses_ground,          "the ground fell away",     .blend_time = 0.3f},

    {MAY_PIVOT,               DISTANCE_PIVOT,      can_pivot,              "the stick reversed",       0.3f, .inertial = true},
    {IN(DISTANCE_PIVOT),      DISTANCE_PIVOT,      pivots_again,           "the stick reversed again", 0.3f, .inertial = true},
    {IN(DISTANCE_STOP),       DISTANCE_CYCLE,      is_still_moving,        "it never stopped",         .blend_time = 0.2f},
    {AT_REST,                 DISTANCE_START,      starts_changing_stance, "the stick was pushed",     0.45f, .inertial = true},
    {IN(DISTANCE_IDLE),       DISTANCE_START,      can_start,              "the stick was pushed",     0.3f, .fast_fraction = 0.4f},
    {IN(DISTANCE_STOP),       DISTANCE_START,      can_start,              "the stick was pushed",     .blend_time = 0.25f},
    {AT_REST,                 DISTANCE_CYCLE,      has_input,              "there is no start clip",   .blend_time = 0.25f},
    {MOVING,                  DISTANCE_STOP,       stops_changing_stance,  "the stick was let go",     0.45f, .inertial = true},
    {IN(DISTANCE_CYCLE),      DISTANCE_STOP,       can_stop_crouched,      "the stick was let go",     .blend_time = 0.3f},
    {IN(DISTANCE_CYCLE),      DISTANCE_STOP,       can_stop,               "the stick was let go",     0.25f, .fast_fraction = 0.3f},
    {START_OR_PIVOT,          DISTANCE_STOP,       can_stop,               "the stick was let go",     .blend_time = 0.25f},
    {MOVING,                  DISTANCE_IDLE,       input_released,         "there is no stop clip",    .blend_time = 0.35f},

    {START_OR_PIVOT,          DISTANCE_CYCLE,      clip_set_changed,       CLIP_SET_CHANGED,           0.3f, .inertial = true},
    {IN(DISTANCE_START),      DISTANCE_CYCLE,      start_lags,             "the body lags the facing", .blend_time = 0.2f},
    {IN(DISTANCE_START),      DISTANCE_CYCLE,      start_swerved,          "the direction changed",    .blend_time = 0.2f},
    {IN(DISTANCE_START),      DISTANCE_CYCLE,      start_changed_gait,     "the gait changed",         .blend_time = 0.3f},
    {IN(DISTANCE_START),      DISTANCE_CYCLE,      start_is_blocked,       "the way is blocked",       .blend_time = 0.2f},
    {IN(DISTANCE_START),      DISTANCE_CYCLE,      NULL,                   "the clip ended",           0.3f, .at_clip_end = true},
    {IN(DISTANCE_PIVOT),      DISTANCE_CYCLE,      pivot_may_exit,         "the pivot is complete",    .blend_time = 0.3f},
    {IN(DISTANCE_PIVOT),      DISTANCE_CYCLE,      pivot_has_turned,       "the clip ended",           0.3f, .at_clip_end = true},
    {IN(DISTANCE_PIVOT),      DISTANCE_CYCLE,      pivot_swerved,          "it went off to the side",  .blend_time = 0.2f},
    {IN(DISTANCE_PIVOT),      DISTANCE_CYCLE,      pivot_cancelled,        "the stick went back",      .blend_time = 0.2f},
    {IN(DISTANCE_STOP),       DISTANCE_IDLE,       clip_set_changed,       CLIP_SET_CHANGED,           0.4f, .inertial = true},
    {IN(DISTANCE_STOP),       DISTANCE_IDLE,       needs_turn,             "the body lags the facing", .blend_time = 0.3f},
    {IN(DISTANCE_STOP),       DISTANCE_IDLE,       has_stopped,            "the clip ended",           0.4f, .at_clip_end = true},
    {0},
};
// clang-format on

const StateMachineDef DISTANCE_MACHINE = {STATES, TRANSITIONS, .fast_mask = LOWER_BODY};
