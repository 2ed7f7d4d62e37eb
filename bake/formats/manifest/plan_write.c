/// Writing a manifest's "matching" member: see plan.h.
#include "formats/json/writer.h"
#include "formats/manifest/facts.h"
#include "formats/manifest/plan.h"

/// These two leave out a value that would be read without its key.
static void put_bits(json_t *object, const char *key, uint32_t bits, const char *const *names,
                     const Manifest *manifest)
{
    json_put(object, key, json_unless_empty(json_of_manifest_bits(bits, names, manifest)));
}

static void put_number(json_t *object, const char *key, float value)
{
    json_put(object, key, value != 0 ? json_of_float(value) : NULL);
}

static json_t *json_of_schema(const SearchPlan *plan, const Schema *schema)
{
    json_t *features = json_array();
    for (const Feature *feature = schema->features; feature < schema->features + schema->feature_count;
         feature++) {
        json_t *time = feature_is_of_path(feature) ? json_of_float(schema->times[feature->subject]) : NULL;
        const char *bone = feature_is_of_bone(feature) ? feature_bone_name(plan, feature->subject) : NULL;
        json_array_append_new(features,
                              json_pack("{ss so* ss* so}", "of", FEATURE_NAMES[feature->kind], "time", time,
                                        "bone", bone, "weight", json_of_float(feature->weight)));
    }
    return json_pack("{so so}", "name", json_of_text(schema->name), "features", features);
}

static json_t *json_of_database(const Manifest *manifest, const DatabaseRule *rule)
{
    const SearchPlan *plan = &manifest->plan;
    json_t *database = json_pack("{so so}", "name", json_of_text(rule->name), "schema",
                                 json_of_text(plan->schemas[rule->schema].name));
    put_bits(database, "with", rule->with_tags, TAG_NAMES, manifest);
    put_bits(database, "without", rule->without_tags, TAG_NAMES, manifest);
    put_bits(database, "stay", rule->stay_tags, TAG_NAMES, manifest);
    put_bits(database, "leave", rule->leave_tags, TAG_NAMES, manifest);
    json_put(database, "room", json_of_float(rule->room));
    put_number(database, "bias", rule->bias);
    put_number(database, "looping_bias", rule->looping_bias);
    put_number(database, "continuing_bias", rule->continuing_bias);
    return database;
}

static json_t *json_of_row(const Manifest *manifest, const ChooserRow *row)
{
    const SearchPlan *plan = &manifest->plan;
    json_t *object = row->flags & ROW_NESTS
                         ? json_pack("{so}", "chooser", json_of_text(plan->choosers[row->result].name))
                         : json_pack("{so}", "database", json_of_text(plan->databases[row->result].name));
    put_bits(object, "when", row->when, FACT_NAMES, manifest);
    put_bits(object, "unless", row->unless, FACT_NAMES, manifest);
    put_number(object, "slowest", row->slowest);
    put_number(object, "fastest", row->fastest);
    json_put(object, "fallback", row->flags & ROW_FALLBACK ? json_true() : NULL);
    return object;
}

static json_t *json_of_chooser(const Manifest *manifest, const Chooser *chooser)
{
    const SearchPlan *plan = &manifest->plan;
    json_t *rows = json_array();
    for (uint32_t i = 0; i < chooser->rows.count; i++)
        json_array_append_new(rows, json_of_row(manifest, &plan->rows[chooser->rows.first + i]));
    return json_pack("{so so}", "name", json_of_text(chooser->name), "rows", rows);
}

json_t *json_of_plan(const Manifest *manifest)
{
    const SearchPlan *plan = &manifest->plan;
    json_t *schemas = json_array();
    for (int i = 0; i < plan->schema_count; i++)
        json_array_append_new(schemas, json_of_schema(plan, &plan->schemas[i]));
    json_t *databases = json_array();
    for (int i = 0; i < plan->database_count; i++)
        json_array_append_new(databases, json_of_database(manifest, &plan->databases[i]));
    json_t *choosers = json_array();
    for (int i = 0; i < plan->chooser_count; i++)
        json_array_append_new(choosers, json_of_chooser(manifest, &plan->choosers[i]));
    return json_pack("{so so so}", "schemas", schemas, "databases", databases, "choosers", choosers);
}
