#include "pipeline/cast.h"
#include "pipeline/job.h"
#include "pipeline/studio.h"

/// The generator knows what it made, and take_job sees only the motion.
Test(job, starter_takes_are_recognised_as_what_they_are)
{
    const char *const roles[] = {
        "stand.idle",        "crouch.idle",          "walk.cycle.forward",   "walk.cycle.backward",
        "run.cycle.left",    "crouch.cycle.right",   "sprint.cycle.forward", "walk.start.forward",
        "run.start.right",   "run.start.left_135",   "walk.stop.left",       "run.stop.forward",
        "run.pivot.forward", "walk.corner.right_90", "stand.turn.left_90",   "crouch.turn.right_180",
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
