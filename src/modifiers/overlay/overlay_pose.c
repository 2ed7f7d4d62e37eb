// The overlay's work on the bones: layering its poses, and hand IK for the item that it holds.
#include "modifiers/overlay/overlay.h"

#include "pose/additive.h"
#include "pose/layering.h"

/// The fraction of its length past which an arm's elbow snaps straight, so both hands come nearer instead.
static const float FULLEST_REACH = 0.995f;

/// Adds what a pose's loop does after its first frame, to the parts that the pose has.
static void add_loop(const Clip *clip, double time, const WeightedPose *entry, const Tick *tick, Pose *pose)
{
    const RigBinding *rig = tick->rig;
    float parts[PART_COUNT];
    float joints[MAX_JOINTS];
    for (BodyPart part = 0; part < PART_COUNT; part++)
        parts[part] = entry->layers[layer_of_part(part)];
    joint_weights_from_parts(&rig->parts, parts, joints, rig->pack->skeleton.joint_count);
    Pose *now = edit_spare_pose(tick, 2);
    Pose *first = edit_spare_pose(tick, 3);
    const double duration = clip_duration(clip);
    pose_sample(rig, clip, (float)(time - duration * floor(time / duration)), now);
    pose_sample(rig, clip, 0, first);
    pose_add_difference(pose, rig, now, first, false, 1, joints);
}

static void layer_pose(const ModuleData *module, const WeightedPose *entry, const Tick *tick, Pose *pose)
{
    const RigBinding *rig = tick->rig;
    const amble_pack *pack = rig->pack;
    const ptrdiff_t index = entry->pose - pack->overlay_poses;
    const ptrdiff_t first_block = index * joint_block_count(pack->skeleton.joint_count);
    pose_layer(pose, rig, entry->pose, ((const OverlaySetup *)module->setup)->blocks + first_block,
               entry->layers);
    const int loop = pack->overlay_motion_count > 0 ? pack->overlay_motions[index].clip : NO_CLIP;
    if (loop != NO_CLIP)
        add_loop(&pack->clips[loop], ((const Overlay *)module->cosmetic)->time, entry, tick, pose);
}

void overlay_layer_poses(const ModuleData *module, const Tick *tick)
{
    const Overlay *overlay = module->cosmetic;
    if (!overlay->is_active)
        return;
    const RigBinding *rig = tick->rig;
    const int joint_count = rig->pack->skeleton.joint_count;
    Pose *pose = tick->edit->pose.local;
    model_pose_begin(&tick->edit->pose, rig, pose);

    WeightedPose poses[MAX_WEIGHTED_POSES];
    const int count = overlay_weighted_poses(overlay, rig->pack, poses);
    if (count == 1 && poses[0].weight == 1) {
        layer_pose(module, &poses[0], tick, pose);
        return;
    }
    Pose *base = edit_spare_pose(tick, 0);
    Pose *layered = edit_spare_pose(tick, 1);
    float total = 1; // The weight that `pose` stands for so far.
    for (int i = 0; i < count; i++)
        total = maximum(total - poses[i].weight, 0);
    pose_copy(base, pose, joint_count);
    for (int i = 0; i < count; i++) {
        pose_copy(layered, base, joint_count);
        layer_pose(module, &poses[i], tick, layered);
        total += poses[i].weight;
        rig->kernels->blend(pose, pose, layered, poses[i].weight / total, joint_count);
    }
}

/// Swings the holding hand about the neck, as the head does, so that the sights stay before the eyes.
static void point_along_aim(LimbGoal *hand, Quat socket, float weight, PoseEdit *edit)
{
    const Bone neck = edit->pose.skeleton->bones[BONE_NECK] == NO_JOINT ? BONE_HEAD : BONE_NECK;
    const Vec3 pivot = model_pose_bone(&edit->pose, neck);
    const Quat steady = quat_mul(hand->end_rotation, quat_inverse(edit->hand_kick)); // Recoil is left in.
    const Vec3 pointing = quat_rotate(quat_mul(steady, socket), VEC3_FORWARD);
    const Quat swing = quat_nlerp(QUAT_IDENTITY, quat_between(pointing, edit->aim_direction), weight);
    hand->target = vec3_add(pivot, quat_rotate(swing, vec3_sub(hand->target, pivot)));
    hand->end_rotation = quat_mul(swing, hand->end_rotation);
}

/// Brings the second hand to its grip. The holding hand gives way where the second cannot reach.
static void take_grip(IkGoals *goals, IkLimb limb, LimbGoal *hand, Limb holding_arm, const HeldItem *held)
{
    const Vec3 span = quat_rotate(hand->end_rotation, held->off_hand_position);
    const Vec3 grip = vec3_add(hand->target, span);
    const Vec3 shortfall = vec3_sub(ik_clamp_reach(ik_posed_limb(goals, limb), grip, FULLEST_REACH), grip);
    hand->target = ik_clamp_reach(holding_arm, vec3_add_scaled(hand->target, shortfall, held->off_hand_ik),
                                  FULLEST_REACH);
    LimbGoal second = ik_goal(goals, limb);
    second.target = vec3_lerp(second.target, vec3_add(hand->target, span), held->off_hand_ik);
    second.end_rotation = quat_nlerp(
        second.end_rotation, quat_mul(hand->end_rotation, held->off_hand_rotation), held->off_hand_ik);
    ik_set_goal(goals, limb, second);
}

void overlay_set_hand_goals(const ModuleData *module, const Tick *tick)
{
    (void)module;
    const HeldItem *held = &tick->locomotion->held;
    const PackOverlay *item = pack_overlay(tick->rig->pack, held->overlay);
    if (!item || item->hand == NO_HAND || held->aiming + held->off_hand_ik == 0)
        return;
    IkGoals *goals = &tick->edit->goals;
    const IkLimb limb = IK_ARM + item->hand;
    const Limb arm = ik_posed_limb(goals, limb);
    LimbGoal hand = ik_goal(goals, limb);
    if (held->aiming > 0) {
        point_along_aim(&hand, item->socket.rotation, held->aiming, tick->edit);
        hand.target = ik_clamp_reach(arm, hand.target, FULLEST_REACH);
    }
    if (held->off_hand_ik > 0)
        take_grip(goals, IK_ARM + side_other((Side)item->hand), &hand, arm, held);
    if (held->aiming > 0 || vec3_distance(hand.target, arm.end) > 0)
        ik_set_goal(goals, limb, hand);
}
