#include "actions/traversal/ledge.h"

#include "base/memory.h"

// Metres.
static const float SCAN_STEP = 0.1f;          ///< Between the probes of a scan.
static const float INSET = 0.02f;             ///< From an edge to a probe that must not miss it.
static const float HEIGHT_TOLERANCE = 0.015f; ///< By which a height may miss its limits.
static const float LEAST_GAP = 0.45f;         ///< A wall goes on past a smaller gap, as a fence does.
static const float MIN_TOP_DEPTH = 0.12f;     ///< A face that is set back further is another wall.
static const float HALF_WIDTH = 0.28f;        ///< From the ledge's origin to each hand.
static const float MAX_DEPTH = 1.2f;          ///< The top is measured no further in.
static const float MAX_BUMP = 0.12f;          ///< A smaller step does not end the top.
static const float LANDING_DISTANCE = 0.5f;   ///< Past the far edge, where the floor is probed.
static const float DEEPEST_FLOOR = 0.5f;      ///< The floor beyond may be this far below the start.
static const float CLEARANCE = 0.02f;

// Fractions of the capsule's radius and height.
static const float PROBE_RADIUS = 0.8f;
static const float PATH_RADIUS = 0.95f;
static const float PATH_HEIGHT = 0.8f; ///< A body that climbs is bent.

static const int EDGE_BISECTIONS = 4;

/// Sweeps ahead at the body's height and then, for a ledge with nothing under it, up to the highest ledge.
static bool sweep_ahead(const LedgeSearch *search, Hit *hit)
{
    const MoverSettings *settings = search->settings;
    const float radius = PROBE_RADIUS * settings->radius;
    const float low = maximum(search->lowest - radius, CLEARANCE);
    const Vec3 travel = vec3_scale(search->heading, search->reach + settings->radius - radius);
    const float tops[] = {minimum(settings->height - CLEARANCE, search->highest), search->highest};
    for (int i = 0; i < 2 && (i == 0 || tops[1] > tops[0]); i++) {
        const Capsule probe = {point_raise(search->bottom, low), radius, maximum(tops[i] - low, 2 * radius)};
        if (collision_sweep(search->collision, probe, travel, hit))
            return true;
    }
    return false;
}

/// How squarely a ray that passes close by a point meets a wall, as a cosine; -1 if it meets none.
static float probe_face(const LedgeSearch *search, Point point, float across, float up, Hit *face)
{
    const float back = PROBE_RADIUS * search->settings->radius;
    const Vec3 from = vec3_turn(vec3(across, up, -back), vec3_yaw(search->heading));
    if (!collision_ray(search->collision, point_add(point, from), vec3_scale(search->heading, 2 * back),
                       face) ||
        fabsf(face->normal.y) >= cosine(search->settings->slope_limit))
        return -1;
    return -vec3_dot(vec3_direction(vec3_flat(face->normal), VEC3_ZERO), search->heading);
}

/// A capsule that meets an edge or a corner learns nothing of the face, so rays look for it close by. At a
/// corner, the face that is met more squarely is taken, a little way from its end.
static bool find_face(const LedgeSearch *search, Hit *face)
{
    const float same_face = 0.01f;
    Hit touch;
    if (!sweep_ahead(search, &touch))
        return false;
    Hit left = {0};
    Hit right = {0};
    const float on_left = probe_face(search, touch.point, 3 * INSET, -INSET / 2, &left);
    const float on_right = probe_face(search, touch.point, -3 * INSET, -INSET / 2, &right);
    float ahead = probe_face(search, touch.point, 0, -INSET / 2, face);
    ahead = ahead > -1 ? ahead : probe_face(search, touch.point, 0, INSET / 2, face);
    const float beside = maximum(on_left, on_right);
    const bool is_corner =
        fabsf(on_left - on_right) > same_face || vec3_dot(left.normal, right.normal) < 1 - same_face;
    if (beside > -1 && (ahead == -1 || (is_corner && beside > ahead - same_face)))
        *face = on_left >= on_right ? left : right;
    return maximum(ahead, beside) > -1;
}

/// Scans up the wall to the first gap that a body might use, and gives the last hit below it, in ledge space.
static bool scan_face(const LedgeSearch *search, const Ledge *ledge, Vec3 *last)
{
    const float feet = -ledge->height;
    const float back = PROBE_RADIUS * search->settings->radius;
    const int first = -(int)maximum((ledge->height - search->lowest) / SCAN_STEP + 1, 0);
    bool any = false;
    for (int step = first; (float)step * SCAN_STEP < feet + search->highest + LEAST_GAP + SCAN_STEP; step++) {
        const float y = (float)step * SCAN_STEP;
        if (any && y - last->y > LEAST_GAP)
            return true;
        const Vec3 from = {0, y, (any ? last->z + (y - last->y) * ledge->lean : y * ledge->lean) - back};
        Hit hit;
        if (collision_ray(search->collision, ledge_to_world(ledge, from),
                          vec3_scale(vec3_from_yaw(ledge->yaw), back + MIN_TOP_DEPTH), &hit) &&
            !mover_can_walk_on(search->settings, hit.normal)) {
            *last = ledge_from_world(ledge, hit.point);
            any = true;
        }
    }
    return false;
}

/// Casts a ray down through the top's plane, at a position in ledge space.
static bool probe_top(const amble_collision *collision, const Ledge *ledge, float x, float z, Hit *hit)
{
    const Vec3 from = {x, ledge_top(ledge, vec3(x, 0, z)) + MAX_BUMP, z};
    return collision_ray(collision, ledge_to_world(ledge, from), vec3(0, -2 * MAX_BUMP, 0), hit);
}

bool ledge_is_there(const Ledge *ledge, const amble_collision *collision)
{
    Hit hit;
    return probe_top(collision, ledge, 0, INSET, &hit);
}

/// Moves the ledge's origin to where the wall, whose highest hit is `last`, meets the top.
static uint32_t find_edge(const LedgeSearch *search, Ledge *ledge, Vec3 last)
{
    const Vec3 above = {0, last.y + 2 * SCAN_STEP, last.z + INSET + maximum(ledge->lean, 0) * SCAN_STEP};
    Hit top;
    if (!collision_ray(search->collision, ledge_to_world(ledge, above), vec3(0, -3 * SCAN_STEP, 0), &top) ||
        !mover_can_walk_on(search->settings, top.normal))
        return AMBLE_REFUSAL_TOO_STEEP;
    const Vec3 normal = vec3_turn(top.normal, -ledge->yaw);
    ledge->slope_x = -normal.x / normal.y;
    ledge->slope_z = -normal.z / normal.y;
    Vec3 edge = ledge_from_world(ledge, top.point);
    const float inward = edge.z - (last.z + (edge.y - last.y) * ledge->lean);
    edge = vec3_sub(edge, vec3(0, inward * ledge->slope_z, inward));
    ledge->edge = ledge_to_world(ledge, edge);
    ledge->height += edge.y;
    ledge->body = top.body;
    return AMBLE_REFUSAL_NONE;
}

/// A slope or stairs may lead up to the wall, so its height over its own foot counts too.
static uint32_t check_height(const LedgeSearch *search, const Ledge *ledge)
{
    const float least = search->lowest - HEIGHT_TOLERANCE;
    const Point outside = ledge_to_world(ledge, vec3(0, 0, -SCAN_STEP - least * maximum(ledge->lean, 0)));
    Hit foot;
    if (ledge->height < least || collision_ray(search->collision, outside, vec3(0, -least, 0), &foot))
        return AMBLE_REFUSAL_TOO_LOW;
    return ledge->height > search->highest + HEIGHT_TOLERANCE ? AMBLE_REFUSAL_TOO_HIGH : AMBLE_REFUSAL_NONE;
}

/// Slides the ledge along its edge, away from an end, until it has room for both hands.
static uint32_t make_room_for_hands(const LedgeSearch *search, Ledge *ledge)
{
    static const float slides[] = {0, 1, -1, 2, -2, 3, -3};
    for (int i = 0; i < COUNT_OF(slides); i++) {
        const float x = slides[i] * SCAN_STEP;
        Hit hit;
        // A tilted top makes the edge run askew, so these reach further in if they must.
        bool fits = true;
        for (int side = -1; side <= 1 && fits; side += 2) {
            const float hand = x + (float)side * HALF_WIDTH;
            fits = probe_top(search->collision, ledge, hand, INSET, &hit) ||
                   probe_top(search->collision, ledge, hand, MIN_TOP_DEPTH, &hit);
        }
        if (fits && probe_top(search->collision, ledge, x, INSET, &hit)) {
            const Vec3 slide = {x, x * ledge->slope_x, 0};
            ledge->edge = ledge_to_world(ledge, slide);
            ledge->height += slide.y;
            return AMBLE_REFUSAL_NONE;
        }
    }
    return AMBLE_REFUSAL_TOO_NARROW;
}

bool ledge_find_ground(const LedgeSearch *search, const Ledge *ledge, float z, float from, float to, float *y)
{
    Hit hit;
    if (!collision_ray(search->collision, ledge_to_world(ledge, vec3(0, from, z)), vec3(0, to - from, 0),
                       &hit) ||
        !mover_can_walk_on(search->settings, hit.normal))
        return false;
    *y = from - hit.distance + search->settings->radius * (1 / hit.normal.y - 1);
    return true;
}

bool ledge_find_floor(const LedgeSearch *search, const Ledge *ledge, float z, float *y)
{
    return ledge_find_ground(search, ledge, z, ledge->depth * ledge->slope_z, -ledge->height - DEEPEST_FLOOR,
                             y);
}

static void measure_depth(const LedgeSearch *search, Ledge *ledge)
{
    const Vec3 along = vec3_turn(vec3(0, MAX_DEPTH * ledge->slope_z, MAX_DEPTH), ledge->yaw);
    const Point from = point_raise(ledge->edge, search->settings->step_height + CLEARANCE);
    Hit hit;
    const bool walled = collision_ray(search->collision, from, along, &hit);
    ledge->depth = walled ? ledge_from_world(ledge, hit.point).z : MAX_DEPTH;
    ledge->beyond = walled ? BEYOND_WALL : BEYOND_MORE_TOP;

    float on = INSET;
    while (on + SCAN_STEP < ledge->depth && probe_top(search->collision, ledge, 0, on + SCAN_STEP, &hit))
        on += SCAN_STEP;
    if (on + SCAN_STEP >= ledge->depth)
        return;
    const Vec3 past = {0, (on + SCAN_STEP) * ledge->slope_z + search->settings->step_height, on + SCAN_STEP};
    if (collision_ray(search->collision, ledge_to_world(ledge, past),
                      vec3(0, -search->settings->step_height, 0), &hit))
        return; // A step up, which can be stood on.
    float gap = SCAN_STEP;
    for (int i = 0; i < EDGE_BISECTIONS; i++) {
        gap /= 2;
        on += probe_top(search->collision, ledge, 0, on + gap, &hit) ? gap : 0;
    }
    float floor;
    ledge->depth = on + gap / 2;
    ledge->beyond =
        ledge_find_floor(search, ledge, ledge->depth + LANDING_DISTANCE, &floor) ? BEYOND_FLOOR : BEYOND_DROP;
}

uint32_t ledge_find(const LedgeSearch *search, Ledge *ledge)
{
    *ledge = (Ledge){0};
    Hit face = {0};
    if (!find_face(search, &face))
        return AMBLE_REFUSAL_NO_WALL;
    const Vec3 inward = vec3_scale(vec3_flat(face.normal), -1);
    *ledge = (Ledge){.edge = face.point,
                     .yaw = vec3_yaw(inward),
                     .body = face.body,
                     .lean = face.normal.y / vec3_length(inward),
                     .height = point_sub(face.point, search->bottom).y};
    if (fabsf(wrap_angle(ledge->yaw - vec3_yaw(search->heading))) > search->widest_angle)
        return AMBLE_REFUSAL_GLANCING;
    Vec3 last = VEC3_ZERO;
    if (!scan_face(search, ledge, &last))
        return AMBLE_REFUSAL_TOO_HIGH;
    uint32_t refusal = find_edge(search, ledge, last);
    refusal = refusal ? refusal : check_height(search, ledge);
    refusal = refusal ? refusal : make_room_for_hands(search, ledge);
    if (!refusal)
        measure_depth(search, ledge);
    return refusal;
}

uint32_t ledge_check_path(const LedgeSearch *search, const Ledge *ledge, Vec3 end)
{
    const MoverSettings *settings = search->settings;
    const float radius = PATH_RADIUS * settings->radius;
    const float tilt = radius * (fabsf(ledge->slope_x) + fabsf(ledge->slope_z));
    const float over = maximum(minimum(end.z, ledge->depth) * ledge->slope_z, 0) + tilt + CLEARANCE;
    const Vec3 start = vec3_add_scaled(ledge_from_world(ledge, search->bottom), VEC3_UP, CLEARANCE);
    const float above = maximum(over, end.y + CLEARANCE);
    // From beside a corner, it first steps round to the front.
    const Vec3 path[] = {start,
                         {start.x, start.y, minimum(start.z, -radius)},
                         {0, above, minimum(-settings->radius, start.z / 2)},
                         {end.x, above, end.z},
                         vec3_add_scaled(end, VEC3_UP, CLEARANCE)};
    Hit hit;
    Capsule capsule = {.radius = radius, .height = maximum(PATH_HEIGHT * settings->height, 2 * radius)};
    for (int i = 0; i + 1 < COUNT_OF(path); i++) {
        capsule.bottom = ledge_to_world(ledge, path[i]);
        if (collision_sweep(search->collision, capsule, vec3_turn(vec3_sub(path[i + 1], path[i]), ledge->yaw),
                            &hit))
            return AMBLE_REFUSAL_PATH_BLOCKED;
    }
    capsule = (Capsule){ledge_to_world(ledge, path[COUNT_OF(path) - 1]), settings->radius,
                        settings->height - CLEARANCE};
    return collision_overlap(search->collision, capsule, &hit) ? AMBLE_REFUSAL_NO_ROOM : AMBLE_REFUSAL_NONE;
}
