/// Retargeting at run time: the baker's way of fitting a pose to another body, worked out once for a pair of
/// skeletons so that each pose is cheap.
///
/// Most joints need only a change of axes, which a kernel makes. The back and the neck are spread over
/// however many joints the body has, and the legs are solved.
#ifndef AMBLE_RETARGET_RETARGETER_H
#define AMBLE_RETARGET_RETARGETER_H

#include "pose/pose.h"
#include "retarget/helper_fit.h"
#include "retarget/stance.h"
#include "rig/shared_clips.h"

/// A joint of the body, and the joint whose rotation its own is made from.
typedef struct JointPair {
    int16_t joint;
    int16_t other;
} JointPair;

typedef struct Retargeter {
    SharedClips shared; ///< First, so that a pack's pointer to it leads here.

    /// The two are one body, so joints are copied whole from their namesakes: the direct ones as they are,
    /// and the spread ones in model space, lifted to suit the body's soles. No leg is solved.
    bool copies;
    float lift;

    Pose *base; ///< What each pose starts from.
    AxesBlock *axes;
    const JointDriver *drivers; ///< For each joint of the body.
    Quat *source_rest;          ///< Each source joint's rotation in model space.
    JointPair *direct;          ///< Those that take a source joint's local rotation.
    JointPair *spread;          ///< The rest, each with the nearest driven joint above it, or NO_JOINT.
    int16_t *traced;            ///< Both joints of each of those pairs.
    int direct_count;
    int spread_count;
    int traced_count;

    StanceFit stance;
    Vec3 hips_from_middle; ///< The hips joint, from halfway between the thighs.
    Transform to_hips_parent;

    int chest;
    Quat chest_rest;
    Quat arm_swings[SIDE_COUNT]; ///< What keeps each hanging arm clear of the body. See ArmFrame.
    bool swings_arms;

    HelperFit *helpers;
    int helper_count;
} Retargeter;

/// Fills in all but `shared`, `copies`, `lift` and the arms' swings. The transfer's drivers are kept, and the
/// rest of it is not. The allocator is a Region's.
bool retargeter_plan(Retargeter *retargeter, const amble_pack *body, const Transfer *transfer,
                     const amble_allocator *allocator, amble_error *error);

/// The calls of SharedClips.
void retargeter_retarget(const RigBinding *rig, const Pose *source, Pose *out);
void retargeter_sample(const RigBinding *rig, const Keys *keys, float frame, Pose *out);

/// Moves the helper joints of a pose of the body.
void retargeter_drive_helpers(const Retargeter *retargeter, const RigBinding *rig, Pose *pose);

#endif
