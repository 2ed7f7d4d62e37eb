// The third phase: the bones are made, fitted to the world and written out.
#include "character/phases.h"

#include "base/memory.h"
#include "body/ragdoll/show.h"
#include "pose/constrain.h"
#include "pose/warp.h"

#include <string.h>

static FootPlacementInput gait_of(const Body *body, Vec3 tilt, const Tick *tick)
{
    FootPlacementInput gait = {
        .root = visible_root(&body->root, tick), .velocity = body->root.velocity, .stride = body->stride};
    gait.tilt = vec3_turn(tilt, gait.root.yaw);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        gait.contacts[side] = body->attributes.curves[CURVE_CONTACT_LEFT + side];
        gait.swings[side] =
            tick->rig->swing_curves[side] < 0 ? 0 : body->attributes.curves[tick->rig->swing_curves[side]];
        gait.swings[side] *= 1 + body->stride.stretch;
    }
    return gait;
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

/// Fits the feet and the hands to the world, as far as the detail level has it.
static void place_limbs(const amble_context *context, amble_character *character,
                        const FootPlacementInput *gait, const Tick *tick, Pose *pose)
{
    const amble_archetype *archetype = context->archetype;
    const int joint_count = tick->rig->pack->skeleton.joint_count;
    const float finish = detail_finish(&character->detail);
    Body *body = &character->body;
    if (finish == 0) {
        body_let_go(body);
        return;
    }
    if (finish < 1)
        pose_copy(context->scratch->unfinished, pose, joint_count);
    if (ragdoll_is_off_feet(&character->ragdoll))
        body->feet = (Feet){0};
    else
        contact_place_feet(&body->contact, &body->action, &body->feet, &archetype->settings.feet, gait, tick,
                           pose);
    hands_avoid_walls(&body->hands, !body->action.drives, body->overlay.holding.grip, tick, pose);
    contact_fit(&body->contact, &body->action, &body->traversal.plan, tick, pose);
    if (finish < 1)
        tick->rig->kernels->blend(pose, context->scratch->unfinished, pose, finish, joint_count);
}

/// The final pose, in stage space.
static Pose *make_pose(const amble_context *context, amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    const RigBinding *rig = &archetype->rig;
    const Skeleton *skeleton = &rig->pack->skeleton;
    const Tick tick = animated_tick(context, character, true);
    Body *body = &character->body;
    Pose *pose = task_list_execute(&character->task_list, rig, tick.pose_pool);
    Inertializer *inertializer = character_inertializer(character);
    if (character->task_list.inertial_time > 0)
        inertializer_request(inertializer, character->task_list.inertial_time);
    inertializer_apply(inertializer, rig->kernels, pose, skeleton->joint_count, tick.dt);

    const float finish = detail_finish(&character->detail);
    HeldItem holding = body->overlay.holding;
    holding.aiming *= finish;
    holding.grip *= finish;
    overlay_apply(&body->overlay, &tick, pose);
    const Vec3 tilt = lean_apply(&body->lean, &archetype->settings.lean, skeleton, pose);
    const Vec3 line_of_aim =
        aim_apply(&body->aim, &archetype->settings.aim, tilt, holding.aiming, skeleton, pose);
    overlay_place_hands(&holding, rig, line_of_aim, pose);
    const FootPlacementInput gait = gait_of(body, tilt, &tick);
    warp_whole(pose, skeleton, gait.root);
    contact_avoid_walls(&body->contact, &body->action, &tick, pose);
    const RagdollWork ragdoll = character_ragdoll_work(archetype, character, &tick);
    const Pose *laid = ragdoll_lay(&ragdoll, pose);
    place_limbs(context, character, &gait, &tick, pose);
    ragdoll_show(&ragdoll, character_ragdoll_gaps(character, skeleton->joint_count), laid, pose);
    pose_history_record(&body->history, feature_bones_from_root(feature_bones_of_pose(rig, pose), gait.root),
                        body->root.step, tick.dt);
    skeleton_lod_rest_fingers(&archetype->skeleton_lod, rig, pose, 1 - finish);
    return pose;
}

void phase_evaluate(const amble_context *context, amble_character *character, const amble_pose *out)
{
    Detail *detail = &character->detail;
    if (detail->level == AMBLE_DETAIL_NONE)
        return;
    const amble_pack *pack = context->archetype->rig.pack;
    const Tick tick = tick_of(context, character);
    Pose *pose = detail_show(detail, character_detail_poses(character, pack->skeleton.joint_count), &tick,
                             detail_wants_pose(detail) ? make_pose(context, character) : NULL);
    warp_whole(pose, &pack->skeleton, (Root){.yaw = -character->mover.yaw});
    if (pack->constraint_count > 0)
        pose_constrain(pose, pack);
    overlay_find_socket(&character->body.overlay, pack, pose);
    write_pose(context, pose, detail_finish(detail) == 0, out);
}
