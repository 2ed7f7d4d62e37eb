/// Which of an FBX file's meshes its editor showed, and in what shape.
#ifndef AMBLE_FORMATS_FBX_APPEARANCE_H
#define AMBLE_FORMATS_FBX_APPEARANCE_H

#include "formats/fbx/reader.h"

/// For each node, whether it has a mesh that shows. Notes those that do not.
const bool *fbx_shown_meshes(const FbxReader *reader);

/// For each object that is a blend shape, how far it is applied by default. 1 is the whole shape.
bool fbx_shape_weights(const FbxReader *reader, float **weights);

#endif
