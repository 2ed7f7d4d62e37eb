// Tests that each setting of foot placement, leaning and stairs reaches the pose.
#include "character/actor.h"

enum {
    TICKS = 720,
    POINTS = 4
};

typedef struct Change {
    const char *setting;
    float value;
    uint32_t controller;
} Change;

/// Runs up and down stairs, turns, reverses and stops, and keeps the head and the feet of each tick.
static void run_course(Change change, Vec3 path[TICKS][POINTS])
{
    const Bone bones[POINTS] = {BONE_HEAD, BONE_FOOT, BONE_TOES, bone_mirror(BONE_TOES)};
    TestBox boxes[MAX_TEST_BOXES];
    const int stairs = stair_boxes(boxes, 6, 0.17f, 0.3f);
    boxes[stairs] = (TestBox){.center = {0, 0, 12}, .size = {40, 0.3f, 4}, .slope = 10};
    TestWorld world;
    test_world_open(&world, boxes, stairs + 1, (TestWorldOptions){0});
    Actor actor;
    actor_open(&actor, NULL, change.controller);
    if (change.setting)
        actor_set(&actor, change.setting, change.value);
    actor_enter(&actor, &world);
    const float sticks[][2] = {{0, 1}, {0, 1}, {0, 1}, {0, 1}, {1, 0}, {-1, 0}, {0, 0}, {0, 0}};
    for (int tick = 0; tick < TICKS; tick++) {
        const float *stick = sticks[tick / (TICKS / 8)];
        actor_push(&actor, stick[0], stick[1]);
        actor_tick(&actor);
        for (int i = 0; i < POINTS; i++)
            path[tick][i] = actor_bone(&actor, bones[i]);
    }
    actor_close(&actor);
}

Test(locomotion_settings, each_moves_the_head_or_a_foot)
{
    const uint32_t layered = AMBLE_CONTROLLER_LAYERED;
    const Change changes[] = {
        {"feet.enabled", 0, layered},
        {"feet.lock_time", 0.3f, layered},
        {"feet.release_half_life", 0.3f, layered},
        {"feet.clearance", 0.15f, layered},
        {"feet.step_distance", 0.5f, layered},
        {"feet.step_time", 0.8f, layered},
        {"feet.step_lift", 0.2f, layered},
        {"feet.shift_limit", 0.1f, layered},
        {"feet.twist_limit", 0, layered},
        {"feet.slope_alignment", 0, layered},
        {"feet.look_ahead", 0.3f, layered},
        {"feet.pelvis_half_life", 0.5f, layered},
        {"feet.pelvis_drop", 0, layered},
        {"lean.angle", 5, layered},
        {"lean.half_life", 1, layered},
        {"layered.accent", 0, layered},
        {"matching.lean", 0, AMBLE_CONTROLLER_MATCHING},
        {"matching.stairs_rate", 3, AMBLE_CONTROLLER_MATCHING},
    };
    static Vec3 usual[CONTROLLER_COUNT][TICKS][POINTS];
    static Vec3 changed[TICKS][POINTS];
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++)
        run_course((Change){.controller = controller}, usual[controller]);
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        run_course(changes[i], changed);
        float furthest = 0;
        for (int tick = 0; tick < TICKS; tick++)
            for (int point = 0; point < POINTS; point++)
                furthest = maximum(
                    furthest, vec3_distance(changed[tick][point], usual[changes[i].controller][tick][point]));
        cr_expect(furthest > 0.005f, "%s moves a joint by only %g m", changes[i].setting, furthest);
    }
}
