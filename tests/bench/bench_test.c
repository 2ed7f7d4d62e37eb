// Tests of the benchmarks' report.
#include "support/program.h"

#include <jansson.h>

Test(bench, reports_every_figure_and_no_mismatch)
{
    Arena arena = {0};
    CHECK(AMBLE(&arena, "bake", "-o", "starter.amble").status == 0);
    const Outcome outcome = AMBLE(&arena, "bench", "--pack", "starter.amble", "--json", "--seconds", "0");
    CHECK(outcome.status == 0);
    json_t *report = json_loads(outcome.output, 0, NULL);
    const char *const positive[][2] = {
        {"pose", "kernels_us"},      {"search", "frames"},      {"search", "indexed_us"},
        {"search", "scan_us"},       {"search", "queries"},     {"tick_us", "matching"},
        {"far_tick_us", "layered"},  {"crowd", "characters"},   {"crowd", "one_thread_ms"},
        {"crowd", "two_threads_ms"}, {"collision", "ray_us"},   {"collision", "sweep_tenfold_us"},
        {"server", "tick_us"},       {"server", "state_bytes"}, {"server", "packet_bytes"}};
    for (size_t i = 0; i < sizeof positive / sizeof positive[0]; i++)
        CHECK(json_number_value(json_object_get(json_object_get(report, positive[i][0]), positive[i][1])) >
              0);
    const json_t *mismatches = json_object_get(json_object_get(report, "search"), "mismatches");
    CHECK(json_is_integer(mismatches) && json_integer_value(mismatches) == 0);
    CHECK(json_integer_value(json_object_get(report, "state_bytes")) > 0);
    json_decref(report);
    arena_free(&arena);
}
