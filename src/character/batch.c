// Ticks many characters at once, on the host's threads if it has some.
#include "character/character.h"

#define SIMD_BITS 0
#include "math/simd_lanes.h"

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

static void choose_collision(amble_context *context, const amble_batch *batch, uint32_t index)
{
    if (batch->collisions)
        context->collision = batch->collisions[index];
}

/// A pass at a time, so that each pass's code stays in the processor's caches and predictors.
static void tick_chunk(amble_context *context, const amble_batch *batch, uint32_t index)
{
    const uint32_t first = index * CHARACTERS_PER_JOB;
    const uint32_t end =
        batch->count - first < CHARACTERS_PER_JOB ? batch->count : first + CHARACTERS_PER_JOB;
    for (uint32_t i = first; batch->inputs && i < end; i++) {
        if (i + 1 < end)
            prefetch(&batch->characters[i + 1]->gameplay, offsetof(Gameplay, montages.slots));
        choose_collision(context, batch, i);
        amble_move(context, batch->characters[i], item_at(batch->inputs, i));
    }
    for (uint32_t i = first; i < end; i++) {
        choose_collision(context, batch, i);
        amble_animate(context, batch->characters[i]);
    }
    for (uint32_t i = first; i < end; i++) {
        choose_collision(context, batch, i);
        amble_evaluate(context, batch->characters[i], item_at(batch->poses, i));
    }
}

static void run_job(void *data, uint32_t index, uint32_t worker)
{
    const Work *work = data;
    amble_context context = work->context;
    context.scratch = work->jobs.scratches[worker];
    context.debug = NULL;
    tick_chunk(&context, &work->batch, index);
}

void amble_tick_batch(const amble_context *context, const amble_batch *batch)
{
    Work work;
    sized_read(&work.context, sizeof work.context, context);
    sized_read(&work.batch, sizeof work.batch, batch);
    sized_read(&work.jobs, sizeof work.jobs, work.batch.jobs);
    work.context.size = sizeof work.context;
    work.context.recorder = NULL;
    const uint32_t chunk_count = work.batch.count > 0 ? (work.batch.count - 1) / CHARACTERS_PER_JOB + 1 : 0;
    if (work.jobs.run && work.jobs.worker_count > 0 && chunk_count > 0) {
        work.jobs.run(work.jobs.user, run_job, &work, chunk_count);
        return;
    }
    for (uint32_t index = 0; index < chunk_count; index++)
        tick_chunk(&work.context, &work.batch, index);
}
