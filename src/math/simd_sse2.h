/// The operations of simd_scalar.h in two SSE2 registers.
#ifndef AMBLE_MATH_SIMD_SSE2_H
#define AMBLE_MATH_SIMD_SSE2_H

#include <emmintrin.h>

typedef struct Lanes {
    __m128 low, high;
} Lanes;

SIMD_INLINE Lanes lanes_all(float value)
{
    return (Lanes){_mm_set1_ps(value), _mm_set1_ps(value)};
}

SIMD_INLINE Lanes lanes_load(const float *values)
{
    return (Lanes){_mm_loadu_ps(values), _mm_loadu_ps(values + 4)};
}

SIMD_INLINE void lanes_store(float *out, Lanes a)
{
    _mm_storeu_ps(out, a.low);
    _mm_storeu_ps(out + 4, a.high);
}

SIMD_INLINE Lanes lanes_add(Lanes a, Lanes b)
{
    return (Lanes){_mm_add_ps(a.low, b.low), _mm_add_ps(a.high, b.high)};
}

SIMD_INLINE Lanes lanes_sub(Lanes a, Lanes b)
{
    return (Lanes){_mm_sub_ps(a.low, b.low), _mm_sub_ps(a.high, b.high)};
}

SIMD_INLINE Lanes lanes_mul(Lanes a, Lanes b)
{
    return (Lanes){_mm_mul_ps(a.low, b.low), _mm_mul_ps(a.high, b.high)};
}

SIMD_INLINE Lanes lanes_div(Lanes a, Lanes b)
{
    return (Lanes){_mm_div_ps(a.low, b.low), _mm_div_ps(a.high, b.high)};
}

SIMD_INLINE Lanes lanes_sqrt(Lanes a)
{
    return (Lanes){_mm_sqrt_ps(a.low), _mm_sqrt_ps(a.high)};
}

SIMD_INLINE Lanes lanes_flip(Lanes a, Lanes sign)
{
    const __m128 sign_bit = _mm_set1_ps(-0.0f);
    return (Lanes){_mm_xor_ps(a.low, _mm_and_ps(sign.low, sign_bit)),
                   _mm_xor_ps(a.high, _mm_and_ps(sign.high, sign_bit))};
}

SIMD_INLINE unsigned lanes_at_most(Lanes a, Lanes b)
{
    const int low = _mm_movemask_ps(_mm_cmple_ps(a.low, b.low));
    const int high = _mm_movemask_ps(_mm_cmple_ps(a.high, b.high));
    return (unsigned)(low | high << 4);
}

SIMD_INLINE __m128 half_spread_shorts(const int16_t *shorts, const uint8_t slots[4])
{
    return _mm_cvtepi32_ps(
        _mm_setr_epi32(shorts[slots[0]], shorts[slots[1]], shorts[slots[2]], shorts[slots[3]]));
}

SIMD_INLINE Lanes lanes_spread_shorts(const int16_t *shorts, const uint8_t slots[LANE_COUNT])
{
    return (Lanes){half_spread_shorts(shorts, slots), half_spread_shorts(shorts, slots + 4)};
}

SIMD_INLINE Lanes lanes_load_twice(const float *values)
{
    return (Lanes){_mm_loadu_ps(values), _mm_loadu_ps(values)};
}

SIMD_INLINE Lanes lanes_halves(Lanes a, Lanes b, int half)
{
    return half == 0 ? (Lanes){a.low, b.low} : (Lanes){a.high, b.high};
}

SIMD_INLINE __m128 half_fill(__m128 a, int lane)
{
    return lane == 0   ? _mm_shuffle_ps(a, a, 0x00)
           : lane == 1 ? _mm_shuffle_ps(a, a, 0x55)
           : lane == 2 ? _mm_shuffle_ps(a, a, 0xaa)
                       : _mm_shuffle_ps(a, a, 0xff);
}

SIMD_INLINE Lanes lanes_fill_halves(Lanes a, int lane)
{
    return (Lanes){half_fill(a.low, lane), half_fill(a.high, lane)};
}

SIMD_INLINE __m128 half_box_gaps(const int16_t point[SLICE_AXES], const GridPoints *lows,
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

SIMD_INLINE Lanes lanes_box_gaps(const int16_t point[SLICE_AXES], const GridPoints *lows,
                                 const GridPoints *highs)
{
    return (Lanes){half_box_gaps(point, lows, highs, 0), half_box_gaps(point, lows, highs, 4)};
}

SIMD_INLINE Lanes lanes_point_gaps(const int16_t point[SLICE_AXES], const GridPoints *others)
{
    return lanes_box_gaps(point, others, others);
}

#endif
