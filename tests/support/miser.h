/// An allocator that counts, and fails one call.
#ifndef AMBLE_TESTS_SUPPORT_MISER_H
#define AMBLE_TESTS_SUPPORT_MISER_H

#include <amble/base.h>

typedef struct Miser {
    int calls;
    int failing_call; ///< Counted from 0; -1 for none.
    int outstanding;
} Miser;

amble_allocator miser_allocator(Miser *miser);

#endif
