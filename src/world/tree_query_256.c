#define SIMD_BITS 256
#include "world/tree_query.h"
