/// A command of the amble program: a table of options, and a function to run.
///
/// To add one, define `const Command NAME_COMMAND` in cli/name_command.c and list it in cli/commands.h.
#ifndef AMBLE_CLI_COMMAND_H
#define AMBLE_CLI_COMMAND_H

#include "cli/file_kinds.h"
#include "core/starter/style.h"
#include "core/support/arena.h"

#include <amble/pack.h>

enum {
    EXIT_BAD_INPUT = 1,
    EXIT_WRONG_CALL = 2
};

typedef enum OptionKind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_CHOICE, ///< One of the words in its `value`, such as "walk|run".
    OPTION_NUMBER,
    OPTION_INTEGER,
} OptionKind;

typedef struct Option {
    const char *name; ///< Such as "--pack". A table ends with a row that has none.
    OptionKind kind;
    bool required;
    bool repeats;           ///< It may be given again, and its values are then joined by commas.
    bool reads;             ///< It names an input file, as every operand does.
    const FileKind *writes; ///< What it names, if that is an output. The table then needs FORCE_OPTION.
    const char *value;      ///< What --help calls its value, such as "FILE".
    const char *help;
    const char *alias; ///< Such as "-o".
    double low;        ///< A number's range.
    double high;
} Option;

/// The rows that several commands share.
// clang-format off
#define PACK_OPTION                                                         \
    {.name = "--pack", .kind = OPTION_TEXT, .value = "FILE", .reads = true, \
     .help = "The pack to use, in place of the starter character"},         \
    {.name = "--body", .kind = OPTION_TEXT, .value = "FILE", .reads = true, \
     .help = "A body, or another pack, to play that pack's clips"}
// clang-format on

#define STYLE_OPTION                                                              \
    {                                                                             \
        .name = "--style", .kind = OPTION_CHOICE, .value = STARTER_STYLE_CHOICES, \
        .help = "How the starter clips stand and move"                            \
    }

/// Those that say what to bake.
// clang-format off
#define BAKE_OPTIONS                                                                                  \
    {.name = "--character", .kind = OPTION_TEXT, .value = "FILE", .reads = true,                      \
     .help = "The skeleton and mesh to animate; by default the sources' own"},                        \
    STYLE_OPTION,                                                                                     \
    {.name = "--no-character-clips", .help = "Leave out the animations in the character's own file"}, \
    {.name = "--no-starter-clips", .help = "Use your clips alone, and fill no gaps"},                 \
    {.name = "--no-mirror", .help = "Add no mirror images of the sources' clips"}
// clang-format on

#define TRACE_OPTION                                                                         \
    {                                                                                        \
        .name = "--trace", .kind = OPTION_TEXT, .value = "OUT.jsonl", .writes = &TRACE_FILE, \
        .help = "Write every joint's position in every tick"                                 \
    }

#define FORCE_OPTION                                                                         \
    {                                                                                        \
        .name = "--force", .kind = OPTION_FLAG,                                              \
        .help = "Let an output replace a file that is read-only, or that is not Amble's own" \
    }

#define OUTSIDE_FILES_OPTION                                                   \
    {                                                                          \
        .name = "--allow-outside-files", .kind = OPTION_FLAG,                  \
        .help = "Let a model read buffers and textures outside its own folder" \
    }

/// One run of a command, with its arguments already checked against the table.
typedef struct Call {
    const struct Command *command;
    const char *program; ///< The program's own path, as it was called.
    const char **operands;
    int operand_count;
    const char **values; ///< For each option: its text, or NULL if it was not given.
    FILE *report;        ///< For what it prints: standard output, or standard error if an output goes there.
    bool wants_help;
    bool is_wrong; ///< Set it before failing if the call is at fault, and not the input.
    Arena arena;   ///< Freed after the command.
} Call;

typedef struct Command {
    const char *name;
    const char *summary;  ///< One line, for the list of commands.
    const char *operands; ///< As --help shows them, such as "FILE" or "[SOURCE...]".
    int least_operands;
    int most_operands;
    const char *details; ///< Paragraphs for --help, each line ended by a newline.
    const Option *options;
    bool (*run)(Call *call, amble_error *error); ///< The program prints the error.
} Command;

/// `return WRONG_CALL(call, error, "--frames needs --screenshot");` ends with exit status 2.
#define WRONG_CALL(call, error, ...) ((call)->is_wrong = true, FAIL(error, __VA_ARGS__))

/// Fills the call from the arguments after the command's name.
bool call_parse(Call *call, int count, const char *const *arguments, amble_error *error);

/// Claims the files that the arguments name, and checks that each output may be written.
bool call_claim_files(Call *call, amble_error *error);

/// Claims and checks an output that no argument names in full.
bool call_claim_output(Call *call, const char *path, const FileKind *kind, amble_error *error);

/// An option's value by its name, which must be in the command's table.
const char *call_text(const Call *call, const char *name); ///< NULL if it was not given.
bool call_has(const Call *call, const char *name);
double call_number(const Call *call, const char *name, double fallback);
int call_choice(const Call *call, const char *name, int fallback); ///< The word's index.

/// A path that runs this program again.
const char *call_program_path(Call *call);

/// NULL if that pack is missing.
const char *call_starter_path(Call *call, amble_error *error);

/// Loads the pack that --pack names, or else the starter pack, on any --body. The caller destroys it.
amble_pack *call_open_pack(Call *call, amble_error *error);

/// Loads the mannequin with a ponytail and a skirt, or returns NULL if the build has not made it.
amble_pack *call_open_dressed_pack(Call *call);

void command_write_help(const Command *command, FILE *stream);

#endif
