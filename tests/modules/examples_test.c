// Tests of the ladder and of swimming, in examples/modules/.
#include "base/random.h"
#include "character/actor.h"
#include "support/check.h"

#include <amble/movement.h>
#include <amble/network.h>
#include <amble/recording.h>
#include <amble/traversal.h>
#include <ladder.h>
#include <swimming.h>

#include <stdlib.h>

static const double SURFACE = 2.2;
static const float RUNGS_Z = 2;

static Actor actor;
static amble_world *world;
static Ladder ladder;
static bool is_flooded;

static void add_box(Vec3 center, Vec3 extent)
{
    amble_box box = {.size = sizeof box};
    vec3_store(box.center, center);
    vec3_store(box.extent, extent);
    CHECK(amble_world_add_box(world, &box, NULL));
    actor.context.collision = amble_world_build(world, NULL);
}

/// A ladder up a tower, ahead of the character.
static void open_tower(uint32_t controller, uint32_t rungs, float spacing, bool flooded)
{
    actor_open_with(&actor, NULL, controller, (const amble_module *[]){&LADDER_MODULE, &SWIMMING_MODULE}, 2);
    ladder = (Ladder){.foot = {0, 0, RUNGS_Z}, .spacing = spacing, .rungs = rungs};
    is_flooded = flooded;
    world = amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, NULL);
    const float height = spacing * (float)rungs;
    add_box(vec3(0, height / 2, RUNGS_Z + 5.15f), vec3(10, height, 10));
}

static void close_tower(void)
{
    amble_error error;
    cr_assert(amble_character_check_modules(actor.archetype, actor.character, &error), "%s", error.message);
    amble_world_destroy(world);
    actor_close(&actor);
}

static void tick(void)
{
    CHECK(ladder_offer(actor.archetype, actor.character, &ladder));
    CHECK(swimming_set_surface(actor.archetype, actor.character, is_flooded ? &SURFACE : NULL));
    actor_tick(&actor);
}

static void push(float stick, float seconds)
{
    actor_push(&actor, 0, stick);
    for (int count = (int)roundf(seconds / actor.context.dt); count > 0; count--)
        tick();
}

static float above_nearest_rung(Vec3 position)
{
    return position.y - ladder.spacing * roundf(position.y / ladder.spacing);
}

/// Whether a hand, or the ball of a foot, is on a rung.
static bool holds_rung(Bone bone, bool is_hand)
{
    const Vec3 position =
        vec3_add(actor_bone(&actor, bone), is_hand ? vec3(0, 0.06f, 0.075f) : vec3(0, -0.02f, 0));
    return fabsf(above_nearest_rung(position)) < 0.025f && fabsf(position.z - RUNGS_Z) < 0.025f;
}

static int holds(void)
{
    return holds_rung(BONE_HAND, true) + holds_rung(bone_mirror(BONE_HAND), true) +
           holds_rung(BONE_TOES, false) + holds_rung(bone_mirror(BONE_TOES), false);
}

/// Pushes until the character leaves the ladder, and returns the largest pop of a hand or a foot on it.
static float climb_to_end(float stick)
{
    const Bone bones[] = {BONE_HAND, BONE_FOOT, bone_mirror(BONE_HAND), bone_mirror(BONE_FOOT)};
    Vec3 paths[4][4];
    float pop = 0;
    actor_push(&actor, 0, stick);
    for (int count = 0; actor.motion.mode == MODE_LADDER; count++) {
        CHECK(count < 1000);
        tick();
        for (int i = 0; i < COUNT_OF(bones); i++) {
            Vec3 *path = paths[i];
            path[count % 4] = actor_bone(&actor, bones[i]);
            if (count >= 3)
                pop = maximum(pop, path_pop(path[(count + 1) % 4], path[(count + 2) % 4],
                                            path[(count + 3) % 4], path[count % 4]));
        }
    }
    return pop;
}

Test(example_modules, a_climber_keeps_to_the_rungs_of_any_ladder_and_leaves_at_either_end)
{
    const float spacings[] = {0.3f, 0.27f, 0.33f};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_tower(controller, 13 + controller, spacings[controller], false);
        push(1, 2);
        for (int count = 0; count < 90; count++) {
            tick();
            cr_assert(holds() >= 2, "controller %u, at %g m", controller, actor.motion.position[1]);
        }
        push(0, 1);
        CHECK(actor.motion.mode == MODE_LADDER && holds() == 4);
        CHECK_NEAR(above_nearest_rung(vec3_of_position(actor.motion.position)), 0, 1e-4);
        CHECK_NEAR(climb_to_end(1), 0, 0.03);
        push(1, 0.5f);
        CHECK(actor.motion.mode == AMBLE_MODE_GROUND);
        CHECK_NEAR(actor.motion.position[1], ladder.spacing * (float)ladder.rungs, 0.01);

        push(-1, 2);
        CHECK(actor.motion.mode == MODE_LADDER);
        CHECK_NEAR(climb_to_end(-1), 0, 0.03);
        CHECK(actor.motion.mode == AMBLE_MODE_GROUND);
        CHECK_NEAR(actor.motion.position[1], 0, 0.01);
        close_tower();
    }
}

Test(example_modules, a_climber_stops_under_a_hatch_and_can_jump_off)
{
    open_tower(AMBLE_CONTROLLER_LAYERED, 20, 0.3f, false);
    add_box(vec3(0, 4.1f, RUNGS_Z - 0.3f), vec3(1, 0.2f, 0.9f));
    push(1, 7);
    CHECK(actor.motion.mode == MODE_LADDER);
    CHECK(actor.motion.position[1] > 4 - 1.8 - 0.31 && actor.motion.position[1] < 4 - 1.8);
    actor.input.buttons = AMBLE_BUTTON_JUMP;
    push(0, 0.1f);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR);
    CHECK_NEAR(actor.motion.velocity[2], -2.5, 1e-3);
    CHECK(!ladder_offer(actor.archetype, actor.character, &(Ladder){.spacing = NAN, .rungs = 9}));
    CHECK(!swimming_set_surface(actor.archetype, actor.character, &(double){INFINITY}));
    close_tower();
}

Test(example_modules, a_swimmer_floats_and_goes_as_far_at_any_tick_rate_and_climbs_a_ladder_out)
{
    const float rates[] = {60, 20, 240};
    Vec3 first = VEC3_ZERO;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_tower(controller, 12, 0.3f, true);
        actor.context.dt = 1 / rates[controller];
        amble_character_teleport(actor.character, &(amble_placement){{0, 6, -4}, 0});
        push(0, 5);
        CHECK(actor.motion.mode == MODE_SWIM);
        CHECK_NEAR(actor_bone(&actor, BONE_UPPER_ARM).y, SURFACE, 0.08);
        push(1, 4);
        CHECK_NEAR(actor.motion.velocity[2], 1.1, 0.01);
        CHECK(actor_weight(&actor, amble_pack_find_clip(actor.pack, "swim_forward")) > 0.95f);
        CHECK(actor_bone(&actor, BONE_HEAD).y > SURFACE - 0.05);
        first = controller == 0 ? vec3_of_position(actor.motion.position) : first;
        CHECK_VEC3(vec3_of_position(actor.motion.position), first, 0.01);
        push(1, 2.5f);
        CHECK(actor.motion.mode == MODE_LADDER);
        close_tower();
    }
}

Test(example_modules, water_brakes_a_launch_and_a_speed_scale_slows_a_swimmer)
{
    open_tower(AMBLE_CONTROLLER_LAYERED, 12, 0.3f, true);
    push(0, 3);
    CHECK(amble_character_launch(actor.character,
                                 &(amble_launch){sizeof(amble_launch), .velocity = {0, 0, -3}}, NULL));
    push(0, 5);
    // With a drag of a + b v, it goes ln(1 + b v / a) / b.
    CHECK_NEAR(actor.motion.position[2], -log(1 + 0.6 * 3 / 1.8) / 0.6, 0.03);
    CHECK(amble_character_set_speed_scale(actor.character, 0.5f, NULL));
    push(-1, 5);
    CHECK_NEAR(actor.motion.velocity[2], -1.1 / 2, 0.01);
    close_tower();
}

Test(example_modules, a_host_with_its_own_mover_leaves_both_to_amble_act)
{
    open_tower(AMBLE_CONTROLLER_LAYERED, 12, 0.3f, true);
    push(1, 0.1f);
    for (int count = 0; count < 300; count++)
        CHECK(amble_act(&actor.context, actor.character, &actor.input));
    amble_character_motion(actor.character, &actor.motion);
    CHECK(actor.motion.mode == MODE_LADDER && actor.motion.position[1] > 1.5);
    close_tower();
}

static void play_at_random(uint64_t seed, int ticks)
{
    Random random = {seed};
    for (int count = 0; count < ticks; count++) {
        if (count % 20 == 0) {
            const int choice = random_below(&random, 10);
            actor_push(&actor, choice == 0 ? 0.3f : 0, choice < 7 ? 0.9f : (float)(7 - choice) / 2);
            actor.input.buttons = random_below(&random, 12) == 0 ? AMBLE_BUTTON_JUMP : 0;
        }
        tick();
    }
}

Test(example_modules, both_roll_back_and_replay_and_move_the_capsule_alike_with_no_bones)
{
    open_tower(AMBLE_CONTROLLER_DISTANCE, 14, 0.3f, true);
    amble_recorder *recorder = actor.context.recorder = amble_recorder_create(actor.archetype, 0, NULL, NULL);
    const size_t size = amble_snapshot_size(actor.archetype);
    void *snapshot = malloc(size);
    int ladder_count = 0;
    int swim_count = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        amble_character_save(actor.archetype, actor.character, snapshot);
        amble_character_set_detail(actor.character, AMBLE_DETAIL_NONE);
        play_at_random(seed, 40);
        const amble_motion boneless = actor.motion;
        uint64_t hashes[2];
        for (int i = 0; i < 2; i++) {
            CHECK(amble_character_restore(actor.archetype, actor.character, snapshot, size, NULL));
            play_at_random(seed, 40);
            hashes[i] = amble_character_hash(actor.archetype, actor.character);
        }
        CHECK(hashes[0] == hashes[1] && same_bits(&boneless, &actor.motion, sizeof boneless));
        ladder_count += actor.motion.mode == MODE_LADDER;
        swim_count += actor.motion.mode == MODE_SWIM;
    }
    CHECK(ladder_count > 0 && swim_count > 0);

    const size_t file_size = amble_recorder_save(recorder, NULL, 0);
    void *file = malloc(file_size);
    amble_recorder_save(recorder, file, file_size);
    amble_replay *replay = amble_replay_create_with_modules(
        actor.pack, file, file_size, (const amble_module *[]){&LADDER_MODULE, &SWIMMING_MODULE}, 2, NULL,
        NULL);
    amble_moment moment = {.size = sizeof moment};
    for (uint32_t index = 0; index < amble_replay_tick_count(replay); index++)
        CHECK(amble_replay_seek(replay, index, NULL, NULL, &moment, NULL) && moment.exact);
    amble_replay_destroy(replay);
    amble_recorder_destroy(recorder);
    free(file);
    free(snapshot);
    close_tower();
}

/// Whatever the validate hooks let through must leave the character finite.
Test(example_modules, forged_state_is_refused_or_harmless)
{
    open_tower(AMBLE_CONTROLLER_LAYERED, 14, 0.3f, true);
    const size_t size = amble_snapshot_size(actor.archetype);
    void *sound = malloc(size);
    void *forged = malloc(size);
    const float values[] = {NAN, -1e30f, 1e30f, -3, 1e-40f, 5e4f};
    int refused = 0;
    for (int index = 1; index >= 0; index--) {
        const amble_module *module = index ? &SWIMMING_MODULE : &LADDER_MODULE;
        push(1, index ? 0.5f : 3);
        CHECK(actor.motion.mode == module->mode);
        amble_character_save(actor.archetype, actor.character, sound);
        amble_module_data data = {.size = sizeof data};
        amble_character_module(actor.archetype, actor.character, module->name, &data);
        for (uint32_t offset = 0; offset < module->gameplay_size + module->cosmetic_size;
             offset += sizeof(float)) {
            for (int i = 0; i < COUNT_OF(values); i++) {
                memcpy(offset < module->gameplay_size
                           ? (char *)data.gameplay + offset
                           : (char *)data.cosmetic + (offset - module->gameplay_size),
                       &values[i], sizeof(float));
                amble_character_save(actor.archetype, actor.character, forged);
                if (amble_character_restore(actor.archetype, actor.character, forged, size, NULL))
                    actor_hold(&actor, 0.05f);
                else
                    refused++;
                CHECK(isfinite(actor.motion.position[1]));
                CHECK(amble_character_restore(actor.archetype, actor.character, sound, size, NULL));
            }
        }
    }
    CHECK(refused > 10);
    free(sound);
    free(forged);
    close_tower();
}
