/// A ponytail and a skirt for the mannequin, to try spring bones on.
#ifndef AMBLE_CORE_STARTER_OUTFIT_H
#define AMBLE_CORE_STARTER_OUTFIT_H

#include "core/scene/scene.h"

/// Adds their nodes, mesh and spring bones to a scene whose nodes and mesh are the mannequin's. Each spring
/// joint's tail is the next node.
void outfit_add(Arena *arena, Scene *scene);

#endif
