// Moves masks, sockets and the joints of schemas from the source's skeleton to the body's.
#include "retarget/join.h"

#include "pack/montage_data.h"
#include "retarget/grip.h"

/// The top joint that the hips hang from, or the hips.
static int top_joint(const Skeleton *skeleton)
{
    int joint = skeleton->bones[BONE_HIPS];
    while (skeleton->parents[joint] != NO_JOINT)
        joint = skeleton->parents[joint];
    return joint;
}

/// The nearest bone that both have, at or above a joint of the source; or BONE_COUNT.
static Bone common_bone(const Joiner *joiner, int source_joint)
{
    const Skeleton *source = &joiner->clips->skeleton;
    for (int joint = source_joint; joint != NO_JOINT; joint = source->parents[joint])
        for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
            if (source->bones[bone] == joint && joiner->body->skeleton.bones[bone] != NO_JOINT)
                return bone;
    return BONE_COUNT;
}

/// What an offset from a bone is measured from. A hand holds things in its palm.
static Vec3 anchor(const EditPose *pose, Bone bone)
{
    if (bone == BONE_COUNT)
        return VEC3_ZERO;
    return bone_on_left(bone) == BONE_HAND ? edit_pose_palm(pose, bone_side(bone))
                                           : edit_pose_position(pose, bone);
}

// In the matched pose the two bodies stand alike, so a direction is the same for both.
Transform join_attach(const Joiner *joiner, int source_joint, Transform offset, int *joint)
{
    const Transfer *transfer = &joiner->transfer;
    *joint = source_joint;
    if (joiner->retargeter->copies)
        return offset;
    const Bone bone = common_bone(joiner, source_joint);
    const bool is_on_arm = bone != BONE_COUNT && bone_on_left(bone) >= BONE_SHOULDER;
    *joint = bone == BONE_COUNT ? top_joint(&joiner->body->skeleton) : joiner->body->skeleton.bones[bone];
    Transform model = transform_mul(transfer->source_rest.models[source_joint], offset);
    model.translation = vec3_add_scaled(
        anchor(&transfer->matched, bone), vec3_sub(model.translation, anchor(&transfer->source_rest, bone)),
        is_on_arm ? transfer_arm_scale(transfer) : joiner->retargeter->shared.scale);
    Transform attached = transform_mul(transform_inverse(transfer->matched.models[*joint]), model);
    attached.rotation = quat_normalize(attached.rotation);
    return attached;
}

/// A joint has the weight of those that drive it, or else its parent's.
static bool join_masks(const Joiner *joiner)
{
    const amble_pack *clips = joiner->clips;
    const Skeleton *skeleton = &joiner->body->skeleton;
    amble_pack *joined = joiner->joined;
    joined->mask_weight_count = clips->mask_count * skeleton->joint_count;
    float *weights = joiner_allocate(joiner, joined->mask_weight_count, sizeof *weights);
    joined->mask_weights = weights;
    for (int mask = 0; weights && mask < clips->mask_count; mask++, weights += skeleton->joint_count) {
        const float *given = pack_mask_weights(clips, mask);
        for (int joint = 0; joint < skeleton->joint_count; joint++) {
            const JointDriver driver = joiner->transfer.drivers[joint];
            const int parent = skeleton->parents[joint];
            if (driver.joint != NO_JOINT)
                weights[joint] =
                    clamp(lerp(given[driver.joint], given[driver.second_joint], driver.second_weight), 0, 1);
            else
                weights[joint] = parent == NO_JOINT ? given[top_joint(&clips->skeleton)] : weights[parent];
        }
    }
    return weights != NULL;
}

/// The clips' sockets keep their indices. One of the body's replaces one of the same name, unless the body is
/// a full pack, whose sockets may be on its own overlays.
static bool join_sockets(const Joiner *joiner)
{
    const amble_pack *clips = joiner->clips;
    const amble_pack *body = joiner->body;
    amble_pack *joined = joiner->joined;
    if (clips->socket_count + body->socket_count > 2 * MAX_SOCKETS)
        return FAIL(joiner->error, "a pack has over %d sockets", MAX_SOCKETS);
    PackSocket *sockets = joiner_allocate(joiner, clips->socket_count + body->socket_count, sizeof *sockets);
    if (!sockets)
        return false;
    for (int i = 0; i < clips->socket_count; i++) {
        int joint;
        const Transform offset =
            join_attach(joiner, (int)clips->sockets[i].joint, clips->sockets[i].offset, &joint);
        sockets[i] = (PackSocket){clips->sockets[i].name, (uint32_t)joint, offset};
    }
    for (const PackSocket *own = body->sockets; own < body->sockets + body->socket_count; own++) {
        int i = 0;
        while (i < joined->socket_count &&
               strcmp(pack_text(joined, sockets[i].name), pack_text(body, own->name)) != 0)
            i++;
        if (i == joined->socket_count || pack_is_body(body))
            sockets[i] = (PackSocket){joiner_body_name(joiner, own->name), own->joint, own->offset};
        joined->socket_count += i == joined->socket_count;
    }
    joined->sockets = sockets;
    return true;
}

static bool join_named_joints(const Joiner *joiner)
{
    SearchPlan *plan = &joiner->joined->plan;
    NamedJoint *named = joiner_copy(joiner, plan->joints, plan->joint_count, sizeof *named);
    for (int i = 0; named && i < plan->joint_count; i++)
        join_attach(joiner, named[i].joint, TRANSFORM_IDENTITY, &named[i].joint);
    plan->joints = named;
    return named != NULL;
}

bool join_attachments(Joiner *joiner)
{
    return join_masks(joiner) && join_sockets(joiner) && join_named_joints(joiner) &&
           (montage_data_validate(joiner->joined, joiner->error) || FAIL_AT(joiner->error, "on this body"));
}
