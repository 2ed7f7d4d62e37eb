/// The buffers and images that a file names. A downloaded model must not be able to pull a private file into
/// a pack, so names are held to the model's own folder unless the user says otherwise.
#ifndef AMBLE_FORMATS_COMMON_URI_H
#define AMBLE_FORMATS_COMMON_URI_H

#include "core/scene/scene.h"

typedef enum Lookup {
    LOOKUP_FOUND,
    LOOKUP_MISSING,
    LOOKUP_REFUSED
} Lookup;

/// The files that one model may read, and how many bytes of them it has read.
typedef struct Folder {
    const char *model_path;
    bool allow_outside_files;
    size_t bytes_read;
} Folder;

/// Reads a file by a name that counts from the folder. Either kind of slash parts the name.
Lookup folder_read_file(Arena *arena, Folder *folder, const char *name, Bytes *bytes, amble_error *error);

/// Reads a base64 data URI, or a name with percent escapes. Nothing is fetched from a network.
Lookup folder_read_uri(Arena *arena, Folder *folder, const char *uri, Bytes *bytes, amble_error *error);

#endif
