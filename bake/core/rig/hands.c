#include "core/rig/hands.h"

#include "core/rig/find_fingers.h"

/// Degrees at each joint of a hanging hand, from the index to the little finger.
static const float RELAXED_CURL[FINGER_COUNT - 1][FINGER_BONES] = {
    {14, 26, 14}, {20, 32, 16}, {24, 36, 18}, {28, 36, 18}};

/// Where a relaxed thumb points: along the hand, toward its own edge, and out from the palm.
static const Vec3 RELAXED_THUMB = {0.90f, 0.33f, 0.28f};
static const float THUMB_SHARE = 0.7f; ///< Thumbs are rigged in many ways, so each keeps some of its own.

static const float GATHER = 0.75f;              ///< The share of its splay that a relaxed finger gives up.
static const float THUMB_INWARD = 15 * DEGREES; ///< How far a hanging hand's thumb is from pointing forward.

typedef struct Palm {
    Vec3 along;  ///< From the wrist to the knuckles.
    Vec3 across; ///< Toward the thumb.
    Vec3 facing;
} Palm;

static bool has(const Doll *doll, Bone bone)
{
    return doll_joint(doll, bone) != NO_JOINT;
}

static Bone last_finger(const Doll *doll, Side side)
{
    int finger = FINGER_COUNT - 1;
    while (finger > 1 && !has(doll, finger_bone(side, finger)))
        finger--;
    return finger_bone(side, finger);
}

bool hand_has_palm(const Doll *doll, Side side)
{
    return has(doll, bone_on(side, BONE_INDEX)) && last_finger(doll, side) != bone_on(side, BONE_INDEX);
}

static Palm palm_from(Side side, Vec3 along, Vec3 across)
{
    Palm palm = {.along = vec3_direction(along, VEC3_LEFT)};
    palm.across = vec3_direction(vec3_reject(across, palm.along), VEC3_FORWARD);
    palm.facing = vec3_scale(vec3_cross(palm.along, palm.across), side == SIDE_LEFT ? 1 : -1);
    return palm;
}

static Palm palm_of(const Doll *doll, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Bone index = bone_on(side, BONE_INDEX);
    const Bone last = last_finger(doll, side);
    return palm_from(side, vec3_add(doll_span(doll, hand, index), doll_span(doll, hand, last)),
                     doll_span(doll, last, index));
}

static Quat palm_rotation(Palm palm)
{
    return quat_from_axes(palm.along, palm.across, vec3_cross(palm.along, palm.across));
}

void hand_match(Doll *doll, const Doll *other, Side side)
{
    doll_turn(
        doll, doll_joint(doll, bone_on(side, BONE_HAND)),
        quat_mul(palm_rotation(palm_of(other, side)), quat_inverse(palm_rotation(palm_of(doll, side)))));
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        const Bone first = finger_bone(side, finger);
        for (Bone bone = first; bone + 1 < first + FINGER_BONES; bone++)
            if (has(doll, bone) && has(other, bone) && has(doll, bone + 1) && has(other, bone + 1))
                doll_aim(doll, bone, bone + 1, doll_span(other, bone, bone + 1));
    }
}

/// A mitten is taken to rest in line with its forearm, its thumb on the side that the elbow bends toward.
static Palm any_palm(const Doll *doll, const Doll *rest, Side side)
{
    if (hand_has_palm(doll, side))
        return palm_of(doll, side);
    const Bone arm = limb_bone(side, LIMB_ARM);
    const Vec3 forearm = doll_span(rest, arm + 1, arm + 2);
    const Vec3 hinge = quat_rotate(doll_rotation(rest, arm), doll_rest_hinge(rest, side, LIMB_ARM));
    const Quat turn = doll_turn_from(doll, rest, doll_joint(doll, arm + 2));
    return palm_from(side, quat_rotate(turn, forearm), quat_rotate(turn, vec3_cross(hinge, forearm)));
}

void hand_hang(Doll *doll, const Doll *rest, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Vec3 axis = vec3_direction(doll_span(doll, hand - 1, hand), VEC3_UP);
    const Vec3 wanted = vec3_from_yaw(side == SIDE_LEFT ? -THUMB_INWARD : THUMB_INWARD);
    const float roll = vec3_angle_about(axis, any_palm(doll, rest, side).across, wanted);
    // The elbow and the wrist take half each, which pinches the skin least.
    doll_turn(doll, doll_joint(doll, hand - 1), quat_from_axis_angle(axis, roll / 2));
    doll_turn(doll, doll_joint(doll, hand), quat_from_axis_angle(axis, roll / 2));
}

/// Fingers are modelled spread, for ease of skinning.
static void gather_finger(Doll *doll, Bone first, const Palm *palm)
{
    if (!has(doll, first) || !has(doll, first + 1))
        return;
    const float splay = vec3_angle_about(palm->facing, doll_span(doll, first, first + 1), palm->along);
    doll_turn(doll, doll_joint(doll, first),
              quat_from_axis_angle(palm->facing, GATHER * clamp(splay, -0.5f, 0.5f)));
}

/// A finger that is modelled curled gets only the rest of its curl.
static void curl_finger(Doll *doll, Bone first, const Palm *palm, const float *degrees)
{
    const Vec3 axis = vec3_cross(palm->along, palm->facing);
    float wanted = 0;
    float missing = 0;
    for (int i = 0; i < FINGER_BONES && has(doll, first + i); i++) {
        wanted += degrees[i] * DEGREES;
        if (i + 1 < FINGER_BONES && has(doll, first + i + 1)) {
            const Vec3 bone = doll_span(doll, first + i, first + i + 1);
            missing = wanted - arc_tangent(vec3_dot(bone, palm->facing), vec3_dot(bone, palm->along));
        }
        doll_turn(doll, doll_joint(doll, first + i),
                  quat_from_axis_angle(axis, clamp(missing, 0, degrees[i] * DEGREES)));
    }
}

void hand_relax(Doll *doll, const Doll *rest, Side side)
{
    const Palm palm = any_palm(doll, rest, side);
    for (int finger = 1; finger < FINGER_COUNT; finger++) {
        gather_finger(doll, finger_bone(side, finger), &palm);
        curl_finger(doll, finger_bone(side, finger), &palm, RELAXED_CURL[finger - 1]);
    }
    const Bone thumb = bone_on(side, BONE_THUMB);
    const Bone tip = has(doll, thumb + 2) ? thumb + 2 : thumb + 1;
    if (!has(doll, thumb) || !has(doll, tip))
        return;
    Vec3 wanted = vec3_scale(palm.along, RELAXED_THUMB.x);
    wanted =
        vec3_add_scaled(vec3_add_scaled(wanted, palm.across, RELAXED_THUMB.y), palm.facing, RELAXED_THUMB.z);
    doll_aim(doll, thumb, tip,
             vec3_lerp(vec3_direction(doll_span(doll, thumb, tip), wanted), wanted, THUMB_SHARE));
}
