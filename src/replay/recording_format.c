#include "replay/recording_format.h"

#include "base/hash.h"

#include <string.h>

_Static_assert(sizeof(amble_frame) <= HIT_SIZE && sizeof(BodyList) < HIT_SIZE && sizeof(Answer) == 64 &&
                   sizeof(Record) == 88 && sizeof(Arguments) == 3328,
               "these are in the file");

enum {
    WORD = 4
};

uint32_t setting_key(const char *name)
{
    return (uint32_t)hash_bytes(name, strlen(name)) | 1;
}

/// A collision query, as it is hashed. Recordings depend on this layout.
typedef struct Query {
    amble_capsule shape; ///< A ray's has no size.
    float direction[3];
    float length;
    uint32_t body;
    uint32_t kind; ///< 0 ray, 1 sweep, 2 overlap, 3 body frame, 4 bodies near, 5 sweep of one body.
} Query;

static uint64_t hash_query(Query query, const float direction[3])
{
    if (direction)
        memcpy(query.direction, direction, sizeof query.direction);
    return hash_bytes(&query, sizeof query);
}

uint64_t hash_ray(const double origin[3], const float direction[3], float length)
{
    const Query query = {.shape.bottom = {origin[0], origin[1], origin[2]}, .length = length};
    return hash_query(query, direction);
}

uint64_t hash_sweep(const amble_capsule *capsule, const float direction[3], float length)
{
    return hash_query((Query){.shape = *capsule, .length = length, .kind = 1}, direction);
}

uint64_t hash_overlap(const amble_capsule *capsule)
{
    return hash_query((Query){.shape = *capsule, .kind = 2}, NULL);
}

uint64_t hash_body_frame(uint32_t body)
{
    return hash_query((Query){.body = body, .kind = 3}, NULL);
}

uint64_t hash_bodies_near(const double point[3], float reach)
{
    return hash_query((Query){.shape.bottom = {point[0], point[1], point[2]}, .length = reach, .kind = 4},
                      NULL);
}

uint64_t hash_sweep_body(uint32_t body, const amble_capsule *capsule, const float direction[3], float length)
{
    return hash_query((Query){.shape = *capsule, .length = length, .body = body, .kind = 5}, direction);
}

uint64_t hash_neighbor(const amble_capsule *capsule, float reach, uint32_t index)
{
    return hash_query((Query){.shape = *capsule, .length = reach, .body = index, .kind = 6}, NULL);
}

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
        memcpy((char *)target + start, patch, length);
        patch += length;
        *changed = true;
    }
    return NULL;
}
