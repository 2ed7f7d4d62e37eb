// Rigs that are not laid out as a humanoid is, and rigs with mirrors and uneven scales.
#include "rig/person.h"

#include "formats/glb_writer.h"
#include "formats/poses.h"
#include "rig/mirror.h"
#include "rig/retarget.h"
#include "rig/skin.h"
#include "rig/standing.h"
#include "support/program.h"

#include <string.h>

enum {
    FRAMES = TAKE_RATE + 1
};

static const Build WALKER = {.axes = 11, .girth = 0.15f, .seconds = 1};

static int node_named(const Scene *scene, const char *name)
{
    int node = scene->node_count - 1;
    while (node != NO_JOINT && strcmp(scene->nodes[node].name, name) != 0)
        node--;
    cr_assert(node != NO_JOINT, "no node %s", name);
    return node;
}

static int sided_node(Arena *arena, const Scene *scene, Side side, const char *part)
{
    return node_named(scene, arena_format(arena, "m:%s%s", side == SIDE_LEFT ? "Left" : "Right", part));
}

/// Gives a node an earlier parent, and keys that move it as before, as an exporter bakes a constraint.
static void reparent(Arena *arena, Scene *scene, int node, int parent)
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

/// Makes a node no joint. Its children and its vertices go to its parent.
static void remove_joint(Arena *arena, Scene *scene, int node)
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

static void remove_pair(Arena *arena, Scene *scene, const char *part)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        remove_joint(arena, scene, sided_node(arena, scene, side, part));
}

/// The person with a vertex a little past every joint, on the bone that leads to it.
static Scene *fleshed_person(Arena *arena, Build build)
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

/// The rig's joints and skin go where the file's own matrices take them, in every frame.
static void check_moves_as_file(Arena *arena, const Scene *scene, const Import *import, float skin_tolerance)
{
    Take take;
    CHECK(take_import(arena, import, 0, &take, NULL));
    for (int frame = 0; frame < take.frame_count; frame++) {
        const Matrix *worlds = scene_matrices_at(arena, scene, scene->animations, (float)frame / TAKE_RATE);
        const Doll doll = doll_at(arena, &take, frame);
        for (int joint = 0; joint < import->tree.count; joint++)
            if (!rig_joint_is_added(import->rig, joint))
                CHECK_VEC3(doll.models[joint].translation,
                           matrix_column(&worlds[import->tree.nodes[joint]], 3), 1e-4);
        const SkinPoint *points = skin_points(arena, &doll);
        for (int i = 0; i < scene->mesh.vertex_count; i++) {
            const Vertex *vertex = &scene->mesh.vertices[i];
            const SkinJoint *skin = &scene->mesh.skin[vertex->joints[0]];
            CHECK_VEC3(
                points[i].place,
                matrix_point(&worlds[skin->joint], matrix_point(&skin->inverse_bind, vertex->position)),
                skin_tolerance);
        }
    }
}

/// Another person's walk, and its mirror image, go forward on the rig with hanging arms and planted feet.
static void check_walks(Arena *arena, Rig *rig)
{
    rig_stand(arena, rig, NULL, 0);
    const Take source = person(arena, (Build){.seconds = 1});
    const Take take = take_retarget(arena, &source, rig);
    const Take mirrored = take_mirror(arena, &take);
    for (int frame = 0; frame < take.frame_count; frame++) {
        const Doll dolls[] = {doll_at(arena, &take, frame), doll_at(arena, &mirrored, frame)};
        for (int i = 0; i < 2; i++) {
            CHECK_NEAR(doll_facing(&dolls[i]), 0, 0.05);
            for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
                const Bone arm = limb_bone(side, LIMB_ARM);
                CHECK(vec3_direction(doll_span(&dolls[i], arm, arm + 2), VEC3_UP).y < -0.7f);
            }
        }
    }
    const Doll landed = doll_at(arena, &take, 1);
    const Doll later = doll_at(arena, &take, 10);
    CHECK_VEC3(doll_place(&later, BONE_FOOT), doll_place(&landed, BONE_FOOT), 0.005);
    CHECK(doll_place(&later, BONE_HIPS).z > doll_place(&landed, BONE_HIPS).z + 0.1f);
}

/// Also checks that the bones, as a written manifest names them, give the same rig again.
static Import check_repaired(Arena *arena, const Scene *scene)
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

static const char *bone_joint_name(const Import *import, Bone bone)
{
    return import->rig->names[import->rig->skeleton.bones[bone]];
}

static Vec3 zero_position(Arena *arena, const Import *import, Bone bone)
{
    const Doll doll = doll_make(arena, import->rig);
    return doll_place(&doll, bone);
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
    CHECK_CONTAINS(AMBLE(&arena, "pose", path, "--time", "0").output,
                   "\"m:LeftArm_hand\": [0.720000, 1.450000, 0.000000]");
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
    CHECK(rig_shared_joints(&arena, must_import(&arena, &bare, NULL).rig,
                            must_import(&arena, scene, NULL).rig));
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
    const Doll rest = doll_make(&arena, import.rig);
    const SkinPoint *points = skin_points(&arena, &rest);
    float lowest = INFINITY;
    for (int i = 0; i < scene->mesh.vertex_count; i++)
        lowest = minimum(lowest, points[i].place.y);
    CHECK_NEAR(lowest, 0, 1e-3);
    arena_free(&arena);
}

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
        const Doll rest = doll_make(&arena, import.rig);
        CHECK(doll_span(&rest, BONE_FOOT, BONE_TOES).z > 0.1f);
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
    const Doll rest = doll_make(&arena, import.rig);
    const SkinPoint *points = skin_points(&arena, &rest);
    for (int i = 0; i < scene->mesh.vertex_count; i++)
        CHECK_VEC3(points[i].place, vec3_mul(scene->mesh.vertices[i].position, vec3(0.9f, 1.15f, 1)), 1e-5);
    check_walks(&arena, import.rig);
    arena_free(&arena);
}

Test(scales, a_rescaled_character_still_fits_the_files_inverse_bind_matrices)
{
    Arena arena = {0};
    const Scene *scene = person_scene(&arena, WALKER);
    const Import import = must_import(&arena, scene, &(RigOptions){.unit = 0.01f});
    const Doll rest = doll_make(&arena, import.rig);
    const Matrix model = matrix_from_transform(rest.models[rest.rig->skeleton.bones[BONE_HIPS]]);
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
