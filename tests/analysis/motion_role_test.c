// Telling a role from motion alone, and tagging a take as its role.
#include "base/memory.h"
#include "core/analysis/motion_role.h"
#include "core/analysis/role_tags.h"
#include "core/support/role_lookup.h"
#include "pipeline/bake_fixture.h"

static Role seen_in(const BakeFixture *fixture, const char *role)
{
    return take_motion_role(starter_find(&fixture->starter, role), (RoleHint){0});
}

/// The generator knows what it made, and take_motion_role sees only the motion.
Test(motion_role, starter_takes_are_recognised_as_what_they_are)
{
    const char *const roles[] = {
        "stand.idle",        "crouch.idle",          "walk.cycle.forward", "walk.cycle.backward",
        "run.cycle.left",    "crouch.cycle.right",   "run.cycle.forward",  "walk.start.forward",
        "run.start.right",   "run.start.left_135",   "walk.stop.left",     "run.stop.forward",
        "run.pivot.forward", "walk.corner.right_90", "stand.turn.left_90", "crouch.turn.right_180",
        "crouch.enter",      "crouch.exit",          "run.arc.left_60",
    };
    BakeFixture fixture = bake_fixture_open();
    for (int i = 0; i < COUNT_OF(roles); i++) {
        const Role role = seen_in(&fixture, roles[i]);
        cr_assert(role_exists(role), "%s is not recognised", roles[i]);
        const RoleName name = role_name(role);
        CHECK_TEXT(name.text, roles[i]);
    }
    CHECK(!role_exists(seen_in(&fixture, "run.jump")));
    CHECK(!role_exists(seen_in(&fixture, "stand.break")));
    bake_fixture_close(&fixture);
}

Test(motion_role, a_take_is_tagged_as_its_role_whatever_it_looks_like)
{
    const struct {
        const char *role;
        uint32_t tags;
    } cases[] = {
        {"run.cycle.left", TAG_RUN},
        {"sprint.cycle.forward", TAG_RUN | TAG_SPRINT},
        {"crouch.idle", TAG_IDLE | TAG_CROUCH},
        {"air.fall", TAG_IDLE | TAG_AIR | TAG_FALL},
        // Motion matching plays neither of these.
        {"walk.cycle.left.backing", TAG_WALK | TAG_BLOCKED},
        {"stand.break", TAG_IDLE | TAG_FIDGET | TAG_BLOCKED},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        uint32_t tags[] = {TAG_WALK | TAG_AIR, TAG_RUN | TAG_FIDGET | TAG_BLOCKED};
        Take take = {.flags = CLIP_LOOPS, .frame_count = 2, .rate = TAKE_RATE, .tags = tags};
        take_tag_as_role(&take, role_parse(cases[i].role));
        cr_assert(tags[0] == cases[i].tags && tags[1] == cases[i].tags, "%s has the tags %#x and %#x",
                  cases[i].role, tags[0], tags[1]);
    }
}
