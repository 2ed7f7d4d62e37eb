/// Squares of each kind of material before a blue wall, for checking that a renderer draws them as glTF says.
#ifndef AMBLE_TESTS_RENDER_SWATCHES_H
#define AMBLE_TESTS_RENDER_SWATCHES_H

#include "playground/frame.h"

Frame swatches_frame(Arena *arena);

/// The picture must be of that frame.
void check_swatches(const Image *picture);

#endif
