// The brute-force scan with 256-bit vectors.
#define SIMD_BITS 256
#include "scan_kernel.h"
