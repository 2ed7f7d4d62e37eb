/// A playground in a window: the main loop, screenshots and the demo.
#ifndef AMBLE_PLAYGROUND_APP_H
#define AMBLE_PLAYGROUND_APP_H

#include "formats/io/paths.h"
#include "playground/hud.h"
#include "playground/window.h"

enum {
    DEMO_PICTURES = 6,
    FILM_STEP = 3, ///< Frames for each picture of a film.
};

typedef struct PlaygroundApp {
    Playground *playground;
    AppWindow window;
    Hud hud;
    bool is_filming;
} PlaygroundApp;

/// Plays by the clock until the player quits. With a frame count above 0, it plays that many frames of 1/60
/// s.
bool app_play(PlaygroundApp *app, int frame_count, amble_error *error);

/// Saves what the playground shows now.
bool app_save(PlaygroundApp *app, const char *path, amble_error *error);

/// Plays the scenario through, saves evenly spaced frames of it, and prints their paths.
bool app_demo(PlaygroundApp *app, PathList pictures, FILE *report, amble_error *error);

/// Plays FILM_STEP frames for each picture, and saves the last of them without the panels.
bool app_film(PlaygroundApp *app, PathList pictures, amble_error *error);

#endif
