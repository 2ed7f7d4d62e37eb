/// Temporary files, and running the amble program as a user does.
#ifndef AMBLE_TESTS_PROGRAM_H
#define AMBLE_TESTS_PROGRAM_H

#include "formats/io/output.h"
#include "support/check.h"

#include <amble/pack.h>

/// A path in a folder that is this test's alone, and is removed when the test ends.
const char *scratch_path(Arena *arena, const char *name);

/// Writes a file there, and gives its path.
const char *scratch_file(Arena *arena, const char *name, const char *text);

/// Writes a scratch file of JSON that is spelt with single quotes.
const char *scratch_json(Arena *arena, const char *name, const char *text);

/// A whole file, which must exist. A zero follows its bytes.
Bytes read_whole(Arena *arena, const char *path);
const char *file_text(Arena *arena, const char *path);

/// The pack that the build leaves beside the program. The caller destroys it.
amble_pack *starter_pack_load(void);

typedef struct Outcome {
    int status;
    const char *output;
    const char *messages; ///< Standard error.
} Outcome;

/// `AMBLE(&arena, "inspect", path)` runs the program in the scratch folder.
#define AMBLE(arena, ...) run_program(arena, (const char *[]){AMBLE_PROGRAM, __VA_ARGS__, NULL})

Outcome run_program(Arena *arena, const char *const *arguments);

/// Fails the test, with the program's messages, unless it succeeded.
Outcome succeeded(Outcome outcome);

/// The number that follows a label in a report, which must have it.
double number_after(const char *report, const char *label);

#endif
