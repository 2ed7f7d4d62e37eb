#define SIMD_BITS 0
#include "world/tree_query.h"
