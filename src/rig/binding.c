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

RigBinding rig_bind(const amble_pack *pack)
{
    RigBinding rig = {
        .pack = pack,
        .kernels = pose_kernels(simd_best_level()),
        .metrics = rig_measure(&pack->skeleton),
        .swing_curves = {pack_curve_index(pack, "swing.left"), pack_curve_index(pack, "swing.right")},
        .footstep_names = {notify_name(pack, "footstep.left"), notify_name(pack, "footstep.right")},
    };
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++) {
        char name[32];
        snprintf(name, sizeof name, "layer.%s", LAYER_NAMES[layer]);
        rig.layer_curves[layer] = pack_curve_index(pack, name);
    }
    body_part_map_build(&rig.parts, &pack->skeleton);
    return rig;
}

void pose_sample(const RigBinding *rig, const Clip *clip, float time, Pose *out)
{
    rig->kernels->sample(out, clip_keys(rig->pack, clip), clip_time(clip, time) * clip->rate);
}
