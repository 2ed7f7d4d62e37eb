/// What a controller is: a way to turn the capsule and to make the base pose.
#ifndef AMBLE_CONTROLLERS_CONTROLLER_H
#define AMBLE_CONTROLLERS_CONTROLLER_H

#include "body/body.h"
#include "graph/validate.h"

/// What a controller's hooks work on. Each controller knows the types behind the first three.
typedef struct Control {
    const void *settings;
    const void *setup; ///< What it has made from the pack. Shared, and read-only in a tick.
    void *state; ///< Plain bytes in the character, zeroed at first and at a switch, perhaps in mid-stride.
    const Body *body;
    const Tick *tick;
} Control;

/// A controller's own default for a shared setting, in the setting's unit.
typedef struct Preset {
    const char *name;
    float value;
} Preset;

typedef struct Controller {
    size_t setup_size;
    size_t state_size;

    /// Fills a zeroed setup. `release`, which may be NULL, is called whether or not it succeeds.
    bool (*prepare)(void *setup, const RigBinding *rig, const amble_allocator *allocator, amble_error *error);
    void (*release)(void *setup, const amble_allocator *allocator);

    /// Changes one move's copy of the mover's settings and intent. May be NULL.
    void (*tune)(const Control *control, MoverSettings *settings, MoverIntent *intent);

    /// Returns true, with a velocity in the world, to move the capsule in place of the stick. May be NULL.
    bool (*drive)(const Control *control, Vec3 *velocity);

    /// Whether, with these settings, what it plays can move the capsule. NULL if `drive` is.
    bool (*may_drive)(const void *settings);

    /// The capsule's new yaw, after the built-in mover has moved it.
    float (*face)(const Control *control);

    /// Records the base pose.
    PoseRef (*record)(const Control *control, Graph *graph, PostProcess *post);

    /// Looks at the resolved tick, and decides what the next will play. May be NULL.
    void (*review)(const Control *control);

    /// Names every field of the state that is not a float, with its range.
    void (*validator)(Validator *validator, const void *setup, const void *state);

    /// Names an operation's label, which may be any byte.
    const char *(*label)(const void *setup, int label);

    /// Tells where its state machine is. May be NULL.
    void (*describe)(const void *state, amble_state *out);

    const Preset *presets; ///< Ends with a row that has no name. May be NULL.
} Controller;

#endif
