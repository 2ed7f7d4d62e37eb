/// Eight floats at a time, for kernels. Define SIMD_BITS as 0, 128 or 256 before including this.
///
/// A back end supplies the operations of simd_scalar.h, which says what each one means. A width that the
/// target lacks is built from the scalar back end. Every function that handles Lanes starts with SIMD_INLINE,
/// or with SIMD_KERNEL if its address is taken, so no file needs compiler flags of its own.
#ifndef AMBLE_MATH_SIMD_LANES_H
#define AMBLE_MATH_SIMD_LANES_H

#include "math/simd.h"

#include <string.h>

#if defined(SIMD_GNU_C) && defined(SIMD_X86) && SIMD_BITS == 256
#define SIMD_KERNEL static __attribute__((target("avx2")))
#else
#define SIMD_KERNEL static
#endif

// Under a sanitizer, inlining makes functions that take minutes to compile.
#if defined(SIMD_GNU_C) && (defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__))
#define SIMD_INLINE SIMD_KERNEL __attribute__((noinline, unused))
#elif defined(SIMD_GNU_C) && defined(SIMD_128_NAME) && SIMD_BITS > 0
#define SIMD_INLINE SIMD_KERNEL inline __attribute__((always_inline))
#else
#define SIMD_INLINE SIMD_KERNEL inline
#endif

/// The index of the lowest bit that is set. There must be one.
SIMD_INLINE int lowest_bit(uint64_t bits)
{
#ifdef SIMD_GNU_C
    return __builtin_ctzll(bits);
#else
    int bit = 0;
    while (!(bits >> bit & 1))
        bit++;
    return bit;
#endif
}

/// Asks for memory to be brought into the cache. Only a hint.
SIMD_INLINE void prefetch(const void *bytes, size_t size)
{
    const size_t cache_line = 64;
    for (size_t offset = 0; offset < size; offset += cache_line) {
#ifdef SIMD_GNU_C
        __builtin_prefetch((const char *)bytes + offset);
#else
        (void)bytes;
#endif
    }
}

SIMD_INLINE int32_t pair_bits(const int16_t pair[2])
{
    int32_t bits;
    memcpy(&bits, pair, sizeof bits);
    return bits;
}

#if defined(SIMD_X86) && SIMD_BITS == 256
#include "math/simd_avx2.h"
#elif defined(SIMD_128_NAME) && SIMD_BITS == 128
#include "math/simd_halves.h"
#else
#include "math/simd_scalar.h"
#endif

/// `SIMD_NAME(TABLE)` is TABLE_0, TABLE_128 or TABLE_256: what one build of some kernels exports.
#define SIMD_NAME(name) SIMD_JOIN_EXPANDED(name, SIMD_BITS)
#define SIMD_JOIN_EXPANDED(name, bits) SIMD_JOIN(name, bits)
#define SIMD_JOIN(name, bits) name##_##bits

/// a + b * factor, rounded twice.
SIMD_INLINE Lanes lanes_add_scaled(Lanes a, Lanes b, Lanes factor)
{
    return lanes_add(a, lanes_mul(b, factor));
}

SIMD_INLINE Lanes lanes_lerp(Lanes a, Lanes b, Lanes alpha)
{
    return lanes_add_scaled(a, lanes_sub(b, a), alpha);
}

#endif
