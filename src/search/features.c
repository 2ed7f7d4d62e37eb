#include "search/features.h"

static const float SLOWEST_HEADING = 0.5f; ///< m/s. Below it the heading shrinks with the speed.
static const float RISE_TIME = 0.25f; ///< Seconds. Turns a vertical speed into a height, to share a spread.
static const float LEAST_SPREAD = 0.02f; ///< Stops the noise in a nearly constant feature from ruling.

FeatureBones feature_bones_of_pose(ModelPose *pose)
{
    const SearchPlan *plan = &pose->rig->pack->plan;
    FeatureBones bones = {0};
    for (int i = 0; i < plan->joint_count; i++)
        bones.positions[FEATURE_BONE_FIRST_NAMED + i] = model_pose_position(pose, plan->joints[i].joint);
    Vec3 thighs[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const LegMetrics *leg = &pose->rig->metrics.legs[side];
        bones.positions[FEATURE_BONE_LEFT_FOOT + side] = model_pose_position(pose, leg->ankle);
        thighs[side] = model_pose_position(pose, leg->hip);
    }
    bones.positions[FEATURE_BONE_HIPS] = vec3_lerp(thighs[SIDE_LEFT], thighs[SIDE_RIGHT], 0.5f);
    bones.hips_yaw = vec3_yaw(vec3_cross(vec3_sub(thighs[SIDE_LEFT], thighs[SIDE_RIGHT]), VEC3_UP));
    return bones;
}

FeatureBones feature_bones_of_clip(const RigBinding *rig, const Clip *clip, float time, Pose *spare)
{
    ModelPose pose;
    pose_sample(rig, clip, time, spare);
    model_pose_begin(&pose, rig, spare);
    return feature_bones_of_pose(&pose);
}

FeatureBones feature_bones_from_root(FeatureBones bones, Root root)
{
    const Quat inverse_yaw = quat_from_yaw(-root.yaw);
    for (FeatureBone bone = 0; bone < FEATURE_BONE_COUNT; bone++)
        bones.positions[bone] = quat_rotate(inverse_yaw, vec3_sub(bones.positions[bone], root.position));
    bones.hips_yaw -= root.yaw;
    return bones;
}

void features_set_pose(MotionFeatures *features, FeatureBones before, Root step, FeatureBones now, float dt)
{
    const FeatureBones then = feature_bones_from_root(before, (Root){vec3_flat(step.position), step.yaw});
    features->bones = now;
    for (FeatureBone bone = 0; bone < FEATURE_BONE_COUNT; bone++)
        features->bone_velocities[bone] =
            vec3_scale(vec3_sub(now.positions[bone], then.positions[bone]), dt > 0 ? 1 / dt : 0);
}

void features_from_clip_pose(MotionFeatures *features, const RigBinding *rig, const Clip *clip, float time,
                             Pose *spare)
{
    const float dt = 1 / clip->rate;
    const float earlier = clip_loops(clip) ? time - dt : maximum(time - dt, 0);
    const FeatureBones before = feature_bones_of_clip(rig, clip, earlier, spare);
    const Root step = clip_root_step(rig->pack, clip, earlier, earlier + dt);
    features_set_pose(features, before, step, feature_bones_of_clip(rig, clip, earlier + dt, spare), dt);
}

void features_from_clip_path(MotionFeatures *features, const Schema *schema, const amble_pack *pack,
                             const Clip *clip, float time)
{
    const Root now = clip_root(pack, clip, time);
    const Quat inverse_yaw = quat_from_yaw(-now.yaw);
    const float half_frame = 0.5f / clip->rate;
    for (uint32_t i = 0; i < schema->time_count; i++) {
        const Root before = clip_root(pack, clip, time + schema->times[i] - half_frame);
        const Root after = clip_root(pack, clip, time + schema->times[i] + half_frame);
        const Root then = root_lerp(before, after, 0.5f);
        features->path[i] = (PathSample){
            .position = quat_rotate(inverse_yaw, vec3_sub(then.position, now.position)),
            .velocity =
                quat_rotate(inverse_yaw, vec3_scale(vec3_sub(after.position, before.position), clip->rate)),
            .yaw = then.yaw - now.yaw,
        };
    }
}

int feature_width(const Feature *feature)
{
    return feature_is_of_bone(feature) ? 3 : 2;
}

int schema_width(const Schema *schema)
{
    int width = 0;
    for (uint32_t i = 0; i < schema->feature_count; i++)
        width += feature_width(&schema->features[i]);
    return width;
}

Vec3 feature_value(const Feature *feature, const MotionFeatures *features)
{
    const PathSample *sample = &features->path[feature->subject];
    switch ((FeatureKind)feature->kind) {
    case FEATURE_PATH_POSITION:
        return sample->position;
    case FEATURE_PATH_VELOCITY:
        return sample->velocity;
    case FEATURE_PATH_HEADING:
        return vec3_limit(vec3_scale(vec3_flat(sample->velocity), 1 / SLOWEST_HEADING), 1);
    case FEATURE_PATH_FACING:
        return vec3_from_yaw(sample->yaw);
    case FEATURE_PATH_RISE:
        return vec3(sample->position.y, 0, sample->velocity.y * RISE_TIME);
    case FEATURE_BONE_POSITION:
        return features->bones.positions[feature->subject];
    case FEATURE_BONE_VELOCITY:
        return features->bone_velocities[feature->subject];
    case FEATURE_HIPS_FACING:
    case FEATURE_KINDS:
        break;
    }
    return vec3_from_yaw(features->bones.hips_yaw);
}

void features_read(const Schema *schema, const MotionFeatures *features, float *values)
{
    for (const Feature *feature = schema->features; feature < schema->features + schema->feature_count;
         feature++) {
        const Vec3 value = feature_value(feature, features);
        *values++ = value.x;
        if (feature_width(feature) == 3)
            *values++ = value.y;
        *values++ = value.z;
    }
}

/// The mean distance of a feature's vector from its average.
static float spread_of(const float *rows, int row_count, int stride, int width)
{
    double sums[3] = {0};
    for (int row = 0; row < row_count; row++)
        for (int k = 0; k < width; k++)
            sums[k] += rows[(size_t)row * (size_t)stride + (size_t)k];
    const double inverse_count = 1.0 / int_max(row_count, 1);
    double total = 0;
    for (int row = 0; row < row_count; row++) {
        float squared = 0;
        for (int k = 0; k < width; k++)
            squared +=
                square(rows[(size_t)row * (size_t)stride + (size_t)k] - (float)(sums[k] * inverse_count));
        total += sqrtf(squared);
    }
    return (float)(total * inverse_count);
}

void features_find_scales(const Schema *schema, const float *rows, int row_count, int stride, float *scales)
{
    float total_weight = 0;
    for (uint32_t i = 0; i < schema->feature_count; i++)
        total_weight += schema->features[i].weight * (float)feature_width(&schema->features[i]);
    int column = 0;
    for (uint32_t i = 0; i < schema->feature_count; i++) {
        const int width = feature_width(&schema->features[i]);
        const float spread = maximum(spread_of(rows + column, row_count, stride, width), LEAST_SPREAD);
        for (int k = 0; k < width; k++)
            scales[column++] =
                total_weight > 0 ? sqrtf(schema->features[i].weight / total_weight) / spread : 0;
    }
}
