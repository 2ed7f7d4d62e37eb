#define SIMD_BITS 128
#include "pose/kernels.h"
