#include "rig/import.h"

#include "base/error.h"
#include "rig/roles.h"
#include "rig/units.h"

enum {
    MAX_TAKE_TRANSFORMS = 1 << 25 ///< Frames times joints: two hours of 150 joints.
};

static const RigOptions NO_OPTIONS = {0};

/// The unit goes into the translations, so that joints keep the file's own scales.
static Transform to_metres(const Import *import, int joint, Transform local)
{
    local.translation = vec3_scale(local.translation, import->units.unit);
    if (import->rig->skeleton.parents[joint] != NO_JOINT || import->units.up.y == 1)
        return local;
    return transform_mul((Transform){VEC3_ZERO, units_turn(&import->units), VEC3_ONE}, local);
}

static bool was_rehung(const Import *import, int joint)
{
    const int parent = import->rig->skeleton.parents[joint];
    return parent != NO_JOINT && import->nodes[parent] != import->scene->nodes[import->nodes[joint]].parent;
}

/// Room for a pose of every node.
typedef struct Sampler {
    Transform *locals;
    Matrix *worlds;
} Sampler;

static Sampler sampler_make(Arena *arena, const Scene *scene)
{
    return (Sampler){ARENA_ARRAY(arena, Transform, scene->node_count),
                     ARENA_ARRAY(arena, Matrix, scene->node_count)};
}

static void sample_joints(const Import *import, const Sampler *sampler, const Animation *animation,
                          float time, Transform *locals)
{
    const Skeleton *skeleton = &import->rig->skeleton;
    scene_sample(import->scene, animation, time, sampler->locals);
    if (import->rehung_count > 0)
        scene_world_matrices(import->scene, sampler->locals, sampler->worlds);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        Transform local = sampler->locals[import->nodes[joint]];
        if (was_rehung(import, joint)) {
            const Matrix from_world =
                matrix_inverse(&sampler->worlds[import->nodes[skeleton->parents[joint]]]);
            const Matrix relative = matrix_mul(&from_world, &sampler->worlds[import->nodes[joint]]);
            local = matrix_to_transform(&relative);
        }
        locals[joint] = to_metres(import, joint, local);
    }
}

static Mesh import_mesh(Arena *arena, const JointTree *tree, float unit)
{
    const Matrix resize =
        matrix_from_transform((Transform){VEC3_ZERO, QUAT_IDENTITY, vec3_scale(VEC3_ONE, unit)});
    Mesh mesh = tree->scene->mesh;
    mesh.skin = ARENA_COPY(arena, SkinJoint, mesh.skin, mesh.skin_count);
    for (int i = 0; i < mesh.skin_count; i++) {
        mesh.skin[i].joint = (uint32_t)joint_tree_find_node(tree, (int)mesh.skin[i].joint);
        mesh.skin[i].inverse_bind = matrix_mul(&resize, &mesh.skin[i].inverse_bind);
    }
    return mesh;
}

bool rig_import(Arena *arena, const Scene *scene, const RigOptions *options, Import *import,
                amble_error *error)
{
    options = options ? options : &NO_OPTIONS;
    *import = (Import){.scene = scene, .rig = ARENA_ARRAY(arena, Rig, 1)};
    int16_t *bones = ARENA_ARRAY(arena, int16_t, BONE_COUNT);
    JointTree tree;
    if (!joint_tree_make(arena, scene, &tree, error) ||
        !roles_find(arena, &tree, options, bones, import->bone_evidence, error))
        return FAIL_AT(error, "%s", scene->path);
    import->nodes = tree.nodes;
    import->units = units_find(arena, &tree, bones, options);
    Transform *rest = ARENA_ARRAY(arena, Transform, tree.count);
    *import->rig =
        (Rig){.skeleton = {.joint_count = tree.count, .parents = tree.parents, .rest = rest, .bones = bones},
              .names = tree.names,
              .mesh = import_mesh(arena, &tree, import->units.unit)};
    for (int joint = 0; joint < tree.count; joint++)
        import->rehung_count += was_rehung(import, joint);
    const Sampler sampler = sampler_make(arena, scene);
    sample_joints(import, &sampler, NULL, 0, rest);
    return true;
}

static bool is_finite(Transform t)
{
    return isfinite(vec3_length(t.translation) + quat_dot(t.rotation, t.rotation) + vec3_length(t.scale));
}

bool take_import(Arena *arena, const Import *import, int animation, Take *take, amble_error *error)
{
    const Scene *scene = import->scene;
    const Animation *source = &scene->animations[animation];
    const int joint_count = import->rig->skeleton.joint_count;
    const char *name = *source->name ? arena_format(arena, "%s", source->name)
                                     : arena_format(arena, "%s_%d", scene_file_stem(arena, scene), animation);
    // Both ends are kept, so that a cycle stays closed: the clip is up to half a frame longer or shorter.
    const int steps = int_max((int)((source->end - source->start) * TAKE_RATE + 0.5f), 1);
    if (steps >= MAX_TAKE_TRANSFORMS / joint_count)
        return FAIL(error, "%s: clip \"%s\" has %d frames of %d joints, and the limit is %d frames; split it",
                    scene->path, name, steps + 1, joint_count, MAX_TAKE_TRANSFORMS / joint_count);
    *take = (Take){.name = name,
                   .rig = import->rig,
                   .frame_count = steps + 1,
                   .rate = TAKE_RATE,
                   .locals = ARENA_ARRAY(arena, Transform, (steps + 1) * joint_count)};
    const Sampler sampler = sampler_make(arena, scene);
    for (int frame = 0; frame <= steps; frame++) {
        const double time = source->start + (double)(source->end - source->start) * frame / steps;
        sample_joints(import, &sampler, source, (float)time, take_frame(take, frame));
        for (int joint = 0; joint < joint_count; joint++) {

            if (!is_finite(take_frame(take, frame)[joint]))
                return FAIL(error, "%s: clip \"%s\": joint \"%s\" is out of all bounds at %.2f s",
                            scene->path, name, import->rig->names[joint], time);
        }
    }
    return true;
}

Transform scene_to_metres(const Scene *scene)
{
    Transform transform = TRANSFORM_IDENTITY;
    Arena arena = {0};
    Import import;
    if (!scene->units_known && rig_import(&arena, scene, NULL, &import, NULL))
        transform =
            (Transform){VEC3_ZERO, units_turn(&import.units), vec3_scale(VEC3_ONE, import.units.unit)};
    arena_free(&arena);
    return transform;
}
