#include "graph/state_machine.h"

enum {
    NORMAL_PARTS,
    FAST_PARTS,
    MOST_CONDUITS = 4 ///< The most that one transition passes through.
};

/// A clock stops here, where a float still counts short ticks.
static const float LONGEST_TIME = 1e4f;

/// Every state's weight for one group of body parts. `weights` may be the machine's `earlier` ones.
static void state_weights(const StateMachine *machine, int parts, float weights[MAX_STATES])
{
    const float alpha = smoothstep(machine->progress[parts]);
    for (int state = 0; state < MAX_STATES; state++)
        weights[state] = machine->earlier[parts][state] * (1 - alpha);
    weights[machine->state] += alpha;
}

float machine_weight(const StateMachine *machine, int state)
{
    const float alpha = smoothstep(machine->progress[NORMAL_PARTS]);
    return machine->earlier[NORMAL_PARTS][state] * (1 - alpha) + (state == machine->state ? alpha : 0);
}

static bool holds(const StateMachineDef *definition, const Transition *transition, int state,
                  const void *user)
{
    if (!(transition->from & IN(state)) || (transition->to == state && transition->from != IN(state)))
        return false;
    if (transition->at_clip_end && definition->states[state].time_left(user, state) > transition->blend_time)
        return false;
    return !transition->when || transition->when(user);
}

/// The first transition that leads from a state to one with a pose, or NULL.
static const Transition *find_transition(const StateMachineDef *definition, int state, const void *user,
                                         int conduits)
{
    for (const Transition *transition = definition->transitions;
         transition->from && conduits <= MOST_CONDUITS; transition++) {
        if (!holds(definition, transition, state, user))
            continue;
        const Transition *last = definition->states[transition->to].pose
                                     ? transition
                                     : find_transition(definition, transition->to, user, conduits + 1);
        if (last)
            return last;
    }
    return NULL;
}

static void enter(StateMachine *machine, const StateMachineDef *definition, void *user, int state)
{
    machine->previous = machine->state;
    machine->state = (uint8_t)state;
    machine->time = 0;
    if (definition->states[state].enter)
        definition->states[state].enter(user, state);
}

void machine_start(StateMachine *machine, const StateMachineDef *definition, void *user, int state)
{
    *machine = (StateMachine){.state = (uint8_t)state, .started = true, .progress = {1, 1}};
    enter(machine, definition, user, state);
}

static void take_transition(StateMachine *machine, const StateMachineDef *definition,
                            const Transition *transition, void *user, Graph *graph)
{
    const bool restarts =
        definition->states[transition->to].enter && machine_weight(machine, transition->to) > 0;
    const bool inertial = transition->inertial || restarts;
    for (int parts = NORMAL_PARTS; parts <= FAST_PARTS; parts++) {
        state_weights(machine, parts, machine->earlier[parts]);
        machine->progress[parts] = inertial ? 1 : 0;
    }
    if (inertial)
        graph_inertialize(graph, transition->blend_time);
    machine->transition = (uint8_t)(transition - definition->transitions + 1);
    enter(machine, definition, user, transition->to);
}

static void advance(StateMachine *machine, const StateMachineDef *definition, float dt)
{
    machine->time = minimum(machine->time + dt, LONGEST_TIME);
    if (!machine->transition)
        return;
    const Transition *transition = &definition->transitions[machine->transition - 1];
    const float durations[] = {transition->blend_time,
                               transition->blend_time * (1 - transition->fast_fraction)};
    for (int parts = NORMAL_PARTS; parts <= FAST_PARTS; parts++)
        machine->progress[parts] =
            durations[parts] > 0 ? minimum(machine->progress[parts] + dt / durations[parts], 1) : 1;
}

static PoseRef record(const StateMachine *machine, const StateMachineDef *definition, void *user,
                      Graph *graph)
{
    const uint8_t outer_label = graph->label;
    PoseRef result = REST_POSE;
    float totals[] = {0, 0};
    float weights[2][MAX_STATES];
    state_weights(machine, NORMAL_PARTS, weights[NORMAL_PARTS]);
    state_weights(machine, FAST_PARTS, weights[FAST_PARTS]);
    for (int state = 0; state < MAX_STATES; state++) {
        float alphas[] = {weights[NORMAL_PARTS][state], weights[FAST_PARTS][state]};
        if (alphas[NORMAL_PARTS] == 0 && alphas[FAST_PARTS] == 0)
            continue;
        for (int parts = NORMAL_PARTS; parts <= FAST_PARTS; parts++) {
            totals[parts] += alphas[parts];
            alphas[parts] = totals[parts] > 0 ? alphas[parts] / totals[parts] : 1;
        }
        graph->label = (uint8_t)(definition->first_label + state);
        const PoseRef pose = definition->states[state].pose(user, graph, state);
        result = graph_blend_masked(graph, result, pose, definition->fast_mask, alphas[FAST_PARTS],
                                    alphas[NORMAL_PARTS]);
    }
    graph->label = outer_label;
    return result;
}

PoseRef machine_update(StateMachine *machine, const StateMachineDef *definition, void *user, Graph *graph)
{
    if (!machine->started)
        machine_start(machine, definition, user, 0);
    const Transition *transition = find_transition(definition, machine->state, user, 0);
    if (transition)
        take_transition(machine, definition, transition, user, graph);
    advance(machine, definition, graph->dt);
    if (definition->states[machine->state].update)
        definition->states[machine->state].update(user, machine->state);
    return record(machine, definition, user, graph);
}

void machine_describe(const StateMachine *machine, const StateMachineDef *definition, amble_state *state)
{
    state->time = machine->time;
    state->name = definition->states[machine->state].name;
    state->previous = machine->transition ? definition->states[machine->previous].name : "";
    state->reason = machine->transition ? definition->transitions[machine->transition - 1].reason : "";
}
