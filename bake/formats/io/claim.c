#include "formats/io/claim.h"

#include "formats/io/output.h"

#include <jansson.h>
#include <stdint.h>
#include <unistd.h>

/// The path by which each file was claimed, under its identity.
static json_t *inputs;
static json_t *outputs;

static amble_error breach;

/// A file that does not exist yet is a name in a folder that does.
typedef struct Identity {
    char text[PATH_MAX + 64];
} Identity;

static Identity identity_of(const struct stat *status, const char *name)
{
    Identity identity;
    snprintf(identity.text, sizeof identity.text, "%ju:%ju/%s", (uintmax_t)status->st_dev,
             (uintmax_t)status->st_ino, name);
    return identity;
}

static const char *claimant(const json_t *claims, const Identity *identity)
{
    return json_string_value(json_object_get(claims, identity->text));
}

static void record(json_t **claims, const Identity *identity, const char *path)
{
    *claims = *claims ? *claims : json_object();
    json_object_set_new_nocheck(*claims, identity->text, json_string_nocheck(path));
}

static bool fail_as_input(const char *output, const char *input, amble_error *error)
{
    return FAIL(error, "the output %s would write over %s, which this command reads", output, input);
}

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

bool claim_output(const char *path, amble_error *error)
{
    Destination destination;
    // A path that leads nowhere clashes with nothing, and may_write says what is wrong with it.
    if (!destination_find(path, &destination, NULL) || S_ISCHR(destination.status.st_mode))
        return true;
    const char *name = destination.path + path_folder_length(destination.path);
    const Identity identity = identity_of(&destination.status, destination.exists ? "" : name);
    if (claimant(inputs, &identity))
        return fail_as_input(path, claimant(inputs, &identity), error);
    if (claimant(outputs, &identity))
        return FAIL(error, "the outputs %s and %s are one file", claimant(outputs, &identity), path);
    record(&outputs, &identity, path);
    return true;
}

bool claim_input(const char *path, amble_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    const Identity identity = identity_of(&status, "");
    record(&inputs, &identity, path);
    if (claimant(outputs, &identity))
        fail_as_input(claimant(outputs, &identity), path, &breach);
    return claims_hold(error);
}

bool claims_hold(amble_error *error)
{
    return !breach.message[0] || FAIL(error, "%s", breach.message);
}
