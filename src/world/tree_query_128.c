#define SIMD_BITS 128
#include "world/tree_query.h"
