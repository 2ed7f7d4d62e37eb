/// The keys of a scenario's input that make one call to the API, such as "montage". Each has a file in
/// commands/, and a row in commands.c.
#ifndef AMBLE_SCENARIO_COMMANDS_H
#define AMBLE_SCENARIO_COMMANDS_H

#include "formats/json/reader.h"

#include <amble/movement.h>

#define MAX_COORDINATE 1e7 ///< Metres from the origin, of any position in a scenario.
#define MAX_DEGREES 1e5

/// Whom a command is for.
typedef struct CommandTarget {
    const amble_pack *pack;
    const amble_context *context;
    amble_character *character;
} CommandTarget;

typedef struct CommandKey {
    const char *key;
    /// Reads the key's value, which may be JSON's null, into the document's arena.
    const void *(*read)(Field field);
    /// Makes the call. Each is first tried on a spare character, so that its error comes before any tick.
    bool (*run)(const CommandTarget *target, const void *arguments, amble_error *error);
} CommandKey;

/// One use of a key.
typedef struct ScenarioCommand {
    const CommandKey *key;
    const void *arguments;
} ScenarioCommand;

/// The commands' keys after the given ones. Both lists end with NULL.
const char *const *with_command_keys(Arena *arena, const char *const *keys);

/// Reads the commands of one entry of "input". The list ends with one that has no key.
const ScenarioCommand *commands_read(Field entry);

/// Runs such a list, which may be NULL, as far as the first that fails.
bool commands_run(const ScenarioCommand *commands, const CommandTarget *target, amble_error *error);

// For the commands' own files.

/// Reads degrees from -limit to limit, as radians.
float read_angle(Field field, float fallback, double limit);

/// Reads an AMBLE_ENDING_ value.
uint32_t read_ending(Field field);

/// Reads a list of [x, z] into the document's arena. Returns NULL if it fails.
amble_path *read_path(Field list, double height);

/// Reads seconds as the API takes a blend time: 0 is the usual time, and a negative one is no blend.
float read_blend_time(Field field);

/// Gives the index of the pack's clip with a name, or fails and suggests the nearest.
bool find_named_clip(const amble_pack *pack, const char *name, uint32_t *clip, amble_error *error);

#endif
