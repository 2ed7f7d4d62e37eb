// The amble program's entry point: finds the command, parses its arguments and runs it.
#include "base/spelling.h"
#include "cli/command.h"
#include "core/support/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define COMMAND(name) extern const Command name;
#include "cli/commands.h"
#undef COMMAND

#define COMMAND(name) &(name),
static const Command *const COMMANDS[] = {
#include "cli/commands.h"
    NULL,
};

static void write_overview(FILE *stream)
{
    fputs("Usage: amble COMMAND [ARGUMENT...]\n\n"
          "Bakes a character and its clips into a pack, and tries the pack out.\n\n"
          "Commands:\n",
          stream);
    for (const Command *const *command = COMMANDS; *command; command++)
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\n`amble COMMAND --help` describes one, and `amble --version` gives the version.\n"
          "The exit status is 0 for success, 1 for bad input and 2 for a wrong call.\n",
          stream);
}

static const Command *find_command(const char *name, amble_error *error)
{
    Spelling spelling = {.given = name};
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        spelling_offer(&spelling, (*command)->name);
    }
    spelling_offer(&spelling, "--help");
    spelling_offer(&spelling, "--version");
    error_write(error, "unknown command \"%s\"; did you mean %s?", name, spelling.nearest);
    return NULL;
}

static bool run(Call *call, int count, const char *const *arguments, amble_error *error)
{
    const char *name = arguments[0];
    if (strcmp(name, "--version") == 0) {
        puts("amble " AMBLE_VERSION);
        return true;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        if (count > 1)
            return run(call, 2, (const char *[]){arguments[1], "--help"}, error);
        write_overview(stdout);
        return true;
    }
    call->command = find_command(name, error);
    if (!call->command || !call_parse(call, count - 1, arguments + 1, error)) {
        call->is_wrong = true;
        return false;
    }
    if (!call->wants_help)
        return call_claim_files(call, error) && call->command->run(call, error);
    command_write_help(call->command, stdout);
    return true;
}

/// jansson would otherwise leave out of a document whatever it has no room for.
static void *allocate_or_exit(size_t size)
{
    void *block = malloc(size);
    if (!block)
        exit_out_of_memory(1, size);
    return block;
}

int main(int count, char **arguments)
{
    if (count < 2) {
        write_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    json_set_alloc_funcs(allocate_or_exit, free);
    Call call = {.program = arguments[0]};
    amble_error error = {""};
    bool done = run(&call, count - 1, (const char *const *)arguments + 1, &error);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = FAIL(&error, "the standard output cannot be written");
    if (!done)
        fprintf(stderr, "amble: %s\n", text_printable(&call.arena, error.message));
    if (!done && call.is_wrong && call.command)
        fprintf(stderr, "See `amble %s --help`.\n", call.command->name);
    arena_free(&call.arena);
    return done ? EXIT_SUCCESS : call.is_wrong ? EXIT_WRONG_CALL : EXIT_BAD_INPUT;
}
