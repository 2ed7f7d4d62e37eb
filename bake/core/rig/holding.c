#include "core/rig/holding.h"

#include "core/rig/helpers.h"
#include "core/rig/retarget.h"
#include "core/rig/transfer.h"
#include "pose/ik.h"

static const float PALM_TO_KNUCKLE = 0.8f;
static const float PALM_TO_FOREARM = 0.3f; ///< For a hand with no fingers.
static const float EASY_REACH = 0.97f;     ///< Of an arm's length.

enum {
    REACH_ROUNDS = 8
};

Quat socket_rotation(Vec3 angles)
{
    const Quat tipped =
        quat_mul(quat_from_yaw(angles.x * DEGREES), quat_from_axis_angle(VEC3_LEFT, -angles.y * DEGREES));
    return quat_mul(tipped, quat_from_axis_angle(VEC3_FORWARD, angles.z * DEGREES));
}

static Transform rest_model(const Rig *rig, Bone bone)
{
    return skeleton_joint_model(&rig->skeleton, rig->skeleton.rest, rig->skeleton.bones[bone]);
}

Vec3 doll_palm(const Doll *doll, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Bone knuckle = bone_on(side, BONE_MIDDLE);
    if (doll_joint(doll, knuckle) != NO_JOINT)
        return vec3_lerp(doll_place(doll, hand), doll_place(doll, knuckle), PALM_TO_KNUCKLE);
    const Transform rest = rest_model(doll->rig, hand);
    const Vec3 forearm = vec3_sub(rest.translation, rest_model(doll->rig, hand - 1).translation);
    const Vec3 along = quat_rotate(doll_rotation(doll, hand), quat_unrotate(rest.rotation, forearm));
    return vec3_add_scaled(doll_place(doll, hand), along, PALM_TO_FOREARM);
}

void doll_reach_arm(Doll *doll, Side side, Vec3 wrist, Quat hand, Vec3 elbow)
{
    Arena scratch = {0};
    const Doll rest = doll_make(&scratch, doll->rig);
    const Bone arm = limb_bone(side, LIMB_ARM);
    const Vec3 target = vec3_sub(wrist, doll_place(doll, arm));
    const Vec3 line = vec3_direction(target, VEC3_FORWARD);
    const Limb straight = {VEC3_ZERO, vec3_scale(line, vec3_length(doll_span(doll, arm, arm + 1))),
                           vec3_scale(line, doll_limb_length(doll, side, LIMB_ARM))};
    const Limb bent = ik_solve(straight, (LimbGoal){.target = target, .bend = elbow}).limb;
    const LimbShape shape = {bent.middle, vec3_sub(bent.end, bent.middle), vec3_cross(elbow, line)};
    const int forearm = doll_joint(doll, arm + 1);
    doll_set_rotation(
        doll, forearm,
        quat_mul(doll_turn_from(doll, &rest, doll_joint(doll, arm)), rest.models[forearm].rotation));
    doll_shape_limb(doll, side, LIMB_ARM, doll_rest_hinge(&rest, side, LIMB_ARM), shape);

    const Quat in_line = quat_mul(doll_turn_from(doll, &rest, forearm), doll_rotation(&rest, arm + 2));
    const Vec3 axis = vec3_direction(shape.lower, line);
    doll_turn(doll, forearm,
              quat_from_axis_angle(axis, quat_twist(quat_mul(hand, quat_inverse(in_line)), axis) / 2));
    doll_set_rotation(doll, doll_joint(doll, arm + 2), hand);
    arena_free(&scratch);
}

Take take_still(Arena *arena, const Take *take, int frame)
{
    const int joint_count = take->rig->skeleton.joint_count;
    Take still = {.name = take->name,
                  .rig = take->rig,
                  .frame_count = 2,
                  .rate = TAKE_RATE,
                  .locals = ARENA_ARRAY(arena, Transform, 2 * joint_count),
                  .root = ARENA_ARRAY(arena, Root, 2)};
    for (int i = 0; i < 2 * joint_count; i++)
        still.locals[i] = take_frame(take, frame)[i % joint_count];
    if (take->root)
        still.root[0] = still.root[1] = take->root[frame];
    return still;
}

float rig_arm_length(const Rig *rig)
{
    Arena scratch = {0};
    const Doll rest = doll_make(&scratch, rig);
    const float length =
        doll_limb_length(&rest, SIDE_LEFT, LIMB_ARM) + doll_limb_length(&rest, SIDE_RIGHT, LIMB_ARM);
    arena_free(&scratch);
    return length;
}

void doll_bring_within_reach(const Doll *doll, Vec3 wrists[SIDE_COUNT])
{
    for (int round = 0; round < REACH_ROUNDS; round++) {
        const Side side = round % SIDE_COUNT;
        const Vec3 span = vec3_sub(wrists[side], doll_place(doll, limb_bone(side, LIMB_ARM)));
        const Vec3 pull =
            vec3_sub(vec3_limit(span, EASY_REACH * doll_limb_length(doll, side, LIMB_ARM)), span);
        for (Side each = SIDE_LEFT; each < SIDE_COUNT; each++)
            wrists[each] = vec3_add(wrists[each], pull);
    }
}

static Vec3 palm_span(const Doll *doll)
{
    return vec3_sub(doll_palm(doll, SIDE_RIGHT), doll_palm(doll, SIDE_LEFT));
}

/// Swinging an arm clear of the body turns its hand too, which would twist it off its grip.
static void straighten_hands(Arena *arena, Doll *doll, const Take *still, const Doll *source)
{
    const Transfer transfer = transfer_make(arena, still, doll->rig);
    Doll copied = doll_make(arena, doll->rig);
    transfer_pose(&transfer, source, &copied);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone hand = bone_on(side, BONE_HAND);
        doll_set_rotation(doll, doll_joint(doll, hand), doll_rotation(&copied, hand));
    }
}

/// The point between the hands stays where retargeting put it, which is clear of the body.
static void match_grip(Doll *doll, const Doll *source)
{
    const float size = rig_arm_length(doll->rig) / rig_arm_length(source->rig);
    const Vec3 gap = vec3_sub(vec3_scale(palm_span(source), size), palm_span(doll));
    Vec3 wrists[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        wrists[side] = vec3_add_scaled(doll_place(doll, bone_on(side, BONE_HAND)), gap,
                                       side == SIDE_LEFT ? -0.5f : 0.5f);
    doll_bring_within_reach(doll, wrists);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone arm = limb_bone(side, LIMB_ARM);
        const Vec3 line = vec3_direction(doll_span(doll, arm, arm + 2), VEC3_FORWARD);
        doll_reach_arm(doll, side, wrists[side], doll_rotation(doll, arm + 2),
                       vec3_reject(doll_span(doll, arm, arm + 1), line));
    }
}

Take still_fit(Arena *arena, const Take *still, const Rig *target, bool two_handed)
{
    Take fitted = take_retarget(arena, still, target);
    if (still->rig == target || !two_handed)
        return fitted;
    Doll source = doll_make(arena, still->rig);
    Doll doll = doll_make(arena, target);
    doll_load(&source, still->locals);
    doll_load(&doll, fitted.locals);
    straighten_hands(arena, &doll, still, &source);
    match_grip(&doll, &source);
    for (int frame = 0; frame < fitted.frame_count; frame++)
        doll_store(&doll, take_frame(&fitted, frame));
    take_drive_helpers(&fitted, NULL);
    return fitted;
}
