/// The four-lane operations that simd_halves.h needs, in ARM64's NEON.
#ifndef AMBLE_MATH_SIMD_NEON_H
#define AMBLE_MATH_SIMD_NEON_H

#include <arm_neon.h>

typedef float32x4_t Half;

#define half_all vdupq_n_f32
#define half_load vld1q_f32
#define half_store vst1q_f32
#define half_add vaddq_f32
#define half_sub vsubq_f32
#define half_mul vmulq_f32
#define half_div vdivq_f32
#define half_sqrt vsqrtq_f32

SIMD_INLINE Half half_min(Half a, Half b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

SIMD_INLINE Half half_max(Half a, Half b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

SIMD_INLINE Half half_flip(Half a, Half sign)
{
    const uint32x4_t sign_bits = vandq_u32(vreinterpretq_u32_f32(sign), vdupq_n_u32(0x80000000u));
    return vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), sign_bits));
}

SIMD_INLINE unsigned half_at_most(Half a, Half b)
{
    const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}

SIMD_INLINE Half half_gather_shorts(const int16_t *shorts, const uint8_t indices[4])
{
    uint32_t four_indices;
    memcpy(&four_indices, indices, sizeof four_indices);
    // Index s becomes the byte numbers 2s and 2s + 1.
    const uint16x4_t wide = vget_low_u16(vmovl_u8(vcreate_u8(four_indices)));
    const uint8x8_t bytes = vreinterpret_u8_u16(vmla_n_u16(vdup_n_u16(0x0100), wide, 0x0202));
    const int8x8_t picked = vqtbl1_s8(vreinterpretq_s8_s16(vld1q_s16(shorts)), bytes);
    return vcvtq_f32_s32(vmovl_s16(vreinterpret_s16_s8(picked)));
}

SIMD_INLINE Half half_fill(Half a, int lane)
{
    return lane == 0   ? vdupq_laneq_f32(a, 0)
           : lane == 1 ? vdupq_laneq_f32(a, 1)
           : lane == 2 ? vdupq_laneq_f32(a, 2)
                       : vdupq_laneq_f32(a, 3);
}

SIMD_INLINE Half half_box_distances(const int16_t point[SLICE_AXES], const GridPoints *lows,
                                    const GridPoints *highs, int first_lane)
{
    int32x4_t front = vdupq_n_s32(0);
    int32x4_t back = front;
    for (int pair = 0; pair < 2; pair++) {
        const int16x8_t points = vreinterpretq_s16_s32(vdupq_n_s32(pair_bits(&point[2 * pair])));
        const int16x8_t low = vld1q_s16(lows->pairs[pair][first_lane]);
        const int16x8_t high = vld1q_s16(highs->pairs[pair][first_lane]);
        const int16x8_t gaps = vsubq_s16(points, vminq_s16(vmaxq_s16(points, low), high));
        front = vmlal_s16(front, vget_low_s16(gaps), vget_low_s16(gaps));
        back = vmlal_high_s16(back, gaps, gaps);
    }
    return vcvtq_f32_s32(vpaddq_s32(front, back));
}

#endif
