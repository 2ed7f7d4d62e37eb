/// Scenarios in a form that needs only libc: one recording of them all, and a file of their worlds.
///
/// That file is a row of scenes, each followed by its amble_boxes and then by an amble_frame for each of its
/// bodies in each tick.
#ifndef AMBLE_TESTS_PLATFORMS_TRIAL_H
#define AMBLE_TESTS_PLATFORMS_TRIAL_H

#include "base/hash.h"

#include <amble/amble.h>
#include <amble/world.h>

/// One scenario on one controller.
typedef struct TrialScene {
    char name[64];
    uint64_t pose_hash; ///< A hash of every tick's pose.
    uint32_t first_tick;
    uint32_t tick_count;
    uint32_t box_count;
    uint32_t body_count;
} TrialScene;

/// With zeros that align the frames after them.
static inline size_t boxes_size(const TrialScene *scene)
{
    return (scene->box_count * sizeof(amble_box) + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

static inline uint64_t hash_chain(uint64_t earlier, const void *bytes, size_t size)
{
    const uint64_t both[] = {earlier, hash_bytes(bytes, size)};
    return hash_bytes(both, sizeof both);
}

#endif
