// Rigs with mirrors, uneven scales and swapped sides.
#include "rig/odd_rig.h"

#include "core/rig/skin.h"
#include "core/rig/standing.h"

Test(scales, mirrors_anywhere_leave_the_skin_and_the_motion_exact)
{
    static const struct {
        const char *node;
        Vec3 scale;
        const char *left_hand;
    } cases[] = {{"Armature", {-1, 1, 1}, "m:RightHand"},
                 {"Armature", {2, 2, -2}, "m:RightHand"},
                 {"Armature", {-1, 1, -1}, "m:LeftHand"},
                 {"m:RightUpLeg", {-1, 1, 1}, "m:LeftHand"},
                 {"m:LeftArm", {1, 1, -1}, "m:LeftHand"}};
    Arena arena = {0};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Scene *scene = fleshed_person(&arena, (Build){.fingers = true, .girth = 0.15f, .seconds = 1});
        scene->nodes[node_named(scene, cases[i].node)].local.scale = cases[i].scale;
        const Import import = check_repaired(&arena, scene);
        CHECK_TEXT(bone_joint_name(&import, BONE_HAND), cases[i].left_hand);
        rig_stand(&arena, import.rig, NULL, 0);
        const EditPose rest = edit_pose_make(&arena, import.rig);
        CHECK(edit_pose_vector(&rest, BONE_FOOT, BONE_TOES).z > 0.1f);
    }
    arena_free(&arena);
}

Test(scales, a_stretched_armature_keeps_its_joints_paths_and_its_standing_shape)
{
    Arena arena = {0};
    Scene *scene = fleshed_person(&arena, (Build){.girth = 0.15f, .seconds = 1});
    scene->nodes[0].local.scale = vec3(0.9f, 1.15f, 1);
    const Import import = must_import(&arena, scene, NULL);
    CHECK_CONTAINS(import.scene->notes[0], "\"Armature\" is mirrored or scaled unevenly");
    // In the file, a limb changes its shape as it turns within the stretch.
    check_moves_as_file(&arena, scene, &import, 0.08f);
    const EditPose rest = edit_pose_make(&arena, import.rig);
    const SkinPoint *points = skin_points(&arena, &rest);
    for (int i = 0; i < scene->mesh.vertex_count; i++)
        CHECK_VEC3(points[i].position, vec3_mul(scene->mesh.vertices[i].position, vec3(0.9f, 1.15f, 1)),
                   1e-5);
    check_walks(&arena, import.rig);
    arena_free(&arena);
}

Test(scales, a_rescaled_character_still_fits_the_files_inverse_bind_matrices)
{
    Arena arena = {0};
    const Scene *scene = person_scene(&arena, (Build){.axes = 11, .girth = 0.15f});
    const Import import = must_import(&arena, scene, &(RigOptions){.unit = 0.01f});
    const EditPose rest = edit_pose_make(&arena, import.rig);
    const Matrix model = matrix_from_transform(rest.models[rest.skeleton->bones[BONE_HIPS]]);
    const Vertex *vertex = scene->mesh.vertices;
    const Matrix skinning = matrix_mul(&model, &scene->mesh.skin[vertex->joints[0]].inverse_bind);
    CHECK_VEC3(matrix_point(&skinning, vertex->position), vec3_scale(vertex->position, 0.01f), 1e-6);
    arena_free(&arena);
}

Test(sides, that_are_named_as_seen_from_the_front_are_swapped)
{
    Arena arena = {0};
    for (int no_toes = 0; no_toes < 2; no_toes++) {
        const Build build = {.names = "hip,back%d,neck,head,%s-thigh,%s-leg,%s-foot,%s-toe,%s-collar,%s-arm,"
                                      "%s-forearm,%s-hand,r,l",
                             .no_toes = no_toes,
                             .seconds = (float)no_toes};
        const Import import = must_import(&arena, person_scene(&arena, build), NULL);
        CHECK_TEXT(bone_joint_name(&import, BONE_HAND), "r-hand");
    }
    arena_free(&arena);
}
