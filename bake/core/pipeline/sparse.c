#include "core/pipeline/sparse.h"

#include "base/memory.h"
#include "search/database.h"
#include "search/index_tree.h"

static const float KEPT_FRACTION = 0.23f;

enum {
    SHORTEST_PIECE =
        2, ///< Frames. A small database is cut finer, so that each of its clips can keep a piece.
    LONGEST_PIECE = 15,
    WANTED_PIECES = 200,
    SAMPLES = 2 ///< How many frames of a piece are compared with other pieces'.
};

/// Which searches may enter a frame of the pack. There is one for each frame, in the order of the pack's
/// roots.
typedef enum FrameUse {
    FRAME_UNSEARCHED,
    FRAME_DENSE,
    FRAME_SPARSE
} FrameUse;

typedef struct Piece {
    Range frames;
    float rows[SAMPLES][MAX_COLUMNS];
    float gaps[SAMPLES]; ///< For each sample, the squared feature distance to the nearest kept piece.
    bool kept;
} Piece;

typedef struct Pieces {
    Piece *list;
    int count;
    int columns;
} Pieces;

static Pieces cut_pieces(Arena *arena, const amble_pack *pack, const Database *database)
{
    const int length = int_clamp(database->row_count / WANTED_PIECES, SHORTEST_PIECE, LONGEST_PIECE);
    Pieces pieces = {.columns = database->index->column_count};
    for (const FrameRange *range = database->ranges; range < database->ranges + database->range_count;
         range++) {
        const int first_frame = (int)pack->clips[range->clip].first_root + range->first_frame;
        for (int start = 0; start < (int)range->rows.count; start += length) {
            const int count = int_min(length, (int)range->rows.count - start);
            Piece *piece = ARENA_PUSH(arena, pieces.list, pieces.count);
            piece->frames = (Range){(uint32_t)(first_frame + start), (uint32_t)count};
            for (int i = 0; i < SAMPLES; i++) {
                const int row = (int)range->rows.first + start + count * (2 * i + 1) / (2 * SAMPLES);
                memcpy(piece->rows[i], index_row(database->index, row), sizeof(float) * pieces.columns);
                piece->gaps[i] = INFINITY;
            }
        }
    }
    return pieces;
}

/// The squared distance between two feature rows. It stops adding once the sum passes the limit.
static float squared_distance(const float *a, const float *b, int columns, float limit)
{
    float sum = 0;
    for (int column = 0; column < columns && sum < limit; column++)
        sum += square(a[column] - b[column]);
    return minimum(sum, limit);
}

/// Keeps a piece, and gives the one that is then least well covered, or NULL.
static Piece *keep(Pieces *pieces, Piece *kept)
{
    Piece *loneliest = NULL;
    float widest = -1;
    kept->kept = true;
    for (Piece *piece = pieces->list; piece < pieces->list + pieces->count; piece++) {
        float gap = 0;
        for (int i = 0; i < SAMPLES && !piece->kept; i++) {
            for (int k = 0; k < SAMPLES; k++)
                piece->gaps[i] =
                    squared_distance(piece->rows[i], kept->rows[k], pieces->columns, piece->gaps[i]);
            gap += piece->gaps[i] * (float)piece->frames.count;
        }
        if (!piece->kept && gap > widest) {
            widest = gap;
            loneliest = piece;
        }
    }
    return loneliest;
}

/// Raises frames to a standing, and counts those that were below it.
static int promote(unsigned char *uses, Range frames, FrameUse use)
{
    int raised = 0;
    for (uint32_t frame = frames.first; frame < frames.first + frames.count; frame++) {
        raised += uses[frame] < use;
        uses[frame] = (unsigned char)int_max(uses[frame], (int)use);
    }
    return raised;
}

/// Chooses one database's sparse frames. Databases overlap, so each may spend only its fraction of the frames
/// that no earlier one had.
static void thin(const amble_pack *pack, const Database *database, unsigned char *uses, FrameCounts *counts)
{
    Arena arena = {0};
    Pieces pieces = cut_pieces(&arena, pack, database);
    Piece *next = pieces.list;
    for (Piece *piece = pieces.list; piece < pieces.list + pieces.count; piece++) {
        if (uses[piece->frames.first + piece->frames.count / 2] == FRAME_SPARSE)
            next = keep(&pieces, piece);
        counts->dense += promote(uses, piece->frames, FRAME_DENSE);
    }
    while (next) {
        counts->sparse += promote(uses, next->frames, FRAME_SPARSE);
        next = (float)counts->sparse < KEPT_FRACTION * (float)counts->dense ? keep(&pieces, next) : NULL;
    }
    arena_free(&arena);
}

static void write_spans(Arena *arena, amble_pack *pack, const unsigned char *uses)
{
    Clip *clips = ARENA_COPY(arena, Clip, pack->clips, pack->clip_count);
    Span *spans = NULL;
    int count = 0;
    for (int c = 0; c < pack->clip_count; c++) {
        const Clip *clip = &pack->clips[c];
        const int first = count;
        for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
            uint32_t tags = clip_tags(pack, clip, (int)frame);
            tags |= uses[clip->first_root + frame] == FRAME_SPARSE ? TAG_SPARSE : 0;
            if (frame == 0 || tags != spans[count - 1].tags)
                *ARENA_PUSH(arena, spans, count) = (Span){{frame, 0}, tags};
            spans[count - 1].frames.count++;
        }
        clips[c].spans = (Range){(uint32_t)first, (uint32_t)(count - first)};
    }
    pack->clips = clips;
    pack->spans = spans;
    pack->span_count = count;
}

bool sparse_choose(Arena *arena, amble_pack *pack, FrameCounts *counts, amble_error *error)
{
    Region memory;
    region_open(&memory, allocator_or_default(NULL));
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    unsigned char *uses = ARENA_ARRAY(arena, unsigned char, pack->root_count);
    DatabaseSet databases;
    const bool built = database_set_build(&databases, &binding, &memory.allocator, error);
    *counts = (FrameCounts){0};
    for (int i = 0; built && i < pack->plan.database_count; i++)
        if (databases.non_empty >> i & 1)
            thin(pack, &databases.by_density[DENSITY_DENSE][i], uses, counts);
    region_free(&memory);
    if (built)
        write_spans(arena, pack, uses);
    return built;
}
