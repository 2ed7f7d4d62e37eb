#include "core/analysis/phases.h"

#include "core/analysis/tags.h"

// Speeds are m/s at a typical adult's size, and times are in seconds.
static const float HORIZON = 0.8f;
static const float RESTING_SPEED = 0.35f;
static const float SPEED_CHANGE = 0.35f;
static const float SURGE = 1.2f; ///< Gaining or losing this much speed is a start or a stop, at any speed.
static const float SETTLING_TIME = 0.5f;
static const float PIVOT_ANGLE = 65 * DEGREES;
static const float TURN_ANGLE = 30 * DEGREES;
static const float TURN_TRAVEL = 0.3f; ///< A turn that travels fewer metres than this is a turn in place.
static const float SPIN_ANGLE = 90 * DEGREES;
static const float SLOWEST_SPIN = 0.8f;
static const float SHORTEST_FLIGHT = 0.25f;
static const float IMPACT_TIME = 0.12f;
/// A landing is heavy if the hips sink below this fraction of their standing height.
static const float HEAVY_HIPS = 0.62f;

typedef struct Reader {
    const Take *take;
    RigMetrics metrics;
} Reader;

static int frame_after(const Reader *reader, int frame, float seconds)
{
    return int_clamp(frame + (int)roundf(seconds * reader->take->rate), 0, reader->take->frame_count - 1);
}

/// The root's velocity at a frame, in world space.
static Vec3 velocity_at(const Reader *reader, int frame)
{
    const Take *take = reader->take;
    const Vec3 local = take_velocity(take, frame);
    return vec3_scale(vec3_turn(local, take->root[frame].yaw), 1 / reader->metrics.size);
}

static float angle_between(Vec3 a, Vec3 b)
{
    return fabsf(wrap_angle(vec3_yaw(a) - vec3_yaw(b)));
}

static uint32_t ground_phases(const Reader *reader, int frame)
{
    const Root *root = reader->take->root;
    const int last = frame_after(reader, frame, HORIZON);
    const Vec3 now = velocity_at(reader, frame);
    const float speed = vec3_length(now);
    const float earlier = vec3_length(velocity_at(reader, frame_after(reader, frame, -SETTLING_TIME)));
    const float later = vec3_length(velocity_at(reader, last));
    uint32_t tags = 0;
    float slowest = speed;
    for (int ahead = frame; ahead <= last; ahead++) {
        const Vec3 then = velocity_at(reader, ahead);
        slowest = minimum(slowest, vec3_length(then));
        if (minimum(speed, vec3_length(then)) > RESTING_SPEED && angle_between(now, then) > PIVOT_ANGLE)
            tags |= TAG_PIVOT;
    }
    if (later - speed > (minimum(earlier, speed) < RESTING_SPEED ? SPEED_CHANGE : SURGE))
        tags |= TAG_START;
    if (maximum(speed, earlier) - slowest > (slowest < RESTING_SPEED ? SPEED_CHANGE / 2 : 2 * SURGE))
        tags |= TAG_STOP;

    const Root step = root_step(root[frame], root[last]);
    const float travel = vec3_length(vec3_flat(step.position)) / reader->metrics.size;
    if (fabsf(step.yaw) > TURN_ANGLE && travel < TURN_TRAVEL && maximum(speed, later) < 2 * RESTING_SPEED)
        tags |= TAG_TURN;
    if (fabsf(step.yaw) > SPIN_ANGLE && slowest > SLOWEST_SPIN && !(tags & TAG_PIVOT))
        tags |= TAG_SPIN;
    return tags;
}

static bool is_down(const Take *take, int frame)
{
    return take->contacts[SIDE_LEFT][frame] >= 0.5f || take->contacts[SIDE_RIGHT][frame] >= 0.5f;
}

static float hips_fraction(const Reader *reader, int frame)
{
    const Take *take = reader->take;
    const Skeleton *skeleton = &take->rig->skeleton;
    const Transform hips =
        skeleton_joint_model(skeleton, take_frame(take, frame), skeleton->bones[BONE_HIPS]);
    return (hips.translation.y - take->root[frame].position.y) / reader->metrics.hips_height;
}

/// Splits a stretch of TAG_AIR frames round its longest flight into wind-up, flight, impact and recovery.
/// With no flight to speak of it is all landing.
static void tag_leap(const Reader *reader, int first, int end)
{
    const Take *take = reader->take;
    int take_off = first;
    int touch_down = first;
    for (int frame = first, start = first; frame < end; frame++) {
        if (is_down(take, frame)) {
            start = frame + 1;
        } else if (frame + 1 - start > touch_down - take_off) {
            take_off = start;
            touch_down = frame + 1;
        }
    }
    if (touch_down < end && (float)(touch_down - take_off) < SHORTEST_FLIGHT * take->rate) {
        take_off = first;
        for (touch_down = first; !is_down(take, touch_down);)
            touch_down++;
    }
    uint32_t landing = TAG_LANDING;
    for (int frame = touch_down; frame < end; frame++)
        landing |= hips_fraction(reader, frame) < HEAVY_HIPS ? TAG_HEAVY : 0;
    for (int frame = first; frame < take_off; frame++)
        take->tags[frame] |= TAG_START;
    for (int frame = touch_down; frame < end; frame++)
        take->tags[frame] |= landing | (frame > frame_after(reader, touch_down, IMPACT_TIME) ? TAG_STOP : 0);
}

void phases_tag(Take *take)
{
    const Reader reader = {take, rig_measure(&take->rig->skeleton)};
    for (int frame = 0; frame < take->frame_count; frame++)
        if (take->tags[frame] & PHASE_TAGS)
            return;
    for (int frame = 0, leap_start = 0; frame < take->frame_count; frame++) {
        if (!(take->tags[frame] & TAG_AIR)) {
            leap_start = frame + 1;
            take->tags[frame] |= take->flags & CLIP_LOOPS ? 0 : ground_phases(&reader, frame);
        } else if (frame + 1 == take->frame_count || !(take->tags[frame + 1] & TAG_AIR)) {
            tag_leap(&reader, leap_start, frame + 1);
        }
    }
}
