/// The objects of an FBX file, with their properties and the connections between them.
///
/// Everything is an object: a node (a "Model"), a mesh, a take, a curve. A connection feeds a source into
/// another object, or into one of its properties. A node's sources are its children, its mesh and whatever
/// animates it.
#ifndef AMBLE_FORMATS_FBX_DOCUMENT_H
#define AMBLE_FORMATS_FBX_DOCUMENT_H

#include "formats/fbx/file.h"

/// The records in a "Properties70", sorted by the name that each gives.
typedef struct FbxProperties {
    const FbxRecord **records;
    int count;
    const struct FbxProperties *defaults; ///< The file's template for the kind of object, or NULL.
} FbxProperties;

typedef struct FbxConnection {
    struct FbxObject *source;
    Bytes property; ///< Empty if the source feeds the object as a whole.
} FbxConnection;

typedef struct FbxObject {
    int64_t id;
    const FbxRecord *record; ///< Its name is the kind of object, such as "Model".
    Bytes subtype;           ///< Such as "LimbNode".
    FbxProperties properties;
    FbxConnection *sources; ///< In the file's order.
    int source_count;
    int node; ///< The node of the scene that a model has become, or NO_JOINT.
} FbxObject;

typedef struct FbxDocument {
    FbxFile file;
    FbxObject *objects; ///< In the file's order, after the scene's root: that has ID 0, and no record.
    int object_count;
    FbxProperties settings;
    double ticks_per_second;
} FbxDocument;

bool fbx_document_read(Arena *arena, Bytes bytes, FbxDocument *document, amble_error *error);

/// Whether an object is of a kind, such as "Deformer", and of a subtype unless that is NULL.
bool fbx_object_is(const FbxObject *object, const char *kind, const char *subtype);

/// The first source of that kind and subtype, or NULL. Takes a NULL object.
FbxObject *fbx_source(const FbxObject *object, const char *kind, const char *subtype);

/// As UTF-8, and without the class that the file stores with it.
const char *fbx_object_name(Arena *arena, const FbxDocument *document, const FbxObject *object);

/// A property's record, in which its values start at FBX_PROPERTY_VALUE; or NULL.
const FbxRecord *fbx_property(const FbxProperties *properties, const char *name);

enum {
    FBX_PROPERTY_VALUE = 4 ///< After the property's name, type, label and flags.
};

double fbx_property_number(const FbxProperties *properties, const char *name, double fallback);
Vec3 fbx_property_vector(const FbxProperties *properties, const char *name, Vec3 fallback);

/// A number that the file gives as a double. One past a float's range becomes not a number.
float fbx_float(double number);

#endif
