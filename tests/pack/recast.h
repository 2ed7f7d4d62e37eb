/// Changing a loaded pack in memory, which is much quicker than baking another. The arena must outlive it.
#ifndef AMBLE_TESTS_PACK_RECAST_H
#define AMBLE_TESTS_PACK_RECAST_H

#include "pack/clip.h"
#include "support/check.h"

/// The clip with a role, which must exist.
int cast_as(const amble_pack *pack, const char *role);

/// Takes away every role that holds the text.
void recast_drop(Arena *arena, amble_pack *pack, const char *text);

/// Gives a new role to the clip that has another.
void recast_add(Arena *arena, amble_pack *pack, const char *role, const char *other);

/// Replaces a clip's events with one.
void recast_event(Arena *arena, amble_pack *pack, int clip, const char *name, float time, float duration);

/// Shrinks a clip's travel.
void recast_shorten(Arena *arena, amble_pack *pack, int clip, float factor);

#endif
