/// What the ragdoll needs to know of its clips, measured once so that no choice has to wait for bones.
#ifndef AMBLE_ACTIONS_RAGDOLL_CLIPS_H
#define AMBLE_ACTIONS_RAGDOLL_CLIPS_H

#include "actions/ragdoll/bodies.h"

enum {
    GETUP_SAMPLES = 32,
    FLAIL_SAMPLES = 16
};

/// The side that a body lies on.
typedef enum LyingSide {
    LYING_FRONT,
    LYING_BACK,
    LYING_COUNT
} LyingSide;

/// How far up a body is, and which way it will face when it stands.
typedef struct GetUpFeatures {
    Vec3 hips;
    float head_height;
    float heading;
} GetUpFeatures;

typedef struct GetUp {
    int clip;                             ///< May be NO_CLIP.
    float interval;                       ///< Seconds between samples.
    int upright;                          ///< The sample from which the stick works again.
    GetUpFeatures samples[GETUP_SAMPLES]; ///< In the root's frame.
} GetUp;

typedef struct RagdollClips {
    GetUp getups[LYING_COUNT];
    int flail; ///< May be NO_CLIP.
    Vec3 flail_angles[FLAIL_SAMPLES][MAX_SEGMENTS];
} RagdollClips;

/// `spare` is room for one pose.
void ragdoll_clips_measure(RagdollClips *clips, const PhysicsAsset *asset, const RigBinding *rig,
                           Pose *spare);

/// From a place on the ground.
GetUpFeatures getup_features(const RagdollPose *posture, const PhysicsAsset *asset, Point ground,
                             LyingSide lying_side);

/// The side that a body lies on now. One that is on edge keeps the side that it had. One that has only
/// stumbled counts as on its back, since that get-up ends by rising on both feet.
LyingSide lying_side_of(const RagdollPose *posture, const PhysicsAsset *asset, float hips_height,
                        LyingSide before);

/// The sample that is most like a body, among those that leave some getting up to do.
int getup_best_start(const GetUp *getup, GetUpFeatures features);

/// A joint's angles at a share of the way through the flail.
Vec3 flail_angles(const RagdollClips *clips, int index, float phase);

#endif
