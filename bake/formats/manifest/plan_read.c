/// Reading a manifest's "matching" member: see plan.h.
#include "core/pipeline/default_plan.h"
#include "formats/manifest/facts.h"
#include "formats/manifest/plan.h"

#include <string.h>

static const double LONGEST_TIME = 10;
static const double LARGEST_NUMBER = 1000;

/// The length of a list, or 0 if it is too long.
static int count_within(Field list, int most)
{
    const int count = field_count(list);
    return count <= most || field_fail(list, "has %d members, over the limit of %d", count, most) ? count : 0;
}

/// The names of a table's records, each of which starts with its name; ended by NULL.
static const char **names_of(Arena *arena, const void *records, int count, size_t record_size)
{
    const char **names = ARENA_ARRAY(arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        names[i] = (const char *)records + (size_t)i * record_size;
    return names;
}

#define NAMES_OF(field, records, count) names_of((field).document->arena, records, count, sizeof *(records))

/// Reads the name of the record at an index of a list, which none before it may have.
static void read_name(Field list, int index, void *records, size_t record_size)
{
    const Field field = field_require(field_get(field_at(list, index), "name"));
    const char *name = field_text(field, "");
    if (strlen(name) >= PLAN_NAME_SIZE)
        field_fail(field, "is longer than %d bytes", PLAN_NAME_SIZE - 1);
    for (int i = 0; i < index; i++)
        if (strcmp((char *)records + (size_t)i * record_size, name) == 0)
            field_fail(field, "is already the name of member %d", i);
    snprintf((char *)records + (size_t)index * record_size, PLAN_NAME_SIZE, "%s", name);
}

static float read_time(Field feature)
{
    return (float)field_number(field_require(field_get(feature, "time")), 0, -LONGEST_TIME, LONGEST_TIME);
}

static uint32_t time_index(const Schema *schema, float time)
{
    uint32_t index = 0;
    while (index < schema->time_count && schema->times[index] < time)
        index++;
    return index;
}

static void add_time(Field feature, Schema *schema)
{
    const float time = read_time(feature);
    const uint32_t index = time_index(schema, time);
    if (index < schema->time_count && schema->times[index] == time)
        return;
    if (schema->time_count == MAX_PATH_TIMES) {
        field_fail(feature, "brings the schema's times past the limit of %d", MAX_PATH_TIMES);
        return;
    }
    memmove(&schema->times[index + 1], &schema->times[index], (schema->time_count++ - index) * sizeof time);
    schema->times[index] = time;
}

/// A FeatureBone. A name that is new to the plan is added to its joints, which have room for the most.
static uint32_t read_bone(Field field, SearchPlan *plan, NamedJoint *joints)
{
    const char *name = field_text(field_require(field), "");
    uint32_t bone = 0;
    for (; bone < FEATURE_BONE_FIRST_NAMED + (uint32_t)plan->joint_count; bone++)
        if (strcmp(feature_bone_name(plan, bone), name) == 0)
            return bone;
    if (!name[0] || strlen(name) >= PLAN_NAME_SIZE)
        return field_fail(field, "must be 1 to %d bytes long", PLAN_NAME_SIZE - 1);
    if (plan->joint_count == MAX_NAMED_JOINTS)
        return field_fail(field, "is over the limit of %d bones besides the feet and the hips",
                          MAX_NAMED_JOINTS);
    snprintf(joints[plan->joint_count++].name, PLAN_NAME_SIZE, "%s", name);
    return bone;
}

static void read_features(Field list, Schema *schema, SearchPlan *plan, NamedJoint *joints)
{
    schema->feature_count = (uint32_t)count_within(list, MAX_FEATURES);
    for (uint32_t i = 0; i < schema->feature_count; i++) {
        const Field field = field_at(list, (int)i);
        Feature *feature = &schema->features[i];
        field_check_keys(field, KEYS("of", "time", "bone", "weight"));
        feature->kind = (uint32_t)field_choice(field_require(field_get(field, "of")), 0, FEATURE_NAMES);
        feature->weight = (float)field_number(field_get(field, "weight"), 1, 0, LARGEST_NUMBER);
        if (feature_is_of_path(feature))
            add_time(field, schema);
        else if (feature_is_of_bone(feature))
            feature->subject = read_bone(field_get(field, "bone"), plan, joints);
    }
    for (uint32_t i = 0; i < schema->feature_count; i++)
        if (feature_is_of_path(&schema->features[i]))
            schema->features[i].subject = time_index(schema, read_time(field_at(list, (int)i)));
}

static void read_schemas(Field list, SearchPlan *plan)
{
    Schema *schemas = ARENA_ARRAY(list.document->arena, Schema, MAX_SCHEMAS);
    NamedJoint *joints = ARENA_ARRAY(list.document->arena, NamedJoint, MAX_NAMED_JOINTS);
    plan->schemas = schemas;
    plan->joints = joints;
    plan->schema_count = count_within(list, MAX_SCHEMAS);
    for (int i = 0; i < plan->schema_count; i++) {
        field_check_keys(field_at(list, i), KEYS("name", "features"));
        read_name(list, i, schemas, sizeof *schemas);
        read_features(field_require(field_get(field_at(list, i), "features")), &schemas[i], plan, joints);
    }
}

static float read_bias(Field database, const char *key)
{
    return (float)field_number(field_get(database, key), 0, -LARGEST_NUMBER, LARGEST_NUMBER);
}

static void read_databases(Field list, SearchPlan *plan, const Manifest *manifest)
{
    const double usual_room = 0.5;
    const char **schemas = NAMES_OF(list, plan->schemas, plan->schema_count);
    DatabaseRule *rules = ARENA_ARRAY(list.document->arena, DatabaseRule, MAX_DATABASES);
    plan->databases = rules;
    plan->database_count = count_within(list, MAX_DATABASES);
    for (int i = 0; i < plan->database_count; i++) {
        const Field field = field_at(list, i);
        DatabaseRule *rule = &rules[i];
        field_check_keys(field, KEYS("name", "schema", "with", "without", "stay", "leave", "room", "bias",
                                     "looping_bias", "continuing_bias"));
        read_name(list, i, rules, sizeof *rules);
        rule->schema = (uint32_t)field_choice(field_require(field_get(field, "schema")), 0, schemas);
        rule->with_tags = manifest_read_bits(field_get(field, "with"), TAG_NAMES, manifest);
        rule->without_tags = manifest_read_bits(field_get(field, "without"), TAG_NAMES, manifest);
        rule->stay_tags = manifest_read_bits(field_get(field, "stay"), TAG_NAMES, manifest);
        rule->leave_tags = manifest_read_bits(field_get(field, "leave"), TAG_NAMES, manifest);
        rule->room = (float)field_number(field_get(field, "room"), usual_room, 0, LONGEST_TIME);
        rule->bias = read_bias(field, "bias");
        rule->looping_bias = read_bias(field, "looping_bias");
        rule->continuing_bias = read_bias(field, "continuing_bias");
    }
}

static ChooserRow read_row(Field field, const SearchPlan *plan, int chooser, const Manifest *manifest)
{
    field_check_keys(field, KEYS("database", "chooser", "when", "unless", "slowest", "fastest", "fallback"));
    const Field nested = field_get(field, "chooser");
    const Field database = field_get(field, "database");
    ChooserRow row = {0};
    if (field_exists(nested) == field_exists(database)) {
        field_fail(field, "needs either \"database\" or \"chooser\"");
    } else if (field_exists(database)) {
        row.result =
            (uint32_t)field_choice(database, 0, NAMES_OF(field, plan->databases, plan->database_count));
    } else {
        row.flags = ROW_NESTS;
        row.result = (uint32_t)field_choice(nested, 0, NAMES_OF(field, plan->choosers, plan->chooser_count));
        if (row.result <= (uint32_t)chooser)
            field_fail(nested, "must be a chooser that comes later in the list");
    }
    row.flags |= field_bool(field_get(field, "fallback"), false) ? ROW_FALLBACK : 0;
    row.when = manifest_read_bits(field_get(field, "when"), FACT_NAMES, manifest);
    row.unless = manifest_read_bits(field_get(field, "unless"), FACT_NAMES, manifest);
    row.slowest = (float)field_number(field_get(field, "slowest"), 0, 0, LARGEST_NUMBER);
    row.fastest = (float)field_number(field_get(field, "fastest"), 0, 0, LARGEST_NUMBER);
    return row;
}

static void read_choosers(Field list, SearchPlan *plan, const Manifest *manifest)
{
    Chooser *choosers = ARENA_ARRAY(list.document->arena, Chooser, MAX_CHOOSERS);
    ChooserRow *rows = ARENA_ARRAY(list.document->arena, ChooserRow, MAX_CHOOSER_ROWS);
    plan->choosers = choosers;
    plan->rows = rows;
    plan->chooser_count = count_within(list, MAX_CHOOSERS);
    plan->row_count = 0;
    for (int i = 0; i < plan->chooser_count; i++) {
        field_check_keys(field_at(list, i), KEYS("name", "rows"));
        read_name(list, i, choosers, sizeof *choosers);
    }
    for (int i = 0; i < plan->chooser_count; i++) {
        const Field own = field_require(field_get(field_at(list, i), "rows"));
        if (field_count(own) > MAX_CHOOSER_ROWS - plan->row_count) {
            field_fail(own, "brings the choosers' rows past the limit of %d", MAX_CHOOSER_ROWS);
            return;
        }
        choosers[i].rows = (Range){(uint32_t)plan->row_count, (uint32_t)field_count(own)};
        for (int k = 0; k < field_count(own); k++)
            rows[plan->row_count++] = read_row(field_at(own, k), plan, i, manifest);
    }
}

// Each table names members of the one before it, so to replace one is to replace those after it.
SearchPlan manifest_read_plan(Field matching, const Manifest *manifest)
{
    SearchPlan plan = default_search_plan(matching.document->arena);
    field_check_keys(matching, KEYS("schemas", "databases", "choosers"));
    const Field schemas = field_get(matching, "schemas");
    const Field databases = field_get(matching, "databases");
    if (field_exists(schemas))
        read_schemas(schemas, &plan);
    if (field_exists(schemas) || field_exists(databases))
        read_databases(field_require(databases), &plan, manifest);
    read_choosers(field_require(field_get(matching, "choosers")), &plan, manifest);
    return plan;
}
