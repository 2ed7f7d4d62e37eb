/// What the ragdoll needs to know of its clips, measured once so that no choice has to wait for bones.
#ifndef AMBLE_BODY_RAGDOLL_CLIPS_H
#define AMBLE_BODY_RAGDOLL_CLIPS_H

#include "body/ragdoll/bodies.h"

enum {
    GETUP_SAMPLES = 32,
    FLAIL_SAMPLES = 16
};

/// The side that a body lies on.
typedef enum Lie {
    LIE_FRONT,
    LIE_BACK,
    LIE_COUNT
} Lie;

/// How far up a body is, and which way it will face when it stands.
typedef struct Stature {
    Vec3 hips;
    float head_height;
    float heading;
} Stature;

typedef struct GetUp {
    int clip;                       ///< May be NO_CLIP.
    float interval;                 ///< Seconds between samples.
    int upright;                    ///< The sample from which the stick works again.
    Stature samples[GETUP_SAMPLES]; ///< In the root's frame.
} GetUp;

typedef struct RagdollClips {
    GetUp getups[LIE_COUNT];
    int standing; ///< Lends its fingers. Like the next, it may be NO_CLIP.
    int flail;
    Vec3 flail_angles[FLAIL_SAMPLES][MAX_SEGMENTS];
} RagdollClips;

/// `spare` is room for one pose.
void ragdoll_clips_measure(RagdollClips *clips, const RagdollRig *rig, const Puppet *puppet, Pose *spare);

/// From a place on the ground.
Stature stature_of(const Placing *placing, const RagdollRig *rig, Point ground, Lie lie);

/// The side that a body lies on now. One that is on edge keeps the side that it had. One that has only
/// stumbled counts as on its back, since that get-up ends by rising on both feet.
Lie lie_of(const Placing *placing, const RagdollRig *rig, float hips_height, Lie before);

/// The sample that is most like a body, among those that leave some getting up to do.
int getup_best_start(const GetUp *getup, Stature stature);

/// The sample at or before a time.
const Stature *getup_sample(const GetUp *getup, float time);

/// A joint's angles at a share of the way through the flail.
Vec3 flail_angles(const RagdollClips *clips, int index, float phase);

#endif
