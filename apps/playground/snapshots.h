/// Keeping a character's last two ticks, and drawing it between them.
#ifndef AMBLE_PLAYGROUND_SNAPSHOTS_H
#define AMBLE_PLAYGROUND_SNAPSHOTS_H

#include "scenario/body.h"

/// These two fill the matrices that `out` already has.
void snapshot_copy(BodySnapshot *out, const BodySnapshot *snapshot, int joint_count);
void snapshot_blend(BodySnapshot *out, const BodySnapshot *before, const BodySnapshot *now, float alpha,
                    int joint_count);

#endif
