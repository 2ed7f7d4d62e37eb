#include "pipeline/default_plan.h"

#include "base/memory.h"

enum {
    GROUND,
    REST,
    AIR
};

static const Schema SCHEMAS[] = {
    [GROUND] = {"ground",
                5,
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
    [REST] = {"rest",
              2,
              {1, 2},
              5,
              {
                  {FEATURE_PATH_POSITION, 0, 0.1f},
                  {FEATURE_PATH_POSITION, 1, 0.1f},
                  {FEATURE_PATH_FACING, 1, 0.1f},
                  {FEATURE_MARK_POSITION, MARK_LEFT_FOOT, 0.5f},
                  {FEATURE_MARK_POSITION, MARK_RIGHT_FOOT, 0.5f},
              }},
    [AIR] = {"air",
             3,
             {0, 0.25f, 0.5f},
             7,
             {
                 {FEATURE_PATH_VELOCITY, 0, 0.6f},
                 {FEATURE_PATH_RISE, 0, 1},
                 {FEATURE_PATH_RISE, 1, 1},
                 {FEATURE_PATH_RISE, 2, 0.5f},
                 {FEATURE_PATH_FACING, 2, 0.1f},
                 {FEATURE_MARK_POSITION, MARK_LEFT_FOOT, 0.3f},
                 {FEATURE_MARK_POSITION, MARK_RIGHT_FOOT, 0.3f},
             }},
};

enum {
    IDLES,
    TURNS,
    WALK_STARTS,
    WALK_LOOPS,
    WALK_PIVOTS,
    WALK_STOPS,
    RUN_STARTS,
    RUN_LOOPS,
    RUN_PIVOTS,
    RUN_STOPS,
    SPINS,
    CROUCH_IDLES,
    CROUCH_TURNS,
    CROUCH_STARTS,
    CROUCH_LOOPS,
    CROUCH_PIVOTS,
    CROUCH_STOPS,
    JUMPS,
    LIGHT_LANDINGS,
    HEAVY_LANDINGS
};

enum {
    SPOILT = TAG_FIDGET | TAG_GLITCH,
    CHANGING = TAG_IDLE | TAG_START | TAG_PIVOT | TAG_STOP | TAG_TURN | TAG_SPIN
};

// The tags that a database's clips must keep and must not meet as they play.
#define UPRIGHT 0, SPOILT | TAG_AIR | TAG_CROUCH
#define CROUCHED TAG_CROUCH, SPOILT | TAG_AIR

// Name, schema, with, without, stay and leave, room, and the biases: base, looping and continuing.
static const DatabaseRule DATABASES[] = {
    [IDLES] = {"idles", REST, TAG_IDLE, 0, TAG_IDLE, SPOILT | TAG_AIR | TAG_CROUCH | TAG_TURN, 2, 0, -1,
               -100},
    [TURNS] = {"turns in place", GROUND, TAG_TURN, 0, UPRIGHT, 0.5f, 0, 0, -0.15f},
    [WALK_STARTS] = {"walk starts", GROUND, TAG_START, TAG_RUN, UPRIGHT, 0.5f, 0, 0, -0.03f},
    [WALK_LOOPS] = {"walk loops", GROUND, TAG_WALK, CHANGING, UPRIGHT, 0.5f, 0, -0.005f, -0.02f},
    [WALK_PIVOTS] = {"walk pivots", GROUND, TAG_WALK | TAG_PIVOT, 0, UPRIGHT, 0.5f, 0, 0, -0.04f},
    [WALK_STOPS] = {"walk stops", GROUND, TAG_STOP, TAG_RUN, UPRIGHT, 0.5f, 0, 0, -0.03f},
    [RUN_STARTS] = {"run starts", GROUND, TAG_RUN | TAG_START, 0, UPRIGHT, 0.4f, 0, 0, -0.05f},
    [RUN_LOOPS] = {"run loops", GROUND, TAG_RUN, CHANGING, UPRIGHT, 0.4f, 0, -0.005f, -0.05f},
    [RUN_PIVOTS] = {"run pivots", GROUND, TAG_RUN | TAG_PIVOT, 0, UPRIGHT, 0.4f, 0, 0, -0.08f},
    [RUN_STOPS] = {"run stops", GROUND, TAG_RUN | TAG_STOP, 0, UPRIGHT, 0.4f, 0, 0, -0.05f},
    [SPINS] = {"spins", GROUND, TAG_SPIN, 0, UPRIGHT, 0.4f, 0, 0, -0.05f},
    [CROUCH_IDLES] = {"crouch idles", REST, TAG_IDLE, 0, TAG_CROUCH | TAG_IDLE, SPOILT | TAG_AIR | TAG_TURN,
                      1, 0, -1, -100},
    [CROUCH_TURNS] = {"crouch turns in place", GROUND, TAG_TURN, 0, CROUCHED, 0.5f, 0, 0, -0.15f},
    [CROUCH_STARTS] = {"crouch starts", GROUND, TAG_START, 0, CROUCHED, 0.5f, 0, 0, -0.03f},
    [CROUCH_LOOPS] = {"crouch loops", GROUND, 0, CHANGING, CROUCHED, 0.5f, 0, -0.005f, -0.02f},
    [CROUCH_PIVOTS] = {"crouch pivots", GROUND, TAG_PIVOT, 0, CROUCHED, 0.5f, 0, 0, -0.04f},
    [CROUCH_STOPS] = {"crouch stops", GROUND, TAG_STOP, 0, CROUCHED, 0.5f, 0, 0, -0.03f},
    [JUMPS] = {"jumps and falls", AIR, 0, TAG_START, TAG_AIR, SPOILT | TAG_LANDING, 0.12f, 0, 0, -1.5f},
    [LIGHT_LANDINGS] = {"light landings", GROUND, TAG_LANDING, TAG_HEAVY | TAG_STOP, 0, SPOILT, 0.4f, 0, 0,
                        -0.1f},
    [HEAVY_LANDINGS] = {"heavy landings", GROUND, TAG_LANDING | TAG_HEAVY, TAG_STOP, 0, SPOILT, 0.4f, 0, 0,
                        -0.2f},
};

enum {
    MODE,
    LANDING,
    STANDING_STILL,
    STANDING_MOVING,
    WALKING,
    RUNNING,
    CROUCHING
};

enum {
    SETTLED = FACT_AT_REST | FACT_TURNING_IN_PLACE
};

#define SLOWEST_RUN 1.75f

// Result, flags, when, unless, and the range of paces.
static const ChooserRow ROWS[] = {
    // Mode
    {JUMPS, 0, FACT_IN_AIR, 0, 0, 0},
    {LANDING, ROW_NESTS, 0, FACT_IN_AIR | FACT_CROUCHED, 0, 0},
    {CROUCHING, ROW_NESTS, FACT_CROUCHED, FACT_IN_AIR, 0, 0},
    {STANDING_MOVING, ROW_NESTS, FACT_MOVING | FACT_LANDED_LIGHT, FACT_CROUCHED, 0, 0},
    {STANDING_MOVING, ROW_NESTS | ROW_FALLBACK, FACT_MOVING, 0, 0, 0},
    {STANDING_STILL, ROW_NESTS | ROW_FALLBACK, 0, 0, 0, 0},
    // Landing
    {HEAVY_LANDINGS, 0, FACT_LANDED_HEAVY, 0, 0, 0},
    {LIGHT_LANDINGS, ROW_FALLBACK, FACT_LANDED_HEAVY, 0, 0, 0},
    {LIGHT_LANDINGS, 0, FACT_LANDED_LIGHT, 0, 0, 0},
    // Standing still
    {TURNS, 0, FACT_TURNING_IN_PLACE, 0, 0, 0},
    {WALK_STOPS, 0, 0, SETTLED, 0, 0},
    {RUN_STOPS, 0, 0, SETTLED, SLOWEST_RUN, 0},
    {IDLES, ROW_FALLBACK, 0, 0, 0, 0},
    // Standing, moving
    {RUNNING, ROW_NESTS, 0, 0, SLOWEST_RUN, 0},
    {WALKING, ROW_NESTS, 0, 0, 0, 0},
    {SPINS, 0, FACT_SPINNING, 0, 0, 0},
    {RUNNING, ROW_NESTS | ROW_FALLBACK, 0, 0, 0, 0},
    // Walking
    {WALK_STARTS, 0, FACT_STARTING, 0, 0, 0},
    {WALK_PIVOTS, 0, FACT_PIVOTING, 0, 0, 0},
    {WALK_LOOPS, 0, 0, 0, 0, 0},
    // Running
    {RUN_STARTS, 0, FACT_STARTING, 0, 0, 0},
    {RUN_PIVOTS, 0, FACT_PIVOTING, 0, 0, 0},
    {RUN_LOOPS, 0, 0, 0, 0, 0},
    // Crouching
    {CROUCH_STARTS, 0, FACT_STARTING, 0, 0, 0},
    {CROUCH_PIVOTS, 0, FACT_PIVOTING, 0, 0, 0},
    {CROUCH_LOOPS, 0, FACT_MOVING, 0, 0, 0},
    {CROUCH_TURNS, 0, FACT_TURNING_IN_PLACE, 0, 0, 0},
    {CROUCH_STOPS, 0, 0, FACT_MOVING | SETTLED, 0, 0},
    {CROUCH_IDLES, ROW_FALLBACK, 0, 0, 0, 0},
};

static const Chooser CHOOSERS[] = {
    [MODE] = {"mode", {0, 6}},
    [LANDING] = {"landing", {6, 3}},
    [STANDING_STILL] = {"standing still", {9, 4}},
    [STANDING_MOVING] = {"standing moving", {13, 4}},
    [WALKING] = {"walking", {17, 3}},
    [RUNNING] = {"running", {20, 3}},
    [CROUCHING] = {"crouching", {23, 6}},
};

SearchPlan default_search_plan(void)
{
    return (SearchPlan){SCHEMAS,           DATABASES,           CHOOSERS,           ROWS,
                        COUNT_OF(SCHEMAS), COUNT_OF(DATABASES), COUNT_OF(CHOOSERS), COUNT_OF(ROWS)};
}
