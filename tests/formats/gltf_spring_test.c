#include "base/memory.h"
#include "formats/gltf_json.h"

/// "hair" hangs from "head", and has a branch. The file lists "tip" before its parent.
static Scene read_with(Arena *arena, const char *extensions)
{
    json_t *gltf = json_object();
    gltf_json_merge(
        gltf,
        "{'asset': {'version': '2.0'}, 'nodes': ["
        " {'name': 'head', 'children': [1], 'scale': [2, 2, 2]},"
        " {'name': 'hair', 'translation': [0, 0, -0.1], 'children': [3, 4]},"
        " {'name': 'tip', 'translation': [0.2, 0, 0], 'rotation': [0, 1, 0, 0]},"
        " {'name': 'middle', 'translation': [0, -0.1, 0], 'rotation': [0, 0, -0.7071068, 0.7071068],"
        "  'children': [2]},"
        " {'name': 'branch', 'translation': [0.3, 0, 0]}],"
        " 'extensions': {%s}}",
        extensions);
    return gltf_json_read(arena, gltf);
}

#define CHECK_NODE(scene, node, want) CHECK_TEXT((scene).nodes[node].name, want)

Test(gltf_spring, vrm1_pairs_joints_and_gathers_the_colliders_of_its_groups)
{
    Arena arena = {0};
    const Scene scene = read_with(
        &arena,
        "'VRMC_springBone': {"
        " 'colliders': [{'node': 0, 'shape': {'sphere': {'offset': [1, 2, 3], 'radius': 0.25}}},"
        "  {'node': 4, 'shape': {'sphere': {}}},"
        "  {'node': 0, 'shape': {'capsule': {'offset': [1, 0, 0], 'tail': [0, 1, 0], 'radius': 0.5}}}],"
        " 'colliderGroups': [{'colliders': [1]}, {'colliders': [2, 0]}],"
        " 'springs': [{'center': 0, 'colliderGroups': [1], 'joints': [{'node': 1, 'hitRadius': 0.02,"
        "  'stiffness': 3, 'dragForce': 7, 'gravityPower': 2, 'gravityDir': [3, 0, -4]}, {'node': 2}]}]}");
    CHECK(scene.note_count == 0 && scene.springs.joint_count == 1 && scene.springs.collider_count == 3);
    const SpringJoint *hair = scene.springs.joints;
    CHECK_NODE(scene, hair->joint, "hair");
    CHECK_NODE(scene, hair->center, "head");
    CHECK_VEC3(hair->tail, vec3(0, -0.3f, 0), 1e-6); // Past "middle", which it skips.
    CHECK(hair->radius == 0.02f && hair->stiffness == 3 && hair->drag == 1 && hair->colliders[0] == 5);
    CHECK_VEC3(hair->gravity, vec3(1.2f, 0, -1.6f), 1e-6);
    const SpringCollider *colliders = scene.springs.colliders;
    CHECK_VEC3(colliders[0].from, vec3(1, 2, 3), 0);
    CHECK_VEC3(colliders[0].to, vec3(1, 2, 3), 0);
    CHECK_VEC3(colliders[2].to, vec3(0, 1, 0), 0);
    CHECK(colliders[0].radius == 0.25f && colliders[1].radius == 0);
    arena_free(&arena);
}

Test(gltf_spring, vrm0_sways_whole_trees_and_has_unitys_axes)
{
    Arena arena = {0};
    const Scene scene = read_with(
        &arena,
        "'VRM': {'secondaryAnimation': {"
        " 'colliderGroups': [{'node': 0, 'colliders': [{'offset': {'x': 1, 'y': 2, 'z': 3}, 'radius': 1}]}],"
        " 'boneGroups': [{'bones': [1, -1, 3], 'center': -1, 'colliderGroups': [0], 'stiffiness': 0.25,"
        "  'gravityPower': 5, 'gravityDir': {'x': 0.6, 'y': 0, 'z': 0.8}}]}}");
    CHECK(scene.note_count == 0 && scene.springs.joint_count == 4);
    static const struct {
        const char *name;
        Vec3 tail;
    } expected[] = {{"hair", {0, -0.1f, 0}},
                    {"middle", {0.2f, 0, 0}},
                    {"tip", {-0.035f, 0, 0}},
                    {"branch", {0.035f, 0, 0}}};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        const SpringJoint *joint = &scene.springs.joints[i];
        CHECK_NODE(scene, joint->joint, expected[i].name);
        CHECK_VEC3(joint->tail, expected[i].tail, 1e-6); // A last joint's is 7 cm, under a scale of 2.
        CHECK(joint->center == -1 && joint->stiffness == 0.25f && joint->colliders[0] == 1);
        CHECK_VEC3(joint->gravity, vec3(-3, 0, 4), 1e-6);
    }
    CHECK_VEC3(scene.springs.colliders[0].from, vec3(1, 2, -3), 0);
    arena_free(&arena);
}

Test(gltf_spring, a_faulty_entry_is_left_out_with_its_place_and_the_rest_is_kept)
{
    static const char *const faults[][3] = {
        {"", "{'joints': [{'node': 1}]}", "springs[0]: it needs at least two"},
        {"", "{'joints': 3}", "springs[0]: \"joints\" must be a list"},
        {"", "null", "springs[0]: it is not an object"},
        {"", "{'joints': [{'node': 1}, {'node': 3}, {'node': 9}]}", "joints[2]: nodes[9] is out of range"},
        {"", "{'joints': [{'node': 3}, {'node': 4}]}", "joints[1]: nodes[4] does not hang below nodes[3]"},
        {"", "{'joints': [{'node': 3}, {'node': 3}]}", "joints[1]: nodes[3] does not hang below nodes[3]"},
        {"", "{'joints': [{'node': 1, 'stiffness': -1}, {'node': 3}]}", "joints[0]: \"stiffness\" is -1"},
        {"", "{'joints': [{'node': 1, 'gravityDir': [0]}, {'node': 3}]}", "\"gravityDir\" must be 3 finite"},
        {"", "{'center': 5, 'joints': []}", "springs[0]: center: nodes[5] is out of range"},
        {"", "{'colliderGroups': [0.5]}", "colliderGroups[0] must be the index of one of the file's 0"},
        {"", "{'joints': [{'node': 3}, {'node': 2}]}",
         "springs[1]: joints[1]: nodes[3] is already in a spring"},
        {"'colliders': [{'node': 0, 'shape': {'box': {}}}],", "", "colliders[0]: its \"shape\" must have"},
        {"'colliders': [{'shape': {'sphere': {}}}],", "", "colliders[0]: an index into \"nodes\" is missing"},
        {"'colliderGroups': [{'colliders': [0]}],", "", "colliderGroups[0]: colliders[0] must be the index"},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        const Scene scene = read_with(
            &arena,
            arena_format(&arena,
                         "'VRMC_springBone': {%s 'springs': [%s%s {'joints': [{'node': 3}, {'node': 2}]}]}",
                         faults[i][0], faults[i][1], faults[i][1][0] ? "," : ""));
        CHECK(scene.note_count == 1 && scene.springs.joint_count == 1);
        CHECK_CONTAINS(scene.notes[0], "left out: VRMC_springBone: ");
        CHECK_CONTAINS(scene.notes[0], faults[i][2]);
        CHECK_NODE(scene, scene.springs.joints[0].joint, "middle");
    }
    arena_free(&arena);
}

Test(gltf_spring, a_group_that_passes_the_limit_of_colliders_is_left_out)
{
    Arena arena = {0};
    const char *spheres = "{}";
    for (int i = 1; i < 200; i++)
        spheres = arena_format(&arena, "%s, {}", spheres);
    const Scene scene = read_with(
        &arena,
        arena_format(&arena,
                     "'VRM': {'secondaryAnimation': {'boneGroups': [{'bones': [4], 'colliderGroups': [1]}],"
                     " 'colliderGroups': [{'node': 0, 'colliders': [%s]}, {'node': 0, 'colliders': [%s]}]}}",
                     spheres, spheres));
    CHECK(scene.springs.collider_count == 200 && scene.springs.joints[0].colliders[6] == 0);
    CHECK_CONTAINS(scene.notes[0], "colliderGroups[1]: colliders[56]: it is past the limit of 256");
    arena_free(&arena);
}
