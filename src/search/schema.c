#include "search/schema.h"

#include "base/memory.h"

enum {
    SCHEMA_GROUND,
    SCHEMA_AIR
};

static const Schema SCHEMAS[] = {
    [SCHEMA_GROUND] = {5,
                       {-0.05f, 0, 0.35f, 0.7f, 1},
                       14,
                       {
                           {FEATURE_PATH_POSITION, 0, 0.3f},
                           {FEATURE_PATH_VELOCITY, 1, 0.5f},
                           {FEATURE_PATH_POSITION, 2, 1},
                           {FEATURE_PATH_VELOCITY, 2, 1},
                           {FEATURE_PATH_FACING, 2, 0.5f},
                           {FEATURE_PATH_POSITION, 3, 1},
                           {FEATURE_PATH_VELOCITY, 3, 1},
                           {FEATURE_PATH_FACING, 3, 0.7f},
                           {FEATURE_PATH_HEADING, 4, 0.3f},
                           {FEATURE_MARK_POSITION, MARK_LEFT_FOOT, 0.6f},
                           {FEATURE_MARK_POSITION, MARK_RIGHT_FOOT, 0.6f},
                           {FEATURE_MARK_VELOCITY, MARK_LEFT_FOOT, 0.6f},
                           {FEATURE_MARK_VELOCITY, MARK_RIGHT_FOOT, 0.6f},
                           {FEATURE_HIPS_FACING, 0, 0.002f},
                       }},
    [SCHEMA_AIR] = {3,
                    {0, 0.25f, 0.5f},
                    7,
                    {
                        {FEATURE_PATH_VELOCITY, 0, 1},
                        {FEATURE_PATH_RISE, 0, 1},
                        {FEATURE_PATH_RISE, 1, 1},
                        {FEATURE_PATH_RISE, 2, 0.5f},
                        {FEATURE_PATH_FACING, 2, 0.3f},
                        {FEATURE_MARK_POSITION, MARK_LEFT_FOOT, 0.3f},
                        {FEATURE_MARK_POSITION, MARK_RIGHT_FOOT, 0.3f},
                    }},
};

enum {
    IDLES,
    WALKS,
    RUNS,
    CROUCH_IDLES,
    CROUCH_WALKS,
    JUMPS
};

enum {
    SPOILT = TAG_FIDGET | TAG_GLITCH,
    NOT_UPRIGHT = SPOILT | TAG_AIR | TAG_CROUCH
};

static const DatabaseRule DATABASES[] = {
    [IDLES] = {"idles", SCHEMA_GROUND, TAG_IDLE, 0, NOT_UPRIGHT, 0.6f, 0, -0.005f, -0.01f},
    [WALKS] = {"walks", SCHEMA_GROUND, TAG_WALK, 0, NOT_UPRIGHT, 0.5f, 0, -0.005f, -0.01f},
    [RUNS] = {"runs", SCHEMA_GROUND, TAG_RUN, 0, NOT_UPRIGHT, 0.4f, 0, -0.005f, -0.03f},
    [CROUCH_IDLES] = {"crouch idles", SCHEMA_GROUND, TAG_CROUCH | TAG_IDLE, 0, SPOILT | TAG_AIR, 0.4f, 0,
                      -0.005f, -0.01f},
    [CROUCH_WALKS] = {"crouch walks", SCHEMA_GROUND, TAG_CROUCH, TAG_WALK | TAG_RUN, SPOILT | TAG_AIR, 0.4f,
                      0, -0.005f, -0.01f},
    [JUMPS] = {"jumps", SCHEMA_AIR, TAG_AIR, 0, SPOILT, 0.3f, 0, 0, -0.3f},
};

#define ANY_PACE 0, 1e9f

static const ChooserRow ROWS[] = {
    {IDLES, 0, FACT_IN_AIR | FACT_CROUCHED | FACT_MOVING, ANY_PACE},
    {WALKS, 0, FACT_IN_AIR | FACT_CROUCHED | FACT_AT_REST, ANY_PACE},
    {RUNS, 0, FACT_IN_AIR | FACT_CROUCHED, 1.75f, 1e9f},
    {CROUCH_IDLES, FACT_CROUCHED, FACT_IN_AIR | FACT_MOVING, ANY_PACE},
    {CROUCH_WALKS, FACT_CROUCHED, FACT_IN_AIR | FACT_AT_REST, ANY_PACE},
    {JUMPS, FACT_IN_AIR, 0, ANY_PACE},
};

SearchPlan search_default_plan(void)
{
    return (SearchPlan){SCHEMAS, COUNT_OF(SCHEMAS), DATABASES, COUNT_OF(DATABASES), ROWS, COUNT_OF(ROWS)};
}

uint32_t chooser_choose(const SearchPlan *plan, uint32_t facts, float pace)
{
    uint32_t databases = 0;
    for (const ChooserRow *row = plan->rows; row < plan->rows + plan->row_count; row++)
        if ((facts & row->all_facts) == row->all_facts && !(facts & row->no_facts) && pace >= row->slowest &&
            pace < row->fastest)
            databases |= 1u << row->database;
    return databases;
}
