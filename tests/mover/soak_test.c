// Tests of the mover under long random input in random clutter.
#include "base/memory.h"
#include "world/test_world.h"

enum {
    SOAK_WORLDS = 100,
    SOAK_TICKS = 2000,
    SOAK_BOXES = 48,
};

static const float yard = 7; ///< Half the width of the walled yard, in metres.

/// Clutter of every kind, inside four walls that are too high to leave.
static void random_boxes(Random *random, TestBox *boxes, bool some_move)
{
    for (int i = 0; i < 4; i++) {
        const Vec3 center = vec3_add(vec3_scale(vec3_from_yaw((float)i * PI / 2), yard), vec3(0, 50, 0));
        boxes[i] = (TestBox){.center = center, .size = {3 * yard, 100, 0.02f}, .yaw = 90 * (float)i};
    }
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

/// How deep the capsule is in any box, by trying points along its axis: no code of the world is used.
static float depth_in_boxes(const TestWorld *world)
{
    const Capsule capsule = mover_capsule(&world->mover, &world->settings);
    const Vec3 bottom = test_world_position(world);
    float depth = -bottom.y;
    for (int i = 0; i < world->box_count; i++) {
        const TestBox *box = &world->boxes[i];
        const Vec3 offset = vec3_sub(bottom, vec3_add_scaled(box->center, box->velocity, (float)world->time));
        if (vec3_length(vec3_flat(offset)) > vec3_length(box->size) / 2 + capsule.radius)
            continue;
        const Quat turn = quat_mul(quat_from_yaw((box->yaw + box->spin * (float)world->time) * DEGREES),
                                   quat_from_axis_angle(VEC3_LEFT, -box->slope * DEGREES));
        const Vec3 start = quat_unrotate(turn, offset);
        const Vec3 up = quat_unrotate(turn, VEC3_UP);
        for (int k = 0; k <= 12; k++) {
            const Vec3 at = vec3_add_scaled(
                start, up, lerp(capsule.radius, capsule.height - capsule.radius, (float)k / 12));
            const Vec3 out = {maximum(fabsf(at.x) - box->size.x / 2, 0),
                              maximum(fabsf(at.y) - box->size.y / 2, 0),
                              maximum(fabsf(at.z) - box->size.z / 2, 0)};
            depth = maximum(depth, capsule.radius - vec3_length(out));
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
        mover.jump_was_down = false;
        for (int tick = 0; tick < 12; tick++)
            mover_step(&mover, &world->settings, world->collision, &intent, 1.0f / 60);
        if (vec3_length(point_sub(mover.position, world->mover.position)) > 0.03f)
            return true;
    }
    return false;
}

static void soak(uint64_t seed)
{
    static const float steps[] = {1.0f / 20, 1.0f / 60, 1.0f / 60, 1.0f / 240, 1.0f / 30};
    Random random = {seed};
    TestBox boxes[SOAK_BOXES];
    random_boxes(&random, boxes, seed % 4 == 0);
    TestWorld world;
    const Point origin = seed % 3 ? (Point){0} : (Point){-5000, 0, 5000};
    test_world_open(&world, boxes, SOAK_BOXES, (TestWorldOptions){origin, seed % 2, 0, {0, 6, 0}});
    world.settings.sprint_speed = 9;

    MoverIntent intent = {0};
    float time_hanging = 0;
    for (int tick = 0; tick < SOAK_TICKS; tick++) {
        if (random_below(&random, 30) == 0)
            intent = random_intent(&random);
        const float dt = tick % 500 == 499 ? 0.5f : steps[seed % COUNT_OF(steps)];
        const Vec3 before = test_world_position(&world);
        test_world_tick(&world, intent, dt);

        const Vec3 at = test_world_position(&world);
        const bool hangs = world.mover.mode == AMBLE_MODE_AIR && vec3_distance(at, before) < 0.05f * dt;
        time_hanging = hangs ? time_hanging + minimum(dt, 0.05f) : 0;
        const bool sound = depth_in_boxes(&world) < 0.005f && fabsf(at.x) < yard && fabsf(at.z) < yard &&
                           vec3_length(world.mover.velocity) < 25 && time_hanging < 0.3f &&
                           (tick % 100 != 0 || can_move(&world));
        if (!sound)
            cr_assert_fail("seed %d, tick %d: at %g %g %g, %g deep, hanging for %g s", (int)seed, tick, at.x,
                           at.y, at.z, depth_in_boxes(&world), time_hanging);
    }
    test_world_close(&world);
}

Test(soak, random_input_never_ends_inside_anything_or_hangs_in_the_air)
{
    for (uint64_t seed = 0; seed < SOAK_WORLDS; seed++)
        soak(seed);
}
