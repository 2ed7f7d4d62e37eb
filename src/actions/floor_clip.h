/// What the actions that go along the floor, the roll and the slide, ask of their clips.
#ifndef AMBLE_ACTIONS_FLOOR_CLIP_H
#define AMBLE_ACTIONS_FLOOR_CLIP_H

#include "actions/action.h"

/// Whether neither foot bears weight, in the action's clip as it is now.
bool floor_clip_is_off_feet(const ActionState *action, const amble_pack *pack);

/// The horizontal velocity of that clip's root over the next dt, in the root's own frame.
Vec3 floor_clip_velocity(const ActionState *action, const amble_pack *pack, float dt);

#endif
