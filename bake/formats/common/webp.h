/// Turning WebP textures into the PNG and JPEG files that packs hold.
#ifndef AMBLE_FORMATS_COMMON_WEBP_H
#define AMBLE_FORMATS_COMMON_WEBP_H

#include "base/error.h"
#include "core/support/arena.h"
#include "core/support/bytes.h"

bool is_webp(Bytes file);

/// Gives a JPEG for a lossy, opaque image, and a PNG for any other. Its pixels are taken from `pixels_left`.
/// The error is a clause about the image, such as "it is damaged".
bool webp_convert(Arena *arena, Bytes file, size_t *pixels_left, Bytes *converted, amble_error *error);

#endif
