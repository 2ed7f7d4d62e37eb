#include "formats/sample.h"

#include <string.h>

const char *replaced(Arena *arena, const char *text, const char *old, const char *with)
{
    CHECK_CONTAINS(text, old);
    const char *done = "";
    for (const char *at = strstr(text, old); at; at = strstr(text, old)) {
        done = arena_format(arena, "%s%.*s%s", done, (int)(at - text), text, with);
        text = at + strlen(old);
    }
    return arena_format(arena, "%s%s", done, text);
}

Scene must_read_file(Arena *arena, const char *path)
{
    Scene scene;
    amble_error error = {""};
    const bool read = scene_read(arena, path, NULL, &scene, &error);
    check_that(read, error.message, __FILE__, __LINE__);
    return scene;
}

Scene must_read(Arena *arena, const char *name, const char *text)
{
    return must_read_file(arena, scratch_file(arena, name, text));
}

const char *must_refuse(Arena *arena, const char *name, const char *text)
{
    Scene scene;
    amble_error error = {""};
    CHECK(!scene_read(arena, scratch_file(arena, name, text), NULL, &scene, &error));
    CHECK_CONTAINS(error.message, name);
    return arena_format(arena, "%s", error.message);
}

static const Matrix *posed(Arena *arena, const Scene *scene, int animation, float time)
{
    CHECK(animation < scene->animation_count);
    Transform *locals = ARENA_ARRAY(arena, Transform, scene->node_count);
    Matrix *worlds = ARENA_ARRAY(arena, Matrix, scene->node_count);
    scene_sample(scene, animation < 0 ? NULL : &scene->animations[animation], time, locals);
    scene_world_matrices(scene, locals, worlds);
    return worlds;
}

Vec3 node_position(Arena *arena, const Scene *scene, int animation, float time, const char *name)
{
    for (int node = 0; node < scene->node_count; node++)
        if (strcmp(scene->nodes[node].name, name) == 0)
            return matrix_column(&posed(arena, scene, animation, time)[node], 3);
    return vec3(NAN, NAN, NAN);
}

Vec3 *corner_positions(Arena *arena, const Scene *scene, int animation, float time)
{
    const Mesh *mesh = &scene->mesh;
    const Matrix *worlds = posed(arena, scene, animation, time);
    Vec3 *positions = ARENA_ARRAY(arena, Vec3, mesh->index_count);
    for (int i = 0; i < mesh->index_count; i++) {
        const Vertex *vertex = &mesh->vertices[mesh->indices[i]];
        for (int influence = 0; influence < 4; influence++) {
            const SkinJoint *joint = &mesh->skin[vertex->joints[influence]];
            const Vec3 pulled =
                matrix_point(&worlds[joint->joint], matrix_point(&joint->inverse_bind, vertex->position));
            positions[i] = vec3_add_scaled(positions[i], pulled, vertex->weights[influence]);
        }
    }
    return positions;
}
