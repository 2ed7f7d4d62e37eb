/// A user's own level: every triangle of a glTF file, standing still.
#ifndef AMBLE_PLAYGROUND_LEVEL_H
#define AMBLE_PLAYGROUND_LEVEL_H

#include "formats/read.h"
#include "render/model.h"

#include <amble/amble.h>
#include <amble/world.h>

typedef struct Level {
    const char *path;
    Model model; ///< In the world's frame.
    float bottom;
    bool names_start; ///< It has a node called "start".
    amble_placement start;
} Level;

bool level_read(Arena *arena, const char *path, const ReadOptions *options, Level *level, amble_error *error);

/// Such a level takes the place of the endless floor. Any other stands on it.
static inline bool level_goes_below_floor(const Level *level)
{
    return level->bottom < -0.01f;
}

/// Adds the triangles and builds the world again. Returns NULL on failure.
const amble_collision *level_make_solid(const Level *level, amble_world *world, amble_error *error);

/// The level's "start" node; or else the ground at the origin, or the middle of its largest level triangle.
amble_placement level_start(const Level *level, const amble_collision *collision);

#endif
