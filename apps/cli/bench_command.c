// The options and the work of `amble bench`.
#include "bench.h"
#include "cli/command.h"

static bool run_bench(Call *call, amble_error *error)
{
    amble_pack *pack = call_open_pack(call, error);
    if (!pack)
        return false;
    Bench bench = {.arena = &call->arena,
                   .pack = pack,
                   .seconds = call_number(call, "--seconds", BENCH_USUAL_SECONDS),
                   .checked_queries = (int)call_number(call, "--queries", 0)};
    const bool done = bench_run(&bench, error);
    if (done && call_has(call, "--json"))
        bench_write_json(&bench, stdout);
    else if (done)
        bench_write_text(&bench, stdout);
    amble_pack_destroy(pack);
    return done;
}

static const Option OPTIONS[] = {
    PACK_OPTION,
    {.name = "--json", .kind = OPTION_FLAG, .help = "Print the figures as JSON"},
    {.name = "--seconds",
     .kind = OPTION_NUMBER,
     .value = "SECONDS",
     .help = "Roughly how long to go on with each timing; 0.4 if this is not given",
     .low = 0,
     .high = 60},
    {.name = "--queries",
     .kind = OPTION_INTEGER,
     .value = "COUNT",
     .help = "Check at least this many searches against the full scan",
     .low = 0,
     .high = 1e7},
    {0},
};

const Command BENCH_COMMAND = {
    .name = "bench",
    .summary = "Measure how fast Amble is on this computer",
    .operands = "",
    .details =
        "Times the pose kernels and the search, each beside its baseline, then whole ticks and a crowd.\n"
        "It takes about 20 seconds. docs/performance.md describes the method.\n",
    .options = OPTIONS,
    .run = run_bench,
};
