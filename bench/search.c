// The exact search over every frame of the pack, beside a vector scan and nanoflann.
#include "bench.h"

#include "base/memory.h"
#include "corpus.h"
#include "kd_tree.h"
#include "scan.h"

#include <string.h>

/// Timed queries come in parts that are all from play or all far, by turns.
enum {
    PART_QUERIES = 50,
    MOST_PAIRS = 10,
    MOST_ROW_VISITS = 200 * 1000 * 1000 ///< In one pass of the scan, so that a huge pack gets fewer parts.
};

typedef struct Trial {
    Corpus corpus;
    Index *index;
    ScanRows scan_rows;
    KdTree *tree;
    Nearest (*scan)(const ScanRows *rows, const float *query);
    float *queries;
    int query_count;
} Trial;

static ScanRows lay_out_for_scan(Arena *arena, const Corpus *corpus)
{
    const size_t columns = corpus->column_count;
    const int slot_count = (corpus->row_count + SCAN_GROUP - 1) / SCAN_GROUP * SCAN_GROUP;
    // Loads that straddle cache lines would slow the baseline unfairly.
    float *groups = ARENA_ARRAY(arena, float, slot_count *columns + LANE_COUNT);
    groups += -((uintptr_t)groups / sizeof(float)) % LANE_COUNT;
    for (int slot = 0; slot < slot_count; slot++) {
        const float *row = &corpus->rows[int_min(slot, corpus->row_count - 1) * columns];
        for (size_t column = 0; column < columns; column++)
            groups[(slot / SCAN_GROUP * columns + column) * SCAN_GROUP + slot % SCAN_GROUP] = row[column];
    }
    return (ScanRows){groups, corpus->row_count, corpus->column_count};
}

static void make_query(const Corpus *corpus, int number, float *query)
{
    Random random = {number};
    if (number / PART_QUERIES % 2 == 0)
        corpus_play_query(corpus, &random, query);
    else
        corpus_far_query(corpus, &random, query);
}

static float *timed_query(const Trial *trial, int number)
{
    return &trial->queries[number * trial->corpus.column_count];
}

static void run_index(void *data, int part)
{
    const Trial *trial = data;
    for (int i = 0; i < PART_QUERIES; i++)
        index_nearest(trial->index, timed_query(trial, part * PART_QUERIES + i), INFINITY, NULL, 0);
}

/// Any query takes as long as any other, so a few will do. Each is a part, about as long as one of the
/// index's and run as often: short parts and many runs would favour a contender on a busy computer.
static void run_scan(void *data, int number)
{
    const Trial *trial = data;
    trial->scan(&trial->scan_rows, timed_query(trial, number));
}

#ifdef BENCH_HAS_NANOFLANN
static void run_kd_tree(void *data, int number)
{
    const Trial *trial = data;
    kd_tree_nearest(trial->tree, timed_query(trial, number));
}
#endif

/// Microseconds a query, over the even parts or the odd ones.
static double half_time(const Contender *index, int first_part)
{
    double seconds = 0;
    for (int part = first_part; part < index->part_count; part += 2)
        seconds += index->fastest[part];
    return 2e6 * seconds / (index->part_count * PART_QUERIES);
}

static void report_times(Bench *bench, Trial *trial)
{
    Contender contenders[] = {{run_index, trial, .part_count = trial->query_count / PART_QUERIES},
                              {run_scan, trial, .part_count = 2 * PART_QUERIES}};
    bench_race(bench, contenders, 2);
    const double indexed = 1e6 * contenders[0].seconds / trial->query_count;
    const double scan = 1e6 * contenders[1].seconds / contenders[1].part_count;
    bench_report(bench, "search", "indexed_us", indexed, "a query, with no cost to beat");
    bench_report(bench, "search", "indexed_play_us", half_time(&contenders[0], 0),
                 "the half that are as in play");
    bench_report(bench, "search", "indexed_far_us", half_time(&contenders[0], 1),
                 "the half that are far from every frame");
    bench_report(bench, "search", "scan_us", scan,
                 arena_format(bench->arena, "a vector scan: %.1f times as long", scan / indexed));
#ifdef BENCH_HAS_NANOFLANN
    trial->tree = kd_tree_create(trial->corpus.rows, trial->corpus.row_count, trial->corpus.column_count);
    Contender peer = {run_kd_tree, trial, .part_count = trial->query_count};
    bench_race(bench, &peer, 1);
    kd_tree_destroy(trial->tree);
    const double nanoflann = 1e6 * peer.seconds / trial->query_count;
    bench_report(bench, "search", "nanoflann_us", nanoflann,
                 arena_format(bench->arena, "nanoflann's k-d tree: %.1f times as long", nanoflann / indexed));
#endif
}

/// The same queries over a tenth of the frames, taken in runs so that they lie as close together as a smaller
/// pack's would.
static bool report_tenth(Bench *bench, const Trial *whole, SimdLevel level, amble_error *error)
{
    const int run_length = 100;
    const Corpus *corpus = &whole->corpus;
    const size_t columns = corpus->column_count;
    float *rows = ARENA_ARRAY(bench->arena, float, (corpus->row_count / 10 + run_length) * columns);
    int row_count = 0;
    for (int row = 0; row < corpus->row_count; row++)
        if (row / run_length % 10 == 0)
            memcpy(&rows[row_count++ * columns], &corpus->rows[row * columns], sizeof(float) * columns);
    Trial tenth = *whole;
    Region region;
    region_open(&region, allocator_or_default(NULL));
    tenth.index = index_create(rows, row_count, corpus->column_count, level, &region.allocator, error);
    if (!tenth.index) {
        region_free(&region);
        return false;
    }
    Contender contender = {run_index, &tenth, .part_count = tenth.query_count / PART_QUERIES};
    bench_race(bench, &contender, 1);
    region_free(&region);
    bench_report(bench, "search", "tenth_us", 1e6 * contender.seconds / tenth.query_count,
                 "the index over a tenth of the frames");
    return true;
}

static void report_mismatches(Bench *bench, const Trial *trial)
{
    const int query_count = int_max(bench->checked_queries, trial->query_count);
    int mismatches = 0;
    for (int number = 0; number < query_count; number++) {
        float query[MAX_COLUMNS];
        make_query(&trial->corpus, number, query);
        const Nearest found = index_nearest(trial->index, query, INFINITY, NULL, 0);
        const Nearest truth = trial->scan(&trial->scan_rows, query);
        mismatches += found.row != truth.row || found.cost != truth.cost;
    }
    bench_report(bench, "search", "queries", query_count, "checked against the scan");
    bench_report(bench, "search", "mismatches", mismatches, "that gave another frame or another cost");
}

bool bench_search(Bench *bench, amble_error *error)
{
    if (bench->pack->clip_count == 0 || bench->pack->plan.schema_count == 0)
        return true;
    const SimdLevel level = simd_best_level();
    Trial trial = {.corpus = corpus_create(bench->arena, bench->pack)};
    const Corpus *corpus = &trial.corpus;
    const double start = bench_thread_clock();
    Region region;
    region_open(&region, allocator_or_default(NULL));
    trial.index =
        index_create(corpus->rows, corpus->row_count, corpus->column_count, level, &region.allocator, error);
    if (!trial.index) {
        region_free(&region);
        return false;
    }
    bench_report(bench, "search", "frames", corpus->row_count, "all of the pack's, mirrored ones included");
    bench_report(bench, "search", "features", corpus->column_count, "numbers a frame");
    bench_report(bench, "search", "build_ms", 1e3 * (bench_thread_clock() - start), "to index them");

    trial.scan_rows = lay_out_for_scan(bench->arena, corpus);
    trial.scan = level == SIMD_256 ? scan_nearest_256 : level == SIMD_128 ? scan_nearest_128 : scan_nearest_0;
    const int pair_queries = 2 * PART_QUERIES;
    trial.query_count =
        pair_queries * int_clamp(MOST_ROW_VISITS / pair_queries / corpus->row_count, 1, MOST_PAIRS);
    trial.queries = ARENA_ARRAY(bench->arena, float, trial.query_count * corpus->column_count);
    for (int number = 0; number < trial.query_count; number++)
        make_query(corpus, number, timed_query(&trial, number));
    report_times(bench, &trial);
    report_mismatches(bench, &trial);
    region_free(&region);
    return report_tenth(bench, &trial, level, error);
}
