/// Finding what can be climbed, by collision queries alone.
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
    float height;    ///< Above the capsule's bottom.
    float depth;     ///< To a far edge, to a wall, or as far as is measured.
    uint32_t beyond; ///< A Beyond.
} Ledge;

typedef enum Beyond {
    BEYOND_MORE_TOP,
    BEYOND_WALL,
    BEYOND_FLOOR, ///< A far edge, with a floor not much below the near one.
    BEYOND_DROP
} Beyond;

typedef struct LedgeSearch {
    const amble_collision *collision;
    const MoverSettings *settings;
    Point bottom; ///< The capsule's.
    Vec3 heading; ///< Horizontal, of length 1.
    float reach;  ///< From the capsule's side.
    float lowest;
    float highest;
    float widest_angle;
} LedgeSearch;

/// These return an AMBLE_REFUSAL_ value. The ledge holds what was measured, even if it is refused.
uint32_t ledge_find(const LedgeSearch *search, Ledge *ledge);

/// Whether the capsule can get from where it is, over the edge, to a place in ledge space, and stand there.
uint32_t ledge_check_path(const LedgeSearch *search, const Ledge *ledge, Vec3 end);

/// The height at which the capsule rests on the ground at `z`, between two heights. Returns false if it
/// cannot.
bool ledge_find_ground(const LedgeSearch *search, const Ledge *ledge, float z, float from, float to,
                       float *y);

/// The lowest floor beyond the ledge that counts as one, in ledge space.
bool ledge_find_floor(const LedgeSearch *search, const Ledge *ledge, float z, float *y);

bool ledge_is_there(const Ledge *ledge, const amble_collision *collision);

static inline float ledge_top(const Ledge *ledge, Vec3 place)
{
    return place.x * ledge->slope_x + place.z * ledge->slope_z;
}

static inline Point ledge_to_world(const Ledge *ledge, Vec3 place)
{
    return point_add(ledge->edge, vec3_turn(place, ledge->yaw));
}

static inline Vec3 ledge_from_world(const Ledge *ledge, Point point)
{
    return vec3_turn(point_sub(point, ledge->edge), -ledge->yaw);
}

#endif
