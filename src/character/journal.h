/// The journal: the calls that the game has made on a character since its last tick call.
///
/// Most of those calls have no context, and a character holds no pointer, so they wait in the character until
/// a recorder takes them. A tick call with no recorder closes the journal, and nothing is then noted. It is
/// not state: hashes and snapshots leave it out. Its bytes go into recordings as they are.
#ifndef AMBLE_CHARACTER_JOURNAL_H
#define AMBLE_CHARACTER_JOURNAL_H

#include <amble/hit.h>
#include <amble/ik.h>
#include <amble/interaction.h>
#include <amble/montage.h>
#include <amble/ragdoll.h>

#include <string.h>

enum {
    JOURNAL_ROOM = 253
};

typedef struct Journal {
    uint8_t bytes[JOURNAL_ROOM];
    uint8_t used;
    bool is_closed;
    uint8_t unused;
} Journal;

/// Recordings store these numbers, so new ones go at the end.
typedef enum GameCallNumber {
    GAME_CREATE,
    GAME_SET_SEED,
    GAME_SET_DETAIL,
    GAME_TELEPORT,
    GAME_PLAY,
    GAME_STOP,
    GAME_QUEUE,
    GAME_SEEK,
    GAME_SET_RATE,
    GAME_WARP,
    GAME_LAUNCH,
    GAME_SET_SPEED_SCALE,
    GAME_GO_TO,
    GAME_END_PATH,
    GAME_AVOID,
    GAME_INTERACT,
    GAME_BEGIN_INTERACTION,
    GAME_HIT,
    GAME_LOOK,
    GAME_END_LOOK,
    GAME_REACH,
    GAME_END_REACH,
    GAME_SET_POWER,
    // What these were given is too large for the journal, and is recorded as state.
    GAME_WRITE_RAGDOLL,
    GAME_RESTORE,
    GAME_RESTORE_GAMEPLAY,
    GAME_LOAD,
    GAME_RELOAD,
    GAME_CALL_COUNT
} GameCallNumber;

/// One call, with its arguments. GAME_CALLS says which it has.
typedef struct GameCall {
    GameCallNumber number;
    uint32_t index; ///< A slot, a hand, a level, a seed or a count of ticks.
    float value;
    float vector[3];
    const char *after;
    amble_path path;
    union {
        amble_placement placement;
        amble_montage montage;
        amble_warp warp;
        amble_launch launch;
        amble_interaction interaction;
        amble_impulse impulse;
        amble_look look;
        amble_reach reach;
        amble_ragdoll_power power;
    };
} GameCall;

typedef enum ParameterType {
    PARAMETER_INTEGER,
    PARAMETER_FLOATS,
    PARAMETER_DOUBLES,
    PARAMETER_TEXT,
    PARAMETER_CLIP,   ///< An index in the call, and a name in the journal.
    PARAMETER_POINTS, ///< Those of the call's path.
    PARAMETER_CLIPS   ///< Those of the call's interaction.
} ParameterType;

typedef struct Parameter {
    const char *name;
    uint8_t type;   ///< A ParameterType.
    uint8_t offset; ///< In a GameCall.
    uint8_t size;   ///< Likewise.
} Parameter;

typedef struct Signature {
    const char *name;            ///< The public function's.
    const Parameter *parameters; ///< Up to 16, ended by one with no name. New ones go at the end.
} Signature;

extern const Signature GAME_CALLS[GAME_CALL_COUNT];

/// Whether the call gives it. One that is zero is left out of the journal, unless it is a clip.
bool parameter_is_given(const Parameter *parameter, const GameCall *call);

/// Notes a call that has succeeded. The pack is needed only for clips. If the arguments do not fit, only the
/// call's number is noted, and if that does not fit, nothing. A recorder then still finds what the call did
/// to the gameplay state.
void journal_add(Journal *journal, const amble_pack *pack, const GameCall *given);

/// `NOTE_CALL(character, NULL, GAME_STOP, .index = slot);` is journal_add, unless the journal is closed.
#define NOTE_CALL(character, pack, ...) \
    ((character)->journal.is_closed     \
         ? (void)0                      \
         : journal_add(&(character)->journal, pack, &(GameCall){.number = __VA_ARGS__}))

/// Both empty it.
static inline void journal_open(Journal *journal)
{
    *journal = (Journal){0};
}

static inline void journal_close(Journal *journal)
{
    if (!journal->is_closed)
        *journal = (Journal){.is_closed = true};
}

static inline bool journal_starts_with(const Journal *journal, GameCallNumber number)
{
    return journal->used > 0 && journal->bytes[0] == number;
}

/// A call that has been read back. Its strings lie in the bytes that were read.
typedef struct JournalEntry {
    GameCall call;
    bool has_arguments; ///< They fitted in the journal, and are well formed.
    bool lacks_clip;    ///< The pack has no clip of one of those names.
    const char *clip_names[AMBLE_INTERACTION_MAX_CLIPS];
    double points[AMBLE_PATH_MAX_POINTS][3];
    amble_interaction_clip clips[AMBLE_INTERACTION_MAX_CLIPS];
} JournalEntry;

/// Reads the call at `*next`, and moves that past it. The bytes are not trusted, and calls that this release
/// does not know are skipped. Returns false at `end`.
bool journal_read(const uint8_t **next, const uint8_t *end, const amble_pack *pack, JournalEntry *entry);

#endif
