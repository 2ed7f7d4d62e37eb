/// The records of overlays, as a pack stores them. The default overlay has none.
#ifndef AMBLE_PACK_OVERLAYS_H
#define AMBLE_PACK_OVERLAYS_H

#include "pack/pack.h"

/// The layering weights of an overlay pose, each from 0 to 1. Sided ones are in the order of Side. Packs
/// store them in this order, so it never changes.
typedef enum OverlayLayer {
    LAYER_PELVIS, ///< From here to the fingers: how much of that part is the overlay's.
    LAYER_LEGS,
    LAYER_SPINE,
    LAYER_HEAD,
    LAYER_ARM,
    LAYER_FINGERS = LAYER_ARM + SIDE_COUNT,
    LAYER_SPINE_MOTION = LAYER_FINGERS + SIDE_COUNT, ///< How much of the controller's motion is added back.
    LAYER_HEAD_MOTION,
    LAYER_ARM_MOTION,
    LAYER_ARM_STEADY = LAYER_ARM_MOTION + SIDE_COUNT, ///< 0 swings with the chest, and 1 keeps its direction.
    LAYER_OFF_HAND_IK = LAYER_ARM_STEADY + SIDE_COUNT, ///< The off hand follows the holding hand by IK.
    LAYER_HIPS_BIAS,                                   ///< From -1 to 1: strafing hips face left or right.
    LAYER_COUNT
} OverlayLayer;

/// Such as "arm.left.motion". The list ends with NULL.
extern const char *const LAYER_NAMES[];

static inline float layer_lowest(OverlayLayer layer)
{
    return layer == LAYER_HIPS_BIAS ? -1.0f : 0.0f;
}

typedef enum WeaponStance {
    WEAPON_RELAXED,
    WEAPON_READY,
    WEAPON_AIMING,
    WEAPON_STANCES
} WeaponStance;

enum {
    DEFAULT_OVERLAY = 0,
    MAX_OVERLAYS = 255, ///< Besides the default.
    NO_POSE = -1,
    NO_HAND = -1
};

/// A single-frame pose. It has only rotations, so no blend of poses can shrink a bone.
struct OverlayPose {
    uint32_t first_rotation;  ///< The first of a local rotation for each joint.
    uint32_t first_reference; ///< Likewise for the reference pose, from which motion is measured.
    Vec3 hips_shift;          ///< The hips' offset from the reference, in their parent's frame.
    Vec3 off_hand_position;   ///< The off hand's wrist, in metres along the holding hand's axes.
    Quat off_hand_rotation;
    float layers[LAYER_COUNT];
};

enum {
    OVERLAY_GAITS = 3 ///< Walking, running and sprinting.
};

/// What makes an OverlayPose move. A pack has one for each pose, or none.
struct OverlayMotion {
    int32_t clip; ///< A loop, such as breathing, of which the pose is the first frame; or NO_CLIP.
    int32_t gaits[OVERLAY_GAITS]; ///< The pose that takes this one's place at each gait's speed.
};

struct PackOverlay {
    uint32_t name;
    uint32_t prop; ///< The name of the starter prop that stands in for its object; may be empty.
    float prop_size;
    int32_t hand;                     ///< The Side that holds the object, or NO_HAND.
    Transform socket;                 ///< Relative to that hand.
    int32_t poses[WEAPON_STANCES][2]; ///< Standing and crouched; both or neither are NO_POSE.
};

/// An overlay by its public index, which must not be past the last. NULL for the default.
static inline const PackOverlay *pack_overlay(const amble_pack *pack, uint32_t index)
{
    return index == DEFAULT_OVERLAY ? NULL : &pack->overlays[index - 1];
}

const char *pack_overlay_name(const amble_pack *pack, uint32_t index);

bool overlays_validate(const amble_pack *pack, amble_error *error);

#endif
