// These need an X display of their own, to send keys to. `./dev window` gives them one.
#include "cli/outputs.h"

#include "playground/hero_source.h"
#include "playground/window.h"
#include "render/palette.h"
#include "render/swatches.h"
#include "scenario/body.h"
#include "scenario/held.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE = 3000 ///< Ticks of play in which each key must have its effect.
};

static void need_display(void)
{
    if (!getenv("AMBLE_TEST_WINDOW"))
        cr_skip_test("it opens a window; run `./dev window`");
}

#define XDOTOOL(arena, ...) succeeded(run_program(arena, (const char *[]){"xdotool", __VA_ARGS__, NULL}))

/// Starts the playground with its trace on a pipe, which ends it if the test dies first. The manifest may be
/// NULL.
static FILE *start_playground(const char *screenshot, const char *manifest, pid_t *child)
{
    int ends[2];
    CHECK(pipe(ends) == 0);
    fflush(NULL);
    *child = fork();
    if (*child == 0) {
        close(ends[0]);
        dup2(ends[1], STDOUT_FILENO);
        execl(AMBLE_PROGRAM, AMBLE_PROGRAM, "play", "--width", "640", "--height", "360", "--trace",
              "/dev/stdout", "--screenshot", screenshot, manifest, NULL);
        _exit(127);
    }
    close(ends[1]);
    return fdopen(ends[0], "r");
}

/// Reads ticks until the capsule is further than `distance` along a direction from the origin.
static void wait_until_past(FILE *trace, Vec3 direction, float distance)
{
    for (int tick = 0; tick < PATIENCE; tick++) {
        json_t *line = json_loadf(trace, JSON_DISABLE_EOF_CHECK, NULL);
        CHECK(line != NULL);
        json_t *position = json_object_get(line, "position");
        const bool past = position && vec3_dot(vec3_of_json(position), direction) > distance;
        json_decref(line);
        if (past)
            return;
    }
    cr_assert_fail("the character did not move along (%g, %g, %g)", direction.x, direction.y, direction.z);
}

static void quit(Arena *arena, FILE *trace, pid_t child)
{
    XDOTOOL(arena, "key", "Escape");
    for (int ticks = 0, letter = 0; letter != EOF; ticks += letter == '\n') {
        CHECK(ticks < PATIENCE);
        letter = fgetc(trace);
    }
    fclose(trace);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

Test(window, keys_move_the_character)
{
    need_display();
    Arena arena = {0};
    pid_t child;
    FILE *trace = start_playground(scratch_path(&arena, "last.png"), NULL, &child);
    wait_until_past(trace, VEC3_UP, -1);
    XDOTOOL(&arena, "search", "--name", "^Amble playground$", "windowfocus", "--sync");
    XDOTOOL(&arena, "keydown", "s");
    wait_until_past(trace, vec3(0, 0, -1), 1);
    XDOTOOL(&arena, "keyup", "s", "keydown", "d");
    wait_until_past(trace, vec3(-1, 0, 0), 1);
    XDOTOOL(&arena, "keyup", "d", "key", "space");
    wait_until_past(trace, VEC3_UP, 0.6f);
    quit(&arena, trace, child);
    const Image picture = read_picture(&arena, "last.png");
    CHECK(picture.width == 640 && count_pixels(&picture, COLOR_FLOOR, 12) > 640 * 360 / 10);
    arena_free(&arena);
}

Test(window, a_saved_source_is_baked_and_drawn_while_the_game_goes_on)
{
    need_display();
    Arena arena = {0};
    pid_t child;
    write_hero(&arena, "hero.glb", vec3(1, 0, 0), false);
    const char *manifest =
        scratch_json(&arena, "hero.json", "{'sources': ['hero.glb'], 'starter_clips': false}");
    FILE *trace = start_playground(scratch_path(&arena, "last.png"), manifest, &child);
    wait_until_past(trace, VEC3_UP, -1);
    XDOTOOL(&arena, "search", "--name", "^Amble playground$", "windowfocus", "--sync");
    XDOTOOL(&arena, "keydown", "s");
    wait_until_past(trace, vec3(0, 0, -1), 1);
    XDOTOOL(&arena, "keyup", "s");
    write_hero(&arena, "hero.glb", vec3(0, 1, 0), true);
    bool has_new_joints = false; // A trace then has another header.
    for (int tick = 0; !has_new_joints; tick++) {
        json_t *line = json_loadf(trace, JSON_DISABLE_EOF_CHECK, NULL);
        CHECK(line && tick < PATIENCE);
        has_new_joints = json_object_get(line, "roles") != NULL;
        json_decref(line);
    }
    wait_until_past(trace, vec3(0, 0, -1), 1);
    quit(&arena, trace, child);
    const Image picture = read_picture(&arena, "last.png");
    CHECK(count_pixels(&picture, 0x00c000, 64) > 1000 && count_pixels(&picture, 0xc00000, 64) < 100);
    arena_free(&arena);
}

/// The starter character, bent at every joint, in a chequered texture.
static Prop textured_actor(Arena *arena, const amble_pack *pack)
{
    const Skeleton *skeleton = &pack->skeleton;
    Model *model = ARENA_ARRAY(arena, Model, 1);
    *model = (Model){body_mesh(arena, pack), ARENA_ARRAY(arena, Image, 1)};
    model->mesh.image_count = 1;
    model->textures[0] = image_create(arena, 64, 64);
    image_fill(model->textures, (Rect){0, 0, 64, 64}, 0, 0x00ff00, 1);
    image_fill(model->textures, (Rect){0, 0, 32, 32}, 0, 0xff0000, 1);
    for (int i = 0; i < model->mesh.part_count; i++)
        model->mesh.parts[i] = (MeshPart){model->mesh.parts[i].indices, {1, 1, 1, 1}, .image = 0};
    for (Vertex *vertex = model->mesh.vertices; vertex < model->mesh.vertices + model->mesh.vertex_count;
         vertex++)
        memcpy(vertex->uv, (float[]){0.5f + 0.4f * vertex->position.x, 0.5f * vertex->position.y},
               sizeof vertex->uv);

    model->mesh = mesh_with_every_prop(arena, &model->mesh, pack);
    Random random = {5};
    Transform *locals = ARENA_COPY(arena, Transform, skeleton->rest, skeleton->joint_count);
    const BodySnapshot snapshot = {.position.y = 0.5,
                                   .models = ARENA_ARRAY(arena, Matrix, skeleton->joint_count)};
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        locals[joint].rotation =
            quat_mul(locals[joint].rotation, quat_from_vector(random_vec3(&random, 0.3f)));
        snapshot.models[joint] = matrix_from_transform(skeleton_joint_model(skeleton, locals, joint));
    }
    return body_prop(model, pack, &snapshot, (Point){0, 0, 0},
                     ARENA_ARRAY(arena, Matrix, model->mesh.skin_count));
}

/// 1 for red, -1 for green, and 0 for the grey of everything else.
static int hue_at(const Image *image, int pixel)
{
    const int difference = image->pixels[4 * pixel] - image->pixels[4 * pixel + 1];
    return (difference > 80) - (difference < -80);
}

static Image draw_on_card(Arena *arena, const Frame *frame)
{
    AppWindow window;
    window_open(&window, arena, frame->width, frame->height);
    CHECK(window.is_seen && window_save(&window, frame, scratch_path(arena, "gpu.png"), NULL));
    window_close(&window);
    return read_picture(arena, "gpu.png");
}

Test(window, the_graphics_card_draws_materials_as_gltf_says)
{
    need_display();
    Arena arena = {0};
    const Frame frame = swatches_frame(&arena);
    const Image picture = draw_on_card(&arena, &frame);
    check_swatches(&picture);
    arena_free(&arena);
}

Test(window, the_graphics_card_skins_and_textures_as_the_processor_does)
{
    need_display();
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    Prop actor = textured_actor(&arena, pack);
    actor.placement.m[13] -= 5; // In a level below the floor.
    const Frame frame = {.width = 400,
                         .height = 400,
                         .scene = {.actor = &actor, .floorless = true},
                         .view = {.target = {0, 1.4f - 5, 0}, .yaw = 2.8f, .distance = 4, .span = 2.4f}};
    const Image by_card = draw_on_card(&arena, &frame);
    const Image by_processor = image_create(&arena, frame.width, frame.height);
    frame_draw(&frame, &by_processor);

    int counts[3] = {0};
    int differences = 0;
    for (int pixel = 0; pixel < frame.width * frame.height; pixel++) {
        counts[1 + hue_at(&by_processor, pixel)]++;
        differences += hue_at(&by_card, pixel) != hue_at(&by_processor, pixel);
    }
    CHECK(counts[0] > 1000 && counts[2] > 1000);
    CHECK_NEAR((double)differences / (counts[0] + counts[2]), 0, 0.08);
    amble_pack_destroy(pack);
    arena_free(&arena);
}
