/// The best clip for each role that can be cut from takes with no role of their own.
#ifndef AMBLE_CORE_PIPELINE_SUB_CLIPS_H
#define AMBLE_CORE_PIPELINE_SUB_CLIPS_H

#include "core/starter/starter.h"

typedef struct Cutting {
    const char *role;
    float flaw;
    Side foot;
    Take take; ///< Blocked, because motion matching has the same frames in the whole take.
    Arena arena;
} Cutting;

/// Set the first two fields, and it is ready for use.
typedef struct Cuttings {
    Arena *arena;
    const Starter *starter; ///< Its cycles give each gait's usual speed.
    Cutting *list;          ///< Least flawed first.
    int count;
} Cuttings;

/// Keeps whatever an analysed take has that is better than what has been found so far.
void cuttings_gather(Cuttings *cuttings, const Take *take);

/// A cutting's take with its roles. If it is to be mirrored, it leaves the other foot's role to its image.
Take cutting_cast(const Cuttings *cuttings, const Cutting *cutting, bool mirrored);

void cuttings_free(Cuttings *cuttings);

#endif
