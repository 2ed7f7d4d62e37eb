/// Writing a scene's spring bones as the VRMC_springBone extension.
#ifndef AMBLE_FORMATS_GLTF_SPRING_WRITER_H
#define AMBLE_FORMATS_GLTF_SPRING_WRITER_H

#include "core/scene/scene.h"

#include <jansson.h>

/// Adds the extension to a file's JSON, if the scene has spring joints. They must be listed chain by chain,
/// and each one's tail must be the node after it. A chain takes its centre and its colliders from its root.
void gltf_add_spring_bones(json_t *root, const Scene *scene);

#endif
