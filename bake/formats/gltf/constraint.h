/// Reading node constraints, from the VRMC_node_constraint extension.
#ifndef AMBLE_FORMATS_GLTF_CONSTRAINT_H
#define AMBLE_FORMATS_GLTF_CONSTRAINT_H

#include "formats/gltf/document.h"

/// Lists the scene's constraints, each after those that it depends on. The nodes must have been read.
bool gltf_read_constraints(const Gltf *gltf);

#endif
