// What the body is doing, and when that changes.
#include "controllers/layered/state.h"

static const float RISING_SPEED = 1; ///< m/s. Leaving the ground this fast is a jump, whatever launched it.

static bool is_grounded(const void *user)
{
    return tick_is_grounded(((const Mixer *)user)->tick);
}

static bool is_airborne(const void *user)
{
    return !is_grounded(user);
}

static bool has_jumped(const void *user)
{
    const Tick *tick = ((const Mixer *)user)->tick;
    return is_airborne(user) && (tick->travel->jumped || tick->mover->velocity.y > RISING_SPEED);
}

static bool is_descending(const void *user)
{
    return ((const Mixer *)user)->tick->mover->velocity.y < 0;
}

static bool should_move(const void *user)
{
    return is_grounded(user) && ((const Mixer *)user)->now->should_move;
}

static bool should_rest(const void *user)
{
    return !should_move(user);
}

static bool should_stop(const void *user)
{
    return should_rest(user) && machine_weight(&((const Mixer *)user)->state->machine, ACTIVITY_MOVE) == 1;
}

static bool stance_changed(const void *user)
{
    return ((const Mixer *)user)->now->stance_changed;
}

static bool has_stance_clip(const void *user)
{
    const Mixer *mixer = user;
    return stance_changed(user) && mixer->clips->stances[mixer->now->crouched].entry != NO_CLIP;
}

static bool rotates_on(const void *user)
{
    return turn_is_over(user) && turn_is_due(user);
}

static float stance_time_left(const void *user, int activity)
{
    (void)activity;
    const Mixer *mixer = user;
    return player_time_left(&mixer->state->standing.stance, mixer->graph->pack);
}

static const State STATES[ACTIVITY_COUNT] = {
    [ACTIVITY_IDLE] = {"idle", .pose = idle_blend},
    [ACTIVITY_MOVE] = {"move", move_pose, .update = move_update},
    [ACTIVITY_STOP] = {"stop", idle_blend, .enter = stop_begin},
    [ACTIVITY_TURN] = {"turn", turn_play, .enter = turn_begin},
    [ACTIVITY_STANCE] = {"stance change", stance_play, stance_begin, .time_left = stance_time_left},
    [ACTIVITY_JUMP] = {"jump", jump_play, jump_begin, .time_left = jump_time_left},
    [ACTIVITY_JUMP_LOOP] = {"jump loop", .pose = jump_loop_play},
    [ACTIVITY_FALL] = {"fall", .pose = fall_play},
};

enum {
    STILL = IN(ACTIVITY_IDLE) | IN(ACTIVITY_STOP) | IN(ACTIVITY_TURN) | IN(ACTIVITY_STANCE),
    GROUNDED = STILL | IN(ACTIVITY_MOVE),
    AIRBORNE = IN(ACTIVITY_JUMP) | IN(ACTIVITY_JUMP_LOOP) | IN(ACTIVITY_FALL)
};

static const Rule RULES[] = {
    {GROUNDED, ACTIVITY_JUMP, has_jumped, "it jumped", 0.15f, .inertial = true},
    {GROUNDED, ACTIVITY_FALL, is_airborne, "it left the ground", 0.6f, .inertial = true},
    {AIRBORNE, ACTIVITY_MOVE, should_move, "it landed on the move", 0.2f, .inertial = true},
    {AIRBORNE, ACTIVITY_IDLE, is_grounded, "it landed", 0.15f, .inertial = true},
    {IN(ACTIVITY_JUMP), ACTIVITY_JUMP_LOOP, NULL, "the clip ended", 0.1f, .at_clip_end = true},
    {IN(ACTIVITY_JUMP) | IN(ACTIVITY_JUMP_LOOP), ACTIVITY_FALL, is_descending, "it is coming down",
     .blend_time = 0.5f},

    {STILL, ACTIVITY_MOVE, should_move, "it should move", .blend_time = 0.2f},
    {IN(ACTIVITY_MOVE), ACTIVITY_STOP, should_stop, "it stopped", .blend_time = 0.35f},
    {IN(ACTIVITY_MOVE), ACTIVITY_IDLE, should_rest, "it stopped as soon as it began", .blend_time = 0.2f},
    {IN(ACTIVITY_STOP), ACTIVITY_IDLE, stop_is_over, "the last step is down", .blend_time = 0.1f},

    {IN(ACTIVITY_IDLE) | IN(ACTIVITY_TURN), ACTIVITY_STANCE, has_stance_clip, "the stance changed",
     .blend_time = 0.2f},
    {IN(ACTIVITY_STANCE) | IN(ACTIVITY_TURN), ACTIVITY_IDLE, stance_changed, "the stance changed",
     .blend_time = 0.3f},
    {IN(ACTIVITY_STANCE), ACTIVITY_IDLE, NULL, "the clip ended", 0.3f, .at_clip_end = true},

    {IN(ACTIVITY_IDLE) | IN(ACTIVITY_STANCE), ACTIVITY_TURN, turn_is_due, "the body lags the facing",
     .blend_time = 0.2f},
    {IN(ACTIVITY_TURN), ACTIVITY_TURN, rotates_on, "the body still lags", 0.2f, .inertial = true},
    {IN(ACTIVITY_TURN), ACTIVITY_IDLE, turn_is_over, "the turn is complete", .blend_time = 0.5f},
    {0},
};

const Chart ACTIVITY_CHART = {STATES, .rules = RULES};
