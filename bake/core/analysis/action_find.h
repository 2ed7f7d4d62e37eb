/// Finding the traversals and rolls in a take of capture, and the climbing that no action can play.
#ifndef AMBLE_CORE_ANALYSIS_ACTION_FIND_H
#define AMBLE_CORE_ANALYSIS_ACTION_FIND_H

#include "core/rig/rig.h"

typedef struct FoundAction {
    int first; ///< Its frames, inclusive, with a step on either side.
    int last;
    const char *role; ///< Such as "traverse.hurdle.run"; NULL if it can have none.
    const char
        *description;   ///< For the report: what the body does and, with no role, why that does not serve.
    const char *remedy; ///< With no role: what would serve.
    Side foot;          ///< The foot that it leaves the ground from.
    float cost;         ///< Of several with one role, the lowest suits it best.
    bool is_leap;       ///< It is also a plain jump, which motion matching may use.
} FoundAction;

typedef struct FoundActions {
    FoundAction *list;
    int count;
} FoundActions;

/// Looks only at the poses. Plain jumps and hops, crawling and lying down are none of these.
FoundActions actions_find(Arena *arena, const Take *take);

/// Keeps motion matching, and the cutting of starts and stops, out of their frames.
void actions_block(FoundActions actions, Take *take);

#endif
