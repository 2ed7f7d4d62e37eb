// Gathers each database's frames, normalises their features and indexes them.
#include "search/library.h"

#include "base/memory.h"

#include <string.h>

static const float LEAST_ROOM = 0.35f;

static bool belongs(const DatabaseRule *rule, Density density, uint32_t tags)
{
    const uint32_t wanted = rule->with_tags | (density == DENSITY_SPARSE ? TAG_SPARSE : 0);
    return (tags & wanted) == wanted && !(tags & (rule->without_tags | TAG_BLOCKED));
}

/// Adds a frame as the next row. Until there is room for the passages, it only counts them.
static void add_frame(Database *database, Passage *latest, int clip, int frame)
{
    if (database->row_count == 0 || latest->clip != clip ||
        latest->first_frame + (int)latest->rows.count != frame) {
        *latest = (Passage){clip, frame, {(uint32_t)database->row_count, 0}};
        database->passage_count++;
    }
    latest->rows.count++;
    database->row_count++;
    if (database->passages)
        database->passages[database->passage_count - 1] = *latest;
}

static void walk_frames(Library *library, Density density, int index, float room)
{
    const amble_pack *pack = library->pack;
    const DatabaseRule *rule = library_rule(library, index);
    Database *database = &library->databases[density][index];
    Passage latest = {0};
    database->passage_count = 0;
    database->row_count = 0;
    for (int c = 0; c < pack->clip_count; c++) {
        const Clip *clip = &pack->clips[c];
        for (uint32_t s = 0; s < clip->spans.count; s++) {
            const Span *span = &pack->spans[clip->spans.first + s];
            const int end =
                int_min((int)(span->frames.first + span->frames.count), (int)clip->frame_count - 1);
            for (int frame = (int)span->frames.first; frame < end && belongs(rule, density, span->tags);
                 frame++)
                if (library_can_play(library, index, clip, ((float)frame + 0.5f) / clip->rate, room))
                    add_frame(database, &latest, c, frame);
        }
    }
}

static bool find_passages(Library *library, int index, const amble_allocator *allocator, amble_error *error)
{
    // Short clips are better than none.
    float room = library_rule(library, index)->room;
    walk_frames(library, DENSITY_DENSE, index, room);
    if (library->databases[DENSITY_DENSE][index].row_count == 0)
        room = minimum(room, LEAST_ROOM);
    for (Density density = DENSITY_DENSE; density < DENSITY_COUNT; density++) {
        Database *database = &library->databases[density][index];
        walk_frames(library, density, index, room);
        if (database->row_count == 0)
            break;
        database->passages =
            memory_allocate(allocator, (size_t)database->passage_count, sizeof(Passage), error);
        if (!database->passages)
            return false;
        walk_frames(library, density, index, room);
    }
    return true;
}

/// Writes a row for each frame: its features, and last the root of its bias above the database's least.
static float *read_passage(const Library *library, int index, const Puppet *puppet, const Passage *passage,
                           Pose *spare, float *row)
{
    const Schema *schema = library_schema(library, index);
    const Clip *clip = &puppet->pack->clips[passage->clip];
    const int width = schema_width(schema);
    const float dt = 1 / clip->rate;
    Situation situation;
    for (int i = 0; i < (int)passage->rows.count; i++, row += width + 1) {
        const int frame = passage->first_frame + i;
        const float time = (float)frame * dt;
        if (i == 0 || frame == 1) {
            situation_clip_pose(&situation, puppet, clip, time, spare);
        } else {
            puppet_sample(puppet, clip, time, spare);
            const Root step = clip_root_step(puppet->pack, clip, time - dt, time);
            situation_set_pose(&situation, situation.marks, step, marks_of_pose(puppet, spare), dt);
        }
        situation_clip_path(&situation, schema, puppet->pack, clip, time);
        features_read(schema, &situation, row);
        row[width] = sqrtf(library_bias(library, index, clip) - library_bias(library, index, NULL));
    }
    return row;
}

/// Moves the rows that the sparse database has to the front of the dense one's.
static void keep_sparse_rows(const Database *dense, const Database *sparse, float *rows, size_t stride)
{
    const Passage *whole = dense->passages;
    for (int i = 0; i < sparse->passage_count; i++) {
        const Passage *part = &sparse->passages[i];
        while (whole->clip != part->clip || whole->first_frame + (int)whole->rows.count <= part->first_frame)
            whole++;
        const size_t from = whole->rows.first + (size_t)(part->first_frame - whole->first_frame);
        memmove(rows + part->rows.first * stride, rows + from * stride,
                part->rows.count * stride * sizeof *rows);
    }
}

static bool index_database(Library *library, int index, float *rows, const amble_allocator *allocator,
                           amble_error *error)
{
    const int stride = schema_width(library_schema(library, index)) + 1;
    for (Density density = DENSITY_DENSE; density < DENSITY_COUNT; density++) {
        Database *database = &library->databases[density][index];
        if (database->row_count == 0)
            break;
        if (density == DENSITY_SPARSE)
            keep_sparse_rows(&library->databases[DENSITY_DENSE][index], database, rows, (size_t)stride);
        database->index =
            index_create(rows, database->row_count, stride, simd_best_level(), allocator, error);
        if (!database->index)
            return false;
        library->stocked |= 1u << index;
    }
    return true;
}

/// Builds the indexes of all the databases that share a schema, with `rows` as room for their rows.
static bool index_schema(Library *library, uint32_t schema, const Puppet *puppet, Pose *spare, float *rows,
                         const amble_allocator *allocator, amble_error *error)
{
    const SearchPlan *plan = &library->pack->plan;
    const Database *dense = library->databases[DENSITY_DENSE];
    const int width = schema_width(&plan->schemas[schema]);
    const int stride = width + 1;
    float *end = rows;
    for (int i = 0; i < plan->database_count; i++)
        for (int p = 0; plan->databases[i].schema == schema && p < dense[i].passage_count; p++)
            end = read_passage(library, i, puppet, &dense[i].passages[p], spare, end);

    features_find_scales(&plan->schemas[schema], rows, (int)((end - rows) / stride), stride,
                         library->scales[schema]);
    for (float *row = rows; row < end; row += stride)
        for (int column = 0; column < width; column++)
            row[column] *= library->scales[schema][column];

    for (int i = 0; i < plan->database_count; i++) {
        if (plan->databases[i].schema != schema)
            continue;
        if (!index_database(library, i, rows, allocator, error))
            return false;
        rows += (size_t)dense[i].row_count * (size_t)stride;
    }
    return true;
}

bool library_build(Library *library, const Puppet *puppet, const amble_allocator *allocator,
                   amble_error *error)
{
    const amble_pack *pack = puppet->pack;
    *library = (Library){.pack = pack};
    size_t values = 0;
    for (int i = 0; i < pack->plan.database_count; i++) {
        if (!find_passages(library, i, allocator, error))
            return false;
        values += (size_t)library->databases[DENSITY_DENSE][i].row_count *
                  (size_t)(schema_width(library_schema(library, i)) + 1);
    }
    Pose *spare = memory_allocate(allocator, 1, pose_size(pack->skeleton.joint_count), error);
    float *rows = spare ? memory_allocate(allocator, values, sizeof(float), error) : NULL;
    bool built = rows != NULL;
    for (int schema = 0; built && schema < pack->plan.schema_count; schema++)
        built = index_schema(library, (uint32_t)schema, puppet, spare, rows, allocator, error);
    memory_release(allocator, rows);
    memory_release(allocator, spare);
    return built;
}

void library_destroy(Library *library, const amble_allocator *allocator)
{
    for (Density density = DENSITY_DENSE; density < DENSITY_COUNT; density++) {
        for (int i = 0; i < MAX_DATABASES; i++) {
            index_destroy(library->databases[density][i].index);
            memory_release(allocator, library->databases[density][i].passages);
        }
    }
}
