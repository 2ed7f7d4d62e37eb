/// The window and its OpenGL context, or as much of them as this machine has.
#ifndef AMBLE_PLAYGROUND_WINDOW_H
#define AMBLE_PLAYGROUND_WINDOW_H

#include "playground/gpu.h"

#include <SDL.h>

typedef struct AppWindow {
    SDL_Window *handle;
    SDL_GLContext context;
    Gpu *gpu;     ///< NULL if there is no OpenGL 3.3; the processor then draws.
    bool is_seen; ///< On a display.
    amble_error why_unseen;
    int width; ///< In pixels.
    int height;
} AppWindow;

/// Never fails: without a display or a graphics driver, frames can still be captured.
void window_open(AppWindow *window, Arena *arena, int width, int height);
void window_close(AppWindow *window);

/// Draws a frame, shows it, and reads the size for the next. The window must be seen.
void window_show(AppWindow *window, const Frame *frame);

bool window_save(const AppWindow *window, const Frame *frame, const char *path, amble_error *error);

#endif
