/// Where a body's hips and feet go when it takes another's pose, so that what was planted stays planted.
#ifndef AMBLE_RETARGET_STANCE_H
#define AMBLE_RETARGET_STANCE_H

#include "retarget/transfer.h"

/// How one leg of the target differs from the source's.
typedef struct LegFit {
    float length;
    float ankle_rise;  ///< The target's ankle stands this far above the source's, once that is scaled.
    float ball_height; ///< The height of `ball` at rest.
    float outward;     ///< To the left. Wider hips take a wider stance.
    Vec3 ball;         ///< The source's offset from ankle to ball at rest, scaled to the target.
    Vec3 mismatch;     ///< `ball`, less the target's own offset.
    Vec3 hip;          ///< The hip joint at rest, from halfway between the two.
    Vec3 hinge;
} LegFit;

typedef struct StanceFit {
    float scale; ///< The target's leg length over the source's.
    float leg_length;
    Vec3 hips_offset; ///< Up and ahead, from the source's hips once they are scaled.
    LegFit legs[SIDE_COUNT];
} StanceFit;

StanceFit stance_fit(const Transfer *transfer);

/// What is known of one leg in one frame, scaled to the target.
typedef struct LegFrame {
    Vec3 ankle;       ///< Where the ankle would be if the target's foot had the source's shape.
    Quat orientation; ///< The foot's rotation from standing flat.
    Vec3 hip;         ///< The target's hip joint, from the middle of its hips.
    float extension;  ///< The distance from hip to ankle, in leg lengths.
    Vec3 ball;        ///< The ball of the foot, at a height of zero when it stands.
} LegFrame;

/// Takes the source's leg, and the rotations from rest of its pelvis and foot.
LegFrame stance_trace_leg(const StanceFit *fit, Side side, Limb source, Quat pelvis, Quat foot);

/// Where the ankle goes, but for `outward`. A foot of another shape rolls over the same ball, and rocks back
/// on its ankle. `level` is the mismatch, turned as the foot is but kept level.
Vec3 leg_fit_ankle(const LegFit *fit, const LegFrame *leg, Vec3 level);

/// How far the hips may rise before a leg is straighter than the source's. `hips` is halfway between the hip
/// joints. A foot that is `lift` above the other may fall short.
float stance_hips_rise(const StanceFit *fit, Side side, const LegFrame *leg, Vec3 hips, Vec3 ankle,
                       float lift);

/// Soft IK: a leg that must reach further than the source's falls a little short, so that its knee never
/// snaps straight.
Vec3 leg_ease_ankle(Vec3 hip, Vec3 ankle, float length, float extension);

#endif
