/// Hides a change from animation to physics, or back: a snapshot, kept as each joint's gap from the new pose.
///
/// Unlike the inertializer, which comes before the feet, it works on final poses, in stage space.
#ifndef AMBLE_BODY_RAGDOLL_SEAM_H
#define AMBLE_BODY_RAGDOLL_SEAM_H

#include "body/ragdoll/bodies.h"

/// The gaps are kept beside it, in seam_gaps_size() bytes.
typedef struct Seam {
    float duration;
    float elapsed;
    Vec3 drift;                     ///< The velocity of the hips that carries on.
    Vec3 spins[MAX_SEGMENTS];       ///< The same for each segment, beside its parent's and in its own frame.
    Vec3 hinge_gaps[2][SIDE_COUNT]; ///< Knees and elbows have theirs as angles, so that they stay hinges.
} Seam;

static inline size_t seam_gaps_size(int joint_count)
{
    return sizeof(OffsetBlock) * joint_block_count(joint_count);
}

static inline bool seam_is_open(const Seam *seam)
{
    return seam->elapsed < seam->duration;
}

/// From now on `pose`'s source is shown, starting from `shown`. That keeps its look but takes `pose`'s root.
void seam_open(Seam *seam, OffsetBlock *gaps, float duration, const PhysicsAsset *asset,
               const Skeleton *skeleton, Pose *shown, const Pose *pose);

/// Lets the bodies' motion die away in an open seam. `velocity` is that of the new pose as a whole.
void seam_carry_motion(Seam *seam, const PhysicsAsset *asset, const Bodies *bodies, Vec3 velocity);

void seam_hide(const Seam *seam, const OffsetBlock *gaps, const PhysicsAsset *asset, const RigBinding *rig,
               Pose *pose);

#endif
