// Tests of LOD levels and update-rate optimisation.
#include "character/actor.h"

#include "base/memory.h"

#include <amble/montage.h>

#include <string.h>

/// Two characters with the same input. Only the second changes its LOD.
static Actor pair[2];
static TestWorld worlds[2];

static void open_pair(uint32_t controller, const TestBox *boxes, int box_count)
{
    for (int i = 0; i < 2; i++) {
        actor_open(&pair[i], NULL, controller);
        test_world_open(&worlds[i], boxes, box_count, (TestWorldOptions){0});
        actor_enter(&pair[i], &worlds[i]);
    }
}

static void close_pair(void)
{
    actor_close(&pair[0]);
    actor_close(&pair[1]);
}

static void tick_pair(void)
{
    pair[1].input = pair[0].input;
    actor_tick(&pair[0]);
    actor_tick(&pair[1]);
}

/// Runs at walls that can be climbed, rolls and plays montages. Returns a bit for each mode that was seen.
static uint32_t romp_with_the_same_capsule(Random *random)
{
    const uint32_t buttons[] = {AMBLE_BUTTON_JUMP, AMBLE_BUTTON_JUMP, AMBLE_BUTTON_ROLL, AMBLE_BUTTON_CROUCH,
                                AMBLE_BUTTON_ROLL};
    const amble_montage montage = {.size = sizeof montage,
                                   .clip = (uint32_t)amble_pack_find_clip(pair[0].pack, "roll.left_foot"),
                                   .root_motion = 1};
    uint32_t modes = 0;
    for (int tick = 0; tick < 1500; tick++) {
        if (tick % 40 == 0) {
            const Vec3 stick = vec3_from_yaw(random_range(random, -0.6f, 0.6f));
            actor_push(&pair[0], stick.x, tick % 400 < 320 ? stick.z : 0);
        }
        if (tick % 25 == 0)
            pair[0].input.buttons = tick % 50 ? 0 : buttons[tick / 50 % COUNT_OF(buttons)];
        for (int i = 0; i < 2 && tick % 500 == 390; i++)
            CHECK(amble_montage_play(pair[i].archetype, pair[i].character, &montage, NULL));
        if (random_below(random, 45) == 0)
            amble_character_set_detail(pair[1].character,
                                       int_min(random_below(random, 6), AMBLE_DETAIL_NONE));
        tick_pair();
        const amble_motion *near = &pair[0].motion;
        const amble_motion *far = &pair[1].motion;
        CHECK(near->mode == far->mode && near->yaw == far->yaw);
        for (int axis = 0; axis < 3; axis++)
            CHECK(near->position[axis] == far->position[axis] && near->velocity[axis] == far->velocity[axis]);
        modes |= 1u << near->mode;
    }
    return modes;
}

Test(lod, no_level_alters_the_capsule)
{
    TestBox walls[20];
    for (int i = 0; i < COUNT_OF(walls); i++)
        walls[i] = (TestBox){.center = {0, 0, 3 + 3.5f * (float)i},
                             .size = {80, 1.4f + 0.6f * (float)(i % 3), i % 2 ? 1 : 0.3f}};
    for (uint32_t round = 0; round <= CONTROLLER_COUNT; round++) {
        Random random = {round};
        open_pair(round % CONTROLLER_COUNT, walls, COUNT_OF(walls));
        for (int i = 0; i < 2; i++)
            actor_set(&pair[i], "matching.root_motion", round == CONTROLLER_COUNT);
        const uint32_t modes = romp_with_the_same_capsule(&random);
        CHECK((modes >> AMBLE_MODE_TRAVERSE & 1) && (modes >> AMBLE_MODE_ROLL & 1));
        close_pair();
    }
}

/// The furthest that any bone has gone in one tick.
typedef struct Watch {
    Vec3 positions[BONE_COUNT];
    float furthest;
} Watch;

static void watch_bones(Watch *watch, const Actor *actor, bool counts)
{
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        if (actor->pack->skeleton.bones[bone] == NO_JOINT)
            continue;
        const Vec3 position = actor_bone(actor, bone);
        if (counts)
            watch->furthest = maximum(watch->furthest, vec3_distance(position, watch->positions[bone]));
        watch->positions[bone] = position;
    }
}

// Fingers that open or close go about 1 cm in a tick. Catching up on the lag, a pose may go at twice its pace
// for a tick. Dropping the lag would be six times.
Test(lod, levels_change_without_a_pop)
{
    const uint32_t levels[] = {AMBLE_DETAIL_FAR, AMBLE_DETAIL_FULL,   AMBLE_DETAIL_MEDIUM,
                               AMBLE_DETAIL_FAR, AMBLE_DETAIL_MEDIUM, AMBLE_DETAIL_FULL};
    TestBox stairs[MAX_TEST_BOXES];
    const int stair_count = stair_boxes(stairs, 12, 0.15f, 0.3f);
    for (uint32_t round = 0; round < 2 * CONTROLLER_COUNT; round++) {
        const bool walks = round < CONTROLLER_COUNT;
        open_pair(round % CONTROLLER_COUNT, stairs, stair_count);
        actor_take(&pair[0], "rifle");
        pair[0].input.gait = AMBLE_GAIT_WALK;
        actor_push(&pair[0], 0, walks);
        Watch watches[2] = {0};
        for (int tick = 0; tick < 600; tick++) {
            if (tick > 53 && tick % 53 == 0)
                amble_character_set_detail(pair[1].character, levels[tick / 53 % COUNT_OF(levels)]);
            tick_pair();
            watch_bones(&watches[0], &pair[0], tick > 60);
            watch_bones(&watches[1], &pair[1], tick > 60);
        }
        CHECK(watches[1].furthest < 2 * watches[0].furthest + 0.015f);
        close_pair();
    }
}

Test(lod, a_far_character_is_seldom_animated_but_moves_in_every_tick)
{
    Actor *actor = &pair[0];
    actor_open(actor, NULL, AMBLE_CONTROLLER_LAYERED);
    amble_character_set_detail(actor->character, AMBLE_DETAIL_FAR);
    actor_push(actor, 0, 1);
    actor_hold(actor, 2);
    const int ankle = actor->pack->skeleton.bones[BONE_FOOT];
    int animated = 0;
    for (int tick = 0; tick < 120; tick++) {
        const float time = actor_playing(actor).time;
        const Vec3 position = matrix_column(&actor->models[ankle], 3);
        actor_tick(actor);
        animated += actor_playing(actor).time != time;
        CHECK(vec3_distance(matrix_column(&actor->models[ankle], 3), position) > 1e-3f);
    }
    CHECK(animated == 20);
    actor_close(actor);
}

Test(lod, skinning_with_fewer_joints_agrees_with_the_whole_skeleton)
{
    open_pair(AMBLE_CONTROLLER_MATCHING, NULL, 0);
    const amble_pack *pack = pair[0].pack;
    static Matrix skins[2][MAX_JOINTS];
    actor_take(&pair[0], "pistol");
    actor_push(&pair[0], 1, 0);
    for (int tick = 0; tick < 60; tick++) {
        for (int i = 0; i < 2; i++) {
            const amble_pose pose = {
                .size = sizeof pose, .model = i ? NULL : pair[0].models, .skin = skins[i]};
            amble_character_set_detail(pair[i].character, AMBLE_DETAIL_FAR);
            amble_tick(&pair[i].context, pair[i].character, &pair[0].input, &pose);
        }
        for (int joint = 0; joint < pack->skin_count; joint++)
            for (int i = 0; i < 16; i++)
                CHECK_NEAR(skins[1][joint].m[i], skins[0][joint].m[i], 1e-4);
    }
    close_pair();
}

Test(lod, only_the_full_lod_probes_the_ground_and_none_writes_no_bones)
{
    open_pair(AMBLE_CONTROLLER_DISTANCE, NULL, 0);
    Actor *actor = &pair[0];
    actor_push(actor, 0, 1);
    for (uint32_t level = 0; level <= AMBLE_DETAIL_NONE; level++) {
        amble_character_set_detail(actor->character, level);
        memset(actor->models, 0, sizeof actor->models);
        CHECK((actor_hold_counting_rays(actor, 1) > 0) == (level == AMBLE_DETAIL_FULL));
        CHECK((actor->models[0].m[15] == 0) == (level == AMBLE_DETAIL_NONE));
    }
    amble_character_set_detail(actor->character, AMBLE_DETAIL_NONE + 1);
    CHECK(amble_character_bad_inputs(actor->character) == 1);

    amble_character_set_detail(actor->character, AMBLE_DETAIL_FULL);
    actor_tick(actor);
    const Vec3 capsule = vec3_of_position(actor->motion.position);
    const Vec3 trailing = vec3(0, 0.9f, -0.3f);
    CHECK_VEC3(actor_bone(actor, BONE_HIPS), vec3_add(capsule, trailing), 0.15);
    close_pair();
}

Test(lod, going_to_medium_on_stairs_leaves_planted_feet_on_their_treads)
{
    TestBox stairs[8];
    const int count = stair_boxes(stairs, 8, 0.18f, 0.28f);
    float widest = 0;
    for (int trial = 0; trial < 12; trial++) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, NULL, (uint32_t)trial % CONTROLLER_COUNT);
        test_world_open(&world, stairs, count, (TestWorldOptions){0});
        actor_enter(&actor, &world);
        amble_character_teleport(actor.character,
                                 &(amble_placement){{0, 1.2, 2.8 + 0.025 * trial}, (float)trial});
        actor_hold(&actor, 2.5f);
        const Vec3 before[] = {actor_bone(&actor, BONE_FOOT), actor_bone(&actor, bone_mirror(BONE_FOOT))};
        widest = maximum(widest, fabsf(before[0].y - before[1].y));
        amble_character_set_detail(actor.character, AMBLE_DETAIL_MEDIUM);
        actor_hold(&actor, 1);
        CHECK_VEC3(actor_bone(&actor, BONE_FOOT), before[0], 0.005);
        CHECK_VEC3(actor_bone(&actor, bone_mirror(BONE_FOOT)), before[1], 0.005);
        actor_close(&actor);
    }
    CHECK(widest > 0.15f);
}
