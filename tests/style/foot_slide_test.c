// Foot slide clean-up, on a walk in closed form that is made to creep.
#include "core/analysis/analysis.h"
#include "core/analysis/cut.h"
#include "core/style/foot_slide.h"
#include "style/planted.h"

static const float CREEP = 0.08f; ///< m/s.

static Take creeping_walk(Arena *arena, Vec3 direction)
{
    Take take = person(arena, (Build){.seconds = 5});
    EditPose pose = edit_pose_make(arena, take.rig);
    for (int frame = 0; frame < take.frame_count; frame++) {
        edit_pose_load(&pose, take_frame(&take, frame));
        edit_pose_transform(
            &pose, root_transform((Root){vec3_scale(direction, CREEP * (float)frame / take.rate), 0}));
        edit_pose_store(&pose, take_frame(&take, frame));
    }
    take_analyse(arena, &take);
    return take;
}

static Vec3 hips_at(Arena *arena, const Take *take, int frame)
{
    const EditPose pose = edit_pose_at(arena, take, frame);
    return edit_pose_position(&pose, BONE_HIPS);
}

Test(foot_slide, planted_feet_are_pinned_and_the_body_keeps_its_path)
{
    for (int eighth = 0; eighth < 8; eighth++) {
        Arena arena = {0};
        const Vec3 direction = vec3_from_yaw((float)eighth * PI / 4);
        const Take before = creeping_walk(&arena, direction);
        Take after = creeping_walk(&arena, direction);
        take_remove_foot_slide(&after);
        CHECK(planted_drift(&arena, &before) > 0.03f);
        CHECK_NEAR(planted_drift(&arena, &after), 0, 0.006);
        for (int frame = 0; frame < after.frame_count; frame++) {
            const Vec3 moved = vec3_sub(hips_at(&arena, &after, frame), hips_at(&arena, &before, frame));
            CHECK_VEC3(vec3_flat(moved), VEC3_ZERO, 1e-4);
            CHECK_NEAR(moved.y, 0, 0.015);
        }
        check_lengths(&arena, &after);
        arena_free(&arena);
    }
}

Test(foot_slide, a_cycle_is_pinned_across_its_seam_and_stays_closed)
{
    Arena arena = {0};
    const Take whole = creeping_walk(&arena, VEC3_LEFT);
    int first = whole.frame_count / 3;
    while (!take_foot_lands(&whole, SIDE_LEFT, first))
        first++;
    const int last = first + (int)whole.rate;
    Take cycle = cut_out(&arena, &whole, (Cut){CUT_CYCLE, first, last, last});
    CHECK(planted_drift(&arena, &cycle) > 0.03f);
    take_remove_foot_slide(&cycle);
    CHECK_NEAR(planted_drift(&arena, &cycle), 0, 0.006);
    const EditPose ends[] = {edit_pose_at(&arena, &cycle, 0),
                             edit_pose_at(&arena, &cycle, cycle.frame_count - 1)};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        CHECK_VEC3(edit_pose_vector(&ends[0], BONE_HIPS, bone_on(side, BONE_FOOT)),
                   edit_pose_vector(&ends[1], BONE_HIPS, bone_on(side, BONE_FOOT)), 1e-3);
    arena_free(&arena);
}
