/// What motion matching compares and where it looks. All of it is data.
#ifndef AMBLE_SEARCH_SCHEMA_H
#define AMBLE_SEARCH_SCHEMA_H

#include "pack/records.h"

enum {
    MAX_PATH_TIMES = 8,
    MAX_FEATURES = 20,
    MAX_COLUMNS = 3 * MAX_FEATURES + 1, ///< The last holds a frame's bias.
    MAX_SCHEMAS = 4,
    MAX_DATABASES = 32
};

/// The joints that features can name. Nothing above the hips is matched, so the arms are free.
typedef enum Mark {
    MARK_LEFT_FOOT,
    MARK_RIGHT_FOOT,
    MARK_HIPS,
    MARK_COUNT
} Mark;

typedef enum FeatureKind {
    FEATURE_PATH_POSITION, ///< Horizontal, as are the next three.
    FEATURE_PATH_VELOCITY,
    FEATURE_PATH_HEADING, ///< The direction of the velocity, which fades out near rest.
    FEATURE_PATH_FACING,
    FEATURE_PATH_RISE, ///< Height, and vertical speed.
    FEATURE_MARK_POSITION,
    FEATURE_MARK_VELOCITY,
    FEATURE_HIPS_FACING
} FeatureKind;

typedef struct Feature {
    uint32_t kind;
    uint32_t subject; ///< One of the schema's times, or a Mark.
    float weight;     ///< Of each of its numbers.
} Feature;

typedef struct Schema {
    uint32_t time_count;
    float times[MAX_PATH_TIMES]; ///< Seconds from now, rising.
    uint32_t feature_count;
    Feature features[MAX_FEATURES];
} Schema;

/// Which frames make a database, and what they cost besides their distance.
typedef struct DatabaseRule {
    const char *name;
    uint32_t schema; ///< Databases with the same schema are normalised together, so their costs compare.
    uint32_t all_tags;
    uint32_t any_tags; ///< 0 asks for none in particular.
    uint32_t no_tags;  ///< A clip is left before it plays into these.
    float room;        ///< Seconds that must be playable after a frame for it to be entered.
    float bias;
    float looping_bias;
    float continuing_bias;
} DatabaseRule;

/// What a chooser can ask about.
enum {
    FACT_MOVING = 1 << 0, ///< By intent: a character that brakes to a halt is already not moving.
    FACT_IN_AIR = 1 << 1,
    FACT_CROUCHED = 1 << 2,
    FACT_AT_REST = 1 << 3 ///< The capsule and the body have both stopped, facing the right way.
};

/// Offers a database when all of some facts hold and none of others, at a pace within a range.
typedef struct ChooserRow {
    uint32_t database;
    uint32_t all_facts;
    uint32_t no_facts;
    float slowest; ///< The greater of the present and the wanted speed, for a typical adult.
    float fastest;
} ChooserRow;

typedef struct SearchPlan {
    const Schema *schemas;
    int schema_count;
    const DatabaseRule *databases;
    int database_count;
    const ChooserRow *rows;
    int row_count;
} SearchPlan;

SearchPlan search_default_plan(void);

/// One bit for each database that a row offers.
uint32_t chooser_choose(const SearchPlan *plan, uint32_t facts, float pace);

#endif
