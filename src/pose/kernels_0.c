#define SIMD_BITS 0
#include "pose/kernels.h"
