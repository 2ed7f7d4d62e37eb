/// The first half of a bake, which gives a file's clips their roles. It is quick, since it makes no starter
/// clips.
#ifndef AMBLE_TESTS_PIPELINE_CASTING_H
#define AMBLE_TESTS_PIPELINE_CASTING_H

#include "core/pipeline/user_clip.h"
#include "rig/keyframer.h"

typedef struct Casting {
    Arena arena;
    ImportedSources sources;
    UserClip *clips; ///< In the order of the specs.
} Casting;

/// Writes the clips to a GLB with that name in the scratch folder, and reads them back.
void casting_open(Casting *casting, const char *file, Performer performer, const ClipSpec *specs, int count);
void casting_close(Casting *casting);

/// A clip's roles, parted by ", "; or "".
const char *casting_roles(Casting *casting, int clip);

/// A clip with its root, contacts and tags, as it would be packed. Ask for each only once.
Take casting_take(Casting *casting, int clip);

#endif
