#include "core/rig/import.h"

#include "base/error.h"
#include "core/rig/find_eyes.h"
#include "core/rig/import_springs.h"
#include "core/rig/repair.h"
#include "core/rig/roles.h"
#include "core/support/geometry.h"

enum {
    MAX_TAKE_TRANSFORMS = 1 << 25 ///< Frames times joints: two hours of 150 joints.
};

static const RigOptions NO_OPTIONS = {0};

/// Converts a local transform to metres with +Y up. With a mesh, the unit goes into the top joints' scale, so
/// that the file's own inverse bind matrices still fit. A bare skeleton is given translations in metres.
static Transform to_metres(const Import *import, int joint, Transform local)
{
    const bool has_mesh = import->scene->mesh.vertex_count > 0;
    const bool is_top = import->tree.parents[joint] == NO_JOINT;
    if (is_top || !has_mesh)
        local.translation = vec3_scale(local.translation, import->units.unit);
    if (is_top && has_mesh)
        local.scale = vec3_scale(local.scale, import->units.unit);
    if (!is_top || import->units.up.y == 1)
        return local;
    return transform_mul((Transform){VEC3_ZERO, units_rotation(&import->units), VEC3_ONE}, local);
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
    scene_sample(import->scene, animation, time, sampler->locals);
    joint_frames_pose(&import->tree, import->frames, sampler->locals, sampler->worlds, locals);
    for (int joint = 0; joint < import->tree.count; joint++)
        locals[joint] = to_metres(import, joint, locals[joint]);
}

static Mesh import_mesh(Arena *arena, const Import *import)
{
    Mesh mesh = import->scene->mesh;
    mesh.skin = ARENA_COPY(arena, SkinJoint, mesh.skin, mesh.skin_count);
    for (SkinJoint *skin = mesh.skin; skin < mesh.skin + mesh.skin_count; skin++) {
        const int joint = joint_tree_find_node(&import->tree, (int)skin->joint);
        *skin = (SkinJoint){(uint32_t)joint,
                            joint_frame_inverse_bind(&import->frames[joint], &skin->inverse_bind)};
    }
    return mesh;
}

static const JointOrigin *find_origins(Arena *arena, const JointTree *tree)
{
    const Scene *scene = tree->scene;
    JointOrigin *origins = ARENA_ARRAY(arena, JointOrigin, tree->count);
    for (int joint = 0; joint < tree->count; joint++) {
        const int node = tree->nodes[joint];
        const bool is_indexed = scene->file_indices && !scene->nodes[node].is_added;
        origins[joint] = (JointOrigin){arena_format(arena, "%s", scene->nodes[node].name),
                                       is_indexed ? scene->file_indices[node] : -1};
    }
    return origins;
}

/// Takes the scene's constraints to the rig's joints and their frames. The rig must rest in the zero pose.
static void import_constraints(Arena *arena, const Import *import)
{
    Rig *rig = import->rig;
    for (int i = 0; i < import->scene->constraint_count; i++) {
        Constraint constraint = import->scene->constraints[i];
        constraint.joint = joint_tree_find_node(&import->tree, constraint.joint);
        constraint.source = joint_tree_find_node(&import->tree, constraint.source);
        constraint.rest = rig->skeleton.rest[constraint.joint].rotation;
        constraint.source_rest = rig->skeleton.rest[constraint.source].rotation;
        const JointFrame *frame = &import->frames[constraint.joint];
        const Matrix from_node = matrix_inverse(&frame->to_node);
        if (frame->is_evened)
            constraint.axis = vec3_direction(matrix_vector(&from_node, constraint.axis), constraint.axis);
        *ARENA_PUSH(arena, rig->constraints, rig->constraint_count) = constraint;
    }
}

static void note_evened_joints(Arena *arena, Import *import)
{
    const JointTree *tree = &import->tree;
    for (int joint = 0; joint < tree->count; joint++) {
        const int parent = tree->parents[joint];
        if (!import->frames[joint].is_evened || (parent != NO_JOINT && import->frames[parent].is_evened))
            continue;
        Scene *scene = scene_copy(arena, import->scene);
        scene_note(
            arena, scene,
            arena_format(arena,
                         "\"%s\" is mirrored or scaled unevenly, which goes into the pack's inverse bind "
                         "matrices; skin with those, or apply the scale in your editor",
                         tree->names[joint]));
        import->scene = scene;
    }
}

bool rig_import(Arena *arena, const Scene *scene, const RigOptions *options, Import *import,
                amble_error *error)
{
    options = options ? options : &NO_OPTIONS;
    *import = (Import){.scene = scene, .rig = ARENA_ARRAY(arena, Rig, 1)};
    int16_t *bones = ARENA_ARRAY(arena, int16_t, BONE_COUNT);
    JointTree *tree = &import->tree;
    if (!joint_tree_make(arena, scene, tree, error) || !repair_tree(arena, tree, options, error) ||
        !roles_find(arena, tree, options, bones, import->bone_evidence, error))
        return FAIL_AT(error, "%s", scene->path);
    import->scene = tree->scene;
    import->frames = joint_frames_find(arena, tree);
    import->units = units_find(arena, tree, bones, options);
    note_evened_joints(arena, import);
    Transform *rest = ARENA_ARRAY(arena, Transform, tree->count);
    bool *added = ARENA_ARRAY(arena, bool, tree->count);
    for (int joint = 0; joint < tree->count; joint++)
        added[joint] = tree->scene->nodes[tree->nodes[joint]].is_added;
    *import->rig = (Rig){
        .skeleton = {.joint_count = tree->count, .parents = tree->parents, .rest = rest, .bones = bones},
        .names = tree->names,
        .added = added,
        .origins = find_origins(arena, tree),
        .eyes = find_eyes(arena, tree, bones[BONE_HEAD]),
        .rest_is_reference = scene->declared_bones != NULL,
        .mesh = import_mesh(arena, import)};
    const Sampler sampler = sampler_make(arena, import->scene);
    sample_joints(import, &sampler, NULL, 0, rest);
    import_constraints(arena, import);
    import->scene = import_spring_bones(arena, import->scene, tree, &import->units, import->rig);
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
                                     : arena_format(arena, "%s_%d", scene->stem, animation);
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
            (Transform){VEC3_ZERO, units_rotation(&import.units), vec3_scale(VEC3_ONE, import.units.unit)};
    arena_free(&arena);
    return transform;
}
