/// Looking inside a character: lines to draw, and the clips that are playing.
/// Call these between the character's ticks. Give each thread a buffer of its own.
#ifndef AMBLE_DEBUG_H
#define AMBLE_DEBUG_H

#include <amble/amble.h>

/// Bits of amble_debug.views.
enum {
    AMBLE_VIEW_CAPSULE = 1 << 0,
    AMBLE_VIEW_TRAJECTORY = 1 << 1,
    AMBLE_VIEW_FEET = 1 << 2,      ///< Foot locks and ground probes.
    AMBLE_VIEW_TRAVERSAL = 1 << 3, ///< The last ledge that was found, and the way over it.
    AMBLE_VIEW_BALANCE = 1 << 4,   ///< The centre of mass, the support that it needs, and planned footholds.
    AMBLE_VIEW_IK = 1 << 5,        ///< The targets of looks and reaches, and how near the body gets to them.
    AMBLE_VIEW_MODULES = 1 << 6,   ///< What a game's own modules draw.
};

typedef struct amble_line {
    double from[3];
    double to[3];
    uint32_t color; ///< 0xRRGGBB.
} amble_line;

/// The host's buffer of world-space lines. Ticks append to it, and drop what does not fit.
struct amble_debug {
    uint32_t size;
    uint32_t views; ///< AMBLE_VIEW_ bits.
    amble_line *lines;
    uint32_t line_capacity;
    uint32_t line_count; ///< Set it to 0 to start a frame.
};

/// Where a controller's state machine is. The strings are static, and empty where there is nothing to tell.
typedef struct amble_state {
    uint32_t size;
    float time; ///< Seconds in this state.
    const char *name;
    const char *previous;
    const char *reason; ///< Why it left the previous state.
} amble_state;

/// The matching controller has no states; see <amble/matching.h>.
AMBLE_API void amble_character_state(const amble_archetype *archetype, const amble_character *character,
                                     amble_state *state);

/// One clip's part in the last tick's pose.
typedef struct amble_playing {
    uint32_t size;
    uint32_t clip; ///< Its index in the pack.
    float time;
    float rate;
    float weight;
    const char *label; ///< What plays it, such as a database's name. Lives as long as the archetype.
} amble_playing;

/// Reads the playing clip at an index, newest first. Returns false past the last.
AMBLE_API bool amble_character_playing(const amble_archetype *archetype, const amble_character *character,
                                       uint32_t index, amble_playing *playing);

/// The overlay's bone mask weight on a joint in the last tick, from 0 to 1.
AMBLE_API float amble_character_overlay_weight(const amble_archetype *archetype,
                                               const amble_character *character, uint32_t joint);

#endif
