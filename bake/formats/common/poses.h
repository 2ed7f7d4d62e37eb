/// Turning a row of whole poses into an animation's channels.
#ifndef AMBLE_FORMATS_COMMON_POSES_H
#define AMBLE_FORMATS_COMMON_POSES_H

#include "core/scene/scene.h"

/// Appends an animation with a linear channel for whatever leaves the scene's zero pose, and for where the
/// first node is. `locals` goes key by key, node by node. The times are not copied.
void scene_add_poses(Arena *arena, Scene *scene, const char *name, const Transform *locals,
                     const float *times, int key_count);

#endif
