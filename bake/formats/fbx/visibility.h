/// Which of an FBX file's meshes its editor showed.
#ifndef AMBLE_FORMATS_FBX_VISIBILITY_H
#define AMBLE_FORMATS_FBX_VISIBILITY_H

#include "formats/fbx/reader.h"

/// For each node, whether it has a mesh that shows. Notes those that do not.
const bool *fbx_visible_meshes(const FbxReader *reader);

#endif
