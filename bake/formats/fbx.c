#include "formats/fbx.h"

#include "formats/encoding.h"
#include "formats/fbx_document.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>
#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_IMPORT_SECONDS = 120
};

Link *fbx_find_link(const Fbx *fbx, const struct aiString *name)
{
    const json_t *index = json_object_get(fbx->link_names, name->data);
    return index ? &fbx->links[json_integer_value(index)] : NULL;
}

const char *fbx_name(Arena *arena, const struct aiString *name)
{
    return encoding_decode_name(arena, name->data, strlen(name->data));
}

Matrix fbx_matrix(const struct aiMatrix4x4 *matrix)
{
    return matrix_from_columns(
        vec3(matrix->a1, matrix->b1, matrix->c1), vec3(matrix->a2, matrix->b2, matrix->c2),
        vec3(matrix->a3, matrix->b3, matrix->c3), vec3(matrix->a4, matrix->b4, matrix->c4));
}

static double metadata_number(const struct aiMetadata *metadata, const char *key, double fallback)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_BOOL)
            return *(const bool *)entry->mData;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

/// The transform from the file's units and axes to metres with +Y up.
static bool read_conversion(const Fbx *fbx, Transform *conversion)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *settings = fbx->source->mMetaData;
    const double centimetres = metadata_number(settings, "UnitScaleFactor", 1);
    if (!(centimetres >= 1e-6 && centimetres <= 1e6))
        return FAIL(fbx->error, "GlobalSettings: a unit of %g cm makes no sense; export it again",
                    centimetres);
    Matrix matrix = matrix_from_columns(VEC3_ZERO, VEC3_ZERO, VEC3_ZERO, VEC3_ZERO);
    bool taken[3] = {false};
    for (int ours = 0; ours < 3; ours++) {
        const double theirs = metadata_number(settings, keys[ours][0], ours);
        if (!(theirs >= 0 && theirs <= 2) || taken[(int)theirs])
            return FAIL(fbx->error, "GlobalSettings: %s is not an axis of its own; export it again",
                        keys[ours][0]);
        taken[(int)theirs] = true;
        matrix.m[4 * (int)theirs + ours] =
            (float)copysign(centimetres / 100, metadata_number(settings, keys[ours][1], 1));
    }
    *conversion = matrix_to_transform(&matrix);
    return true;
}

static void add_link(Fbx *fbx, const struct aiNode *source, Transform rest, bool is_post_rotation)
{
    json_object_set_new_nocheck(fbx->link_names, source->mName.data, json_integer(fbx->link_count));
    *ARENA_PUSH(fbx->arena, fbx->links, fbx->link_count) =
        (Link){.node = fbx->scene->node_count, .rest = rest, .is_post_rotation = is_post_rotation};
}

static void add_node(Fbx *fbx, const char *name, int parent, Chain chain)
{
    const struct aiMetadata *metadata = chain.source->mMetaData;
    const double inheritance = metadata_number(metadata, "InheritType", INHERIT_SCALE_BY_AXIS);
    chain.own_link = fbx->link_count - 1;
    chain.inheritance = (Inheritance)clamp((float)inheritance, 0, INHERIT_NO_PARENT_SCALE);
    int count = fbx->scene->node_count;
    *ARENA_PUSH(fbx->arena, fbx->chains, count) = chain;
    *ARENA_PUSH(fbx->arena, fbx->scene->nodes, fbx->scene->node_count) = (Node){
        .name = name,
        .parent = parent,
        .is_joint = chain.source->mNumMeshes == 0 && metadata_number(metadata, "IsNull", 1) == 0,
    };
}

/// Which factor a helper node stands for, such as "PreRotation"; or NULL for a real node.
static const char *helper_factor(const struct aiNode *node)
{
    const char *marker = strstr(node->mName.data, "_$AssimpFbx$_");
    return marker && !node->mMetaData ? marker + strlen("_$AssimpFbx$_") : NULL;
}

static bool add_children(Fbx *fbx, const struct aiNode *source, int parent, int depth);

/// Follows helper nodes down to the real one, and adds it and all below it.
static bool add_chain(Fbx *fbx, const struct aiNode *source, int parent, int depth)
{
    if (fbx->scene->node_count == MAX_NODES || depth == MAX_NESTING)
        return FAIL(fbx->error, "it is past the limit of %d nodes, nested %d deep", MAX_NODES, MAX_NESTING);
    Chain chain = {.first_link = fbx->link_count, .geometry = MATRIX_IDENTITY};
    for (;; source = source->mChildren[0]) {
        const char *factor = source->mNumChildren == 1 ? helper_factor(source) : NULL;
        const Matrix matrix = fbx_matrix(&source->mTransformation);
        if (factor && strstr(factor, "Geometric"))
            chain.geometry = matrix_mul(&chain.geometry, &matrix);
        else
            add_link(fbx, source, matrix_to_transform(&matrix),
                     factor && strcmp(factor, "PostRotation") == 0 && aiGetVersionMajor() < 6);
        if (!factor)
            break;
    }
    chain.source = source;
    add_node(fbx, fbx_name(fbx->arena, &source->mName), parent, chain);
    return add_children(fbx, source, fbx->scene->node_count - 1, depth + 1);
}

static bool add_children(Fbx *fbx, const struct aiNode *source, int parent, int depth)
{
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        const struct aiNode *child = source->mChildren[i];
        // These helpers only undo the geometry's transform, which the chains keep apart anyway.
        const char *factor = helper_factor(child);
        const bool undoes = factor && strstr(factor, "Geometric") && strstr(factor, "Inverse");
        if (!(undoes ? add_children(fbx, child, parent, depth) : add_chain(fbx, child, parent, depth)))
            return false;
    }
    return true;
}

static void mark_joint(const Fbx *fbx, const struct aiString *name, bool is_joint)
{
    const Link *link = fbx_find_link(fbx, name);
    if (link)
        fbx->scene->nodes[link->node].is_joint = is_joint;
}

/// Assimp does not say which nodes are limbs, so they are what is neither a null, a mesh, a camera nor a
/// light.
static void mark_joints(const Fbx *fbx)
{
    const struct aiScene *source = fbx->source;
    for (unsigned i = 0; i < source->mNumCameras; i++)
        mark_joint(fbx, &source->mCameras[i]->mName, false);
    for (unsigned i = 0; i < source->mNumLights; i++)
        mark_joint(fbx, &source->mLights[i]->mName, false);
    for (unsigned i = 0; i < source->mNumMeshes; i++)
        for (unsigned bone = 0; bone < source->mMeshes[i]->mNumBones; bone++)
            mark_joint(fbx, &source->mMeshes[i]->mBones[bone]->mName, true);
}

/// Newer versions of assimp put a conversion of their own in the root, so ours replaces whatever is there.
static bool read_nodes(Fbx *fbx)
{
    const struct aiNode *root = fbx->source->mRootNode;
    Transform conversion;
    if (!read_conversion(fbx, &conversion))
        return false;
    add_link(fbx, root, conversion, false);
    add_node(fbx, "", NO_JOINT, (Chain){.source = root, .geometry = MATRIX_IDENTITY});
    if (!add_children(fbx, root, 0, 0))
        return false;
    mark_joints(fbx);
    return true;
}

static int count_in(Bytes file, const char *text)
{
    const size_t length = strlen(text);
    int count = 0;
    for (size_t at = 0; at + length <= file.size; at++)
        count += file.data[at] == (unsigned char)text[0] && memcmp(file.data + at, text, length) == 0;
    return count;
}

/// Assimp does not report layers, but each object's name in the file carries its class.
static void note_layers(const Fbx *fbx, Bytes file)
{
    const int layers = count_in(file, "\001AnimLayer") + count_in(file, "\"AnimLayer::");
    const int takes = count_in(file, "\001AnimStack") + count_in(file, "\"AnimStack::");
    if (layers > takes && fbx->scene->animation_count > 0)
        scene_note(fbx->arena, fbx->scene,
                   "animation layers are not blended; if the motion is wrong, export it baked, or as glTF");
}

static bool explain_refusal(amble_error *error)
{
    const char *cause = aiGetErrorString();
    if (strstr(cause, "old format version"))
        return FAIL(error, "it is FBX 6 or older; export it as FBX 2011 or later, or as glTF");
    return FAIL(error, "it is not a whole, valid FBX file; export it again (assimp says: %.300s)", cause);
}

static const struct aiScene *import(Bytes file, const ReadOptions *options)
{
    return aiImportFileFromMemory((const char *)file.data, (unsigned)file.size,
                                  options->skip_mesh ? 0 : aiProcess_Triangulate, "fbx");
}

/// Assimp can crash on a malformed file, such as one whose nodes form a cycle, so a child process goes first.
static bool import_would_crash(Bytes file, const ReadOptions *options)
{
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_IMPORT_SECONDS, MAX_IMPORT_SECONDS});
        close(STDERR_FILENO);
        import(file, options);
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status != 0;
}

bool fbx_read(Arena *arena, Bytes file, const ReadOptions *options, Scene *scene, amble_error *error)
{
    Fbx fbx = {.arena = arena, .scene = scene, .error = error};
    fbx.folder = (Folder){.model_path = scene->path, .allow_outside_files = options->allow_outside_files};
    scene->format = "FBX";
    scene->units_known = true;
    file = encoding_decode_file(arena, file);
    if (import_would_crash(file, options))
        return FAIL(error,
                    "assimp crashes on it, or needs over %d s; its nodes may form a cycle. Export it again",
                    MAX_IMPORT_SECONDS);
    fbx.source = import(file, options);
    if (!fbx.source)
        return explain_refusal(error);
    fbx.link_names = json_object();
    const bool good =
        read_nodes(&fbx) && fbx_read_motion(&fbx) && (options->skip_mesh || fbx_read_mesh(&fbx));
    note_layers(&fbx, file);
    json_decref(fbx.link_names);
    aiReleaseImport(fbx.source);
    return good;
}
