// Gathers each database's frames, normalises their features and indexes them.
#include "search/library.h"

#include "base/memory.h"

static bool belongs(const DatabaseRule *rule, uint32_t tags)
{
    return (tags & rule->all_tags) == rule->all_tags && (!rule->any_tags || (tags & rule->any_tags)) &&
           !(tags & (rule->no_tags | TAG_BLOCKED));
}

/// Counts the passages and rows, and writes the passages too if there is room for them.
static void find_passages(Library *library, int index, const amble_pack *pack)
{
    const DatabaseRule *rule = &library->plan.databases[index];
    Database *database = &library->databases[index];
    database->passage_count = 0;
    database->row_count = 0;
    for (int c = 0; c < pack->clip_count; c++) {
        const Clip *clip = &pack->clips[c];
        bool open = false;
        for (int frame = 0; frame < (int)clip->frame_count - 1; frame++) {
            const bool was_open = open;
            open = belongs(rule, clip_tags(pack, clip, frame)) &&
                   library_can_play(library, index, pack, clip, (float)frame / clip->rate, rule->room);
            if (!open)
                continue;
            database->passage_count += !was_open;
            if (database->passages) {
                Passage *passage = &database->passages[database->passage_count - 1];
                if (!was_open)
                    *passage = (Passage){c, frame, {(uint32_t)database->row_count, 0}};
                passage->rows.count++;
            }
            database->row_count++;
        }
    }
}

/// Writes a row for each frame: its features, and last the root of its bias above the database's least.
static float *read_passage(const Library *library, int index, const Puppet *puppet, const Passage *passage,
                           Pose *spare, float *row)
{
    const DatabaseRule *rule = &library->plan.databases[index];
    const Schema *schema = &library->plan.schemas[rule->schema];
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

/// Builds the indexes of all the databases that share a schema, with `rows` as room for their rows.
static bool index_schema(Library *library, uint32_t schema, const Puppet *puppet, Pose *spare, float *rows,
                         const amble_allocator *allocator, amble_error *error)
{
    const SearchPlan *plan = &library->plan;
    const int width = schema_width(&plan->schemas[schema]);
    const int stride = width + 1;
    float *end = rows;
    for (int i = 0; i < plan->database_count; i++)
        for (int p = 0; plan->databases[i].schema == schema && p < library->databases[i].passage_count; p++)
            end = read_passage(library, i, puppet, &library->databases[i].passages[p], spare, end);

    features_find_scales(&plan->schemas[schema], rows, (int)((end - rows) / stride), stride,
                         library->scales[schema]);
    for (float *row = rows; row < end; row += stride)
        for (int column = 0; column < width; column++)
            row[column] *= library->scales[schema][column];

    for (int i = 0; i < plan->database_count; i++) {
        Database *database = &library->databases[i];
        if (plan->databases[i].schema != schema || database->row_count == 0)
            continue;
        database->index =
            index_create(rows, database->row_count, stride, simd_best_level(), allocator, error);
        if (!database->index)
            return false;
        library->stocked |= 1u << i;
        rows += (size_t)database->row_count * (size_t)stride;
    }
    return true;
}

bool library_build(Library *library, SearchPlan plan, const Puppet *puppet, const amble_allocator *allocator,
                   amble_error *error)
{
    *library = (Library){.plan = plan};
    size_t values = 0;
    for (int i = 0; i < plan.database_count; i++) {
        Database *database = &library->databases[i];
        find_passages(library, i, puppet->pack);
        database->passages =
            memory_allocate(allocator, (size_t)database->passage_count, sizeof(Passage), error);
        if (!database->passages)
            return false;
        find_passages(library, i, puppet->pack);
        values +=
            (size_t)database->row_count * (size_t)(schema_width(&plan.schemas[plan.databases[i].schema]) + 1);
    }
    Pose *spare = memory_allocate(allocator, 1, pose_size(puppet->pack->skeleton.joint_count), error);
    float *rows = spare ? memory_allocate(allocator, values, sizeof(float), error) : NULL;
    bool built = rows != NULL;
    for (int schema = 0; built && schema < plan.schema_count; schema++)
        built = index_schema(library, (uint32_t)schema, puppet, spare, rows, allocator, error);
    memory_release(allocator, rows);
    memory_release(allocator, spare);
    return built;
}

void library_destroy(Library *library, const amble_allocator *allocator)
{
    for (int i = 0; i < MAX_DATABASES; i++) {
        index_destroy(library->databases[i].index);
        memory_release(allocator, library->databases[i].passages);
    }
}
