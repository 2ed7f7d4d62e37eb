// Hit reactions with no physics. Each is measured against a twin that was not hit.
#include "actions/ragdoll/ragdoll_fixture.h"
#include "base/random.h"

#include <amble/montage.h>
#include <amble/network.h>
#include <amble/recording.h>

#include <stdlib.h>
#include <string.h>

static const Vec3 SHOVE = {0, 0, -40};

static RagdollFixture struck;
static RagdollFixture twin;

static void open_both(uint32_t controller)
{
    fixture_open(&struck, controller, false);
    fixture_open(&twin, controller, false);
}

static void close_both(void)
{
    fixture_close(&struck);
    fixture_close(&twin);
}

static void hold_both(float seconds)
{
    twin.actor.input = struck.actor.input;
    twin.actor.context.dt = struck.actor.context.dt;
    fixture_hold(&struck, seconds);
    fixture_hold(&twin, seconds);
}

static Vec3 offset_of(Bone bone)
{
    return vec3_sub(actor_bone(&struck.actor, bone), actor_bone(&twin.actor, bone));
}

static float largest_offset(void)
{
    float largest = 0;
    for (int i = 0; i < WATCHED_BONES; i++)
        largest = maximum(largest, vec3_length(offset_of(watched_bone(i))));
    return largest;
}

static uint64_t hash_of(const RagdollFixture *fixture)
{
    return amble_character_hash(fixture->actor.archetype, fixture->actor.character);
}

/// Starts the struck character again as a copy of its twin.
static void forget_hits(void)
{
    const size_t size = amble_snapshot_size(twin.actor.archetype);
    void *snapshot = malloc(size);
    amble_character_save(twin.actor.archetype, twin.actor.character, snapshot);
    CHECK(amble_character_restore(struck.actor.archetype, struck.actor.character, snapshot, size, NULL));
    free(snapshot);
    struck.tick_count = 0;
}

/// Where a bone has got to, some time after a hit on a fresh character.
static Vec3 offset_after(amble_impulse impulse, int count, Bone bone, float seconds)
{
    forget_hits();
    impulse.size = sizeof impulse;
    for (int i = 0; i < count; i++)
        CHECK(amble_character_hit(struck.actor.archetype, struck.actor.character, &impulse, NULL));
    hold_both(seconds);
    return offset_of(bone);
}

Test(hit, the_chest_leads_the_arms_and_head_lag_and_the_pelvis_gives_over_planted_feet)
{
    for (uint32_t controller = 0; controller < 3; controller++) {
        open_both(controller);
        hold_both(0.5f);
        fixture_hit(&struck, "chest", SHOVE);
        hold_both(0.05f);
        const float chest = -offset_of(BONE_NECK).z;
        CHECK(chest > 0.04f);
        CHECK(-offset_of(BONE_HAND).z < chest / 2 && -offset_of(BONE_HIPS).z < chest / 2);
        const Vec3 ups[] = {quat_rotate(actor_rotation(&struck.actor, BONE_HEAD), VEC3_UP),
                            quat_rotate(actor_rotation(&struck.actor, BONE_UPPER_CHEST), VEC3_UP),
                            quat_rotate(actor_rotation(&twin.actor, BONE_HEAD), VEC3_UP),
                            quat_rotate(actor_rotation(&twin.actor, BONE_UPPER_CHEST), VEC3_UP)};
        CHECK(ups[0].z - ups[2].z > ups[1].z - ups[3].z + 0.03f); // The head has tipped back less.
        hold_both(0.2f);
        CHECK(offset_of(BONE_HEAD).z < -0.1f && offset_of(BONE_HIPS).z < -0.02f);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            CHECK_VEC3(offset_of(bone_on(side, BONE_TOES)), VEC3_ZERO, 0.003);
        hold_both(1.75f);
        CHECK_NEAR(largest_offset(), 0, 0.005);
        CHECK_VEC3(vec3_of_position(struck.actor.motion.position),
                   vec3_of_position(twin.actor.motion.position), 0);
        close_both();
    }
}

Test(hit, any_bone_direction_and_size_shows_and_recovers_with_no_pop)
{
    static const char *const BONES[] = {"hips",         "spine",         "chest",         "head",
                                        "leftShoulder", "leftUpperArm",  "rightLowerArm", "rightHand",
                                        "leftUpperLeg", "rightLowerLeg", "leftFoot",      "leftIndexDistal"};
    static const float SIZES[] = {20, 60, 1e30f};
    Random random = {7};
    open_both(AMBLE_CONTROLLER_LAYERED);
    for (int trial = 0; trial < 3 * COUNT_OF(BONES); trial++) {
        const bool walks = trial >= 2 * COUNT_OF(BONES);
        const Vec3 way = vec3_add_scaled(vec3_from_yaw(random_range(&random, -PI, PI)), VEC3_UP,
                                         random_range(&random, -0.5f, 0.5f));
        actor_push(&struck.actor, 0, walks ? 0.4f : 0);
        struck.actor.context.dt = 1 / 30.0f;
        hold_both(0.2f);
        struck.actor.context.dt = 1 / 240.0f;
        struck.pop = 0;
        struck.tick_count = 0;
        hold_both(0.02f);
        fixture_hit(&struck, BONES[trial % COUNT_OF(BONES)],
                    vec3_scale(way, SIZES[random_below(&random, 3)]));
        float furthest = 0;
        for (int step = 0; step < 8; step++) {
            hold_both(0.05f);
            furthest = maximum(furthest, largest_offset());
            CHECK(vec3_length(offset_of(BONE_HEAD)) < 0.45f);
            CHECK(walks || vec3_length(offset_of(BONE_TOES)) < 0.01f);
        }
        cr_expect(furthest > 0.015f && struck.pop < 0.015f, "trial %d moved %g m, and popped by %g m", trial,
                  furthest, struck.pop);
        struck.actor.context.dt = 1 / 30.0f;
        hold_both(2);
        CHECK_NEAR(largest_offset(), 0, 0.01);
    }
    CHECK(struck.depth < 0.01f);
    CHECK_VEC3(vec3_of_position(struck.actor.motion.position), vec3_of_position(twin.actor.motion.position),
               0);
    close_both();
}

Test(hit, small_hits_add_up_and_a_heavier_body_moves_less)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    hold_both(0.5f);
    const amble_impulse slap = {.bone = "chest", .impulse = {3, 0, 4}};
    const Vec3 once = offset_after(slap, 1, BONE_HEAD, 0.2f);
    CHECK(once.x > 0.005f && once.z > 0.005f);
    CHECK_VEC3(offset_after(slap, 3, BONE_HEAD, 0.2f), vec3_scale(once, 3), 0.004);
    actor_set(&struck.actor, "ragdoll.mass", 2 * struck.actor.archetype->physics_asset.mass);
    CHECK_VEC3(offset_after(slap, 2, BONE_HEAD, 0.2f), once, 0.001);
    close_both();
}

Test(hit, a_huge_impulse_and_a_hail_of_them_are_clamped)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    hold_both(0.5f);
    const Vec3 large =
        offset_after((amble_impulse){.bone = "chest", .impulse = {0, 0, 1000}}, 1, BONE_HEAD, 0.2f);
    CHECK(large.z > 0.2f);
    const amble_impulse huge = {.bone = "chest", .impulse = {0, 0, 3e38f}};
    CHECK_VEC3(offset_after(huge, 1, BONE_HEAD, 0.2f), large, 0.005);
    for (int tick = 0; tick < 60; tick++) {
        fixture_hit(&struck, "chest", vec3(1e6f, 0, -1e6f));
        hold_both(1 / 60.0f);
        CHECK(fixture_head_height(&struck) > 0.9f);
    }
    hold_both(3);
    CHECK_NEAR(vec3_length(offset_of(BONE_HEAD)), 0, 0.02);
    close_both();
}

Test(hit, the_settings_shape_the_reaction)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    hold_both(0.5f);
    const amble_impulse punch = {.bone = "leftHand", .impulse = {0, 0, 4}};

    static const struct {
        const char *name;
        float value;
    } STIFFER[] = {{"hit.frequency", 2}, {"hit.damping", 0.99f}, {"hit.tension", 5}, {"hit.limit", 0}};
    float before = offset_after(punch, 1, BONE_HAND, 0.1f).z;
    for (int i = 0; i < COUNT_OF(STIFFER); i++) {
        actor_set(&struck.actor, STIFFER[i].name, STIFFER[i].value);
        const float now = offset_after(punch, 1, BONE_HAND, 0.1f).z;
        cr_expect(now < 0.95f * before, "%s: %g, then %g", STIFFER[i].name, before, now);
        before = now;
    }
    CHECK_NEAR(before, 0, 1e-3);
    close_both();
}

static Vec3 head_offset_at(float rate, uint32_t detail)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    amble_character_set_detail(twin.actor.character, detail);
    hold_both(0.5f);
    struck.actor.context.dt = 1 / rate;
    const Vec3 offset =
        offset_after((amble_impulse){.bone = "chest", .impulse = {20, 0, -30}}, 1, BONE_HEAD, 0.3f);
    close_both();
    return offset;
}

Test(hit, the_reaction_is_the_same_at_any_tick_rate_and_shows_from_afar)
{
    const Vec3 usual = head_offset_at(60, AMBLE_DETAIL_FULL);
    CHECK(vec3_length(usual) > 0.1f);
    CHECK_VEC3(head_offset_at(10, AMBLE_DETAIL_FULL), usual, 0.002);
    CHECK_VEC3(head_offset_at(500, AMBLE_DETAIL_FULL), usual, 0.002);
    CHECK_VEC3(head_offset_at(60, AMBLE_DETAIL_MEDIUM), usual, 0.015);
    CHECK_VEC3(head_offset_at(60, AMBLE_DETAIL_FAR), usual, 0.08);
}

Test(hit, a_point_to_one_side_twists_the_chest_however_far_off_it_is)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    hold_both(0.5f);
    const Vec3 chest = actor_bone(&twin.actor, BONE_UPPER_CHEST);
    static const double SIDEWAYS[] = {0.15, -0.15, 1e300};
    for (int i = 0; i < COUNT_OF(SIDEWAYS); i++) {
        const amble_impulse shove = {.bone = "chest",
                                     .impulse = {0, 0, -30},
                                     .has_point = true,
                                     .point = {SIDEWAYS[i], chest.y, chest.z}};
        const float left = offset_after(shove, 1, BONE_UPPER_ARM, 0.15f).z;
        const float twist = offset_of(bone_mirror(BONE_UPPER_ARM)).z - left;
        CHECK(twist * (SIDEWAYS[i] > 0 ? 1 : -1) > 0.05f && fabsf(twist) < 0.3f);
    }
    close_both();
}

Test(hit, a_joint_by_index_or_name_strikes_the_part_that_it_is_in)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    hold_both(0.5f);
    const int finger = twin.actor.pack->skeleton.bones[BONE_INDEX];
    amble_impulse slap = {.bone = "leftHand", .impulse = {0, 0, 3}};
    const Vec3 usual = offset_after(slap, 1, BONE_HAND, 0.1f);
    CHECK(usual.z > 0.05f);
    slap.bone = pack_joint_name(twin.actor.pack, finger);
    CHECK_VEC3(offset_after(slap, 1, BONE_HAND, 0.1f), usual, 0.005);
    slap.bone = NULL;
    slap.joint = (uint32_t)finger;
    CHECK_VEC3(offset_after(slap, 1, BONE_HAND, 0.1f), usual, 0.005);
    CHECK(offset_after((amble_impulse){.bone = "jaw", .impulse = {10}}, 1, BONE_HEAD, 0.1f).x > 0.02f);
    close_both();
}

Test(hit, a_skeleton_with_no_spine_or_neck_takes_a_hit_on_the_chest)
{
    amble_pack *pack = starter_pack_load();
    int16_t bones[BONE_COUNT];
    memcpy(bones, pack->skeleton.bones, sizeof bones);
    for (Bone bone = BONE_SPINE; bone <= BONE_NECK; bone++)
        bones[bone] = NO_JOINT;
    pack->skeleton.bones = bones;
    actor_open(&struck.actor, pack, AMBLE_CONTROLLER_DISTANCE);
    fixture_hold(&struck, 0.5f);
    const Vec3 before = actor_bone(&struck.actor, BONE_HEAD);
    fixture_hit(&struck, "chest", SHOVE);
    fixture_hold(&struck, 0.2f);
    CHECK(actor_bone(&struck.actor, BONE_HEAD).z < before.z - 0.03f);
    fixture_close(&struck);
}

Test(hit, it_shows_over_an_aim_and_a_montage_and_both_hands_keep_the_rifle)
{
    open_both(AMBLE_CONTROLLER_DISTANCE);
    actor_take(&struck.actor, "rifle");
    struck.actor.input.facing = AMBLE_FACING_AIM;
    hold_both(1);
    fixture_hit(&struck, "chest", SHOVE);
    hold_both(0.2f);
    CHECK(offset_of(BONE_HEAD).z < -0.08f && vec3_length(offset_of(BONE_HAND)) > 0.03f);
    CHECK_NEAR(
        vec3_distance(actor_bone(&struck.actor, BONE_HAND),
                      actor_bone(&struck.actor, bone_mirror(BONE_HAND))),
        vec3_distance(actor_bone(&twin.actor, BONE_HAND), actor_bone(&twin.actor, bone_mirror(BONE_HAND))),
        0.01);

    const amble_montage shake = {sizeof shake,
                                 .clip = (uint32_t)amble_pack_find_clip(twin.actor.pack, "handshake")};
    CHECK(amble_montage_play(twin.actor.archetype, twin.actor.character, &shake, NULL));
    CHECK(offset_after((amble_impulse){.bone = "chest", .impulse = {40}}, 1, BONE_HEAD, 0.25f).x > 0.08f);
    close_both();
}

Test(hit, a_body_that_is_thrown_at_a_wall_stays_out_of_it)
{
    const TestBox wall = {{0, 1.5f, -0.86f}, .size = {4, 3, 1}};
    fixture_open(&struck, AMBLE_CONTROLLER_LAYERED, false);
    fixture_enter(&struck, &wall, 1, (TestWorldOptions){0});
    fixture_hold(&struck, 0.5f);
    float furthest = 0;
    for (int tick = 0; tick < 40; tick++) {
        if (tick % 10 == 0)
            fixture_hit(&struck, "chest", vec3(0, 0, -500));
        fixture_tick(&struck);
        furthest = minimum(furthest, actor_bone(&struck.actor, BONE_HEAD).z);
    }
    CHECK(furthest < -0.2f && furthest > -0.34f);
    CHECK(struck.depth < 0.01f);
    fixture_close(&struck);
}

Test(hit, the_reaction_turns_with_a_teleport)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    hold_both(0.5f);
    const Vec3 usual =
        offset_after((amble_impulse){.bone = "hips", .impulse = {0, 0, 60}}, 1, BONE_HIPS, 0.2f);
    offset_after((amble_impulse){.bone = "hips", .impulse = {0, 0, 60}}, 1, BONE_HIPS, 0.1f);
    const amble_placement there = {{5, 0, 5}, PI / 2};
    amble_character_teleport(struck.actor.character, &there);
    amble_character_teleport(twin.actor.character, &there);
    hold_both(0.1f);
    CHECK_VEC3(offset_of(BONE_HIPS), vec3_turn(usual, PI / 2), 0.005);
    close_both();
}

Test(hit, bad_input_names_its_cause_and_changes_nothing)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    hold_both(0.1f);
    const uint32_t size = sizeof(amble_impulse);
    const struct {
        amble_impulse impulse;
        const char *cause;
    } cases[] = {
        {{.bone = "chest"}, "size"},
        {{size, .bone = "chets"}, "did you mean \"chest\""},
        {{size, .bone = ""}, "no bone"},
        {{size, .joint = 5000}, "joint is 5000"},
        {{size, .impulse = {NAN}}, "impulse must be finite"},
        {{size, .impulse = {1, -INFINITY}}, "impulse must be finite"},
        {{size, .impulse = {1}, .has_point = true, .point = {0, 0, NAN}}, "point must be finite"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        CHECK(
            !amble_character_hit(struck.actor.archetype, struck.actor.character, &cases[i].impulse, &error));
        CHECK_CONTAINS(error.message, cases[i].cause);
    }
    CHECK(!amble_character_hit(struck.actor.archetype, struck.actor.character, NULL, NULL));
    CHECK(hash_of(&struck) == hash_of(&twin));
    close_both();
}

Test(hit, hits_and_a_powered_ragdoll_roll_back_and_replay_to_the_same_bits)
{
    fixture_open(&struck, AMBLE_CONTROLLER_MATCHING, true);
    Actor *actor = &struck.actor;
    amble_recorder *recorder = amble_recorder_create(actor->archetype, 0, NULL, NULL);
    actor->context.recorder = recorder;
    actor_push(actor, 0, 1);
    fixture_hold(&struck, 0.2f);
    fixture_power(&struck, (amble_ragdoll_power){.parts = AMBLE_PART_LEFT_ARM, .weight = 1});
    fixture_hit(&struck, "leftHand", SHOVE);
    fixture_hold(&struck, 0.2f);
    actor->context.recorder = NULL;

    const size_t file_size = amble_recorder_save(recorder, NULL, 0);
    void *file = malloc(file_size);
    amble_recorder_save(recorder, file, file_size);
    amble_replay *replay = amble_replay_create(actor->pack, file, file_size, NULL, NULL);
    amble_moment moment = {.size = sizeof moment};
    cr_assert(replay &&
              amble_replay_seek(replay, amble_replay_tick_count(replay) - 1, NULL, NULL, &moment, NULL));
    CHECK(moment.exact && amble_character_hash(moment.archetype, moment.character) == hash_of(&struck));

    const size_t size = amble_snapshot_size(actor->archetype);
    void *snapshot = malloc(size);
    amble_character_save(actor->archetype, actor->character, snapshot);
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        CHECK(amble_character_restore(actor->archetype, actor->character, snapshot, size, NULL));
        fixture_hit(&struck, "leftLowerArm", vec3(5, 0, 0));
        fixture_hold(&struck, 0.2f);
        hashes[run] = hash_of(&struck);
    }
    CHECK(hashes[0] == hashes[1]);
    free(snapshot);
    free(file);
    amble_replay_destroy(replay);
    amble_recorder_destroy(recorder);
    fixture_close(&struck);
}

Test(hit, a_scenario_strikes_and_powers_the_body_and_names_a_wrong_bone)
{
    Arena arena = {0};
    const char *good =
        scratch_json(&arena, "good.json",
                     "{'duration': 1, 'input': [{'t': 0.2, 'power': {'strength': 0, 'blend_time': "
                     "0.3}, 'hit': {'bone': 'head', 'impulse': [0, 0, 9], 'point': [0, 2, 0]}}]}");
    const char *trace = scratch_path(&arena, "trace.jsonl");
    succeeded(AMBLE(&arena, "run", good, "--trace", trace));
    CHECK_CONTAINS(file_text(&arena, trace), "\"mode\":\"ragdoll\"");
    const char *bad =
        scratch_json(&arena, "bad.json",
                     "{'duration': 1, 'input': [{'t': 0, 'hit': {'bone': 'haed', 'impulse': [1, 0, 0]}}]}");
    CHECK_CONTAINS(AMBLE(&arena, "run", bad).messages, "did you mean \"head\"");
    arena_free(&arena);
}
