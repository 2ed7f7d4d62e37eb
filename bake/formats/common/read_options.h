/// The options that every reader of a scene takes, and the limits on the files that it accepts.
#ifndef AMBLE_FORMATS_COMMON_READ_OPTIONS_H
#define AMBLE_FORMATS_COMMON_READ_OPTIONS_H

#include <stdbool.h>

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_DECOMPRESSED_BYTES = 1 << 29, ///< From all of a file's meshopt and Draco data.
    MAX_WEBP_PIXELS = 1 << 27         ///< In all of a file's WebP textures: eight of 4096 by 4096.
};

typedef struct ReadOptions {
    bool allow_outside_files; ///< Lets a file name buffers and images outside its own folder.
    bool skip_mesh;           ///< For a file that is wanted only for its motion.
} ReadOptions;

#endif
