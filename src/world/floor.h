/// The endless floor: everything below y = 0 is solid.
#ifndef AMBLE_WORLD_FLOOR_H
#define AMBLE_WORLD_FLOOR_H

#include "world/collision.h"

/// For a capsule's bottom that moves along a unit direction.
static inline bool floor_sweep(Point bottom, Vec3 direction, float length, Hit *hit)
{
    const float height = maximum((float)bottom.y, 0);
    if (direction.y >= 0 || height > -direction.y * length)
        return false;
    *hit = (Hit){.normal = VEC3_UP, .distance = minimum(height / -direction.y, length)};
    hit->point = point_add(bottom, vec3_scale(direction, hit->distance));
    hit->point.y = 0;
    return true;
}

static inline bool floor_ray(Point origin, Vec3 direction, float length, Hit *hit)
{
    return origin.y >= 0 && floor_sweep(origin, direction, length, hit);
}

static inline bool floor_overlap(Point bottom, Hit *hit)
{
    if (bottom.y >= 0)
        return false;
    *hit = (Hit){.point = {bottom.x, 0, bottom.z}, .normal = VEC3_UP, .distance = (float)-bottom.y};
    return true;
}

#endif
