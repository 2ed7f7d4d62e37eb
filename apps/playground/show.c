#include "playground/show.h"

enum {
    DEMO_PICTURES = 6,
    FILM_STEP = 3,   ///< Frames for each picture of a film.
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

bool show_demo(Show *show, const char *prefix, amble_error *error)
{
    const double duration = show->playground->simulation->scenario->duration;
    const int frames_between = int_max((int)(duration * FRAME_RATE / DEMO_PICTURES) - 1, 1);
    for (int picture = 1; picture <= DEMO_PICTURES; picture++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s-%d.png", prefix, picture);
        if (!show_play(show, frames_between, error) || !show_save(show, path, error))
            return false;
        puts(path);
    }
    return true;
}

bool show_film(Show *show, int frame_count, const char *prefix, amble_error *error)
{
    bool saved = true;
    show->is_filming = true;
    for (int picture = 1; saved && picture <= frame_count / FILM_STEP; picture++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s-%04d.png", prefix, picture);
        saved = show_play(show, FILM_STEP, error) && show_save(show, path, error);
    }
    show->is_filming = false;
    return saved;
}
