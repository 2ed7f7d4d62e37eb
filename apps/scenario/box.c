#include "scenario/box.h"

static const double WHOLE_TURN = 6.283185307179586;

/// Whole turns are taken off in double, so that a long run stays smooth.
static float angle_within_turn(double angle)
{
    return (float)(angle - WHOLE_TURN * floor(angle / WHOLE_TURN + 0.5));
}

bool box_moves(const Box *box)
{
    return box->spin != 0 || vec3_length(box->velocity) > 0;
}

static Point box_center(const Box *box, double time)
{
    double travel = time;
    if (box->period > 0)
        travel = box->period / WHOLE_TURN * sine(angle_within_turn(WHOLE_TURN * time / box->period));
    return (Point){box->center.x + box->velocity.x * travel, box->center.y + box->velocity.y * travel,
                   box->center.z + box->velocity.z * travel};
}

Quat box_rotation(const Box *box, double time)
{
    return quat_mul(quat_from_yaw(angle_within_turn(box->yaw + box->spin * time)),
                    quat_from_axis_angle(VEC3_LEFT, -box->slope));
}

amble_box box_shape(const Box *box, uint32_t body)
{
    amble_box shape = {.size = sizeof shape, .body = body};
    vec3_store(shape.extent, box->size);
    if (body == 0) {
        vec3_store(shape.center, point_sub(box->center, (Point){0, 0, 0}));
        quat_store(shape.rotation, box_rotation(box, 0));
    }
    return shape;
}

amble_frame box_frame(const Box *box, double time)
{
    amble_frame frame;
    point_store(frame.position, box_center(box, time));
    quat_store(frame.rotation, box_rotation(box, time));
    return frame;
}

Vec3 box_local(const Box *box, Point position, double time)
{
    return quat_unrotate(box_rotation(box, time), point_sub(position, box_center(box, time)));
}

Point box_to_world(const Box *box, Vec3 local, double time)
{
    return point_add(box_center(box, time), quat_rotate(box_rotation(box, time), local));
}

Prop box_prop(const Box *box, const Model *cube, double time, Point origin)
{
    const Transform transform = {point_sub(box_center(box, time), origin), box_rotation(box, time),
                                 box->size};
    return (Prop){
        .model = cube, .placement = matrix_from_transform(transform), .tint = box->color, .gridded = true};
}
