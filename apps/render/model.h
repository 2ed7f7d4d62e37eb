/// Meshes that are ready to draw, and the scene that a picture shows.
#ifndef AMBLE_RENDER_MODEL_H
#define AMBLE_RENDER_MODEL_H

#include "core/scene/scene.h"
#include "render/image.h"

typedef struct Model {
    Mesh mesh;
    Image *textures; ///< One for each of the mesh's images. One that cannot be decoded is plain white.
} Model;

/// Decodes the textures, and says on standard error which it could not.
Model model_create(Arena *arena, const Mesh *mesh);

/// A white cube from -0.5 to 0.5.
Model model_cube(Arena *arena);

/// The matrix of each skin joint, from the model matrix of each joint.
void mesh_skin_matrices(const Mesh *mesh, const Matrix *models, Matrix *skin);

/// The blend of the skin matrices that moves one vertex.
Matrix vertex_matrix(const Vertex *vertex, const Matrix *skin);

/// The least alpha at which a material hides what is behind it, from the eye or else from the sun. A blended
/// one does where it is all but opaque, and the rest of it is laid over the picture from back to front.
float material_solid_from(const Material *material, bool for_shadow);

/// Something that is blended over what lies behind it.
typedef struct BlendedItem {
    int owner; ///< With `index`, what it is to the renderer.
    int index;
    float depth;
} BlendedItem;

/// Puts the furthest first, and those of one depth in the order of their numbers.
void blended_items_sort(BlendedItem *blended_items, int count);

/// A model with its transform.
typedef struct Prop {
    const Model *model;
    Matrix placement;
    const Matrix *skin; ///< One for each skin joint, applied before the placement. NULL for a rigid model.
    Color tint;
    bool gridded; ///< For a cube: rules it in its own frame, so that its size and its motion can be seen.
} Prop;

/// What stands on the endless gridded floor at y = 0.
typedef struct RenderScene {
    const Prop *actor; ///< May be NULL.
    const Prop *scenery;
    int scenery_count;
    bool floorless;
    float sun_yaw; ///< The way to the sun.
} RenderScene;

/// An origin to draw from, near a point, so that floats stay exact. The grid does not shift.
static inline Point render_origin(Point near)
{
    return (Point){floor(near.x), 0, floor(near.z)};
}

#endif
