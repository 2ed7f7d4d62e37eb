#include "base/memory.h"
#include "core/pipeline/default_plan.h"
#include "core/pipeline/manifest.h"
#include "formats/manifest/read.h"
#include "formats/manifest/update.h"
#include "formats/manifest/write.h"
#include "search/chooser.h"
#include "support/program.h"

#include <string.h>

/// Single quotes stand for double ones.
static bool read_matching(Arena *arena, const char *matching, Manifest *manifest, amble_error *error)
{
    const char *text = arena_format(arena, "{'matching': %s}", matching);
    return manifest_read(arena, scratch_json(arena, "plan.json", text), manifest, error);
}

static bool same_bytes(const void *a, const void *b, int count, size_t size)
{
    return a && b && memcmp(a, b, (size_t)count * size) == 0;
}

Test(manifest_plan, the_default_tables_read_back_as_they_were_written)
{
    Arena arena = {0};
    const SearchPlan plan = default_search_plan(&arena);
    const char *path = scratch_path(&arena, "written.json");
    Manifest manifest = {0};
    CHECK(manifest_save(path, manifest_to_json(&(Manifest){.plan = plan}, path), NULL) &&
          manifest_read(&arena, path, &manifest, NULL));
    const SearchPlan *read = &manifest.plan;
    CHECK(read->schema_count == plan.schema_count && read->database_count == plan.database_count);
    CHECK(read->chooser_count == plan.chooser_count && read->row_count == plan.row_count);
    CHECK(same_bytes(read->schemas, plan.schemas, plan.schema_count, sizeof(Schema)));
    CHECK(same_bytes(read->databases, plan.databases, plan.database_count, sizeof(DatabaseRule)));
    CHECK(same_bytes(read->choosers, plan.choosers, plan.chooser_count, sizeof(Chooser)));
    CHECK(same_bytes(read->rows, plan.rows, plan.row_count, sizeof(ChooserRow)));
    arena_free(&arena);
}

Test(manifest_plan, choosers_alone_may_be_replaced)
{
    Arena arena = {0};
    Manifest manifest = {0};
    CHECK(read_matching(
        &arena,
        "{'choosers': [{'name': 'top', 'rows': [{'chooser': 'limp', 'when': ['moving'], 'fastest': 2},"
        " {'database': 'idles', 'fallback': true}]}, {'name': 'limp', 'rows': [{'database': 'turns in "
        "place'}]}]}",
        &manifest, NULL));
    CHECK(search_plan_validate(&manifest.plan, 0, NULL));
    CHECK(chooser_choose(&manifest.plan, UINT32_MAX, FACT_MOVING, 1).databases == 2);
    CHECK(chooser_choose(&manifest.plan, UINT32_MAX, FACT_MOVING, 3).databases == 1);
    arena_free(&arena);
}

Test(manifest_plan, mistakes_are_named_by_their_place)
{
    const char *const cases[][2] = {
        {"{'choosers': [{'name': 'a', 'rows': [{'database': 'idels'}]}]}", "choosers[0].rows[0].database"},
        {"{'choosers': [{'name': 'a', 'rows': [{'chooser': 'a'}]}]}", "comes later"},
        {"{'choosers': [{'name': 'a', 'rows': [{}]}]}", "needs either"},
        {"{'choosers': [{'name': 'a', 'rows': [{'database': 'idles', 'when': ['movng']}]}]}", "moving"},
        {"{'choosers': [{'name': 'a', 'rows': []}, {'name': 'a', 'rows': []}]}", "already the name"},
        {"{'choosers': [{'name': 'a name that goes on for far too long', 'rows': []}]}", "longer than 31"},
        {"{'databases': [], 'choosers': [{'name': 'a', 'rows': [{'database': 'idles'}]}]}",
         "rows[0].database"},
        {"{'schemas': [], 'choosers': []}", "databases"},
        {"{'schemas': [{'name': 's', 'features': [{'of': 'path_facing'}]}]}", "features[0].time"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        amble_error error = {{0}};
        CHECK(!read_matching(&arena, cases[i][0], &(Manifest){0}, &error));
        CHECK_CONTAINS(error.message, cases[i][1]);
        arena_free(&arena);
    }
}
