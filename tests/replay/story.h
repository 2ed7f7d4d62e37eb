/// A small game that makes every call that a recorder must keep, and notes what it saw in each tick.
#ifndef AMBLE_TESTS_REPLAY_STORY_H
#define AMBLE_TESTS_REPLAY_STORY_H

#include "math/matrix.h"
#include "support/program.h"

#include <amble/module.h>
#include <amble/recording.h>

/// It has the actions' clips, and "slam", "lunge" and "wave" for montages.
#define STORY_PACK (AMBLE_SOURCE "/tests/release/2/story.amble")

enum {
    MOST_STORY_TICKS = 700
};

/// What a player would see of a tick.
typedef struct Sight {
    uint64_t hash;
    uint32_t mode;
    Vec3 position;
    Vec3 head; ///< These two are from the capsule, and are zero with no bones.
    Vec3 hand;
    float slack;    ///< Metres by which they may differ besides, since a retraced pose is not rolled back.
    char story[96]; ///< The montages' clips, their events, the run's speed and the game's module's state.
} Sight;

typedef struct Story {
    Bytes file;
    int tick_count;
    Sight sights[MOST_STORY_TICKS];
} Story;

extern const amble_module *const STORY_MODULE;

const Story *story_record(Arena *arena, const amble_pack *pack);

Sight story_look(const amble_archetype *archetype, const amble_character *character, const Matrix *models);

/// Seeks to a tick, which must succeed.
Sight story_seek(amble_replay *replay, int tick, amble_moment *moment);

/// Plays a whole recording, which must show the story: the head and the hand within `tolerance` metres, and
/// all else exactly. Returns how many of its ticks were exact.
int story_check(const Story *story, const amble_pack *pack, Bytes file, float tolerance);

/// Checks that the story has each action that it is meant to have.
void story_check_modes(const Story *story);

/// A copy of a recording that claims to be of another release.
Bytes recording_disowned(Arena *arena, Bytes file);

#endif
