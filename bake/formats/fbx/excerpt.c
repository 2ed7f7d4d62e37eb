#include "formats/fbx/excerpt.h"

#include "formats/fbx/appearance.h"

#include <stdlib.h>
#include <string.h>

typedef struct Cutter {
    const FbxReader *reader;
    FbxExcerpt *excerpt;
    FbxRecord objects;
    FbxRecord connections;
    bool *is_copied; ///< For each object.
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

static void set_values(const Cutter *cutter, FbxRecord *record, const FbxValue values[3])
{
    record->values = ARENA_COPY(cutter->reader->scratch, FbxValue, values, 3);
    record->value_count = 3;
    record->stored = (Bytes){0};
}

/// False if it was there already.
static bool copy_object(Cutter *cutter, const FbxObject *object)
{
    const int index = fbx_index(cutter->reader, object);
    if (cutter->is_copied[index])
        return false;
    cutter->is_copied[index] = true;
    FbxRecord record = *object->record;
    const bool is_model = fbx_object_is(object, "Model", NULL);
    if (is_model || fbx_object_is(object, "Geometry", NULL)) {
        const Bytes name = text_bytes(arena_format(cutter->reader->scratch, "%d", index));
        set_values(cutter, &record, (FbxValue[]){id_value(object->id), string_value(name), string_value(object->subtype)});
        record.has_scope = true;
        record.child_count = is_model ? 0 : record.child_count;
    }
    append(cutter, &cutter->objects, &record);
    return true;
}

static void note(const Cutter *cutter, const char *text)
{
    scene_note(cutter->reader->arena, cutter->reader->scene, text);
}

static bool is_deformer(const FbxObject *object, const char *subtype)
{
    return fbx_object_is(object, "Deformer", subtype);
}

/// Whether the look of a mesh depends on a source of one of its parts.
static bool is_needed(const Cutter *cutter, const FbxObject *target, const FbxObject *source)
{
    if (is_deformer(source, "Skin"))
        return source == fbx_source(target, "Deformer", "Skin");
    if (is_deformer(source, "Cluster") && !fbx_source(source, "Model", NULL)) {
        note(cutter, "a skin is bound to bones that the file lacks, which are left out; export the skeleton too");
        return false;
    }
    if (fbx_object_is(source, "Geometry", "Shape"))
        return cutter->excerpt->shape_weights[fbx_index(cutter->reader, source)] != 0;
    if (is_deformer(target, "BlendShapeChannel") && fbx_source(source, "AnimationCurve", NULL))
        note(cutter, "blend shapes stay at their default weights: their animation is left out");
    static const char *const kinds[] = {"Geometry", "Deformer", "Material", "Texture", "LayeredTexture", "Video"};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++)
        if (fbx_object_is(source, kinds[i], NULL))
            return true;
    return is_deformer(target, "Cluster") && fbx_object_is(source, "Model", NULL);
}

/// Copies what an object is made from. A skin's bones are copied alone.
static void copy_sources(Cutter *cutter, const FbxObject *target, int depth)
{
    for (int i = 0; i < target->source_count && depth < FBX_MAX_DEPTH; i++) {
        const FbxObject *source = target->sources[i].source;
        if (!is_needed(cutter, target, source))
            continue;
        append(cutter, &cutter->connections, target->sources[i].record);
        if (copy_object(cutter, source) && !fbx_object_is(source, "Model", NULL))
            copy_sources(cutter, source, depth + 1);
    }
}

static void copy_model(Cutter *cutter, const FbxObject *model)
{
    FbxRecord to_root = {.name = text_bytes("C")};
    set_values(cutter, &to_root, (FbxValue[]){string_value(text_bytes("OO")), id_value(model->id), id_value(0)});
    append(cutter, &cutter->connections, &to_root);
    copy_object(cutter, model);
    copy_sources(cutter, model, 0);
}

bool fbx_excerpt_make(const FbxReader *reader, FbxExcerpt *excerpt)
{
    const FbxDocument *document = &reader->document;
    *excerpt = (FbxExcerpt){0};
    if (!fbx_shape_weights(reader, &excerpt->shape_weights))
        return false;
    Cutter cutter = {.reader = reader,
                     .excerpt = excerpt,
                     .objects = {.name = text_bytes("Objects"), .has_scope = true},
                     .connections = {.name = text_bytes("Connections"), .has_scope = true},
                     .is_copied = ARENA_ARRAY(reader->scratch, bool, document->object_count)};
    const bool *shown = fbx_shown_meshes(reader);
    for (int node = 0; node < reader->scene->node_count; node++)
        if (shown[node])
            copy_model(&cutter, reader->models[node]);
    if (cutter.objects.child_count == 0)
        return true;
    FbxRecord root = {0};
    append(&cutter, &root, fbx_child(&document->file.root, "FBXHeaderExtension"));
    append(&cutter, &root, fbx_child(&document->file.root, "Definitions"));
    append(&cutter, &root, &cutter.objects);
    append(&cutter, &root, &cutter.connections);
    excerpt->file = fbx_file_write(reader->scratch, &document->file, &root);
    return excerpt->file.size > 0 || FAIL(reader->error, "there is too little memory for its meshes");
}

const FbxObject *fbx_excerpt_object(const FbxReader *reader, const char *name)
{
    const long index = strtol(name, NULL, 10);
    return index > 0 && index < reader->document.object_count ? &reader->document.objects[index] : NULL;
}
