// A clip's root motion and facing, from its file to the capsule.
#include "cli/outputs.h"

#include "base/memory.h"
#include "pipeline/bake_fixture.h"
#include "rig/keyframer.h"

static const float TWIST = 35 * DEGREES;

/// A fencer lunges off to one side while standing side on, which is no guide to the facing.
static const ClipSpec CLIPS[] = {
    {"Idle", .motion = SPEC_IDLE},
    {"Walk", SPEC_CYCLE, .speed = 1.2f},
    {"Sword_Attack_RM", SPEC_GESTURE, 0.4f, 0.3f, IN_ROOT_JOINT, .turn = -0.5f, .twist = 35 * DEGREES},
    {"Stab", SPEC_GESTURE, 0.4f, -0.2f, IN_HIPS, .twist = 35 * DEGREES},
    {"Pistol_Shoot", SPEC_GESTURE, .twist = 35 * DEGREES},
};

static Vec3 traced_bone(json_t *trace, size_t line, const char *bone)
{
    const json_t *joint = json_object_get(json_object_get(json_array_get(trace, 0), "roles"), bone);
    return vec3_of_json(json_array_get(json_object_get(json_array_get(trace, line), "joints"),
                                       (size_t)json_integer_value(joint)));
}

static void check_montage(Arena *arena, const ClipSpec *spec, const char *controller, bool root_motion)
{
    const Root start = {{1, 0, -2}, PI / 2};
    scratch_json(arena, "s.json",
                 arena_format(arena,
                              "{'duration': 3, 'start': {'position': [1, 0, -2], 'yaw': 90}, 'input': "
                              "[{'t': 0.5, 'montage': {'clip': '%s', 'root_motion': %s}}]}",
                              spec->name, root_motion ? "true" : "false"));
    succeeded(AMBLE(arena, "run", "s.json", "--pack", "hero.amble", "--controller", controller, "--hz", "30",
                    "--trace", "t.jsonl"));
    json_t *trace = read_trace(arena, "t.jsonl");
    const Root end =
        root_motion ? root_advance(start, spec_root(ADULT, spec, spec_duration(ADULT, spec))) : start;
    const double yaw =
        json_number_value(json_object_get(json_array_get(trace, json_array_size(trace) - 1), "yaw"));
    CHECK_VEC3(last_position(arena, "t.jsonl"), end.position, 0.005);
    CHECK_NEAR(yaw, end.yaw / DEGREES, 0.3);
    // Half a second in, the clip has blended in and has yet to move.
    const Vec3 across =
        vec3_sub(traced_bone(trace, 30, "leftUpperLeg"), traced_bone(trace, 30, "rightUpperLeg"));
    CHECK_NEAR(vec3_yaw(vec3_cross(across, VEC3_UP)), start.yaw + TWIST, 1 * DEGREES);
    json_decref(trace);
}

Test(root_motion, a_montage_moves_and_faces_exactly_as_it_was_authored)
{
    const char *const controllers[] = {"matching", "layered", "distance"};
    Arena arena = {0};
    keyframe_file(&arena, "hero.glb", (TestBody){{.yaw = PI}, 1}, CLIPS, COUNT_OF(CLIPS));
    succeeded(AMBLE(&arena, "bake", "hero.glb", "--no-starter-clips", "-o", "hero.amble"));
    for (int i = 0; i < 9; i++)
        check_montage(&arena, &CLIPS[2 + i / 3], controllers[i % 3], true);
    check_montage(&arena, &CLIPS[2], controllers[0], false);
    arena_free(&arena);
}

Test(root_motion, a_misspelt_montage_is_an_error_that_suggests_the_nearest_clip)
{
    const char *const cases[][2] = {
        {"{'clip': 'stand.break.lok'}", "s.json: the input at 0.5 s: the pack has no clip "
                                        "\"stand.break.lok\"; did you mean \"stand.break.look\"?"},
        {"{'clip': 'roll.left_foot', 'rootmotion': true}", "did you mean \"root_motion\"?"},
        {"{'root_motion': true}", "montage.clip"},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_json(
            &arena, "s.json",
            arena_format(&arena, "{'duration': 1, 'input': [{'t': 0.5, 'montage': %s}]}", cases[i][0]));
        const Outcome outcome = AMBLE(&arena, "run", "s.json");
        CHECK(outcome.status == 1);
        CHECK_CONTAINS(outcome.messages, cases[i][1]);
    }
    arena_free(&arena);
}

/// The way that the hips face, from the root, in a clip's first frame.
static float hips_yaw(const amble_pack *pack, const Clip *clip)
{
    const int hips = pack->skeleton.bones[BONE_HIPS];
    const Keys *keys = clip_keys(pack, clip);
    // They turn about the vertical alone, so this part of the key is the tangent of a quarter of their yaw.
    return 4 * atanf(lane_get(keys->blocks[hips / LANE_COUNT].tracks[TRACK_ROTATION].centers, hips).y);
}

Test(root_motion, a_manifest_chooses_an_authored_root_a_derived_one_or_none)
{
    const ClipSpec lunge = {"Lunge", SPEC_GESTURE, 0.4f, 0.3f, IN_ROOT_JOINT, .twist = TWIST};
    const Vec3 travel = spec_root(ADULT, &lunge, spec_duration(ADULT, &lunge)).position;
    Arena arena = {0};
    keyframe_file(&arena, "lunge.glb", ADULT, &lunge, 1);
    scratch_json(
        &arena, "m.json",
        "{'version': 2, 'starter_clips': false, 'sources': [{'path': 'lunge.glb', 'clips': [{'name': "
        "'authored', "
        "'root': 'authored'}, {'name': 'derived', 'root': 'derived'}, {'name': 'none', 'root': 'none'}]}]}");
    succeeded(AMBLE(&arena, "bake", "m.json", "-o", "out.amble"));
    amble_pack *pack = scratch_pack(&arena, "out.amble");
    // A derived root faces as the body does, and so sees the same travel from another side.
    const struct {
        const char *name;
        Vec3 travel;
        float hips_yaw;
        float tolerance;
    } cases[] = {{"authored", travel, TWIST, 1e-3f},
                 {"derived", vec3_turn(travel, -TWIST), 0, 0.04f},
                 {"none", VEC3_ZERO, TWIST, 1e-3f}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Clip *clip = clip_named(pack, cases[i].name);
        CHECK_VEC3(clip_root_step(pack, clip, 0, clip_duration(clip)).position, cases[i].travel,
                   cases[i].tolerance);
        CHECK_NEAR(hips_yaw(pack, clip), cases[i].hips_yaw, cases[i].tolerance);
    }
    amble_pack_destroy(pack);

    scratch_json(&arena, "m.json", "{'sources': [{'path': 'lunge.glb', 'clips': [{'root': 'autored'}]}]}");
    CHECK_CONTAINS(AMBLE(&arena, "bake", "m.json", "-o", "out.amble").messages, "did you mean \"authored\"?");
    arena_free(&arena);
}
