// Tests of `amble settings`.
#include "support/program.h"

#include <string.h>

Test(settings_command, the_manual_is_what_it_writes)
{
    Arena arena = {0};
    const char *manual = file_text(&arena, AMBLE_SOURCE "/docs/settings.md");
    cr_assert(strcmp(AMBLE(&arena, "settings", "--markdown").output, manual) == 0,
              "run: build/amble settings --markdown >docs/settings.md");
    arena_free(&arena);
}

Test(settings_command, a_word_picks_settings)
{
    Arena arena = {0};
    const Outcome some = AMBLE(&arena, "settings", "lock");
    CHECK(some.status == 0 && strstr(some.output, "feet.lock_time = 0.04") &&
          !strstr(some.output, "speed.run"));
    const Outcome none = AMBLE(&arena, "settings", "wings");
    CHECK(none.status == 1 && strstr(none.messages, "\"wings\""));
    arena_free(&arena);
}
