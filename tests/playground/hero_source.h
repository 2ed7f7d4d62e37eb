/// A source that bakes in a moment, with --no-starter-clips: the mannequin in one colour, and an idle.
#ifndef AMBLE_TESTS_PLAYGROUND_HERO_SOURCE_H
#define AMBLE_TESTS_PLAYGROUND_HERO_SOURCE_H

#include "support/program.h"

/// Writes a GLB in the scratch folder. The colour is linear.
void write_hero(Arena *arena, const char *name, Vec3 color, bool has_tail);

#endif
