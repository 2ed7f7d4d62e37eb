/// Small text FBX files to vary.
#ifndef AMBLE_TESTS_FORMATS_FBX_SAMPLE_H
#define AMBLE_TESTS_FORMATS_FBX_SAMPLE_H

#include "formats/sample.h"

/// A fuzzer's seed, with one of everything.
#define SAMPLE_FBX AMBLE_SOURCE "/tests/fuzz/seeds/fbx/arm.fbx"

#define PROPERTY(name, numbers) "P: \"" name "\", \"\", \"\", \"\"," numbers "\n"
#define ARRAY(name, count, numbers) name ": *" #count " {\na: " numbers "\n}\n"
#define OBJECT(kind, id, name, subtype, inside) \
    kind ": " #id ", \"" kind "::" name "\", \"" subtype "\" {\n" inside "}\n"
#define PROPERTIES(inside) "Properties70: {\n" inside "}\n"
#define CONNECT(source, target) "C: \"OO\"," #source "," #target "\n"
#define DRIVE(source, target, property) "C: \"OP\"," #source "," #target ", \"" property "\"\n"

/// What to add to a file in centimetres that has the joint "Base", with ID 1, and its child "Tip", with ID 2,
/// a metre along X. Each may be NULL.
typedef struct FbxParts {
    const char *header;
    const char *settings;
    const char *base; ///< Properties.
    const char *tip;
    const char *objects;
    const char *connections;
    const char *sections; ///< Further top-level records.
} FbxParts;

const char *fbx_text(Arena *arena, FbxParts parts);
Scene fbx_scene(Arena *arena, FbxParts parts);

/// A rotation about X, then Y, then Z, in degrees.
Quat euler(float x, float y, float z);

#endif
