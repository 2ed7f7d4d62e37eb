#include "pack/search_plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/scalar.h"

const char *const FEATURE_BONE_NAMES[] = {"leftFoot", "rightFoot", "hips", NULL};
const char *const FEATURE_NAMES[] = {"path_position", "path_velocity", "path_heading",
                                     "path_facing",   "path_rise",     "position",
                                     "velocity",      "hips_facing",   NULL};
const char *const FACT_NAMES[] = {
    "moving",       "in_air",         "crouched", "walking",          "sprinting",       "strafing",
    "at_rest",      "starting",       "pivoting", "turning_in_place", "spinning",        "landed_light",
    "landed_heavy", "just_traversed", "falling",  "shifting",         "after_traversal", NULL};

_Static_assert(COUNT_OF(FEATURE_BONE_NAMES) == FEATURE_BONE_FIRST_NAMED + 1 &&
                   COUNT_OF(FEATURE_NAMES) == FEATURE_KINDS + 1 && COUNT_OF(FACT_NAMES) == FACT_COUNT + 1,
               "everything needs a name");

_Static_assert((int)TAG_COUNT <= FIRST_GAME_BIT && (int)FACT_COUNT <= FIRST_GAME_BIT,
               "the bits must not meet");

static const float LONGEST_TIME = 10;
static const float LARGEST_NUMBER = 1000;

const char *feature_bone_name(const SearchPlan *plan, uint32_t bone)
{
    return bone < FEATURE_BONE_FIRST_NAMED ? FEATURE_BONE_NAMES[bone]
                                           : plan->joints[bone - FEATURE_BONE_FIRST_NAMED].name;
}

const char *fact_name(const SearchPlan *plan, int bit)
{
    if (bit < FIRST_GAME_BIT)
        return bit < FACT_COUNT ? FACT_NAMES[bit] : NULL;
    return bit - FIRST_GAME_BIT < plan->fact_count ? plan->facts[bit - FIRST_GAME_BIT].name : NULL;
}

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool is_name(const char name[PLAN_NAME_SIZE])
{
    return name[PLAN_NAME_SIZE - 1] == 0;
}

static bool schema_is_valid(const SearchPlan *plan, const Schema *schema)
{
    bool valid = is_name(schema->name) && schema->time_count <= MAX_PATH_TIMES &&
                 schema->feature_count <= MAX_FEATURES;
    for (uint32_t i = 0; valid && i < schema->time_count; i++)
        valid = is_within(schema->times[i], -LONGEST_TIME, LONGEST_TIME) &&
                (i == 0 || schema->times[i] > schema->times[i - 1]);
    for (uint32_t i = 0; valid && i < schema->feature_count; i++) {
        const Feature *feature = &schema->features[i];
        const uint32_t subjects = feature_is_of_path(feature)
                                      ? schema->time_count
                                      : FEATURE_BONE_FIRST_NAMED + (uint32_t)plan->joint_count;
        valid = feature->kind < FEATURE_KINDS && feature->subject < subjects &&
                is_within(feature->weight, 0, LARGEST_NUMBER);
    }
    return valid;
}

static bool database_is_valid(const SearchPlan *plan, const DatabaseRule *rule)
{
    return is_name(rule->name) && rule->schema < (uint32_t)plan->schema_count &&
           is_within(rule->room, 0, LONGEST_TIME) && fabsf(rule->bias) <= LARGEST_NUMBER &&
           fabsf(rule->looping_bias) <= LARGEST_NUMBER && fabsf(rule->continuing_bias) <= LARGEST_NUMBER;
}

static bool chooser_is_valid(const SearchPlan *plan, uint32_t index)
{
    const Chooser *chooser = &plan->choosers[index];
    bool valid = is_name(chooser->name) &&
                 (uint64_t)chooser->rows.first + chooser->rows.count <= (uint64_t)plan->row_count;
    for (uint32_t i = 0; valid && i < chooser->rows.count; i++) {
        const ChooserRow *row = &plan->rows[chooser->rows.first + i];
        if (row->flags & ROW_NESTS)
            valid = row->result > index && row->result < (uint32_t)plan->chooser_count;
        else
            valid = row->result < (uint32_t)plan->database_count;
    }
    return valid;
}

static bool names_are_valid(const SearchPlan *plan, int skeleton_joint_count)
{
    bool valid = plan->joint_count <= MAX_NAMED_JOINTS && plan->fact_count <= MAX_GAME_FACTS;
    for (int i = 0; valid && i < plan->joint_count; i++)
        valid =
            is_name(plan->joints[i].name) && (uint32_t)plan->joints[i].joint < (uint32_t)skeleton_joint_count;
    for (int i = 0; valid && i < plan->fact_count; i++)
        valid = is_name(plan->facts[i].name);
    return valid;
}

bool search_plan_validate(const SearchPlan *plan, int skeleton_joint_count, amble_error *error)
{
    if (!names_are_valid(plan, skeleton_joint_count))
        return FAIL(error, "the joints or the facts that motion matching names are impossible");
    if (plan->schema_count > MAX_SCHEMAS || plan->database_count > MAX_DATABASES ||
        plan->chooser_count > MAX_CHOOSERS || plan->row_count > MAX_CHOOSER_ROWS)
        return FAIL(error, "motion matching takes at most %d schemas, %d databases, %d choosers and %d rows",
                    MAX_SCHEMAS, MAX_DATABASES, MAX_CHOOSERS, MAX_CHOOSER_ROWS);
    for (int i = 0; i < plan->schema_count; i++)
        if (!schema_is_valid(plan, &plan->schemas[i]))
            return FAIL(error, "search schema %d is impossible", i);
    for (int i = 0; i < plan->database_count; i++)
        if (!database_is_valid(plan, &plan->databases[i]))
            return FAIL(error, "search database %d is impossible", i);
    for (int i = 0; i < plan->chooser_count; i++)
        if (!chooser_is_valid(plan, (uint32_t)i))
            return FAIL(error, "chooser %d is impossible, or leads back to an earlier one", i);
    return true;
}
