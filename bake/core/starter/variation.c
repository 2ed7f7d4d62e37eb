#include "core/starter/variation.h"

#include "base/random.h"
#include "core/starter/style_table.h"

/// Fills `values` with deviates whose mean is 0 and whose successive differences, round the loop, are as
/// large as those of independent deviates with a standard deviation of 1. So few would not come out so by
/// chance.
static void draw_deviates(Random *random, float *values, int count)
{
    float mean = 0;
    for (int i = 0; i < count; i++) {
        values[i] = random_range(random, -1, 1);
        mean += values[i] / (float)count;
    }
    float variance = 0;
    for (int i = 0; i < count; i++)
        variance += square(values[(i + 1) % count] - values[i]) / (float)(2 * count);
    for (int i = 0; i < count; i++)
        values[i] = variance > 0 ? (values[i] - mean) / sqrtf(variance) : 0;
}

Variation variation_draw(const RootTrajectory *trajectory, const Path *path)
{
    const GaitVariation *measured = &GAIT_VARIATIONS[gait_running(path_top_speed(path)) > 0.5f];
    Variation variation = {.strides = path->loops ? path->strides : MAX_STRIDES};
    Random random = {trajectory->seed};
    for (GaitTrait trait = 0; trait < TRAIT_COUNT; trait++) {
        for (Side side = 0; side < SIDE_COUNT; side++) {
            variation.sides[side][trait] = side_sign(side) * measured->asymmetry[trait] +
                                           STYLE_TABLE[trajectory->style].traits[side][trait];
            float deviates[MAX_STRIDES];
            draw_deviates(&random, deviates, variation.strides);
            for (int i = 0; i < variation.strides; i++)
                variation.steps[2 * i + (side != trajectory->plant_side)][trait] =
                    measured->deviation[trait] * deviates[i];
        }
    }
    return variation;
}

static int step_index(const Variation *variation, int step)
{
    const int count = 2 * variation->strides;
    return (step % count + count) % count;
}

float variation_trait(const Variation *variation, int step, Side side, GaitTrait trait)
{
    return variation->sides[side][trait] + variation->steps[step_index(variation, step)][trait];
}

float variation_lateness(const Variation *variation, int step)
{
    float lateness = 0;
    for (int i = step_index(variation, step); i > 0; i--)
        lateness += variation->steps[i][TRAIT_STEP_TIME];
    return lateness;
}
