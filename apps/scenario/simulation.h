/// One character in the world of a scenario, driven through the public API.
#ifndef AMBLE_SCENARIO_SIMULATION_H
#define AMBLE_SCENARIO_SIMULATION_H

#include "scenario/body.h"
#include "scenario/physics.h"
#include "scenario/script.h"

#include <amble/debug.h>
#include <amble/overlay.h>
#include <amble/reload.h>

typedef struct Simulation {
    const Scenario *scenario;
    amble_pack *pack;
    amble_archetype *archetype;
    uint32_t controller;
    float *first_settings; ///< Each setting's value when the archetype was made.
    bool *is_pinned; ///< For each setting: it is kept in a switch of controllers, even if it has that value.
    amble_character *character;
    Physics *physics;
    uint32_t *bodies; ///< For each box.
    amble_context context;
    size_t recording_capacity; ///< Set it to record up to that many bytes, from the next start on.
    Script script;
    const amble_placement *destination; ///< Set it to teleport in the next tick.
    int tick_count;                     ///< Those that have run.

    // The result of the last tick.
    BodySnapshot now;
    Transform *locals;
    amble_motion motion;
    bool teleported;
    double tick_seconds; ///< What amble_tick took on the clock.
} Simulation;

/// Makes an archetype with the scenario's modules and settings, if the pack has all that the scenario names.
amble_archetype *scenario_archetype_create(const Scenario *scenario, const amble_pack *pack,
                                           uint32_t controller, amble_error *error);

/// Makes the archetype, with the scenario's settings, and the world. It takes over the pack.
/// Call simulation_close even if it fails.
bool simulation_open(Simulation *simulation, Arena *arena, const Scenario *scenario, amble_pack *pack,
                     uint32_t controller, amble_error *error);

/// Makes the world again in other physics than the built-in. Call it before simulation_start.
bool simulation_set_physics(Simulation *simulation, PhysicsCreate *create, amble_error *error);

/// Makes the character, in place of any earlier one, and goes back to time 0.
bool simulation_start(Simulation *simulation, amble_error *error);

/// Hands the character to another controller. Settings that have been changed since the start are kept.
bool simulation_switch(Simulation *simulation, uint32_t controller, amble_error *error);

/// Makes a successor with another pack and an archetype of it, and leaves the simulation as it is. Changed
/// settings are kept, as in a switch. The arena must last as long as the successor plays.
bool simulation_prepare_reload(const Simulation *simulation, Simulation *next, Arena *arena, amble_pack *pack,
                               amble_archetype *archetype, amble_losses *losses, amble_error *error);

/// Has the successor take over, and destroys the old pack.
void simulation_reload(Simulation *simulation, const Simulation *next);

/// Writes a character's present pose, and does not change it.
void character_peek(const amble_context *context, const amble_character *character, const amble_pose *pose);

/// Runs one tick. A NULL input is the scenario's.
void simulation_tick(Simulation *simulation, const amble_input *input);

/// Counts a tick, and moves the boxes to its end.
void simulation_advance_world(Simulation *simulation);

/// Fills `motion` and all of `now` but its time and its pose from the character.
void simulation_read(Simulation *simulation);

void simulation_close(Simulation *simulation);

/// "ground", "air", "traverse", "roll", "ragdoll", "getup" or "slide".
const char *simulation_mode(const Simulation *simulation);

/// "matching", "layered" or "distance"; NULL past the last.
const char *controller_name(uint32_t controller);

int setting_count(void);

const char *playing_clip_name(const amble_pack *pack, const amble_playing *playing);

/// The controller's state and how it came there, or else the newest clip, such as "3.25 s in Jog2 (runs)".
/// Empty if none plays.
const char *simulation_state(Arena *arena, const Simulation *simulation);

#endif
