/// FBX 7 files, binary or text. Nodes and motion are read here, and meshes through assimp.
#ifndef AMBLE_FORMATS_FBX_FBX_H
#define AMBLE_FORMATS_FBX_FBX_H

#include "core/scene/scene.h"
#include "formats/common/read_options.h"

/// Fills a scene that has only its path. Node 0 has no name and turns the file's units and axes into ours.
bool fbx_read(Arena *arena, Bytes file, const ReadOptions *options, Scene *scene, amble_error *error);

#endif
