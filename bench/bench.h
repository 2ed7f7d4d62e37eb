/// Benchmarks, each beside its baseline. To add one, write a function that reports figures and call it from
/// bench_run.
#ifndef AMBLE_BENCH_BENCH_H
#define AMBLE_BENCH_BENCH_H

#include "base/error.h"
#include "core/support/arena.h"
#include "crowd.h"
#include "pack/pack.h"

/// In JSON, `"group": {"key": value}`, or `"key": value` if the group is NULL.
typedef struct Measurement {
    const char *group;
    const char *key;
    double value;
    const char *about;
} Measurement;

#define BENCH_USUAL_SECONDS 0.4

typedef struct Bench {
    Arena *arena;
    const amble_pack *pack;
    double seconds;      ///< Roughly how long each timing goes on.
    int checked_queries; ///< How many search results to compare with the scan's; at least the timed ones.
    Measurement *measurements;
    int measurement_count;
} Bench;

bool bench_run(Bench *bench, amble_error *error);
void bench_write_text(const Bench *bench, FILE *stream);
void bench_write_json(const Bench *bench, FILE *stream);

// For the benchmarks themselves.

/// Report a group's figures one after another.
void bench_report(Bench *bench, const char *group, const char *key, double value, const char *about);

/// One way to do some work, in parts that each take from about 0.1 to 10 ms.
typedef struct Contender {
    void (*run)(void *data, int part);
    void *data;
    int part_count;
    double *fastest; ///< The result: each part's best time, in seconds on the thread's clock.
    double seconds;  ///< Their sum.
} Contender;

/// Runs the contenders in turn, round after round, so that all of them meet the same interference.
void bench_race(Bench *bench, Contender *contenders, int count);

/// Seconds from some fixed moment. The second counts only while this thread is running.
double bench_wall_clock(void);
double bench_thread_clock(void);

void bench_clip_size(Bench *bench);
void bench_poses(Bench *bench);
bool bench_collision(Bench *bench, amble_error *error);
bool bench_ticks(Bench *bench, amble_error *error);
bool bench_search(Bench *bench, amble_error *error);

/// bench_ticks calls it, with a crowd that has no archetype or characters yet.
bool bench_server(Bench *bench, const Crowd *model, int count, const amble_jobs *jobs, amble_error *error);

#endif
