/// Planning the transfer of a take's rotations to a rig.
#ifndef AMBLE_CORE_RIG_TAKE_TRANSFER_H
#define AMBLE_CORE_RIG_TAKE_TRANSFER_H

#include "core/rig/edit_pose.h"
#include "retarget/transfer.h"

Transfer transfer_make(Arena *arena, const Take *take, const Rig *target);

#endif
