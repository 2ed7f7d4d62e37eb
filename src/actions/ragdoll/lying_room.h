/// Finds room for a body that falls with no physics: even ground from head to foot, with nothing in the way.
#ifndef AMBLE_ACTIONS_RAGDOLL_LYING_ROOM_H
#define AMBLE_ACTIONS_RAGDOLL_LYING_ROOM_H

#include "actions/ragdoll/clips.h"
#include "module/tick.h"

/// Whether there is ground under a root, which is in character space.
bool lying_has_ground(const Tick *tick, Vec3 root);

/// Moves and turns a root, in character space, as little as it must for the get-up's first pose to have room
/// there, or failing that over an edge. Returns false, and leaves it, if it is shut in.
bool lying_find_room(const Tick *tick, const GetUp *getup, Root *root);

/// The time in the get-up at which a body that is shut in stops, on its knees.
float lying_slump_time(const Tick *tick, const GetUp *getup);

#endif
