#include "crew.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct Hand {
    Crew *crew;
    uint32_t number;
    pthread_t thread;
} Hand;

struct Crew {
    amble_jobs jobs;
    amble_scratch *scratches[CREW_LIMIT];
    Hand hands[CREW_LIMIT]; ///< The first is the caller, and has no thread.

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
static void take_jobs(Crew *crew, uint32_t worker)
{
    while (crew->started < crew->count) {
        const uint32_t index = crew->started++;
        pthread_mutex_unlock(&crew->lock);
        crew->job(crew->data, index, worker);
        pthread_mutex_lock(&crew->lock);
        if (++crew->finished == crew->count)
            pthread_cond_broadcast(&crew->changed);
    }
}

static void *serve(void *data)
{
    const Hand *hand = data;
    Crew *crew = hand->crew;
    pthread_mutex_lock(&crew->lock);
    while (!crew->dismissed) {
        take_jobs(crew, hand->number);
        pthread_cond_wait(&crew->changed, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static void run(void *user, amble_job *job, void *data, uint32_t count)
{
    Crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    crew->job = job;
    crew->data = data;
    crew->count = count;
    crew->started = 0;
    crew->finished = 0;
    pthread_cond_broadcast(&crew->changed);
    take_jobs(crew, 0);
    while (crew->finished < count)
        pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

static bool hire(Crew *crew, amble_error *error)
{
    const uint32_t number = crew->jobs.worker_count;
    Hand *hand = &crew->hands[number];
    *hand = (Hand){.crew = crew, .number = number};
    crew->scratches[number] = amble_scratch_create(NULL, error);
    if (!crew->scratches[number])
        return false;
    const int failure = number > 0 ? pthread_create(&hand->thread, NULL, serve, hand) : 0;
    if (failure)
        return FAIL(error, "cannot start a thread: %s", strerror(failure));
    crew->jobs.worker_count++;
    return true;
}

Crew *crew_create(int worker_count, amble_error *error)
{
    Crew *crew = calloc(1, sizeof *crew);
    if (!crew) {
        error_write(error, "out of memory");
        return NULL;
    }
    crew->jobs =
        (amble_jobs){.size = sizeof(amble_jobs), .scratches = crew->scratches, .user = crew, .run = run};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->changed, NULL);
    for (int i = 0; i < worker_count; i++) {
        if (!hire(crew, error)) {
            crew_destroy(crew);
            return NULL;
        }
    }
    return crew;
}

void crew_destroy(Crew *crew)
{
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->dismissed = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 1; i < crew->jobs.worker_count; i++)
        pthread_join(crew->hands[i].thread, NULL);
    for (int i = 0; i < CREW_LIMIT; i++)
        amble_scratch_destroy(crew->scratches[i]);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

const amble_jobs *crew_jobs(const Crew *crew)
{
    return &crew->jobs;
}
