#include "playground/marks.h"

enum {
    RING_SIDES = 24
};

// Metres.
static const float LIFT = 0.02f; ///< Keeps a mark out of the ground.
static const float SPOT_RADIUS = 0.3f;

void mark_line(Frame *frame, Point from, Point to, Color color)
{
    frame_add_line(frame, point_raise(from, LIFT), point_raise(to, LIFT), color, false);
}

static Point beside(Point center, float yaw, float distance)
{
    return point_add(center, vec3_scale(vec3_from_yaw(yaw), distance));
}

void mark_ring(Frame *frame, Point center, float radius, Color color)
{
    const float step = 2 * PI / RING_SIDES;
    for (int side = 0; side < RING_SIDES; side++)
        mark_line(frame, beside(center, step * (float)side, radius),
                  beside(center, step * (float)(side + 1), radius), color);
}

void mark_spot(Frame *frame, Point center, float yaw, Color color)
{
    mark_ring(frame, center, SPOT_RADIUS, color);
    const Point tip = beside(center, yaw, 2 * SPOT_RADIUS);
    mark_line(frame, beside(center, yaw - PI / 3, SPOT_RADIUS), tip, color);
    mark_line(frame, beside(center, yaw + PI / 3, SPOT_RADIUS), tip, color);
}
