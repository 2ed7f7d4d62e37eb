// Tests of collision queries and body frames.
#include "base/memory.h"
#include "world/test_world.h"

static float nonsense(Random *random)
{
    static const float values[] = {NAN, INFINITY, -INFINITY, 0, 1e30f, -1e30f, -1};
    return random_below(random, 8) ? random_range(random, -1, 1)
                                   : values[random_below(random, COUNT_OF(values))];
}

static bool answer_nonsense(Random *random, amble_hit *hit)
{
    hit->distance = nonsense(random);
    for (int i = 0; i < 3; i++) {
        hit->point[i] = nonsense(random);
        hit->normal[i] = nonsense(random);
    }
    hit->body = random_bits(random) % 3;
    return random_below(random, 2);
}

static bool nonsense_ray(void *user, const double origin[3], const float direction[3], float length,
                         amble_hit *hit)
{
    CHECK(isfinite(origin[0] + origin[1] + origin[2] + length));
    CHECK_NEAR(vec3_length(vec3_load(direction)), 1, 1e-5);
    return answer_nonsense(user, hit);
}

static bool nonsense_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                           amble_hit *hit)
{
    return nonsense_ray(user, capsule->bottom, direction, length, hit);
}

static bool nonsense_overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    (void)capsule;
    return answer_nonsense(user, hit);
}

static bool nonsense_frame(void *user, uint32_t body, amble_frame *frame)
{
    for (int i = 0; i < 3; i++) {
        frame->position[i] = nonsense(user);
        frame->rotation[i] = nonsense(user);
    }
    return body == 1;
}

static uint32_t nonsense_bodies(void *user, const double point[3], float reach, uint32_t *bodies,
                                uint32_t capacity)
{
    CHECK(isfinite(point[0] + point[1] + point[2] + reach));
    for (uint32_t i = 0; i < capacity; i++)
        bodies[i] = random_bits(user) % 3;
    return random_bits(user) >> random_below(user, 32);
}

static bool nonsense_sweep_body(void *user, uint32_t body, const amble_capsule *capsule,
                                const float direction[3], float length, amble_hit *hit)
{
    (void)body;
    return nonsense_sweep(user, capsule, direction, length, hit);
}

static uint32_t nonsense_neighbors(void *user, const amble_capsule *capsule, float reach,
                                   amble_neighbor *neighbors, uint32_t capacity)
{
    (void)reach;
    for (uint32_t i = 0; i < capacity; i++)
        neighbors[i] = (amble_neighbor){
            {{capsule->bottom[0] + nonsense(user), capsule->bottom[1], capsule->bottom[2] + nonsense(user)},
             nonsense(user),
             nonsense(user)},
            {nonsense(user), 0, 0},
            i % 2 ? INT32_MIN : 0};
    return (uint32_t)random_below(user, 2 * (int)capacity);
}

Test(collision, a_host_that_answers_nonsense_leaves_the_mover_finite)
{
    Random random = {1};
    const amble_collision host = {sizeof host,        &random,        nonsense_ray,    nonsense_sweep,
                                  nonsense_overlap,   nonsense_frame, nonsense_bodies, nonsense_sweep_body,
                                  nonsense_neighbors, &random};
    const MoverSettings settings = test_mover_settings();
    Mover mover;
    mover_reset(&mover, (Point){0}, 0);
    for (int tick = 0; tick < 20000; tick++) {
        mover_step(&mover, &settings, &host, &(MoverIntent){.stick = VEC3_LEFT, .jump = tick % 9 == 0},
                   0.02f);
        CHECK(vec3_is_finite(point_sub(mover.position, (Point){0})) && vec3_is_finite(mover.velocity));
        CHECK(isfinite(mover.yaw + mover.report.step_rise + mover.report.landing_speed));
    }
}

Test(collision, missing_callbacks_find_nothing)
{
    const amble_collision hosts[2] = {{.size = sizeof(amble_collision)},
                                      {offsetof(amble_collision, ray), NULL, nonsense_ray, nonsense_sweep,
                                       nonsense_overlap, nonsense_frame, nonsense_bodies, nonsense_sweep_body,
                                       nonsense_neighbors, NULL}};
    for (int i = 0; i < 2; i++) {
        Hit hit;
        BodyFrame frame;
        CHECK(!collision_ray(&hosts[i], (Point){0}, VEC3_UP, &hit));
        CHECK(!collision_sweep(&hosts[i], capsule_sphere((Point){0}, 1), VEC3_UP, &hit));
        CHECK(!collision_sweep_body(&hosts[i], 0, capsule_sphere((Point){0}, 1), VEC3_UP, &hit));
        CHECK(collision_bodies_near(&hosts[i], (Point){0}, 1, &hit.body, 1) == 0);
        CHECK(!collision_overlap(&hosts[i], capsule_sphere((Point){0}, 1), &hit));
        CHECK(!collision_body_frame(&hosts[i], 1, &frame) && collision_body_frame(&hosts[i], 0, &frame));
    }
}

Test(collision, the_built_in_world_lists_the_nearest_bodies)
{
    Random random = {5};
    TestBox boxes[40];
    for (int i = 0; i < COUNT_OF(boxes); i++)
        boxes[i] = (TestBox){.center = random_vec3(&random, 10), .size = {1, 2, 3}, .velocity = VEC3_UP};
    TestWorld world;
    test_world_open(&world, boxes, COUNT_OF(boxes), (TestWorldOptions){0});
    for (int round = 0; round < 500; round++) {
        const Vec3 point = random_vec3(&random, 10);
        const float reach = random_range(&random, 0, 10);
        uint32_t bodies[5];
        const int count = collision_bodies_near(world.collision, point_from_vec3(point), reach, bodies, 5);
        const float furthest = count == 5 ? -test_box_depth(&world, (int)bodies[4] - 1, point) : reach;
        for (int i = 0; i < COUNT_OF(boxes); i++) {
            int listed = 0;
            for (int k = 0; k < count; k++)
                listed += bodies[k] == world.bodies[i];
            const float distance = -test_box_depth(&world, i, point);
            CHECK(listed == (distance < furthest) || fabsf(distance - furthest) < 1e-3f);
        }
    }
    test_world_close(&world);
}

Test(collision, a_rider_keeps_its_position_and_facing_in_its_bodys_frame)
{
    Random random = {2};
    for (int i = 0; i < 1000; i++) {
        BodyFrame frames[2];
        for (int k = 0; k < 2; k++)
            frames[k] = (BodyFrame){point_add((Point){5000, 0, 5000}, random_vec3(&random, 3)),
                                    quat_from_yaw(random_range(&random, -3, 3))};
        const Point rider = point_add(frames[0].position, random_vec3(&random, 3));
        const Vec3 local = quat_unrotate(frames[0].rotation, point_sub(rider, frames[0].position));
        const Point moved = point_add(frames[1].position, quat_rotate(frames[1].rotation, local));
        const BaseMotion carry = body_base_motion(&frames[0], &frames[1], rider);
        CHECK_VEC3(carry.displacement, point_sub(moved, rider), 1e-5);
        CHECK_VEC3(point_sub(body_point_to_world(&frames[1], body_point_to_local(&frames[0], rider)), moved),
                   VEC3_ZERO, 1e-5);
        CHECK_NEAR(
            wrap_angle(body_yaw_to_world(&frames[1], body_yaw_to_local(&frames[0], 1)) - 1 - carry.yaw), 0,
            1e-5);
        CHECK_VEC3(quat_rotate(frames[1].rotation, VEC3_FORWARD),
                   vec3_turn(quat_rotate(frames[0].rotation, VEC3_FORWARD), carry.yaw), 1e-5);
    }
    const Point far = {5000.123456789, 0, -5000.987654321};
    CHECK(body_point_to_local(&BODY_FRAME_IDENTITY, far).x == far.x);
}
