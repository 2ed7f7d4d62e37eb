/// Drawing frames with OpenGL 3.3: skinning, two shadow maps and multisampling.
#ifndef AMBLE_PLAYGROUND_GPU_H
#define AMBLE_PLAYGROUND_GPU_H

#include "playground/frame.h"

typedef struct Gpu Gpu;

/// Needs a current context, and lasts as long as that and the arena do. Returns NULL on failure.
Gpu *gpu_create(Arena *arena, amble_error *error);

/// Draws into a buffer of its own. Each model is copied to the card when first seen, so it must not change
/// unless the frame's `model_version` does.
void gpu_draw(Gpu *gpu, const Frame *frame);

/// These copy the last frame: to the window's back buffer, or to an image of the frame's size.
void gpu_show(const Gpu *gpu);
void gpu_read(const Gpu *gpu, const Image *image);

#endif
