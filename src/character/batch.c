#include "character/character.h"

#include "base/memory.h"

#include <amble/batch.h>

#include <string.h>

enum {
    CHARACTERS_PER_JOB = 16 ///< A fraction of a millisecond: worth handing out, and no long wait at the end.
};

typedef struct Work {
    amble_context context;
    amble_batch batch;
    amble_jobs jobs;
} Work;

/// An item of an array of structs that start with their size.
static const void *item_at(const void *items, uint32_t index)
{
    if (!items)
        return NULL;
    uint32_t stride;
    memcpy(&stride, items, sizeof stride);
    return (const char *)items + (size_t)stride * index;
}

static void tick_range(const amble_context *context, const amble_batch *batch, uint32_t first, uint32_t count)
{
    for (uint32_t i = first; i < first + count; i++) {
        amble_character *character = batch->characters[i];
        if (batch->inputs)
            amble_move(context, character, item_at(batch->inputs, i));
        amble_animate(context, character);
        amble_evaluate(context, character, item_at(batch->poses, i));
    }
}

static void run_job(void *data, uint32_t index, uint32_t worker)
{
    const Work *work = data;
    const uint32_t first = index * CHARACTERS_PER_JOB;
    const uint32_t left = work->batch.count - first;
    amble_context context = work->context;
    context.scratch = work->jobs.scratches[worker];
    context.debug = NULL;
    tick_range(&context, &work->batch, first, left < CHARACTERS_PER_JOB ? left : CHARACTERS_PER_JOB);
}

void amble_tick_batch(const amble_context *context, const amble_batch *batch)
{
    Work work;
    sized_read(&work.context, sizeof work.context, context);
    sized_read(&work.batch, sizeof work.batch, batch);
    sized_read(&work.jobs, sizeof work.jobs, work.batch.jobs);
    work.context.size = sizeof work.context;
    work.context.recorder = NULL;
    if (work.jobs.run && work.jobs.worker_count > 0 && work.batch.count > 0)
        work.jobs.run(work.jobs.user, run_job, &work, (work.batch.count - 1) / CHARACTERS_PER_JOB + 1);
    else
        tick_range(&work.context, &work.batch, 0, work.batch.count);
}
