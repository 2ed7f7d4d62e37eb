#include "locomotion/locomotion.h"

#include "base/memory.h"

void locomotion_rotate(Locomotion *locomotion, float yaw_delta)
{
    terrain_rotate(&locomotion->terrain, yaw_delta);
    mass_rotate(&locomotion->mass, yaw_delta);
    balance_rotate(&locomotion->balance, yaw_delta);
    Vec3 *const root[] = {&locomotion->root.offset, &locomotion->root.position, &locomotion->root.wall_push};
    vec3_turn_each(root, COUNT_OF(root), yaw_delta);
    trajectory_rotate(&locomotion->trajectory, yaw_delta);
}
