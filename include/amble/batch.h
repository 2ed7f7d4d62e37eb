/// Ticks many characters in one call, on the host's threads if it offers them.
#ifndef AMBLE_BATCH_H
#define AMBLE_BATCH_H

#include <amble/amble.h>

/// One slice of a batch. `worker` counts from 0, and no two jobs may have the same one at the same time.
typedef void amble_job(void *data, uint32_t index, uint32_t worker);

/// The host's job system.
typedef struct amble_jobs {
    uint32_t size;
    uint32_t worker_count;
    amble_scratch *const *scratches; ///< One for each worker.
    void *user;

    /// Calls `job(data, index, worker)` once for every index below `count`, in any order and on any
    /// threads, and returns when all have returned.
    void (*run)(void *user, amble_job *job, void *data, uint32_t count);
} amble_jobs;

/// Arrays of `count` items, which the call only borrows. The first item's `size` gives an array's stride.
typedef struct amble_batch {
    uint32_t size;
    uint32_t count;
    amble_character *const *characters; ///< All of the context's archetype, and none of them twice.
    const amble_input *inputs;          ///< NULL if the host has already moved them, as with amble_follow.
    const amble_pose *poses;            ///< NULL writes no poses.
    const amble_jobs *jobs;             ///< NULL does all the work on this thread.
    /// Each character's own, as from amble_world_character_collision. NULL gives them all the context's.
    const amble_collision *const *collisions;
} amble_batch;

/// Gives the same bits as ticking each character in turn, however the work is shared out. It records nothing.
/// With jobs, the collision callbacks run on several threads at once, and the context's scratch and debug are
/// not used.
AMBLE_API void amble_tick_batch(const amble_context *context, const amble_batch *batch);

#endif
