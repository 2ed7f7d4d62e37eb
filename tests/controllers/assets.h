/// Giving a loaded pack the assets that a user might bring, and watching which of them play. The arena must
/// outlive the pack's use.
#ifndef AMBLE_TESTS_CONTROLLERS_ASSETS_H
#define AMBLE_TESTS_CONTROLLERS_ASSETS_H

#include "character/actor.h"
#include "pack/pack_edit.h"

extern const char *const CONTROLLER_NAMES[CONTROLLER_COUNT];

/// Whether one of a clip's roles holds the text. Every clip has "".
bool clip_has_role(const amble_pack *pack, int clip, const char *text);

/// Makes the clips whose roles hold the text the user's own.
void assets_adopt(Arena *arena, amble_pack *pack, const char *text);

/// Adds a copy of the clip with a role, as the user's clip for a new role. Returns the copy.
int assets_copy(Arena *arena, amble_pack *pack, const char *role, const char *new_role);

/// Gives an item a copy of each clip whose roles hold the text, with the same roles.
void assets_give_item(Arena *arena, amble_pack *pack, const char *item, const char *text);

/// Adds tags to every frame of the clips whose roles hold the text.
void assets_tag(Arena *arena, amble_pack *pack, const char *text, uint32_t tags);

/// Gives the clips whose roles hold the text a curve that goes evenly from one value to another.
void assets_set_curve(Arena *arena, amble_pack *pack, const char *text, const char *name, float first,
                      float last);

void assets_set_response(Arena *arena, amble_pack *pack, Response response, ResponseCurve curve);

/// The weight in the last tick of all the clips whose roles hold the text.
float role_weight(const Actor *actor, const char *text);

/// The greatest such weight while the actor is ticked for that long.
float peak_role_weight(Actor *actor, const char *text, float seconds);

const char *actor_state(const Actor *actor);

#endif
