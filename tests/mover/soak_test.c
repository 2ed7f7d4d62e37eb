// Tests of the mover under long random input in random clutter.
#include "base/memory.h"
#include "world/test_world.h"

enum {
    SOAK_WORLDS = 100,
    SOAK_TICKS = 2000,
    SOAK_BOXES = 48,
};

static const float yard = 7; ///< Half the width of the walled yard, in metres.

/// Four walls that are too high to leave.
static void yard_walls(TestBox *boxes)
{
    for (int i = 0; i < 4; i++) {
        const Vec3 center = vec3_add(vec3_scale(vec3_from_yaw((float)i * PI / 2), yard), vec3(0, 50, 0));
        boxes[i] = (TestBox){.center = center, .size = {3 * yard, 100, 0.02f}, .yaw = 90 * (float)i};
    }
}

/// Clutter of every kind, in the yard.
static void random_boxes(Random *random, TestBox *boxes, bool some_move)
{
    yard_walls(boxes);
    for (int i = 4; i < SOAK_BOXES; i++) {
        const float top = random_below(random, 3) ? 0.6f : 3;
        boxes[i] = (TestBox){
            .center = {random_range(random, -yard, yard), random_range(random, -0.3f, top),
                       random_range(random, -yard, yard)},
            .size = {random_range(random, 0.01f, 4), random_range(random, 0.01f, top),
                     random_range(random, 0.01f, 3)},
            .slope = random_below(random, 2) ? random_range(random, -90, 90) : 0,
            .yaw = random_range(random, -180, 180),
        };
        if (some_move && i % 8 == 0) {
            boxes[i].velocity = vec3_mul(random_vec3(random, 0.3f), vec3(1, 0.2f, 1));
            boxes[i].spin = random_range(random, -60, 60);
        }
    }
}

static MoverIntent random_intent(Random *random)
{
    return (MoverIntent){
        .stick = vec3_limit(vec3_flat(random_vec3(random, random_below(random, 8) ? 2 : 0)), 1),
        .gait = (uint32_t)random_below(random, 3),
        .crouch = random_below(random, 5) == 0,
        .jump = random_below(random, 4) == 0,
    };
}

/// How deep the capsule is in any box, by trying points along its axis.
static float depth_in_boxes(const TestWorld *world)
{
    const Capsule capsule = mover_capsule(&world->mover, &world->settings);
    const Vec3 bottom = test_world_position(world);
    float depth = -bottom.y;
    for (int i = 0; i < world->box_count; i++) {
        if (test_box_depth(world, i, bottom) < -capsule.height - capsule.radius)
            continue;
        for (int k = 0; k <= 12; k++) {
            const float height = lerp(capsule.radius, capsule.height - capsule.radius, (float)k / 12);
            depth = maximum(depth,
                            capsule.radius + test_box_depth(world, i, vec3_add(bottom, vec3(0, height, 0))));
        }
    }
    return depth;
}

/// Whether walking or jumping in some direction gets the capsule anywhere.
static bool can_move(const TestWorld *world)
{
    for (int way = 0; way < 16; way++) {
        const MoverIntent intent = {
            .stick = vec3_from_yaw((float)way * PI / 4), .crouch = true, .jump = way >= 8};
        Mover mover = world->mover;
        mover.jump.was_down = false;
        for (int tick = 0; tick < 12; tick++)
            mover_step(&mover, &world->settings, world->collision, &intent, 1.0f / 60);
        if (vec3_length(point_sub(mover.position, world->mover.position)) > 0.03f)
            return true;
    }
    return false;
}

/// A world under random input, with what must hold after each tick.
typedef struct Soak {
    TestWorld world;
    Random random;
    uint64_t seed;
    int tick;
    MoverIntent intent;
    Vec3 step; ///< The capsule's, in the last tick.
    float dt;
    float time_hanging;
} Soak;

static void soak_open(Soak *soak, const TestBox *boxes, int count, Vec3 start)
{
    const Point origin = soak->seed % 3 ? (Point){0} : (Point){-5000, 0, 5000};
    test_world_open(&soak->world, boxes, count, (TestWorldOptions){origin, soak->seed % 2, 0, start});
    soak->world.settings.sprint_speed = 9;
    for (int i = 0; i < 4; i++) // It comes to rest before anything moves.
        mover_step(&soak->world.mover, &soak->world.settings, soak->world.collision, &soak->intent, 1);
}

static void require(const Soak *soak, bool holds, const char *what)
{
    const Vec3 at = test_world_position(&soak->world);
    if (!holds)
        cr_assert_fail("seed %d, tick %d, at %g %g %g, %g deep: %s", (int)soak->seed, soak->tick, at.x, at.y,
                       at.z, depth_in_boxes(&soak->world), what);
}

#define REQUIRE(soak, condition) require(soak, condition, #condition)

/// Returns false when the soak is over. With `hitches`, a tick now and then is very long.
static bool soak_tick(Soak *soak, bool hitches)
{
    static const float steps[] = {1.0f / 20, 1.0f / 60, 1.0f / 60, 1.0f / 240, 1.0f / 30};
    TestWorld *world = &soak->world;
    if (++soak->tick > SOAK_TICKS) {
        test_world_close(world);
        return false;
    }
    if (random_below(&soak->random, 30) == 0)
        soak->intent = random_intent(&soak->random);
    soak->dt = hitches && soak->tick % 500 == 0 ? 0.5f : steps[soak->seed % COUNT_OF(steps)];
    const Point before = world->mover.position;
    test_world_tick(world, soak->intent, soak->dt);
    soak->step = point_sub(world->mover.position, before);

    const bool is_free = !world->mover.crushed;
    const bool hangs =
        is_free && world->mover.mode == AMBLE_MODE_AIR && vec3_length(soak->step) < 0.05f * soak->dt;
    soak->time_hanging = hangs ? soak->time_hanging + minimum(soak->dt, 0.05f) : 0;
    REQUIRE(soak, !is_free || depth_in_boxes(world) < 0.005f);
    REQUIRE(soak, soak->time_hanging < 0.3f);
    return true;
}

static bool is_in_yard(const Soak *soak)
{
    const Vec3 at = test_world_position(&soak->world);
    return fabsf(at.x) < yard - 0.3f && fabsf(at.z) < yard - 0.3f && at.y > -0.005f;
}

Test(soak, random_input_never_ends_inside_anything_or_hangs_in_the_air)
{
    for (uint64_t seed = 0; seed < SOAK_WORLDS; seed++) {
        Soak soak = {.random = {seed}, .seed = seed};
        TestBox boxes[SOAK_BOXES];
        const bool some_move = seed % 4 == 0;
        random_boxes(&soak.random, boxes, some_move);
        soak_open(&soak, boxes, SOAK_BOXES, vec3(0, 6, 0));
        while (soak_tick(&soak, true)) {
            REQUIRE(&soak, is_in_yard(&soak) && vec3_length(soak.world.mover.velocity) < 25);
            REQUIRE(&soak, some_move || soak.world.crushes == 0);
            REQUIRE(&soak, soak.tick % 100 != 0 || soak.world.mover.crushed || can_move(&soak.world));
        }
    }
}

// A sheet that is wider than the yard shuttles across most of it, among bars that fly and spin.
Test(soak, thin_and_fast_bodies_pass_through_it_only_in_a_crush)
{
    int pushes = 0;
    for (uint64_t seed = 0; seed < SOAK_WORLDS / 2; seed++) {
        Soak soak = {.random = {seed}, .seed = seed};
        Random *random = &soak.random;
        TestBox boxes[12];
        yard_walls(boxes);
        const float speed = random_range(random, 3, 60);
        boxes[4] = (TestBox){.center = {0, 50, -yard},
                             .size = {3 * yard, 100, 0.01f},
                             .velocity = {0, 0, speed},
                             .shuttle = (2 * yard - 1) / speed};
        const int count = seed % 2 ? COUNT_OF(boxes) : 5;
        for (int i = 5; i < count; i++) {
            const Vec3 velocity = vec3_flat(random_vec3(random, 20));
            boxes[i] =
                (TestBox){.center = {-velocity.x / 2, random_range(random, 0.1f, 2), -velocity.z / 2},
                          .size = {random_range(random, 0.02f, 5), random_range(random, 0.02f, 2), 0.02f},
                          .velocity = velocity,
                          .spin = random_range(random, -300, 300),
                          .shuttle = 1};
        }
        soak_open(&soak, boxes, count, vec3(0, 3, 0));
        for (bool was_ahead = true, was_crushed = false; soak_tick(&soak, false);) {
            const bool is_ahead = test_world_position(&soak.world).z > test_box_center(&soak.world, 4).z;
            REQUIRE(&soak, is_ahead == was_ahead || was_crushed || soak.world.mover.crushed);
            REQUIRE(&soak, is_in_yard(&soak) && (count > 5 || soak.world.crushes == 0));
            was_ahead = is_ahead;
            was_crushed = soak.world.mover.crushed;
            pushes += soak.step.z > 0.99f * speed * soak.dt;
        }
    }
    CHECK(pushes > 500);
}

// One side of a cell of thin walls, which may be askew, closes right up to the opposite side and opens again.
Test(soak, a_closing_gap_never_throws_it_or_puts_it_past_a_wall)
{
    for (uint64_t seed = 0; seed < SOAK_WORLDS / 2; seed++) {
        Soak soak = {.random = {seed}, .seed = seed};
        Random *random = &soak.random;
        TestBox boxes[7];
        room_boxes(boxes, vec3(0, 5, 0), vec3(3, 3, 3), VEC3_ZERO);
        const Vec3 middle = {0, 6.5f, 0};
        const TestBox side = boxes[random_below(random, 6)];
        const float speed = random_range(random, 0.8f, seed % 4 ? 3 : 20);
        boxes[6] =
            (TestBox){.center = vec3_lerp(middle, side.center, 1.4f),
                      .size = vec3_scale(side.size, 2),
                      .slope = seed % 7 < 3 ? random_range(random, -15, 15) : 0,
                      .yaw = seed % 7 < 3 ? random_range(random, -15, 15) : 0,
                      .velocity = vec3_scale(vec3_direction(vec3_sub(middle, side.center), VEC3_UP), speed),
                      .shuttle = random_range(random, 3.4f, 5) / speed};
        soak_open(&soak, boxes, COUNT_OF(boxes), vec3(0, 5.5f, 0));
        while (soak_tick(&soak, false)) {
            const Vec3 at = test_world_position(&soak.world);
            const float top = at.y + mover_capsule(&soak.world.mover, &soak.world.settings).height;
            REQUIRE(&soak, fabsf(at.x) < 1.205f && fabsf(at.z) < 1.205f && at.y > 4.995f && top < 8.005f);
            REQUIRE(&soak, vec3_length(vec3_flat(soak.step)) < (9 + 3 * speed) * soak.dt + 0.05f);
        }
        REQUIRE(&soak, soak.world.crushes > 0);
    }
}

Test(soak, a_travelling_room_keeps_it_inside_and_never_crushes_it)
{
    for (uint64_t seed = 0; seed < SOAK_WORLDS / 2; seed++) {
        Soak soak = {.random = {seed}, .seed = seed};
        Random *random = &soak.random;
        TestBox boxes[14];
        Vec3 velocity = random_vec3(random, 30);
        velocity.y = fabsf(velocity.y) / 3 * (float)random_below(random, 2);
        const Vec3 floor = {0, 3, 0};
        room_boxes(boxes, floor, vec3(6, 4, 6), velocity);
        for (int i = 6; i < COUNT_OF(boxes); i++)
            boxes[i] =
                (TestBox){.center = vec3_add(floor, vec3_flat(random_vec3(random, 3))),
                          .size = {random_range(random, 0.01f, 2), random_range(random, 0.1f, 2), 0.5f},
                          .slope = random_range(random, -40, 40),
                          .yaw = random_range(random, -180, 180),
                          .velocity = velocity};
        soak_open(&soak, boxes, COUNT_OF(boxes), vec3_add(floor, vec3(0, 1.5f, 0)));
        while (soak_tick(&soak, false)) {
            const Vec3 at = vec3_sub(test_world_position(&soak.world), test_box_center(&soak.world, 0));
            REQUIRE(&soak, fabsf(at.x) < 2.71f && fabsf(at.z) < 2.71f && at.y > 0.09f && at.y < 3);
            REQUIRE(&soak, !soak.world.mover.crushed && vec3_length(soak.world.mover.velocity) < 15);
        }
    }
}
