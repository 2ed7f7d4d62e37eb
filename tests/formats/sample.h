/// Small source files to vary, and ways to look at what was read from them.
#ifndef AMBLE_TESTS_FORMATS_SAMPLE_H
#define AMBLE_TESTS_FORMATS_SAMPLE_H

#include "formats/read.h"
#include "support/program.h"

/// These are the fuzzers' seeds too. The glTF's buffers are named by what they hold.
#define SAMPLE_BVH AMBLE_SOURCE "/tests/fuzz/seeds/bvh/arm.bvh"
#define SAMPLE_GLTF AMBLE_SOURCE "/tests/fuzz/seeds/gltf/flag.gltf"

/// A copy with every `old` replaced. There must be at least one.
const char *replaced(Arena *arena, const char *text, const char *old, const char *with);

/// These read the text as a file of that name in the scratch folder, and end the test at the wrong outcome.
Scene must_read(Arena *arena, const char *name, const char *text);
const char *must_refuse(Arena *arena, const char *name, const char *text);

Scene must_read_file(Arena *arena, const char *path);

/// World positions at a time of an animation, or in the zero pose if its index is -1.
Vec3 node_position(Arena *arena, const Scene *scene, int animation, float time, const char *name);
Vec3 *corner_positions(Arena *arena, const Scene *scene, int animation, float time); ///< One for each index.

#endif
