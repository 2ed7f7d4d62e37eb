/// Which of an FBX file's meshes were visible in its editor.
#ifndef AMBLE_FORMATS_FBX_VISIBILITY_H
#define AMBLE_FORMATS_FBX_VISIBILITY_H

#include "formats/fbx/reader.h"

/// For each node, whether it has a visible mesh. Notes the hidden ones.
const bool *fbx_visible_meshes(const FbxReader *reader);

#endif
