// Tests of the built-in world's tree of bodies, and of removing bodies and shapes.
#include "base/memory.h"
#include "world/test_world.h"
#include "world/world.h"

static amble_world *make_world(bool has_floor)
{
    return amble_world_create(&(amble_world_desc){.size = sizeof(amble_world_desc), .has_floor = has_floor},
                              NULL);
}

static void add_box(amble_world *world, uint32_t body, Vec3 center, Vec3 extent, uint32_t tag)
{
    amble_box box = {.size = sizeof box, .body = body, .surface = tag, .tag = tag};
    vec3_store(box.center, center);
    vec3_store(box.extent, extent);
    CHECK(amble_world_add_box(world, &box, NULL));
}

static void move_body(amble_world *world, uint32_t body, Point position, Quat rotation)
{
    amble_frame frame;
    point_store(frame.position, position);
    quat_store(frame.rotation, rotation);
    CHECK(amble_world_move_body(world, body, &frame));
}

/// All that a world says about one capsule and one travel. A miss is all zero.
typedef struct Answers {
    Hit hits[3];
    uint32_t near[NEAR_BODY_CAPACITY];
} Answers;

static Answers ask(const amble_collision *collision, Capsule capsule, Vec3 travel)
{
    Answers answers = {0};
    collision_ray(collision, capsule.bottom, travel, &answers.hits[0]);
    collision_sweep(collision, capsule, travel, &answers.hits[1]);
    collision_overlap(collision, capsule, &answers.hits[2]);
    collision_bodies_near(collision, capsule.bottom, vec3_length(travel), answers.near, NEAR_BODY_CAPACITY);
    return answers;
}

/// Checks a subtree's links, bounds and balance, and returns how many leaves it has.
static int check_subtree(const DynamicNode *nodes, uint32_t index)
{
    const DynamicNode *node = &nodes[index];
    if (node->height == 1)
        return 1;
    int leaves = 0;
    for (int i = 0; i < 2; i++) {
        const DynamicNode *child = &nodes[node->children[i]];
        CHECK(child->parent == index && bounds_contain(node->bounds, child->bounds));
        CHECK(child->height == node->height - 1 || child->height == node->height - 2);
        leaves += check_subtree(nodes, node->children[i]);
    }
    return leaves;
}

enum {
    BODY_COUNT = 600
};

/// Boxes that lie on whole metres share faces, so many queries tie. Others are turned any way.
static void scatter(amble_world *world, Point origin, uint64_t seed)
{
    Random random = {seed};
    for (uint32_t body = 1; body <= BODY_COUNT; body++) {
        const Vec3 place = vec3_mul(random_vec3(&random, 1), vec3(20, 2, 20));
        const Quat turn = random_quat(&random);
        if (body % 2)
            move_body(world, body, point_add(origin, place), turn);
        else
            move_body(world, body, point_add(origin, vec3(floorf(place.x), 0, floorf(place.z))),
                      QUAT_IDENTITY);
    }
}

static amble_world *world_of_boxes(void)
{
    amble_world *world = make_world(false);
    for (uint32_t i = 1; i <= BODY_COUNT; i++)
        add_box(world, amble_world_add_body(world, NULL), VEC3_ZERO, vec3(i % 50 ? 2 : 30, 1, 2), i);
    CHECK(amble_world_build(world, NULL) != NULL);
    return world;
}

/// Tries the one shape of every body, with no trees and no bounds.
static Hit try_every_body(const amble_world *world, ShapeQuery *query, Probe probe, float length)
{
    Hit best = {.distance = length};
    for (uint32_t number = 1; number < world->body_count; number++) {
        const WorldBody *body = &world->bodies[number];
        const Quat turn = body->frame.rotation;
        const Probe local = {body_point_to_local(&body->frame, probe.start), quat_unrotate(turn, probe.axis),
                             probe.radius, quat_unrotate(turn, probe.direction)};
        if (query(body->shapes, &local, &best))
            best.body = number;
    }
    return best.body ? best : (Hit){0};
}

static void check_against_every_body(const amble_world *world, Capsule capsule, Vec3 travel,
                                     const Answers *got)
{
    const float length = vec3_length(travel);
    const Vec3 direction = vec3_scale(travel, 1 / length);
    const Probe solid = {point_add(capsule.bottom, vec3(0, capsule.radius, 0)),
                         {0, capsule.height - 2 * capsule.radius, 0},
                         capsule.radius,
                         direction};
    const Hit wanted[3] = {
        try_every_body(world, shape_ray, (Probe){.start = capsule.bottom, .direction = direction}, length),
        try_every_body(world, shape_sweep, solid, length), try_every_body(world, shape_overlap, solid, 0)};
    for (int i = 0; i < 3; i++) {
        CHECK((got->hits[i].body != 0) == (wanted[i].body != 0));
        CHECK_NEAR(got->hits[i].distance, wanted[i].distance, 1e-5);
    }
    const Vec3 center = point_sub(capsule.bottom, (Point){0});
    const uint32_t last = got->near[NEAR_BODY_CAPACITY - 1];
    const float furthest = last ? bounds_distance(world->bodies[last].bounds, center) : length;
    for (uint32_t body = 1; body < world->body_count; body++) {
        int listed = 0;
        for (int i = 0; i < NEAR_BODY_CAPACITY; i++)
            listed += got->near[i] == body;
        const float distance = bounds_distance(world->bodies[body].bounds, center);
        CHECK(listed == (distance < furthest || (distance == furthest && (!last || body <= last))));
    }
}

Test(bodies, the_tree_answers_as_trying_every_body_does_whatever_its_history)
{
    Random random = {1};
    for (int round = 0; round < 2; round++) {
        const Point origin = {round * 50000.0, 0, round * -50000.0};
        amble_world *fresh = world_of_boxes();
        amble_world *stirred = world_of_boxes();
        for (uint64_t seed = 2; seed < 6; seed++)
            scatter(stirred, origin, seed);
        scatter(stirred, point_add(origin, vec3(0.4f, -0.4f, 0.4f)), 1);
        scatter(stirred, origin, 1);
        scatter(fresh, origin, 1);
        CHECK(check_subtree(stirred->body_tree.nodes, stirred->body_tree.root) == BODY_COUNT);
        int hits = 0;
        for (int i = 0; i < 300; i++) {
            const Vec3 start = vec3_mul(random_vec3(&random, 1), vec3(25, 4, 25));
            const Capsule capsule = {point_add(origin, start), 0.3f, 1.8f};
            const Vec3 slant = vec3_mul(random_vec3(&random, i % 2 ? 3 : 60), vec3(1, 0.1f, 1));
            const Vec3 travel = i % 3 ? slant : vec3(0, -6, 0);
            const Answers answers = ask(&stirred->collision, capsule, travel);
            const Answers others = ask(&fresh->collision, capsule, travel);
            CHECK(same_bits(&answers, &others, sizeof answers));
            check_against_every_body(stirred, capsule, travel, &answers);
            hits += answers.hits[1].body != 0;
        }
        CHECK(hits > 100 && hits < 290);
        amble_world_destroy(fresh);
        amble_world_destroy(stirred);
    }
}

Test(bodies, a_heap_and_a_row_keep_the_tree_balanced)
{
    amble_world *world = world_of_boxes();
    Hit hit;
    CHECK(check_subtree(world->body_tree.nodes, world->body_tree.root) == BODY_COUNT);
    CHECK(collision_ray(&world->collision, (Point){10, 3, 0}, vec3(0, -5, 0), &hit) && hit.body % 50 == 0);
    for (uint32_t body = 1; body <= BODY_COUNT; body++)
        move_body(world, body, (Point){0, 0, body < BODY_COUNT ? 3.0 * body : 1e18}, QUAT_IDENTITY);
    for (uint32_t body = 1; body <= BODY_COUNT / 2; body++)
        CHECK(amble_world_remove_body(world, body));
    CHECK(check_subtree(world->body_tree.nodes, world->body_tree.root) == BODY_COUNT / 2);
    CHECK(collision_ray(&world->collision, (Point){0}, vec3(0, 0, 1e4f), &hit) &&
          hit.body == BODY_COUNT / 2 + 1);
    amble_world_destroy(world);
}

/// Boxes and their meshes on two bodies, with tags from 0 to 7. Leaves out those whose tag's bit is not set.
static void add_clutter(amble_world *world, unsigned tags, uint64_t seed)
{
    Random random = {seed};
    for (uint32_t i = 0; i < 80; i++) {
        amble_box box = {.size = sizeof box, .body = i / 8 % 2, .surface = i, .tag = i % 8};
        vec3_store(box.center, random_vec3(&random, 8));
        vec3_store(box.extent, vec3_absolute(random_vec3(&random, 3)));
        quat_store(box.rotation, random_quat(&random));
        if (tags >> box.tag & 1 && i < 40)
            add_box_mesh(world, &box);
        else if (tags >> box.tag & 1)
            CHECK(amble_world_add_box(world, &box, NULL));
    }
}

static void check_same_shapes(const amble_world *a, const amble_world *b)
{
    Random random = {3};
    for (int i = 0; i < 200; i++) {
        const Capsule capsule = {point_from_vec3(random_vec3(&random, 9)), 0.3f, 1.8f};
        const Vec3 travel = random_vec3(&random, 8);
        const Answers got = ask(&a->collision, capsule, travel);
        const Answers wanted = ask(&b->collision, capsule, travel);
        for (int k = 0; k < 3; k++)
            CHECK_NEAR(got.hits[k].distance, wanted.hits[k].distance, 1e-4);
        CHECK(got.hits[0].surface == wanted.hits[0].surface && got.near[0] == wanted.near[0]);
    }
}

Test(bodies, removed_shapes_are_as_if_never_added)
{
    static const unsigned KEPT[] = {0xfe, 0x55, 0x80, 0};
    for (int round = 0; round < COUNT_OF(KEPT); round++) {
        amble_world *worlds[2] = {make_world(false), make_world(false)};
        for (int i = 0; i < 2; i++) {
            CHECK(amble_world_add_body(worlds[i], NULL) == 1);
            add_clutter(worlds[i], i ? KEPT[round] : 0xff, 1);
            CHECK(amble_world_build(worlds[i], NULL) != NULL);
        }
        add_box(worlds[0], 1, VEC3_ZERO, vec3(9, 9, 9), 9);
        CHECK(amble_world_remove_shapes(worlds[0], 1, 9) == 1);
        for (uint32_t tag = 0; tag < 8; tag++) {
            if (KEPT[round] >> tag & 1)
                continue;
            CHECK(amble_world_remove_shapes(worlds[0], 0, tag) == 3 * 12 + 2);
            CHECK(amble_world_remove_shapes(worlds[0], 1, tag) == 2 * 12 + 3);
            CHECK(amble_world_remove_shapes(worlds[0], 1, tag) == 0);
        }
        check_same_shapes(worlds[0], worlds[1]);
        for (int i = 0; i < 2; i++) {
            add_clutter(worlds[i], KEPT[round] & 0x0f, 2);
            CHECK(amble_world_build(worlds[i], NULL) != NULL);
        }
        check_same_shapes(worlds[0], worlds[1]);
        CHECK(worlds[0]->bodies[1].shape_count == worlds[1]->bodies[1].shape_count);
        amble_world_destroy(worlds[0]);
        amble_world_destroy(worlds[1]);
    }
}

Test(bodies, a_removed_body_is_unknown_and_its_slot_is_used_again)
{
    amble_world *world = make_world(false);
    const uint32_t first = amble_world_add_body(world, NULL);
    CHECK(!amble_world_remove_body(world, 0) && !amble_world_remove_body(world, first + 1));
    uint32_t body = first;
    for (int i = 0; i < 4095; i++) {
        CHECK(amble_world_remove_body(world, body) && !amble_world_remove_body(world, body));
        body = amble_world_add_body(world, NULL);
        CHECK(body != 0 && body != first && world->body_count == 2);
    }
    add_box(world, body, VEC3_ZERO, VEC3_ONE, 0);
    const amble_collision *collision = amble_world_build(world, NULL);
    const Answers answers = ask(collision, (Capsule){{0, 2, 0}, 0.3f, 1.8f}, vec3(0, -3, 0));
    CHECK(answers.hits[0].body == body && answers.near[0] == body);

    amble_error error;
    BodyFrame frame;
    CHECK(!amble_world_add_box(world, &(amble_box){.size = sizeof(amble_box), .body = first}, &error));
    CHECK_CONTAINS(error.message, "there is no body 1");
    CHECK(!amble_world_move_body(world, first, &(amble_frame){0}) &&
          !amble_world_remove_shapes(world, first, 0));
    CHECK(!collision_body_frame(collision, first, &frame) && collision_body_frame(collision, body, &frame));
    amble_world_destroy(world);
}

Test(bodies, whoever_stands_on_what_is_removed_falls_straight_down)
{
    for (int on_body = 0; on_body < 2; on_body++) {
        amble_world *world = make_world(true);
        const uint32_t body = on_body ? amble_world_add_body(world, NULL) : 0;
        add_box(world, body, vec3(0, 2.5f, 0), VEC3_ONE, 7);
        const amble_collision *collision = amble_world_build(world, NULL);
        const MoverSettings settings = test_mover_settings();
        Mover mover;
        mover_reset(&mover, (Point){0, 3, 0}, 0);
        for (int tick = 0; tick < 5; tick++)
            mover_step(&mover, &settings, collision, &(MoverIntent){0}, 1.0f / 60);
        CHECK(mover.mode == AMBLE_MODE_GROUND && mover.ground.body == body);
        CHECK(on_body ? amble_world_remove_body(world, body) : amble_world_remove_shapes(world, 0, 7) == 1);
        // A new body in the same slot is not taken for the old one, moved.
        move_body(world, amble_world_add_body(world, NULL), (Point){1, 0, 0}, QUAT_IDENTITY);
        for (int tick = 0; tick < 60; tick++) {
            mover_step(&mover, &settings, collision, &(MoverIntent){0}, 1.0f / 60);
            CHECK(tick > 40 || mover.mode == AMBLE_MODE_AIR);
        }
        CHECK_VEC3(point_sub(mover.position, (Point){0}), VEC3_ZERO, 1e-3);
        amble_world_destroy(world);
    }
}
