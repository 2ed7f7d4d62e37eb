/// A made-up rig and takes that use every part of the pack format. They look like nothing.
#ifndef AMBLE_TESTS_PACK_SAMPLE_H
#define AMBLE_TESTS_PACK_SAMPLE_H

#include "core/pipeline/writer.h"
#include "support/check.h"

enum {
    SAMPLE_LOOP, ///< Both clips last a second, and go round a quarter of a circle.
    SAMPLE_ONCE,
    SAMPLE_TAKES,
    SAMPLE_FRAMES = 11,
    SAMPLE_RADIUS = 2
};

typedef struct Sample {
    Arena arena;
    Rig *rig;
    Take takes[SAMPLE_TAKES];
    Bytes file;
    amble_pack *pack;
} Sample;

Sample sample_make(void);
void sample_free(Sample *sample);

/// The closed form of both clips' root, at any time.
Root sample_root(float time);

#endif
