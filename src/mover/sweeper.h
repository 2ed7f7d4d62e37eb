/// Collide-and-slide for the mover's capsule: the steps that the mover and its prediction are made of.
///
/// Queries use a core that is thinner than the capsule by a skin all round, and stop a skin short of what
/// they hit. So the capsule itself touches the ground, and yet no query starts in contact.
#ifndef AMBLE_MOVER_SWEEPER_H
#define AMBLE_MOVER_SWEEPER_H

#include "mover/drive.h"
#include "mover/mover.h"

#define SWEEPER_SKIN 0.004f

/// A surface whose normal has a lower y than this is overhead, and the capsule ducks under it.
#define OVERHEAD_NORMAL_Y (-0.5f)

typedef enum BodyFilter {
    EVERY_BODY,
    ONE_BODY,
    OTHER_BODIES ///< The fixed world and the mover's near bodies, except one.
} BodyFilter;

/// A mover with all that it needs to move. It lasts for one call.
typedef struct CapsuleSweeper {
    Mover *mover;
    const MoverSettings *settings;
    const amble_collision *collision;
    const MoverIntent *intent;
    float min_ground_normal_y; ///< The normal's y at the slope limit.
    BodyFilter filter;         ///< What its sweeps can hit.
    uint32_t filtered_body;
} CapsuleSweeper;

CapsuleSweeper sweeper_make(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                            const MoverIntent *intent);

static inline CapsuleSweeper sweeper_filtered(const CapsuleSweeper *sweeper, BodyFilter filter, uint32_t body)
{
    CapsuleSweeper filtered = *sweeper;
    filtered.filter = filter;
    filtered.filtered_body = body;
    return filtered;
}

// Sweeping (sweeper.c)

/// The core of the capsule, were it at a position.
Capsule sweeper_core(const CapsuleSweeper *sweeper, Point position);

/// Sweeps that core against the bodies that the filter lets through.
bool sweeper_cast(const CapsuleSweeper *sweeper, Point position, Vec3 travel, Hit *hit);

/// Moves a position as far along `travel` as the capsule can go, and returns the fraction that it went. The
/// hit is written if that is less than 1.
float sweeper_sweep(const CapsuleSweeper *sweeper, Point *position, Vec3 travel, Hit *hit);

/// What is left of a motion after a surface has taken the part that heads into it.
Vec3 slide_along(Vec3 motion, Vec3 normal);

// Depenetration (escape.c)

/// Gets the capsule out of whatever it overlaps, ducking if it must, by a move of at most `furthest` metres.
/// Returns false, having changed nothing and given the overlap, if there is no way.
bool sweeper_escape(const CapsuleSweeper *sweeper, float furthest, Hit *overlap);

/// Moves the capsule to the nearest clear position that is in sight from `eye`, within `furthest` metres.
/// Returns false, having moved nothing, if there is none.
bool sweeper_find_room(const CapsuleSweeper *sweeper, Point eye, float furthest);

// Moving bodies (pushing.c)

/// Brings the near bodies up to date, and sets the base's velocity and the report's carry. Moves nothing.
void sweeper_follow_bodies(const CapsuleSweeper *sweeper, float dt, BaseMotion motions[NEAR_BODY_CAPACITY]);

/// Carries the capsule with its base, and lets the other bodies push it. Returns false, and gives the body,
/// if it could not get out of the way of one.
bool sweeper_ride(const CapsuleSweeper *sweeper, float dt, uint32_t *crushing_body);

/// Walks a horizontal push of any length, so that it goes up steps and along slopes.
void sweeper_shove(const CapsuleSweeper *sweeper, Vec3 push);

/// In the air, makes the frame that the capsule moves in keep pace with a surface that it has touched.
void sweeper_match_surface(const CapsuleSweeper *sweeper, const Hit *hit);

/// At the end of a step, notes the base and the bodies to watch in the next.
void sweeper_gather_bodies(const CapsuleSweeper *sweeper, float dt);

// Other characters (neighbors.c)

/// sweeper_advance, for a collision that has neighbours. dt is more than 0.
void sweeper_advance_among_neighbors(const CapsuleSweeper *sweeper, float dt);

/// Whether another character is too near overhead for a crouched capsule to stand up.
bool sweeper_is_under_neighbor(const CapsuleSweeper *sweeper);

// Knock-backs (knock.c)

/// sweeper_drive with the knock-back added, which it also brakes.
Drive sweeper_drive_knocked(const CapsuleSweeper *sweeper, float dt);

// Jumping (jump.c)

/// At the start of a step: jumps if a press is waiting and the capsule may.
void sweeper_try_jump(const CapsuleSweeper *sweeper, float dt);

/// At the end of a step: buffers a press that got no answer, and lets it grow stale.
void sweeper_buffer_jump(const CapsuleSweeper *sweeper, float dt);

// On the ground (walking.c)

static inline bool sweeper_can_stand_on(const CapsuleSweeper *sweeper, Vec3 normal)
{
    return normal.y >= sweeper->min_ground_normal_y;
}

/// The part of a motion's rise that neither the slope it began on nor the one it ended on accounts for.
static inline float rise_beyond_slopes(Vec3 motion, Vec3 first_normal, Vec3 last_normal)
{
    const float first = along_slope(motion, first_normal).y;
    const float last = along_slope(motion, last_normal).y;
    return motion.y - clamp(motion.y, minimum(first, last), maximum(first, last));
}

/// Walks a horizontal displacement no longer than the radius: along slopes and walls, up and down steps.
/// Returns false if it ends with no ground below.
bool sweeper_walk(const CapsuleSweeper *sweeper, Vec3 displacement);

/// Lowers the capsule onto ground that is within reach. Returns false, having moved nothing, if none is.
bool sweeper_snap(const CapsuleSweeper *sweeper, float reach);

/// Adds the wall, if there is one, that lies within reach in a horizontal unit direction.
void sweeper_probe_wall(const CapsuleSweeper *sweeper, Vec3 direction, float reach);

/// What is left of a horizontal motion that heads into none of the walls.
Vec3 sweeper_deflect(const CapsuleSweeper *sweeper, Vec3 motion);

// In the air (flying.c)

/// Flies a displacement, sliding along what it meets. Returns the fraction of it that was flown before
/// landing, or more than 1 if the capsule is still in the air.
float sweeper_fly(const CapsuleSweeper *sweeper, Vec3 displacement);

/// Moves a position by `travel`, sliding along what it meets, and returns how many surfaces that was.
int sweeper_slide(const CapsuleSweeper *sweeper, Point *position, Vec3 travel);

/// Whether faces that are each too steep hold the capsule between them.
bool sweeper_is_wedged(const CapsuleSweeper *sweeper);

// Substeps (stepping.c)

/// Brings the mover's `stick` up to date with its walls.
void sweeper_deflect_stick(const CapsuleSweeper *sweeper);

/// Sets `blocked` from the deflected stick, at the end of a step.
void sweeper_update_blocked(const CapsuleSweeper *sweeper, float dt);

/// Forgets the walls that the capsule has left, or that the stick no longer presses it against.
void sweeper_prune_walls(const CapsuleSweeper *sweeper);

/// What the stick, or root motion, does on the ground.
Drive sweeper_drive(const CapsuleSweeper *sweeper, float dt);

/// Lets time pass, on the ground or in the air, and adds what happens to the mover's report.
void sweeper_advance(const CapsuleSweeper *sweeper, float dt);

#endif
