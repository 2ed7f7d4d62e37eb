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

/// The bone that a joint of the source is, or BONE_COUNT.
static Bone bone_of(const Skeleton *skeleton, int joint)
{
    Bone bone = BONE_HIPS;
    while (bone < BONE_COUNT && skeleton->bones[bone] != joint)
        bone++;
    return bone;
}

/// The body's joint that is the same bone as one of the source's, or that is copied from it; or NO_JOINT.
static int counterpart(const Joiner *joiner, int source_joint)
{
    const Skeleton *body = &joiner->body->skeleton;
    const Bone bone = bone_of(&joiner->clips->skeleton, source_joint);
    if (bone < BONE_COUNT && body->bones[bone] != NO_JOINT)
        return body->bones[bone];
    for (int joint = 0; joiner->retargeter->copies && joint < body->joint_count; joint++)
        if (joiner->transfer.drivers[joint].joint == source_joint)
            return joint;
    return NO_JOINT;
}

/// Where a point goes that is near a joint of the source. A hand holds things in its palm, and the floor
/// stays put.
static Vec3 move_point(const Joiner *joiner, int source_joint, Vec3 point)
{
    const Transfer *transfer = &joiner->transfer;
    if (joiner->retargeter->copies)
        return vec3_add(point, vec3(0, source_joint == NO_JOINT ? 0 : joiner->retargeter->lift, 0));
    if (source_joint == NO_JOINT)
        return vec3_scale(point, joiner->retargeter->shared.scale);
    const Bone bone = bone_of(&joiner->clips->skeleton, source_joint);
    const bool is_hand = bone_on_left(bone) == BONE_HAND;
    const Vec3 from = is_hand ? edit_pose_palm(&transfer->source_rest, bone_side(bone))
                              : edit_pose_position(&transfer->source_rest, bone);
    const Vec3 to = is_hand ? edit_pose_palm(&transfer->matched, bone_side(bone))
                            : edit_pose_position(&transfer->matched, bone);
    return vec3_add_scaled(to, vec3_sub(point, from),
                           bone_on_left(bone) >= BONE_SHOULDER ? transfer_arm_scale(transfer)
                                                               : joiner->retargeter->shared.scale);
}

// In the matched pose the two bodies stand alike, so a direction is the same for both.
Transform join_attach(const Joiner *joiner, int source_joint, Transform offset, int *joint)
{
    const Transfer *transfer = &joiner->transfer;
    Transform model = transform_mul(transfer->source_rest.models[source_joint], offset);
    while (source_joint != NO_JOINT && counterpart(joiner, source_joint) == NO_JOINT)
        source_joint = joiner->clips->skeleton.parents[source_joint];
    *joint =
        source_joint == NO_JOINT ? top_joint(&joiner->body->skeleton) : counterpart(joiner, source_joint);
    model.translation = move_point(joiner, source_joint, model.translation);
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
