#include "render/model.h"

#include <stdlib.h>

Model model_create(Arena *arena, const Mesh *mesh)
{
    const Model model = {*mesh, ARENA_ARRAY(arena, Image, mesh->image_count)};
    for (int i = 0; i < mesh->image_count; i++) {
        amble_error error;
        if (image_decode(arena, mesh->images[i], &model.textures[i], &error))
            continue;
        fprintf(stderr, "note: texture %d %s, so it is left out\n", i, error.message);
        model.textures[i] = image_create(arena, 1, 1);
        image_blend(&model.textures[i], 0, 0, 0xffffff, 1);
    }
    return model;
}

static void add_cube_face(Arena *arena, Mesh *mesh, Vec3 normal)
{
    static const float CORNERS[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const int TRIANGLES[6] = {0, 1, 2, 0, 2, 3};
    const Vec3 across = {normal.y, normal.z, normal.x};
    const Vec3 along = vec3_cross(normal, across);
    for (int i = 0; i < 6; i++)
        *ARENA_PUSH(arena, mesh->indices, mesh->index_count) = (uint32_t)(mesh->vertex_count + TRIANGLES[i]);
    for (int i = 0; i < 4; i++) {
        const Vec3 edge = vec3_add_scaled(normal, across, CORNERS[i][0]);
        const Vec3 corner = vec3_scale(vec3_add_scaled(edge, along, CORNERS[i][1]), 0.5f);
        *ARENA_PUSH(arena, mesh->vertices, mesh->vertex_count) =
            (Vertex){.position = corner, .normal = normal};
    }
}

Model model_cube(Arena *arena)
{
    const Vec3 axes[] = {VEC3_LEFT, VEC3_UP, VEC3_FORWARD};
    Mesh mesh = {0};
    for (int face = 0; face < 6; face++)
        add_cube_face(arena, &mesh, vec3_scale(axes[face / 2], face % 2 ? -1 : 1));
    *ARENA_PUSH(arena, mesh.parts, mesh.part_count) =
        (MeshPart){{0, (uint32_t)mesh.index_count}, {1, 1, 1, 1}, .image = NO_IMAGE};
    return model_create(arena, &mesh);
}

void mesh_skin_matrices(const Mesh *mesh, const Matrix *models, Matrix *skin)
{
    for (int i = 0; i < mesh->skin_count; i++)
        skin[i] = matrix_mul(&models[mesh->skin[i].joint], &mesh->skin[i].inverse_bind);
}

Matrix vertex_matrix(const Vertex *vertex, const Matrix *skin)
{
    Matrix blend = {{0}};
    for (int k = 0; k < 4; k++)
        for (int i = 0; i < 16; i++)
            blend.m[i] += vertex->weights[k] * skin[vertex->joints[k]].m[i];
    return blend;
}

float material_solid_from(const Material *material, bool for_shadow)
{
    if (material->alpha_mode == AMBLE_ALPHA_BLEND)
        return for_shadow ? 0.5f : 0.99f;
    return material->alpha_mode == AMBLE_ALPHA_MASK ? material->alpha_cutoff : 0;
}

static int compare_blended_items(const void *left, const void *right)
{
    const BlendedItem *a = left;
    const BlendedItem *b = right;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return a->owner != b->owner ? a->owner - b->owner : a->index - b->index;
}

void blended_items_sort(BlendedItem *blended_items, int count)
{
    if (count > 0)
        qsort(blended_items, (size_t)count, sizeof *blended_items, compare_blended_items);
}
