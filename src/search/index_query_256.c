#define SIMD_BITS 256
#include "search/index_query.h"
