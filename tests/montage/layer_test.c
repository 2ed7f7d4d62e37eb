// Montages in layers: bone masks, additive clips, sections, endings and sockets.
#include "actions/action_helpers.h"
#include "base/memory.h"
#include "core/support/text.h"
#include "montage/montage_edit.h"

#include <amble/overlay.h>
#include <string.h>

static Actor actor;
static Actor twin; ///< It does the same, but for the one thing that is being tested.
static Arena arena;

static void open_actors(void)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    actor_open(&twin, NULL, AMBLE_CONTROLLER_DISTANCE);
}

static void close_actors(void)
{
    actor_close(&actor);
    actor_close(&twin);
    arena_free(&arena);
}

TestSuite(layer, .init = open_actors, .fini = close_actors);

#define HOLD(seconds) actor_hold_for_events(&arena, &actor, seconds)

static void hold_both(float seconds)
{
    actor_hold(&actor, seconds);
    actor_hold(&twin, seconds);
}

static float gap(Bone bone)
{
    return vec3_distance(actor_bone(&actor, bone), actor_bone(&twin, bone));
}

static amble_montage_state read_slot(uint32_t slot)
{
    amble_montage_state state = {.size = sizeof state};
    CHECK(amble_montage_read(actor.archetype, actor.character, slot, &state));
    return state;
}

/// A bone's transform in a frame of a clip, straight from the keys.
static Transform bone_in_clip(const char *name, float time, Bone bone)
{
    const RigBinding *rig = &actor.archetype->rig;
    Pose *pose = arena_allocate(&arena, 1, pose_size(actor.pack->skeleton.joint_count));
    Transform *locals = ARENA_ARRAY(&arena, Transform, actor.pack->skeleton.joint_count);
    pose_sample(rig, &actor.pack->clips[amble_pack_find_clip(actor.pack, name)], time, pose);
    for (int joint = 0; joint < actor.pack->skeleton.joint_count; joint++)
        locals[joint] = pose_get(pose, joint);
    return skeleton_joint_model(&actor.pack->skeleton, locals, actor.pack->skeleton.bones[bone]);
}

static float angle_between(Quat a, Quat b)
{
    return vec3_length(quat_to_vector(quat_mul(a, quat_inverse(b))));
}

Test(layer, a_mask_moves_its_own_joints_and_no_others)
{
    const Bone right_hand = bone_mirror(BONE_HAND);
    actor_play(&actor, "air.flail", (amble_montage){.slot = AMBLE_SLOT_LAYER + 3, .mask = "left_arm"});
    hold_both(0.5f);
    CHECK(gap(BONE_HAND) > 0.2f && gap(right_hand) < 1e-3f && gap(BONE_HEAD) < 1e-3f &&
          gap(BONE_FOOT) < 1e-3f);
    actor_play(&actor, "air.flail", (amble_montage){.slot = AMBLE_SLOT_LAYER, .mask = "right_arm"});
    hold_both(0.5f);
    CHECK(gap(BONE_HAND) > 0.2f && gap(right_hand) > 0.2f && gap(BONE_HEAD) < 1e-3f);

    // Another mask in the same slot lets go of the first one's joints, without a jump.
    actor_play(&actor, "air.flail",
               (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = 0.5f, .mask = "head"});
    CHECK(actor_hold_watching(&actor, 0.6f) < 8);
    actor_hold(&twin, 0.6f);
    CHECK(gap(right_hand) < 1e-3f);
}

Test(layer, a_flinch_adds_its_own_turn_to_a_swing_which_plays_on)
{
    actor_play(&actor, "sword.swipe", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY});
    actor_play(&twin, "sword.swipe", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY});
    hold_both(0.1f);
    actor_play(&actor, "flinch.front",
               (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = -1, .blend_out = -1});
    hold_both(0.15f);
    const Quat flinch = quat_mul(bone_in_clip("flinch.front", 0.15f, BONE_HEAD).rotation,
                                 quat_inverse(bone_in_clip("flinch.front", 0, BONE_HEAD).rotation));
    CHECK(angle_between(flinch, QUAT_IDENTITY) > 5 * DEGREES);
    CHECK_NEAR(
        angle_between(actor_rotation(&actor, BONE_HEAD), quat_mul(flinch, actor_rotation(&twin, BONE_HEAD))),
        0, 0.5 * DEGREES);
    CHECK(gap(BONE_FOOT) < 0.01f);
    const char *heard = HOLD(2);
    CHECK(strstr(heard, "hit/end") && !strstr(heard, "interrupted"));
    actor_hold(&twin, 2);
    CHECK(gap(BONE_HEAD) < 1e-3f);
}

Test(layer, a_flinch_shakes_an_aimed_rifle_which_stays_in_both_hands_and_comes_back)
{
    actor_take(&actor, "rifle");
    actor.input.facing = AMBLE_FACING_AIM;
    actor_hold(&actor, 2);
    const float grip =
        vec3_distance(actor_bone(&actor, BONE_HAND), actor_bone(&actor, bone_mirror(BONE_HAND)));
    actor_play(&actor, "flinch.front", (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = -1});
    float widest = 0;
    float off = 0;
    for (int tick = 0; tick < 60; tick++) {
        actor_tick(&actor);
        const Locomotion *locomotion = &actor.character->cosmetic.locomotion;
        off = vec3_distance(quat_rotate(locomotion->socket.rotation, VEC3_FORWARD), VEC3_FORWARD);
        widest = maximum(widest, off);
        CHECK(locomotion->held.aiming == 1);
        CHECK_NEAR(vec3_distance(actor_bone(&actor, BONE_HAND), actor_bone(&actor, bone_mirror(BONE_HAND))),
                   grip, 0.01);
    }
    CHECK(widest > 3 * DEGREES && off < 0.2f * DEGREES);
}

Test(layer, flinches_in_quick_succession_never_jump)
{
    const char *const clips[] = {"flinch.front", "flinch.left", "flinch.back"};
    actor_play(&twin, clips[0], (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = -1});
    const float alone = actor_hold_watching(&twin, 0.5f);
    for (int i = 0; i < 20; i++) {
        actor_play(&actor, clips[i % 3], (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = 0.15f});
        CHECK(actor_hold_watching(&actor, 0.05f + 0.02f * (float)(i % 4)) < 2 * alone);
    }
}

Test(layer, a_corpse_stays_down_whatever_the_player_presses_until_it_is_stopped)
{
    actor_play(&actor, "death", (amble_montage){.root_motion = 1, .ending = AMBLE_ENDING_HOLD});
    CHECK_TEXT(HOLD(5), "impact finished");
    const Vec3 head = actor_bone(&actor, BONE_HEAD);
    actor_push(&actor, 1, 0);
    for (int i = 0; i < 4; i++) {
        press(&actor, i % 2 ? AMBLE_BUTTON_JUMP : AMBLE_BUTTON_ROLL);
        CHECK_TEXT(HOLD(1), "");
        CHECK_VEC3(actor_bone(&actor, BONE_HEAD), head, 0.005);
    }
    CHECK(head.y < 0.3f && read_slot(0).holding);
    amble_montage_stop(actor.character, AMBLE_SLOT_FULL_BODY, 0.5f);
    CHECK_TEXT(HOLD(1), "");
    CHECK(actor_bone(&actor, BONE_HEAD).y > 1.3f && actor.motion.velocity[0] > 1);
}

Test(layer, a_death_ends_a_roll_a_climb_and_a_get_up_but_a_flinch_does_not)
{
    const TestBox wall = block(1.6f, 3);
    const uint32_t modes[] = {AMBLE_MODE_ROLL, AMBLE_MODE_TRAVERSE, AMBLE_MODE_GETUP};
    const uint32_t buttons[] = {AMBLE_BUTTON_ROLL, AMBLE_BUTTON_JUMP, AMBLE_BUTTON_RAGDOLL};
    static TestWorld world;
    for (int i = 0; i < 6; i++) {
        const int kind = i / 2;
        begin(&actor, &world, &wall, kind == 1, (TestWorldOptions){.start = {0, 0, 1.4f}});
        actor_hold(&actor, 0.2f);
        actor.input.buttons = buttons[kind];
        actor_hold(&actor, kind == 2 ? 2 : 0.1f);
        const amble_montage shrug = {.size = sizeof shrug, .slot = AMBLE_SLOT_LAYER};
        CHECK(kind != 2 || !amble_montage_play(actor.archetype, actor.character, &shrug, NULL));
        actor.input.buttons = 0;
        actor_hold(&actor, 0.2f);
        actor_play(&actor, "flinch.back", (amble_montage){0});
        actor_hold(&actor, 0.1f);
        CHECK(actor.motion.mode == modes[kind]);

        actor_push(&actor, 0, kind == 1);
        actor_play(&actor, "death",
                   (amble_montage){.root_motion = (uint32_t)i % 2, .ending = AMBLE_ENDING_HOLD});
        for (int tick = 0; tick < 300; tick++) {
            actor_tick(&actor);
            CHECK(actor.motion.mode <= AMBLE_MODE_AIR);
        }
        CHECK(read_slot(0).holding && actor_bone(&actor, BONE_HEAD).y < actor.motion.position[1] + 0.4);
    }
}

Test(layer, a_cut_goes_on_to_its_recovery_unless_the_next_cut_is_queued)
{
    actor_play(&actor, "sword.combo", (amble_montage){.root_motion = 1, .section = "first"});
    const char *seen = "";
    const char *last = "";
    amble_montage_state state = {.size = sizeof state};
    for (; amble_montage_read(actor.archetype, actor.character, 0, &state); actor_tick(&actor)) {
        if (strcmp(state.section, last) != 0)
            seen = arena_format(&arena, "%s %s", seen, last = state.section);
        if (strcmp(state.section, "first") == 0)
            CHECK(amble_montage_queue(actor.archetype, actor.character, 0, NULL, "second", 0, NULL));
    }
    CHECK_TEXT(seen, " first second second.recover");
}

Test(layer, a_section_loops_until_another_is_queued_and_its_jump_is_blended)
{
    const int clip = amble_pack_find_clip(actor.pack, "crouch.enter");
    edit_add_sections(&arena, actor.pack, clip, (Labelled[]){{"dip", 0, 0.5f, 1}, {"rest", 0.5f, 1.2f, -1}},
                      2);
    edit_set_events(&arena, actor.pack, clip, (Labelled[]){{"down", .from = 0.3f}, {"still", .from = 1}}, 2);
    actor_play(&actor, "crouch.enter", (amble_montage){.section = "dip", .ending = AMBLE_ENDING_LOOP});
    CHECK_TEXT(HOLD(1.2f), "down down");
    CHECK(actor_hold_watching(&actor, 1) < 8);
    CHECK(amble_montage_queue(actor.archetype, actor.character, 0, NULL, "rest", AMBLE_ENDING_HOLD, NULL));
    CHECK_TEXT(HOLD(3), "down still finished");
    CHECK(
        amble_montage_queue(actor.archetype, actor.character, 0, NULL, "dip", AMBLE_ENDING_BLEND_OUT, NULL));
    CHECK_TEXT(HOLD(3), "down still finished");
    CHECK(actor.character->gameplay.montages.busy_slots == 0);
}

Test(layer, a_pause_keeps_the_pose_and_the_weight_even_in_the_blend_out)
{
    const int clip = actor_play(&actor, "crouch.enter", (amble_montage){0});
    actor_hold(&actor, 1.1f);
    const float weight = actor_weight(&actor, clip);
    CHECK(amble_montage_set_rate(actor.character, 0, 0, NULL));
    CHECK_TEXT(HOLD(1), "");
    CHECK_NEAR(weight, 0.5, 0.01);
    CHECK(actor_weight(&actor, clip) == weight);
    CHECK(amble_montage_set_rate(actor.character, 0, 1, NULL));
    CHECK_TEXT(HOLD(0.15f), "finished");
}

Test(layer, mistakes_are_named_and_change_nothing)
{
    amble_error error = {{0}};
    const uint32_t combo = (uint32_t)amble_pack_find_clip(actor.pack, "sword.combo");
    const uint32_t flinch = (uint32_t)amble_pack_find_clip(actor.pack, "flinch.left");
    const struct {
        amble_montage montage;
        const char *message;
    } cases[] = {
        {{.clip = combo, .section = "secnod"}, "did you mean \"second\""},
        {{.clip = flinch, .section = "first"}, "has no \"sections\""},
        {{.clip = combo, .mask = "upper body"}, "did you mean \"upper_body\""},
        {{.clip = combo, .ending = 4}, ".ending is 4"},
        {{.clip = flinch, .root_motion = 1}, "not additive"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        amble_montage montage = cases[i].montage;
        montage.size = sizeof montage;
        CHECK(!amble_montage_play(actor.archetype, actor.character, &montage, &error));
        CHECK_CONTAINS(error.message, cases[i].message);
    }
    CHECK(!amble_montage_seek(actor.archetype, actor.character, 1, NULL, 0, &error));
    CHECK_CONTAINS(error.message, "no montage plays in slot 1");
    CHECK(memcmp(actor.character, twin.character, amble_character_size(actor.archetype)) == 0);
    actor_play(&actor, "sword.combo", (amble_montage){0});
    actor_play(&twin, "sword.combo", (amble_montage){0});
    CHECK(!amble_montage_seek(actor.archetype, actor.character, 0, NULL, NAN, &error));
    CHECK(!amble_montage_set_rate(actor.character, 0, -1, &error));
    CHECK(!amble_montage_queue(actor.archetype, actor.character, 0, NULL, "fourth", 0, &error));
    CHECK(memcmp(actor.character, twin.character, amble_character_size(actor.archetype)) == 0);
}

/// The furthest that the sword's tip is from where it is drawn, in a montage's `hit` windows.
static float socket_error(uint32_t controller, const char *clip, amble_montage montage, amble_input input)
{
    close_actors();
    actor_open(&actor, NULL, controller);
    actor_open(&twin, NULL, controller);
    amble_socket tip = {.size = sizeof tip};
    CHECK(amble_pack_socket(actor.pack, (uint32_t)amble_pack_find_socket(actor.pack, "sword.tip"), &tip));
    amble_character_set_detail(twin.character, AMBLE_DETAIL_NONE);
    input.size = sizeof input;
    actor.input = twin.input = input;
    actor_take(&actor, "sword");
    actor_take(&twin, "sword");
    hold_both(2);
    for (Actor *each = &actor; each; each = each == &actor ? &twin : NULL) {
        actor_play(each, clip, montage);
        actor_play(each, "flinch.left", (amble_montage){.slot = AMBLE_SLOT_LAYER, .rate = 0.5f});
    }
    float furthest = NAN;
    while (amble_montage_read(actor.archetype, actor.character, montage.slot, NULL)) {
        hold_both(actor.context.dt);
        CHECK_VEC3(actor_socket(&twin, &tip), actor_socket(&actor, &tip), 0);
        const Root capsule = {vec3_of_position(actor.motion.position), actor.motion.yaw};
        const Vec3 drawn =
            transform_point(root_transform(capsule),
                            matrix_point(&actor.models[tip.joint], vec3_load(tip.offset.translation)));
        if (amble_montage_in_window(actor.archetype, actor.character, montage.slot, "hit"))
            furthest = fmaxf(furthest, vec3_distance(drawn, actor_socket(&twin, &tip)));
    }
    return furthest;
}

Test(layer, a_server_with_no_bones_has_the_blades_tip_where_a_client_draws_it)
{
    const amble_montage upper = {.slot = AMBLE_SLOT_UPPER_BODY};
    for (uint32_t i = 0; i < CONTROLLER_COUNT; i++) {
        CHECK_NEAR(socket_error(i, "sword.combo", (amble_montage){.root_motion = 1}, (amble_input){0}), 0,
                   0.03);
        CHECK_NEAR(socket_error(i, "sword.swipe", upper, (amble_input){.move = {0.6f, 0.8f}}), 0, 0.13);
        for (uint32_t facing = AMBLE_FACING_VIEW; facing <= AMBLE_FACING_AIM; facing++)
            CHECK_NEAR(
                socket_error(i, "sword.swipe", upper, (amble_input){.view_pitch = 0.5f, .facing = facing}), 0,
                0.05);
    }
    amble_error error = {{0}};
    amble_socket_pose pose = {.size = sizeof pose};
    CHECK(!amble_character_socket(&actor.context, actor.character,
                                  &(amble_socket){sizeof(amble_socket), .joint = 9999}, &pose, &error));
    CHECK_CONTAINS(error.message, "amble_socket.joint is 9999");
}

Test(layer, a_cut_can_be_queued_in_any_tick_in_which_its_cancel_window_is_polled)
{
    for (int ticks_in_window = 1;; ticks_in_window++) {
        actor_play(&actor, "sword.combo", (amble_montage){.root_motion = 1, .section = "first"});
        int seen = 0;
        for (int tick = 0; tick < 60 && seen < ticks_in_window; tick++) {
            actor_tick(&actor);
            seen += amble_montage_in_window(actor.archetype, actor.character, 0, "cancel");
        }
        const bool is_queued =
            amble_montage_queue(actor.archetype, actor.character, 0, "first", "second", 0, NULL);
        CHECK(is_queued == (seen == ticks_in_window));
        if (!is_queued) {
            CHECK(seen > 5);
            return;
        }
        while (strcmp(read_slot(0).section, "first") == 0)
            actor_tick(&actor);
        CHECK_TEXT(read_slot(0).section, "second");
    }
}

Test(layer, a_hold_that_is_queued_keeps_the_corpse_down_too)
{
    actor_play(&actor, "death", (amble_montage){0});
    CHECK(amble_montage_queue(actor.archetype, actor.character, 0, NULL, NULL, AMBLE_ENDING_HOLD, NULL));
    actor_hold(&actor, 3);
    press(&actor, AMBLE_BUTTON_JUMP | AMBLE_BUTTON_ROLL);
    CHECK(actor.motion.mode == AMBLE_MODE_GROUND && read_slot(0).holding);
}

Test(layer, a_corpse_that_goes_limp_stays_down)
{
    actor_play(&actor, "death", (amble_montage){.root_motion = 1, .ending = AMBLE_ENDING_HOLD});
    actor_hold(&actor, 3);
    actor.input.buttons = AMBLE_BUTTON_RAGDOLL;
    for (int tick = 0; tick < 120; tick++) {
        actor_tick(&actor);
        CHECK(actor_bone(&actor, BONE_HEAD).y < 0.35f && actor.motion.mode == AMBLE_MODE_RAGDOLL);
    }
}

Test(layer, root_motion_does_not_steer_a_fall)
{
    amble_character_teleport(actor.character, &(amble_placement){{0, 40, 0}, 0});
    actor_hold(&actor, 0.1f);
    actor_play(&actor, "death", (amble_montage){.root_motion = 1});
    actor_hold(&actor, 2);
    CHECK_VEC3(vec3_flat(vec3_of_position(actor.motion.position)), VEC3_ZERO, 0);
}
