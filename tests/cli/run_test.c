// Tests of `amble run` and its outputs.
#include "cli/outputs.h"

#include "base/memory.h"
#include "formats/read.h"
#include "pack/format.h"
#include "render/palette.h"
#include "render/strip.h"

#include <glob.h>
#include <string.h>

static const char WALK[] = "{\"duration\": 2, \"settings\": {\"speed.walk\": 1.2},"
                           " \"start\": {\"position\": [-3, 0, 0.5], \"yaw\": 90},"
                           " \"input\": [{\"t\": 0.1, \"move\": [1, 0], \"gait\": \"walk\"}]}";

static int count_footsteps(json_t *tick, const char *foot)
{
    int count = 0;
    json_t *events = json_object_get(tick, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const char *kind = "";
        const char *side = "";
        CHECK(json_unpack(json_array_get(events, i), "{s:s, s?s}", "kind", &kind, "foot", &side) == 0);
        count += strcmp(kind, "footstep") == 0 && strcmp(side, foot) == 0;
    }
    return count;
}

Test(run, the_trace_has_the_skeleton_and_then_each_tick)
{
    Arena arena = {0};
    const Outcome outcome =
        AMBLE(&arena, "run", scratch_file(&arena, "walk.json", WALK), "--hz", "30", "--trace", "t.jsonl");
    succeeded(outcome);
    CHECK_CONTAINS(outcome.output, "60 ticks at 30 Hz\nFoot slip");
    CHECK_CONTAINS(outcome.output, "Sole penetration");
    CHECK_CONTAINS(outcome.output, "Time per tick");
    CHECK(outcome.messages[0] == 0);

    json_t *trace = read_trace(&arena, "t.jsonl");
    json_t *names, *parents, *rest;
    int hips, left_foot;
    CHECK(json_unpack(json_array_get(trace, 0), "{s:o, s:o, s:o, s:{s:i, s:i}}", "joints", &names, "parents",
                      &parents, "rest", &rest, "roles", "hips", &hips, "leftFoot", &left_foot) == 0);
    CHECK(json_array_size(parents) == json_array_size(names) &&
          json_array_size(rest) == json_array_size(names));
    CHECK(vec3_of_json(json_array_get(rest, left_foot)).x > 0);
    CHECK(json_array_size(trace) == 61);
    int steps[SIDE_COUNT] = {0};
    for (int tick = 0; tick < 60; tick++) {
        json_t *line = json_array_get(trace, tick + 1);
        json_t *position, *joints;
        double time, yaw;
        const char *mode, *state;
        CHECK(json_unpack(line, "{s:F, s:o, s:F, s:s, s:s, s:o}", "t", &time, "position", &position, "yaw",
                          &yaw, "mode", &mode, "state", &state, "joints", &joints) == 0);
        CHECK_NEAR(time, (tick + 1) / 30.0, 1e-6);
        CHECK_NEAR(yaw, 90, 0.1);
        CHECK(strcmp(mode, "ground") == 0 && state[0] && json_array_size(joints) == json_array_size(names));
        const Vec3 from_capsule =
            vec3_sub(vec3_of_json(json_array_get(joints, hips)), vec3_of_json(position));
        CHECK_VEC3(from_capsule, vec3_of_json(json_array_get(rest, hips)), 0.4);
        steps[SIDE_LEFT] += count_footsteps(line, "left");
        steps[SIDE_RIGHT] += count_footsteps(line, "right");
    }
    CHECK(steps[SIDE_LEFT] > 0 && steps[SIDE_RIGHT] > 0);
    CHECK_VEC3(last_position(&arena, "t.jsonl"), vec3(-3 + 1.2f * 1.9f, 0, 0.5f), 0.3);
    json_decref(trace);
    arena_free(&arena);
}

Test(run, the_glb_shows_the_joints_where_the_trace_has_them)
{
    Arena arena = {0};
    succeeded(
        AMBLE(&arena, "run", scratch_file(&arena, "walk.json", WALK), "--trace", "t.jsonl", "-o", "o.glb"));
    Scene scene;
    CHECK(scene_read(&arena, scratch_path(&arena, "o.glb"), NULL, &scene, NULL));
    CHECK(scene.mesh.index_count > 0 && scene.animation_count == 1);
    Transform *locals = ARENA_ARRAY(&arena, Transform, scene.node_count);
    Matrix *worlds = ARENA_ARRAY(&arena, Matrix, scene.node_count);
    json_t *trace = read_trace(&arena, "t.jsonl");
    json_t *names = json_object_get(json_array_get(trace, 0), "joints");
    for (size_t line = 1; line < json_array_size(trace); line += 7) {
        json_t *tick = json_array_get(trace, line);
        scene_sample(&scene, scene.animations, (float)json_number_value(json_object_get(tick, "t")), locals);
        scene_world_matrices(&scene, locals, worlds);
        for (size_t joint = 0; joint < json_array_size(names); joint++) {
            int node = 0;
            while (strcmp(scene.nodes[node].name, json_string_value(json_array_get(names, joint))) != 0)
                CHECK(++node < scene.node_count);
            CHECK_VEC3(matrix_column(&worlds[node], 3),
                       vec3_of_json(json_array_get(json_object_get(tick, "joints"), joint)), 2e-5);
        }
    }
    json_decref(trace);
    arena_free(&arena);
}

Test(run, boxes_carry_the_character_near_the_origin_and_far_from_it)
{
    Arena arena = {0};
    const char *path =
        scratch_file(&arena, "ride.json",
                     "{\"duration\": 2, \"start\": {\"position\": [0, 0.5, 0]}, \"boxes\": ["
                     "{\"center\": [0, 0.25, 0], \"size\": [2, 0.5, 2], \"velocity\": [1, 0, 0]},"
                     "{\"center\": [2000000, 1, 0], \"size\": [2, 2, 2]}],"
                     "\"input\": [{\"t\": 1, \"teleport\": {\"position\": [2000000, 2.1, 0]}}]}");
    succeeded(AMBLE(&arena, "run", path, "--trace", "t.jsonl"));
    json_t *trace = read_trace(&arena, "t.jsonl");
    CHECK_VEC3(vec3_of_json(json_object_get(json_array_get(trace, 60), "position")), vec3(1, 0.5f, 0), 0.04);
    CHECK_NEAR(last_position(&arena, "t.jsonl").y, 2, 0.02);
    json_decref(trace);
    arena_free(&arena);
}

Test(run, set_may_be_repeated_and_wins_over_the_scenario)
{
    Arena arena = {0};
    succeeded(AMBLE(&arena, "run", scratch_file(&arena, "walk.json", WALK), "--trace", "t.jsonl", "--set",
                    "speed.walk=0.5", "--set", "mover.acceleration=200"));
    CHECK_NEAR(last_position(&arena, "t.jsonl").x, -3 + 0.5 * 1.9, 0.01);
    arena_free(&arena);
}

Test(run, the_sheet_shows_each_tick_of_a_short_span_once)
{
    Arena arena = {0};
    succeeded(AMBLE(&arena, "run", scratch_file(&arena, "walk.json", WALK), "--sheet", "s.png",
                    "--sheet-from", "1", "--sheet-to", "1.02"));
    const Image sheet = read_picture(&arena, "s.png");
    CHECK(sheet.width == STRIP_WIDTH && sheet.height < strip_height(2 * STRIP_COLUMNS));
    const int middle_of_front_views = sheet.height - 100;
    for (int column = 0; column < STRIP_COLUMNS; column++) {
        const Color color =
            image_color(&sheet, column * STRIP_WIDTH / STRIP_COLUMNS + 20, middle_of_front_views);
        CHECK((color != COLOR_PAPER) == (column < 2));
    }
    CHECK(count_pixels(&sheet, COLOR_LEFT, 8) > 100 && count_pixels(&sheet, COLOR_RIGHT, 8) > 100);
    arena_free(&arena);
}

Test(run, an_overlay_that_the_pack_lacks_is_an_error)
{
    Arena arena = {0};
    const Outcome outcome =
        AMBLE(&arena, "run",
              scratch_file(&arena, "a.json",
                           "{\"duration\": 1, \"input\": [{\"t\": 0.5, \"overlay\": \"rifel\"}]}"));
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.messages, "at 0.5 s: the pack has no overlay \"rifel\"; did you mean \"rifle\"?");
    arena_free(&arena);
}

Test(run, a_failure_says_why_and_leaves_earlier_outputs_whole)
{
    static const struct {
        const char *scenario, *option, *value;
        int status;
        const char *message;
    } CASES[] = {
        {"absent.json", "--hz", "60", 1, "absent.json: cannot be read"},
        {"key.json", "--hz", "60", 1, "key.json: unknown key \"duraton\"; did you mean \"duration\"?"},
        {"setting.json", "--hz", "60", 1, "setting.json: settings: there is no setting \"speed.wlak\""},
        {"hero.amble", "--hz", "60", 2, "hero.amble: is a pack, not a scenario; give it with --pack"},
        {"hero.glb", "--hz", "60", 2, "hero.glb: is a source file, not a scenario"},
        {"walk.json", "--set", "camera.lag=1", 2, "\"camera.lag\" belongs to a camera"},
        {"long.json", "--hz", "1000", 1, "shorten the run or lower --hz"},
        {"walk.json", "--pack", "walk.json", 1, "walk.json: "},
        {"walk.json", "--sheet", "no/such/folder.png", 1, "folder.png: cannot be written"},
        {"walk.json", "--set", "speed.walk", 2, "must be NAME=NUMBER"},
        {"walk.json", "--set", "speed.walk=-1", 2, "speed.walk"},
        {"walk.json", "--sheet-from", "1", 2, "need --sheet"},
        {"walk.json", "--sheet", "./walk.json", 2, "./walk.json would write over walk.json"},
        {"walk.json", "--sheet", "t.jsonl", 2, "are one file"},
        {"walk.json", "--hz", "0", 2, "--hz is \"0\""},
    };
    Arena arena = {0};
    scratch_file(&arena, "walk.json", WALK);
    scratch_file(&arena, "hero.amble", PACK_MAGIC);
    scratch_file(&arena, "key.json", "{\"duraton\": 1}");
    scratch_file(&arena, "long.json", "{\"duration\": 3600}");
    scratch_file(&arena, "setting.json", "{\"duration\": 1, \"settings\": {\"speed.wlak\": 1}}");
    const char *outputs[] = {scratch_file(&arena, "t.jsonl", "precious"),
                             scratch_file(&arena, "o.glb", "precious")};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Outcome outcome = AMBLE(&arena, "run", CASES[i].scenario, CASES[i].option, CASES[i].value,
                                      "--trace", outputs[0], "-o", outputs[1], "--force");
        CHECK_CONTAINS(outcome.messages, CASES[i].message);
        CHECK(outcome.status == CASES[i].status && outcome.output[0] == 0);
        for (int output = 0; output < COUNT_OF(outputs); output++)
            CHECK(strcmp(file_text(&arena, outputs[output]), "precious") == 0);
    }
    CHECK(AMBLE(&arena, "run", "walk.json", "--trace", outputs[0], "-o", "no/such/folder.glb", "--force")
              .status == 1);
    CHECK(read_whole(&arena, outputs[0]).size == strlen("precious"));
    glob_t leftovers;
    CHECK(glob(scratch_path(&arena, "*.part"), 0, NULL, &leftovers) == GLOB_NOMATCH);
    arena_free(&arena);
}
