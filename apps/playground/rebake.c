#include "playground/rebake.h"

#include "base/memory.h"
#include "core/support/bytes.h"
#include "formats/io/input_list.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration)

/// What the baker writes, each to a file with no name. Its descriptor there is one more than this.
enum {
    PACK_OUTPUT,
    MESSAGE_OUTPUT,
    INPUT_LIST_OUTPUT,
    OUTPUT_COUNT
};

void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = NAP_MILLISECONDS * 1000000L}, NULL);
}

static bool start(const BakeCommand *command, FILE *const *outputs, Arena *arena, pid_t *child,
                  amble_error *error)
{
    const char *const first[] = {command->program, "bake", "-o", "/dev/fd/1", "--list-inputs", "/dev/fd/3"};
    const char **words = ARENA_ARRAY(arena, const char *, COUNT_OF(first) + command->arguments.count + 1);
    memcpy((void *)words, (const void *)first, sizeof first);
    for (int i = 0; i < command->arguments.count; i++)
        words[COUNT_OF(first) + i] = command->arguments.paths[i];
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (!failure) {
        for (int i = 0; i < OUTPUT_COUNT && !failure; i++)
            failure = posix_spawn_file_actions_adddup2(&actions, fileno(outputs[i]), i + 1);
        if (!failure)
            failure = posix_spawnp(child, command->program, &actions, NULL, (char *const *)words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return !failure || FAIL(error, "%s cannot be run: %s", command->program, strerror(failure));
}

/// Gives the status as waitpid does.
static int await(pid_t child, const atomic_bool *is_cancelled)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (*is_cancelled)
            kill(child, SIGKILL);
        nap();
    }
    return status;
}

/// A zero follows the bytes. If they cannot be read, there are none.
static Bytes contents(Arena *arena, FILE *output)
{
    struct stat status;
    const size_t size = fstat(fileno(output), &status) == 0 ? (size_t)status.st_size : 0;
    unsigned char *data = arena_allocate(arena, size + 1, 1);
    rewind(output);
    return (Bytes){data, fread(data, 1, size, output)};
}

/// Logs the baker's notes, and takes its error.
static void read_messages(char *text, FILE *log, amble_error *error)
{
    static const char PREFIX[] = "amble: ";
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, PREFIX, strlen(PREFIX)) == 0)
            error_write(error, "%s", line + strlen(PREFIX));
        else if (log && !strstr(line, "/dev/fd/"))
            fprintf(log, "%s\n", line);
    }
}

static amble_pack *finish(const BakeCommand *command, FILE *const *outputs, int status, Arena *arena,
                          PathList *inputs, amble_error *error)
{
    input_list_parse(arena, (char *)contents(arena, outputs[INPUT_LIST_OUTPUT]).data, inputs);
    if (WIFSIGNALED(status))
        error_write(error, "the bake was ended by signal %d", WTERMSIG(status));
    else if (status != 0)
        error_write(error, "the bake failed with status %d", WEXITSTATUS(status));
    read_messages((char *)contents(arena, outputs[MESSAGE_OUTPUT]).data, command->log, error);
    if (status != 0)
        return NULL;
    const Bytes pack = contents(arena, outputs[PACK_OUTPUT]);
    return amble_pack_read(pack.data, pack.size, "the baked pack", NULL, error);
}

amble_pack *rebake(const BakeCommand *command, const atomic_bool *is_cancelled, Arena *arena,
                   PathList *inputs, amble_error *error)
{
    FILE *outputs[OUTPUT_COUNT] = {0};
    bool is_ready = true;
    for (int i = 0; i < OUTPUT_COUNT && is_ready; i++) {
        outputs[i] = tmpfile();
        is_ready = outputs[i] || FAIL(error, "a temporary file cannot be made: %s", strerror(errno));
    }
    pid_t child;
    amble_pack *pack = is_ready && start(command, outputs, arena, &child, error)
                           ? finish(command, outputs, await(child, is_cancelled), arena, inputs, error)
                           : NULL;
    for (int i = 0; i < OUTPUT_COUNT && outputs[i]; i++)
        fclose(outputs[i]);
    return pack;
}
