// The rifle's and the pistol's locomotion, and how they and the combat clips give way to the user's.
#include "base/memory.h"
#include "core/starter/gait_take.h"
#include "pack/items.h"
#include "pack/montage_data.h"
#include "pipeline/bake_fixture.h"
#include "pose/pose.h"
#include "starter/motion_checks.h"

#include <amble/overlay.h>
#include <string.h>

typedef struct Extent {
    float low;
    float high;
} Extent;

static Extent hips_heights(const Take *take)
{
    Extent extent = {INFINITY, 0};
    for (int frame = 0; frame < take->frame_count; frame++) {
        const float height = bone_at(take, (float)frame, BONE_HIPS).y;
        extent = (Extent){minimum(extent.low, height), maximum(extent.high, height)};
    }
    return extent;
}

Test(armed, the_gait_is_lower_and_steadier_and_the_stance_is_bladed)
{
    Arena arena = {0};
    Starter starter = {.rig = mannequin_rig(&arena)};
    const struct {
        const char *role;
        float speed;
    } cycles[] = {{"walk.cycle.forward", 1.3f}, {"run.cycle.forward", 3}};
    for (int item = 0; item < WEAPON_CARRIES; item++) {
        const WeaponCarry carry = weapon_carry(&arena, starter.rig, item);
        starter_add_item(&arena, &starter, &carry);
        for (int i = 0; i < COUNT_OF(cycles); i++) {
            const Take plain =
                gait_take(&arena, starter.rig, &(RootTrajectory){.pace.speed = cycles[i].speed});
            const Extent unarmed = hips_heights(&plain);
            const Extent armed = hips_heights(
                starter_find(&starter, arena_format(&arena, "%s:%s", carry.item, cycles[i].role)));
            CHECK(armed.high < unarmed.high - 0.025f);
            CHECK(armed.high - armed.low < 0.75f * (unarmed.high - unarmed.low));
        }
        const Take *idle = starter_find(&starter, arena_format(&arena, "%s:stand.idle", carry.item));
        const float left_lead = bone_at(idle, 0, BONE_FOOT).z - bone_at(idle, 0, bone_mirror(BONE_FOOT)).z;
        CHECK(carry.two_handed ? left_lead > 0.2f : left_lead < -0.2f);
    }
    arena_free(&arena);
}

/// Bakes a manifest that may name "clip.bvh", which is the starter take with a role.
static const amble_pack *bake_beside(BakeFixture *fixture, const char *role, const char *manifest)
{
    write_role_bvh(fixture, "clip.bvh", role, 0.9f, 1);
    scratch_json(&fixture->arena, "own.json", manifest);
    succeeded(AMBLE(&fixture->arena, "bake", "own.json", "-o", "out.amble"));
    return bake_fixture_load(fixture, "out.amble");
}

static int count_roles(const amble_pack *pack, const char *prefix)
{
    int count = 0;
    for (int i = 0; i < pack->role_count; i++)
        count += strncmp(pack_text(pack, pack->roles[i].name), prefix, strlen(prefix)) == 0;
    return count;
}

Test(armed, both_sets_are_left_out_beside_the_users_own_cycle)
{
    BakeFixture fixture = bake_fixture_open();
    const amble_pack *pack = bake_beside(&fixture, "walk.cycle.forward", "{'sources': ['clip.bvh']}");
    CHECK(pack_items(pack).count == 1);
    CHECK(clip_named(pack, "sword.combo") && pack->socket_count == 1);
    bake_fixture_close(&fixture);
}

Test(armed, both_sets_are_left_out_beside_capture)
{
    BakeFixture fixture = bake_fixture_open();
    const char *capture = test_data(&fixture.arena, "capture/accad/Male1_C17_RunTurnAround.bvh");
    succeeded(AMBLE(&fixture.arena, "bake", capture, "-o", "out.amble"));
    CHECK(pack_items(bake_fixture_load(&fixture, "out.amble")).count == 1);
    bake_fixture_close(&fixture);
}

Test(armed, a_set_is_left_out_beside_the_users_clip_or_overlay_for_its_item)
{
    BakeFixture fixture = bake_fixture_open();
    const amble_pack *pack = bake_beside(
        &fixture, "run.cycle.forward",
        "{'sources': [{'path': 'clip.bvh', 'clips': [{'name': 'own', 'roles': "
        "['rifle:run.cycle.forward']}]}],"
        " 'overlays': {'pistol': {'hand': 'right', 'relaxed': 'own'}, 'sword': {'relaxed': 'own'}}}");
    CHECK(count_roles(pack, "rifle:") == 1 && count_roles(pack, "pistol:") == 0);
    CHECK(pack->socket_count == 0);
    bake_fixture_close(&fixture);
}

Test(armed, the_users_stop_and_death_and_socket_are_kept_and_the_rest_is_filled)
{
    BakeFixture fixture = bake_fixture_open();
    const amble_pack *pack = bake_beside(
        &fixture, "run.stop.forward",
        "{'sources': [{'path': 'clip.bvh', 'clips': [{'name': 'death', 'roles': ['run.stop.forward']}]}],"
        " 'sockets': {'sword.tip': {'joint': 'head'}}}");
    CHECK(count_roles(pack, "rifle:run.stop.forward") == 0 &&
          count_roles(pack, "pistol:run.stop.forward") == 0);
    CHECK(count_roles(pack, "rifle:run.stop.left") > 0 && count_roles(pack, "pistol:stand.idle") == 1);
    CHECK(!(clip_named(pack, "death")->flags & CLIP_STARTER) && !clip_named(pack, "death 2"));
    CHECK(pack->socket_count == 1 && (int)pack->sockets[0].joint == pack->skeleton.bones[BONE_HEAD]);
    bake_fixture_close(&fixture);
}

Test(armed, on_another_build_the_rifles_clips_keep_both_hands_where_its_overlay_has_them)
{
    Arena arena = {0};
    const char *knight = test_data(&arena, "characters/kaykit/Knight.glb");
    succeeded(AMBLE(&arena, "bake", "--character", knight, "--no-character-clips", "-o", "out.amble"));
    amble_pack *pack = scratch_pack(&arena, "out.amble");
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    const PackOverlay *rifle = pack_overlay(pack, (uint32_t)amble_pack_find_overlay(pack, "rifle"));
    const float grip = vec3_length(pack->overlay_poses[rifle->poses[WEAPON_RELAXED][0]].off_hand_position);
    Pose *pose = arena_allocate(&arena, 1, pose_size(pack->skeleton.joint_count));
    Matrix *models = ARENA_ARRAY(&arena, Matrix, pack->skeleton.joint_count);
    const Clip *clip = clip_for(pack, "rifle:run.pivot.left");
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        pose_sample(&binding, clip, (float)frame / clip->rate, pose);
        binding.kernels->to_model(models, pose, &pack->skeleton);
        Vec3 hands[SIDE_COUNT];
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            hands[side] = matrix_point(&models[skeleton_limb(&pack->skeleton, side, BONE_HAND)], VEC3_ZERO);
        CHECK_NEAR(vec3_distance(hands[SIDE_LEFT], hands[SIDE_RIGHT]), grip, 0.003);
    }
    amble_pack_destroy(pack);
    arena_free(&arena);
}
