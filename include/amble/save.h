/// Saved games: a character's gameplay state, with its clips and modules by name. A save loads after the pack
/// has been baked again, with any controller, and in every later release. docs/saves.md is the guide.
///
/// Call these between ticks, on any thread that has the character to itself.
#ifndef AMBLE_SAVE_H
#define AMBLE_SAVE_H

#include <amble/amble.h>

/// What a character was using that its new archetype lacks, and what became of it.
enum {
    AMBLE_LOST_CLIP = 0,    ///< Its montage has stopped, its interaction has failed, or its action has ended.
    AMBLE_LOST_SECTION = 1, ///< Its montage has stopped or, if it was still to come, ends before it.
    AMBLE_LOST_MASK = 2,    ///< Its montage has stopped.
    AMBLE_LOST_OVERLAY = 3, ///< The default overlay has taken its place.
    AMBLE_LOST_ITEM = 4,    ///< The action that had the item's clips has ended, or gets up with plain ones.
    AMBLE_LOST_NOTIFY = 5,  ///< An event that was waiting for the end of the tick is not given.
    AMBLE_LOST_MODULE = 6   ///< It is gone, or cannot take its state. If it had the character, it has let go.
};

enum {
    AMBLE_MAX_LOSSES = 32
};

typedef struct amble_loss {
    uint32_t kind; ///< An AMBLE_LOST_ value.
    char name[92]; ///< Cut to fit. A section's is "clip/section".
} amble_loss;

typedef struct amble_losses {
    uint32_t size;
    uint32_t count; ///< Each thing is listed once. Any past AMBLE_MAX_LOSSES are left out.
    amble_loss list[AMBLE_MAX_LOSSES];
} amble_losses;

/// Returns the save's size in bytes, and writes it only if it fits in `capacity`. The buffer may have any
/// alignment, or be NULL to ask for the size, which changes from tick to tick. It does not allocate.
AMBLE_API size_t amble_save_write(const amble_archetype *archetype, const amble_character *character,
                                  void *buffer, size_t capacity);

/// Replaces a character with a saved one, but for its level of detail and its seed. Its next pose is made
/// afresh, with no blend from the last. `losses`, which may be NULL, is told what could not be found.
///
/// A save that is cut short, corrupt or out of range is refused, and the character is then as it was. The
/// call allocates from the archetype's allocator, and frees all before it returns.
AMBLE_API bool amble_save_load(const amble_archetype *archetype, amble_character *character, const void *save,
                               size_t size, amble_losses *losses, amble_error *error);

#endif
