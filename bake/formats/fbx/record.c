#include "formats/fbx/record.h"

#include <string.h>

bool fbx_is(Bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && (bytes.size == 0 || memcmp(bytes.data, text, bytes.size) == 0);
}

const FbxRecord *fbx_child(const FbxRecord *record, const char *name)
{
    for (int i = 0; record && i < record->child_count; i++)
        if (fbx_is(record->children[i].name, name))
            return &record->children[i];
    return NULL;
}

const FbxValue *fbx_value(const FbxRecord *record, int index, FbxValueKind kind)
{
    const bool found = record && index < record->value_count && record->values[index].kind == kind;
    return found ? &record->values[index] : NULL;
}

int64_t fbx_integer(const FbxRecord *record, int index, int64_t fallback)
{
    const FbxValue *value = fbx_value(record, index, FBX_INTEGER);
    return value ? value->integer : fallback;
}

double fbx_number(const FbxRecord *record, int index, double fallback)
{
    const FbxValue *real = fbx_value(record, index, FBX_REAL);
    const FbxValue *integer = fbx_value(record, index, FBX_INTEGER);
    return real ? real->real : integer ? (double)integer->integer : fallback;
}

Bytes fbx_string(const FbxRecord *record, int index)
{
    const FbxValue *value = fbx_value(record, index, FBX_STRING);
    return value ? value->bytes : (Bytes){(const unsigned char *)"", 0};
}
