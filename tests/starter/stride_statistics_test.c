#include "base/memory.h"
#include "base/random.h"
#include "core/starter/stride_statistics.h"
#include "support/check.h"

static const GaitBand WALKS = {1, 2, false, WAY_FORWARD};

static GaitStride walking_stride(float leg_length, Side side)
{
    return (GaitStride){
        .timing = {1.3f, 2, 0.6f, 0.5f}, .side = side, .leg_length = leg_length, .follows = true};
}

Test(stride_statistics, an_actor_with_many_strides_weighs_little_more_than_one_with_few)
{
    GaitStride items[101];
    for (int i = 0; i < COUNT_OF(items); i++) {
        items[i] = walking_stride(i < 96 ? 0.9f : 0.8f, SIDE_LEFT);
        items[i].curves[GAIT_KNEE][0] = i < 96 ? 10 : 20;
    }
    items[100].way = WAY_BACKWARD;
    const GaitStride mean = strides_mean(&(Strides){items, COUNT_OF(items)}, WALKS);
    CHECK(mean.count == 100);
    // An actor with n strides weighs n / (n + 4).
    CHECK_NEAR(mean.curves[GAIT_KNEE][0], (0.96 * 10 + 0.5 * 20) / 1.46, 1e-3);
}

Test(stride_statistics, finds_the_deviation_and_the_asymmetry_of_known_strides)
{
    static GaitStride items[2000];
    Random random = {1};
    for (int i = 0; i < COUNT_OF(items); i++) {
        const bool is_tall = i < 1000;
        const Side side = i % 1000 < 500 ? SIDE_LEFT : SIDE_RIGHT;
        items[i] = walking_stride(is_tall ? 0.9f : 0.8f, side);
        items[i].follows = i % 500 > 0;
        // One actor bends the left elbow 8 degrees more, and the other the right by 4.
        items[i].traits[TRAIT_ELBOW] = side == SIDE_RIGHT ? 30 : is_tall ? 38 : 26;
        for (int k = 0; k < 12; k++) // Their sum is near normal, with a deviation of 2.
            items[i].traits[TRAIT_ELBOW] += random_range(&random, -1, 1);
    }
    const GaitVariation variation = strides_variation(&(Strides){items, COUNT_OF(items)}, WALKS);
    CHECK_NEAR(variation.deviation[TRAIT_ELBOW], 2, 0.15);
    CHECK_NEAR(variation.asymmetry[TRAIT_ELBOW], 3, 0.15);
    CHECK(variation.deviation[TRAIT_ARM] == 0 && variation.asymmetry[TRAIT_ARM] == 0);
}
