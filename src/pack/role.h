/// The names of clips' roles.
#ifndef AMBLE_PACK_ROLE_H
#define AMBLE_PACK_ROLE_H

#include <stdbool.h>
#include <string.h>

/// Whether a role is the other, or one of its variants: "run.stop.left.left_foot" is one of "run.stop.left".
static inline bool role_is_kind_of(const char *role, const char *other)
{
    const size_t length = strlen(other);
    return strncmp(role, other, length) == 0 && (!role[length] || role[length] == '.');
}

#endif
