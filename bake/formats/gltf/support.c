#include "formats/gltf/support.h"

#include "base/memory.h"

#include <string.h>

static bool is_read(const char *extension)
{
    static const char *const NAMES[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "EXT_texture_webp",
        "KHR_animation_pointer",
        "KHR_draco_mesh_compression",
        "KHR_mesh_quantization",
        "KHR_node_visibility",
        "KHR_texture_transform",
        "VRM",
        "VRMC_node_constraint",
        "VRMC_springBone",
        "VRMC_vrm",
        "VRMC_vrm_animation",
    };
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(extension, NAMES[i]) == 0)
            return true;
    return false;
}

/// An extension is named for its vendor and then its subject, as KHR_materials_sheen is.
static bool has_subject(const char *extension, const char *subject)
{
    const char *after_vendor = strchr(extension, '_');
    return after_vendor && strncmp(after_vendor + 1, subject, strlen(subject)) == 0;
}

/// Whether an extension changes only shading, secondary motion or metadata.
static bool is_cosmetic(const char *extension)
{
    static const char *const SUBJECTS[] = {"materials_",  "texture_",   "lights_", "packing_",
                                           "techniques_", "springBone", "xmp"};
    for (int i = 0; i < COUNT_OF(SUBJECTS); i++)
        if (has_subject(extension, SUBJECTS[i]))
            return true;
    return false;
}

bool gltf_check_extensions(const Gltf *gltf)
{
    const json_t *required = gltf_list(gltf, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_read(name) && !is_cosmetic(name))
            return FAIL(gltf->error,
                        "it requires the extension %.80s, which is not supported; export it without", name);
    }
    return true;
}

static void note_if(const Gltf *gltf, bool is_present, const char *things)
{
    if (is_present)
        scene_note(gltf->arena, gltf->scene, arena_format(gltf->arena, "%s are left out", things));
}

/// Materials, textures and spring bones have notes of their own, which are given only where they are used.
static void note_extensions(const Gltf *gltf, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && !is_read(name) && !has_subject(name, "materials_") && !has_subject(name, "texture_") &&
            !has_subject(name, "springBone"))
            scene_note(gltf->arena, gltf->scene,
                       arena_format(gltf->arena, "the extension %.80s is left out", name));
    }
}

static json_t *member_of(const json_t *object, const char *outer, const char *inner)
{
    return json_object_get(json_object_get(object, outer), inner);
}

/// Exporters list every preset expression, whether or not it moves anything.
static bool expression_is_bound(const json_t *expression)
{
    static const char *const KEYS[] = {"binds", "materialValues", "morphTargetBinds", "materialColorBinds",
                                       "textureTransformBinds"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (json_array_size(json_object_get(expression, KEYS[i])) > 0)
            return true;
    return json_object_get(expression, "node") != NULL;
}

/// VRM 0 has a list of them, and VRM 1 and VRMA have objects.
static bool any_expression_is_bound(json_t *expressions)
{
    for (size_t i = 0; i < json_array_size(expressions); i++)
        if (expression_is_bound(json_array_get(expressions, i)))
            return true;
    for (void *at = json_object_iter(expressions); at; at = json_object_iter_next(expressions, at))
        if (expression_is_bound(json_object_iter_value(at)))
            return true;
    return false;
}

/// "Auto" and "both" are the defaults, which exporters write out for every mesh.
static bool any_mesh_is_for_one_view(const json_t *annotations)
{
    for (size_t i = 0; i < json_array_size(annotations); i++) {
        const json_t *annotation = json_array_get(annotations, i);
        if (strstr(gltf_text(annotation, "type"), "Only") ||
            strstr(gltf_text(annotation, "firstPersonFlag"), "Only"))
            return true;
    }
    return false;
}

static void note_vrm(const Gltf *gltf, const json_t *vrm)
{
    note_if(gltf,
            any_expression_is_bound(member_of(vrm, "blendShapeMaster", "blendShapeGroups")) ||
                any_expression_is_bound(member_of(vrm, "expressions", "preset")) ||
                any_expression_is_bound(member_of(vrm, "expressions", "custom")),
            "expressions");
    // A character's eye bones are read. Eyes that are turned by expressions, and an animation's gaze, are
    // not.
    note_if(gltf,
            (json_object_get(vrm, "lookAt") || member_of(vrm, "firstPerson", "lookAtTypeName")) &&
                !(gltf->scene->eyes && gltf->scene->eyes->joint != NO_JOINT),
            "eye movements (lookAt)");
    note_if(gltf, any_mesh_is_for_one_view(member_of(vrm, "firstPerson", "meshAnnotations")),
            "first-person mesh annotations");
    const json_t *materials = json_object_get(vrm, "materialProperties");
    for (size_t i = 0; i < json_array_size(materials); i++)
        note_if(gltf, strncmp(gltf_text(json_array_get(materials, i), "shader"), "VRM/", 4) == 0,
                "VRM 0's toon and unlit shaders");
}

void gltf_note_omissions(const Gltf *gltf)
{
    note_extensions(gltf, gltf_list(gltf, "extensionsUsed"));
    note_extensions(gltf, gltf_list(gltf, "extensionsRequired"));
    note_if(gltf, json_array_size(gltf_list(gltf, "cameras")) > 0, "cameras");
    note_vrm(gltf, gltf_extension(gltf->root, "VRM"));
    note_vrm(gltf, gltf_extension(gltf->root, "VRMC_vrm"));
    note_vrm(gltf, gltf_extension(gltf->root, "VRMC_vrm_animation"));
}

static bool emits(const json_t *material)
{
    const json_t *factor = json_object_get(material, "emissiveFactor");
    for (size_t i = 0; i < 3; i++)
        if (json_number_value(json_array_get(factor, i)) > 0)
            return true;
    return false;
}

void gltf_note_shading(const Gltf *gltf, const json_t *material)
{
    const json_t *model = json_object_get(material, "pbrMetallicRoughness");
    note_if(gltf, json_object_get(material, "normalTexture"), "normal maps");
    note_if(gltf, json_object_get(material, "occlusionTexture"), "occlusion maps");
    note_if(gltf, emits(material), "emissive colours and maps");
    note_if(gltf,
            json_object_get(model, "metallicRoughnessTexture") ||
                json_number_value(json_object_get(model, "metallicFactor")) > 0,
            "metalness and roughness");
    json_t *extensions = json_object_get(material, "extensions");
    for (void *at = json_object_iter(extensions); at; at = json_object_iter_next(extensions, at))
        scene_note(gltf->arena, gltf->scene,
                   arena_format(gltf->arena, "the shading of %.80s is left out", json_object_iter_key(at)));
}
