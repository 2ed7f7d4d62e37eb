#include "playground/hero_source.h"

#include "core/starter/mannequin.h"
#include "formats/common/poses.h"
#include "formats/gltf/glb_writer.h"

#include <string.h>

void write_hero(Arena *arena, const char *name, Vec3 color, bool has_tail)
{
    const Rig *rig = mannequin_rig(arena);
    Scene scene = {.units_known = true, .mesh = rig->mesh};
    for (int i = 0; i < scene.mesh.part_count; i++)
        vec3_store(scene.mesh.parts[i].color, color);
    for (int joint = 0; joint < MANNEQUIN_JOINTS; joint++)
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) = (Node){
            rig->names[joint], rig->skeleton.parents[joint], rig->skeleton.rest[joint], .is_joint = true};
    if (has_tail) { // The baker keeps only joints that move the mesh.
        SkinJoint *skin = ARENA_ARRAY(arena, SkinJoint, scene.mesh.skin_count + 1);
        memcpy(skin, scene.mesh.skin, (size_t)scene.mesh.skin_count * sizeof *skin);
        skin[scene.mesh.skin_count++] = (SkinJoint){MANNEQUIN_JOINTS, MATRIX_IDENTITY};
        scene.mesh.skin = skin;
        scene.mesh.vertices[0].joints[0] = (uint16_t)(scene.mesh.skin_count - 1);
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) = (Node){
            "tail", mannequin_joint(BONE_HIPS), {{0, 0, -0.2f}, QUAT_IDENTITY, VEC3_ONE}, .is_joint = true};
    }
    Transform *locals = ARENA_ARRAY(arena, Transform, 2 * scene.node_count);
    for (int i = 0; i < 2 * scene.node_count; i++)
        locals[i] = scene.nodes[i % scene.node_count].local;
    scene_add_poses(arena, &scene, "idle", locals, (const float[]){0, 1}, 2);
    CHECK(glb_write(scratch_path(arena, name), &scene, NULL));
}
