#include "bench.h"

#include "formats/json/writer.h"

#include <string.h>
#include <time.h>

bool bench_run(Bench *bench, amble_error *error)
{
    bench_clip_size(bench);
    bench_poses(bench);
    return bench_search(bench, error) && bench_collision(bench, error) && bench_ticks(bench, error);
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_wall_clock(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double bench_thread_clock(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

/// Goes over every part once, and returns how long that took.
static double run_once(Contender *contender)
{
    double total = 0;
    contender->seconds = 0;
    for (int part = 0; part < contender->part_count; part++) {
        const double start = bench_thread_clock();
        contender->run(contender->data, part);
        const double taken = bench_thread_clock() - start;
        if (contender->fastest[part] == 0 || taken < contender->fastest[part])
            contender->fastest[part] = taken;
        contender->seconds += contender->fastest[part];
        total += taken;
    }
    return total;
}

void bench_race(Bench *bench, Contender *contenders, int count)
{
    const int rounds = 4;
    double *spent = ARENA_ARRAY(bench->arena, double, count);
    for (int i = 0; i < count; i++)
        contenders[i].fastest = ARENA_ARRAY(bench->arena, double, contenders[i].part_count);
    for (int round = 1; round <= rounds; round++)
        for (int i = 0; i < count; i++)
            while (spent[i] <= bench->seconds * round / rounds)
                spent[i] += run_once(&contenders[i]);
}

void bench_report(Bench *bench, const char *group, const char *key, double value, const char *about)
{
    *ARENA_PUSH(bench->arena, bench->measurements, bench->measurement_count) =
        (Measurement){group, key, value, about};
}

/// Whether a measurement and the one after it are in one group.
static bool group_goes_on(const Bench *bench, int index)
{
    if (index < 0 || index + 1 >= bench->measurement_count)
        return false;
    const Measurement *pair = &bench->measurements[index];
    return pair[0].group && pair[1].group && strcmp(pair[0].group, pair[1].group) == 0;
}

static int decimals_for(double value)
{
    return value == floor(value) ? 0 : value < 10 ? 3 : 1;
}

void bench_write_text(const Bench *bench, FILE *stream)
{
    for (int i = 0; i < bench->measurement_count; i++) {
        const Measurement *figure = &bench->measurements[i];
        if (figure->group && !group_goes_on(bench, i - 1))
            fprintf(stream, "%s\n", figure->group);
        fprintf(stream, figure->group ? "  %-22s" : "%-24s", figure->key);
        fprintf(stream, "%9.*f  %s\n", decimals_for(figure->value), figure->value, figure->about);
    }
}

void bench_write_json(const Bench *bench, FILE *stream)
{
    json_t *root = json_object();
    for (int i = 0; i < bench->measurement_count; i++) {
        const Measurement *figure = &bench->measurements[i];
        if (figure->group && !json_object_get(root, figure->group))
            json_put(root, figure->group, json_object());
        json_put(figure->group ? json_object_get(root, figure->group) : root, figure->key,
                 json_of_rounded(figure->value, decimals_for(figure->value)));
    }
    json_print(root, stream);
}
