#include "core/analysis/motion_role.h"

#include "core/analysis/tags.h"
#include "core/support/role_lookup.h"
#include "rig/metrics.h"

// Metres and m/s at a typical adult's size; times are in seconds.
static const float SHORTEST_CHANGE = 0.3f;
static const float LONGEST_CHANGE = 8; ///< A longer take that does not loop holds more than one move.
static const float END_TIME = 0.25f;   ///< The time at each end of a take that tells how it begins or ends.
static const float STANDING_SPEED = 0.2f;
static const float GOING_SPEED = 0.45f;
static const float FAR_SLOWER = 0.35f;
static const float SLOWEST_RUN = 1.8f;
static const float FASTEST_WALK = 2.6f;
static const float RUNNING_FLIGHT = 0.12f; ///< A run has both feet up for at least this fraction of the time.
static const float SPOT_RADIUS = 0.6f;
static const float MOST_ODD_FRACTION = 0.1f;
static const float ANGLE_SLACK = 20 * DEGREES;
/// The tolerance on a turn's angle when the clip's name gives that angle too.
static const float NAMED_SLACK = 40 * DEGREES;
static const float TURNING_START_REACH = 1; ///< A turning start has made half of its turn within this far.

/// What the body does over some frames.
typedef struct Phase {
    RoleGait gait; ///< GAIT_NONE if the speed is between standing and moving.
    bool stands;
    Direction direction; ///< A cardinal; DIRECTION_NONE if it stands, or goes on a diagonal.
    float heading;
} Phase;

static float tagged_fraction(const Take *take, int first, int end, uint32_t tags)
{
    int count = 0;
    for (int frame = first; frame < end; frame++)
        count += (take->tags[frame] & tags) != 0;
    return (float)count / (float)(end - first);
}

static float flight_fraction(const Take *take)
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

float take_mean_speed(const Take *take)
{
    return vec3_length(mean_velocity(take, 0, take->frame_count - 1));
}

float take_pace(const Take *take)
{
    return take_mean_speed(take) / rig_measure(&take->rig->skeleton).size;
}

float take_heading(const Take *take)
{
    return vec3_yaw(mean_velocity(take, 0, take->frame_count - 1));
}

static bool is_near(float angle, float other)
{
    return fabsf(wrap_angle(angle - other)) <= ANGLE_SLACK;
}

/// Of the directions from `first` to `last` that a role has, the one whose angle is nearest.
static Direction nearest_direction(Role role, Direction first, Direction last, float angle)
{
    Direction nearest = DIRECTION_NONE;
    float least = INFINITY;
    for (Direction direction = first; direction <= last; direction++) {
        const float gap = direction_angle(direction) - angle;
        const float miss = fabsf(first < DIRECTION_LEFT_20 ? wrap_angle(gap) : gap);
        if (miss < least && role_exists(role_find(role.gait, ROLE_TABLE[role.kind].action, direction))) {
            least = miss;
            nearest = direction;
        }
    }
    return nearest;
}

static Phase standing_phase(bool crouches)
{
    return (Phase){.gait = crouches ? GAIT_CROUCH : GAIT_STAND, .stands = true};
}

static bool crouches_in(const Take *take, int first, int end)
{
    return tagged_fraction(take, first, end, TAG_CROUCH) > 0.5f;
}

static Phase phase_of(const Take *take, int first, int end, float size, RoleGait named)
{
    const Vec3 velocity = mean_velocity(take, first, end);
    const float speed = vec3_length(velocity) / size;
    const bool loops = take->flags & CLIP_LOOPS;
    Phase phase = {.heading = vec3_yaw(velocity)};
    if (speed < STANDING_SPEED)
        return standing_phase(crouches_in(take, first, end));
    if (speed < GOING_SPEED && !loops)
        return phase;
    const bool runs =
        loops ? speed > FASTEST_WALK || (speed > SLOWEST_RUN && flight_fraction(take) > RUNNING_FLIGHT)
              : tagged_fraction(take, first, end, TAG_RUN) > 0.5f;
    phase.gait = named ? named : crouches_in(take, first, end) ? GAIT_CROUCH : runs ? GAIT_RUN : GAIT_WALK;
    for (Direction direction = DIRECTION_FORWARD; direction <= DIRECTION_RIGHT; direction++)
        if (is_near(phase.heading, direction_angle(direction)))
            phase.direction = direction;
    return phase;
}

/// How a take begins or ends. A start that is made for a game sets off at once, so one frame of standing
/// counts, and in one that is named for it, so does being far slower than at the other end.
static Phase end_phase(const Take *take, bool is_last, float size, RoleHint hint)
{
    const int end = take->frame_count - 1;
    const int frames = int_clamp((int)(END_TIME * take->rate), 1, end);
    const int first = is_last ? end - frames : 0;
    const int frame = is_last ? end : 0;
    const bool is_planted =
        minimum(take->contacts[SIDE_LEFT][frame], take->contacts[SIDE_RIGHT][frame]) >= 0.5f;
    const float speed = take_speed(take, frame);
    if ((is_planted && speed < GOING_SPEED * size) ||
        (hint.starts_or_stops && speed < FAR_SLOWER * take_speed(take, end - frame)))
        return standing_phase(crouches_in(take, first, first + frames));
    return phase_of(take, first, first + frames, size, hint.gait);
}

/// A sprint has few roles of its own, and otherwise serves as a run.
static Role role_of(RoleGait gait, RoleKind kind, Direction direction)
{
    const Role role = role_find(gait, ROLE_TABLE[kind].action, direction);
    return gait == GAIT_SPRINT && !role_exists(role) ? role_of(GAIT_RUN, kind, direction) : role;
}

/// The role of that kind for a turn, if it has one for about that angle.
static Role turning_role(RoleGait gait, RoleKind kind, float turn, float slack)
{
    const Role any = {kind, gait == GAIT_SPRINT ? GAIT_RUN : gait, DIRECTION_NONE};
    const Direction direction = nearest_direction(any, DIRECTION_LEFT_45, DIRECTION_COUNT - 1, turn);
    return direction && fabsf(direction_angle(direction) - turn) <= slack ? role_of(gait, kind, direction)
                                                                          : NO_ROLE;
}

static bool is_plain(const Take *take)
{
    return tagged_fraction(take, 0, take->frame_count, TAG_AIR) == 0 &&
           tagged_fraction(take, 0, take->frame_count, TAG_FIDGET | TAG_GLITCH) <= MOST_ODD_FRACTION;
}

/// A loop that travels was made as a gait, however odd its manner.
static Role loop_role(const Take *take, float size, float turn, RoleHint hint)
{
    const Phase phase = phase_of(take, 0, take->frame_count - 1, size, hint.gait);
    if (phase.stands) {
        const bool is_calm = tagged_fraction(take, 0, take->frame_count, TAG_IDLE) >= 1 - MOST_ODD_FRACTION;
        const RoleGait stance = hint.gait == GAIT_CROUCH ? GAIT_CROUCH : phase.gait;
        return hint.is_locomotion || (is_calm && is_plain(take)) ? role_of(stance, ROLE_IDLE, DIRECTION_NONE)
                                                                 : NO_ROLE;
    }
    if (fabsf(turn) > ANGLE_SLACK) {
        const Role arc = {ROLE_ARC, phase.gait, DIRECTION_NONE};
        return role_of(
            phase.gait, ROLE_ARC,
            nearest_direction(arc, DIRECTION_LEFT_45, DIRECTION_COUNT - 1, turn / take_duration(take)));
    }
    const Role any = {ROLE_CYCLE, GAIT_WALK, DIRECTION_NONE};
    const bool is_as_named =
        hint.direction && fabsf(wrap_angle(direction_angle(hint.direction) - phase.heading)) < NAMED_SLACK;
    return role_of(phase.gait, ROLE_CYCLE,
                   is_as_named
                       ? hint.direction
                       : nearest_direction(any, DIRECTION_FORWARD, DIRECTION_BACKWARD_RIGHT, phase.heading));
}

static Role spot_role(Phase before, Phase after, float turn, float slack)
{
    if (before.gait == after.gait)
        return turning_role(before.gait, ROLE_TURN, turn, slack);
    if (fabsf(turn) > slack)
        return NO_ROLE;
    return role_of(GAIT_CROUCH, after.gait == GAIT_CROUCH ? ROLE_CROUCH_ENTER : ROLE_CROUCH_EXIT,
                   DIRECTION_NONE);
}

static Role change_role(Phase before, Phase after, float turn, float slack)
{
    const bool goes_on = before.direction == DIRECTION_FORWARD && after.direction == DIRECTION_FORWARD;
    if (!before.gait || !after.gait || (before.gait == GAIT_CROUCH) != (after.gait == GAIT_CROUCH))
        return NO_ROLE;
    if (fabsf(turn) > ANGLE_SLACK) {
        if (before.stands && after.direction == DIRECTION_FORWARD)
            return turning_role(after.gait, ROLE_START, turn, slack);
        return goes_on && before.gait == after.gait ? turning_role(before.gait, ROLE_CORNER, turn, slack)
                                                    : NO_ROLE;
    }
    if (before.stands)
        return role_of(after.gait, ROLE_START, after.direction);
    if (after.stands)
        return role_of(before.gait, ROLE_STOP, before.direction);
    if (goes_on && before.gait != after.gait)
        return role_of(before.gait, before.gait == GAIT_WALK ? ROLE_SHIFT_UP : ROLE_SHIFT_DOWN,
                       DIRECTION_NONE);
    const bool reverses = after.direction && is_near(after.heading, before.heading + PI);
    return reverses ? role_of(before.gait, ROLE_PIVOT, before.direction) : NO_ROLE;
}

/// How far a take has gone by the time that it has made half of its turn.
static float travel_before_turn(const Take *take, float turn)
{
    int frame = 0;
    while (fabsf(take->root[frame].yaw - take->root[0].yaw) < fabsf(turn) / 2)
        frame++;
    return vec3_length(vec3_flat(root_step(take->root[0], take->root[frame]).position));
}

Role take_motion_role(const Take *take, RoleHint hint)
{
    const int count = take->frame_count;
    const float size = rig_measure(&take->rig->skeleton).size;
    const Root whole = root_step(take->root[0], take->root[count - 1]);
    if (take->flags & CLIP_LOOPS)
        return loop_role(take, size, whole.yaw, hint);
    if (take_duration(take) < SHORTEST_CHANGE || take_duration(take) > LONGEST_CHANGE ||
        !(hint.is_locomotion || is_plain(take)))
        return NO_ROLE;
    Phase before = end_phase(take, false, size, hint);
    Phase after = end_phase(take, true, size, hint);
    const float slack = hint.is_locomotion ? NAMED_SLACK : ANGLE_SLACK;
    const bool changes_stance = before.stands && after.stands && before.gait != after.gait;
    if (hint.gait == GAIT_CROUCH && !changes_stance)
        before.gait = after.gait = GAIT_CROUCH;
    // To set off, walk some way and then turn is two moves.
    if (before.stands && fabsf(whole.yaw) > ANGLE_SLACK &&
        travel_before_turn(take, whole.yaw) > TURNING_START_REACH * size)
        return NO_ROLE;
    if (!before.stands || !after.stands)
        return change_role(before, after, whole.yaw, slack);
    return vec3_length(vec3_flat(whole.position)) < SPOT_RADIUS * size
               ? spot_role(before, after, whole.yaw, slack)
               : NO_ROLE;
}
