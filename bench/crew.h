/// A small job system for amble_tick_batch: some threads, the caller's among them, that take jobs in turn.
#ifndef AMBLE_BENCH_CREW_H
#define AMBLE_BENCH_CREW_H

#include <amble/batch.h>

enum {
    CREW_LIMIT = 16
};

typedef struct Crew Crew;

/// From 1 to CREW_LIMIT workers, each with a scratch. Returns NULL on failure.
Crew *crew_create(int worker_count, amble_error *error);

/// Accepts NULL.
void crew_destroy(Crew *crew);

const amble_jobs *crew_jobs(const Crew *crew);

#endif
