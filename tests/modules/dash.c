// A whole action.
#include "modules/samples.h"

static const float DURATION = 0.25f;

static const amble_module_setting SETTINGS[] = {{"dash.speed", 8, 0, 50, "m/s", "How fast a dash goes."}};
static const char *const EVENTS[] = {"dash.begin"};

static bool create(void *clip, const void *user, amble_module_call *call, amble_error *error)
{
    (void)user, (void)error;
    *(int32_t *)clip = amble_pack_find_clip(amble_module_pack(call), "sprint.cycle.forward");
    return true;
}

static bool begin(const amble_module_data *self, amble_module_call *call)
{
    amble_input input = {.size = sizeof input};
    amble_motion motion = {.size = sizeof motion};
    amble_module_input(call, &input);
    amble_module_motion(call, &motion);
    if (!(input.buttons & AMBLE_BUTTON_CROUCH) || input.gait != AMBLE_GAIT_SPRINT)
        return false;
    *(Dash *)self->gameplay = (Dash){motion.yaw, 0};
    amble_module_event(call, 0);
    return true;
}

static bool move(const amble_module_data *self, amble_module_call *call)
{
    Dash *dash = self->gameplay;
    const float speed = self->settings[0];
    amble_module_slide(call, (float[3]){speed * amble_sine(dash->yaw), 0, speed * amble_cosine(dash->yaw)},
                       dash->yaw);
    dash->time += amble_module_dt(call);
    return dash->time < DURATION - amble_module_dt(call) / 2;
}

static int32_t animate(const amble_module_data *self, amble_module_call *call)
{
    const Dash *dash = self->gameplay;
    return amble_module_play(call, *(const int32_t *)self->setup, dash->time - amble_module_dt(call),
                             dash->time);
}

static void teleport(const amble_module_data *self, const amble_module_teleport *moved)
{
    ((Dash *)self->gameplay)->yaw += moved->turn;
}

static bool validate(const amble_module_data *self)
{
    const Dash *dash = self->gameplay;
    return dash->time >= 0 && dash->time <= 2;
}

const amble_module DASH = {
    .size = sizeof DASH,
    .kind = AMBLE_MODULE_ACTION,
    .name = "dash",
    .mode = AMBLE_MODE_GAME + 7,
    .settings = SETTINGS,
    .setting_count = 1,
    .events = EVENTS,
    .event_count = 1,
    .setup_size = sizeof(int32_t),
    .gameplay_size = sizeof(Dash),
    .create = create,
    .begin = begin,
    .move = move,
    .animate = animate,
    .teleport = teleport,
    .validate = validate,
};
