#include "pose/inertialize.h"

/// Over a shorter time, a difference between poses is more rounding than motion.
static const float SHORTEST_STEP = 1e-3f;

/// About 30 radians a second. Anything faster was a pop in the source, and must not fling a limb.
static const float FASTEST_TURN = 7.5f;

/// Two poses follow, and then the gaps and their velocities as OffsetBlocks.
struct Inertializer {
    float requested; ///< The duration of the blend that starts with the next pose.
    float duration;
    float elapsed;
    float last_step; ///< The time between the two kept poses, or 0 if they show no motion.
    uint32_t newest; ///< Which of them is the last output.
    uint32_t has_pose;
    uint32_t has_request;
    uint32_t lacks_source_velocity; ///< The new source has given only one pose so far.
};

typedef struct Parts {
    Pose *last;
    Pose *before_last;
    OffsetBlock *gaps;
    OffsetBlock *velocities;
} Parts;

static Parts parts_of(Inertializer *inertializer, int joint_count)
{
    char *poses = (char *)(inertializer + 1);
    const size_t size = pose_size(joint_count);
    OffsetBlock *gaps = (OffsetBlock *)(poses + 2 * size);
    return (Parts){(Pose *)(poses + size * inertializer->newest),
                   (Pose *)(poses + size * !inertializer->newest), gaps,
                   gaps + joint_block_count(joint_count)};
}

size_t inertializer_size(int joint_count)
{
    return sizeof(Inertializer) + 2 * pose_size(joint_count) +
           2 * sizeof(OffsetBlock) * joint_block_count(joint_count);
}

void inertializer_request(Inertializer *inertializer, float duration)
{
    const float wanted = maximum(duration, 0);
    inertializer->requested = inertializer->has_request ? minimum(inertializer->requested, wanted) : wanted;
    inertializer->has_request = true;
}

bool inertializer_is_blending(const Inertializer *inertializer)
{
    return inertializer->elapsed < inertializer->duration;
}

void inertializer_validate(Validator *validator, const Inertializer *inertializer)
{
    validate_index(validator, &inertializer->newest, 2);
    VALIDATE_ANY(validator, inertializer->has_pose);
    VALIDATE_ANY(validator, inertializer->has_request);
    VALIDATE_ANY(validator, inertializer->lacks_source_velocity);
}

Fade fade_after(float elapsed, float duration)
{
    const float done = elapsed / duration;
    const float left_cubed = (1 - done) * (1 - done) * (1 - done);
    return (Fade){left_cubed * (1 + 3 * done + 6 * done * done), left_cubed * (1 + 3 * done) * elapsed};
}

static Vec3 offset_get(const OffsetBlock *blocks, int joint, TrackKind kind)
{
    return lane_get(blocks[joint / LANE_COUNT].tracks[kind], joint);
}

static void offset_set(OffsetBlock *blocks, int joint, TrackKind kind, Vec3 offset)
{
    lane_set(blocks[joint / LANE_COUNT].tracks[kind], joint, offset);
}

/// The offset that takes a joint from one place to another. A rotation can go either way round, and takes the
/// way that is nearer to `like`.
static Vec3 offset_between(const Transform *from, const Transform *to, TrackKind kind, Vec3 like)
{
    if (kind != TRACK_ROTATION)
        return kind == TRACK_SCALE ? vec3_sub(to->scale, from->scale)
                                   : vec3_sub(to->translation, from->translation);
    Quat turn = quat_mul(to->rotation, quat_inverse(from->rotation));
    if (quat_dot(turn, (Quat){like.x, like.y, like.z, (1 - vec3_dot(like, like)) / 2}) < 0)
        turn = quat_scale(turn, -1);
    return quat_project(turn);
}

void gaps_measure(OffsetBlock *gaps, const Pose *from, const Pose *to, int joint_count)
{
    for (int joint = 0; joint < joint_count; joint++) {
        const Transform start = pose_get(from, joint);
        const Transform end = pose_get(to, joint);
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++)
            offset_set(gaps, joint, kind, offset_between(&start, &end, kind, VEC3_ZERO));
    }
}

static Vec3 offset_velocity(Vec3 from, Vec3 to, TrackKind kind, float step)
{
    if (step == 0)
        return VEC3_ZERO;
    const Vec3 velocity = vec3_scale(vec3_sub(to, from), 1 / maximum(step, SHORTEST_STEP));
    return kind == TRACK_ROTATION ? vec3_limit(velocity, FASTEST_TURN) : velocity;
}

/// Measures the gaps as if the new source stood still.
static void start_blend(const Inertializer *inertializer, Parts parts, const Pose *pose, int joint_count)
{
    for (int joint = 0; joint < joint_count; joint++) {
        const Transform source = pose_get(pose, joint);
        const Transform last = pose_get(parts.last, joint);
        const Transform before_last = pose_get(parts.before_last, joint);
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) {
            const Vec3 gap = offset_between(&source, &last, kind, VEC3_ZERO);
            const Vec3 earlier_gap = offset_between(&source, &before_last, kind, gap);
            offset_set(parts.gaps, joint, kind, gap);
            offset_set(parts.velocities, joint, kind,
                       offset_velocity(earlier_gap, gap, kind, inertializer->last_step));
        }
    }
}

/// The source's second pose shows how it moves. Without this, a switch between two runs would add the legs'
/// speed to itself.
static void allow_for_source_velocity(const Inertializer *inertializer, Parts parts, const Pose *pose,
                                      int joint_count, float dt)
{
    const Fade fade = fade_after(inertializer->elapsed, inertializer->duration);
    for (int joint = 0; joint < joint_count; joint++) {
        const Transform source = pose_get(pose, joint);
        const Transform last = pose_get(parts.last, joint);
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) {
            const Vec3 gap = offset_get(parts.gaps, joint, kind);
            const Vec3 velocity = offset_get(parts.velocities, joint, kind);
            const Vec3 shown = vec3_add_scaled(vec3_scale(gap, fade.gap), velocity, fade.velocity);
            const Vec3 drift = offset_velocity(shown, offset_between(&source, &last, kind, shown), kind, dt);
            offset_set(parts.gaps, joint, kind, vec3_add_scaled(gap, drift, -inertializer->elapsed));
            offset_set(parts.velocities, joint, kind, vec3_add(velocity, drift));
        }
    }
}

void inertializer_apply(Inertializer *inertializer, const PoseKernels *kernels, Pose *pose, int joint_count,
                        float dt)
{
    const Parts parts = parts_of(inertializer, joint_count);
    const bool cuts = !inertializer->has_pose || (inertializer->has_request && inertializer->requested == 0);
    if (cuts) {
        *inertializer = (Inertializer){.newest = inertializer->newest, .has_pose = true};
        pose_copy(parts.last, pose, joint_count);
        pose_copy(parts.before_last, pose, joint_count);
        return;
    }
    if (inertializer->has_request) {
        start_blend(inertializer, parts, pose, joint_count);
        inertializer->duration = inertializer->requested;
        inertializer->elapsed = 0;
        inertializer->has_request = false;
        inertializer->lacks_source_velocity = true;
    } else if (inertializer->lacks_source_velocity && dt > 0 && inertializer_is_blending(inertializer)) {
        allow_for_source_velocity(inertializer, parts, pose, joint_count, dt);
        inertializer->lacks_source_velocity = false;
    }
    inertializer->elapsed = minimum(inertializer->elapsed + dt, inertializer->duration);
    if (inertializer_is_blending(inertializer)) {
        const Fade fade = fade_after(inertializer->elapsed, inertializer->duration);
        kernels->add_offsets(pose, parts.gaps, fade.gap, parts.velocities, fade.velocity, joint_count);
    }
    if (dt > 0) {
        pose_copy(parts.before_last, pose, joint_count);
        inertializer->newest = !inertializer->newest;
        inertializer->last_step = dt;
    }
}
