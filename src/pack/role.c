#include "pack/role.h"

#include "math/scalar.h"
#include "pack/items.h"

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
};

// clang-format off
const RoleRow ROLE_TABLE[ROLE_KINDS] = {
    [ROLE_IDLE] = {"idle", STAND | CROUCH, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_STAYS,
        .about = "Standing or crouching still", .loops = true},
    [ROLE_BREAK] = {"break", STAND, NO_DIRECTION, SUFFIX_ANY, D, ROOT_STAYS,
        .about = "An idle break, which starts and ends in the idle"},
    [ROLE_CROUCH_ENTER] = {"enter", CROUCH, NO_DIRECTION, SUFFIX_NONE, L | D, ROOT_STAYS,
        .about = "Crouching down"},
    [ROLE_CROUCH_EXIT] = {"exit", CROUCH, NO_DIRECTION, SUFFIX_NONE, L | D, ROOT_STAYS,
        .about = "Standing up"},
    [ROLE_TURN] = {"turn", STAND | CROUCH, BY_90, SUFFIX_NONE, M | L | D, ROOT_TURNS,
        .about = "A turn in place"},
    [ROLE_HALF_TURN] = {"turn", STAND | CROUCH, BY_180, SUFFIX_NONE, M | L, ROOT_TURNS,
        .about = "A half turn in place"},

    [ROLE_CYCLE] = {"cycle", WALK | RUN | CROUCH, CARDINALS | DIAGONALS, SUFFIX_SPEED, M | L | D, ROOT_TRAVELS,
        .about = "Whole strides, with the facing kept", .loops = true},
    [ROLE_SPRINT_CYCLE] = {"cycle", SPRINT, FORWARD, SUFFIX_SPEED, M | L | D, ROOT_TRAVELS,
        .about = "The sprint", .loops = true},
    [ROLE_BACKING_CYCLE] = {"cycle", WALK | RUN | CROUCH, BOTH_SIDES(DIRECTION_LEFT_BACKING), SUFFIX_NONE, L,
        ROOT_TRAVELS, .about = "Sideways with the hips turned away, so that the legs go backward",
        .loops = true},
    [ROLE_ARC] = {"arc", WALK | RUN | SPRINT | CROUCH, ARCS, SUFFIX_NONE, M, ROOT_TRAVELS,
        .about = "A curving stride, in degrees a second", .loops = true},

    [ROLE_START] = {"start", WALK | RUN | CROUCH, CARDINALS, SUFFIX_FOOT, M | D, ROOT_TRAVELS,
        .about = "Setting off. The foot is the first to step"},
    [ROLE_TURNING_START] = {"start", WALK | RUN, BY_45 | SHARPLY, SUFFIX_FOOT, M | D, ROOT_TRAVELS,
        .about = "Setting off while turning"},
    [ROLE_VEERING_START] = {"start", WALK | RUN, BY_20, SUFFIX_FOOT, M, ROOT_TRAVELS,
        .about = "The same, by a little"},
    [ROLE_STOP] = {"stop", WALK | RUN | CROUCH, CARDINALS, SUFFIX_FOOT, M | D, ROOT_TRAVELS,
        .about = "Coming to rest. The foot brakes"},
    [ROLE_SPRINT_START] = {"start", SPRINT, FORWARD, SUFFIX_FOOT, M | D, ROOT_TRAVELS,
        .about = "Setting off into a sprint"},
    [ROLE_SPRINT_STOP] = {"stop", SPRINT, FORWARD, SUFFIX_FOOT, M | D, ROOT_TRAVELS,
        .about = "Coming to rest from one"},
    [ROLE_PIVOT] = {"pivot", WALK | RUN | CROUCH, CARDINALS, SUFFIX_FOOT, M | D, ROOT_TRAVELS,
        .about = "Enters going that way and leaves the opposite way, off that foot, with the facing kept"},
    [ROLE_CORNER] = {"corner", WALK | RUN, SHARPLY, SUFFIX_FOOT, M | D, ROOT_TRAVELS,
        .about = "A sharp turn on the move. The foot is the first to land in it"},
    [ROLE_SHALLOW_CORNER] = {"corner", WALK | RUN, BY_20 | BY_45, SUFFIX_FOOT, M, ROOT_TRAVELS,
        .about = "A shallow one"},
    [ROLE_SHIFT_UP] = {"shift.run", WALK, NO_DIRECTION, SUFFIX_FOOT, M, ROOT_TRAVELS,
        .about = "From a walk to a run"},
    [ROLE_SHIFT_DOWN] = {"shift.walk", RUN, NO_DIRECTION, SUFFIX_FOOT, M, ROOT_TRAVELS,
        .about = "From a run to a walk"},
    [ROLE_TAP] = {"tap", WALK | RUN, FORWARD, SUFFIX_FOOT, M, ROOT_TRAVELS,
        .about = "A start that is given up at once"},

    [ROLE_JUMP] = {"jump", STAND | WALK | RUN, NO_DIRECTION, SUFFIX_FOOT, M | L | D, ROOT_FLIES,
        .about = "From the take-off, off that foot"},
    [ROLE_RISE] = {"air.rise", NO_GAIT, NO_DIRECTION, SUFFIX_FOOT, M | L | D, ROOT_FLIES,
        .about = "Going up, once the jump has ended", .loops = true},
    [ROLE_APEX] = {"air.apex", NO_GAIT, NO_DIRECTION, SUFFIX_FOOT, D, ROOT_FLIES,
        .about = "Over the top of a jump"},
    [ROLE_FALL] = {"air.fall", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_FLIES,
        .about = "Falling", .loops = true},
    [ROLE_FLAIL] = {"air.flail", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, L, ROOT_FLIES,
        .about = "Falling fast, or limp", .loops = true},
    [ROLE_APPROACH] = {"air.land", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, D, ROOT_FLIES,
        .about = "The legs reaching for the ground"},
    [ROLE_LANDING] = {"land", STAND, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_STAYS,
        .about = "From touching down", .additive = true},
    [ROLE_LIGHT_LANDING] = {"land.light", STAND, NO_DIRECTION, SUFFIX_NONE, M | L | D, ROOT_STAYS,
        .about = "The same, in its place, after a short fall", .additive = true},
    [ROLE_HEAVY_LANDING] = {"land.heavy", STAND, NO_DIRECTION, SUFFIX_NONE, M | L, ROOT_STAYS,
        .about = "And after a long one", .additive = true},
    [ROLE_MOVING_LANDING] = {"land", WALK | RUN, FORWARD, SUFFIX_FOOT, M, ROOT_TRAVELS,
        .about = "Touching down without breaking stride"},

    [ROLE_MANTLE] = {"traverse.mantle", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, ROOT_OBSTACLE,
        .about = "Climbing onto a ledge"},
    [ROLE_CATCH] = {"traverse.catch", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, ROOT_OBSTACLE,
        .about = "Catching one from the air"},
    [ROLE_VAULT] = {"traverse.vault", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, ROOT_OBSTACLE,
        .about = "Over an obstacle, on the hands"},
    [ROLE_HURDLE] = {"traverse.hurdle", NO_GAIT, NO_DIRECTION, SUFFIX_ANY, ACTIONS, ROOT_OBSTACLE,
        .about = "Over one, in a stride"},
    [ROLE_ROLL] = {"roll", NO_GAIT, NO_DIRECTION, SUFFIX_FOOT, ACTIONS, ROOT_TRAVELS,
        .about = "A forward roll", .single = true},
    [ROLE_GET_UP_FRONT] = {"getup.front", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, ACTIONS, ROOT_STAYS,
        .about = "From lying face down to standing, after a ragdoll", .single = true},
    [ROLE_GET_UP_BACK] = {"getup.back", NO_GAIT, NO_DIRECTION, SUFFIX_NONE, ACTIONS, ROOT_STAYS,
        .about = "The same from lying face up", .single = true},

    [ROLE_POSE] = {"pose", STAND | CROUCH, NO_DIRECTION, SUFFIX_NONE, 0, ROOT_STAYS,
        .about = "One frame of the stance, which stands in where there is no idle", .single = true},
    [ROLE_STEP] = {"step", STAND | CROUCH, NO_DIRECTION, SUFFIX_FOOT, 0, ROOT_STAYS,
        .about = "A shuffle that puts both feet back under the body", .single = true},
    [ROLE_LEAN] = {"lean", STAND, CARDINALS, SUFFIX_NONE, 0, ROOT_STAYS,
        .about = "One frame, leaning", .single = true},
    [ROLE_AIM] = {"aim", STAND, NO_DIRECTION, SUFFIX_ANY, 0, ROOT_STAYS,
        .about = "One frame, looking: the suffix is up, left, left_down and so on", .single = true},
};

static const struct {
    const char *name;
    float degrees;
} DIRECTIONS[DIRECTION_COUNT] = {
    {"", 0},
    {"forward", 0}, {"backward", 180}, {"left", 90}, {"right", -90},
    {"forward_left", 45}, {"forward_right", -45}, {"backward_left", 135}, {"backward_right", -135},
    {"left.backing", 90}, {"right.backing", -90},
    {"left_20", 20}, {"right_20", -20}, {"left_45", 45}, {"right_45", -45}, {"left_60", 60}, {"right_60", -60},
    {"left_90", 90}, {"right_90", -90}, {"left_120", 120}, {"right_120", -120},
    {"left_135", 135}, {"right_135", -135}, {"left_180", 180}, {"right_180", -180},
};
// clang-format on

const char *gait_name(RoleGait gait)
{
    static const char *const NAMES[GAIT_COUNT] = {"", "stand", "walk", "run", "sprint", "crouch"};
    return NAMES[gait];
}

const char *direction_name(Direction direction)
{
    return DIRECTIONS[direction].name;
}

float direction_angle(Direction direction)
{
    return DIRECTIONS[direction].degrees * DEGREES;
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

bool role_next(Role *role)
{
    const int per_kind = GAIT_COUNT * DIRECTION_COUNT;
    int index = (int)(role->kind * per_kind + role->gait * DIRECTION_COUNT + role->direction);
    for (index = role->kind == ROLE_KINDS ? 0 : index + 1; index < ROLE_KINDS * per_kind; index++) {
        *role = (Role){index / per_kind, index % per_kind / DIRECTION_COUNT, index % DIRECTION_COUNT};
        if (role_exists(*role))
            return true;
    }
    return false;
}

RoleName role_name(Role role)
{
    RoleName name;
    snprintf(name.text, sizeof name.text, "%s%s%s%s%s", gait_name(role.gait), role.gait ? "." : "",
             ROLE_TABLE[role.kind].action, role.direction ? "." : "", direction_name(role.direction));
    return name;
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
