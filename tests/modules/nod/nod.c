// A whole modifier: it nods the head. docs/architecture.md goes through it.
#include "modifiers/modifier.h"

typedef struct NodSettings {
    float angle;
} NodSettings;

static const Setting SETTINGS[] = {
    {"nod.angle", offsetof(NodSettings, angle), 20, 0, 60, "degrees", "How far the head dips."},
    {0},
};

typedef struct Nod {
    float phase; ///< From 0 to 1, once a second.
} Nod;

static void advance(const ModuleData *module, const Tick *tick)
{
    Nod *nod = module->cosmetic;
    nod->phase += tick->dt;
    nod->phase -= floorf(nod->phase);
}

static void set_goal(const ModuleData *module, const Tick *tick)
{
    const NodSettings *settings = module->settings;
    const Nod *nod = module->cosmetic;
    const Vec3 left = vec3_turn(VEC3_LEFT, tick->edit->root.yaw);
    SpineGoal *goal = &tick->edit->goals.spine;
    goal->head = quat_mul(quat_from_axis_angle(left, settings->angle * sine(PI * nod->phase)), goal->head);
}

const Module NOD_MODIFIER = {
    .name = "nod",
    .settings = SETTINGS,
    .settings_size = sizeof(NodSettings),
    .cosmetic_size = sizeof(Nod),
    .hooks = {[PHASE_POST_UPDATE] = advance, [PHASE_SPINE_GOALS] = set_goal},
};
