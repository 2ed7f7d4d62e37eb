// Tests of `amble play` without a display.
#include "cli/outputs.h"
#include "formats/gltf/glb_writer.h"
#include "formats/gltf_json.h"
#include "playground/hero_source.h"
#include "render/model.h"

#include <stdlib.h>

#define SMALL "--width", "320", "--height", "200"

/// SDL's dummy driver has neither a display nor OpenGL.
static void use_no_display(void)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
}

TestSuite(play, .init = use_no_display);

Test(play, with_no_display_it_says_so_and_draws_a_demo)
{
    Arena arena = {0};
    const Outcome outcome = AMBLE(&arena, "play", "--width", "160", "--height", "120", "--trace", "t.jsonl");
    succeeded(outcome);
    CHECK_CONTAINS(outcome.messages, "there is no display, so a short demo is drawn");
    CHECK_CONTAINS(outcome.output, "amble-demo-6.png\n");
    CHECK(read_picture(&arena, "amble-demo-1.png").width == 160);
    CHECK(read_picture(&arena, "amble-demo-6.png").height == 120);
    CHECK(last_position(&arena, "t.jsonl").z > 8);
    arena_free(&arena);
}

Test(play, a_scenario_plays_exactly_as_it_runs)
{
    Arena arena = {0};
    const char *path =
        scratch_file(&arena, "s.json",
                     "{\"duration\": 2, \"hz\": 40, \"input\": [{\"t\": 0.2, \"move\": [0.6, -0.8]},"
                     " {\"t\": 1, \"do\": \"jump\"}]}");
    succeeded(AMBLE(&arena, "run", path, "--trace", "run.jsonl"));
    succeeded(AMBLE(&arena, "play", path, "--trace", "play.jsonl", "--frames", "118", "--show", "feet"));
    json_t *ran = read_trace(&arena, "run.jsonl");
    json_t *played = read_trace(&arena, "play.jsonl");
    CHECK(json_array_size(played) >= 80);
    for (size_t line = 0; line < 80; line++)
        CHECK(json_equal(json_array_get(ran, line), json_array_get(played, line)));
    json_decref(ran);
    json_decref(played);
    arena_free(&arena);
}

/// A red slab, 8 m square, whose top has its middle at `top`, and a node a metre along from there.
static void write_level(Arena *arena, Vec3 top, const char *marker)
{
    Node nodes[] = {{.name = "slab", .parent = NO_JOINT, .local = TRANSFORM_IDENTITY},
                    {.name = marker, .parent = NO_JOINT, .local = TRANSFORM_IDENTITY}};
    nodes[0].local = (Transform){vec3_sub(top, vec3(0, 0.5f, 0)), QUAT_IDENTITY, {8, 1, 8}};
    nodes[1].local.translation = vec3_add(top, VEC3_LEFT);
    Scene scene = {.units_known = true, .nodes = nodes, .node_count = 2, .mesh = model_cube(arena).mesh};
    scene.mesh.skin = &(SkinJoint){0, MATRIX_IDENTITY};
    scene.mesh.skin_count = 1;
    vec3_store(scene.mesh.parts[0].color, vec3(1, 0, 0));
    for (int i = 0; i < scene.mesh.vertex_count; i++)
        scene.mesh.vertices[i].weights[0] = 1;
    CHECK(glb_write(scratch_path(arena, "level.glb"), &scene, NULL));
}

static Vec3 resting_position(Arena *arena, Vec3 top, const char *marker)
{
    write_level(arena, top, marker);
    succeeded(AMBLE(arena, "play", "--level", "level.glb", "--frames", "30", "--trace", "t.jsonl"));
    return last_position(arena, "t.jsonl");
}

Test(play, a_level_is_solid_and_seen_and_gives_a_start_position)
{
    Arena arena = {0};
    CHECK_VEC3(resting_position(&arena, vec3(0, -3, 0), "other"), vec3(0, -3, 0), 0.02);
    CHECK_VEC3(resting_position(&arena, vec3(50, 7, 0), "Start"), vec3(51, 7, 0), 0.02);
    CHECK_NEAR(resting_position(&arena, vec3(50, 7, 0), "other").y, 7, 0.02);
    CHECK_NEAR(resting_position(&arena, vec3(50, -7, 0), "other").y, -7, 0.02);
    succeeded(AMBLE(&arena, "play", "--level", "level.glb", "--frames", "1", "--screenshot", "p.png", SMALL));
    const Image picture = read_picture(&arena, "p.png");
    CHECK(count_pixels(&picture, 0xf00000, 50) > 1000);
    arena_free(&arena);
}

Test(play, each_instance_in_a_level_is_solid_and_what_is_left_out_is_said)
{
    Arena arena = {0};
    json_t *gltf = gltf_json_square(&arena);
    const int positions = gltf_json_floats(&arena, gltf, (float[]){0, 0, 0, 3, 0, 2}, 3, 2);
    gltf_json_merge(gltf,
                    "{'cameras': [{}], 'nodes': [{'name': 'start', 'translation': [3.5, 3, -0.5]},"
                    " {'mesh': 0, 'rotation': [-0.7071068, 0, 0, 0.7071068],"
                    " 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': %d}}}}]}",
                    positions);
    const Outcome outcome =
        succeeded(AMBLE(&arena, "play", "--level", gltf_json_save(&arena, gltf, "level.gltf"), "--frames",
                        "60", "--trace", "t.jsonl"));
    CHECK_VEC3(last_position(&arena, "t.jsonl"), vec3(3.5f, 2, -0.5f), 0.02);
    CHECK_CONTAINS(outcome.messages, "level.gltf: cameras are left out");
    arena_free(&arena);
}

Test(play, bad_input_is_refused_before_anything_is_drawn)
{
    Arena arena = {0};
    const char *empty =
        scratch_file(&arena, "empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}]}");
    Outcome outcome = AMBLE(&arena, "play", "--level", empty);
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.messages, "empty.gltf: has no triangles");
    outcome = AMBLE(&arena, "play", "--show", "feet,bones");
    CHECK(outcome.status == 2);
    CHECK_CONTAINS(outcome.messages, "--show has \"bones\"");
    outcome = AMBLE(&arena, "play", "--set", "camera.distanse=2");
    CHECK(outcome.status == 2 && outcome.output[0] == 0);
    CHECK_CONTAINS(outcome.messages, "camera.distanse");
    arena_free(&arena);
}

Test(play, starts_at_the_station_that_is_named_and_lists_them_for_one_that_is_not_there)
{
    Arena arena = {0};
    succeeded(AMBLE(&arena, "play", "--station", "bench", "--frames", "1", "--trace", "bench.jsonl"));
    CHECK_CONTAINS(file_text(&arena, scratch_path(&arena, "bench.jsonl")), ",-22.5");
    const Outcome outcome = AMBLE(&arena, "play", "--station", "zoo", "--frames", "1");
    CHECK(outcome.status == 2);
    CHECK_CONTAINS(outcome.messages, "Pool; Bench");
    arena_free(&arena);
}

Test(play, takes_sources_or_a_pack_beside_a_scenario)
{
    Arena arena = {0};
    write_hero(&arena, "hero.glb", VEC3_ONE, true);
    scratch_json(&arena, "hero.json", "{'sources': ['hero.glb'], 'starter_clips': false}");
    scratch_json(&arena, "walk.json", "{'duration': 1, 'input': [{'t': 0, 'move': [1, 0]}]}");
    succeeded(AMBLE(&arena, "bake", "hero.json", "-o", "hero.amble", "--list-inputs", "inputs.txt"));
    CHECK_CONTAINS(file_text(&arena, scratch_path(&arena, "inputs.txt")), "hero.json\nhero.glb\n");
    succeeded(AMBLE(&arena, "play", "hero.json", "walk.json", "--frames", "9", "--trace", "baked.jsonl"));
    succeeded(AMBLE(&arena, "play", "walk.json", "hero.amble", "--frames", "9", "--trace", "pack.jsonl"));
    const char *trace = file_text(&arena, scratch_path(&arena, "baked.jsonl"));
    CHECK_CONTAINS(trace, "tail");
    CHECK_TEXT(trace, file_text(&arena, scratch_path(&arena, "pack.jsonl")));
    CHECK(AMBLE(&arena, "play", "hero.json", "hero.amble").status == 2);
    Outcome outcome = AMBLE(&arena, "play", "absent.glb");
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.messages, "absent.glb: cannot be read");
    outcome = AMBLE(&arena, "play", "hero.json", "--frames", "1", "--trace", "hero.glb", "--force");
    CHECK_CONTAINS(outcome.messages, "would write over");
    arena_free(&arena);
}
