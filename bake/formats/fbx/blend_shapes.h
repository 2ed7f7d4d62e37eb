/// The blend shapes of an FBX mesh, fixed at the weights that it was exported with.
#ifndef AMBLE_FORMATS_FBX_BLEND_SHAPES_H
#define AMBLE_FORMATS_FBX_BLEND_SHAPES_H

#include "formats/fbx/reader.h"

/// A geometry's "Vertices" with its shapes applied, in the reader's scratch. Empty if no shape is on.
bool fbx_shaped_vertices(const FbxReader *reader, const FbxObject *geometry, FbxArray *vertices);

#endif
