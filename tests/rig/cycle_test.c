#include "core/rig/cycle.h"

#include "core/rig/travel.h"
#include "core/support/geometry.h"
#include "rig/person.h"

static void check_closed(Arena *arena, const Take *take, Vec3 lap, float tolerance)
{
    const EditPose first = edit_pose_at(arena, take, 0);
    const EditPose last = edit_pose_at(arena, take, take->frame_count - 1);
    const Vec3 travel = vec3_sub(edit_pose_position(&last, BONE_HIPS), edit_pose_position(&first, BONE_HIPS));
    CHECK(take->flags & CLIP_LOOPS);
    CHECK_VEC3(travel, lap, tolerance);
    for (Bone bone = BONE_HIPS; bone <= BONE_HAND; bone++)
        CHECK_VEC3(vec3_sub(edit_pose_position(&last, bone), travel), edit_pose_position(&first, bone), 1e-4);
}

Test(cycle, whole_cycles_are_loops_and_others_are_not)
{
    Arena arena = {0};
    const float seconds[] = {1, 2, 29.0f / 30, 0.5f, 0.8f, 1.2f, 0.1f};
    for (int i = 0; i < 7; i++) {
        const Take take = person(&arena, (Build){.axes = 1, .yaw = 1, .seconds = seconds[i]});
        CHECK(take_is_loop(&take, LOOP_POSSIBLE) == (i < 3));
    }
    arena_free(&arena);
}

Test(cycle, a_gesture_that_comes_back_to_rest_is_no_loop)
{
    Arena arena = {0};
    const Take take = person(&arena, (Build){.seconds = 0.5f});
    for (int frame = 0; frame < take.frame_count; frame++) {
        EditPose pose = edit_pose_make(&arena, take.rig);
        const float raised = 2.5f * square(square(sine(PI * (float)frame / 15)));
        edit_pose_rotate(&pose, edit_pose_joint(&pose, BONE_UPPER_ARM),
                         quat_from_axis_angle(VEC3_LEFT, raised));
        edit_pose_store(&pose, take_frame(&take, frame));
    }
    CHECK(!take_is_loop(&take, LOOP_POSSIBLE));
    arena_free(&arena);
}

Test(cycle, one_that_stops_a_frame_short_gains_it)
{
    Arena arena = {0};
    Take take = person(&arena, (Build){.axes = 2, .seconds = 29.0f / 30});
    take_close_loop(&arena, &take);
    CHECK(take.frame_count == 31);
    check_closed(&arena, &take, vec3(0, 0, WALK_SPEED), 0.008f);
    arena_free(&arena);
}

Test(cycle, a_rough_seam_is_spread_over_the_take)
{
    Arena arena = {0};
    const Take clean = person(&arena, (Build){.axes = 3, .seconds = 1});
    Take take = person(&arena, (Build){.axes = 3, .seconds = 1});
    const int arm = take.rig->skeleton.bones[BONE_UPPER_ARM];
    for (int frame = 0; frame <= 30; frame++) {
        Quat *rotation = &take_frame(&take, frame)[arm].rotation;
        *rotation = quat_mul(quat_from_yaw(0.002f * (float)frame), *rotation);
    }
    take_close_loop(&arena, &take);
    check_closed(&arena, &take, vec3(0, 0, WALK_SPEED), 0.008f);
    CHECK_NEAR(quat_angle(take_frame(&take, 15)[arm].rotation, take_frame(&clean, 15)[arm].rotation), 0,
               1e-4);
    arena_free(&arena);
}

Test(cycle, a_walk_on_the_spot_gets_the_speed_of_its_feet)
{
    Arena arena = {0};
    Take take = person(&arena, (Build){.axes = 4, .yaw = 2, .unit = 0.01f, .seconds = 1, .in_place = true});
    take.root = ARENA_ARRAY(&arena, Root, take.frame_count);
    CHECK(worst_slip(&arena, &take, false) > 0.02f);
    CHECK_VEC3(take_add_travel(&take, NULL), vec3_scale(vec3_from_yaw(2), WALK_SPEED), 0.001);
    CHECK_NEAR(worst_slip(&arena, &take, false), 0, 1e-4);
    CHECK_VEC3(take_add_travel(&take, NULL), VEC3_ZERO, 0);
    arena_free(&arena);
}
