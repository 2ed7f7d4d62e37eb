// Fuzzes the BVH reader.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_scene((Bytes){data, size}, ".bvh", NULL);
    return 0;
}
