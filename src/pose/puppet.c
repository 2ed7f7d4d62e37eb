#include "pose/puppet.h"

#include <stdio.h>
#include <string.h>

/// A name that no cue has, if none has this one.
static uint32_t cue_name(const amble_pack *pack, const char *text)
{
    for (int i = 0; i < pack->cue_count; i++)
        if (strcmp(pack_text(pack, pack->cues[i].name), text) == 0)
            return pack->cues[i].name;
    return UINT32_MAX;
}

Puppet puppet_for(const amble_pack *pack)
{
    Puppet puppet = {
        .pack = pack,
        .kernels = pose_kernels(simd_best_level()),
        .physique = physique_measure(&pack->skeleton),
        .swing_curves = {pack_curve_index(pack, "swing.left"), pack_curve_index(pack, "swing.right")},
        .footstep_names = {cue_name(pack, "footstep.left"), cue_name(pack, "footstep.right")},
    };
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++) {
        char name[32];
        snprintf(name, sizeof name, "layer.%s", LAYER_NAMES[layer]);
        puppet.layer_curves[layer] = pack_curve_index(pack, name);
    }
    parts_map(&puppet.parts, &pack->skeleton);
    return puppet;
}

void puppet_sample(const Puppet *puppet, const Clip *clip, float time, Pose *out)
{
    puppet->kernels->sample(out, clip_keys(puppet->pack, clip), clip_time(clip, time) * clip->rate);
}
