#include "core/support/role_lookup.h"

#include "math/scalar.h"

float direction_angle(Direction direction)
{
    static const float LEFTWARD_DEGREES[DIRECTION_COUNT] = {
        [DIRECTION_BACKWARD] = 180,      [DIRECTION_LEFT] = 90,         [DIRECTION_FORWARD_LEFT] = 45,
        [DIRECTION_BACKWARD_LEFT] = 135, [DIRECTION_LEFT_BACKING] = 90, [DIRECTION_LEFT_20] = 20,
        [DIRECTION_LEFT_45] = 45,        [DIRECTION_LEFT_60] = 60,      [DIRECTION_LEFT_90] = 90,
        [DIRECTION_LEFT_120] = 120,      [DIRECTION_LEFT_135] = 135,    [DIRECTION_LEFT_180] = 180};
    // From DIRECTION_LEFT on, each direction to the left is followed by its mirror image.
    const bool rightward = direction > DIRECTION_LEFT && (direction - DIRECTION_LEFT) % 2 == 1;
    return (rightward ? -LEFTWARD_DEGREES[direction - 1] : LEFTWARD_DEGREES[direction]) * DEGREES;
}

bool role_equals(Role a, Role b)
{
    return a.kind == b.kind && a.gait == b.gait && a.direction == b.direction;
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
