// Rigs that are not laid out as a humanoid is.
#include "rig/odd_rig.h"

#include "cli/outputs.h"
#include "core/rig/skin.h"
#include "core/rig/standing.h"
#include "formats/gltf/glb_writer.h"
#include "support/program.h"

static const Build WALKER = {.axes = 11, .girth = 0.15f, .seconds = 1};

static Vec3 zero_position(Arena *arena, const Import *import, Bone bone)
{
    const EditPose pose = edit_pose_make(arena, import->rig);
    return edit_pose_position(&pose, bone);
}

Test(repair, hands_and_feet_that_hang_from_the_root_go_back_to_their_limbs)
{
    Arena arena = {0};
    Build build = WALKER;
    build.helpers = true;
    Scene *scene = fleshed_person(&arena, build);
    const Import whole = must_import(&arena, fleshed_person(&arena, build), NULL);
    CHECK(whole.scene->note_count == 0);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        reparent(&arena, scene, sided_node(&arena, scene, side, "Foot"), 0);
        reparent(&arena, scene, sided_node(&arena, scene, side, "Hand"), 0);
    }
    const Import import = check_repaired(&arena, scene);
    CHECK(rig_same(import.rig, whole.rig) && import.scene->note_count == 4 && scene->note_count == 0);
    CHECK_TEXT(import.scene->notes[0], "the joint \"m:LeftFoot\" now hangs from \"m:LeftLeg\"");
    arena_free(&arena);
}

Test(repair, the_user_can_name_a_loose_foot_among_joints_with_no_names)
{
    Arena arena = {0};
    Scene *scene = fleshed_person(&arena, WALKER);
    RigOptions options = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int foot = sided_node(&arena, scene, side, "Foot");
        options.bones[bone_on(side, BONE_FOOT)] = arena_format(&arena, "node_%d", foot);
        options.bones[bone_on(side, BONE_LOWER_LEG)] = arena_format(&arena, "node_%d", foot - 1);
        reparent(&arena, scene, foot, 0);
    }
    for (int node = 0; node < scene->node_count; node++)
        scene->nodes[node].name = "";
    check_walks(&arena, must_import(&arena, scene, &options).rig);
    arena_free(&arena);
}

Test(repair, a_missing_wrist_is_found_from_a_marker_the_digits_the_mesh_or_the_upper_arm)
{
    const float tolerances[] = {1e-5f, 0.1f, 0.03f, 0.03f};
    Arena arena = {0};
    for (int source = 0; source < 4; source++) {
        const Build build = {.fingers = source == 1, .girth = source < 3 ? 0.15f : 0, .seconds = 1};
        Scene *scene = source < 3 ? fleshed_person(&arena, build) : person_scene(&arena, build);
        const int hand = node_named(scene, "m:LeftHand");
        remove_pair(&arena, scene, "Hand");
        if (source == 0)
            scene->nodes[hand].name = "m:LeftForeArm_end";
        const Import import = check_repaired(&arena, scene);
        CHECK(import.bone_evidence[BONE_HAND] == EVIDENCE_ADDED);
        CHECK_TEXT(bone_joint_name(&import, BONE_LOWER_ARM), "m:LeftForeArm");
        CHECK_VEC3(zero_position(&arena, &import, BONE_HAND), vec3(0.72f, 1.45f, 0), tolerances[source]);
    }
    arena_free(&arena);
}

Test(repair, the_pose_command_prints_added_joints_too)
{
    Arena arena = {0};
    Scene *scene = person_scene(&arena, (Build){.seconds = 1});
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Node *hand = &scene->nodes[sided_node(&arena, scene, side, "Hand")];
        hand->name = side == SIDE_LEFT ? "end" : "tip";
    }
    scene->animation_count = 0;
    const char *path = scratch_path(&arena, "handless.glb");
    CHECK(glb_write(path, scene, NULL));
    CHECK_VEC3(printed_position(AMBLE(&arena, "pose", path, "--time", "0").output, "m:LeftArm_hand"),
               vec3(0.72f, 1.45f, 0), 1e-6);
    arena_free(&arena);
}

Test(repair, a_hand_by_another_name_is_kept)
{
    Arena arena = {0};
    Scene *scene = fleshed_person(&arena, WALKER);
    scene->nodes[node_named(scene, "m:LeftHand")].name = "Fist.L";
    scene->nodes[node_named(scene, "m:RightHand")].name = "Fist.R";
    const Import import = check_repaired(&arena, scene);
    CHECK_TEXT(bone_joint_name(&import, BONE_HAND), "Fist.L");
    CHECK(import.scene->note_count == 0);
    arena_free(&arena);
}

Test(repair, limbs_of_one_bone_get_knees_and_elbows)
{
    const char *const parts[] = {"ToeBase", "Leg", "ForeArm", "Foot", "Hand"};
    Arena arena = {0};
    for (int count = 3; count <= 5; count += 2) {
        Scene *scene = fleshed_person(&arena, (Build){.girth = 0.15f, .seconds = 1});
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) // Or its collarbone passes for an upper arm.
            remove_joint(&arena, scene, sided_node(&arena, scene, side, "Shoulder"));
        for (int i = 0; i < count; i++)
            remove_pair(&arena, scene, parts[i]);
        const Import import = check_repaired(&arena, scene);
        CHECK_TEXT(bone_joint_name(&import, BONE_UPPER_LEG), "m:LeftUpLeg");
        CHECK_VEC3(zero_position(&arena, &import, BONE_LOWER_LEG), vec3(0.09f, 0.51f, 0), 0.05);
        CHECK_VEC3(zero_position(&arena, &import, BONE_HAND), vec3(0.72f, 1.45f, 0), 0.08);
    }
    arena_free(&arena);
}

Test(repair, a_clip_file_without_the_mesh_is_still_the_characters_own_skeleton)
{
    Arena arena = {0};
    Scene *scene = fleshed_person(&arena, (Build){.girth = 0.15f, .seconds = 1});
    remove_pair(&arena, scene, "Hand");
    Scene bare = *scene;
    bare.mesh = (Mesh){0};
    CHECK(rig_joint_map(&arena, must_import(&arena, &bare, NULL).rig, must_import(&arena, scene, NULL).rig));
    arena_free(&arena);
}

Test(repair, legs_that_meet_the_trunk_only_on_the_floor_get_hips)
{
    Arena arena = {0};
    Scene *scene = fleshed_person(&arena, WALKER);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        reparent(&arena, scene, sided_node(&arena, scene, side, "UpLeg"), 0);
    const Import named = check_repaired(&arena, scene);
    CHECK_TEXT(bone_joint_name(&named, BONE_HIPS), "m:Hips");
    scene->nodes[node_named(scene, "m:Hips")].name = "torso";
    const Import added = check_repaired(&arena, scene);
    CHECK(added.bone_evidence[BONE_HIPS] == EVIDENCE_ADDED);
    CHECK_VEC3(zero_position(&arena, &added, BONE_HIPS), vec3(0, 0.94f, 0), 1e-5);
    arena_free(&arena);
}

Test(repair, a_figure_with_no_legs_gets_a_pair_that_reach_its_base)
{
    const char *const parts[] = {"ToeBase", "Foot", "Leg", "UpLeg"};
    Arena arena = {0};
    Scene *scene = fleshed_person(&arena, WALKER);
    for (int i = 0; i < 4; i++)
        remove_pair(&arena, scene, parts[i]);
    const Import import = check_repaired(&arena, scene);
    CHECK(import.bone_evidence[BONE_UPPER_LEG] == EVIDENCE_ADDED);
    rig_stand(&arena, import.rig, NULL, 0);
    const EditPose rest = edit_pose_make(&arena, import.rig);
    const SkinPoint *points = skin_points(&arena, &rest);
    float lowest = INFINITY;
    for (int i = 0; i < scene->mesh.vertex_count; i++)
        lowest = minimum(lowest, points[i].position.y);
    CHECK_NEAR(lowest, 0, 1e-3);
    arena_free(&arena);
}

Test(repair, any_jumble_of_joints_gives_an_error_or_a_rig_that_moves_as_the_file_does)
{
    Random random = {3};
    int accepted = 0;
    for (int trial = 0; trial < 150; trial++) {
        Arena arena = {0};
        Scene *scene = fleshed_person(&arena, WALKER);
        for (int change = 0; change < 4; change++) {
            const int node = 1 + (int)random_below(&random, scene->node_count - 1);
            const int earlier = (int)random_below(&random, node);
            if (trial % 3 == change)
                remove_joint(&arena, scene, node);
            else if (change == 3)
                scene->nodes[earlier].name = scene->nodes[node].name;
            else
                reparent(&arena, scene, node, earlier);
        }
        Import import;
        if (rig_import(&arena, scene, NULL, &import, NULL)) {
            accepted++;
            check_moves_as_file(&arena, scene, &import, 1e-4f);
        }
        arena_free(&arena);
    }
    CHECK(accepted > 30);
}
