#include "replay/patch.h"

#include <stdint.h>
#include <string.h>

enum {
    WORD = 4
};

/// The header of a run of changed words in a patch. The words follow it. An empty run ends the patch.
typedef struct Run {
    uint16_t first_word;
    uint16_t word_count;
} Run;

size_t patch_room(size_t size)
{
    return size + 2 * sizeof(Run); // Each run but the first follows a word that is left out.
}

static bool word_differs(const unsigned char *a, const unsigned char *b, size_t word)
{
    return memcmp(a + WORD * word, b + WORD * word, WORD) != 0;
}

unsigned char *patch_write(unsigned char *patch, void *known, const void *now, size_t size)
{
    const size_t word_count = memcmp(known, now, size) == 0 ? 0 : size / WORD;
    for (size_t word = 0; word < word_count; word++) {
        const size_t first = word;
        while (word < word_count && word_differs(known, now, word))
            word++;
        if (word == first)
            continue;
        const Run run = {(uint16_t)first, (uint16_t)(word - first)};
        memcpy(patch, &run, sizeof run);
        memcpy(patch + sizeof run, (const char *)now + WORD * first, WORD * (word - first));
        patch += sizeof run + WORD * (word - first);
    }
    memcpy(known, now, WORD * word_count);
    memset(patch, 0, sizeof(Run));
    return patch + sizeof(Run);
}

const unsigned char *patch_apply(const unsigned char *patch, const unsigned char *end, void *target,
                                 size_t size, bool *changed)
{
    while (patch && (size_t)(end - patch) >= sizeof(Run)) {
        Run run;
        memcpy(&run, patch, sizeof run);
        patch += sizeof run;
        const size_t start = WORD * (size_t)run.first_word;
        const size_t length = WORD * (size_t)run.word_count;
        if (length == 0)
            return patch;
        if (length > (size_t)(end - patch) || start + length > size)
            break;
        if (target)
            memcpy((char *)target + start, patch, length);
        patch += length;
        *changed = true;
    }
    return NULL;
}
