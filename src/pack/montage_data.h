/// What a pack holds for montages, besides the clips: sections, additive references, bone masks and sockets.
#ifndef AMBLE_PACK_MONTAGE_DATA_H
#define AMBLE_PACK_MONTAGE_DATA_H

#include "pack/pack.h"

enum {
    NO_SECTION = -1,
    MAX_PACK_MASKS = 64,
    MAX_SOCKETS = 256
};

/// A named span of a clip, which a montage can play by itself or go on to.
struct ClipSection {
    uint32_t clip;
    uint32_t name;
    float from;
    float to;
    int32_t next; ///< The pack's section that follows unless the game queues another, or NO_SECTION.
};

/// Makes a clip additive: it is played as its difference from a frame of the reference clip.
struct AdditiveClip {
    uint32_t clip;
    uint32_t reference;
    float reference_time;
    uint32_t in_mesh_space; ///< 1 takes rotations in the character's frame, and 0 in each parent's.
};

/// A point on a joint, such as a blade's tip.
struct PackSocket {
    uint32_t name;
    uint32_t joint;
    Transform offset; ///< Relative to the joint.
};

/// The index of a clip's section with that name, or NO_SECTION.
int pack_find_section(const amble_pack *pack, int clip, const char *name);

/// The reference that a clip states, or NULL if it is not additive.
const AdditiveClip *pack_additive(const amble_pack *pack, int clip);

/// A bone mask's weight for each joint.
static inline const float *pack_mask_weights(const amble_pack *pack, int mask)
{
    return pack->mask_weights + (size_t)mask * (size_t)pack->skeleton.joint_count;
}

bool montage_data_validate(const amble_pack *pack, amble_error *error);

#endif
