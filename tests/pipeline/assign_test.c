// Which role a clip gets, from its name and its motion. No clip here comes from the starter generator.
#include "base/memory.h"
#include "core/analysis/motion_role.h"
#include "pipeline/role_fixture.h"

#include <string.h>

typedef struct Case {
    ClipSpec spec;
    const char *roles;
} Case;

/// Casts the clips as one file. The rest of the table is still checked after a failure.
static void cast_cases(RoleFixture *role_fixture, TestBody body, const Case *cases, int count)
{
    ClipSpec specs[32];
    CHECK(count <= COUNT_OF(specs));
    for (int i = 0; i < count; i++)
        specs[i] = cases[i].spec;
    role_fixture_open(role_fixture, count == 1 ? cases->spec.name : "hero.glb", body, specs, count);
    for (int i = 0; i < count; i++)
        cr_expect_str_eq(role_fixture_roles(role_fixture, i), cases[i].roles,
                         "%s (carrier %d, size %g) is \"%s\", not \"%s\": %s", specs[i].name,
                         specs[i].root_motion, body.size, role_fixture_roles(role_fixture, i), cases[i].roles,
                         role_fixture->clips[i].classification.reason);
}

static void check_cases(TestBody body, const Case *cases, int count)
{
    RoleFixture role_fixture;
    cast_cases(&role_fixture, body, cases, count);
    role_fixture_close(&role_fixture);
}

#define CHECK_CASES(...) \
    check_cases(ADULT, (const Case[]){__VA_ARGS__}, COUNT_OF(((const Case[]){__VA_ARGS__})))

static const Case NAMED[] = {
    {{"Idle_Loop", .motion = SPEC_IDLE}, "stand.idle"},
    {{"Crouch Idle", .crouch = 0.35f, .stoop = 0.5f}, "crouch.idle"},
    {{"walkforward", SPEC_CYCLE, .speed = 1.2f}, "walk.cycle.forward"},
    {{"Locomotion--Run_N", SPEC_CYCLE, .speed = 3.2f}, "run.cycle.forward"},
    {{"Armature|Sprint", SPEC_CYCLE, .speed = 5.5f}, "sprint.cycle.forward"},
    {{"Strafe Left", SPEC_CYCLE, .speed = 0.9f, .heading = PI / 2}, "walk.cycle.left"},
    {{"walk_bwd", SPEC_CYCLE, .speed = 1, .heading = PI}, "walk.cycle.backward"},
    {{"Run_SE", SPEC_CYCLE, .speed = 2.8f, .heading = -3 * PI / 4}, "run.cycle.backward_right"},
    {{"Crouch_Fwd", SPEC_CYCLE, .speed = 0.8f, .crouch = 0.35f, .stoop = 0.5f}, "crouch.cycle.forward"},
    {{"Walk Start", SPEC_START, .speed = 1.2f}, "walk.start.forward"},
    {{"Run_Stop", SPEC_STOP, .speed = 3.2f}, "run.stop.forward"},
    {{"Turn Left 90", SPEC_TURN, .turn = PI / 2}, "stand.turn.left_90"},
    {{"TurnRight180", SPEC_TURN, .turn = -PI}, "stand.turn.right_180"},
    {{"Jump", .motion = SPEC_JUMP}, "stand.jump, stand.land"},
    {{"Falling", .motion = SPEC_FALL}, "air.fall"},
    {{"Interact", .motion = SPEC_GESTURE}, ""},
};

/// The clip must travel and turn as it was made to, whichever joint held that, if any did.
static void check_root(RoleFixture *role_fixture, int clip, TestBody body, const ClipSpec *spec)
{
    const Take take = role_fixture_take(role_fixture, clip);
    const Root got = root_step(take.root[0], take.root[take.frame_count - 1]);
    const Root want = spec_root(body, spec, spec_duration(body, spec));
    const bool is_measured =
        spec->root_motion == ON_THE_SPOT || (spec->root_motion == IN_HIPS && spec->motion != SPEC_CYCLE);
    const float tolerance = is_measured ? 0.04f * vec3_length(want.position) + 0.02f : 1e-3f;
    cr_expect(vec3_distance(vec3_flat(got.position), want.position) < tolerance &&
                  fabsf(got.yaw - want.yaw) < (is_measured ? 3 : 0.1f) * DEGREES,
              "%s (carrier %d, size %g) ends at %g, %g, facing %g; not at %g, %g, facing %g", spec->name,
              spec->root_motion, body.size, got.position.x, got.position.z, got.yaw, want.position.x,
              want.position.z, want.yaw);
    const bool loops = spec->motion == SPEC_IDLE || spec->motion == SPEC_CYCLE || spec->motion == SPEC_FALL;
    cr_expect(loops == ((take.flags & CLIP_LOOPS) != 0), "%s", spec->name);
}

/// Bodies of different sizes move alike at speeds that go as the root of their legs' length.
static void check_named_clips(TestBody body, RootMotionJoint root_motion, float legs)
{
    Case cases[COUNT_OF(NAMED)];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cases[i] = NAMED[i];
        cases[i].spec.root_motion = root_motion;
        cases[i].spec.speed *= sqrtf(legs);
        cases[i].spec.crouch *= legs;
    }
    RoleFixture role_fixture;
    cast_cases(&role_fixture, body, cases, COUNT_OF(cases));
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_root(&role_fixture, i, body, &cases[i].spec);
    role_fixture_close(&role_fixture);
}

Test(assign, named_clips_get_their_roles_and_their_travel_wherever_the_file_keeps_it)
{
    for (RootMotionJoint root_motion = ON_THE_SPOT; root_motion <= IN_HIPS; root_motion++)
        check_named_clips(ADULT, root_motion, 1);
}

Test(assign, a_file_may_face_along_any_axis)
{
    for (RootMotionJoint root_motion = ON_THE_SPOT; root_motion <= IN_HIPS; root_motion++)
        check_named_clips((TestBody){{.yaw = PI}, 1}, root_motion, 1);
    check_named_clips((TestBody){{.yaw = PI / 2}, 1}, ON_THE_SPOT, 1);
}

Test(assign, a_body_may_be_small_or_large_or_short_in_the_legs)
{
    check_named_clips((TestBody){.size = 0.5f}, ON_THE_SPOT, 0.5f);
    check_named_clips((TestBody){.size = 1.7f}, IN_ROOT_JOINT, 1.7f);
    check_named_clips((TestBody){{.thigh = -0.2f}, 0.8f}, IN_HIPS, 0.8f * 0.65f / 0.85f);
}

Test(assign, motion_decides_where_names_say_nothing)
{
    const char *const names[] = {"A", "C", "D", "G", "H", "I", "J", "K", "M", "O", "P", "Q", "T"};
    for (RootMotionJoint root_motion = ON_THE_SPOT; root_motion <= IN_HIPS; root_motion++) {
        // Without a name, only a loop is given the travel that its feet show.
        Case cases[COUNT_OF(names)];
        const int count = root_motion == ON_THE_SPOT ? 9 : COUNT_OF(cases);
        for (int i = 0; i < count; i++) {
            cases[i] = NAMED[i];
            cases[i].spec.name = names[i];
            cases[i].spec.root_motion = root_motion;
        }
        check_cases(ADULT, cases, count);
    }
}

Test(assign, motion_checks_a_name)
{
    CHECK_CASES(
        {{"Walk", .motion = SPEC_IDLE}, ""}, {{"Run", .motion = SPEC_GESTURE}, ""},
        {{"Roll", .motion = SPEC_GESTURE}, ""},
        {{"Walk Left", SPEC_CYCLE, 1, -PI / 2, IN_ROOT_JOINT, .turn = 0}, "walk.cycle.right"},
        {{"Walk_L", SPEC_CYCLE, .speed = 1.2f}, "walk.cycle.forward"},
        {{"Run Fwd", SPEC_CYCLE, .speed = 3, .heading = PI}, "run.cycle.backward"},
        {{"Walk Start", SPEC_STOP, .speed = 1.2f, .root_motion = IN_ROOT_JOINT}, "walk.stop.forward"});
}

Test(assign, a_name_decides_what_motion_leaves_open)
{
    CHECK_CASES({{"Run", SPEC_CYCLE, .speed = 1.5f}, "run.cycle.forward"},
                {{"Walk", SPEC_CYCLE, .speed = 2.9f}, "walk.cycle.forward"},
                {{"Idle", .crouch = 0.3f, .stoop = 0.5f}, "stand.idle"},
                {{"Dance", SPEC_CYCLE, .speed = 1, .heading = PI}, ""});
}

Test(assign, a_stylised_walk_is_a_walk)
{
    const ClipSpec styles[] = {{.limps = true},
                               {.stoop = 0.6f},
                               {.arms_ahead = 1.5f},
                               {.limps = true, .stoop = 0.3f, .arms_ahead = 1.5f}};
    for (int i = 0; i < 4 * COUNT_OF(styles); i++) {
        Case walk = {styles[i / 4], "walk.cycle.forward"};
        walk.spec.name = i % 2 ? "Walk.glb" : "Zombie.glb";
        walk.spec.motion = SPEC_CYCLE;
        walk.spec.speed = 0.9f;
        walk.spec.root_motion = i & 2 ? IN_HIPS : ON_THE_SPOT;
        RoleFixture role_fixture;
        cast_cases(&role_fixture, ADULT, &walk, 1);
        check_root(&role_fixture, 0, ADULT, &walk.spec);
        role_fixture_close(&role_fixture);
    }
}

Test(assign, legs_that_swing_like_pendulums_walk_at_about_the_speed_of_their_sweep)
{
    RoleFixture role_fixture;
    cast_cases(&role_fixture, ADULT,
               &(Case){{"Walk.glb", SPEC_CYCLE, 1.8f, .stiff_legs = true}, "walk.cycle.forward"}, 1);
    const Take take = role_fixture_take(&role_fixture, 0);
    // A sine's mean speed is 2 / pi of its peak.
    CHECK(take_mean_speed(&take) > 1.8f * 2 / PI && take_mean_speed(&take) <= 1.8f);
    CHECK_NEAR(take_heading(&take), 0, 1 * DEGREES);
    role_fixture_close(&role_fixture);
}

Test(assign, a_first_frame_in_the_t_pose_is_dropped)
{
    const Case cases[] = {
        {{"Idle", .t_pose = true}, "stand.idle"},
        {{"Walk", SPEC_CYCLE, 1.2f, .t_pose = true}, "walk.cycle.forward"},
        {{"Run", SPEC_CYCLE, 3.2f, .root_motion = IN_HIPS, .t_pose = true}, "run.cycle.forward"},
        {{"Fall", .motion = SPEC_FALL}, "air.fall"}};
    RoleFixture role_fixture;
    cast_cases(&role_fixture, ADULT, cases, COUNT_OF(cases));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Take take = role_fixture_take(&role_fixture, i);
        CHECK(role_fixture.clips[i].lost_bind_pose == cases[i].spec.t_pose);
        CHECK_NEAR(take_duration(&take), spec_duration(ADULT, &cases[i].spec), 2e-3);
        CHECK_NEAR(take_mean_speed(&take), cases[i].spec.speed, 0.02);
        const EditPose first = edit_pose_at(&role_fixture.arena, &take, 0);
        CHECK(edit_pose_vector(&first, BONE_UPPER_ARM, BONE_HAND).y < -0.3f);
    }
    role_fixture_close(&role_fixture);
}

Test(assign, a_take_that_an_exporter_named_is_named_after_its_file)
{
    const char *const names[] = {"mixamo.com", "Take 001"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        RoleFixture role_fixture;
        role_fixture_open(&role_fixture, "Running.glb", ADULT,
                          SPECS({"Wave", .motion = SPEC_GESTURE}, {names[i], SPEC_CYCLE, .speed = 1.5f}));
        CHECK_TEXT(role_fixture.clips[0].plan->name, "Wave");
        CHECK_TEXT(role_fixture.clips[1].plan->name, "Running");
        CHECK_TEXT(role_fixture_roles(&role_fixture, 1), "run.cycle.forward");
        role_fixture_close(&role_fixture);
    }
}

Test(assign, a_gesture_whose_ends_match_is_no_loop_and_treading_water_is_no_travel)
{
    const Case cases[] = {{{"Idle", .motion = SPEC_IDLE}, "stand.idle"},
                          {{"Interact", .motion = SPEC_GESTURE}, ""},
                          {{"Beckon", .motion = SPEC_GESTURE}, ""},
                          {{"Swim_Idle_Loop", .motion = SPEC_TREADING}, "swim_idle"},
                          {{"Aqua", .motion = SPEC_TREADING}, ""}};
    RoleFixture role_fixture;
    cast_cases(&role_fixture, ADULT, cases, COUNT_OF(cases));
    for (int i = 1; i < COUNT_OF(cases); i++) {
        const Take take = role_fixture_take(&role_fixture, i);
        cr_expect(((take.flags & CLIP_LOOPS) != 0) == (cases[i].spec.motion == SPEC_TREADING), "%s",
                  take.name);
        for (int frame = 0; frame < take.frame_count; frame++)
            CHECK_VEC3(take.root[frame].position, vec3(0, take.role_count ? take.root[0].position.y : 0, 0),
                       0.005);
    }
    role_fixture_close(&role_fixture);
}

Test(assign, a_fall_on_the_spot_keeps_its_feet_drawn_up)
{
    RoleFixture role_fixture;
    role_fixture_open(&role_fixture, "hero.glb", ADULT,
                      SPECS({"Idle", .motion = SPEC_IDLE}, {"Fall", .motion = SPEC_FALL, .crouch = 0.05f}));
    const Take take = role_fixture_take(&role_fixture, 1);
    const EditPose pose = edit_pose_at(&role_fixture.arena, &take, take.frame_count / 2);
    CHECK_TEXT(role_fixture_roles(&role_fixture, 1), "air.fall");
    CHECK_NEAR(edit_pose_position(&pose, BONE_FOOT).y - take.root[take.frame_count / 2].position.y,
               ANKLE_HEIGHT + FALL_LIFT, 0.01);
    role_fixture_close(&role_fixture);
}

Test(assign, a_whole_jump_gives_a_take_off_without_its_arc_and_a_landing)
{
    RoleFixture role_fixture;
    role_fixture_open(&role_fixture, "hero.glb", ADULT,
                      SPECS({"Idle", .motion = SPEC_IDLE}, {"Jump", .motion = SPEC_JUMP}));
    const Take whole = role_fixture_take(&role_fixture, 1);
    const char **roles = role_fixture.clips[1].plan->roles;
    CHECK_TEXT(role_fixture_roles(&role_fixture, 1), "stand.jump, stand.land");
    Take jump;
    Take landing;
    CHECK(user_clip_part(&role_fixture.arena, &whole, &roles[0], &jump));
    CHECK(user_clip_part(&role_fixture.arena, &whole, &roles[1], &landing));
    CHECK_NEAR(take_duration(&jump), JUMP_TOUCH_DOWN - JUMP_TAKE_OFF, 0.12);
    CHECK_NEAR(take_duration(&landing), take_duration(&whole) - JUMP_TOUCH_DOWN, 0.05);
    float highest = 0;
    for (int frame = 0; frame < jump.frame_count; frame++)
        highest = maximum(highest, jump.root[frame].position.y);
    CHECK_NEAR(highest, JUMP_HEIGHT, 0.03);
    role_fixture_close(&role_fixture);
}

Test(assign, the_plainest_name_wins_a_role_and_equals_are_variants)
{
    CHECK_CASES({{"Walk_Formal", SPEC_CYCLE, .speed = 1.2f}, ""},
                {{"Rifle Walk", SPEC_CYCLE, .speed = 1.2f}, ""}, {{"Q", SPEC_CYCLE, .speed = 1.2f}, ""},
                {{"Walk", SPEC_CYCLE, .speed = 1.2f}, "walk.cycle.forward"},
                {{"Walk Slow", SPEC_CYCLE, .speed = 0.6f}, "walk.cycle.forward"},
                {{"Idle 1", .motion = SPEC_IDLE}, "stand.idle"}, {{"Idle 2", .stoop = 0.2f}, "stand.idle"},
                {{"Idle Talking", .motion = SPEC_IDLE}, ""},
                {{"Rifle Walk Left", SPEC_CYCLE, .speed = 1, .heading = PI / 2}, ""},
                {{"Zombie Run", SPEC_CYCLE, .speed = 3}, "run.cycle.forward"});
}

Test(assign, jogs_runs_and_sprints_are_ranked)
{
    const char *const run = "run.cycle.forward";
    const char *const sprint = "sprint.cycle.forward";
    // The only run is the run, however fast it is and whatever it is called.
    CHECK_CASES({{"Sprint.glb", SPEC_CYCLE, .speed = 6}, run});
    CHECK_CASES({{"Run.glb", SPEC_CYCLE, .speed = 6}, run});
    CHECK_CASES({{"Run", SPEC_CYCLE, .speed = 4}, sprint}, {{"Jog", SPEC_CYCLE, .speed = 2.6f}, run});
    CHECK_CASES({{"Jog", SPEC_CYCLE, .speed = 2.6f}, run}, {{"Run", SPEC_CYCLE, .speed = 4}, run},
                {{"Sprint", SPEC_CYCLE, .speed = 6}, sprint});
    CHECK_CASES({{"Run", SPEC_CYCLE, .speed = 3}, run}, {{"Run Fast", SPEC_CYCLE, .speed = 3.9f}, run});
    CHECK_CASES({{"Run", SPEC_CYCLE, .speed = 3}, run}, {{"Run Fast", SPEC_CYCLE, .speed = 6}, sprint});
}

Test(assign, names_give_accents_steps_impulses_and_exits_their_roles_if_the_motion_agrees)
{
    CHECK_CASES(
        {{"ALS_N_LocoDetail_Accel_F", .motion = SPEC_GESTURE}, "run.accent.forward"},
        {{"ALS_N_LocoDetail_Accel_B", .motion = SPEC_GESTURE}, "run.accent.backward"},
        {{"ALS_N_LocoDetail_Accel_L", .motion = SPEC_GESTURE}, "run.accent.left"},
        {{"Sprint Accent Additive", .motion = SPEC_GESTURE}, "sprint.accent"},
        {{"Run_Accel", SPEC_START, .speed = 3.2f, .root_motion = IN_ROOT_JOINT}, "run.start.forward"},
        {{"Sprint_F_Impulse", SPEC_CYCLE, .speed = 5.5f, .stoop = 0.2f}, "sprint.impulse"},
        {{"Transition_L", SPEC_TURN, .turn = 0.25f, .root_motion = IN_ROOT_JOINT}, "stand.step.left_foot"},
        {{"Transition_R", SPEC_TURN, .turn = -0.25f, .root_motion = IN_ROOT_JOINT}, "stand.step.right_foot"},
        {{"QuickStop", SPEC_TURN, .turn = 0.25f, .root_motion = IN_ROOT_JOINT}, "stand.quick_stop.left_foot"},
        {{"Run_QuickStop", SPEC_STOP, .speed = 3.2f}, "run.stop.forward"},
        {{"Transition_Wave", .motion = SPEC_GESTURE}, ""},
        {{"Run_After_Vault", SPEC_START, .speed = 3.2f, .root_motion = IN_ROOT_JOINT}, "run.after_traversal"},
        {{"Run_Vault", SPEC_START, .speed = 3.2f, .root_motion = IN_ROOT_JOINT}, ""});
}
