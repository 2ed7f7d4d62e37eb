#include "formats/gltf/material.h"

#include "formats/gltf/buffer.h"
#include "formats/gltf/support.h"

#include <string.h>

typedef struct ImageSlot {
    bool tried;
    int image;
} ImageSlot;

MaterialReader material_reader_start(Gltf *gltf, MeshBuilder *builder)
{
    return (MaterialReader){gltf, builder,
                            ARENA_ARRAY(gltf->arena, ImageSlot, json_array_size(gltf_list(gltf, "images"))),
                            ARENA_ARRAY(gltf->arena, bool, json_array_size(gltf_list(gltf, "materials")))};
}

/// A texture that is merely missing does not stop a character from walking, so it gets only a note.
static bool load_image(MaterialReader *reader, GltfItem item, int *image)
{
    Gltf *gltf = reader->gltf;
    const char *uri = gltf_text(item.json, "uri");
    const char *name = arena_format(gltf->arena, "images[%d]", item.index);
    Bytes bytes = {0};
    if (!uri[0] && !gltf_view(gltf, json_object_get(item.json, "bufferView"), &bytes))
        return false;
    const Lookup lookup =
        uri[0] ? folder_read_uri(gltf->arena, &gltf->folder, uri, &bytes, gltf->error) : LOOKUP_FOUND;
    if (lookup == LOOKUP_MISSING)
        scene_note(gltf->arena, gltf->scene, arena_format(gltf->arena, "texture \"%s\" is missing", uri));
    *image = lookup == LOOKUP_FOUND ? mesh_builder_add_image(reader->builder, bytes, name) : NO_IMAGE;
    return lookup != LOOKUP_REFUSED;
}

/// A texture's image: the PNG or JPEG if it has one, else the WebP, else whichever an extension gives, or
/// NULL.
static const json_t *texture_source(const json_t *texture)
{
    const json_t *source = json_object_get(texture, "source");
    if (!source)
        source = json_object_get(gltf_extension(texture, "EXT_texture_webp"), "source");
    json_t *extensions = json_object_get(texture, "extensions");
    for (void *at = json_object_iter(extensions); at && !source; at = json_object_iter_next(extensions, at))
        source = json_object_get(json_object_iter_value(at), "source");
    return source;
}

static bool read_wrap(const Gltf *gltf, const json_t *sampler, const char *key, uint32_t *wrap)
{
    size_t code = gltf_wrap_code(AMBLE_WRAP_REPEAT);
    if (!gltf_size(gltf, sampler, key, &code))
        return false;
    for (*wrap = AMBLE_WRAP_REPEAT; *wrap <= AMBLE_WRAP_MIRROR; (*wrap)++)
        if (code == (size_t)gltf_wrap_code(*wrap))
            return true;
    return FAIL(gltf->error, "\"%s\" is %zu, which is not a glTF wrap mode", key, code);
}

static bool read_sampler(const Gltf *gltf, const json_t *reference, Material *material)
{
    GltfItem sampler;
    if (!gltf_follow(gltf, reference, "samplers", &sampler))
        return false;
    material->nearest = json_number_value(json_object_get(sampler.json, "magFilter")) == GLTF_FILTER_NEAREST;
    return (read_wrap(gltf, sampler.json, "wrapS", &material->wrap[0]) &&
            read_wrap(gltf, sampler.json, "wrapT", &material->wrap[1])) ||
           gltf_fail_at(gltf, "samplers", sampler.index);
}

static bool read_texture(MaterialReader *reader, const json_t *info, Piece *piece)
{
    const Gltf *gltf = reader->gltf;
    GltfItem texture;
    GltfItem source;
    if (!gltf_follow(gltf, json_object_get(info, "index"), "textures", &texture))
        return false;
    if (!texture_source(texture.json)) {
        scene_note(gltf->arena, gltf->scene, "a texture that names no image is left out");
        return true;
    }
    const json_t *sampler = json_object_get(texture.json, "sampler");
    if (!gltf_follow(gltf, texture_source(texture.json), "images", &source) ||
        (sampler && !read_sampler(gltf, sampler, &piece->material)))
        return gltf_fail_at(gltf, "textures", texture.index);
    ImageSlot *slot = &reader->images[source.index];
    if (!slot->tried && !load_image(reader, source, &slot->image))
        return gltf_fail_at(gltf, "images", source.index);
    slot->tried = true;
    piece->image = slot->image;
    return true;
}

/// The alpha mode, and the sides that are drawn.
static bool read_coverage(const Gltf *gltf, const json_t *json, Material *material)
{
    const char *mode = gltf_text(json, "alphaMode");
    while (mode[0] && strcmp(mode, gltf_alpha_mode_name(material->alpha_mode)) != 0)
        if (material->alpha_mode++ == AMBLE_ALPHA_BLEND)
            return FAIL(gltf->error, "the alphaMode \"%.20s\" is not OPAQUE, MASK or BLEND", mode);
    float cutoff = 0.5f;
    bool double_sided = false;
    if (!gltf_float(gltf, json, "alphaCutoff", &cutoff) ||
        !gltf_flag(gltf, json, "doubleSided", &double_sided))
        return false;
    material->single_sided = !double_sided;
    const float hides_all = 2;
    if (material->alpha_mode == AMBLE_ALPHA_MASK)
        material->alpha_cutoff = clamp(cutoff, 0, hides_all);
    return true;
}

/// VRM's toon shader, which ignores vertex colours. VRM 0 lists shaders apart from the materials.
static bool is_mtoon(const Gltf *gltf, GltfItem material)
{
    const json_t *listed = json_object_get(gltf_extension(gltf->root, "VRM"), "materialProperties");
    return gltf_extension(material.json, "VRMC_materials_mtoon") ||
           (material.json &&
            strcmp(gltf_text(json_array_get(listed, material.index), "shader"), "VRM/MToon") == 0);
}

bool gltf_read_material(MaterialReader *reader, const json_t *primitive, Piece *piece, AttributeUse *use)
{
    const Gltf *gltf = reader->gltf;
    const json_t *reference = json_object_get(primitive, "material");
    GltfItem material = {0};
    if (reference && !gltf_follow(gltf, reference, "materials", &material))
        return false;
    const json_t *glossy = gltf_extension(material.json, "KHR_materials_pbrSpecularGlossiness");
    const json_t *model = glossy ? glossy : json_object_get(material.json, "pbrMetallicRoughness");
    *use = (AttributeUse){json_object_get(model, glossy ? "diffuseTexture" : "baseColorTexture"),
                          !is_mtoon(gltf, material)};
    if (material.json && !reader->noted[material.index]) {
        gltf_note_shading(gltf, material.json);
        reader->noted[material.index] = true;
    }
    return (gltf_floats(gltf, model, glossy ? "diffuseFactor" : "baseColorFactor", 4, piece->color) &&
            read_coverage(gltf, material.json, &piece->material) &&
            (!use->texture || read_texture(reader, use->texture, piece))) ||
           gltf_fail_at(gltf, "materials", material.index);
}
