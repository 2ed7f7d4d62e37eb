// Tests of `amble roles`.
#include "core/support/role_lookup.h"
#include "pack/role.h"
#include "support/program.h"

#include <regex.h>
#include <string.h>

Test(roles_command, the_manual_is_what_it_writes)
{
    Arena arena = {0};
    const char *manual = file_text(&arena, AMBLE_SOURCE "/docs/roles.md");
    cr_assert(strcmp(AMBLE(&arena, "roles", "--markdown").output, manual) == 0,
              "run: build/amble roles --markdown >docs/roles.md");
    arena_free(&arena);
}

Test(roles_command, the_schema_takes_every_role_and_no_other_name)
{
    Arena arena = {0};
    char *pattern = arena_format(&arena, "%s", AMBLE(&arena, "roles", "--pattern").output);
    pattern[strcspn(pattern, "\n")] = 0;
    cr_assert(strstr(file_text(&arena, AMBLE_SOURCE "/docs/manifest.schema.json"), pattern),
              "put what `build/amble roles --pattern` writes into docs/manifest.schema.json");
    regex_t roles;
    CHECK(regcomp(&roles, pattern, REG_EXTENDED | REG_NOSUB) == 0);
    for (Role role = NO_ROLE; role_next(&role);)
        cr_assert(regexec(&roles, role_name(role).text, 0, NULL, 0) == 0, "%s", role_name(role).text);
    static const char *const NAMES[] = {"rifle:run.cycle.forward",
                                        "run.stop.left.right_foot",
                                        "walk.cycle.forward.95",
                                        "traverse.mantle.high",
                                        "run.cycle",
                                        "sprint.cycle.left",
                                        "stand.idle.left_foot",
                                        "standxidle",
                                        ":roll"};
    for (size_t i = 0; i < sizeof NAMES / sizeof NAMES[0]; i++)
        cr_assert((regexec(&roles, NAMES[i], 0, NULL, 0) == 0) == (i < 4), "%s", NAMES[i]);
    regfree(&roles);
    arena_free(&arena);
}
