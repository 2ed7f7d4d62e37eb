/// Choosers: nested tables of conditions that pick the databases for motion matching to search.
#ifndef AMBLE_SEARCH_CHOOSER_H
#define AMBLE_SEARCH_CHOOSER_H

#include "pack/search_plan.h"

/// One bit for each row that fired, and for each database that they offer.
typedef struct Choice {
    _Alignas(8) uint64_t rows; ///< As on every platform but 32-bit x86.
    uint32_t databases;
    uint8_t unused[4];
} Choice;

/// Only the `non_empty` databases count as results, so a pack that lacks one falls back on another.
Choice chooser_choose(const SearchPlan *plan, uint32_t non_empty, uint32_t facts, float pace);

#endif
