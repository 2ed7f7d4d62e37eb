/// Changing a loaded pack in memory, which is much quicker than baking another. The arena must outlive it.
#ifndef AMBLE_TESTS_PACK_PACK_EDIT_H
#define AMBLE_TESTS_PACK_PACK_EDIT_H

#include "pack/clip.h"
#include "support/check.h"

/// The clip with a role, which must exist.
int clip_with_role(const amble_pack *pack, const char *role);

/// Adds to the pack's strings, and gives the text's offset.
uint32_t edit_add_text(Arena *arena, amble_pack *pack, const char *text);

/// Takes away every role that holds the text.
void edit_drop_roles(Arena *arena, amble_pack *pack, const char *text);

/// Gives a new role to the clip that has another.
void edit_add_role(Arena *arena, amble_pack *pack, const char *role, const char *other);

/// Replaces a clip's events with one.
void edit_set_event(Arena *arena, amble_pack *pack, int clip, const char *name, float time, float duration);

/// Shrinks a clip's travel.
void edit_shorten_clip(Arena *arena, amble_pack *pack, int clip, float factor);

#endif
