/// The get-up and flail clips, sampled once so that the move pass never needs a pose.
#ifndef AMBLE_ACTIONS_RAGDOLL_CLIPS_H
#define AMBLE_ACTIONS_RAGDOLL_CLIPS_H

#include "pose/bodies.h"

enum {
    GETUP_SAMPLES = 32,
    FLAIL_SAMPLES = 16
};

/// The side that a body lies on.
typedef enum LyingSide {
    LYING_FACE_DOWN,
    LYING_FACE_UP,
    LYING_COUNT
} LyingSide;

/// What a ragdoll is matched to a get-up's frames by.
typedef struct GetUpFeatures {
    Vec3 hips;         ///< From the ground under the body, in metres.
    float head_height; ///< Metres.
    float heading;     ///< The yaw that it will face when it stands.
} GetUpFeatures;

typedef struct GetUp {
    int clip;           ///< May be NO_CLIP.
    float interval;     ///< Seconds between samples.
    float release_time; ///< From which it can be interrupted.
    bool is_items_own;
    GetUpFeatures samples[GETUP_SAMPLES]; ///< In the root's frame.
    Vec3 lying_ends[2];                   ///< The head and the feet at the start, flat in the root's frame.
    float spans[GETUP_SAMPLES];           ///< The horizontal distance from the head to the feet, in metres.
} GetUp;

typedef struct RagdollClips {
    const GetUp *getups[MAX_ITEMS][LYING_COUNT]; ///< An item that lacks its own has the plain one.
    int flail;                                   ///< May be NO_CLIP.
    Vec3 flail_angles[FLAIL_SAMPLES][MAX_SEGMENTS];
} RagdollClips;

/// `spare` is room for one pose.
bool ragdoll_clips_measure(RagdollClips *clips, const RigBinding *rig, Pose *spare,
                           const amble_allocator *allocator, amble_error *error);

/// A pose's features, measured from a point on the ground.
GetUpFeatures getup_features(const RagdollPose *pose, const PhysicsAsset *asset, Point ground,
                             LyingSide lying_side);

/// Whether a body is face up or down. One on its side keeps `before`. One that has only stumbled counts as
/// face up, since that get-up ends by rising on both feet.
LyingSide lying_side_of(const RagdollPose *pose, const PhysicsAsset *asset, float hips_height,
                        LyingSide before);

/// The sample that best matches the features, among those that leave some getting up to do.
int getup_best_start(const GetUp *getup, GetUpFeatures features);

/// If a frame of a clip is down on the ground, gives the side and the time of the get-up that is most like
/// it.
bool getup_match_frame(const GetUp *const getups[LYING_COUNT], const RigBinding *rig, int clip, float time,
                       Pose *spare, uint32_t *lying_side, float *getup_time);

/// A segment's joint angles at a phase of the flail clip, from 0 to 1.
Vec3 flail_angles(const RagdollClips *clips, int index, float phase);

#endif
