/// Primitives that are compressed with KHR_draco_mesh_compression.
#ifndef AMBLE_FORMATS_GLTF_DRACO_H
#define AMBLE_FORMATS_GLTF_DRACO_H

#include "formats/gltf/document.h"

/// Fills the accessors of the primitive's compressed attributes, so that they read as any others do, and
/// gives three indices for each triangle. Does nothing if the primitive is not compressed.
bool gltf_draco_decode(Gltf *gltf, const json_t *primitive, Accessor *indices);

#endif
