#include "core/rig/retarget.h"
#include "core/rig/root_relative.h"
#include "core/rig/skin.h"
#include "core/rig/standing.h"
#include "core/support/geometry.h"
#include "formats/read.h"
#include "rig/person.h"

static void check_stands(Arena *arena, const Rig *rig, float tolerance)
{
    const EditPose rest = edit_pose_make(arena, rig);
    CHECK_NEAR(edit_pose_facing(&rest), 0, 0.01);
    CHECK_VEC3(edit_pose_position(&rest, BONE_HIPS), vec3(0, 0.9f + ANKLE_HEIGHT, 0), 0.02);
    CHECK_VEC3(edit_pose_vector(&rest, BONE_HIPS, BONE_HEAD), vec3(0, 0.61f, 0), 0.005);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        CHECK_NEAR(edit_pose_position(&rest, bone_on(side, BONE_FOOT)).y, ANKLE_HEIGHT, tolerance);
        CHECK_NEAR(edit_pose_vector(&rest, bone_on(side, BONE_TOES), bone_on(side, BONE_FOOT)).y,
                   ANKLE_HEIGHT - BALL_HEIGHT, 0.001);
    }
}

Test(standing, is_measured_from_a_walk_whatever_the_zero_pose)
{
    Arena arena = {0};
    const Build build = {.axes = 3, .heap = true, .unit = 0.01f, .z_up = true, .yaw = 2, .seconds = 2};
    check_stands(&arena, person(&arena, build).rig, 0.001f);
    check_stands(&arena, person(&arena, (Build){.axes = 4, .heap = true, .seconds = 1, .in_place = true}).rig,
                 0.001f);
    arena_free(&arena);
}

Test(standing, ignores_a_floor_that_is_not_at_zero)
{
    Arena arena = {0};
    check_stands(&arena, person(&arena, (Build){.floor = -0.08f, .seconds = 2}).rig, 0.006f);
    check_stands(&arena, person(&arena, (Build){.floor = 2, .yaw = PI}).rig, 0.006f);
    arena_free(&arena);
}

Test(standing, a_mesh_stands_on_its_soles_in_the_pose_it_was_bound_in)
{
    Arena arena = {0};
    Scene *scene =
        person_scene(&arena, (Build){.axes = 6, .girth = 0.15f, .floor = 0.4f, .yaw = 1, .seconds = 1});
    Transform *stride = ARENA_ARRAY(&arena, Transform, scene->node_count);
    scene_sample(scene, scene->animations, 0.6f, stride);
    for (int node = 0; node < scene->node_count; node++)
        scene->nodes[node].local = stride[node];
    Import import;
    CHECK(rig_import(&arena, scene, NULL, &import, NULL));
    CHECK(!rig_stand(&arena, import.rig, NULL, 0));
    check_stands(&arena, import.rig, 1e-4f);
    const EditPose rest = edit_pose_make(&arena, import.rig);
    const SkinPoint *points = skin_points(&arena, &rest);
    for (int i = 0; i < scene->mesh.vertex_count; i++)
        CHECK_VEC3(points[i].position, scene->mesh.vertices[i].position, 1e-4);
    arena_free(&arena);
}

Test(standing, a_mesh_follows_its_skeleton_into_another_unit)
{
    Arena arena = {0};
    const Scene *scene = person_scene(&arena, (Build){.axes = 7, .girth = 0.15f});
    Import import;
    CHECK(rig_import(&arena, scene, &(RigOptions){.unit = 0.5f}, &import, NULL));
    const EditPose rest = edit_pose_make(&arena, import.rig);
    CHECK_VEC3(skin_points(&arena, &rest)[5].position, vec3_scale(scene->mesh.vertices[5].position, 0.5f),
               1e-5);
    arena_free(&arena);
}

// The heights were measured apart from Amble. The file's zero pose gives 7.7 and -0.2 cm.
Test(standing, matches_a_real_actors)
{
    Arena arena = {0};
    Scene scene;
    Import import;
    Take take;
    CHECK(scene_read(&arena, test_data(&arena, "capture/o3de/WalkPivotTurn1.bvh"), NULL, &scene, NULL));
    CHECK(rig_import(&arena, &scene, NULL, &import, NULL) && take_import(&arena, &import, 0, &take, NULL));
    CHECK(rig_stand(&arena, import.rig, &take, 1));
    const EditPose rest = edit_pose_make(&arena, import.rig);
    CHECK_NEAR(edit_pose_midpoint(&rest, BONE_FOOT).y, 0.097, 0.004);
    CHECK_NEAR(edit_pose_midpoint(&rest, BONE_TOES).y, 0.024, 0.004);
    arena_free(&arena);
}

Test(standing, poses_about_a_root_leave_the_armature_at_rest)
{
    Arena arena = {0};
    Take take = person(&arena, (Build){.axes = 8, .helpers = true, .seconds = 1});
    take.root = ARENA_ARRAY(&arena, Root, take.frame_count);
    for (int frame = 0; frame < take.frame_count; frame++)
        take.root[frame] = (Root){{1, 0, 0.1f * (float)frame}, 0.05f * (float)frame};
    Take relative = take;
    relative.locals = take_poses_about_root(&arena, &take);
    for (int frame = 0; frame < take.frame_count; frame++) {
        const EditPose world = edit_pose_at(&arena, &take, frame);
        const EditPose pose = edit_pose_at(&arena, &relative, frame);
        CHECK_VEC3(pose.locals[0].translation, take.rig->skeleton.rest[0].translation, 0);
        CHECK_NEAR(quat_angle(pose.locals[0].rotation, take.rig->skeleton.rest[0].rotation), 0, 1e-6);
        CHECK_VEC3(transform_point(root_transform(take.root[frame]), edit_pose_position(&pose, BONE_HAND)),
                   edit_pose_position(&world, BONE_HAND), 1e-4);
    }
    arena_free(&arena);
}

/// The walk, with the trunk leaning forward from the first joint of the spine, and played `haste` times as
/// fast.
static Scene *leaning_person(Arena *arena, Build build, float lean, float haste)
{
    Scene *scene = person_scene(arena, build);
    const Matrix *upright = scene_matrices_at(arena, scene, scene->animations, 0);
    const int spine = 2;
    const Quat axes = matrix_to_transform(&upright[spine]).rotation;
    const Quat turn = quat_from_axis_angle(quat_unrotate(axes, VEC3_LEFT), lean);
    Animation *walk = scene->animations;
    Channel *channel = &walk->channels[spine];
    Quat *rotations = ARENA_COPY(arena, Quat, channel->values, channel->key_count);
    float *times = ARENA_COPY(arena, float, channel->times, channel->key_count);
    for (int key = 0; key < channel->key_count; key++) {
        rotations[key] = quat_mul(rotations[key], turn);
        times[key] /= haste;
    }
    channel->values = &rotations->x;
    for (int i = 0; i < walk->channel_count; i++)
        walk->channels[i].times = times;
    walk->end /= haste;
    return scene;
}

/// How far the shoulders stand ahead of the hips.
static float standing_lean(Arena *arena, const Scene *scene)
{
    const EditPose rest = edit_pose_make(arena, stood_take(arena, scene).rig);
    return edit_pose_midpoint(&rest, BONE_UPPER_ARM).z - edit_pose_midpoint(&rest, BONE_UPPER_LEG).z;
}

Test(standing, a_skeleton_that_only_runs_does_not_keep_its_lean)
{
    Arena arena = {0};
    const Build heap = {.axes = 3, .heap = true, .seconds = 3};
    CHECK_NEAR(standing_lean(&arena, leaning_person(&arena, heap, 0.3f, 6)), 0, 0.01);
    CHECK_NEAR(standing_lean(&arena, leaning_person(&arena, heap, 0.3f, 1)), 0, 0.01);
    // One that is all but still stands as it stoops.
    CHECK(standing_lean(&arena, leaning_person(&arena, heap, 0.3f, 0.1f)) > 0.08f);
    Scene *frozen = leaning_person(&arena, (Build){.seconds = 3}, 0.3f, 6);
    Transform *stride = ARENA_ARRAY(&arena, Transform, frozen->node_count);
    scene_sample(frozen, frozen->animations, 0, stride);
    for (int node = 0; node < frozen->node_count; node++)
        frozen->nodes[node].local = stride[node];
    CHECK_NEAR(standing_lean(&arena, frozen), 0, 0.01);
    arena_free(&arena);
}

Test(standing, a_vrm_animation_stands_in_its_rest_pose_however_its_clip_stoops)
{
    Arena arena = {0};
    Scene *scene = leaning_person(&arena, (Build){.seconds = 2}, 0.3f, 0.1f);
    const Import plain = must_import(&arena, scene, NULL);
    int declared[BONE_COUNT];
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        declared[bone] = plain.rig->skeleton.bones[bone];
    CHECK(standing_lean(&arena, scene) > 0.08f);
    scene->declared_bones = declared;
    CHECK_NEAR(standing_lean(&arena, scene), 0, 1e-5);

    // The stoop is not added to that of a character who is known only from a stooping walk.
    const Take source = stood_take(&arena, scene);
    const Take walker =
        stood_take(&arena, leaning_person(&arena, (Build){.axes = 2, .seconds = 2}, 0.15f, 0.1f));
    const Take fitted = take_retarget(&arena, &source, walker.rig);
    const EditPose want = edit_pose_at(&arena, &source, 0);
    const EditPose got = edit_pose_at(&arena, &fitted, 0);
    CHECK_VEC3(edit_pose_vector(&got, BONE_HIPS, BONE_HEAD), edit_pose_vector(&want, BONE_HIPS, BONE_HEAD),
               1e-3);
    arena_free(&arena);
}

Test(standing, the_same_skeleton_in_thicker_soles_walks_that_much_higher)
{
    Arena arena = {0};
    const Take barefoot = person(&arena, (Build){.girth = 0.15f, .seconds = 1});
    Scene *booted = person_scene(&arena, (Build){.girth = 0.15f});
    for (int i = 1; i <= SIDE_COUNT; i++)
        booted->mesh.vertices[booted->mesh.vertex_count - i].position.y -= 0.1f;
    const Take take = take_retarget(&arena, &barefoot, stood_take(&arena, booted).rig);
    const EditPose low = edit_pose_at(&arena, &barefoot, 5);
    const EditPose high = edit_pose_at(&arena, &take, 5);
    CHECK_VEC3(vec3_sub(edit_pose_position(&high, BONE_FOOT), edit_pose_position(&low, BONE_FOOT)),
               vec3(0, 0.1f, 0), 1e-5);
    arena_free(&arena);
}
