// Tests of the tick and its results, through the public API.
#include "base/memory.h"
#include "character/actor.h"
#include "core/pipeline/writer.h"
#include "core/starter/mannequin.h"
#include "support/failing_allocator.h"

#include <stdlib.h>
#include <string.h>

static void wander(Actor *actor, Random *random, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        if (random_below(random, 25) == 0) {
            const Vec3 stick = random_below(random, 4) ? random_vec3(random, 1) : VEC3_ZERO;
            actor_push(actor, stick.x, stick.z);
            actor->input.gait = (uint32_t)random_below(random, 3);
            actor->input.facing = (uint32_t)random_below(random, 4);
            actor->input.buttons = random_below(random, 3) ? 0 : (uint32_t)random_below(random, 4);
            actor->input.view_yaw = random_range(random, -PI, PI);
        }
        actor_tick(actor);
    }
}

static void with_each_controller(void (*check)(uint32_t controller))
{
    for (uint32_t controller = 0; controller <= AMBLE_CONTROLLER_DISTANCE; controller++)
        check(controller);
}

Test(tick, allocates_nothing)
{
    FailingAllocator memory = {.failing_call = -1};
    const amble_allocator allocator = failing_allocator(&memory);
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    amble_character_destroy(actor.archetype, actor.character);
    amble_archetype_destroy(actor.archetype);
    amble_scratch_destroy(actor.context.scratch);
    const amble_archetype_desc desc = {.size = sizeof desc, .pack = actor.pack, .allocator = &allocator};
    actor.context.archetype = actor.archetype = amble_archetype_create(&desc, NULL);
    actor.context.scratch = amble_scratch_create(&allocator, NULL);
    actor.character = amble_character_create(actor.archetype, NULL, NULL);
    const int before = memory.calls;
    CHECK(before > 2);
    wander(&actor, &(Random){1}, 1000);
    CHECK(memory.calls == before);
    actor_close(&actor);
}

static void check_nonsense(uint32_t controller)
{
    Actor actor;
    actor_open(&actor, NULL, controller);
    const float steps[] = {0, 0.5f, NAN, -1, 1e-9f, INFINITY, 100, 0};
    actor_push(&actor, 0, 1);
    for (int i = 0; i < 3 * COUNT_OF(steps); i++) {
        actor.context.dt = steps[i % COUNT_OF(steps)];
        actor_tick(&actor);
    }
    CHECK(amble_character_bad_inputs(actor.character) == 9);
    actor.context.dt = 1.0f / 60;
    actor.input =
        (amble_input){.size = sizeof actor.input, .move = {NAN, INFINITY}, .view_yaw = NAN, .gait = 99};
    actor_tick(&actor);
    CHECK(amble_character_bad_inputs(actor.character) == 13);
    actor.input = (amble_input){.size = sizeof actor.input};
    actor_hold(&actor, 3);
    CHECK_NEAR(actor_bone(&actor, BONE_HIPS).y, actor.archetype->rig.metrics.hips_height, 0.05);
    actor_close(&actor);
}

Test(tick, nonsense_is_replaced_and_counted)
{
    with_each_controller(check_nonsense);
}

Test(tick, a_struct_with_no_size_is_counted_and_moves_nothing)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    amble_character *character = actor.character;
    amble_character_teleport(character, &(amble_placement){{5, 0, 7}, 1});
    amble_tick(&actor.context, character, NULL, NULL);
    CHECK(amble_character_bad_inputs(character) == 0);

    amble_tick(&actor.context, character, &(amble_input){.move = {1, 0}}, NULL);
    amble_tick(&actor.context, character, &actor.input, &(amble_pose){.model = actor.models});
    amble_follow(&actor.context, character, &actor.input, &(amble_motion){.position = {1, 2, 3}});
    amble_context context = actor.context;
    context.size = 0;
    amble_tick(&context, character, &actor.input, NULL);
    context = actor.context;
    context.collision = &(amble_collision){0};
    amble_animate(&context, character);
    CHECK(amble_character_bad_inputs(character) == 5);
    actor_tick(&actor);
    CHECK_VEC3(vec3_of_position(actor.motion.position), vec3(5, 0, 7), 1e-6);
    actor_close(&actor);
}

/// A pack whose one clip holds the rest pose, so that every feature is constant.
static amble_pack *statue_pack(uint32_t tags, int frame_count)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const int joint_count = rig->skeleton.joint_count;
    Take take = {.name = "statue", .rig = rig, .frame_count = frame_count, .rate = TAKE_RATE};
    take.locals = ARENA_ARRAY(&arena, Transform, frame_count * joint_count);
    take.root = ARENA_ARRAY(&arena, Root, frame_count);
    take.tags = ARENA_ARRAY(&arena, uint32_t, frame_count);
    take.contacts[SIDE_LEFT] = take.contacts[SIDE_RIGHT] = ARENA_ARRAY(&arena, float, frame_count);
    for (int frame = 0; frame < frame_count; frame++) {
        memcpy(take_frame(&take, frame), rig->skeleton.rest, sizeof(Transform) * (size_t)joint_count);
        take.tags[frame] = tags;
        take.contacts[SIDE_LEFT][frame] = 1;
    }
    Writer writer = writer_start(&arena, rig);
    Bytes file = {0};
    CHECK(writer_add_take(&writer, &take, NULL) && writer_finish(&writer, &file, NULL));
    amble_pack *pack = amble_pack_read(file.data, file.size, "statue", NULL, NULL);
    arena_free(&arena);
    return pack;
}

static void check_bare_packs(uint32_t controller)
{
    const struct {
        uint32_t tags;
        int frames;
    } cases[] = {{TAG_IDLE, 120}, {TAG_IDLE, 20}, {TAG_IDLE, 2}, {TAG_FIDGET, 60}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Actor actor;
        actor_open(&actor, statue_pack(cases[i].tags, cases[i].frames), controller);
        wander(&actor, &(Random){2}, 300);
        actor.input = (amble_input){.size = sizeof actor.input};
        actor_hold(&actor, 3);
        CHECK_NEAR(actor_bone(&actor, BONE_HIPS).y, actor.archetype->rig.metrics.hips_height, 0.03);
        actor_close(&actor);
    }
}

Test(tick, a_pack_with_next_to_nothing_still_stands_upright)
{
    with_each_controller(check_bare_packs);
}

Test(tick, each_allocation_of_an_archetype_may_fail)
{
    amble_pack *pack = statue_pack(TAG_IDLE, 120);
    amble_archetype *archetype = NULL;
    FailingAllocator memory;
    int failures = 0;
    for (; !archetype; failures += !archetype) {
        memory = (FailingAllocator){.failing_call = failures};
        amble_error error = {{0}};
        const amble_allocator allocator = failing_allocator(&memory);
        archetype = amble_archetype_create(
            &(amble_archetype_desc){sizeof(amble_archetype_desc), 0, .pack = pack, .allocator = &allocator},
            &error);
        if (!archetype)
            CHECK_CONTAINS(error.message, "out of memory");
    }
    CHECK(failures > 4);
    amble_archetype_destroy(archetype);
    amble_pack_destroy(pack);
}

static void check_copy(uint32_t controller)
{
    Actor actor;
    actor_open(&actor, NULL, controller);
    Random random = {3};
    wander(&actor, &random, 200);
    amble_character *copy = amble_character_create(actor.archetype, NULL, NULL);
    memcpy(copy, actor.character, amble_character_size(actor.archetype));
    Matrix models[MAX_JOINTS];
    for (int tick = 0; tick < 300; tick++) {
        wander(&actor, &random, 1);
        amble_move(&actor.context, copy, &actor.input);
        amble_animate(&actor.context, copy);
        amble_evaluate(&actor.context, copy, &(amble_pose){.size = sizeof(amble_pose), .model = models});
        CHECK(memcmp((const char *)models, (const char *)actor.models,
                     sizeof(Matrix) * (size_t)actor.pack->skeleton.joint_count) == 0);
    }
    amble_character_destroy(actor.archetype, copy);
    actor_close(&actor);
}

Test(tick, a_copy_goes_on_to_the_same_bits_in_phases)
{
    with_each_controller(check_copy);
}

static void check_teleport(uint32_t controller)
{
    Actor actor;
    actor_open(&actor, NULL, controller);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1.1f);
    const Actor before = actor;
    amble_character_teleport(actor.character, &(amble_placement){{5000, 0, -5000}, 2});
    actor.context.dt = 0;
    actor_tick(&actor);
    for (int joint = 0; joint < actor.pack->skeleton.joint_count; joint++)
        CHECK_VEC3(matrix_column(&actor.models[joint], 3), matrix_column(&before.models[joint], 3), 0.002);
    actor_close(&actor);
}

Test(tick, a_teleport_keeps_the_pose)
{
    with_each_controller(check_teleport);
}

Test(settings, are_checked_by_name_and_range)
{
    Actor actor;
    actor_open(&actor, statue_pack(TAG_IDLE, 2), AMBLE_CONTROLLER_MATCHING);
    amble_error error;
    CHECK(!amble_archetype_set(actor.archetype, "speed.wlak", 1, &error));
    CHECK_CONTAINS(error.message, "\"speed.walk\"");
    amble_setting setting = {.size = sizeof setting};
    for (uint32_t i = 0; amble_setting_at(i, &setting); i++) {
        float value = NAN;
        CHECK(!amble_archetype_set(actor.archetype, setting.name, setting.high * 2 + 1, &error));
        CHECK_CONTAINS(error.message, setting.name);
        CHECK(!amble_archetype_set(actor.archetype, setting.name, NAN, NULL));
        CHECK(amble_archetype_set(actor.archetype, setting.name, setting.initial, NULL));
        CHECK(amble_archetype_get(actor.archetype, setting.name, &value));
        CHECK_NEAR(value, setting.initial, 1e-4);
    }
    actor_close(&actor);
}

static void check_extreme_settings(uint32_t controller)
{
    Actor actor;
    actor_open(&actor, NULL, controller);
    Random random = {4};
    amble_setting setting = {.size = sizeof setting};
    for (int round = 0; round < 30; round++) {
        for (uint32_t i = 0; amble_setting_at(i, &setting); i++) {
            const float choices[] = {setting.low, setting.high, setting.initial};
            actor_set(&actor, setting.name, choices[random_below(&random, 3)]);
        }
        wander(&actor, &random, 60);
    }
    actor_close(&actor);
}

Test(settings, any_in_range_give_finite_poses)
{
    with_each_controller(check_extreme_settings);
}

Test(tick, in_first_person_the_chest_keeps_up_with_a_spinning_view)
{
    const float rates[] = {180 * DEGREES, -360 * DEGREES, 720 * DEGREES};
    for (uint32_t trial = 0; trial < CONTROLLER_COUNT * COUNT_OF(rates); trial++) {
        Actor actor;
        actor_open(&actor, NULL, trial % CONTROLLER_COUNT);
        actor.input.facing = AMBLE_FACING_FIRST_PERSON;
        actor_hold(&actor, 0.5f);
        for (int tick = 0; tick < 180; tick++) {
            actor.input.view_yaw += rates[trial / CONTROLLER_COUNT] / 60;
            actor_tick(&actor);
            const Vec3 left =
                vec3_sub(actor_bone(&actor, BONE_UPPER_ARM), actor_bone(&actor, bone_mirror(BONE_UPPER_ARM)));
            const float lag =
                wrap_angle(vec3_yaw(vec3_cross(left, VEC3_UP)) - actor.input.view_yaw) / DEGREES;
            cr_assert(fabsf(lag) < (tick < 30 ? 120 : 75), "trial %u, tick %d: %g degrees", trial, tick, lag);
        }
        actor_close(&actor);
    }
}

Test(tick, a_snap_of_the_aim_turns_the_body_no_faster_than_it_can_go)
{
    for (uint32_t controller = 0; controller <= AMBLE_CONTROLLER_DISTANCE; controller++) {
        Actor actor;
        actor_open(&actor, NULL, controller);
        actor.context.dt = 1.0f / 240;
        actor.input.facing = AMBLE_FACING_AIM;
        actor_hold(&actor, 0.5f);
        actor.input.view_yaw = 170 * DEGREES;
        Vec3 knee = actor_bone(&actor, BONE_LOWER_LEG);
        for (int tick = 0; tick < 120; tick++) {
            actor_tick(&actor);
            CHECK_VEC3(actor_bone(&actor, BONE_LOWER_LEG), knee, 0.03);
            knee = actor_bone(&actor, BONE_LOWER_LEG);
        }
        actor_close(&actor);
    }
}

Test(tick, a_constraint_does_not_see_which_way_the_character_faces)
{
    amble_pack *pack = starter_pack_load();
    const Skeleton *skeleton = &pack->skeleton;
    const int hand = skeleton->bones[BONE_HAND];
    const Constraint copy_of_top = {
        CONSTRAINT_ROTATION, hand, 0, 1, VEC3_UP, skeleton->rest[hand].rotation, skeleton->rest[0].rotation};
    pack->constraints = &copy_of_top;
    pack->constraint_count = 1;
    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor_hold(&actor, 0.2f);
    const Vec3 before = matrix_column(&actor.models[hand], 0);
    amble_character_teleport(actor.character, &(amble_placement){.yaw = 2});
    actor_tick(&actor);
    CHECK_VEC3(matrix_column(&actor.models[hand], 0), before, 0.02);
    actor_close(&actor);
}
