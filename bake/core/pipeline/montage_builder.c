#include "core/pipeline/montage_builder.h"

#include "base/error.h"
#include "base/spelling.h"
#include "core/pipeline/motion_set.h"
#include "pack/clip.h"

#include <amble/overlay.h>
#include <string.h>

/// The clip that an additive one names as its reference. A mirror image takes that clip's mirror image.
static int find_reference(const Writer *writer, int additive)
{
    const amble_pack *pack = &writer->pack;
    const char *name = writer->references[additive].clip;
    if (!name)
        return additive;
    const int image = amble_pack_find_clip(pack, mirrored_clip_name(writer->arena, name));
    return pack->clips[additive].flags & CLIP_MIRRORED && image >= 0 ? image
                                                                     : amble_pack_find_clip(pack, name);
}

static bool write_additive(Writer *writer, int clip, amble_error *error)
{
    const amble_pack *pack = &writer->pack;
    const TakeReference *given = &writer->references[clip];
    const int reference = find_reference(writer, clip);
    if (reference < 0) {
        Spelling spelling = {.given = given->clip};
        for (int i = 0; i < pack->clip_count; i++)
            spelling_offer(&spelling, pack_text(pack, pack->clips[i].name));
        return FAIL(error, "no clip is named \"%.80s\"; did you mean \"%s\"?", given->clip, spelling.nearest);
    }
    const float duration = clip_duration(&pack->clips[reference]);
    if (given->time > duration + 0.5f / pack->clips[reference].rate)
        return FAIL(error, "its time is %g s, but that clip lasts %g s", given->time, duration);
    writer_add_additive(
        writer, (AdditiveClip){(uint32_t)clip, (uint32_t)reference, given->time, given->in_mesh_space});
    return true;
}

bool additives_write(Writer *writer, amble_error *error)
{
    const amble_pack *pack = &writer->pack;
    for (int clip = 0; clip < pack->clip_count; clip++)
        if (writer->references[clip].is_additive && !write_additive(writer, clip, error))
            return FAIL_AT(error, "the additive reference of clip \"%.80s\"",
                           pack_text(pack, pack->clips[clip].name));
    return true;
}

bool mask_write(Writer *writer, const MaskPlan *plan, amble_error *error)
{
    const Skeleton *skeleton = &writer->pack.skeleton;
    float weights[MAX_JOINTS] = {0};
    bool is_given[MAX_JOINTS] = {0};
    for (int i = 0; i < plan->weight_count; i++) {
        int joint;
        if (!writer_find_joint(writer, plan->weights[i].name, &joint, error))
            return FAIL_AT(error, "%s", plan->location);
        weights[joint] = plan->weights[i].value;
        is_given[joint] = true;
    }
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (!is_given[joint] && skeleton->parents[joint] != NO_JOINT)
            weights[joint] = weights[skeleton->parents[joint]];
    writer_add_mask(writer, plan->name, weights);
    return true;
}

/// The joint that an overlay's object is on, and the object's frame in metres, relative to that joint.
static bool find_object(const amble_pack *pack, const char *name, int *joint, Transform *frame,
                        amble_error *error)
{
    const int index = amble_pack_find_overlay(pack, name);
    if (index < 0) {
        Spelling spelling = {.given = name};
        for (int i = 0; i <= pack->overlay_count; i++)
            spelling_offer(&spelling, pack_overlay_name(pack, (uint32_t)i));
        return FAIL(error, "no overlay is named \"%.80s\"; did you mean \"%s\"?", name, spelling.nearest);
    }
    const PackOverlay *overlay = pack_overlay(pack, (uint32_t)index);
    if (!overlay || overlay->hand == NO_HAND)
        return FAIL(error, "the overlay \"%.80s\" holds nothing: give it a \"hand\"", name);
    *joint = skeleton_limb(&pack->skeleton, (Side)overlay->hand, BONE_HAND);
    *frame = overlay->socket;
    return true;
}

bool socket_write(Writer *writer, const SocketPlan *plan, amble_error *error)
{
    const amble_pack *pack = &writer->pack;
    int joint = 0;
    Transform frame = TRANSFORM_IDENTITY;
    if (plan->joint ? !writer_find_joint(writer, plan->joint, &joint, error)
                    : !find_object(pack, plan->overlay, &joint, &frame, error))
        return FAIL_AT(error, "%s", plan->location);
    if (plan->joint) // A rig in centimetres has a scale in every joint's frame.
        frame.scale =
            transform_inverse(skeleton_joint_model(&pack->skeleton, pack->skeleton.rest, joint)).scale;
    Transform offset =
        transform_mul(frame, (Transform){plan->position, socket_rotation(plan->angles), VEC3_ONE});
    offset.rotation = quat_normalize(offset.rotation);
    writer_add_socket(writer, plan->name, joint, offset);
    return true;
}
