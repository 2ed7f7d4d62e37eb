/// Buffer views that are compressed with EXT_meshopt_compression.
#ifndef AMBLE_FORMATS_GLTF_MESHOPT_H
#define AMBLE_FORMATS_GLTF_MESHOPT_H

#include "formats/gltf/document.h"

/// `extension` is the view's extension object, and `compressed` the bytes that it points to.
bool gltf_meshopt_decode(Gltf *gltf, const json_t *extension, Bytes compressed, Bytes *decoded);

#endif
