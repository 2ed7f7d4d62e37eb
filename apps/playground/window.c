#include "playground/window.h"

#include <string.h>

static bool create_context(AppWindow *window, amble_error *error)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    window->handle =
        SDL_CreateWindow("Amble playground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, window->width,
                         window->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context)
        return FAIL(error, "there is no OpenGL 3.3 (%s)", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    SDL_GL_GetDrawableSize(window->handle, &window->width, &window->height);
    return true;
}

void window_open(AppWindow *window, Arena *arena, int width, int height)
{
    *window = (AppWindow){.width = width, .height = height};
#ifdef __linux__
    // Wayland's library prints an error of its own when it is tried outside a session.
    if (!SDL_getenv("XDG_RUNTIME_DIR"))
        SDL_SetHint("SDL_VIDEODRIVER", "x11,offscreen");
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        error_write(&window->why_unseen, "there is no display (%s)", SDL_GetError());
        return;
    }
    if (create_context(window, &window->why_unseen))
        window->gpu = gpu_create(arena, &window->why_unseen);
    const char *driver = SDL_GetCurrentVideoDriver();
    const bool has_display = strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
    if (!has_display)
        error_write(&window->why_unseen, "there is no display");
    window->is_seen = has_display && window->gpu;
    if (window->is_seen)
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // Without it there are just no gamepads.
}

void window_close(AppWindow *window)
{
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

void window_show(AppWindow *window, const Frame *frame)
{
    gpu_draw(window->gpu, frame);
    gpu_show(window->gpu);
    SDL_GL_SwapWindow(window->handle);
    SDL_GL_GetDrawableSize(window->handle, &window->width, &window->height);
    window->width = int_max(window->width, 1);
    window->height = int_max(window->height, 1);
}

bool window_save(const AppWindow *window, const Frame *frame, const char *path, amble_error *error)
{
    Arena arena = {0};
    const Image image = image_create(&arena, frame->width, frame->height);
    if (window->gpu) {
        gpu_draw(window->gpu, frame);
        gpu_read(window->gpu, &image);
    } else {
        frame_draw(frame, &image);
    }
    const bool saved = image_write_png(&image, path, error);
    arena_free(&arena);
    return saved;
}
