/// The parts of check_platform, which is built for each platform from the runtime and libc alone.
#ifndef AMBLE_TESTS_PLATFORMS_CHECK_H
#define AMBLE_TESTS_PLATFORMS_CHECK_H

#include "program.h"
#include "trial.h"

enum {
    MAX_THREADS = 8
};

/// Runs a job once on each of some threads, and waits for them. It gets its thread's number.
void run_threads(int count, void (*job)(void *user, int thread), void *user);

/// Replays every `stride`th scene in its own world, with rollbacks. Returns the number of ticks.
uint32_t check_scenes(const amble_pack *pack, const char *recording_path, const char *scenes_path, int stride,
                      int thread_count);

/// Drives characters at random through one world. They share an archetype. Returns a hash of all their ticks.
uint64_t check_crowd(const amble_pack *pack, uint32_t controller, int character_count, double seconds,
                     int thread_count);

/// Prints, for scripts/check_state.py, which bytes of a character snapshot validation covers.
void print_validated_bytes(const amble_pack *pack);

#endif
