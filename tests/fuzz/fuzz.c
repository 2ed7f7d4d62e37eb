#include "fuzz.h"

#include "formats/gltf/glb_writer.h"

#include <amble/debug.h>
#include <amble/matching.h>
#include <amble/montage.h>
#include <amble/overlay.h>
#include <amble/ragdoll.h>

#include <string.h>
#include <unistd.h>

static void check_mesh(const Scene *scene)
{
    const Mesh *mesh = &scene->mesh;
    for (int i = 0; i < mesh->index_count; i++)
        REQUIRE(mesh->indices[i] < (uint32_t)mesh->vertex_count);
    for (int i = 0; i < mesh->skin_count; i++)
        REQUIRE(mesh->skin[i].joint < (uint32_t)scene->node_count);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const Vertex *vertex = &mesh->vertices[i];
        for (int influence = 0; influence < 4; influence++)
            REQUIRE(vertex->joints[influence] < mesh->skin_count);
        REQUIRE(fabsf(vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3] - 1) <
                1e-4f);
    }
    for (int i = 0; i < mesh->part_count; i++) {
        const MeshPart *part = &mesh->parts[i];
        REQUIRE(part->indices.first + part->indices.count <= (uint32_t)mesh->index_count);
        REQUIRE(part->image >= NO_IMAGE && part->image < mesh->image_count);
    }
}

static void check_motion(Arena *arena, const Scene *scene)
{
    for (int node = 0; node < scene->node_count; node++)
        REQUIRE(scene->nodes[node].parent >= NO_JOINT && scene->nodes[node].parent < node);
    Transform *locals = ARENA_ARRAY(arena, Transform, scene->node_count);
    for (int i = 0; i < scene->animation_count; i++) {
        const Animation *animation = &scene->animations[i];
        REQUIRE(animation->start <= animation->end && animation->end <= MAX_SECONDS);
        for (int step = -1; step < 5; step++)
            scene_sample(scene, animation, lerp(animation->start, animation->end, 0.3f * (float)step),
                         locals);
    }
}

Bytes fuzz_terminated(Arena *arena, Bytes input)
{
    return (Bytes){memcpy(ARENA_ARRAY(arena, unsigned char, input.size + 1), input.data, input.size),
                   input.size};
}

void fuzz_scene(Bytes input, const char *extension, const ReadOptions *options)
{
    Arena arena = {0};
    // The folder cannot exist, so no input can make the reader open a file.
    const char *path = arena_format(&arena, "/dev/null/input%s", extension);
    Scene scene;
    amble_error error = {""};
    if (scene_parse(&arena, path, fuzz_terminated(&arena, input), options, &scene, &error)) {
        check_mesh(&scene);
        check_motion(&arena, &scene);
        glb_write("/dev/null", &scene, NULL);
    } else {
        REQUIRE(strncmp(error.message, path, strlen(path)) == 0);
    }
    arena_free(&arena);
}

const char *fuzz_file(Bytes input)
{
    // It has no name in any folder, so even a crash leaves nothing behind.
    static FILE *file;
    static char path[32];
    if (!file)
        file = tmpfile();
    REQUIRE(file && pwrite(fileno(file), input.data, input.size, 0) == (ssize_t)input.size);
    REQUIRE(ftruncate(fileno(file), (off_t)input.size) == 0);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

const amble_pack *fuzz_pack(void)
{
    static amble_pack *pack;
    if (!pack)
        pack = amble_pack_load(getenv("AMBLE_FUZZ_PACK"), NULL, NULL);
    REQUIRE(pack);
    return pack;
}

amble_input fuzz_input(unsigned bits)
{
    return (amble_input){.size = sizeof(amble_input),
                         .move = {(float)(bits % 3) - 1, (float)(bits / 3 % 2)},
                         .view_yaw = (float)bits,
                         .facing = bits / 5 % 3,
                         .buttons = bits % 4 == 3 ? 1u << bits / 4 % 4 : 0,
                         .overlay = bits % 7};
}

void fuzz_read_results(const amble_context *context, const amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    amble_state state = {.size = sizeof state};
    amble_character_state(archetype, character, &state);
    size_t letters = strlen(state.name) + strlen(state.previous) + strlen(state.reason);
    amble_playing playing = {.size = sizeof playing};
    for (uint32_t i = 0; amble_character_playing(archetype, character, i, &playing); i++)
        letters += strlen(playing.label);
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, character, i, &event); i++)
        letters += strlen(event.name);
    REQUIRE(letters < SIZE_MAX);
    amble_character_search_row(archetype, character, 0,
                               &(amble_search_row){.size = sizeof(amble_search_row)});
    amble_character_candidate(archetype, character, context->scratch, 1,
                              &(amble_candidate){.size = sizeof(amble_candidate)});
    amble_character_held(character, &(amble_held){.size = sizeof(amble_held)});
    for (uint32_t slot = 0; slot < AMBLE_SLOT_COUNT; slot++) {
        amble_montage_read(archetype, character, slot, NULL);
        amble_montage_in_window(archetype, character, slot, "hit");
    }
    amble_character_in_window(archetype, character, "hit");
    amble_character_socket(context, character, &(amble_socket){.size = sizeof(amble_socket)},
                           &(amble_socket_pose){.size = sizeof(amble_socket_pose)}, NULL);
    amble_ragdoll_read(archetype, character, 1, &(amble_ragdoll_state){.size = sizeof(amble_ragdoll_state)});
    amble_ragdoll_drive(archetype, character, 1, &(amble_ragdoll_motor){.size = sizeof(amble_ragdoll_motor)});
}
