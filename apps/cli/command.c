#include "cli/command.h"

#include "base/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

/// The place of a word in a list such as "walk|run", or -1.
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

static bool fail_unknown_option(const Command *command, const char *name, amble_error *error)
{
    Spelling spelling = {.given = name};
    for (int index = 0; index < option_count(command); index++)
        spelling_offer(&spelling, command->options[index].name);
    spelling_offer(&spelling, "--help");
    return FAIL(error, "unknown option \"%s\"; did you mean %s?", name, spelling.nearest);
}

/// Reads `--name`, `--name=value` or `--name value`, and says whether it took the next argument.
static bool parse_option(Call *call, const char *argument, const char *next, bool *took_next,
                         amble_error *error)
{
    const size_t length = strcspn(argument, "=");
    const char *name = arena_format(&call->arena, "%.*s", (int)length, argument);
    const int index = option_index(call->command, name);
    if (index < 0)
        return fail_unknown_option(call->command, name, error);
    const Option *option = &call->command->options[index];
    const char *earlier = call->values[index];
    if (earlier && !option->repeats)
        return FAIL(error, "%s is given twice", option->name);
    if (option->kind == OPTION_FLAG) {
        call->values[index] = "";
        return !argument[length] || FAIL(error, "%s takes no value", option->name);
    }
    *took_next = !argument[length] && next && option_index(call->command, next) < 0;
    const char *value = *took_next ? next : argument + length + (argument[length] == '=');
    call->values[index] = earlier ? arena_format(&call->arena, "%s,%s", earlier, value) : value;
    return check_value(option, value, error);
}

/// Devices do not count: several outputs may go to /dev/null.
static bool is_same_file(const char *path, const char *other_path)
{
    struct stat file, other;
    if (stat(path, &file) != 0)
        return strcmp(path, other_path) == 0;
    return S_ISREG(file.st_mode) && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

static bool check_output(const Call *call, int index, amble_error *error)
{
    const Option *options = call->command->options;
    const char *path = call->values[index];
    bool clashes = false;
    for (int i = 0; i < call->operand_count; i++)
        clashes |= is_same_file(path, call->operands[i]);
    for (int i = 0; i < option_count(call->command); i++)
        clashes |= i != index && options[i].kind == OPTION_TEXT && call->values[i] &&
                   is_same_file(path, call->values[i]);
    return !clashes ||
           FAIL(error, "%s would write over %s, which another argument names", options[index].name, path);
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
        if (option->writes && call->values[index] && !check_output(call, index, error))
            return false;
    }
    return true;
}

bool call_parse(Call *call, int count, const char *const *arguments, amble_error *error)
{
    call->values = ARENA_ARRAY(&call->arena, const char *, option_count(call->command));
    call->operands = ARENA_ARRAY(&call->arena, const char *, count);
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        bool took_next = false;
        if (options_ended || argument[0] != '-') {
            call->operands[call->operand_count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            call->wants_help = true;
            return true;
        } else if (!parse_option(call, argument, i + 1 < count ? arguments[i + 1] : NULL, &took_next,
                                 error)) {
            return false;
        }
        i += took_next;
    }
    return check_complete(call, error);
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
