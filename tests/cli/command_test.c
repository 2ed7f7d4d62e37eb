// Tests of parsing and checking a command's arguments.
#include "cli/command.h"
#include "support/program.h"

#include <stdlib.h>

static const Command TRY = {
    .name = "try",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const Option[]){
            {.name = "--output", .alias = "-o", .kind = OPTION_TEXT, .value = "FILE"},
            {.name = "--gait", .kind = OPTION_CHOICE, .value = "walk|run"},
            {.name = "--frames", .kind = OPTION_INTEGER, .value = "N", .low = -5, .high = 5},
            {.name = "--json"},
            {0},
        },
};

static bool parse(Call *call, const char *const *arguments, amble_error *error)
{
    int count = 0;
    while (arguments[count])
        count++;
    *call = (Call){.command = &TRY};
    return call_parse(call, count, arguments, error);
}

Test(command, options_come_in_any_order_and_form)
{
    Call call;
    CHECK(parse(&call, (const char *[]){"--frames", "-3", "--gait=run", "-o", "a=b", "--", "--json", NULL},
                NULL));
    CHECK(call_number(&call, "--frames", 0) == -3 && call_choice(&call, "--gait", 0) == 1);
    CHECK(!call_has(&call, "--json"));
    CHECK_TEXT(call_text(&call, "--output"), "a=b");
    CHECK_TEXT(call.operands[0], "--json");
    arena_free(&call.arena);

    setenv("POSIXLY_CORRECT", "1", 1);
    const char *const forms[][2] = {
        {"-o=b", "b"}, {"-ob", "b"}, {"--output==b", "=b"}, {"--output=--json", "--json"}};
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        CHECK(parse(&call, (const char *[]){"a", forms[i][0], "--json", NULL}, NULL));
        CHECK(call.operand_count == 1 && call_has(&call, "--json"));
        CHECK_TEXT(call_text(&call, "--output"), forms[i][1]);
        arena_free(&call.arena);
    }
}

Test(command, a_wrong_call_says_what_is_wrong)
{
    const struct {
        const char *arguments[5];
        const char *message;
    } cases[] = {
        {{"a", "--farmes", "1"}, "did you mean --frames?"},
        {{"a", "--frames", "1.5"}, "a whole number from -5 to 5"},
        {{"a", "--frames", "nan"}, "a whole number"},
        {{"a", "--frames", "2x"}, "a whole number"},
        {{"a", "--gait", "ru"}, "must be walk|run"},
        {{"a", "-json"}, "unknown option \"-json\"; did you mean --json?"},
        {{"a", "--gait"}, "--gait needs a value"},
        {{"a", "-o"}, "--output needs a value"},
        {{"a", "-o", "--json"}, "--output needs a value"},
        {{"a", "--json=1"}, "takes no value"},
        {{"a", "--json", "--json"}, "given twice"},
        {{"--json"}, "FILE is missing"},
        {{"a", "b"}, "\"b\" is one argument too many"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Call call;
        amble_error error;
        CHECK(!parse(&call, cases[i].arguments, &error));
        CHECK_CONTAINS(error.message, cases[i].message);
        arena_free(&call.arena);
    }
}

Test(command, the_exit_status_tells_a_wrong_call_from_bad_input)
{
    Arena arena = {0};
    Outcome outcome = AMBLE(&arena, "bake", "--help");
    CHECK(outcome.status == 0);
    CHECK_CONTAINS(outcome.output, "--character FILE");
    outcome = AMBLE(&arena, "bkae");
    CHECK(outcome.status == 2);
    CHECK_CONTAINS(outcome.messages, "did you mean bake?");
    CHECK(AMBLE(&arena, "bake", "walk.bvh").status == 2);
    outcome = AMBLE(&arena, "bake", "\033[2J.bvh", "-o", "out.amble");
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.messages, "\\x1b[2J.bvh: cannot be read");
    arena_free(&arena);
}
