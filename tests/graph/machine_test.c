// Tests of state machines and their transitions.
#include "graph/state_machine.h"
#include "support/check.h"

enum {
    A,
    B,
    C,
    GATE
};

typedef struct Toy {
    StateMachine machine;
    Graph graph;
    int wanted; ///< A state, or -1.
    bool gate_is_open;
    bool repeats;
    float time_left;
    int entries[GATE];
    int updates[GATE];
} Toy;

static PoseRef pose(void *user, Graph *graph, int state)
{
    (void)user;
    return graph_frame(graph, state, 0);
}

static void enter(void *user, int state)
{
    ((Toy *)user)->entries[state]++;
}

static void update(void *user, int state)
{
    ((Toy *)user)->updates[state]++;
}

static float time_left(const void *user, int state)
{
    (void)state;
    return ((const Toy *)user)->time_left;
}

static bool wants_a(const void *user)
{
    return ((const Toy *)user)->wanted == A;
}

static bool wants_b(const void *user)
{
    return ((const Toy *)user)->wanted == B;
}

static bool wants_c(const void *user)
{
    return ((const Toy *)user)->wanted == C;
}

static bool gate_is_open(const void *user)
{
    return ((const Toy *)user)->gate_is_open;
}

static bool repeats(const void *user)
{
    return ((const Toy *)user)->repeats;
}

static const State STATES[] = {
    {"a", pose, .update = update},
    {"b", pose, .update = update},
    {"c", pose, enter, update, time_left},
    {.name = "gate"},
};

static const Transition TRANSITIONS[] = {
    {IN(A), GATE, .when = wants_b},
    {IN(GATE), C, gate_is_open, "through the gate", .blend_time = 1},
    {IN(A) | IN(B) | IN(C), B, wants_b, "alias", .blend_time = 1},
    {IN(B) | IN(C), A, wants_a, "quick legs", 1, .fast_fraction = 0.5f},
    {IN(A) | IN(B), C, wants_c, "to c", .blend_time = 1},
    {IN(C), C, repeats, "again", .blend_time = 0.3f},
    {IN(C), A, NULL, "clip ended", 0.25f, .at_clip_end = true},
    {0},
};

static const StateMachineDef CHART = {STATES, TRANSITIONS, .fast_mask = LOWER_BODY};

static Toy toy = {.wanted = -1, .time_left = 9};

static const PoseTask *step(float dt)
{
    graph_begin(&toy.graph, &(RigBinding){0}, dt);
    return &toy.graph.recorded[machine_update(&toy.machine, &CHART, &toy, &toy.graph)].task;
}

static const char *reason(void)
{
    amble_state state;
    machine_describe(&toy.machine, &CHART, &state);
    return state.reason;
}

Test(machine, a_shut_conduit_is_passed_over_and_an_alias_never_enters_its_own_target)
{
    toy.wanted = B;
    step(0.25f);
    CHECK_TEXT(reason(), "alias");
    step(0.25f);
    CHECK(toy.machine.time == 0.5f && toy.updates[A] == 0 && toy.updates[B] == 2);
}

Test(machine, the_first_rule_wins_and_a_conduit_takes_no_time)
{
    toy.wanted = B;
    toy.gate_is_open = true;
    step(0.25f);
    CHECK_TEXT(reason(), "through the gate");
    CHECK(toy.machine.state == C && toy.machine.previous == A && toy.entries[C] == 1);
    CHECK_NEAR(machine_weight(&toy.machine, C), 3 * 0.0625 - 2 * 0.015625, 1e-6);
}

Test(machine, weights_sum_to_one_and_never_jump_however_it_is_interrupted)
{
    Random random = {8};
    step(0);
    for (int tick = 0; tick < 3000; tick++) {
        if (random_below(&random, 20) == 0)
            toy.wanted = random_below(&random, 3);
        const StateMachine before = toy.machine;
        step(0.01f);
        float total = 0;
        for (int state = A; state <= C; state++) {
            total += machine_weight(&toy.machine, state);
            if (toy.graph.inertial_time == 0)
                CHECK_NEAR(machine_weight(&toy.machine, state), machine_weight(&before, state), 0.0151);
        }
        CHECK_NEAR(total, 1, 1e-4);
    }
    CHECK(toy.entries[C] > 10);
}

Test(machine, a_state_that_restarts_while_it_has_weight_is_entered_inertially)
{
    toy.wanted = C;
    step(0.5f);
    CHECK(toy.graph.inertial_time == 0);
    toy.repeats = true;
    step(0.1f);
    CHECK(toy.entries[C] == 2 && toy.graph.inertial_time == 0.3f && machine_weight(&toy.machine, C) == 1);
    graph_inertialize(&toy.graph, 0.5f);
    CHECK(toy.graph.inertial_time == 0.3f);
    graph_inertialize(&toy.graph, 0.1f);
    CHECK(toy.graph.inertial_time == 0.1f);
}

Test(machine, a_clip_ends_when_the_time_left_is_the_blend_time)
{
    machine_start(&toy.machine, &CHART, &toy, C);
    toy.time_left = 0.26f;
    step(0.01f);
    CHECK(toy.machine.state == C);
    toy.time_left = 0.25f;
    step(0.01f);
    CHECK_TEXT(reason(), "clip ended");
}

Test(machine, quick_parts_arrive_first)
{
    machine_start(&toy.machine, &CHART, &toy, B);
    toy.wanted = A;
    const PoseTask *blend = step(0.5f);
    CHECK(toy.graph.recorded[blend->inputs[1]].task.clip == B);
    CHECK(blend_alpha(blend, PART_LEFT_LEG) == 0 && blend_alpha(blend, PART_SPINE) == 0.5f);
}
