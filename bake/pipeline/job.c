#include "pipeline/job.h"

#include "analysis/analysis.h"
#include "analysis/tags.h"
#include "pack/physique.h"

#include <string.h>

// Speeds and lengths are a typical adult's; times are in seconds.
static const float SHORTEST_JOB = 0.3f;
static const float LONGEST_CHANGE = 8; ///< A longer take that does not loop shows more than one thing.
static const float END_TIME = 0.25f;   ///< How much of a take's end shows how it begins or ends.
static const float STANDING_SPEED = 0.2f;
static const float GOING_SPEED = 0.45f;
static const float SLOWEST_RUN = 1.8f;
static const float HANGING_HEIGHT = 1.1f;  ///< Of the hips at rest. Any higher, a clip makes its own arc.
static const float RUNNING_FLIGHT = 0.12f; ///< The share of a run that is spent with both feet up, at least.
static const float SPOT_RADIUS = 0.6f;
static const float MOST_ODD_SHARE = 0.1f;
static const float STRAFE_TWIST = 72 * DEGREES; ///< Turned further than this, the body faces where it goes.
static const float STRAFE_WANDER = 0.15f;       ///< Travel along Z, as a share of that along X.
static const float ANGLE_SLACK = 20 * DEGREES;

/// What the body does over some frames.
typedef struct Phase {
    const char *gait; ///< NULL between standing and going.
    bool stands;
    bool crouches;
    const char *direction; ///< NULL if it stands, or goes on a diagonal.
    float heading;
} Phase;

static float tagged_share(const Take *take, int first, int end, uint32_t tags)
{
    int count = 0;
    for (int frame = first; frame < end; frame++)
        count += (take->tags[frame] & tags) != 0;
    return (float)count / (float)(end - first);
}

static float flight_share(const Take *take)
{
    float frames = 0;
    for (int frame = 0; frame < take->frame_count; frame++)
        frames += 1 - maximum(take->contacts[SIDE_LEFT][frame], take->contacts[SIDE_RIGHT][frame]);
    return frames / (float)take->frame_count;
}

static Vec3 mean_velocity(const Take *take, int first, int end)
{
    Vec3 sum = VEC3_ZERO;
    for (int frame = first; frame < end; frame++)
        sum = vec3_add(sum, take_velocity(take, frame));
    return vec3_scale(sum, 1 / (float)(end - first));
}

float take_pace(const Take *take)
{
    return vec3_length(mean_velocity(take, 0, take->frame_count - 1)) /
           physique_measure(&take->rig->skeleton).size;
}

static bool is_near(float angle, float other)
{
    return fabsf(wrap_angle(angle - other)) <= ANGLE_SLACK;
}

static Phase standing_phase(bool crouches)
{
    return (Phase){.gait = crouches ? "crouch" : "stand", .stands = true, .crouches = crouches};
}

static Phase phase_of(const Take *take, int first, int end, float size)
{
    static const char *const directions[] = {"forward", "left", "backward", "right"};
    const Vec3 velocity = mean_velocity(take, first, end);
    const float speed = vec3_length(velocity) / size;
    Phase phase = {.heading = vec3_yaw(velocity)};
    phase.crouches = tagged_share(take, first, end, TAG_CROUCH) > 0.5f;
    if (speed < STANDING_SPEED)
        return standing_phase(phase.crouches);
    if (speed < GOING_SPEED)
        return phase;
    const bool runs = take->flags & CLIP_LOOPS ? speed > SLOWEST_RUN && flight_share(take) > RUNNING_FLIGHT
                                               : tagged_share(take, first, end, TAG_RUN) > 0.5f;
    phase.gait = phase.crouches ? "crouch" : !runs ? "walk" : "run";
    for (int i = 0; i < 4; i++)
        if (is_near(phase.heading, (float)i * 90 * DEGREES))
            phase.direction = directions[i];
    return phase;
}

/// How a take begins or ends. A start that is made for a game sets off at once, so one frame of standing
/// counts.
static Phase end_phase(const Take *take, int frame, float size)
{
    const int frames = int_clamp((int)(END_TIME * take->rate), 1, take->frame_count - 1);
    const int first = int_max(frame - frames, 0);
    const Phase phase = phase_of(take, first, first + frames, size);
    const bool is_planted =
        minimum(take->contacts[SIDE_LEFT][frame], take->contacts[SIDE_RIGHT][frame]) >= 0.5f;
    if (is_planted && vec3_length(mean_velocity(take, frame, frame + 1)) < GOING_SPEED * size)
        return standing_phase(phase.crouches);
    return phase;
}

/// Such as "left_90" for a turn that is near a multiple of the step, up to a half turn; else NULL.
static const char *turn_name(Arena *arena, float turn, int step_degrees)
{
    const int degrees = step_degrees * (int)(fabsf(turn) / DEGREES / (float)step_degrees + 0.5f);
    if (degrees == 0 || degrees > 180 || !is_near(fabsf(turn), (float)degrees * DEGREES))
        return NULL;
    return arena_format(arena, "%s_%d", turn > 0 ? "left" : "right", degrees);
}

static const char *role(Arena *arena, const char *gait, const char *action, const char *way)
{
    return gait && way ? arena_format(arena, "%s.%s.%s", gait, action, way) : NULL;
}

static bool is_plain(const Take *take)
{
    return tagged_share(take, 0, take->frame_count, TAG_AIR) == 0 &&
           tagged_share(take, 0, take->frame_count, TAG_FIDGET | TAG_GLITCH) <= MOST_ODD_SHARE;
}

/// A loop that travels was made as a gait, however odd its manner.
static const char *loop_job(Arena *arena, const Take *take, float size)
{
    const Phase phase = phase_of(take, 0, take->frame_count - 1, size);
    if (!phase.stands)
        return role(arena, phase.gait, "cycle", phase.direction);
    const bool is_calm = tagged_share(take, 0, take->frame_count, TAG_IDLE) >= 1 - MOST_ODD_SHARE;
    return is_calm && is_plain(take) ? arena_format(arena, "%s.idle", phase.gait) : NULL;
}

static const char *spot_job(Arena *arena, Phase before, Phase after, float turn)
{
    if (before.crouches == after.crouches)
        return role(arena, before.gait, "turn", turn_name(arena, turn, 90));
    if (fabsf(turn) > ANGLE_SLACK)
        return NULL;
    return after.crouches ? "crouch.enter" : "crouch.exit";
}

static const char *change_job(Arena *arena, Phase before, Phase after, float turn)
{
    const bool ends_forward = after.direction && is_near(after.heading, 0);
    if (before.crouches != after.crouches)
        return NULL;
    if (fabsf(turn) > ANGLE_SLACK) {
        if (before.stands && ends_forward)
            return role(arena, after.gait, "start", turn_name(arena, turn, 45));
        const bool is_corner =
            ends_forward && before.direction == after.direction && before.gait == after.gait;
        return is_corner ? role(arena, before.gait, "corner", turn_name(arena, turn, 45)) : NULL;
    }
    if (before.stands)
        return role(arena, after.gait, "start", after.direction);
    if (after.stands)
        return role(arena, before.gait, "stop", before.direction);
    const bool reverses = after.direction && is_near(after.heading, before.heading + PI);
    return reverses ? role(arena, before.gait, "pivot", before.direction) : NULL;
}

bool take_may_have_job(const Take *take)
{
    return take_duration(take) >= SHORTEST_JOB &&
           (take->flags & CLIP_LOOPS || take_duration(take) <= LONGEST_CHANGE);
}

static bool is_strafe(const Take *take)
{
    Vec3 extent = VEC3_ZERO;
    for (int frame = 0; frame < take->frame_count; frame++) {
        if (fabsf(wrap_angle(take->root[frame].yaw)) > STRAFE_TWIST)
            return false;
        const Vec3 offset = vec3_sub(take->root[frame].position, take->root[0].position);
        extent = vec3(maximum(extent.x, fabsf(offset.x)), 0, maximum(extent.z, fabsf(offset.z)));
    }
    const float least_travel = SPOT_RADIUS * physique_measure(&take->rig->skeleton).size / 2;
    return extent.x > least_travel && extent.z < STRAFE_WANDER * extent.x;
}

/// A jump or a fall that is made for a game leaves the arc to the capsule, and only draws up its feet.
static bool flies_in_place(const Take *take)
{
    if (take->role_count == 0 || !(strstr(take->roles[0], "air.") || strstr(take->roles[0], ".jump")))
        return false;
    const Skeleton *skeleton = &take->rig->skeleton;
    const float highest = HANGING_HEIGHT * physique_measure(skeleton).hips_height;
    for (int frame = 0; frame < take->frame_count; frame++)
        if (skeleton_joint_model(skeleton, take_frame(take, frame), skeleton->bones[BONE_HIPS])
                .translation.y > highest)
            return false;
    return true;
}

void take_analyse_clip(Arena *arena, Take *take)
{
    const Take plain = *take;
    take_analyse(arena, take);
    if (flies_in_place(take)) // Its lowest foot says nothing about the floor.
        for (int frame = 0; frame < take->frame_count; frame++)
            take->root[frame].position.y = 0;
    if (!take_may_have_job(take) || !is_strafe(take))
        return;
    Root *root = take->root;
    for (int frame = 0; frame < take->frame_count; frame++)
        root[frame].yaw = 0;
    // The tags depend on the root, so they are found again.
    *take = plain;
    take->root = root;
    take_analyse(arena, take);
}

const char *take_job(Arena *arena, const Take *take)
{
    if (!take_may_have_job(take))
        return NULL;
    const int count = take->frame_count;
    const float size = physique_measure(&take->rig->skeleton).size;
    const Root whole = root_step(take->root[0], take->root[count - 1]);
    if (take->flags & CLIP_LOOPS && fabsf(whole.yaw) <= ANGLE_SLACK)
        return loop_job(arena, take, size);
    if (!is_plain(take))
        return NULL;
    const Phase before = end_phase(take, 0, size);
    const Phase after = end_phase(take, count - 1, size);
    if (!before.stands || !after.stands)
        return take->flags & CLIP_LOOPS ? NULL : change_job(arena, before, after, whole.yaw);
    const bool stays = vec3_length(vec3_flat(whole.position)) < SPOT_RADIUS * size;
    return stays ? spot_job(arena, before, after, whole.yaw) : NULL;
}
