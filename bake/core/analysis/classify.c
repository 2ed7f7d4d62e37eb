#include "core/analysis/classify.h"

#include "core/analysis/action_find.h"
#include "core/analysis/activity_clip.h"
#include "core/analysis/key_joints.h"
#include "core/analysis/motion_role.h"
#include "core/support/role_lookup.h"
#include "rig/metrics.h"

// Metres and m/s at a typical adult's size; times are in seconds.
static const float OFF_GROUND = 0.05f;
static const float SHORTEST_FLIGHT = 0.15f;
/// How much of a jump's wind-up is kept. The capsule leaves the ground at once.
static const float PUSH_OFF_TIME = 0.07f;
/// How much of the end of a jump's flight is left to the landing clip.
static const float REACHING_TIME = 0.1f;
static const float SHORTEST_LANDING = 0.25f;
static const float WALKING_PACE = 0.6f;
static const float RUNNING_PACE = 2.2f;
/// A head below this fraction of its standing height is crawling or lying.
static const float LOWEST_HEAD = 0.45f;
/// A roll takes the hips below this fraction of their standing height.
static const float ROLLING_HIPS = 0.6f;
static const float ROLL_AIM = 40 * DEGREES;
// A step or an accent ends within this of where it began.
static const float SPOT_RADIUS = 0.2f;
static const float SPOT_TURN = 20 * DEGREES;

/// The frames with both feet off the floor. `end` is exclusive.
typedef struct Flight {
    int first;
    int end;
} Flight;

static float lowest_floor(const Take *take)
{
    float floor = INFINITY;
    for (int frame = 0; frame < take->frame_count; frame++)
        floor = minimum(floor, take->root[frame].position.y);
    return floor;
}

/// The highest of the take's flights: a running jump has a runner's low ones too. It is empty if there is
/// none.
static Flight find_flight(const Take *take)
{
    Arena arena = {0};
    const KeyJointTracks tracks = key_joints_track(&arena, take);
    const float floor = lowest_floor(take) / tracks.size;
    Flight best = {0, 0};
    float most = 0;
    float area = 0;
    for (int frame = 0, first = 0; frame < take->frame_count; frame++) {
        const float height = tracks.frames[frame][key_joint_lowest_sole(&tracks, frame)].y - floor;
        area = height > OFF_GROUND ? area + height : 0;
        first = height > OFF_GROUND ? first : frame + 1;
        const bool counts = first == 0 || (float)(frame + 1 - first) >= SHORTEST_FLIGHT * take->rate;
        if (area > most && counts) {
            most = area;
            best = (Flight){first, frame + 1};
        }
    }
    arena_free(&arena);
    return best;
}

void role_frames(const Take *take, Role role, int *first, int *last)
{
    const int end = take->frame_count - 1;
    const bool is_landing = role_is_landing(role);
    const Flight flight = role.kind == ROLE_JUMP || is_landing ? find_flight(take) : (Flight){0, 0};
    *first = 0;
    *last = end;
    if (flight.end > 0 && role.kind == ROLE_JUMP) {
        *first = int_max(flight.first - (int)ceilf(PUSH_OFF_TIME * take->rate), 0);
        *last = flight.end > end ? end : int_max(flight.end - (int)(REACHING_TIME * take->rate), *first + 1);
    } else if (flight.end > 0 && flight.end < end) {
        *first = flight.end - 1;
    } else if (role.kind == ROLE_SLIDE_ENTER || role.kind == ROLE_SLIDE_EXIT) {
        slide_frames(take, role.kind, first, last);
    }
}

/// The lowest that a key joint gets in a range of frames, as a fraction of its height at rest.
static float lowest_height(const Take *take, KeyJoint key_joint, int first, int end)
{
    Arena arena = {0};
    const KeyJointTracks tracks = key_joints_track(&arena, take);
    float lowest = INFINITY;
    for (int frame = first; frame < end; frame++)
        lowest =
            minimum(lowest, tracks.frames[frame][key_joint].y - take->root[frame].position.y / tracks.size);
    lowest /= tracks.rest[key_joint].y;
    arena_free(&arena);
    return lowest;
}

static RoleGait named_gait(uint32_t says)
{
    const bool runs = says & (SAYS_JOG | SAYS_RUN);
    if (says & SAYS_CROUCH) // "Run to Crouch" is two gaits, and "Crouch Walk" is one.
        return says & SAYS_TO && says & SAYS_GAIT ? GAIT_NONE : GAIT_CROUCH;
    if (says & SAYS_SNEAK || (says & SAYS_WALK && (runs || says & SAYS_SPRINT)))
        return GAIT_NONE;
    return says & SAYS_SPRINT ? GAIT_SPRINT : runs ? GAIT_RUN : says & SAYS_WALK ? GAIT_WALK : GAIT_NONE;
}

static Direction named_direction(const ClipName *name)
{
    for (Direction direction = DIRECTION_FORWARD; direction <= DIRECTION_BACKWARD_RIGHT; direction++)
        if ((name->left != 0 || name->forward != 0) &&
            fabsf(wrap_angle(direction_angle(direction) - arc_tangent(name->left, name->forward))) < DEGREES)
            return direction;
    return name->says & SAYS_STRAFE ? DIRECTION_NONE : DIRECTION_FORWARD;
}

static RoleGait gait_at_pace(float pace)
{
    return pace < WALKING_PACE ? GAIT_STAND : pace < RUNNING_PACE ? GAIT_WALK : GAIT_RUN;
}

static Classification refuse(Classification classification, const char *reason)
{
    classification.nearest = role_exists(classification.role) ? classification.role : classification.nearest;
    classification.role = NO_ROLE;
    classification.reason = reason;
    return classification;
}

static Classification judge_roll(const Take *take, Classification classification)
{
    if (lowest_height(take, KEY_JOINT_HIPS, 0, take->frame_count) > ROLLING_HIPS)
        return refuse(classification, "its name says roll, but its hips never come near the floor");
    classification.role = (Role){.kind = ROLE_ROLL};
    classification.reason = "its name, and its hips come to the floor";
    const bool goes_aside = classification.pace > WALKING_PACE / 2 && fabsf(take_heading(take)) > ROLL_AIM;
    return goes_aside ? refuse(classification, "it rolls, but not forward") : classification;
}

static Classification judge_air(const Take *take, uint32_t says, Classification classification)
{
    const int count = take->frame_count;
    if (lowest_height(take, KEY_JOINT_HEAD, count - 1, count) < LOWEST_HEAD && !(take->flags & CLIP_LOOPS))
        return refuse(classification, "it ends lying down");
    const RoleGait named = named_gait(says);
    const RoleGait gait = named == GAIT_NONE     ? gait_at_pace(classification.pace)
                          : named == GAIT_SPRINT ? GAIT_RUN
                                                 : named;
    if (says & (SAYS_LAND | SAYS_STOP) || (says & SAYS_JUMP && says & SAYS_DOWN)) {
        const bool goes_on = gait != GAIT_STAND && classification.pace > WALKING_PACE;
        classification.role =
            goes_on ? (Role){ROLE_MOVING_LANDING, gait, DIRECTION_FORWARD}
                    : (Role){says & SAYS_HEAVY ? ROLE_HEAVY_LANDING : ROLE_LANDING, GAIT_STAND, 0};
        classification.reason = "its name, and it ends on its feet";
    } else if (take->flags & CLIP_LOOPS || !(says & SAYS_JUMP)) {
        classification.role = (Role){.kind = ROLE_FALL};
        classification.reason = "its name, and it holds its pose in the air";
    } else {
        const Flight flight = find_flight(take);
        classification.role = (Role){ROLE_JUMP, gait, DIRECTION_NONE};
        classification.lands = gait == GAIT_STAND && flight.end > 0 &&
                               (float)(count - flight.end) >= SHORTEST_LANDING * take->rate;
        classification.reason = flight.end > 0 ? "its name, and both feet leave the floor" : "its name";
    }
    const bool goes_aside = classification.pace > WALKING_PACE && fabsf(take_heading(take)) > ROLL_AIM;
    if (!role_exists(classification.role) || goes_aside)
        return refuse(classification, "only upright jumps and landings that go forward have roles");
    return classification;
}

static const char *describe_motion(Arena *arena, const Take *take, Role role)
{
    const Root whole = root_step(take->root[0], take->root[take->frame_count - 1]);
    if (role.kind == ROLE_IDLE)
        return "it loops on the spot";
    if (take->flags & CLIP_LOOPS)
        return arena_format(arena, "it strides at %.2f m/s, %.0f degrees from its facing",
                            (double)take_mean_speed(take), (double)fabsf(take_heading(take) / DEGREES));
    return arena_format(arena, "it goes %.2f m and turns %.0f degrees",
                        (double)vec3_length(vec3_flat(whole.position)), (double)fabsf(whole.yaw / DEGREES));
}

/// Whether a role agrees with the words (SAYS_ bits) of a clip's name.
static bool fits_name(Role role, uint32_t says)
{
    if (role.kind == ROLE_IDLE)
        return says & (SAYS_IDLE | SAYS_STAND | SAYS_CROUCH) && !(says & SAYS_GAIT) &&
               (role.gait == GAIT_STAND || says & SAYS_CROUCH);
    if (ROLE_TABLE[role.kind].loops)
        return says & (SAYS_GAIT | SAYS_CROUCH);
    return says & (SAYS_CHANGE | SAYS_CROUCH) || (says & SAYS_ACCENT && role.kind == ROLE_START);
}

static Classification judge_ground(Arena *arena, const Take *take, const ClipName *name, bool among_named,
                                   Classification classification)
{
    const uint32_t says = name->says;
    const RoleHint hint = {named_gait(says), named_direction(name), says & SAYS_LOCOMOTION,
                           says & (SAYS_START | SAYS_STOP)};
    classification.role = take_motion_role(take, hint);
    if (says & SAYS_BREAK && says & (SAYS_IDLE | SAYS_STAND) && classification.pace < WALKING_PACE / 2)
        classification.role = (Role){ROLE_BREAK, GAIT_STAND, DIRECTION_NONE};
    // An idle may be slouched or ready to spring. Only its name makes it a crouch.
    if (classification.role.kind == ROLE_IDLE && says & SAYS_IDLE && !(says & (SAYS_CROUCH | SAYS_SNEAK)))
        classification.role.gait = GAIT_STAND;
    if (classification.role.kind == ROLE_SPRINT_CYCLE && says & SAYS_IMPULSE)
        classification.role = (Role){ROLE_SPRINT_IMPULSE, GAIT_SPRINT, DIRECTION_NONE};
    if (!role_exists(classification.role))
        return refuse(classification, hint.is_locomotion
                                          ? "its name hints at locomotion, but its motion fits no role"
                                          : "neither its name nor its motion is locomotion");
    if (lowest_height(take, KEY_JOINT_HEAD, 0, take->frame_count) < LOWEST_HEAD)
        return refuse(classification, "its head is near the floor");
    classification.is_named = classification.role.kind == ROLE_BREAK || fits_name(classification.role, says);
    const bool strides = ROLE_TABLE[classification.role.kind].root == ROOT_TRAVELS;
    if (!classification.is_named && hint.is_locomotion && !strides)
        return refuse(classification, says & SAYS_GAIT
                                          ? "its name says a gait, but its feet do not stride on the floor"
                                          : "its motion is not what its name says");
    if (!classification.is_named && among_named && !(strides && take->flags & CLIP_LOOPS))
        return refuse(classification, "its name is not locomotion's");
    classification.reason = arena_format(arena, "%s%s", classification.is_named ? "its name, and " : "",
                                         describe_motion(arena, take, classification.role));
    return classification;
}

static bool stays_on_spot(const Take *take)
{
    const Root whole = root_step(take->root[0], take->root[take->frame_count - 1]);
    return !(take->flags & CLIP_LOOPS) && fabsf(whole.yaw) < SPOT_TURN &&
           vec3_length(vec3_flat(whole.position)) < SPOT_RADIUS * rig_measure(&take->rig->skeleton).size;
}

static int footfall_count(const Take *take)
{
    int count = 0;
    for (int frame = 1; frame < take->frame_count; frame++)
        count += take_foot_lands(take, SIDE_LEFT, frame) + take_foot_lands(take, SIDE_RIGHT, frame);
    return count;
}

/// The first frame in which a foot is up, or the frame count.
static int lift_frame(const Take *take, Side side)
{
    int frame = 0;
    while (frame < take->frame_count && take->contacts[side][frame] >= 0.5f)
        frame++;
    return frame;
}

/// In a take that begins and ends on both feet: the named foot if that steps, else the first that does. For
/// any other take it is SIDE_COUNT.
static Side stepping_foot(const Take *take, const ClipName *name)
{
    const int last = take->frame_count - 1;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        if (take->contacts[side][0] < 0.5f || take->contacts[side][last] < 0.5f)
            return SIDE_COUNT;
    const Side named = name->left > 0 ? SIDE_LEFT : SIDE_RIGHT;
    if (name->left != 0 && lift_frame(take, named) < last)
        return named;
    const Side first = lift_frame(take, SIDE_LEFT) <= lift_frame(take, SIDE_RIGHT) ? SIDE_LEFT : SIDE_RIGHT;
    return lift_frame(take, first) < last ? first : SIDE_COUNT;
}

/// Gives a role to a clip whose name says that it is an accent, a step or a traversal exit, if it moves so.
static bool judge_special(const Take *take, const ClipName *name, Classification *classification)
{
    const uint32_t says = name->says;
    const RoleGait gait = named_gait(says);
    const bool is_only_that = !(says & (SAYS_AIR | SAYS_TO | SAYS_TURN)) &&
                              (!(says & SAYS_OTHER) || strcmp(name->other, "additive") == 0);
    if (says & SAYS_TRAVERSAL && says & SAYS_AFTER && (gait == GAIT_WALK || gait == GAIT_RUN) &&
        classification->pace > WALKING_PACE) {
        classification->role = (Role){ROLE_TRAVERSAL_EXIT, gait, DIRECTION_NONE};
        classification->reason = "its name, and it travels";
        return true;
    }
    if (!is_only_that || !stays_on_spot(take))
        return false;
    // A start that was made on the spot may have such a name too, but that strides.
    if (says & SAYS_ACCENT && gait != GAIT_WALK && gait != GAIT_CROUCH && footfall_count(take) <= 1) {
        const Direction direction = name->left != 0     ? (name->left > 0 ? DIRECTION_LEFT : DIRECTION_RIGHT)
                                    : name->forward < 0 ? DIRECTION_BACKWARD
                                                        : DIRECTION_FORWARD;
        classification->role = gait == GAIT_SPRINT ? (Role){ROLE_SPRINT_ACCENT, GAIT_SPRINT, DIRECTION_NONE}
                                                   : (Role){ROLE_ACCENT, GAIT_RUN, direction};
        classification->reason = "its name, and it stays on the spot";
        return true;
    }
    const bool is_quick_stop = says & SAYS_QUICK && says & SAYS_STOP;
    const Side foot = stepping_foot(take, name);
    const uint32_t stance = take->tags[0] & TAG_CROUCH;
    if (!(is_quick_stop || says & SAYS_TRANSITION) || says & SAYS_GAIT || foot == SIDE_COUNT ||
        stance != (take->tags[take->frame_count - 1] & TAG_CROUCH))
        return false;
    classification->role = (Role){is_quick_stop ? ROLE_QUICK_STOP : ROLE_STEP,
                                  stance || gait == GAIT_CROUCH ? GAIT_CROUCH : GAIT_STAND, DIRECTION_NONE};
    classification->suffix = foot == SIDE_LEFT ? ".left_foot" : ".right_foot";
    classification->reason = "its name, and it steps on the spot";
    return true;
}

Classification clip_classify(Arena *arena, const Take *take, const ClipName *name, bool among_named)
{
    const uint32_t says = name->says;
    Classification classification = {.role = NO_ROLE, .is_named = true, .pace = take_pace(take)};
    classification.nearest = take_motion_role(take, (RoleHint){.is_locomotion = true});
    if (!role_exists(classification.nearest))
        classification.nearest = (Role){ROLE_BREAK, GAIT_STAND, DIRECTION_NONE};
    const ActivityVerdict activity = activity_judge(take, name);
    if (activity.kind != ROLE_KINDS) {
        *(activity.takes_role ? &classification.role : &classification.nearest) =
            (Role){.kind = activity.kind};
        classification.reason = activity.reason;
        classification.gets_up = activity.gets_up;
        return classification;
    }
    if (says & SAYS_ROLL && !(says & SAYS_ACTIVITY))
        return judge_roll(take, classification);
    if (says & (SAYS_SPECIAL | SAYS_AFTER) && judge_special(take, name, &classification))
        return classification;
    if (!(says & (SAYS_LOCOMOTION | SAYS_AIR)) && !(take->flags & CLIP_LOOPS)) {
        // However like a start or a stop its ends are, a clip that climbs or rolls is neither.
        const FoundActions actions = actions_find(arena, take);
        if (actions.count > 0 && actions.list->role)
            classification.nearest = role_parse(actions.list->role);
        if (actions.count > 0)
            return refuse(classification, actions.list->description);
    }
    if (says & SAYS_OTHER)
        return refuse(classification, arena_format(arena, "its name says \"%s\"", name->other));
    if (says & SAYS_AIR)
        return judge_air(take, says, classification);
    return judge_ground(arena, take, name, among_named, classification);
}
