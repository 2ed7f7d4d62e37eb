#include "core/starter/stride_statistics.h"

#include "core/support/signal.h"

#include <stdlib.h>

const GaitBand GAIT_BANDS[GAIT_ROW_COUNT] = {
    {0.8f, 1.15f, false, WAY_FORWARD}, {1.15f, 1.45f, false, WAY_FORWARD}, {1.5f, 1.9f, false, WAY_FORWARD},
    {1.8f, 2.4f, true, WAY_FORWARD},   {2.7f, 3.3f, true, WAY_FORWARD},    {3.4f, 4.4f, true, WAY_FORWARD},
    {0.8f, 1.6f, false, WAY_BACKWARD}, {1.8f, 3.6f, true, WAY_BACKWARD},   {0.4f, 1.15f, false, WAY_LEADING},
    {1.3f, 3.6f, true, WAY_LEADING},   {0.4f, 1.15f, false, WAY_TRAILING}, {1.3f, 3.6f, true, WAY_TRAILING},
};

const GaitBand VARIATION_BANDS[2] = {{0.8f, 1.9f, false, WAY_FORWARD}, {1.8f, 4.4f, true, WAY_FORWARD}};

const GaitCheck GAIT_CHECKS[4] = {{1, "walk.cycle.forward"},
                                  {4, "run.cycle.forward"},
                                  {6, "walk.cycle.backward"},
                                  {7, "run.cycle.backward"}};

static const float SAME_LEG = 0.0005f; ///< Metres. Strides whose legs are as alike are one actor's.
/// An actor with this many strides in a band has half the weight of one with very many.
static const float HALF_WEIGHT_STRIDES = 4;
static const int FEWEST_A_SIDE =
    3; ///< The strides that each foot needs, to tell an actor's left from their right.
/// The median size of the difference between two normal deviates, in standard deviations.
static const float MEDIAN_DIFFERENCE = 0.954f;

static bool is_in_band(const GaitStride *stride, GaitBand band)
{
    const GaitTiming timing = stride->timing;
    return stride->way == band.way && timing.speed >= band.slowest && timing.speed < band.fastest &&
           (timing.duty < 0.5f) == band.running;
}

static bool is_same_actor(const GaitStride *a, const GaitStride *b)
{
    return fabsf(a->leg_length - b->leg_length) < SAME_LEG;
}

/// Moves a mean a fraction of the way toward a stride.
static void mean_add(GaitStride *mean, const GaitStride *stride, float fraction)
{
    mean->count++;
    mean->timing = gait_timing_lerp(mean->timing, stride->timing, fraction);
    for (GaitCurve curve = 0; curve < GAIT_CURVE_COUNT; curve++)
        for (int i = 0; i < GAIT_SAMPLES; i++)
            mean->curves[curve][i] = lerp(mean->curves[curve][i], stride->curves[curve][i], fraction);
    for (GaitTrait trait = 0; trait < TRAIT_COUNT; trait++)
        mean->traits[trait] = lerp(mean->traits[trait], stride->traits[trait], fraction);
}

/// The means of each foot's strides, for the actor who took one of them. Returns the index of their first.
static int actor_means(const Strides *strides, GaitBand band, int index, GaitStride sides[SIDE_COUNT])
{
    int first = index;
    sides[SIDE_LEFT] = sides[SIDE_RIGHT] = (GaitStride){0};
    for (int i = 0; i < strides->count; i++) {
        const GaitStride *stride = &strides->items[i];
        if (!is_in_band(stride, band) || !is_same_actor(stride, &strides->items[index]))
            continue;
        mean_add(&sides[stride->side], stride, 1 / (float)(sides[stride->side].count + 1));
        first = int_min(first, i);
    }
    return first;
}

GaitStride strides_mean(const Strides *strides, GaitBand band)
{
    GaitStride mean = {0};
    float total = 0;
    for (const GaitStride *stride = strides->items; stride && stride < strides->items + strides->count;
         stride++) {
        if (!is_in_band(stride, band))
            continue;
        float alike = 0;
        for (int i = 0; i < strides->count; i++)
            alike +=
                (float)(is_in_band(&strides->items[i], band) && is_same_actor(&strides->items[i], stride));
        const float weight = 1 / (alike + HALF_WEIGHT_STRIDES);
        total += weight;
        mean_add(&mean, stride, weight / total);
    }
    return mean;
}

/// From the median difference between successive strides, which a stumble or a gesture does not sway.
static float trait_deviation(const Strides *strides, GaitBand band, GaitTrait trait)
{
    Arena scratch = {0};
    float *differences = ARENA_ARRAY(&scratch, float, strides->count + 1);
    int count = 0;
    for (int i = 1; i < strides->count; i++) {
        const GaitStride *stride = &strides->items[i];
        if (stride->follows && is_in_band(stride, band) && is_in_band(stride - 1, band))
            differences[count++] = fabsf(stride->traits[trait] - stride[-1].traits[trait]);
    }
    qsort(differences, (size_t)count, sizeof *differences, compare_floats);
    const float median = differences[count / 2];
    arena_free(&scratch);
    return median / MEDIAN_DIFFERENCE;
}

GaitVariation strides_variation(const Strides *strides, GaitBand band)
{
    float sums[TRAIT_COUNT] = {0};
    float sizes[TRAIT_COUNT] = {0};
    int actors = 0;
    for (int i = 0; i < strides->count; i++) {
        GaitStride sides[SIDE_COUNT];
        if (!is_in_band(&strides->items[i], band) || actor_means(strides, band, i, sides) != i ||
            int_min(sides[SIDE_LEFT].count, sides[SIDE_RIGHT].count) < FEWEST_A_SIDE)
            continue;
        actors++;
        for (GaitTrait trait = 0; trait < TRAIT_COUNT; trait++) {
            const float half = (sides[SIDE_LEFT].traits[trait] - sides[SIDE_RIGHT].traits[trait]) / 2;
            sums[trait] += half;
            sizes[trait] += fabsf(half);
        }
    }
    // Actors are lopsided in opposite ways, so this takes their mean size and the side that most favour.
    GaitVariation variation = {0};
    for (GaitTrait trait = 0; trait < TRAIT_COUNT && actors > 0; trait++) {
        variation.deviation[trait] = trait_deviation(strides, band, trait);
        variation.asymmetry[trait] = copysignf(sizes[trait], sums[trait]) / (float)actors;
    }
    // Both feet cannot tread to one side of a body that goes straight. That only shows where its markers
    // were.
    variation.asymmetry[TRAIT_WIDTH] = 0;
    return variation;
}
