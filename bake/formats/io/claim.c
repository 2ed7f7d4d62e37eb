#include "formats/io/claim.h"

#include "formats/io/destination.h"
#include "formats/io/paths.h"

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

/// The path by which each file was claimed, keyed by its Identity.
static json_t *inputs;
static json_t *outputs;

static amble_error breach;

/// Tells files apart by device and inode. One that does not exist yet is a name in a folder that does.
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
