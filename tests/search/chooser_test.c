// Tests of chooser tables.
#include "core/pipeline/default_plan.h"
#include "search/chooser.h"
#include "support/check.h"

/// The reference: reads the tables from the top down, as a person would.
static uint32_t descend(const SearchPlan *plan, uint32_t chooser, uint32_t non_empty, uint32_t facts,
                        float pace)
{
    uint32_t databases = 0;
    for (uint32_t i = 0; i < plan->choosers[chooser].rows.count; i++) {
        const ChooserRow *row = &plan->rows[plan->choosers[chooser].rows.first + i];
        const bool in_range = pace >= row->slowest && !(row->fastest > 0 && pace >= row->fastest);
        if ((~facts & row->when) || (facts & row->unless) || !in_range ||
            (databases && (row->flags & ROW_FALLBACK)))
            continue;
        databases |= row->flags & ROW_NESTS ? descend(plan, row->result, non_empty, facts, pace)
                                            : non_empty & 1u << row->result;
    }
    return databases;
}

Test(chooser, agrees_with_reading_the_tables_from_the_top)
{
    Arena arena = {0};
    const SearchPlan plan = default_search_plan(&arena);
    Random random = {1};
    CHECK(search_plan_validate(&plan, 0, NULL));
    for (uint32_t facts = 0; facts < 1 << FACT_COUNT; facts++) {
        const uint32_t non_empty = facts % 2 ? random_bits(&random) : UINT32_MAX;
        const float pace = random_range(&random, 0, 4);
        const Choice choice = chooser_choose(&plan, non_empty, facts, pace);
        CHECK(choice.databases == descend(&plan, 0, non_empty, facts, pace));
        CHECK(non_empty != UINT32_MAX || choice.databases != 0);
    }
    arena_free(&arena);
}

Test(chooser, the_default_tables_share_out_every_row)
{
    Arena arena = {0};
    const SearchPlan plan = default_search_plan(&arena);
    uint32_t next = 0;
    for (int i = 0; i < plan.chooser_count; i++) {
        CHECK(plan.choosers[i].rows.first == next);
        next += plan.choosers[i].rows.count;
    }
    CHECK(next == (uint32_t)plan.row_count);
    arena_free(&arena);
}

Test(chooser, a_loop_of_tables_is_refused)
{
    const ChooserRow row = {.result = 0, .flags = ROW_NESTS};
    const Chooser chooser = {"again", {0, 1}};
    amble_error error;
    CHECK(!search_plan_validate(
        &(SearchPlan){.choosers = &chooser, .rows = &row, .chooser_count = 1, .row_count = 1}, 0, &error));
    CHECK_CONTAINS(error.message, "leads back");
}
