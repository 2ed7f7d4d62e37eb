// Tests of the IK solvers.
#include "core/support/geometry.h"
#include "pose/ik.h"
#include "support/check.h"

static const Limb BENT_LEG = {{0, 0.9f, 0}, {0, 0.5f, 0.15f}, {0, 0.1f, 0}};
static const Limb STRAIGHT_LEG = {{0, 0.9f, 0}, {0, 0.5f, 0}, {0, 0.1f, 0}};

static void check_bones_keep_their_lengths(Limb before, Limb after)
{
    CHECK_NEAR(vec3_distance(after.root, after.middle), vec3_distance(before.root, before.middle), 1e-5);
    CHECK_NEAR(vec3_distance(after.middle, after.end), vec3_distance(before.middle, before.end), 1e-5);
}

Test(ik, reaches_what_it_can_and_points_at_the_rest)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        const Limb limb = {random_vec3(&random, 1), random_vec3(&random, 1), random_vec3(&random, 1)};
        const Vec3 upper = vec3_sub(limb.middle, limb.root);
        const Vec3 offset = vec3_reject(upper, vec3_direction(vec3_sub(limb.end, limb.root), VEC3_UP));
        const LimbGoal goal = {random_vec3(&random, 2), offset, .swivel = random_range(&random, -1, 1)};
        const Limb solved = ik_solve(limb, goal).limb;
        const float lower_length = vec3_distance(limb.middle, limb.end);
        const Vec3 wanted = vec3_sub(goal.target, limb.root);
        const float reach = clamp(vec3_length(wanted), fabsf(vec3_length(upper) - lower_length),
                                  vec3_length(upper) + lower_length);
        CHECK_VEC3(solved.end, vec3_add_scaled(limb.root, vec3_direction(wanted, VEC3_UP), reach), 1e-3);
        check_bones_keep_their_lengths(limb, solved);
    }
}

Test(ik, a_limb_at_its_target_stays_put_even_in_the_soft_zone)
{
    const float knees[] = {0.3f, 0.05f, 0.01f};
    for (int i = 0; i < 3; i++) {
        const Limb limb = {{0, 0.9f, 0}, {0.01f, 0.5f, knees[i]}, {0, 0.1f, 0}};
        const LimbSolution solved = ik_solve(limb, (LimbGoal){limb.end, VEC3_FORWARD, .softness = 0.05f});
        CHECK_NEAR(quat_angle(solved.upper_rotation, QUAT_IDENTITY), 0, 1e-4);
        CHECK_NEAR(quat_angle(solved.lower_rotation, QUAT_IDENTITY), 0, 1e-4);
    }
}

Test(ik, a_straight_or_overstretched_leg_bends_forward)
{
    Random random = {2};
    for (int i = 0; i < 1000; i++) {
        Limb limb = STRAIGHT_LEG;
        if (i > 0)
            limb.middle =
                vec3(random_range(&random, -1e-3f, 1e-3f), 0.5f, random_range(&random, -0.05f, 1e-3f));
        const Limb solved = ik_solve(limb, (LimbGoal){.target = {0, 0.42f, 0}, .bend = VEC3_FORWARD}).limb;
        CHECK_VEC3(solved.middle, vec3(0, 0.66f, 0.32f), 0.02);
        CHECK_VEC3(solved.end, vec3(0, 0.42f, 0), 1e-5);
    }
}

Test(ik, swivel_turns_the_knee_about_the_leg)
{
    const Limb solved = ik_solve(BENT_LEG, (LimbGoal){BENT_LEG.end, VEC3_FORWARD, .swivel = PI / 2}).limb;
    CHECK_VEC3(solved.middle, vec3(-0.15f, 0.5f, 0), 1e-5);
}

static float fastest_knee(float softness)
{
    const float step = 0.001f;
    float fastest = 0;
    Vec3 knee = BENT_LEG.middle;
    for (int i = 1; i < 300; i++) {
        const LimbGoal goal = {{0, 0.1f - step * (float)i, 0}, VEC3_FORWARD, .softness = softness};
        const Vec3 next = ik_solve(BENT_LEG, goal).limb.middle;
        fastest = maximum(fastest, vec3_distance(knee, next) / step);
        knee = next;
    }
    return fastest;
}

Test(ik, softness_keeps_the_knee_from_snapping_straight)
{
    CHECK(fastest_knee(0) > 8);
    CHECK(fastest_knee(0.02f) < 3);
}

Test(ik, degenerate_limbs_and_goals_stay_finite)
{
    const Vec3 positions[] = {VEC3_ZERO, VEC3_UP, {0, 2, 0}, {0, 1e-20f, 0}, VEC3_LEFT};
    for (int i = 0; i < 5 * 5 * 5 * 5; i++) {
        const Limb limb = {VEC3_ZERO, positions[i % 5], positions[i / 5 % 5]};
        const LimbGoal goal = {positions[i / 25 % 5], positions[i / 125], .softness = 0.02f};
        check_bones_keep_their_lengths(limb, ik_solve(limb, goal).limb);
    }
}
