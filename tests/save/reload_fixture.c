#include "save/reload_fixture.h"

#include "actions/action_helpers.h"

#include <amble/montage.h>
#include <amble/network.h>

enum {
    COMPARED_TICKS = 30
};

const char *const MOMENT_NAMES[MOMENT_COUNT] = {"standing", "walking",      "running",   "stopping",
                                                "strafing", "jumping",      "attacking", "rolling",
                                                "mantling", "falling limp", "getting up"};

void twins_open(Twins *twins, amble_pack *old, uint32_t old_controller, amble_pack *pack, uint32_t controller)
{
    *twins = (Twins){.losses.size = sizeof twins->losses};
    actor_open(&twins->twin, old, old_controller);
    actor_open(&twins->heir, pack, controller);
}

void twins_close(Twins *twins)
{
    actor_close(&twins->heir);
    actor_close(&twins->twin);
}

static void cut_over(Twins *twins)
{
    Arena arena = {0};
    const size_t size = amble_save_write(twins->twin.archetype, twins->twin.character, NULL, 0);
    void *save = arena_allocate(&arena, size, 1);
    amble_save_write(twins->twin.archetype, twins->twin.character, save, size);
    CHECK(amble_save_load(twins->heir.archetype, twins->heir.character, save, size, NULL, NULL));
    arena_free(&arena);
}

void twins_reload(Twins *twins)
{
    const Actor *twin = &twins->twin;
    Actor *heir = &twins->heir;
    amble_error error = {""};
    const uint64_t hash = amble_character_hash(twin->archetype, twin->character);
    amble_character_destroy(heir->archetype, heir->character);
    heir->character =
        amble_character_reload(twin->archetype, heir->archetype, twin->character, &twins->losses, &error);
    cr_assert(heir->character, "%s", error.message);
    CHECK(amble_character_hash(twin->archetype, twin->character) == hash);
    if (twins->cuts)
        cut_over(twins);
    heir->context.collision = twin->context.collision;
    heir->input = twin->input;
    heir->input.overlay = (uint32_t)int_max(
        amble_pack_find_overlay(heir->pack, pack_overlay_name(twin->pack, twin->input.overlay)), 0);
}

static void tick(Actor *actor, amble_ode_ragdoll *physics)
{
    amble_ode_ragdoll_step(physics, &actor->context, actor->character);
    actor_tick(actor);
}

static void hold(Actor *actor, amble_ode_ragdoll *physics, float seconds)
{
    for (int ticks = (int)roundf(seconds / actor->context.dt); ticks > 0; ticks--)
        tick(actor, physics);
}

static void come_to(Actor *actor, amble_ode_ragdoll *physics, Moment moment)
{
    const bool stands = moment == STANDING || moment == ATTACKING || moment == GETTING_UP;
    actor_push(actor, moment == STRAFING, !stands && moment != STRAFING);
    actor->input.gait = moment == WALKING || moment == STRAFING ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN;
    if (moment == STRAFING) {
        actor_take(actor, "rifle");
        actor->input.facing = AMBLE_FACING_AIM;
    }
    hold(actor, physics, moment == MANTLING ? 0.55f : 1.2f);
    if (moment == STOPPING)
        actor_push(actor, 0, 0);
    if (moment == JUMPING || moment == MANTLING || moment == ROLLING)
        press(actor, moment == ROLLING ? AMBLE_BUTTON_ROLL : AMBLE_BUTTON_JUMP);
    if (moment == ATTACKING) {
        const amble_montage attack = {sizeof attack,
                                      .clip = (uint32_t)amble_pack_find_clip(actor->pack, "sword.combo"),
                                      .root_motion = 1};
        CHECK(amble_montage_play(actor->archetype, actor->character, &attack, NULL));
    }
    if (moment >= FALLING_LIMP)
        actor->input.buttons = AMBLE_BUTTON_RAGDOLL;
    if (moment == GETTING_UP) {
        hold(actor, physics, 1.2f);
        actor->input.buttons = 0;
    }
    hold(actor, physics, moment == STOPPING ? 0.1f : 0.3f);
    static const uint32_t MODES[MOMENT_COUNT] = {[JUMPING] = AMBLE_MODE_AIR,
                                                 [ROLLING] = AMBLE_MODE_ROLL,
                                                 [MANTLING] = AMBLE_MODE_TRAVERSE,
                                                 [FALLING_LIMP] = AMBLE_MODE_RAGDOLL,
                                                 [GETTING_UP] = AMBLE_MODE_GETUP};
    cr_assert_eq(actor->motion.mode, MODES[moment], "%s", MOMENT_NAMES[moment]);
}

/// Where the watched bones were in the last three ticks, newest first.
typedef struct Trail {
    Vec3 positions[3][WATCHED_BONES];
    float step;
    float acceleration;
} Trail;

static void follow(Trail *trail, const Actor *actor)
{
    memmove(trail->positions[1], trail->positions[0], 2 * sizeof trail->positions[0]);
    for (int i = 0; i < WATCHED_BONES; i++) {
        trail->positions[0][i] = actor_bone(actor, watched_bone(i));
        const Vec3 step = vec3_sub(trail->positions[0][i], trail->positions[1][i]);
        trail->step = maximum(trail->step, vec3_length(step));
        trail->acceleration =
            maximum(trail->acceleration,
                    vec3_distance(step, vec3_sub(trail->positions[1][i], trail->positions[2][i])));
    }
}

Comparison twins_compare(Twins *twins, Moment moment)
{
    Actor *actors[] = {&twins->twin, &twins->heir};
    amble_ode_ragdoll *physics[] = {amble_ode_ragdoll_create(NULL), amble_ode_ragdoll_create(NULL)};
    const TestBox ledge = block(1.25f, 3);
    begin(actors[0], &twins->world, &ledge, moment == MANTLING, (TestWorldOptions){0});
    amble_character_set_detail(actors[0]->character, twins->detail);
    come_to(actors[0], physics[0], moment);
    Trail trails[2] = {0};
    for (int i = 0; i < 2; i++) {
        tick(actors[0], physics[0]);
        follow(&trails[0], actors[0]);
    }
    trails[0].step = trails[0].acceleration = 0;
    trails[1] = trails[0];
    twins_reload(twins);
    Comparison result = {0};
    for (int ticks = 0; ticks < COMPARED_TICKS; ticks++) {
        for (int i = 0; i < 2; i++) {
            tick(actors[i], physics[i]);
            follow(&trails[i], actors[i]);
        }
        for (int i = 0; i < WATCHED_BONES; i++)
            result.widest_gap = maximum(result.widest_gap,
                                        vec3_distance(trails[0].positions[0][i], trails[1].positions[0][i]));
        result.first_gap = ticks == 0 ? result.widest_gap : result.first_gap;
    }
    for (int i = 0; i < 2; i++)
        amble_ode_ragdoll_destroy(physics[i]);
    return (Comparison){result.first_gap, result.widest_gap,      trails[1].step,
                        trails[0].step,   trails[1].acceleration, trails[0].acceleration};
}
