#include "pipeline/manifest.h"
#include "pipeline/manifest_plan.h"

/// These two give `, "key": value`, or nothing for a value that would be read without it.
static const char *bits_member(Page *page, const char *key, uint32_t bits, const char *const *names)
{
    return bits ? arena_format(&page->arena, ", \"%s\": %s", key, page_bits(page, bits, names)) : "";
}

static const char *number_member(Page *page, const char *key, float value)
{
    return value != 0 ? arena_format(&page->arena, ", \"%s\": %s", key, page_number(page, value)) : "";
}

static void put_schema(Page *page, const Schema *schema)
{
    page_begin(page, "{");
    page_put(page, "\"name\": %s", page_quoted(page, schema->name));
    page_begin(page, "\"features\": [");
    for (const Feature *feature = schema->features; feature < schema->features + schema->feature_count;
         feature++) {
        const char *subject = "";
        if (feature_is_of_path(feature))
            subject = arena_format(&page->arena, ", \"time\": %s",
                                   page_number(page, schema->times[feature->subject]));
        else if (feature_is_of_mark(feature))
            subject = arena_format(&page->arena, ", \"bone\": \"%s\"", MARK_NAMES[feature->subject]);
        page_put(page, "{\"of\": \"%s\"%s, \"weight\": %s}", FEATURE_NAMES[feature->kind], subject,
                 page_number(page, feature->weight));
    }
    page_end(page, ']');
    page_end(page, '}');
}

static void put_database(Page *page, const SearchPlan *plan, const DatabaseRule *rule)
{
    page_put(page, "{\"name\": %s, \"schema\": %s%s%s%s%s, \"room\": %s%s%s%s}",
             page_quoted(page, rule->name), page_quoted(page, plan->schemas[rule->schema].name),
             bits_member(page, "with", rule->with_tags, TAG_NAMES),
             bits_member(page, "without", rule->without_tags, TAG_NAMES),
             bits_member(page, "stay", rule->stay_tags, TAG_NAMES),
             bits_member(page, "leave", rule->leave_tags, TAG_NAMES), page_number(page, rule->room),
             number_member(page, "bias", rule->bias), number_member(page, "looping_bias", rule->looping_bias),
             number_member(page, "continuing_bias", rule->continuing_bias));
}

static void put_chooser(Page *page, const SearchPlan *plan, const Chooser *chooser)
{
    page_begin(page, "{");
    page_put(page, "\"name\": %s", page_quoted(page, chooser->name));
    page_begin(page, "\"rows\": [");
    for (uint32_t i = 0; i < chooser->rows.count; i++) {
        const ChooserRow *row = &plan->rows[chooser->rows.first + i];
        const bool nests = row->flags & ROW_NESTS;
        page_put(
            page, "{\"%s\": %s%s%s%s%s%s}", nests ? "chooser" : "database",
            page_quoted(page, nests ? plan->choosers[row->result].name : plan->databases[row->result].name),
            bits_member(page, "when", row->when, FACT_NAMES),
            bits_member(page, "unless", row->unless, FACT_NAMES),
            number_member(page, "slowest", row->slowest), number_member(page, "fastest", row->fastest),
            row->flags & ROW_FALLBACK ? ", \"fallback\": true" : "");
    }
    page_end(page, ']');
    page_end(page, '}');
}

void manifest_put_plan(Page *page, const SearchPlan *plan)
{
    page_begin(page, "\"matching\": {");
    page_begin(page, "\"schemas\": [");
    for (int i = 0; i < plan->schema_count; i++)
        put_schema(page, &plan->schemas[i]);
    page_end(page, ']');
    page_begin(page, "\"databases\": [");
    for (int i = 0; i < plan->database_count; i++)
        put_database(page, plan, &plan->databases[i]);
    page_end(page, ']');
    page_begin(page, "\"choosers\": [");
    for (int i = 0; i < plan->chooser_count; i++)
        put_chooser(page, plan, &plan->choosers[i]);
    page_end(page, ']');
    page_end(page, '}');
}
