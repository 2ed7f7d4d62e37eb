#include "core/pipeline/default_plan.h"

#include "base/memory.h"
#include "math/scalar.h"

#include <stdio.h>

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
                    {FEATURE_BONE_POSITION, FEATURE_BONE_LEFT_FOOT, 0.6f},
                    {FEATURE_BONE_POSITION, FEATURE_BONE_RIGHT_FOOT, 0.6f},
                    {FEATURE_BONE_VELOCITY, FEATURE_BONE_LEFT_FOOT, 0.6f},
                    {FEATURE_BONE_VELOCITY, FEATURE_BONE_RIGHT_FOOT, 0.6f},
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
                  {FEATURE_BONE_POSITION, FEATURE_BONE_LEFT_FOOT, 0.5f},
                  {FEATURE_BONE_POSITION, FEATURE_BONE_RIGHT_FOOT, 0.5f},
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
                 {FEATURE_BONE_POSITION, FEATURE_BONE_LEFT_FOOT, 0.3f},
                 {FEATURE_BONE_POSITION, FEATURE_BONE_RIGHT_FOOT, 0.3f},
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
    SPRINT_LOOPS,
    WALK_FILLERS,
    RUN_FILLERS,
    SPINS,
    SHIFTS,
    CROUCH_IDLES,
    CROUCH_TURNS,
    CROUCH_STARTS,
    CROUCH_LOOPS,
    CROUCH_FILLERS,
    CROUCH_PIVOTS,
    CROUCH_STOPS,
    JUMPS,
    FALLS,
    LIGHT_LANDINGS,
    HEAVY_LANDINGS,
    WALK_EXITS,
    RUN_EXITS
};

enum {
    SPOILT = TAG_FIDGET | TAG_GLITCH,
    CHANGING = TAG_IDLE | TAG_START | TAG_PIVOT | TAG_STOP | TAG_TURN | TAG_SPIN | TAG_SHIFT
};

// The `stay` and `leave` tags of a database: those that its clips must keep, and must not meet, as they play.
#define UPRIGHT 0, SPOILT | TAG_AIR | TAG_CROUCH
#define CROUCHED TAG_CROUCH, SPOILT | TAG_AIR

// Name, schema, with, without, stay and leave, room, and the biases: base, looping and continuing.
static const DatabaseRule DATABASES[] = {
    [IDLES] = {"idles", REST, TAG_IDLE, 0, TAG_IDLE, SPOILT | TAG_AIR | TAG_CROUCH | TAG_TURN, 2, 0, -1,
               -100},
    [TURNS] = {"turns in place", GROUND, TAG_TURN, 0, UPRIGHT, 0.5f, 0, 0, -0.15f},
    [WALK_STARTS] = {"walk starts", GROUND, TAG_START, TAG_RUN, UPRIGHT, 0.5f, 0, 0, -0.03f},
    [WALK_LOOPS] = {"walk loops", GROUND, TAG_WALK, CHANGING | TAG_FILLER, UPRIGHT, 0.5f, 0, -0.005f, -0.02f},
    [WALK_PIVOTS] = {"walk pivots", GROUND, TAG_WALK | TAG_PIVOT, 0, UPRIGHT, 0.5f, 0, 0, -0.04f},
    [WALK_STOPS] = {"walk stops", GROUND, TAG_STOP, TAG_RUN, UPRIGHT, 0.5f, 0, 0, -0.03f},
    [RUN_STARTS] = {"run starts", GROUND, TAG_RUN | TAG_START, 0, UPRIGHT, 0.4f, 0, 0, -0.05f},
    [RUN_LOOPS] = {"run loops", GROUND, TAG_RUN, CHANGING | TAG_FILLER | TAG_SPRINT, UPRIGHT, 0.4f, 0,
                   -0.005f, -0.05f},
    [RUN_PIVOTS] = {"run pivots", GROUND, TAG_RUN | TAG_PIVOT, 0, UPRIGHT, 0.4f, 0, 0, -0.08f},
    [RUN_STOPS] = {"run stops", GROUND, TAG_RUN | TAG_STOP, 0, UPRIGHT, 0.4f, 0, 0, -0.05f},
    [SPRINT_LOOPS] = {"sprint loops", GROUND, TAG_SPRINT, CHANGING | TAG_FILLER, UPRIGHT, 0.4f, 0, -0.005f,
                      -0.05f},
    [WALK_FILLERS] = {"walk fillers", GROUND, TAG_WALK | TAG_FILLER, CHANGING, UPRIGHT, 0.5f, 0, -0.005f,
                      -0.02f},
    [RUN_FILLERS] = {"run fillers", GROUND, TAG_RUN | TAG_FILLER, CHANGING, UPRIGHT, 0.4f, 0, -0.005f,
                     -0.02f},
    [SPINS] = {"spins", GROUND, TAG_SPIN, 0, UPRIGHT, 0.4f, 0, 0, -0.05f},
    [SHIFTS] = {"shifts", GROUND, TAG_SHIFT, 0, UPRIGHT, 0.4f, 0, 0, -0.03f},
    [CROUCH_IDLES] = {"crouch idles", REST, TAG_IDLE, 0, TAG_CROUCH | TAG_IDLE, SPOILT | TAG_AIR | TAG_TURN,
                      1, 0, -1, -100},
    [CROUCH_TURNS] = {"crouch turns in place", GROUND, TAG_TURN, 0, CROUCHED, 0.5f, 0, 0, -0.15f},
    [CROUCH_STARTS] = {"crouch starts", GROUND, TAG_START, 0, CROUCHED, 0.5f, 0, 0, -0.03f},
    [CROUCH_LOOPS] = {"crouch loops", GROUND, 0, CHANGING | TAG_FILLER, CROUCHED, 0.5f, 0, -0.005f, -0.02f},
    [CROUCH_FILLERS] = {"crouch fillers", GROUND, TAG_FILLER, CHANGING, CROUCHED, 0.5f, 0, -0.005f, -0.02f},
    [CROUCH_PIVOTS] = {"crouch pivots", GROUND, TAG_PIVOT, 0, CROUCHED, 0.5f, 0, 0, -0.04f},
    [CROUCH_STOPS] = {"crouch stops", GROUND, TAG_STOP, 0, CROUCHED, 0.5f, 0, 0, -0.03f},
    [JUMPS] = {"jumps and falls", AIR, 0, TAG_START | TAG_FALL, TAG_AIR, SPOILT | TAG_LANDING, 0.12f, 0, 0,
               -1.5f},
    [FALLS] = {"falls", AIR, TAG_FALL, 0, TAG_AIR, SPOILT, 0.12f, 0, 0, -1.5f},
    [LIGHT_LANDINGS] = {"light landings", GROUND, TAG_LANDING, TAG_HEAVY | TAG_STOP, 0, SPOILT, 0.4f, -0.25f,
                        0, -0.1f},
    [HEAVY_LANDINGS] = {"heavy landings", GROUND, TAG_LANDING | TAG_HEAVY, TAG_STOP, 0, SPOILT, 0.4f, 0, 0,
                        -0.2f},
    [WALK_EXITS] = {"walk traversal exits", GROUND, TAG_AFTER_TRAVERSAL, TAG_RUN, UPRIGHT, 0.4f, 0, 0, -0.2f},
    [RUN_EXITS] = {"run traversal exits", GROUND, TAG_RUN | TAG_AFTER_TRAVERSAL, 0, UPRIGHT, 0.4f, 0, 0,
                   -0.2f},
};

enum {
    MODE,
    LANDING,
    STANDING_STILL,
    STANDING_MOVING,
    WALKING,
    RUNNING,
    LOOPS,
    LOOPS_AT_ANY_PACE,
    CROUCHING,
    CROUCHED_LOOPS,
    CHOOSER_COUNT
};

enum {
    SETTLED = FACT_AT_REST | FACT_TURNING_IN_PLACE
};

/// The speed at which running takes over, in m/s at a typical adult's size, unless the user's walk is faster
/// or their run slower.
static const float SLOWEST_RUN = 1.75f;

/// Within this factor of the pace of one of the user's own cycles, only that gait's loops are on offer.
static const float OWN_PACE = 1.12f;

typedef struct Builder {
    Arena *arena;
    Chooser *choosers;
    ChooserRow *rows;
    int row_count;
} Builder;

/// Adds rows to the newest chooser, or to a new one.
static void add_rows(Builder *builder, int index, const ChooserRow *rows, int count)
{
    Chooser *chooser = &builder->choosers[index];
    if (chooser->rows.count == 0)
        chooser->rows.first = (uint32_t)builder->row_count;
    for (int i = 0; i < count; i++)
        *ARENA_PUSH(builder->arena, builder->rows, builder->row_count) = rows[i];
    chooser->rows.count += (uint32_t)count;
}

static void add_chooser(Builder *builder, int index, const char *name, const ChooserRow *rows, int count)
{
    snprintf(builder->choosers[index].name, sizeof builder->choosers[index].name, "%s", name);
    add_rows(builder, index, rows, count);
}

#define ADD_CHOOSER(builder, index, name, ...)                           \
    add_chooser(builder, index, name, (const ChooserRow[]){__VA_ARGS__}, \
                COUNT_OF(((const ChooserRow[]){__VA_ARGS__})))

/// Starts a chooser with a row for each of the user's cycles in a gait.
static void offer_at_own_paces(Builder *builder, int index, uint32_t database, uint32_t unless,
                               const float *paces)
{
    for (int i = 0; i < MAX_OWN_PACES && paces[i] > 0; i++)
        add_rows(builder, index,
                 &(ChooserRow){database, 0, 0, unless, paces[i] / OWN_PACE, paces[i] * OWN_PACE}, 1);
}

// A row is its result, its flags, the facts that must hold and that must not, and its range of paces.
SearchPlan search_plan_for_paces(Arena *arena, const OwnPaces *own)
{
    float run = maximum(SLOWEST_RUN, OWN_PACE * own->gaits[GAIT_WALK][0]);
    run = own->gaits[GAIT_RUN][0] > 0 ? minimum(run, own->gaits[GAIT_RUN][0] / OWN_PACE) : run;
    // Capture passes from one gait to the other in its own time. Cycles do not, so there the pace decides.
    const float walk = own->gaits[GAIT_RUN][0] > 0 ? run : 0;
    Builder builder = {arena, ARENA_ARRAY(arena, Chooser, CHOOSER_COUNT), NULL, 0};
    // clang-format off
    ADD_CHOOSER(&builder, MODE, "mode",
        {FALLS, 0, FACT_FALLING, 0, 0, 0},
        {JUMPS, ROW_FALLBACK, FACT_IN_AIR, 0, 0, 0},
        {FALLS, ROW_FALLBACK, FACT_IN_AIR, 0, 0, 0},
        {WALK_EXITS, 0, FACT_AFTER_TRAVERSAL, FACT_CROUCHED, 0, run},
        {RUN_EXITS, 0, FACT_AFTER_TRAVERSAL, FACT_CROUCHED, run, 0},
        {LANDING, ROW_NESTS, 0, FACT_IN_AIR | FACT_CROUCHED, 0, 0},
        {CROUCHING, ROW_NESTS, FACT_CROUCHED, FACT_IN_AIR, 0, 0},
        {STANDING_MOVING, ROW_NESTS, FACT_MOVING | FACT_LANDED_LIGHT, FACT_CROUCHED, 0, 0},
        {STANDING_MOVING, ROW_NESTS | ROW_FALLBACK, FACT_MOVING, 0, 0, 0},
        {STANDING_STILL, ROW_NESTS | ROW_FALLBACK, 0, 0, 0, 0});
    ADD_CHOOSER(&builder, LANDING, "landing",
        {HEAVY_LANDINGS, 0, FACT_LANDED_HEAVY, 0, 0, 0},
        {LIGHT_LANDINGS, ROW_FALLBACK, FACT_LANDED_HEAVY, 0, 0, 0},
        {LIGHT_LANDINGS, 0, FACT_LANDED_LIGHT, 0, 0, 0});
    ADD_CHOOSER(&builder, STANDING_STILL, "standing still",
        {TURNS, 0, FACT_TURNING_IN_PLACE, 0, 0, 0},
        {WALK_STOPS, 0, 0, SETTLED, 0, 0},
        {RUN_STOPS, 0, 0, SETTLED, run, 0},
        {IDLES, ROW_FALLBACK, 0, 0, 0, 0});
    ADD_CHOOSER(&builder, STANDING_MOVING, "standing moving",
        {RUNNING, ROW_NESTS, 0, 0, run, 0},
        {WALKING, ROW_NESTS, 0, 0, 0, 0},
        {SPINS, 0, FACT_SPINNING, 0, 0, 0},
        {SHIFTS, 0, FACT_SHIFTING, 0, 0, 0},
        {LOOPS, ROW_NESTS, 0, 0, 0, 0});
    ADD_CHOOSER(&builder, WALKING, "walking",
        {WALK_STARTS, 0, FACT_STARTING, 0, 0, 0},
        {WALK_PIVOTS, 0, FACT_PIVOTING, 0, 0, 0});
    ADD_CHOOSER(&builder, RUNNING, "running",
        {RUN_STARTS, 0, FACT_STARTING, 0, 0, 0},
        {RUN_PIVOTS, 0, FACT_PIVOTING, 0, 0, 0});
    offer_at_own_paces(&builder, LOOPS, WALK_LOOPS, 0, own->gaits[GAIT_WALK]);
    offer_at_own_paces(&builder, LOOPS, RUN_LOOPS, 0, own->gaits[GAIT_RUN]);
    offer_at_own_paces(&builder, LOOPS, SPRINT_LOOPS, FACT_STRAFING, own->gaits[GAIT_SPRINT]);
    ADD_CHOOSER(&builder, LOOPS, "loops",
        {LOOPS_AT_ANY_PACE, ROW_NESTS | ROW_FALLBACK, 0, 0, 0, 0});
    ADD_CHOOSER(&builder, LOOPS_AT_ANY_PACE, "loops at any pace",
        {WALK_LOOPS, 0, 0, 0, 0, walk},
        {WALK_FILLERS, 0, 0, 0, 0, walk},
        {RUN_LOOPS, 0, 0, 0, run, 0},
        {RUN_FILLERS, 0, 0, 0, run, 0},
        {SPRINT_LOOPS, 0, 0, 0, maximum(run, own->gaits[GAIT_RUN][0]), 0},
        {RUN_LOOPS, ROW_FALLBACK, 0, 0, 0, 0});
    ADD_CHOOSER(&builder, CROUCHING, "crouching",
        {CROUCH_STARTS, 0, FACT_STARTING, 0, 0, 0},
        {CROUCH_PIVOTS, 0, FACT_PIVOTING, 0, 0, 0},
        {CROUCHED_LOOPS, ROW_NESTS, FACT_MOVING, 0, 0, 0},
        {CROUCH_TURNS, 0, FACT_TURNING_IN_PLACE, 0, 0, 0},
        {CROUCH_STOPS, 0, 0, FACT_MOVING | SETTLED, 0, 0},
        {CROUCH_IDLES, ROW_FALLBACK, 0, 0, 0, 0});
    offer_at_own_paces(&builder, CROUCHED_LOOPS, CROUCH_LOOPS, 0, own->gaits[GAIT_CROUCH]);
    ADD_CHOOSER(&builder, CROUCHED_LOOPS, "crouched loops",
        {CROUCH_FILLERS, ROW_FALLBACK, 0, 0, 0, 0},
        {CROUCH_LOOPS, 0, 0, 0, 0, 0});
    // clang-format on
    return (SearchPlan){.schemas = SCHEMAS,
                        .databases = DATABASES,
                        .choosers = builder.choosers,
                        .rows = builder.rows,
                        .schema_count = COUNT_OF(SCHEMAS),
                        .database_count = COUNT_OF(DATABASES),
                        .chooser_count = CHOOSER_COUNT,
                        .row_count = builder.row_count};
}

SearchPlan default_search_plan(Arena *arena)
{
    return search_plan_for_paces(arena, &(OwnPaces){0});
}
