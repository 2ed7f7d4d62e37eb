/// What an animation or character file holds, whatever its format. Everything lives in an arena.
#ifndef AMBLE_CORE_SCENE_SCENE_H
#define AMBLE_CORE_SCENE_SCENE_H

#include "base/error.h"
#include "core/support/arena.h"
#include "core/support/bytes.h"
#include "pack/constraint.h"
#include "pack/eyes.h"
#include "pack/mesh.h"
#include "pack/spring_bone.h"

/// Readers refuse whatever is past these limits.
enum {
    MAX_NODES = 1 << 15,
    MAX_NESTING = 1024, ///< Generations of nodes.
    MAX_KEYS = 1 << 21, ///< In one channel, or frames in a BVH.
    MAX_SECONDS = 7200, ///< The time of a key.
    MAX_VERTICES = 1 << 22,
    MAX_INDICES = 3 << 23,
    MAX_MESH_PARTS = 1 << 16,
    MAX_MORPH_WEIGHTS = 1024, ///< In one mesh.
    MAX_SKIN_JOINTS = UINT16_MAX
};

typedef struct Node {
    const char *name;    ///< Valid UTF-8, and empty if the file gives none.
    int parent;          ///< An earlier node, or NO_JOINT.
    Transform local;     ///< The file's zero pose.
    bool is_joint;       ///< A BVH joint, a skin's joint or an FBX limb.
    bool is_added;       ///< Not in the file: the baker added it to complete a humanoid.
    bool scales_by_axis; ///< Its scale and its parent's multiply axis by axis, with no shear, as FBX allows.
    Vec3 tip;            ///< A BVH End Site in this node's frame, or zero.
} Node;

typedef enum Property {
    PROPERTY_TRANSLATION,
    PROPERTY_ROTATION,
    PROPERTY_SCALE
} Property;

typedef enum Interpolation {
    INTERPOLATION_LINEAR,
    INTERPOLATION_STEP,
    INTERPOLATION_CUBIC
} Interpolation;

typedef struct Channel {
    int node;
    Property property;
    Interpolation interpolation;
    int key_count;
    const float *times;
    const float *values; ///< 3 or 4 floats a key; for a cubic, in-tangent, value and out-tangent.
} Channel;

typedef struct Animation {
    const char *name; ///< A BVH's is the file's stem. Others' may be empty, or the same as another's.
    float start;      ///< The times of its first and last keys.
    float end;
    Channel *channels;
    int channel_count;
    /// For motion that channels cannot hold, such as FBX's layers of Euler curves; else NULL. It sets the
    /// local transforms of the file's nodes at a time, from `source`.
    void (*evaluate)(const void *source, float time, Transform *locals);
    const void *source;
} Animation;

/// Triangles that share a material.
typedef struct MeshPart {
    Range indices;
    float color[4]; ///< Linear red, green, blue and alpha.
    int image;      ///< The base colour texture, or NO_IMAGE.
    Material material;
} MeshPart;

/// All of a file's geometry as one skinned mesh. A rigid piece is skinned to its own node.
typedef struct Mesh {
    Vertex *vertices;
    VertexColor *colors; ///< One for each vertex, or NULL if all are white.
    int vertex_count;
    uint32_t *indices;
    int index_count;
    MeshPart *parts;
    int part_count;
    SkinJoint *skin; ///< Each `joint` is a node of the scene, or a joint of the rig that holds the mesh.
    int skin_count;
    Bytes *images; ///< PNG or JPEG files.
    int image_count;
} Mesh;

typedef struct Scene {
    const char *path;   ///< Names the scene in messages. The core never opens it.
    const char *stem;   ///< The file's name without its folder or extension, as valid UTF-8.
    const char *format; ///< For people, such as "BVH".
    Node *nodes;
    Animation *animations;
    Mesh mesh;
    SpringBones springs;
    const int *declared_bones; ///< The node of each Bone or NO_JOINT, if the file says (VRM); else NULL.
    const Eye *eyes;           ///< Left and right, likewise. Each `joint` is a node, or NO_JOINT.
    const int *file_indices;   ///< The index of each node that was read, in a glTF's "nodes"; else NULL.
    Constraint *constraints;   ///< Constraints between nodes. There are at most MAX_JOINTS.
    const char **notes;        ///< What the reader had to guess or leave out.
    int node_count;
    int animation_count;
    int constraint_count;
    int note_count;
    bool units_known; ///< True if it is in metres with +Y up; false if the file does not say.
} Scene;

/// Floats in one value of a property.
static inline int property_width(Property property)
{
    return property == PROPERTY_ROTATION ? 4 : 3;
}

static inline int channel_values_per_key(const Channel *channel)
{
    return channel->interpolation == INTERPOLATION_CUBIC ? 3 : 1;
}

static inline bool vertex_is_finite(const Vertex *vertex)
{
    return vec3_is_finite(vertex->position) && vec3_is_finite(vertex->normal) && isfinite(vertex->uv[0]) &&
           isfinite(vertex->uv[1]);
}

/// Moves a vertex by a matrix, and keeps its normal square to the surface. A normal that has no direction is
/// left zero.
void vertex_transform(Vertex *vertex, const Matrix *matrix);

/// Appends a channel that has keys, and widens the animation's start and end to hold them.
void animation_add_channel(Arena *arena, Animation *animation, Channel channel);

/// The last key at or before a time that lies strictly between the first key and the last.
int key_before(const float *times, int key_count, float time);

/// Sets the channel's property of a transform to its value at a time.
void channel_apply(const Channel *channel, float time, Transform *local);

/// Every node's local transform at a time, as glTF defines it: the zero pose where there is no channel, and
/// the nearest key outside a channel's times. The constraints come last. A NULL animation gives the zero
/// pose, without them.
void scene_sample(const Scene *scene, const Animation *animation, float time, Transform *locals);

/// Every node's matrix in the file's world. Exact under non-uniform scale.
void scene_world_matrices(const Scene *scene, const Transform *locals, Matrix *worlds);

/// The world matrix of each node, for the pose that scene_sample gives.
Matrix *scene_matrices_at(Arena *arena, const Scene *scene, const Animation *animation, float time);

/// The world matrix of each node in the zero pose.
static inline Matrix *scene_zero_matrices(Arena *arena, const Scene *scene)
{
    return scene_matrices_at(arena, scene, NULL, 0);
}

/// A copy whose lists may be pushed onto. It has no vertex colours.
Mesh mesh_growable_copy(Arena *arena, const Mesh *mesh);

/// A scene that shares all with another but its list of notes, which can then be added to.
Scene *scene_copy(Arena *arena, const Scene *scene);

/// Adds a note, unless the scene already has it.
void scene_note(Arena *arena, Scene *scene, const char *note);

#endif
