#include "formats/json/reader.h"

#include "base/spelling.h"
#include "formats/io/file.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static bool parse(Document *document, Arena *arena, const char *path, Bytes bytes, size_t flags,
                  amble_error *error)
{
    *document = (Document){.path = path, .arena = arena, .error = error};
    if (bytes_start_with(bytes, "\xff\xfe") || bytes_start_with(bytes, "\xfe\xff"))
        return FAIL(error, "%s: is UTF-16; save it as UTF-8", path);
    if (bytes_start_with(bytes, "\xef\xbb\xbf"))
        bytes = (Bytes){bytes.data + 3, bytes.size - 3};
    if (bytes.size == 0)
        return FAIL(error, "%s: is empty", path);
    json_error_t fault;
    flags |= JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    json_t *root = json_loadb((const char *)bytes.data, bytes.size, flags, &fault);
    if (!root && json_error_code(&fault) == json_error_null_character)
        return FAIL(error, "%s: line %d, column %d: text may not hold \\u0000", path, fault.line,
                    fault.column);
    if (!root)
        return FAIL(error, "%s: line %d, column %d: not valid JSON: %s%s", path, fault.line, fault.column,
                    fault.text,
                    json_error_code(&fault) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
    if (!json_is_object(root)) {
        json_decref(root);
        return FAIL(error, "%s: must hold a JSON object, in { and }", path);
    }
    document->root = root;
    return true;
}

bool document_parse(Document *document, Arena *arena, const char *path, Bytes bytes, amble_error *error)
{
    return parse(document, arena, path, bytes, JSON_REJECT_DUPLICATES, error);
}

bool document_parse_exported(Document *document, Arena *arena, const char *path, Bytes bytes,
                             amble_error *error)
{
    return parse(document, arena, path, bytes, JSON_ALLOW_NUL, error);
}

bool document_load(Document *document, Arena *arena, const char *path, size_t limit, amble_error *error)
{
    Arena scratch = {0};
    Bytes bytes;
    const bool loaded = file_read(&scratch, path, limit, &bytes, error) &&
                        document_parse(document, arena, path, bytes, error);
    arena_free(&scratch);
    return loaded;
}

bool document_close(Document *document)
{
    json_decref(document->root);
    document->root = NULL;
    return !document->failed;
}

Field document_root(Document *document)
{
    return (Field){.document = document, .value = document->root};
}

bool field_fail(Field field, const char *format, ...)
{
    Document *document = field.document;
    if (document->failed)
        return false;
    document->failed = true;
    amble_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    return FAIL(document->error, "%s: %s%s%s", document->path, field.path, field.path[0] ? ": " : "",
                cause.message);
}

Field field_require(Field field)
{
    if (!field.value)
        field_fail(field, "is missing");
    return field;
}

static const char *kind_name(json_type type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object",   [JSON_ARRAY] = "a list",        [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number",   [JSON_REAL] = "a number",       [JSON_NULL] = "null",
        [JSON_TRUE] = "true or false", [JSON_FALSE] = "true or false",
    };
    return names[type];
}

/// Whether the field is there and of that type. It fails if it is of another.
static bool field_is(Field field, json_type type)
{
    if (!field.value)
        return false;
    const char *found = kind_name(json_typeof(field.value));
    return strcmp(found, kind_name(type)) == 0 ||
           field_fail(field, "must be %s, not %s", kind_name(type), found);
}

Field field_get(Field object, const char *key)
{
    Field child = object;
    child.value = field_is(object, JSON_OBJECT) ? json_object_get(object.value, key) : NULL;
    const size_t length = strlen(child.path);
    snprintf(child.path + length, sizeof child.path - length, "%s%s", length ? "." : "", key);
    return child;
}

/// The name's index in the list, or -1 after failing with the nearest one.
static int find_name(Field field, const char *what, const char *name, const char *const *known)
{
    Spelling spelling = {.given = name, .nearest = NULL};
    for (int index = 0; known[index]; index++) {
        if (strcmp(known[index], name) == 0)
            return index;
        spelling_offer(&spelling, known[index]);
    }
    field_fail(field, "unknown %s \"%.80s\"; did you mean \"%s\"?", what, name,
               spelling.nearest ? spelling.nearest : "");
    return -1;
}

void field_check_keys(Field object, const char *const *known)
{
    if (!field_is(object, JSON_OBJECT))
        return;
    void *member = json_object_iter(object.value);
    while (member && find_name(object, "key", json_object_iter_key(member), known) >= 0)
        member = json_object_iter_next(object.value, member);
}

const char **field_keys(Field object)
{
    Arena *arena = object.document->arena;
    json_t *value = field_is(object, JSON_OBJECT) ? object.value : NULL;
    const char **keys = ARENA_ARRAY(arena, const char *, json_object_size(value) + 1);
    int count = 0;
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        keys[count++] = arena_format(arena, "%s", json_object_iter_key(member));
    return keys;
}

int field_count(Field list)
{
    return field_is(list, JSON_ARRAY) ? (int)json_array_size(list.value) : 0;
}

Field field_at(Field list, int index)
{
    Field item = list;
    item.value = field_is(list, JSON_ARRAY) ? json_array_get(list.value, (size_t)index) : NULL;
    const size_t length = strlen(item.path);
    snprintf(item.path + length, sizeof item.path - length, "[%d]", index);
    return item;
}

bool field_bool(Field field, bool fallback)
{
    return field_is(field, JSON_TRUE) ? json_is_true(field.value) : fallback;
}

double field_number(Field field, double fallback, double low, double high)
{
    if (!field_is(field, JSON_REAL))
        return fallback;
    const double number = json_number_value(field.value);
    if (number >= low && number <= high)
        return number;
    field_fail(field, "is %.10g, but must be from %.10g to %.10g", number, low, high);
    return fallback;
}

int field_integer(Field field, int fallback, int low, int high)
{
    const double number = field_number(field, fallback, low, high);
    if (number == floor(number))
        return (int)number;
    field_fail(field, "is %.10g, but must be a whole number", number);
    return fallback;
}

const char *field_text(Field field, const char *fallback)
{
    if (!field_is(field, JSON_STRING))
        return fallback;
    return arena_format(field.document->arena, "%s", json_string_value(field.value));
}

int field_choice(Field field, int fallback, const char *const *choices)
{
    if (!field_is(field, JSON_STRING))
        return fallback;
    const int index = find_name(field, "value", json_string_value(field.value), choices);
    return index >= 0 ? index : fallback;
}

static bool has_length(Field list, int count)
{
    return field_is(list, JSON_ARRAY) &&
           (field_count(list) == count ||
            field_fail(list, "must hold %d numbers, not %d", count, field_count(list)));
}

void field_floats(Field list, float *values, int count, double limit)
{
    if (has_length(list, count))
        for (int i = 0; i < count; i++)
            values[i] = (float)field_number(field_at(list, i), values[i], -limit, limit);
}

void field_doubles(Field list, double *values, int count, double limit)
{
    if (has_length(list, count))
        for (int i = 0; i < count; i++)
            values[i] = field_number(field_at(list, i), values[i], -limit, limit);
}

uint32_t field_bits(Field list, const char *const *choices)
{
    uint32_t bits = 0;
    for (int i = 0; i < field_count(list); i++)
        bits |= 1u << field_choice(field_at(list, i), 0, choices);
    return bits;
}
