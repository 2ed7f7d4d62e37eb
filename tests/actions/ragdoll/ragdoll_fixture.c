#include "actions/ragdoll/ragdoll_fixture.h"

#include <string.h>

void fixture_open(RagdollFixture *fixture, uint32_t controller, bool has_physics)
{
    *fixture = (RagdollFixture){.physics = has_physics ? amble_ode_ragdoll_create(NULL) : NULL};
    actor_open(&fixture->actor, NULL, controller);
}

void fixture_close(RagdollFixture *fixture)
{
    amble_ode_ragdoll_destroy(fixture->physics);
    actor_close(&fixture->actor);
}

void fixture_enter(RagdollFixture *fixture, const TestBox *boxes, int count, TestWorldOptions options)
{
    test_world_open(&fixture->world, boxes, count, options);
    actor_enter(&fixture->actor, &fixture->world);
}

void fixture_limp(RagdollFixture *fixture, bool limp)
{
    fixture->actor.input.buttons = limp ? AMBLE_BUTTON_RAGDOLL : 0;
}

void fixture_power(RagdollFixture *fixture, amble_ragdoll_power power)
{
    power.size = sizeof power;
    CHECK(amble_ragdoll_set_power(fixture->actor.archetype, fixture->actor.character, &power, NULL));
}

void fixture_hit(RagdollFixture *fixture, const char *bone, Vec3 impulse)
{
    const amble_impulse hit = {sizeof hit, .bone = bone, .impulse = {impulse.x, impulse.y, impulse.z}};
    CHECK(amble_character_hit(fixture->actor.archetype, fixture->actor.character, &hit, NULL));
}

/// The mannequin's joints have the world's axes in its T-pose, so each hinge is known in its upper bone.
static float bend_of(const Actor *actor, Bone upper, Vec3 hinge)
{
    const int16_t *joints = &actor->pack->skeleton.bones[upper];
    const Vec3 middle = matrix_column(&actor->models[joints[1]], 3);
    return vec3_angle_about(matrix_vector(&actor->models[joints[0]], hinge),
                            vec3_sub(middle, matrix_column(&actor->models[joints[0]], 3)),
                            vec3_sub(matrix_column(&actor->models[joints[2]], 3), middle));
}

static void watch_joints(RagdollFixture *fixture)
{
    memmove(fixture->positions[0], fixture->positions[1], 3 * sizeof fixture->positions[0]);
    for (int i = 0; i < WATCHED_BONES; i++) {
        fixture->positions[3][i] = actor_bone(&fixture->actor, watched_bone(i));
        if (fixture->tick_count < 4 || fixture->limp_ticks >= 4) // Impacts are no pops.
            continue;
        fixture->pop = maximum(fixture->pop, path_pop(fixture->positions[0][i], fixture->positions[1][i],
                                                      fixture->positions[2][i], fixture->positions[3][i]));
    }
    fixture->depth = maximum(fixture->depth, actor_depth(&fixture->actor));
    const bool is_down = fixture->actor.motion.mode >= AMBLE_MODE_RAGDOLL;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && is_down; side++) {
        const float knee = bend_of(&fixture->actor, bone_on(side, BONE_UPPER_LEG), VEC3_LEFT);
        const float elbow =
            bend_of(&fixture->actor, bone_on(side, BONE_UPPER_ARM), vec3(0, side ? 1 : -1, 0));
        fixture->backwards = maximum(fixture->backwards, -minimum(knee, elbow));
    }
}

void fixture_tick(RagdollFixture *fixture)
{
    Actor *actor = &fixture->actor;
    TestWorld *world = actor->world;
    if (world)
        test_world_move_boxes(world, actor->context.dt);
    if (fixture->physics)
        amble_ode_ragdoll_step(fixture->physics, &actor->context, actor->character);
    actor->world = NULL; // Its boxes have moved already.
    actor_tick(actor);
    actor->world = world;

    static const char LETTERS[] = "gatoru";
    const char mode = LETTERS[actor->motion.mode];
    const size_t length = strlen(fixture->modes);
    if ((length == 0 || fixture->modes[length - 1] != mode) && length + 1 < sizeof fixture->modes)
        fixture->modes[length] = mode;
    fixture->tick_count++;
    fixture->limp_ticks = fixture->physics && mode == 'r' ? fixture->limp_ticks + 1 : 0;
    watch_joints(fixture);
}

void fixture_hold(RagdollFixture *fixture, float seconds)
{
    for (int tick = (int)roundf(seconds / fixture->actor.context.dt); tick > 0; tick--)
        fixture_tick(fixture);
}

float fixture_head_height(const RagdollFixture *fixture)
{
    return actor_bone(&fixture->actor, BONE_HEAD).y - (float)fixture->actor.motion.position[1];
}

amble_ragdoll_state fixture_read(const RagdollFixture *fixture, int index)
{
    amble_ragdoll_state state = {.size = sizeof state};
    CHECK(amble_ragdoll_read(fixture->actor.archetype, fixture->actor.character, (uint32_t)index, &state));
    return state;
}
