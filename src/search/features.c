#include "search/features.h"

static const float SLOWEST_HEADING = 0.5f; ///< m/s. Below it the heading shrinks with the speed.
static const float RISE_TIME = 0.25f; ///< Seconds. Turns a vertical speed into a height, to share a spread.
static const float LEAST_SPREAD = 0.02f; ///< Stops the noise in a nearly constant feature from ruling.

Marks marks_of_pose(const Puppet *puppet, const Pose *pose)
{
    const Skeleton *skeleton = &puppet->pack->skeleton;
    Marks marks;
    Vec3 thighs[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const LegShape *leg = &puppet->physique.legs[side];
        marks.positions[MARK_LEFT_FOOT + side] = pose_joint_place(pose, skeleton, leg->ankle);
        thighs[side] = pose_joint_place(pose, skeleton, leg->hip);
    }
    marks.positions[MARK_HIPS] = vec3_lerp(thighs[SIDE_LEFT], thighs[SIDE_RIGHT], 0.5f);
    marks.hips_yaw = vec3_yaw(vec3_cross(vec3_sub(thighs[SIDE_LEFT], thighs[SIDE_RIGHT]), VEC3_UP));
    return marks;
}

Marks marks_from_root(Marks marks, Root root)
{
    const Quat unturn = quat_from_yaw(-root.yaw);
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        marks.positions[mark] = quat_rotate(unturn, vec3_sub(marks.positions[mark], root.position));
    marks.hips_yaw -= root.yaw;
    return marks;
}

void situation_set_pose(Situation *situation, Marks before, Root step, Marks now, float dt)
{
    const Marks then = marks_from_root(before, (Root){vec3_flat(step.position), step.yaw});
    situation->marks = now;
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        situation->mark_velocities[mark] =
            vec3_scale(vec3_sub(now.positions[mark], then.positions[mark]), dt > 0 ? 1 / dt : 0);
}

void situation_clip_pose(Situation *situation, const Puppet *puppet, const Clip *clip, float time,
                         Pose *spare)
{
    const float dt = 1 / clip->rate;
    const float earlier = clip_loops(clip) ? time - dt : maximum(time - dt, 0);
    puppet_sample(puppet, clip, earlier, spare);
    const Marks before = marks_of_pose(puppet, spare);
    puppet_sample(puppet, clip, earlier + dt, spare);
    const Root step = clip_root_step(puppet->pack, clip, earlier, earlier + dt);
    situation_set_pose(situation, before, step, marks_of_pose(puppet, spare), dt);
}

void situation_clip_path(Situation *situation, const Schema *schema, const amble_pack *pack, const Clip *clip,
                         float time)
{
    const Root now = clip_root(pack, clip, time);
    const Quat unturn = quat_from_yaw(-now.yaw);
    const float half_frame = 0.5f / clip->rate;
    for (uint32_t i = 0; i < schema->time_count; i++) {
        const Root before = clip_root(pack, clip, time + schema->times[i] - half_frame);
        const Root after = clip_root(pack, clip, time + schema->times[i] + half_frame);
        const Root then = root_lerp(before, after, 0.5f);
        situation->path[i] = (PathSample){
            .position = quat_rotate(unturn, vec3_sub(then.position, now.position)),
            .velocity =
                quat_rotate(unturn, vec3_scale(vec3_sub(after.position, before.position), clip->rate)),
            .yaw = then.yaw - now.yaw,
        };
    }
}

int feature_width(const Feature *feature)
{
    return feature_is_of_mark(feature) ? 3 : 2;
}

int schema_width(const Schema *schema)
{
    int width = 0;
    for (uint32_t i = 0; i < schema->feature_count; i++)
        width += feature_width(&schema->features[i]);
    return width;
}

Vec3 feature_value(const Feature *feature, const Situation *situation)
{
    const PathSample *sample = &situation->path[feature->subject];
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
    case FEATURE_MARK_POSITION:
        return situation->marks.positions[feature->subject];
    case FEATURE_MARK_VELOCITY:
        return situation->mark_velocities[feature->subject];
    case FEATURE_HIPS_FACING:
    case FEATURE_KINDS:
        break;
    }
    return vec3_from_yaw(situation->marks.hips_yaw);
}

void features_read(const Schema *schema, const Situation *situation, float *values)
{
    for (const Feature *feature = schema->features; feature < schema->features + schema->feature_count;
         feature++) {
        const Vec3 value = feature_value(feature, situation);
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
    const double share = 1.0 / int_max(row_count, 1);
    double total = 0;
    for (int row = 0; row < row_count; row++) {
        float squared = 0;
        for (int k = 0; k < width; k++)
            squared += square(rows[(size_t)row * (size_t)stride + (size_t)k] - (float)(sums[k] * share));
        total += sqrtf(squared);
    }
    return (float)(total * share);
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
