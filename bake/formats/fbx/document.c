#include "formats/fbx/document.h"

#include "formats/io/encoding.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static int compare_bytes(Bytes a, Bytes b)
{
    return a.size != b.size ? (a.size > b.size) - (a.size < b.size) : memcmp(a.data, b.data, a.size);
}

static int compare_name_to_property(const void *name, const void *property)
{
    return compare_bytes(*(const Bytes *)name, fbx_string(*(const FbxRecord *const *)property, 0));
}

/// Orders properties by name, and then as in the file.
static int compare_properties(const void *a, const void *b)
{
    const FbxRecord *first = *(const FbxRecord *const *)a;
    const FbxRecord *second = *(const FbxRecord *const *)b;
    const int order = compare_bytes(fbx_string(first, 0), fbx_string(second, 0));
    return order ? order : (first > second) - (first < second);
}

/// Of properties that repeat, the last counts.
static FbxProperties read_properties(Arena *arena, const FbxRecord *owner)
{
    const FbxRecord *list = fbx_child(owner, "Properties70");
    if (!list)
        return (FbxProperties){0};
    const FbxRecord **records = ARENA_ARRAY(arena, const FbxRecord *, list->child_count);
    for (int i = 0; i < list->child_count; i++)
        records[i] = &list->children[i];
    qsort(records, list->child_count, sizeof(const FbxRecord *), compare_properties);
    int count = 0;
    for (int i = 0; i < list->child_count; i++) {
        count -= i > 0 && compare_bytes(fbx_string(records[count - 1], 0), fbx_string(records[i], 0)) == 0;
        records[count++] = records[i];
    }
    return (FbxProperties){records, count, NULL};
}

const FbxRecord *fbx_property(const FbxProperties *properties, const char *name)
{
    const Bytes wanted = {(const unsigned char *)name, strlen(name)};
    for (; properties; properties = properties->defaults) {
        const FbxRecord **found = properties->count
                                      ? bsearch(&wanted, properties->records, properties->count,
                                                sizeof(const FbxRecord *), compare_name_to_property)
                                      : NULL;
        if (found)
            return *found;
    }
    return NULL;
}

double fbx_property_number(const FbxProperties *properties, const char *name, double fallback)
{
    return fbx_number(fbx_property(properties, name), FBX_PROPERTY_VALUE, fallback);
}

float fbx_float(double number)
{
    return fabs(number) <= FLT_MAX ? (float)number : NAN;
}

Vec3 fbx_property_vector(const FbxProperties *properties, const char *name, Vec3 fallback)
{
    const FbxRecord *property = fbx_property(properties, name);
    return vec3(fbx_float(fbx_number(property, FBX_PROPERTY_VALUE, fallback.x)),
                fbx_float(fbx_number(property, FBX_PROPERTY_VALUE + 1, fallback.y)),
                fbx_float(fbx_number(property, FBX_PROPERTY_VALUE + 2, fallback.z)));
}

bool fbx_object_is(const FbxObject *object, const char *kind, const char *subtype)
{
    return object->record && fbx_is(object->record->name, kind) &&
           (!subtype || fbx_is(object->subtype, subtype));
}

FbxObject *fbx_source(const FbxObject *object, const char *kind, const char *subtype)
{
    for (int i = 0; object && i < object->source_count; i++)
        if (fbx_object_is(object->sources[i].source, kind, subtype))
            return object->sources[i].source;
    return NULL;
}

/// A binary file stores "Hips\0\1Model", and a text file "Model::Hips", with "&quot;" for a quotation mark.
const char *fbx_object_name(Arena *arena, const FbxDocument *document, const FbxObject *object)
{
    const Bytes stored = fbx_string(object->record, 1);
    char *name = arena_format(arena, "%.*s", (int)stored.size, stored.data);
    if (document->file.is_text) {
        name = strstr(name, "::") ? strstr(name, "::") + 2 : name;
        char *out = name;
        for (const char *in = name; *in; out++) {
            const bool is_quote = strncmp(in, "&quot;", 6) == 0;
            *out = is_quote ? '"' : *in;
            in += is_quote ? 6 : 1;
        }
        *out = 0;
    }
    return encoding_decode_name(arena, name, strlen(name));
}

/// Gives the objects of a kind the defaults that the file defines for it.
static void apply_template(Arena *arena, FbxDocument *document, const char *kind)
{
    const FbxRecord *definitions = fbx_child(&document->file.root, "Definitions");
    FbxProperties *defaults = ARENA_ARRAY(arena, FbxProperties, 1);
    for (int i = 0; definitions && i < definitions->child_count; i++)
        if (fbx_is(fbx_string(&definitions->children[i], 0), kind))
            *defaults = read_properties(arena, fbx_child(&definitions->children[i], "PropertyTemplate"));
    for (int i = 0; i < document->object_count; i++)
        if (fbx_object_is(&document->objects[i], kind, NULL))
            document->objects[i].properties.defaults = defaults;
}

static void read_objects(Arena *arena, FbxDocument *document, const FbxRecord *list)
{
    document->objects = ARENA_ARRAY(arena, FbxObject, list->child_count + 1);
    document->object_count = 1;
    for (int i = 0; i < list->child_count; i++) {
        const FbxRecord *record = &list->children[i];
        if (fbx_integer(record, 0, 0) != 0)
            document->objects[document->object_count++] =
                (FbxObject){.id = fbx_integer(record, 0, 0),
                            .record = record,
                            .subtype = fbx_string(record, 2),
                            .properties = read_properties(arena, record),
                            .node = NO_JOINT};
    }
    apply_template(arena, document, "Model");
    apply_template(arena, document, "AnimationLayer");
}

static int compare_ids(const void *a, const void *b)
{
    const int64_t first = (*(FbxObject *const *)a)->id;
    const int64_t second = (*(FbxObject *const *)b)->id;
    return (first > second) - (first < second);
}

/// Sorts the objects by ID. One that the file merely repeats counts once, and loses its other records.
static bool index_objects(FbxDocument *document, FbxObject **by_id, int *count, amble_error *error)
{
    for (int i = 0; i < document->object_count; i++)
        by_id[i] = &document->objects[i];
    qsort(by_id, document->object_count, sizeof(FbxObject *), compare_ids);
    *count = 1;
    for (int i = 1; i < document->object_count; i++) {
        const FbxObject *previous = by_id[*count - 1];
        if (by_id[i]->id != previous->id)
            by_id[(*count)++] = by_id[i];
        else if (compare_bytes(by_id[i]->record->stored, previous->record->stored) == 0)
            by_id[i]->record = NULL;
        else
            return FAIL(error, "two different objects have the ID %lld; export it again",
                        (long long)previous->id);
    }
    return true;
}

static FbxObject *find_object(FbxObject *const *by_id, int count, int64_t id)
{
    const FbxObject *wanted = &(FbxObject){.id = id};
    FbxObject *const *found = bsearch(&wanted, by_id, count, sizeof(FbxObject *), compare_ids);
    return found ? *found : NULL;
}

/// A connection is `"OO", source, target` or `"OP", source, target, "property"`. Those that start from a
/// property, or name an object that the file lacks, mean nothing here.
static bool read_connections(Arena *arena, FbxDocument *document, const FbxRecord *list, amble_error *error)
{
    FbxObject **by_id = ARENA_ARRAY(arena, FbxObject *, document->object_count);
    int count;
    if (!index_objects(document, by_id, &count, error))
        return false;
    for (int i = 0; i < list->child_count; i++) {
        const FbxRecord *record = &list->children[i];
        FbxObject *source = find_object(by_id, count, fbx_integer(record, 1, 0));
        FbxObject *target = find_object(by_id, count, fbx_integer(record, 2, 0));
        const Bytes kind = fbx_string(record, 0);
        if (source && source->record && target && (fbx_is(kind, "OO") || fbx_is(kind, "OP")))
            *ARENA_PUSH(arena, target->sources, target->source_count) =
                (FbxConnection){source, fbx_string(record, 3)};
    }
    return true;
}

/// FBX 2019.5 brought a coarser unit of time, which a file's header may choose. It calls the old one 127.
static double ticks_per_second(const FbxFile *file)
{
    const FbxRecord *header = fbx_child(&file->root, "FBXHeaderExtension");
    const FbxRecord *choice = fbx_child(fbx_child(header, "OtherFlags"), "TCDefinition");
    const bool chooses = choice && fbx_integer(fbx_child(header, "FBXHeaderVersion"), 0, 0) >= 1004;
    const bool is_new = chooses ? fbx_integer(choice, 0, 0) != 127 : file->version >= 8000;
    return is_new ? 141120000.0 : 46186158000.0;
}

bool fbx_document_read(Arena *arena, Bytes bytes, FbxDocument *document, amble_error *error)
{
    *document = (FbxDocument){0};
    if (!fbx_file_parse(arena, bytes, &document->file, error))
        return false;
    const FbxRecord *root = &document->file.root;
    const FbxRecord *objects = fbx_child(root, "Objects");
    const FbxRecord *connections = fbx_child(root, "Connections");
    if (!objects || !connections || !connections->has_scope)
        return FAIL(error, "it has no %s; it may be cut short, so export it again",
                    objects ? "Connections" : "Objects");
    document->settings = read_properties(arena, fbx_child(root, "GlobalSettings"));
    document->ticks_per_second = ticks_per_second(&document->file);
    read_objects(arena, document, objects);
    return read_connections(arena, document, connections, error);
}
