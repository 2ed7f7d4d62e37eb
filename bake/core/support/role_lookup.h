/// Parsing and enumerating the roles of pack/role.h. The runtime only goes from a role to its name.
#ifndef AMBLE_BAKE_SUPPORT_ROLE_LOOKUP_H
#define AMBLE_BAKE_SUPPORT_ROLE_LOOKUP_H

#include "pack/role.h"

/// The angle of travel or of turning, in radians to the left.
float direction_angle(Direction direction);

bool role_equals(Role a, Role b);

/// Steps through the whole table: `for (Role role = NO_ROLE; role_next(&role);)`.
bool role_next(Role *role);

/// A role's name past any "item:" in front.
const char *role_without_item(const char *role);

/// The role of a name, which may have an item and a suffix; or NO_ROLE.
Role role_parse(const char *name);

#endif
