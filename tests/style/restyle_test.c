#include "base/memory.h"
#include "core/rig/retarget.h"
#include "core/starter/starter.h"
#include "core/style/restyle.h"
#include "pipeline/role_fixture.h"
#include "style/planted.h"

static const float STOOP = 0.45f;
static const float ARMS_AHEAD = 1.3f;

/// Angles forward, as means over a take: of the back from upright, and of the upper arms from hanging.
typedef struct Bearing {
    float stoop;
    float arms;
} Bearing;

static Bearing bearing_of(Arena *arena, const Take *take)
{
    Bearing mean = {0, 0};
    for (int frame = 0; frame < take->frame_count; frame++) {
        const EditPose pose = edit_pose_at(arena, take, frame);
        const Vec3 back = vec3_turn(edit_pose_vector(&pose, BONE_SPINE, BONE_NECK), -edit_pose_facing(&pose));
        const Vec3 arms = vec3_turn(
            vec3_sub(edit_pose_midpoint(&pose, BONE_LOWER_ARM), edit_pose_midpoint(&pose, BONE_UPPER_ARM)),
            -edit_pose_facing(&pose));
        mean.stoop += atan2f(back.z, back.y) / (float)take->frame_count;
        mean.arms += atan2f(arms.z, -arms.y) / (float)take->frame_count;
    }
    return mean;
}

Test(restyle, starts_and_stops_take_on_the_users_posture_and_arms_and_keep_their_feet_planted)
{
    static const char *const LOOPS[STYLE_LOOPS] = {"stand.idle",        "walk.cycle.forward",
                                                   "run.cycle.forward", "sprint.cycle.forward",
                                                   "crouch.idle",       "crouch.cycle.forward"};
    RoleFixture role_fixture;
    role_fixture_open(&role_fixture, "zombie.glb", (TestBody){{.hip_width = 0.05f, .girth = 0.1f}, 1},
                      SPECS({"Idle", .stoop = STOOP, .arms_ahead = ARMS_AHEAD},
                            {"Walk", SPEC_CYCLE, 1.2f, .stoop = STOOP, .arms_ahead = ARMS_AHEAD},
                            {"Run", SPEC_CYCLE, 3.2f, .stoop = STOOP, .arms_ahead = ARMS_AHEAD}));
    Arena *arena = &role_fixture.arena;
    const Starter starter = starter_create(arena, STARTER_DEFAULT);
    const Take own[] = {role_fixture_take(&role_fixture, 0), role_fixture_take(&role_fixture, 1),
                        role_fixture_take(&role_fixture, 2)};
    Take fitted[STYLE_LOOPS];
    for (StyleLoop loop = 0; loop < STYLE_LOOPS; loop++)
        fitted[loop] = take_retarget(arena, starter_find(&starter, LOOPS[loop]), own->rig);
    CHECK(!style_measure(arena, (const Take *[STYLE_LOOPS]){NULL}, fitted));
    const Style *style =
        style_measure(arena, (const Take *[STYLE_LOOPS]){&own[0], &own[1], &own[2], &own[2]}, fitted);

    const char *const roles[] = {"walk.start.forward", "walk.stop.forward",   "run.start.forward",
                                 "run.stop.forward",   "walk.start.left_90",  "run.stop.left",
                                 "run.pivot.forward",  "stand.turn.right_180"};
    for (int i = 0; i < COUNT_OF(roles); i++) {
        Take take = take_retarget(arena, starter_find(&starter, roles[i]), own->rig);
        const float own_drift = planted_drift(arena, &take);
        const Bearing before = bearing_of(arena, &take);
        CHECK(before.stoop < STOOP / 2 && before.arms < ARMS_AHEAD / 4);
        take_restyle(arena, &take, style, false);
        const Bearing after = bearing_of(arena, &take);
        const float drift = planted_drift(arena, &take);
        cr_expect(fabsf(after.stoop - STOOP) < 0.12f && fabsf(after.arms - ARMS_AHEAD) < 0.15f,
                  "%s stoops by %g, with its arms at %g", roles[i], after.stoop, after.arms);
        cr_expect(drift < own_drift + 0.01f, "%s: a planted foot drifts %g m, where it did %g m", roles[i],
                  drift, own_drift);
        check_lengths(arena, &take);
    }
    role_fixture_close(&role_fixture);
}
