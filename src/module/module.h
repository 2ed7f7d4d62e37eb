/// The descriptor that every controller, action and modifier starts with.
///
/// An archetype has a list of modules (character/modules.c). It holds each one's settings and setup, and
/// gives each one room in every character. docs/architecture.md says how to add one.
#ifndef AMBLE_MODULE_MODULE_H
#define AMBLE_MODULE_MODULE_H

#include "base/settings.h"
#include "base/validator.h"
#include "module/local_state.h"
#include "module/tick.h"

enum {
    MAX_MODULES = 48 ///< In an archetype: up to 32 that are built in, and 16 of the game's.
};

/// The points of a tick that a module can hook, in order. Within a phase, modules run in the list's order.
/// The evaluate pass has a `tick->edit` (modifiers/modifier.h), and a server may skip that pass.
typedef enum Phase {
    // The animate pass: no bones.
    PHASE_PRE_UPDATE,  ///< Before the controller chooses what plays.
    PHASE_POST_UPDATE, ///< Clocks, curves and the visible root have advanced, and the PostProcess is set.

    // The evaluate pass, with the pose relative to the clips' root.
    PHASE_BASE_POSE, ///< Change or replace the sampled pose, before inertialization.
    PHASE_LAYERS,    ///< Layer other poses over it.

    // The evaluate pass, in character space.
    PHASE_SPINE_GOALS, ///< Set goals for the pelvis, the chest and the head. The spine is then solved.
    PHASE_LIMB_GOALS,  ///< Set goals for the feet and the hands. A far LOD fades this phase out.
    PHASE_CONTACTS,    ///< Fit those goals to what an action touches. The limbs are then solved.
    PHASE_POST_IK,     ///< Read the solved pose, or edit joints that IK leaves alone.
    PHASE_COUNT
} Phase;

/// One module's memory, for one character. Each module knows the types behind the pointers.
typedef struct ModuleData {
    const void *settings;
    const void *setup; ///< What `create` made from the pack. All of an archetype's characters share it.
    void *gameplay;    ///< State that decides where the capsule goes. Only the move pass writes it.
    void *cosmetic;    ///< State that only the pose depends on.
    uint32_t index;    ///< In the archetype's list.
} ModuleData;

/// The character has been moved and turned at once.
typedef struct Teleport {
    Point from;
    Point to;
    float yaw_delta;
    uint32_t is_pending; ///< In a character: the modules have yet to be told.
} Teleport;

typedef enum ModuleKind {
    MODULE_MODIFIER,
    MODULE_ACTION,    ///< The first member of an Action.
    MODULE_CONTROLLER ///< The first member of a Controller.
} ModuleKind;

struct Reload;

/// Only the name is required. State of either kind is plain bytes with no pointers or padding, zero at first.
typedef struct Module {
    const char *name;
    ModuleKind kind;
    const Setting *settings; ///< Describes the floats in a struct of `settings_size` bytes.
    size_t settings_size;
    size_t setup_size;
    size_t gameplay_size;
    size_t cosmetic_size;
    const StateField *fields; ///< Describes every byte of the gameplay state.

    /// Fills a zeroed setup, and any settings that the table lacks. The archetype frees what it allocates.
    bool (*create)(void *setup, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error);

    void (*hooks[PHASE_COUNT])(const ModuleData *module, const Tick *tick);

    /// Takes along whatever is kept in world positions or directions. It runs at the start of the next pass.
    void (*teleport)(const ModuleData *module, const Teleport *teleport);

    /// Forgets what is known about the last pose, because poses or limb IK have been skipped.
    void (*reset)(const ModuleData *module);
    bool follows_physics; ///< It works on a ragdoll's poses as on any others, so they do not reset it.

    /// Names each cosmetic field that is not a float, with its range, so that snapshots can be checked.
    void (*validate)(const ModuleData *module, Validator *validator);

    /// Names the local fields in a copy of the gameplay state. `is_owner` says that this action is active.
    void (*keep_local)(void *gameplay, bool is_owner, const LocalState *local);

    /// Renumbers cosmetic state that has been copied from another pack's character (module/reload.h). If it
    /// returns false the state is zeroed. State that refers to nothing in the pack needs no hook.
    bool (*reload)(const ModuleData *module, const struct Reload *reload);

    /// Checks the settings that the table lacks, when they come from a recording.
    bool (*check_settings)(const void *settings, const void *setup);
} Module;

#endif
