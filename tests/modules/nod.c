// A whole modifier. docs/modules.md quotes it.
#include "modules/samples.h"

#include <math.h>

static const amble_module_setting SETTINGS[] = {
    {"nod.angle", 20, 0, 60, "degrees", "How far the head dips."}};

static bool create(void *head, const void *user, amble_module_call *call, amble_error *error)
{
    (void)user, (void)error;
    *(int32_t *)head = amble_pack_find_bone(amble_module_pack(call), "head");
    return true;
}

static void update(const amble_module_data *self, amble_module_call *call)
{
    float *phase = self->cosmetic;
    *phase += amble_module_dt(call);
    *phase -= floorf(*phase);
}

static void nod(const amble_module_data *self, amble_module_call *call)
{
    amble_motion motion = {.size = sizeof motion};
    amble_module_motion(call, &motion);
    const float half = self->settings[0] * amble_sine(3.14159265f * *(const float *)self->cosmetic) / 2;
    const float about_left[4] = {amble_cosine(motion.yaw) * amble_sine(half), 0,
                                 -amble_sine(motion.yaw) * amble_sine(half), amble_cosine(half)};
    amble_module_rotate_joint(call, *(const int32_t *)self->setup, about_left);
}

const amble_module NOD = {
    .size = sizeof NOD,
    .name = "nod",
    .settings = SETTINGS,
    .setting_count = 1,
    .setup_size = sizeof(int32_t),
    .cosmetic_size = sizeof(float),
    .create = create,
    .update = update,
    .after_ik = nod,
};
