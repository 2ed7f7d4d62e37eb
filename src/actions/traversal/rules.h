/// The clips that a pack has for traversals, and the table that chooses among them.
#ifndef AMBLE_ACTIONS_TRAVERSAL_RULES_H
#define AMBLE_ACTIONS_TRAVERSAL_RULES_H

#include "montage/motion_warp.h"
#include "pack/action_notifies.h"
#include "rig/binding.h"

#include <amble/traversal.h>

enum {
    MAX_TRAVERSAL_RULES = 16
};

/// A traversal's clip. Its root is in the ledge space of the obstacle that it was made for.
typedef struct LedgeClip {
    int32_t clip;
    Window windows[LEDGE_WINDOWS]; ///< In seconds. Those that the clip lacks are empty.
} LedgeClip;

/// An amble_traversal_rule, with its role resolved to clips. A range that ends at 0 has no upper limit.
typedef struct TraversalRule {
    uint32_t kind;
    uint32_t clips; ///< One bit for each of the LedgeClips.
    float height[2];
    float depth[2];
    float speed[2];
} TraversalRule;

/// The rules, in order of preference. The host may change them, so they are kept with the settings.
typedef struct TraversalRules {
    TraversalRule list[MAX_TRAVERSAL_RULES];
    uint32_t count;
} TraversalRules;

/// The pack's traversal clips: the module's setup.
typedef struct LedgeClips {
    LedgeClip clips[MAX_LEDGE_CLIPS];
    int clip_count;
    uint32_t item_clips[MAX_ITEMS]; ///< A bit for each clip that is the plain set's, or an item's.
} LedgeClips;

void ledge_clips_gather(LedgeClips *clip_table, const RigBinding *rig);

/// The index in the table of one of the pack's clips, or -1.
int ledge_clips_find(const LedgeClips *clip_table, int clip);

/// Implements amble_traversal_set_rules. NULL gives the default rules. On failure `made` is unchanged.
bool rules_make(TraversalRules *made, const LedgeClips *clip_table, const amble_pack *pack,
                const amble_traversal_rule *rules, uint32_t count, amble_error *error);

bool rule_fits(const TraversalRule *rule, float height, float depth, float speed);

#endif
