#include "core/rig/retarget.h"

#include "core/support/geometry.h"
#include "rig/person.h"

static float angle_between(Vec3 a, Vec3 b)
{
    return arc_tangent(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

static Build random_build(Random *random)
{
    return (Build){.axes = random_bits(random),
                   .yaw = random_range(random, -PI, PI),
                   .arm_drop = random_range(random, 0, 1.2f),
                   .thigh = random_range(random, -0.15f, 0.2f),
                   .foot = random_range(random, -0.04f, 0.06f),
                   .hip_width = random_range(random, -0.02f, 0.08f),
                   .more_spine = random_below(random, 6) - 2,
                   .fingers = random_below(random, 2),
                   .helpers = random_below(random, 2)};
}

Test(retarget, any_build_keeps_its_bones_its_footing_and_the_sources_gestures)
{
    Random random = {1};
    for (int i = 0; i < 20; i++) {
        Arena arena = {0};
        const Take source =
            person(&arena, (Build){.axes = random_bits(&random), .heap = true, .unit = 0.01f, .seconds = 2});
        const Build build = random_build(&random);
        const Take take = take_retarget(&arena, &source, person(&arena, build).rig);
        check_lengths(&arena, &take);
        CHECK_NEAR(worst_slip(&arena, &take, false), 0, 0.001);
        const EditPose rest = edit_pose_make(&arena, take.rig);
        const EditPose first = edit_pose_at(&arena, &take, 0);
        const EditPose last = edit_pose_at(&arena, &take, take.frame_count - 1);
        CHECK_NEAR(edit_pose_position(&last, BONE_HIPS).z - edit_pose_position(&first, BONE_HIPS).z,
                   2 * WALK_SPEED * (0.85f + build.thigh) / 0.85f, 0.001);
        for (int frame = 0; frame < 10; frame++) {
            const EditPose want = edit_pose_at(&arena, &source, frame);
            const EditPose got = edit_pose_at(&arena, &take, frame);
            CHECK_NEAR(edit_pose_position(&got, BONE_FOOT).y, edit_pose_position(&rest, BONE_FOOT).y, 0.002);
            CHECK_NEAR(edit_pose_position(&got, BONE_TOES).y, edit_pose_position(&rest, BONE_TOES).y, 0.002);
            CHECK(vec3_cross(edit_pose_vector(&got, BONE_UPPER_LEG, BONE_LOWER_LEG),
                             edit_pose_vector(&got, BONE_LOWER_LEG, BONE_FOOT))
                      .x > 0);
            for (Bone bone = BONE_UPPER_ARM; bone < BONE_HAND; bone++)
                CHECK_NEAR(angle_between(edit_pose_vector(&got, bone, bone + 1),
                                         edit_pose_vector(&want, bone, bone + 1)),
                           0, 0.01);
            CHECK_NEAR(angle_between(edit_pose_vector(&got, BONE_HIPS, BONE_HEAD), VEC3_UP), 0, 0.01);
            CHECK_NEAR(vec3_yaw(edit_pose_vector(&got, bone_mirror(BONE_UPPER_ARM), BONE_UPPER_ARM)),
                       vec3_yaw(edit_pose_vector(&want, bone_mirror(BONE_UPPER_ARM), BONE_UPPER_ARM)), 0.05);
        }
        arena_free(&arena);
    }
}

Test(retarget, an_elbow_bends_about_the_axis_that_it_was_modelled_with)
{
    Arena arena = {0};
    const Take source = person(&arena, (Build){.axes = 1, .heap = true, .seconds = 1});
    const Take take = take_retarget(&arena, &source, person(&arena, (Build){.axes = 2}).rig);
    const EditPose rest = edit_pose_make(&arena, take.rig);
    const EditPose pose = edit_pose_at(&arena, &take, 7);
    const Quat arm = edit_pose_rotation_from(&pose, &rest, edit_pose_joint(&pose, BONE_UPPER_ARM));
    const Vec3 forearm = quat_unrotate(arm, edit_pose_vector(&pose, BONE_LOWER_ARM, BONE_HAND));
    CHECK_VEC3(forearm, vec3_scale(vec3(cosine(0.5f), 0, sine(0.5f)), 0.26f), 0.002);
    arena_free(&arena);
}

Test(retarget, feet_without_toes_give_and_take_motion)
{
    Arena arena = {0};
    const Take source = person(&arena, (Build){.no_toes = true, .seconds = 1});
    const Take take = take_retarget(&arena, &source, person(&arena, (Build){.axes = 1}).rig);
    CHECK_NEAR(worst_slip(&arena, &take, false), 0, 0.002);
    const Take back = take_retarget(&arena, &take, person(&arena, (Build){.axes = 2, .no_toes = true}).rig);
    const EditPose first = edit_pose_at(&arena, &back, 1);
    const EditPose later = edit_pose_at(&arena, &back, 9);
    CHECK_VEC3(edit_pose_position(&first, BONE_FOOT), edit_pose_position(&later, BONE_FOOT), 0.001);
    arena_free(&arena);
}

Test(retarget, the_characters_own_clips_pass_through_though_its_file_has_more_joints)
{
    Arena arena = {0};
    const Take source = person(&arena, (Build){.seconds = 1});
    const Rig *character =
        person(&arena, (Build){.helpers = true, .fingers = true, .girth = 0.4f, .arm_drop = 0.8f}).rig;
    const Take take = take_retarget(&arena, &source, character);
    for (int frame = 0; frame < take.frame_count; frame++) {
        const EditPose want = edit_pose_at(&arena, &source, frame);
        const EditPose got = edit_pose_at(&arena, &take, frame);
        for (Bone bone = BONE_HIPS; bone <= BONE_HAND; bone++)
            CHECK_VEC3(edit_pose_position(&got, bone), edit_pose_position(&want, bone), 1e-5);
        CHECK_VEC3(got.models[joint_named(character, "ik_foot_Left")].translation,
                   edit_pose_position(&got, BONE_FOOT), 1e-4);
    }
    arena_free(&arena);
}

Test(retarget, helpers_twist_follow_and_ride)
{
    Arena arena = {0};
    const Take source = person(&arena, (Build){.seconds = 1, .wrist_roll = 0.8f});
    const Rig *rig = person(&arena, (Build){.axes = 3, .helpers = true}).rig;
    const Take take = take_retarget(&arena, &source, rig);
    const int twist = joint_named(rig, "forearm_twist_Left");
    const int hand = rig->skeleton.bones[BONE_HAND];
    const int sword = joint_named(rig, "sword");
    for (int frame = 0; frame < take.frame_count; frame++) {
        const EditPose pose = edit_pose_at(&arena, &take, frame);
        CHECK_NEAR(quat_angle(pose.locals[twist].rotation, rig->skeleton.rest[twist].rotation),
                   quat_angle(pose.locals[hand].rotation, rig->skeleton.rest[hand].rotation) / 2, 0.01);
        CHECK_VEC3(pose.models[joint_named(rig, "ik_foot_Right")].translation,
                   edit_pose_position(&pose, bone_mirror(BONE_FOOT)), 1e-4);
        CHECK_NEAR(quat_angle(pose.locals[sword].rotation, rig->skeleton.rest[sword].rotation), 0, 1e-5);
    }
    arena_free(&arena);
}

Test(retarget, fingers_with_nothing_to_follow_curl_toward_the_thigh)
{
    Arena arena = {0};
    const Take source = person(&arena, (Build){.seconds = 1});
    const Take take = take_retarget(&arena, &source, person(&arena, (Build){.axes = 4, .fingers = true}).rig);
    const EditPose pose = edit_pose_at(&arena, &take, 8);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone middle = bone_on(side, BONE_MIDDLE);
        const Vec3 tip = edit_pose_vector(&pose, middle + 1, middle + 2);
        CHECK_NEAR(angle_between(edit_pose_vector(&pose, bone_on(side, BONE_HAND), middle), tip),
                   50 * DEGREES, 10 * DEGREES);
        CHECK(tip.x * edit_pose_position(&pose, middle).x < 0);
    }
    arena_free(&arena);
}

Test(retarget, fingers_follow_a_source_that_moves_them)
{
    Arena arena = {0};
    const Take source = person(&arena, (Build){.fingers = true, .girth = 0.1f, .seconds = 1});
    EditPose want = edit_pose_at(&arena, &source, 5);
    edit_pose_rotate(&want, edit_pose_joint(&want, BONE_INDEX), quat_from_axis_angle(VEC3_FORWARD, -1));
    edit_pose_store(&want, take_frame(&source, 5));
    const Take take = take_retarget(&arena, &source,
                                    person(&arena, (Build){.axes = 5, .fingers = true, .arm_drop = 1}).rig);
    const EditPose got = edit_pose_at(&arena, &take, 5);
    CHECK_NEAR(angle_between(edit_pose_vector(&got, BONE_INDEX, BONE_INDEX + 2),
                             edit_pose_vector(&want, BONE_INDEX, BONE_INDEX + 2)),
               0, 0.01);
    arena_free(&arena);
}

Test(retarget, arms_clear_a_wide_body_and_are_left_alone_beside_a_thin_one)
{
    Arena arena = {0};
    const Take source = person(&arena, (Build){.seconds = 2});
    const Take wide = take_retarget(&arena, &source, person(&arena, (Build){.axes = 6, .girth = 0.33f}).rig);
    const Take thin = take_retarget(&arena, &source, person(&arena, (Build){.axes = 6, .girth = 0.1f}).rig);
    for (int frame = 0; frame < source.frame_count; frame++) {
        const EditPose want = edit_pose_at(&arena, &source, frame);
        const EditPose stout = edit_pose_at(&arena, &wide, frame);
        const EditPose slim = edit_pose_at(&arena, &thin, frame);
        CHECK(vec3_length(vec3_flat(edit_pose_vector(&stout, BONE_HIPS, BONE_HAND))) > 0.32f);
        CHECK_VEC3(edit_pose_vector(&slim, BONE_UPPER_ARM, BONE_HAND),
                   edit_pose_vector(&want, BONE_UPPER_ARM, BONE_HAND), 0.005);
    }
    arena_free(&arena);
}

Test(retarget, a_loop_stays_closed_and_its_root_is_scaled)
{
    Arena arena = {0};
    Take source = person(&arena, (Build){.seconds = 1});
    source.flags = CLIP_LOOPS;
    source.root = ARENA_ARRAY(&arena, Root, source.frame_count);
    source.root[30] = (Root){{0, 0, WALK_SPEED}, 0.25f};
    const Build build = {.axes = 7, .thigh = 0.17f, .hip_width = 0.1f, .foot = 0.05f, .girth = 0.3f};
    const Take take = take_retarget(&arena, &source, person(&arena, build).rig);
    CHECK_VEC3(take.root[30].position, vec3(0, 0, 1.2f * WALK_SPEED), 1e-4);
    CHECK_NEAR(take.root[30].yaw, 0.25, 0);
    const EditPose first = edit_pose_at(&arena, &take, 0);
    const EditPose last = edit_pose_at(&arena, &take, 30);
    for (Bone bone = BONE_HIPS; bone <= BONE_HAND; bone++)
        CHECK_VEC3(vec3_sub(edit_pose_position(&last, bone), take.root[30].position),
                   edit_pose_position(&first, bone), 5e-4);
    arena_free(&arena);
}
