// The evaluate pass: the bones are sampled, modified, solved and written out.
#include "character/tick.h"

#include "base/memory.h"
#include "modifiers/modifier.h"
#include "pose/constrain.h"

#include <string.h>

/// Samples and blends the clips, lets an action replace the result, and hides any change of owner.
static void make_base_pose(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    Cosmetic *cosmetic = &character->cosmetic;
    PoseEdit *edit = tick->edit;
    Pose *pose = task_list_execute(&cosmetic->task_list, tick->rig, tick->pose_pool);
    if (cosmetic->needs_cut || cosmetic->task_list.inertial_time > 0)
        inertializer_request(edit->inertializer, cosmetic->needs_cut ? 0 : cosmetic->task_list.inertial_time);
    edit->is_cut = cosmetic->needs_cut || cosmetic->task_list.inertial_time == CUT_TIME;
    cosmetic->needs_cut = false;
    model_pose_begin(&edit->pose, tick->rig, pose);
    modules_run(archetype, character, PHASE_BASE_POSE, tick);
    inertializer_apply(edit->inertializer, tick->rig, pose, tick->dt);
    model_pose_begin(&edit->pose, tick->rig, pose);
}

/// Takes the base pose to character space, through the modifiers.
static void modify_pose(const amble_context *context, amble_character *character, const Tick *tick)
{
    const amble_archetype *archetype = context->archetype;
    PoseEdit *edit = tick->edit;
    const Skeleton *skeleton = edit->pose.skeleton;
    const Transform root = root_transform(edit->root);
    Pose *pose = edit->pose.local;
    Pose *unmodified = context->scratch->unmodified;

    // A ragdoll's snapshot is a finished pose, so the modifiers come in only as it blends out.
    const float weight = smoothstep(inertializer_snapshot_progress(edit->inertializer));
    edit->limb_weight *= weight;
    if (weight < 1)
        pose_copy(unmodified, pose, skeleton->joint_count);
    modules_run(archetype, character, PHASE_LAYERS, tick);
    model_pose_transform(&edit->pose, root);
    edit->aim_direction = quat_rotate(root.rotation, VEC3_FORWARD);
    modules_run(archetype, character, PHASE_SPINE_GOALS, tick);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && edit->limb_weight > 0; side++)
        edit->animated_ankles[side] = *model_pose_get(&edit->pose, tick->rig->metrics.legs[side].ankle);
    // With feet to hold it up, a body leans from its hips. Without, it tips about its root.
    ik_solve_spine(&edit->goals, edit->limb_weight > 0
                                     ? vec3_lerp(edit->root.position, model_pose_bone(&edit->pose, BONE_HIPS),
                                                 edit->limb_weight)
                                     : edit->root.position);
    if (weight < 1) {
        pose_transform(unmodified, skeleton, root);
        tick->rig->kernels->blend(pose, unmodified, pose, weight, skeleton->joint_count);
        model_pose_begin(&edit->pose, tick->rig, pose);
    }

    if (edit->limb_weight > 0)
        modules_run(archetype, character, PHASE_LIMB_GOALS, tick);
    else
        modules_reset(archetype, character, SKIPPED_LIMB_GOALS);
    if (edit->limb_weight > 0 && edit->limb_weight < 1)
        ik_weigh_all(&edit->goals, edit->limb_weight);
}

/// The inertializer hides a change in the base pose. But additive montages come after it, as do the modifiers
/// that give way to a montage. So when a correction changes the montages, the upper body starts from the
/// last output, moved on as the base pose has moved, and the difference fades. Foot IK steadies the rest.
static void offset_corrected_pose(const amble_archetype *archetype, amble_character *character,
                                  const Tick *tick)
{
    const CorrectionSettings *settings = archetype_settings(archetype, CORRECTION_INDEX);
    const PoseEdit *edit = tick->edit;
    const Skeleton *skeleton = edit->pose.skeleton;
    Lod *lod = &character->cosmetic.lod;
    character->cosmetic.correction.needs_offset = false;
    if (!lod_can_offset(lod) || edit->is_cut || edit->is_simulated)
        return;
    void *kept = character_kept_poses(archetype, character);
    Pose *made = edit_spare_pose(tick, 0);
    Pose *shown = lod_last_pose(lod, kept, tick->rig, edit_spare_pose(tick, 1));
    const Transform to_capsule = root_transform((Root){.yaw = -character->gameplay.mover.yaw});
    pose_copy(made, edit->pose.local, skeleton->joint_count);
    pose_transform(made, skeleton, to_capsule);
    pose_transform(shown, skeleton, to_capsule);
    if (lod->offset_left > 0)
        lod_add_offset(lod, kept, tick->rig, shown);
    inertializer_measure_motion(edit->inertializer, tick->rig, kept);
    tick->rig->kernels->add_offsets(shown, kept, 1, kept, 0, skeleton->joint_count);
    const JointMask *masks = tick->rig->masks;
    tick->rig->kernels->blend_masked(shown, made, shown, 1,
                                     masks[joint_mask_find(masks, tick->rig->pack, "upper_body")].joints,
                                     skeleton->joint_count);
    lod_begin_offset(lod, kept, made, shown, skeleton->joint_count, settings->blend_time);
}

/// Leaves the final pose in `edit`, in character space.
static void make_pose(const amble_context *context, amble_character *character, PoseEdit *edit)
{
    const amble_archetype *archetype = context->archetype;
    Locomotion *locomotion = &character->cosmetic.locomotion;
    const float lod_weight = lod_ik_weight(&character->cosmetic.lod);
    Mover shown;
    Tick tick = animated_tick(context, character, true, &shown);
    tick.edit = edit;
    edit->root = visible_root(&locomotion->root, &tick);
    edit->inertializer = character_inertializer(archetype, character);
    edit->limb_weight = lod_weight;
    edit->planted[SIDE_LEFT] = edit->planted[SIDE_RIGHT] = 0;
    edit->hand_kick = edit->head_kick = QUAT_IDENTITY;
    edit->lying = 0;
    edit->tilt = edit->hips_shift = VEC3_ZERO;
    edit->hands_to_ground = 0;
    edit->is_simulated = false;
    ik_begin(&edit->goals, &edit->pose);

    make_base_pose(archetype, character, &tick);
    if (edit->is_simulated) {
        model_pose_transform(&edit->pose, root_transform(edit->root));
        modules_reset(archetype, character, SKIPPED_MODIFIERS);
    } else {
        modify_pose(context, character, &tick);
    }
    modules_run(archetype, character, PHASE_CONTACTS, &tick);
    ik_solve_limbs(&edit->goals);
    modules_run(archetype, character, PHASE_POST_IK, &tick);
    pose_history_record(&locomotion->history,
                        feature_bones_from_root(feature_bones_of_pose(&edit->pose), edit->root),
                        locomotion->root.step, tick.dt);
    if (lod_weight < 1) // From afar, the fingers rest.
        tick.rig->kernels->blend_masked(edit->pose.local, edit->pose.local, archetype->skeleton_lod.rest,
                                        1 - lod_weight, archetype->skeleton_lod.fingers,
                                        edit->pose.skeleton->joint_count);
    if (character->cosmetic.correction.needs_offset)
        offset_corrected_pose(archetype, character, &tick);
}

static void write_pose(const amble_context *context, const Pose *pose, bool fingers_rest,
                       const amble_pose *given)
{
    const RigBinding *rig = &context->archetype->rig;
    const amble_pack *pack = rig->pack;
    amble_pose out;
    sized_read(&out, sizeof out, given);
    for (int joint = 0; out.local && joint < pack->skeleton.joint_count; joint++) {
        const Transform local = pose_get(pose, joint);
        memcpy(&out.local[joint], &local, sizeof local);
    }
    Matrix *models = out.model ? out.model : context->scratch->models;
    if (fingers_rest && out.skin && !out.model) {
        skeleton_lod_skin(&context->archetype->skeleton_lod, rig, pose, models, out.skin);
        return;
    }
    if (out.model || out.skin)
        rig->kernels->to_model(models, pose, &pack->skeleton);
    if (out.skin)
        rig->kernels->skin(out.skin, models, pack->skin, pack->skin_count);
}

void pass_evaluate(const amble_context *context, amble_character *character, const amble_pose *out)
{
    Lod *lod = &character->cosmetic.lod;
    if (lod->level == AMBLE_DETAIL_NONE)
        return;
    const RigBinding *rig = &context->archetype->rig;
    const Skeleton *skeleton = &rig->pack->skeleton;
    PoseEdit edit;
    const Correction *correction = &character->cosmetic.correction;
    const bool is_held = correction_holds_pose(correction);
    if (is_held && !lod->has_last)
        return;
    const bool is_new = !is_held && lod_wants_pose(lod);
    if (is_new)
        make_pose(context, character, &edit);
    void *kept = character_kept_poses(context->archetype, character);
    Pose *pose =
        is_held ? lod_last_pose(lod, kept, rig, context->scratch->poses)
                : lod_interpolate(lod, kept, rig, is_new ? edit.pose.local : NULL, context->scratch->poses);
    if (!is_new || lod->has_poses || lod_ik_weight(lod) < 1)
        model_pose_begin(&edit.pose, rig, pose);

    // The output is relative to the capsule, facing included. Constraints must not see the world's heading;
    // without them, the turn comes last so that the hand is still cached.
    const Mover *mover = &character->gameplay.mover;
    Transform to_capsule = root_transform((Root){.yaw = -mover->yaw});
    if (correction->has_offset || correction_is_resimulating(correction))
        to_capsule.translation = vec3_turn(correction_offset(correction, mover), -mover->yaw);
    if (rig->pack->constraint_count > 0) {
        model_pose_transform(&edit.pose, to_capsule);
        pose_constrain(&edit.pose);
        to_capsule = TRANSFORM_IDENTITY;
    }
    if (lod->offset_left > 0) {
        pose_transform(pose, skeleton, to_capsule);
        lod_add_offset(lod, kept, rig, pose);
        model_pose_begin(&edit.pose, rig, pose);
        to_capsule = TRANSFORM_IDENTITY;
    }
    Locomotion *locomotion = &character->cosmetic.locomotion;
    const PackOverlay *item = pack_overlay(rig->pack, locomotion->held.overlay);
    if (item && item->hand != NO_HAND) {
        const Transform *hand =
            model_pose_get(&edit.pose, skeleton_limb(skeleton, (Side)item->hand, BONE_HAND));
        locomotion->socket = transform_mul(to_capsule, transform_mul(*hand, item->socket));
    }
    pose_transform(pose, skeleton, to_capsule);
    write_pose(context, pose, lod_ik_weight(lod) == 0 && lod->offset_left == 0, out);
}
