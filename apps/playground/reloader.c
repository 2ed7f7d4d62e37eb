#include "playground/reloader.h"

#include "scenario/with_body.h"

#include <string.h>

enum {
    POLL_MILLISECONDS = 200 ///< A file must be left alone for this long before it is read.
};

/// `were_still` tells whether the files were left alone meanwhile.
static amble_pack *read_pack(Reloader *reloader, bool *were_still, amble_error *error)
{
    Arena arena = {0};
    PathList inputs = {0};
    amble_pack *pack;
    watch_begin_reading(&reloader->watch);
    if (reloader->pack_path) {
        *ARENA_PUSH(&arena, inputs.paths, inputs.count) = reloader->pack_path;
        pack = amble_pack_load(reloader->pack_path, NULL, error);
    } else {
        pack = rebake(&reloader->bake, &reloader->is_cancelled, &arena, &inputs, error);
    }
    if (reloader->body_path)
        *ARENA_PUSH(&arena, inputs.paths, inputs.count) = reloader->body_path;
    pack = pack_with_body(pack, reloader->pack_path ? reloader->pack_path : "the baked pack",
                          reloader->body_path, error);
    // A bake that fails may not have come to every file.
    for (int i = 0; !pack && i < reloader->watch.paths.count; i++)
        *ARENA_PUSH(&arena, inputs.paths, inputs.count) = reloader->watch.paths.paths[i];
    *were_still = watch_end_reading(&reloader->watch, inputs);
    arena_free(&arena);
    return pack;
}

amble_pack *reloader_open(Reloader *reloader, amble_error *error)
{
    bool were_still;
    return read_pack(reloader, &were_still, error);
}

void reloader_step(Reloader *reloader)
{
    if (reloader->state >= RELOAD_READY || !watch_poll(&reloader->watch))
        return;
    reloader->state = RELOAD_WORKING;
    bool were_still;
    amble_pack *pack = read_pack(reloader, &were_still, &reloader->error);
    if (!were_still) { // They are read again once they have settled.
        amble_pack_destroy(pack);
        reloader->state = RELOAD_WATCHING;
        return;
    }
    const bool is_ready = pack && edition_open(&reloader->edition, pack, reloader->scenario,
                                               reloader->controller, reloader->has_partner, &reloader->error);
    reloader->state = is_ready ? RELOAD_READY : RELOAD_FAILED;
}

static void *keep_watch(void *user)
{
    Reloader *reloader = user;
    for (int naps = 1; !reloader->is_cancelled; naps = naps % (POLL_MILLISECONDS / NAP_MILLISECONDS) + 1) {
        if (naps == 1)
            reloader_step(reloader);
        nap();
    }
    return NULL;
}

bool reloader_start(Reloader *reloader, amble_error *error)
{
    const int failure = pthread_create(&reloader->thread, NULL, keep_watch, reloader);
    reloader->has_thread = !failure;
    return !failure || FAIL(error, "a thread to watch the files cannot be started: %s", strerror(failure));
}

void reloader_close(Reloader *reloader)
{
    reloader->is_cancelled = true;
    if (reloader->has_thread)
        pthread_join(reloader->thread, NULL);
    reloader->has_thread = false;
    edition_close(&reloader->edition);
    watch_close(&reloader->watch);
}
