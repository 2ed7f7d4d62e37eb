/// Gathering a file's pieces of geometry into one Mesh.
#ifndef AMBLE_FORMATS_COMMON_MESH_BUILDER_H
#define AMBLE_FORMATS_COMMON_MESH_BUILDER_H

#include "core/scene/scene.h"

/// Triangles of one material, with indices that count from its own first vertex.
typedef struct Piece {
    Vertex *vertices;    ///< Weights need not sum to 1, and a zero normal is worked out from the triangles.
    VertexColor *colors; ///< One for each vertex, or NULL for white.
    int vertex_count;
    uint32_t *indices;
    int index_count;
    float color[4];
    int image;
    Material material;
    bool is_flat; ///< Each triangle is to have its own vertices, with its own normal.
} Piece;

/// Transforms at which a piece is repeated. A list that is NULL changes nothing.
typedef struct Instances {
    const float *translations;
    const float *rotations;
    const float *scales;
    int count;
} Instances;

typedef struct MeshBuilder {
    Arena *arena;
    Scene *scene;
    Piece *pieces;
    int piece_count;
    int attached_count;
    size_t image_bytes;
    size_t webp_pixels_left;
    const Matrix *worlds; ///< The nodes' world matrices, in the zero pose.
} MeshBuilder;

/// Starts a scene's mesh. The scene's nodes must be complete.
MeshBuilder mesh_builder_start(Arena *arena, Scene *scene);

/// A white, opaque, double-sided piece with zeroed vertices and indices for the caller to fill, or NULL past
/// the limits.
Piece *mesh_builder_add_piece(MeshBuilder *builder, size_t vertex_count, size_t index_count,
                              amble_error *error);

/// Replaces a filled piece with a copy for each instance.
bool mesh_builder_repeat(MeshBuilder *builder, Piece *piece, const Instances *instances, amble_error *error);

bool mesh_builder_add_joint(MeshBuilder *builder, int node, Matrix inverse_bind, amble_error *error);

/// Gives every vertex of a piece wholly to one node. Add all the joints of skins first.
bool mesh_builder_attach(MeshBuilder *builder, Piece *piece, int node, amble_error *error);

/// The image's index; or NO_IMAGE, with a note, unless it is a PNG, a JPEG or a WebP, which is converted.
int mesh_builder_add_image(MeshBuilder *builder, Bytes image, const char *name);

void mesh_builder_finish(MeshBuilder *builder);

/// Adds to a joint's pull on a vertex, which keeps its four strongest. False if one was dropped.
bool vertex_add_weight(Vertex *vertex, int joint, float weight);

/// Notes that weights were dropped. A reader calls it if vertex_add_weight ever gave false.
void note_dropped_joints(Arena *arena, Scene *scene);

/// Makes the weights sum to 1. A vertex with none goes wholly to its first joint.
void vertex_normalize_weights(Vertex *vertex);

VertexColor *white_colors(Arena *arena, int count);

/// "image/png", "image/jpeg" or NULL.
const char *image_media_type(Bytes image);

#endif
