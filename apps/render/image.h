/// Images in memory, flat drawing on them, and PNG files.
#ifndef AMBLE_RENDER_IMAGE_H
#define AMBLE_RENDER_IMAGE_H

#include "formats/io/file.h"
#include "math/vector.h"

/// 0xRRGGBB, in sRGB.
typedef uint32_t Color;

/// sRGB bytes with alpha, row by row from the top. Drawing leaves the colours multiplied by their alpha.
typedef struct Image {
    int width;
    int height;
    uint8_t *pixels;
} Image;

typedef struct Rect {
    int x, y, width, height;
} Rect;

/// A position on an image, in pixels. The first pixel's centre is (0.5, 0.5).
typedef struct Spot {
    float x, y;
} Spot;

enum {
    MAX_TEXTURE_SIZE = 8192 ///< Pixels along either side.
};

Vec3 color_to_linear(Color color);
Color color_from_linear(Vec3 linear);

/// Starts transparent.
Image image_create(Arena *arena, int width, int height);
Color image_color(const Image *image, int x, int y);

/// These three leave out whatever falls outside the image.
void image_blend(const Image *image, int x, int y, Color color, float opacity);
void image_fill(const Image *image, Rect rect, float corner_radius, Color color, float opacity);
void image_stroke(const Image *image, Spot from, Spot to, float width, Color color);

/// Copies all of `source`, which must fit, with its top left corner at (x, y).
void image_paste(const Image *image, const Image *source, int x, int y);

/// Lays `source`, which may reach outside, over the image.
void image_overlay(const Image *image, const Image *source, int x, int y);

/// Reads a PNG or JPEG file from memory.
bool image_decode(Arena *arena, Bytes file, Image *image, amble_error *error);
void image_print_png(const Image *image, FILE *stream);
bool image_write_png(const Image *image, const char *path, amble_error *error);

typedef enum PngOrigin {
    PNG_FOREIGN,
    PNG_UNMARKED, ///< From the same encoder as those two use, in release 1.0 or in another program.
    PNG_MARKED,   ///< From those two.
} PngOrigin;

PngOrigin image_png_origin(Bytes file);

#endif
