#include "pose/puppet.h"

Puppet puppet_for(const amble_pack *pack)
{
    return (Puppet){pack,
                    pose_kernels(simd_best_level()),
                    physique_measure(&pack->skeleton),
                    {pack_curve_index(pack, "swing.left"), pack_curve_index(pack, "swing.right")}};
}

void puppet_sample(const Puppet *puppet, const Clip *clip, float time, Pose *out)
{
    puppet->kernels->sample(out, clip_keys(puppet->pack, clip), clip_time(clip, time) * clip->rate);
}
