#include "cli/inspect_save.h"

#include "core/support/text.h"
#include "formats/io/file.h"
#include "formats/json/writer.h"
#include "save/saved_game.h"

/// The kinds of name that are listed.
static const struct {
    FieldType type;
    const char *key;
    const char *heading;
} LISTS[] = {{FIELD_CLIP, "clips", "Clips"},
             {FIELD_OVERLAY, "overlays", "Overlays"},
             {FIELD_MASK, "masks", "Masks"},
             {FIELD_ITEM, "items", "Items"},
             {FIELD_MODULE, "modules", "Modules"}};

/// A reference is given as the number that the save has for it.
static json_t *json_of_value(FieldType type, const unsigned char *bytes)
{
    if (type == FIELD_FLOAT)
        return json_of_float((float)field_load_real(type, bytes));
    if (type == FIELD_DOUBLE)
        return json_of_number(field_load_real(type, bytes));
    if (field_unit(type) == 1)
        return json_integer(bytes[0]);
    int32_t value;
    memcpy(&value, bytes, sizeof value);
    return json_integer(value);
}

static json_t *json_of_field(const SchemaField *field, const unsigned char *values)
{
    const unsigned char *first = values + field->offset;
    json_t *list = json_array();
    for (size_t i = 0; i < field->count; i++)
        json_array_append_new(list, json_of_value(field->type, first + i * field_unit(field->type)));
    return list;
}

static void write_json(const StateSchema *schema, Bytes file, const char *path)
{
    json_t *root = json_pack("{so ss si sI}", "file", json_of_text(path), "format", "save", "version",
                             SAVE_VERSION, "bytes", (json_int_t)file.size);
    for (int i = 0; i < COUNT_OF(LISTS); i++) {
        json_t *names = json_object();
        for (const SchemaName *name = schema->names; name < schema->names + schema->name_count; name++)
            if (name->type == LISTS[i].type)
                json_put(names, name->name, json_integer(name->index));
        json_put(root, LISTS[i].key, names);
    }
    json_t *fields = json_object();
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->field_count; field++)
        json_put(fields, field->name, json_of_field(field, file.data + file.size - schema->size));
    json_put(root, "fields", fields);
    json_print(root, stdout);
}

static void write_text(Arena *arena, const StateSchema *schema, Bytes file, const char *path)
{
    printf("%s: a saved game, in format version %d; %zu bytes\n", text_printable(arena, path), SAVE_VERSION,
           file.size);
    for (int i = 0; i < COUNT_OF(LISTS); i++) {
        int count = 0;
        for (const SchemaName *name = schema->names; name < schema->names + schema->name_count; name++) {
            if (name->type != LISTS[i].type)
                continue;
            printf("%s%s \"%s\" (%d)", count ? "" : LISTS[i].heading, count ? "," : ":",
                   text_printable(arena, name->name), name->index);
            if (name->version)
                printf(" in version %u", name->version);
            count++;
        }
        printf("%s", count ? "\n" : "");
    }
    printf("\n");
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->field_count; field++)
        printf("  %s  %s\n", text_printable(arena, field->name),
               json_line(arena, json_of_field(field, file.data + file.size - schema->size)));
}

bool inspect_save(Arena *arena, const char *path, bool as_json, amble_error *error)
{
    Bytes file;
    if (!file_read(arena, path, MAX_SAVE_SIZE, &file, error))
        return false;
    const amble_allocator allocator = allocator_or_default(NULL);
    StateSchema *schema = save_read_schema(file.data, file.size, &allocator, error);
    if (!schema)
        return FAIL_AT(error, "%s", path);
    if (as_json)
        write_json(schema, file, path);
    else
        write_text(arena, schema, file, path);
    memory_release(&allocator, schema);
    return true;
}
