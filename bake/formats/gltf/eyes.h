/// Reading a VRM's eye bones and their ranges, from VRM 1's lookAt or VRM 0's firstPerson.
#ifndef AMBLE_FORMATS_GLTF_EYES_H
#define AMBLE_FORMATS_GLTF_EYES_H

#include "formats/gltf/document.h"

/// Sets the scene's eyes, if it is a VRM. Its humanoid must have been read. A range that is out of bounds is
/// clamped, and one that is missing is a person's.
void gltf_read_eyes(const Gltf *gltf);

#endif
