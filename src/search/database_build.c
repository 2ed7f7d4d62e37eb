// Gathers each database's frames, normalises their features and indexes them.
#include "search/database.h"

#include "base/memory.h"

#include <string.h>

static const float LEAST_ROOM = 0.35f; ///< Seconds, for clips that are too short for their database's room.

static bool belongs(const DatabaseSet *databases, const DatabaseRule *rule, Density density, uint32_t tags)
{
    const uint32_t wanted = rule->with_tags | (density == DENSITY_SPARSE ? TAG_SPARSE : 0);
    const uint32_t unwanted = rule->without_tags | TAG_BLOCKED | (TAG_AFTER_TRAVERSAL & ~rule->with_tags);
    return (tags & wanted) == wanted && !(tags & unwanted) &&
           database_game_tags(rule, tags) == databases->game_tags;
}

/// Adds a frame as the next row. Until there is room for the ranges, it only counts them.
static void add_frame(Database *database, FrameRange *latest, int clip, int frame)
{
    if (database->row_count == 0 || latest->clip != clip ||
        latest->first_frame + (int)latest->rows.count != frame) {
        *latest = (FrameRange){clip, frame, {(uint32_t)database->row_count, 0}};
        database->range_count++;
    }
    latest->rows.count++;
    database->row_count++;
    if (database->ranges)
        database->ranges[database->range_count - 1] = *latest;
}

static void walk_frames(DatabaseSet *databases, Density density, int index, float room)
{
    const amble_pack *pack = databases->pack;
    const DatabaseRule *rule = database_rule(databases, index);
    Database *database = &databases->by_density[density][index];
    FrameRange latest = {0};
    database->range_count = 0;
    database->row_count = 0;
    for (int c = 0; c < pack->clip_count; c++) {
        const Clip *clip = &pack->clips[c];
        for (uint32_t s = 0; s < clip->spans.count; s++) {
            const Span *span = &pack->spans[clip->spans.first + s];
            const int end =
                int_min((int)(span->frames.first + span->frames.count), (int)clip->frame_count - 1);
            if (!databases->item_frames && !belongs(databases, rule, density, span->tags))
                continue;
            for (int frame = (int)span->frames.first; frame < end; frame++) {
                const ItemFrame use = database_item_frame(databases, clip, frame);
                // The plain clip is gone, so an item's must serve however short it is.
                const bool is_short = use == FRAME_OWN && clip_duration(clip) < 2 * room;
                if (!belongs(databases, rule, density, item_frame_tags(use, span->tags)) ||
                    !database_can_play(databases, index, clip, ((float)frame + 0.5f) / clip->rate,
                                       is_short ? minimum(room, LEAST_ROOM) : room))
                    continue;
                add_frame(database, &latest, c, frame);
                databases->with_own |= (uint32_t)(use == FRAME_OWN) << index;
            }
        }
    }
}

static float find_least_bias(const RigBinding *rig, int index, const Database *database)
{
    const DatabaseRule *rule = &rig->pack->plan.databases[index];
    float least = rule->bias + minimum(rule->looping_bias, 0);
    for (int r = 0; r < database->range_count && rig->curves[CURVE_MATCHING_BIAS] >= 0; r++) {
        const FrameRange *range = &database->ranges[r];
        const Clip *clip = &rig->pack->clips[range->clip];
        for (int frame = range->first_frame; frame < range->first_frame + (int)range->rows.count; frame++)
            least = minimum(least, database_bias(rig, index, clip, (float)frame / clip->rate));
    }
    return least;
}

static bool find_ranges(DatabaseSet *databases, int index, const RigBinding *rig,
                        const amble_allocator *allocator, amble_error *error)
{
    // Short clips are better than none.
    float room = database_rule(databases, index)->room;
    walk_frames(databases, DENSITY_DENSE, index, room);
    if (databases->by_density[DENSITY_DENSE][index].row_count == 0)
        room = minimum(room, LEAST_ROOM);
    for (Density density = DENSITY_DENSE; density < DENSITY_COUNT; density++) {
        Database *database = &databases->by_density[density][index];
        walk_frames(databases, density, index, room);
        if (database->row_count == 0)
            break;
        database->ranges =
            memory_allocate(allocator, (size_t)database->range_count, sizeof(FrameRange), error);
        if (!database->ranges)
            return false;
        walk_frames(databases, density, index, room);
        database->least_bias = density == DENSITY_DENSE
                                   ? find_least_bias(rig, index, database)
                                   : databases->by_density[DENSITY_DENSE][index].least_bias;
    }
    return true;
}

/// Writes a row for each frame: its features, and last the root of its bias above the database's least.
static float *read_range(const DatabaseSet *databases, int index, const RigBinding *rig,
                         const FrameRange *range, Pose *spare, float *row)
{
    const Schema *schema = database_schema(databases, index);
    const Clip *clip = &rig->pack->clips[range->clip];
    const int width = schema_width(schema);
    const float dt = 1 / clip->rate;
    MotionFeatures features;
    for (int i = 0; i < (int)range->rows.count; i++, row += width + 1) {
        const int frame = range->first_frame + i;
        const float time = (float)frame * dt;
        if (i == 0 || frame == 1) {
            features_from_clip_pose(&features, rig, clip, time, spare);
        } else {
            const Root step = clip_root_step(rig->pack, clip, time - dt, time);
            features_set_pose(&features, features.bones, step, feature_bones_of_clip(rig, clip, time, spare),
                              dt);
        }
        features_from_clip_path(&features, schema, rig->pack, clip, time);
        features_read(schema, &features, row);
        row[width] = sqrtf(database_bias(rig, index, clip, (float)frame / clip->rate) -
                           databases->by_density[DENSITY_DENSE][index].least_bias);
    }
    return row;
}

/// Moves the rows that the sparse database has to the front of the dense one's.
static void keep_sparse_rows(const Database *dense, const Database *sparse, float *rows, size_t stride)
{
    const FrameRange *whole = dense->ranges;
    for (int i = 0; i < sparse->range_count; i++) {
        const FrameRange *part = &sparse->ranges[i];
        while (whole->clip != part->clip || whole->first_frame + (int)whole->rows.count <= part->first_frame)
            whole++;
        const size_t from = whole->rows.first + (size_t)(part->first_frame - whole->first_frame);
        memmove(rows + part->rows.first * stride, rows + from * stride,
                part->rows.count * stride * sizeof *rows);
    }
}

static void scale_rows(const DatabaseSet *databases, uint32_t schema, float *rows, const float *end)
{
    const int width = schema_width(&databases->pack->plan.schemas[schema]);
    for (float *row = rows; row < end; row += width + 1)
        for (int column = 0; column < width; column++)
            row[column] *= databases->scales[schema][column];
}

static bool index_database(DatabaseSet *databases, int index, float *rows, const amble_allocator *allocator,
                           amble_error *error)
{
    const int stride = schema_width(database_schema(databases, index)) + 1;
    for (Density density = DENSITY_DENSE; density < DENSITY_COUNT; density++) {
        Database *database = &databases->by_density[density][index];
        if (database->row_count == 0)
            break;
        if (density == DENSITY_SPARSE)
            keep_sparse_rows(&databases->by_density[DENSITY_DENSE][index], database, rows, (size_t)stride);
        database->index =
            index_create(rows, database->row_count, stride, simd_best_level(), allocator, error);
        if (!database->index)
            return false;
        databases->non_empty |= 1u << index;
    }
    return true;
}

/// Builds the indexes of all the databases that share a schema, with `rows` as room for their rows.
static bool index_schema(DatabaseSet *databases, uint32_t schema, const RigBinding *rig, Pose *spare,
                         float *rows, const amble_allocator *allocator, amble_error *error)
{
    const SearchPlan *plan = &databases->pack->plan;
    const Database *dense = databases->by_density[DENSITY_DENSE];
    const int stride = schema_width(&plan->schemas[schema]) + 1;
    float *end = rows;
    for (int i = 0; i < plan->database_count; i++)
        for (int p = 0; plan->databases[i].schema == schema && p < dense[i].range_count; p++)
            end = read_range(databases, i, rig, &dense[i].ranges[p], spare, end);

    features_find_scales(&plan->schemas[schema], rows, (int)((end - rows) / stride), stride,
                         databases->scales[schema]);
    scale_rows(databases, schema, rows, end);

    for (int i = 0; i < plan->database_count; i++) {
        if (plan->databases[i].schema != schema)
            continue;
        if (!index_database(databases, i, rows, allocator, error))
            return false;
        rows += (size_t)dense[i].row_count * (size_t)stride;
    }
    return true;
}

bool database_set_build(DatabaseSet *databases, const RigBinding *rig, const amble_allocator *allocator,
                        amble_error *error)
{
    const amble_pack *pack = rig->pack;
    *databases = (DatabaseSet){.pack = pack};
    if (rig->items.count > 1) {
        databases->item_frames = item_frames_find(rig, "", allocator, error);
        if (!databases->item_frames)
            return false;
    }
    size_t values = 0;
    for (int i = 0; i < pack->plan.database_count; i++) {
        if (!find_ranges(databases, i, rig, allocator, error))
            return false;
        values += (size_t)databases->by_density[DENSITY_DENSE][i].row_count *
                  (size_t)(schema_width(database_schema(databases, i)) + 1);
    }
    Pose *spare = memory_allocate(allocator, 1, pose_size(pack->skeleton.joint_count), error);
    float *rows = spare ? memory_allocate(allocator, values, sizeof(float), error) : NULL;
    bool built = rows != NULL;
    for (int schema = 0; built && schema < pack->plan.schema_count; schema++)
        built = index_schema(databases, (uint32_t)schema, rig, spare, rows, allocator, error);
    memory_release(allocator, rows);
    memory_release(allocator, spare);
    return built;
}

/// Gives another set one database, which shares the plain one's index if it has the same frames.
static bool build_beside(DatabaseSet *databases, const DatabaseSet *plain, int index, const RigBinding *rig,
                         Pose *spare, const amble_allocator *allocator, amble_error *error)
{
    if (!find_ranges(databases, index, rig, allocator, error))
        return false;
    const Database *dense = &databases->by_density[DENSITY_DENSE][index];
    const Database *plain_dense = &plain->by_density[DENSITY_DENSE][index];
    if (dense->row_count == 0)
        return true;
    if (!(databases->with_own >> index & 1) && dense->range_count == plain_dense->range_count &&
        memcmp(dense->ranges, plain_dense->ranges, sizeof *dense->ranges * (size_t)dense->range_count) == 0) {
        for (Density density = DENSITY_DENSE; density < DENSITY_COUNT; density++)
            databases->by_density[density][index].index = plain->by_density[density][index].index;
        databases->non_empty |= 1u << index;
        return true;
    }
    const size_t stride = (size_t)schema_width(database_schema(databases, index)) + 1;
    float *rows = memory_allocate(allocator, (size_t)dense->row_count * stride, sizeof *rows, error);
    if (!rows)
        return false;
    float *end = rows;
    for (int i = 0; i < dense->range_count; i++)
        end = read_range(databases, index, rig, &dense->ranges[i], spare, end);
    scale_rows(databases, database_rule(databases, index)->schema, rows, end);
    const bool built = index_database(databases, index, rows, allocator, error);
    memory_release(allocator, rows);
    return built;
}

/// Builds a set whose `item_frames` and `game_tags` are given, normalised as the plain one is.
static bool build_set_beside(DatabaseSet *set, const DatabaseSet *plain, const RigBinding *rig,
                             const amble_allocator *allocator, amble_error *error)
{
    set->pack = plain->pack;
    memcpy(set->scales, plain->scales, sizeof set->scales);
    Pose *spare = memory_allocate(allocator, 1, pose_size(set->pack->skeleton.joint_count), error);
    bool built = spare != NULL;
    for (int i = 0; built && i < set->pack->plan.database_count; i++)
        built = build_beside(set, plain, i, rig, spare, allocator, error);
    memory_release(allocator, spare);
    return built;
}

bool database_set_add_items(DatabaseSet *databases, const RigBinding *rig, const amble_allocator *allocator,
                            amble_error *error)
{
    const Items items = rig->items;
    if (items.count == 1)
        return true;
    DatabaseSet *sets = memory_allocate(allocator, (size_t)items.count - 1, sizeof *sets, error);
    bool built = sets != NULL;
    for (int item = 1; built && item < items.count; item++) {
        DatabaseSet *set = &sets[item - 1];
        set->item_frames = item_frames_find(rig, items.names[item], allocator, error);
        built = set->item_frames && build_set_beside(set, databases, rig, allocator, error);
    }
    databases->items = sets;
    databases->item_count = built ? items.count - 1 : 0;
    return built;
}

/// Lists each combination of a game's tags that a frame of the pack has, and returns how many there are.
static int list_game_tags(const amble_pack *pack, uint32_t combinations[1 << MAX_GAME_FACTS])
{
    bool is_listed[1 << MAX_GAME_FACTS] = {true};
    int count = 0;
    for (const Span *span = pack->spans; span < pack->spans + pack->span_count; span++) {
        const uint32_t known = span->tags >> FIRST_GAME_BIT & ((1u << pack->plan.fact_count) - 1);
        if (!is_listed[known])
            combinations[count++] = known << FIRST_GAME_BIT;
        is_listed[known] = true;
    }
    return count;
}

bool database_set_add_tagged(DatabaseSet *databases, const RigBinding *rig, const amble_allocator *allocator,
                             amble_error *error)
{
    uint32_t combinations[1 << MAX_GAME_FACTS];
    const int count = list_game_tags(rig->pack, combinations);
    if (count == 0)
        return true;
    DatabaseSet *sets = memory_allocate(allocator, (size_t)count, sizeof *sets, error);
    bool built = sets != NULL;
    for (int i = 0; built && i < count; i++) {
        sets[i].item_frames = databases->item_frames;
        sets[i].game_tags = combinations[i];
        built = build_set_beside(&sets[i], databases, rig, allocator, error);
    }
    databases->tagged = sets;
    databases->tagged_count = built ? count : 0;
    return built;
}
