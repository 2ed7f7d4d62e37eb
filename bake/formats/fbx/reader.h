/// The steps that turn an FBX document into a scene, and what they share.
#ifndef AMBLE_FORMATS_FBX_READER_H
#define AMBLE_FORMATS_FBX_READER_H

#include "core/scene/scene.h"
#include "formats/common/read_options.h"
#include "formats/fbx/transform.h"

typedef struct FbxReader {
    Arena *arena;   ///< Holds the scene.
    Arena *scratch; ///< Holds the document, and whatever else is needed only while reading.
    Scene *scene;
    amble_error *error;
    FbxDocument document;
    const FbxObject **models; ///< One for each node of the scene. The first is the document's root.
    FbxStack *stacks;         ///< One for each node, in the zero pose.
} FbxReader;

/// Where an object is in the document's list.
static inline int fbx_index(const FbxReader *reader, const FbxObject *object)
{
    return (int)(object - reader->document.objects);
}

/// The first step. The others need the nodes.
bool fbx_read_nodes(FbxReader *reader);

bool fbx_read_takes(FbxReader *reader);

bool fbx_read_mesh(FbxReader *reader, const ReadOptions *options);

#endif
