/// Rows and queries for the search benchmark, made from a pack with motion matching's own schema.
#ifndef AMBLE_BENCH_CORPUS_H
#define AMBLE_BENCH_CORPUS_H

#include "base/random.h"
#include "core/support/arena.h"
#include "search/features.h"

typedef struct Corpus {
    RigBinding binding;
    const Schema *schema;
    Pose *spare;
    float scales[MAX_COLUMNS];
    float *rows; ///< One for every frame of every clip, whatever its tags.
    int row_count;
    int column_count;
} Corpus;

/// The pack must have a clip and a schema.
Corpus corpus_create(Arena *arena, const amble_pack *pack);

/// As in play: the pose and velocity of some frame, and the path that the mover takes from there when the
/// stick is held, turned or let go.
void corpus_play_query(const Corpus *corpus, Random *random, float *query);

/// Far from every row: the pose of one frame, with the path of another at twice its speed.
void corpus_far_query(const Corpus *corpus, Random *random, float *query);

#endif
