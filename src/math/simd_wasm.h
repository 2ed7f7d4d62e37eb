/// The four-lane operations that simd_halves.h needs, in WebAssembly's SIMD.
#ifndef AMBLE_MATH_SIMD_WASM_H
#define AMBLE_MATH_SIMD_WASM_H

#include <wasm_simd128.h>

typedef v128_t Half;

#define half_all wasm_f32x4_splat
#define half_load wasm_v128_load
#define half_store wasm_v128_store
#define half_add wasm_f32x4_add
#define half_sub wasm_f32x4_sub
#define half_mul wasm_f32x4_mul
#define half_div wasm_f32x4_div
#define half_sqrt wasm_f32x4_sqrt

SIMD_INLINE Half half_min(Half a, Half b)
{
    return wasm_f32x4_pmin(b, a);
}

SIMD_INLINE Half half_max(Half a, Half b)
{
    return wasm_f32x4_pmax(b, a);
}

SIMD_INLINE Half half_flip(Half a, Half sign)
{
    return wasm_v128_xor(a, wasm_v128_and(sign, wasm_f32x4_splat(-0.0f)));
}

SIMD_INLINE unsigned half_at_most(Half a, Half b)
{
    return (unsigned)wasm_i32x4_bitmask(wasm_f32x4_le(a, b));
}

SIMD_INLINE Half half_gather_shorts(const int16_t *shorts, const uint8_t indices[4])
{
    // Index s becomes the byte numbers 2s and 2s + 1.
    const v128_t wide = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(indices));
    const v128_t bytes =
        wasm_i16x8_add(wasm_i16x8_mul(wide, wasm_i16x8_splat(0x0202)), wasm_i16x8_splat(0x0100));
    const v128_t picked = wasm_i8x16_swizzle(wasm_v128_load(shorts), bytes);
    return wasm_f32x4_convert_i32x4(wasm_i32x4_extend_low_i16x8(picked));
}

SIMD_INLINE Half half_fill(Half a, int lane)
{
    return lane == 0   ? wasm_i32x4_shuffle(a, a, 0, 0, 0, 0)
           : lane == 1 ? wasm_i32x4_shuffle(a, a, 1, 1, 1, 1)
           : lane == 2 ? wasm_i32x4_shuffle(a, a, 2, 2, 2, 2)
                       : wasm_i32x4_shuffle(a, a, 3, 3, 3, 3);
}

SIMD_INLINE Half half_box_distances(const int16_t point[SLICE_AXES], const GridPoints *lows,
                                    const GridPoints *highs, int first_lane)
{
    v128_t sums = wasm_i32x4_splat(0);
    for (int pair = 0; pair < 2; pair++) {
        const v128_t points = wasm_i32x4_splat(pair_bits(&point[2 * pair]));
        const v128_t low = wasm_v128_load(lows->pairs[pair][first_lane]);
        const v128_t high = wasm_v128_load(highs->pairs[pair][first_lane]);
        const v128_t gaps = wasm_i16x8_sub(points, wasm_i16x8_min(wasm_i16x8_max(points, low), high));
        sums = wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(gaps, gaps));
    }
    return wasm_f32x4_convert_i32x4(sums);
}

#endif
