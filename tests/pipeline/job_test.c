#include "pipeline/audition.h"
#include "pipeline/cast.h"
#include "pipeline/job.h"
#include "pipeline/studio.h"
#include "rig/person.h"

/// The generator knows what it made, and take_job sees only the motion.
Test(job, starter_takes_are_recognised_as_what_they_are)
{
    const char *const roles[] = {
        "stand.idle",        "crouch.idle",          "walk.cycle.forward", "walk.cycle.backward",
        "run.cycle.left",    "crouch.cycle.right",   "run.cycle.forward",  "walk.start.forward",
        "run.start.right",   "run.start.left_135",   "walk.stop.left",     "run.stop.forward",
        "run.pivot.forward", "walk.corner.right_90", "stand.turn.left_90", "crouch.turn.right_180",
        "crouch.enter",      "crouch.exit",
    };
    Studio studio = studio_open();
    for (size_t i = 0; i < sizeof roles / sizeof roles[0]; i++)
        CHECK_TEXT(take_job(&studio.arena, starter_find(&studio.starter, roles[i])), roles[i]);
    CHECK(!take_job(&studio.arena, starter_find(&studio.starter, "run.jump")));
    CHECK(!take_job(&studio.arena, starter_find(&studio.starter, "stand.break")));
    CHECK(!take_job(&studio.arena, starter_find(&studio.starter, "run.arc.left_60")));
    studio_close(&studio);
}

Test(job, a_variant_is_a_kind_of_its_role_and_a_longer_word_is_not)
{
    CHECK(role_is_kind_of("run.stop.left.left_foot", "run.stop.left"));
    CHECK(role_is_kind_of("run.stop.left", "run.stop.left"));
    CHECK(!role_is_kind_of("run.start.left_90", "run.start.left"));
    CHECK(!role_is_kind_of("run.stop", "run.stop.left"));
}

/// The role that each of those starter takes wins, or "".
static void check_audition(const char *const (*cases)[2], int count)
{
    Studio studio = studio_open();
    Audition audition = {.arena = &studio.arena, .starter = &studio.starter};
    ClipPlan *plans = ARENA_ARRAY(&studio.arena, ClipPlan, count);
    for (int i = 0; i < count; i++)
        audition_try(&audition, &plans[i], starter_find(&studio.starter, cases[i][0]));
    ClipPlan given = {.roles = (const char *[]){"crouch.idle"}, .role_count = 1};
    CHECK(audition_reserve(&audition, &given, NULL));
    audition_decide(&audition);
    for (int i = 0; i < count; i++)
        CHECK_TEXT(plans[i].role_count ? plans[i].roles[0] : "", cases[i][1]);
    studio_close(&studio);
}

Test(job, the_most_alike_clip_wins_a_role_unless_the_manifest_gives_it)
{
    const char *const cases[][2] = {
        {"walk.cycle.forward.70", ""},
        {"walk.cycle.forward", "walk.cycle.forward"},
        {"walk.cycle.forward", ""},
        {"crouch.idle", ""},
        {"sprint.cycle.forward", "sprint.cycle.forward"},
        {"run.cycle.forward", "run.cycle.forward"},
    };
    check_audition(cases, 6);
}

Test(job, the_only_run_is_the_run_however_fast)
{
    check_audition((const char *const[][2]){{"sprint.cycle.forward", "run.cycle.forward"}}, 1);
}

Test(job, a_clip_that_is_cast_is_tagged_as_its_role)
{
    Studio studio = studio_open();
    uint32_t tags[] = {TAG_WALK | TAG_AIR, TAG_RUN | TAG_FIDGET | TAG_BLOCKED};
    Take take = {.flags = CLIP_LOOPS,
                 .frame_count = 2,
                 .tags = tags,
                 .roles = (const char *[]){"run.cycle.left"},
                 .role_count = 1};
    take_tag_as_cast(&studio.starter, &take);
    CHECK(tags[0] == TAG_RUN && tags[1] == (TAG_RUN | TAG_BLOCKED));

    tags[0] = tags[1] = TAG_IDLE;
    take_tag_spare_idle(&take);
    CHECK(tags[0] == TAG_IDLE);
    take.role_count = 0;
    take_tag_spare_idle(&take);
    CHECK(tags[0] == (TAG_IDLE | TAG_FIDGET));
    studio_close(&studio);
}

Test(job, a_fall_on_the_spot_keeps_its_feet_drawn_up)
{
    const char *roles[] = {"air.fall"};
    const float lift = 0.05f;
    for (int cast = 0; cast < 2; cast++) {
        Arena arena = {0};
        Take take = person(&arena, (Build){.seconds = 1});
        for (int frame = 0; frame < take.frame_count; frame++)
            take_frame(&take, frame)[0].translation.y += lift;
        take.roles = roles;
        take.role_count = cast;
        take_analyse_clip(&arena, &take);
        CHECK_NEAR(take.root[take.frame_count / 2].position.y, cast ? 0 : lift, 0.01);
        arena_free(&arena);
    }
}
