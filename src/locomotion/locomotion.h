/// The cosmetic state that all controllers, actions and modifiers share, and what passes between them.
#ifndef AMBLE_LOCOMOTION_LOCOMOTION_H
#define AMBLE_LOCOMOTION_LOCOMOTION_H

#include "locomotion/balance.h"
#include "locomotion/history.h"
#include "locomotion/root_offset.h"
#include "locomotion/state.h"
#include "locomotion/stride_warp.h"
#include "locomotion/weight.h"

/// What the overlay with the most weight has in its hands.
typedef struct HeldItem {
    uint32_t overlay;
    float presence;         ///< 0 until that overlay has more than half of the pose.
    float aiming;           ///< The weight with which the arms point the item along the aim.
    float off_hand_ik;      ///< The weight with which the second hand holds its grip.
    Vec3 off_hand_position; ///< Of the second hand, from the first.
    Quat off_hand_rotation;
} HeldItem;

typedef enum AimTarget {
    AIM_NOWHERE,
    AIM_AT_VIEW,
    AIM_ALONG_STICK ///< Straight ahead while the stick is at rest.
} AimTarget;

/// Any of this may change at once without a pop.
typedef struct AimRequest {
    uint32_t target;    ///< An AimTarget.
    float chest_weight; ///< 0 only looks, mostly with the head. 1 turns the chest fully, for a weapon.
} AimRequest;

/// What an action's clip does with the hands.
typedef struct HandUse {
    bool needs[SIDE_COUNT]; ///< It leans or pulls on that hand, which must be empty.
    bool holds_item;        ///< It is the held item's own clip.
} HandUse;

/// What the owner of the pose, a controller or an action, asks of the root and the modifiers in one tick.
/// All zero lets the root, the lean and the aim go.
typedef struct PostProcess {
    RootModes root;
    float stride_weight; ///< Of stride warping.
    float extra_stretch; ///< Added to the stride's own, as for a last step that must land on a mark.
    Cadence cadence;
    Vec3 lean;      ///< Added to the lean of balance, in the visible root's frame. 1 is about 10 degrees.
    float lean_cut; ///< The fraction of the lean of balance that is left out.
    AimRequest aim;
    bool in_action;     ///< An action has the pose, which may be anywhere round the capsule.
    bool on_obstacle;   ///< That action fits the pose to an obstacle itself, and the capsule may overlap it.
    bool has_fallen;    ///< It is limp, or getting up.
    bool is_down;       ///< It has fallen or is sliding, so it may lie on the ground.
    bool action_drives; ///< It has the capsule too, and its hands may touch walls.
    HandUse hands;      ///< While it drives.
    bool is_rocked;     ///< A hit may have thrown the trunk or an arm out of the capsule.
    bool off_feet;      ///< Foot IK fades out.
    /// The controller has a clip for that foot's corrective step, so foot IK only asks for one.
    bool steps_by_clip[SIDE_COUNT];
} PostProcess;

typedef struct Locomotion {
    LocomotionState state;
    PostProcess post; ///< From PHASE_POST_UPDATE on, it is this tick's.
    Terrain terrain;
    Mass mass;
    Balance balance;
    RootOffset root;
    Stride stride;
    TrajectoryHistory trajectory;
    PoseHistory history;
    PoseAttributes attributes;         ///< The curves and the root motion of the last pose.
    float montage_weights[PART_COUNT]; ///< How much of each part of the body montages override.
    uint32_t variant;   ///< Counts stops and landings. A role's variant clips take turns by it.
    uint32_t had_input; ///< 1 if the stick was pushed in the last tick.

    // From the overlay.
    uint32_t item; ///< Among the pack's items: which set of locomotion clips goes with the overlay.
    HeldItem held;
    Transform socket;                  ///< The held item in the last output pose, in model space.
    float overlay_layers[LAYER_COUNT]; ///< Each layer's value, blended over all active overlay poses.

    float reach_weights[SIDE_COUNT]; ///< How firmly a reach has held each hand, in the latest pose.
} Locomotion;

/// Turns everything that is kept along the world's axes, with a platform or a teleport.
void locomotion_rotate(Locomotion *locomotion, float yaw_delta);

/// The weight of montages that take the whole body, as they do if they have its pelvis.
static inline float full_body_montage_weight(const Tick *tick)
{
    return tick->locomotion->montage_weights[PART_PELVIS];
}

/// Scales a gait's play rate. Steps are quicker on a slope and under a hard push, and on stairs each takes
/// the same whole number of treads.
static inline float tick_play_rate(const Tick *tick)
{
    return (1 + tick->locomotion->terrain.quickened) * (1 + tick->locomotion->balance.hurry);
}

/// Seconds into a looping idle at which this character begins it.
static inline float tick_idle_start(const Tick *tick, int clip)
{
    return clip == NO_CLIP
               ? 0
               : tick->locomotion->balance.idle_phase * clip_duration(&tick->rig->pack->clips[clip]);
}

/// A curve's value in the last pose.
static inline float tick_curve(const Tick *tick, KnownCurve curve)
{
    return rig_curve(tick->rig, tick->locomotion->attributes.curves, curve);
}

/// What a mask curve leaves of its feature, from 0 to 1.
static inline float tick_unmasked(const Tick *tick, KnownCurve mask)
{
    return clamp(1 - tick_curve(tick, mask), 0, 1);
}

/// Whether a mask curve turns off a feature that is either on or off.
static inline bool tick_forbids(const Tick *tick, KnownCurve mask)
{
    return tick_curve(tick, mask) >= 0.5f;
}

/// A response curve that has a default.
static inline float tick_response(const Tick *tick, Response response, float x)
{
    return response_at(tick->rig->responses[response], x);
}

#endif
