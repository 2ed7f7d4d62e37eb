/// Packs a clip's joint transforms into the form of pack/keys.h.
#ifndef AMBLE_CORE_PIPELINE_KEY_PACKER_H
#define AMBLE_CORE_PIPELINE_KEY_PACKER_H

#include "core/support/arena.h"
#include "core/support/bytes.h"
#include "pack/skeleton.h"

/// `locals` holds every joint of frame 0, then of frame 1, and so on, for at least one frame. Values that are
/// not finite, or are absurdly large, give keys that keys_validate refuses.
Bytes keys_pack(Arena *arena, const Skeleton *skeleton, const Transform *locals, int frame_count);

#endif
