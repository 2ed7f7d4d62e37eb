/// Microsoft's C headers cannot be had on Linux, so clang-cl.cmake puts this before every file. It reads
/// MinGW's in their place, as GCC would, and then leaves the compiler's macros as clang-cl has them.
#pragma clang system_header

#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __USE_MINGW_ANSI_STDIO 0
#pragma push_macro("_MSC_VER")
#undef _MSC_VER

#include <errno.h>
#include <float.h>
#include <malloc.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma pop_macro("_MSC_VER")
#undef __GNUC_MINOR__
#undef __GNUC__
