/// Lays JSON out for people: each member on a line of its own, with small ones kept to that line.
#ifndef AMBLE_PIPELINE_PAGE_H
#define AMBLE_PIPELINE_PAGE_H

#include "support/file.h"

typedef struct Page {
    FILE *stream;
    const char *path;
    Arena arena;
    int depth;
    bool is_first;
} Page;

void page_put(Page *page, const char *format, ...);
void page_begin(Page *page, const char *opening);
void page_end(Page *page, char bracket);

const char *page_quoted(Page *page, const char *text);

/// The fewest digits that read back as the same float.
const char *page_number(Page *page, float value);

/// A list of the names of the bits that are set.
const char *page_bits(Page *page, uint32_t bits, const char *const *names);

#endif
