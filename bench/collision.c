// Queries in the built-in world, and the mover that makes them, on rolling ground of two sizes; and
// what distant bodies cost a tick.
#include "bench.h"

#include "base/memory.h"
#include "base/random.h"
#include "ground.h"
#include "mover/prediction.h"
#include "world/world.h"

enum {
    QUERIES = 2000,
    SCANNED_QUERIES = 4,
    WALKERS = 200,
    SWEEPER_TICKS = 10,
    DISTANT_SIDE = 100, ///< Bodies along each side of a grid.
    TICKS = 60,
    CIRCLE_MOVES = 126,
};

typedef struct Level {
    amble_world *world;
    const amble_collision *collision;
    int triangle_count;
    Point starts[QUERIES]; ///< A little above the ground.
    Vec3 travels[QUERIES]; ///< About 2 m long, slanting down.
    MoverSettings settings;
    Mover movers[WALKERS];
    MoverIntent intents[WALKERS];
    int hits; ///< Uses the answers.
} Level;

static bool open_level(Level *level, int side, amble_error *error)
{
    level->world = ground_create(side, error);
    if (!level->world)
        return false;
    level->collision = amble_world_build(level->world, error);
    level->triangle_count = 2 * side * side;

    const float border = 8;
    Random random = {1};
    for (int i = 0; i < QUERIES; i++) {
        const float x = random_range(&random, border, (float)side * GROUND_CELL - border);
        const float z = random_range(&random, border, (float)side * GROUND_CELL - border);
        level->starts[i] = (Point){x, ground_height(x, z) + 0.3f, z};
        level->travels[i] = vec3_turn(vec3(0, -1.4f, 1.4f), random_range(&random, -PI, PI));
    }
    return level->collision != NULL;
}

/// Lets runners drop to the ground and get up to speed.
static void start_walkers(Level *level)
{
    settings_reset(mover_setting_table, &level->settings);
    for (int i = 0; i < WALKERS; i++) {
        level->intents[i].stick = vec3_direction(vec3_flat(level->travels[i]), VEC3_FORWARD);
        mover_reset(&level->movers[i], level->starts[i], 0);
        mover_step(&level->movers[i], &level->settings, level->collision, &level->intents[i], 1);
    }
}

static void run_rays(void *data, int part)
{
    (void)part;
    Level *level = data;
    Hit hit;
    for (int i = 0; i < QUERIES; i++)
        level->hits += collision_ray(level->collision, level->starts[i], level->travels[i], &hit);
}

static void run_sweeps(void *data, int part)
{
    (void)part;
    Level *level = data;
    Hit hit;
    for (int i = 0; i < QUERIES; i++)
        level->hits += collision_sweep(level->collision, (Capsule){level->starts[i], 0.3f, 1.8f},
                                       level->travels[i], &hit);
}

/// The baseline: a sweep that tries every triangle.
static void run_scan(void *data, int part)
{
    Level *level = data;
    const WorldBody *body = &level->world->bodies[0];
    const Probe probe = {point_add(level->starts[part], vec3(0, 0.3f, 0)),
                         {0, 1.2f, 0},
                         0.3f,
                         vec3_direction(level->travels[part], VEC3_UP)};
    Hit hit = {.distance = vec3_length(level->travels[part])};
    for (uint32_t i = 0; i < body->shape_count; i++)
        level->hits += shape_sweep(&body->shapes[i], &probe, &hit);
}

static void run_steps(void *data, int part)
{
    (void)part;
    Level *level = data;
    for (int i = 0; i < WALKERS; i++) {
        Mover mover = level->movers[i];
        for (int tick = 0; tick < SWEEPER_TICKS; tick++)
            mover_step(&mover, &level->settings, level->collision, &level->intents[i], 1.0f / 60);
    }
}

static void run_predictions(void *data, int part)
{
    (void)part;
    static const float times[] = {1.0f / 3, 2.0f / 3, 1};
    Level *level = data;
    Prediction prediction;
    for (int i = 0; i < WALKERS; i++)
        mover_predict(&level->movers[i], &level->settings, level->collision, &level->intents[i], times,
                      COUNT_OF(times), &prediction);
}

static void race_levels(Bench *bench, Level *small, Level *large)
{
    // Asking the same questions shows what the deeper tree costs; asking all over it adds the cache's misses.
    Level *extended = ARENA_ARRAY(bench->arena, Level, 1);
    *extended = *small;
    extended->collision = large->collision;
    start_walkers(small);
    const struct {
        Contender contender;
        int calls;
        const char *key;
        const char *about;
    } rows[] = {
        {{run_rays, small, .part_count = 1}, QUERIES, "ray_us", "a ray of 2 m, at random places"},
        {{run_rays, extended, .part_count = 1}, QUERIES, "ray_tenfold_us", "the same in ten times the level"},
        {{run_rays, large, .part_count = 1}, QUERIES, "ray_spread_us", "spread over all of that level"},
        {{run_sweeps, small, .part_count = 1},
         QUERIES,
         "sweep_us",
         "a capsule's sweep of 2 m, at random places"},
        {{run_sweeps, extended, .part_count = 1},
         QUERIES,
         "sweep_tenfold_us",
         "the same in ten times the level"},
        {{run_sweeps, large, .part_count = 1}, QUERIES, "sweep_spread_us", "spread over all of that level"},
        {{run_scan, small, .part_count = SCANNED_QUERIES},
         SCANNED_QUERIES,
         "sweep_scan_us",
         "a sweep that tries every triangle"},
        {{run_steps, small, .part_count = 1},
         WALKERS * SWEEPER_TICKS,
         "mover_us",
         "a step of the mover, running at 60 Hz"},
        {{run_predictions, small, .part_count = 1}, WALKERS, "prediction_us", "its path for the next second"},
    };
    Contender contenders[COUNT_OF(rows)];
    for (int i = 0; i < COUNT_OF(rows); i++)
        contenders[i] = rows[i].contender;
    bench_race(bench, contenders, COUNT_OF(rows));

    bench_report(bench, "collision", "triangles", small->triangle_count,
                 "of rolling ground, eight to a square metre");
    for (int i = 0; i < COUNT_OF(rows); i++)
        bench_report(bench, "collision", rows[i].key, 1e6 * contenders[i].seconds / rows[i].calls,
                     rows[i].about);
}

/// A character that runs in circles on a floor, among bodies that are all at least 25 m away.
typedef struct Field {
    amble_world *world;
    uint32_t body_count;
    amble_context context;
    amble_character *character;
} Field;

static void place_bodies(const Field *field, float angle)
{
    const Vec3 swing = vec3_from_yaw(angle);
    for (uint32_t i = 0; i < field->body_count; i++) {
        const int column = (int)(i % DISTANT_SIDE) - DISTANT_SIDE / 2;
        const int row = (int)(i / DISTANT_SIDE) - DISTANT_SIDE / 2;
        const amble_frame frame = {
            .position = {60.0 * column + 30 + swing.x, 0.5, 60.0 * row + 30 + swing.z}};
        amble_world_move_body(field->world, i + 1, &frame);
    }
}

/// Takes each body round a circle of 1 m at 3 m/s. Only some moves change the tree, so all are timed as one.
static void move_bodies(void *data, int part)
{
    (void)part;
    for (int i = 0; i < CIRCLE_MOVES; i++)
        place_bodies(data, 2 * PI * (float)i / CIRCLE_MOVES);
}

/// Each part is half a circle.
static void run_ticks(void *data, int part)
{
    Field *field = data;
    for (int tick = 0; tick < TICKS; tick++) {
        const Vec3 stick = vec3_from_yaw(PI * ((float)part + (float)tick / TICKS));
        const amble_input input = {.size = sizeof input, .move = {stick.x, stick.z}};
        amble_tick(&field->context, field->character, &input, NULL);
    }
}

static bool open_field(Field *field, amble_error *error)
{
    field->world = amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, error);
    field->character = amble_character_create(field->context.archetype, NULL, error);
    if (!field->world || !field->character)
        return false;
    for (uint32_t i = 0; i < field->body_count; i++) {
        const amble_box box = {sizeof box, amble_world_add_body(field->world, error), .extent = {1, 1, 1}};
        if (box.body == 0 || !amble_world_add_box(field->world, &box, error))
            return false;
    }
    place_bodies(field, 0);
    field->context.collision = amble_world_build(field->world, error);
    return field->context.collision != NULL;
}

static void race_fields(Bench *bench, Field *empty, Field *full)
{
    Contender contenders[] = {{run_ticks, empty, .part_count = 2},
                              {run_ticks, full, .part_count = 2},
                              {move_bodies, full, .part_count = 1}};
    bench_race(bench, contenders, COUNT_OF(contenders));
    bench_report(bench, "collision", "no_bodies_tick_us", 1e6 * contenders[0].seconds / (2 * TICKS),
                 "a tick of a runner on a bare floor");
    bench_report(bench, "collision", "distant_bodies_tick_us", 1e6 * contenders[1].seconds / (2 * TICKS),
                 "the same with 10,000 distant bodies all round");
    bench_report(bench, "collision", "move_body_us",
                 1e6 * contenders[2].seconds / CIRCLE_MOVES / full->body_count,
                 "moving one of those, at 3 m/s");
}

static bool bench_distant_bodies(Bench *bench, amble_error *error)
{
    amble_archetype *archetype = amble_archetype_create(
        &(amble_archetype_desc){sizeof(amble_archetype_desc), .pack = bench->pack}, error);
    if (!archetype)
        return false;
    const amble_context context = {sizeof context, 1.0f / 60, archetype,
                                   .scratch = amble_scratch_create(NULL, error)};
    Field fields[2] = {
        {.context = context},
        {.context = context, .body_count = DISTANT_SIDE * (bench->seconds > 0 ? DISTANT_SIDE : 1)}};
    const bool opened = context.scratch && open_field(&fields[0], error) && open_field(&fields[1], error);
    if (opened)
        race_fields(bench, &fields[0], &fields[1]);
    for (int i = 0; i < COUNT_OF(fields); i++) {
        amble_character_destroy(archetype, fields[i].character);
        amble_world_destroy(fields[i].world);
    }
    amble_scratch_destroy(context.scratch);
    amble_archetype_destroy(archetype);
    return opened;
}

bool bench_collision(Bench *bench, amble_error *error)
{
    Level *levels = ARENA_ARRAY(bench->arena, Level, 2);
    // 100,000 and 1,000,000 triangles. A run with no time is only a check, which small levels serve as well.
    const bool timed = bench->seconds > 0;
    const bool opened = open_level(&levels[0], timed ? GROUND_SIDE : 40, error) &&
                        open_level(&levels[1], timed ? 708 : 126, error);
    if (opened)
        race_levels(bench, &levels[0], &levels[1]);
    amble_world_destroy(levels[0].world);
    amble_world_destroy(levels[1].world);
    return opened && bench_distant_bodies(bench, error);
}
