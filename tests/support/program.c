#include "support/program.h"

#include "formats/io/file.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// Criterion gives each test a process of its own.
static char folder[1024];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(Arena *arena, const char *name)
{
    if (!folder[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/amble-test-XXXXXX", temporary ? temporary : "/tmp");
        CHECK(mkdtemp(folder) != NULL);
        atexit(remove_folder);
    }
    return arena_format(arena, "%s/%s", folder, name);
}

const char *scratch_file(Arena *arena, const char *name, const char *text)
{
    const char *path = scratch_path(arena, name);
    CHECK(file_write(path, (Bytes){(const unsigned char *)text, strlen(text)}, NULL));
    return path;
}

Bytes read_whole(Arena *arena, const char *path)
{
    Bytes bytes = {0};
    amble_error error;
    if (!file_read(arena, path, SIZE_MAX, &bytes, &error))
        cr_assert_fail("%s", error.message);
    return bytes;
}

amble_pack *starter_pack_load(void)
{
    amble_error error;
    amble_pack *pack = amble_pack_load(AMBLE_STARTER_PACK, NULL, &error);
    if (!pack)
        cr_assert_fail("%s", error.message);
    return pack;
}

Outcome run_program(Arena *arena, const char *const *arguments)
{
    const char *output = scratch_path(arena, ".output");
    const char *messages = scratch_path(arena, ".messages");
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        if (freopen(output, "w", stdout) && freopen(messages, "w", stderr) && chdir(folder) == 0)
            execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     file_text(arena, output), file_text(arena, messages)};
}

const char *file_text(Arena *arena, const char *path)
{
    return (const char *)read_whole(arena, path).data;
}

const char *scratch_json(Arena *arena, const char *name, const char *text)
{
    char *json = arena_format(arena, "%s", text);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return scratch_file(arena, name, json);
}

Outcome succeeded(Outcome outcome)
{
    cr_assert_eq(outcome.status, 0, "%s", outcome.messages);
    return outcome;
}

double number_after(const char *report, const char *label)
{
    CHECK_CONTAINS(report, label);
    return strtod(strstr(report, label) + strlen(label), NULL);
}
