#include "render/font.h"

#include "base/memory.h"

#include <stb_truetype.h>

// This header defines static functions that we do not call, and converts freely between number types.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wconversion"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

enum {
    GLYPH_COUNT = 256,
    MAX_FONT_BYTES = 32 << 20,
    PLAIN_HEIGHT = 12, ///< Pixels in a line of the built-in typeface.
};

static const char *const TYPEFACES[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Arial.ttf",
};

typedef struct Glyph {
    Rect box; ///< From the pen, at the top of the line.
    float advance;
    uint8_t *cover;
} Glyph;

struct Font {
    Glyph glyphs[GLYPH_COUNT];
};

static Glyph outline_glyph(Arena *arena, const stbtt_fontinfo *face, int letter, int pixel_height)
{
    const float scale = stbtt_ScaleForPixelHeight(face, (float)pixel_height);
    int ascent, advance, left, top, right, bottom;
    stbtt_GetFontVMetrics(face, &ascent, NULL, NULL);
    stbtt_GetCodepointHMetrics(face, letter, &advance, NULL);
    stbtt_GetCodepointBitmapBox(face, letter, scale, scale, &left, &top, &right, &bottom);
    const Rect box = {left, top + (int)(scale * (float)ascent + 0.5f), right - left, bottom - top};
    uint8_t *cover = ARENA_ARRAY(arena, uint8_t, box.width * box.height);
    stbtt_MakeCodepointBitmap(face, cover, box.width, box.height, box.width, scale, scale, letter);
    return (Glyph){box, scale * (float)advance, cover};
}

static Glyph plain_glyph(Arena *arena, int letter, int pixel_height)
{
    char text[] = {(char)(letter <= '~' ? letter : '?'), 0};
    float quads[64][4][4]; // Each corner is x, y, z and a colour.
    const int quad_count = stb_easy_font_print(0, 0, text, NULL, quads, sizeof quads);
    const int zoom = int_max(pixel_height / PLAIN_HEIGHT, 1);
    const int side = zoom * PLAIN_HEIGHT;
    uint8_t *cover = ARENA_ARRAY(arena, uint8_t, side * side);
    for (int i = 0; i < quad_count; i++)
        for (int y = zoom * (int)quads[i][0][1]; y < int_min(zoom * (int)quads[i][2][1], side); y++)
            for (int x = zoom * (int)quads[i][0][0]; x < int_min(zoom * (int)quads[i][2][0], side); x++)
                cover[y * side + x] = 255;
    return (Glyph){{0, zoom, side, side}, (float)(zoom * stb_easy_font_width(text)), cover};
}

static bool find_typeface(Arena *arena, stbtt_fontinfo *face)
{
    Bytes file;
    for (int i = 0; i < COUNT_OF(TYPEFACES); i++)
        if (file_read(arena, TYPEFACES[i], MAX_FONT_BYTES, &file, NULL) && stbtt_InitFont(face, file.data, 0))
            return true;
    return false;
}

Font *font_create(Arena *arena, int pixel_height)
{
    Font *font = ARENA_ARRAY(arena, Font, 1);
    stbtt_fontinfo face;
    const bool found = find_typeface(arena, &face);
    for (int letter = ' '; letter < GLYPH_COUNT; letter++)
        font->glyphs[letter] = found ? outline_glyph(arena, &face, letter, pixel_height)
                                     : plain_glyph(arena, letter, pixel_height);
    return font;
}

/// The glyph of the first letter of UTF-8 text, which it moves past.
static const Glyph *next_glyph(const Font *font, const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    int length = 1;
    while ((bytes[length] & 0xc0) == 0x80)
        length++;
    *text += length;
    if (length == 2 && (bytes[0] & 0xfe) == 0xc2)
        return &font->glyphs[(bytes[0] & 3) << 6 | (bytes[1] & 0x3f)];
    return &font->glyphs[bytes[0] < 0x80 ? bytes[0] : '?'];
}

int font_width(const Font *font, const char *text)
{
    float width = 0;
    while (*text)
        width += next_glyph(font, &text)->advance;
    return (int)ceilf(width);
}

/// Draws glyphs for as long as they end before `limit`, and returns where the pen stops.
static float draw_glyphs(const Font *font, const Image *image, Spot pen, float limit, Color color,
                         const char *text)
{
    while (*text) {
        const Glyph *glyph = next_glyph(font, &text);
        if (pen.x + glyph->advance > limit)
            break;
        const Rect box = glyph->box;
        for (int y = 0; y < box.height; y++)
            for (int x = 0; x < box.width; x++)
                image_blend(image, (int)(pen.x + 0.5f) + box.x + x, (int)pen.y + box.y + y, color,
                            (float)glyph->cover[y * box.width + x] / 255);
        pen.x += glyph->advance;
    }
    return pen.x;
}

void font_draw(const Font *font, const Image *image, Rect room, Color color, const char *text)
{
    const char *ending = font_width(font, text) > room.width ? "..." : "";
    const float limit = *ending ? (float)(room.x + room.width - font_width(font, ending)) : INFINITY;
    Spot pen = {(float)room.x, (float)room.y};
    pen.x = draw_glyphs(font, image, pen, limit, color, text);
    draw_glyphs(font, image, pen, INFINITY, color, ending);
}
