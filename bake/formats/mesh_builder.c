#include "formats/mesh_builder.h"

#include "formats/webp.h"

#include <string.h>

MeshBuilder mesh_builder_start(Arena *arena, Scene *scene)
{
    return (MeshBuilder){.arena = arena,
                         .scene = scene,
                         .webp_pixels_left = MAX_WEBP_PIXELS,
                         .worlds = scene_zero_matrices(arena, scene)};
}

Piece *mesh_builder_add_piece(MeshBuilder *builder, size_t vertex_count, size_t index_count,
                              amble_error *error)
{
    Mesh *mesh = &builder->scene->mesh;
    if (vertex_count > (size_t)(MAX_VERTICES - mesh->vertex_count) ||
        index_count > (size_t)(MAX_INDICES - mesh->index_count) || builder->piece_count == MAX_MESH_PARTS) {
        error_write(error,
                    "the geometry is past the limit of %d vertices and %d triangles in %d parts; simplify it",
                    MAX_VERTICES, MAX_INDICES / 3, MAX_MESH_PARTS);
        return NULL;
    }
    mesh->vertex_count += (int)vertex_count;
    mesh->index_count += (int)index_count;
    Piece *piece = ARENA_PUSH(builder->arena, builder->pieces, builder->piece_count);
    *piece = (Piece){
        .vertices = ARENA_ARRAY(builder->arena, Vertex, vertex_count),
        .vertex_count = (int)vertex_count,
        .indices = ARENA_ARRAY(builder->arena, uint32_t, index_count),
        .index_count = (int)index_count,
        .color = {1, 1, 1, 1},
        .image = NO_IMAGE,
    };
    return piece;
}

bool mesh_builder_add_joint(MeshBuilder *builder, int node, Matrix inverse_bind, amble_error *error)
{
    Mesh *mesh = &builder->scene->mesh;
    if (mesh->skin_count == MAX_SKIN_JOINTS)
        return FAIL(error, "the skins are past the limit of %d joints in all; join the meshes",
                    MAX_SKIN_JOINTS);
    *ARENA_PUSH(builder->arena, mesh->skin, mesh->skin_count) = (SkinJoint){(uint32_t)node, inverse_bind};
    return true;
}

bool mesh_builder_attach(MeshBuilder *builder, Piece *piece, int node, amble_error *error)
{
    const Mesh *mesh = &builder->scene->mesh;
    if (builder->attached_count == 0 || mesh->skin[mesh->skin_count - 1].joint != (uint32_t)node) {
        if (!mesh_builder_add_joint(builder, node, MATRIX_IDENTITY, error))
            return false;
        builder->attached_count++;
    }
    for (int i = 0; i < piece->vertex_count; i++)
        vertex_add_weight(&piece->vertices[i], mesh->skin_count - 1, 1);
    return true;
}

const char *image_media_type(Bytes image)
{
    if (image.size > 8 && memcmp(image.data, "\x89PNG\r\n\x1A\n", 8) == 0)
        return "image/png";
    return image.size > 3 && memcmp(image.data, "\xFF\xD8\xFF", 3) == 0 ? "image/jpeg" : NULL;
}

/// Makes the image one that a pack can hold, or says why it cannot be.
static bool admit_image(MeshBuilder *builder, Bytes *image, amble_error *error)
{
    if (is_webp(*image) && !webp_convert(builder->arena, *image, &builder->webp_pixels_left, image, error))
        return false;
    if (image->size > 4 && memcmp(image->data, "\xABKTX", 4) == 0)
        return FAIL(error, "it is a KTX2 file; export it as a PNG, a JPEG or a WebP");
    if (!image_media_type(*image))
        return FAIL(error, "it is not a PNG, a JPEG or a WebP");
    return image->size <= MAX_FILE_BYTES - builder->image_bytes ||
           FAIL(error, "the textures are past the size limit");
}

int mesh_builder_add_image(MeshBuilder *builder, Bytes image, const char *name)
{
    Mesh *mesh = &builder->scene->mesh;
    amble_error reason;
    if (!admit_image(builder, &image, &reason)) {
        scene_note(builder->arena, builder->scene,
                   arena_format(builder->arena, "texture %s is left out: %s", name, reason.message));
        return NO_IMAGE;
    }
    builder->image_bytes += image.size;
    *ARENA_PUSH(builder->arena, mesh->images, mesh->image_count) = image;
    return mesh->image_count - 1;
}

void vertex_add_weight(Vertex *vertex, int joint, float weight)
{
    if (!(weight > 0))
        return;
    int weakest = 0;
    for (int i = 0; i < 4; i++) {
        if (vertex->weights[i] > 0 && vertex->joints[i] == joint) {
            vertex->weights[i] += weight;
            return;
        }
        if (vertex->weights[i] < vertex->weights[weakest])
            weakest = i;
    }
    if (weight > vertex->weights[weakest]) {
        vertex->joints[weakest] = (uint16_t)joint;
        vertex->weights[weakest] = weight;
    }
}

void vertex_normalize_weights(Vertex *vertex)
{
    float *weights = vertex->weights;
    const float sum = weights[0] + weights[1] + weights[2] + weights[3];
    const bool usable = sum > 0 && isfinite(sum);
    for (int i = 0; i < 4; i++)
        weights[i] = usable ? weights[i] / sum : (float)(i == 0);
}

static Vec3 unit_normal(Vec3 v, Vec3 fallback)
{
    return isfinite(vec3_dot(v, v)) ? vec3_direction(v, fallback) : fallback;
}

/// A vertex with no normal takes the mean of its triangles', weighted by their areas.
static void finish_vertices(const Piece *piece)
{
    Arena scratch = {0};
    Vertex *vertices = piece->vertices;
    Vec3 *sums = ARENA_ARRAY(&scratch, Vec3, piece->vertex_count);
    for (int i = 0; i < piece->index_count; i += 3) {
        const uint32_t *corners = piece->indices + i;
        const Vec3 origin = vertices[corners[0]].position;
        const Vec3 area = vec3_cross(vec3_sub(vertices[corners[1]].position, origin),
                                     vec3_sub(vertices[corners[2]].position, origin));
        for (int corner = 0; corner < 3; corner++)
            sums[corners[corner]] = vec3_add(sums[corners[corner]], area);
    }
    for (int i = 0; i < piece->vertex_count; i++) {
        vertices[i].normal = unit_normal(vertices[i].normal, unit_normal(sums[i], VEC3_UP));
        vertex_normalize_weights(&vertices[i]);
    }
    arena_free(&scratch);
}

/// Whether a vertex's strongest joint turns it inside out, so that its triangles must be wound the other way.
static bool is_mirrored(const MeshBuilder *builder, const Vertex *vertex)
{
    int strongest = 0;
    for (int i = 1; i < 4; i++)
        strongest = vertex->weights[i] > vertex->weights[strongest] ? i : strongest;
    const SkinJoint *skin = &builder->scene->mesh.skin[vertex->joints[strongest]];
    return (matrix_determinant(&builder->worlds[skin->joint]) < 0) !=
           (matrix_determinant(&skin->inverse_bind) < 0);
}

void mesh_builder_finish(MeshBuilder *builder)
{
    Mesh *mesh = &builder->scene->mesh;
    mesh->vertices = ARENA_ARRAY(builder->arena, Vertex, mesh->vertex_count);
    mesh->indices = ARENA_ARRAY(builder->arena, uint32_t, mesh->index_count);
    uint32_t first_vertex = 0;
    uint32_t first_index = 0;
    for (int p = 0; p < builder->piece_count; p++) {
        const Piece *piece = &builder->pieces[p];
        finish_vertices(piece);
        memcpy(mesh->vertices + first_vertex, piece->vertices, piece->vertex_count * sizeof(Vertex));
        for (int i = 0; i < piece->index_count; i += 3) {
            const uint32_t *corners = piece->indices + i;
            const bool mirrored = is_mirrored(builder, &piece->vertices[corners[0]]);
            for (int corner = 0; corner < 3; corner++)
                mesh->indices[first_index + i + corner] =
                    first_vertex + corners[mirrored ? 2 - corner : corner];
        }
        if (piece->index_count > 0) {
            MeshPart *part = ARENA_PUSH(builder->arena, mesh->parts, mesh->part_count);
            part->indices = (Range){first_index, (uint32_t)piece->index_count};
            part->image = piece->image;
            for (int i = 0; i < 4; i++)
                part->color[i] = clamp(piece->color[i], 0, 1);
        }
        first_vertex += piece->vertex_count;
        first_index += piece->index_count;
    }
}
