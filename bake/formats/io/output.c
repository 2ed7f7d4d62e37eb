#include "formats/io/output.h"

#include "base/memory.h"
#include "formats/io/claim.h"
#include "formats/io/destination.h"
#include "formats/io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PERMISSIONS = 0777
};

typedef struct Temporary {
    struct Temporary *_Atomic next;
    char path[PATH_MAX + sizeof ".-9223372036854775808.part"];
    char destination[PATH_MAX];
} Temporary;

/// The temporary files that may be on disk. A signal handler walks the list.
static Temporary *_Atomic temporaries;

bool file_is_of_kind(const char *path, const FileKind *kind)
{
    Arena arena = {0};
    Bytes start;
    const bool recognised = file_peek(&arena, path, kind->extent, &start, NULL) && kind->recognises(start);
    arena_free(&arena);
    return recognised;
}

bool may_write(const char *path, const FileKind *kind, bool force, amble_error *error)
{
    Destination destination;
    if (!destination_find(path, &destination, error))
        return false;
    const struct stat *status = &destination.status;
    if (force || !destination.exists)
        return true;
    if (destination.is_stream)
        return !S_ISBLK(status->st_mode) || FAIL(error, "%s: is a disk; pass --force to write over it", path);
    // The superuser has access whatever the mode says.
    if (!(status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0)
        return FAIL(error, "%s: is read-only; choose another name, or pass --force", path);
    return status->st_size == 0 || !kind->recognises || file_is_of_kind(path, kind) ||
           FAIL(error, "%s: is not %s as Amble wrote it; choose another name, or pass --force to replace it",
                path, kind->name);
}

static void remove_temporaries(void)
{
    for (const Temporary *temporary = temporaries; temporary; temporary = temporary->next)
        unlink(temporary->path);
}

static void end_by_signal(int number)
{
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

/// A signal that is ignored, as under nohup, or that a window turns into a request to quit, is left so.
static void remove_temporaries_at_the_end(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGTERM, SIGXCPU, SIGXFSZ};
    static bool is_registered;
    is_registered = is_registered || atexit(remove_temporaries) == 0;
    for (int i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction present;
        if (sigaction(endings[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(endings[i], &(struct sigaction){.sa_handler = end_by_signal}, NULL);
    }
}

/// Gives the descriptor, or a negative number.
static int open_temporary(Output *output, const Destination *destination)
{
    Temporary *temporary = output->temporary = malloc(sizeof *temporary);
    if (!temporary)
        return NO_DESCRIPTOR;
    snprintf(temporary->path, sizeof temporary->path, "%s.%ld.part", destination->path, (long)getpid());
    memcpy(temporary->destination, destination->path, PATH_MAX);
    remove_temporaries_at_the_end();
    temporary->next = temporaries;
    temporaries = temporary;
    const struct stat *old = &destination->status;
    const mode_t mode = destination->exists ? old->st_mode & PERMISSIONS : 0666;
    const int descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, mode);
    // Only some users may give a file away, and only some file systems have modes.
    if (descriptor >= 0 && destination->exists) {
        (void)!fchown(descriptor, old->st_uid, old->st_gid);
        fchmod(descriptor, mode);
    }
    return descriptor;
}

bool output_open(Output *output, const char *path, amble_error *error)
{
    *output = (Output){.path = path};
    Destination destination;
    if (!claims_hold(error) || !destination_find(path, &destination, error))
        return false;
    const int descriptor = destination.descriptor != NO_DESCRIPTOR ? dup(destination.descriptor)
                           : destination.is_stream                 ? open(path, O_WRONLY)
                                                                   : open_temporary(output, &destination);
    output->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (output->stream)
        return true;
    fail_to_write(path, errno, error);
    if (descriptor >= 0)
        close(descriptor);
    output_discard(output);
    return false;
}

bool output_commit(Output *output, amble_error *error)
{
    bool whole = !ferror(output->stream);
    whole = fclose(output->stream) == 0 && whole;
    output->stream = NULL;
    if (whole && output->temporary)
        whole = rename(output->temporary->path, output->temporary->destination) == 0;
    if (!whole)
        fail_to_write(output->path, errno, error);
    output_discard(output);
    return whole;
}

void output_discard(Output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary) {
        unlink(output->temporary->path);
        Temporary *_Atomic *link = &temporaries;
        while (*link != output->temporary)
            link = &(*link)->next;
        *link = output->temporary->next;
        free(output->temporary);
    }
    *output = (Output){0};
}

bool file_write(const char *path, Bytes bytes, amble_error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    fwrite(bytes.data, 1, bytes.size, output.stream);
    return output_commit(&output, error);
}
