/// A scenario file: a world of boxes, and what the player does in it. See docs/scenarios.md.
#ifndef AMBLE_SCENARIO_SCENARIO_H
#define AMBLE_SCENARIO_SCENARIO_H

#include "scenario/box.h"
#include "scenario/commands.h"

#include <amble/montage.h>
#include <ladder.h>

enum {
    MAX_SCENARIO_BYTES = 16 << 20,
    MAX_BOXES = 1000,
    MAX_FIXTURES = 100, ///< Ladders, and pools.
    MAX_DURATION = 3600,
    LOWEST_HZ = 1,
    HIGHEST_HZ = 1000,
    DEFAULT_HZ = 60,
};

/// One entry of "input", with everything that still holds from the entries before it.
typedef struct InputEntry {
    double time;
    amble_input input;   ///< Its view counts only if `sets_view`.
    const char *overlay; ///< By name, since only a pack knows its index.
    const char **facts;  ///< Likewise, ended by NULL; or NULL.
    float view_rate;
    bool sets_view;
    bool first_person;
    bool jumps;
    bool rolls;
    bool slides;
    bool teleports;
    amble_placement destination;
    const ScenarioCommand *commands;
} InputEntry;

typedef struct SettingValue {
    const char *name;
    float value;
} SettingValue;

typedef struct Scenario {
    const char *path;
    double duration;
    double hz;
    SettingValue *settings;
    int setting_count;
    amble_placement start;
    uint32_t seed;
    bool floorless; ///< Only a level of the user's own goes without the endless floor.
    Box *boxes;
    int box_count;
    Ladder *ladders;
    int ladder_count;
    Box *pools; ///< Boxes of water, which stay still and level.
    int pool_count;
    InputEntry *entries; ///< In order of time.
    int entry_count;
} Scenario;

/// Checks everything but the settings and the names of overlays, facts and clips, which only an archetype and
/// a pack know.
bool scenario_read(Arena *arena, const char *path, Scenario *scenario, amble_error *error);

/// At least 1.
int scenario_tick_count(const Scenario *scenario);

#endif
