#define SIMD_BITS 0
#include "search/index_query.h"
