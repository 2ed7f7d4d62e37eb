/// Binds a pack's skeleton and clips to the kernels, measurements and masks that make poses from them.
#ifndef AMBLE_RIG_BINDING_H
#define AMBLE_RIG_BINDING_H

#include "pack/clip.h"
#include "pack/items.h"
#include "pack/known_curves.h"
#include "pack/overlays.h"
#include "pack/response_curve.h"
#include "rig/bone_mask.h"
#include "rig/joint_mask.h"
#include "rig/metrics.h"

/// Read-only, and shared by all of an archetype's characters.
typedef struct RigBinding {
    const amble_pack *pack;
    const struct PoseKernels *kernels;
    const struct PhysicsAsset *physics_asset; ///< Only an archetype's binding has this, and the masks.
    const JointMask *masks;
    RigMetrics metrics;
    int curves[KNOWN_CURVES];            ///< Each one's index among the pack's curves, or -1.
    uint64_t foot_curves;                ///< A bit for each of the pack's curves that goes with the legs.
    int layer_curves[LAYER_COUNT];       ///< Likewise for "layer.legs" and the other layers.
    uint32_t footstep_names[SIDE_COUNT]; ///< Of sync markers and authored footsteps, in the pack's strings.
    Items items;
    uint8_t overlay_items[MAX_OVERLAYS + 1]; ///< Whose clips go with each overlay; 0 is the plain set.
    ResponseCurve responses[RESPONSES];      ///< The pack's, or the defaults.
    BodyPartMap parts;
    int arm_parents[SIDE_COUNT];          ///< The joint of the trunk from which each arm hangs.
    int16_t last_descendants[MAX_JOINTS]; ///< A joint's subtree lies between the joint and this one.
    float parent_scales[MAX_JOINTS];      ///< Metres in a unit of each joint's translation, at rest.
} RigBinding;

RigBinding rig_bind(const amble_pack *pack, const struct PoseKernels *kernels);

/// A role's name past an item's prefix, or NULL if the role is not that item's. Item 0 has no prefix. A
/// mirror image holds an item in the other hand, so it is no item's.
const char *rig_role_of_item(const RigBinding *rig, const ClipRole *role, int item);

/// The first clip that an item has for a role, or NO_CLIP. It compares names, so keep the answer.
int rig_item_clip(const RigBinding *rig, int item, const char *role);

/// The foot of a marker or an event with that name, or SIDE_COUNT if it is no footstep.
static inline Side rig_footstep_side(const RigBinding *rig, uint32_t name)
{
    Side side = SIDE_LEFT;
    while (side < SIDE_COUNT && name != rig->footstep_names[side])
        side++;
    return side;
}

/// A known curve among a pose's values of the pack's curves.
static inline float rig_curve(const RigBinding *rig, const float values[MAX_CURVES], KnownCurve curve)
{
    return rig->curves[curve] < 0 ? 0 : values[rig->curves[curve]];
}

/// A known curve in one clip at a time.
static inline float rig_clip_curve(const RigBinding *rig, const Clip *clip, KnownCurve curve, float time)
{
    return rig->curves[curve] < 0 ? 0 : clip_curve(rig->pack, clip, (uint32_t)rig->curves[curve], time);
}

#endif
