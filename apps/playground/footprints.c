#include "playground/footprints.h"

#include "base/memory.h"
#include "render/palette.h"

static const float PROBE_LIFT = 0.15f;
static const float DOWN_CLEARANCE = 0.008f;
static const float SETTLE_SECONDS = 0.06f; ///< A real foot is still moving as it lands.
static const float SLIDE_DISTANCE = 0.02f;
static const float TOELESS_LENGTH = 0.14f;
static const float PRINT_LIFT = 0.004f; ///< Keeps an outline out of the ground.

/// What a body of the simulation's world is; for the fixed world, a box at the origin.
static const Box *box_of_body(const Simulation *simulation, uint32_t body)
{
    static const Box FIXED = {0};
    for (int i = 0; i < simulation->scenario->box_count && body != 0; i++)
        if (simulation->bodies[i] == body)
            return &simulation->scenario->boxes[i];
    return &FIXED;
}

/// Returns false unless the ball of the foot is on the ground.
static bool take_print(const Simulation *simulation, Side side, Footprint *print)
{
    const BodySnapshot *now = &simulation->now;
    const amble_collision *collision = simulation->context.collision;
    const FootJoints foot = body_foot(simulation->pack, side);
    const Point ball = snapshot_joint(now, foot.joints[FOOT_BALL]);
    const float reach = PROBE_LIFT + foot.heights[FOOT_BALL] + DOWN_CLEARANCE;
    amble_hit hit = {.size = sizeof hit};
    if (!collision->ray(collision->user, (double[]){ball.x, ball.y + PROBE_LIFT, ball.z}, (float[]){0, -1, 0},
                        reach, &hit))
        return false;

    const Vec3 normal = vec3_load(hit.normal);
    const Vec3 to_ball = point_sub(ball, snapshot_joint(now, foot.joints[FOOT_ANKLE]));
    const Vec3 ahead = vec3_direction(vec3_reject(to_ball, normal), vec3_from_yaw(now->yaw));
    const float drop = foot.heights[FOOT_ANKLE] - foot.heights[FOOT_BALL];
    const float length = sqrtf(maximum(vec3_dot(to_ball, to_ball) - square(drop), 0));
    const Box *box = box_of_body(simulation, hit.body);
    const Quat rotation = box_rotation(box, now->time);
    *print = (Footprint){
        .body = hit.body,
        .ball = hit.body ? point_add((Point){0, 0, 0}, box_local(box, point_load(hit.point), now->time))
                         : point_load(hit.point),
        .along = quat_unrotate(rotation, vec3_scale(ahead, length > 0 ? length : TOELESS_LENGTH)),
        .normal = quat_unrotate(rotation, normal),
    };
    return true;
}

void footprints_update(Footprints *footprints, const Simulation *simulation)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Stance *stance = &footprints->stances[side];
        Footprint print;
        if (simulation->teleported || simulation->motion.mode == AMBLE_MODE_RAGDOLL ||
            !take_print(simulation, side, &print)) {
            *stance = (Stance){0};
            continue;
        }
        stance->seconds += simulation->context.dt;
        const bool slid = stance->printed && print.body == stance->last.body &&
                          vec3_length(point_sub(print.ball, stance->last.ball)) > SLIDE_DISTANCE;
        if (stance->seconds < SETTLE_SECONDS || (stance->printed && !slid))
            continue;
        print.color = slid ? COLOR_SLIDE : side_color(side);
        footprints->prints[footprints->count++ % MAX_FOOTPRINTS] = print;
        stance->printed = true;
        stance->last = print;
    }
}

static void draw_print(const Footprint *print, const Box *box, double time, Frame *frame)
{
    // Across and along from the ball, in lengths from the ankle to the ball.
    static const float OUTLINE[][2] = {{0.1f, 0.48f},   {0.27f, 0.32f}, {0.33f, 0},      {0.24f, -0.7f},
                                       {0.24f, -1.2f},  {0.11f, -1.4f}, {-0.11f, -1.4f}, {-0.24f, -1.2f},
                                       {-0.24f, -0.7f}, {-0.33f, 0},    {-0.27f, 0.32f}, {-0.1f, 0.48f}};
    const Quat rotation = box_rotation(box, time);
    const Point ball =
        print->body ? box_to_world(box, point_sub(print->ball, (Point){0, 0, 0}), time) : print->ball;
    const Vec3 across = vec3_cross(print->normal, print->along);
    Point corners[COUNT_OF(OUTLINE)];
    for (int i = 0; i < COUNT_OF(OUTLINE); i++) {
        const Vec3 flat = vec3_add_scaled(vec3_scale(across, OUTLINE[i][0]), print->along, OUTLINE[i][1]);
        corners[i] = point_add(ball, quat_rotate(rotation, vec3_add_scaled(flat, print->normal, PRINT_LIFT)));
    }
    for (int i = 0; i < COUNT_OF(OUTLINE); i++)
        frame_add_line(frame, corners[i], corners[(i + 1) % COUNT_OF(OUTLINE)], print->color, false);
}

void footprints_draw(const Footprints *footprints, const Simulation *simulation, double time, Frame *frame)
{
    for (int i = 0; i < int_min(footprints->count, MAX_FOOTPRINTS); i++)
        draw_print(&footprints->prints[i], box_of_body(simulation, footprints->prints[i].body), time, frame);
}
