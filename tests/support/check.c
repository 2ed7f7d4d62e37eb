#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void check_that(bool holds, const char *what, const char *file, int line)
{
    if (!holds)
        cr_assert_fail("%s:%d: %s is false", file, line, what);
}

void check_near(double got, double want, double tolerance, const char *what, const char *file, int line)
{
    if (!(fabs(got - want) <= tolerance))
        cr_assert_fail("%s:%d: %s is %.9g, not %.9g within %g", file, line, what, got, want, tolerance);
}

void check_text(const char *got, const char *want, const char *file, int line)
{
    if (!got || strcmp(got, want) != 0)
        cr_assert_fail("%s:%d: \"%s\" is not \"%s\"", file, line, got ? got : "(null)", want);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part))
        cr_assert_fail("%s:%d: \"%s\" lacks \"%s\"", file, line, text, part);
}

const char *test_data(Arena *arena, const char *relative_path)
{
    const char *folder = getenv("AMBLE_TEST_DATA");
    const char *path = arena_format(arena, "%s/%s", folder ? folder : "", relative_path);
    if (!folder || access(path, R_OK) != 0) {
        char wanted[FILENAME_MAX]; // The path may be in the arena.
        snprintf(wanted, sizeof wanted, "%s", relative_path);
        arena_free(arena);
        cr_skip_test("needs %s under AMBLE_TEST_DATA", wanted);
    }
    return path;
}

Vec3 random_vec3(Random *random, float extent)
{
    Vec3 v;
    v.x = random_range(random, -extent, extent);
    v.y = random_range(random, -extent, extent);
    v.z = random_range(random, -extent, extent);
    return v;
}

Quat random_quat(Random *random)
{
    const Vec3 part = random_vec3(random, 1);
    return quat_normalize((Quat){part.x, part.y, part.z, random_range(random, -1, 1)});
}
