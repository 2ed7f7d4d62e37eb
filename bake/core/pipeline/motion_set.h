/// The motion set: which clips play each role, for all three controllers. The user's clips go in first.
/// Mirrored clips, warped cycles and starter clips then enter only the *cells* that are still empty: see
/// roles_share_cell.
#ifndef AMBLE_CORE_PIPELINE_MOTION_SET_H
#define AMBLE_CORE_PIPELINE_MOTION_SET_H

#include "core/pipeline/writer.h"

typedef struct RoleEntry {
    const char *name; ///< The role's name, with any item and suffix.
    int clip;
    uint32_t flags;   ///< The clip's CLIP_ bits.
    float speed;      ///< The clip's mean speed, in m/s.
    const Take *take; ///< NULL for a generated clip.
    bool is_cut;      ///< It is a sub-clip of a longer take.
} RoleEntry;

/// Set the first two fields, and it is ready for use.
typedef struct MotionSet {
    Arena *arena;
    Writer *writer;
    RoleEntry *entries;
    int count;
} MotionSet;

/// Whether two roles' names ask for the same clip, and so are one cell of the set. They do if they differ
/// only in a foot or a speed; a traversal's name also covers those that add to it.
bool roles_share_cell(const char *name, const char *other);

/// The first of the user's clips, their mirror images and their cuts that fills a role's cell, or NULL.
const RoleEntry *motion_set_find(const MotionSet *set, const char *name);

/// Whether any clip at all has that very name for a role.
bool motion_set_has_name(const MotionSet *set, const char *name);

/// Of the user's variants of a plain role, the one that is nearest to a speed; or NULL.
const RoleEntry *motion_set_nearest(const MotionSet *set, Role role, float speed);

const char *motion_set_clip_name(const MotionSet *set, const RoleEntry *entry);

const char *mirrored_clip_name(Arena *arena, const char *name);

/// Packs a take under a name that no other clip has, and enters it for its roles. Unless it is generated, a
/// take with roles must outlive the set.
bool motion_set_add(MotionSet *set, const Take *take, bool is_cut, amble_error *error);

/// Lets an entry's clip play another role too.
void motion_set_lend(MotionSet *set, RoleEntry entry, const char *name);

/// Gives the pack its roles, with each one's variants in a row.
void motion_set_write(const MotionSet *set);

#endif
