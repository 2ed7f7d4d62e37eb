/// Text on images, in a typeface of the system's, or in a plain built-in one where none is found.
#ifndef AMBLE_RENDER_FONT_H
#define AMBLE_RENDER_FONT_H

#include "render/image.h"

typedef struct Font Font;

Font *font_create(Arena *arena, int pixel_height);

/// The width of UTF-8 text in pixels. Letters beyond Latin-1 show as question marks.
int font_width(const Font *font, const char *text);

/// Draws one line from the top left of `room`, and ends it with dots if it is too wide.
void font_draw(const Font *font, const Image *image, Rect room, Color color, const char *text);

#endif
