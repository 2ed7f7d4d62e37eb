#include "thread_pool.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct Worker {
    ThreadPool *pool;
    uint32_t number;
    pthread_t thread;
} Worker;

struct ThreadPool {
    amble_jobs jobs;
    amble_scratch *scratches[MAX_POOL_THREADS];
    Worker workers[MAX_POOL_THREADS]; ///< The first is the caller, and has no thread.

    pthread_mutex_t lock; ///< Over all that follows.
    pthread_cond_t changed;
    amble_job *job;
    void *data;
    uint32_t count;
    uint32_t started;
    uint32_t finished;
    bool dismissed;
};

/// Call it with the lock held.
static void take_jobs(ThreadPool *pool, uint32_t worker)
{
    while (pool->started < pool->count) {
        const uint32_t index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->job(pool->data, index, worker);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count)
            pthread_cond_broadcast(&pool->changed);
    }
}

static void *serve(void *data)
{
    const Worker *worker = data;
    ThreadPool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->dismissed) {
        take_jobs(pool, worker->number);
        pthread_cond_wait(&pool->changed, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void run(void *user, amble_job *job, void *data, uint32_t count)
{
    ThreadPool *pool = user;
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->data = data;
    pool->count = count;
    pool->started = 0;
    pool->finished = 0;
    pthread_cond_broadcast(&pool->changed);
    take_jobs(pool, 0);
    while (pool->finished < count)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static bool hire(ThreadPool *pool, amble_error *error)
{
    const uint32_t number = pool->jobs.worker_count;
    Worker *worker = &pool->workers[number];
    *worker = (Worker){.pool = pool, .number = number};
    pool->scratches[number] = amble_scratch_create(NULL, error);
    if (!pool->scratches[number])
        return false;
    const int failure = number > 0 ? pthread_create(&worker->thread, NULL, serve, worker) : 0;
    if (failure)
        return FAIL(error, "cannot start a thread: %s", strerror(failure));
    pool->jobs.worker_count++;
    return true;
}

ThreadPool *thread_pool_create(int worker_count, amble_error *error)
{
    ThreadPool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        error_write(error, "out of memory");
        return NULL;
    }
    pool->jobs =
        (amble_jobs){.size = sizeof(amble_jobs), .scratches = pool->scratches, .user = pool, .run = run};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    for (int i = 0; i < worker_count; i++) {
        if (!hire(pool, error)) {
            thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void thread_pool_destroy(ThreadPool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->dismissed = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->jobs.worker_count; i++)
        pthread_join(pool->workers[i].thread, NULL);
    for (int i = 0; i < MAX_POOL_THREADS; i++)
        amble_scratch_destroy(pool->scratches[i]);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

const amble_jobs *thread_pool_jobs(const ThreadPool *pool)
{
    return &pool->jobs;
}
