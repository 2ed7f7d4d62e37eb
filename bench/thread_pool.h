/// A small job system for amble_tick_batch: some threads, the caller's among them, that take jobs in turn.
#ifndef AMBLE_BENCH_THREAD_POOL_H
#define AMBLE_BENCH_THREAD_POOL_H

#include <amble/batch.h>

enum {
    MAX_POOL_THREADS = 16
};

typedef struct ThreadPool ThreadPool;

/// From 1 to MAX_POOL_THREADS workers, each with a scratch. Returns NULL on failure.
ThreadPool *thread_pool_create(int worker_count, amble_error *error);

/// Accepts NULL.
void thread_pool_destroy(ThreadPool *pool);

const amble_jobs *thread_pool_jobs(const ThreadPool *pool);

#endif
