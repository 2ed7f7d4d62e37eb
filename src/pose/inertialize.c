#include "pose/inertialize.h"

#include <string.h>

/// Over a shorter time, a difference between poses is more rounding than motion.
static const float SHORTEST_STEP = 1e-3f;

// The fastest motion that a blend carries on. Anything faster was a pop, and must not fling a limb.
static const float FASTEST_ROTATION = 7.5f; ///< In the units of quat_project: about 30 radians a second.
static const float FASTEST_TRANSLATION = 5; ///< m/s.

/// A snapshot's motion dies away over this fraction of its blend, which is too long for a limb to coast.
static const float SNAPSHOT_COASTING = 0.35f;

static const float SHORTEST_REMAINDER = 0.2f; ///< Seconds, of a blend that starts again on another skeleton.

/// Two poses follow, and then the offsets and their velocities as OffsetBlocks.
struct Inertializer {
    float requested; ///< The duration of the blend that starts with the next pose.
    float duration;
    float elapsed;
    float coast_time;        ///< Seconds over which the old source's velocity fades.
    float snapshot_duration; ///< Of the latest blend from a snapshot.
    float snapshot_left;     ///< Seconds of that blend.
    float unused;
    float last_step; ///< The time between the two kept poses, or 0 if they show no motion.
    uint32_t newest; ///< Which of them is the last output.
    uint32_t has_pose;
    uint32_t has_request;
    uint32_t lacks_source_velocity; ///< The new source has given only one pose so far.
};

typedef struct Buffers {
    Pose *last;
    Pose *before_last;
    OffsetBlock *offsets;
    OffsetBlock *velocities;
} Buffers;

static Buffers buffers_of(const Inertializer *inertializer, const RigBinding *rig)
{
    const int joint_count = rig->pack->skeleton.joint_count;
    char *poses = (char *)(inertializer + 1);
    const size_t size = pose_size(joint_count);
    OffsetBlock *offsets = (OffsetBlock *)(poses + 2 * size);
    return (Buffers){(Pose *)(poses + size * inertializer->newest),
                     (Pose *)(poses + size * !inertializer->newest), offsets,
                     offsets + joint_block_count(joint_count)};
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

void inertializer_request_snapshot(Inertializer *inertializer, float duration)
{
    inertializer_request(inertializer, duration);
    inertializer->snapshot_duration = inertializer->snapshot_left = duration;
}

void inertializer_cancel_request(Inertializer *inertializer)
{
    if (inertializer->requested > 0)
        inertializer->has_request = false;
}

float inertializer_snapshot_progress(const Inertializer *inertializer)
{
    return inertializer->snapshot_left > 0 ? 1 - inertializer->snapshot_left / inertializer->snapshot_duration
                                           : 1;
}

bool inertializer_is_blending(const Inertializer *inertializer)
{
    return inertializer->elapsed < inertializer->duration;
}

void inertializer_carry(Inertializer *out, const Inertializer *old, const JointMap *map, const Pose *stand_in)
{
    const int joint_count = map->to->pack->skeleton.joint_count;
    memcpy(out, old, map->is_identity ? inertializer_size(joint_count) : sizeof *out);
    if (map->is_identity || !old->has_pose)
        return;
    const Buffers from = buffers_of(old, map->from);
    const Buffers to = buffers_of(out, map->to);
    pose_copy(to.last, stand_in, joint_count);
    pose_copy(to.before_last, stand_in, joint_count);
    joint_map_apply(map, from.last, NEW_PROPORTIONS, to.last);
    joint_map_apply(map, from.before_last, NEW_PROPORTIONS, to.before_last);
    if (inertializer_is_blending(old)) // Its offsets are measured again, over the time that it has left.
        inertializer_request(out, maximum(old->duration - old->elapsed, SHORTEST_REMAINDER));
}

void inertializer_validate(Validator *validator, const Inertializer *inertializer)
{
    validate_index(validator, &inertializer->newest, 2);
    VALIDATE_ANY(validator, inertializer->has_pose);
    VALIDATE_ANY(validator, inertializer->has_request);
    VALIDATE_ANY(validator, inertializer->lacks_source_velocity);
}

/// How much of the offset, and how many seconds of its velocity, are added to the new source.
typedef struct Fade {
    float offset;
    float velocity;
} Fade;

static Fade fade_of(const Inertializer *inertializer)
{
    const float done = inertializer->elapsed / inertializer->duration;
    const float coasted = minimum(inertializer->elapsed / inertializer->coast_time, 1);
    return (Fade){inertial_fade(done),
                  (1 - coasted) * (1 - coasted) * (1 - coasted) * (1 + 3 * coasted) * inertializer->elapsed};
}

static Vec3 offset_get(const OffsetBlock *blocks, int joint, TrackKind kind)
{
    return lane_get(blocks[joint / LANE_COUNT].tracks[kind], joint);
}

static void offset_set(OffsetBlock *blocks, int joint, TrackKind kind, Vec3 offset)
{
    lane_set(blocks[joint / LANE_COUNT].tracks[kind], joint, offset);
}

/// The offset that takes a joint from one transform to another. A rotation can go either way round, and takes
/// the way that is nearer to `like`.
static Vec3 offset_between(const Transform *from, const Transform *to, TrackKind kind, Vec3 like)
{
    if (kind != TRACK_ROTATION)
        return kind == TRACK_SCALE ? vec3_sub(to->scale, from->scale)
                                   : vec3_sub(to->translation, from->translation);
    Quat rotation = quat_mul(to->rotation, quat_inverse(from->rotation));
    if (quat_dot(rotation, (Quat){like.x, like.y, like.z, (1 - vec3_dot(like, like)) / 2}) < 0)
        rotation = quat_scale(rotation, -1);
    return quat_project(rotation);
}

void pose_measure_offsets(OffsetBlock *offsets, const Pose *from, const Pose *to, int joint_count)
{
    for (int joint = 0; joint < joint_block_count(joint_count) * LANE_COUNT; joint++) {
        const Transform first = pose_get(from, joint);
        const Transform second = pose_get(to, joint);
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++)
            offset_set(offsets, joint, kind, offset_between(&first, &second, kind, VEC3_ZERO));
    }
}

void inertializer_measure_motion(const Inertializer *inertializer, const RigBinding *rig, OffsetBlock *motion)
{
    const Buffers buffers = buffers_of(inertializer, rig);
    pose_measure_offsets(motion, buffers.before_last, buffers.last, rig->pack->skeleton.joint_count);
}

static Vec3 offset_velocity(Vec3 from, Vec3 to, TrackKind kind, float parent_scale, float step)
{
    if (step == 0)
        return VEC3_ZERO;
    const Vec3 velocity = vec3_scale(vec3_sub(to, from), 1 / maximum(step, SHORTEST_STEP));
    if (kind == TRACK_TRANSLATION)
        return vec3_limit(velocity, FASTEST_TRANSLATION / maximum(parent_scale, 1e-6f));
    return kind == TRACK_ROTATION ? vec3_limit(velocity, FASTEST_ROTATION) : velocity;
}

/// Measures the offsets as if the new source stood still.
static void start_blend(Inertializer *inertializer, const RigBinding *rig, PoseSnapshot from,
                        const Pose *pose, float duration)
{
    const Buffers buffers = buffers_of(inertializer, rig);
    inertializer->duration = duration;
    inertializer->coast_time = duration;
    inertializer->elapsed = 0;
    inertializer->has_request = false;
    for (int joint = 0; joint < rig->pack->skeleton.joint_count; joint++) {
        const Transform source = pose_get(pose, joint);
        const Transform last = pose_get(from.pose, joint);
        const Transform before_last = pose_get(from.earlier, joint);
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) {
            const Vec3 offset = offset_between(&source, &last, kind, VEC3_ZERO);
            const Vec3 earlier_offset = offset_between(&source, &before_last, kind, offset);
            offset_set(buffers.offsets, joint, kind, offset);
            offset_set(buffers.velocities, joint, kind,
                       offset_velocity(earlier_offset, offset, kind, rig->parent_scales[joint], from.step));
        }
    }
}

/// The source's second pose gives its velocity. Otherwise a switch between runs would double the legs' speed.
static void allow_for_source_velocity(const Inertializer *inertializer, const RigBinding *rig,
                                      const Pose *pose, float dt)
{
    const Buffers buffers = buffers_of(inertializer, rig);
    const Fade fade = fade_of(inertializer);
    for (int joint = 0; joint < rig->pack->skeleton.joint_count; joint++) {
        const Transform source = pose_get(pose, joint);
        const Transform last = pose_get(buffers.last, joint);
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) {
            const Vec3 offset = offset_get(buffers.offsets, joint, kind);
            const Vec3 velocity = offset_get(buffers.velocities, joint, kind);
            const Vec3 current = vec3_add_scaled(vec3_scale(offset, fade.offset), velocity, fade.velocity);
            const Vec3 drift = offset_velocity(current, offset_between(&source, &last, kind, current), kind,
                                               rig->parent_scales[joint], dt);
            offset_set(buffers.offsets, joint, kind, vec3_add_scaled(offset, drift, -inertializer->elapsed));
            offset_set(buffers.velocities, joint, kind, vec3_add(velocity, drift));
        }
    }
}

void inertializer_blend_from(Inertializer *inertializer, const RigBinding *rig, PoseSnapshot snapshot,
                             const Pose *source, float duration)
{
    start_blend(inertializer, rig, snapshot, source, duration);
    inertializer->coast_time = SNAPSHOT_COASTING * duration;
    inertializer->snapshot_duration = duration;
    inertializer->elapsed = -snapshot.lead;
    inertializer->snapshot_left = duration + snapshot.lead;
    inertializer->lacks_source_velocity = false;
    inertializer->last_step = 0;
    pose_copy(buffers_of(inertializer, rig).last, snapshot.pose, rig->pack->skeleton.joint_count);
}

void inertializer_add_offsets(const Inertializer *inertializer, const RigBinding *rig, Pose *pose)
{
    if (!inertializer_is_blending(inertializer))
        return;
    const Buffers buffers = buffers_of(inertializer, rig);
    const Fade fade = fade_of(inertializer);
    rig->kernels->add_offsets(pose, buffers.offsets, fade.offset, buffers.velocities, fade.velocity,
                              rig->pack->skeleton.joint_count);
}

void inertializer_apply(Inertializer *inertializer, const RigBinding *rig, Pose *pose, float dt)
{
    const Buffers buffers = buffers_of(inertializer, rig);
    // A blend that is over within one tick is a cut too, and the jump across a cut is no velocity.
    if (!inertializer->has_pose || (inertializer->has_request && inertializer->requested <= dt)) {
        *inertializer = (Inertializer){.newest = inertializer->newest, .has_pose = true};
        pose_copy(buffers.last, pose, rig->pack->skeleton.joint_count);
        pose_copy(buffers.before_last, pose, rig->pack->skeleton.joint_count);
        return;
    }
    if (inertializer->has_request) {
        start_blend(inertializer, rig,
                    (PoseSnapshot){buffers.last, buffers.before_last, inertializer->last_step, 0}, pose,
                    maximum(inertializer->requested, inertializer->snapshot_left));
        inertializer->lacks_source_velocity = true;
    } else if (inertializer->lacks_source_velocity && dt > 0 && inertializer_is_blending(inertializer)) {
        allow_for_source_velocity(inertializer, rig, pose, dt);
        inertializer->lacks_source_velocity = false;
    }
    inertializer->elapsed = minimum(inertializer->elapsed + dt, inertializer->duration);
    inertializer->snapshot_left = maximum(inertializer->snapshot_left - dt, 0);
    inertializer_add_offsets(inertializer, rig, pose);
    if (dt > 0) {
        pose_copy(buffers.before_last, pose, rig->pack->skeleton.joint_count);
        inertializer->newest = !inertializer->newest;
        inertializer->last_step = dt;
    }
}
