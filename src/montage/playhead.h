/// A montage's position in its clip, and its way on through sections and loops. It knows nothing of weights.
#ifndef AMBLE_MONTAGE_PLAYHEAD_H
#define AMBLE_MONTAGE_PLAYHEAD_H

#include "montage/motion_warp.h"
#include "pack/montage_data.h"

enum {
    /// A tick passes the end of a section or of a loop at most this often, and the rest of its time is lost.
    MAX_JUMPS = 256
};

typedef struct Playhead {
    int32_t clip;
    float time;
    int32_t section; ///< Among the pack's; NO_SECTION for the whole clip.
    int32_t next;    ///< The section that follows, or NO_SECTION.
    uint32_t ending; ///< An AMBLE_ENDING_ value.
} Playhead;

/// The part of the clip that it is playing.
Window playhead_span(const Playhead *playhead, const amble_pack *pack);

/// Moves to a time from the start of a section, or of the whole clip, and takes that section's successor.
void playhead_enter(Playhead *playhead, const amble_pack *pack, int section, float time);

/// Whether it stops at the end of its span.
bool playhead_is_on_last_span(const Playhead *playhead, const amble_pack *pack);

/// Why a step ended.
typedef enum StepEnd {
    STEP_OUT_OF_TIME,
    STEP_JUMPED, ///< It came to the end of its span, and is now at the start of the next.
    STEP_FINISHED
} StepEnd;

/// Plays as much of `*seconds` as the span has room for, takes that off, and says what it has played.
StepEnd playhead_step(Playhead *playhead, const amble_pack *pack, float *seconds, Window *played);

/// Plays on through sections and loops, and says how the last step ended.
StepEnd playhead_advance(Playhead *playhead, const amble_pack *pack, float seconds);

#endif
