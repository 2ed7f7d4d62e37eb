#include "pose/layering.h"

#include "pose/model_pose.h"

OverlayLayer layer_of_part(BodyPart part)
{
    static const OverlayLayer LAYERS[PART_COUNT] = {
        LAYER_PELVIS, LAYER_LEGS,    LAYER_LEGS,    LAYER_SPINE,       LAYER_HEAD,
        LAYER_ARM,    LAYER_ARM + 1, LAYER_FINGERS, LAYER_FINGERS + 1,
    };
    return LAYERS[part];
}

/// Each joint's rotation in the space in which it is layered: mesh space for all but the arms.
static void to_layering_space(Quat *out, const RigBinding *rig, const Quat *locals)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    for (int joint = 0; joint < MAX_JOINTS; joint++) {
        out[joint] = joint < skeleton->joint_count ? locals[joint] : QUAT_IDENTITY;
        if (joint < skeleton->joint_count && skeleton->parents[joint] != NO_JOINT &&
            rig->parts.parts[joint] < PART_LEFT_ARM)
            out[joint] = quat_mul(out[skeleton->parents[joint]], out[joint]);
    }
}

void layering_prepare(LayerBlock *blocks, const RigBinding *rig, const OverlayPose *overlay)
{
    Quat rotations[MAX_JOINTS];
    Quat references[MAX_JOINTS];
    to_layering_space(rotations, rig, rig->pack->overlay_rotations + overlay->first_rotation);
    to_layering_space(references, rig, rig->pack->overlay_rotations + overlay->first_reference);
    for (int joint = 0; joint < LANE_COUNT * joint_block_count(rig->pack->skeleton.joint_count); joint++) {
        lane_set_quat(blocks[joint / LANE_COUNT].rotation, joint, rotations[joint]);
        lane_set_quat(blocks[joint / LANE_COUNT].offset, joint,
                      quat_mul(quat_inverse(references[joint]), rotations[joint]));
    }
}

/// The legs and the pelvis keep all of their motion, and the fingers none.
static void weigh_joints(const RigBinding *rig, const float *layers, float *joint_weights,
                         float *joint_motions)
{
    float weights[PART_COUNT];
    float motions[PART_COUNT];
    for (BodyPart part = 0; part < PART_COUNT; part++) {
        weights[part] = layers[layer_of_part(part)];
        motions[part] = part < PART_SPINE ? 1.0f : 0.0f;
    }
    motions[PART_SPINE] = layers[LAYER_SPINE_MOTION];
    motions[PART_HEAD] = layers[LAYER_HEAD_MOTION];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        motions[PART_LEFT_ARM + side] = layers[LAYER_ARM_MOTION + side];
    const int lane_count = LANE_COUNT * joint_block_count(rig->pack->skeleton.joint_count);
    joint_weights_from_parts(&rig->parts, weights, joint_weights, lane_count);
    joint_weights_from_parts(&rig->parts, motions, joint_motions, lane_count);
}

/// Lists the joints to take to mesh space, parents first. Legs that are left as they are need not go.
static int list_mesh_joints(const RigBinding *rig, const float *layers, int16_t *joints)
{
    const BodyPartMap *map = &rig->parts;
    const bool has_stance = layers[LAYER_PELVIS] + layers[LAYER_LEGS] > 0;
    const BoneMask parts =
        1 << PART_PELVIS | 1 << PART_SPINE | 1 << PART_HEAD | (has_stance ? LOWER_BODY : 0);
    int count = 0;
    for (int i = 0; i < map->armless_count; i++)
        if (parts >> map->parts[map->armless_joints[i]] & 1)
            joints[count++] = map->armless_joints[i];
    return count;
}

/// Takes out of each arm some of the swing that the chest's motion gives it. The trunk is in mesh space.
static void steady_arms(Pose *pose, const RigBinding *rig, const LayerBlock *blocks, const float *layers)
{
    ModelPose model;
    model_pose_begin(&model, rig, pose);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const float steadiness = layers[LAYER_ARM_STEADY + side] * layers[LAYER_ARM + side];
        if (steadiness <= 0)
            continue;
        const int chest = rig->arm_parents[side];
        const Quat moving = pose_rotation(pose, chest);
        const Quat back =
            quat_mul(lane_get_quat(blocks[chest / LANE_COUNT].rotation, chest), quat_inverse(moving));
        model_pose_assume(&model, chest, (Transform){VEC3_ZERO, moving, VEC3_ONE}); // No position is read.
        model_pose_rotate(&model, skeleton_limb(model.skeleton, side, BONE_UPPER_ARM),
                          quat_nlerp(QUAT_IDENTITY, back, steadiness));
    }
}

void pose_layer(Pose *pose, const RigBinding *rig, const OverlayPose *overlay, const LayerBlock *blocks,
                const float layers[LAYER_COUNT])
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    int16_t joints[MAX_JOINTS];
    const int count = list_mesh_joints(rig, layers, joints);
    for (int i = 0; i < count; i++)
        pose_joint_to_mesh_space(pose, skeleton, joints[i]);
    float weights[MAX_JOINTS];
    float motions[MAX_JOINTS];
    weigh_joints(rig, layers, weights, motions);
    rig->kernels->layer(pose, blocks, weights, motions, skeleton->joint_count);
    steady_arms(pose, rig, blocks, layers);
    for (int i = count - 1; i >= 0; i--)
        pose_joint_to_local_space(pose, skeleton, joints[i]);

    const int hips = skeleton->bones[BONE_HIPS];
    pose_set_translation(
        pose, hips,
        vec3_add_scaled(pose_get(pose, hips).translation, overlay->hips_shift, layers[LAYER_LEGS]));
}
