// The starter's actions were made for known obstacles, so with their names and roots taken away they can
// stand in for capture.
#include "core/analysis/action_find.h"

#include "actions/action_helpers.h"
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"
#include "pipeline/bake_fixture.h"

#include <amble/debug.h>
#include <string.h>

/// Writes a take as capture comes: the hips carry all the travel, and its ends are held for a while.
static void write_capture(BakeFixture *fixture, const char *name, const Take *take)
{
    const int padding = (int)(1.5f * take->rate);
    Take longer = take_blank(&fixture->arena, take->rig, take->frame_count + 2 * padding, 0);
    longer.rate = take->rate;
    for (int frame = 0; frame < longer.frame_count; frame++) {
        Transform *locals = take_frame(&longer, frame);
        memcpy(locals, take_frame(take, int_clamp(frame - padding, 0, take->frame_count - 1)),
               sizeof(Transform) * MANNEQUIN_JOINTS);
        locals[mannequin_joint(BONE_HIPS)] =
            transform_mul(locals[MANNEQUIN_ROOT], locals[mannequin_joint(BONE_HIPS)]);
        locals[MANNEQUIN_ROOT] = TRANSFORM_IDENTITY;
    }
    write_take_bvh(fixture, name, &longer, 1, 1);
}

Test(action_find, knows_each_action_by_its_motion_and_takes_nothing_else_for_one)
{
    Arena arena = {0};
    const Starter starter = starter_create(&arena, STARTER_DEFAULT);
    int count = 0;
    for (const Take *take = starter.takes; take < starter.takes + starter.take_count; take++) {
        const FoundActions found = actions_find(&arena, take);
        if (strncmp(take->name, "traverse.mantle", 15) == 0 || strncmp(take->name, "roll", 4) == 0 ||
            strncmp(take->name, "traverse.hurdle.run", 19) == 0) {
            cr_assert(found.count == 1 && found.list->role, "%s: %s", take->name,
                      found.count ? found.list->description : "nothing is found");
            CHECK_CONTAINS(take->name, found.list->role);
            count++;
        } else if (strncmp(take->name, "traverse", 8) != 0 && strncmp(take->name, "ladder", 6) != 0 &&
                   !(take->tags[0] & TAG_AIR)) { // Jumps do not rise.
            cr_assert(found.count == 0, "%s: %s", take->name, found.count ? found.list->description : "");
        }
    }
    cr_assert_eq(count, 12);
    arena_free(&arena);
}

// clang-format off
#define STANDING(time, y, z) \
    {AT(time, y, z), .pose = {TRUNK(0, (y) + 0.97, z, 0, 0, 0), LEFT_FOOT(0.13, y, (z) + 0.1, 0), RIGHT_FOOT(-0.13, y, (z) + 0.1, 0)}}
#define ON_FEET(time, y, z, left_y, left_z, right_y, right_z) \
    {AT(time, y, z), .pose = {TRUNK(0, (y) + 0.88, z, 0, 0, 0), LEFT_FOOT(0.13, left_y, left_z, 0), RIGHT_FOOT(-0.13, right_y, right_z, 0)}}
#define HANGING(time, feet) \
    {AT(time, 0, 0), .pose = {TRUNK(0, 1.1, 0, 0, 0, 0), LEFT_FOOT(0.13, feet, 0.5, 0), RIGHT_FOOT(-0.13, feet, 0.5, 0), \
        .arms = {PALM(0.25, 2, 0.1, 160, 20, 20, 0), PALM(-0.25, 2, 0.1, 160, 20, 20, 0)}}}

static const KeyPose HIGH_JUMP[] = {STANDING(0, 0, 0), STANDING(1, 0, 0), STANDING(1.1, 0.3, 0.2), STANDING(1.35, 0.6, 0.7),
    STANDING(1.6, 0.3, 1.2), STANDING(1.7, 0, 1.4), STANDING(3, 0, 1.4)};
static const KeyPose DROP[] = {STANDING(0, 1, 0), STANDING(1, 1, 0), STANDING(1.2, 0.9, 0.4), STANDING(1.5, 0, 0.9),
    STANDING(3, 0, 0.9)};
static const KeyPose KERB[] = {STANDING(0, 0, 0), STANDING(1, 0, 0), ON_FEET(1.3, 0, 0.15, 0.25, 0.5, 0, 0.1),
    ON_FEET(1.5, 0, 0.25, 0.25, 0.5, 0, 0.1), STANDING(1.8, 0.25, 0.4), STANDING(3, 0.25, 0.4)};
static const KeyPose STAIRS[] = {STANDING(0, 0, 0), STANDING(1, 0, 0), ON_FEET(1.4, 0, 0.15, 0.2, 0.4, 0, 0.1),
    ON_FEET(1.8, 0.2, 0.45, 0.2, 0.4, 0.4, 0.7), ON_FEET(2.2, 0.4, 0.75, 0.6, 1, 0.4, 0.7),
    ON_FEET(2.6, 0.6, 1.05, 0.6, 1, 0.8, 1.3), STANDING(3, 0.8, 1.2), STANDING(4, 0.8, 1.2)};
static const KeyPose HANG[] = {STANDING(0, 0, 0), STANDING(1, 0, 0), HANGING(1.4, 0.5), HANGING(2.2, 1), HANGING(3, 0.5),
    STANDING(3.4, 0, 0), STANDING(4.5, 0, 0)};

/// The left hand is on a wall 1 m high, while both feet go over it.
#define VAULTING(time, y, z, feet) \
    {AT(time, 0, z), .pose = {TRUNK(-0.15, y, z, 20, 50, 10), LEFT_FOOT(-0.5, feet, z, 0), RIGHT_FOOT(-0.7, feet, z, 0), \
        .airborne = 1, .arms = {PALM(0.2, 1, 0.8, 40, 10, 0, 0)}}}
static const KeyPose VAULT[] = {STANDING(0, 0, 0), STANDING(1, 0, 0), VAULTING(1.25, 1.15, 0.4, 0.6), VAULTING(1.45, 1.25, 0.55, 1.1),
    VAULTING(1.6, 1.2, 0.75, 1.05), STANDING(2, 0, 1.5), STANDING(3, 0, 1.5)};
// clang-format on

Test(action_find, says_why_other_climbing_cannot_serve_and_keeps_it_from_the_search)
{
    const struct {
        KeyedClip clip;
        const char *description; ///< NULL for nothing.
        const char *role;
    } cases[] = {
        {{KEY_POSES(HIGH_JUMP)}, NULL, NULL},
        {{KEY_POSES(DROP)}, "goes down 1.00 m", NULL},
        {{KEY_POSES(KERB)}, "a step of 0.25 m", NULL},
        {{KEY_POSES(STAIRS)}, "climbs 0.80 m, by stairs or rungs", NULL},
        {{KEY_POSES(HANG)}, "hangs by its hands", NULL},
        {{KEY_POSES(VAULT)}, "vaults 1.0", "traverse.vault"},
    };
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Take take = keyed_take(&arena, rig, &cases[i].clip);
        const FoundActions found = actions_find(&arena, &take);
        cr_assert_eq(found.count, cases[i].description != NULL, "case %d has %d", i, found.count);
        if (found.count == 0)
            continue;
        CHECK_CONTAINS(found.list->description, cases[i].description);
        CHECK_TEXT(found.list->role ? found.list->role : "none", cases[i].role ? cases[i].role : "none");
        actions_block(found, &take);
        CHECK(take.tags[0] == 0 && take.tags[take.frame_count - 1] == 0);
        for (int frame = TAKE_RATE + 1; frame < take.frame_count - 3 * TAKE_RATE / 2; frame++)
            CHECK(take.tags[frame] & TAG_FIDGET);
    }
    arena_free(&arena);
}

/// Runs or walks at a box, presses a button, and checks that the action ends on its feet, having played a
/// clip whose name has that text.
static void check_plays(Actor *actor, TestBox box, uint32_t button, const char *name, float end_height)
{
    TestWorld world;
    begin(actor, &world, &box, button == AMBLE_BUTTON_JUMP, (TestWorldOptions){.start.z = -2});
    actor_push(actor, 0, 1);
    while (actor->motion.position[2] < 0.8)
        actor_tick(actor);
    press(actor, button);
    actor_hold(actor, 0.4f);
    CHECK_CONTAINS(pack_text(actor->pack, actor->pack->clips[actor_playing(actor).clip].name), name);
    while (actor->motion.mode != AMBLE_MODE_GROUND) {
        actor_tick(actor);
        CHECK(actor_depth(actor) < 0.03f);
    }
    CHECK_NEAR(actor->motion.position[1], end_height, 0.03);
    CHECK(actor->motion.position[2] > 2.2);
}

Test(action_find, unlabelled_takes_give_the_actions_their_clips_unless_the_user_has_one)
{
    BakeFixture fixture = bake_fixture_open();
    Arena *arena = &fixture.arena;
    write_capture(&fixture, "take_1.bvh", starter_find(&fixture.starter, "traverse.mantle.middle"));
    write_capture(&fixture, "take_2.bvh", starter_find(&fixture.starter, "roll"));
    const Take stairs = keyed_take(arena, fixture.starter.rig, &(KeyedClip){KEY_POSES(STAIRS)});
    write_capture(&fixture, "take_3.bvh", &stairs);
    const Outcome baked = succeeded(AMBLE(arena, "bake", "take_1.bvh", "take_2.bvh", "take_3.bvh", "-o",
                                          "a.amble", "--write-manifest", "a.json"));
    CHECK_CONTAINS(baked.messages, "traverse.mantle.middle it climbs 1.55 m");
    CHECK_CONTAINS(baked.messages, "by stairs or rungs");
    CHECK_CONTAINS(baked.messages, "record one climb from the floor");
    Actor actor;
    actor_open(&actor, scratch_pack(arena, "a.amble"), AMBLE_CONTROLLER_LAYERED);
    check_plays(&actor, block(1.5f, 3), AMBLE_BUTTON_JUMP, "take_1 at", 1.5f);
    check_plays(&actor, block(1, 3), AMBLE_BUTTON_JUMP, "traverse.mantle.low", 1);
    check_plays(&actor, block(1, 3), AMBLE_BUTTON_ROLL, "take_2 at", 0);
    actor_close(&actor);
    succeeded(AMBLE(arena, "bake", "a.json", "-o", "again.amble"));
    check_same_files(arena, scratch_path(arena, "a.amble"), scratch_path(arena, "again.amble"));

    write_role_bvh(&fixture, "Roll.bvh", "roll", 1, 1);
    write_role_bvh(&fixture, "authored.bvh", "traverse.mantle.low", 1, 1); // It has a root path.
    const Outcome named = succeeded(AMBLE(arena, "bake", "take_2.bvh", "Roll.bvh", "authored.bvh", "-o",
                                          "b.amble", "--no-starter-clips"));
    CHECK_CONTAINS(named.messages, "to use it: {\"animation\": 0, \"roles\": [\"traverse.mantle\"]}");
    CHECK_CONTAINS(named.messages, "but \"Roll\" has roll");
    CHECK_TEXT(name_for(bake_fixture_load(&fixture, "b.amble"), "roll"), "Roll");
    bake_fixture_close(&fixture);
}

/// No frame that a search may play has its root this far above the lowest of its clip.
static void check_stays_low(const amble_pack *pack, const char *name, float height)
{
    const Clip *clip = clip_named(pack, name);
    float floor = INFINITY;
    for (int frame = 0; frame < (int)clip->frame_count; frame++)
        floor = minimum(floor, clip_root(pack, clip, (float)frame / clip->rate).position.y);
    for (int frame = 0; frame < (int)clip->frame_count; frame++)
        CHECK(clip_tags(pack, clip, frame) & TAG_FIDGET ||
              clip_root(pack, clip, (float)frame / clip->rate).position.y < floor + height);
}

/// What each take shows is from CMU's list of trials.
Test(action_find, cmu_gives_a_roll_and_a_hurdle_and_its_climbs_are_explained)
{
    Arena arena = {0};
    const char *report = succeeded(AMBLE(&arena, "bake", test_data(&arena, "capture/cmu"),
                                         test_data(&arena, "more-capture/cmu-climbs"), "-o", "cmu.amble"))
                             .messages;
    report = strstr(report, "Traversals and rolls cut from capture");
    CHECK(report);
    report = arena_format(&arena, "%.*s", (int)(strstr(report, "Covers:") - report), report);
    for (int trial = 1; trial <= 38; trial++) {
        const bool rolls_or_goes_over = (trial >= 23 && trial <= 28) || (trial >= 33 && trial <= 36);
        CHECK((strstr(report, arena_format(&arena, "127_%02d", trial)) != NULL) == rolls_or_goes_over);
    }
    CHECK(!strstr(report, " 16_") && strstr(report, "001_08") && strstr(report, "001_14"));
    Actor actor;
    actor_open(&actor, scratch_pack(&arena, "cmu.amble"), AMBLE_CONTROLLER_MATCHING);
    check_plays(&actor, block(0.8f, 0.3f), AMBLE_BUTTON_JUMP, "127_26 at", 0);
    check_plays(&actor, block(1, 3), AMBLE_BUTTON_ROLL, "127_23 at", 0);
    check_stays_low(actor.pack, "001_08", 0.2f);
    check_stays_low(actor.pack, "001_14", 0.2f);
    actor_close(&actor);

    // The line that the report gives for another take must work.
    const char *line = strstr(strstr(report, "127_25"), "{");
    scratch_file(&arena, "own.json",
                 arena_format(&arena, "{\"sources\": [{\"path\": \"%s\", \"clips\": [%.*s]}]}",
                              test_data(&arena, "capture/cmu/127_25.bvh"), (int)strcspn(line, "\n"), line));
    succeeded(AMBLE(&arena, "bake", "own.json", "-o", "own.amble"));
    actor_open(&actor, scratch_pack(&arena, "own.amble"), AMBLE_CONTROLLER_LAYERED);
    check_plays(&actor, block(0.8f, 0.3f), AMBLE_BUTTON_JUMP, "127_25", 0);
    actor_close(&actor);
    arena_free(&arena);
}

Test(action_find, jumps_hops_and_steps_onto_a_low_box_in_other_capture_are_no_traversals)
{
    static const char *const PATHS[] = {"capture/o3de/Jumps1.bvh", "capture/o3de/JumpsFreeRoam1.bvh",
                                        "capture/accad", "more-capture/accad-male2"};
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        const Outcome baked = succeeded(
            AMBLE(&arena, "bake", test_data(&arena, PATHS[i]), "-o", "a.amble", "--no-starter-clips"));
        CHECK_CONTAINS(baked.messages, "Covers:");
        CHECK(!strstr(baked.messages, "cut from capture") && !strstr(baked.messages, "to use it instead"));
    }
    arena_free(&arena);
}
