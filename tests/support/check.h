/// What every test includes: Criterion, comparisons that NaN fails, and seeded random values.
#ifndef AMBLE_TESTS_CHECK_H
#define AMBLE_TESTS_CHECK_H

#include "base/random.h"
#include "core/support/arena.h"
#include "math/transform.h"

#include <criterion/criterion.h>

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define CHECK_NEAR(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define CHECK_VEC3(got, want, tolerance) CHECK_NEAR(vec3_distance(got, want), 0, tolerance)
#define CHECK_TEXT(got, want) check_text(got, want, __FILE__, __LINE__)
#define CHECK_CONTAINS(text, part) check_contains(text, part, __FILE__, __LINE__)

/// These end the test at a failure, and cost almost nothing when they pass, so they suit long loops.
void check_that(bool holds, const char *what, const char *file, int line);
void check_near(double got, double want, double tolerance, const char *what, const char *file, int line);
void check_text(const char *got, const char *want, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/// The path of a file under AMBLE_TEST_DATA. Skips the test, and says so, if it is not there.
const char *test_data(Arena *arena, const char *relative_path);

Vec3 random_vec3(Random *random, float extent);
Quat random_quat(Random *random);

#endif
