#include "core/rig/import_springs.h"

#include "core/support/geometry.h"

typedef struct SpringImport {
    const Scene *scene; ///< With the notes so far.
    const JointTree *tree;
    const Units *units;
    Rig *rig;
    const Matrix *worlds;    ///< The zero pose as the file has it, for each node,
    const Transform *models; ///< and as the rig has it, for each joint.
} SpringImport;

static Vec3 in_metres(const Units *units, Vec3 in_file)
{
    return quat_rotate(units_rotation(units), vec3_scale(in_file, units->unit));
}

/// Takes an offset from a node's frame to its joint's axes. Going through the world takes in every repair.
static Vec3 along_joint(const SpringImport *import, int joint, Vec3 offset)
{
    const Vec3 in_file = matrix_vector(&import->worlds[import->tree->nodes[joint]], offset);
    return quat_unrotate(import->models[joint].rotation, in_metres(import->units, in_file));
}

static bool carries_a_bone(const Skeleton *skeleton, int joint)
{
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (skeleton->bones[bone] != NO_JOINT && skeleton_descends(skeleton, skeleton->bones[bone], joint))
            return true;
    return false;
}

static void note_left_out(Arena *arena, SpringImport *import, const char *what, int joint, const char *cause)
{
    Scene *scene = scene_copy(arena, import->scene);
    scene_note(arena, scene,
               arena_format(arena, "the spring %s at \"%s\" is left out, as %s", what,
                            import->rig->names[joint], cause));
    import->scene = scene;
}

static void import_collider(Arena *arena, SpringImport *import, SpringCollider collider)
{
    SpringBones *springs = &import->rig->springs;
    collider.joint = joint_tree_find_node(import->tree, collider.joint);
    collider.from = along_joint(import, collider.joint, collider.from);
    collider.to = along_joint(import, collider.joint, collider.to);
    collider.radius *= import->units->unit;
    if (!spring_collider_is_bounded(&collider)) {
        note_left_out(arena, import, "collider", collider.joint, "its size is out of all bounds");
        collider = (SpringCollider){.joint = collider.joint}; // The others keep their indices.
    }
    *ARENA_PUSH(arena, springs->colliders, springs->collider_count) = collider;
}

static void import_joint(Arena *arena, SpringImport *import, SpringJoint spring)
{
    SpringBones *springs = &import->rig->springs;
    spring.joint = joint_tree_find_node(import->tree, spring.joint);
    spring.center = joint_tree_find_node(import->tree, spring.center);
    spring.tail = along_joint(import, spring.joint, spring.tail);
    spring.radius *= import->units->unit;
    spring.stiffness *= import->units->unit;
    spring.gravity = in_metres(import->units, spring.gravity);
    if (carries_a_bone(&import->rig->skeleton, spring.joint))
        note_left_out(arena, import, "bone", spring.joint, "it would move the humanoid's own bones");
    else if (!spring_joint_is_bounded(&spring))
        note_left_out(arena, import, "bone", spring.joint, "it has no length, or is out of all bounds");
    else
        *ARENA_PUSH(arena, springs->joints, springs->joint_count) = spring;
}

const Scene *import_spring_bones(Arena *arena, const Scene *scene, const JointTree *tree, const Units *units,
                                 Rig *rig)
{
    const SpringBones given = scene->springs;
    if (given.joint_count == 0)
        return scene;
    Transform *models = ARENA_ARRAY(arena, Transform, tree->count);
    skeleton_models(&rig->skeleton, rig->skeleton.rest, models);
    SpringImport import = {scene, tree, units, rig, scene_zero_matrices(arena, scene), models};
    for (int i = 0; i < given.collider_count; i++)
        import_collider(arena, &import, given.colliders[i]);
    for (int joint = 0; joint < tree->count; joint++)
        for (int i = 0; i < given.joint_count; i++)
            if (given.joints[i].joint == tree->nodes[joint])
                import_joint(arena, &import, given.joints[i]);
    return import.scene;
}
