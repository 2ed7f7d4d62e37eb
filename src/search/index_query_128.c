#define SIMD_BITS 128
#include "search/index_query.h"
