/// A world for tests to walk in, whose boxes may travel and turn as a scenario's do.
#ifndef AMBLE_TESTS_WORLD_TEST_WORLD_H
#define AMBLE_TESTS_WORLD_TEST_WORLD_H

#include "mover/mover.h"
#include "support/check.h"

typedef struct TestBox {
    Vec3 center;
    Vec3 size;
    float slope; ///< Degrees by which the top rises toward +Z.
    float yaw;   ///< Degrees.
    Vec3 velocity;
    float spin;    ///< Degrees a second.
    float shuttle; ///< If not 0, it reverses its travel after each so many seconds.
} TestBox;

typedef struct TestWorldOptions {
    Point origin; ///< The boxes and `start` are relative to it. It must have a y of 0.
    bool as_mesh; ///< Builds each box from 12 triangles.
    int rate;     ///< Ticks a second; 0 is 60.
    Vec3 start;
} TestWorldOptions;

enum {
    MAX_TEST_BOXES = 64
};

typedef struct TestWorld {
    TestWorldOptions options;
    TestBox boxes[MAX_TEST_BOXES];
    uint32_t bodies[MAX_TEST_BOXES];
    int box_count;
    amble_world *built_in;
    const amble_collision *collision;
    MoverSettings settings;
    Mover mover;
    double time;
    int air_ticks; ///< So far.
    int landings;
    int crushes;
    int block_changes; ///< How often `blocked` has changed.
    float step_rise;   ///< The sum of all reported.
} TestWorld;

/// Speeds are 1.3, 3 and 3.8 m/s, and the rest is at its default.
MoverSettings test_mover_settings(void);

/// A box's surface type is its index plus 1.
void test_world_open(TestWorld *world, const TestBox *boxes, int count, TestWorldOptions options);
void test_world_close(TestWorld *world);

/// Moves the boxes on by dt. A tick does that and then steps the mover.
void test_world_move_boxes(TestWorld *world, float dt);
void test_world_tick(TestWorld *world, MoverIntent intent, float dt);
void test_world_hold(TestWorld *world, MoverIntent intent, float seconds);

/// Where a box's centre is now, from the world's origin.
Vec3 test_box_center(const TestWorld *world, int index);

/// A point in a box's own frame, by the test's own arithmetic.
Vec3 test_box_local(const TestWorld *world, int index, Vec3 point);

/// How deep a point is in a box; outside it, minus the distance. No code of the built-in world is used.
float test_box_depth(const TestWorld *world, int index, Vec3 point);

/// Six walls, each 20 cm thick, round a space whose floor has its middle at `floor`. Returns their count.
int room_boxes(TestBox *boxes, Vec3 floor, Vec3 size, Vec3 velocity);

/// The mover's position from the world's origin.
Vec3 test_world_position(const TestWorld *world);

/// Adds a box as 12 triangles.
void add_box_mesh(amble_world *world, const amble_box *box);

/// Stairs that go up from z = 2 toward +Z, and down again after a landing. Returns the count of boxes.
int stair_boxes(TestBox *boxes, int steps, float rise, float run);

/// A slab whose top rises from the floor at z = 2 to a height.
TestBox ramp_box(float degrees, float height);

#endif
