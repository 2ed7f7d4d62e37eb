// The brute-force scan with 128-bit vectors.
#define SIMD_BITS 128
#include "scan_kernel.h"
