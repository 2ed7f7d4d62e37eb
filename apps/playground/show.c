#include "playground/show.h"

enum {
    FRAME_RATE = 60, ///< When frames are counted, not timed.
};

static const float LONGEST_FRAME = 0.25f; ///< After a longer stall, the rest is dropped.

/// In steps, so that dragging the window's edge does not remake the fonts in every frame.
static float scale_for(const AppWindow *window)
{
    return maximum(roundf(8 * minimum((float)window->width / 1280, (float)window->height / 720)) / 8, 0.75f);
}

/// Free the frame's arena afterward.
static Frame compose(Show *show)
{
    Frame frame = {
        .width = show->window.width, .height = show->window.height, .scale = scale_for(&show->window)};
    playground_compose(show->playground, &frame);
    if (!show->is_filming)
        hud_compose(&show->hud, show->playground, &frame);
    return frame;
}

bool show_play(Show *show, int frame_count, amble_error *error)
{
    Controls *controls = &show->playground->controls;
    Uint64 last = SDL_GetPerformanceCounter();
    for (int64_t count = 0; (frame_count == 0 || count < frame_count) && !controls->pressed[ACTION_QUIT];
         count++) {
        const Uint64 now = SDL_GetPerformanceCounter();
        const float passed = (float)(now - last) / (float)SDL_GetPerformanceFrequency();
        const float seconds = frame_count > 0 ? 1.0f / FRAME_RATE : minimum(passed, LONGEST_FRAME);
        last = now;
        controls_poll(controls, seconds);
        const float scale = scale_for(&show->window);
        show->playground->screen =
            (Spot){(float)show->window.width / scale, (float)show->window.height / scale};
        if (!playground_update(show->playground, seconds, error))
            return false;
        if (show->window.is_seen) {
            Frame frame = compose(show);
            window_show(&show->window, &frame);
            arena_free(&frame.arena);
        }
    }
    return true;
}

bool show_save(Show *show, const char *path, amble_error *error)
{
    Frame frame = compose(show);
    const bool saved = window_save(&show->window, &frame, path, error);
    arena_free(&frame.arena);
    return saved;
}

/// Saves each picture after that many more frames, until the player quits. The report may be NULL.
static bool show_pictures(Show *show, PathList pictures, int frames_between, FILE *report, amble_error *error)
{
    for (int i = 0; i < pictures.count && !show->playground->controls.pressed[ACTION_QUIT]; i++) {
        if (!show_play(show, frames_between, error) || !show_save(show, pictures.paths[i], error))
            return false;
        if (report)
            fprintf(report, "%s\n", pictures.paths[i]);
    }
    return true;
}

bool show_demo(Show *show, PathList pictures, FILE *report, amble_error *error)
{
    const double duration = show->playground->simulation->scenario->duration;
    return show_pictures(show, pictures, int_max((int)(duration * FRAME_RATE / pictures.count) - 1, 1),
                         report, error);
}

bool show_film(Show *show, PathList pictures, amble_error *error)
{
    show->is_filming = true;
    const bool saved = show_pictures(show, pictures, FILM_STEP, NULL, error);
    show->is_filming = false;
    return saved;
}
