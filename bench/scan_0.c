// The brute-force scan's scalar fallback.
#define SIMD_BITS 0
#include "scan_kernel.h"
