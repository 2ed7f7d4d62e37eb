#include "locomotion/terrain.h"

#include "base/memory.h"
#include "locomotion/weight.h"

// Lengths are a typical adult's, in metres.
static const float SCAN_SPACING = 0.2f; ///< Less than a tread, so that no two edges lie between probes.
static const float SCAN_AHEAD = 0.6f;   ///< With SCAN_TIME of travel, as far as the next foothold.
static const float SCAN_TIME = 0.4f;
static const int MOST_PROBES = 16;       ///< In a tick.
static const float DEEPEST_TREAD = 0.7f; ///< Edges that are further apart are separate steps.
static const float UNEVEN_FOR = 1;       ///< How far the body goes past an edge before both feet have too.
static const float SLOWEST_SCAN = 0.1f;  ///< m/s. A slower body is going nowhere.

// Rise over run.
static const float LEVEL_GRADE = 0.15f;
static const float STAIRS_GRADE = 0.6f;
static const float GRADE_HALF_LIFE = 0.15f;

// In treads, from the natural step. People sooner stretch a step than chop it, and then keep to their count.
static const float COUNT_ROUNDING = 0.65f;
static const float COUNT_HYSTERESIS = 0.75f;
static const float FEWEST_TREADS = 0.6f; ///< In a natural step. A shorter one is not stretched to a tread.
static const float LEAD_GAIN = 0.4f;     ///< The fraction of a foothold's lead that one step makes up.
static const float SLOWEST_RATE = 0.6f;
static const float FASTEST_RATE = 2.2f;
static const float RATE_HALF_LIFE = 0.07f;

static const float BRINK_INSET = 0.12f;  ///< How far in from an edge the body stands.
static const float LEAST_HANG = 0.002f;  ///< Metres by which a capsule on an edge lies lower than on a plane.
static const float LEAVING_STICK = 0.3f; ///< A stick that points this far out over an edge means to go.

// The seconds of a fall that are swept for ground. The sweep is straight, so it is kept near the landing.
static const float NEAREST_HORIZON = 0.25f;
static const float FURTHEST_HORIZON = 1;
static const float FALL_RADIUS = 0.9f; ///< Scales the capsule's radius, to miss a wall alongside.

// The sphere that is tested for walls, in heights of the centre of mass. It passes over what is stepped on.
static const float OPEN_HEIGHT = 1.15f;
static const float OPEN_RADIUS = 1;
static const float OPEN_MARGIN = 0.2f; ///< How far from its centre the body may be.
static const float OPEN_TIME = 0.1f;   ///< Seconds. Walls may move.

static void note_edge(Stairs *stairs, Vec3 edge, float rise, Vec3 heading, float size)
{
    const float tread = vec3_dot(vec3_sub(edge, stairs->edge), heading);
    if (rise * stairs->rise <= 0 || tread > DEEPEST_TREAD * size || tread < SCAN_SPACING * size / 2)
        stairs->tread = 0;
    else // An edge is found only so exactly, so treads are averaged.
        stairs->tread = stairs->tread > 0 ? lerp(stairs->tread, tread, 0.5f) : tread;
    if (stairs->tread == 0)
        stairs->first = edge;
    stairs->edge = edge;
    stairs->rise = rise;
    stairs->scanned = 0;
}

/// Whether nothing taller than a step stands between the capsule and a position.
static bool is_clear_to(const Tick *tick, Vec3 position)
{
    Hit hit;
    return !collision_ray(tick->collision,
                          point_raise(tick->mover->position, tick->mover_settings->step_height), position,
                          &hit);
}

/// Takes the scan toward a point, a probe at a time.
static void scan_toward(Terrain *terrain, Vec3 target, Vec3 heading, const Tick *tick)
{
    const float spacing = SCAN_SPACING * tick->rig->metrics.size;
    for (int i = 0; i < MOST_PROBES; i++) {
        const Vec3 way = vec3_flat(vec3_sub(target, terrain->scan));
        if (vec3_length(way) < spacing)
            return;
        const GroundProbe last = {terrain->scan, terrain->scan_normal, .found = terrain->has_scan};
        const GroundProbe next = ground_probe(tick, vec3_add(terrain->scan, vec3_limit(way, spacing)));
        const float rise = next.point.y - last.point.y;
        const bool is_even = ground_is_even(tick, &last, &next);
        terrain->stairs.scanned += spacing;
        if (last.found && next.found && !is_even) {
            const GroundEdge edge = ground_find_edge(tick, &last, next.point);
            note_edge(&terrain->stairs, vec3_lerp(last.point, next.point, (edge.before + edge.after) / 2),
                      rise, heading, tick->rig->metrics.size);
        } else if (!is_even) {
            terrain->stairs.rise = terrain->stairs.scanned = 0;
        }
        terrain->drops_away =
            next.found ? -rise > tick->mover_settings->step_height : is_clear_to(tick, next.point);
        terrain->scan = next.point;
        terrain->scan_normal = next.normal;
        terrain->has_scan = next.found;
    }
}

static void scan_ahead(Terrain *terrain, Vec3 body, Vec3 velocity, const Tick *tick)
{
    const float size = tick->rig->metrics.size;
    const Vec3 heading = vec3_direction(velocity, VEC3_ZERO);
    const float ahead = SCAN_AHEAD * size + SCAN_TIME * vec3_length(velocity);
    const bool travels = vec3_length(velocity) > SLOWEST_SCAN * size;
    Stairs *stairs = &terrain->stairs;
    float grade = 0;
    if (!tick_is_grounded(tick) || !tick->collision) {
        terrain->scan = body;
        terrain->has_scan = terrain->drops_away = false;
        *stairs = (Stairs){0};
    } else if (travels) {
        scan_toward(terrain, vec3_add_scaled(body, heading, ahead), heading, tick);
        if (vec3_dot(vec3_sub(body, stairs->edge), heading) > 0 || stairs->scanned > ahead + stairs->tread)
            stairs->tread = 0;
        stairs->is_near = stairs->tread > 0 && vec3_dot(vec3_sub(stairs->first, body), heading) < ahead / 2;
        grade = stairs->is_near ? stairs->rise / stairs->tread
                                : along_slope(heading, tick->mover->ground.normal).y;
    } else {
        terrain->drops_away = false;
    }
    terrain->is_uneven = tick->collision && stairs->scanned < ahead + UNEVEN_FOR * size;
    terrain->grade = lerp(grade, terrain->grade, decay(GRADE_HALF_LIFE, tick->dt));
}

float terrain_incline(const Terrain *terrain)
{
    return ramp(fabsf(terrain->grade), LEVEL_GRADE, STAIRS_GRADE);
}

/// Chooses how many treads a step takes, and the play rate that makes it so long.
static void fit_steps(Terrain *terrain, float speed, Cadence cadence, const Tick *tick)
{
    Stairs *stairs = &terrain->stairs;
    float rate = lerp(1, maximum(cadence.quickening, 1), terrain_incline(terrain));
    const bool climbs =
        stairs->is_near && stairs->tread > 0 && cadence.steps > 0 && vec3_length(tick->mover->stick) > 0;
    const float treads = climbs ? speed / (cadence.steps * cadence.quickening * stairs->tread) : 0;
    if (treads < FEWEST_TREADS)
        stairs->count = stairs->lead = 0;
    else if (stairs->count == 0 || fabsf(treads - stairs->count) > COUNT_HYSTERESIS)
        stairs->count = floorf(treads + COUNT_ROUNDING);
    if (stairs->count > 0) {
        const float step = stairs->count * stairs->tread;
        rate = clamp(speed / step / cadence.steps * (1 - LEAD_GAIN * stairs->lead / step), SLOWEST_RATE,
                     FASTEST_RATE);
    }
    terrain->quickened = lerp(rate - 1, terrain->quickened, decay(RATE_HALF_LIFE, tick->dt));
}

/// The capsule's round bottom can rest on an edge with its axis over nothing.
static Vec3 find_brink(const Tick *tick)
{
    const Mover *mover = tick->mover;
    const float radius = tick->mover_settings->radius;
    const float hang = (float)(mover->ground.height - mover->position.y);
    if (!tick_is_grounded(tick) || hang < radius * (1 - mover->ground.normal.y) + LEAST_HANG ||
        ground_probe(tick, VEC3_ZERO).found)
        return VEC3_ZERO;
    Hit edge;
    if (!collision_sweep(tick->collision, capsule_sphere(point_raise(mover->position, 1.5f * radius), radius),
                         vec3(0, -radius, 0), &edge))
        return VEC3_ZERO;
    const Vec3 to_edge = vec3_flat(point_sub(edge.point, mover->position));
    const Vec3 inward = vec3_direction(to_edge, VEC3_ZERO);
    if (-vec3_dot(mover->stick, inward) > LEAVING_STICK)
        return VEC3_ZERO;
    return vec3_add_scaled(to_edge, inward, BRINK_INSET * tick->rig->metrics.size);
}

static void predict_landing(Terrain *terrain, const Tick *tick)
{
    const float horizon = terrain->time_to_land > 0
                              ? minimum(terrain->time_to_land + NEAREST_HORIZON, FURTHEST_HORIZON)
                              : FURTHEST_HORIZON;
    const float gravity = tick->mover_settings->gravity;
    const float descent = -tick->mover->velocity.y;
    terrain->time_to_land = terrain->drop = 0;
    if (tick_is_grounded(tick) || descent < 0)
        return;
    Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    capsule.radius *= FALL_RADIUS;
    const Vec3 travel =
        vec3_add_scaled(vec3_scale(tick->mover->velocity, horizon), VEC3_UP, -gravity * square(horizon) / 2);
    Hit hit;
    if (!collision_sweep(tick->collision, capsule, travel, &hit) ||
        !mover_can_walk_on(tick->mover_settings, hit.normal))
        return;
    terrain->drop = maximum(-vec3_limit(travel, hit.distance).y, LEAST_HANG);
    terrain->time_to_land =
        2 * terrain->drop / (descent + sqrtf(square(descent) + 2 * gravity * terrain->drop));
}

/// One overlap, now and then, spares the rays that keep each limb out of walls.
static void test_for_walls(Terrain *terrain, Vec3 body, Vec3 velocity, const Tick *tick)
{
    const float height = mass_height(&tick->rig->metrics);
    const Vec3 center = vec3_add_scaled(body, VEC3_UP, OPEN_HEIGHT * height);
    terrain->open_left -= tick->dt;
    if (terrain->open_left > 0 && vec3_distance(center, terrain->open_center) <= OPEN_MARGIN * height)
        return;
    terrain->open_center =
        vec3_add(center, vec3_limit(vec3_scale(velocity, OPEN_TIME / 2), OPEN_MARGIN * height));
    terrain->open_left = OPEN_TIME;
    const Capsule sphere =
        capsule_sphere(point_add(tick->mover->position, terrain->open_center), OPEN_RADIUS * height);
    Hit hit;
    terrain->is_open = !collision_overlap(tick->collision, sphere, &hit);
}

void terrain_rotate(Terrain *terrain, float yaw_delta)
{
    Vec3 *const vectors[] = {&terrain->scan, &terrain->scan_normal, &terrain->stairs.edge,
                             &terrain->stairs.first};
    vec3_turn_each(vectors, COUNT_OF(vectors), yaw_delta);
    terrain->open_left = 0;
}

void terrain_update(Terrain *terrain, Vec3 body, Vec3 velocity, Cadence cadence, const Tick *tick)
{
    terrain->scan = vec3_sub(terrain->scan, tick->moved->step);
    terrain->open_center = vec3_sub(terrain->open_center, tick->moved->step);
    if (terrain->stairs.rise != 0) {
        terrain->stairs.edge = vec3_sub(terrain->stairs.edge, tick->moved->step);
        terrain->stairs.first = vec3_sub(terrain->stairs.first, tick->moved->step);
    }
    scan_ahead(terrain, body, velocity, tick);
    fit_steps(terrain, vec3_length(velocity), cadence, tick);
    terrain->brink = find_brink(tick);
    predict_landing(terrain, tick);
    if (tick->skip_cosmetic_queries)
        terrain->is_open = false;
    else
        test_for_walls(terrain, body, velocity, tick);
}
