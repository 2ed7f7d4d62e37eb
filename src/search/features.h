/// The numbers by which a frame is compared with what the character wants to do.
#ifndef AMBLE_SEARCH_FEATURES_H
#define AMBLE_SEARCH_FEATURES_H

#include "pose/puppet.h"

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
typedef struct Marks {
    Vec3 positions[MARK_COUNT];
    float hips_yaw;
} Marks;

/// All that features are read from, for a clip's frame and for a live character alike.
typedef struct Situation {
    PathSample path[MAX_PATH_TIMES];
    Marks marks;
    Vec3 mark_velocities[MARK_COUNT]; ///< Over the ground, along the root's axes.
} Situation;

Marks marks_of_pose(const Puppet *puppet, const Pose *pose);

/// The same marks, seen from a root that is given in their frame.
Marks marks_from_root(Marks marks, Root root);

/// Fills the pose half from two poses that lie dt and a root step apart. A dt of 0 gives no velocities.
void situation_set_pose(Situation *situation, Marks before, Root step, Marks now, float dt);

/// Fill the two halves from a clip. `spare` is room for one pose.
void situation_clip_pose(Situation *situation, const Puppet *puppet, const Clip *clip, float time,
                         Pose *spare);
void situation_clip_path(Situation *situation, const Schema *schema, const amble_pack *pack, const Clip *clip,
                         float time);

/// How many numbers a feature takes, and all of a schema's.
int feature_width(const Feature *feature);
int schema_width(const Schema *schema);

/// A feature of two numbers uses x and z.
Vec3 feature_value(const Feature *feature, const Situation *situation);

/// Writes the schema's numbers, before any scaling.
void features_read(const Schema *schema, const Situation *situation, float *values);

/// The factor for each number that makes a cost a plain squared distance: the root of its share of all the
/// weight, over its feature's spread in these rows. Rows are `stride` floats apart.
void features_find_scales(const Schema *schema, const float *rows, int row_count, int stride, float *scales);

#endif
