/// Choosing the few frames that a sparse search enters.
#ifndef AMBLE_CORE_PIPELINE_SPARSE_H
#define AMBLE_CORE_PIPELINE_SPARSE_H

#include "core/support/arena.h"
#include "pack/pack.h"

/// How many frames a search can enter, without and with `matching.sparse`.
typedef struct FrameCounts {
    int dense;
    int sparse;
} FrameCounts;

/// Cuts each database into short pieces, and drops those that others cover best until under a quarter of the
/// frames is left. The pack gets new spans, in the arena, in which what is left has TAG_SPARSE.
bool sparse_choose(Arena *arena, amble_pack *pack, FrameCounts *counts, amble_error *error);

#endif
