// Assimp leaks a little when it refuses a file, which is no fault of the code under test.
#include <amble/base.h>

// NOLINTBEGIN(bugprone-reserved-identifier): LeakSanitizer asks for these names.
AMBLE_VISIBLE const char *__lsan_default_suppressions(void);
AMBLE_VISIBLE const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void)
{
    return "leak:libassimp\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier)
