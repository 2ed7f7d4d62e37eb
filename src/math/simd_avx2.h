/// The operations of simd_scalar.h in one AVX2 register.
#ifndef AMBLE_MATH_SIMD_AVX2_H
#define AMBLE_MATH_SIMD_AVX2_H

#include <immintrin.h>

// For clang-cl, that header declares only the instructions that the whole file is compiled for.
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif

typedef __m256 Lanes;

#define lanes_all _mm256_set1_ps
#define lanes_load _mm256_loadu_ps
#define lanes_store _mm256_storeu_ps
#define lanes_add _mm256_add_ps
#define lanes_sub _mm256_sub_ps
#define lanes_mul _mm256_mul_ps
#define lanes_div _mm256_div_ps
#define lanes_sqrt _mm256_sqrt_ps
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps

SIMD_INLINE Lanes lanes_flip(Lanes a, Lanes sign)
{
    return _mm256_xor_ps(a, _mm256_and_ps(sign, lanes_all(-0.0f)));
}

SIMD_INLINE unsigned lanes_at_most(Lanes a, Lanes b)
{
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

SIMD_INLINE Lanes lanes_gather_shorts(const int16_t *shorts, const uint8_t indices[LANE_COUNT])
{
    const Lanes values = _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)shorts)));
    return _mm256_permutevar8x32_ps(values, _mm256_cvtepu8_epi32(_mm_loadu_si64(indices)));
}

SIMD_INLINE Lanes lanes_load_twice(const float *values)
{
    return _mm256_broadcast_ps((const void *)values);
}

SIMD_INLINE Lanes lanes_halves(Lanes a, Lanes b, int half)
{
    return half == 0 ? _mm256_permute2f128_ps(a, b, 0x20) : _mm256_permute2f128_ps(a, b, 0x31);
}

SIMD_INLINE Lanes lanes_fill_halves(Lanes a, int lane)
{
    return lane == 0   ? _mm256_shuffle_ps(a, a, 0x00)
           : lane == 1 ? _mm256_shuffle_ps(a, a, 0x55)
           : lane == 2 ? _mm256_shuffle_ps(a, a, 0xaa)
                       : _mm256_shuffle_ps(a, a, 0xff);
}

SIMD_INLINE Lanes lanes_box_distances(const int16_t point[SLICE_AXES], const GridPoints *lows,
                                      const GridPoints *highs)
{
    __m256i sums = _mm256_setzero_si256();
    for (int pair = 0; pair < 2; pair++) {
        const __m256i points = _mm256_set1_epi32(pair_bits(&point[2 * pair]));
        const __m256i raised = _mm256_max_epi16(points, _mm256_loadu_si256((const void *)lows->pairs[pair]));
        const __m256i nearest =
            _mm256_min_epi16(raised, _mm256_loadu_si256((const void *)highs->pairs[pair]));
        const __m256i gaps = _mm256_sub_epi16(points, nearest);
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(gaps, gaps));
    }
    return _mm256_cvtepi32_ps(sums);
}

SIMD_INLINE Lanes lanes_point_distances(const int16_t point[SLICE_AXES], const GridPoints *others)
{
    __m256i sums = _mm256_setzero_si256();
    for (int pair = 0; pair < 2; pair++) {
        const __m256i points = _mm256_set1_epi32(pair_bits(&point[2 * pair]));
        const __m256i gaps = _mm256_sub_epi16(points, _mm256_loadu_si256((const void *)others->pairs[pair]));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(gaps, gaps));
    }
    return _mm256_cvtepi32_ps(sums);
}

#endif
