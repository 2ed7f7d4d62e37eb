#include "render/image.h"

#include "formats/io/output.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <limits.h>
#include <string.h>

static float channel_to_linear(uint32_t byte)
{
    const float value = (float)(byte & 0xff) / 255;
    return value < 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static uint32_t channel_from_linear(float linear)
{
    const float light = clamp(linear, 0, 1);
    const float value = light < 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
    return (uint32_t)(255 * value + 0.5f);
}

Vec3 color_to_linear(Color color)
{
    return vec3(channel_to_linear(color >> 16), channel_to_linear(color >> 8), channel_to_linear(color));
}

Color color_from_linear(Vec3 linear)
{
    return channel_from_linear(linear.x) << 16 | channel_from_linear(linear.y) << 8 |
           channel_from_linear(linear.z);
}

Image image_create(Arena *arena, int width, int height)
{
    return (Image){width, height, arena_allocate(arena, (size_t)width * (size_t)height, 4)};
}

static uint8_t *pixel_at(const Image *image, int x, int y)
{
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

Color image_color(const Image *image, int x, int y)
{
    const uint8_t *pixel = pixel_at(image, x, y);
    return (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

void image_blend(const Image *image, int x, int y, Color color, float opacity)
{
    if (x < 0 || y < 0 || x >= image->width || y >= image->height || !(opacity > 0))
        return;
    const uint32_t alpha = (uint32_t)(256 * minimum(opacity, 1));
    const uint32_t paint[4] = {color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff, 0xff};
    uint8_t *pixel = pixel_at(image, x, y);
    for (int i = 0; i < 4; i++)
        pixel[i] = (uint8_t)((paint[i] * alpha + pixel[i] * (256 - alpha) + 128) >> 8);
}

/// How far a pixel's centre lies within the rounded end of a span.
static float corner_depth(int at, int size, float radius)
{
    return maximum(radius - ((float)int_min(at, size - 1 - at) + 0.5f), 0);
}

void image_fill(const Image *image, Rect rect, float corner_radius, Color color, float opacity)
{
    for (int y = 0; y < rect.height; y++) {
        const float down = corner_depth(y, rect.height, corner_radius);
        for (int x = 0; x < rect.width; x++) {
            const float across = corner_depth(x, rect.width, corner_radius);
            const float cover = down * across > 0 ? corner_radius + 0.5f - hypotf(across, down) : 1;
            image_blend(image, rect.x + x, rect.y + y, color, opacity * minimum(cover, 1));
        }
    }
}

void image_stroke(const Image *image, Spot from, Spot to, float width, Color color)
{
    const float reach = width / 2 + 0.5f;
    const int left = (int)clamp(minimum(from.x, to.x) - reach, 0, (float)image->width);
    const int right = (int)clamp(maximum(from.x, to.x) + reach + 1, 0, (float)image->width);
    const int top = (int)clamp(minimum(from.y, to.y) - reach, 0, (float)image->height);
    const int bottom = (int)clamp(maximum(from.y, to.y) + reach + 1, 0, (float)image->height);
    const Vec3 along = {to.x - from.x, to.y - from.y, 0};
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const Vec3 offset = {(float)x + 0.5f - from.x, (float)y + 0.5f - from.y, 0};
            const float alpha = clamp(vec3_dot(offset, along) / vec3_dot(along, along), 0, 1);
            image_blend(image, x, y, color, reach - vec3_distance(offset, vec3_scale(along, alpha)));
        }
    }
}

void image_paste(const Image *image, const Image *source, int x, int y)
{
    for (int row = 0; row < source->height; row++)
        memcpy(pixel_at(image, x, y + row), pixel_at(source, 0, row), 4 * (size_t)source->width);
}

void image_overlay(const Image *image, const Image *source, int x, int y)
{
    for (int row = int_max(-y, 0); row < int_min(source->height, image->height - y); row++) {
        for (int column = int_max(-x, 0); column < int_min(source->width, image->width - x); column++) {
            const uint8_t *over = pixel_at(source, column, row);
            uint8_t *under = pixel_at(image, x + column, y + row);
            for (int i = 0; i < 4; i++)
                under[i] = (uint8_t)(over[i] + under[i] * (255 - over[3]) / 255);
        }
    }
}

bool image_decode(Arena *arena, Bytes file, Image *image, amble_error *error)
{
    // stb reads several other formats, which no glTF may hold.
    const bool known = file.size > 4 && file.size <= INT_MAX &&
                       (memcmp(file.data, "\x89PNG", 4) == 0 || memcmp(file.data, "\xff\xd8", 2) == 0);
    int width = 0;
    int height = 0;
    if (!known || !stbi_info_from_memory(file.data, (int)file.size, &width, &height, NULL))
        return FAIL(error, "is not a PNG or JPEG image");
    if (width > MAX_TEXTURE_SIZE || height > MAX_TEXTURE_SIZE)
        return FAIL(error, "is %d by %d pixels, over the limit of %d", width, height, MAX_TEXTURE_SIZE);
    uint8_t *pixels = stbi_load_from_memory(file.data, (int)file.size, &width, &height, NULL, 4);
    if (!pixels)
        return FAIL(error, "is a damaged image (%s)", stbi_failure_reason());
    *image = (Image){width, height, arena_copy(arena, pixels, (size_t)width * (size_t)height, 4)};
    stbi_image_free(pixels);
    return true;
}

enum {
    PNG_HEADER_SIZE = 33, ///< The signature and the IHDR chunk.
    EMPTY_CHUNK_SIZE = 12
};

/// An empty chunk, with its CRC. The letter cases of its name tell an editor to drop it from a changed image.
static const char MARK[EMPTY_CHUNK_SIZE + 1] = "\0\0\0\0amBL\x5f\xf4\x37\x35";

/// The encoder gives the whole file at once.
static void write_marked(void *stream, void *file, int size)
{
    fwrite(file, 1, PNG_HEADER_SIZE, stream);
    fwrite(MARK, 1, EMPTY_CHUNK_SIZE, stream);
    fwrite((const char *)file + PNG_HEADER_SIZE, 1, (size_t)size - PNG_HEADER_SIZE, stream);
}

PngOrigin image_png_origin(Bytes file)
{
    if (file.size < PNG_HEADER_SIZE + 2 * EMPTY_CHUNK_SIZE || !bytes_start_with(file, "\x89PNG"))
        return PNG_FOREIGN;
    const unsigned char *chunk = file.data + PNG_HEADER_SIZE;
    if (memcmp(chunk, MARK, EMPTY_CHUNK_SIZE) == 0)
        return PNG_MARKED;
    // The encoder writes one chunk of pixels, with its own zlib header, and then the end.
    const size_t length = (size_t)chunk[0] << 24 | (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
    const bool is_alone = length == file.size - PNG_HEADER_SIZE - 2 * EMPTY_CHUNK_SIZE;
    return is_alone && memcmp(chunk + 4, "IDAT\x78\x5e", 6) == 0 ? PNG_UNMARKED : PNG_FOREIGN;
}

void image_print_png(const Image *image, FILE *stream)
{
    stbi_write_png_to_func(write_marked, stream, image->width, image->height, 4, image->pixels, 0);
}

bool image_write_png(const Image *image, const char *path, amble_error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    image_print_png(image, output.stream);
    return output_commit(&output, error);
}
