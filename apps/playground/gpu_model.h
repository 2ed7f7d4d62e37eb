/// A model's copy on the graphics card. It lasts until it is destroyed, or the OpenGL context is.
#ifndef AMBLE_PLAYGROUND_GPU_MODEL_H
#define AMBLE_PLAYGROUND_GPU_MODEL_H

#include "render/model.h"

#include <epoxy/gl.h>

typedef struct GpuModel {
    const Model *model;
    GLuint vertex_array;
    GLuint buffers[3]; ///< Vertices, indices and any colours.
    GLuint *textures;
    int texture_count;
    Vec3 *middles; ///< The centre of each part's vertices.
} GpuModel;

GpuModel gpu_model_create(Arena *arena, const Model *model);

/// It does not read the model, which may be gone.
void gpu_model_destroy(const GpuModel *copy);

/// Draws one part, with its texture bound to the active unit.
void gpu_model_draw(const GpuModel *copy, const MeshPart *part);

/// OpenGL takes a byte offset into the bound buffer as a pointer.
static inline const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
