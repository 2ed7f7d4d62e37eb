/// A controller makes the base pose, and says which way the capsule should face.
///
/// Its state is zeroed whenever it starts afresh: at first, after an action, and at a change of controller,
/// perhaps in mid-stride. Its phase hooks also run while an action has the character.
#ifndef AMBLE_CONTROLLERS_CONTROLLER_H
#define AMBLE_CONTROLLERS_CONTROLLER_H

#include "actions/action.h"
#include "graph/validate.h"
#include "locomotion/facing.h"

/// A controller's own default for a shared setting, in the setting's unit.
typedef struct Preset {
    const char *name;
    float value;
} Preset;

typedef struct Controller {
    Module module;
    uint32_t number;       ///< Its AMBLE_CONTROLLER_ value.
    const Preset *presets; ///< Ends with a row that has no name. May be NULL.
    bool shares_setup;     ///< Its setup suits every body that plays the same clips.

    /// Tells its zeroed state the phase of the gait at which a reload found the character. It may be NULL for
    /// a controller that starts from the last pose's feet.
    void (*resume)(void *cosmetic, float phase);

    // The move pass.

    /// Changes one move's copy of the mover's settings and intent. May be NULL.
    void (*modify_movement)(const ModuleData *module, const Tick *tick, MoverSettings *settings,
                            MoverIntent *intent);

    /// The movement curves that `modify_movement` applies, for stop prediction. NULL is the pack's.
    MovementCurves (*curves)(const void *settings, const Tick *tick);

    /// Whether these settings let its clips move the capsule, so that no tick may be skipped. May be NULL.
    bool (*uses_root_motion)(const void *settings);

    /// If so: returns true, with a velocity in the world, to move the capsule instead of the stick.
    bool (*root_motion_velocity)(const ModuleData *module, const Tick *tick, Vec3 *velocity);

    /// Says how to turn the capsule, after the built-in mover has moved it.
    FacingRule (*facing)(const ModuleData *module, const Tick *tick);

    // The animate pass.

    /// Records the base pose, and fills in what it wants of the root and the modifiers.
    PoseRef (*record)(const ModuleData *module, const Tick *tick, Graph *graph, PostProcess *post);

    // The debugger.

    /// Names a pose task's label, which may be any byte.
    const char *(*label)(const void *setup, int label);

    /// Tells where its state machine is, from its cosmetic state. May be NULL.
    void (*describe)(const void *cosmetic, amble_state *out);
} Controller;

#endif
