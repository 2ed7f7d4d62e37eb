/// The part of an FBX file that assimp is given: the visible meshes, with their skins and materials.
///
/// Assimp knows nodes only by name, and a file's names may repeat. So in the excerpt each object has its
/// index in the document for its name, and the models lie side by side with no transforms.
#ifndef AMBLE_FORMATS_FBX_EXCERPT_H
#define AMBLE_FORMATS_FBX_EXCERPT_H

#include "formats/fbx/reader.h"

/// The excerpt is a whole file, in the reader's scratch; or empty if no mesh is visible. Notes what it leaves
/// out.
bool fbx_excerpt_make(const FbxReader *reader, Bytes *excerpt);

/// The object that a name in the excerpt stands for, or NULL.
const FbxObject *fbx_excerpt_object(const FbxReader *reader, const char *name);

#endif
