/// Packs, the cooked assets: a skeleton, its mesh and its clips, as `amble bake` writes them.
///
/// A pack never changes once loaded, so any thread may read it. Strings and arrays that these calls return
/// live as long as the pack.
#ifndef AMBLE_PACK_H
#define AMBLE_PACK_H

#include <amble/base.h>

typedef struct amble_pack amble_pack;

/// Reads and validates a pack. Returns NULL on failure.
AMBLE_API amble_pack *amble_pack_load(const char *path, const amble_allocator *allocator, amble_error *error);

/// Loads a pack from memory, which is copied. Messages call it by `name`.
AMBLE_API amble_pack *amble_pack_read(const void *bytes, size_t size, const char *name,
                                      const amble_allocator *allocator, amble_error *error);

/// Makes a pack in which `body` plays the clips of `clips`, retargeted as they play. Use it as any other.
///
/// The skeleton, mesh, eyes, spring bones and capsule are the body's. The clips, overlays and masks are not
/// copied, so both packs must outlive the result. Bake a body with `amble bake --body-only`. A full pack
/// serves too, and its own clips then go unused. Returns NULL on failure. See docs/shared-clips.md.
AMBLE_API amble_pack *amble_pack_join(const amble_pack *clips, const amble_pack *body,
                                      const amble_allocator *allocator, amble_error *error);

/// Accepts NULL.
AMBLE_API void amble_pack_destroy(amble_pack *pack);

// Joints. They keep the names, axes and scales of the user's file, and parents come before their children.
// The baker may add or re-hang joints to make a humanoid, so look them up by name or by their source node.

enum {
    AMBLE_MAX_JOINTS = 512 ///< No pack has more.
};

typedef struct amble_joint {
    uint32_t size;
    int32_t parent;          ///< -1 for a top joint.
    const char *name;        ///< Unique and not empty.
    amble_transform rest;    ///< Relative to the parent, standing upright at the origin and facing +Z.
    const char *source_name; ///< The file's own, which may be empty or shared. For an added joint, `name`.
    int32_t source_node;     ///< Its index in a glTF or VRM file's "nodes", or -1.
} amble_joint;

/// At most AMBLE_MAX_JOINTS.
AMBLE_API uint32_t amble_pack_joint_count(const amble_pack *pack);

/// Describes the joint at an index, counted from 0. Returns false past the last.
AMBLE_API bool amble_pack_joint(const amble_pack *pack, uint32_t index, amble_joint *joint);

/// The joint that plays a VRM humanoid bone, such as "leftHand", or -1.
AMBLE_API int32_t amble_pack_find_bone(const amble_pack *pack, const char *bone);

// Clips and curves

typedef struct amble_clip {
    uint32_t size;
    float duration;
    const char *name;
} amble_clip;

/// Describes the clip at an index, counted from 0. Returns false past the last.
AMBLE_API bool amble_pack_clip(const amble_pack *pack, uint32_t index, amble_clip *clip);

/// The index of the clip with a name, or -1. A role that only games play, such as "swim_idle", finds the clip
/// that has it. It compares names, so keep the answer.
AMBLE_API int32_t amble_pack_find_clip(const amble_pack *pack, const char *name);

/// The name of the curve at an index, counted from 0, or NULL past the last.
AMBLE_API const char *amble_pack_curve_name(const amble_pack *pack, uint32_t index);

// Spring bones: the joints of hair and clothes, as a VRM describes them. The library does not move them. A
// game's modifier does, such as examples/modules/spring_bones.c. Offsets are in metres along a joint's axes,
// whatever its scale.

enum {
    AMBLE_MAX_SPRING_COLLIDERS = 256 ///< No pack has more.
};

/// A joint that turns to follow its tail, which is a ball that swings on a rod. VRM defines the forces for
/// one frame, and artists tune them at 60 frames a second.
typedef struct amble_spring_joint {
    uint32_t size;
    int32_t joint;
    int32_t center;   ///< The joint whose own motion does not swing the tail, or -1 for the world.
    float tail[3];    ///< From the joint to the tail. It is never zero.
    float radius;     ///< The tail's, in metres.
    float stiffness;  ///< Metres a second added along the resting direction in each frame; usually 0.2 to 4.
    float drag;       ///< The fraction of its velocity that the tail loses in each frame, from 0 to 1.
    float gravity[3]; ///< Metres a second added in each frame, along the world's axes.
    /// The tail stays out of collider i if bit i % 32 of word i / 32 is set.
    uint32_t colliders[AMBLE_MAX_SPRING_COLLIDERS / 32];
} amble_spring_joint;

/// Describes the spring joint at an index, counted from 0. They are in the order of their joints, so parents
/// come first. Returns false past the last.
AMBLE_API bool amble_pack_spring_joint(const amble_pack *pack, uint32_t index, amble_spring_joint *joint);

/// A capsule that rides on a joint. A sphere has both ends at its centre.
typedef struct amble_spring_collider {
    uint32_t size;
    int32_t joint;
    float from[3];
    float to[3];
    float radius; ///< Metres.
} amble_spring_collider;

/// Describes the collider at an index, counted from 0. Returns false past the last.
AMBLE_API bool amble_pack_spring_collider(const amble_pack *pack, uint32_t index,
                                          amble_spring_collider *collider);

// The mesh

typedef struct amble_vertex {
    float position[3]; ///< As in the user's file; the skinning matrices take it to model space.
    float normal[3];
    float uv[2];
    uint16_t joints[4]; ///< Indices of skin joints.
    float weights[4];   ///< They sum to 1.
} amble_vertex;

/// Every count is 0 if the pack has no mesh.
typedef struct amble_mesh {
    uint32_t size;
    uint32_t skin_joint_count; ///< How many skinning matrices a pose has, in the order of the user's file.
    uint32_t vertex_count;
    uint32_t index_count;
    const amble_vertex *vertices;
    const uint32_t *indices; ///< Three for each triangle, counter-clockwise.
    const float *colors;     ///< Linear red, green, blue and alpha for each vertex, or NULL if all are white.
} amble_mesh;

/// The arrays are the pack's own.
AMBLE_API void amble_pack_mesh(const amble_pack *pack, amble_mesh *mesh);

/// Its skinning matrix is its joint's model matrix times its inverse bind matrix.
typedef struct amble_skin_joint {
    uint32_t size;
    uint32_t joint; ///< Several skin joints may share one.
    amble_matrix inverse_bind;
} amble_skin_joint;

/// For an engine that skins from its own bones. Describes the skin joint at an index, counted from 0.
/// Returns false past the last.
AMBLE_API bool amble_pack_skin_joint(const amble_pack *pack, uint32_t index, amble_skin_joint *skin_joint);

/// What a part's alpha does, as in glTF.
enum {
    AMBLE_ALPHA_OPAQUE = 0, ///< Nothing.
    AMBLE_ALPHA_MASK = 1,   ///< Where it is below the cutoff nothing is drawn, and the rest is opaque.
    AMBLE_ALPHA_BLEND = 2
};

/// What a texture does outside coordinates from 0 to 1.
enum {
    AMBLE_WRAP_REPEAT = 0,
    AMBLE_WRAP_CLAMP = 1,
    AMBLE_WRAP_MIRROR = 2
};

/// Triangles that share a material. Their colour is the product of the part's, the texture's and the
/// vertices'.
typedef struct amble_mesh_part {
    uint32_t size;
    uint32_t first_index;
    uint32_t index_count;
    uint32_t image_size;
    const void *image;     ///< The base colour texture as a PNG or JPEG file, or NULL. Parts may share one.
    float color[4];        ///< Linear red, green, blue and alpha.
    uint32_t alpha_mode;   ///< An AMBLE_ALPHA_ value.
    float alpha_cutoff;    ///< For AMBLE_ALPHA_MASK.
    uint32_t double_sided; ///< 0 if triangles are not drawn from behind.
    uint32_t wrap[2];      ///< An AMBLE_WRAP_ value for each texture coordinate.
    uint32_t nearest;      ///< 1 if the texture is magnified without smoothing, as pixel art is.
} amble_mesh_part;

/// Describes the part at an index, counted from 0. Returns false past the last.
AMBLE_API bool amble_pack_mesh_part(const amble_pack *pack, uint32_t index, amble_mesh_part *part);

#endif
