#include "formats/fbx/material.h"

#include <string.h>

static const char *base_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;
    return path;
}

static bool find_embedded(const FbxMaterials *reader, const char *name, Bytes *bytes)
{
    for (unsigned i = 0; i < reader->source->mNumTextures; i++) {
        const struct aiTexture *texture = reader->source->mTextures[i];
        // A height of 0 means that the width counts the bytes of an image file.
        if (texture->mHeight == 0 && strcmp(base_name(texture->mFilename.data), base_name(name)) == 0) {
            *bytes = (Bytes){ARENA_COPY(reader->fbx->arena, unsigned char, texture->pcData, texture->mWidth),
                             texture->mWidth};
            return true;
        }
    }
    return false;
}

/// FBX names a texture by its path on the artist's machine, so the usual folders near the model are tried
/// too, and one that cannot be had is only noted.
static int load_image(FbxMaterials *reader, const char *name)
{
    const FbxReader *fbx = reader->fbx;
    Arena *arena = fbx->arena;
    const char *base = base_name(name);
    const char *candidates[] = {name, base, arena_format(arena, "%s.fbm/%s", fbx->scene->stem, base),
                                arena_format(arena, "textures/%s", base),
                                arena_format(arena, "Textures/%s", base)};
    const char *label = arena_format(arena, "\"%s\"", name);
    Bytes bytes;
    if (find_embedded(reader, name, &bytes))
        return mesh_builder_add_image(reader->builder, bytes, label);
    const char *note = arena_format(arena, "texture %s is missing", label);
    for (size_t i = 0; *base && i < sizeof candidates / sizeof candidates[0]; i++) {
        amble_error cause;
        const Lookup lookup = folder_read_file(arena, &reader->folder, candidates[i], &bytes, &cause);
        if (lookup == LOOKUP_FOUND)
            return mesh_builder_add_image(reader->builder, bytes, label);
        if (lookup == LOOKUP_REFUSED)
            note = arena_format(arena, "texture %s is left out: %s", label, cause.message);
    }
    scene_note(arena, fbx->scene, note);
    return NO_IMAGE;
}

/// A mesh's material. Assimp gives every mesh one, if need be a default.
static const struct aiMaterial *material_of(const FbxMaterials *reader, const struct aiMesh *mesh)
{
    return reader->source->mMaterials[mesh->mMaterialIndex];
}

/// Older shaders have a diffuse texture, and physically based ones a base colour.
static enum aiTextureType color_texture(const struct aiMaterial *material)
{
    return aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE
                                                                          : aiTextureType_BASE_COLOR;
}

void fbx_read_uvs(const FbxMaterials *reader, const struct aiMesh *mesh, Vertex *vertices)
{
    const struct aiMaterial *material = material_of(reader, mesh);
    int set = 0;
    struct aiUVTransform transform = {.mScaling = {1, 1}};
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(color_texture(material), 0), &set, NULL);
    aiGetMaterialUVTransform(material, AI_MATKEY_UVTRANSFORM(color_texture(material), 0), &transform);
    const struct aiVector3D *uvs =
        mesh->mTextureCoords[int_clamp(set, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1)];
    for (unsigned i = 0; uvs && i < mesh->mNumVertices; i++) {
        vertices[i].uv[0] = uvs[i].x * transform.mScaling.x + transform.mTranslation.x;
        vertices[i].uv[1] = 1 - (uvs[i].y * transform.mScaling.y + transform.mTranslation.y);
    }
}

/// In FBX a texture replaces the colour, where in glTF it multiplies it.
static void read_color(FbxMaterials *reader, const struct aiMaterial *material, Piece *piece)
{
    struct aiString path;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(color_texture(material), 0), &path) ==
        aiReturn_SUCCESS) {
        if (!json_object_get(reader->images, path.data))
            json_object_set_new_nocheck(reader->images, path.data,
                                        json_integer(load_image(reader, path.data)));
        piece->image = (int)json_integer_value(json_object_get(reader->images, path.data));
    }
    struct aiColor4D color;
    if (piece->image == NO_IMAGE &&
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS)
        vec3_store(piece->color, vec3(color.r, color.g, color.b));
}

/// A texture on a material's transparency cuts out shapes such as hair. An opacity of 0 is passed over, as
/// some exporters write it for solid materials.
static void read_alpha(const struct aiMaterial *material, Piece *piece)
{
    ai_real opacity = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    if (piece->image != NO_IMAGE && aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0) {
        piece->material = (Material){.alpha_mode = AMBLE_ALPHA_MASK, .alpha_cutoff = 0.5f};
    } else if (opacity > 0 && opacity < 1) {
        piece->material.alpha_mode = AMBLE_ALPHA_BLEND;
        piece->color[3] = opacity;
    }
}

static void note_colors(const FbxReader *fbx, const struct aiMesh *mesh)
{
    const struct aiColor4D *colors = mesh->mColors[0];
    bool any = false;
    for (unsigned i = 0; colors && i < mesh->mNumVertices; i++)
        any |= colors[i].r < 1 || colors[i].g < 1 || colors[i].b < 1;
    if (any)
        scene_note(
            fbx->arena, fbx->scene,
            "vertex colours are left out, as FBX does not say if they show; export it as glTF to keep them");
}

static void note_other_maps(const FbxReader *fbx, const struct aiMaterial *material)
{
    for (enum aiTextureType type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++) {
        const unsigned read_count = type == color_texture(material) || type == aiTextureType_OPACITY;
        if (aiGetMaterialTextureCount(material, type) > read_count)
            scene_note(fbx->arena, fbx->scene,
                       "textures other than a material's colour, such as normal maps, are left out");
    }
}

void fbx_read_material(FbxMaterials *reader, const struct aiMesh *mesh, Piece *piece)
{
    const struct aiMaterial *material = material_of(reader, mesh);
    read_color(reader, material, piece);
    read_alpha(material, piece);
    note_colors(reader->fbx, mesh);
    note_other_maps(reader->fbx, material);
}
