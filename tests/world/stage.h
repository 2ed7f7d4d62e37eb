/// A world for tests to walk in, whose boxes may travel and turn as a scenario's do.
#ifndef AMBLE_TESTS_WORLD_STAGE_H
#define AMBLE_TESTS_WORLD_STAGE_H

#include "mover/mover.h"
#include "support/check.h"

typedef struct StageBox {
    Vec3 center;
    Vec3 size;
    float slope; ///< Degrees by which the top rises toward +Z.
    float yaw;   ///< Degrees.
    Vec3 velocity;
    float spin; ///< Degrees a second.
} StageBox;

typedef struct StageOptions {
    Point origin; ///< Of the boxes and the mover's start. It must have a y of 0.
    bool as_mesh; ///< Builds each box from 12 triangles.
    int rate;     ///< Ticks a second; 0 is 60.
    Vec3 start;
} StageOptions;

enum {
    STAGE_CAPACITY = 64
};

typedef struct Stage {
    StageOptions options;
    StageBox boxes[STAGE_CAPACITY];
    uint32_t bodies[STAGE_CAPACITY];
    int box_count;
    amble_world *world;
    const amble_collision *collision;
    MoverSettings settings;
    Mover mover;
    double time;
    int air_ticks; ///< So far.
    int landings;
    int block_changes; ///< How often `blocked` has changed.
    float step_rise;   ///< The sum of all reported.
} Stage;

/// Speeds are 1.3, 3 and 3.8 m/s, and the rest is at its default.
MoverSettings stage_settings(void);

/// A box's surface type is its index plus 1.
void stage_open(Stage *stage, const StageBox *boxes, int count, StageOptions options);
void stage_close(Stage *stage);

/// Moves the boxes on by dt. A tick does that and then steps the mover.
void stage_move_boxes(Stage *stage, float dt);
void stage_tick(Stage *stage, MoverIntent intent, float dt);
void stage_hold(Stage *stage, MoverIntent intent, float seconds);

/// The mover's position from the stage's origin.
Vec3 stage_position(const Stage *stage);

/// Adds a box as 12 triangles.
void add_box_mesh(amble_world *world, const amble_box *box);

/// Stairs that go up from z = 2 toward +Z, and down again after a landing. Returns the count of boxes.
int stair_boxes(StageBox *boxes, int steps, float rise, float run);

/// A slab whose top rises from the floor at z = 2 to a height.
StageBox ramp_box(float degrees, float height);

#endif
