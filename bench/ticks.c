// Whole ticks of a crowd with rifles on a mesh level: for each controller and LOD, on one thread and
// on two, and ten times as many.
#include "bench.h"

#include "base/memory.h"
#include "crowd.h"
#include "ground.h"
#include "thread_pool.h"

#include <amble/overlay.h>

#include <stdlib.h>
#include <string.h>

enum {
    CROWD_SIZE = 1000,
    SETTLING_FRAMES = 24, ///< Enough to get under way.
    FADING_FRAMES = 48,   ///< Enough to become far.
    FEW_FRAMES = 18,
    MOST_FRAMES = 100,
    TENFOLD_FRAMES = 6, ///< In which every character searches.
    LEVEL_COUNT = AMBLE_DETAIL_NONE + 1
};

static const float DT = 1.0f / 60;
static const float EDGE_ROOM = 16; ///< Metres in which a sprinter can turn back.

static const char *const CONTROLLERS[] = {[AMBLE_CONTROLLER_MATCHING] = "matching",
                                          [AMBLE_CONTROLLER_LAYERED] = "layered",
                                          [AMBLE_CONTROLLER_DISTANCE] = "distance"};

/// In seconds.
typedef struct Frames {
    double mean;
    double median;
    double slow; ///< The 99th percentile.
} Frames;

typedef struct Trial {
    Bench *bench;
    Crowd model; ///< With no archetype or characters.
    int crowd_size;
    ThreadPool *alone;
    ThreadPool *pair;

    Frames levels[LEVEL_COUNT][COUNT_OF(CONTROLLERS)];
    double moves[COUNT_OF(CONTROLLERS)]; ///< A frame of amble_move alone.
    Frames one_thread;
    Frames two_threads;
    double tenfold_ratio;
    size_t state_size;
} Trial;

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Frames sum_up(double *times, int count)
{
    qsort(times, count, sizeof *times, compare_times);
    Frames frames = {.median = times[count / 2], .slow = times[(count * 99 - 1) / 100]};
    for (int i = 0; i < count; i++)
        frames.mean += times[i] / count;
    return frames;
}

/// Fewer in a short run.
static int frames_for(const Trial *trial, int usual)
{
    return int_clamp((int)(trial->bench->seconds / BENCH_USUAL_SECONDS * usual), 1, usual);
}

static double time_frame(Crowd *crowd, const ThreadPool *pool, double (*clock)(void))
{
    const double start = clock();
    crowd_tick(crowd, DT, thread_pool_jobs(pool));
    return clock() - start;
}

static Frames time_frames(const Trial *trial, Crowd *crowd, int count)
{
    double times[MOST_FRAMES];
    for (int frame = 0; frame < count; frame++)
        times[frame] = time_frame(crowd, trial->alone, bench_thread_clock);
    return sum_up(times, count);
}

static double time_moves(const Trial *trial, const Crowd *crowd)
{
    const amble_context context = {
        .size = sizeof context, .dt = DT, .archetype = crowd->archetype, .collision = crowd->collision};
    const int count = frames_for(trial, FEW_FRAMES);
    const double start = bench_thread_clock();
    for (int frame = 0; frame < count; frame++)
        for (int i = 0; i < crowd->count; i++)
            amble_move(&context, crowd->characters[i], &crowd->inputs[i]);
    return (bench_thread_clock() - start) / count;
}

/// On the wall clock, by turns.
static void time_threads(Trial *trial, Crowd *crowd)
{
    const int count = frames_for(trial, FEW_FRAMES);
    double one_thread[MOST_FRAMES];
    double two_threads[MOST_FRAMES];
    for (int frame = 0; frame < count; frame++) {
        one_thread[frame] = time_frame(crowd, trial->alone, bench_wall_clock);
        two_threads[frame] = time_frame(crowd, trial->pair, bench_wall_clock);
    }
    trial->one_thread = sum_up(one_thread, count);
    trial->two_threads = sum_up(two_threads, count);
}

/// Ten copies of each character, which saves getting so many under way.
static bool time_tenfold(Trial *trial, Crowd *crowd, amble_error *error)
{
    Crowd large = trial->model;
    large.archetype = crowd->archetype;
    large.time = crowd->time;
    const bool opened = crowd_open(&large, 10 * crowd->count, error);
    if (opened) {
        for (int i = 0; i < large.count; i++) {
            memcpy(large.characters[i], crowd->characters[i % crowd->count], trial->state_size);
            large.inputs[i] = crowd->inputs[i % crowd->count];
        }
        const int count = frames_for(trial, TENFOLD_FRAMES);
        time_frames(trial, &large, 1); // The first touch of the matrices' memory.
        trial->tenfold_ratio = time_frames(trial, &large, count).mean;
        trial->tenfold_ratio /= time_frames(trial, crowd, 3 * count).mean;
    }
    crowd_close(&large);
    return opened;
}

static bool time_crowd(Trial *trial, Crowd *crowd, int controller, amble_error *error)
{
    for (uint32_t level = 0; level < LEVEL_COUNT; level++) {
        for (int i = 0; i < crowd->count; i++)
            amble_character_set_detail(crowd->characters[i], level);
        const bool is_full = level == AMBLE_DETAIL_FULL;
        if (is_full || level == AMBLE_DETAIL_FAR)
            time_frames(trial, crowd, frames_for(trial, is_full ? SETTLING_FRAMES : FADING_FRAMES));
        trial->levels[level][controller] =
            time_frames(trial, crowd, frames_for(trial, is_full ? MOST_FRAMES : FEW_FRAMES));
        if (is_full && controller == AMBLE_CONTROLLER_MATCHING) {
            trial->state_size = amble_character_size(crowd->archetype);
            time_threads(trial, crowd);
            if (!time_tenfold(trial, crowd, error))
                return false;
        }
    }
    trial->moves[controller] = time_moves(trial, crowd);
    return true;
}

static bool time_controller(Trial *trial, int controller, amble_error *error)
{
    const amble_archetype_desc desc = {
        .size = sizeof desc, .controller = controller, .pack = trial->bench->pack};
    amble_archetype *archetype = amble_archetype_create(&desc, error);
    Crowd crowd = trial->model;
    crowd.archetype = archetype;
    const bool done = archetype && crowd_open(&crowd, trial->crowd_size, error) &&
                      time_crowd(trial, &crowd, controller, error);
    crowd_close(&crowd);
    amble_archetype_destroy(archetype);
    return done;
}

static void report(const Trial *trial)
{
    static const char *const GROUPS[LEVEL_COUNT] = {"tick_us", "medium_tick_us", "far_tick_us",
                                                    "boneless_tick_us"};
    Bench *bench = trial->bench;
    const Frames *full = trial->levels[AMBLE_DETAIL_FULL];
    for (int level = 0; level < LEVEL_COUNT; level++) {
        for (int i = 0; i < COUNT_OF(CONTROLLERS); i++) {
            const double mean = trial->levels[level][i].mean;
            bench_report(bench, GROUPS[level], CONTROLLERS[i], 1e6 * mean / trial->crowd_size,
                         level == AMBLE_DETAIL_FULL
                             ? arena_format(bench->arena,
                                            "a character of %d joints, from input to skinning matrices",
                                            bench->pack->skeleton.joint_count)
                             : arena_format(bench->arena, "%.2f of a whole tick", mean / full[i].mean));
        }
    }
    for (int i = 0; i < COUNT_OF(CONTROLLERS); i++)
        bench_report(bench, "move_us", CONTROLLERS[i], 1e6 * trial->moves[i] / trial->crowd_size,
                     "the capsule's part of each of those");
    for (int i = 0; i < COUNT_OF(CONTROLLERS); i++)
        bench_report(bench, "slow_frame", CONTROLLERS[i], full[i].slow / full[i].median,
                     "the crowd's 99th percentile over its median");
    bench_report(bench, "crowd", "characters", trial->crowd_size, "with motion matching");
    bench_report(bench, "crowd", "one_thread_ms", 1e3 * trial->one_thread.median, "the median frame");
    bench_report(bench, "crowd", "two_threads_ms", 1e3 * trial->two_threads.median,
                 arena_format(bench->arena, "%.2f times as fast",
                              trial->one_thread.median / trial->two_threads.median));
    bench_report(bench, "crowd", "tenfold_ratio", trial->tenfold_ratio,
                 "the time that ten times as many take");
    bench_report(bench, NULL, "state_bytes", (double)trial->state_size, "in a character");
}

bool bench_ticks(Bench *bench, amble_error *error)
{
    // A run with no time is only a check, which a small crowd serves as well.
    const bool timed = bench->seconds > 0;
    const int side = timed ? GROUND_SIDE : GROUND_SIDE / 3;
    const float half = (float)side * GROUND_CELL / 2;
    amble_world *world = ground_create(side, error);
    Trial trial = {
        .bench = bench,
        .model = {.pack = bench->pack,
                  .collision = world ? amble_world_build(world, error) : NULL,
                  .center = {half, 2, half},
                  .radius = half - EDGE_ROOM,
                  .overlay = int_max(amble_pack_find_overlay(bench->pack, "rifle"), 0)},
        .crowd_size = timed ? CROWD_SIZE : CROWD_SIZE / 25,
        .alone = thread_pool_create(1, error),
        .pair = thread_pool_create(2, error),
    };
    bool done = trial.model.collision && trial.alone && trial.pair;
    for (int controller = 0; done && controller < COUNT_OF(CONTROLLERS); controller++)
        done = time_controller(&trial, controller, error);
    if (done)
        report(&trial);
    done = done && bench_server(bench, &trial.model, trial.crowd_size, thread_pool_jobs(trial.alone), error);
    thread_pool_destroy(trial.alone);
    thread_pool_destroy(trial.pair);
    amble_world_destroy(world);
    return done;
}
