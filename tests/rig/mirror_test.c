#include "core/rig/mirror.h"

#include "rig/person.h"

static Vec3 reflected(Vec3 v)
{
    return vec3(-v.x, v.y, v.z);
}

Test(mirror, reflects_every_joint_whatever_its_axes)
{
    Arena arena = {0};
    const Take take = person(&arena, (Build){.axes = 1,
                                             .yaw = 0.7f,
                                             .fingers = true,
                                             .helpers = true,
                                             .girth = 0.1f,
                                             .seconds = 1,
                                             .wrist_roll = 1});
    const Rig *rig = take.rig;
    const int twist = joint_named(rig, "forearm_twist_Left");
    const int other_twist = joint_named(rig, "forearm_twist_Right");
    const int sword = joint_named(rig, "sword");
    const int tail = joint_named(rig, "tail3");
    const EditPose rest = edit_pose_make(&arena, rig);
    for (int frame = 0; frame < take.frame_count; frame++) {
        EditPose pose = edit_pose_at(&arena, &take, frame);
        edit_pose_rotate(&pose, twist, quat_from_yaw(0.3f));
        edit_pose_rotate(&pose, tail - 2, quat_from_yaw(0.5f));
        edit_pose_store(&pose, take_frame(&take, frame));
    }
    const Take mirrored = take_mirror(&arena, &take);
    CHECK(mirrored.flags == CLIP_MIRRORED);
    for (int frame = 0; frame < take.frame_count; frame++) {
        const EditPose want = edit_pose_at(&arena, &take, frame);
        const EditPose got = edit_pose_at(&arena, &mirrored, frame);
        for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
            CHECK_VEC3(edit_pose_position(&got, bone),
                       reflected(edit_pose_position(&want, bone_mirror(bone))), 1e-3);
        CHECK_VEC3(got.models[tail].translation, reflected(want.models[tail].translation), 1e-3);
        CHECK_VEC3(quat_rotate(edit_pose_rotation_from(&got, &rest, other_twist), VEC3_FORWARD),
                   reflected(quat_rotate(edit_pose_rotation_from(&want, &rest, twist), VEC3_FORWARD)), 1e-3);
        CHECK_VEC3(got.locals[sword].translation, rest.locals[sword].translation, 1e-6);
    }
    arena_free(&arena);
}

Test(mirror, an_uneven_body_keeps_its_bones_and_its_planted_feet)
{
    Arena arena = {0};
    const Take take = person(&arena, (Build){.axes = 2, .heap = true, .left_shin = 0.03f, .seconds = 2});
    const Take mirrored = take_mirror(&arena, &take);
    check_lengths(&arena, &mirrored);
    CHECK_NEAR(worst_slip(&arena, &mirrored, true), 0, 0.002);
    arena_free(&arena);
}

Test(mirror, swaps_the_sides_of_all_that_goes_with_the_poses)
{
    Arena arena = {0};
    Take take = person(&arena, (Build){.seconds = 0.04f});
    float left[2] = {1, 1};
    float right[2] = {0, 1};
    Root root[2] = {{{1, 2, 3}, 0.5f}};
    TakeNotify notifies[] = {
        {"footstep.left", 0.1f, 0.2f}, {"swingRightArm", 0, 0}, {"LEFT_foot upright leftover", 0, 0}};
    TakeCurve curve = {"right.grip", left};
    const char *role = "run.stop.left.right_foot";
    take = (Take){.rig = take.rig,
                  .locals = take.locals,
                  .frame_count = 2,
                  .rate = 30,
                  .flags = CLIP_LOOPS,
                  .root = root,
                  .contacts = {left, right},
                  .markers = notifies,
                  .marker_count = 1,
                  .events = notifies,
                  .event_count = 3,
                  .curves = &curve,
                  .curve_count = 1,
                  .roles = &role,
                  .role_count = 1};
    const Take mirrored = take_mirror(&arena, &take);
    CHECK(mirrored.flags == (CLIP_LOOPS | CLIP_MIRRORED) && mirrored.contacts[SIDE_LEFT][0] == 0);
    CHECK_VEC3(mirrored.root[0].position, vec3(-1, 2, 3), 0);
    CHECK_NEAR(mirrored.root[0].yaw, -0.5, 0);
    CHECK_NEAR(mirrored.markers[0].duration, 0.2, 1e-7);
    cr_assert_str_eq(mirrored.markers[0].name, "footstep.right");
    cr_assert_str_eq(mirrored.events[1].name, "swingLeftArm");
    cr_assert_str_eq(mirrored.events[2].name, "RIGHT_foot upright leftover");
    cr_assert_str_eq(mirrored.curves[0].name, "left.grip");
    cr_assert_str_eq(mirrored.roles[0], "run.stop.right.left_foot");
    cr_assert_str_eq(notifies[0].name, "footstep.left");
    arena_free(&arena);
}
