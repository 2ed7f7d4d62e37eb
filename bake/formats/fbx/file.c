#include "formats/fbx/file.h"

#include "formats/fbx/syntax.h"
#include "formats/io/encoding.h"

#include <stdlib.h>

bool fbx_file_parse(Arena *arena, Bytes bytes, FbxFile *file, amble_error *error)
{
    const bool is_text = !fbx_is_binary(bytes);
    *file = (FbxFile){.bytes = is_text ? encoding_decode_file(arena, bytes) : bytes, .is_text = is_text};
    const bool parsed = is_text ? fbx_text_parse(arena, file, error) : fbx_binary_parse(arena, file, error);
    if (file->version > 0 && file->version < FBX_OLDEST_VERSION)
        return FAIL(error, "it is FBX %d.%d, from before 2011; export it as FBX 2011 or later, or as glTF",
                    file->version / 1000, file->version / 100 % 10);
    return parsed && (file->version > 0 || FAIL(error, "it is not an FBX file: it states no FBXVersion"));
}

Bytes fbx_file_write(Arena *arena, const FbxFile *file, const FbxRecord *root)
{
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    if (stream && file->is_text)
        fbx_text_write(stream, root);
    else if (stream)
        fbx_binary_write(stream, file->version, root);
    const bool written = stream && fclose(stream) == 0;
    const Bytes bytes = {ARENA_COPY(arena, unsigned char, data, written ? size + 1 : 0), written ? size : 0};
    free(data);
    return bytes;
}

bool fbx_array(Arena *arena, const FbxFile *file, const FbxRecord *record, const char *name, FbxArray *array,
               amble_error *error)
{
    const FbxValue *value = fbx_value(fbx_child(record, name), 0, FBX_ARRAY);
    *array = (FbxArray){0};
    return !value ||
           (file->is_text ? fbx_text_unpack : fbx_binary_unpack)(arena, value->bytes, array, error) ||
           FAIL_AT(error, "%s", name);
}
