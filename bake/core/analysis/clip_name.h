/// Reading what a clip's name says about it: `Walk`, `run_fwd`, `Strafe Left`, `Locomotion--Run_N`.
#ifndef AMBLE_CORE_ANALYSIS_CLIP_NAME_H
#define AMBLE_CORE_ANALYSIS_CLIP_NAME_H

#include "pack/role.h"

/// The kinds of word that a name can hold.
enum {
    SAYS_IDLE = 1 << 0,
    SAYS_STAND = 1 << 1,
    SAYS_WALK = 1 << 2,
    SAYS_JOG = 1 << 3,
    SAYS_RUN = 1 << 4,
    SAYS_SPRINT = 1 << 5,
    SAYS_CROUCH = 1 << 6,
    SAYS_SNEAK = 1 << 7, ///< A crouch, if the body is low.
    SAYS_STRAFE = 1 << 8,
    SAYS_START = 1 << 9,
    SAYS_STOP = 1 << 10,
    SAYS_PIVOT = 1 << 11,
    SAYS_TURN = 1 << 12,
    SAYS_TO = 1 << 13, ///< As in "Idle to Run".
    SAYS_JUMP = 1 << 14,
    SAYS_FALL = 1 << 15,
    SAYS_LAND = 1 << 16,
    SAYS_ROLL = 1 << 17,
    SAYS_BREAK = 1 << 18,
    SAYS_DOWN = 1 << 19,
    SAYS_HEAVY = 1 << 20,
    SAYS_LOOP = 1 << 21,
    SAYS_GESTURE = 1 << 22,  ///< Something else, that happens once: an attack, a death.
    SAYS_ACTIVITY = 1 << 23, ///< Something else, that goes on: swimming, sitting.
    SAYS_ITEM = 1 << 24,     ///< Something that is held.
    SAYS_ACCENT = 1 << 25,
    SAYS_TRANSITION = 1 << 26, ///< A step on the spot, if it says no more.
    SAYS_QUICK = 1 << 27,
    SAYS_IMPULSE = 1 << 28,
    SAYS_TRAVERSAL = 1 << 29,
    SAYS_AFTER = 1 << 30,

    SAYS_GAIT = SAYS_WALK | SAYS_JOG | SAYS_RUN | SAYS_SPRINT | SAYS_SNEAK | SAYS_STRAFE,
    SAYS_CHANGE = SAYS_START | SAYS_STOP | SAYS_PIVOT | SAYS_TURN | SAYS_TO,
    SAYS_AIR = SAYS_JUMP | SAYS_FALL | SAYS_LAND,
    SAYS_OTHER = SAYS_GESTURE | SAYS_ACTIVITY,
    /// A clip with one of these is less plain than one without, as with a word that is not known.
    SAYS_SPECIAL = SAYS_ACCENT | SAYS_TRANSITION | SAYS_QUICK | SAYS_IMPULSE,
    SAYS_LOCOMOTION = SAYS_IDLE | SAYS_STAND | SAYS_GAIT | SAYS_CROUCH | SAYS_CHANGE | SAYS_AIR | SAYS_ROLL
};

enum {
    NAME_WORD_SIZE = 24
};

typedef struct ClipName {
    uint32_t says; ///< SAYS_ bits.
    float left;    ///< 1 if it says left and -1 for right. A lone letter counts, so check it by the motion.
    float forward; ///< 1 if it says forward and -1 for backward.
    float degrees; ///< A number that could be the angle of a turn, or 0.
    int unknown_words;          ///< Such as "formal" or "zombie". The fewer, the plainer the clip.
    char other[NAME_WORD_SIZE]; ///< The word behind SAYS_OTHER.
} ClipName;

/// Reads a name, whose words are separated by case, digits or punctuation. What stands before a "|" is an
/// armature's name.
ClipName clip_name_read(const char *text);

/// Whether a name has one of some words, which are in lower case and separated by spaces.
bool clip_name_has(const char *name, const char *words);

/// Whether an exporter gave the name and not a person: "mixamo.com", "Take 001", "Armature|Action".
bool clip_name_is_generic(const char *name);

#endif
