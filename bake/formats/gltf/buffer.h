/// A glTF's buffers and buffer views, which are loaded and decompressed when first needed.
#ifndef AMBLE_FORMATS_GLTF_BUFFER_H
#define AMBLE_FORMATS_GLTF_BUFFER_H

#include "formats/gltf/document.h"

/// A buffer view's bytes, decompressed if need be.
bool gltf_view(Gltf *gltf, const json_t *reference, Bytes *bytes);

#endif
