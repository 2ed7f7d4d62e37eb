/// Skeleton compatibility: telling when two files hold the same skeleton.
#ifndef AMBLE_CORE_RIG_COMPATIBILITY_H
#define AMBLE_CORE_RIG_COMPATIBILITY_H

#include "core/rig/rig.h"

/// Whether two rigs have the same joints, roles, axes and proportions, so that one can play the other's
/// takes.
bool rig_same(const Rig *a, const Rig *b);

/// For two exports of one body, which may differ in their armatures, namespaces and extra joints: the
/// source's joint for each of the target's, or NO_JOINT. NULL if the bodies differ.
const int *rig_joint_map(Arena *arena, const Rig *source, const Rig *target);

#endif
