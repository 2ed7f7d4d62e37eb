#include "math/simd.h"

#include <stdbool.h>
#include <stdint.h>

#ifndef AMBLE_SIMD_LIMIT
#define AMBLE_SIMD_LIMIT 256
#endif

#if defined(SIMD_X86) && !defined(SIMD_GNU_C)
#include <intrin.h>

static void read_cpuid(int leaf, unsigned registers[4])
{
    __cpuidex((int *)registers, leaf, 0);
}

static uint64_t saved_registers(void)
{
    return _xgetbv(0);
}
#elif defined(SIMD_X86)
#include <cpuid.h>

static void read_cpuid(int leaf, unsigned registers[4]) // NOLINT(readability-non-const-parameter)
{
    __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
}

static uint64_t saved_registers(void)
{
    uint32_t low;
    __asm__("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

static SimdLevel processor_level(void)
{
#ifdef SIMD_X86
    const unsigned xsave_and_avx = 1u << 27 | 1u << 28;
    const unsigned xmm_and_ymm = 1u << 1 | 1u << 2;
    const unsigned avx2 = 1u << 5;
    unsigned basic[4];
    unsigned extended[4];
    read_cpuid(1, basic);
    // The operating system must save the wide registers too.
    if ((basic[2] & xsave_and_avx) != xsave_and_avx || (saved_registers() & xmm_and_ymm) != xmm_and_ymm)
        return SIMD_128;
    read_cpuid(7, extended);
    return extended[1] & avx2 ? SIMD_256 : SIMD_128;
#elif defined(SIMD_128_NAME)
    return SIMD_128;
#else
    return SIMD_SCALAR;
#endif
}

SimdLevel simd_best_level(void)
{
    const SimdLevel limit = (SimdLevel)(AMBLE_SIMD_LIMIT / 128);
    const SimdLevel level = processor_level();
    return level < limit ? level : limit;
}

const char *simd_level_name(SimdLevel level)
{
#ifdef SIMD_128_NAME
    if (level == SIMD_128)
        return SIMD_128_NAME;
#endif
    return level == SIMD_256 ? "AVX2" : "scalar";
}
