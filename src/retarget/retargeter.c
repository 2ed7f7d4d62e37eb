#include "retarget/retargeter.h"

#include "pose/model_pose.h"

/// Where the legs disagree on the hips' height by less than this, in leg lengths, both have a say. The baker
/// smooths that height over time, which one pose cannot.
static const float SHARED_LOAD = 0.03f;

/// An arm takes all of its swing once it points down by this much, as the sine of the angle. One that is
/// level or raised takes none.
static const float HANGING = 0.5f;

/// Where a pose of the source puts the body's ankles.
typedef struct Stance {
    Vec3 ankles[SIDE_COUNT];
    float extensions[SIDE_COUNT];
} Stance;

static const Retargeter *retargeter_of(const RigBinding *rig)
{
    return (const Retargeter *)rig->pack->shared;
}

static Quat rotation_from_rest(const Retargeter *retargeter, ModelPose *source, int joint)
{
    return quat_mul(model_pose_get(source, joint)->rotation, quat_inverse(retargeter->source_rest[joint]));
}

/// `out` holds each traced joint's rotation from rest, in model space, until its children have read that.
static void transfer_rotations(const Retargeter *retargeter, const RigBinding *rig, ModelPose *source,
                               Pose *out)
{
    const int joint_count = rig->pack->skeleton.joint_count;
    pose_copy(out, retargeter->base, joint_count);
    for (int i = 0; i < retargeter->traced_count; i++) {
        const JointDriver driver = retargeter->drivers[retargeter->traced[i]];
        Quat rotation = rotation_from_rest(retargeter, source, driver.joint);
        if (driver.second_joint != driver.joint)
            rotation = quat_nlerp(rotation, rotation_from_rest(retargeter, source, driver.second_joint),
                                  driver.second_weight);
        pose_set_rotation(out, retargeter->traced[i], rotation);
    }
    for (int i = retargeter->spread_count - 1; i >= 0; i--) {
        const JointPair pair = retargeter->spread[i];
        if (pair.other != NO_JOINT)
            pose_set_rotation(
                out, pair.joint,
                quat_mul(quat_inverse(pose_rotation(out, pair.other)), pose_rotation(out, pair.joint)));
    }
    for (const JointPair *pair = retargeter->direct; pair < retargeter->direct + retargeter->direct_count;
         pair++)
        pose_set_rotation(out, pair->joint, pose_rotation(source->local, pair->other));
    rig->kernels->change_axes(out, retargeter->axes, joint_count);
}

/// Turns an offset as a rotation turns the body's left, and keeps it level. Unlike a yaw, this has no jump
/// when the body rolls over.
static Vec3 turn_level(Vec3 offset, Quat rotation)
{
    const Vec3 left = vec3_flat(quat_rotate(rotation, VEC3_LEFT));
    return vec3(left.x * offset.x - left.z * offset.z, offset.y, left.z * offset.x + left.x * offset.z);
}

static Limb posed_leg(ModelPose *pose, const LegMetrics *joints)
{
    return (Limb){model_pose_position(pose, joints->hip), model_pose_position(pose, joints->knee),
                  model_pose_position(pose, joints->ankle)};
}

static Stance place_hips(const Retargeter *retargeter, const RigBinding *rig, ModelPose *source, Pose *out)
{
    const StanceFit *fit = &retargeter->stance;
    const Quat pelvis = rotation_from_rest(retargeter, source, source->skeleton->bones[BONE_HIPS]);
    Vec3 hips = turn_level(fit->hips_offset, pelvis);
    Stance stance;
    LegFrame legs[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const LegMetrics *joints = &source->rig->metrics.legs[side];
        const LegFit *own = &fit->legs[side];
        const Limb leg = posed_leg(source, joints);
        const Quat foot = rotation_from_rest(retargeter, source, joints->ankle);
        legs[side] = stance_trace_leg(fit, side, leg, pelvis, foot);
        stance.extensions[side] = legs[side].extension;
        stance.ankles[side] = vec3_add(leg_fit_ankle(own, &legs[side], turn_level(own->mismatch, foot)),
                                       turn_level(vec3(own->outward, 0, 0), foot));
        hips = vec3_add_scaled(hips, leg.root, fit->scale / 2);
    }
    float rises[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        rises[side] = stance_hips_rise(fit, side, &legs[side], hips, stance.ankles[side],
                                       legs[side].ball.y - legs[side_other(side)].ball.y);
    const float band = SHARED_LOAD * fit->leg_length;
    hips.y += lerp(rises[SIDE_LEFT], rises[SIDE_RIGHT],
                   smoothstep(ramp(rises[SIDE_LEFT] - rises[SIDE_RIGHT], -band, band)));
    const Vec3 position = vec3_add(hips, quat_rotate(pelvis, retargeter->hips_from_middle));
    pose_set_translation(out, rig->pack->skeleton.bones[BONE_HIPS],
                         transform_point(retargeter->to_hips_parent, position));
    return stance;
}

/// The foot keeps its rotation.
static void solve_leg(const Retargeter *retargeter, ModelPose *pose, Side side, const Stance *stance)
{
    const LegMetrics *joints = &pose->rig->metrics.legs[side];
    const LegFit *fit = &retargeter->stance.legs[side];
    const Transform *hip = model_pose_get(pose, joints->hip);
    const Limb leg = posed_leg(pose, joints);
    const LimbSolution solution =
        leg_solve(leg, quat_rotate(hip->rotation, fit->hinge),
                  leg_ease_ankle(leg.root, stance->ankles[side], fit->length, stance->extensions[side]));
    // From the foot up, so that each joint's parent is still cached as it was.
    model_pose_rotate(pose, joints->ankle, quat_inverse(solution.lower_rotation));
    model_pose_rotate(pose, joints->knee,
                      quat_mul(quat_inverse(solution.upper_rotation), solution.lower_rotation));
    model_pose_rotate(pose, joints->hip, solution.upper_rotation);
}

static void swing_arms(const Retargeter *retargeter, ModelPose *pose)
{
    const Quat chest =
        quat_mul(model_pose_get(pose, retargeter->chest)->rotation, quat_inverse(retargeter->chest_rest));
    const Vec3 up = quat_rotate(chest, VEC3_UP);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone arm = limb_bone(side, LIMB_ARM);
        const Vec3 along =
            vec3_direction(vec3_sub(model_pose_bone(pose, arm + 1), model_pose_bone(pose, arm)), up);
        const Quat swing = quat_nlerp(QUAT_IDENTITY, retargeter->arm_swings[side],
                                      smoothstep(ramp(-vec3_dot(along, up), 0, HANGING)));
        model_pose_rotate(pose, pose->skeleton->bones[arm],
                          quat_mul(quat_mul(chest, swing), quat_inverse(chest)));
    }
}

static void set_model_rotation(ModelPose *pose, int joint, Quat rotation)
{
    const Quat parent = model_pose_parent(pose, joint)->rotation;
    model_pose_set_local_rotation(pose, joint, quat_normalize(quat_mul(quat_inverse(parent), rotation)));
}

static void drive_helpers(const Retargeter *retargeter, ModelPose *pose)
{
    for (const HelperFit *fit = retargeter->helpers; fit < retargeter->helpers + retargeter->helper_count;
         fit++) {
        const Transform *top = model_pose_get(pose, fit->top);
        if (fit->kind == HELPER_FOLLOWER) {
            const Transform followed = helper_follow(fit, top);
            model_pose_set(pose, fit->joint, followed.translation, followed.rotation);
            continue;
        }
        const Quat other = model_pose_get(pose, fit->other)->rotation;
        set_model_rotation(pose, fit->joint, helper_twist(fit, top->rotation, other));
        if (fit->in_line && fit->other == fit->bottom)
            set_model_rotation(pose, fit->bottom, other);
    }
}

void retargeter_drive_helpers(const Retargeter *retargeter, const RigBinding *rig, Pose *pose)
{
    ModelPose model;
    model_pose_begin(&model, rig, pose);
    drive_helpers(retargeter, &model);
}

static void copy_by_name(const Retargeter *retargeter, const RigBinding *rig, Pose *source, Pose *out)
{
    pose_copy(out, retargeter->base, rig->pack->skeleton.joint_count);
    for (const JointPair *pair = retargeter->direct; pair < retargeter->direct + retargeter->direct_count;
         pair++)
        pose_set(out, pair->joint, pose_get(source, pair->other));
    ModelPose theirs;
    ModelPose pose;
    model_pose_begin(&theirs, &retargeter->shared.source, source);
    model_pose_begin(&pose, rig, out);
    for (const JointPair *pair = retargeter->spread; pair < retargeter->spread + retargeter->spread_count;
         pair++) {
        const Transform *model = model_pose_get(&theirs, pair->other);
        model_pose_set(&pose, pair->joint, vec3_add(model->translation, vec3(0, retargeter->lift, 0)),
                       model->rotation);
    }
    drive_helpers(retargeter, &pose);
}

static void fit_to_body(const Retargeter *retargeter, const RigBinding *rig, Pose *source, Pose *out)
{
    ModelPose pose;
    model_pose_begin(&pose, &retargeter->shared.source, source);
    transfer_rotations(retargeter, rig, &pose, out);
    const Stance stance = place_hips(retargeter, rig, &pose, out);
    model_pose_begin(&pose, rig, out);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        solve_leg(retargeter, &pose, side, &stance);
    if (retargeter->swings_arms)
        swing_arms(retargeter, &pose);
    drive_helpers(retargeter, &pose);
}

void retargeter_retarget(const RigBinding *rig, const Pose *source, Pose *out)
{
    const Retargeter *retargeter = retargeter_of(rig);
    PoseBlock room[MAX_JOINTS / LANE_COUNT];
    pose_copy((Pose *)room, source, retargeter->shared.source.pack->skeleton.joint_count);
    (retargeter->copies ? copy_by_name : fit_to_body)(retargeter, rig, (Pose *)room, out);
}

void retargeter_sample(const RigBinding *rig, const Keys *keys, float frame, Pose *out)
{
    const Retargeter *retargeter = retargeter_of(rig);
    PoseBlock room[MAX_JOINTS / LANE_COUNT];
    rig->kernels->sample((Pose *)room, keys, frame);
    (retargeter->copies ? copy_by_name : fit_to_body)(retargeter, rig, (Pose *)room, out);
}
