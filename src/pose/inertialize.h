/// Inertialization: hides a switch from one source of poses to another, while only the new one is evaluated.
///
/// The old pose's difference from the new, and the difference of their velocities, are added to the new poses
/// and fade along a quintic that ends with no speed and no acceleration. The fade is a function of the time
/// since the switch, so it does not depend on the tick rate.
#ifndef AMBLE_POSE_INERTIALIZE_H
#define AMBLE_POSE_INERTIALIZE_H

#include "base/validator.h"
#include "pose/joint_map.h"

/// inertializer_size() plain bytes, aligned as floats. All zeros is one that has seen no pose.
typedef struct Inertializer Inertializer;

/// A multiple of 16.
size_t inertializer_size(int joint_count);

/// Says that the next pose comes from another source. The blend starts from the last output, even during
/// another blend. Of several requests for one pose the shortest wins, and a duration of 0 is a cut.
void inertializer_request(Inertializer *inertializer, float duration);

/// The same, with the last output taken for a snapshot: see inertializer_blend_from.
void inertializer_request_snapshot(Inertializer *inertializer, float duration);

/// Drops a request, unless its duration is 0.
void inertializer_cancel_request(Inertializer *inertializer);

/// A pose from outside the animation, such as a ragdoll's, with its motion.
typedef struct PoseSnapshot {
    const Pose *pose;
    const Pose *earlier; ///< The same, `step` seconds before.
    float step;          ///< 0 if it does not move.
    float lead;          ///< The seconds of the next inertializer_apply that have already passed for it.
} PoseSnapshot;

/// Starts a blend from a snapshot in place of the last output. `source` is the new source's pose at the same
/// moment. No later request but a cut ends the blend sooner than `duration`.
void inertializer_blend_from(Inertializer *inertializer, const RigBinding *rig, PoseSnapshot snapshot,
                             const Pose *source, float duration);

/// How far a blend from a snapshot has come, from 0 to 1; 1 if there is none.
float inertializer_snapshot_progress(const Inertializer *inertializer);

/// Call with every pose, blending or not, and with the time since the last call. Changes the pose in place.
void inertializer_apply(Inertializer *inertializer, const RigBinding *rig, Pose *pose, float dt);

/// Changes a pose as the last inertializer_apply did, and advances nothing.
void inertializer_add_offsets(const Inertializer *inertializer, const RigBinding *rig, Pose *pose);

/// The offsets from the output before the last to the last.
void inertializer_measure_motion(const Inertializer *inertializer, const RigBinding *rig,
                                 OffsetBlock *motion);

bool inertializer_is_blending(const Inertializer *inertializer);

/// Fills a zeroed inertializer from one of another skeleton. Joints that are new take `stand_in`'s
/// transforms.
void inertializer_carry(Inertializer *out, const Inertializer *old, const JointMap *map,
                        const Pose *stand_in);

/// The offsets that the `add_offsets` kernel takes one pose to another by.
void pose_measure_offsets(OffsetBlock *offsets, const Pose *from, const Pose *to, int joint_count);

/// What is left of an offset, as a blend goes from 0 to 1.
static inline float inertial_fade(float done)
{
    return (1 - done) * (1 - done) * (1 - done) * (1 + 3 * done + 6 * done * done);
}

void inertializer_validate(Validator *validator, const Inertializer *inertializer);

#endif
