#include "body/ragdoll/clearance.h"

#include "math/spring.h"
#include "pose/ik.h"
#include "pose/warp.h"

static const float FASTEST_PUSH = 5; ///< m/s.
static const float PUSH_HALF_LIFE = 0.006f;
static const float LEAST_PUSH = 1e-5f;

/// Metres by which a limb may stay longer than it should, and the share of its length over which it eases
/// into being straight.
static const float GIVE = 0.01f;
static const float SOFTNESS = 0.04f;

/// Flesh gives, so a part may come this much nearer to things than its segment's radius.
static const float FLESH = 0.8f;
static const float FINGER_FLESH = 0.3f;
static const float TOE_FLESH = 0.4f; ///< The same for the ball of the foot, beside its height.

/// Heights of a wrist, in metres for a typical adult.
static const float HAND_ON_GROUND = 0.13f;
static const float HAND_IN_AIR = 0.3f;
static const float LONGEST_PRESS = 0.98f; ///< Of the arm's length.

typedef struct Work {
    const PhysicsAsset *asset;
    const Tick *tick;
    const Skeleton *skeleton;
    Pose *pose;
    float weight;
    float lying;
} Work;

/// The push that frees a sphere, and leaves it on the same side of things as a place that is free.
static Vec3 way_out(const Work *work, Vec3 free, Vec3 center, float radius)
{
    const Tick *tick = work->tick;
    const Point place = point_add(tick->mover->position, center);
    const Capsule start = capsule_sphere(point_add(tick->mover->position, free), radius);
    Vec3 push = VEC3_ZERO;
    Hit hit;
    if (collision_sweep(tick->collision, start, vec3_sub(center, free), &hit))
        push = vec3_scale(hit.normal, maximum(radius - vec3_dot(point_sub(place, hit.point), hit.normal), 0));
    if (collision_overlap(tick->collision, capsule_sphere(point_add(place, push), radius), &hit))
        push = vec3_add_scaled(push, hit.normal, hit.distance);
    return push;
}

static bool ease(const Work *work, Vec3 *push, Vec3 wanted)
{
    const Vec3 gap = vec3_sub(vec3_scale(wanted, work->weight), *push);
    const Vec3 change = vec3_scale(gap, 1 - decay(PUSH_HALF_LIFE, work->tick->dt));
    *push = vec3_add(*push, vec3_limit(change, FASTEST_PUSH * work->tick->dt));
    if (vec3_length(*push) < LEAST_PUSH && vec3_length(gap) < 2 * LEAST_PUSH)
        *push = VEC3_ZERO;
    return vec3_length(*push) > 0;
}

static Vec3 joint_place(const Work *work, const Segment *segment)
{
    return pose_joint_place(work->pose, work->skeleton, segment->joint);
}

static Vec3 center_place(const Work *work, const Segment *segment)
{
    const Transform joint = pose_joint_model(work->pose, work->skeleton, segment->joint);
    return vec3_add(joint.translation, quat_rotate(quat_mul(joint.rotation, segment->axes), segment->center));
}

/// The part of an elbow's push that no turn of the shoulder can make.
static Vec3 way_out_by_elbow(const Work *work, Side side, Vec3 shift)
{
    const Segment *upper = asset_segment(work->asset, SEGMENT_UPPER_ARM, side);
    const Vec3 shoulder = vec3_add(joint_place(work, upper), shift);
    const Vec3 elbow = vec3_add(joint_place(work, &upper[1]), shift);
    const Vec3 push = way_out(work, shoulder, elbow, FLESH * upper[1].radius);
    const float squareness =
        vec3_dot(vec3_direction(push, VEC3_ZERO), vec3_direction(vec3_sub(shoulder, elbow), VEC3_ZERO));
    return vec3_scale(push, square(maximum(squareness, 0)));
}

/// The trunk, the head, the knees and propped elbows bear the body, so they move all of it.
static bool clear_trunk(const Work *work, Vec3 *push)
{
    const Vec3 pelvis = center_place(work, &work->asset->segments[0]);
    Vec3 free = {0, maximum(pelvis.y, work->tick->mover_settings->radius), 0};
    Vec3 wanted = VEC3_ZERO;
    for (const Segment *segment = work->asset->segments; segment->kind <= SEGMENT_HEAD; segment++) {
        const Vec3 center = center_place(work, segment);
        wanted = vec3_add(wanted, way_out(work, free, vec3_add(center, wanted), FLESH * segment->radius));
        free = vec3_add(center, wanted);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Segment *shin = asset_segment(work->asset, SEGMENT_SHIN, side);
        const Vec3 knee = vec3_add(joint_place(work, shin), wanted);
        wanted = vec3_add(wanted, way_out(work, vec3_add(pelvis, wanted), knee, FLESH * shin->radius));
        wanted = vec3_add(wanted, way_out_by_elbow(work, side, wanted));
    }
    if (!ease(work, push, wanted))
        return false;
    warp_whole(work->pose, work->skeleton, (Root){*push, 0});
    return true;
}

/// Moves the end of a limb. `upper` is its first segment of three.
static bool reach(const Work *work, const Segment *upper, Vec3 *push, Vec3 wanted)
{
    if (!ease(work, push, wanted))
        return false;
    const Transform root = pose_joint_model(work->pose, work->skeleton, upper->joint);
    const Transform end = pose_joint_model(work->pose, work->skeleton, upper[2].joint);
    const Vec3 hinge = quat_rotate(quat_mul(root.rotation, upper->axes), vec3(0, 0, 1));
    const Vec3 span = vec3_sub(end.translation, root.translation);

    // The first millimetre would throw a straight limb's middle joint out by centimetres, so it starts
    // slowly.
    const Vec3 line = vec3_direction(span, VEC3_ZERO);
    const float shortening = maximum(-vec3_dot(*push, line), 0);
    const float give = GIVE * work->tick->rig->metrics.size;
    const Vec3 eased = vec3_add_scaled(*push, line, shortening * give / (shortening + give));
    const LimbGoal goal = {
        .target = vec3_add(end.translation, eased), .bend = vec3_cross(span, hinge), .softness = SOFTNESS};
    ik_solve_pose(work->pose, work->skeleton, (LimbJoints){upper->joint, upper[1].joint, upper[2].joint},
                  goal, end.rotation);
    return true;
}

static bool clear_leg(const Work *work, Side side, Vec3 *push)
{
    const Segment *thigh = asset_segment(work->asset, SEGMENT_THIGH, side);
    const LegMetrics *leg = &work->tick->rig->metrics.legs[side];
    const Transform ankle = pose_joint_model(work->pose, work->skeleton, leg->ankle);
    const float heel = minimum(thigh[2].radius, FLESH * leg->sole_heights[SOLE_HEEL]);
    const Vec3 wanted = way_out(work, joint_place(work, &thigh[1]), ankle.translation, maximum(heel, 1e-3f));
    const Vec3 free = vec3_add(ankle.translation, wanted);
    const Vec3 ball = vec3_add(free, quat_rotate(foot_orientation(leg, ankle.rotation), leg->ball));
    const float toe = maximum(TOE_FLESH * leg->sole_heights[SOLE_BALL], 1e-3f);
    return reach(work, thigh, push, vec3_add(wanted, way_out(work, free, ball, toe)));
}

/// Turns a segment about its joint, so that a place on it goes toward where it is pushed.
static bool swing(const Work *work, const Segment *segment, Vec3 place, Vec3 *push, Vec3 wanted)
{
    if (!ease(work, push, wanted))
        return false;
    const Vec3 bone = vec3_sub(place, joint_place(work, segment));
    warp_turn_joint(work->pose, work->skeleton, segment->joint, quat_between(bone, vec3_add(bone, *push)));
    return true;
}

/// A hand that is near the ground is meant to be on it. On another body, or on rough ground, it would hover.
static Vec3 way_down(const Work *work, const Segment *upper)
{
    const Vec3 wrist = joint_place(work, &upper[2]);
    const float size = work->tick->rig->metrics.size;
    const Point start = point_add(work->tick->mover->position, wrist);
    Hit hit;
    if (work->lying == 0 ||
        !collision_ray(work->tick->collision, start, vec3(0, -HAND_IN_AIR * size, 0), &hit))
        return VEC3_ZERO;
    const float share = work->lying * smoothstep(ramp(hit.distance / size, HAND_IN_AIR, HAND_ON_GROUND));
    const float length = vec3_length(upper[1].socket) + vec3_length(upper[2].socket);
    const float spare = LONGEST_PRESS * length - vec3_distance(joint_place(work, upper), wrist);
    return vec3(0, -share * maximum(minimum(hit.distance - upper[2].radius, spare), 0), 0);
}

static bool clear_arm(const Work *work, Side side, Clearance *clearance)
{
    const Segment *upper = asset_segment(work->asset, SEGMENT_UPPER_ARM, side);
    const Segment *hand = &upper[2];
    const Vec3 chest = center_place(work, &work->asset->segments[upper->parent]);
    const Vec3 elbow = joint_place(work, &upper[1]);
    bool moved = swing(work, upper, elbow, &clearance->elbows[side],
                       way_out(work, chest, elbow, FLESH * upper[1].radius));
    const Vec3 animated = joint_place(work, hand);
    const Vec3 down = way_down(work, upper);
    const Vec3 out =
        way_out(work, joint_place(work, &upper[1]), vec3_add(animated, down), FLESH * hand->radius);
    moved |= reach(work, upper, &clearance->wrists[side], vec3_add(down, out));

    const Vec3 wrist = joint_place(work, hand);
    const Vec3 tip = vec3_lerp(wrist, center_place(work, hand), 2);
    const Vec3 wanted = way_out(work, wrist, tip, FINGER_FLESH * hand->radius);
    return reach(work, upper, &clearance->fingertips[side], wanted) || moved;
}

bool clearance_keep(Clearance *clearance, float weight, float lying, const PhysicsAsset *asset,
                    const Tick *tick, Pose *pose)
{
    const Work work = {asset, tick, &tick->rig->pack->skeleton, pose, weight, lying};
    bool moved = clear_trunk(&work, &clearance->trunk);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        moved |= clear_leg(&work, side, &clearance->ankles[side]);
        moved |= clear_arm(&work, side, clearance);
    }
    return moved;
}
