/// The contact sheet of a run: its path from above, a chart of the feet, and frames of the figure.
#ifndef AMBLE_RUN_SHEET_H
#define AMBLE_RUN_SHEET_H

#include "render/font.h"
#include "run/quality.h"
#include "scenario/simulation.h"

enum {
    DEFAULT_SHEET_FRAMES = 16,
    MAX_SHEET_FRAMES = 64
};

typedef struct SheetFrame {
    int tick;
    BodySnapshot snapshot;
    const char *title;
    const char *caption;
} SheetFrame;

typedef struct Sheet {
    int first_tick;
    int last_tick;
    SheetFrame frames[MAX_SHEET_FRAMES];
    int frame_count;
} Sheet;

/// Spreads frames evenly over the ticks that end from one time to another; no tick is shown twice.
Sheet sheet_plan(const Scenario *scenario, double from, double to, int frame_count);

/// Keeps the last tick's pose if it is one of the frames.
void sheet_add(Sheet *sheet, Arena *arena, const Simulation *simulation);

Image sheet_draw(const Sheet *sheet, Arena *arena, const amble_pack *pack, const Track *track,
                 const Quality *quality);

/// The two overviews. Each fills its image.
void sheet_draw_map(const Sheet *sheet, const Image *image, const Font *font, const Track *track);
void sheet_draw_chart(const Sheet *sheet, const Image *image, const Font *font, const Track *track);

#endif
