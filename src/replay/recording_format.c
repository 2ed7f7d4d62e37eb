#include "replay/recording_format.h"

#include "base/hash.h"

#include <string.h>

_Static_assert(sizeof(amble_frame) <= HIT_SIZE && sizeof(Answer) == 64 && sizeof(Record) == 88 &&
                   sizeof(Arguments) == 3328,
               "these are in the file");

enum {
    WORD = 4
};

uint32_t setting_key(const char *name)
{
    return (uint32_t)hash_bytes(name, strlen(name)) | 1;
}

typedef struct Question {
    amble_capsule shape; ///< A ray's has no size.
    float direction[3];
    float length;
    uint32_t body;
    uint32_t kind;
} Question;

static uint64_t hash_question(Question question, const float direction[3])
{
    if (direction)
        memcpy(question.direction, direction, sizeof question.direction);
    return hash_bytes(&question, sizeof question);
}

uint64_t question_ray(const double origin[3], const float direction[3], float length)
{
    const Question question = {.shape.bottom = {origin[0], origin[1], origin[2]}, .length = length};
    return hash_question(question, direction);
}

uint64_t question_sweep(const amble_capsule *capsule, const float direction[3], float length)
{
    return hash_question((Question){.shape = *capsule, .length = length, .kind = 1}, direction);
}

uint64_t question_overlap(const amble_capsule *capsule)
{
    return hash_question((Question){.shape = *capsule, .kind = 2}, NULL);
}

uint64_t question_body(uint32_t body)
{
    return hash_question((Question){.body = body, .kind = 3}, NULL);
}

/// That many words follow it. One with none ends the patch.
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
        memcpy((char *)target + start, patch, length);
        patch += length;
        *changed = true;
    }
    return NULL;
}
