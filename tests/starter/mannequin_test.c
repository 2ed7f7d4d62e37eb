#include "core/starter/mannequin.h"
#include "support/check.h"

Test(mannequin, has_unreal_names_and_stands_on_the_floor)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const Skeleton *skeleton = &rig->skeleton;
    cr_assert_str_eq(rig->names[skeleton_limb(skeleton, SIDE_LEFT, BONE_LOWER_LEG)], "calf_l");
    cr_assert_str_eq(rig->names[skeleton_limb(skeleton, SIDE_RIGHT, BONE_LITTLE + 2)], "pinky_03_r");
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const int joint = skeleton->bones[bone];
        CHECK(skeleton->parents[joint] < joint);
        CHECK_VEC3(skeleton_joint_model(skeleton, skeleton->rest, joint).translation,
                   mannequin_position(bone), 1e-6);
    }
    float lowest = 1;
    float highest = 0;
    for (int i = 0; i < rig->mesh.vertex_count; i++) {
        lowest = minimum(lowest, rig->mesh.vertices[i].position.y);
        highest = maximum(highest, rig->mesh.vertices[i].position.y);
    }
    CHECK_NEAR(lowest, 0, 0);
    CHECK_NEAR(highest, 1.8, 0.005);
    arena_free(&arena);
}

Test(mannequin, vertices_follow_nearby_joints_of_their_own_side)
{
    Arena arena = {0};
    const Mesh mesh = mannequin_mesh(&arena);
    for (const Vertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count; vertex++) {
        CHECK_NEAR(vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3], 1,
                   1e-6);
        CHECK_NEAR(vec3_length(vertex->normal), 1, 1e-5);
        const Vec3 local = matrix_point(&mesh.skin[vertex->joints[0]].inverse_bind, vertex->position);
        CHECK(vec3_length(local) < 0.55f);
        CHECK((vertex->position.x - local.x) * vertex->position.x >= 0);
    }
    arena_free(&arena);
}

/// A closed surface has the same volume about any point, and a positive one if it faces outward.
Test(mannequin, each_part_is_closed_and_faces_outward)
{
    Arena arena = {0};
    const Mesh mesh = mannequin_mesh(&arena);
    double total = 0;
    for (const MeshPart *part = mesh.parts; part < mesh.parts + mesh.part_count; part++) {
        const Vec3 origins[] = {{0, 1, 0}, {1, -1, 2}};
        double volumes[2] = {0};
        for (uint32_t i = part->indices.first; i < part->indices.first + part->indices.count; i += 3) {
            for (int j = 0; j < 2; j++) {
                const Vec3 a = mesh.vertices[mesh.indices[i]].position;
                const Vec3 normal = vec3_cross(vec3_sub(mesh.vertices[mesh.indices[i + 1]].position, a),
                                               vec3_sub(mesh.vertices[mesh.indices[i + 2]].position, a));
                volumes[j] += vec3_dot(vec3_sub(a, origins[j]), normal) / 6;
            }
        }
        CHECK(volumes[0] > 0);
        CHECK_NEAR(volumes[1], volumes[0], 1e-6);
        total += volumes[0];
    }
    CHECK_NEAR(total, 0.075, 0.015); // A person of this height, in cubic metres.
    arena_free(&arena);
}
