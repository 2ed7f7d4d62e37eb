/// A scenario's world as things to draw: its boxes, ladders and water.
#ifndef AMBLE_SCENARIO_SCENERY_H
#define AMBLE_SCENARIO_SCENERY_H

#include "scenario/scenario.h"

typedef struct SceneryModels {
    Model cube;
    Model water; ///< A cube that can be seen through.
} SceneryModels;

SceneryModels scenery_models(Arena *arena);

int scenery_prop_count(const Scenario *scenario);

/// Writes that many props, with `origin` moved to zero.
void scenery_props(const Scenario *scenario, const SceneryModels *models, double time, Point origin,
                   Prop *props);

#endif
