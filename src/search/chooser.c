#include "search/chooser.h"

static bool holds(const ChooserRow *row, uint32_t facts, float pace)
{
    return (facts & row->when) == row->when && !(facts & row->unless) && pace >= row->slowest &&
           (row->fastest == 0 || pace < row->fastest);
}

// Rows lead only to later choosers, so going backward finds each one's result before it is needed.
Choice chooser_choose(const SearchPlan *plan, uint32_t non_empty, uint32_t facts, float pace)
{
    Choice choices[MAX_CHOOSERS] = {0};
    for (int index = plan->chooser_count - 1; index >= 0; index--) {
        const Range rows = plan->choosers[index].rows;
        Choice *choice = &choices[index];
        for (uint32_t i = rows.first; i < rows.first + rows.count; i++) {
            const ChooserRow *row = &plan->rows[i];
            if (!holds(row, facts, pace) || ((row->flags & ROW_FALLBACK) && choice->databases))
                continue;
            const Choice result = row->flags & ROW_NESTS
                                      ? choices[row->result]
                                      : (Choice){.databases = non_empty & 1u << row->result};
            if (result.databases)
                *choice = (Choice){choice->rows | result.rows | (uint64_t)1 << i,
                                   .databases = choice->databases | result.databases};
        }
    }
    return choices[0];
}
