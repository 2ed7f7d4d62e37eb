/// Reading any animation or character file.
#ifndef AMBLE_FORMATS_READ_H
#define AMBLE_FORMATS_READ_H

#include "core/scene/scene.h"
#include "formats/common/read_options.h"

/// Whether a name ends in .bvh, .gltf, .glb, .vrm, .vrma or .fbx, in either letter case.
bool scene_is_source_name(const char *path);

/// Tells the format by the content, or else by the extension. NULL options are the defaults.
/// Messages name the file.
bool scene_read(Arena *arena, const char *path, const ReadOptions *options, Scene *scene, amble_error *error);

/// As scene_read, for a file that is already in memory. A zero byte must follow the data.
bool scene_parse(Arena *arena, const char *path, Bytes bytes, const ReadOptions *options, Scene *scene,
                 amble_error *error);

#endif
