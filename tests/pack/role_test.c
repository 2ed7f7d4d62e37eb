// Tests of the role table.
#include "pack/role.h"

#include "base/memory.h"
#include "core/support/role_lookup.h"
#include "support/check.h"

Test(role, a_variant_is_a_kind_of_its_role_and_a_longer_word_is_not)
{
    CHECK(role_is_kind_of("run.stop.left.left_foot", "run.stop.left"));
    CHECK(role_is_kind_of("run.stop.left", "run.stop.left"));
    CHECK(!role_is_kind_of("run.start.left_90", "run.start.left"));
    CHECK(!role_is_kind_of("run.stop", "run.stop.left"));
}

Test(role, the_walk_through_the_table_meets_each_cell_once_and_its_name_reads_back)
{
    int cells = 0;
    for (const RoleRow *row = ROLE_TABLE; row < ROLE_TABLE + ROLE_KINDS; row++)
        cells += __builtin_popcount(row->gaits) * __builtin_popcount(row->directions);
    for (Role role = NO_ROLE; role_next(&role); cells--) {
        const RoleName name = role_name(role);
        cr_assert(role_equals(role_parse(name.text), role), "%s reads as another role", name.text);
        CHECK(role_equals(role_find(role.gait, ROLE_TABLE[role.kind].action, role.direction), role));
    }
    CHECK(cells == 0);
}

Test(role, a_name_may_have_an_item_and_the_suffix_of_its_row)
{
    const char *const cases[][2] = {
        {"rifle:run.cycle.left", "run.cycle.left"},
        {"walk.cycle.forward.70", "walk.cycle.forward"},
        {"walk.cycle.left.backing", "walk.cycle.left.backing"},
        {"run.stop.left.right_foot", "run.stop.left"},
        {"stand.land.heavy", "stand.land.heavy"},
        {"traverse.mantle.low.left_foot", "traverse.mantle"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Role role = role_parse(cases[i][0]);
        CHECK(role_exists(role));
        const RoleName name = role_name(role);
        CHECK_TEXT(name.text, cases[i][1]);
    }
    const char *const wrong[] = {"",
                                 "walk",
                                 "walk.cycle",
                                 "walk.cycle.forward.",
                                 "walk.cycle.forward.left_foot",
                                 "run.stop.left.70",
                                 "sprint.cycle.left",
                                 "stand.idle.2",
                                 "stand.idler"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        cr_assert(!role_exists(role_parse(wrong[i])), "\"%s\" is taken for a role", wrong[i]);
}
