/// The two encodings of an FBX file. Only file.c chooses between them.
#ifndef AMBLE_FORMATS_FBX_SYNTAX_H
#define AMBLE_FORMATS_FBX_SYNTAX_H

#include "formats/fbx/record.h"

bool fbx_is_binary(Bytes bytes);

/// These fill a file that has only its bytes, and set its version even if they then fail.
bool fbx_binary_parse(Arena *arena, FbxFile *file, amble_error *error);
bool fbx_text_parse(Arena *arena, FbxFile *file, amble_error *error);

bool fbx_binary_unpack(Arena *arena, Bytes stored, FbxArray *array, amble_error *error);
bool fbx_text_unpack(Arena *arena, Bytes stored, FbxArray *array, amble_error *error);

/// A record that was not read from a file may hold only integers, strings and FBX_NUMBERS.
void fbx_binary_write(FILE *stream, int version, const FbxRecord *root);
void fbx_text_write(FILE *stream, const FbxRecord *root);

/// Counts one more record or value, at a depth, against the limits.
static inline bool fbx_count_item(FbxFile *file, int depth, amble_error *error)
{
    return (++file->item_count <= FBX_MAX_ITEMS && depth <= FBX_MAX_DEPTH) ||
           FAIL(error, "it is past the limit of %d records and values, nested %d deep", FBX_MAX_ITEMS,
                FBX_MAX_DEPTH);
}

#endif
