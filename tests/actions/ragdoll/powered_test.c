// The powered ragdoll, and hits on simulated bodies. A twin that only animates gives what the motors follow.
#include "actions/ragdoll/ragdoll_fixture.h"
#include "base/random.h"

#include <amble/network.h>

static RagdollFixture powered;
static RagdollFixture twin;

static void open_both(uint32_t controller, bool has_physics)
{
    fixture_open(&powered, controller, has_physics);
    fixture_open(&twin, controller, false);
}

static void close_both(void)
{
    fixture_close(&powered);
    fixture_close(&twin);
}

/// Returns the furthest that a bone gets from its twin's in that time.
static float hold_both(float seconds, Bone bone)
{
    float furthest = 0;
    twin.actor.input = powered.actor.input;
    twin.actor.context.dt = powered.actor.context.dt;
    for (int tick = (int)roundf(seconds / twin.actor.context.dt); tick > 0; tick--) {
        fixture_tick(&powered);
        fixture_tick(&twin);
        furthest =
            maximum(furthest, vec3_distance(actor_bone(&powered.actor, bone), actor_bone(&twin.actor, bone)));
    }
    return furthest;
}

static uint32_t phase(void)
{
    return amble_ragdoll_phase(powered.actor.character);
}

static bool is_kinematic(SegmentKind kind, Side side)
{
    const Actor *actor = &powered.actor;
    amble_ragdoll_state target = {.size = sizeof target};
    return amble_ragdoll_kinematic(actor->archetype, actor->character,
                                   (uint32_t)actor->archetype->physics_asset.indices[kind][side], 0, &target);
}

Test(powered, a_limp_arm_hangs_while_the_rest_runs_on_and_then_recovers)
{
    for (uint32_t controller = 0; controller < 3; controller++) {
        open_both(controller, true);
        actor_push(&powered.actor, 0, 1);
        hold_both(1, BONE_HAND);
        fixture_power(&powered, (amble_ragdoll_power){.parts = AMBLE_PART_LEFT_ARM, .weight = 1});
        CHECK(phase() == AMBLE_RAGDOLL_START);
        CHECK(is_kinematic(SEGMENT_CHEST, SIDE_LEFT) && is_kinematic(SEGMENT_HAND, SIDE_RIGHT));
        CHECK(!is_kinematic(SEGMENT_UPPER_ARM, SIDE_LEFT) && !is_kinematic(SEGMENT_HAND, SIDE_LEFT));
        CHECK_NEAR(hold_both(1, bone_mirror(BONE_HAND)), 0, 1e-4);
        CHECK(phase() == AMBLE_RAGDOLL_RUNNING);
        CHECK(hold_both(0.5f, BONE_HAND) > 0.2f);
        CHECK(actor_bone(&powered.actor, BONE_UPPER_ARM).y - actor_bone(&powered.actor, BONE_HAND).y > 0.4f);
        CHECK_VEC3(vec3_of_position(powered.actor.motion.position),
                   vec3_of_position(twin.actor.motion.position), 0);

        fixture_power(&powered, (amble_ragdoll_power){0});
        hold_both(0.25f, BONE_HAND);
        CHECK(phase() == AMBLE_RAGDOLL_OFF);
        CHECK_NEAR(hold_both(0.1f, BONE_HAND), 0, 1e-4);
        CHECK_TEXT(powered.modes, "g");
        close_both();
    }
}

Test(powered, full_strength_keeps_to_the_animation_at_any_tick_rate_and_detail)
{
    static const float RATES[] = {30, 60, 144};
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        open_both(AMBLE_CONTROLLER_LAYERED, true);
        powered.actor.context.dt = 1 / RATES[i];
        amble_character_set_detail(powered.actor.character, i == 1 ? AMBLE_DETAIL_MEDIUM : AMBLE_DETAIL_FULL);
        amble_character_set_detail(twin.actor.character, i == 1 ? AMBLE_DETAIL_MEDIUM : AMBLE_DETAIL_FULL);
        actor_push(&powered.actor, 0, 0.4f);
        hold_both(1, BONE_HAND);
        fixture_power(&powered, (amble_ragdoll_power){.weight = 1, .strength = 1, .blend_time = -1});
        const float error = hold_both(1, BONE_HAND);
        CHECK(error > 1e-3f);
        CHECK_NEAR(error, 0, 0.05);
        CHECK_NEAR(hold_both(0.2f, BONE_FOOT), 0, 1e-4);
        close_both();
    }
}

Test(powered, a_weight_shows_that_much_of_the_physics)
{
    float drops[2];
    for (int i = 0; i < 2; i++) {
        open_both(AMBLE_CONTROLLER_LAYERED, true);
        actor_take(&powered.actor, "torch");
        hold_both(0.7f, BONE_HAND);
        fixture_power(&powered, (amble_ragdoll_power){.parts = AMBLE_PART_LEFT_ARM, .weight = i ? 1 : 0.5f});
        hold_both(1.5f, BONE_HAND);
        drops[i] = hold_both(0.1f, BONE_HAND);
        close_both();
    }
    CHECK(drops[1] > 0.2f);
    CHECK_NEAR(drops[0] / drops[1], 0.5, 0.1);
}

Test(powered, a_flinch_is_stopped_by_a_wall_and_recovers_by_itself)
{
    const TestBox wall = {{0, 1.5f, 0.86f}, .size = {4, 3, 1}};
    float reaches[2] = {0};
    for (int walls = 0; walls < 2; walls++) {
        fixture_open(&powered, AMBLE_CONTROLLER_LAYERED, true);
        fixture_enter(&powered, &wall, walls, (TestWorldOptions){0});
        actor_set(&powered.actor, "hit.limit", 0); // Only the physics takes it.
        fixture_hold(&powered, 0.5f);
        const Vec3 head = actor_bone(&powered.actor, BONE_HEAD);
        fixture_power(&powered, (amble_ragdoll_power){.parts = AMBLE_PARTS_UPPER_BODY,
                                                      .weight = 1,
                                                      .strength = 0,
                                                      .blend_time = -1,
                                                      .recovery_time = 2});
        fixture_hit(&powered, "chest", vec3(0, 0, 120));
        for (int tick = 0; tick < 130; tick++) {
            fixture_tick(&powered);
            reaches[walls] = maximum(reaches[walls], actor_bone(&powered.actor, BONE_HEAD).z);
        }
        CHECK(phase() == AMBLE_RAGDOLL_OFF && powered.depth < 0.01f);
        CHECK_VEC3(actor_bone(&powered.actor, BONE_HEAD), head, 0.03);
        fixture_close(&powered);
    }
    // The wall is at 0.36, and a head is over 0.1 in radius.
    cr_expect(reaches[0] > 0.3f && reaches[1] < 0.26f, "%g and %g", reaches[0], reaches[1]);
}

Test(powered, with_its_strength_gone_it_collapses_and_gets_up_with_no_pop)
{
    for (uint32_t controller = 0; controller < 3; controller++) {
        fixture_open(&powered, controller, true);
        powered.actor.context.dt = 1 / 240.0f;
        actor_push(&powered.actor, 0, 0.4f * (float)controller);
        fixture_hold(&powered, 0.5f);
        const float standing = fixture_head_height(&powered);
        fixture_power(&powered, (amble_ragdoll_power){.weight = 1, .blend_time = 0.6f});
        fixture_hold(&powered, 0.59f);
        CHECK_TEXT(powered.modes, "g");
        CHECK(fixture_head_height(&powered) < standing - 0.1f);
        for (int tick = 0; tick < 10; tick++) { // The host's bodies go on as they are.
            fixture_tick(&powered);
            CHECK(phase() == AMBLE_RAGDOLL_RUNNING);
        }
        CHECK(!is_kinematic(SEGMENT_PELVIS, SIDE_LEFT));
        fixture_hold(&powered, 1.5f);
        CHECK(fixture_head_height(&powered) < 0.6f);
        fixture_power(&powered, (amble_ragdoll_power){0});
        fixture_hold(&powered, 3.5f);
        CHECK_TEXT(powered.modes, "grug");
        CHECK_NEAR(powered.pop, 0, 0.015);
        fixture_close(&powered);
    }
}

Test(powered, with_no_physics_or_bones_the_pelvis_still_gives_way_and_a_recovery_gets_it_up)
{
    open_both(AMBLE_CONTROLLER_DISTANCE, false);
    hold_both(0.2f, BONE_HAND);
    fixture_power(&powered, (amble_ragdoll_power){.parts = AMBLE_PARTS_UPPER_BODY, .weight = 1});
    CHECK_NEAR(hold_both(0.5f, BONE_HAND), 0, 1e-6);
    amble_character_set_detail(twin.actor.character, AMBLE_DETAIL_NONE);
    const amble_ragdoll_power faint = {.weight = 1, .blend_time = 0.31f, .recovery_time = 0.5f};
    fixture_power(&powered, faint);
    fixture_power(&twin, faint);
    for (int tick = 0; tick < 400; tick++) {
        hold_both(1 / 60.0f, BONE_HAND);
        CHECK(powered.actor.motion.mode == twin.actor.motion.mode);
        CHECK(tick > 60 || (powered.actor.motion.mode == AMBLE_MODE_RAGDOLL) == (tick >= 18));
    }
    CHECK_TEXT(powered.modes, "grug");
    close_both();
}

Test(powered, the_bodies_follow_a_teleport_and_fade_when_the_host_falls_silent)
{
    open_both(AMBLE_CONTROLLER_LAYERED, true);
    actor_take(&powered.actor, "torch");
    hold_both(0.7f, BONE_HAND);
    fixture_power(&powered, (amble_ragdoll_power){.parts = AMBLE_PART_LEFT_ARM, .weight = 1});
    hold_both(1.5f, BONE_HAND);
    const Vec3 hand = actor_bone(&powered.actor, BONE_HAND);
    const amble_placement there = {{50, 0, 0}, PI / 2};
    amble_character_teleport(powered.actor.character, &there);
    amble_character_teleport(twin.actor.character, &there);
    CHECK(phase() == AMBLE_RAGDOLL_START);
    hold_both(0.05f, BONE_HAND);
    CHECK_VEC3(actor_bone(&powered.actor, BONE_HAND), vec3_add(vec3(50, 0, 0), vec3_turn(hand, PI / 2)),
               0.03);

    amble_ode_ragdoll_destroy(powered.physics);
    powered.physics = NULL;
    CHECK(hold_both(0.2f, BONE_HAND) > 0.2f);
    CHECK_NEAR(hold_both(0.1f, BONE_HAND), 0, 1e-4);
    close_both();
}

Test(powered, a_host_that_knows_no_kinematic_bodies_is_asked_to_put_them_back)
{
    open_both(AMBLE_CONTROLLER_LAYERED, false);
    const Actor *actor = &powered.actor;
    actor_push(&powered.actor, 0, 0.4f);
    hold_both(0.5f, BONE_HIPS);
    fixture_power(&powered, (amble_ragdoll_power){.parts = AMBLE_PART_HEAD, .weight = 1});
    amble_ragdoll_state pelvis = {0};
    int starts = 0;
    for (int tick = 0; tick < 120; tick++) { // Its physics lets the pelvis fall.
        if (phase() == AMBLE_RAGDOLL_START) {
            pelvis = fixture_read(&powered, 0);
            starts++;
        }
        pelvis.velocity[1] -= 9.81f * actor->context.dt;
        for (int axis = 0; axis < 3; axis++)
            pelvis.frame.position[axis] += pelvis.velocity[axis] * actor->context.dt;
        amble_ragdoll_write(actor->archetype, actor->character, 0, &pelvis);
        CHECK_NEAR(hold_both(actor->context.dt, BONE_HIPS), 0, 1e-6);
        CHECK_VEC3(vec3_of_position(pelvis.frame.position), actor_bone(actor, BONE_HIPS), 0.4);
    }
    CHECK(starts > 3 && starts < 30);
    close_both();
}

/// Both are in the world, and the angular one is about its origin.
typedef struct Momentum {
    Vec3 linear;
    Vec3 angular;
} Momentum;

static Momentum momentum_of_bodies(void)
{
    Momentum sum = {0};
    amble_ragdoll_body body = {.size = sizeof body};
    for (int index = 0; amble_ragdoll_describe(powered.actor.archetype, (uint32_t)index, &body); index++) {
        const amble_ragdoll_state state = fixture_read(&powered, index);
        const Quat rotation = quat_load(state.frame.rotation);
        const Vec3 linear = vec3_scale(vec3_load(state.velocity), body.mass);
        const Vec3 own = vec3_mul(quat_unrotate(rotation, vec3_load(state.spin)), vec3_load(body.inertia));
        sum.linear = vec3_add(sum.linear, linear);
        sum.angular =
            vec3_add(sum.angular, vec3_add(quat_rotate(rotation, own),
                                           vec3_cross(vec3_of_position(state.frame.position), linear)));
    }
    return sum;
}

/// The impulses are too small to take a hand to its fastest spin, where it would be clamped.
Test(powered, a_limp_body_gains_the_linear_and_angular_momentum_of_a_hit)
{
    Random random = {3};
    fixture_open(&powered, AMBLE_CONTROLLER_LAYERED, true);
    fixture_hold(&powered, 0.2f);
    fixture_limp(&powered, true);
    fixture_tick(&powered);
    amble_ragdoll_body body = {.size = sizeof body};
    for (int index = 0; amble_ragdoll_describe(powered.actor.archetype, (uint32_t)index, &body); index++) {
        const Vec3 impulse = {random_range(&random, -8, 8), random_range(&random, -8, 8),
                              random_range(&random, -8, 8)};
        const Vec3 point = vec3_of_position(fixture_read(&powered, index).frame.position);
        const Momentum before = momentum_of_bodies();
        fixture_hit(&powered, body.name, impulse);
        const Momentum after = momentum_of_bodies();
        CHECK_VEC3(vec3_sub(after.linear, before.linear), impulse, 0.01);
        CHECK_VEC3(vec3_sub(after.angular, before.angular), vec3_cross(point, impulse), 0.01);
        CHECK(phase() == AMBLE_RAGDOLL_START);
        fixture_hold(&powered, 0.15f);
    }
    const float before = actor_bone(&powered.actor, BONE_HIPS).x;
    fixture_hit(&powered, "hips", vec3(1e20f, 1e19f, 0));
    fixture_hold(&powered, 0.3f);
    CHECK_NEAR(actor_bone(&powered.actor, BONE_HIPS).x - before, 3, 1);
    fixture_close(&powered);
}

static void do_anything(Random *random)
{
    Actor *actor = &powered.actor;
    const Vec3 way = vec3_from_yaw(random_range(random, -PI, PI));
    const int choice = random_below(random, 8);
    if (choice < 3)
        fixture_power(&powered,
                      (amble_ragdoll_power){.parts = (uint32_t)random_below(random, AMBLE_PARTS_ALL + 1),
                                            .weight = random_range(random, -0.5f, 2),
                                            .strength = random_range(random, -0.3f, 1),
                                            .blend_time = random_range(random, -0.1f, 0.5f),
                                            .recovery_time = random_range(random, -1, 1)});
    else if (choice < 6)
        fixture_hit(&powered, bone_name((Bone)random_below(random, BONE_COUNT)),
                    vec3_scale(way, random_range(random, 0, 80)));
    else
        actor_push(actor, way.x, way.z);
    static const uint32_t BUTTONS[12] = {AMBLE_BUTTON_JUMP, AMBLE_BUTTON_ROLL, AMBLE_BUTTON_RAGDOLL,
                                         AMBLE_BUTTON_CROUCH};
    actor->input.buttons = BUTTONS[random_below(random, COUNT_OF(BUTTONS))];
}

Test(powered, any_order_of_calls_keeps_the_body_whole_and_ends_on_its_feet)
{
    for (uint32_t controller = 0; controller < 3; controller++) {
        Random random = {controller};
        fixture_open(&powered, controller, true);
        const Actor *actor = &powered.actor;
        for (int step = 0; step < 40; step++) {
            do_anything(&random);
            fixture_hold(&powered, random_range(&random, 0.02f, 0.3f));
            CHECK(vec3_distance(actor_bone(actor, BONE_HIPS), vec3_of_position(actor->motion.position)) <
                  1.6f);
            CHECK(vec3_length(vec3_load(actor->motion.velocity)) < 12);
        }
        powered.actor.input = (amble_input){.size = sizeof(amble_input)};
        fixture_power(&powered, (amble_ragdoll_power){0});
        fixture_hold(&powered, 7);
        CHECK(phase() == AMBLE_RAGDOLL_OFF && fixture_head_height(&powered) > 1.4f);
        cr_expect(powered.depth < 0.1f, "%g m deep", powered.depth);
        fixture_close(&powered);
    }
}

Test(powered, bad_input_names_its_cause_and_changes_nothing)
{
    open_both(AMBLE_CONTROLLER_LAYERED, false);
    const Actor *actor = &powered.actor;
    const uint32_t size = sizeof(amble_ragdoll_power);
    const struct {
        amble_ragdoll_power power;
        const char *cause;
    } cases[] = {
        {{.weight = 1}, "size"},
        {{size, .parts = 1 << 7}, "parts is 0x80"},
        {{size, .weight = NAN}, "weight"},
        {{size, .weight = 1, .strength = INFINITY}, "strength"},
        {{size, .weight = 1, .blend_time = NAN}, "blend_time"},
        {{size, .weight = 1, .recovery_time = -INFINITY}, "recovery_time"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        CHECK(!amble_ragdoll_set_power(actor->archetype, actor->character, &cases[i].power, &error));
        CHECK_CONTAINS(error.message, cases[i].cause);
    }
    CHECK(amble_character_hash(actor->archetype, actor->character) ==
          amble_character_hash(twin.actor.archetype, twin.actor.character));

    fixture_power(&powered, (amble_ragdoll_power){.weight = 9, .strength = -1e30f, .blend_time = 1e30f});
    fixture_power(&twin, (amble_ragdoll_power){.weight = 1, .blend_time = 60});
    CHECK(amble_character_hash(actor->archetype, actor->character) ==
          amble_character_hash(twin.actor.archetype, twin.actor.character));
    close_both();
}
