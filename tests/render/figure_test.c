// Tests of the stand-in body for a skeleton with no mesh.
#include "render/figure.h"

#include "pack/pack.h"
#include "render/model.h"
#include "support/program.h"

static void check_figure(const Skeleton *skeleton)
{
    Arena arena = {0};
    const Mesh mesh = figure_create(&arena, skeleton);
    float lowest = INFINITY;
    float highest = 0;
    for (const Vertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count; vertex++) {
        CHECK_NEAR(vertex->weights[0] + vertex->weights[1], 1, 1e-6);
        CHECK_NEAR(vec3_length(vertex->normal), 1, 1e-5);
        lowest = minimum(vertex->position.y, lowest);
        highest = maximum(vertex->position.y, highest);
    }
    const float head =
        skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_HEAD]).translation.y;
    CHECK_NEAR(lowest, 0, 1e-4);
    CHECK_NEAR(highest / head, 1.1, 0.05);

    // Triangles that face outward enclose a positive volume: for a person, some tens of litres.
    float volume = 0;
    for (int i = 0; i < mesh.index_count; i += 3) {
        const Vec3 a = mesh.vertices[mesh.indices[i]].position;
        const Vec3 b = mesh.vertices[mesh.indices[i + 1]].position;
        volume += vec3_dot(vec3_cross(a, b), mesh.vertices[mesh.indices[i + 2]].position) / 6;
    }
    CHECK_NEAR(volume, 0.07, 0.025);
    arena_free(&arena);
}

Test(figure, stands_on_the_floor_with_every_bone_or_only_the_required_ones)
{
    amble_pack *pack = starter_pack_load();
    Skeleton skeleton = pack->skeleton;
    check_figure(&skeleton);
    int16_t bones[BONE_COUNT];
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        bones[bone] = (int16_t)(bone_is_required(bone) ? skeleton.bones[bone] : NO_JOINT);
    skeleton.bones = bones;
    check_figure(&skeleton);
    amble_pack_destroy(pack);
}
