/// Motion matching's features: the pose and trajectory values by which a frame is compared with a query.
#ifndef AMBLE_SEARCH_FEATURES_H
#define AMBLE_SEARCH_FEATURES_H

#include "pose/model_pose.h"

enum {
    MAX_COLUMNS = 3 * MAX_FEATURES + 1 ///< The last holds a frame's bias.
};

/// The root at one of a schema's times, in the root's present frame.
typedef struct PathSample {
    Vec3 position;
    Vec3 velocity;
    float yaw;
} PathSample;

/// The tracked joints of one pose, in the root's frame.
typedef struct FeatureBones {
    Vec3 positions[FEATURE_BONE_COUNT];
    float hips_yaw;
} FeatureBones;

/// All that features are read from, for a clip's frame and for a live character alike.
typedef struct MotionFeatures {
    PathSample path[MAX_PATH_TIMES];
    FeatureBones bones;
    Vec3 bone_velocities[FEATURE_BONE_COUNT]; ///< Over the ground, along the root's axes.
} MotionFeatures;

FeatureBones feature_bones_of_pose(ModelPose *pose);

/// Samples a clip into `spare`, which is room for one pose.
FeatureBones feature_bones_of_clip(const RigBinding *rig, const Clip *clip, float time, Pose *spare);

/// Expresses the bones relative to another root, which is given in their present frame.
FeatureBones feature_bones_from_root(FeatureBones bones, Root root);

/// Fills the pose half from two poses that lie dt and a root step apart. A dt of 0 gives no velocities.
void features_set_pose(MotionFeatures *features, FeatureBones before, Root step, FeatureBones now, float dt);

/// These fill the pose half and the trajectory half from a clip. `spare` is room for one pose.
void features_from_clip_pose(MotionFeatures *features, const RigBinding *rig, const Clip *clip, float time,
                             Pose *spare);
void features_from_clip_path(MotionFeatures *features, const Schema *schema, const amble_pack *pack,
                             const Clip *clip, float time);

/// How many numbers a feature takes, and all of a schema's.
int feature_width(const Feature *feature);
int schema_width(const Schema *schema);

/// A feature of two numbers uses x and z.
Vec3 feature_value(const Feature *feature, const MotionFeatures *features);

/// Writes the schema's numbers, before any scaling.
void features_read(const Schema *schema, const MotionFeatures *features, float *values);

/// The factor for each number that makes a cost a plain squared distance: the root of its fraction of all the
/// weight, over its feature's spread in these rows. Rows are `stride` floats apart.
void features_find_scales(const Schema *schema, const float *rows, int row_count, int stride, float *scales);

#endif
