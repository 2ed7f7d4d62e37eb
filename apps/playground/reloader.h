/// Watches a pack, or all that it is baked from, and makes an Edition of each change on a thread of its own.
#ifndef AMBLE_PLAYGROUND_RELOADER_H
#define AMBLE_PLAYGROUND_RELOADER_H

#include "playground/edition.h"
#include "playground/rebake.h"
#include "playground/watch.h"

#include <pthread.h>

typedef enum ReloadState {
    RELOAD_WATCHING,
    RELOAD_WORKING,
    RELOAD_READY, ///< From here on the result is the playground's, and the reloader waits for it to be taken.
    RELOAD_FAILED
} ReloadState;

typedef struct Reloader {
    // Set these, and zero the rest.
    const char *pack_path; ///< If it is NULL, the pack is baked.
    const char *body_path; ///< May be NULL.
    BakeCommand bake;
    const Scenario *scenario;
    bool has_partner;
    _Atomic uint32_t controller; ///< The player's. Keep it up to date.

    _Atomic ReloadState state;
    Edition edition;
    amble_error error;
    Watch watch;
    atomic_bool is_cancelled;
    bool has_thread;
    pthread_t thread;
} Reloader;

/// Loads or bakes the first pack, and returns it or NULL. From then on, its files are watched.
amble_pack *reloader_open(Reloader *reloader, amble_error *error);

/// Polls the files once and, if a change has settled, makes the next edition or finds why it cannot.
void reloader_step(Reloader *reloader);

/// Has a thread take those steps, until the reloader is closed.
bool reloader_start(Reloader *reloader, amble_error *error);

/// Ends any bake that is running. Accepts a reloader that was never opened.
void reloader_close(Reloader *reloader);

#endif
