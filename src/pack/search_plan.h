/// What motion matching compares and where it looks, as a pack stores it. The enums' numbers never change.
#ifndef AMBLE_PACK_SEARCH_PLAN_H
#define AMBLE_PACK_SEARCH_PLAN_H

#include "pack/records.h"

#include <amble/base.h>

enum {
    PLAN_NAME_SIZE = 32, ///< With its closing zero.
    MAX_PATH_TIMES = 8,
    MAX_FEATURES = 20,
    MAX_SCHEMAS = 4,
    MAX_DATABASES = 32,
    MAX_CHOOSERS = 32,
    MAX_CHOOSER_ROWS = 64,
    MAX_NAMED_JOINTS = 5,
    MAX_GAME_FACTS = 8,
    FIRST_GAME_BIT = 24 ///< A game's facts are the top bits of both the tags and the chooser facts.
};

/// The joints that features compare: three that are always tracked, and then the plan's named ones.
typedef enum FeatureBone {
    FEATURE_BONE_LEFT_FOOT,
    FEATURE_BONE_RIGHT_FOOT,
    FEATURE_BONE_HIPS,
    FEATURE_BONE_FIRST_NAMED,
    FEATURE_BONE_COUNT = FEATURE_BONE_FIRST_NAMED + MAX_NAMED_JOINTS
} FeatureBone;

typedef struct NamedJoint {
    char name[PLAN_NAME_SIZE]; ///< As the schema gave it: a joint's, or a VRM bone's.
    int32_t joint;
} NamedJoint;

/// A fact that the game gives in its input. The frames that are tagged with it play only while it holds.
typedef struct GameFact {
    char name[PLAN_NAME_SIZE];
} GameFact;

#define GAME_BITS (~0u << FIRST_GAME_BIT)

typedef enum FeatureKind {
    FEATURE_PATH_POSITION, ///< Horizontal, as are the next three.
    FEATURE_PATH_VELOCITY,
    FEATURE_PATH_HEADING, ///< The direction of the velocity, which fades out near rest.
    FEATURE_PATH_FACING,
    FEATURE_PATH_RISE, ///< Height, and vertical speed.
    FEATURE_BONE_POSITION,
    FEATURE_BONE_VELOCITY,
    FEATURE_HIPS_FACING,
    FEATURE_KINDS
} FeatureKind;

typedef struct Feature {
    uint32_t kind;
    uint32_t subject; ///< One of the schema's times for a path, a FeatureBone for a bone, else 0.
    float weight;     ///< Applies to each of its numbers.
} Feature;

static inline bool feature_is_of_path(const Feature *feature)
{
    return feature->kind <= FEATURE_PATH_RISE;
}

static inline bool feature_is_of_bone(const Feature *feature)
{
    return feature->kind == FEATURE_BONE_POSITION || feature->kind == FEATURE_BONE_VELOCITY;
}

typedef struct Schema {
    char name[PLAN_NAME_SIZE];
    uint32_t time_count;
    float times[MAX_PATH_TIMES]; ///< Seconds from now, rising.
    uint32_t feature_count;
    Feature features[MAX_FEATURES];
} Schema;

/// Which frames make a database, and what they cost besides their distance.
typedef struct DatabaseRule {
    char name[PLAN_NAME_SIZE];
    uint32_t schema;    ///< Databases with the same schema are normalised together, so their costs compare.
    uint32_t with_tags; ///< A frame is in it if it has all of these and none of the next.
    uint32_t without_tags;
    uint32_t stay_tags; ///< A clip is left before it loses any of these, or gains any of the next.
    uint32_t leave_tags;
    float room; ///< Seconds that must be playable after a frame for it to be entered.
    float bias;
    float looping_bias;
    float continuing_bias;
} DatabaseRule;

/// The conditions that a chooser can test.
enum {
    FACT_MOVING = 1 << 0, ///< By intent: a character that brakes to a stop is already not moving.
    FACT_IN_AIR = 1 << 1,
    FACT_CROUCHED = 1 << 2,
    FACT_WALKING = 1 << 3, ///< The gait asked for; neither this nor the next is a run.
    FACT_SPRINTING = 1 << 4,
    FACT_STRAFING = 1 << 5,
    FACT_AT_REST = 1 << 6, ///< The capsule and the body have both stopped.
    FACT_STARTING = 1 << 7,
    FACT_PIVOTING = 1 << 8,
    FACT_TURNING_IN_PLACE = 1 << 9,
    FACT_SPINNING = 1 << 10,
    FACT_LANDED_LIGHT = 1 << 11,
    FACT_LANDED_HEAVY = 1 << 12,
    FACT_JUST_TRAVERSED = 1 << 13,
    FACT_FALLING = 1 << 14,
    FACT_SHIFTING = 1 << 15,
    FACT_AFTER_TRAVERSAL = 1 << 16, ///< A traversal has just ended, and it goes straight on.
    FACT_COUNT = 17
};

enum {
    ROW_NESTS = 1 << 0,   ///< Its result is a later chooser, not a database.
    ROW_FALLBACK = 1 << 1 ///< It fires only if the rows above it gave nothing that has frames.
};

/// Fires when all of some facts hold and none of others, at a pace within a range.
typedef struct ChooserRow {
    uint32_t result;
    uint32_t flags;
    uint32_t when;
    uint32_t unless;
    float slowest; ///< The pace is the greater of the present and the wanted speed, for a typical adult.
    float fastest; ///< 0 is no limit.
} ChooserRow;

/// Every row that fires adds to the result.
typedef struct Chooser {
    char name[PLAN_NAME_SIZE];
    Range rows;
} Chooser;

typedef struct SearchPlan {
    const Schema *schemas;
    const DatabaseRule *databases;
    const Chooser *choosers; ///< Choosing starts at the first.
    const ChooserRow *rows;
    int schema_count;
    int database_count;
    int chooser_count;
    int row_count;
    const NamedJoint *joints;
    const GameFact *facts;
    int joint_count;
    int fact_count;
} SearchPlan;

/// The names of the bones that are always tracked, kinds of feature and FACT_ bits. Each list ends with NULL.
extern const char *const FEATURE_BONE_NAMES[];
extern const char *const FEATURE_NAMES[];
extern const char *const FACT_NAMES[];

const char *feature_bone_name(const SearchPlan *plan, uint32_t bone);

/// The name of a FACT_ bit or of a game's fact, by its number; or NULL.
const char *fact_name(const SearchPlan *plan, int bit);

bool search_plan_validate(const SearchPlan *plan, int skeleton_joint_count, amble_error *error);

#endif
