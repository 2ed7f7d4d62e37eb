/// Ledge detection: finds and measures what can be climbed, by collision queries. Lengths are in metres.
#ifndef AMBLE_ACTIONS_TRAVERSAL_LEDGE_H
#define AMBLE_ACTIONS_TRAVERSAL_LEDGE_H

#include "mover/mover.h"

#include <amble/traversal.h>

/// An obstacle's top. *Ledge space* has its origin on the near edge, +Z pointing in and +Y straight up.
typedef struct Ledge {
    Point edge;
    float yaw;
    uint32_t body;
    float slope_x; ///< The top's rise for each metre along X, and along Z.
    float slope_z;
    float lean;      ///< How far the wall goes along Z for each metre that it rises.
    float height;    ///< The edge's, above the capsule's bottom.
    float depth;     ///< The top's: to a far edge, to a wall, or as far as is measured.
    uint32_t beyond; ///< A Beyond.
} Ledge;

/// What lies at the ledge's depth.
typedef enum Beyond {
    BEYOND_MORE_TOP,
    BEYOND_WALL,
    BEYOND_FLOOR, ///< A far edge, with a floor not much below the near one.
    BEYOND_DROP
} Beyond;

typedef struct LedgeSearch {
    const amble_collision *collision;
    const MoverSettings *settings;
    Point bottom; ///< The bottom of the capsule.
    Vec3 heading; ///< Horizontal, of length 1.
    float reach;  ///< How far from the capsule's side a wall may be.
    float lowest; ///< The range of ledge heights, above `bottom`.
    float highest;
    float widest_angle; ///< Radians from head-on.
} LedgeSearch;

/// Returns an AMBLE_REFUSAL_ value. The ledge holds what was measured, even if it is refused.
uint32_t ledge_find(const LedgeSearch *search, Ledge *ledge);

/// An AMBLE_REFUSAL_ value: whether the capsule can cross the edge and stand at `end`, in ledge space.
uint32_t ledge_check_path(const LedgeSearch *search, const Ledge *ledge, Vec3 end);

/// The height `y` at which the capsule rests on walkable ground at `z`, searching down from `from` to `to`,
/// all in ledge space. Returns false if there is none.
bool ledge_find_ground(const LedgeSearch *search, const Ledge *ledge, float z, float from, float to,
                       float *y);

/// ledge_find_ground for the floor beyond the far edge.
bool ledge_find_floor(const LedgeSearch *search, const Ledge *ledge, float z, float *y);

/// Whether the top is still where it was measured.
bool ledge_is_there(const Ledge *ledge, const amble_collision *collision);

/// The height of the top's plane under a position, in ledge space.
static inline float ledge_top(const Ledge *ledge, Vec3 position)
{
    return position.x * ledge->slope_x + position.z * ledge->slope_z;
}

static inline Point ledge_to_world(const Ledge *ledge, Vec3 position)
{
    return point_add(ledge->edge, vec3_turn(position, ledge->yaw));
}

static inline Vec3 ledge_from_world(const Ledge *ledge, Point point)
{
    return vec3_turn(point_sub(point, ledge->edge), -ledge->yaw);
}

#endif
