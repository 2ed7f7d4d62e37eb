/// Sync groups: keeping clips in step by their "footstep.left" and "footstep.right" markers.
///
/// A *phase* goes once from 0 to 1 in a stride: 0 as the left foot lands and 0.5 as the right does. A loop
/// with no markers is taken for one stride.
#ifndef AMBLE_GRAPH_SYNC_H
#define AMBLE_GRAPH_SYNC_H

#include "pose/pose.h"

enum {
    MAX_SYNCED = 16 ///< Further members play at their own rates.
};

/// Plain bytes in the controller's state, zeroed at first.
typedef struct SyncGroup {
    float phase;
    bool has_phase; ///< False before the first marker of a leader that plays once.
    uint8_t unused[3];
    int count;
    int32_t clips[MAX_SYNCED]; ///< The members in the last tick.
} SyncGroup;

/// The stretch of a clip that one tick plays. `to` is not wrapped.
typedef struct Playing {
    int clip;
    float from;
    float to;
} Playing;

/// The short way from one phase to another.
float phase_gap(float from, float to);

/// Returns false before the first marker of a clip that plays once. Past the last, it keeps the last pace.
bool sync_phase(const RigBinding *rig, const Clip *clip, float time, float *phase);

/// Steps in a second of the clip at a time; 0 where it has no phase. A loop's is its mean, since its steps
/// differ.
float sync_cadence(const RigBinding *rig, const Clip *clip, float time);

/// The time with that phase that is nearest to `near`, and on the same lap. `near` if there is none.
float sync_time(const RigBinding *rig, const Clip *clip, float phase, float near);

/// Changes the members' stretches so that they keep step with the leader's. A loop that is new to the group
/// starts at its phase; a member that is out of step catches up gradually.
void sync_group_update(SyncGroup *group, const RigBinding *rig, Playing *const *members, int count,
                       int leader);

#endif
