#include "playground/watch.h"

#include "base/hash.h"
#include "formats/read.h"

#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif

/// What is known of some files without opening them.
typedef struct Survey {
    uint64_t stamp;
    double latest; ///< When the last of them changed, in seconds.
} Survey;

static double seconds_of(struct timespec time)
{
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/// The time of a change of status is taken too, since a copy may be given its original's time.
static void survey_file(Survey *survey, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        status = (struct stat){0};
    const uint64_t facts[] = {survey->stamp,
                              hash_bytes(path, strlen(path)),
                              (uint64_t)status.st_ino,
                              (uint64_t)status.st_size,
                              (uint64_t)status.st_mtim.tv_sec,
                              (uint64_t)status.st_mtim.tv_nsec,
                              (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec};
    survey->stamp = hash_bytes(facts, sizeof facts);
    if (seconds_of(status.st_ctim) > survey->latest)
        survey->latest = seconds_of(status.st_ctim);
}

/// A folder's own status is left out: an editor's swap file or a screenshot changes that too.
static Survey survey_paths(PathList paths)
{
    Arena arena = {0};
    Survey survey = {0};
    for (int i = 0; i < paths.count; i++) {
        PathList files = {0};
        if (path_is_folder(paths.paths[i]))
            path_list_folder(&arena, paths.paths[i], scene_is_source_name, &files, NULL);
        else
            survey_file(&survey, paths.paths[i]);
        for (int k = 0; k < files.count; k++)
            survey_file(&survey, files.paths[k]);
    }
    arena_free(&arena);
    return survey;
}

bool watch_poll(Watch *watch)
{
    const uint64_t before = watch->polled;
    watch->polled = survey_paths(watch->paths).stamp;
    return watch->polled != watch->taken && watch->polled == before;
}

void watch_begin_reading(Watch *watch)
{
    clock_gettime(CLOCK_REALTIME, &watch->began);
    watch->polled = survey_paths(watch->paths).stamp;
}

static bool lists(PathList list, const char *path)
{
    for (int i = 0; i < list.count; i++)
        if (strcmp(list.paths[i], path) == 0)
            return true;
    return false;
}

bool watch_end_reading(Watch *watch, PathList read)
{
    Watch next = {0};
    PathList added = {0};
    for (int i = 0; i < read.count; i++) {
        if (lists(next.paths, read.paths[i]))
            continue;
        const char *path = arena_format(&next.arena, "%s", read.paths[i]);
        *ARENA_PUSH(&next.arena, next.paths.paths, next.paths.count) = path;
        if (!lists(watch->paths, path))
            *ARENA_PUSH(&next.arena, added.paths, added.count) = path;
    }
    // A path that was not watched has no earlier stamp, so the clock must tell. If that is wrong, as a file
    // server's may be, it costs one more reading.
    next.polled = survey_paths(next.paths).stamp;
    const bool were_still = survey_paths(watch->paths).stamp == watch->polled &&
                            survey_paths(added).latest < seconds_of(watch->began);
    next.taken = were_still ? next.polled : 0;
    watch_close(watch);
    *watch = next;
    return were_still;
}

void watch_close(Watch *watch)
{
    arena_free(&watch->arena);
    *watch = (Watch){0};
}
