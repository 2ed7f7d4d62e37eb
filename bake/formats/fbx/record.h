/// The tree of records that an FBX file is, whether it is binary or text.
///
/// A record has a name, a few values, and perhaps records inside it. In a text file one looks like this:
///
///     Model: 1001, "Model::Hips", "LimbNode" { Version: 232 }
#ifndef AMBLE_FORMATS_FBX_RECORD_H
#define AMBLE_FORMATS_FBX_RECORD_H

#include "core/scene/scene.h"

enum {
    FBX_OLDEST_VERSION = 7100,   ///< FBX 2011.
    FBX_MAX_ITEMS = 1 << 22,     ///< Records and their values together. An array is one value.
    FBX_MAX_DEPTH = 32,          ///< The depth of records inside records. Exporters nest them five deep.
    FBX_MAX_ARRAY = 4 * MAX_KEYS ///< Numbers in an array that is unpacked. A key has four for its tangents.
};

typedef struct FbxArray {
    double *numbers;
    int count;
} FbxArray;

typedef enum FbxValueKind {
    FBX_INTEGER,
    FBX_REAL,
    FBX_STRING,
    FBX_ARRAY,
    FBX_NUMBERS ///< An array to be written.
} FbxValueKind;

typedef struct FbxValue {
    FbxValueKind kind;
    union {
        int64_t integer;
        double real;
        Bytes bytes; ///< A string's characters, or an array as it is stored: see fbx_array.
        FbxArray numbers;
    };
} FbxValue;

typedef struct FbxRecord {
    Bytes name;
    FbxValue *values;
    struct FbxRecord *children;
    int value_count;
    int child_count;
    Bytes stored;   ///< The values as the file has them; NULL in a record that was not read from a file.
    bool has_scope; ///< It has a list of children, even if that is empty.
} FbxRecord;

typedef struct FbxFile {
    Bytes bytes;
    bool is_text;
    int version;    ///< Such as 7400.
    FbxRecord root; ///< Holds the top-level records.
    int item_count;
} FbxFile;

/// Whether a record's name, or a string, is this text.
bool fbx_is(Bytes bytes, const char *text);

/// The first child of that name. These getters take NULL for a record that is absent, and then give NULL, the
/// fallback or an empty string; so they do for a value that is absent or of another kind.
const FbxRecord *fbx_child(const FbxRecord *record, const char *name);
const FbxValue *fbx_value(const FbxRecord *record, int index, FbxValueKind kind);
int64_t fbx_integer(const FbxRecord *record, int index, int64_t fallback);
double fbx_number(const FbxRecord *record, int index, double fallback);
Bytes fbx_string(const FbxRecord *record, int index);

static inline double fbx_array_at(FbxArray array, int index, double fallback)
{
    return index >= 0 && index < array.count ? array.numbers[index] : fallback;
}

#endif
