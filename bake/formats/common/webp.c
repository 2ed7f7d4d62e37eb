#include "formats/common/webp.h"

#include "core/scene/scene.h"
#include "formats/common/read_options.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <webp/decode.h>

enum {
    FORMAT_LOSSY = 1,
    JPEG_QUALITY = 95 ///< Past 90, stb keeps colours at full resolution.
};

bool is_webp(Bytes file)
{
    return WebPGetInfo(file.data, file.size, NULL, NULL);
}

static void write_bytes(void *stream, void *data, int size)
{
    fwrite(data, 1, (size_t)size, stream);
}

static bool encode(Arena *arena, const WebPBitstreamFeatures *image, const uint8_t *pixels, Bytes *file)
{
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    if (!stream)
        return false;
    const bool written =
        image->format == FORMAT_LOSSY && !image->has_alpha
            ? stbi_write_jpg_to_func(write_bytes, stream, image->width, image->height, 4, pixels,
                                     JPEG_QUALITY)
            : stbi_write_png_to_func(write_bytes, stream, image->width, image->height, 4, pixels, 0);
    const bool closed = fclose(stream) == 0;
    *file = (Bytes){arena_copy(arena, data, size, 1), size};
    free(data);
    return written && closed;
}

bool webp_convert(Arena *arena, Bytes file, size_t *pixels_left, Bytes *converted, amble_error *error)
{
    WebPBitstreamFeatures image;
    if (WebPGetFeatures(file.data, file.size, &image) != VP8_STATUS_OK)
        return FAIL(error, "it is a damaged WebP");
    const size_t pixel_count = (size_t)image.width * (size_t)image.height;
    if (pixel_count > *pixels_left)
        return FAIL(error, "with its %d by %d pixels, the WebP textures are past the limit of %d in all",
                    image.width, image.height, MAX_WEBP_PIXELS);
    *pixels_left -= pixel_count;
    uint8_t *pixels = WebPDecodeRGBA(file.data, file.size, NULL, NULL);
    if (!pixels)
        return FAIL(error, "it is a damaged or animated WebP");
    const bool encoded = encode(arena, &image, pixels, converted);
    WebPFree(pixels);
    return encoded || FAIL(error, "there is not enough memory to convert it");
}
