// The mannequin as glTF and VRM files of several kinds, baked and then played as a host would.
#include "base/memory.h"
#include "character/actor.h"
#include "core/rig/skin.h"
#include "core/starter/mannequin.h"
#include "core/support/geometry.h"
#include "formats/common/poses.h"
#include "formats/gltf_json.h"
#include "modifiers/ik_helpers.h"
#include "pipeline/bake_fixture.h"

#include <amble/ragdoll.h>

#include <string.h>

static Scene mannequin_scene(Arena *arena)
{
    const Rig *rig = mannequin_rig(arena);
    Scene scene = {.units_known = true, .mesh = rig->mesh};
    for (int joint = 0; joint < MANNEQUIN_JOINTS; joint++)
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) = (Node){
            rig->names[joint], rig->skeleton.parents[joint], rig->skeleton.rest[joint], .is_joint = true};
    return scene;
}

static void declare_bones(json_t *gltf, const char *extension)
{
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        gltf_json_merge(gltf, "{'extensions': {'%s': {'humanoid': {'humanBones': {'%s': {'node': %d}}}}}}",
                        extension, bone_name(bone), mannequin_joint(bone));
}

/// Bakes a character with one clip, which is quick. Also gives the bake's messages.
static amble_pack *bake_standing(Arena *arena, json_t *gltf, const char **messages)
{
    Scene clip = mannequin_scene(arena);
    Transform *locals = ARENA_ARRAY(arena, Transform, 2 * MANNEQUIN_JOINTS);
    for (int i = 0; i < 2 * MANNEQUIN_JOINTS; i++)
        locals[i] = clip.nodes[i % MANNEQUIN_JOINTS].local;
    clip.mesh = (Mesh){0};
    scene_add_poses(arena, &clip, "idle", locals, (const float[]){0, 1}, 2);
    const char *source = gltf_json_save(arena, gltf_json_of_scene(arena, &clip), "idle.gltf");
    const Outcome outcome =
        succeeded(AMBLE(arena, "bake", source, "--character", gltf_json_save(arena, gltf, "hero.gltf"),
                        "--no-starter-clips", "-o", "hero.amble"));
    *messages = outcome.messages;
    return scratch_pack(arena, "hero.amble");
}

static amble_pack *bake_whole(Arena *arena, json_t *gltf)
{
    succeeded(
        AMBLE(arena, "bake", "--character", gltf_json_save(arena, gltf, "hero.gltf"), "-o", "hero.amble"));
    return scratch_pack(arena, "hero.amble");
}

/// The lowest and the highest vertex of a host's own copy of the file, posed by its joints' source nodes.
static void measure_copy(Arena *arena, const Scene *file, const amble_pack *pack, const Transform *locals,
                         float *low, float *high)
{
    Transform *nodes = ARENA_ARRAY(arena, Transform, file->node_count);
    Matrix *worlds = ARENA_ARRAY(arena, Matrix, file->node_count);
    amble_joint joint = {.size = sizeof joint};
    for (uint32_t i = 0; amble_pack_joint(pack, i, &joint); i++)
        nodes[joint.source_node] = locals[i];
    scene_world_matrices(file, nodes, worlds);
    const SkinPoint *points = skin_points_under(arena, &file->mesh, worlds);
    *low = INFINITY;
    *high = -INFINITY;
    for (int i = 0; i < file->mesh.vertex_count; i++) {
        *low = minimum(*low, points[i].position.y);
        *high = maximum(*high, points[i].position.y);
    }
}

Test(gltf_character, a_hosts_copy_in_centimetres_with_shared_and_missing_names_stands_at_its_height)
{
    Arena arena = {0};
    Scene scene = mannequin_scene(&arena);
    for (int i = 0; i < MANNEQUIN_JOINTS; i++) {
        scene.nodes[i].local.translation = vec3_scale(scene.nodes[i].local.translation, 100);
        Matrix *inverse_bind = &scene.mesh.skin[i].inverse_bind;
        vec3_store(&inverse_bind->m[12], vec3_scale(matrix_column(inverse_bind, 3), 100));
    }
    for (int i = 0; i < scene.mesh.vertex_count; i++)
        scene.mesh.vertices[i].position = vec3_scale(scene.mesh.vertices[i].position, 100);
    const Bone twins[] = {BONE_LOWER_ARM, bone_mirror(BONE_LOWER_ARM)};
    scene.nodes[mannequin_joint(twins[0])].name = scene.nodes[mannequin_joint(twins[1])].name = "lowerarm";
    scene.nodes[MANNEQUIN_ROOT].name = "";
    Actor actor;
    actor_open(&actor, bake_whole(&arena, gltf_json_of_scene(&arena, &scene)), AMBLE_CONTROLLER_LAYERED);
    amble_joint joint = {.size = sizeof joint};
    for (int i = 0; i < 2; i++) {
        CHECK(amble_pack_joint(actor.pack, (uint32_t)amble_pack_find_bone(actor.pack, bone_name(twins[i])),
                               &joint));
        CHECK(joint.source_node == mannequin_joint(twins[i]));
        CHECK_TEXT(joint.source_name, "lowerarm");
    }
    CHECK(amble_pack_joint(actor.pack, 0, &joint) && joint.name[0] && !joint.source_name[0]);

    actor_hold(&actor, 0.5f);
    Transform locals[MANNEQUIN_JOINTS];
    amble_tick(&actor.context, actor.character, &actor.input,
               &(amble_pose){.size = sizeof(amble_pose), .local = (amble_transform *)locals});
    float low;
    float high;
    measure_copy(&arena, &scene, actor.pack, locals, &low, &high);
    CHECK_NEAR(low, 0, 0.01);
    CHECK_NEAR(high, 1.8, 0.03);
    actor_close(&actor);
    arena_free(&arena);
}

Test(gltf_character, legs_that_a_shape_key_lengthens_stand_on_the_floor)
{
    Arena arena = {0};
    Scene scene = mannequin_scene(&arena);
    json_t *gltf = gltf_json_of_scene(&arena, &scene);
    Vec3 *moves = ARENA_ARRAY(&arena, Vec3, scene.mesh.vertex_count);
    for (int i = 0; i < scene.mesh.vertex_count; i++) {
        moves[i].y = -0.1f * ramp(scene.mesh.vertices[i].position.y, 0.9f, 0.1f);
        scene.mesh.vertices[i].position.y += moves[i].y / 2;
    }
    const int target = gltf_json_floats(&arena, gltf, (const float *)moves, 3, scene.mesh.vertex_count);
    gltf_json_merge(gltf_json_entry(gltf, "meshes", 0), "{'weights': [0.5]}");
    for (int i = 0; i < scene.mesh.part_count; i++)
        gltf_json_merge(gltf_json_entry(gltf_json_entry(gltf, "meshes", 0), "primitives", i),
                        "{'targets': [{'POSITION': %d}]}", target);
    const char *messages;
    amble_pack *pack = bake_standing(&arena, gltf, &messages);
    float low;
    float high;
    measure_copy(&arena, &scene, pack, pack->skeleton.rest, &low, &high);
    CHECK_NEAR(low, 0, 1e-4);
    CHECK_NEAR(high, 1.85, 0.02);
    CHECK_CONTAINS(messages, "hero.gltf: morph targets are fixed at their default weights");
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(gltf_character, materials_and_colours_reach_a_host_and_an_export_that_holds_a_prop)
{
    Arena arena = {0};
    Scene scene = mannequin_scene(&arena);
    scene.mesh.colors = ARENA_ARRAY(&arena, VertexColor, scene.mesh.vertex_count);
    for (int i = 0; i < scene.mesh.vertex_count; i++)
        scene.mesh.colors[i] = (VertexColor){{1, 0, 0, 0.5f}};
    json_t *gltf = gltf_json_of_scene(&arena, &scene);
    gltf_json_merge(gltf_json_entry(gltf, "materials", 0), "{'alphaMode': 'BLEND', 'doubleSided': false}");
    gltf_json_merge(gltf_json_entry(gltf, "materials", 1), "{'alphaMode': 'MASK', 'alphaCutoff': 0.25}");
    amble_pack *pack = bake_whole(&arena, gltf);
    amble_mesh mesh = {.size = sizeof mesh};
    amble_pack_mesh(pack, &mesh);
    CHECK(mesh.colors && mesh.colors[4 * mesh.vertex_count - 4] == 1 &&
          mesh.colors[4 * mesh.vertex_count - 1] == 0.5f);
    amble_mesh_part part = {.size = sizeof part};
    CHECK(amble_pack_mesh_part(pack, 0, &part) && part.alpha_mode == AMBLE_ALPHA_BLEND && !part.double_sided);
    CHECK(amble_pack_mesh_part(pack, 1, &part) && part.alpha_mode == AMBLE_ALPHA_MASK &&
          part.alpha_cutoff == 0.25f && part.double_sided);

    scratch_json(&arena, "s.json", "{'duration': 0.1, 'input': [{'t': 0, 'overlay': 'torch'}]}");
    succeeded(
        AMBLE(&arena, "run", "s.json", "--pack", "hero.amble", "--controller", "layered", "-o", "run.glb"));
    const Mesh exported = must_read_file(&arena, scratch_path(&arena, "run.glb")).mesh;
    CHECK(exported.part_count > pack->part_count);
    for (int i = 0; i < pack->part_count; i++)
        CHECK(exported.parts[i].material.alpha_mode == pack->materials[i].alpha_mode &&
              exported.parts[i].material.single_sided == (i == 0));
    CHECK(exported.colors[0].channels[1] == 0 && exported.colors[exported.vertex_count - 1].channels[1] == 1);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

enum {
    SLEEVE = MANNEQUIN_JOINTS, ///< Then its cuff, and then the other side's two.
};

/// Each upper arm's vertices go to a cuff, whose sleeve hangs from the collarbone and is aimed at the elbow.
static json_t *mannequin_in_sleeves(Arena *arena)
{
    Scene scene = mannequin_scene(arena);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int arm = mannequin_joint(bone_on(side, BONE_UPPER_ARM));
        const Vec3 span = scene.nodes[arm + 1].local.translation;
        const Vec3 along = {vec3_length(span), 0, 0};
        const Node sleeve = {"sleeve",
                             arm - 1,
                             {scene.nodes[arm].local.translation, quat_between(along, span), VEC3_ONE},
                             .is_joint = true};
        const Node cuff = {"cuff", scene.node_count, {along, QUAT_IDENTITY, VEC3_ONE}, .is_joint = true};
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) = sleeve;
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) = cuff;
        const int node = scene.node_count - 1;
        scene.mesh.skin[arm] =
            (SkinJoint){(uint32_t)node, matrix_inverse(&scene_zero_matrices(arena, &scene)[node])};
    }
    json_t *gltf = gltf_json_of_scene(arena, &scene);
    declare_bones(gltf, "VRMC_vrm");
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        gltf_json_merge(gltf_json_entry(gltf, "nodes", SLEEVE + 2 * (int)side),
                        "{'extensions': {'VRMC_node_constraint': {'constraint': {'aim': {'source': %d, "
                        "'aimAxis': 'PositiveX'}}}}}",
                        mannequin_joint(bone_on(side, BONE_LOWER_ARM)));
    return gltf;
}

static void check_cuffs(const Matrix *models, int first)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        CHECK_VEC3(matrix_column(&models[first + SLEEVE + 2 * (int)side + 1], 3),
                   matrix_column(&models[first + mannequin_joint(bone_on(side, BONE_LOWER_ARM))], 3), 1e-4);
}

static void hold_checking_cuffs(Actor *actor, float seconds)
{
    for (int tick = 0; tick < (int)(seconds * 60); tick++) {
        actor_tick(actor);
        check_cuffs(actor->models, 0);
    }
}

Test(gltf_character, cuffs_stay_at_the_elbows_on_every_controller_and_in_an_export)
{
    Arena arena = {0};
    amble_pack_destroy(bake_whole(&arena, mannequin_in_sleeves(&arena)));
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        actor_open(&actor, scratch_pack(&arena, "hero.amble"), controller);
        hold_checking_cuffs(&actor, 0.3f);
        CHECK(actor_bone(&actor, BONE_LOWER_ARM).y < actor_bone(&actor, BONE_UPPER_ARM).y - 0.2f);
        actor_push(&actor, 0, 1);
        actor.input.buttons = AMBLE_BUTTON_ROLL;
        hold_checking_cuffs(&actor, 1);
        actor.input.buttons = 0;
        actor_take(&actor, "rifle"); // Its second hand is placed by IK.
        actor.input.facing = AMBLE_FACING_AIM;
        actor.input.view_pitch = 0.6f;
        hold_checking_cuffs(&actor, 1.5f);
        amble_character_set_detail(actor.character, AMBLE_DETAIL_FAR);
        hold_checking_cuffs(&actor, 1);
        actor_close(&actor);
    }
    scratch_json(&arena, "s.json", "{'duration': 1, 'input': [{'t': 0, 'move': [0, 1]}]}");
    succeeded(
        AMBLE(&arena, "run", "s.json", "--pack", "hero.amble", "--controller", "layered", "-o", "run.glb"));
    const Scene exported = must_read_file(&arena, scratch_path(&arena, "run.glb"));
    check_cuffs(scene_matrices_at(&arena, &exported, exported.animations, 0.9f), 1);
    arena_free(&arena);
}

Test(gltf_character, sleeves_count_as_arms_in_a_ragdoll)
{
    Arena arena = {0};
    const Scene scene = mannequin_scene(&arena);
    Actor plain;
    Actor sleeved;
    actor_open(&plain, bake_whole(&arena, gltf_json_of_scene(&arena, &scene)), AMBLE_CONTROLLER_LAYERED);
    actor_open(&sleeved, bake_whole(&arena, mannequin_in_sleeves(&arena)), AMBLE_CONTROLLER_LAYERED);
    amble_ragdoll_body want = {.size = sizeof want};
    amble_ragdoll_body got = want;
    uint32_t count = 0;
    for (; amble_ragdoll_describe(plain.archetype, count, &want); count++) {
        CHECK(amble_ragdoll_describe(sleeved.archetype, count, &got));
        CHECK_NEAR(got.radius, want.radius, 1e-4);
    }
    CHECK(count > 10);
    actor_close(&plain);
    actor_close(&sleeved);
    arena_free(&arena);
}

Test(gltf_character, a_vrma_that_only_stoops_stoops_from_its_t_pose)
{
    Arena arena = {0};
    Scene scene = mannequin_scene(&arena);
    gltf_json_save(&arena, gltf_json_of_scene(&arena, &scene), "hero.gltf");
    // Other names and another size, so that the clip is fitted and not copied.
    Transform *locals = ARENA_ARRAY(&arena, Transform, 2 * MANNEQUIN_JOINTS);
    for (int i = 0; i < MANNEQUIN_JOINTS; i++) {
        scene.nodes[i].name = arena_format(&arena, "J%d", i);
        scene.nodes[i].local.translation = vec3_scale(scene.nodes[i].local.translation, 0.9f);
        locals[i] = scene.nodes[i].local;
        if (i == mannequin_joint(BONE_SPINE))
            locals[i].rotation = quat_from_axis_angle(VEC3_LEFT, 30 * DEGREES);
        locals[MANNEQUIN_JOINTS + i] = locals[i];
    }
    scene.mesh = (Mesh){0};
    scene_add_poses(&arena, &scene, "stoop", locals, (const float[]){0, 2}, 2);
    json_t *gltf = gltf_json_of_scene(&arena, &scene);
    declare_bones(gltf, "VRMC_vrm_animation");
    gltf_json_save(&arena, gltf, "stoop.vrma");
    scratch_json(&arena, "m.json",
                 "{'character': 'hero.gltf', 'sources': [{'path': 'stoop.vrma', 'clips': [{'roles': "
                 "['stand.idle'], 'loop': true}]}]}");
    succeeded(AMBLE(&arena, "bake", "m.json", "-o", "hero.amble"));
    Actor actor;
    actor_open(&actor, scratch_pack(&arena, "hero.amble"), AMBLE_CONTROLLER_LAYERED);
    actor_hold(&actor, 0.5f);
    const Vec3 back = vec3_sub(mannequin_position(BONE_HEAD), mannequin_position(BONE_SPINE));
    CHECK_NEAR(actor_bone(&actor, BONE_HEAD).z - actor_bone(&actor, BONE_SPINE).z,
               back.y * sinf(30 * DEGREES) + back.z * cosf(30 * DEGREES), 0.01);
    actor_close(&actor);
    arena_free(&arena);
}

/// The mannequin with two more joints under its head, the left one first, whose axes are not the world's.
static json_t *mannequin_with_eyes(Arena *arena, const char *left, const char *right)
{
    Scene scene = mannequin_scene(arena);
    const Skeleton *skeleton = &mannequin_rig(arena)->skeleton;
    const int head = mannequin_joint(BONE_HEAD);
    const Quat rest = skeleton_joint_model(skeleton, skeleton->rest, head).rotation;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 offset = quat_unrotate(rest, vec3(side == SIDE_LEFT ? 0.03f : -0.03f, 0.08f, 0.07f));
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) =
            (Node){side == SIDE_LEFT ? left : right,
                   head,
                   {offset, quat_from_vector(vec3(1, 2, 0)), VEC3_ONE},
                   .is_joint = true};
    }
    json_t *gltf = gltf_json_of_scene(arena, &scene);
    for (int joint = MANNEQUIN_JOINTS; joint < scene.node_count; joint++) {
        json_t *skin = gltf_json_entry(gltf, "skins", 0);
        json_object_del(skin, "inverseBindMatrices");
        json_array_append_new(json_object_get(skin, "joints"), json_integer(joint));
    }
    json_object_del(gltf_json_entry(gltf, "nodes", scene.node_count), "mesh");
    return gltf;
}

/// Degrees to the left of the way that the head faces.
static float eye_yaw(const Actor *actor, Side side)
{
    const Vec3 way = actor_joint_way(actor, actor->pack->eyes[side].joint, VEC3_FORWARD);
    return (vec3_yaw(way) - vec3_yaw(actor_way(actor, BONE_HEAD, VEC3_FORWARD))) / DEGREES;
}

Test(gltf_character, eyes_that_are_found_by_name_get_to_a_target_before_the_head_and_converge_on_it)
{
    Arena arena = {0};
    const char *messages;
    amble_pack *lids = bake_standing(&arena, mannequin_with_eyes(&arena, "eyelid_l", "eyelid_r"), &messages);
    CHECK(lids->eye_count == 0);
    amble_pack_destroy(lids);

    Actor actor;
    actor_open(&actor, bake_whole(&arena, mannequin_with_eyes(&arena, "mixamorig:LeftEye", "Eye.R")),
               AMBLE_CONTROLLER_LAYERED);
    CHECK(actor.pack->eye_count == SIDE_COUNT);
    actor_tick(&actor);
    const Vec3 point = {0.4f, 1.7f, 1};
    actor_look(&actor, point, (amble_look){0});
    for (int i = 0; i < 2; i++) {
        actor_hold(&actor, i == 0 ? 0.1f : 1);
        const float head = degrees_between(actor_way(&actor, BONE_HEAD, VEC3_FORWARD),
                                           vec3_sub(point, actor_bone(&actor, BONE_HEAD)));
        CHECK(i == 0 ? head > 10 : head < 0.5f);
        for (const Eye *eye = actor.pack->eyes; eye < actor.pack->eyes + SIDE_COUNT; eye++)
            CHECK_NEAR(degrees_between(actor_joint_way(&actor, eye->joint, VEC3_FORWARD),
                                       vec3_sub(point, matrix_column(&actor.models[eye->joint], 3))),
                       0, i == 0 ? 2 : 0.3);
    }
    actor_close(&actor);
    arena_free(&arena);
}

Test(gltf_character, a_vrms_eyes_turn_by_its_range_maps)
{
    static const char *const VERSIONS[] = {
        "{'extensions': {'VRMC_vrm': {'humanoid': {'humanBones': {'leftEye': {'node': %d}, 'rightEye': "
        "{'node': %d}}},"
        " 'lookAt': {'type': '%s', 'rangeMapHorizontalInner': {'inputMaxValue': 20, 'outputScale': 4},"
        " 'rangeMapHorizontalOuter': {'inputMaxValue': 90, 'outputScale': 18}, 'rangeMapVerticalUp': "
        "{'outputScale': 1e99}}}}}",
        "{'extensions': {'VRM': {'humanoid': {'humanBones': [{'bone': 'leftEye', 'node': %d}, {'bone': "
        "'rightEye', 'node': %d}]},"
        " 'firstPerson': {'lookAtTypeName': '%s', 'lookAtHorizontalInner': {'xRange': 20, 'yRange': 4},"
        " 'lookAtHorizontalOuter': {'xRange': 90, 'yRange': 18}, 'lookAtVerticalUp': {'yRange': 1e99}}}}}"};
    static const char *const TYPES[][2] = {{"bone", "expression"}, {"Bone", "BlendShape"}};
    Arena arena = {0};
    for (int i = 0; i < 4; i++) {
        json_t *gltf = mannequin_with_eyes(&arena, "a", "b");
        gltf_json_merge(gltf, VERSIONS[i / 2], MANNEQUIN_JOINTS, MANNEQUIN_JOINTS + 1, TYPES[i / 2][i % 2]);
        const char *messages;
        Actor actor;
        actor_open(&actor, bake_standing(&arena, gltf, &messages), AMBLE_CONTROLLER_LAYERED);
        CHECK(actor.pack->eye_count == (i % 2 ? 0 : SIDE_COUNT));
        CHECK((strstr(messages, "eye movements") != NULL) == i % 2);
        actor_look(&actor, vec3(100, 1.7f, 100), (amble_look){.parts = AMBLE_LOOK_WITH_EYES});
        actor_hold(&actor, 0.5f);
        if (actor.pack->eye_count > 0) {
            CHECK_NEAR(eye_yaw(&actor, SIDE_LEFT), 45.0 / 90 * 18, 0.5);
            CHECK_NEAR(eye_yaw(&actor, SIDE_RIGHT), 4, 0.1);
            Eye eyes[SIDE_COUNT] = {actor.pack->eyes[SIDE_LEFT], eye_of_person(0)};
            amble_pack forged = *actor.pack;
            forged.eyes = eyes;
            CHECK(!eyes_validate(&forged, NULL));
        }
        actor_close(&actor);
    }
    arena_free(&arena);
}
