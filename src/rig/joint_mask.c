#include "rig/joint_mask.h"

#include "base/memory.h"
#include "pack/montage_data.h"

#include <string.h>

static const struct {
    const char *name;
    BoneMask parts;
} BUILT_IN[] = {
    {"full_body", WHOLE_BODY},
    {"upper_body", UPPER_BODY},
    {"lower_body", LOWER_BODY},
    {"left_arm", 1 << PART_LEFT_ARM | 1 << PART_LEFT_FINGERS},
    {"right_arm", 1 << PART_RIGHT_ARM | 1 << PART_RIGHT_FINGERS},
    {"head", 1 << PART_HEAD},
};

int joint_mask_count(const amble_pack *pack)
{
    return COUNT_OF(BUILT_IN) + pack->mask_count;
}

void joint_masks_build(JointMask *masks, const amble_pack *pack, const BodyPartMap *map)
{
    const int joint_count = pack->skeleton.joint_count;
    for (int i = 0; i < joint_mask_count(pack); i++) {
        JointMask *mask = &masks[i];
        const int own = i - COUNT_OF(BUILT_IN);
        *mask = (JointMask){own < 0 ? BUILT_IN[i].name : pack_text(pack, pack->mask_names[own]),
                            .is_whole = true};
        if (own < 0) {
            float weights[PART_COUNT];
            for (BodyPart part = 0; part < PART_COUNT; part++)
                weights[part] = (float)(BUILT_IN[i].parts >> part & 1);
            joint_weights_from_parts(map, weights, mask->joints, joint_count);
        } else {
            memcpy(mask->joints, pack_mask_weights(pack, own), sizeof(float) * (size_t)joint_count);
        }
        for (int joint = 0; joint < joint_count; joint++) {
            mask->parts[map->parts[joint]] = maximum(mask->parts[map->parts[joint]], mask->joints[joint]);
            mask->is_whole &= mask->joints[joint] == 1;
        }
    }
}

int joint_mask_find(const JointMask *masks, const amble_pack *pack, const char *name)
{
    int index = joint_mask_count(pack) - 1;
    while (index >= 0 && strcmp(masks[index].name, name) != 0)
        index--;
    return index;
}
