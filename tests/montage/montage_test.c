// The host's clips, and changing controller.
#include "character/actor.h"
#include "pack/pack_edit.h"

static Actor actor;
static Arena arena;

static void open_actor(void)
{
    amble_pack *pack = starter_pack_load();
    edit_set_event(&arena, pack, clip_with_role(pack, "stand.break"), "hit", 0.5f, 0.25f);
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor_tick(&actor);
}

static void close_actor(void)
{
    actor_close(&actor);
    arena_free(&arena);
}

TestSuite(montage, .init = open_actor, .fini = close_actor);

static int play(const char *role, amble_montage montage)
{
    montage.size = sizeof montage;
    montage.clip = (uint32_t)clip_with_role(actor.pack, role);
    CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
    return (int)montage.clip;
}

static float chest_yaw(void)
{
    const Vec3 across =
        vec3_sub(actor_bone(&actor, BONE_UPPER_ARM), actor_bone(&actor, bone_mirror(BONE_UPPER_ARM)));
    return vec3_yaw(vec3_cross(across, VEC3_UP));
}

Test(montage, fades_in_and_is_gone_as_its_clip_ends)
{
    const int clip = play("stand.break", (amble_montage){.rate = 2, .blend_in = 0.5f, .blend_out = 0.3f});
    actor_hold(&actor, 0.25f);
    amble_montage_state state = {.size = sizeof state};
    CHECK(amble_montage_read(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, &state));
    CHECK_NEAR(state.time, 0.5, 1e-4);
    CHECK_NEAR(state.weight, 0.5, 1e-4);
    actor_hold(&actor, clip_duration(&actor.pack->clips[clip]) / 2 - 0.4f);
    CHECK(!amble_montage_read(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, NULL));
    CHECK_NEAR(actor_weight(&actor, clip), 0.5, 0.15);
    actor_hold(&actor, 0.17f);
    CHECK(actor_weight(&actor, clip) == 0);
}

Test(montage, gives_its_event_once_and_its_window_for_its_duration)
{
    play("stand.break", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY});
    int events = 0;
    for (int tick = 1; tick < 60; tick++) {
        actor_tick(&actor);
        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0; amble_character_event(actor.archetype, actor.character, i, &event); i++)
            events += event.kind == AMBLE_EVENT_CLIP;
        const bool inside =
            amble_montage_in_window(actor.archetype, actor.character, AMBLE_SLOT_UPPER_BODY, "hit");
        CHECK(tick == 30 || tick == 45 || inside == (tick > 30 && tick < 45));
        CHECK(!amble_montage_in_window(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, "hit"));
    }
    CHECK(events == 1);
}

Test(montage, the_upper_body_faces_as_its_clip_does_while_the_legs_strafe_on)
{
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_push(&actor, 1, 0);
    play("stand.idle", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY});
    actor_hold(&actor, 2);
    int footsteps = 0;
    for (int tick = 0; tick < 60; tick++) {
        actor_tick(&actor);
        CHECK_NEAR(chest_yaw(), 0, 5 * DEGREES);
        footsteps += actor.character->cosmetic.events.count;
    }
    CHECK(footsteps >= 3);
}

Test(montage, one_after_another_never_jumps)
{
    const char *const roles[] = {"crouch.idle", "stand.break", "air.fall"};
    for (int i = 0; i < 12; i++) {
        play(roles[i % 3], (amble_montage){.blend_in = 0.4f});
        CHECK(actor_hold_watching(&actor, 0.15f) < 6);
    }
    amble_montage_stop(actor.character, AMBLE_SLOT_FULL_BODY, 0.4f);
    CHECK(actor_hold_watching(&actor, 0.5f) < 6);
    CHECK(actor_weight(&actor, clip_with_role(actor.pack, "stand.idle")) == 1);
}

Test(montage, root_motion_takes_the_capsule_along_the_clip)
{
    const int clip = play("run.start.left_90", (amble_montage){.root_motion = 1});
    actor_push(&actor, 0, -1);
    actor_hold(&actor, 1);
    const Root wanted = clip_root_step(actor.pack, &actor.pack->clips[clip], 0, 1);
    CHECK_VEC3(vec3_of_position(actor.motion.position), wanted.position, 0.02);
    CHECK_NEAR(actor.motion.yaw, wanted.yaw, 1e-3);
}

Test(montage, root_motion_lasts_through_the_fade_unless_it_is_stopped)
{
    const int index = play("run.start.left_90", (amble_montage){.root_motion = 1, .blend_out = 0.4f});
    const Clip *clip = &actor.pack->clips[index];
    actor_hold(&actor, clip_duration(clip) - 0.1f);
    CHECK(amble_montage_read(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, NULL));
    const Root wanted = clip_root_step(actor.pack, clip, 0, clip_duration(clip) - 0.1f);
    CHECK_VEC3(vec3_of_position(actor.motion.position), wanted.position, 0.05);
    amble_montage_stop(actor.character, AMBLE_SLOT_FULL_BODY, 0);
    CHECK(!amble_montage_read(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, NULL));
}

Test(montage, bad_values_are_refused_by_name)
{
    const amble_montage bad[] = {{.slot = 9},
                                 {.clip = 1u << 31},
                                 {.rate = NAN},
                                 {.blend_in = INFINITY},
                                 {.slot = AMBLE_SLOT_UPPER_BODY, .root_motion = 1}};
    const char *const names[] = {".slot", ".clip", ".rate", "times", ".root_motion"};
    for (int i = 0; i < 5; i++) {
        amble_error error = {{0}};
        amble_montage montage = bad[i];
        montage.size = sizeof montage;
        CHECK(!amble_montage_play(actor.archetype, actor.character, &montage, &error));
        CHECK_CONTAINS(error.message, names[i]);
    }
    CHECK(!amble_montage_read(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, NULL));
}

Test(montage, a_change_of_controller_keeps_the_stride_and_the_montage)
{
    amble_archetype *archetypes[3];
    for (uint32_t i = 0; i < 3; i++) {
        const amble_archetype_desc desc = {.size = sizeof desc, .controller = i, .pack = actor.pack};
        archetypes[i] = amble_archetype_create(&desc, NULL);
    }
    actor_push(&actor, 0, 1);
    play("stand.idle", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY});
    actor_hold(&actor, 2);
    const float usual = actor_hold_watching(&actor, 1);
    const uint32_t order[] = {0, 2, 1, 2, 0, 1, 0, 2};
    for (int i = 0; i < 8; i++) {
        CHECK(amble_character_switch(actor.context.archetype, archetypes[order[i]], actor.character, NULL));
        actor.context.archetype = archetypes[order[i]];
        const float fastest = actor_hold_watching(&actor, 0.9f);
        cr_assert_lt(fastest, 1.5f * usual, "a limb goes at %g m/s after switch %d", fastest, i);
        CHECK(actor.motion.velocity[2] > 2.9f);
        CHECK(amble_montage_read(archetypes[order[i]], actor.character, AMBLE_SLOT_UPPER_BODY, NULL));
    }
    Actor other;
    actor_open(&other, NULL, AMBLE_CONTROLLER_DISTANCE);
    amble_error error = {{0}};
    CHECK(!amble_character_switch(actor.archetype, other.archetype, actor.character, &error));
    CHECK_CONTAINS(error.message, "same pack");
    actor_close(&other);
    for (int i = 0; i < 3; i++)
        amble_archetype_destroy(archetypes[i]);
}
