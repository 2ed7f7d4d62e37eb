#include "rig/odd_rig.h"

#include "core/rig/mirror.h"
#include "core/rig/retarget.h"
#include "core/rig/skin.h"
#include "core/rig/standing.h"
#include "core/support/geometry.h"
#include "formats/common/poses.h"

#include <string.h>

enum {
    FRAMES = TAKE_RATE + 1
};

int node_named(const Scene *scene, const char *name)
{
    int node = scene->node_count - 1;
    while (node != NO_JOINT && strcmp(scene->nodes[node].name, name) != 0)
        node--;
    cr_assert(node != NO_JOINT, "no node %s", name);
    return node;
}

int sided_node(Arena *arena, const Scene *scene, Side side, const char *part)
{
    return node_named(scene, arena_format(arena, "m:%s%s", side == SIDE_LEFT ? "Left" : "Right", part));
}

void reparent(Arena *arena, Scene *scene, int node, int parent)
{
    Transform *poses = ARENA_ARRAY(arena, Transform, (FRAMES + 1) * scene->node_count);
    float *times = ARENA_ARRAY(arena, float, FRAMES + 1);
    Transform *locals = poses;
    for (int frame = 0; frame <= FRAMES; frame++, locals += scene->node_count) {
        const Animation *walk = frame < FRAMES ? scene->animations : NULL;
        times[frame] = (float)frame / TAKE_RATE;
        scene_sample(scene, walk, times[frame], locals);
        const Matrix *worlds = scene_matrices_at(arena, scene, walk, times[frame]);
        const Matrix to_parent = matrix_inverse(&worlds[parent]);
        const Matrix local = matrix_mul(&to_parent, &worlds[node]);
        locals[node] = matrix_to_transform(&local);
    }
    scene->nodes[node].parent = parent;
    scene->nodes[node].local = poses[FRAMES * scene->node_count + node];
    scene->animations = NULL;
    scene->animation_count = 0;
    scene_add_poses(arena, scene, "walk", poses, times, FRAMES);
}

void remove_joint(Arena *arena, Scene *scene, int node)
{
    const int parent = scene->nodes[node].parent;
    for (int child = node + 1; child < scene->node_count; child++)
        if (scene->nodes[child].parent == node)
            reparent(arena, scene, child, parent);
    for (int i = 0; i < scene->mesh.skin_count; i++)
        if ((int)scene->mesh.skin[i].joint == node)
            scene->mesh.skin[i] = scene->mesh.skin[parent];
    scene->nodes[node].is_joint = false;
    scene->nodes[node].name = "";
}

void remove_pair(Arena *arena, Scene *scene, const char *part)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        remove_joint(arena, scene, sided_node(arena, scene, side, part));
}

Scene *fleshed_person(Arena *arena, Build build)
{
    Scene *scene = person_scene(arena, build);
    const Matrix *worlds = scene_zero_matrices(arena, scene);
    for (int node = 2; node < scene->node_count; node++) {
        const int parent = scene->nodes[node].parent;
        const Vec3 position =
            vec3_lerp(matrix_column(&worlds[parent], 3), matrix_column(&worlds[node], 3), 1.1f);
        *ARENA_PUSH(arena, scene->mesh.vertices, scene->mesh.vertex_count) =
            (Vertex){.position = position, .joints = {(uint16_t)parent}, .weights = {1}};
    }
    return scene;
}

void check_moves_as_file(Arena *arena, const Scene *scene, const Import *import, float skin_tolerance)
{
    Take take;
    CHECK(take_import(arena, import, 0, &take, NULL));
    for (int frame = 0; frame < take.frame_count; frame++) {
        const Matrix *worlds = scene_matrices_at(arena, scene, scene->animations, (float)frame / TAKE_RATE);
        const EditPose pose = edit_pose_at(arena, &take, frame);
        for (int joint = 0; joint < import->tree.count; joint++)
            if (!rig_joint_is_added(import->rig, joint))
                CHECK_VEC3(pose.models[joint].translation,
                           matrix_column(&worlds[import->tree.nodes[joint]], 3), 1e-4);
        const SkinPoint *points = skin_points(arena, &pose);
        for (int i = 0; i < scene->mesh.vertex_count; i++) {
            const Vertex *vertex = &scene->mesh.vertices[i];
            const SkinJoint *skin = &scene->mesh.skin[vertex->joints[0]];
            CHECK_VEC3(
                points[i].position,
                matrix_point(&worlds[skin->joint], matrix_point(&skin->inverse_bind, vertex->position)),
                skin_tolerance);
        }
    }
}

void check_walks(Arena *arena, Rig *rig)
{
    rig_stand(arena, rig, NULL, 0);
    const Take source = person(arena, (Build){.seconds = 1});
    const Take take = take_retarget(arena, &source, rig);
    const Take mirrored = take_mirror(arena, &take);
    for (int frame = 0; frame < take.frame_count; frame++) {
        const EditPose dolls[] = {edit_pose_at(arena, &take, frame), edit_pose_at(arena, &mirrored, frame)};
        for (int i = 0; i < 2; i++) {
            CHECK_NEAR(edit_pose_facing(&dolls[i]), 0, 0.05);
            for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
                const Bone arm = limb_bone(side, LIMB_ARM);
                CHECK(vec3_direction(edit_pose_vector(&dolls[i], arm, arm + 2), VEC3_UP).y < -0.7f);
            }
        }
    }
    const EditPose landed = edit_pose_at(arena, &take, 1);
    const EditPose later = edit_pose_at(arena, &take, 10);
    CHECK_VEC3(edit_pose_position(&later, BONE_FOOT), edit_pose_position(&landed, BONE_FOOT), 0.005);
    CHECK(edit_pose_position(&later, BONE_HIPS).z > edit_pose_position(&landed, BONE_HIPS).z + 0.1f);
}

Import check_repaired(Arena *arena, const Scene *scene)
{
    const Import import = must_import(arena, scene, NULL);
    check_moves_as_file(arena, scene, &import, 1e-4f);
    RigOptions named = {0};
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (import.rig->skeleton.bones[bone] != NO_JOINT)
            named.bones[bone] = import.rig->names[import.rig->skeleton.bones[bone]];
    const Import again = must_import(arena, scene, &named);
    CHECK(rig_same(again.rig, import.rig));
    check_walks(arena, again.rig);
    return import;
}

const char *bone_joint_name(const Import *import, Bone bone)
{
    return import->rig->names[import->rig->skeleton.bones[bone]];
}
