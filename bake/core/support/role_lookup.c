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
