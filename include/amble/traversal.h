/// Mantles, vaults, hurdles and rolls. With amble_move or amble_tick they need nothing from here: the jump
/// and roll buttons start them. This is for prompts, for your own rules, and for a host with its own mover.
/// Call these between a character's ticks, on its thread.
#ifndef AMBLE_TRAVERSAL_H
#define AMBLE_TRAVERSAL_H

#include <amble/amble.h>

enum {
    AMBLE_TRAVERSAL_NONE = 0,
    AMBLE_TRAVERSAL_MANTLE = 1, ///< From the ground onto the top.
    AMBLE_TRAVERSAL_CATCH = 2,  ///< From the air onto the top.
    AMBLE_TRAVERSAL_VAULT = 3,  ///< Over, into a fall.
    AMBLE_TRAVERSAL_HURDLE = 4, ///< Over, to a floor beyond.
};

/// Why there is no traversal. Later releases may add reasons.
enum {
    AMBLE_REFUSAL_NONE = 0,
    AMBLE_REFUSAL_NO_WALL = 1,
    AMBLE_REFUSAL_GLANCING = 2,
    AMBLE_REFUSAL_TOO_LOW = 3,
    AMBLE_REFUSAL_TOO_HIGH = 4,
    AMBLE_REFUSAL_TOO_STEEP = 5,
    AMBLE_REFUSAL_TOO_NARROW = 6,
    AMBLE_REFUSAL_NO_RULE = 7,
    AMBLE_REFUSAL_NO_CLIP = 8,
    AMBLE_REFUSAL_PATH_BLOCKED = 9,
    AMBLE_REFUSAL_NO_ROOM = 10,
    AMBLE_REFUSAL_BUSY = 11,
    AMBLE_REFUSAL_LEDGE_LOST = 12, ///< It began, and then the ledge went or something came in the way.
};

/// What is ahead of a character. The measurements are 0 if it was refused before they were taken.
typedef struct amble_obstacle {
    uint32_t size;
    uint32_t kind;    ///< An AMBLE_TRAVERSAL_ value.
    uint32_t refusal; ///< An AMBLE_REFUSAL_ value.
    uint32_t body;    ///< The collision body.
    const char *text; ///< The kind or the refusal in a few words of English. Static.
    double edge[3];   ///< On the near edge of its top.
    double target[3]; ///< Where the bottom of the capsule is when the traversal ends.
    float yaw;        ///< Facing into it.
    float height;     ///< The edge's height above the capsule's bottom at the start.
    float depth;      ///< The top's depth, which is measured up to 1.2 m.
} amble_obstacle;

/// What a jump would do now with this input, as for a prompt. Changes nothing. Returns false for a refusal.
AMBLE_API bool amble_traversal_find(const amble_context *context, const amble_character *character,
                                    const amble_input *input, amble_obstacle *obstacle);

/// What came of the last jump or catch. During a traversal, its positions follow the obstacle.
AMBLE_API void amble_traversal_read(const amble_character *character, amble_obstacle *obstacle);

/// One row of the chooser. Each range is a least and a greatest value, and a greatest of 0 is no limit.
typedef struct amble_traversal_rule {
    uint32_t size;
    uint32_t kind;    ///< An AMBLE_TRAVERSAL_ value.
    const char *role; ///< Offers the clips with this role or a variant of it, as "traverse.mantle" does.
    float height[2];
    float depth[2];
    float speed[2]; ///< Toward the obstacle.
} amble_traversal_rule;

/// Replaces an archetype's chooser, between ticks, with up to 16 rules, which are copied. The first that fits
/// and has a clear path wins. NULL restores the default. A bad rule changes nothing and returns false.
AMBLE_API bool amble_traversal_set_rules(amble_archetype *archetype, const amble_traversal_rule *rules,
                                         uint32_t count, amble_error *error);

/// For a host with its own mover: call it first in each tick. It starts and runs actions. If it returns true,
/// it has made this tick's move: put your capsule where amble_character_motion says, and skip your mover and
/// amble_follow. If it returns false, run both as usual.
AMBLE_API bool amble_act(const amble_context *context, amble_character *character, const amble_input *input);

#endif
