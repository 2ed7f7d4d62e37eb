// A search with span biases finds what a scan of every frame finds.
#include "controllers/assets.h"
#include "search/database.h"

/// Writes a frame's features as a row, and gives the bias that the test's curves give it.
static float read_frame(const DatabaseSet *databases, const RigBinding *rig, Candidate at, Pose *spare,
                        float *row)
{
    const Clip *clip = &rig->pack->clips[at.clip];
    MotionFeatures features;
    features_from_clip_pose(&features, rig, clip, at.time, spare);
    features_from_clip_path(&features, database_schema(databases, at.database), rig->pack, clip, at.time);
    database_row(databases, at.database, &features, row);
    const float along = at.time / clip_duration(clip);
    return clip_has_role(rig->pack, at.clip, "left_foot")    ? lerp(-0.6f, 0.4f, along)
           : clip_has_role(rig->pack, at.clip, "right_foot") ? lerp(0.5f, -0.2f, along)
                                                             : 0;
}

Test(bias, the_index_stays_exact_with_biases_of_either_sign)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    assets_set_curve(&arena, pack, "left_foot", KNOWN_CURVE_TABLE[CURVE_MATCHING_BIAS].name, -0.6f, 0.4f);
    assets_set_curve(&arena, pack, "right_foot", KNOWN_CURVE_TABLE[CURVE_MATCHING_BIAS].name, 0.5f, -0.2f);
    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_MATCHING);
    const DatabaseSet *databases = actor_module(&actor, "matching").setup;
    int stops = 0;
    while (strcmp(database_rule(databases, stops)->name, "run stops") != 0)
        stops++;

    const Database *database = &databases->by_density[DENSITY_DENSE][stops];
    const int width = schema_width(database_schema(databases, stops));
    Pose *spare = arena_allocate(&arena, 1, pose_size(pack->skeleton.joint_count));
    float *rows = ARENA_ARRAY(&arena, float, database->row_count *MAX_COLUMNS);
    float *biases = ARENA_ARRAY(&arena, float, database->row_count);
    for (const FrameRange *range = database->ranges; range < database->ranges + database->range_count;
         range++) {
        for (uint32_t i = 0; i < range->rows.count; i++) {
            const float time = (float)(range->first_frame + (int)i) / pack->clips[range->clip].rate;
            const size_t row = range->rows.first + i;
            biases[row] =
                read_frame(databases, &actor.archetype->rig, (Candidate){stops, range->clip, time, 0}, spare,
                           rows + row * MAX_COLUMNS);
        }
    }

    Random random = {1};
    int swayed = 0;
    for (int trial = 0; trial < 200; trial++) {
        const int near = random_below(&random, database->row_count);
        float query[MAX_COLUMNS] = {0};
        for (int column = 0; column < width; column++)
            query[column] = rows[near * MAX_COLUMNS + column] + random_range(&random, -0.05f, 0.05f);
        float least = INFINITY;
        int cheapest = 0;
        for (int row = 0; row < database->row_count; row++) {
            float cost = biases[row];
            for (int column = 0; column < width; column++)
                cost += square(query[column] - rows[row * MAX_COLUMNS + column]);
            cheapest = cost < least ? row : cheapest;
            least = minimum(least, cost);
        }
        swayed += cheapest != near;
        Candidate best = {.cost = INFINITY};
        CHECK(database_search(databases, stops, query, &(SearchScope){0}, &best));
        CHECK_NEAR(best.cost, least, 1e-3);
    }
    CHECK(swayed > 50);
    actor_close(&actor);
    arena_free(&arena);
}
