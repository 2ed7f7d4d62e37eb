/// The clips of one item, found by their roles. All of an item's difference from another is here.
#ifndef AMBLE_CONTROLLERS_CLIP_SET_H
#define AMBLE_CONTROLLERS_CLIP_SET_H

#include "pack/pack.h"

/// In opposite pairs.
typedef enum Cardinal {
    CARDINAL_FORWARD,
    CARDINAL_BACKWARD,
    CARDINAL_LEFT,
    CARDINAL_RIGHT,
    CARDINAL_COUNT
} Cardinal;

typedef enum Tread {
    TREAD_WALK,
    TREAD_RUN,
    TREAD_SPRINT,
    TREAD_CROUCH,
    TREAD_COUNT
} Tread;

enum {
    TURN_STEPS = 4, ///< Of 45 degrees, up to a half turn.
    MAX_BREAKS = 4
};

/// A clip for each foot. They are the same if there is only one, and NO_CLIP if there is none.
typedef struct FootClips {
    int32_t clips[SIDE_COUNT];
} FootClips;

typedef struct TreadClips {
    int32_t cycles[CARDINAL_COUNT];
    int32_t backing[SIDE_COUNT]; ///< Sideways cycles with the hips turned away from the travel.
    FootClips starts[CARDINAL_COUNT];
    FootClips stops[CARDINAL_COUNT];
    FootClips pivots[CARDINAL_COUNT]; ///< By the way that they enter.
    FootClips turning_starts[SIDE_COUNT][TURN_STEPS];
    FootClips corners[SIDE_COUNT][TURN_STEPS];
    FootClips jump;
} TreadClips;

typedef struct StanceClips {
    int32_t idle;
    int32_t entry; ///< From the other stance.
    int32_t turns[SIDE_COUNT];
    int32_t half_turns[SIDE_COUNT];
} StanceClips;

typedef struct ClipSet {
    TreadClips treads[TREAD_COUNT];
    StanceClips stances[2]; ///< Standing and crouched.
    int32_t breaks[MAX_BREAKS];
    int break_count;
    FootClips standing_jump;
    FootClips rise;
    FootClips apex;
    int32_t fall;
    int32_t flail;
    int32_t approach; ///< The legs reaching for the ground.
    int32_t recovery;
    int32_t heavy_recovery;
} ClipSet;

/// For each role, takes the item's own clip, else the plain one, else that of a neighbouring gait.
/// An empty item has only plain clips.
void clip_set_find(ClipSet *set, const amble_pack *pack, const char *item);

#endif
