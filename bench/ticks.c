// Whole ticks through the public interface: one controller at a time, and a crowd on one thread and on two.
#include "bench.h"

#include "base/memory.h"
#include "base/random.h"

#include <amble/amble.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICK_RATE = 60,
    TICKS_PER_WHIM = 90, ///< How long a character keeps to one stick and gait.
    THREADS = 2,
    TROUPE_SIZE = 50,
    CROWD_SIZE = 1000
};

static const struct {
    uint32_t id;
    const char *name;
} CONTROLLERS[] = {{AMBLE_CONTROLLER_MATCHING, "matching"},
                   {AMBLE_CONTROLLER_LAYERED, "layered"},
                   {AMBLE_CONTROLLER_DISTANCE, "distance"}};

/// Characters on a flat floor, each with its own matrices.
typedef struct Crowd {
    const amble_pack *pack;
    amble_archetype *archetype;
    amble_scratch *scratches[THREADS];
    amble_character **characters;
    int count;
    Matrix *matrices;
    int tick;
} Crowd;

static void crowd_destroy(Crowd *crowd)
{
    for (int i = 0; i < crowd->count; i++)
        amble_character_destroy(crowd->archetype, crowd->characters[i]);
    for (int thread = 0; thread < THREADS; thread++)
        amble_scratch_destroy(crowd->scratches[thread]);
    amble_archetype_destroy(crowd->archetype);
}

static int matrices_each(const amble_pack *pack)
{
    return pack->skeleton.joint_count + pack->skin_count;
}

/// Destroy the crowd whether or not this succeeds.
static bool crowd_create(Crowd *crowd, Bench *bench, uint32_t controller, int count, amble_error *error)
{
    const amble_archetype_desc desc = {.size = sizeof desc, .controller = controller, .pack = bench->pack};
    *crowd =
        (Crowd){.pack = bench->pack,
                .archetype = amble_archetype_create(&desc, error),
                .characters = ARENA_ARRAY(bench->arena, amble_character *, count),
                .matrices = arena_allocate(bench->arena, count, sizeof(Matrix) * matrices_each(bench->pack))};
    if (!crowd->archetype)
        return false;
    for (int thread = 0; thread < THREADS; thread++) {
        crowd->scratches[thread] = amble_scratch_create(NULL, error);
        if (!crowd->scratches[thread])
            return false;
    }
    for (; crowd->count < count; crowd->count++) {
        crowd->characters[crowd->count] = amble_character_create(crowd->archetype, NULL, error);
        if (!crowd->characters[crowd->count])
            return false;
    }
    return true;
}

/// Each character stands, walks, runs or sprints in a direction of its own, and changes its mind at its own
/// time.
static amble_input wander(int character, int tick)
{
    const int whim = (tick + character * 37) / TICKS_PER_WHIM;
    Random random = {(uint64_t)character << 32 | (uint32_t)whim};
    const Vec3 stick =
        random_below(&random, 5) == 0 ? VEC3_ZERO : vec3_from_yaw(random_range(&random, -PI, PI));
    return (amble_input){
        .size = sizeof(amble_input), .move = {stick.x, stick.z}, .gait = random_below(&random, 3)};
}

/// One thread's share of one tick.
typedef struct Shift {
    const Crowd *crowd;
    int thread;
    int thread_count;
} Shift;

static void *work_shift(void *data)
{
    const Shift *shift = data;
    const Crowd *crowd = shift->crowd;
    const amble_context context = {.size = sizeof context,
                                   .dt = 1.0f / TICK_RATE,
                                   .archetype = crowd->archetype,
                                   .scratch = crowd->scratches[shift->thread]};
    const int end = crowd->count * (shift->thread + 1) / shift->thread_count;
    for (int i = crowd->count * shift->thread / shift->thread_count; i < end; i++) {
        Matrix *models = &crowd->matrices[(size_t)i * matrices_each(crowd->pack)];
        const amble_pose pose = {
            .size = sizeof pose, .model = models, .skin = models + crowd->pack->skeleton.joint_count};
        const amble_input input = wander(i, crowd->tick);
        amble_tick(&context, crowd->characters[i], &input, &pose);
    }
    return NULL;
}

static void tick_on_one_thread(Crowd *crowd)
{
    work_shift(&(Shift){crowd, 0, 1});
    crowd->tick++;
}

static bool tick_on_two_threads(Crowd *crowd, amble_error *error)
{
    Shift shifts[THREADS] = {{crowd, 0, THREADS}, {crowd, 1, THREADS}};
    pthread_t other;
    const int failure = pthread_create(&other, NULL, work_shift, &shifts[1]);
    if (failure)
        return FAIL(error, "cannot start a second thread: %s", strerror(failure));
    work_shift(&shifts[0]);
    pthread_join(other, NULL);
    crowd->tick++;
    return true;
}

/// The same ticks again and again, from saved characters.
typedef struct Rehearsal {
    Crowd *crowd;
    char *saved;
    size_t size;
    int first_tick;
} Rehearsal;

static void rehearse(void *data, int part)
{
    const Rehearsal *rehearsal = data;
    Crowd *crowd = rehearsal->crowd;
    for (int i = 0; part == 0 && i < crowd->count; i++)
        memcpy(crowd->characters[i], rehearsal->saved + i * rehearsal->size, rehearsal->size);
    crowd->tick = rehearsal->first_tick + part;
    tick_on_one_thread(crowd);
}

/// Gets the characters under way and out of step, for longer in a longer run.
static int warm_up(const Bench *bench, Crowd *crowd)
{
    const int tick_count = int_clamp((int)(bench->seconds * TICKS_PER_WHIM), 1, TICKS_PER_WHIM);
    for (int tick = 0; tick < tick_count; tick++)
        tick_on_one_thread(crowd);
    return tick_count;
}

static void report_tick(Bench *bench, Crowd *crowd, const char *controller)
{
    const int tick_count = warm_up(bench, crowd);
    const size_t size = amble_character_size(crowd->archetype);
    Rehearsal rehearsal = {crowd, arena_allocate(bench->arena, crowd->count, size), size, crowd->tick};
    for (int i = 0; i < crowd->count; i++)
        memcpy(rehearsal.saved + i * size, crowd->characters[i], size);
    Contender contender = {rehearse, &rehearsal, .part_count = tick_count};
    bench_race(bench, &contender, 1);
    bench_report(bench, "tick_us", controller, 1e6 * contender.seconds / (tick_count * crowd->count),
                 arena_format(bench->arena, "a character of %d joints, from input to skinning matrices",
                              crowd->pack->skeleton.joint_count));
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, int count)
{
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

/// On the wall clock, by turns.
static bool report_crowd(Bench *bench, Crowd *crowd, amble_error *error)
{
    const int frame_count = warm_up(bench, crowd);
    double one_thread[TICKS_PER_WHIM];
    double two_threads[TICKS_PER_WHIM];
    for (int frame = 0; frame < frame_count; frame++) {
        const double start = bench_wall_clock();
        tick_on_one_thread(crowd);
        const double between = bench_wall_clock();
        if (!tick_on_two_threads(crowd, error))
            return false;
        one_thread[frame] = between - start;
        two_threads[frame] = bench_wall_clock() - between;
    }
    bench_report(bench, "crowd", "characters", crowd->count, "wandering on a flat floor");
    bench_report(bench, "crowd", "one_thread_ms", 1e3 * median(one_thread, frame_count), "the median frame");
    bench_report(bench, "crowd", "two_threads_ms", 1e3 * median(two_threads, frame_count),
                 "with half on each");
    bench_report(bench, NULL, "state_bytes", (double)amble_character_size(crowd->archetype),
                 "in a character");
    return true;
}

bool bench_ticks(Bench *bench, amble_error *error)
{
    Crowd crowd;
    for (int i = 0; i < COUNT_OF(CONTROLLERS); i++) {
        const bool created = crowd_create(&crowd, bench, CONTROLLERS[i].id, TROUPE_SIZE, error);
        if (created)
            report_tick(bench, &crowd, CONTROLLERS[i].name);
        crowd_destroy(&crowd);
        if (!created)
            return false;
    }
    const bool done = crowd_create(&crowd, bench, AMBLE_CONTROLLER_MATCHING, CROWD_SIZE, error) &&
                      report_crowd(bench, &crowd, error);
    crowd_destroy(&crowd);
    return done;
}
