/// Biovision Hierarchy files. They declare no units or axes, so the scene stays in the file's own.
#ifndef AMBLE_FORMATS_BVH_BVH_H
#define AMBLE_FORMATS_BVH_BVH_H

#include "core/scene/scene.h"

/// Fills a scene that has only its path. Messages name the line.
bool bvh_read(Arena *arena, Bytes file, Scene *scene, amble_error *error);

#endif
