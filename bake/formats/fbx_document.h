/// What the parts of the FBX reader share.
///
/// FBX builds a node's transform from up to a dozen factors: offsets, pivots, pre- and post-rotations.
/// Assimp gives each factor a helper node above the real one. Here they are links of a chain, and each
/// chain is folded into one node of the scene.
#ifndef AMBLE_FORMATS_FBX_DOCUMENT_H
#define AMBLE_FORMATS_FBX_DOCUMENT_H

#include "formats/uri.h"

#include <assimp/scene.h>
#include <jansson.h>

typedef struct Link {
    int node;                      ///< Of the scene.
    Transform rest;                ///< As assimp gives it.
    bool is_post_rotation;         ///< Assimp 5 puts it into the real node's keys the wrong way round.
    const struct aiNodeAnim *keys; ///< In the animation that is being read, or NULL.
    Channel channels[3];           ///< The same keys, by Property.
} Link;

/// FBX's InheritType.
typedef enum Inheritance {
    INHERIT_SCALE_BY_AXIS, ///< Scales multiply axis by axis, whatever the rotation between them.
    INHERIT_ALL,
    INHERIT_NO_PARENT_SCALE ///< Maya's "segment scale compensate".
} Inheritance;

typedef struct Chain {
    const struct aiNode *source;
    int first_link;
    int own_link; ///< The last, which is the real node's.
    Inheritance inheritance;
    Matrix geometry; ///< Moves the node's mesh, but neither the node nor its children.
} Chain;

typedef struct Fbx {
    Arena *arena;
    Scene *scene;
    amble_error *error;
    Folder folder;
    const struct aiScene *source;
    Chain *chains; ///< One for each node of the scene.
    Link *links;
    int link_count;
    json_t *link_names; ///< A hash table from assimp's names to indices of links.
} Fbx;

/// NULL if no node has that name.
Link *fbx_find_link(const Fbx *fbx, const struct aiString *name);

const char *fbx_name(Arena *arena, const struct aiString *name);
Matrix fbx_matrix(const struct aiMatrix4x4 *matrix);

/// Sets the nodes' zero pose from their chains, and reads the animations.
bool fbx_read_motion(Fbx *fbx);

bool fbx_read_mesh(Fbx *fbx);

#endif
