// Tests of the layered controller's hip direction while strafing.
#include "base/memory.h"
#include "character/actor.h"
#include "controllers/layered/hips.h"
#include "core/rig/mirror.h"
#include "core/starter/starter.h"

static const float TICK = 0.01f;

static Hips settled_in(HipState state, Cardinal direction, float bias, bool feet_crossing)
{
    return (Hips){{.state = (uint8_t)state, .started = true, .progress = {1, 1}},
                  direction,
                  bias,
                  .feet_crossing = feet_crossing};
}

/// Returns whether it pivots.
static bool update(Hips *hips, float dt)
{
    const RigBinding no_clips = {0};
    Graph graph;
    graph_begin(&graph, &no_clips, dt);
    return hips_update(hips, &graph);
}

static void check_transition(Hips hips, HipState to, float blend_time, bool pivots)
{
    const HipState from = hips.machine.state;
    const float dt = from == to ? TICK : blend_time / 2;
    cr_assert(update(&hips, dt) == pivots && hips.machine.state == to, "%d went to %d, not %d", from,
              hips.machine.state, to);
    CHECK_NEAR(machine_weight(&hips.machine, to), from == to ? 1 : 0.5, 1e-5);
}

Test(hips, every_state_answers_every_direction)
{
    // By Cardinal. A reversal is marked by a minus sign, and so the states count from 1.
    enum {
        F = HIPS_FORWARD + 1,
        B,
        LF,
        RF,
        LB,
        RB
    };
    const int next[HIPS_COUNT][CARDINAL_COUNT] = {
        [HIPS_FORWARD] = {F, -B, LF, RF},       [HIPS_BACKWARD] = {-F, B, LB, RB},
        [HIPS_LEFT_LEADING] = {F, LB, LF, -RB}, [HIPS_RIGHT_LEADING] = {F, RB, -LB, RF},
        [HIPS_LEFT_BACKING] = {LF, B, LB, -RF}, [HIPS_RIGHT_BACKING] = {RF, B, -LF, RB},
    };
    for (HipState state = 0; state < HIPS_COUNT; state++) {
        for (Cardinal way = 0; way < CARDINAL_COUNT; way++) {
            const bool pivots = next[state][way] < 0;
            const int to = (pivots ? -next[state][way] : next[state][way]) - 1;
            check_transition(settled_in(state, way, 0, true), (HipState)to, pivots ? 0.5f : 0.7f, pivots);
        }
    }
}

Test(hips, swing_to_lead_or_to_the_bias_only_while_the_feet_are_apart)
{
    const struct {
        HipState from;
        Cardinal way;
        HipState to[3]; ///< With a bias to the left, none, and to the right.
    } cases[] = {
        {HIPS_LEFT_LEADING, CARDINAL_LEFT, {HIPS_LEFT_LEADING, HIPS_LEFT_LEADING, HIPS_LEFT_BACKING}},
        {HIPS_LEFT_BACKING, CARDINAL_LEFT, {HIPS_LEFT_LEADING, HIPS_LEFT_LEADING, HIPS_LEFT_BACKING}},
        {HIPS_RIGHT_LEADING, CARDINAL_RIGHT, {HIPS_RIGHT_BACKING, HIPS_RIGHT_LEADING, HIPS_RIGHT_LEADING}},
        {HIPS_RIGHT_BACKING, CARDINAL_RIGHT, {HIPS_RIGHT_BACKING, HIPS_RIGHT_LEADING, HIPS_RIGHT_LEADING}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int bias = -1; bias <= 1; bias++) {
            const HipState from = cases[i].from;
            check_transition(settled_in(from, cases[i].way, (float)bias, false), cases[i].to[bias + 1], 0.75f,
                             false);
            check_transition(settled_in(from, cases[i].way, (float)bias, true), from, 0, false);
        }
    }
}

Test(hips, finish_a_reversal_before_they_swing_to_lead)
{
    Hips hips = settled_in(HIPS_LEFT_LEADING, CARDINAL_RIGHT, 0, false);
    int ticks = 0;
    for (; hips.machine.state != HIPS_RIGHT_LEADING && ticks < 100; ticks++) {
        CHECK_NEAR(hips_backing(&hips, SIDE_RIGHT), 1, 1e-5);
        update(&hips, TICK);
    }
    CHECK_NEAR((float)ticks * TICK, 0.5, 2.5 * TICK);
}

Test(hips, a_direction_does_not_chatter_at_its_borders)
{
    const float buffer = 5 * DEGREES;
    const float borders[] = {-110, -70, 70, 110};
    Random random = {7};
    for (int i = 0; i < COUNT_OF(borders); i++) {
        for (int side = -1; side <= 1; side += 2) {
            const Cardinal first = direction_of((borders[i] + (float)side) * DEGREES, buffer, CARDINAL_COUNT);
            for (int round = 0; round < 100; round++)
                CHECK(direction_of((borders[i] + random_range(&random, -4.9f, 4.9f)) * DEGREES, buffer,
                                   first) == first);
            CHECK(direction_of((borders[i] - 5.1f * (float)side) * DEGREES, buffer, first) != first);
        }
    }
}

Test(hips, the_yaw_offset_puts_a_diagonal_on_a_cycles_own_line)
{
    const struct {
        HipState state;
        float travel;
        float line;
    } cases[] = {{HIPS_FORWARD, 45, 0},          {HIPS_FORWARD, -45, 0},         {HIPS_BACKWARD, 135, 180},
                 {HIPS_BACKWARD, -135, -180},    {HIPS_LEFT_LEADING, 90, 90},    {HIPS_LEFT_BACKING, 110, 90},
                 {HIPS_RIGHT_LEADING, -90, -90}, {HIPS_RIGHT_BACKING, -110, -90}};
    ResponseCurve responses[RESPONSES];
    for (Response response = 0; response < RESPONSES; response++)
        responses[response] = pack_response_curve(&(amble_pack){0}, response);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Hips hips = settled_in(cases[i].state, CARDINAL_FORWARD, 0, false);
        CHECK_NEAR(cases[i].travel - hips_yaw_offset(&hips, responses, cases[i].travel * DEGREES) / DEGREES,
                   cases[i].line, 1e-3);
    }
}

Test(hips, a_mirror_image_biases_them_to_the_other_side)
{
    Arena arena = {0};
    const Starter starter = starter_create(&arena, STARTER_DEFAULT);
    Take take = *starter_find(&starter, "stand.pose");
    float *values = ARENA_ARRAY(&arena, float, take.frame_count);
    values[0] = 0.75f;
    take.curves = (TakeCurve[]){{"hips.bias", values}, {"mask.turn", values}};
    take.curve_count = 2;
    const Take image = take_mirror(&arena, &take);
    CHECK(image.curves[0].values[0] == -0.75f && image.curves[1].values[0] == 0.75f && values[0] == 0.75f);
    arena_free(&arena);
}
