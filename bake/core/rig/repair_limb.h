/// Completing an arm or a leg that is not three joints in a row.
#ifndef AMBLE_CORE_RIG_REPAIR_LIMB_H
#define AMBLE_CORE_RIG_REPAIR_LIMB_H

#include "core/rig/tree_edit.h"

/// Hangs a loose hand or foot from its limb, and adds a wrist, ankle, elbow or knee that is missing. The limb
/// is known by its joints' names, or from `given`: the joint that the user or the file names for each Bone.
/// Does nothing to a limb that is whole, or that it cannot find.
void repair_limb(TreeEdit *edit, const int16_t given[BONE_COUNT], Side side, LimbKind kind);

#endif
