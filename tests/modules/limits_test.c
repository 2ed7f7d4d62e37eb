// Tests of <amble/module.h>, with modules that break its rules.
#include "character/actor.h"
#include "modules/samples.h"
#include "support/check.h"

#include <amble/network.h>

#include <stdlib.h>
#include <string.h>

static void check_refused(const amble_pack *pack, const amble_module *const *modules, uint32_t count,
                          const char *cause)
{
    amble_error error = {""};
    const amble_archetype_desc desc = {sizeof desc, AMBLE_CONTROLLER_LAYERED, pack, .modules = modules,
                                       .module_count = count};
    cr_assert(!amble_archetype_create(&desc, &error), "%s", cause);
    CHECK_CONTAINS(error.message, cause);
}

/// Checks that the dash is refused after the nod, once a statement has changed it.
#define CHECK_REFUSED(change, cause)                                          \
    do {                                                                      \
        amble_module dash = DASH;                                             \
        change;                                                               \
        check_refused(pack, (const amble_module *[]){&NOD, &dash}, 2, cause); \
    } while (0)

static bool fail_to_create(void *setup, const void *user, amble_module_call *call, amble_error *error)
{
    (void)setup;
    snprintf(error->message, sizeof error->message, "%s", (const char *)user);
    return !amble_module_allocate(call, 100, error); // The archetype frees it all the same.
}

static bool tick_in_create(void *setup, const void *user, amble_module_call *call, amble_error *error)
{
    (void)setup, (void)user, (void)error;
    return amble_module_dt(call) == 0;
}

Test(module_limits, a_bad_descriptor_is_refused_with_its_cause)
{
    amble_pack *pack = starter_pack_load();
    const amble_module_setting taken = {.name = "speed.run"};
    const amble_module_setting outside = {"dash.speed", NAN, 0, 1, NULL, NULL};
    CHECK_REFUSED(dash.size = 0, "set its `name` and its `size`");
    CHECK_REFUSED(dash.name = "nod", "two modules have the name \"nod\"");
    CHECK_REFUSED(dash.name = "roll", "two modules have the name \"roll\"");
    CHECK_REFUSED(dash.kind = 3, "\"dash\": its kind is 3");
    CHECK_REFUSED(dash.kind = AMBLE_MODULE_MODIFIER, "set its kind");
    CHECK_REFUSED(dash.move = NULL, "needs begin, move and animate");
    CHECK_REFUSED(dash.mode = AMBLE_MODE_ROLL, "AMBLE_MODE_GAME or above");
    CHECK_REFUSED(dash.blend_time = NAN, "blend_time");
    CHECK_REFUSED(dash.gameplay_size = 257, "gameplay_size is 257, but the limit is 256");
    CHECK_REFUSED(dash.cosmetic_size = UINT32_MAX, "cosmetic_size");
    CHECK_REFUSED(dash.cosmetic_size = AMBLE_MAX_MODULE_COSMETIC, "bytes in all");
    CHECK_REFUSED(dash.setting_count = 33, "setting_count is 33");
    CHECK_REFUSED(dash.settings = NULL, "setting 0 has no name");
    CHECK_REFUSED(dash.settings = &taken, "\"speed.run\", which \"mover\" has already");
    CHECK_REFUSED(dash.settings = &outside, "not in a finite range");
    CHECK_REFUSED(dash.events = NULL, "event 0 has no name");
    CHECK_REFUSED((dash.create = fail_to_create, dash.user = "no legs"), "the module \"dash\": no legs");
    CHECK_REFUSED(dash.create = tick_in_create, "from a hook that may not");

    amble_module twin = DASH;
    twin.name = "twin";
    twin.setting_count = 0;
    check_refused(pack, (const amble_module *[]){&DASH, &twin}, 2, "have the same mode");
    check_refused(pack, (const amble_module *[]){NULL}, 1, "has no name");
    check_refused(pack, NULL, 1, "is NULL");
    check_refused(pack, NULL, AMBLE_MAX_MODULES + 1, "17 modules, but the limit is 16");
    amble_pack_destroy(pack);
}

Test(module_limits, modules_at_every_limit_fit_and_their_bytes_come_back_from_a_snapshot)
{
    static char names[AMBLE_MAX_MODULES][AMBLE_MAX_MODULE_SETTINGS][32];
    static amble_module_setting settings[AMBLE_MAX_MODULES][AMBLE_MAX_MODULE_SETTINGS];
    amble_module modules[AMBLE_MAX_MODULES];
    const amble_module *list[AMBLE_MAX_MODULES];
    for (int i = 0; i < AMBLE_MAX_MODULES; i++) {
        for (int k = 0; k < AMBLE_MAX_MODULE_SETTINGS; k++) {
            snprintf(names[i][k], sizeof names[i][k], "m%d.s%d", i, k);
            settings[i][k] = (amble_module_setting){.name = names[i][k], .initial = (float)k, .high = 99};
        }
        modules[i] = (amble_module){.size = sizeof(amble_module),
                                    .name = names[i][0],
                                    .settings = settings[i],
                                    .setting_count = AMBLE_MAX_MODULE_SETTINGS,
                                    .gameplay_size = AMBLE_MAX_MODULE_GAMEPLAY,
                                    .cosmetic_size = AMBLE_MAX_MODULE_COSMETIC / AMBLE_MAX_MODULES};
        list[i] = &modules[i];
    }
    static Actor actor;
    actor_open_with(&actor, NULL, AMBLE_CONTROLLER_LAYERED, list, AMBLE_MAX_MODULES);
    for (int i = 0; i < AMBLE_MAX_MODULES; i++) {
        amble_module_data data = {.size = sizeof data};
        CHECK(amble_character_module(actor.archetype, actor.character, names[i][0], &data));
        CHECK(data.settings[31] == 31 && (uintptr_t)data.gameplay % 8 == 0 &&
              (uintptr_t)data.cosmetic % 8 == 0);
        memset(data.gameplay, 0xff, modules[i].gameplay_size); // As floats, these would be NaN.
        memset(data.cosmetic, 0xff, modules[i].cosmetic_size);
    }
    actor_hold(&actor, 0.1f);
    const size_t size = amble_snapshot_size(actor.archetype);
    void *snapshot = malloc(size);
    amble_error error;
    amble_character_save(actor.archetype, actor.character, snapshot);
    cr_assert(amble_character_restore(actor.archetype, actor.character, snapshot, size, &error), "%s",
              error.message);
    free(snapshot);
    actor_close(&actor);
}

// A controller that takes the character at once, and makes the mistake whose number is in its state.

static const char *const CAUSES[] = {"a motion that is huge",
                                     "a motion that is huge",
                                     "a position or a size",
                                     "a position or a size",
                                     "an event index",
                                     "from a hook that may not",
                                     "a clip index",
                                     "a time or a fraction",
                                     "a pose that it had not made",
                                     "more than AMBLE_MAX_MODULE_POSES",
                                     "a joint index",
                                     "a rotation that is",
                                     "a limb that is",
                                     "a position or a size",
                                     "a position or a size",
                                     "from a hook that may not"};

static const float NOT_FINITE[4] = {0, NAN, 0, 1};

static bool begin(const amble_module_data *self, amble_module_call *call)
{
    (void)self, (void)call;
    return true;
}

static bool move(const amble_module_data *self, amble_module_call *call)
{
    const int mistake = *(const int *)self->gameplay;
    amble_transform transform;
    if (mistake == 0)
        amble_module_slide(call, NOT_FINITE, 0);
    if (mistake == 1)
        amble_module_place(call, &(amble_motion){sizeof(amble_motion), .position = {1e300}});
    if (mistake == 2)
        amble_module_ray(call, (double[3]){0}, NOT_FINITE, NULL);
    if (mistake == 3)
        amble_module_sweep(call, &(amble_capsule){.radius = NAN}, (float[3]){0, -1, 0}, NULL);
    if (mistake == 4)
        amble_module_event(call, 0);
    if (mistake == 5)
        amble_module_joint(call, 0, &transform);
    return true;
}

static int32_t animate(const amble_module_data *self, amble_module_call *call)
{
    const int mistake = *(const int *)self->gameplay;
    int32_t pose = amble_module_play(call, mistake == 6 ? 1 << 20 : 0, mistake == 7 ? NAN : 1e5f, -1e5f);
    for (int i = 0; mistake == 9 && i < 300; i++)
        amble_module_play(call, 0, 0, 0);
    return mistake == 8 ? pose + 1 : pose;
}

static void set_goals(const amble_module_data *self, amble_module_call *call)
{
    const int mistake = *(const int *)self->gameplay;
    amble_module_rotate_joint(call, mistake == 10 ? -1 : 1,
                              mistake == 11 ? NOT_FINITE : (float[4]){0, 0, 0, 5});
    amble_module_set_goal(call, mistake == 12 ? 4 : AMBLE_LIMB_LEFT_ARM,
                          mistake == 13 ? NOT_FINITE : (float[3]){99, 0, 0});
    if (mistake == 14)
        amble_module_line(call, (float[3]){1e30f, 0, 0}, (float[3]){0}, 0);
    if (mistake == 15)
        amble_module_slide(call, (float[3]){1, 0, 0}, 0);
}

Test(module_limits, a_bad_call_changes_nothing_and_is_named)
{
    const amble_module clumsy = {.size = sizeof clumsy,
                                 .kind = AMBLE_MODULE_CONTROLLER,
                                 .name = "clumsy",
                                 .mode = AMBLE_MODE_GAME,
                                 .gameplay_size = sizeof(int),
                                 .begin = begin,
                                 .move = move,
                                 .animate = animate,
                                 .set_goals = set_goals};
    static Actor actor;
    actor_open_with(&actor, NULL, AMBLE_CONTROLLER_LAYERED, (const amble_module *[]){&clumsy}, 1);
    const size_t size = amble_snapshot_size(actor.archetype);
    void *snapshot = malloc(size);
    amble_module_data data = {.size = sizeof data};
    amble_character_module(actor.archetype, actor.character, "clumsy", &data);
    amble_error error;
    for (int mistake = -1; mistake < COUNT_OF(CAUSES); mistake++) {
        *(int *)data.gameplay = mistake;
        actor_hold(&actor, 0.05f); // It checks that the pose is finite.
        CHECK(amble_character_check_modules(actor.archetype, actor.character, &error) == (mistake < 0));
        if (mistake >= 0) {
            CHECK_CONTAINS(error.message, "the module \"clumsy\"");
            CHECK_CONTAINS(error.message, CAUSES[mistake]);
        }
        CHECK_VEC3(vec3_of_position(actor.motion.position), VEC3_ZERO, 0);
        amble_character_save(actor.archetype, actor.character, snapshot);
        cr_assert(amble_character_restore(actor.archetype, actor.character, snapshot, size, &error), "%s",
                  error.message);
    }
    free(snapshot);
    actor_close(&actor);
}
