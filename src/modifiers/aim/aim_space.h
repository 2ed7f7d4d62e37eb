/// Aim offsets from the user's poses and sweeps: a blend space of mesh-space additives, over yaw and pitch.
///
/// No pose has to say where it aims. That is measured, from how it turns the head, or the hand that holds an
/// item, so the poses may lie anywhere. They are sorted into rows of like pitch.
#ifndef AMBLE_MODIFIERS_AIM_AIM_SPACE_H
#define AMBLE_MODIFIERS_AIM_AIM_SPACE_H

#include "pose/additive_pose.h"

enum {
    MAX_AIM_SAMPLES = 64 ///< In one space. A sweep gives one for about every 20 degrees.
};

/// Radians, to the left and up.
typedef struct AimAngles {
    float yaw;
    float pitch;
} AimAngles;

typedef struct AimSample {
    AimAngles angles;
    const Pose *additive;
} AimSample;

typedef struct AimRow {
    float pitch;
    Range samples; ///< In order of yaw.
} AimRow;

typedef struct AimSpace {
    int joint; ///< The one that is measured.
    int sample_count;
    int row_count;
    AimSample samples[MAX_AIM_SAMPLES];
    AimRow rows[MAX_AIM_SAMPLES]; ///< In order of pitch.
} AimSpace;

/// Makes the space of an item's clips for a role and its suffixes. `*space` is NULL if the user gave none.
bool aim_space_create(const AimSpace **space, const RigBinding *rig, int item, Role role,
                      const amble_allocator *allocator, amble_error *error);

/// Adds the blend that comes nearest to some angles to a pose in local space, and returns how far that aims.
AimAngles aim_space_apply(const AimSpace *space, const RigBinding *rig, AimAngles wanted, float weight,
                          Pose *pose, Pose *spare);

#endif
