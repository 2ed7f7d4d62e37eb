/// The four-lane operations that simd_halves.h needs, in SSE2.
#ifndef AMBLE_MATH_SIMD_SSE2_H
#define AMBLE_MATH_SIMD_SSE2_H

#include <emmintrin.h>

typedef __m128 Half;

#define half_all _mm_set1_ps
#define half_load _mm_loadu_ps
#define half_store _mm_storeu_ps
#define half_add _mm_add_ps
#define half_sub _mm_sub_ps
#define half_mul _mm_mul_ps
#define half_div _mm_div_ps
#define half_sqrt _mm_sqrt_ps
#define half_min _mm_min_ps
#define half_max _mm_max_ps

SIMD_INLINE Half half_flip(Half a, Half sign)
{
    return _mm_xor_ps(a, _mm_and_ps(sign, _mm_set1_ps(-0.0f)));
}

SIMD_INLINE unsigned half_at_most(Half a, Half b)
{
    return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

SIMD_INLINE Half half_gather_shorts(const int16_t *shorts, const uint8_t indices[4])
{
    return _mm_cvtepi32_ps(
        _mm_setr_epi32(shorts[indices[0]], shorts[indices[1]], shorts[indices[2]], shorts[indices[3]]));
}

SIMD_INLINE Half half_fill(Half a, int lane)
{
    return lane == 0   ? _mm_shuffle_ps(a, a, 0x00)
           : lane == 1 ? _mm_shuffle_ps(a, a, 0x55)
           : lane == 2 ? _mm_shuffle_ps(a, a, 0xaa)
                       : _mm_shuffle_ps(a, a, 0xff);
}

SIMD_INLINE Half half_box_distances(const int16_t point[SLICE_AXES], const GridPoints *lows,
                                    const GridPoints *highs, int first_lane)
{
    __m128i sums = _mm_setzero_si128();
    for (int pair = 0; pair < 2; pair++) {
        const __m128i points = _mm_set1_epi32(pair_bits(&point[2 * pair]));
        const __m128i low = _mm_loadu_si128((const void *)lows->pairs[pair][first_lane]);
        const __m128i high = _mm_loadu_si128((const void *)highs->pairs[pair][first_lane]);
        const __m128i gaps = _mm_sub_epi16(points, _mm_min_epi16(_mm_max_epi16(points, low), high));
        sums = _mm_add_epi32(sums, _mm_madd_epi16(gaps, gaps));
    }
    return _mm_cvtepi32_ps(sums);
}

#endif
