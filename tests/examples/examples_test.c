// Tests of the programs in examples/.
#include "support/program.h"

#include <glob.h>
#include <string.h>

Test(examples, each_sees_what_it_sets_out_to_show)
{
    Arena arena = {0};
    glob_t sources;
    CHECK(glob(AMBLE_SOURCE "/examples/*.c", 0, NULL, &sources) == 0);
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        const char *name = strrchr(sources.gl_pathv[i], '/');
        const char *program = arena_format(&arena, AMBLE_EXAMPLES "%.*s", (int)strlen(name) - 2, name);
        const Outcome outcome = run_program(&arena, (const char *[]){program, AMBLE_STARTER_PACK, NULL});
        cr_assert(outcome.status == 0 && outcome.output[0], "%s: %s%s", name, outcome.output,
                  outcome.messages);
    }
    globfree(&sources);
    arena_free(&arena);
}
