#include "formats/gltf/glb_writer.h"

#include "formats/sample.h"

#include <string.h>

static Scene written_and_read(Arena *arena, const Scene *scene)
{
    const char *path = scratch_path(arena, "out.glb");
    CHECK(glb_write(path, scene, NULL));
    return must_read_file(arena, path);
}

Test(glb_writer, a_scene_comes_back_moving_the_same_way)
{
    Arena arena = {0};
    Scene scene = must_read_file(&arena, SAMPLE_GLTF);
    scene.nodes[0].name = "\"</script>\\\n\xC3\xA9";
    scene.mesh.skin[2].joint = scene.mesh.skin[1].joint; // One node with two inverse binds.
    const Scene back = written_and_read(&arena, &scene);
    for (int animation = 0; animation < scene.animation_count; animation++) {
        const Vec3 *got = corner_positions(&arena, &back, animation, 2.3f);
        const Vec3 *want = corner_positions(&arena, &scene, animation, 2.3f);
        for (int i = 0; i < scene.mesh.index_count; i++)
            CHECK_VEC3(got[i], want[i], 1e-5);
    }
    CHECK_VEC3(node_position(&arena, &back, -1, 0, scene.nodes[0].name), VEC3_ZERO, 0);
    CHECK(back.mesh.skin[2].joint != back.mesh.skin[1].joint &&
          back.mesh.vertex_count == scene.mesh.vertex_count);
    CHECK(memcmp(back.mesh.images[0].data, scene.mesh.images[0].data, scene.mesh.images[0].size) == 0);
    arena_free(&arena);
}

Test(glb_writer, joints_without_a_mesh_stay_joints)
{
    Arena arena = {0};
    const Scene scene = must_read_file(&arena, SAMPLE_BVH);
    const Scene back = written_and_read(&arena, &scene);
    CHECK(back.node_count == 3 && back.nodes[2].is_joint && back.mesh.vertex_count == 0);
    CHECK_VEC3(node_position(&arena, &back, 0, 0.8f, "Hand"), node_position(&arena, &scene, 0, 0.8f, "Hand"),
               1e-4);
    arena_free(&arena);
}

Test(glb_writer, a_failure_leaves_the_old_file)
{
    Arena arena = {0};
    const Scene scene = must_read_file(&arena, SAMPLE_BVH);
    scene.nodes[1].local.translation.x = NAN;
    const char *path = scratch_file(&arena, "out.glb", "old");
    amble_error error = {""};
    CHECK(!glb_write(path, &scene, &error));
    CHECK_CONTAINS(error.message, "not finite");
    cr_assert_str_eq(file_text(&arena, path), "old");
    arena_free(&arena);
}

Test(glb_writer, every_truncation_of_a_glb_is_refused)
{
    Arena arena = {0};
    Scene scene = must_read_file(&arena, SAMPLE_GLTF);
    const Bytes whole = read_whole(&arena, written_and_read(&arena, &scene).path);
    for (size_t size = 4; size < whole.size; size++) {
        amble_error error = {""};
        CHECK(!scene_parse(&arena, "cut.glb", (Bytes){whole.data, size}, NULL, &scene, &error));
        CHECK_CONTAINS(error.message, "cut short");
    }
    arena_free(&arena);
}
