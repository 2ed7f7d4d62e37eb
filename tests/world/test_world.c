#include "world/test_world.h"

MoverSettings test_mover_settings(void)
{
    MoverSettings settings;
    settings_reset(mover_setting_table, &settings);
    settings.walk_speed = 1.3f;
    settings.run_speed = 3;
    settings.sprint_speed = 3.8f;
    return settings;
}

void add_box_mesh(amble_world *world, const amble_box *box)
{
    static const uint32_t indices[36] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    const Quat rotation = quat_normalize(quat_load(box->rotation));
    float vertices[8][3];
    for (int i = 0; i < 8; i++) {
        const Vec3 side = {i & 4 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 1 ? 0.5f : -0.5f};
        const Vec3 corner = quat_rotate(rotation, vec3_mul(side, vec3_load(box->extent)));
        vec3_store(vertices[i], vec3_add(vec3_load(box->center), corner));
    }
    const amble_triangles mesh = {sizeof mesh, box->body,       box->surface, 8,
                                  12,          &vertices[0][0], indices,      box->tag};
    CHECK(amble_world_add_triangles(world, &mesh, NULL));
}

static void add_box(TestWorld *world, int index)
{
    const TestBox *box = &world->boxes[index];
    const bool moves = box->spin != 0 || vec3_length(box->velocity) > 0;
    const Quat turn =
        quat_mul(quat_from_yaw(box->yaw * DEGREES), quat_from_axis_angle(VEC3_LEFT, -box->slope * DEGREES));
    amble_box solid = {
        .size = sizeof solid,
        .body = moves ? amble_world_add_body(world->built_in, NULL) : 0,
        .surface = (uint32_t)index + 1,
        .rotation = {turn.x, turn.y, turn.z, turn.w},
    };
    if (!moves)
        vec3_store(solid.center, point_sub(point_add(world->options.origin, box->center), (Point){0}));
    vec3_store(solid.extent, box->size);
    if (world->options.as_mesh)
        add_box_mesh(world->built_in, &solid);
    else
        CHECK(amble_world_add_box(world->built_in, &solid, NULL));
    world->bodies[index] = solid.body;
}

void test_world_open(TestWorld *world, const TestBox *boxes, int count, TestWorldOptions options)
{
    *world = (TestWorld){.options = options, .box_count = count, .settings = test_mover_settings()};
    world->built_in =
        amble_world_create(&(amble_world_desc){.size = sizeof(amble_world_desc), .has_floor = 1}, NULL);
    for (int i = 0; i < count; i++) {
        world->boxes[i] = boxes[i];
        add_box(world, i);
    }
    world->collision = amble_world_build(world->built_in, NULL);
    test_world_move_boxes(world, 0);
    mover_reset(&world->mover, point_add(options.origin, options.start), 0);
}

void test_world_close(TestWorld *world)
{
    amble_world_destroy(world->built_in);
}

static Point box_center(const TestBox *box, double time)
{
    const double travel =
        box->shuttle > 0 ? box->shuttle - fabs(fmod(time, 2.0 * box->shuttle) - box->shuttle) : time;
    return (Point){box->center.x + box->velocity.x * travel, box->center.y + box->velocity.y * travel,
                   box->center.z + box->velocity.z * travel};
}

Vec3 test_box_center(const TestWorld *world, int index)
{
    return point_sub(box_center(&world->boxes[index], world->time), (Point){0});
}

Vec3 test_box_local(const TestWorld *world, int index, Vec3 point)
{
    const TestBox *box = &world->boxes[index];
    const Quat turn = quat_mul(quat_from_yaw((float)fmod(box->yaw + box->spin * world->time, 360) * DEGREES),
                               quat_from_axis_angle(VEC3_LEFT, -box->slope * DEGREES));
    return quat_unrotate(turn, vec3_sub(point, test_box_center(world, index)));
}

float test_box_depth(const TestWorld *world, int index, Vec3 point)
{
    const TestBox *box = &world->boxes[index];
    const Vec3 at = test_box_local(world, index, point);
    const Vec3 out = {fabsf(at.x) - box->size.x / 2, fabsf(at.y) - box->size.y / 2,
                      fabsf(at.z) - box->size.z / 2};
    const float outside = vec3_length(vec3(maximum(out.x, 0), maximum(out.y, 0), maximum(out.z, 0)));
    return outside > 0 ? -outside : -maximum(out.x, maximum(out.y, out.z));
}

int room_boxes(TestBox *boxes, Vec3 floor, Vec3 size, Vec3 velocity)
{
    const float thickness = 0.2f;
    const Vec3 axes[] = {VEC3_UP, VEC3_FORWARD, VEC3_LEFT};
    const Vec3 middle = vec3_add(floor, vec3(0, size.y / 2, 0));
    const Vec3 outer = vec3_add_scaled(size, VEC3_ONE, 2 * thickness);
    for (int i = 0; i < 6; i++) {
        const Vec3 axis = axes[i / 2];
        const float offset = (vec3_dot(size, axis) + thickness) / 2;
        boxes[i] = (TestBox){.center = vec3_add_scaled(middle, axis, i % 2 ? offset : -offset),
                             .size = vec3_add_scaled(vec3_reject(outer, axis), axis, thickness),
                             .velocity = velocity};
    }
    return 6;
}

void test_world_move_boxes(TestWorld *world, float dt)
{
    world->time += dt;
    for (int i = 0; i < world->box_count; i++) {
        const TestBox *box = &world->boxes[i];
        if (world->bodies[i] == 0)
            continue;
        const Quat turn = quat_from_yaw((float)fmod(box->spin * world->time, 360) * DEGREES);
        amble_frame frame = {.rotation = {turn.x, turn.y, turn.z, turn.w}};
        const Point center = box_center(box, world->time);
        const Point origin = world->options.origin;
        point_store(frame.position, (Point){origin.x + center.x, center.y, origin.z + center.z});
        CHECK(amble_world_move_body(world->built_in, world->bodies[i], &frame));
    }
}

void test_world_tick(TestWorld *world, MoverIntent intent, float dt)
{
    const bool was_blocked = world->mover.blocked;
    test_world_move_boxes(world, dt);
    mover_step(&world->mover, &world->settings, world->collision, &intent, dt);
    world->air_ticks += world->mover.mode == AMBLE_MODE_AIR;
    world->landings += world->mover.report.landed;
    world->crushes += world->mover.report.crush_began;
    world->block_changes += world->mover.blocked != was_blocked;
    world->step_rise += world->mover.report.step_rise;
}

void test_world_hold(TestWorld *world, MoverIntent intent, float seconds)
{
    const float rate = world->options.rate ? (float)world->options.rate : 60;
    for (long tick = lroundf(seconds * rate); tick > 0; tick--)
        test_world_tick(world, intent, 1 / rate);
}

Vec3 test_world_position(const TestWorld *world)
{
    return point_sub(world->mover.position, world->options.origin);
}

int stair_boxes(TestBox *boxes, int steps, float rise, float run)
{
    const float half_length = (float)steps * run + 1;
    for (int i = 0; i < steps; i++) {
        const float height = (float)(i + 1) * rise;
        boxes[i] = (TestBox){.center = {0, height / 2, 2 + half_length},
                             .size = {40, height, 2 * (half_length - (float)i * run)}};
    }
    return steps;
}

TestBox ramp_box(float degrees, float height)
{
    const float thickness = 0.5f;
    const Vec3 along = {0, sine(degrees * DEGREES), cosine(degrees * DEGREES)};
    const Vec3 normal = {0, along.z, -along.y};
    const float length = height / along.y;
    const Vec3 top = vec3_add_scaled(vec3(0, 0, 2), along, length / 2);
    return (TestBox){.center = vec3_add_scaled(top, normal, -thickness / 2),
                     .size = {40, thickness, length},
                     .slope = degrees};
}
