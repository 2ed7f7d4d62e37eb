// Tests of the motion matching search index.
#include "base/memory.h"
#include "search/index.h"
#include "search/index_tree.h"
#include "support/check.h"
#include "support/failing_allocator.h"

#include <string.h>

typedef struct Rows {
    float *values;
    int count;
    int columns;
} Rows;

/// A random walk, as features of capture are. One column is constant, and some rows repeat earlier ones.
static Rows wandering_rows(Arena *arena, Random *random, int count, int columns, float size, float offset)
{
    const Rows rows = {ARENA_ARRAY(arena, float, count *columns), count, columns};
    float position[INDEX_MAX_COLUMNS] = {0};
    for (int row = 0; row < count; row++) {
        float *values = &rows.values[row * columns];
        for (int column = 0; column < columns; column++) {
            position[column] = column == 1 ? 1 : 0.98f * position[column] + random_range(random, -0.2f, 0.2f);
            values[column] = offset + size * position[column];
        }
        if (row > 0 && random_below(random, 5) == 0)
            memcpy(values, &rows.values[random_below(random, row) * columns], sizeof(float) * columns);
    }
    return rows;
}

static Nearest scan(Rows rows, const float *query, float cost_to_beat, const Range *excluded,
                    int excluded_count)
{
    Nearest best = {NO_ROW, cost_to_beat};
    for (int row = 0; row < rows.count; row++) {
        float cost = 0;
        for (int column = 0; column < rows.columns; column++)
            cost += square(query[column] - rows.values[row * rows.columns + column]);
        bool wins = cost < best.cost;
        for (int i = 0; wins && i < excluded_count; i++)
            wins =
                (uint32_t)row < excluded[i].first || (uint32_t)row >= excluded[i].first + excluded[i].count;
        if (wins)
            best = (Nearest){row, cost};
    }
    return best;
}

/// Queries on a row, near one, far off, and off the grid, with and without exclusions and a cost to beat.
static void check_against_scan(Rows rows, Random *random, float size, SimdLevel level, int query_count)
{
    static const float STRAYS[] = {0, 0.001f, 0.3f, 10, 100, 1e4f, 1e12f};
    Region region;
    region_open(&region, allocator_or_default(NULL));
    Index *index = index_create(rows.values, rows.count, rows.columns, level, &region.allocator, NULL);
    cr_assert_not_null(index);
    for (int i = 0; i < query_count; i++) {
        const int near = random_below(random, rows.count);
        float query[INDEX_MAX_COLUMNS] = {0};
        memcpy(query, index_row(index, near), sizeof(float) * rows.columns);
        CHECK(memcmp((char *)query, (char *)&rows.values[near * rows.columns],
                     sizeof(float) * rows.columns) == 0);
        for (int column = 0; column < rows.columns; column += 1 + i % 3)
            query[column] += size * STRAYS[i % 7] * random_range(random, -1, 1);
        const Range excluded[] = {{int_max(near - 3, 0), 7},
                                  {random_below(random, rows.count), rows.count / 2}};
        const int excluded_count = i / 2 % 3;
        const float cost_to_beat = i % 2 ? INFINITY : index_row_cost(index, near, query);
        const Nearest got = index_nearest(index, query, cost_to_beat, excluded, excluded_count);
        const Nearest want = scan(rows, query, cost_to_beat, excluded, excluded_count);
        CHECK(got.row == want.row && got.cost == want.cost);
    }
    region_free(&region);
}

Test(index, equals_the_full_scan_on_100000_queries)
{
    Arena arena = {0};
    Random random = {1};
    check_against_scan(wandering_rows(&arena, &random, 300, 5, 1, 0), &random, 1, simd_best_level(), 100000);
    arena_free(&arena);
}

Test(index, equals_the_full_scan_at_every_shape_and_vector_width)
{
    const int shapes[][2] = {{1, 1},     {7, 2},    {9, 27}, {128, 30}, {129, INDEX_MAX_COLUMNS},
                             {2049, 27}, {33000, 3}};
    Arena arena = {0};
    Random random = {2};
    for (int i = 0; i < 7; i++) {
        const Rows rows = wandering_rows(&arena, &random, shapes[i][0], shapes[i][1], 1, 0);
        for (SimdLevel level = SIMD_SCALAR; level <= simd_best_level(); level++)
            check_against_scan(rows, &random, 1, level, 150);
    }
    arena_free(&arena);
}

Test(index, equals_the_full_scan_whatever_the_units)
{
    const float units[][2] = {{0, 0}, {0, 5}, {1e-24f, 0}, {1e-11f, 0}, {1e-3f, 1000}, {1e6f, 0}, {1e17f, 0}};
    Arena arena = {0};
    Random random = {3};
    for (int i = 0; i < 7; i++) {
        const Rows rows = wandering_rows(&arena, &random, 500, 6, units[i][0], units[i][1]);
        check_against_scan(rows, &random, units[i][0] > 0 ? units[i][0] : 1, simd_best_level(), 1000);
    }
    arena_free(&arena);
}

Test(index, equals_the_full_scan_when_columns_follow_each_other)
{
    Arena arena = {0};
    Random random = {5};
    const Rows rows = wandering_rows(&arena, &random, 2000, 15, 1, 0);
    for (int i = 0; i < rows.count * rows.columns; i++)
        if (i % rows.columns >= 3)
            rows.values[i] = rows.values[i - 3] + random_range(&random, -0.003f, 0.003f);
    check_against_scan(rows, &random, 0.1f, simd_best_level(), 1000);
    arena_free(&arena);
}

Test(index, finds_nothing_in_no_rows_or_for_a_query_that_is_not_finite)
{
    const float values[] = {1, NAN, INFINITY};
    for (int count = 0; count < 2; count++) {
        Region region;
        region_open(&region, allocator_or_default(NULL));
        Index *index = index_create(values, count, 1, simd_best_level(), &region.allocator, NULL);
        for (int i = count; i < 3; i++)
            CHECK(index_nearest(index, &values[i], INFINITY, NULL, 0).row == NO_ROW);
        region_free(&region);
    }
}

Test(index, refuses_bad_rows)
{
    const float values[] = {1, 2, 3, NAN};
    amble_error error;
    CHECK(!index_create(values, 2, 2, SIMD_SCALAR, NULL, &error));
    CHECK_CONTAINS(error.message, "feature 1 of frame 1");
    CHECK(!index_create(values, 0, INDEX_MAX_COLUMNS + 1, SIMD_SCALAR, NULL, &error));
    CHECK_CONTAINS(error.message, "limits");
}

Test(index, survives_each_allocation_failing)
{
    Arena arena = {0};
    Random random = {4};
    const Rows rows = wandering_rows(&arena, &random, 3000, 4, 1, 0);
    FailingAllocator memory;
    bool built = false;
    for (int failing = 0; !built; failing++) {
        memory = (FailingAllocator){.failing_call = failing};
        Region region;
        region_open(&region, failing_allocator(&memory));
        amble_error error = {""};
        built = index_create(rows.values, rows.count, rows.columns, SIMD_SCALAR, &region.allocator, &error) !=
                NULL;
        CHECK(built ? memory.calls <= failing : strstr(error.message, "out of memory") != NULL);
        region_free(&region);
        CHECK(memory.outstanding == 0);
    }
    arena_free(&arena);
}
