// The ragdoll's evaluate pass: the bodies' pose, and the blends into and out of it.
#include "actions/ragdoll/ragdoll.h"

/// Seconds over which the pose gives up what the bodies cannot hold of it, such as bent fingers and toes.
static const float ENTRY_TIME = 0.25f;

/// The longest blend out of the ragdoll in the air, where the body has a landing to get ready for.
static const float AIR_EXIT_TIME = 0.35f;

// Limits on the bodies' motion that carries on into that blend, in m/s and radians a second, and the seconds
// over which it is sampled.
static const float FASTEST_DRIFT = 2;
static const float FASTEST_SPIN = 12;
static const float MOTION_STEP = 0.01f;

static const float MOST_SIDE_BEND = 0.35f; ///< The sine of the most that a knee or an elbow bends sideways.
static const float HINGE_LIMIT_FADE_TIME = 0.05f; ///< Seconds.

/// Makes the pose of some bodies, relative to the visible root.
static void pose_bodies(const RagdollSetup *setup, RagdollPose pose, const Tick *tick, Pose *out)
{
    const Root root = tick->edit->root;
    ModelPose model;
    pose_copy(out, setup->relaxed, tick->rig->pack->skeleton.joint_count);
    model_pose_begin(&model, tick->rig, out);
    ragdoll_pose_carry(&pose, point_add(tick->mover->position, root.position), (Point){0}, -root.yaw);
    ragdoll_pose_write(&pose, setup->asset, &model);
}

/// Where the bodies were MOTION_STEP ago, as seen from the capsule.
static RagdollPose rewind_bodies(const Bodies *bodies, const Mover *mover)
{
    RagdollPose pose = bodies->pose;
    const Vec3 drift = vec3_limit(vec3_sub(bodies->velocity, mover_world_velocity(mover)), FASTEST_DRIFT);
    pose.hips = point_add(pose.hips, vec3_scale(drift, -MOTION_STEP));
    for (int index = 0; index < MAX_SEGMENTS; index++) {
        const Vec3 back = vec3_scale(vec3_limit(bodies->spins[index], FASTEST_SPIN), -MOTION_STEP);
        pose.rotations[index] = quat_mul(quat_from_vector(back), pose.rotations[index]);
    }
    return pose;
}

/// The snapshot is the pose that the bodies would have given now.
static void blend_out_of_bodies(const ModuleData *module, const Tick *tick)
{
    const Ragdoll *ragdoll = module->gameplay;
    const PoseEdit *edit = tick->edit;
    Pose *poses[] = {edit_spare_pose(tick, 0), edit_spare_pose(tick, 1)};
    const Bodies bodies = ragdoll_bodies(module, tick->mover);
    pose_bodies(module->setup, bodies.pose, tick, poses[0]);
    pose_bodies(module->setup, rewind_bodies(&bodies, tick->mover), tick, poses[1]);
    for (int i = 0; i < 2; i++)
        inertializer_add_offsets(edit->inertializer, tick->rig, poses[i]);
    const float duration = ((const RagdollSettings *)module->settings)->getup_blend;
    const PoseSnapshot snapshot = {poses[0], poses[1], ragdoll->host_has_bodies ? MOTION_STEP : 0, tick->dt};
    inertializer_blend_from(edit->inertializer, tick->rig, snapshot, edit->pose.local,
                            tick_is_grounded(tick) ? duration : minimum(duration, AIR_EXIT_TIME));
}

/// The snapshot is the finished pose. The bodies were read from it, so they already have its hips.
static void blend_into_bodies(const ModuleData *module, const Tick *tick)
{
    const PoseEdit *edit = tick->edit;
    const Skeleton *skeleton = edit->pose.skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    Pose *bodies = edit_spare_pose(tick, 0);
    Pose *snapshot = edit_spare_pose(tick, 1);
    pose_bodies(module->setup, ragdoll_bodies(module, tick->mover).pose, tick, bodies);
    pose_copy(snapshot, bodies, skeleton->joint_count);
    for (int joint = hips + 1; joint <= tick->rig->last_descendants[hips]; joint++)
        if (skeleton->parents[joint] >= hips)
            pose_set(snapshot, joint, pose_get(edit->pose.local, joint));
    inertializer_blend_from(edit->inertializer, tick->rig, (PoseSnapshot){snapshot, snapshot, 0, 0}, bodies,
                            ENTRY_TIME);
}

/// A correction has found the character limp already. The snapshot is the last finished pose, since the
/// inertializer's own lacks the modifiers, which stop at once.
static void blend_into_fall(const ModuleData *module, const Tick *tick)
{
    const Bodies shown = ragdoll_animated_bodies(module, tick->mover, ALL_SEGMENTS, 0);
    Pose *snapshot = edit_spare_pose(tick, 0);
    pose_bodies(module->setup, shown.pose, tick, snapshot);
    inertializer_blend_from(tick->edit->inertializer, tick->rig,
                            (PoseSnapshot){snapshot, snapshot, 0, tick->dt}, tick->edit->pose.local,
                            ENTRY_TIME);
}

void ragdoll_make_base_pose(const ModuleData *module, const Tick *tick)
{
    const RagdollCosmetic *cosmetic = module->cosmetic;
    PoseEdit *edit = tick->edit;
    // If poses were skipped, the ragdoll has taken over with no blend.
    const bool has_taken_over =
        cosmetic->was_limp || (action_drives(module, tick) && tick->action->mode == AMBLE_MODE_RAGDOLL);
    edit->is_simulated = ragdoll_is_limp(module->gameplay) && has_taken_over;
    if (edit->is_simulated) {
        pose_bodies(module->setup, ragdoll_bodies(module, tick->mover).pose, tick, edit->pose.local);
        // The takeover has a blend of its own. A later request is a correction's.
        if (!cosmetic->was_limp && !edit->is_cut && ragdoll_has_recent_pose(&cosmetic->history))
            blend_into_fall(module, tick);
        else if (((const Ragdoll *)module->gameplay)->limp_for <= tick->dt)
            inertializer_cancel_request(edit->inertializer);
        return;
    }
    if (cosmetic->was_limp)
        blend_out_of_bodies(module, tick);
    if (tick->action->owner == module->index && tick->action->is_active)
        edit->hands_to_ground = edit->lying * smoothstep(inertializer_snapshot_progress(edit->inertializer));
}

/// Keeps knees and elbows from bending backward or far to a side, as a long blend's offsets can make them.
static void limit_hinges(const PhysicsAsset *asset, ModelPose *pose, float weight)
{
    for (const Segment *lower = asset->segments; lower < asset->segments + asset->count; lower++) {
        if (lower->kind != SEGMENT_SHIN && lower->kind != SEGMENT_FOREARM)
            continue;
        const Segment *upper = &asset->segments[lower->parent];
        const Quat frame = quat_mul(model_pose_get(pose, upper->joint)->rotation, upper->axes);
        const Vec3 bone =
            quat_rotate(quat_mul(model_pose_get(pose, lower->joint)->rotation, lower->axes), vec3(1, 0, 0));
        const Vec3 local = quat_unrotate(frame, bone);
        const Vec3 limited = {local.x, maximum(local.y, 0), clamp(local.z, -MOST_SIDE_BEND, MOST_SIDE_BEND)};
        model_pose_rotate(pose, lower->joint,
                          quat_nlerp(QUAT_IDENTITY, quat_between(bone, quat_rotate(frame, limited)), weight));
    }
}

void ragdoll_fit_limbs(const ModuleData *module, const Tick *tick)
{
    RagdollCosmetic *cosmetic = module->cosmetic;
    if (tick->edit->is_simulated)
        cosmetic->sag = cosmetic->physics_shown = 0;
    else if (((const Ragdoll *)module->gameplay)->is_powered || cosmetic->sag > 0)
        powered_sag(module, tick);
    const bool is_blending = inertializer_snapshot_progress(tick->edit->inertializer) < 1;
    cosmetic->hinge_limit_weight =
        move_toward(cosmetic->hinge_limit_weight, is_blending, tick->dt / HINGE_LIMIT_FADE_TIME);
    if (cosmetic->hinge_limit_weight > 0)
        limit_hinges(tick->rig->physics_asset, &tick->edit->pose, cosmetic->hinge_limit_weight);
}

void ragdoll_finish_pose(const ModuleData *module, const Tick *tick)
{
    RagdollCosmetic *cosmetic = module->cosmetic;
    const Ragdoll *ragdoll = module->gameplay;
    const bool is_limp = ragdoll_is_limp(ragdoll);
    // At a lower LOD, the limbs start with only the capsule's motion.
    if (!tick->skip_cosmetic_queries || is_limp || ragdoll->is_powered)
        ragdoll_record_pose(&cosmetic->history, tick->rig->physics_asset, tick);
    if (!ragdoll->is_powered)
        cosmetic->physics_shown = 0;
    else if (!tick->edit->is_simulated)
        powered_blend_pose(module, tick);
    if (is_limp && !tick->edit->is_simulated)
        blend_into_bodies(module, tick);
    cosmetic->was_limp = is_limp;
}
