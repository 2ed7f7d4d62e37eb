/// State machines that hold a weight for each state, so that a transition can be interrupted at any time.
///
/// A StateMachineDef is a constant table of states and transitions. Its hooks get machine_update's `user`.
#ifndef AMBLE_GRAPH_STATE_MACHINE_H
#define AMBLE_GRAPH_STATE_MACHINE_H

#include "graph/graph.h"

#include <amble/debug.h>

enum {
    MAX_STATES = 14 ///< Conduits do not count, if they come last.
};

/// A set of states, for a transition's `from`. Several of them make an alias.
#define IN(state) (1u << (state))

/// A state with no pose is a *conduit*: a transition leads into it only if another leads out at once.
typedef struct State {
    const char *name;

    /// Records the pose. It is called for every state that has weight, also while it fades out.
    PoseRef (*pose)(void *user, Graph *graph, int state);

    /// The rest may be NULL. `enter` restarts a state, so one that still has weight is inertialized.
    void (*enter)(void *user, int state);
    void (*update)(void *user, int state);           ///< For the present state alone, after any transition.
    float (*time_left)(const void *user, int state); ///< Seconds left of its clip, for `at_clip_end`.
} State;

typedef struct Transition {
    uint32_t from; ///< A transition whose only source is its target re-enters it; an alias never does.
    int to;
    bool (*when)(const void *user); ///< NULL is always.
    const char *reason;
    float blend_time;
    bool inertial;       ///< Switches at once, and leaves the blend to inertialization.
    bool at_clip_end;    ///< Also waits until the time left is the blend time.
    float fast_fraction; ///< The fraction of the blend time by which the `fast_mask` parts finish early.
} Transition;

typedef struct StateMachineDef {
    const State *states;           ///< A machine starts in the first.
    const Transition *transitions; ///< In priority order, ended by one with no `from`.
    BoneMask fast_mask;            ///< The body parts that a transition may blend faster.
    int first_label;               ///< A state's tasks are labelled with this plus its number.
} StateMachineDef;

/// Plain bytes, zeroed at first.
typedef struct StateMachine {
    uint8_t state;
    uint8_t previous;
    uint8_t transition; ///< One more than the index of the last that fired; after a conduit, the way out.
    bool started;
    float time;                   ///< Seconds in this state.
    float progress[2];            ///< The blend's, from 0 to 1: for most of the body and for the fast parts.
    float earlier[2][MAX_STATES]; ///< The states' weights when the blend began.
} StateMachine;

/// Takes the first transition that holds, runs the hooks, advances the blend and records the pose.
PoseRef machine_update(StateMachine *machine, const StateMachineDef *definition, void *user, Graph *graph);

/// Puts a machine in a state at once, with no blend, and runs the state's `enter`.
void machine_start(StateMachine *machine, const StateMachineDef *definition, void *user, int state);

float machine_weight(const StateMachine *machine, int state);

void machine_describe(const StateMachine *machine, const StateMachineDef *definition, amble_state *state);

#endif
