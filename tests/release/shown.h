/// What a character shows in one tick: as release 1.0 noted it beside a recording, or as a replay has it.
#ifndef AMBLE_TESTS_RELEASE_SHOWN_H
#define AMBLE_TESTS_RELEASE_SHOWN_H

#include "support/program.h"

#include <amble/recording.h>

enum {
    SHOWN_SLOTS = 2,
    SHOWN_JOINTS = 6, ///< The hips, the head, the left and right hand, and the left and right foot.
    SHOWN_FIRST_HAND = 2,
    SHOWN_FIRST_FOOT = 4
};

typedef struct ShownClip {
    bool plays;
    int clip;
    float time;
    float weight; ///< A montage's.
} ShownClip;

typedef struct Shown {
    uint32_t mode;
    Vec3 position;
    uint32_t kind;    ///< Of the traversal, in that mode.
    uint32_t overlay; ///< 0 if nothing is held.
    ShownClip action;
    ShownClip montages[SHOWN_SLOTS];
    char notifies[128]; ///< Each name has a space after it.
    bool has_joints;
    Vec3 joints[SHOWN_JOINTS]; ///< In model space.
} Shown;

/// Reads a file that maker/game.c wrote, and gives the number of its ticks.
Shown *shown_read(Arena *arena, const char *path, int *count);

/// Seeks to a tick, which must succeed.
Shown shown_in_replay(amble_replay *replay, const amble_pack *pack, uint32_t tick);

#endif
