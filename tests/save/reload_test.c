// Hot reload, measured against a twin that plays on with the old pack.
#include "character/soak.h"
#include "modules/samples.h"
#include "save/rebaked.h"
#include "save/reload_fixture.h"
#include "support/failing_allocator.h"

#include <amble/montage.h>
#include <amble/network.h>

static Arena arena;
static Twins twins;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(reload, .fini = free_arena);

/// In metres a tick, and a tick squared. A runner's ankle gains 3 cm a tick by itself, and a cut 70.
static const float MOST_ADDED = 0.08f;

static void require_smooth(Moment moment)
{
    const Comparison got = twins_compare(&twins, moment);
    cr_assert(got.step < got.twin_step + MOST_ADDED && got.acceleration < got.twin_acceleration + MOST_ADDED,
              "%s, at LOD %u: steps of %g for %g, and accelerations of %g for %g", MOMENT_NAMES[moment],
              twins.detail, got.step, got.twin_step, got.acceleration, got.twin_acceleration);
}

/// A snapshot's check knows every index that a character holds.
static void require_valid(const amble_archetype *archetype, amble_character *character)
{
    Arena room = {0};
    amble_error error = {""};
    const size_t size = amble_snapshot_size(archetype);
    void *snapshot = arena_allocate(&room, size, 1);
    amble_character_save(archetype, character, snapshot);
    cr_assert(amble_character_restore(archetype, character, snapshot, size, &error), "%s", error.message);
    arena_free(&room);
}

Test(reload, the_measure_sees_the_pop_of_a_cut)
{
    twins_open(&twins, NULL, AMBLE_CONTROLLER_LAYERED, NULL, AMBLE_CONTROLLER_LAYERED);
    twins.cuts = true;
    const Comparison got = twins_compare(&twins, RUNNING);
    CHECK(got.acceleration > got.twin_acceleration + 4 * MOST_ADDED);
    twins_close(&twins);
}

// The heir's ragdoll has an ODE world of its own, which starts with no contacts.
Test(reload, clips_and_overlays_in_another_order_change_nothing)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        twins_open(&twins, NULL, controller, rebaked_reversed(&arena), controller);
        for (Moment moment = 0; moment < FALLING_LIMP; moment++) {
            twins.detail = (moment + controller) % AMBLE_DETAIL_NONE;
            cr_assert_lt(twins_compare(&twins, moment).widest_gap, 1e-4f, "%s", MOMENT_NAMES[moment]);
            CHECK(twins.losses.count == 0);
        }
        twins_close(&twins);
    }
}

Test(reload, a_clip_of_the_same_role_takes_over_in_step)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        twins_open(&twins, NULL, controller, rebaked_renamed(&arena), controller);
        for (Moment moment = WALKING; moment <= JUMPING; moment++)
            cr_assert_lt(twins_compare(&twins, moment).widest_gap, 2e-3f, "%s", MOMENT_NAMES[moment]);
        twins_close(&twins);
    }
}

Test(reload, edited_clips_and_overlays_are_blended_in)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        twins_open(&twins, NULL, controller, rebaked_edited(), controller);
        for (Moment moment = WALKING; moment < FALLING_LIMP; moment++) {
            require_smooth(moment);
            CHECK(twins.losses.count == 0);
        }
        for (twins.detail = 0; twins.detail < AMBLE_DETAIL_NONE; twins.detail++) {
            const Comparison got = twins_compare(&twins, STRAFING);
            CHECK(got.first_gap < 0.02f && got.widest_gap > 0.25f); // The arms have a long way to go.
        }
        twins_close(&twins);
    }
}

Test(reload, what_has_lost_its_clip_ends_smoothly_and_is_listed)
{
    static const struct {
        Moment moment;
        uint32_t kind;
        const char *name;
    } CASES[] = {{STRAFING, AMBLE_LOST_OVERLAY, "rifle"},
                 {ATTACKING, AMBLE_LOST_CLIP, "sword.combo"},
                 {ROLLING, AMBLE_LOST_CLIP, "roll"}};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        twins_open(&twins, NULL, controller, rebaked_stripped(&arena), controller);
        require_smooth(STOPPING);
        for (int i = 0; i < COUNT_OF(CASES); i++) {
            require_smooth(CASES[i].moment);
            CHECK(twins.losses.count > 0 && twins.losses.list[0].kind == CASES[i].kind);
            CHECK_CONTAINS(twins.losses.list[0].name, CASES[i].name);
            CHECK(twins.heir.motion.mode == AMBLE_MODE_GROUND);
        }
        twins_close(&twins);
    }
}

Test(reload, the_body_follows_a_capsule_that_a_lost_mantle_has_put_on_the_ledge)
{
    twins_open(&twins, NULL, AMBLE_CONTROLLER_LAYERED, rebaked_stripped(&arena), AMBLE_CONTROLLER_LAYERED);
    CHECK(twins_compare(&twins, MANTLING).first_gap < MOST_ADDED);
    CHECK_NEAR(twins.heir.motion.position[1], 1.25, 0.01);
    actor_push(&twins.heir, 0, 0);
    actor_hold(&twins.heir, 1.5f);
    CHECK_NEAR(actor_bone(&twins.heir, BONE_HIPS).y, 1.25f + twins.heir.archetype->rig.metrics.hips_height,
               0.05);
    twins_close(&twins);
}

static float leg_length(const Actor *actor)
{
    const Vec3 knee = actor_bone(actor, BONE_LOWER_LEG);
    return vec3_distance(actor_bone(actor, BONE_UPPER_LEG), knee) +
           vec3_distance(knee, actor_bone(actor, BONE_FOOT));
}

Test(reload, a_skeleton_may_change_its_joints_axes_and_proportions)
{
    twins_open(&twins, NULL, AMBLE_CONTROLLER_DISTANCE, rebaked_with_another_skeleton(&arena),
               AMBLE_CONTROLLER_DISTANCE);
    CHECK(twins.heir.pack->skeleton.joint_count == twins.twin.pack->skeleton.joint_count + 2);
    for (Moment moment = 0; moment < MOMENT_COUNT; moment++) {
        require_smooth(moment);
        require_valid(twins.heir.archetype, twins.heir.character);
    }
    twins.detail = AMBLE_DETAIL_FAR;
    require_smooth(WALKING);
    twins.detail = AMBLE_DETAIL_FULL;
    CHECK(twins_compare(&twins, STANDING).acceleration < 0.005f);
    CHECK_NEAR(leg_length(&twins.heir) / leg_length(&twins.twin), 1.17, 0.005);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        CHECK_VEC3(vec3_flat(actor_bone(&twins.heir, bone_on(side, BONE_TOES))),
                   vec3_flat(actor_bone(&twins.twin, bone_on(side, BONE_TOES))), 0.005);
    twins_close(&twins);
}

Test(reload, another_controller_keeps_in_step)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        twins_open(&twins, NULL, controller, NULL, (controller + 1) % CONTROLLER_COUNT);
        for (Moment moment = WALKING; moment <= RUNNING; moment++) {
            const Comparison got = twins_compare(&twins, moment);
            CHECK(got.first_gap < 0.03f && got.widest_gap < 0.2f); // Half a stride out would be 0.7 m.
        }
        require_smooth(JUMPING);
        CHECK(twins_compare(&twins, ROLLING).widest_gap < 0.01f);
        twins_close(&twins);
    }
}

Test(reload, a_montage_gives_each_notify_once_though_it_is_reloaded_in_every_tick)
{
    twins_open(&twins, NULL, AMBLE_CONTROLLER_LAYERED, rebaked_edited(), AMBLE_CONTROLLER_LAYERED);
    const char *heard[2] = {"", ""};
    for (int reloads = 0; reloads < 2; reloads++) {
        Actor *actor = &twins.twin;
        const amble_montage attack = {
            sizeof attack, .clip = (uint32_t)amble_pack_find_clip(actor->pack, "punch"), .rate = 2};
        CHECK(amble_montage_play(actor->archetype, actor->character, &attack, NULL));
        for (int tick = 0; tick < 40; tick++) {
            actor_tick(actor);
            amble_event event = {.size = sizeof event};
            for (uint32_t i = 0; amble_character_event(actor->archetype, actor->character, i, &event); i++)
                if (event.kind != AMBLE_EVENT_FOOTSTEP)
                    heard[reloads] = arena_format(&arena, "%s %u:%s", heard[reloads], event.kind, event.name);
            if (!reloads)
                continue;
            twins_reload(&twins);
            const Actor old = twins.twin;
            twins.twin = twins.heir;
            twins.heir = old;
        }
    }
    CHECK(strlen(heard[0]) > 10);
    CHECK_TEXT(heard[1], heard[0]);
    twins_close(&twins);
}

Test(reload, a_games_module_keeps_its_cosmetic_state_unless_its_version_changes)
{
    amble_module later = NOD;
    later.version++;
    const amble_module *const lists[3][2] = {{&NOD, &DASH}, {&DASH, &NOD}, {&DASH, &later}};
    Actor actors[3];
    float phases[3];
    for (int i = 0; i < 3; i++) {
        Actor *actor = &actors[i];
        actor_open_with(actor, NULL, AMBLE_CONTROLLER_LAYERED, lists[i], 2);
        if (i == 0) {
            actor_hold(actor, 0.5f);
        } else {
            amble_character_destroy(actor->archetype, actor->character);
            actor->character = amble_character_reload(actors[0].archetype, actor->archetype,
                                                      actors[0].character, NULL, NULL);
        }
        amble_module_data data = {.size = sizeof data};
        CHECK(amble_character_module(actor->archetype, actor->character, "nod", &data));
        phases[i] = *(const float *)data.cosmetic;
    }
    CHECK(phases[0] > 0.4f && phases[1] == phases[0] && phases[2] == 0);
    actor_tick(&actors[0]);
    actor_tick(&actors[2]);
    CHECK(fabsf(quat_dot(actor_rotation(&actors[0], BONE_HEAD), actor_rotation(&actors[2], BONE_HEAD))) >
          0.9999f);
    for (int i = 0; i < 3; i++)
        actor_close(&actors[i]);
}

Test(reload, a_failed_allocation_leaks_nothing)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_hold(&actor, 0.1f);
    FailingAllocator counts = {.failing_call = -1};
    const amble_allocator allocator = failing_allocator(&counts);
    amble_archetype *to =
        amble_archetype_create(&(amble_archetype_desc){sizeof(amble_archetype_desc), AMBLE_CONTROLLER_LAYERED,
                                                       actor.pack, .allocator = &allocator},
                               NULL);
    const int held = counts.outstanding;
    amble_character *heir = NULL;
    for (int call = 0; !heir; call++) {
        amble_error error = {""};
        counts = (FailingAllocator){0, call, held};
        heir = amble_character_reload(actor.archetype, to, actor.character, NULL, &error);
        CHECK(heir ? call > 3 && counts.outstanding == held + 1
                   : counts.outstanding == held && error.message[0]);
    }
    amble_character_destroy(to, heir);
    amble_archetype_destroy(to);
    actor_close(&actor);
}

/// One heir keeps the pack, and must stay the actor's equal to the bit. The other goes to a pack that lacks
/// much, and must be sound there.
Test(reload, soak)
{
    Actor other;
    actor_open(&other, rebaked_stripped(&arena), AMBLE_CONTROLLER_DISTANCE);
    for (int seed = 0; seed < soak_seed_count(3); seed++) {
        static Soak soak;
        static Matrix models[MAX_JOINTS];
        soak_open(&soak, seed);
        Actor *actor = &soak.actor;
        other.context.collision = actor->context.collision;
        amble_character *heir = NULL;
        for (int tick = 0; tick < 300; tick++) {
            const amble_archetype *archetype = actor->context.archetype;
            if (tick % 20 == 0) {
                amble_character_set_detail(actor->character, soak_pick(&soak, 3) ? 0 : soak_pick(&soak, 4));
                amble_character_destroy(archetype, heir);
                amble_character_destroy(other.archetype, other.character);
                heir = amble_character_reload(archetype, archetype, actor->character, NULL, NULL);
                other.character =
                    amble_character_reload(archetype, other.archetype, actor->character, NULL, NULL);
                SOAK_REQUIRE(&soak, heir && other.character, "the reload failed");
                require_valid(archetype, heir);
                require_valid(other.archetype, other.character);
                actor_hold(&other, 0.05f);
            }
            const SoakStep step = soak_random_step(&soak);
            memcpy(models, actor->models, sizeof models);
            soak_apply(&soak, &step, heir, models);
            soak_advance(&soak, &step);
            SOAK_REQUIRE(&soak,
                         amble_gameplay_hash(step.archetype, heir) ==
                             amble_gameplay_hash(step.archetype, actor->character),
                         "the gameplay state differs");
            SOAK_REQUIRE(&soak, same_bits(models, actor->models, sizeof models), "the pose differs");
        }
        amble_character_destroy(actor->archetype, heir);
        soak_close(&soak);
    }
    actor_close(&other);
}
