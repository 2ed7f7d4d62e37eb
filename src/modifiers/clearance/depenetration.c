#include "modifiers/clearance/depenetration.h"

#include "base/memory.h"
#include "pose/physics_asset.h"

static const float FASTEST_PUSH = 5;        ///< m/s.
static const float PUSH_HALF_LIFE = 0.006f; ///< Seconds.
static const float LEAST_PUSH = 1e-5f;      ///< Metres. A smaller push is dropped.

/// Soft IK: the metres by which a limb may stay longer than it should, and the fraction of its length over
/// which it eases into being straight.
static const float SOFT_DISTANCE = 0.01f;
static const float SOFTNESS = 0.04f;

// Extremities keep less clearance than the rest: these fractions of it.
static const float FINGER_FRACTION = 0.375f;
static const float TOE_FRACTION = 0.5f; ///< Of the height of the ball of the foot.

/// Metres that a joint may be inside something while its push catches up.
static const float DEEPEST = 0.025f;
static const int LIMIT_ROUNDS = 4;
static const float LEAST_SHIFT = 1e-4f; ///< Metres.
static const float THINNEST = 0.01f; ///< Metres. Anything thinner is one surface.
static const float FLOOR_Y = 0.7f; ///< A normal with a greater y is a floor's.

/// Wrist heights between which a hand is pulled down to the ground, in metres for a typical adult.
static const float HAND_ON_GROUND = 0.13f;
static const float HAND_IN_AIR = 0.3f;
static const float MAX_EXTENSION = 0.98f; ///< Of a limb's length, when it reaches for the ground.

typedef struct DepenetrationContext {
    const PhysicsAsset *asset;
    const Tick *tick;
    ModelPose *pose;
    IkGoals *goals;
    float flesh;
 bool *is_pushing;
} DepenetrationContext;

/// The mover has made sure that its capsule is clear, so what lies inside it needs no query.
static bool is_in_capsule(const Tick *tick, Vec3 center, float radius)
{
    const Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    center.y -= clamp(center.y, capsule.radius, capsule.height - capsule.radius);
    return !tick->locomotion->post.on_obstacle && vec3_length(center) + radius < capsule.radius;
}

/// A point on the capsule's axis, near a height. One that is crossing an obstacle is only clear at its top.
static Vec3 clear_point(const Tick *tick, float height)
{
    const Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    const float top = capsule.height - capsule.radius;
    return vec3(0, tick->locomotion->post.on_obstacle ? top : clamp(height, capsule.radius, top), 0);
}

/// The push that frees a sphere, and keeps it on the same side of any surface as `from`, which is clear.
static Vec3 push_out(const DepenetrationContext *context, Vec3 from, Vec3 center, float radius)
{
    const Tick *tick = context->tick;
    const Point position = point_add(tick->mover->position, center);
    const Capsule start = capsule_sphere(point_add(tick->mover->position, from), radius);
    Vec3 push = VEC3_ZERO;
    if (context->flesh == 0 || is_in_capsule(tick, center, radius))
 return push;
 Hit hit;
    if (collision_sweep(tick->collision, start, vec3_sub(center, from), &hit))
        push =
            vec3_scale(hit.normal, maximum(radius - vec3_dot(point_sub(position, hit.point), hit.normal), 0));
    if (collision_overlap(tick->collision, capsule_sphere(point_add(position, push), radius), &hit))
        push = vec3_add_scaled(push, hit.normal, hit.distance);
    return push;
}

static bool smooth_push(const DepenetrationContext *context, Vec3 *push, Vec3 wanted)
{
    const Vec3 gap = vec3_sub(wanted, *push);
    const Vec3 change = vec3_scale(gap, 1 - decay(PUSH_HALF_LIFE, context->tick->dt));
    *push = vec3_add(*push, vec3_limit(change, FASTEST_PUSH * context->tick->dt));
    if (vec3_length(*push) < LEAST_PUSH && vec3_length(gap) < 2 * LEAST_PUSH)
        *push = VEC3_ZERO;
    *context->is_pushing |= vec3_length(*push) + vec3_length(wanted) > 0;
    return vec3_length(*push) > 0;
}

/// The part of an elbow's push that no turn of the shoulder can make.
static Vec3 push_out_by_elbow(const DepenetrationContext *context, Side side, Vec3 shift)
{
    const Segment *upper = asset_segment(context->asset, SEGMENT_UPPER_ARM, side);
    const Vec3 shoulder = vec3_add(model_pose_position(context->pose, upper->joint), shift);
    const Vec3 elbow = vec3_add(model_pose_position(context->pose, upper[1].joint), shift);
    const Vec3 push = push_out(context, shoulder, elbow, context->flesh * upper[1].radius);
    const float alignment =
        vec3_dot(vec3_direction(push, VEC3_ZERO), vec3_direction(vec3_sub(shoulder, elbow), VEC3_ZERO));
    return vec3_scale(push, square(maximum(alignment, 0)));
}

/// Feet that foot IK has planted stay where they are.
static void move_body(const Tick *tick, Vec3 offset)
{
    IkGoals *goals = &tick->edit->goals;
    ik_move_body(goals, offset);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        if (!goals->has_goal[IK_LEG + side])
            continue;
        const Limb leg = ik_solved_limb(goals, IK_LEG + side);
        const Vec3 held = vec3_add_scaled(leg.end, offset, -tick->edit->planted[side] * tick->edit->limb_weight);
        LimbGoal *goal = &goals->limbs[IK_LEG + side];
        goal->target = vec3_add(goal->target, vec3_sub(ik_clamp_reach(leg, held, MAX_EXTENSION), leg.end));
    }
}

/// The trunk, the head, the knees and propped elbows bear the body, so they move all of it.
static void clear_trunk(const DepenetrationContext *context, bool skips_legs, Vec3 *push)
{
 const Vec3 pelvis = segment_center(&context->asset->segments[0], context->pose);
    Vec3 from = clear_point(context->tick, pelvis.y);
    Vec3 wanted = VEC3_ZERO;
    for (const Segment *segment = context->asset->segments; segment->kind <= SEGMENT_HEAD; segment++) {
        const Vec3 center = segment_center(segment, context->pose);
        wanted = vec3_add(wanted,
                          push_out(context, from, vec3_add(center, wanted), context->flesh * segment->radius));
        from = vec3_add(center, wanted);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Segment *shin = asset_segment(context->asset, SEGMENT_SHIN, side);
        const Vec3 knee = vec3_add(ik_solved_limb(context->goals, IK_LEG + side).middle, wanted);
        if (!skips_legs) wanted =
            vec3_add(wanted, push_out(context, vec3_add(pelvis, wanted), knee, context->flesh * shin->radius));
        wanted = vec3_add(wanted, push_out_by_elbow(context, side, wanted));
    }
    if (smooth_push(context, push, wanted))
        move_body(context->tick, *push);
}

static void move_limb_end(const Tick *tick, IkLimb limb, Vec3 push)
{
    if (vec3_length(push) == 0)
        return;
    // The first millimetre would throw a straight limb's middle joint out by centimetres, so it eases in.
    IkGoals *goals = &tick->edit->goals;
    const Limb solved = ik_solved_limb(goals, limb);
    const Vec3 line = vec3_direction(vec3_sub(solved.end, solved.root), VEC3_ZERO);
    const float shortening = maximum(-vec3_dot(push, line), 0);
    const float soft = SOFT_DISTANCE * tick->rig->metrics.size;
    LimbGoal goal = ik_goal(goals, limb);
    goal.target = vec3_add(solved.end, vec3_add_scaled(push, line, shortening * soft / (shortening + soft)));
    goal.softness = SOFTNESS;
    ik_set_goal(goals, limb, goal);
}

/// Moves a limb's IK goal by its smoothed push.
static void push_limb_end(const DepenetrationContext *context, IkLimb limb, Vec3 *push, Vec3 wanted)
{
    if (smooth_push(context, push, wanted))
        move_limb_end(context->tick, limb, *push);
}

static Vec3 ball_of_foot(const Tick *tick, Side side, Vec3 ankle)
{
    const LegMetrics *leg = &tick->rig->metrics.legs[side];
    const Quat orientation = foot_orientation(leg, ik_goal(&tick->edit->goals, IK_LEG + side).end_rotation);
    return vec3_add(ankle, quat_rotate(orientation, leg->ball));
}

static void clear_leg(const DepenetrationContext *context, Side side, Vec3 *push)
{
    const LegMetrics *leg = &context->tick->rig->metrics.legs[side];
    const Limb limb = ik_solved_limb(context->goals, IK_LEG + side);
    const float heel = minimum(asset_segment(context->asset, SEGMENT_FOOT, side)->radius,
                               context->flesh * leg->sole_heights[SOLE_HEEL]);
    const Vec3 wanted = push_out(context, limb.middle, limb.end, maximum(heel, 1e-3f));
    const Vec3 ankle = vec3_add(limb.end, wanted);
    const Vec3 ball = ball_of_foot(context->tick, side, ankle);
    const float toe = maximum(TOE_FRACTION * context->flesh * leg->sole_heights[SOLE_BALL], 1e-3f);
    push_limb_end(context, IK_LEG + side, push, vec3_add(wanted, push_out(context, ankle, ball, toe)));
}

/// Swings the upper arm about the shoulder toward a position that is clear for the elbow, and returns that.
static Vec3 clear_elbow(const DepenetrationContext *context, const Segment *upper, Vec3 *push)
{
    const Vec3 chest = segment_center(&context->asset->segments[upper->parent], context->pose);
    const Vec3 elbow = model_pose_position(context->pose, upper[1].joint);
    const Vec3 wanted = push_out(context, chest, elbow, context->flesh * upper[1].radius);
    const Vec3 bone = vec3_sub(elbow, model_pose_position(context->pose, upper->joint));
 if (smooth_push(context, push, wanted))
    model_pose_rotate(context->pose, upper->joint, quat_between(bone, vec3_add(bone, *push)));
 return vec3_add(elbow, wanted);
}

/// A hand that is near the ground is meant to be on it. On another body, or on rough ground, it would hover.
static Vec3 push_down(const DepenetrationContext *context, const Segment *upper, Limb arm)
{
    const float size = context->tick->rig->metrics.size;
    const Point start = point_add(context->tick->mover->position, arm.end);
    Hit hit;
    if (context->tick->edit->hands_to_ground == 0 ||
        !collision_ray(context->tick->collision, start, vec3(0, -HAND_IN_AIR * size, 0), &hit))
        return VEC3_ZERO;
    const float weight = context->tick->edit->hands_to_ground * smoothstep(ramp(hit.distance / size, HAND_IN_AIR, HAND_ON_GROUND));
    const float length = vec3_length(upper[1].joint_offset) + vec3_length(upper[2].joint_offset);
    const float spare = MAX_EXTENSION * length - vec3_distance(arm.root, arm.end);
    return vec3(0, -weight * maximum(minimum(hit.distance - upper[2].radius, spare), 0), 0);
}

static void clear_arm(const DepenetrationContext *context, Side side, Depenetration *pushes)
{
    const IkLimb limb = IK_ARM + side;
    const Segment *upper = asset_segment(context->asset, SEGMENT_UPPER_ARM, side);
    const Segment *hand = &upper[2];
    const Vec3 elbow = clear_elbow(context, upper, &pushes->elbows[side]);

    const Limb arm = ik_solved_limb(context->goals, limb);
    const Vec3 down = push_down(context, upper, arm);
    const Vec3 out = push_out(context, elbow, vec3_add(arm.end, down), context->flesh * hand->radius);
    push_limb_end(context, limb, &pushes->wrists[side], vec3_add(down, out));

    const Vec3 wrist = ik_solved_limb(context->goals, limb).end;
    const Quat axes = quat_mul(ik_goal(context->goals, limb).end_rotation, hand->axes);
    const Vec3 tip = vec3_add_scaled(wrist, quat_rotate(axes, hand->center), 2);
    push_limb_end(context, limb, &pushes->fingertips[side],
                         push_out(context, wrist, tip, FINGER_FRACTION * context->flesh * hand->radius));
}

bool depenetrate(Depenetration *pushes, Clearance clearance, const Tick *tick)
{
    bool is_pushing = false;
    const DepenetrationContext context = {tick->rig->physics_asset, tick, &tick->edit->pose, &tick->edit->goals, clearance.flesh, &is_pushing};
    DepenetrationContext legs = context;
    legs.flesh = clearance.skips_legs ? 0 : clearance.flesh;
    clear_trunk(&context, clearance.skips_legs, &pushes->trunk);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        clear_leg(&legs, side, &pushes->ankles[side]);
        clear_arm(&context, side, pushes);
    }
    return is_pushing;
}

/// Whether the line from a clear point crosses a surface and does not come out again. Unlike an overlap, this
/// sees into a hollow mesh.
static bool is_behind_surface(const Tick *tick, Vec3 from, Vec3 point, Hit *entry)
{
    const Vec3 line = vec3_sub(point, from);
    Hit exit;
    return collision_ray(tick->collision, point_add(tick->mover->position, from), line, entry) &&
           !(collision_ray(tick->collision, point_add(tick->mover->position, point), vec3_scale(line, -1), &exit) &&
             entry->distance + exit.distance < vec3_length(line) - THINNEST);
}

/// The push that takes a point out of a solid or a hollow mesh by the nearest face, though never down through
/// a floor: there it goes back through the face that lies between it and `from`.
static Vec3 way_out(const Tick *tick, Vec3 from, Vec3 point)
{
    const Point position = point_add(tick->mover->position, point);
    Hit nearest;
    const bool in_solid = collision_overlap(tick->collision, capsule_sphere(position, THINNEST), &nearest) &&
                          nearest.distance > THINNEST;
    if (in_solid && nearest.normal.y > -FLOOR_Y)
        return vec3_scale(nearest.normal, nearest.distance - THINNEST);
    Hit entry;
    if (!is_behind_surface(tick, from, point, &entry))
        return VEC3_ZERO;
    const float depth = vec3_dot(point_sub(entry.point, position), entry.normal);
    if (!in_solid && depth > DEEPEST && collision_overlap(tick->collision, capsule_sphere(position, depth), &nearest) &&
        nearest.normal.y < FLOOR_Y)
        return point_sub(nearest.point, position);
    return vec3_scale(entry.normal, depth);
}

/// The push that brings a point to within DEEPEST of the surface.
static Vec3 excess_push(const Tick *tick, Vec3 from, Vec3 point)
{
    const Vec3 out = is_in_capsule(tick, point, 0) ? VEC3_ZERO : way_out(tick, from, point);
    return vec3_sub(out, vec3_limit(out, DEEPEST));
}

/// The joints that are kept clear, as the goals would leave them. Returns their count.
static int list_joints(const Tick *tick, Vec3 *joints)
{
    IkGoals *goals = &tick->edit->goals;
    int count = 0;
    joints[count++] = model_pose_bone(goals->pose, BONE_HIPS);
    joints[count++] = model_pose_bone(goals->pose, BONE_HEAD);
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++) {
        const Limb solved = ik_solved_limb(goals, limb);
        joints[count++] = solved.root;
        joints[count++] = solved.middle;
        joints[count++] = solved.end;
        if (limb < IK_ARM)
            joints[count++] = ball_of_foot(tick, (Side)limb, solved.end);
    }
    return count;
}

/// Moves the whole body until some joints are clear, and returns false if they were. Astride a fence, the pushes
/// undo each other, so after the first round they also lift it.
static bool shift_body(const Tick *tick, Vec3 from, const Vec3 *joints, int count, int round)
{
    Vec3 shift = VEC3_ZERO;
    float pushed = 0;
    for (int i = 0; i < count; i++) {
        const Vec3 push = excess_push(tick, from, vec3_add(joints[i], shift));
        shift = vec3_add(shift, push);
        pushed += vec3_length(vec3_flat(push));
    }
    if (round > 0 && tick->locomotion->post.on_obstacle)
        shift.y += pushed - vec3_length(vec3_flat(shift));
    if (vec3_length(shift) < LEAST_SHIFT)
        return false;
    ik_move_body(&tick->edit->goals, shift);
    return true;
}

static void pull_in_limbs(const Tick *tick, Vec3 from)
{
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++) {
        const Vec3 end = ik_solved_limb(&tick->edit->goals, limb).end;
        Vec3 push = excess_push(tick, from, end);
        if (limb < IK_ARM)
            push = vec3_add(push, excess_push(tick, from, ball_of_foot(tick, (Side)limb, vec3_add(end, push))));
        move_limb_end(tick, limb, push);
    }
}

// The trunk goes first, then the hands and the feet by IK, and what is still inside moves the whole body.
void limit_penetration(const Tick *tick)
{
    Vec3 joints[2 + 4 * IK_LIMB_COUNT];
    list_joints(tick, joints);
    const Vec3 from = clear_point(tick, joints[0].y);
    shift_body(tick, from, joints, 2, 0);
    pull_in_limbs(tick, from);
    for (int round = 0; round < LIMIT_ROUNDS && shift_body(tick, from, joints, list_joints(tick, joints), round); round++)
        pull_in_limbs(tick, from);
}
