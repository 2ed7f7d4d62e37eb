// The meshes and skins of an FBX file, from what assimp makes of an excerpt of it.
#include "core/support/geometry.h"
#include "formats/fbx/excerpt.h"
#include "formats/fbx/material.h"

#include <string.h>

typedef struct MeshReader {
    const FbxReader *fbx;
    const struct aiScene *source;
    MeshBuilder builder;
    FbxMaterials materials;
} MeshReader;

static void read_corners(const struct aiMesh *mesh, const Matrix *geometry, Vertex *corners)
{
    const Matrix inverse = matrix_inverse(geometry); // A normal goes by its transpose.
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiVector3D position = mesh->mVertices[i];
        corners[i].position = matrix_point(geometry, vec3(position.x, position.y, position.z));
        if (mesh->mNormals) {
            const Vec3 normal = {mesh->mNormals[i].x, mesh->mNormals[i].y, mesh->mNormals[i].z};
            corners[i].normal = vec3(vec3_dot(matrix_column(&inverse, 0), normal),
                                     vec3_dot(matrix_column(&inverse, 1), normal),
                                     vec3_dot(matrix_column(&inverse, 2), normal));
        }
    }
}

/// Meshes that were bound together share their skin joints.
static bool find_joint(MeshReader *reader, int node, Matrix inverse_bind, int *joint)
{
    const Mesh *mesh = &reader->fbx->scene->mesh;
    const SkinJoint wanted = {(uint32_t)node, inverse_bind};
    for (*joint = 0; *joint < mesh->skin_count; ++*joint)
        if (memcmp((const char *)&mesh->skin[*joint], (const char *)&wanted, sizeof wanted) == 0)
            return true;
    return mesh_builder_add_joint(&reader->builder, node, inverse_bind, reader->fbx->error);
}

/// A skin has a cluster for each bone, whose "Transform" leads from the mesh's node to the bone, as they were
/// when it was bound.
static bool read_inverse_bind(const FbxReader *fbx, int node, const FbxObject *bone, Matrix *inverse_bind)
{
    const FbxObject *skin = fbx_source(fbx_source(fbx->models[node], "Geometry", "Mesh"), "Deformer", "Skin");
    FbxArray numbers = {0};
    for (int i = 0; bone && skin && i < skin->source_count && numbers.count == 0; i++) {
        const FbxObject *cluster = skin->sources[i].source;
        if (fbx_source(cluster, "Model", NULL) == bone &&
            !fbx_array(fbx->scratch, &fbx->document.file, cluster->record, "Transform", &numbers, fbx->error))
            return false;
    }
    if (numbers.count != 16)
        return FAIL(fbx->error, "its skin has no bind matrix for a bone; export it again");
    Vec3 columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = vec3(fbx_float(numbers.numbers[4 * i]), fbx_float(numbers.numbers[4 * i + 1]),
                          fbx_float(numbers.numbers[4 * i + 2]));
    *inverse_bind = matrix_from_columns(columns[0], columns[1], columns[2], columns[3]);
    return vec3_is_finite(matrix_point(inverse_bind, VEC3_ONE)) ||
           FAIL(fbx->error, "a bind matrix of its skin is not finite; export it again");
}

static bool read_weights(MeshReader *reader, const struct aiMesh *mesh, int node, Vertex *corners)
{
    bool all_kept = true;
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const FbxObject *model = fbx_excerpt_object(reader->fbx, bone->mName.data);
        Matrix inverse_bind;
        int joint;
        if (!read_inverse_bind(reader->fbx, node, model, &inverse_bind) ||
            !find_joint(reader, model->node, inverse_bind, &joint))
            return false;
        for (unsigned i = 0; i < bone->mNumWeights; i++)
            if (bone->mWeights[i].mVertexId < mesh->mNumVertices)
                all_kept &= vertex_add_weight(&corners[bone->mWeights[i].mVertexId], joint,
                                              bone->mWeights[i].mWeight);
    }
    if (!all_kept)
        note_dropped_joints(reader->fbx->arena, reader->fbx->scene);
    // A vertex that no bone pulls stays with the mesh's own node.
    int own_joint = NO_JOINT;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (corners[i].weights[0] > 0)
            continue;
        if (own_joint == NO_JOINT && !find_joint(reader, node, MATRIX_IDENTITY, &own_joint))
            return false;
        vertex_add_weight(&corners[i], own_joint, 1);
    }
    return true;
}

/// Assimp gives each corner of each face a vertex of its own. This moves the distinct ones to the front, says
/// where each went, and counts them.
static size_t weld(Arena *scratch, Vertex *corners, size_t count, uint32_t *positions)
{
    const size_t slot_count = 2 * count + 1;
    // A vertex's index plus one, or 0 if empty.
    uint32_t *slots = ARENA_ARRAY(scratch, uint32_t, slot_count);
    uint32_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *bytes = (const unsigned char *)&corners[i];
        size_t slot = 0;
        for (size_t byte = 0; byte < sizeof(Vertex); byte++)
            slot = slot * 131 + bytes[byte];
        slot %= slot_count;
        while (slots[slot] && memcmp((const char *)&corners[slots[slot] - 1], bytes, sizeof(Vertex)) != 0)
            slot = (slot + 1) % slot_count;
        if (!slots[slot]) {
            corners[distinct] = corners[i];
            slots[slot] = ++distinct;
        }
        positions[i] = slots[slot] - 1;
    }
    return distinct;
}

static bool is_triangle(const struct aiMesh *mesh, const struct aiFace *face)
{
    return face->mNumIndices == 3 && face->mIndices[0] < mesh->mNumVertices &&
           face->mIndices[1] < mesh->mNumVertices && face->mIndices[2] < mesh->mNumVertices;
}

static bool read_piece(MeshReader *reader, Arena *scratch, const struct aiMesh *mesh, int node)
{
    const FbxReader *fbx = reader->fbx;
    const Matrix geometry = fbx_geometric_transform(&fbx->models[node]->properties);
    const bool is_mirrored = matrix_determinant(&geometry) < 0;
    Vertex *corners = ARENA_ARRAY(scratch, Vertex, mesh->mNumVertices);
    uint32_t *positions = ARENA_ARRAY(scratch, uint32_t, mesh->mNumVertices);
    read_corners(mesh, &geometry, corners);
    fbx_read_uvs(&reader->materials, mesh, corners);
    if (!read_weights(reader, mesh, node, corners))
        return false;
    const size_t vertex_count = weld(scratch, corners, mesh->mNumVertices, positions);
    size_t triangle_count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        triangle_count += is_triangle(mesh, &mesh->mFaces[i]);
    Piece *piece = mesh_builder_add_piece(&reader->builder, vertex_count, 3 * triangle_count, fbx->error);
    if (!piece)
        return false;
    memcpy(piece->vertices, corners, vertex_count * sizeof(Vertex));
    uint32_t *index = piece->indices;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        for (int corner = 0; corner < 3 && is_triangle(mesh, &mesh->mFaces[i]); corner++)
            *index++ = positions[mesh->mFaces[i].mIndices[is_mirrored ? 2 - corner : corner]];
    fbx_read_material(&reader->materials, mesh, piece);
    return true;
}

/// Reads either the skinned meshes or the rigid ones.
static bool read_pieces(MeshReader *reader, bool skinned)
{
    const FbxReader *fbx = reader->fbx;
    const struct aiNode *root = reader->source->mRootNode;
    for (unsigned child = 0; child < root->mNumChildren; child++) {
        const struct aiNode *source = root->mChildren[child];
        const FbxObject *model = fbx_excerpt_object(fbx, source->mName.data);
        if (model && source->mNumMeshes == 0)
            scene_note(
                fbx->arena, fbx->scene,
                arena_format(fbx->arena,
                             "the mesh \"%s\" is left out: it has no faces, or none that assimp can read",
                             fbx->scene->nodes[model->node].name));
        for (unsigned i = 0; model && i < source->mNumMeshes; i++) {
            const struct aiMesh *mesh = reader->source->mMeshes[source->mMeshes[i]];
            Arena scratch = {0};
            const bool good =
                (mesh->mNumBones > 0) != skinned || read_piece(reader, &scratch, mesh, model->node);
            arena_free(&scratch);
            if (!good)
                return FAIL_AT(fbx->error, "mesh \"%.60s\"", fbx->scene->nodes[model->node].name);
        }
    }
    return true;
}

bool fbx_read_mesh(FbxReader *fbx, const ReadOptions *options)
{
    Bytes excerpt;
    if (!fbx_excerpt_make(fbx, &excerpt))
        return false;
    if (excerpt.size == 0)
        return true;
    const struct aiScene *source = assimp_import_fbx(excerpt, fbx->error);
    if (!source)
        return false;
    const Folder folder = {.model_path = fbx->scene->path,
                           .allow_outside_files = options->allow_outside_files};
    MeshReader reader = {.fbx = fbx, .source = source, .builder = mesh_builder_start(fbx->arena, fbx->scene)};
    reader.materials = (FbxMaterials){fbx, source, folder, &reader.builder, json_object()};
    const bool good = read_pieces(&reader, true) && read_pieces(&reader, false);
    if (good)
        mesh_builder_finish(&reader.builder);
    json_decref(reader.materials.images);
    aiReleaseImport(source);
    return good;
}
