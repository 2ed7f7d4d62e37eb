#include "scenario/scenery.h"

enum {
    COLOR_LADDER = 0xc9973f,
    COLOR_WATER = 0x3f9fd8
};

static const float WATER_ALPHA = 0.35f;

// Metres.
static const float LADDER_WIDTH = 0.62f;
static const float RAIL_THICKNESS = 0.05f;
static const float RUNG_THICKNESS = 0.03f;

SceneryModels scenery_models(Arena *arena)
{
    const SceneryModels models = {model_cube(arena), model_cube(arena)};
    MeshPart *water = &models.water.mesh.parts[0];
    water->material.alpha_mode = AMBLE_ALPHA_BLEND;
    water->color[3] = WATER_ALPHA;
    return models;
}

int scenery_prop_count(const Scenario *scenario)
{
    int count = scenario->box_count + scenario->pool_count;
    for (int i = 0; i < scenario->ladder_count; i++)
        count += 2 + (int)scenario->ladders[i].rungs;
    return count;
}

static Prop plain_prop(Box box, Color color, const Model *model, Point origin)
{
    box.color = color;
    Prop prop = box_prop(&box, model, 0, origin);
    prop.gridded = false;
    return prop;
}

/// One of a ladder's two rails, or from the third on, of its rungs.
static Box ladder_bar(const Ladder *ladder, uint32_t index)
{
    const float height = ladder->spacing * (float)ladder->rungs;
    const bool is_rail = index < 2;
    const Vec3 center = is_rail ? vec3(((float)index - 0.5f) * LADDER_WIDTH, height / 2, 0)
                                : vec3(0, ladder->spacing * (float)(index - 1) - RUNG_THICKNESS / 2, 0);
    return (Box){.center = point_add(point_load(ladder->foot), vec3_turn(center, ladder->yaw)),
                 .size = is_rail ? vec3(RAIL_THICKNESS, height, RAIL_THICKNESS)
                                 : vec3(LADDER_WIDTH, RUNG_THICKNESS, RUNG_THICKNESS),
                 .yaw = ladder->yaw};
}

void scenery_props(const Scenario *scenario, const SceneryModels *models, double time, Point origin,
                   Prop *props)
{
    for (int i = 0; i < scenario->box_count; i++)
        *props++ = box_prop(&scenario->boxes[i], &models->cube, time, origin);
    for (int i = 0; i < scenario->ladder_count; i++)
        for (uint32_t bar = 0; bar < 2 + scenario->ladders[i].rungs; bar++)
            *props++ =
                plain_prop(ladder_bar(&scenario->ladders[i], bar), COLOR_LADDER, &models->cube, origin);
    for (int i = 0; i < scenario->pool_count; i++)
        *props++ = plain_prop(scenario->pools[i], COLOR_WATER, &models->water, origin);
}
