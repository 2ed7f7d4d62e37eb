/// Hides a switch from one source of poses to another, while only the new one is evaluated.
///
/// The old pose's difference from the new, and the difference of their velocities, are added to the new poses
/// and fade along a quintic that ends with no speed and no acceleration. The fade is a function of the time
/// since the switch, so it does not depend on the tick rate.
#ifndef AMBLE_POSE_INERTIALIZE_H
#define AMBLE_POSE_INERTIALIZE_H

#include "base/validator.h"
#include "pose/pose.h"

/// inertializer_size() plain bytes, aligned as floats. All zeros is one that has seen no pose.
typedef struct Inertializer Inertializer;

/// A multiple of 16.
size_t inertializer_size(int joint_count);

/// Says that the next pose comes from another source. The blend starts from the last output, even during
/// another blend. Of several requests for one pose the shortest wins, and a duration of 0 is a cut.
void inertializer_request(Inertializer *inertializer, float duration);

/// Call with every pose, blending or not, and with the time since the last call. Changes the pose in place.
void inertializer_apply(Inertializer *inertializer, const PoseKernels *kernels, Pose *pose, int joint_count,
                        float dt);

bool inertializer_is_blending(const Inertializer *inertializer);

/// How much of a gap, and how many seconds of its velocity, are added at a time.
typedef struct Fade {
    float gap;
    float velocity;
} Fade;

Fade fade_after(float elapsed, float duration);

/// The offsets that take each joint from one pose to another, the short way round.
void gaps_measure(OffsetBlock *gaps, const Pose *from, const Pose *to, int joint_count);

void inertializer_validate(Validator *validator, const Inertializer *inertializer);

#endif
