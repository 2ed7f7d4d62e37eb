/// Putting the montages over a pose. Overriding clips go in the graph. Additive ones go on later, over the
/// overlay too, which would otherwise damp them.
#ifndef AMBLE_MONTAGE_MONTAGE_POSE_H
#define AMBLE_MONTAGE_MONTAGE_POSE_H

#include "graph/graph.h"
#include "montage/montages.h"

enum {
    FIRST_SLOT_LABEL = 256 - AMBLE_SLOT_COUNT ///< Add a slot, for the label of its pose tasks.
};

/// Records the overriding clips over the base pose.
PoseRef montages_record(const Montages *montages, Graph *graph, PoseRef base);

/// How much of each part of the body those clips take.
void montages_weigh_parts(const Montages *montages, const RigBinding *rig, float weights[PART_COUNT]);

typedef struct AdditiveTrack {
    const SlotTrack *track;
    int slot;
    float weight;
} AdditiveTrack;

enum {
    MAX_ADDITIVE_TRACKS = AMBLE_SLOT_COUNT * SLOT_TRACKS
};

/// Lists the additive clips that have weight, lowest first, and returns how many there are.
int montages_additives(const Montages *montages, AdditiveTrack list[MAX_ADDITIVE_TRACKS]);

/// Adds what the additive clips do to the curves, other than the feet's.
void montages_add_curves(const Montages *montages, const RigBinding *rig, float curves[MAX_CURVES]);

/// Adds one of them to a pose in local space. It needs two spare poses.
void additive_track_apply(AdditiveTrack entry, const RigBinding *rig, Pose *pose, Pose *spare,
                          Pose *other_spare);

#endif
