#include "controllers/layered/hips.h"

static const float FORWARD_REACH = 70 * DEGREES;
static const float SIDEWAYS_REACH = 110 * DEGREES;
static const float FIRM_BIAS = 0.5f; ///< A bias this large overrides the direction's own hips.

Cardinal direction_of(float angle, float buffer, Cardinal current)
{
    const Cardinal side = angle > 0 ? CARDINAL_LEFT : CARDINAL_RIGHT;
    const float size = fabsf(angle);
    if (current == side && size >= FORWARD_REACH - buffer && size <= SIDEWAYS_REACH + buffer)
        return side;
    if (size <= FORWARD_REACH + (current == CARDINAL_FORWARD ? buffer : 0))
        return CARDINAL_FORWARD;
    return size >= SIDEWAYS_REACH - (current == CARDINAL_BACKWARD ? buffer : 0) ? CARDINAL_BACKWARD : side;
}

static bool goes_forward(const void *hips)
{
    return ((const Hips *)hips)->direction == CARDINAL_FORWARD;
}

static bool goes_backward(const void *hips)
{
    return ((const Hips *)hips)->direction == CARDINAL_BACKWARD;
}

static bool goes_left(const void *hips)
{
    return ((const Hips *)hips)->direction == CARDINAL_LEFT;
}

static bool goes_right(const void *hips)
{
    return ((const Hips *)hips)->direction == CARDINAL_RIGHT;
}

static bool may_lead(const void *user)
{
    const Hips *hips = user;
    return fabsf(hips->bias) < FIRM_BIAS && !hips->feet_crossing &&
           machine_weight(&hips->machine, hips->machine.state) == 1;
}

static bool biased_left(const void *user)
{
    const Hips *hips = user;
    return hips->bias <= -FIRM_BIAS && !hips->feet_crossing;
}

static bool biased_right(const void *user)
{
    const Hips *hips = user;
    return hips->bias >= FIRM_BIAS && !hips->feet_crossing;
}

/// The states share their cycles, so they give only weights, and each cycle is played once.
static PoseRef no_pose(void *user, Graph *graph, int state)
{
    (void)user;
    (void)graph;
    (void)state;
    return REST_POSE;
}

static const State STATES[HIPS_COUNT] = {
    [HIPS_FORWARD] = {"forward", .pose = no_pose},
    [HIPS_BACKWARD] = {"backward", .pose = no_pose},
    [HIPS_LEFT_LEADING] = {"left, leading", .pose = no_pose},
    [HIPS_RIGHT_LEADING] = {"right, leading", .pose = no_pose},
    [HIPS_LEFT_BACKING] = {"left, backing", .pose = no_pose},
    [HIPS_RIGHT_BACKING] = {"right, backing", .pose = no_pose},
};

static const char REVERSED[] = "the direction reversed";
static const char CHANGED[] = "the direction changed";
static const char BIASED[] = "the hips are biased";
static const char UNCROSSED[] = "the feet are apart";

static const Transition TRANSITIONS[] = {
    {IN(HIPS_FORWARD), HIPS_BACKWARD, goes_backward, REVERSED, .blend_time = 0.5f},
    {IN(HIPS_BACKWARD), HIPS_FORWARD, goes_forward, REVERSED, .blend_time = 0.5f},
    {IN(HIPS_LEFT_LEADING), HIPS_RIGHT_BACKING, goes_right, REVERSED, .blend_time = 0.5f},
    {IN(HIPS_RIGHT_BACKING), HIPS_LEFT_LEADING, goes_left, REVERSED, .blend_time = 0.5f},
    {IN(HIPS_RIGHT_LEADING), HIPS_LEFT_BACKING, goes_left, REVERSED, .blend_time = 0.5f},
    {IN(HIPS_LEFT_BACKING), HIPS_RIGHT_LEADING, goes_right, REVERSED, .blend_time = 0.5f},

    {IN(HIPS_FORWARD), HIPS_LEFT_LEADING, goes_left, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_FORWARD), HIPS_RIGHT_LEADING, goes_right, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_BACKWARD), HIPS_LEFT_BACKING, goes_left, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_BACKWARD), HIPS_RIGHT_BACKING, goes_right, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_LEFT_LEADING) | IN(HIPS_RIGHT_LEADING), HIPS_FORWARD, goes_forward, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_LEFT_BACKING) | IN(HIPS_RIGHT_BACKING), HIPS_BACKWARD, goes_backward, CHANGED,
     .blend_time = 0.7f},

    // Forward is reached only from leading hips, and backward from backing ones, so these come between.
    {IN(HIPS_LEFT_LEADING), HIPS_LEFT_BACKING, goes_backward, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_RIGHT_LEADING), HIPS_RIGHT_BACKING, goes_backward, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_LEFT_BACKING), HIPS_LEFT_LEADING, goes_forward, CHANGED, .blend_time = 0.7f},
    {IN(HIPS_RIGHT_BACKING), HIPS_RIGHT_LEADING, goes_forward, CHANGED, .blend_time = 0.7f},

    {IN(HIPS_LEFT_BACKING), HIPS_LEFT_LEADING, may_lead, UNCROSSED, .blend_time = HIP_SWING_TIME},
    {IN(HIPS_RIGHT_BACKING), HIPS_RIGHT_LEADING, may_lead, UNCROSSED, .blend_time = HIP_SWING_TIME},
    {IN(HIPS_LEFT_BACKING), HIPS_LEFT_LEADING, biased_left, BIASED, .blend_time = HIP_SWING_TIME},
    {IN(HIPS_RIGHT_LEADING), HIPS_RIGHT_BACKING, biased_left, BIASED, .blend_time = HIP_SWING_TIME},
    {IN(HIPS_LEFT_LEADING), HIPS_LEFT_BACKING, biased_right, BIASED, .blend_time = HIP_SWING_TIME},
    {IN(HIPS_RIGHT_BACKING), HIPS_RIGHT_LEADING, biased_right, BIASED, .blend_time = HIP_SWING_TIME},
    {0},
};

const StateMachineDef HIPS_MACHINE = {STATES, .transitions = TRANSITIONS};

void hips_start(Hips *hips)
{
    HipState state = (HipState)hips->direction;
    if (goes_left(hips) && hips->bias >= FIRM_BIAS)
        state = HIPS_LEFT_BACKING;
    else if (goes_right(hips) && hips->bias <= -FIRM_BIAS)
        state = HIPS_RIGHT_BACKING;
    machine_start(&hips->machine, &HIPS_MACHINE, hips, state);
}

bool hips_update(Hips *hips, Graph *graph)
{
    const HipState before = hips->machine.state;
    machine_update(&hips->machine, &HIPS_MACHINE, hips, graph);
    return hips->machine.state != before && TRANSITIONS[hips->machine.transition - 1].reason == REVERSED;
}

float hips_backing(const Hips *hips, Side side)
{
    const StateMachine *machine = &hips->machine;
    const bool left = side == SIDE_LEFT;
    return machine_weight(machine, HIPS_BACKWARD) +
           machine_weight(machine, left ? HIPS_LEFT_BACKING : HIPS_RIGHT_BACKING) +
           machine_weight(machine, left ? HIPS_RIGHT_LEADING : HIPS_LEFT_LEADING);
}

float hips_yaw_offset(const Hips *hips, const ResponseCurve responses[RESPONSES], float angle)
{
    const StateMachine *machine = &hips->machine;
    const float degrees = angle / DEGREES;
    const float left =
        machine_weight(machine, HIPS_LEFT_LEADING) + machine_weight(machine, HIPS_LEFT_BACKING);
    const float right =
        machine_weight(machine, HIPS_RIGHT_LEADING) + machine_weight(machine, HIPS_RIGHT_BACKING);
    const float backward = machine_weight(machine, HIPS_BACKWARD);
    const float straight =
        lerp(response_at(responses[RESPONSE_YAW_OFFSET_FORWARD], degrees),
             response_at(responses[RESPONSE_YAW_OFFSET_BACKWARD], degrees),
             backward > 0 ? backward / (backward + machine_weight(machine, HIPS_FORWARD)) : 0);
    // Unless the pack has a curve for going right, that mirrors going left.
    const float rightward = responses[RESPONSE_YAW_OFFSET_RIGHT].count > 0
                                ? response_at(responses[RESPONSE_YAW_OFFSET_RIGHT], degrees)
                                : -response_at(responses[RESPONSE_YAW_OFFSET_LEFT], -degrees);
    return DEGREES * ((1 - left - right) * straight +
                      left * response_at(responses[RESPONSE_YAW_OFFSET_LEFT], degrees) + right * rightward);
}
