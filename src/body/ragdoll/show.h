/// The ragdoll's part in making the bones. Poses are in stage space.
#ifndef AMBLE_BODY_RAGDOLL_SHOW_H
#define AMBLE_BODY_RAGDOLL_SHOW_H

#include "body/ragdoll/ragdoll.h"

/// Before the feet are placed. For a body that is down, gives a copy of the pose that lies along the ground,
/// to be passed to ragdoll_show. Otherwise gives NULL.
Pose *ragdoll_lay(const RagdollWork *work, const Pose *pose);

/// Whether nothing that is done for the feet would show.
static inline bool ragdoll_is_off_feet(const Ragdoll *ragdoll)
{
    return ragdoll->ground.weight == 1;
}

/// Last of all: shows the bodies in place of the pose, or fades out their last one. Call it with every pose.
void ragdoll_show(const RagdollWork *work, OffsetBlock *gaps, const Pose *laid, Pose *pose);

#endif
