// Tests of the built-in collision world.
#include "support/failing_allocator.h"
#include "world/test_world.h"
#include "world/world.h"

#include <stdlib.h>

static bool add_triangles(amble_world *world, uint32_t body, const Vec3 *corners, uint32_t count,
                          amble_error *error)
{
    const amble_triangles mesh = {sizeof mesh, body, body + 10, 3 * count, count, &corners->x, NULL, 0};
    return amble_world_add_triangles(world, &mesh, error);
}

/// Small and large triangles and boxes, on the fixed world and on bodies that are turned and moved.
static amble_world *random_world(Random *random, Point origin)
{
    amble_world *world = amble_world_create(NULL, NULL);
    for (uint32_t body = 0; body < 4; body++) {
        CHECK(body == 0 || amble_world_add_body(world, NULL) == body);
        const Vec3 home = body ? VEC3_ZERO : point_sub(origin, (Point){0});
        for (int i = 0; i < 100; i++) {
            const Vec3 center = vec3_add(home, random_vec3(random, 10));
            Vec3 corners[3];
            for (int k = 0; k < 3; k++)
                corners[k] = vec3_add(center, random_vec3(random, i % 30 ? 1 : 10));
            amble_box box = {.size = sizeof box, .body = body, .surface = (uint32_t)i};
            vec3_store(box.center, center);
            vec3_store(box.extent, vec3_absolute(random_vec3(random, 2)));
            vec3_store(box.rotation, random_vec3(random, 1));
            CHECK(i % 4 ? add_triangles(world, body, corners, 1, NULL)
                        : amble_world_add_box(world, &box, NULL));
        }
        const Quat turn = random_quat(random);
        amble_frame frame = {.rotation = {turn.x, turn.y, turn.z, turn.w}};
        point_store(frame.position, point_add(origin, random_vec3(random, 5)));
        CHECK(amble_world_move_body(world, body, &frame) == (body != 0));
        CHECK(amble_world_build(world, NULL) != NULL);
    }
    return world;
}

/// Tries every shape, with no tree and no bounds, and checks the world's answer against the best.
static void check_against_all(const amble_world *world, ShapeQuery *query, Probe probe, float length,
                              const Hit *hit)
{
    Hit best = {.distance = length};
    bool found = false;
    for (uint32_t number = 0; number < world->body_count; number++) {
        const WorldBody *body = &world->bodies[number];
        const Quat turn = body->frame.rotation;
        const Probe local = {body_point_to_local(&body->frame, probe.start), quat_unrotate(turn, probe.axis),
                             probe.radius, quat_unrotate(turn, probe.direction)};
        for (uint32_t i = 0; i < body->shape_count; i++) {
            if (query(&body->shapes[i], &local, &best)) {
                found = true;
                best.body = number;
                best.surface = body->shapes[i].surface;
                best.normal = quat_rotate(turn, best.normal);
                best.point = body_point_to_world(&body->frame, best.point);
            }
        }
    }
    CHECK(found == (hit != NULL));
    if (!hit)
        return;
    CHECK_NEAR(hit->distance, best.distance, 1e-4);
    if (best.distance > 0) {
        CHECK(hit->body == best.body && hit->surface == best.surface);
        CHECK_VEC3(hit->normal, best.normal, 2e-3);
        CHECK_VEC3(point_sub(hit->point, best.point), VEC3_ZERO, 2e-3);
    }
}

Test(world, the_tree_finds_what_trying_every_shape_finds)
{
    Random random = {1};
    for (int round = 0; round < 2; round++) {
        const Point origin = {round * 5000.0, 0, round * -5000.0};
        amble_world *world = random_world(&random, origin);
        const amble_collision *collision = amble_world_build(world, NULL);
        for (int i = 0; i < 1000; i++) {
            const Capsule capsule = {point_add(origin, random_vec3(&random, 12)), 0.3f, 1.8f};
            const Vec3 travel = i % 4 ? random_vec3(&random, 10) : vec3(0, -8, 0);
            const float length = vec3_length(travel);
            const Probe ray = {.start = capsule.bottom, .direction = vec3_scale(travel, 1 / length)};
            const Probe solid = {
                point_add(capsule.bottom, vec3(0, 0.3f, 0)), {0, 1.8f - 2 * 0.3f, 0}, 0.3f, ray.direction};
            Hit hit;
            check_against_all(world, shape_ray, ray, length,
                              collision_ray(collision, ray.start, travel, &hit) ? &hit : NULL);
            check_against_all(world, shape_sweep, solid, length,
                              collision_sweep(collision, capsule, travel, &hit) ? &hit : NULL);
            check_against_all(world, shape_overlap, solid, 0,
                              collision_overlap(collision, capsule, &hit) ? &hit : NULL);
        }
        amble_world_destroy(world);
    }
}

Test(world, no_ray_slips_through_the_edges_or_corners_of_a_mesh)
{
    Random random = {2};
    for (int round = 0; round < 200; round++) {
        amble_world *world = amble_world_create(NULL, NULL);
        const Quat turn = round % 2 ? random_quat(&random) : QUAT_IDENTITY;
        add_box_mesh(world, &(amble_box){.extent = {2, 2, 2}, .rotation = {turn.x, turn.y, turn.z, turn.w}});
        const amble_collision *collision = amble_world_build(world, NULL);
        for (int i = 0; i < 27; i++) {
            const int steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            const Vec3 target = quat_rotate(turn, vec3((float)steps[0], (float)steps[1], (float)steps[2]));
            Hit hit;
            CHECK(i == 13 || collision_ray(collision, (Point){0}, vec3_scale(target, 2), &hit));
        }
        amble_world_destroy(world);
    }
}

Test(world, heaps_of_one_triangle_and_uneven_spreads_keep_the_tree_shallow)
{
    amble_world *world = amble_world_create(NULL, NULL);
    for (int i = 0; i < 3000; i++) {
        const float x = i < 1000 ? 0 : 9e5f * powf(0.97f, (float)(i - 1000));
        const Vec3 corners[3] = {{x, 0, 0}, {x, 1e3f, 0}, {x, 0, 1e3f}};
        CHECK(add_triangles(world, 0, corners, 1, NULL));
    }
    const amble_collision *collision = amble_world_build(world, NULL);
    Hit hit;
    CHECK(collision_ray(collision, (Point){-1, 1, 1}, vec3(1e6f, 0, 0), &hit));
    CHECK_NEAR(hit.distance, 1, 1e-6);
    amble_world_destroy(world);
}

Test(world, leaves_out_triangles_with_no_area)
{
    const Vec3 corners[] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {1, 1, 1},
                            {2, 2, 2}, {1, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    amble_world *world = amble_world_create(NULL, NULL);
    CHECK(add_triangles(world, 0, corners, 3, NULL));
    CHECK(add_triangles(world, 0, corners, 0, NULL));
    Hit hit;
    CHECK(!collision_overlap(amble_world_build(world, NULL), capsule_sphere((Point){0}, 5), &hit));
    amble_world_destroy(world);
}

Test(world, refuses_bad_shapes_whole_and_says_why)
{
    amble_world *world = amble_world_create(NULL, NULL);
    amble_error error;
    const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {1, NAN, 0}, {0, 1, 0}};
    CHECK(!add_triangles(world, 0, corners, 2, &error));
    CHECK_CONTAINS(error.message, "triangle 1: vertex 4");
    CHECK(!add_triangles(world, 7, corners, 1, &error));
    CHECK_CONTAINS(error.message, "no body 7");
    CHECK(!add_triangles(world, 0, corners, 1u << 30, &error));
    CHECK_CONTAINS(error.message, "at most");
    const amble_triangles mesh = {sizeof mesh, 0, 0, 3, 1, &corners->x, (const uint32_t[]){0, 1, 3}, 0};
    CHECK(!amble_world_add_triangles(world, &mesh, &error));
    CHECK_CONTAINS(error.message, "vertex 3, but there are only 3");
    CHECK(!amble_world_add_box(world, &(amble_box){.extent = {1, 1, 1}}, &error));
    CHECK_CONTAINS(error.message, "sizeof(amble_box)");
    CHECK(!amble_world_add_box(world, &(amble_box){.size = sizeof(amble_box), .extent = {1, -1, 1}}, &error));
    CHECK_CONTAINS(error.message, "extent");
    CHECK(!amble_world_add_box(world, &(amble_box){.size = sizeof(amble_box), .center = {INFINITY}}, &error));
    CHECK_CONTAINS(error.message, "centre");
    CHECK(
        !amble_world_move_body(world, amble_world_add_body(world, NULL), &(amble_frame){.position = {NAN}}));

    Hit hit;
    CHECK(!collision_overlap(amble_world_build(world, NULL), capsule_sphere((Point){0}, 5), &hit));
    amble_world_destroy(world);
}

Test(world, survives_each_allocation_failing)
{
    bool built = false;
    for (int failing = 0; !built; failing++) {
        FailingAllocator memory = {.failing_call = failing};
        const amble_allocator allocator = failing_allocator(&memory);
        amble_error error = {""};
        amble_world *world =
            amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), 1, 0, &allocator}, &error);
        built = world && amble_world_add_body(world, &error);
        for (uint32_t i = 0; i < 6 && built; i++)
            built =
                amble_world_add_box(world, &(amble_box){.size = sizeof(amble_box), .body = i % 2}, &error) &&
                amble_world_build(world, &error);
        for (int i = 0; i < 3 && built; i++)
            built = world_add_character(world, &error);
        CHECK(built == (memory.calls <= failing));
        CHECK_CONTAINS(error.message, built ? "" : "out of memory");
        amble_world_destroy(world);
    }
}
