/// A game's own module, of <amble/module.h>, wrapped in a descriptor like the built-in ones'.
///
/// Nothing that such a module hands over is trusted: its state may have come from a forged snapshot.
#ifndef AMBLE_GAME_GAME_MODULE_H
#define AMBLE_GAME_GAME_MODULE_H

#include "actions/action.h"

#include <amble/module.h>

/// It is its own ModuleData.setup.
typedef struct GameModule {
    Action action; ///< A modifier uses only its `module`.
    amble_module desc;
    Setting settings[AMBLE_MAX_MODULE_SETTINGS + 1];
    void *setup; ///< What the game's `create` made.
} GameModule;

/// What a module did wrong.
typedef enum Fault {
    FAULT_NONE,
    FAULT_WRONG_HOOK,
    FAULT_CLIP,
    FAULT_JOINT,
    FAULT_LIMB,
    FAULT_EVENT,
    FAULT_POSE,
    FAULT_POSE_COUNT,
    FAULT_TIME,
    FAULT_ROTATION,
    FAULT_POSITION,
    FAULT_MOTION,
    FAULT_COUNT
} Fault;

/// What Amble keeps at the start of the module's cosmetic state.
typedef struct GameModuleState {
    uint32_t fault;          ///< The latest Fault.
    uint32_t pending_events; ///< A bit for each event of the move pass that has yet to be given.
} GameModuleState;

/// Which of a module's hooks is running. Each call lists those that may make it.
typedef enum Hook {
    HOOK_CREATE = 1 << 0,
    HOOK_BEGIN = 1 << 1,
    HOOK_MOVE = 1 << 2,
    HOOK_ANIMATE = 1 << 3,
    HOOK_UPDATE = 1 << 4,
    HOOK_AFTER_IK = 1 << 5,
    HOOK_GOALS = 1 << 6,
    HOOKS_OF_MOVE_PASS = HOOK_BEGIN | HOOK_MOVE,
    HOOKS_OF_EVALUATE_PASS = HOOK_AFTER_IK | HOOK_GOALS,
    HOOKS_OF_TICK = HOOKS_OF_MOVE_PASS | HOOK_ANIMATE | HOOK_UPDATE | HOOKS_OF_EVALUATE_PASS
} Hook;

struct amble_module_call {
    Hook hook;
    const GameModule *module;
    GameModuleState *state;
    const RigBinding *rig;

    // In `create`.
    const amble_allocator *allocator;
    Pose *spare;

    // In a tick.
    const Tick *tick;
    uint32_t index;              ///< The module's, in the archetype's list.
    const ActionContext *action; ///< In the move pass.
    bool has_moved;

    // In `animate`.
    Graph *graph;
    Player *player;
    int pose_count;                            ///< Besides the rest pose.
    PoseRef poses[AMBLE_MAX_MODULE_POSES + 1]; ///< By the numbers that the module has been given.
};

/// Checks a game's descriptor, and wraps it. The wrapper must not move afterward.
bool game_module_wrap(GameModule *module, const amble_module *given, amble_error *error);

/// Runs the game's `create`. The allocator is a Region's.
bool game_module_create(GameModule *module, const RigBinding *rig, const amble_allocator *allocator,
                        amble_error *error);

/// Points a wrapper's hooks at the game's (hooks.c).
void game_module_connect(GameModule *module);

/// The module's memory as the game sees it.
amble_module_data game_module_data(const ModuleData *data, const ActionState *action);

// These two need no cosmetic state: the game's hook is shown a fresh one.

/// Whether the game's `validate` accepts some gameplay state.
bool game_module_accepts(const ModuleData *data);

/// Has the game's `upgrade` fill the zeroed gameplay state. If it cannot, the state is left zeroed.
bool game_module_upgrade(const ModuleData *data, uint32_t old_version, const void *old, uint32_t old_size);

/// Notes the fault unless the condition holds, and returns the condition.
static inline bool call_require(amble_module_call *call, bool holds, Fault fault)
{
    if (!holds)
        call->state->fault = fault;
    return holds;
}

/// Whether one of those hooks is running.
static inline bool call_is_in(amble_module_call *call, uint32_t hooks)
{
    return call_require(call, call->hook & hooks, FAULT_WRONG_HOOK);
}

/// The task behind a pose number that the module has been given.
static inline PoseRef call_pose(amble_module_call *call, int32_t pose)
{
    return call_require(call, pose >= 0 && pose <= call->pose_count, FAULT_POSE) ? call->poses[pose]
                                                                                 : REST_POSE;
}

/// Stands in a module's event for its `foot`, if the move pass gave it. A sender passes those on.
enum {
    FROM_MOVE_PASS = 1
};

/// Adds one of the module's events to this tick's.
static inline void call_give_event(const amble_module_call *call, uint32_t index)
{
    events_add(call->tick->events, (Event){.kind = AMBLE_EVENT_MODULE,
                                           .foot = call->hook == HOOK_MOVE ? FROM_MOVE_PASS : 0,
                                           .surface = index,
                                           .body = call->index});
}

/// Returns false, and names the module and the cause, if there has been a fault.
bool game_module_check(const GameModule *module, const GameModuleState *state, amble_error *error);

#endif
