#include "save/sparse.h"
#include "support/check.h"

#include <string.h>

enum {
    MOST = 4200
};

Test(sparse, gives_back_any_bytes_and_refuses_any_other_length)
{
    static unsigned char bytes[MOST];
    static unsigned char back[MOST];
    static unsigned char packed[SPARSE_ROOM(MOST) + 1];
    Random random = {7};
    for (int trial = 0; trial < 300; trial++) {
        const size_t size = 8 * (size_t)(1 + random_below(&random, trial % 2 ? MOST / 8 : 10));
        const int rarity = 1 << trial % 10; // At 1, no byte is zero.
        for (size_t i = 0; i < size; i++)
            bytes[i] = (unsigned char)(random_below(&random, rarity) ? 0 : 1 + random_below(&random, 255));
        const size_t length = (size_t)(sparse_pack(packed, bytes, size) - packed);
        CHECK(length <= SPARSE_ROOM(size));
        CHECK(sparse_unpack(back, size, packed, length) && memcmp(back, bytes, size) == 0);
        CHECK(!sparse_unpack(back, size, packed, length - 1) &&
              !sparse_unpack(back, size, packed, length + 1));
    }
}

Test(sparse, takes_a_byte_for_each_level_above_a_lone_value)
{
    unsigned char bytes[512] = {[8 * 8 * 2 + 8 * 3 + 4] = 99};
    unsigned char packed[SPARSE_ROOM(sizeof bytes)];
    const unsigned char wanted[] = {1 << 2, 1 << 3, 1 << 4, 99};
    CHECK(sparse_pack(packed, bytes, sizeof bytes) == packed + sizeof wanted);
    CHECK(memcmp(packed, wanted, sizeof wanted) == 0);
    CHECK(!sparse_unpack(bytes, 128, wanted, sizeof wanted)); // That value would lie past the end.
}
