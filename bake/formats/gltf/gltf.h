/// glTF 2.0 as text or GLB, and the VRM and VRMA files that build on it.
#ifndef AMBLE_FORMATS_GLTF_GLTF_H
#define AMBLE_FORMATS_GLTF_GLTF_H

#include "core/scene/scene.h"
#include "formats/common/read_options.h"

/// Fills a scene that has only its path. Messages name the entry, such as `nodes[3] "Hips"`.
bool gltf_read(Arena *arena, Bytes file, const ReadOptions *options, Scene *scene, amble_error *error);

#endif
