// Cutting clips from unlabelled takes whose courses are known.
#include "core/analysis/analysis.h"
#include "core/analysis/cut.h"
#include "core/analysis/motion_role.h"
#include "core/starter/gait_take.h"
#include "core/starter/mannequin.h"
#include "core/support/role_lookup.h"
#include "support/check.h"

#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(cut, .fini = free_arena);

/// With nothing but its poses to go by.
static Take film(RootTrajectory course)
{
    const Take made = gait_take(&arena, mannequin_rig(&arena), &course);
    Take take = {"take", made.rig, .frame_count = made.frame_count, .rate = made.rate, .locals = made.locals};
    take_analyse(&arena, &take);
    return take;
}

/// The least flawed cut that fits a role.
static Cut best_cut(const Take *take, CutKind kind, const char *role)
{
    int count;
    const Cut *cuts = cuts_find(&arena, take, &count);
    Cut best = {0};
    float least = 1;
    for (int i = 0; i < count; i++) {
        const Take view = cut_view(&arena, take, cuts[i]);
        const bool fits =
            cuts[i].kind == kind && role_equals(take_motion_role(&view, (RoleHint){0}), role_parse(role));
        const float flaw = fits ? cut_cost(&arena, take, cuts[i], 1.3f) : INFINITY;
        if (flaw < least) {
            least = flaw;
            best = cuts[i];
        }
    }
    cr_assert_lt(least, 1, "nothing was found for %s", role);
    return best;
}

static Root root_at(const Take *clip, int frame)
{
    return root_step(clip->root[0], clip->root[frame]);
}

static void check_straight(const Take *clip)
{
    for (int frame = 0; frame < clip->frame_count; frame++) {
        CHECK_NEAR(root_at(clip, frame).position.x, 0, 1e-3);
        CHECK_NEAR(root_at(clip, frame).yaw, 0, 1e-4);
    }
}

static Take errand(void)
{
    return film((RootTrajectory){
        .pace = {.heading = 40, .facing = 40},
        .changes = {{4, 0.8f, 0.8f, {1.3f, 40, 40, 0, 0}}, {9, 0.8f, 0.8f, {0, 40, 40, 0, 0}}},
        .duration = 12,
        .plant_time = 4.5f,
        .plant_side = SIDE_RIGHT,
        .settle_time = 9.5f});
}

Test(cut, finds_the_idle_the_start_and_the_stop_where_they_are)
{
    const Take take = errand();
    CHECK((float)best_cut(&take, CUT_IDLE, "stand.idle").last / take.rate < 4.2f);

    const Cut start = best_cut(&take, CUT_START, "walk.start.forward");
    CHECK_NEAR((float)start.key / take.rate, 4, 0.2);
    CHECK(cut_foot(&take, start) == SIDE_RIGHT);
    const Take starting = cut_out(&arena, &take, start);
    check_straight(&starting);
    CHECK_VEC3(root_at(&starting, start.key - start.first).position, VEC3_ZERO, 1e-4);
    CHECK(starting.marker_count >= 2);

    const Cut stop = best_cut(&take, CUT_STOP, "walk.stop.forward");
    CHECK_NEAR((float)stop.key / take.rate, 9.65, 0.25);
    const Take stopping = cut_out(&arena, &take, stop);
    check_straight(&stopping);
    CHECK_VEC3(root_at(&stopping, stop.key - stop.first).position,
               root_at(&stopping, stopping.frame_count - 1).position, 1e-4);
}

Test(cut, a_cycle_from_a_curving_walk_is_straight_and_closed_and_keeps_its_speed)
{
    const Take take = film((RootTrajectory){
        .pace = {.speed = 1.3f}, .changes = {{9, 1, 1, {.speed = 1.3f}}}, .turn_rate = 10, .duration = 6});
    const Take cycle = cut_out(&arena, &take, best_cut(&take, CUT_CYCLE, "walk.cycle.forward"));
    const int last = cycle.frame_count - 1;
    check_straight(&cycle);
    CHECK(cycle.flags & CLIP_LOOPS && cycle.marker_count == 2);
    CHECK_NEAR(root_at(&cycle, last).position.z / take_duration(&cycle), 1.3, 0.04);
    const Skeleton *skeleton = &cycle.rig->skeleton;
    const Vec3 travel = vec3_sub(cycle.root[last].position, cycle.root[0].position);
    for (int joint = 1; joint < skeleton->joint_count; joint++)
        CHECK_VEC3(skeleton_joint_model(skeleton, take_frame(&cycle, last), joint).translation,
                   vec3_add(skeleton_joint_model(skeleton, take_frame(&cycle, 0), joint).translation, travel),
                   2e-3);
}

Test(cut, a_pivot_goes_out_and_comes_back_along_one_line)
{
    const Take take = film((RootTrajectory){.pace = {.speed = 1.3f},
                                            .changes = {{3, 0.8f, 0.8f, {1.3f, 175, 0, 0, 0}}},
                                            .duration = 6,
                                            .plant_time = 3.2f});
    const Cut cut = best_cut(&take, CUT_REVERSAL, "walk.pivot.forward");
    CHECK_NEAR((float)cut.key / take.rate, 3.3, 0.2);
    const Take pivot = cut_out(&arena, &take, cut);
    check_straight(&pivot);
    const float furthest = root_at(&pivot, cut.key - cut.first).position.z;
    CHECK(furthest > 0.8f && root_at(&pivot, pivot.frame_count - 1).position.z < furthest - 0.7f);
}

Test(cut, a_turn_keeps_its_angle_and_stays_on_the_spot)
{
    const Take take = film((RootTrajectory){.changes = {{1.5f, 1, 1, {.facing = -90}}},
                                            .duration = 5,
                                            .plant_time = 1.9f,
                                            .plant_side = SIDE_RIGHT,
                                            .settle_time = 2.2f});
    const Take turn = cut_out(&arena, &take, best_cut(&take, CUT_TURN, "stand.turn.right_90"));
    CHECK_NEAR(root_at(&turn, turn.frame_count - 1).yaw, -PI / 2, 5 * DEGREES);
    for (int frame = 0; frame < turn.frame_count; frame++)
        CHECK_VEC3(root_at(&turn, frame).position, VEC3_ZERO, 1e-5);
}

Test(cut, nothing_is_cut_across_a_glitch)
{
    const Take take = errand();
    const int spoilt = (int)(4.5f * take.rate);
    take.tags[spoilt] |= TAG_GLITCH;
    int count;
    const Cut *cuts = cuts_find(&arena, &take, &count);
    CHECK(count > 10);
    for (int i = 0; i < count; i++)
        CHECK(cuts[i].last < spoilt || cuts[i].first > spoilt);
}
