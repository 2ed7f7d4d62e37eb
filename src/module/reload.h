/// What a module sees of a hot reload: how one pack's clips, overlays and items are numbered in the next.
#ifndef AMBLE_MODULE_RELOAD_H
#define AMBLE_MODULE_RELOAD_H

#include "base/field.h"
#include "graph/graph.h"

typedef struct Reload {
    const RigBinding *from;
    const RigBinding *to;
    bool has_same_skeleton;
    const TaskList *shown; ///< The old character's last pose.
    bool may_hide_players; ///< A montage plays, so a clip that is not in that pose may yet be in use.
    int32_t action_clip;   ///< In the new pack: what the action is shown with, or NO_CLIP.

    // As transfer_index and transfer_time, which they are.
    const struct Transfer *transfer;
    int32_t (*index)(const struct Transfer *transfer, FieldType type, int32_t index);
    float (*time)(const struct Transfer *transfer, int32_t clip, float time);
} Reload;

/// The new index of the thing with the same name, or -1.
static inline int32_t reload_index(const Reload *reload, FieldType type, int32_t index)
{
    return index < 0 ? -1 : reload->index(reload->transfer, type, index);
}

/// The same for an item or an overlay, of which the default takes a lost one's place.
static inline uint32_t reload_or_default(const Reload *reload, FieldType type, uint32_t index)
{
    return index == 0 ? 0 : (uint32_t)int_max(reload_index(reload, type, (int32_t)index), 0);
}

/// Gives a player the clip of the same name, or else of the same role, at the same phase of the gait. If
/// there is neither it returns false, and zeroes the player. One with no clip stays so.
bool reload_player(const Reload *reload, Player *player);

typedef struct PlayerRun {
    Player *first;
    int count;
} PlayerRun;

/// The same for many. Returns false only if one that is lost may be in use.
bool reload_players(const Reload *reload, const PlayerRun *runs, int run_count);

void reload_sync_group(const Reload *reload, SyncGroup *group);

#endif
