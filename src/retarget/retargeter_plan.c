// Sorts a body's joints by how each gets its rotation from the source's pose.
#include "retarget/retargeter.h"

/// The nearest joint above that follows the source, or NO_JOINT. Those in between ride on it.
static int driven_above(const Transfer *transfer, int joint)
{
    const int16_t *parents = transfer->matched.skeleton->parents;
    int above = parents[joint];
    while (above != NO_JOINT && transfer->drivers[above].joint == NO_JOINT)
        above = parents[above];
    return above;
}

/// The one source joint that a driver follows, or NO_JOINT if it mixes two.
static int sole_source(JointDriver driver)
{
    if (driver.second_weight == 1)
        return driver.second_joint;
    return driver.second_weight == 0 || driver.joint == driver.second_joint ? driver.joint : NO_JOINT;
}

static void set_axes(Retargeter *retargeter, int joint, Quat before, Quat after)
{
    lane_set_quat(retargeter->axes[joint / LANE_COUNT].before, joint, quat_normalize(before));
    lane_set_quat(retargeter->axes[joint / LANE_COUNT].after, joint, quat_normalize(after));
}

// A driven joint's model rotation is D * M: its driver's rotation from rest, times its own in the matched
// pose. Its local one is then inverse(M of its parent) * X * M, where X is inverse(D of the driven joint
// above) * D. If the two drivers are a parent and its child, X is the child's local rotation, but for their
// rest poses.
static void plan_joint(Retargeter *retargeter, const Transfer *transfer, int joint, bool *is_traced)
{
    const EditPose *matched = &transfer->matched;
    const Quat before = quat_inverse(edit_pose_parent_model(matched, joint).rotation);
    const Quat after = matched->models[joint].rotation;
    const int above = driven_above(transfer, joint);
    const int source = sole_source(transfer->drivers[joint]);
    const int source_above = above == NO_JOINT ? NO_JOINT : sole_source(transfer->drivers[above]);
    if (source != NO_JOINT && source_above != NO_JOINT &&
        transfer->source_rest.skeleton->parents[source] == source_above) {
        retargeter->direct[retargeter->direct_count++] = (JointPair){(int16_t)joint, (int16_t)source};
        set_axes(retargeter, joint, quat_mul(before, retargeter->source_rest[source_above]),
                 quat_mul(quat_inverse(retargeter->source_rest[source]), after));
        return;
    }
    retargeter->spread[retargeter->spread_count++] = (JointPair){(int16_t)joint, (int16_t)above};
    set_axes(retargeter, joint, before, after);
    is_traced[joint] = is_traced[above == NO_JOINT ? joint : above] = true;
}

static void plan_joints(Retargeter *retargeter, const Transfer *transfer)
{
    const int joint_count = transfer->matched.skeleton->joint_count;
    bool is_traced[MAX_JOINTS] = {false};
    for (int joint = 0; joint < transfer->source_rest.skeleton->joint_count; joint++)
        retargeter->source_rest[joint] = quat_normalize(transfer->source_rest.models[joint].rotation);
    pose_from_transforms(retargeter->base, transfer->matched.locals, joint_count);
    for (int joint = 0; joint < LANE_COUNT * joint_block_count(joint_count); joint++) {
        if (joint < joint_count && transfer->drivers[joint].joint != NO_JOINT)
            plan_joint(retargeter, transfer, joint, is_traced);
        else
            set_axes(retargeter, joint, QUAT_IDENTITY, pose_rotation(retargeter->base, joint));
        pose_set_rotation(retargeter->base, joint, QUAT_IDENTITY);
    }
    for (int joint = 0; joint < joint_count; joint++)
        if (is_traced[joint])
            retargeter->traced[retargeter->traced_count++] = (int16_t)joint;
}

/// A local transform means the same in both if it is under the same parent, in the same units.
static void plan_copies(Retargeter *retargeter, const Transfer *transfer)
{
    const EditPose *rest = &transfer->target_rest;
    pose_from_transforms(retargeter->base, rest->locals, rest->skeleton->joint_count);
    for (int joint = 0; joint < rest->skeleton->joint_count; joint++) {
        const int source = transfer->drivers[joint].joint;
        if (source == NO_JOINT)
            continue;
        const int parent = rest->skeleton->parents[joint];
        const int above = parent == NO_JOINT ? NO_JOINT : transfer->drivers[parent].joint;
        const Vec3 unit = edit_pose_parent_model(rest, joint).scale;
        const bool is_direct =
            above != NO_JOINT && above == transfer->source_rest.skeleton->parents[source] &&
            vec3_distance(unit, transfer->source_rest.models[above].scale) <= 1e-3f * vec3_length(unit);
        JointPair *pair = is_direct ? &retargeter->direct[retargeter->direct_count++]
                                    : &retargeter->spread[retargeter->spread_count++];
        *pair = (JointPair){(int16_t)joint, (int16_t)source};
    }
}

bool retargeter_plan(Retargeter *retargeter, const amble_pack *body, const Transfer *transfer,
                     const amble_allocator *allocator, amble_error *error)
{
    const EditPose *rest = &transfer->target_rest;
    const size_t count = (size_t)body->skeleton.joint_count;
    const size_t blocks = (size_t)joint_block_count(body->skeleton.joint_count);
    retargeter->base = memory_allocate(allocator, blocks, sizeof(PoseBlock), error);
    retargeter->axes = memory_allocate(allocator, blocks, sizeof(AxesBlock), error);
    retargeter->source_rest =
        memory_allocate(allocator, (size_t)transfer->source_rest.skeleton->joint_count, sizeof(Quat), error);
    retargeter->direct = memory_allocate(allocator, count, sizeof(JointPair), error);
    retargeter->spread = memory_allocate(allocator, count, sizeof(JointPair), error);
    retargeter->traced = memory_allocate(allocator, count, sizeof(int16_t), error);
    retargeter->helpers = memory_allocate(allocator, (size_t)body->helper_count, sizeof(HelperFit), error);
    if (!retargeter->base || !retargeter->axes || !retargeter->source_rest || !retargeter->direct ||
        !retargeter->spread || !retargeter->traced || !retargeter->helpers)
        return false;

    retargeter->drivers = transfer->drivers;
    (retargeter->copies ? plan_copies : plan_joints)(retargeter, transfer);
    retargeter->stance = stance_fit(transfer);
    retargeter->hips_from_middle =
        vec3_sub(edit_pose_position(rest, BONE_HIPS), edit_pose_midpoint(rest, BONE_UPPER_LEG));
    retargeter->to_hips_parent =
        transform_inverse(edit_pose_parent_model(rest, edit_pose_joint(rest, BONE_HIPS)));
    retargeter->chest = edit_pose_joint(rest, edit_pose_chest(rest));
    retargeter->chest_rest = rest->models[retargeter->chest].rotation;
    for (const HelperJoint *helper = body->helpers; helper < body->helpers + body->helper_count; helper++)
        if (!retargeter->copies || transfer->drivers[helper->joint].joint == NO_JOINT)
            retargeter->helpers[retargeter->helper_count++] = helper_fit(rest, *helper);
    return true;
}
