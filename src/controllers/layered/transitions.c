// The state machine: its transitions in priority order, and their conditions.
#include "controllers/layered/instance.h"

static const float RISING_SPEED = 1; ///< m/s. Leaving the ground this fast is a jump, whatever launched it.

static bool is_grounded(const void *user)
{
    return tick_is_grounded(((const LayeredContext *)user)->tick);
}

static bool is_airborne(const void *user)
{
    return !is_grounded(user);
}

static bool has_jumped(const void *user)
{
    const Tick *tick = ((const LayeredContext *)user)->tick;
    return is_airborne(user) && (tick->moved->jumped || tick->mover->velocity.y > RISING_SPEED);
}

static bool is_descending(const void *user)
{
    return ((const LayeredContext *)user)->tick->mover->velocity.y < 0;
}

static bool should_move(const void *user)
{
    return is_grounded(user) && ((const LayeredContext *)user)->should_move;
}

static bool should_rest(const void *user)
{
    return !should_move(user);
}

static bool should_stop(const void *user)
{
    return should_rest(user) &&
           machine_weight(&((const LayeredContext *)user)->instance->machine, LAYERED_MOVE) == 1;
}

static bool is_pushed_on(const void *user)
{
    return should_move(user) && ((const LayeredContext *)user)->now->has_input;
}

static bool clip_set_changed(const void *user)
{
    const LocomotionState *now = ((const LayeredContext *)user)->now;
    return now->stance_changed || now->item_changed;
}

static bool has_stopped(const void *user)
{
    return ((const LayeredContext *)user)->now->speed == 0;
}

static bool lags_at_rest(const void *user)
{
    const LayeredContext *context = user;
    return has_stopped(user) && fabsf(context->now->root_lag) > context->settings->turn_angle;
}

static bool stance_changed(const void *user)
{
    return ((const LayeredContext *)user)->now->stance_changed;
}

static bool has_stance_clip(const void *user)
{
    const LayeredContext *context = user;
    return stance_changed(user) && context->stance->entry != NO_CLIP;
}

static bool turns_again(const void *user)
{
    return turn_is_over(user) && turn_is_due(user);
}

static float time_left(const void *user, int state)
{
    const LayeredContext *context = user;
    const Standing *standing = &context->instance->standing;
    return player_time_left(state == LAYERED_STANCE ? &standing->stance : &standing->stop.player,
                            context->graph->pack);
}

static const State STATES[LAYERED_STATES] = {
    [LAYERED_IDLE] = {"idle", .pose = idle_blend},
    [LAYERED_MOVE] = {"move", move_pose, .update = move_update},
    [LAYERED_STOP] = {"stop", idle_blend, .enter = stop_begin},
    [LAYERED_STOP_CLIP] = {"stop clip", stop_clip_play, stop_clip_begin, .time_left = time_left},
    [LAYERED_TURN] = {"turn", turn_play, .enter = turn_or_stance_begin},
    [LAYERED_STANCE] = {"stance change", stance_play, turn_or_stance_begin, .time_left = time_left},
    [LAYERED_JUMP] = {"jump", jump_play, jump_begin, .time_left = jump_time_left},
    [LAYERED_JUMP_LOOP] = {"jump loop", .pose = jump_loop_play},
    [LAYERED_FALL] = {"fall", .pose = fall_play},
};

enum {
    STILL = IN(LAYERED_IDLE) | IN(LAYERED_STOP) | IN(LAYERED_TURN) | IN(LAYERED_STANCE),
    GROUNDED = STILL | IN(LAYERED_MOVE) | IN(LAYERED_STOP_CLIP),
    AIRBORNE = IN(LAYERED_JUMP) | IN(LAYERED_JUMP_LOOP) | IN(LAYERED_FALL)
};

static const Transition TRANSITIONS[] = {
    {GROUNDED, LAYERED_JUMP, has_jumped, "it jumped", 0.15f, .inertial = true},
    {GROUNDED, LAYERED_FALL, is_airborne, "it left the ground", 0.6f, .inertial = true},
    {AIRBORNE, LAYERED_MOVE, should_move, "it landed on the move", 0.2f, .inertial = true},
    {AIRBORNE, LAYERED_IDLE, is_grounded, "it landed", 0.15f, .inertial = true},
    {IN(LAYERED_JUMP), LAYERED_JUMP_LOOP, NULL, "the clip ended", 0.1f, .at_clip_end = true},
    {IN(LAYERED_JUMP) | IN(LAYERED_JUMP_LOOP), LAYERED_FALL, is_descending, "it is coming down",
     .blend_time = 0.5f},

    {STILL, LAYERED_MOVE, should_move, "it should move", .blend_time = 0.15f},
    {IN(LAYERED_MOVE), LAYERED_STOP_CLIP, stop_clip_is_due, "the stick was let go", .blend_time = 0.25f},
    {IN(LAYERED_MOVE), LAYERED_STOP, should_stop, "it stopped", .blend_time = 0.35f},
    {IN(LAYERED_MOVE), LAYERED_IDLE, should_rest, "it stopped as soon as it began", .blend_time = 0.2f},
    {IN(LAYERED_STOP), LAYERED_IDLE, stop_is_over, "the last step is down", .blend_time = 0.1f},
    {IN(LAYERED_STOP_CLIP), LAYERED_MOVE, is_pushed_on, "it should move", .blend_time = 0.2f},
    {IN(LAYERED_STOP_CLIP), LAYERED_IDLE, clip_set_changed, "the stance or item changed", 0.4f,
     .inertial = true},
    {IN(LAYERED_STOP_CLIP), LAYERED_IDLE, lags_at_rest, "the body lags the facing", .blend_time = 0.3f},
    {IN(LAYERED_STOP_CLIP), LAYERED_IDLE, has_stopped, "the clip ended", 0.4f, .at_clip_end = true},

    {IN(LAYERED_IDLE) | IN(LAYERED_TURN), LAYERED_STANCE, has_stance_clip, "the stance changed",
     .blend_time = 0.2f},
    {IN(LAYERED_STANCE) | IN(LAYERED_TURN), LAYERED_IDLE, stance_changed, "the stance changed",
     .blend_time = 0.3f},
    {IN(LAYERED_STANCE), LAYERED_IDLE, NULL, "the clip ended", 0.3f, .at_clip_end = true},

    {IN(LAYERED_IDLE) | IN(LAYERED_STANCE), LAYERED_TURN, turn_is_due, "the body lags the facing",
     .blend_time = 0.2f},
    {IN(LAYERED_TURN), LAYERED_TURN, turns_again, "the body still lags", 0.2f, .inertial = true},
    {IN(LAYERED_TURN), LAYERED_IDLE, turn_is_over, "the turn is complete", .blend_time = 0.5f},
    {0},
};

const StateMachineDef LAYERED_MACHINE = {STATES, .transitions = TRANSITIONS};
