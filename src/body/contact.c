#include "body/contact.h"

#include "base/memory.h"
#include "pose/ik.h"
#include "pose/warp.h"

// Seconds.
static const float FEET_FADE = 0.12f;
static const float FIT_FADE = 0.1f;
static const float LANDING_TIME = 0.6f;
static const float REACH_TIME = 0.16f;

// Metres, for a typical adult.
static const float WRIST_HEIGHT = 0.035f;
static const float NEAREST_GRIP = -0.03f; ///< A wrist may be this far outside the edge.
static const float PALM_LENGTH = 0.08f;
static const float LIMB_ROOM = 0.025f;
static const float CORNER = 0.35f; ///< Within this of an edge, what is inside goes out round it.
static const float SLIGHT_BEND = 0.02f;
#define HEAD_RADIUS 0.11f
#define KNEE_RADIUS 0.05f

static const float EASY_REACH = 0.98f; ///< Of a limb's length.
static const float FASTEST_SWIVEL = 8; ///< Radians a second.

// m/s, from a wall and back toward it.
static const float FASTEST_PUSH = 3;
static const float FASTEST_RETURN = 1;

/// The joints that move the whole body out of the way, and the flesh around each.
static const struct {
    Bone bone;
    float radius;
} BULK[] = {
    {BONE_HIPS, 0.1f},
    {BONE_HEAD, HEAD_RADIUS},
    {BONE_UPPER_ARM, 0.06f},
    {BONE_UPPER_ARM + BONE_FIRST_RIGHT - BONE_UPPER_LEG, 0.06f},
    {BONE_LOWER_LEG, KNEE_RADIUS},
    {BONE_LOWER_LEG + BONE_FIRST_RIGHT - BONE_UPPER_LEG, KNEE_RADIUS},
};

void contact_place_feet(Contact *contact, const Action *action, Feet *feet, const FeetSettings *settings,
                        const FootPlacementInput *gait, const Tick *tick, Pose *pose)
{
    contact->off_feet =
        move_toward(contact->off_feet, action->drives && action->off_feet, tick->dt / FEET_FADE);
    if (contact->off_feet == 0) {
        feet_place(feet, settings, gait, tick, pose);
        return;
    }
    if (contact->off_feet == 1) {
        *feet = (Feet){0};
        return;
    }
    const int count = tick->rig->pack->skeleton.joint_count;
    Transform animated[MAX_JOINTS];
    pose_to_transforms(animated, pose, count);
    feet_place(feet, settings, gait, tick, pose);
    const float share = smoothstep(contact->off_feet);
    for (int joint = 0; joint < count; joint++) {
        const Transform placed = pose_get(pose, joint);
        pose_set(pose, joint,
                 (Transform){vec3_lerp(placed.translation, animated[joint].translation, share),
                             quat_nlerp(placed.rotation, animated[joint].rotation, share), placed.scale});
    }
}

/// What a pose is fitted to: a ledge and its floors, or with none the ground under the capsule.
typedef struct Fitting {
    Contact *contact;
    const Tick *tick;
    const TraversalPlan *plan;
    Pose *pose;
    float weight;
} Fitting;

static Vec3 to_ledge(const Fitting *fitting, Vec3 place)
{
    return ledge_from_world(&fitting->plan->ledge, point_add(fitting->tick->mover->position, place));
}

/// The way out of the obstacle, in ledge space. The nearest way would jump from the face to the top, so near
/// an edge it leads straight away from a line inside.
static Vec3 out_of_obstacle(const Ledge *ledge, Vec3 place, float radius)
{
    const bool has_back = ledge->beyond == BEYOND_FLOOR || ledge->beyond == BEYOND_DROP;
    const float below = ledge_top(ledge, place) + radius - place.y;
    const float from_front = place.z - ledge->lean * minimum(place.y, 0) + radius;
    const float from_back = has_back ? ledge->depth + radius - place.z : INFINITY;
    const float within = minimum(from_front, from_back);
    if (below <= 0 || within <= 0)
        return VEC3_ZERO;
    const float half = minimum((from_front + from_back) / 2, CORNER);
    const float outward = maximum(1 - within / half, 0);
    const float upward = maximum(1 - below / CORNER, 0);
    const float growth = 1 / maximum(maximum(outward, upward), 1e-3f) - 1;
    return vec3(0, upward * growth * CORNER, outward * growth * (from_front < from_back ? -half : half));
}

/// How far a ball on the stage must move to be clear.
static Vec3 push_out(const Fitting *fitting, Vec3 place, float radius)
{
    const TraversalPlan *plan = fitting->plan;
    if (!plan) {
        const Vec3 normal = fitting->tick->mover->ground.normal;
        return vec3(0, fitting->weight * maximum(radius - vec3_dot(place, normal), 0) / normal.y, 0);
    }
    const Ledge *ledge = &plan->ledge;
    const Vec3 at = to_ledge(fitting, place);
    Vec3 push = out_of_obstacle(ledge, at, radius);
    if (ledge->beyond == BEYOND_WALL)
        push.z += minimum(ledge->depth - radius - at.z, 0);
    if (at.z < 0 && plan->kind != AMBLE_TRAVERSAL_CATCH)
        push.y += maximum(plan->start.position.y + radius - at.y, 0);
    if (at.z > ledge->depth && plan->ends_on_ground && plan->kind == AMBLE_TRAVERSAL_HURDLE)
        push.y += maximum(plan->end.y + radius - at.y, 0);
    return vec3_scale(vec3_turn(push, ledge->yaw), fitting->weight);
}

/// Goes as far along another push as that one does.
static Vec3 also_push(Vec3 push, Vec3 other)
{
    const float length = vec3_length(other);
    if (length == 0)
        return push;
    return vec3_add_scaled(push, other, clamp(1 - vec3_dot(push, other) / square(length), 0, 1));
}

static Vec3 bone_place(const Fitting *fitting, Bone bone)
{
    const Skeleton *skeleton = &fitting->tick->rig->pack->skeleton;
    return pose_joint_place(fitting->pose, skeleton, skeleton->bones[bone]);
}

static void shift_body(const Fitting *fitting, Vec3 shift)
{
    warp_whole(fitting->pose, &fitting->tick->rig->pack->skeleton, (Root){.position = shift});
}

static Limb limb_of(const Fitting *fitting, Bone upper)
{
    return (Limb){bone_place(fitting, upper), bone_place(fitting, upper + 1), bone_place(fitting, upper + 2)};
}

/// The way that a knee or an elbow sticks out. A straight one does not show it, and bends as it would at
/// rest.
static Vec3 bend_of(const Fitting *fitting, Bone upper, Limb limb)
{
    const Skeleton *skeleton = &fitting->tick->rig->pack->skeleton;
    const int joint = skeleton->bones[upper];
    const bool is_leg = upper == BONE_UPPER_LEG || upper == bone_mirror(BONE_UPPER_LEG);
    const Vec3 at_rest = quat_unrotate(skeleton_joint_model(skeleton, skeleton->rest, joint).rotation,
                                       vec3(0, 0, is_leg ? SLIGHT_BEND : -SLIGHT_BEND));
    const Vec3 line = vec3_direction(vec3_sub(limb.end, limb.root), VEC3_UP);
    return vec3_add(vec3_reject(vec3_sub(limb.middle, limb.root), line),
                    quat_rotate(pose_joint_turn(fitting->pose, skeleton, joint), at_rest));
}

static Vec3 ease(const Fitting *fitting, Vec3 *push, Vec3 wanted)
{
    *push = vec3_add(*push, vec3_limit(vec3_sub(wanted, *push), FASTEST_PUSH * fitting->tick->dt));
    return *push;
}

/// Near full reach a joint snaps straight, so a limb goes no further than this unless it is animated to.
static Vec3 within_reach(Limb limb, Vec3 target)
{
    const float length = vec3_distance(limb.root, limb.middle) + vec3_distance(limb.middle, limb.end);
    const float furthest = maximum(EASY_REACH * length, vec3_distance(limb.root, limb.end));
    return vec3_add(limb.root, vec3_limit(vec3_sub(target, limb.root), furthest));
}

/// Moves a wrist or an ankle, and swings the elbow or the knee out of whatever that puts it in.
static void reach(const Fitting *fitting, Bone upper, Vec3 target, Dodge *dodge)
{
    const Skeleton *skeleton = &fitting->tick->rig->pack->skeleton;
    const Limb limb = limb_of(fitting, upper);
    LimbGoal goal = {.target = within_reach(limb, target), .bend = bend_of(fitting, upper, limb)};
    const Limb solved = ik_solve(limb, goal).limb;
    const Vec3 push = push_out(fitting, solved.middle, LIMB_ROOM * fitting->tick->rig->metrics.size);
    const Vec3 axis = vec3_direction(vec3_sub(solved.end, solved.root), VEC3_UP);
    const Vec3 swing = vec3_cross(axis, vec3_sub(solved.middle, solved.root));
    // Damped, since a joint that points straight at a wall gains nothing by swinging.
    const float leverage = vec3_dot(swing, vec3_direction(push, VEC3_ZERO));
    const float swivel =
        clamp(vec3_length(push) * leverage / (square(leverage) + square(2 * LIMB_ROOM)), -1, 1);
    dodge->swivel = move_toward(dodge->swivel, swivel, FASTEST_SWIVEL * fitting->tick->dt);
    goal.swivel = dodge->swivel;
    const LimbJoints joints = {skeleton->bones[upper], skeleton->bones[upper + 1],
                               skeleton->bones[upper + 2]};
    ik_solve_pose(fitting->pose, skeleton, joints, goal,
                  pose_joint_turn(fitting->pose, skeleton, joints.end));
}

static void clear_bulk(const Fitting *fitting)
{
    Vec3 push = VEC3_ZERO;
    for (int i = 0; i < COUNT_OF(BULK); i++)
        push = also_push(push, push_out(fitting, bone_place(fitting, BULK[i].bone),
                                        BULK[i].radius * fitting->tick->rig->metrics.size));
    shift_body(fitting, ease(fitting, &fitting->contact->body_push, push));
}

static void clear_foot(const Fitting *fitting, Side side)
{
    const RigBinding *rig = fitting->tick->rig;
    const LegMetrics *leg = &rig->metrics.legs[side];
    const Transform ankle = pose_joint_model(fitting->pose, &rig->pack->skeleton, leg->ankle);
    const Vec3 ball =
        foot_point(leg, (FootPose){ankle.translation, foot_orientation(leg, ankle.rotation)}, SOLE_BALL);
    // Less than a planted foot has, so that one is left alone.
    const Vec3 push = also_push(push_out(fitting, ball, 0.9f * leg->sole_heights[SOLE_BALL]),
                                push_out(fitting, ankle.translation, 0.7f * leg->sole_heights[SOLE_HEEL]));
    Dodge *dodge = &fitting->contact->legs[side];
    reach(fitting, bone_on(side, BONE_UPPER_LEG),
          vec3_add(ankle.translation, ease(fitting, &dodge->push, push)), dodge);
}

/// Where a wrist goes. It takes its place on the ledge from the clip as it comes down, and then keeps it.
static Vec3 grip_target(const Fitting *fitting, Grip *grip, const Action *action, Side side)
{
    const Tick *tick = fitting->tick;
    const Ledge *ledge = &fitting->plan->ledge;
    const float size = tick->rig->metrics.size;
    const Window hold = fitting->plan->clip.windows[LEDGE_LEFT_HAND + side];
    const bool holds = action_is(action, AMBLE_MODE_TRAVERSE) && hold.to > hold.from &&
                       action->time < hold.to && action->time > hold.from - REACH_TIME * action->rate;
    const Vec3 wrist = bone_place(fitting, bone_on(side, BONE_HAND));
    const Vec3 animated = to_ledge(fitting, wrist);
    if (holds && grip->weight < 1) {
        const float nearest = NEAREST_GRIP * size;
        const float furthest = maximum(minimum(ledge->depth, CORNER) - PALM_LENGTH * size, nearest);
        grip->place = vec3(animated.x, 0, clamp(animated.z, nearest, furthest));
        grip->place.y = ledge_top(ledge, grip->place) + WRIST_HEIGHT * size;
    }
    if (holds)
        grip->shift = vec3_sub(grip->place, animated);
    grip->weight = move_toward(grip->weight, holds, tick->dt / REACH_TIME);
    return vec3_add_scaled(wrist, vec3_turn(grip->shift, ledge->yaw), smoothstep(grip->weight));
}

static void clear_limbs(const Fitting *fitting, const Vec3 *wrists)
{
    const float room = LIMB_ROOM * fitting->tick->rig->metrics.size;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        clear_foot(fitting, side);
        Dodge *dodge = &fitting->contact->arms[side];
        const Vec3 push = ease(fitting, &dodge->push, push_out(fitting, wrists[side], room));
        reach(fitting, bone_on(side, BONE_UPPER_ARM), vec3_add(wrists[side], push), dodge);
    }
}

static void fit_to_ledge(const Fitting *fitting, const Action *action)
{
    Contact *contact = fitting->contact;
    Vec3 wrists[SIDE_COUNT];
    Vec3 pull = VEC3_ZERO;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        wrists[side] = grip_target(fitting, &contact->grips[side], action, side);
        const Limb arm = limb_of(fitting, bone_on(side, BONE_UPPER_ARM));
        pull = also_push(pull, vec3_sub(wrists[side], within_reach(arm, wrists[side])));
    }
    const Vec3 hips = bone_place(fitting, BONE_HIPS);
    shift_body(fitting, vec3_scale(pull, smoothstep(contact->off_feet)));
    clear_bulk(fitting);
    const Vec3 moved = vec3_sub(bone_place(fitting, BONE_HIPS), hips);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        wrists[side] = vec3_add_scaled(wrists[side], moved, 1 - smoothstep(contact->grips[side].weight));
    clear_limbs(fitting, wrists);
}

/// The push that takes some joints, and those of the other side, out of whatever lies between them and the
/// capsule's axis.
static Vec3 push_from_walls(const Fitting *fitting, const Bone *bones, int count, float radius)
{
    const Tick *tick = fitting->tick;
    const float room = radius * tick->rig->metrics.size;
    Vec3 push = VEC3_ZERO;
    for (int i = 0; i < SIDE_COUNT * count && tick->collision && !tick->skip_cosmetic_queries; i++) {
        const Bone bone = bones[i / SIDE_COUNT];
        const Vec3 place = bone_place(fitting, i % SIDE_COUNT ? bone_mirror(bone) : bone);
        const Vec3 out = vec3_flat(place);
        const Vec3 line = vec3_add_scaled(out, vec3_direction(out, VEC3_ZERO), 2 * room);
        const Vec3 axis = {0, maximum(place.y, tick->mover_settings->step_height), 0};
        Hit hit;
        if (vec3_length(out) + room < tick->mover_settings->radius ||
            !collision_ray(tick->collision, point_add(tick->mover->position, axis), line, &hit))
            continue;
        const float depth = vec3_dot(vec3_sub(vec3_limit(line, hit.distance), out), hit.normal) + room;
        push = also_push(push, vec3_scale(vec3_flat(hit.normal), maximum(depth, 0)));
    }
    return push;
}

void contact_avoid_walls(Contact *contact, const Action *action, const Tick *tick, Pose *pose)
{
    const Fitting *fitting = &(Fitting){contact, tick, NULL, pose, 1};
    contact->landing_left =
        tick_is_grounded(tick) ? maximum(contact->landing_left - tick->dt, 0) : LANDING_TIME;
    static const Bone ROLLING[] = {BONE_HEAD, BONE_HIPS, BONE_HAND, BONE_FOOT, BONE_LOWER_LEG};
    static const Bone JUMPING[] = {BONE_LOWER_LEG, BONE_HEAD};
    Vec3 wanted = VEC3_ZERO;
    if (action->shows && action->mode == AMBLE_MODE_ROLL)
        wanted = push_from_walls(fitting, ROLLING, COUNT_OF(ROLLING), HEAD_RADIUS);
    else if (!action->shows && contact->landing_left > 0)
        wanted = push_from_walls(fitting, JUMPING, COUNT_OF(JUMPING), KNEE_RADIUS);
    const Vec3 change = vec3_sub(wanted, contact->wall_push);
    const float speed = vec3_dot(change, contact->wall_push) < 0 ? FASTEST_RETURN : FASTEST_PUSH;
    contact->wall_push = vec3_add(contact->wall_push, vec3_limit(change, speed * fitting->tick->dt));
    if (vec3_length(contact->wall_push) > 0)
        shift_body(fitting, contact->wall_push);
}

static void fit_to_ground(const Fitting *fitting)
{
    clear_bulk(fitting);
    const Vec3 wrists[] = {bone_place(fitting, BONE_HAND), bone_place(fitting, bone_mirror(BONE_HAND))};
    clear_limbs(fitting, wrists);
}

void contact_fit(Contact *contact, const Action *action, const TraversalPlan *plan, const Tick *tick,
                 Pose *pose)
{
    const float fade = tick->dt / FIT_FADE;
    contact->on_ledge = move_toward(contact->on_ledge, action_is(action, AMBLE_MODE_TRAVERSE), fade);
    contact->rolling = move_toward(contact->rolling, action_is(action, AMBLE_MODE_ROLL), fade);
    const Fitting on_ledge = {contact, tick, plan, pose, smoothstep(contact->on_ledge)};
    const Fitting on_ground = {contact, tick, NULL, pose, smoothstep(contact->rolling)};
    if (contact->on_ledge > 0 || contact->grips[SIDE_LEFT].weight > 0 ||
        contact->grips[SIDE_RIGHT].weight > 0)
        fit_to_ledge(&on_ledge, action);
    else if (contact->rolling > 0)
        fit_to_ground(&on_ground);
}
