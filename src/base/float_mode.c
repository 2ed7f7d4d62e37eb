// <fenv.h> knows nothing of flushing to zero, and takes far longer than reading one register.
#include "base/float_mode.h"

// Each processor gives the bits of its register that set the mode, their default, and how to reach them.
#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>

static const FloatMode MODE_BITS = 0xffc0;
static const FloatMode DEFAULT_MODE = 0x1f80;
#define READ_REGISTER(value) ((value) = _mm_getcsr())
#define WRITE_REGISTER(value) _mm_setcsr((unsigned)(value))

#elif defined(__aarch64__) || defined(_M_ARM64)
static const FloatMode MODE_BITS = 0x3c09f03;
static const FloatMode DEFAULT_MODE = 0;
#ifdef __aarch64__
#define READ_REGISTER(value) __asm__ volatile("mrs %0, fpcr" : "=r"(value))
#define WRITE_REGISTER(value) __asm__ volatile("msr fpcr, %0" : : "r"(value) : "memory")
#else
#include <intrin.h>

#define READ_REGISTER(value) ((value) = (FloatMode)_ReadStatusReg(ARM64_FPCR))
#define WRITE_REGISTER(value) _WriteStatusReg(ARM64_FPCR, (__int64)(value))
#endif

#elif defined(__arm__) && defined(__ARM_FP)
static const FloatMode MODE_BITS = 0x3c09f00;
static const FloatMode DEFAULT_MODE = 0;
#define READ_REGISTER(value) __asm__ volatile("vmrs %0, fpscr" : "=r"(value))
#define WRITE_REGISTER(value) __asm__ volatile("vmsr fpscr, %0" : : "r"(value) : "memory")

#else // WebAssembly has only the default mode. On other processors it is the host's to keep.
static const FloatMode MODE_BITS = 0;
static const FloatMode DEFAULT_MODE = 0;
#define READ_REGISTER(value) ((value) = 0)
#define WRITE_REGISTER(value) (void)(value)
#endif

bool float_mode_is_default(void)
{
    FloatMode mode;
    READ_REGISTER(mode);
    return (mode & MODE_BITS) == DEFAULT_MODE;
}

FloatMode float_mode_reset(void)
{
    FloatMode mode;
    READ_REGISTER(mode);
    float_mode_write((mode & ~MODE_BITS) | DEFAULT_MODE);
    return mode;
}

void float_mode_write(FloatMode mode)
{
    WRITE_REGISTER(mode);
}
