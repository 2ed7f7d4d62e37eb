#define SIMD_BITS 256
#include "pose/kernels.h"
