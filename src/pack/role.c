#include "pack/role.h"

#include <stdio.h>

#define BOTH_SIDES(left) (3u << (left))

enum {
    NO_GAIT = 1 << GAIT_NONE,
    STAND = 1 << GAIT_STAND,
    WALK = 1 << GAIT_WALK,
    RUN = 1 << GAIT_RUN,
    SPRINT = 1 << GAIT_SPRINT,
    CROUCH = 1 << GAIT_CROUCH,

    NO_DIRECTION = 1 << DIRECTION_NONE,
    FORWARD = 1 << DIRECTION_FORWARD,
    CARDINALS = FORWARD | 1 << DIRECTION_BACKWARD | BOTH_SIDES(DIRECTION_LEFT),
    DIAGONALS = BOTH_SIDES(DIRECTION_FORWARD_LEFT) | BOTH_SIDES(DIRECTION_BACKWARD_LEFT),
    BY_20 = BOTH_SIDES(DIRECTION_LEFT_20),
    BY_45 = BOTH_SIDES(DIRECTION_LEFT_45),
    BY_90 = BOTH_SIDES(DIRECTION_LEFT_90),
    BY_180 = BOTH_SIDES(DIRECTION_LEFT_180),
    SHARPLY = BY_90 | BOTH_SIDES(DIRECTION_LEFT_135) | BY_180,
    ARCS = BY_45 | BOTH_SIDES(DIRECTION_LEFT_60) | BY_90 | BOTH_SIDES(DIRECTION_LEFT_120),

    M = PLAYED_BY_MATCHING,
    L = PLAYED_BY_LAYERED,
    D = PLAYED_BY_DISTANCE,
    ACTIONS = PLAYED_BY_ACTIONS,
    MODIFIERS = PLAYED_BY_MODIFIERS,
};

// clang-format off
#define FOR_GAMES(name, ...) {name, NO_GAIT, NO_DIRECTION, SUFFIX_NONE, PLAYED_BY_GAMES, __VA_ARGS__, .single = true}

const RoleRow ROLE_TABLE[ROLE_KINDS] = {
    [ROLE_IDLE] = {"idle", STAND | CROUCH, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_STAYS, .loops = true},
    [ROLE_BREAK] = {"break", STAND, NO_DIRECTION, SUFFIX_ANY, D, .root = ROOT_STAYS},
    [ROLE_CROUCH_ENTER] = {"enter", CROUCH, NO_DIRECTION, SUFFIX_NONE, L | D, .root = ROOT_STAYS},
    [ROLE_CROUCH_EXIT] = {"exit", CROUCH, NO_DIRECTION, SUFFIX_NONE, L | D, .root = ROOT_STAYS},
    [ROLE_TURN] = {"turn", STAND | CROUCH, BY_90, SUFFIX_NONE, M | L | D, .root = ROOT_TURNS},
    [ROLE_HALF_TURN] = {"turn", STAND | CROUCH, BY_180, SUFFIX_NONE, M | L | D, .root = ROOT_TURNS},
    [ROLE_ROTATE] = {"rotate", STAND | CROUCH, BY_90, SUFFIX_NONE, L, .root = ROOT_TURNS},
    [ROLE_CYCLE] = {"cycle", WALK | RUN | CROUCH, CARDINALS | DIAGONALS, SUFFIX_SPEED, M | L | D,
        ROOT_TRAVELS, .loops = true},
    [ROLE_SPRINT_CYCLE] = {"cycle", SPRINT, FORWARD, SUFFIX_SPEED, M | L | D, ROOT_TRAVELS, .loops = true},
    [ROLE_SPRINT_IMPULSE] = {"impulse", SPRINT, NO_DIRECTION, SUFFIX_NONE, L, ROOT_TRAVELS, .loops = true},
    [ROLE_BACKING_CYCLE] = {"cycle", WALK | RUN | CROUCH, BOTH_SIDES(DIRECTION_LEFT_BACKING), SUFFIX_NONE,
        L, ROOT_TRAVELS, .loops = true},
    [ROLE_ARC] = {"arc", WALK | RUN | SPRINT | CROUCH, ARCS, SUFFIX_NONE, M, ROOT_TRAVELS, .loops = true},
    [ROLE_START] = {"start", WALK | RUN | CROUCH, CARDINALS, SUFFIX_FOOT, M | D, .root = ROOT_TRAVELS},
    [ROLE_TURNING_START] = {"start", WALK | RUN, BY_45 | SHARPLY, SUFFIX_FOOT, M | D, .root = ROOT_TRAVELS},
    [ROLE_VEERING_START] = {"start", WALK | RUN, BY_20, SUFFIX_FOOT, M, .root = ROOT_TRAVELS},
    [ROLE_STOP] = {"stop", WALK | RUN | CROUCH, CARDINALS, SUFFIX_FOOT, M | L | D, .root = ROOT_TRAVELS},
    [ROLE_SPRINT_START] = {"start", SPRINT, FORWARD, SUFFIX_FOOT, M | D, .root = ROOT_TRAVELS},
    [ROLE_SPRINT_STOP] = {"stop", SPRINT, FORWARD, SUFFIX_FOOT, M | L | D, .root = ROOT_TRAVELS},
    [ROLE_PIVOT] = {"pivot", WALK | RUN | CROUCH, CARDINALS, SUFFIX_FOOT, M | D, .root = ROOT_TRAVELS},
    [ROLE_CORNER] = {"corner", WALK | RUN, SHARPLY, SUFFIX_FOOT, M | D, .root = ROOT_TRAVELS},
    [ROLE_SHALLOW_CORNER] = {"corner", WALK | RUN, BY_20 | BY_45, SUFFIX_FOOT, M, .root = ROOT_TRAVELS},
    [ROLE_SHIFT_UP] = {"shift.run", WALK, NO_DIRECTION, SUFFIX_FOOT, M, .root = ROOT_TRAVELS},
    [ROLE_SHIFT_DOWN] = {"shift.walk", RUN, NO_DIRECTION, SUFFIX_FOOT, M, .root = ROOT_TRAVELS},
    [ROLE_TAP] = {"tap", WALK | RUN, FORWARD, SUFFIX_FOOT, M, .root = ROOT_TRAVELS},
    [ROLE_ACCENT] = {"accent", RUN, CARDINALS, SUFFIX_NONE, L, ROOT_STAYS, .additive = true},
    [ROLE_SPRINT_ACCENT] = {"accent", SPRINT, NO_DIRECTION, SUFFIX_NONE, L, ROOT_STAYS, .additive = true},
    [ROLE_STEP] = {"step", STAND | CROUCH, NO_DIRECTION, SUFFIX_FOOT, L, ROOT_STAYS, .additive = true},
    [ROLE_QUICK_STOP] = {"quick_stop", STAND | CROUCH, NO_DIRECTION, SUFFIX_FOOT, L, ROOT_STAYS,
        .additive = true},
    [ROLE_JUMP] = {"jump", STAND | WALK | RUN, NO_DIRECTION, SUFFIX_FOOT, M | L | D, .root = ROOT_FLIES},
    [ROLE_RISE] = {"air.rise", NO_GAIT, NO_DIRECTION, SUFFIX_FOOT, M | L | D, ROOT_FLIES, .loops = true},
    [ROLE_APEX] = {"air.apex", NO_GAIT, NO_DIRECTION, SUFFIX_FOOT, D, .root = ROOT_FLIES},
    [ROLE_FALL] = {"air.fall", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_FLIES, .loops = true},
    [ROLE_FAST_FALL] = {"air.fast_fall", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, L, ROOT_FLIES, .loops = true},
    [ROLE_FLAIL] = {"air.flail", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, L, ROOT_FLIES, .loops = true},
    [ROLE_APPROACH] = {"air.land", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, D, .root = ROOT_FLIES},
    [ROLE_LANDING] = {"land", STAND, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_STAYS, .additive = true},
    [ROLE_LIGHT_LANDING] = {"land.light", STAND, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_STAYS,
        .additive = true},
    [ROLE_HEAVY_LANDING] = {"land.heavy", STAND, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_STAYS,
        .additive = true},
    [ROLE_MOVING_LANDING] = {"land", WALK | RUN, FORWARD, SUFFIX_FOOT, M, .root = ROOT_TRAVELS},
    [ROLE_TRAVERSAL_EXIT] = {"after_traversal", WALK | RUN, NO_DIRECTION, SUFFIX_FOOT, M, .root = ROOT_TRAVELS},
    [ROLE_MANTLE] = {"traverse.mantle", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, .root = ROOT_OBSTACLE},
    [ROLE_CATCH] = {"traverse.catch", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, .root = ROOT_OBSTACLE},
    [ROLE_VAULT] = {"traverse.vault", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, .root = ROOT_OBSTACLE},
    [ROLE_HURDLE] = {"traverse.hurdle", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, .root = ROOT_OBSTACLE},
    [ROLE_ROLL] = {"roll", NO_GAIT, NO_DIRECTION, SUFFIX_FOOT, ACTIONS, ROOT_TRAVELS, .single = true},
    [ROLE_SLIDE_ENTER] = {"slide.enter", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, ACTIONS, ROOT_STAYS, .single = true},
    [ROLE_SLIDE_LOOP] = {"slide.loop", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, ACTIONS, ROOT_STAYS, .loops = true,
        .single = true},
    [ROLE_SLIDE_EXIT] = {"slide.exit", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, ACTIONS, ROOT_AS_MADE, .single = true},
    [ROLE_GET_UP_FRONT] = {"getup.front", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, ACTIONS, ROOT_STAYS,
        .single = true},
    [ROLE_GET_UP_BACK] = {"getup.back", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, ACTIONS, ROOT_STAYS,
        .single = true},
    [ROLE_POSE] = {"pose", STAND | CROUCH, NO_DIRECTION, SUFFIX_NONE, L | D, ROOT_STAYS, .single = true},
    [ROLE_LEAN] = {"lean", STAND, CARDINALS, SUFFIX_NONE, MODIFIERS, ROOT_STAYS, .single = true},
    [ROLE_AIM] = {"aim", STAND | CROUCH, NO_DIRECTION, SUFFIX_ANY, MODIFIERS, ROOT_STAYS, .single = true},
    [ROLE_LOOK] = {"look", STAND | CROUCH, NO_DIRECTION, SUFFIX_ANY, MODIFIERS, ROOT_STAYS, .single = true},
    [ROLE_LADDER_MOUNT] = FOR_GAMES("ladder_mount", ROOT_AS_MADE),
    [ROLE_LADDER_CLIMB] = FOR_GAMES("ladder_climb", ROOT_CLIMBS, .loops = true),
    [ROLE_LADDER_TOP] = FOR_GAMES("ladder_top", ROOT_CLIMBS),
    [ROLE_LADDER_TOP_MIRRORED] = FOR_GAMES("ladder_top_mirrored", ROOT_CLIMBS),
    [ROLE_SWIM_IDLE] = FOR_GAMES("swim_idle", ROOT_FLOATS, .loops = true),
    [ROLE_SWIM_FORWARD] = FOR_GAMES("swim_forward", ROOT_FLOATS, .loops = true),
    [ROLE_SIT_DOWN] = FOR_GAMES("sit_down", ROOT_AS_MADE),
    [ROLE_SIT_DOWN_LEFT] = FOR_GAMES("sit_down_left", ROOT_AS_MADE),
    [ROLE_SIT_DOWN_RIGHT] = FOR_GAMES("sit_down_right", ROOT_AS_MADE),
    [ROLE_SIT_IDLE] = FOR_GAMES("sit_idle", ROOT_STAYS, .loops = true),
    [ROLE_STAND_UP] = FOR_GAMES("stand_up", ROOT_AS_MADE),
    [ROLE_PULL_LEVER] = FOR_GAMES("pull_lever", ROOT_AS_MADE),
    [ROLE_PULL_LEVER_LEFT] = FOR_GAMES("pull_lever_left", ROOT_AS_MADE),
    [ROLE_HANDSHAKE] = FOR_GAMES("handshake", ROOT_AS_MADE),
};

static const char *const DIRECTION_NAMES[DIRECTION_COUNT] = {
    "", "forward", "backward", "left", "right", "forward_left", "forward_right",
    "backward_left", "backward_right", "left.backing", "right.backing",
    "left_20", "right_20", "left_45", "right_45", "left_60", "right_60", "left_90", "right_90",
    "left_120", "right_120", "left_135", "right_135", "left_180", "right_180",
};
// clang-format on

const char *gait_name(RoleGait gait)
{
    static const char *const NAMES[GAIT_COUNT] = {"", "stand", "walk", "run", "sprint", "crouch"};
    return NAMES[gait];
}

const char *direction_name(Direction direction)
{
    return DIRECTION_NAMES[direction];
}

bool role_exists(Role role)
{
    return role.kind < ROLE_KINDS && ROLE_TABLE[role.kind].gaits >> role.gait & 1 &&
           ROLE_TABLE[role.kind].directions >> role.direction & 1;
}

Role role_find(RoleGait gait, const char *action, Direction direction)
{
    for (RoleKind kind = 0; kind < ROLE_KINDS; kind++)
        if (role_exists((Role){kind, gait, direction}) && strcmp(ROLE_TABLE[kind].action, action) == 0)
            return (Role){kind, gait, direction};
    return NO_ROLE;
}

RoleName role_name(Role role)
{
    RoleName name;
    snprintf(name.text, sizeof name.text, "%s%s%s%s%s", gait_name(role.gait), role.gait ? "." : "",
             ROLE_TABLE[role.kind].action, role.direction ? "." : "", direction_name(role.direction));
    return name;
}

const char *role_without_item(const char *role)
{
    const char *colon = strchr(role, ':');
    return colon ? colon + 1 : role;
}

/// What follows a word and its dot at the start of a text; NULL if the text starts otherwise.
static const char *after_word(const char *text, const char *word)
{
    const size_t length = strlen(word);
    if (!text || length == 0)
        return text;
    if (!role_is_kind_of(text, word) || (text[length] && !text[length + 1]))
        return NULL;
    return text + length + (text[length] != 0);
}

static bool is_suffix(const char *text, RoleSuffix suffix)
{
    if (!text[0] || suffix == SUFFIX_ANY)
        return true;
    if (suffix == SUFFIX_FOOT)
        return strcmp(text, "left_foot") == 0 || strcmp(text, "right_foot") == 0;
    while (*text >= '0' && *text <= '9')
        text++;
    return suffix == SUFFIX_SPEED && !*text;
}

Role role_parse(const char *name)
{
    const char *bare = role_without_item(name);
    for (RoleKind kind = 0; kind < ROLE_KINDS; kind++) {
        for (RoleGait gait = 0; gait < GAIT_COUNT; gait++) {
            const char *tail = after_word(after_word(bare, gait_name(gait)), ROLE_TABLE[kind].action);
            for (Direction direction = 0; tail && direction < DIRECTION_COUNT; direction++) {
                const Role role = {kind, gait, direction};
                const char *suffix = role_exists(role) ? after_word(tail, direction_name(direction)) : NULL;
                if (suffix && is_suffix(suffix, ROLE_TABLE[kind].suffix))
                    return role;
            }
        }
    }
    return NO_ROLE;
}
