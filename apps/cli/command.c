#include "cli/command.h"

#include "base/spelling.h"
#include "formats/io/claim.h"
#include "formats/io/destination.h"
#include "formats/io/output.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    OPERAND = 1,     ///< What getopt_long gives for an argument that is no option.
    FIRST_ROW = 256, ///< What it gives for the first row of a table, by its long name.
};

static int option_count(const Command *command)
{
    int count = 0;
    while (command->options && command->options[count].name)
        count++;
    return count;
}

/// The row of the option with that name or alias, or -1.
static int option_index(const Command *command, const char *name)
{
    for (int index = 0; index < option_count(command); index++) {
        const Option *option = &command->options[index];
        if (strcmp(option->name, name) == 0 || (option->alias && strcmp(option->alias, name) == 0))
            return index;
    }
    return -1;
}

/// The index of a word in a list such as "walk|run", or -1.
static int choice_index(const char *choices, const char *word)
{
    for (int index = 0;; index++) {
        const size_t length = strcspn(choices, "|");
        if (length == strlen(word) && strncmp(choices, word, length) == 0)
            return index;
        if (!choices[length])
            return -1;
        choices += length + 1;
    }
}

static bool check_value(const Option *option, const char *text, amble_error *error)
{
    if (!text[0])
        return FAIL(error, "%s needs a value: %s", option->name, option->value);
    if (option->kind == OPTION_CHOICE && choice_index(option->value, text) < 0)
        return FAIL(error, "%s is \"%s\", but must be %s", option->name, text, option->value);
    if (option->kind != OPTION_NUMBER && option->kind != OPTION_INTEGER)
        return true;
    char *end;
    const double number = strtod(text, &end);
    const bool whole = option->kind == OPTION_INTEGER;
    if (*end || !(number >= option->low && number <= option->high) || (whole && number != floor(number)))
        return FAIL(error, "%s is \"%s\", but must be a %snumber from %.10g to %.10g", option->name, text,
                    whole ? "whole " : "", option->low, option->high);
    return true;
}

/// A command's table as getopt_long takes it.
typedef struct Syntax {
    const char *letters;
    struct option *words;
} Syntax;

static Syntax syntax_of(Call *call)
{
    const int count = option_count(call->command);
    // The first two marks ask for operands in their places, and for a missing value to be told apart.
    Syntax syntax = {"-:h", ARENA_ARRAY(&call->arena, struct option, count + 2)};
    for (int index = 0; index < count; index++) {
        const Option *option = &call->command->options[index];
        const bool has_value = option->kind != OPTION_FLAG;
        syntax.words[index] =
            (struct option){option->name + strlen("--"), has_value ? required_argument : no_argument, NULL,
                            FIRST_ROW + index};
        if (option->alias)
            syntax.letters =
                arena_format(&call->arena, "%s%c%s", syntax.letters, option->alias[1], has_value ? ":" : "");
    }
    syntax.words[count] = (struct option){"help", no_argument, NULL, 'h'};
    return syntax;
}

/// The row for one of getopt_long's codes, or -1.
static int row_of(const Command *command, int code)
{
    return code >= FIRST_ROW ? code - FIRST_ROW : option_index(command, (const char[]){'-', (char)code, 0});
}

/// Says why getopt_long refused an argument.
static bool fail_option(Call *call, const char *argument, amble_error *error)
{
    const Command *command = call->command;
    const int row = row_of(command, optopt);
    if (optopt == 'h' || (row >= 0 && command->options[row].kind == OPTION_FLAG))
        return FAIL(error, "%s takes no value", row >= 0 ? command->options[row].name : "--help");
    if (row >= 0)
        return check_value(&command->options[row], "", error);
    Spelling spelling = {.given = arena_format(&call->arena, "%.*s", (int)strcspn(argument, "="), argument)};
    for (int index = 0; index < option_count(command); index++)
        spelling_offer(&spelling, command->options[index].name);
    spelling_offer(&spelling, "--help");
    return FAIL(error, "unknown option \"%s\"; did you mean %s?", spelling.given, spelling.nearest);
}

/// Stores the option that getopt_long has just found in an argument.
static bool take_option(Call *call, int row, const char *argument, amble_error *error)
{
    const Option *option = &call->command->options[row];
    const char *earlier = call->values[row];
    if (earlier && !option->repeats)
        return FAIL(error, "%s is given twice", option->name);
    if (option->kind == OPTION_FLAG) {
        call->values[row] = "";
        return true;
    }
    // `-o=FILE` is as `--output=FILE`, and in `-o --quiet` the value has been forgotten.
    const char *value = optarg + (optarg == argument + strlen("-o") && optarg[0] == '=');
    if (!strchr(argument, '=') && option_index(call->command, value) >= 0)
        value = "";
    call->values[row] = earlier ? arena_format(&call->arena, "%s,%s", earlier, value) : value;
    return check_value(option, value, error);
}

static bool check_complete(const Call *call, amble_error *error)
{
    const Command *command = call->command;
    if (call->operand_count < command->least_operands)
        return FAIL(error, "%s is missing", command->operands);
    if (call->operand_count > command->most_operands)
        return FAIL(error, "\"%s\" is one argument too many", call->operands[command->most_operands]);
    for (int index = 0; index < option_count(command); index++) {
        const Option *option = &command->options[index];
        if (option->required && !call->values[index])
            return FAIL(error, "%s %s is missing", option->name, option->value);
    }
    return true;
}

bool call_parse(Call *call, int count, const char *const *arguments, amble_error *error)
{
    call->values = ARENA_ARRAY(&call->arena, const char *, option_count(call->command));
    call->operands = ARENA_ARRAY(&call->arena, const char *, count);
    call->report = stdout;
    const Syntax syntax = syntax_of(call);
    // getopt_long starts after the program's name, and starts anew when optind is 0.
    const char **words = ARENA_ARRAY(&call->arena, const char *, count + 2);
    words[0] = call->command->name;
    memcpy(words + 1, arguments, (size_t)count * sizeof *words);
    optind = 0;
    for (const char *word = words[1];; word = words[optind]) {
        const int code = getopt_long(count + 1, (char *const *)words, syntax.letters, syntax.words, NULL);
        call->wants_help = code == 'h';
        if (code == -1 || call->wants_help)
            break;
        if (code == '?' || code == ':')
            return fail_option(call, word, error);
        if (code == OPERAND)
            call->operands[call->operand_count++] = optarg;
        else if (!take_option(call, row_of(call->command, code), word, error))
            return false;
    }
    while (optind <= count)
        call->operands[call->operand_count++] = words[optind++];
    return call->wants_help || check_complete(call, error);
}

bool call_claim_output(Call *call, const char *path, const FileKind *kind, amble_error *error)
{
    call->is_wrong = !claim_output(path, error);
    Destination destination;
    if (destination_find(path, &destination, NULL) && destination.descriptor == STDOUT_FILENO)
        call->report = stderr;
    return !call->is_wrong && may_write(path, kind, call_has(call, "--force"), error);
}

bool call_claim_files(Call *call, amble_error *error)
{
    const Option *options = call->command->options;
    const int count = option_count(call->command);
    bool claimed = true;
    for (int i = 0; i < call->operand_count; i++)
        claimed = claimed && claim_input(call->operands[i], error);
    for (int row = 0; row < count; row++)
        if (options[row].reads && call->values[row])
            claimed = claimed && claim_input(call->values[row], error);
    for (int row = 0; row < count; row++)
        if (options[row].writes && call->values[row])
            claimed = claimed && call_claim_output(call, call->values[row], options[row].writes, error);
    return claimed;
}

const char *call_text(const Call *call, const char *name)
{
    const int index = option_index(call->command, name);
    if (index < 0) {
        fprintf(stderr, "amble: the table of \"%s\" lacks %s\n", call->command->name, name);
        abort();
    }
    return call->values[index];
}

bool call_has(const Call *call, const char *name)
{
    return call_text(call, name) != NULL;
}

double call_number(const Call *call, const char *name, double fallback)
{
    const char *text = call_text(call, name);
    return text ? strtod(text, NULL) : fallback;
}

int call_choice(const Call *call, const char *name, int fallback)
{
    const char *text = call_text(call, name);
    return text ? choice_index(call->command->options[option_index(call->command, name)].value, text)
                : fallback;
}

static void write_option_help(const Option *option, FILE *stream)
{
    const int help_column = 28;
    int width = fprintf(stream, "  %s%s%s", option->alias ? option->alias : "", option->alias ? ", " : "",
                        option->name);
    if (option->kind != OPTION_FLAG)
        width += fprintf(stream, " %s", option->value);
    if (width + 2 > help_column) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", help_column - width, "", option->help);
}

void command_write_help(const Command *command, FILE *stream)
{
    fprintf(stream, "Usage: amble %s", command->name);
    if (command->operands && command->operands[0])
        fprintf(stream, " %s", command->operands);
    for (int index = 0; index < option_count(command); index++) {
        const Option *option = &command->options[index];
        if (option->required)
            fprintf(stream, " %s %s", option->alias ? option->alias : option->name, option->value);
    }
    fprintf(stream, " [OPTION...]\n\n%s.\n\n", command->summary);
    if (command->details)
        fprintf(stream, "%s\n", command->details);
    fputs("Options:\n", stream);
    for (int index = 0; index < option_count(command); index++)
        write_option_help(&command->options[index], stream);
    write_option_help(&(Option){.name = "--help", .alias = "-h", .help = "Show this help"}, stream);
}
