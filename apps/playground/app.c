#include "playground/app.h"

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
static Frame compose(PlaygroundApp *app)
{
    Frame frame = {.width = app->window.width,
                   .height = app->window.height,
                   .scale = scale_for(&app->window),
                   .model_version = app->playground->reload_count};
    playground_compose(app->playground, &frame);
    if (!app->is_filming)
        hud_compose(&app->hud, app->playground, &frame);
    return frame;
}

bool app_play(PlaygroundApp *app, int frame_count, amble_error *error)
{
    Controls *controls = &app->playground->controls;
    Uint64 last = SDL_GetPerformanceCounter();
    for (int64_t count = 0; (frame_count == 0 || count < frame_count) && !controls->pressed[ACTION_QUIT];
         count++) {
        const Uint64 now = SDL_GetPerformanceCounter();
        const float passed = (float)(now - last) / (float)SDL_GetPerformanceFrequency();
        const float seconds = frame_count > 0 ? 1.0f / FRAME_RATE : minimum(passed, LONGEST_FRAME);
        last = now;
        controls_poll(controls, seconds);
        const float scale = scale_for(&app->window);
        app->playground->screen = (Spot){(float)app->window.width / scale, (float)app->window.height / scale};
        if (!playground_update(app->playground, seconds, error))
            return false;
        if (app->window.is_seen) {
            Frame frame = compose(app);
            window_show(&app->window, &frame);
            arena_free(&frame.arena);
        }
    }
    return true;
}

bool app_save(PlaygroundApp *app, const char *path, amble_error *error)
{
    Frame frame = compose(app);
    const bool saved = window_save(&app->window, &frame, path, error);
    arena_free(&frame.arena);
    return saved;
}

/// Saves each picture after that many more frames, until the player quits. The report may be NULL.
static bool show_pictures(PlaygroundApp *app, PathList pictures, int frames_between, FILE *report,
                          amble_error *error)
{
    for (int i = 0; i < pictures.count && !app->playground->controls.pressed[ACTION_QUIT]; i++) {
        if (!app_play(app, frames_between, error) || !app_save(app, pictures.paths[i], error))
            return false;
        if (report)
            fprintf(report, "%s\n", pictures.paths[i]);
    }
    return true;
}

bool app_demo(PlaygroundApp *app, PathList pictures, FILE *report, amble_error *error)
{
    const double duration = app->playground->simulation->scenario->duration;
    return show_pictures(app, pictures, int_max((int)(duration * FRAME_RATE / pictures.count) - 1, 1), report,
                         error);
}

bool app_film(PlaygroundApp *app, PathList pictures, amble_error *error)
{
    app->is_filming = true;
    const bool saved = show_pictures(app, pictures, FILM_STEP, NULL, error);
    app->is_filming = false;
    return saved;
}
