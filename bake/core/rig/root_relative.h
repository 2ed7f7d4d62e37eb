/// Taking the root's motion out of a take's poses.
#ifndef AMBLE_CORE_RIG_ROOT_RELATIVE_H
#define AMBLE_CORE_RIG_ROOT_RELATIVE_H

#include "core/rig/rig.h"

/// The take's poses as a pack stores them: relative to its root, with whatever carries the hips (an armature,
/// a root joint) at rest, so that poses blend and a host's own root joint stays on the capsule.
Transform *take_poses_about_root(Arena *arena, const Take *take);

#endif
