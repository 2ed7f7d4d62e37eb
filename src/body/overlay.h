/// The overlay: still poses laid over the controller's, and the object that they hold.
///
/// overlay.c decides which poses show, and touches no bones. overlay_pose.c lays them on and places the
/// hands.
#ifndef AMBLE_BODY_OVERLAY_H
#define AMBLE_BODY_OVERLAY_H

#include "base/settings.h"
#include "body/tick.h"
#include "graph/graph.h"
#include "pack/overlays.h"

typedef struct OverlaySettings {
    float switch_time;
    float raise_time;
    float lower_time;
    float ready_time;
    float stow_time;
} OverlaySettings;

extern const Setting overlay_setting_table[];

/// What is asked of the overlay in one tick.
typedef struct OverlayRequest {
    bool stows; ///< The hands are needed: it fades out, and its object is put away. May change at any time.
    float mask; ///< 1 gives all but the fingers to a montage, and leaves the object in the hand.
} OverlayRequest;

/// One hold of one overlay.
typedef struct OverlayBlend {
    uint32_t overlay;
    uint32_t hold;
    float progress; ///< It moves at an even pace, and all of them sum to 1.
    float share;    ///< The same, eased.
} OverlayBlend;

enum {
    MAX_OVERLAY_BLENDS = 6 ///< While so many show, a change to yet another waits.
};

/// What the hands do, for the overlay that shows most.
typedef struct HeldItem {
    uint32_t overlay;
    float presence; ///< 0 until that overlay has more than half of the pose.
    float aiming;
    float grip;
    Vec3 grip_place; ///< As in OverlayPose.
    Quat grip_rotation;
} HeldItem;

/// Plain bytes, zeroed at first.
typedef struct Overlay {
    OverlayBlend
        carriages[MAX_OVERLAY_BLENDS]; ///< They keep their order, since a blend of rotations depends on it.
    int32_t count;
    int32_t chosen; ///< That one is fading in, and the rest out.
    float blend_time;
    float ready_left; ///< Seconds before a ready hold relaxes.
    float stowed;     ///< These three go from 0 to 1 at an even pace.
    float crouched;
    float moving;
    float mask;
    float nudges[LAYER_COUNT]; ///< What the playing clips' curves add.
    float layers[LAYER_COUNT]; ///< The blend of all that show.
    HeldItem holding;
    Transform socket; ///< In model space, as it was last evaluated.
    bool shows;
    uint8_t unused[3];
} Overlay;

static inline const OverlayBlend *overlay_chosen(const Overlay *overlay)
{
    return &overlay->carriages[overlay->chosen];
}

/// Follows the intent, before the controller runs. Returns true if that starts another overlay.
bool overlay_choose(Overlay *overlay, const OverlaySettings *settings, const Tick *tick);

/// Advances the fades, after the pose is resolved.
void overlay_update(Overlay *overlay, const OverlaySettings *settings, OverlayRequest wish,
                    const PoseAttributes *attributes, const Tick *tick);

/// One pose's part in the tick.
typedef struct WeightedPose {
    const OverlayPose *still;
    const OverlayBlend *carriage;
    float share; ///< They sum to 1 at most, and the controller's own pose has the rest.
    float layers[LAYER_COUNT];
} WeightedPose;

enum {
    MAX_WEIGHTED_POSES = 2 * MAX_OVERLAY_BLENDS
};

/// Returns how many there are.
int overlay_weighted_poses(const Overlay *overlay, const amble_pack *pack,
                           WeightedPose veneers[MAX_WEIGHTED_POSES]);

/// Lays the poses over one that is in the root's frame, and is one of the tick's spare poses.
void overlay_apply(const Overlay *overlay, const Tick *tick, Pose *pose);

/// Points an aimed object along a direction in the root's frame, and brings the second hand to its grip.
void overlay_place_hands(const HeldItem *holding, const RigBinding *rig, Vec3 direction, Pose *pose);

/// Notes where the object is in the finished pose.
void overlay_find_socket(Overlay *overlay, const amble_pack *pack, const Pose *pose);

#endif
