#include "formats/common/mesh_builder.h"

#include "core/support/geometry.h"
#include "formats/common/read_options.h"
#include "formats/common/webp.h"

#include <string.h>

MeshBuilder mesh_builder_start(Arena *arena, Scene *scene)
{
    return (MeshBuilder){.arena = arena,
                         .scene = scene,
                         .webp_pixels_left = MAX_WEBP_PIXELS,
                         .worlds = scene_zero_matrices(arena, scene)};
}

/// Counts more geometry toward the limits.
static bool claim(MeshBuilder *builder, uint64_t vertex_count, uint64_t index_count, int piece_count,
                  amble_error *error)
{
    Mesh *mesh = &builder->scene->mesh;
    if (vertex_count > (uint64_t)(MAX_VERTICES - mesh->vertex_count) ||
        index_count > (uint64_t)(MAX_INDICES - mesh->index_count) ||
        piece_count > MAX_MESH_PARTS - builder->piece_count)
        return FAIL(error,
                    "the geometry is past the limit of %d vertices and %d triangles in %d parts; simplify it",
                    MAX_VERTICES, MAX_INDICES / 3, MAX_MESH_PARTS);
    mesh->vertex_count += (int)vertex_count;
    mesh->index_count += (int)index_count;
    return true;
}

Piece *mesh_builder_add_piece(MeshBuilder *builder, size_t vertex_count, size_t index_count,
                              amble_error *error)
{
    if (!claim(builder, vertex_count, index_count, 1, error))
        return NULL;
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

/// Gives a piece new, zeroed lists, if the limits allow them in place of its own.
static bool resize(MeshBuilder *builder, Piece *piece, uint64_t vertex_count, uint64_t index_count,
                   amble_error *error)
{
    Mesh *mesh = &builder->scene->mesh;
    const Mesh before = *mesh;
    mesh->vertex_count -= piece->vertex_count;
    mesh->index_count -= piece->index_count;
    if (!claim(builder, vertex_count, index_count, 0, error)) {
        *mesh = before;
        return false;
    }
    piece->vertices = ARENA_ARRAY(builder->arena, Vertex, vertex_count);
    piece->colors = piece->colors ? ARENA_ARRAY(builder->arena, VertexColor, vertex_count) : NULL;
    piece->indices = ARENA_ARRAY(builder->arena, uint32_t, index_count);
    piece->vertex_count = (int)vertex_count;
    piece->index_count = (int)index_count;
    return true;
}

static void copy_vertex(const Piece *to, int position, const Piece *from, int index)
{
    to->vertices[position] = from->vertices[index];
    if (to->colors && from->colors)
        to->colors[position] = from->colors[index];
}

/// Past the limits, the piece stays smooth.
static void facet(MeshBuilder *builder, Piece *piece)
{
    const Piece shared = *piece;
    if (!resize(builder, piece, shared.index_count, shared.index_count, NULL)) {
        scene_note(
            builder->arena, builder->scene,
            "a mesh with no normals is shaded smoothly, as flat faces would be past the limit on vertices");
        return;
    }
    for (int i = 0; i < piece->index_count; i++) {
        copy_vertex(piece, i, &shared, (int)shared.indices[i]);
        piece->vertices[i].normal = VEC3_ZERO;
        piece->indices[i] = (uint32_t)i;
    }
}

/// Where a triangle's corner goes in a list of indices, if the triangle may have to be wound the other way.
static int wound(int corner, bool reversed)
{
    return reversed ? corner + 2 - 2 * (corner % 3) : corner;
}

static Matrix instance_matrix(const Instances *instances, int index)
{
    Transform position = TRANSFORM_IDENTITY;
    if (instances->translations)
        position.translation = vec3_load(&instances->translations[3 * index]);
    if (instances->rotations)
        position.rotation = quat_normalize(quat_load(&instances->rotations[4 * index]));
    if (instances->scales)
        position.scale = vec3_load(&instances->scales[3 * index]);
    return matrix_from_transform(position);
}

bool mesh_builder_repeat(MeshBuilder *builder, Piece *piece, const Instances *instances, amble_error *error)
{
    const Piece one = *piece;
    const int count = one.index_count > 0 ? instances->count : 0;
    if (!resize(builder, piece, (uint64_t)count * one.vertex_count, (uint64_t)count * one.index_count, error))
        return false;
    for (int instance = 0; instance < count; instance++) {
        const Matrix matrix = instance_matrix(instances, instance);
        const bool mirrored = matrix_determinant(&matrix) < 0;
        const int first = instance * one.vertex_count;
        for (int i = 0; i < one.vertex_count; i++) {
            copy_vertex(piece, first + i, &one, i);
            vertex_transform(&piece->vertices[first + i], &matrix);
        }
        for (int i = 0; i < one.index_count; i++)
            piece->indices[instance * one.index_count + wound(i, mirrored)] =
                (uint32_t)first + one.indices[i];
    }
    return true;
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

bool vertex_add_weight(Vertex *vertex, int joint, float weight)
{
    if (!(weight > 0))
        return true;
    int weakest = 0;
    for (int i = 0; i < 4; i++) {
        if (vertex->weights[i] > 0 && vertex->joints[i] == joint) {
            vertex->weights[i] += weight;
            return true;
        }
        if (vertex->weights[i] < vertex->weights[weakest])
            weakest = i;
    }
    const bool had_room = vertex->weights[weakest] == 0;
    if (weight > vertex->weights[weakest]) {
        vertex->joints[weakest] = (uint16_t)joint;
        vertex->weights[weakest] = weight;
    }
    return had_room;
}

void note_dropped_joints(Arena *arena, Scene *scene)
{
    scene_note(arena, scene, "vertices with more than four joints keep their four strongest");
}

void vertex_normalize_weights(Vertex *vertex)
{
    float *weights = vertex->weights;
    const float sum = weights[0] + weights[1] + weights[2] + weights[3];
    const bool usable = sum > 0 && isfinite(sum);
    for (int i = 0; i < 4; i++)
        weights[i] = usable ? weights[i] / sum : (float)(i == 0);
}

VertexColor *white_colors(Arena *arena, int count)
{
    VertexColor *colors = ARENA_ARRAY(arena, VertexColor, count);
    for (int i = 0; i < count; i++)
        colors[i] = (VertexColor){{1, 1, 1, 1}};
    return colors;
}

static Vec3 unit_normal(Vec3 v, Vec3 fallback)
{
    return isfinite(vec3_dot(v, v)) ? vec3_direction(v, fallback) : fallback;
}

/// Square to a triangle, and twice as long as its area.
static Vec3 triangle_area(const Vertex *vertices, const uint32_t *corners)
{
    const Vec3 origin = vertices[corners[0]].position;
    return vec3_cross(vec3_sub(vertices[corners[1]].position, origin),
                      vec3_sub(vertices[corners[2]].position, origin));
}

/// A vertex with no normal takes the mean of its triangles', weighted by their areas.
static void finish_vertices(const Piece *piece)
{
    Arena scratch = {0};
    Vertex *vertices = piece->vertices;
    Vec3 *sums = ARENA_ARRAY(&scratch, Vec3, piece->vertex_count);
    for (int i = 0; i < piece->index_count; i += 3) {
        const uint32_t *corners = piece->indices + i;
        const Vec3 area = triangle_area(vertices, corners);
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

/// Whether the triangles that a mirror turns are wound against their normals already, as in Amble's exports.
static bool is_wound_for_mirror(const MeshBuilder *builder, const Piece *piece)
{
    double agreement = 0;
    for (int i = 0; i < piece->index_count; i += 3) {
        const Vertex *first = &piece->vertices[piece->indices[i]];
        if (is_mirrored(builder, first))
            agreement += vec3_dot(triangle_area(piece->vertices, piece->indices + i), first->normal);
    }
    return agreement < 0;
}

/// NULL if every vertex is white.
static VertexColor *gather_colors(const MeshBuilder *builder)
{
    const Mesh *mesh = &builder->scene->mesh;
    VertexColor *colors = NULL;
    int first = 0;
    for (int p = 0; p < builder->piece_count; first += builder->pieces[p++].vertex_count) {
        const Piece *piece = &builder->pieces[p];
        for (int i = 0; piece->colors && i < 4 * piece->vertex_count; i++) {
            const float value = clamp(piece->colors[i / 4].channels[i % 4], 0, 1);
            if (value == 1)
                continue;
            if (!colors)
                colors = white_colors(builder->arena, mesh->vertex_count);
            colors[first + i / 4].channels[i % 4] = value;
        }
    }
    return colors;
}

static MeshPart part_of_piece(const Piece *piece, uint32_t first_index)
{
    MeshPart part = {.indices = {first_index, (uint32_t)piece->index_count},
                     .image = piece->image,
                     .material = piece->material};
    for (int i = 0; i < 4; i++)
        part.color[i] = clamp(piece->color[i], 0, 1);
    if (part.material.alpha_mode == AMBLE_ALPHA_OPAQUE)
        part.color[3] = 1;
    return part;
}

void mesh_builder_finish(MeshBuilder *builder)
{
    for (int p = 0; p < builder->piece_count; p++)
        if (builder->pieces[p].is_flat)
            facet(builder, &builder->pieces[p]);
    Mesh *mesh = &builder->scene->mesh;
    mesh->vertices = ARENA_ARRAY(builder->arena, Vertex, mesh->vertex_count);
    mesh->indices = ARENA_ARRAY(builder->arena, uint32_t, mesh->index_count);
    mesh->colors = gather_colors(builder);
    uint32_t first_vertex = 0;
    uint32_t first_index = 0;
    for (int p = 0; p < builder->piece_count; p++) {
        const Piece *piece = &builder->pieces[p];
        finish_vertices(piece);
        memcpy(mesh->vertices + first_vertex, piece->vertices, piece->vertex_count * sizeof(Vertex));
        const bool is_wound = is_wound_for_mirror(builder, piece);
        for (int i = 0; i < piece->index_count; i += 3) {
            const uint32_t *corners = piece->indices + i;
            const bool mirrored = !is_wound && is_mirrored(builder, &piece->vertices[corners[0]]);
            for (int corner = 0; corner < 3; corner++)
                mesh->indices[first_index + i + corner] = first_vertex + corners[wound(corner, mirrored)];
        }
        if (piece->index_count > 0)
            *ARENA_PUSH(builder->arena, mesh->parts, mesh->part_count) = part_of_piece(piece, first_index);
        first_vertex += piece->vertex_count;
        first_index += piece->index_count;
    }
}
