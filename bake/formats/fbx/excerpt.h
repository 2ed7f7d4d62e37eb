/// The part of an FBX file that assimp is given: the meshes that show, with their skins and materials.
///
/// Assimp knows nodes only by name, and a file's names may repeat. So in the excerpt each model and each
/// geometry is named by its index in the document, and the models lie side by side with no transforms.
#ifndef AMBLE_FORMATS_FBX_EXCERPT_H
#define AMBLE_FORMATS_FBX_EXCERPT_H

#include "formats/fbx/reader.h"

typedef struct FbxExcerpt {
    Bytes file;           ///< Empty if no mesh shows.
    float *shape_weights; ///< For each object that is a blend shape, how far it is applied: mostly 0 to 1.
} FbxExcerpt;

/// Notes what it leaves out. The excerpt lies in the reader's scratch.
bool fbx_excerpt_make(const FbxReader *reader, FbxExcerpt *excerpt);

/// The object that a name in the excerpt stands for, or NULL.
const FbxObject *fbx_excerpt_object(const FbxReader *reader, const char *name);

#endif
