/// The overlay: poses layered over the base pose, and the item that they hold.
///
/// overlay.c weighs the poses, and touches no bones. overlay_pose.c layers them, and sets hand IK goals.
#ifndef AMBLE_MODIFIERS_OVERLAY_OVERLAY_H
#define AMBLE_MODIFIERS_OVERLAY_OVERLAY_H

#include "modifiers/modifier.h"

/// One entry of the crossfade between overlays and their weapon stances.
typedef struct OverlayBlend {
    uint32_t overlay;
    uint32_t stance; ///< A WeaponStance.
    float progress;  ///< Linear in time. Over all entries it sums to 1.
    float weight;    ///< The progress, eased.
} OverlayBlend;

enum {
    MAX_OVERLAY_BLENDS = 6,                     ///< While so many are active, a change to yet another waits.
    MAX_WEIGHTED_POSES = 4 * MAX_OVERLAY_BLENDS ///< Standing and crouched, each between two gaits.
};

typedef struct Overlay {
    double time;                             ///< Seconds, for poses that are loops.
    OverlayBlend blends[MAX_OVERLAY_BLENDS]; ///< Their order matters to the blend.
    int32_t count;
    int32_t chosen; ///< The entry that is fading in, while the rest fade out.
    float blend_time;
    float ready_left; ///< Seconds before a ready weapon relaxes.
    float stowed;     ///< These three are linear fades from 0 to 1.
    float crouched;
    float moving;
    float gait; ///< 0 at rest, and 1, 2 and 3 at the speeds of a walk, a run and a sprint.
    /// Linear fades: 1 leaves that layer to an action that keeps the item in hand.
    float yielded[LAYER_COUNT];
    float montage_weights[LAYER_FINGERS]; ///< 1 gives that part to a montage. The fingers keep the item.
    float curve_offsets[LAYER_COUNT];     ///< What the playing clips' `layer.*` curves add.
    uint32_t is_active;
    uint32_t unused;
} Overlay;

typedef struct OverlaySetup {
    LayerBlock *blocks; ///< Of each of the pack's overlay poses in turn.
} OverlaySetup;

/// One of the poses that are layered in this tick.
typedef struct WeightedPose {
    const OverlayPose *pose;
    const OverlayBlend *blend;
    float weight; ///< Over all poses it sums to 1 at most, and the base pose has the rest.
    float layers[LAYER_COUNT];
} WeightedPose;

/// Returns how many there are.
int overlay_weighted_poses(const Overlay *overlay, const amble_pack *pack,
                           WeightedPose poses[MAX_WEIGHTED_POSES]);

void overlay_layer_poses(const ModuleData *module, const Tick *tick);

/// Points an aimed item along the aim, and brings the second hand to its grip.
void overlay_set_hand_goals(const ModuleData *module, const Tick *tick);

#endif
