#define SIMD_BITS 256
#include "scan_kernel.h"
