/// Panels of text over the view. Sizes are pixels at a scale of 1.
#ifndef AMBLE_PLAYGROUND_CARD_H
#define AMBLE_PLAYGROUND_CARD_H

#include "playground/frame.h"
#include "render/font.h"

enum {
    MARGIN = 12,
    PADDING = 12,
    ROW = 19,
    GROUP_GAP = 7,
};

enum {
    COLOR_PANEL = 0x141a24,
    COLOR_TEXT = 0xf2f4f7,
    COLOR_DIM = 0xa7b1c0,
    COLOR_KEY = 0x3b4555,
    COLOR_ACCENT = 0xffb454,
};

/// The fonts. `Hud hud = {0};` is ready for use. Free its arena afterward.
typedef struct Hud {
    Arena arena;
    float scale; ///< That the fonts were made for.
    const Font *text;
    const Font *heading;
} Hud;

void hud_set_scale(Hud *hud, float scale);

/// In the frame's pixels.
Rect hud_scaled(const Hud *hud, int x, int y, int width, int height);

/// An empty panel, at a rectangle in the frame's pixels.
Image hud_add_panel(const Hud *hud, Frame *frame, Rect rect);

/// A panel that is being written, from the top down.
typedef struct Card {
    const Hud *hud;
    Image image;
    int y;
} Card;

/// A negative x or y is measured from the right or the bottom. The height leaves out the padding.
Card card_add(const Hud *hud, Frame *frame, int x, int y, int width, int height);

/// These three draw in the present row. A cell's text is cut to its width.
void card_text(const Card *card, const Font *font, int indent, Color color, const char *text);
void card_cell(const Card *card, int indent, int width, Color color, const char *text);
void card_bar(const Card *card, float indent, float width, Color color);

/// Writes a row, and goes on to the next.
void card_row(Card *card, Color color, const char *text);

#endif
