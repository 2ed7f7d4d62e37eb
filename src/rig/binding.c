#include "rig/binding.h"

#include <stdio.h>
#include <string.h>

/// The offset of a notify's name in the pack's strings, or UINT32_MAX if no notify has it.
static uint32_t notify_name(const amble_pack *pack, const char *text)
{
    for (int i = 0; i < pack->notify_count; i++)
        if (strcmp(pack_text(pack, pack->notifies[i].name), text) == 0)
            return pack->notifies[i].name;
    return UINT32_MAX;
}

static void map_hierarchy(RigBinding *rig, const Skeleton *skeleton)
{
    for (int joint = skeleton->joint_count - 1; joint >= 0; joint--) {
        int16_t *last = rig->last_descendants;
        const int parent = skeleton->parents[joint];
        last[joint] = (int16_t)int_max(last[joint], joint);
        if (parent != NO_JOINT && last[parent] < last[joint])
            last[parent] = last[joint];
    }
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        rig->parent_scales[joint] =
            parent == NO_JOINT ? 1 : rig->parent_scales[parent] * fabsf(skeleton->rest[parent].scale.y);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT && rig->parts.parts[joint] < PART_LEFT_ARM; side++)
            if (skeleton_descends(skeleton, skeleton_limb(skeleton, side, BONE_UPPER_ARM), joint))
                rig->arm_parents[side] = joint;
    }
}

RigBinding rig_bind(const amble_pack *pack, const struct PoseKernels *kernels)
{
    RigBinding rig = {
        .pack = pack,
        .kernels = kernels,
        .metrics = rig_measure(&pack->skeleton),
        .foot_curves = (1 << BUILT_IN_CURVES) - 1,
        .footstep_names = {notify_name(pack, "footstep.left"), notify_name(pack, "footstep.right")},
    };
    for (KnownCurve curve = 0; curve < KNOWN_CURVES; curve++) {
        rig.curves[curve] = pack_curve_index(pack, KNOWN_CURVE_TABLE[curve].name);
        if (rig.curves[curve] >= 0 && curve <= CURVE_MASK_FOOTSTEP)
            rig.foot_curves |= (uint64_t)1 << rig.curves[curve];
    }
    for (Response response = 0; response < RESPONSES; response++)
        rig.responses[response] = pack_response_curve(pack, response);
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++) {
        char name[32];
        snprintf(name, sizeof name, "layer.%s", LAYER_NAMES[layer]);
        rig.layer_curves[layer] = pack_curve_index(pack, name);
    }
    rig.items = pack_items(pack);
    for (int overlay = 1; overlay <= pack->overlay_count; overlay++)
        rig.overlay_items[overlay] =
            (uint8_t)int_max(items_find(&rig.items, pack_overlay_name(pack, (uint32_t)overlay)), 0);
    body_part_map_build(&rig.parts, &pack->skeleton);
    map_hierarchy(&rig, &pack->skeleton);
    return rig;
}

const char *rig_role_of_item(const RigBinding *rig, const ClipRole *role, int item)
{
    const char *name = pack_text(rig->pack, role->name);
    const bool is_other_hand = item != 0 && rig->pack->clips[role->clip].flags & CLIP_MIRRORED;
    return role_is_of_item(name, rig->items.names[item]) && !is_other_hand ? role_without_item(name) : NULL;
}

int rig_item_clip(const RigBinding *rig, int item, const char *role)
{
    for (const ClipRole *entry = rig->pack->roles; entry < rig->pack->roles + rig->pack->role_count;
         entry++) {
        const char *name = rig_role_of_item(rig, entry, item);
        if (name && strcmp(name, role) == 0)
            return (int)entry->clip;
    }
    return NO_CLIP;
}
