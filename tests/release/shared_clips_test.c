// A pack and a body as release 2 bakes them, which every later release must open whole and join. They were
// made by `amble bake pack.json -o pack.amble` and `amble bake body.json -o body.amble`.
#include "cli/outputs.h"
#include "pack/girth.h"
#include "pack/montage_data.h"
#include "pipeline/bake_fixture.h"
#include "retarget/bodies.h"

#include <amble/montage.h>
#include <amble/overlay.h>

#define FIXTURE(name) AMBLE_SOURCE "/tests/release/" name

static amble_pack *must_load(const char *path)
{
    amble_error error = {""};
    amble_pack *pack = amble_pack_load(path, NULL, &error);
    cr_assert(pack, "%s", error.message);
    return pack;
}

/// What pack.json says, which must hold on any body.
static void check_clips(const amble_pack *pack)
{
    const int stroll = amble_pack_find_clip(pack, "stroll");
    const Clip *clip = clip_for(pack, "walk.cycle.forward");
    CHECK(clip == &pack->clips[stroll] && clip_loops(clip) &&
          clip_in_window(pack, clip, "jingle", 0.3f, 0.3f));
    CHECK_NEAR(clip_curve(pack, clip, (uint32_t)pack_curve_index(pack, "effort"), 0.25f), 0.5, 0.01);
    CHECK(pack->sections[pack_find_section(pack, stroll, "step")].to == 0.5f);
    CHECK((int)pack_additive(pack, amble_pack_find_clip(pack, "nudge"))->reference ==
          amble_pack_find_clip(pack, "carry"));
    amble_overlay lamp = {.size = sizeof lamp};
    CHECK(amble_pack_overlay(pack, (uint32_t)amble_pack_find_overlay(pack, "lamp"), &lamp));
    const int hand = amble_pack_find_bone(pack, "leftHand");
    CHECK(lamp.joint == hand && pack_mask_weights(pack, 0)[hand] == 0.5f &&
          pack->plan.joints[0].joint == hand);
    CHECK((int)pack->sockets[amble_pack_find_socket(pack, "hat")].joint ==
          amble_pack_find_bone(pack, "head"));
    CHECK(response_at(pack_response_curve(pack, RESPONSE_BRAKING), 3) == 2);
    CHECK_TEXT(pack->plan.facts[0].name, "hurt");
}

static void check_body(const amble_pack *pack)
{
    CHECK(pack->vertex_count > 0 && pack->helper_count > 0 && pack->hinge_count == 4 &&
          pack->girth_count == 1);
    CHECK_NEAR(pack->girth->slices[SLICE_COUNT / 2].half_width, DWARF.girth, 0.02);
    CHECK(amble_pack_find_socket(pack, "belt") >= 0 && setting_in(pack, "mover.radius") == 0.35f);
}

static void check_pair(const char *clips_path, const char *body_path)
{
    amble_pack *clips = must_load(clips_path);
    amble_pack *body = must_load(body_path);
    amble_pack *joined = must_join(clips, body);
    check_clips(clips);
    check_clips(joined);
    check_body(body);
    check_body(joined);
    amble_pack_destroy(joined);
    amble_pack_destroy(body);
    amble_pack_destroy(clips);
}

Test(release, a_pack_and_a_body_of_release_2_open_whole_and_their_manifests_bake)
{
    Arena arena = {0};
    const char *manifests[] = {FIXTURE("2/pack.json"), FIXTURE("2/body.json")};
    check_pair(FIXTURE("2/pack.amble"), FIXTURE("2/body.amble"));
    succeeded(AMBLE(&arena, "bake", manifests[0], "-o", "pack.amble"));
    succeeded(AMBLE(&arena, "bake", manifests[1], "-o", "body.amble"));
    check_pair(scratch_path(&arena, "pack.amble"), scratch_path(&arena, "body.amble"));
    arena_free(&arena);
}

Test(release, a_pack_of_version_1_lends_its_clips_or_its_body)
{
    Arena arena = {0};
    const char *old = FIXTURE("1/pack.amble");
    const char *clips = FIXTURE("2/pack.amble");
    const char *body = FIXTURE("2/body.amble");
    const char *scenario = scratch_json(
        &arena, "s.json", "{'duration': 3, 'input': [{'t': 0, 'move': [0, 1], 'gait': 'walk'}]}");
    succeeded(AMBLE(&arena, "run", scenario, "--pack", clips, "--body", old, "--trace", "t.jsonl"));
    const float distance = last_position(&arena, "t.jsonl").z;
    CHECK_NEAR(distance, 3 * 0.8, 0.1);

    // The dwarf's thighs are 0.2 m shorter than those of the clips' actor.
    amble_pack *pack = must_load(old);
    const float legs = rig_measure(&pack->skeleton).legs[SIDE_LEFT].length;
    succeeded(AMBLE(&arena, "run", scenario, "--pack", old, "--body", body, "--trace", "t.jsonl"));
    CHECK_NEAR(last_position(&arena, "t.jsonl").z, distance * (legs + DWARF.thigh) / legs, 0.05);
    amble_pack_destroy(pack);
    arena_free(&arena);
}
