/// A playground in a window: the main loop, screenshots and the demo.
#ifndef AMBLE_PLAYGROUND_SHOW_H
#define AMBLE_PLAYGROUND_SHOW_H

#include "formats/io/paths.h"
#include "playground/hud.h"
#include "playground/window.h"

enum {
    DEMO_PICTURES = 6,
    FILM_STEP = 3, ///< Frames for each picture of a film.
};

typedef struct Show {
    Playground *playground;
    AppWindow window;
    Hud hud;
    bool is_filming;
} Show;

/// Plays by the clock until the player quits. With a frame count above 0, it plays that many frames of 1/60
/// s.
bool show_play(Show *show, int frame_count, amble_error *error);

/// Saves what the playground shows now.
bool show_save(Show *show, const char *path, amble_error *error);

/// Plays the scenario through, saves evenly spaced frames of it, and prints their paths.
bool show_demo(Show *show, PathList pictures, FILE *report, amble_error *error);

/// Plays FILM_STEP frames for each picture, and saves the last of them without the panels.
bool show_film(Show *show, PathList pictures, amble_error *error);

#endif
