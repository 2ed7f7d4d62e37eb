// Which role a clip gets, from its name and its motion. No clip here comes from the starter generator.
#include "pipeline/casting.h"

#include "base/memory.h"
#include "core/analysis/motion_role.h"

#include <string.h>

typedef struct Case {
    ClipSpec spec;
    const char *roles;
} Case;

/// Casts the clips as one file. The rest of the table is still checked after a failure.
static void cast_cases(Casting *casting, Performer performer, const Case *cases, int count)
{
    ClipSpec specs[32];
    CHECK(count <= COUNT_OF(specs));
    for (int i = 0; i < count; i++)
        specs[i] = cases[i].spec;
    casting_open(casting, count == 1 ? cases->spec.name : "hero.glb", performer, specs, count);
    for (int i = 0; i < count; i++)
        cr_expect_str_eq(casting_roles(casting, i), cases[i].roles,
                         "%s (carrier %d, size %g) is \"%s\", not \"%s\": %s", specs[i].name,
                         specs[i].carrier, performer.size, casting_roles(casting, i), cases[i].roles,
                         casting->clips[i].classification.reason);
}

static void check_cases(Performer performer, const Case *cases, int count)
{
    Casting casting;
    cast_cases(&casting, performer, cases, count);
    casting_close(&casting);
}

#define CHECK_CASES(...) \
    check_cases(ADULT, (const Case[]){__VA_ARGS__}, COUNT_OF(((const Case[]){__VA_ARGS__})))

static const Case NAMED[] = {
    {{"Idle_Loop", .shows = SHOWS_IDLE}, "stand.idle"},
    {{"Crouch Idle", .crouch = 0.35f, .stoop = 0.5f}, "crouch.idle"},
    {{"walkforward", SHOWS_CYCLE, .speed = 1.2f}, "walk.cycle.forward"},
    {{"Locomotion--Run_N", SHOWS_CYCLE, .speed = 3.2f}, "run.cycle.forward"},
    {{"Armature|Sprint", SHOWS_CYCLE, .speed = 5.5f}, "sprint.cycle.forward"},
    {{"Strafe Left", SHOWS_CYCLE, .speed = 0.9f, .heading = PI / 2}, "walk.cycle.left"},
    {{"walk_bwd", SHOWS_CYCLE, .speed = 1, .heading = PI}, "walk.cycle.backward"},
    {{"Run_SE", SHOWS_CYCLE, .speed = 2.8f, .heading = -3 * PI / 4}, "run.cycle.backward_right"},
    {{"Crouch_Fwd", SHOWS_CYCLE, .speed = 0.8f, .crouch = 0.35f, .stoop = 0.5f}, "crouch.cycle.forward"},
    {{"Walk Start", SHOWS_START, .speed = 1.2f}, "walk.start.forward"},
    {{"Run_Stop", SHOWS_STOP, .speed = 3.2f}, "run.stop.forward"},
    {{"Turn Left 90", SHOWS_TURN, .turn = PI / 2}, "stand.turn.left_90"},
    {{"TurnRight180", SHOWS_TURN, .turn = -PI}, "stand.turn.right_180"},
    {{"Jump", .shows = SHOWS_JUMP}, "stand.jump, stand.land"},
    {{"Falling", .shows = SHOWS_FALL}, "air.fall"},
    {{"Interact", .shows = SHOWS_GESTURE}, ""},
};

/// The clip must travel and turn as it was made to, whichever joint held that, if any did.
static void check_root(Casting *casting, int clip, Performer performer, const ClipSpec *spec)
{
    const Take take = casting_take(casting, clip);
    const Root got = root_step(take.root[0], take.root[take.frame_count - 1]);
    const Root want = spec_root(performer, spec, spec_duration(performer, spec));
    const bool is_measured =
        spec->carrier == ON_THE_SPOT || (spec->carrier == IN_HIPS && spec->shows != SHOWS_CYCLE);
    const float tolerance = is_measured ? 0.04f * vec3_length(want.position) + 0.02f : 1e-3f;
    cr_expect(vec3_distance(vec3_flat(got.position), want.position) < tolerance &&
                  fabsf(got.yaw - want.yaw) < (is_measured ? 3 : 0.1f) * DEGREES,
              "%s (carrier %d, size %g) ends at %g, %g, facing %g; not at %g, %g, facing %g", spec->name,
              spec->carrier, performer.size, got.position.x, got.position.z, got.yaw, want.position.x,
              want.position.z, want.yaw);
    const bool loops = spec->shows == SHOWS_IDLE || spec->shows == SHOWS_CYCLE || spec->shows == SHOWS_FALL;
    cr_expect(loops == ((take.flags & CLIP_LOOPS) != 0), "%s", spec->name);
}

/// Bodies of different sizes move alike at speeds that go as the root of their legs' length.
static void check_named_clips(Performer performer, Carrier carrier, float legs)
{
    Case cases[COUNT_OF(NAMED)];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cases[i] = NAMED[i];
        cases[i].spec.carrier = carrier;
        cases[i].spec.speed *= sqrtf(legs);
        cases[i].spec.crouch *= legs;
    }
    Casting casting;
    cast_cases(&casting, performer, cases, COUNT_OF(cases));
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_root(&casting, i, performer, &cases[i].spec);
    casting_close(&casting);
}

Test(assign, named_clips_get_their_roles_and_their_travel_wherever_the_file_keeps_it)
{
    for (Carrier carrier = ON_THE_SPOT; carrier <= IN_HIPS; carrier++)
        check_named_clips(ADULT, carrier, 1);
}

Test(assign, a_file_may_face_along_any_axis)
{
    for (Carrier carrier = ON_THE_SPOT; carrier <= IN_HIPS; carrier++)
        check_named_clips((Performer){{.yaw = PI}, 1}, carrier, 1);
    check_named_clips((Performer){{.yaw = PI / 2}, 1}, ON_THE_SPOT, 1);
}

Test(assign, a_body_may_be_small_or_large_or_short_in_the_legs)
{
    check_named_clips((Performer){.size = 0.5f}, ON_THE_SPOT, 0.5f);
    check_named_clips((Performer){.size = 1.7f}, IN_ROOT_JOINT, 1.7f);
    check_named_clips((Performer){{.thigh = -0.2f}, 0.8f}, IN_HIPS, 0.8f * 0.65f / 0.85f);
}

Test(assign, motion_decides_where_names_say_nothing)
{
    const char *const names[] = {"A", "C", "D", "G", "H", "I", "J", "K", "M", "O", "P", "Q", "T"};
    for (Carrier carrier = ON_THE_SPOT; carrier <= IN_HIPS; carrier++) {
        // Without a name, only a loop is given the travel that its feet show.
        Case cases[COUNT_OF(names)];
        const int count = carrier == ON_THE_SPOT ? 9 : COUNT_OF(cases);
        for (int i = 0; i < count; i++) {
            cases[i] = NAMED[i];
            cases[i].spec.name = names[i];
            cases[i].spec.carrier = carrier;
        }
        check_cases(ADULT, cases, count);
    }
}

Test(assign, motion_checks_a_name)
{
    CHECK_CASES({{"Walk", .shows = SHOWS_IDLE}, ""}, {{"Run", .shows = SHOWS_GESTURE}, ""},
                {{"Roll", .shows = SHOWS_GESTURE}, ""},
                {{"Walk Left", SHOWS_CYCLE, 1, -PI / 2, IN_ROOT_JOINT, .turn = 0}, "walk.cycle.right"},
                {{"Walk_L", SHOWS_CYCLE, .speed = 1.2f}, "walk.cycle.forward"},
                {{"Run Fwd", SHOWS_CYCLE, .speed = 3, .heading = PI}, "run.cycle.backward"},
                {{"Walk Start", SHOWS_STOP, .speed = 1.2f, .carrier = IN_ROOT_JOINT}, "walk.stop.forward"});
}

Test(assign, a_name_decides_what_motion_leaves_open)
{
    CHECK_CASES({{"Run", SHOWS_CYCLE, .speed = 1.5f}, "run.cycle.forward"},
                {{"Walk", SHOWS_CYCLE, .speed = 2.9f}, "walk.cycle.forward"},
                {{"Idle", .crouch = 0.3f, .stoop = 0.5f}, "stand.idle"},
                {{"Dance", SHOWS_CYCLE, .speed = 1, .heading = PI}, ""});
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
        walk.spec.shows = SHOWS_CYCLE;
        walk.spec.speed = 0.9f;
        walk.spec.carrier = i & 2 ? IN_HIPS : ON_THE_SPOT;
        Casting casting;
        cast_cases(&casting, ADULT, &walk, 1);
        check_root(&casting, 0, ADULT, &walk.spec);
        casting_close(&casting);
    }
}

Test(assign, legs_that_swing_like_pendulums_walk_at_about_the_speed_of_their_sweep)
{
    Casting casting;
    cast_cases(&casting, ADULT,
               &(Case){{"Walk.glb", SHOWS_CYCLE, 1.8f, .stiff_legs = true}, "walk.cycle.forward"}, 1);
    const Take take = casting_take(&casting, 0);
    // A sine's mean speed is 2 / pi of its peak.
    CHECK(take_mean_speed(&take) > 1.8f * 2 / PI && take_mean_speed(&take) <= 1.8f);
    CHECK_NEAR(take_heading(&take), 0, 1 * DEGREES);
    casting_close(&casting);
}

Test(assign, a_first_frame_in_the_t_pose_is_dropped)
{
    const Case cases[] = {
        {{"Idle", .t_pose = true}, "stand.idle"},
        {{"Walk", SHOWS_CYCLE, 1.2f, .t_pose = true}, "walk.cycle.forward"},
        {{"Run", SHOWS_CYCLE, 3.2f, .carrier = IN_HIPS, .t_pose = true}, "run.cycle.forward"},
        {{"Fall", .shows = SHOWS_FALL}, "air.fall"}};
    Casting casting;
    cast_cases(&casting, ADULT, cases, COUNT_OF(cases));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Take take = casting_take(&casting, i);
        CHECK(casting.clips[i].lost_bind_pose == cases[i].spec.t_pose);
        CHECK_NEAR(take_duration(&take), spec_duration(ADULT, &cases[i].spec), 2e-3);
        CHECK_NEAR(take_mean_speed(&take), cases[i].spec.speed, 0.02);
        const EditPose first = edit_pose_at(&casting.arena, &take, 0);
        CHECK(edit_pose_vector(&first, BONE_UPPER_ARM, BONE_HAND).y < -0.3f);
    }
    casting_close(&casting);
}

Test(assign, a_take_that_an_exporter_named_is_named_after_its_file)
{
    const char *const names[] = {"mixamo.com", "Take 001"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Casting casting;
        casting_open(&casting, "Running.glb", ADULT,
                     SPECS({"Wave", .shows = SHOWS_GESTURE}, {names[i], SHOWS_CYCLE, .speed = 1.5f}));
        CHECK_TEXT(casting.clips[0].plan->name, "Wave");
        CHECK_TEXT(casting.clips[1].plan->name, "Running");
        CHECK_TEXT(casting_roles(&casting, 1), "run.cycle.forward");
        casting_close(&casting);
    }
}

Test(assign, a_gesture_whose_ends_match_is_no_loop_and_treading_water_is_no_travel)
{
    const Case cases[] = {{{"Idle", .shows = SHOWS_IDLE}, "stand.idle"},
                          {{"Interact", .shows = SHOWS_GESTURE}, ""},
                          {{"Beckon", .shows = SHOWS_GESTURE}, ""},
                          {{"Swim_Idle_Loop", .shows = SHOWS_TREADING}, ""},
                          {{"Aqua", .shows = SHOWS_TREADING}, ""}};
    Casting casting;
    cast_cases(&casting, ADULT, cases, COUNT_OF(cases));
    for (int i = 1; i < COUNT_OF(cases); i++) {
        const Take take = casting_take(&casting, i);
        cr_expect(((take.flags & CLIP_LOOPS) != 0) == (cases[i].spec.shows == SHOWS_TREADING), "%s",
                  take.name);
        for (int frame = 0; frame < take.frame_count; frame++)
            CHECK_VEC3(take.root[frame].position, VEC3_ZERO, 0.005);
    }
    casting_close(&casting);
}

Test(assign, a_fall_on_the_spot_keeps_its_feet_drawn_up)
{
    Casting casting;
    casting_open(&casting, "hero.glb", ADULT,
                 SPECS({"Idle", .shows = SHOWS_IDLE}, {"Fall", .shows = SHOWS_FALL, .crouch = 0.05f}));
    const Take take = casting_take(&casting, 1);
    const EditPose pose = edit_pose_at(&casting.arena, &take, take.frame_count / 2);
    CHECK_TEXT(casting_roles(&casting, 1), "air.fall");
    CHECK_NEAR(edit_pose_position(&pose, BONE_FOOT).y - take.root[take.frame_count / 2].position.y,
               ANKLE_HEIGHT + FALL_LIFT, 0.01);
    casting_close(&casting);
}

Test(assign, a_whole_jump_gives_a_take_off_without_its_arc_and_a_landing)
{
    Casting casting;
    casting_open(&casting, "hero.glb", ADULT,
                 SPECS({"Idle", .shows = SHOWS_IDLE}, {"Jump", .shows = SHOWS_JUMP}));
    const Take whole = casting_take(&casting, 1);
    const char **roles = casting.clips[1].plan->roles;
    CHECK_TEXT(casting_roles(&casting, 1), "stand.jump, stand.land");
    Take jump;
    Take landing;
    CHECK(user_clip_part(&casting.arena, &whole, &roles[0], &jump));
    CHECK(user_clip_part(&casting.arena, &whole, &roles[1], &landing));
    CHECK_NEAR(take_duration(&jump), JUMP_TOUCH_DOWN - JUMP_TAKE_OFF, 0.12);
    CHECK_NEAR(take_duration(&landing), take_duration(&whole) - JUMP_TOUCH_DOWN, 0.05);
    float highest = 0;
    for (int frame = 0; frame < jump.frame_count; frame++)
        highest = maximum(highest, jump.root[frame].position.y);
    CHECK_NEAR(highest, JUMP_HEIGHT, 0.03);
    casting_close(&casting);
}

Test(assign, the_plainest_name_wins_a_role_and_equals_are_variants)
{
    CHECK_CASES({{"Walk_Formal", SHOWS_CYCLE, .speed = 1.2f}, ""},
                {{"Rifle Walk", SHOWS_CYCLE, .speed = 1.2f}, ""}, {{"Q", SHOWS_CYCLE, .speed = 1.2f}, ""},
                {{"Walk", SHOWS_CYCLE, .speed = 1.2f}, "walk.cycle.forward"},
                {{"Walk Slow", SHOWS_CYCLE, .speed = 0.6f}, "walk.cycle.forward"},
                {{"Idle 1", .shows = SHOWS_IDLE}, "stand.idle"}, {{"Idle 2", .stoop = 0.2f}, "stand.idle"},
                {{"Idle Talking", .shows = SHOWS_IDLE}, ""},
                {{"Rifle Walk Left", SHOWS_CYCLE, .speed = 1, .heading = PI / 2}, ""},
                {{"Zombie Run", SHOWS_CYCLE, .speed = 3}, "run.cycle.forward"});
}

Test(assign, jogs_runs_and_sprints_are_ranked)
{
    const char *const run = "run.cycle.forward";
    const char *const sprint = "sprint.cycle.forward";
    // The only run is the run, however fast it is and whatever it is called.
    CHECK_CASES({{"Sprint.glb", SHOWS_CYCLE, .speed = 6}, run});
    CHECK_CASES({{"Run.glb", SHOWS_CYCLE, .speed = 6}, run});
    CHECK_CASES({{"Run", SHOWS_CYCLE, .speed = 4}, sprint}, {{"Jog", SHOWS_CYCLE, .speed = 2.6f}, run});
    CHECK_CASES({{"Jog", SHOWS_CYCLE, .speed = 2.6f}, run}, {{"Run", SHOWS_CYCLE, .speed = 4}, run},
                {{"Sprint", SHOWS_CYCLE, .speed = 6}, sprint});
    CHECK_CASES({{"Run", SHOWS_CYCLE, .speed = 3}, run}, {{"Run Fast", SHOWS_CYCLE, .speed = 3.9f}, run});
    CHECK_CASES({{"Run", SHOWS_CYCLE, .speed = 3}, run}, {{"Run Fast", SHOWS_CYCLE, .speed = 6}, sprint});
}
