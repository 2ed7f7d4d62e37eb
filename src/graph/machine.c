#include "graph/machine.h"

enum {
    MOST_PARTS,
    QUICK_PARTS,
    MOST_CONDUITS = 4 ///< In a row.
};

/// A clock stops here, where a float still counts short ticks.
static const float LONGEST_TIME = 1e4f;

static float weight_for(const Machine *machine, int parts, int state)
{
    const float arrived = smoothstep(machine->progress[parts]);
    return machine->earlier[parts][state] * (1 - arrived) + (state == machine->state ? arrived : 0);
}

float machine_weight(const Machine *machine, int state)
{
    return weight_for(machine, MOST_PARTS, state);
}

static bool holds(const Chart *chart, const Rule *rule, int state, const void *user)
{
    if (!(rule->from & IN(state)) || (rule->to == state && rule->from != IN(state)))
        return false;
    if (rule->at_clip_end && chart->states[state].time_left(user, state) > rule->blend_time)
        return false;
    return !rule->when || rule->when(user);
}

/// The first rule that leads from a state to one with a pose, or NULL.
static const Rule *way_out(const Chart *chart, int state, const void *user, int conduits)
{
    for (const Rule *rule = chart->rules; rule->from && conduits <= MOST_CONDUITS; rule++) {
        if (!holds(chart, rule, state, user))
            continue;
        const Rule *last = chart->states[rule->to].pose ? rule : way_out(chart, rule->to, user, conduits + 1);
        if (last)
            return last;
    }
    return NULL;
}

static void enter(Machine *machine, const Chart *chart, void *user, int state)
{
    machine->previous = machine->state;
    machine->state = (uint8_t)state;
    machine->time = 0;
    if (chart->states[state].enter)
        chart->states[state].enter(user, state);
}

void machine_start(Machine *machine, const Chart *chart, void *user, int state)
{
    *machine = (Machine){.state = (uint8_t)state, .started = true, .progress = {1, 1}};
    enter(machine, chart, user, state);
}

static void follow(Machine *machine, const Chart *chart, const Rule *rule, void *user, Graph *graph)
{
    const bool restarts = chart->states[rule->to].enter && machine_weight(machine, rule->to) > 0;
    const bool inertial = rule->inertial || restarts;
    for (int parts = MOST_PARTS; parts <= QUICK_PARTS; parts++) {
        for (int state = 0; state < MAX_STATES; state++)
            machine->earlier[parts][state] = weight_for(machine, parts, state);
        machine->progress[parts] = inertial ? 1 : 0;
    }
    if (inertial)
        graph_inertialize(graph, rule->blend_time);
    machine->rule = (uint8_t)(rule - chart->rules + 1);
    enter(machine, chart, user, rule->to);
}

static void advance(Machine *machine, const Chart *chart, float dt)
{
    machine->time = minimum(machine->time + dt, LONGEST_TIME);
    if (!machine->rule)
        return;
    const Rule *rule = &chart->rules[machine->rule - 1];
    const float durations[] = {rule->blend_time, rule->blend_time * (1 - rule->head_start)};
    for (int parts = MOST_PARTS; parts <= QUICK_PARTS; parts++)
        machine->progress[parts] =
            durations[parts] > 0 ? minimum(machine->progress[parts] + dt / durations[parts], 1) : 1;
}

static PoseRef record(const Machine *machine, const Chart *chart, void *user, Graph *graph)
{
    const uint8_t outer_label = graph->label;
    PoseRef result = REST_POSE;
    float totals[] = {0, 0};
    for (int state = 0; state < MAX_STATES; state++) {
        float shares[] = {weight_for(machine, MOST_PARTS, state), weight_for(machine, QUICK_PARTS, state)};
        if (shares[MOST_PARTS] == 0 && shares[QUICK_PARTS] == 0)
            continue;
        for (int parts = MOST_PARTS; parts <= QUICK_PARTS; parts++) {
            totals[parts] += shares[parts];
            shares[parts] = totals[parts] > 0 ? shares[parts] / totals[parts] : 1;
        }
        graph->label = (uint8_t)(chart->first_label + state);
        const PoseRef pose = chart->states[state].pose(user, graph, state);
        result = graph_blend_parts(graph, result, pose, chart->quick_parts, shares[QUICK_PARTS],
                                   shares[MOST_PARTS]);
    }
    graph->label = outer_label;
    return result;
}

PoseRef machine_update(Machine *machine, const Chart *chart, void *user, Graph *graph)
{
    if (!machine->started)
        machine_start(machine, chart, user, 0);
    const Rule *rule = way_out(chart, machine->state, user, 0);
    if (rule)
        follow(machine, chart, rule, user, graph);
    advance(machine, chart, graph->dt);
    if (chart->states[machine->state].update)
        chart->states[machine->state].update(user, machine->state);
    return record(machine, chart, user, graph);
}

void machine_describe(const Machine *machine, const Chart *chart, amble_state *state)
{
    state->time = machine->time;
    state->name = chart->states[machine->state].name;
    state->previous = machine->rule ? chart->states[machine->previous].name : "";
    state->reason = machine->rule ? chart->rules[machine->rule - 1].reason : "";
}
