/// Making a take's tags, by which motion matching finds its frames, agree with its role.
#ifndef AMBLE_CORE_ANALYSIS_ROLE_TAGS_H
#define AMBLE_CORE_ANALYSIS_ROLE_TAGS_H

#include "core/rig/rig.h"
#include "pack/role.h"

/// Replaces a take's tags with its role's. A stylised run may look like leaping or waving, but whatever has
/// the run's role must be played as one. It leaves the phases to be found afterward, but for those of a
/// flight or a landing.
void take_tag_as_role(Take *take, Role role);

/// Adds only the tags that motion alone cannot tell: those of a sprint, a fall and a shift.
void take_tag_kind(Take *take, Role role);

/// Blocks the frames that hold no start, stop, turn or the like. Where there are cycles and idles, a search
/// should find those, and not the steady end of a clip that will run out.
void take_block_steady_frames(Take *take);

/// Adds tags to every frame, in a copy of them.
void take_add_tags(Arena *arena, Take *take, uint32_t tags);

#endif
