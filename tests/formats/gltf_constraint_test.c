#include "base/memory.h"
#include "formats/gltf_json.h"

#define CONSTRAINT(text) "'extensions': {'VRMC_node_constraint': {'constraint': {" text "}}}"

/// "arm" has its elbow a metre along X, and turns by a rotation vector. The other nodes follow these two.
static json_t *arm_with(Arena *arena, Vec3 turn, const char *nodes)
{
    json_t *gltf = json_object();
    gltf_json_merge(
        gltf,
        "{'asset': {'version': '2.0'}, 'nodes': [{'name': 'arm', 'children': [1]}, {'name': 'elbow', "
        "'translation': [1, 0, 0]}, %s],"
        " 'animations': [{'samplers': [{'input': 0, 'output': 1}], 'channels': [{'sampler': 0, "
        "'target': {'node': 0, 'path': 'rotation'}}]}]}",
        nodes);
    float key[4];
    quat_store(key, quat_from_vector(turn));
    gltf_json_floats(arena, gltf, (float[]){0}, 1, 1);
    gltf_json_floats(arena, gltf, key, 4, 1);
    return gltf;
}

/// Where a constrained node at the origin takes a point of its own.
static Vec3 carried(Vec3 turn, const char *members, Vec3 point)
{
    Arena arena = {0};
    const char *nodes =
        arena_format(&arena, "{'children': [3], %s}, {'name': 'tip', 'translation': [%f, %f, %f]}", members,
                     point.x, point.y, point.z);
    const Scene scene = gltf_json_read(&arena, arm_with(&arena, turn, nodes));
    const Vec3 position = node_position(&arena, &scene, 0, 0, "tip");
    arena_free(&arena);
    return position;
}

Test(gltf_constraint, each_kind_turns_its_node_by_its_weight)
{
    const Vec3 x = {1, 0, 0};
    const Vec3 y = {0, 1, 0};
    const Vec3 raise = {0, 0, PI / 2};
    const Vec3 twist = {PI / 2, 0, 0};
    const float half = sqrtf(0.5f);
    CHECK_VEC3(carried(raise, CONSTRAINT("'aim': {'source': 1, 'aimAxis': 'PositiveX'}"), x), y, 1e-5);
    CHECK_VEC3(carried(raise, CONSTRAINT("'aim': {'source': 1, 'aimAxis': 'NegativeZ', 'weight': 0.5}"),
                       vec3(0, 0, -1)),
               vec3(0, half, -half), 1e-5);
    CHECK_VEC3(carried(twist, CONSTRAINT("'aim': {'source': 1, 'aimAxis': 'PositiveX'}"), y), y, 1e-5);
    CHECK_VEC3(carried(twist, CONSTRAINT("'roll': {'source': 0, 'rollAxis': 'X', 'weight': 0.5}"), y),
               vec3(0, half, half), 1e-5);
    CHECK_VEC3(carried(raise, CONSTRAINT("'roll': {'source': 0, 'rollAxis': 'X'}"), y), y, 1e-5);
    // At rest this node's X lies along the world's Y, and a rotation is copied in its own axes.
    CHECK_VEC3(carried(twist,
                       "'rotation': [0, 0, 0.7071068, 0.7071068], " CONSTRAINT("'rotation': {'source': 0}"),
                       y),
               vec3(0, 0, 1), 1e-5);
    CHECK_VEC3(carried(twist,
                       "'rotation': [0, 0, 0.7071068, 0.7071068], " CONSTRAINT(
                           "'roll': {'source': 0, 'rollAxis': 'Y'}"),
                       x),
               vec3(0, 0, 1), 1e-5);
}

Test(gltf_constraint, one_waits_for_those_that_it_reads_and_amble_pose_shows_them)
{
    Arena arena = {0};
    const char *nodes = "{'children': [3], " CONSTRAINT(
        "'aim': {'source': 5, 'aimAxis': 'PositiveX'}") "},"
                                                        "{'name': 'tip', 'translation': [2, 0, 0]},"
                                                        "{'children': [5], " CONSTRAINT(
                                                            "'rotation': {'source': 6}") "}, "
                                                                                         "{'translation':"
                                                                                         " [1, 0, 0]},"
                                                                                         "{" CONSTRAINT(
                                                                                             "'rotation':"
                                                                                             " {'source':"
                                                                                             " 0}") "}";
    const char *path = gltf_json_save(&arena, arm_with(&arena, vec3(0, 0, PI / 6), nodes), "a.vrm");
    json_t *pose = json_loads(succeeded(AMBLE(&arena, "pose", path, "--time", "0")).output, 0, NULL);
    CHECK_NEAR(json_number_value(gltf_json_entry(pose, "tip", 1)), 1, 1e-5);
    json_decref(pose);
    arena_free(&arena);
}

Test(gltf_constraint, faults_name_their_node)
{
    static const char *const faults[][2] = {
        {"{" CONSTRAINT("'rotation': {'source': 2}") "}", "its own source"},
        {"{" CONSTRAINT("'rotation': {'source': 9}") "}", "source: nodes[9] is out of range"},
        {"{" CONSTRAINT("'roll': {'source': 0, 'rollAxis': 'PositiveX'}") "}", "must be X, Y or Z"},
        {"{" CONSTRAINT("'aim': {'source': 0}") "}", "\"aimAxis\" is \"\""},
        {"{" CONSTRAINT("'rotation': {'source': 0, 'weight': 'half'}") "}", "must be a finite number"},
        {"{" CONSTRAINT("'rotation': {'source': 3}") "}, {" CONSTRAINT("'rotation': {'source': 2}") "}",
         "depend on each other"},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        const char *message = gltf_json_refusal(&arena, arm_with(&arena, VEC3_ZERO, faults[i][0]));
        CHECK_CONTAINS(message, "nodes[2]: VRMC_node_constraint: ");
        CHECK_CONTAINS(message, faults[i][1]);
    }
    arena_free(&arena);
}
