/// Decoding a glTF's accessors into floats: every component type, normalised, strided or sparse.
#ifndef AMBLE_FORMATS_GLTF_ACCESSOR_H
#define AMBLE_FORMATS_GLTF_ACCESSOR_H

#include "formats/gltf/document.h"

/// Decodes an accessor whose elements must be `width` numbers wide.
bool gltf_accessor(Gltf *gltf, const json_t *reference, int width, Accessor *accessor);

/// Makes an accessor of `count` elements, and fails unless all their numbers are finite.
bool gltf_accessor_of(const Gltf *gltf, const float *numbers, size_t count, int width, Accessor *accessor);

/// The fraction that a normalised integer of a ComponentType stands for. A float stays as it is.
float gltf_normalize(double whole, size_t type);

#endif
