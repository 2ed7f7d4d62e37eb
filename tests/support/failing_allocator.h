/// An allocator that counts, and fails one call.
#ifndef AMBLE_TESTS_SUPPORT_FAILING_ALLOCATOR_H
#define AMBLE_TESTS_SUPPORT_FAILING_ALLOCATOR_H

#include <amble/base.h>

typedef struct FailingAllocator {
    int calls;
    int failing_call; ///< Counted from 0; -1 for none.
    int outstanding;
} FailingAllocator;

amble_allocator failing_allocator(FailingAllocator *counts);

#endif
