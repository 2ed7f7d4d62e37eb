/// The contact sheet of a bake: a row for each of the user's clips, with what became of it.
#ifndef AMBLE_CLI_BAKE_SHEET_H
#define AMBLE_CLI_BAKE_SHEET_H

#include "core/pipeline/bake.h"

enum {
    CLIP_ROW_HEIGHT = 180,
    MAX_CLIP_ROWS = 500 ///< Further clips are left off.
};

bool bake_sheet_write(Arena *arena, const Baked *baked, const char *path, amble_error *error);

#endif
