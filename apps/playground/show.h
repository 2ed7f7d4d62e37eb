/// A playground in a window: the main loop, screenshots and the demo.
#ifndef AMBLE_PLAYGROUND_SHOW_H
#define AMBLE_PLAYGROUND_SHOW_H

#include "playground/hud.h"
#include "playground/window.h"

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

/// Plays the scenario through, and saves a few frames of it as PREFIX-1.png and so on.
bool show_demo(Show *show, const char *prefix, amble_error *error);

/// Plays that many frames, and saves every third, without the panels, as PREFIX-0001.png and so on.
bool show_film(Show *show, int frame_count, const char *prefix, amble_error *error);

#endif
