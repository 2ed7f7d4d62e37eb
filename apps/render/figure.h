/// A solid body for a skeleton that has no mesh of its own.
#ifndef AMBLE_RENDER_FIGURE_H
#define AMBLE_RENDER_FIGURE_H

#include "core/scene/scene.h"
#include "pack/skeleton.h"

/// Fits a mannequin to the rest pose: blue on its left, orange on its right, soles on y = 0.
/// It has one skin joint for each joint, in the same order.
Mesh figure_create(Arena *arena, const Skeleton *skeleton);

#endif
