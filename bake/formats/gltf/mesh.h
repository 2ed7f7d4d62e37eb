/// The skins, meshes and materials of a glTF file.
#ifndef AMBLE_FORMATS_GLTF_MESH_H
#define AMBLE_FORMATS_GLTF_MESH_H

#include "formats/gltf/document.h"

/// Fills the scene's mesh from the file's visible nodes. The nodes must have been read.
bool gltf_read_mesh(Gltf *gltf);

#endif
