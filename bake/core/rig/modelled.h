/// Standing a rig in the pose that it was modelled in.
#ifndef AMBLE_CORE_RIG_MODELLED_H
#define AMBLE_CORE_RIG_MODELLED_H

#include "core/rig/edit_pose.h"

/// From the ankles up to the head, in legs.
float doll_tallness(const Doll *doll);

/// The same with the legs and the back straight.
float doll_full_tallness(const Doll *doll);

/// How far a pose is from upright and the same on both sides, in legs.
float doll_unevenness(const Doll *doll);

/// The height of a standing foot's lowest joint. A file's floor need not be at zero, so a measured height
/// that no foot could have gives way to the usual one.
float doll_sole_height(const Doll *doll, float measured);

/// Takes up the pose that the mesh was bound in, if that stands better: a file may be saved in mid-stride.
void doll_prefer_bind_pose(Arena *arena, Doll *doll);

/// Turns and moves the pose, only as far as it must, to stand at the origin and face +Z.
void doll_stand_as_modelled(Arena *arena, Doll *doll);

#endif
