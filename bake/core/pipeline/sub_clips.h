/// Sub-clips: the best clip for each role that can be cut from long takes with no role of their own.
#ifndef AMBLE_CORE_PIPELINE_SUB_CLIPS_H
#define AMBLE_CORE_PIPELINE_SUB_CLIPS_H

#include "core/starter/starter.h"

typedef struct SubClip {
    const char *role;
    float cost;
    Side foot;
    Take take; ///< Blocked, because motion matching has the same frames in the whole take.
    Arena arena;
} SubClip;

/// Set the first two fields, and it is ready for use.
typedef struct SubClips {
    Arena *arena;
    const Starter *starter; ///< Its cycles give each gait's usual speed.
    SubClip *list;          ///< Lowest cost first.
    int count;
} SubClips;

/// Keeps whatever an analysed take has that is better than what has been found so far.
void sub_clips_gather(SubClips *sub_clips, const Take *take);

/// A sub-clip's take with its roles. If it is to be mirrored, it leaves the other foot's role to the mirrored
/// clip.
Take sub_clip_with_roles(const SubClips *sub_clips, const SubClip *sub_clip, bool mirrored);

void sub_clips_free(SubClips *sub_clips);

#endif
