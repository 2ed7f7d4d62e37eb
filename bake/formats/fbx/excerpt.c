#include "formats/fbx/excerpt.h"

#include "formats/fbx/blend_shapes.h"
#include "formats/fbx/visibility.h"

#include <stdlib.h>
#include <string.h>

typedef struct Cutter {
    const FbxReader *reader;
    FbxRecord objects;
    FbxRecord connections;
    int *ids;                 ///< For each object, the ID of its latest copy, or 0.
    int64_t repeated_corners; ///< The polygon corners in all geometries that were copied again.
} Cutter;

static Bytes text_bytes(const char *text)
{
    return (Bytes){(const unsigned char *)text, strlen(text)};
}

static FbxValue string_value(Bytes bytes)
{
    return (FbxValue){.kind = FBX_STRING, .bytes = bytes};
}

static FbxValue id_value(int64_t id)
{
    return (FbxValue){.kind = FBX_INTEGER, .integer = id};
}

static void append(const Cutter *cutter, FbxRecord *list, const FbxRecord *record)
{
    if (record)
        *ARENA_PUSH(cutter->reader->scratch, list->children, list->child_count) = *record;
}

static void set_values(const Cutter *cutter, FbxRecord *record, const FbxValue *values, int count)
{
    record->values = ARENA_COPY(cutter->reader->scratch, FbxValue, values, count);
    record->value_count = count;
    record->stored = (Bytes){0};
}

static bool apply_shapes(const Cutter *cutter, const FbxObject *geometry, FbxRecord *record)
{
    const FbxReader *reader = cutter->reader;
    FbxArray vertices;
    if (!fbx_shaped_vertices(reader, geometry, &vertices))
        return false;
    if (vertices.count > 0) {
        const ptrdiff_t child = fbx_child(record, "Vertices") - record->children;
        record->children = ARENA_COPY(reader->scratch, FbxRecord, record->children, record->child_count);
        set_values(cutter, &record->children[child], &(FbxValue){.kind = FBX_NUMBERS, .numbers = vertices},
                   1);
    }
    return true;
}

static int id_of(const Cutter *cutter, const FbxObject *object)
{
    return cutter->ids[fbx_index(cutter->reader, object)];
}

static bool copy_object(Cutter *cutter, const FbxObject *object)
{
    const int index = fbx_index(cutter->reader, object);
    FbxRecord *record =
        ARENA_PUSH(cutter->reader->scratch, cutter->objects.children, cutter->objects.child_count);
    *record =
        fbx_object_is(object, "Model", NULL) ? (FbxRecord){.name = object->record->name} : *object->record;
    record->has_scope = true;
    cutter->ids[index] = cutter->objects.child_count;
    const Bytes name = text_bytes(arena_format(cutter->reader->scratch, "%d", index));
    set_values(cutter, record,
               (FbxValue[]){id_value(cutter->ids[index]), string_value(name), string_value(object->subtype)},
               3);
    return !fbx_object_is(object, "Geometry", NULL) || apply_shapes(cutter, object, record);
}

static void connect(Cutter *cutter, const FbxObject *source, const FbxObject *target, Bytes property)
{
    const FbxValue values[] = {string_value(text_bytes(property.size ? "OP" : "OO")),
                               id_value(id_of(cutter, source)), id_value(id_of(cutter, target)),
                               string_value(property)};
    FbxRecord record = {.name = text_bytes("C")};
    set_values(cutter, &record, values, property.size ? 4 : 3);
    append(cutter, &cutter->connections, &record);
}

/// Whether assimp needs a source of a mesh's node, or of one of the mesh's parts.
static bool is_needed(const Cutter *cutter, const FbxObject *target, const FbxObject *source)
{
    const FbxReader *reader = cutter->reader;
    if (fbx_object_is(source, "Deformer", "Skin")) {
        if (fbx_is(fbx_string(fbx_child(source->record, "SkinningType"), 0), "DualQuaternion"))
            scene_note(reader->arena, reader->scene, "a dual quaternion skin is blended linearly");
        return source == fbx_source(target, "Deformer", "Skin");
    }
    if (fbx_object_is(source, "Deformer", "Cluster")) {
        const bool has_bone = fbx_source(source, "Model", NULL);
        if (!has_bone)
            scene_note(
                reader->arena, reader->scene,
                "a skin's weights for bones that the file lacks are left out; export the skeleton too");
        return has_bone;
    }
    if (fbx_object_is(source, "Model", NULL))
        return fbx_object_is(target, "Deformer", "Cluster");
    return fbx_object_is(source, "Geometry", "Mesh") || fbx_object_is(source, "Material", NULL) ||
           fbx_object_is(source, "Texture", NULL) || fbx_object_is(source, "LayeredTexture", NULL) ||
           fbx_object_is(source, "Video", NULL);
}

/// Copies all that an object is made from. A skin's bones are copied alone.
static bool copy_sources(Cutter *cutter, const FbxObject *target, int depth)
{
    for (int i = 0; i < target->source_count && depth < FBX_MAX_DEPTH; i++) {
        const FbxObject *source = target->sources[i].source;
        if (!is_needed(cutter, target, source))
            continue;
        if (id_of(cutter, source) == 0 &&
            !(copy_object(cutter, source) &&
              (fbx_object_is(source, "Model", NULL) || copy_sources(cutter, source, depth + 1))))
            return false;
        connect(cutter, source, target, target->sources[i].property);
    }
    return true;
}

/// Assimp would give all the instances of a geometry the first one's materials, so each gets its own copy.
static bool forget_geometry(Cutter *cutter, const FbxObject *geometry)
{
    const FbxReader *reader = cutter->reader;
    Arena scratch = {0};
    FbxArray corners;
    const bool good = fbx_array(&scratch, &reader->document.file, geometry->record, "PolygonVertexIndex",
                                &corners, reader->error);
    arena_free(&scratch);
    cutter->ids[fbx_index(reader, geometry)] = 0;
    cutter->repeated_corners += corners.count;
    return good && (cutter->repeated_corners <= MAX_INDICES ||
                    FAIL(reader->error, "its instances are past the limit of %d triangles; simplify it",
                         MAX_INDICES / 3));
}

static bool copy_mesh(Cutter *cutter, const FbxObject *model)
{
    const FbxObject *geometry = fbx_source(model, "Geometry", "Mesh");
    if ((id_of(cutter, geometry) != 0 && !forget_geometry(cutter, geometry)) ||
        (id_of(cutter, model) == 0 && !copy_object(cutter, model)))
        return false;
    connect(cutter, model, cutter->reader->document.objects, text_bytes(""));
    return copy_sources(cutter, model, 0);
}

/// The defaults of the file's materials.
static FbxRecord material_definitions(const Cutter *cutter)
{
    const FbxRecord *all = fbx_child(&cutter->reader->document.file.root, "Definitions");
    FbxRecord definitions = {.name = text_bytes("Definitions"), .has_scope = true};
    for (int i = 0; all && i < all->child_count; i++)
        if (fbx_is(fbx_string(&all->children[i], 0), "Material"))
            append(cutter, &definitions, &all->children[i]);
    return definitions;
}

bool fbx_excerpt_make(const FbxReader *reader, Bytes *excerpt)
{
    const FbxDocument *document = &reader->document;
    *excerpt = (Bytes){0};
    Cutter cutter = {.reader = reader,
                     .objects = {.name = text_bytes("Objects"), .has_scope = true},
                     .connections = {.name = text_bytes("Connections"), .has_scope = true},
                     .ids = ARENA_ARRAY(reader->scratch, int, document->object_count)};
    const bool *visible = fbx_visible_meshes(reader);
    for (int node = 0; node < reader->scene->node_count; node++) {
        if (!visible[node])
            continue;
        if (!copy_mesh(&cutter, reader->models[node]))
            return FAIL_AT(reader->error, "mesh \"%.60s\"", reader->scene->nodes[node].name);
    }
    if (cutter.objects.child_count == 0)
        return true;
    const FbxRecord definitions = material_definitions(&cutter);
    FbxRecord root = {0};
    append(&cutter, &root, fbx_child(&document->file.root, "FBXHeaderExtension"));
    append(&cutter, &root, &definitions);
    append(&cutter, &root, &cutter.objects);
    append(&cutter, &root, &cutter.connections);
    *excerpt = fbx_file_write(reader->scratch, &document->file, &root);
    return excerpt->size > 0 || FAIL(reader->error, "there is too little memory for its meshes");
}

const FbxObject *fbx_excerpt_object(const FbxReader *reader, const char *name)
{
    const long index = strtol(name, NULL, 10);
    return index > 0 && index < reader->document.object_count ? &reader->document.objects[index] : NULL;
}
