/// Measuring and enumerating the roles of pack/role.h.
#ifndef AMBLE_BAKE_SUPPORT_ROLE_LOOKUP_H
#define AMBLE_BAKE_SUPPORT_ROLE_LOOKUP_H

#include "pack/role.h"

/// The angle of travel or of turning, in radians to the left.
float direction_angle(Direction direction);

/// Steps through the whole table: `for (Role role = NO_ROLE; role_next(&role);)`.
bool role_next(Role *role);

#endif
