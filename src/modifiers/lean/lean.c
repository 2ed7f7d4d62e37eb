// Leaning into turns and changes of speed. The body tips about its root, so it needs no lean poses.
#include "modifiers/modifier.h"

typedef struct LeanSettings {
    float angle;
    float half_life;
} LeanSettings;

#define FIELD(name) offsetof(LeanSettings, name)

static const Setting SETTINGS[] = {
    {"lean.angle", FIELD(angle), 10, 0, 45, "degrees",
     "The furthest that the body leans; 0 turns leaning off."},
    {"lean.half_life", FIELD(half_life), 0.14f, 0.01f, 2, "s", "How fast it leans and straightens."},
    {0},
};

typedef struct Lean {
    Spring3 direction; ///< In the visible root's frame, of length up to 1.
} Lean;

static const float HEAD_FRACTION = 0.5f; ///< People keep their eyes nearer to level than their trunk.
static const float LEAST_TILT = 1e-4f;   ///< Radians. Less is not worth solving for.

static void update(const ModuleData *module, const Tick *tick)
{
    const LeanSettings *settings = module->settings;
    spring3_update(&((Lean *)module->cosmetic)->direction,
                   vec3_limit(vec3_flat(tick->locomotion->post.lean), 1),
                   spring_step(settings->half_life, tick->dt));
}

static void set_goals(const ModuleData *module, const Tick *tick)
{
    const LeanSettings *settings = module->settings;
    const Lean *lean = module->cosmetic;
    if (vec3_length(lean->direction.value) * settings->angle < LEAST_TILT)
        return;
    const Vec3 tilt = vec3_scale(vec3_cross(VEC3_UP, vec3_turn(lean->direction.value, tick->edit->root.yaw)),
                                 settings->angle);
    const Quat body = quat_from_vector(tilt);
    tick->edit->goals.spine = (SpineGoal){body, body, quat_nlerp(QUAT_IDENTITY, body, HEAD_FRACTION)};
}

const Module LEAN_MODIFIER = {
    .name = "lean",
    .settings = SETTINGS,
    .settings_size = sizeof(LeanSettings),
    .cosmetic_size = sizeof(Lean),
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_SPINE_GOALS] = set_goals},
};
