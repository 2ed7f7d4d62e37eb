/// Who plays each role: the user's clips where they can, and starter clips elsewhere.
#ifndef AMBLE_PIPELINE_CAST_H
#define AMBLE_PIPELINE_CAST_H

#include "analysis/coverage.h"
#include "pack/role.h"

typedef struct Casting {
    const char *role;
    int clip;
    uint32_t flags; ///< The clip's.
    float pace;
    bool is_inherited; ///< From a starter take that the clip superseded.
    bool is_cut;       ///< From a longer take. Motion matching cannot use it, so it supersedes nothing.
} Casting;

/// Each role is in it once. `Cast cast = {0};` is ready for use.
typedef struct Cast {
    Casting *castings;
    int count;
} Cast;

/// NULL if nothing has that very role.
const Casting *cast_find(const Cast *cast, const char *role);

/// Whether anything has that role or a variant of it.
bool cast_has_kind(const Cast *cast, const char *role);

/// Whether any of a take's roles is free.
bool cast_lacks_any(const Cast *cast, const Take *take);

/// Gives a packed take those of its roles that are free, or that only a mirror image holds.
void cast_add(Arena *arena, Cast *cast, const Take *take, int clip);

/// If one of the user's clips does a starter take's job, gives it the take's roles and returns true: the pack
/// is better without that take.
bool cast_supersede(Arena *arena, Cast *cast, const Take *starter_take);

/// Keeps motion matching out of a starter take if the user's motion covers its kind, so that the actor's
/// style is kept. Frames that are faster than any of the user's stay open. Returns whether it blocked any.
bool cast_block_covered(Arena *arena, const Coverage *coverage, Take *starter_take);

#endif
