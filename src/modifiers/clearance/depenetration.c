#include "modifiers/clearance/depenetration.h"

#include "modifiers/clearance/reach.h"
#include "pose/physics_asset.h"

static const float FASTEST_PUSH = 5;        ///< m/s.
static const float PUSH_HALF_LIFE = 0.006f; ///< Seconds.
static const float LEAST_PUSH = 1e-5f;      ///< Metres. A smaller push is dropped.
static const float HOLD_TIME = 0.12f;       ///< Seconds in which a foot is taken hold of, or let go.

// Extremities keep less clearance than the rest: these fractions of it.
static const float FINGER_FRACTION = 0.375f;
static const float TOE_FRACTION = 0.5f; ///< Of the height of the ball of the foot.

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

/// The push that frees a sphere, and keeps it on the same side of any surface as `from`, which is clear.
static Vec3 push_out(const DepenetrationContext *context, Vec3 from, Vec3 center, float radius)
{
    const Tick *tick = context->tick;
    const Point position = point_add(tick->mover->position, center);
    const Capsule start = capsule_sphere(point_add(tick->mover->position, from), radius);
    Vec3 push = VEC3_ZERO;
    if (context->flesh == 0 || clearance_is_in_capsule(tick, center, radius))
        return push;
    Hit hit;
    // In a crush the moving bodies pass through, and only the fixed world is kept out of.
    const bool crushed = tick->mover->crushed;
    const Vec3 travel = vec3_sub(center, from);
    if (crushed ? collision_sweep_body(tick->collision, 0, start, travel, &hit)
                : collision_sweep(tick->collision, start, travel, &hit))
        push =
            vec3_scale(hit.normal, maximum(radius - vec3_dot(point_sub(position, hit.point), hit.normal), 0));
    if (!crushed &&
        collision_overlap(tick->collision, capsule_sphere(point_add(position, push), radius), &hit))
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

/// Feet that foot IK has planted stay where they are, and so do hands that reach.
static void move_body(const Tick *tick, Vec3 offset, const float holds[SIDE_COUNT])
{
    IkGoals *goals = &tick->edit->goals;
    ik_move_body(goals, offset);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Vec3 *wrist = &goals->limbs[IK_ARM + side].target;
        if (goals->has_goal[IK_ARM + side] && tick->locomotion->reach_weights[side] > 0)
            *wrist = ik_clamp_reach(ik_posed_limb(goals, IK_ARM + side),
                                    vec3_add_scaled(*wrist, offset, -tick->locomotion->reach_weights[side]),
                                    MAX_EXTENSION);
        if (!goals->has_goal[IK_LEG + side])
            continue;
        const Limb leg = ik_solved_limb(goals, IK_LEG + side);
        const Vec3 held = vec3_add_scaled(leg.end, offset, -holds[side]);
        LimbGoal *goal = &goals->limbs[IK_LEG + side];
        goal->target = vec3_add(goal->target, vec3_sub(ik_clamp_reach(leg, held, MAX_EXTENSION), leg.end));
    }
}

/// The trunk, the head, the knees and propped elbows bear the body, so they move all of it.
static void clear_trunk(const DepenetrationContext *context, bool skips_legs, Depenetration *pushes)
{
    const Vec3 pelvis = segment_center(&context->asset->segments[0], context->pose);
    Vec3 from = clearance_origin(context->tick, pelvis.y);
    Vec3 wanted = VEC3_ZERO;
    for (const Segment *segment = context->asset->segments; segment->kind <= SEGMENT_HEAD; segment++) {
        const Vec3 center = segment_center(segment, context->pose);
        wanted = vec3_add(
            wanted, push_out(context, from, vec3_add(center, wanted), context->flesh * segment->radius));
        from = vec3_add(center, wanted);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Segment *shin = asset_segment(context->asset, SEGMENT_SHIN, side);
        const Vec3 knee = vec3_add(ik_solved_limb(context->goals, IK_LEG + side).middle, wanted);
        if (!skips_legs)
            wanted = vec3_add(
                wanted, push_out(context, vec3_add(pelvis, wanted), knee, context->flesh * shin->radius));
        wanted = vec3_add(wanted, push_out_by_elbow(context, side, wanted));
    }
    if (smooth_push(context, &pushes->trunk, wanted))
        move_body(context->tick, pushes->trunk, pushes->foot_holds);
}

/// Moves a limb's IK goal by its smoothed push.
static void push_limb_end(const DepenetrationContext *context, IkLimb limb, Vec3 *push, Vec3 wanted)
{
    if (smooth_push(context, push, wanted))
        clearance_move_limb(context->tick, limb, *push);
}

static void clear_leg(const DepenetrationContext *context, Side side, Vec3 *push)
{
    const LegMetrics *leg = &context->tick->rig->metrics.legs[side];
    const Limb limb = ik_solved_limb(context->goals, IK_LEG + side);
    const float heel = minimum(asset_segment(context->asset, SEGMENT_FOOT, side)->radius,
                               context->flesh * leg->sole_heights[SOLE_HEEL]);
    const Vec3 wanted = push_out(context, limb.middle, limb.end, maximum(heel, 1e-3f));
    const Vec3 ankle = vec3_add(limb.end, wanted);
    const Vec3 ball = ik_ball_of_foot(context->goals, side, ankle);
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
    const float weight = context->tick->edit->hands_to_ground *
                         smoothstep(ramp(hit.distance / size, HAND_IN_AIR, HAND_ON_GROUND));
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
    // A reach bends its own fingers clear, and keeps its wrist on the target.
    const Vec3 push = push_out(context, wrist, tip, FINGER_FRACTION * context->flesh * hand->radius);
    push_limb_end(context, limb, &pushes->fingertips[side],
                  vec3_scale(push, 1 - context->tick->locomotion->reach_weights[side]));
}

bool depenetrate(Depenetration *pushes, Clearance clearance, const Tick *tick)
{
    bool is_pushing = false;
    const DepenetrationContext context = {
        tick->rig->physics_asset, tick, &tick->edit->pose, &tick->edit->goals, clearance.flesh, &is_pushing};
    DepenetrationContext legs = context;
    legs.flesh = clearance.skips_legs ? 0 : clearance.flesh;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pushes->foot_holds[side] =
            move_toward(pushes->foot_holds[side], tick->edit->planted[side] * tick->edit->limb_weight,
                        tick->dt / HOLD_TIME);
    clear_trunk(&context, clearance.skips_legs, pushes);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        clear_leg(&legs, side, &pushes->ankles[side]);
        clear_arm(&context, side, pushes);
    }
    return is_pushing;
}
