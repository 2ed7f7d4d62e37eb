#include "formats/manifest/facts.h"

#include "formats/json/writer.h"

#include <string.h>

enum {
    MOST_NAMES = FIRST_GAME_BIT + MAX_GAME_FACTS + 1 ///< With the NULL that ends them.
};

/// Lists the built-in names and then the manifest's, and returns how many are built in.
static int list_names(const char *const *built_in, const Manifest *manifest, const char *names[MOST_NAMES])
{
    int count = 0;
    for (; built_in[count]; count++)
        names[count] = built_in[count];
    for (int i = 0; i <= manifest->fact_count; i++)
        names[count + i] = i < manifest->fact_count ? manifest->facts[i].name : NULL;
    return count;
}

static bool is_among(const char *name, const char *const *built_in, const Manifest *manifest)
{
    const char *names[MOST_NAMES];
    list_names(built_in, manifest, names);
    for (const char *const *known = names; *known; known++)
        if (strcmp(*known, name) == 0)
            return true;
    return false;
}

void manifest_read_facts(Field list, Manifest *manifest)
{
    if (!field_exists(list))
        return;
    if (field_count(list) > MAX_GAME_FACTS)
        field_fail(list, "has %d members, over the limit of %d", field_count(list), MAX_GAME_FACTS);
    GameFact *facts = ARENA_ARRAY(list.document->arena, GameFact, MAX_GAME_FACTS);
    manifest->facts = facts;
    manifest->fact_count = 0;
    for (int i = 0; i < field_count(list) && !list.document->failed; i++) {
        const Field field = field_at(list, i);
        const char *name = field_text(field, "");
        if (!name[0] || strlen(name) >= PLAN_NAME_SIZE)
            field_fail(field, "must be 1 to %d bytes long", PLAN_NAME_SIZE - 1);
        else if (is_among(name, TAG_NAMES, manifest) || is_among(name, FACT_NAMES, manifest))
            field_fail(field, "\"%s\" is already the name of a tag or a fact", name);
        snprintf(facts[manifest->fact_count++].name, PLAN_NAME_SIZE, "%s", name);
    }
}

json_t *json_of_facts(const Manifest *manifest)
{
    return json_unless_empty(json_of_manifest_bits(GAME_BITS, (const char *const[]){NULL}, manifest));
}

uint32_t manifest_read_bits(Field list, const char *const *built_in, const Manifest *manifest)
{
    const char *names[MOST_NAMES];
    const int count = list_names(built_in, manifest, names);
    const uint32_t bits = field_bits(list, names);
    return (bits & ((1u << count) - 1)) | bits >> count << FIRST_GAME_BIT;
}

json_t *json_of_manifest_bits(uint32_t bits, const char *const *built_in, const Manifest *manifest)
{
    const char *names[MOST_NAMES];
    const int count = list_names(built_in, manifest, names);
    return json_of_bits((bits & ~GAME_BITS) | bits >> FIRST_GAME_BIT << count, names);
}
