// Changing bytes at random nearly always breaks JSON, and then tests only the parser. So most of the time an
// input that is JSON gets one of its values changed instead.
#include "fuzz.h"

#include "base/random.h"

#include <jansson.h>
#include <string.h>

/// A member of an object, or an entry of an array.
typedef struct Location {
    json_t *holder;
    const char *key;
    size_t index;
    json_t *value;
} Location;

typedef struct Locations {
    Arena arena;
    Location *locations;
    int count;
} Locations;

static void collect(Locations *all, json_t *holder)
{
    void *member = json_object_iter(holder);
    for (size_t i = 0; member || i < json_array_size(holder); i++) {
        Location location = {holder, NULL, i, json_array_get(holder, i)};
        if (member) {
            location.key = json_object_iter_key(member);
            location.value = json_object_iter_value(member);
            member = json_object_iter_next(holder, member);
        }
        *ARENA_PUSH(&all->arena, all->locations, all->count) = location;
        collect(all, location.value);
    }
}

static int pick(Random *random, size_t count)
{
    return (int)random_range(random, 0, (float)count) % (int)count;
}

static json_t *changed_value(Random *random, const json_t *value)
{
    static const double edges[] = {-1,    0,      0.5,        1,          2,          3,         4,    5,
                                   6,     16,     255,        5120,       5121,       5122,      5123, 5125,
                                   5126,  65535,  65536,      1e6,        1e-30,      1e19,      3e38, -3e38,
                                   1e300, -0.001, 2147483647, 2147483648, 4294967295, 4294967296};
    if (json_is_string(value)) {
        char text[4096];
        const size_t length = strnlen(json_string_value(value), sizeof text);
        memcpy(text, json_string_value(value), length);
        json_t *changed = json_stringn(text, LLVMFuzzerMutate((uint8_t *)text, length, sizeof text));
        return changed ? changed : json_string("");
    }
    if (json_is_boolean(value))
        return json_boolean(json_is_false(value));
    if (pick(random, 2))
        return json_real(json_number_value(value) + pick(random, 9) - 4);
    return json_real(edges[pick(random, sizeof edges / sizeof edges[0])]);
}

/// Changes a value, removes it, replaces it with another, or puts another beside it.
static void mutate(Random *random, Location location, Location other)
{
    const int kind = pick(random, 6);
    json_t *value = kind < 3   ? changed_value(random, location.value)
                    : kind < 5 ? json_deep_copy(other.value)
                               : NULL;
    if (!value && location.key)
        json_object_del(location.holder, location.key);
    else if (!value)
        json_array_remove(location.holder, location.index);
    else if (location.key)
        json_object_set_new(location.holder, kind == 4 && other.key ? other.key : location.key, value);
    else if (kind == 4)
        json_array_insert_new(location.holder, location.index, value);
    else
        json_array_set_new(location.holder, location.index, value);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    Random random = {seed};
    json_t *root = pick(&random, 5) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    Locations all = {0};
    collect(&all, root);
    char *text = NULL;
    if (all.count > 0) {
        const Location location = all.locations[pick(&random, all.count)];
        mutate(&random, location, all.locations[pick(&random, all.count)]);
        text = json_dumps(root, JSON_COMPACT);
    }
    if (text && strlen(text) <= room) {
        size = strlen(text);
        memcpy(data, text, size);
    } else {
        size = LLVMFuzzerMutate(data, size, room);
    }
    free(text);
    json_decref(root);
    arena_free(&all.arena);
    return size;
}
