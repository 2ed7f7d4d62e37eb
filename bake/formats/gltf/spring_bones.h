/// Reading spring bones, from VRM 1's VRMC_springBone extension or VRM 0's secondaryAnimation.
#ifndef AMBLE_FORMATS_GLTF_SPRING_BONES_H
#define AMBLE_FORMATS_GLTF_SPRING_BONES_H

#include "formats/gltf/document.h"

/// Lists the scene's spring joints and their colliders. The nodes must have been read. A character can do
/// without them, so a faulty entry is left out, with a note that gives its place and the cause.
void gltf_read_spring_bones(const Gltf *gltf);

#endif
