#include "locomotion/locomotion.h"

void locomotion_rotate(Locomotion *locomotion, float yaw_delta)
{
    terrain_rotate(&locomotion->terrain, yaw_delta);
    mass_rotate(&locomotion->mass, yaw_delta);
    balance_rotate(&locomotion->balance, yaw_delta);
    locomotion->root.offset = vec3_turn(locomotion->root.offset, yaw_delta);
    locomotion->root.position = vec3_turn(locomotion->root.position, yaw_delta);
    locomotion->root.wall_push = vec3_turn(locomotion->root.wall_push, yaw_delta);
    trajectory_rotate(&locomotion->trajectory, yaw_delta);
}
