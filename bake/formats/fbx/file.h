/// Parsing and writing a whole FBX file in either encoding, binary or text, and unpacking its arrays.
#ifndef AMBLE_FORMATS_FBX_FILE_H
#define AMBLE_FORMATS_FBX_FILE_H

#include "formats/fbx/record.h"

/// The records point into `bytes`, which a zero byte must follow.
bool fbx_file_parse(Arena *arena, Bytes bytes, FbxFile *file, amble_error *error);

/// The records inside `root` as a whole file, in the encoding and version of the file that they came from.
Bytes fbx_file_write(Arena *arena, const FbxFile *file, const FbxRecord *root);

/// Unpacks the array in a record's child of that name. It is empty if there is no such child.
bool fbx_array(Arena *arena, const FbxFile *file, const FbxRecord *record, const char *name, FbxArray *array,
               amble_error *error);

#endif
