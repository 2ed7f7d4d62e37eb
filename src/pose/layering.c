#include "pose/layering.h"

#include "pose/warp.h"

/// One joint's rotation in mesh space, in each of the poses. A joint that needs none has its parent's.
typedef struct Bearings {
    Quat moving;
    Quat still;
    Quat reference;
    Quat result;
} Bearings;

_Static_assert(LANE_COUNT * sizeof(Bearings) <= LAYERING_ROOM * sizeof(PoseBlock), "they must fit the room");

typedef struct Shares {
    float weight;
    float motion;
} Shares;

OverlayLayer layer_of_part(BodyPart part)
{
    static const OverlayLayer LAYERS[PART_COUNT] = {LAYER_PELVIS,
                                                    LAYER_LEGS,
                                                    LAYER_LEGS,
                                                    LAYER_SPINE,
                                                    LAYER_HEAD,
                                                    LAYER_ARM + SIDE_LEFT,
                                                    LAYER_ARM + SIDE_RIGHT,
                                                    LAYER_FINGERS + SIDE_LEFT,
                                                    LAYER_FINGERS + SIDE_RIGHT};
    return LAYERS[part];
}

/// The legs and the pelvis keep all of their motion, and the fingers none.
static void share_out(const float *layers, Shares shares[PART_COUNT])
{
    for (BodyPart part = 0; part < PART_COUNT; part++)
        shares[part] = (Shares){layers[layer_of_part(part)], part < PART_SPINE ? 1.0f : 0.0f};
    shares[PART_SPINE].motion = layers[LAYER_SPINE_MOTION];
    shares[PART_HEAD].motion = layers[LAYER_HEAD_MOTION];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        shares[PART_LEFT_ARM + side].motion = layers[LAYER_ARM_MOTION + side];
}

/// The spine goes from the pelvis's shares to its own, bone by bone.
static Shares joint_shares(const PartMap *map, const Shares *shares, int joint)
{
    const Shares own = shares[map->parts[joint]];
    if (map->parts[joint] != PART_SPINE)
        return own;
    const float height = (float)map->spine_places[joint] / (float)map->spine_length;
    return (Shares){lerp(shares[PART_PELVIS].weight, own.weight, height), lerp(1, own.motion, height)};
}

static inline Quat layered(Quat moving, Quat still, Quat reference, Shares shares)
{
    if (shares.motion > 0) {
        const Quat moved = quat_mul(quat_mul(moving, quat_inverse(reference)), still);
        still = shares.motion < 1 ? quat_nlerp(still, moved, shares.motion) : moved;
    }
    return shares.weight < 1 ? quat_nlerp(moving, still, shares.weight) : still;
}

static inline void lay_finger(Pose *pose, int joint, Quat still, float weight)
{
    if (weight > 0)
        pose_set_rotation(pose, joint,
                          weight < 1 ? quat_nlerp(pose_rotation(pose, joint), still, weight) : still);
}

/// Returns the joint's new local rotation.
static Quat layer_in_mesh_space(Bearings *own, const Bearings *above, Bearings local, Shares shares)
{
    own->moving = quat_mul(above->moving, local.moving);
    own->still = quat_mul(above->still, local.still);
    own->reference = quat_mul(above->reference, local.reference);
    own->result = shares.weight > 0 ? layered(own->moving, own->still, own->reference, shares) : own->moving;
    return quat_mul(quat_inverse(above->result), own->result);
}

/// Takes back the turn that the chest's motion has given an arm.
static void steady_arm(Pose *pose, const Skeleton *skeleton, const Bearings *bearings, Side side, float share)
{
    const int arm = skeleton_limb(skeleton, side, BONE_UPPER_ARM);
    const Quat back = quat_mul(bearings[arm].still, quat_inverse(bearings[arm].result));
    warp_turn_joint(pose, skeleton, arm, quat_nlerp(QUAT_IDENTITY, back, share));
}

void pose_lay_over(Pose *pose, const Puppet *puppet, const OverlayPose *still,
                   const float layers[LAYER_COUNT], void *room)
{
    const Skeleton *skeleton = &puppet->pack->skeleton;
    const Quat *stills = puppet->pack->overlay_rotations + still->first_rotation;
    const Quat *references = puppet->pack->overlay_rotations + still->first_reference;
    const Bearings top = {QUAT_IDENTITY, QUAT_IDENTITY, QUAT_IDENTITY, QUAT_IDENTITY};
    const bool has_stance = layers[LAYER_PELVIS] + layers[LAYER_LEGS] > 0;
    const PartSet in_mesh_space =
        1 << PART_PELVIS | 1 << PART_SPINE | 1 << PART_HEAD | (has_stance ? LOWER_BODY : 0);
    Bearings *bearings = room;
    Shares part_shares[PART_COUNT];
    share_out(layers, part_shares);

    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = puppet->parts.body_parents[joint];
        if (parent == SKIPPED_JOINT) {
            lay_finger(pose, joint, stills[joint], part_shares[puppet->parts.parts[joint]].weight);
            continue;
        }
        const Bearings *above = parent == NO_JOINT ? &top : &bearings[parent];
        const Shares shares = joint_shares(&puppet->parts, part_shares, joint);
        const Bearings local = {
            .moving = pose_rotation(pose, joint), .still = stills[joint], .reference = references[joint]};
        if (in_mesh_space >> puppet->parts.parts[joint] & 1) {
            pose_set_rotation(pose, joint, layer_in_mesh_space(&bearings[joint], above, local, shares));
            continue;
        }
        bearings[joint] = *above;
        if (shares.weight > 0)
            pose_set_rotation(pose, joint, layered(local.moving, local.still, local.reference, shares));
    }

    const int hips = skeleton->bones[BONE_HIPS];
    pose_set_translation(
        pose, hips, vec3_add_scaled(pose_get(pose, hips).translation, still->hips_shift, layers[LAYER_LEGS]));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const float steadiness = layers[LAYER_ARM_STEADY + side] * layers[LAYER_ARM + side];
        if (steadiness > 0)
            steady_arm(pose, skeleton, bearings, side, steadiness);
    }
}
