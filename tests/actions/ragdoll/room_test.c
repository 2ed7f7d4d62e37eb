// The fall with no physics, where there is little room to lie.
#include "actions/action_helpers.h"
#include "actions/ragdoll/ragdoll_fixture.h"

/// Walks ahead for some time, goes limp and comes to rest.
static void collapse(RagdollFixture *fixture, const TestBox *boxes, int count, Vec3 start, float yaw,
                     float seconds)
{
    fixture_open(fixture, AMBLE_CONTROLLER_LAYERED, false);
    fixture_enter(fixture, boxes, count, (TestWorldOptions){.start = start});
    amble_character_teleport(fixture->actor.character, &(amble_placement){{start.x, start.y, start.z}, yaw});
    actor_push(&fixture->actor, sine(yaw), cosine(yaw));
    fixture_hold(fixture, seconds);
    actor_push(&fixture->actor, 0, 0);
    fixture_limp(fixture, true);
    fixture_hold(fixture, 3);
}

Test(fallback, lies_on_a_platform_or_slides_off_it)
{
    const TestBox platform = {.center = {0, 1, 0}, .size = {6, 2, 6}};
    Random random = {1};
    int slid_off = 0;
    for (int trial = 0; trial < 40; trial++) {
        RagdollFixture fixture;
        const Vec3 start = {random_range(&random, 1, 3.1f), 2, random_range(&random, 0, 3)};
        collapse(&fixture, &platform, 1, start, random_range(&random, -PI, PI), trial % 2 ? 0.45f : 0.02f);
        const bool is_on_top = fixture.actor.motion.position[1] > 1.9;
        slid_off += !is_on_top;
        const Bone bones[] = {BONE_HEAD, BONE_HIPS, BONE_LOWER_LEG, bone_mirror(BONE_LOWER_LEG)};
        for (int i = 0; i < 4; i++) {
            const Vec3 at = actor_bone(&fixture.actor, bones[i]);
            CHECK(at.y < (is_on_top ? 2.35f : 0.35f));
            CHECK(!is_on_top || maximum(fabsf(at.x), fabsf(at.z)) < 3.2f);
        }
        CHECK_NEAR(fixture.depth, 0, 0.06);
        fixture_close(&fixture);
    }
    CHECK(slid_off > 0 && slid_off < 20);
}

Test(fallback, lies_clear_of_walls_and_along_a_corridor)
{
    const TestBox walls[] = {block(3, 1), {.center = {0, 1.5f, 0.5f}, .size = {4, 3, 1}}};
    Random random = {2};
    for (int trial = 0; trial < 40; trial++) {
        RagdollFixture fixture;
        collapse(&fixture, walls, 1 + trial % 2, vec3(0, 0, random_range(&random, 1.3f, 1.7f)),
                 random_range(&random, -PI, PI), trial % 4 < 2 ? 0.45f : 0.02f);
        CHECK(fixture_head_height(&fixture) < 0.35f);
        CHECK(vec3_length(vec3_flat(vec3_sub(actor_bone(&fixture.actor, BONE_HIPS),
                                             vec3_of_position(fixture.actor.motion.position)))) < 0.3f);
        CHECK(actor_depth(&fixture.actor) < 0.01f);
        CHECK_NEAR(fixture.depth, 0, 0.06);
        fixture_close(&fixture);
    }
}

Test(fallback, slides_off_a_pillar)
{
    const TestBox pillar = {.center = {0, 1, 0}, .size = {0.8f, 2, 0.8f}};
    RagdollFixture fixture;
    collapse(&fixture, &pillar, 1, vec3(0, 2, 0), 0, 0.02f);
    CHECK(actor_bone(&fixture.actor, BONE_HEAD).y < 0.35f);
    CHECK_NEAR(fixture.depth, 0, 0.06);
    fixture_close(&fixture);
}

Test(fallback, only_slumps_in_a_cupboard_and_gets_up_again)
{
    TestBox cupboard[6];
    room_boxes(cupboard, vec3(0, 1, 0), vec3(1.1f, 2.2f, 1.1f), VEC3_ZERO);
    RagdollFixture fixture;
    collapse(&fixture, cupboard, 6, vec3(0, 1, 0), 0, 0.02f);
    CHECK_NEAR(fixture_head_height(&fixture), 0.9, 0.4);
    fixture_limp(&fixture, false);
    fixture_hold(&fixture, 2.5f);
    CHECK_TEXT(fixture.modes, "grug");
    CHECK_NEAR(fixture.depth, 0, 0.06);
    fixture_close(&fixture);
}
