#include "formats/fbx/assimp.h"

#include <assimp/postprocess.h>
#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_IMPORT_SECONDS = 120
};

static const struct aiScene *import(Bytes file)
{
    return aiImportFileFromMemory((const char *)file.data, (unsigned)file.size, aiProcess_Triangulate, "fbx");
}

/// Assimp can crash on a malformed mesh, so a child process goes first.
static bool import_would_crash(Bytes file)
{
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_IMPORT_SECONDS, MAX_IMPORT_SECONDS});
        close(STDERR_FILENO);
        import(file);
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status != 0;
}

const struct aiScene *assimp_import_fbx(Bytes file, amble_error *error)
{
    if (import_would_crash(file)) {
        error_write(error, "assimp crashes on its meshes, or needs over %d s; export it again",
                    MAX_IMPORT_SECONDS);
        return NULL;
    }
    const struct aiScene *scene = import(file);
    if (!scene)
        error_write(error, "its meshes cannot be read; export it again (assimp says: %.300s)",
                    aiGetErrorString());
    return scene;
}
