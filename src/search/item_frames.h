/// Which of a pack's frames motion matching may play while an item is held. The item's own clips take the
/// place of the plain ones that do the same, and no other item's clips play.
#ifndef AMBLE_SEARCH_ITEM_FRAMES_H
#define AMBLE_SEARCH_ITEM_FRAMES_H

#include "rig/binding.h"

typedef enum ItemFrame {
    FRAME_AS_TAGGED,
    FRAME_OWN,   ///< The item's, and open to a search.
    FRAME_HIDDEN ///< Another item's, or a plain one that the item replaces.
} ItemFrame;

/// An ItemFrame for each of the pack's frames, in the order of its roots. The empty name is no item. The
/// allocator is a Region's, which frees them. Returns NULL if memory runs out.
const uint8_t *item_frames_find(const RigBinding *rig, const char *item, const amble_allocator *allocator,
                                amble_error *error);

/// The tags by which a frame goes into databases. An item's clips are few, so a sparse search has them all.
static inline uint32_t item_frame_tags(ItemFrame frame, uint32_t tags)
{
    if (frame == FRAME_OWN)
        return (tags & ~(uint32_t)(TAG_BLOCKED | TAG_FILLER)) | TAG_SPARSE;
    return frame == FRAME_HIDDEN ? tags | TAG_BLOCKED : tags;
}

#endif
