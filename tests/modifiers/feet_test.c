// Tests of foot IK and foot locking.
#include "character/actor.h"

/// Joint positions alone say how a foot fares, with no help from the controller's idea of contact.
typedef struct Tally {
    float slid; ///< By the stiller point of a sole that stays flat on the ground.
    float deepest;
    int footsteps;
    uint32_t surfaces; ///< One bit for each type stepped on.
} Tally;

/// Over the ground under it, which is found by rays of the test's own. A point that is just inside a riser is
/// measured from the tread before it.
static float sole_gap(const Actor *actor, Side side, SolePoint point, Vec3 *position)
{
    const float riser_margin = 0.04f;
    *position = actor_bone(actor, bone_on(side, point == SOLE_HEEL ? BONE_FOOT : BONE_TOES));
    const float shifts[] = {0, -riser_margin, riser_margin};
    float gap = -INFINITY;
    for (int i = 0; i < 3 && gap < -riser_margin; i++) {
        Hit hit;
        CHECK(collision_ray(actor->context.collision, point_add((Point){0, 0.5, shifts[i]}, *position),
                            vec3(0, -9, 0), &hit));
        gap = (position->y - (float)hit.point.y) * hit.normal.y -
              actor->archetype->rig.metrics.legs[side].sole_heights[point];
    }
    return gap;
}

static Tally watch(Actor *actor, float seconds)
{
    const float flat = 0.004f;
    Tally tally = {0};
    Vec3 last[SIDE_COUNT][SOLE_POINTS] = {0};
    bool was_flat[SIDE_COUNT] = {false};
    for (int tick = (int)(seconds / actor->context.dt); tick > 0; tick--) {
        actor_tick(actor);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            float slide = INFINITY;
            bool is_flat = true;
            for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
                Vec3 position;
                const float gap = sole_gap(actor, side, point, &position);
                slide = minimum(slide, vec3_length(vec3_flat(vec3_sub(position, last[side][point]))));
                last[side][point] = position;
                is_flat = is_flat && gap < flat;
                tally.deepest = maximum(tally.deepest, -gap);
            }
            tally.slid += is_flat && was_flat[side] ? slide : 0;
            was_flat[side] = is_flat;
        }
        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0; amble_character_event(actor->archetype, actor->character, i, &event); i++) {
            tally.footsteps += event.kind == AMBLE_EVENT_FOOTSTEP;
            tally.surfaces |= 1u << event.surface;
        }
    }
    return tally;
}

static Tally walk_a_corner(float lock)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_set(&actor, "feet.lock", lock);
    actor_set(&actor, "speed.walk", 1.55f);
    actor.input.gait = AMBLE_GAIT_WALK;
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1);
    actor_push(&actor, 0.9f, 0.4f);
    const Tally tally = watch(&actor, 4);
    actor_close(&actor);
    return tally;
}

Test(feet, the_lock_stops_a_slide_that_is_there_without_it)
{
    const Tally locked = walk_a_corner(1);
    CHECK(walk_a_corner(0).slid > 0.05f);
    CHECK_NEAR(locked.slid, 0, 0.01);
    CHECK_NEAR(locked.deepest, 0, 0.003);
    CHECK_NEAR(locked.footsteps, 8, 1);
}

Test(feet, climb_stairs_and_name_what_they_step_on)
{
    for (int rate = 30; rate <= 120; rate *= 2) {
        Actor actor;
        TestWorld world;
        TestBox boxes[MAX_TEST_BOXES];
        test_world_open(&world, boxes, stair_boxes(boxes, 6, 0.17f, 0.3f), (TestWorldOptions){0});
        actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
        actor_enter(&actor, &world);
        actor.context.dt = 1 / (float)rate;
        actor.input.gait = AMBLE_GAIT_WALK;
        actor_push(&actor, 0, 1);
        const Tally tally = watch(&actor, 8);
        CHECK_NEAR(tally.deepest, 0, 0.04);
        CHECK((tally.surfaces & 1) && (tally.surfaces & 0x1e) && (tally.surfaces & 1 << 6));
        actor_close(&actor);
    }
}

Test(feet, stay_put_on_a_turntable)
{
    Actor actor;
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {0, 0.1f, 0}, .size = {6, 0.2f, 6}, .spin = 45}, 1,
                    (TestWorldOptions){.start = {2, 0.2f, 0}});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_enter(&actor, &world);
    actor_hold(&actor, 1);
    const Vec3 before = actor_bone(&actor, BONE_TOES);
    actor_hold(&actor, 2);
    CHECK_VEC3(actor_bone(&actor, BONE_TOES), vec3_turn(before, 90 * DEGREES), 0.003);
    actor_close(&actor);
}

Test(feet, lie_along_a_slope)
{
    Actor actor;
    TestWorld world;
    const TestBox ramp = ramp_box(25, 3);
    test_world_open(&world, &ramp, 1, (TestWorldOptions){.start = {0, 1, 4}});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_enter(&actor, &world);
    actor_hold(&actor, 2);
    Vec3 position;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++)
            CHECK_NEAR(sole_gap(&actor, side, point, &position), 0, 0.01);
    actor_close(&actor);
}

// A lock that was let go of gently held a running foot back until its knee snapped straight.
Test(feet, no_knee_snaps_in_a_running_turn)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor.context.dt = 1.0f / 240;
    Vec3 knees[3] = {0};
    for (int tick = 0; tick < 1200; tick++) {
        const Vec3 stick = vec3_from_yaw((float)tick / 200);
        actor_push(&actor, stick.x, stick.z);
        actor_tick(&actor);
        knees[0] = knees[1];
        knees[1] = knees[2];
        knees[2] = actor_bone(&actor, BONE_LOWER_LEG);
        if (tick >= 2)
            CHECK_VEC3(vec3_lerp(knees[0], knees[1], 2), knees[2], 0.02);
    }
    actor_close(&actor);
}

Test(feet, and_hands_keep_out_of_a_wall)
{
    Actor actor;
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {0, 2, 4.5f}, .size = {30, 4, 1}}, 1, (TestWorldOptions){0});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_enter(&actor, &world);
    actor_push(&actor, 0, 1);
    const Bone bones[] = {BONE_TOES, BONE_HAND, bone_mirror(BONE_TOES), bone_mirror(BONE_HAND), BONE_HEAD};
    for (int tick = 0; tick < 240; tick++) {
        actor_tick(&actor);
        for (size_t i = 0; i < sizeof bones / sizeof bones[0]; i++)
            CHECK(actor_bone(&actor, bones[i]).z < 4.02f);
    }
    CHECK_CONTAINS(actor_playing(&actor).label, "idles");
    actor_close(&actor);
}

// The probe fell short of a landing several stairs away, so the foot came down after its stance was over.
Test(feet, a_runner_treads_on_stairs_with_every_step)
{
    Actor actor;
    TestWorld world;
    TestBox boxes[MAX_TEST_BOXES];
    test_world_open(&world, boxes, stair_boxes(boxes, 10, 0.18f, 0.28f), (TestWorldOptions){0});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_enter(&actor, &world);
    actor_push(&actor, 0, 1);
    float time_up = 0;
    for (int tick = 0; tick < 300; tick++) {
        actor_tick(&actor);
        time_up += actor.context.dt;
        Vec3 position;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (actor_feet(&actor)->feet[side].planted && // Going down, the ball may overhang the stair.
                minimum(sole_gap(&actor, side, SOLE_HEEL, &position),
                        sole_gap(&actor, side, SOLE_BALL, &position)) < 0.03f)
                time_up = 0;
        CHECK(time_up < 0.3f);
    }
    actor_close(&actor);
}

// A swinging foot took up a change of course within one tick, however short.
Test(feet, a_runners_feet_do_not_jump_on_stairs_at_a_high_tick_rate)
{
    for (int trial = 0; trial < 5; trial++) {
        Actor actor;
        TestWorld world;
        TestBox boxes[MAX_TEST_BOXES];
        test_world_open(&world, boxes, stair_boxes(boxes, 8, 0.18f, 0.28f),
                        (TestWorldOptions){.start.z = -0.17f * (float)trial});
        actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
        actor_enter(&actor, &world);
        actor.context.dt = 1.0f / 240;
        actor_push(&actor, 0, 1);
        const float pop = actor_hold_for_pops(&actor, 4);
        CHECK_NEAR(pop, 0, 0.013);
        actor_close(&actor);
    }
}

/// The least that the left knee is bent, in radians, over a few strides of a walk.
static float straightest_reach(bool has_foot_ik)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    actor_set(&actor, "feet.enabled", has_foot_ik);
    actor.input.gait = AMBLE_GAIT_WALK;
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 3);
    float least = PI;
    for (int tick = 0; tick < 180; tick++) {
        actor_tick(&actor);
        const Vec3 knee = actor_bone(&actor, BONE_LOWER_LEG);
        const Vec3 thigh = vec3_direction(vec3_sub(knee, actor_bone(&actor, BONE_UPPER_LEG)), VEC3_ZERO);
        const Vec3 shin = vec3_direction(vec3_sub(actor_bone(&actor, BONE_FOOT), knee), VEC3_ZERO);
        least = shin.z > 0.1f ? minimum(least, acosf(vec3_dot(thigh, shin))) : least;
    }
    actor_close(&actor);
    return least;
}

Test(feet, a_leg_reaches_for_its_landing_as_straight_as_it_is_animated)
{
    CHECK(straightest_reach(false) < 15 * DEGREES);
    CHECK_NEAR(straightest_reach(true), straightest_reach(false), 3 * DEGREES);
}
