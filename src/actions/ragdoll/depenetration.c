#include "actions/ragdoll/depenetration.h"

static const float FASTEST_PUSH = 5;        ///< m/s.
static const float PUSH_HALF_LIFE = 0.006f; ///< Seconds.
static const float LEAST_PUSH = 1e-5f;      ///< Metres. A smaller push is dropped.

/// Soft IK: the metres by which a limb may stay longer than it should, and the fraction of its length over
/// which it eases into being straight.
static const float SOFT_DISTANCE = 0.01f;
static const float SOFTNESS = 0.04f;

/// Fractions of a segment's radius that are kept clear. Flesh is soft, so the rest may penetrate.
static const float CORE_FRACTION = 0.8f;
static const float FINGER_FRACTION = 0.3f;
static const float TOE_FRACTION = 0.4f; ///< For the ball of the foot: a fraction of its height.

/// Wrist heights between which a hand is pulled down to the ground, in metres for a typical adult.
static const float HAND_ON_GROUND = 0.13f;
static const float HAND_IN_AIR = 0.3f;
static const float MAX_ARM_EXTENSION = 0.98f; ///< Of an arm's length, when it reaches down.

typedef struct DepenetrationContext {
    const PhysicsAsset *asset;
    const Tick *tick;
    ModelPose *pose;
    IkGoals *goals;
    float weight;
    float lying;
} DepenetrationContext;

/// The push that frees a sphere, and keeps it on the same side of any surface as `from`, which is clear.
static Vec3 push_out(const DepenetrationContext *context, Vec3 from, Vec3 center, float radius)
{
    const Tick *tick = context->tick;
    const Point position = point_add(tick->mover->position, center);
    const Capsule start = capsule_sphere(point_add(tick->mover->position, from), radius);
    Vec3 push = VEC3_ZERO;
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
    const Vec3 gap = vec3_sub(vec3_scale(wanted, context->weight), *push);
    const Vec3 change = vec3_scale(gap, 1 - decay(PUSH_HALF_LIFE, context->tick->dt));
    *push = vec3_add(*push, vec3_limit(change, FASTEST_PUSH * context->tick->dt));
    if (vec3_length(*push) < LEAST_PUSH && vec3_length(gap) < 2 * LEAST_PUSH)
        *push = VEC3_ZERO;
    return vec3_length(*push) > 0;
}

static Vec3 center_position(const DepenetrationContext *context, const Segment *segment)
{
    const Transform joint = *model_pose_get(context->pose, segment->joint);
    return vec3_add(joint.translation, quat_rotate(quat_mul(joint.rotation, segment->axes), segment->center));
}

/// The part of an elbow's push that no turn of the shoulder can make.
static Vec3 push_out_by_elbow(const DepenetrationContext *context, Side side, Vec3 shift)
{
    const Segment *upper = asset_segment(context->asset, SEGMENT_UPPER_ARM, side);
    const Vec3 shoulder = vec3_add(model_pose_position(context->pose, upper->joint), shift);
    const Vec3 elbow = vec3_add(model_pose_position(context->pose, upper[1].joint), shift);
    const Vec3 push = push_out(context, shoulder, elbow, CORE_FRACTION * upper[1].radius);
    const float alignment =
        vec3_dot(vec3_direction(push, VEC3_ZERO), vec3_direction(vec3_sub(shoulder, elbow), VEC3_ZERO));
    return vec3_scale(push, square(maximum(alignment, 0)));
}

/// The trunk, the head, the knees and propped elbows bear the body, so they move all of it.
static bool clear_trunk(const DepenetrationContext *context, Vec3 *push)
{
    const Vec3 pelvis = center_position(context, &context->asset->segments[0]);
    Vec3 from = {0, maximum(pelvis.y, context->tick->mover_settings->radius), 0};
    Vec3 wanted = VEC3_ZERO;
    for (const Segment *segment = context->asset->segments; segment->kind <= SEGMENT_HEAD; segment++) {
        const Vec3 center = center_position(context, segment);
        wanted = vec3_add(wanted,
                          push_out(context, from, vec3_add(center, wanted), CORE_FRACTION * segment->radius));
        from = vec3_add(center, wanted);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Segment *shin = asset_segment(context->asset, SEGMENT_SHIN, side);
        const Vec3 knee = vec3_add(ik_solved_limb(context->goals, IK_LEG + side).middle, wanted);
        wanted =
            vec3_add(wanted, push_out(context, vec3_add(pelvis, wanted), knee, CORE_FRACTION * shin->radius));
        wanted = vec3_add(wanted, push_out_by_elbow(context, side, wanted));
    }
    if (!smooth_push(context, push, wanted))
        return false;
    ik_move_body(context->goals, *push);
    return true;
}

/// Moves a limb's IK goal by its smoothed push. Returns false if there is no push.
static bool push_limb_end(const DepenetrationContext *context, IkLimb limb, Vec3 *push, Vec3 wanted)
{
    if (!smooth_push(context, push, wanted))
        return false;
    // The first millimetre would throw a straight limb's middle joint out by centimetres, so it eases in.
    const Limb solved = ik_solved_limb(context->goals, limb);
    const Vec3 line = vec3_direction(vec3_sub(solved.end, solved.root), VEC3_ZERO);
    const float shortening = maximum(-vec3_dot(*push, line), 0);
    const float soft = SOFT_DISTANCE * context->tick->rig->metrics.size;
    LimbGoal goal = ik_goal(context->goals, limb);
    goal.target = vec3_add(solved.end, vec3_add_scaled(*push, line, shortening * soft / (shortening + soft)));
    goal.softness = SOFTNESS;
    ik_set_goal(context->goals, limb, goal);
    return true;
}

static bool clear_leg(const DepenetrationContext *context, Side side, Vec3 *push)
{
    const LegMetrics *leg = &context->tick->rig->metrics.legs[side];
    const Limb limb = ik_solved_limb(context->goals, IK_LEG + side);
    const float heel = minimum(asset_segment(context->asset, SEGMENT_FOOT, side)->radius,
                               CORE_FRACTION * leg->sole_heights[SOLE_HEEL]);
    const Vec3 wanted = push_out(context, limb.middle, limb.end, maximum(heel, 1e-3f));
    const Vec3 ankle = vec3_add(limb.end, wanted);
    const Quat orientation = foot_orientation(leg, ik_goal(context->goals, IK_LEG + side).end_rotation);
    const Vec3 ball = vec3_add(ankle, quat_rotate(orientation, leg->ball));
    const float toe = maximum(TOE_FRACTION * leg->sole_heights[SOLE_BALL], 1e-3f);
    return push_limb_end(context, IK_LEG + side, push, vec3_add(wanted, push_out(context, ankle, ball, toe)));
}

/// Swings the upper arm about the shoulder until the elbow is clear.
static bool clear_elbow(const DepenetrationContext *context, const Segment *upper, Vec3 *push)
{
    const Vec3 chest = center_position(context, &context->asset->segments[upper->parent]);
    const Vec3 elbow = model_pose_position(context->pose, upper[1].joint);
    if (!smooth_push(context, push, push_out(context, chest, elbow, CORE_FRACTION * upper[1].radius)))
        return false;
    const Vec3 bone = vec3_sub(elbow, model_pose_position(context->pose, upper->joint));
    model_pose_rotate(context->pose, upper->joint, quat_between(bone, vec3_add(bone, *push)));
    return true;
}

/// A hand that is near the ground is meant to be on it. On another body, or on rough ground, it would hover.
static Vec3 push_down(const DepenetrationContext *context, const Segment *upper, Limb arm)
{
    const float size = context->tick->rig->metrics.size;
    const Point start = point_add(context->tick->mover->position, arm.end);
    Hit hit;
    if (context->lying == 0 ||
        !collision_ray(context->tick->collision, start, vec3(0, -HAND_IN_AIR * size, 0), &hit))
        return VEC3_ZERO;
    const float weight = context->lying * smoothstep(ramp(hit.distance / size, HAND_IN_AIR, HAND_ON_GROUND));
    const float length = vec3_length(upper[1].joint_offset) + vec3_length(upper[2].joint_offset);
    const float spare = MAX_ARM_EXTENSION * length - vec3_distance(arm.root, arm.end);
    return vec3(0, -weight * maximum(minimum(hit.distance - upper[2].radius, spare), 0), 0);
}

static bool clear_arm(const DepenetrationContext *context, Side side, Depenetration *pushes)
{
    const IkLimb limb = IK_ARM + side;
    const Segment *upper = asset_segment(context->asset, SEGMENT_UPPER_ARM, side);
    const Segment *hand = &upper[2];
    bool moved = clear_elbow(context, upper, &pushes->elbows[side]);

    const Limb arm = ik_solved_limb(context->goals, limb);
    const Vec3 down = push_down(context, upper, arm);
    const Vec3 out = push_out(context, arm.middle, vec3_add(arm.end, down), CORE_FRACTION * hand->radius);
    moved |= push_limb_end(context, limb, &pushes->wrists[side], vec3_add(down, out));

    const Vec3 wrist = ik_solved_limb(context->goals, limb).end;
    const Quat axes = quat_mul(ik_goal(context->goals, limb).end_rotation, hand->axes);
    const Vec3 tip = vec3_add_scaled(wrist, quat_rotate(axes, hand->center), 2);
    return push_limb_end(context, limb, &pushes->fingertips[side],
                         push_out(context, wrist, tip, FINGER_FRACTION * hand->radius)) ||
           moved;
}

bool depenetrate(Depenetration *pushes, float weight, float lying, const PhysicsAsset *asset,
                 const Tick *tick)
{
    const DepenetrationContext context = {asset, tick, &tick->edit->pose, &tick->edit->goals, weight, lying};
    bool moved = clear_trunk(&context, &pushes->trunk);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        moved |= clear_leg(&context, side, &pushes->ankles[side]);
        moved |= clear_arm(&context, side, pushes);
    }
    return moved;
}
