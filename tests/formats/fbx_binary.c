#include "formats/fbx_binary.h"

#include "formats/fbx/file.h"
#include "formats/fbx/syntax.h"

#include <string.h>
#include <zlib.h>

enum {
    ROOM = 1 << 20
};

typedef struct Buffer {
    Arena *arena;
    unsigned char *data;
    size_t size;
    size_t width; ///< Bytes in an offset.
} Buffer;

static Buffer buffer_make(Arena *arena, int version)
{
    return (Buffer){arena, ARENA_ARRAY(arena, unsigned char, ROOM), 0, version >= 7500 ? 8 : 4};
}

static void put(Buffer *buffer, const void *data, size_t size)
{
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

/// The tests run on little-endian machines.
static void put_integer(Buffer *buffer, int64_t number, size_t size)
{
    put(buffer, &number, size);
}

/// "Model::Hips" becomes "Hips\0\1Model".
static void put_string(Buffer *buffer, Bytes bytes)
{
    const char *text = arena_format(buffer->arena, "%.*s", (int)bytes.size, bytes.data);
    const char *colons = strstr(text, "::");
    put(buffer, "S", 1);
    put_integer(buffer, (int64_t)bytes.size, 4);
    if (colons) {
        put(buffer, colons + 2, strlen(colons + 2));
        put(buffer, "\0\1", 2);
    }
    put(buffer, text, colons ? (size_t)(colons - text) : bytes.size);
}

static void put_array(Buffer *buffer, Bytes name, Bytes text)
{
    FbxArray array = {0};
    fbx_text_unpack(buffer->arena, text, &array, NULL);
    const char *first = (const char *)text.data;
    const char *type = first[strcspn(first, ".,}")] == '.' ? "d" : fbx_is(name, "KeyTime") ? "l" : "i";
    Buffer plain = buffer_make(buffer->arena, 0);
    for (int i = 0; i < array.count; i++) {
        if (*type == 'd')
            put(&plain, &array.numbers[i], 8);
        else
            put_integer(&plain, (int64_t)array.numbers[i], *type == 'l' ? 8 : 4);
    }
    Buffer deflated = buffer_make(buffer->arena, 0);
    uLongf size = ROOM;
    compress(deflated.data, &size, plain.data, plain.size);
    put(buffer, fbx_is(name, "KeyAttrDataFloat") ? "f" : type, 1); // Its integers are the bits of floats.
    put_integer(buffer, array.count, 4);
    put_integer(buffer, 1, 4);
    put_integer(buffer, (int64_t)size, 4);
    put(buffer, deflated.data, size);
}

static void put_value(Buffer *buffer, const FbxRecord *record, const FbxValue *value)
{
    // IDs and times are 64-bit, and whatever stands alone or in a property is 32-bit.
    const bool is_long = record->value_count > 1 && !fbx_is(record->name, "P");
    if (value->kind == FBX_STRING) {
        put_string(buffer, value->bytes);
    } else if (value->kind == FBX_ARRAY) {
        put_array(buffer, record->name, value->bytes);
    } else if (value->kind == FBX_REAL) {
        put(buffer, "D", 1);
        put(buffer, &value->real, 8);
    } else {
        put(buffer, is_long ? "L" : "I", 1);
        put_integer(buffer, value->integer, is_long ? 8 : 4);
    }
}

static void put_children(Buffer *buffer, const FbxRecord *parent)
{
    for (int i = 0; i < parent->child_count; i++) {
        const FbxRecord *record = &parent->children[i];
        Buffer header = *buffer;
        buffer->size += 3 * buffer->width;
        put_integer(buffer, (int64_t)record->name.size, 1);
        put(buffer, record->name.data, record->name.size);
        const size_t values_start = buffer->size;
        for (int value = 0; value < record->value_count; value++)
            put_value(buffer, record, &record->values[value]);
        const size_t values_size = buffer->size - values_start;
        if (record->has_scope)
            put_children(buffer, record);
        put_integer(&header, (int64_t)buffer->size, buffer->width);
        put_integer(&header, record->value_count, buffer->width);
        put_integer(&header, (int64_t)values_size, buffer->width);
    }
    buffer->size += 3 * buffer->width + 1;
}

Bytes fbx_as_binary(Arena *arena, const char *text, int version)
{
    FbxFile file;
    fbx_file_parse(arena, (Bytes){(const unsigned char *)text, strlen(text)}, &file, NULL);
    Buffer buffer = buffer_make(arena, version);
    put(&buffer, "Kaydara FBX Binary  \0\x1A\0", 23);
    put_integer(&buffer, version, 4);
    put_children(&buffer, &file.root);
    return (Bytes){buffer.data, buffer.size};
}
