/// What lies ahead of the body and round it. It needs no bones, so the controller can go by it.
///
/// One probe is cast for each short stretch of travel, a little way ahead. Where two differ by a step, the
/// edge between them is found, and two edges make a stair. Everything is in character space.
#ifndef AMBLE_LOCOMOTION_TERRAIN_H
#define AMBLE_LOCOMOTION_TERRAIN_H

#include "locomotion/ground_probe.h"
#include "math/spring.h"

/// What a controller tells of its gait, so that its steps can be fitted to the ground.
typedef struct Cadence {
    float steps;      ///< In a second, on level ground; 0 if no gait is playing.
    float quickening; ///< How many times quicker they may be on stairs.
} Cadence;

typedef struct Stairs {
    Vec3 first;       ///< The flight's first edge.
    Vec3 edge;        ///< The last one that was found.
    float rise;       ///< Its height, which is negative going down.
    float tread;      ///< The depth of a stair along the way of travel; 0 where there are none.
    float scanned;    ///< Metres that the scan has gone past that edge.
    float count;      ///< The treads that each step takes; 0 if they are not counted.
    float lead;       ///< From foot placement: how far a counted foothold lies ahead of the clip's own.
    uint32_t is_near; ///< 1 from a step before the first edge.
} Stairs;

typedef struct Terrain {
    Vec3 scan; ///< The last probe's point and normal.
    Vec3 scan_normal;
    Stairs stairs;
    float grade;     ///< Rise over run along the way of travel, smoothed.
    float quickened; ///< The factor for the gait's play rate on this ground, less 1.
    Vec3 brink;      ///< If the capsule hangs over an edge, the nearest place to stand; else zero.

    // In a fall. Both are 0 while no ground is in sight.
    float time_to_land;
    float drop; ///< Metres.

    Vec3 open_center; ///< Of a sphere that was last tested for walls.
    float open_left;  ///< Seconds for which that test holds.
    bool is_open;     ///< No limb can reach a wall.
    bool drops_away;  ///< The ground ends, or falls by more than a step, just ahead.
    bool is_uneven;   ///< There is an edge within a stride.
    bool has_scan;
} Terrain;

/// `body` and `velocity` are the centre of mass's.
void terrain_update(Terrain *terrain, Vec3 body, Vec3 velocity, Cadence cadence, const Tick *tick);

void terrain_rotate(Terrain *terrain, float yaw_delta);

/// From 0 on level ground to 1 on stairs, up or down.
float terrain_incline(const Terrain *terrain);

#endif
