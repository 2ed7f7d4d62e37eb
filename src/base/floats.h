/// Has the compiler round every operation on floats as it is written, which is what gives every platform the
/// same bits. It acts on the code after it, so whatever computes includes it first, as math/scalar.h does.
#ifndef AMBLE_BASE_FLOATS_H
#define AMBLE_BASE_FLOATS_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Amble cannot be compiled with fast maths: end its flags with -fno-fast-math, or /fp:precise"
#endif

#if FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Amble cannot be compiled for x87 arithmetic: add -msse2 -mfpmath=sse, or /arch:SSE2"
#endif

_Static_assert(sizeof(0.1) == sizeof(double), "Amble cannot be compiled with -fsingle-precision-constant");

// A fused multiply-add rounds once where a multiply and an add round twice, and only some processors have it.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && defined(__FP_FAST_FMAF)
// GCC's vectoriser fuses whatever looks like a complex product, even when contraction is off.
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#if __GNUC__ < 12 // There the pragma forgets what followed -Ofast on the command line.
#pragma GCC optimize("no-fast-math", "no-math-errno", "fp-contract=off")
#endif
#endif

#endif
