#define SIMD_BITS 128
#include "scan_kernel.h"
