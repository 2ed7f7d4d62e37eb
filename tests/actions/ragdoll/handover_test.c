// What a host is told, and what becomes of what it writes.
#include "actions/ragdoll/ragdoll.h"
#include "actions/ragdoll/ragdoll_fixture.h"
#include "core/support/geometry.h"

#include <string.h>

static Vec3 point_on_body(amble_ragdoll_state state, const float local[3])
{
    return vec3_add(vec3_of_position(state.frame.position),
                    quat_rotate(quat_load(state.frame.rotation), vec3_load(local)));
}

static Vec3 velocity_on(amble_ragdoll_state state, const float local[3])
{
    const Vec3 arm = quat_rotate(quat_load(state.frame.rotation), vec3_load(local));
    return vec3_add(vec3_load(state.velocity), vec3_cross(vec3_load(state.spin), arm));
}

/// Returns the count of bodies.
static int check_bodies(const RagdollFixture *fixture, float total_mass)
{
    const Actor *actor = &fixture->actor;
    amble_ragdoll_body body = {.size = sizeof body};
    float mass = 0;
    int index = 0;
    for (; amble_ragdoll_describe(actor->archetype, (uint32_t)index, &body); index++) {
        const amble_ragdoll_state state = fixture_read(fixture, index);
        mass += body.mass;
        CHECK(body.parent < index && body.radius > 0.02f && body.radius < 0.3f);
        CHECK(body.inertia[0] > 0 && body.inertia[0] <= body.inertia[1] + body.inertia[2]);
        CHECK_VEC3(point_on_body(state, body.anchor), actor_bone(actor, bone_named(body.name)), 0.04);
        if (index == 0)
            continue;
        const amble_ragdoll_state parent = fixture_read(fixture, body.parent);
        CHECK(body.ignores >> body.parent & 1);
        CHECK_VEC3(point_on_body(state, body.anchor), point_on_body(parent, body.parent_anchor), 1e-5);
        CHECK_VEC3(velocity_on(state, body.anchor), velocity_on(parent, body.parent_anchor), 1e-4);
        const Quat middle = quat_mul(quat_load(parent.frame.rotation), quat_load(body.parent_axes));
        const Quat turn = quat_mul(quat_inverse(middle), quat_load(state.frame.rotation));
        const Vec3 swing = quat_to_vector(quat_between(VEC3_LEFT, quat_rotate(turn, VEC3_LEFT)));
        CHECK(fabsf(quat_twist(turn, VEC3_LEFT)) < body.limits[0] + 1e-3f);
        CHECK(fabsf(swing.y) < body.limits[1] + 1e-3f && fabsf(swing.z) < body.limits[2] + 1e-3f);
    }
    CHECK_NEAR(mass, total_mass, 0.01);
    return index;
}

static void go_limp_at_a_run(RagdollFixture *fixture)
{
    actor_push(&fixture->actor, 0.6f, 0.8f);
    fixture_hold(fixture, 1.5f);
    fixture_limp(fixture, true);
    fixture_tick(fixture);
}

Test(ragdoll, bodies_start_on_the_pose_with_joints_closed_and_within_limits)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_MATCHING, false);
    actor_set(&fixture.actor, "ragdoll.mass", 90);
    cr_assert_eq(amble_ragdoll_phase(fixture.actor.character), AMBLE_RAGDOLL_OFF);
    go_limp_at_a_run(&fixture);
    cr_assert_eq(amble_ragdoll_phase(fixture.actor.character), AMBLE_RAGDOLL_START);
    cr_assert_eq(fixture.actor.motion.mode, AMBLE_MODE_RAGDOLL);
    cr_assert_eq(check_bodies(&fixture, 90), 16);
    fixture_close(&fixture);
}

Test(ragdoll, a_humanoid_with_no_spine_or_neck_has_fewer_bodies)
{
    amble_pack *pack = starter_pack_load();
    int16_t bones[BONE_COUNT];
    memcpy(bones, pack->skeleton.bones, sizeof bones);
    for (Bone bone = BONE_SPINE; bone <= BONE_NECK; bone++)
        bones[bone] = NO_JOINT;
    pack->skeleton.bones = bones;
    RagdollFixture fixture = {.physics = amble_ode_ragdoll_create(NULL)};
    actor_open(&fixture.actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor_set(&fixture.actor, "ragdoll.mass", 60);
    fixture_limp(&fixture, true);
    fixture_tick(&fixture);
    cr_assert_eq(check_bodies(&fixture, 60), 14);
    fixture_hold(&fixture, 2);
    CHECK(fixture_head_height(&fixture) < 0.5f);
    fixture_close(&fixture);
}

/// As on a Biped. A head that turned the neck would take the shoulders with it.
Test(ragdoll, the_neck_stays_with_the_chest_if_the_arms_hang_from_it)
{
    amble_pack *pack = starter_pack_load();
    const int16_t *bones = pack->skeleton.bones;
    int16_t parents[MAX_JOINTS];
    memcpy(parents, pack->skeleton.parents, (size_t)pack->skeleton.joint_count * sizeof *parents);
    parents[bones[BONE_SHOULDER]] = bones[BONE_NECK];
    pack->skeleton.parents = parents;
    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    amble_ragdoll_body body = {.size = sizeof body};
    CHECK(amble_ragdoll_describe(actor.archetype, SEGMENT_HEAD, &body));
    CHECK_TEXT(body.name, "head");
    actor_close(&actor);
}

/// The centre of mass, as the joints on screen give it.
static Vec3 center_on_screen(const Actor *actor)
{
    static const float SEGMENT_MASSES[][3] = {
        {BONE_HIPS, BONE_NECK, 0.45f / 2},       {BONE_HEAD, BONE_HEAD, 0.07f / 2},
        {BONE_UPPER_LEG, BONE_LOWER_LEG, 0.11f}, {BONE_LOWER_LEG, BONE_FOOT, 0.07f},
        {BONE_UPPER_ARM, BONE_LOWER_ARM, 0.03f}, {BONE_LOWER_ARM, BONE_HAND, 0.03f}};
    Vec3 center = VEC3_ZERO;
    for (size_t i = 0; i < sizeof SEGMENT_MASSES / sizeof SEGMENT_MASSES[0]; i++) {
        for (int end = 0; end < 2; end++) {
            center = vec3_add_scaled(center, actor_bone(actor, (Bone)SEGMENT_MASSES[i][end]),
                                     SEGMENT_MASSES[i][2] / 2);
            center = vec3_add_scaled(center, actor_bone(actor, bone_mirror((Bone)SEGMENT_MASSES[i][end])),
                                     SEGMENT_MASSES[i][2] / 2);
        }
    }
    return center;
}

static Vec3 mean_velocity(const RagdollFixture *fixture)
{
    amble_ragdoll_body body = {.size = sizeof body};
    Vec3 momentum = VEC3_ZERO;
    float mass = 0;
    for (int index = 0; amble_ragdoll_describe(fixture->actor.archetype, (uint32_t)index, &body); index++) {
        const amble_ragdoll_state state = fixture_read(fixture, index);
        momentum = vec3_add_scaled(momentum, vec3_load(state.velocity), body.mass);
        mass += body.mass;
    }
    return vec3_scale(momentum, 1 / mass);
}

/// Steps are from 0 to 50 ms. The true velocity is what the same character shows over the next 4 ms if it
/// runs on.
Test(ragdoll, starts_within_a_tenth_of_the_true_velocity_when_dt_is_uneven)
{
    Random random = {9};
    for (uint32_t controller = 0; controller < 3; controller++) {
        RagdollFixture fixture;
        Actor *actor = &fixture.actor;
        fixture_open(&fixture, controller, false);
        const size_t size = amble_character_size(actor->archetype);
        Arena arena = {0};
        char *saved = ARENA_ARRAY(&arena, char, size);
        actor_push(actor, 0.6f, 0.8f);
        actor_hold(actor, 2);
        for (int trial = 0; trial < 100; trial++) {
            const float steps[] = {0, 0.0005f, 0.004f, 0.0167f, 0.033f, 0.05f};
            actor->context.dt = steps[random_below(&random, 6)];
            actor_tick(actor);
            actor->context.dt = steps[1 + random_below(&random, 5)];
            memcpy(saved, actor->character, size);
            fixture_limp(&fixture, true);
            actor_tick(actor);
            const Vec3 handed_over = mean_velocity(&fixture);

            memcpy(actor->character, saved, size);
            fixture_limp(&fixture, false);
            actor_tick(actor);
            const Vec3 before = center_on_screen(actor);
            actor->context.dt = 0.004f;
            actor_tick(actor);
            const Vec3 truth = vec3_scale(vec3_sub(center_on_screen(actor), before), 1 / actor->context.dt);
            CHECK_NEAR(vec3_length(handed_over), vec3_length(truth), 0.1f * vec3_length(truth));
            CHECK_VEC3(vec3_flat(handed_over), vec3_flat(truth), 0.1f * vec3_length(truth));
        }
        arena_free(&arena);
        fixture_close(&fixture);
    }
}

/// As a host would write a body that lies along +Z, rolled from its front by an angle.
static void write_lying(const RagdollFixture *fixture, const amble_ragdoll_state *standing, float roll)
{
    const Quat turn =
        quat_mul(quat_from_axis_angle(VEC3_FORWARD, roll), quat_from_axis_angle(VEC3_LEFT, PI / 2));
    for (uint32_t index = 0; index < MAX_SEGMENTS; index++) {
        amble_ragdoll_state state = {.size = sizeof state, .frame.position = {0, 0.17, 0}};
        quat_store(state.frame.rotation, quat_mul(turn, quat_load(standing[index].frame.rotation)));
        amble_ragdoll_write(fixture->actor.archetype, fixture->actor.character, index, &state);
    }
}

Test(ragdoll, lying_on_its_side_does_not_flip_the_choice_of_get_up)
{
    for (int from_back = 0; from_back < 2; from_back++) {
        RagdollFixture fixture;
        fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, false);
        fixture_limp(&fixture, true);
        fixture_tick(&fixture);
        amble_ragdoll_state standing[MAX_SEGMENTS];
        for (int index = 0; index < MAX_SEGMENTS; index++)
            standing[index] = fixture_read(&fixture, index);
        for (int tick = 0; tick < 180; tick++) {
            const float rocking = (90 + 8 * sine((float)tick / 6)) * DEGREES;
            write_lying(&fixture, standing, tick < 60 ? PI * (float)from_back : rocking);
            fixture_tick(&fixture);
            if (tick >=
                60) // From the front it will face where its head is, and from the back where its feet are.
                CHECK_NEAR(wrap_angle(fixture.actor.motion.yaw - PI * (float)from_back), 0, 0.3);
        }
        fixture_limp(&fixture, false);
        fixture_tick(&fixture);
        const int clip = pack_clip_for_role(fixture.actor.pack, from_back ? "getup.back" : "getup.front");
        cr_assert_eq(actor_playing(&fixture.actor).clip, (uint32_t)clip);
        fixture_close(&fixture);
    }
}

Test(ragdoll, writes_that_are_not_finite_are_counted_and_change_nothing)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
    go_limp_at_a_run(&fixture);
    fixture_hold(&fixture, 0.2f);
    const amble_ragdoll_state good = fixture_read(&fixture, 0);
    amble_ragdoll_state bad[] = {good, good, good, good};
    bad[0].frame.position[1] = NAN;
    bad[1].frame.rotation[0] = INFINITY;
    bad[2].spin[2] = NAN;
    bad[3].frame.position[0] = 1e12;
    for (int i = 0; i < 4; i++)
        amble_ragdoll_write(fixture.actor.archetype, fixture.actor.character, 0, &bad[i]);
    amble_ragdoll_write(fixture.actor.archetype, fixture.actor.character, 99, &good);
    cr_assert_eq(amble_character_bad_inputs(fixture.actor.character), 4);
    const amble_ragdoll_state after = fixture_read(&fixture, 0);
    CHECK_VEC3(point_sub(point_load(after.frame.position), point_load(good.frame.position)), VEC3_ZERO, 0);
    fixture_close(&fixture);
}

/// How far the left shoulder's target goes in half a second.
static float target_travel(RagdollFixture *fixture, float *stiffness)
{
    const RagdollSetup *setup = actor_module(&fixture->actor, "ragdoll").setup;
    const uint32_t shoulder = (uint32_t)setup->asset->indices[SEGMENT_UPPER_ARM][SIDE_LEFT];
    amble_ragdoll_motor motor = {.size = sizeof motor};
    float travel = 0;
    for (int tick = 0; tick < 30; tick++) {
        const Quat before = quat_load(motor.target);
        fixture_tick(fixture);
        CHECK(amble_ragdoll_drive(fixture->actor.archetype, fixture->actor.character, shoulder, &motor));
        travel += tick > 0 ? quat_angle(before, quat_load(motor.target)) : 0;
    }
    *stiffness = motor.stiffness;
    return travel;
}

Test(ragdoll, motors_flail_in_a_fall_and_go_slack_on_the_ground)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
    fixture_enter(&fixture, NULL, 0, (TestWorldOptions){.start.y = 20});
    fixture_limp(&fixture, true);
    fixture_hold(&fixture, 1.3f);
    float falling;
    float lying;
    CHECK(target_travel(&fixture, &falling) > 1);
    fixture_hold(&fixture, 2.2f);
    CHECK(target_travel(&fixture, &lying) < 0.05f);
    CHECK(falling > 20 * lying && lying > 0);
    fixture_close(&fixture);
}

/// A server makes no bones. It is given the same writes.
Test(ragdoll, the_capsule_does_not_depend_on_bones)
{
    for (int has_physics = 0; has_physics < 2; has_physics++) {
        RagdollFixture fixture;
        Actor *actor = &fixture.actor;
        fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, false);
        amble_ode_ragdoll *physics = amble_ode_ragdoll_create(NULL);
        amble_character *server = amble_character_create(actor->archetype, NULL, NULL);
        actor_push(actor, 0, 1);
        for (int tick = 0; tick < 300; tick++) {
            fixture_limp(&fixture, tick > 40 && tick < 130);
            if (has_physics)
                amble_ode_ragdoll_step(physics, &actor->context, actor->character);
            for (int i = 0;
                 amble_ragdoll_phase(actor->character) == AMBLE_RAGDOLL_RUNNING && i < MAX_SEGMENTS; i++) {
                const amble_ragdoll_state state = fixture_read(&fixture, i);
                amble_ragdoll_write(actor->archetype, server, (uint32_t)i, &state);
            }
            fixture_tick(&fixture);
            amble_move(&actor->context, server, &actor->input);
            amble_animate(&actor->context, server);
            amble_motion motion = {.size = sizeof motion};
            amble_character_motion(server, &motion);
            CHECK(motion.mode == actor->motion.mode);
            const Vec3 gap = point_sub(point_load(motion.position), point_load(actor->motion.position));
            CHECK_VEC3(gap, VEC3_ZERO, has_physics ? 1e-4 : 0); // Reading a body back rounds it.
        }
        CHECK_TEXT(fixture.modes, "grug");
        amble_character_destroy(actor->archetype, server);
        amble_ode_ragdoll_destroy(physics);
        fixture_close(&fixture);
    }
}

Test(ragdoll, bodies_start_at_a_capsule_that_has_moved_without_being_animated)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, false);
    Actor *actor = &fixture.actor;
    actor_push(actor, 0, 1);
    fixture_hold(&fixture, 0.5f);
    for (int tick = 0; tick < 120; tick++) {
        fixture_limp(&fixture, tick == 119);
        amble_move(&actor->context, actor->character, &actor->input);
    }
    amble_character_motion(actor->character, &actor->motion);
    CHECK(actor->motion.position[2] > 6);
    CHECK_NEAR(fixture_read(&fixture, 0).frame.position[2], actor->motion.position[2], 0.2);
    fixture_close(&fixture);
}
