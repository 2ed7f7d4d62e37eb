// A whole action: pressing crouch while sprinting dashes straight ahead for a quarter of a second.
#include "actions/action.h"

typedef struct DashSettings {
    float speed;
} DashSettings;

static const Setting SETTINGS[] = {
    {"dash.speed", offsetof(DashSettings, speed), 8, 0, 50, "m/s", "How fast a dash goes."},
    {0},
};

typedef struct Dash {
    Vec3 direction;
    float time_left;
} Dash;

static void before_move(const ActionContext *context, bool may_begin)
{
    if (!may_begin || !context->intent->crouch || context->intent->gait != AMBLE_GAIT_SPRINT)
        return;
    *(Dash *)context->module.gameplay = (Dash){vec3_from_yaw(context->mover->yaw), 0.25f};
    const int clip = pack_clip_for_role(context->tick->rig->pack, "sprint.forward");
    action_begin(context, AMBLE_MODE_GROUND,
                 (ActionClip){.player = {clip, 0}, .rate = 1, .blend_in = 0.2f, .blend_out = 0.2f});
}

static bool move(const ActionContext *context)
{
    const Tick *tick = context->tick;
    Dash *dash = context->module.gameplay;
    const Vec3 velocity =
        vec3_scale(dash->direction, ((const DashSettings *)context->module.settings)->speed);
    const MoverIntent intent = {.stick = dash->direction, .driven = true, .driven_velocity = velocity};
    mover_step(context->mover, tick->mover_settings, tick->collision, &intent, tick->dt);
    action_advance(context->action, tick->rig->pack, tick->dt);
    dash->time_left -= tick->dt;
    if (dash->time_left < tick->dt / 2)
        action_end(context->action);
    return true;
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Dash *dash = module->gameplay;
    dash->direction = vec3_turn(dash->direction, teleport->yaw_delta);
}

const Action DASH_ACTION = {
    .module = {.name = "dash",
               .kind = MODULE_ACTION,
               .settings = SETTINGS,
               .settings_size = sizeof(DashSettings),
               .gameplay_size = sizeof(Dash),
               .teleport = teleport},
    .before_move = before_move,
    .move = move,
};
