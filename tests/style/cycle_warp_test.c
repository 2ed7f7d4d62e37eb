#include "base/memory.h"
#include "core/style/cycle_warp.h"
#include "pipeline/role_fixture.h"
#include "style/planted.h"

/// A circle's chord, or a straight line.
static Root path_after(CycleWarp warp, float heading, float time)
{
    const float turn = warp.turn_rate * time;
    const float chord = turn != 0 ? 2 * warp.speed / warp.turn_rate * sinf(turn / 2) : warp.speed * time;
    return (Root){vec3_scale(vec3_from_yaw(heading + warp.turn + (warp.reversed ? PI : 0) + turn / 2), chord),
                  turn};
}

static void check_warp(const Take *cycle, const ClipSpec *spec, CycleWarp warp)
{
    Arena arena = {0};
    const Take take = cycle_warp(&arena, cycle, warp);
    const int last = take.frame_count - 1;
    const Root lap = root_step(take.root[0], take.root[last]);
    const Root wanted = path_after(warp, spec->heading, take_duration(&take));
    CHECK(take.flags == (CLIP_LOOPS | CLIP_WARPED));
    CHECK_VEC3(lap.position, wanted.position, 0.01);
    CHECK_NEAR(lap.yaw, wanted.yaw, 1e-3);
    const float drift = planted_drift(&arena, &take);
    cr_expect(drift < 0.01f,
              "%s at %g m/s, turned by %g, curving by %g, reversed %d: a planted foot drifts %g m",
              spec->name, warp.speed, warp.turn, warp.turn_rate, warp.reversed, drift);
    check_lengths(&arena, &take);
    for (int frame = 0; frame <= last; frame++) {
        const EditPose pose = edit_pose_at(&arena, &take, frame);
        const Vec3 gaze = quat_rotate(edit_pose_rotation(&pose, BONE_HEAD), VEC3_FORWARD);
        CHECK_NEAR(wrap_angle(vec3_yaw(gaze) - take.root[frame].yaw), 0, 10 * DEGREES);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            CHECK(edit_pose_position(&pose, bone_on(side, BONE_TOES)).y > BALL_HEIGHT - 0.01f);
    }
    arena_free(&arena);
}

Test(cycle_warp, planted_feet_stay_still_at_any_speed_direction_and_curve)
{
    const ClipSpec specs[] = {
        {"Walk", SPEC_CYCLE, .speed = 1.2f},
        {"Run", SPEC_CYCLE, 3.2f, .root_motion = IN_ROOT_JOINT},
        {"Crouch Walk", SPEC_CYCLE, 0.8f, .root_motion = IN_HIPS, .crouch = 0.35f, .stoop = 0.5f},
        {"Limp", SPEC_CYCLE, 0.9f, .limps = true},
        {"Walk Back", SPEC_CYCLE, 1, .heading = PI},
    };
    RoleFixture role_fixture;
    role_fixture_open(&role_fixture, "hero.glb", ADULT, specs, COUNT_OF(specs));
    Random random = {7};
    for (int clip = 0; clip < COUNT_OF(specs); clip++) {
        const Take cycle = role_fixture_take(&role_fixture, clip);
        for (int i = 0; i < 30; i++) {
            const float ratio = random_range(&random, clip == 1 ? 0.6f : 0.3f, 1.6f);
            const CycleWarp warp = {ratio * specs[clip].speed,
                                    i % 3 == 1 ? random_range(&random, -PI / 2, PI / 2) : 0,
                                    i % 3 == 2 ? random_range(&random, -120, 120) * DEGREES : 0, i % 4 == 3};
            check_warp(&cycle, &specs[clip], warp);
        }
    }
    role_fixture_close(&role_fixture);
}

Test(cycle_warp, a_warp_that_asks_for_no_change_makes_none)
{
    RoleFixture role_fixture;
    role_fixture_open(&role_fixture, "Walk.glb", ADULT,
                      SPECS({"Walk", SPEC_CYCLE, 1.2f, .root_motion = IN_ROOT_JOINT, .stoop = 0.3f}));
    const Take cycle = role_fixture_take(&role_fixture, 0);
    const Take take = cycle_warp(&role_fixture.arena, &cycle, (CycleWarp){.speed = 1.2f});
    CHECK(take.frame_count == cycle.frame_count);
    const Bone bones[] = {BONE_HIPS, BONE_HEAD, BONE_HAND, BONE_FOOT, bone_mirror(BONE_TOES)};
    for (int frame = 0; frame < take.frame_count; frame++) {
        const EditPose own = edit_pose_at(&role_fixture.arena, &cycle, frame);
        const EditPose warped = edit_pose_at(&role_fixture.arena, &take, frame);
        for (int i = 0; i < COUNT_OF(bones); i++)
            CHECK_VEC3(edit_pose_position(&warped, bones[i]), edit_pose_position(&own, bones[i]), 0.02);
    }
    role_fixture_close(&role_fixture);
}
