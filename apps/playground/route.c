#include "playground/route.h"

#include "playground/marks.h"
#include "world/collision.h"

enum {
    COLOR_FOLLOWING = 0x2f8fe0,
    COLOR_ARRIVED = 0x2fae62,
    COLOR_BLOCKED = 0xd8402f
};

// Metres.
static const float FURTHEST_CLICK = 200;
static const float POINT_SPACING = 0.6f;

static amble_movement movement_of(const Simulation *simulation)
{
    amble_movement movement = {.size = sizeof movement};
    amble_character_movement(simulation->archetype, simulation->character, &movement);
    return movement;
}

/// Adds the point under the pointer, unless it is near the last. A full path keeps moving its end.
static void extend(Route *route, const Controls *controls, const Lens *lens, Point origin,
                   const Simulation *simulation)
{
    const Spot spot = {2 * lens->center.x * controls->pointer[0], 2 * lens->center.y * controls->pointer[1]};
    const Vec3 travel = vec3_sub(lens_point(lens, spot, FURTHEST_CLICK), lens->eye);
    Hit hit;
    if (!collision_ray(simulation->context.collision, point_add(origin, lens->eye), travel, &hit) ||
        (route->count > 0 &&
         vec3_length(point_sub(hit.point, route->points[route->count - 1])) < POINT_SPACING))
        return;
    route->count = int_min(route->count + 1, AMBLE_PATH_MAX_POINTS);
    route->points[route->count - 1] = hit.point;
    route->yaw = vec3_yaw(point_sub(point_add(origin, lens->eye), hit.point));
}

static void follow(const Route *route, const Simulation *simulation)
{
    double points[3 * AMBLE_PATH_MAX_POINTS];
    for (int i = 0; i < route->count; i++)
        point_store(&points[3 * i], route->points[i]);
    const amble_path path = {sizeof path, (uint32_t)route->count, points, route->yaw, .turns = 1};
    amble_character_go_to(&simulation->context, simulation->character, &path, NULL);
}

void route_obey(Route *route, const Controls *controls, const Lens *lens, Point origin,
                const Simulation *simulation)
{
    if (controls->pressed[ACTION_POINT] && controls->on[ACTION_GO_TO] && !controls->on[ACTION_SETTINGS])
        *route = (Route){.is_drawing = true};
    if (route->is_drawing) {
        extend(route, controls, lens, origin, simulation);
        route->is_drawing = controls->on[ACTION_POINT];
        if (!route->is_drawing && route->count > 0)
            follow(route, simulation);
    } else if (controls_push_stick(controls)) {
        route->count = 0;
        if (movement_of(simulation).path_status == AMBLE_PATH_FOLLOWING)
            amble_character_go_to(&simulation->context, simulation->character, NULL, NULL);
    }
}

void route_draw(const Route *route, const Simulation *simulation, Frame *frame)
{
    if (route->count == 0)
        return;
    const amble_movement movement = movement_of(simulation);
    const uint32_t status = route->is_drawing ? AMBLE_PATH_FOLLOWING : movement.path_status;
    const Color color = status == AMBLE_PATH_ARRIVED     ? COLOR_ARRIVED
                        : status == AMBLE_PATH_FOLLOWING ? COLOR_FOLLOWING
                                                         : COLOR_BLOCKED;
    Point from = point_add(frame->origin, frame->focus);
    for (int i = route->is_drawing ? 0 : (int)movement.path_point;
         i < route->count && status == AMBLE_PATH_FOLLOWING; i++) {
        mark_line(frame, from, route->points[i], color);
        from = route->points[i];
    }
    mark_spot(frame, route->points[route->count - 1], route->yaw, color);
}
