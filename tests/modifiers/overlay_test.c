// Tests of overlays and held objects.
#include "base/memory.h"
#include "character/actor.h"
#include "core/support/geometry.h"
#include "modifiers/overlay/overlay.h"

#include <amble/montage.h>

#include <string.h>

static Actor actor;

static void open_with(uint32_t controller, const char *name)
{
    actor_open(&actor, NULL, controller);
    actor_take(&actor, name);
}

/// All zeros if the hands are empty.
static amble_held held(void)
{
    amble_held found = {.size = sizeof found};
    amble_character_held(actor.character, &found);
    return found;
}

/// In the world, from the hand's matrix and the pack's socket, as a host would parent an object.
static Matrix object_matrix(void)
{
    amble_overlay overlay = {.size = sizeof overlay};
    CHECK(amble_pack_overlay(actor.pack, actor.input.overlay, &overlay) && overlay.joint >= 0);
    Transform socket;
    memcpy(&socket, &overlay.socket, sizeof socket);
    const Root root = {vec3_of_position(actor.motion.position), actor.motion.yaw};
    const Matrix placement = matrix_from_transform(root_transform(root));
    const Matrix hand = matrix_mul(&placement, &actor.models[overlay.joint]);
    const Matrix local = matrix_from_transform(socket);
    return matrix_mul(&hand, &local);
}

static Vec3 on_object(Bone bone)
{
    const Matrix object = object_matrix();
    const Matrix inverse = matrix_inverse(&object);
    return matrix_point(&inverse, actor_bone(&actor, bone));
}

static float degrees_off_view(void)
{
    const Matrix object = object_matrix();
    const float pitch = actor.input.view_pitch;
    const Vec3 view = vec3_turn(vec3(0, sine(pitch), cosine(pitch)), actor.input.view_yaw);
    return arc_cosine(vec3_dot(vec3_direction(matrix_column(&object, 2), VEC3_UP), view)) / DEGREES;
}

static float weight_of(Bone bone)
{
    return amble_character_overlay_weight(actor.archetype, actor.character,
                                          (uint32_t)actor.pack->skeleton.bones[bone]);
}

static WeaponStance present_hold(void)
{
    const Overlay *overlay = actor_module(&actor, "overlay").cosmetic;
    return overlay->blends[overlay->chosen].stance;
}

Test(overlay, the_starter_pack_has_the_fourteen)
{
    static const char *const NAMES[] = {
        "default",           "masculine", "feminine", "injured",    "hands_tied", "rifle",  "pistol",
        "pistol_two_handed", "bow",       "torch",    "binoculars", "box",        "barrel", "sword"};
    amble_pack *pack = starter_pack_load();
    amble_overlay overlay = {.size = sizeof overlay};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        CHECK(amble_pack_overlay(pack, (uint32_t)i, &overlay) &&
              amble_pack_find_overlay(pack, NAMES[i]) == i);
        CHECK_TEXT(overlay.name, NAMES[i]);
        CHECK((overlay.joint >= 0) == (i >= 4));
    }
    CHECK(!amble_pack_overlay(pack, COUNT_OF(NAMES), &overlay) &&
          amble_pack_find_overlay(pack, "spear") == -1);
    amble_pack_destroy(pack);
}

/// Eight directions at a walk, a run and a crouch, while the view sweeps.
static void strafe_and_check(const char *name, Bone second_hand)
{
    actor_take(&actor, name);
    actor.input.facing = AMBLE_FACING_AIM;
    actor_hold(&actor, 1);
    const Vec3 grip = on_object(second_hand);
    for (int tick = 0; tick < 8 * 40; tick++) {
        const int leg = tick / 40;
        const Vec3 stick = vec3_from_yaw((float)leg * 3 * PI / 4);
        actor_push(&actor, stick.x, stick.z);
        actor.input.gait = leg % 2 ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN;
        actor.input.buttons = leg == 5 || leg == 6 ? AMBLE_BUTTON_CROUCH : 0;
        actor.input.view_yaw = 1.5f * sine(2 * PI * (float)tick / 320);
        actor.input.view_pitch = sine(2 * PI * (float)tick / 160);
        actor_tick(&actor);
        CHECK_NEAR(degrees_off_view(), 0, 2);
        CHECK_VEC3(on_object(second_hand), grip, 0.01);
    }
}

Test(overlay, an_aimed_weapon_points_along_the_view_and_keeps_its_grip_on_every_controller)
{
    for (uint32_t controller = 0; controller < 3; controller++) {
        actor_open(&actor, NULL, controller);
        strafe_and_check("rifle", bone_on(SIDE_LEFT, BONE_HAND));
        strafe_and_check("pistol_two_handed", bone_on(SIDE_LEFT, BONE_HAND));
        strafe_and_check("bow", bone_on(SIDE_RIGHT, BONE_HAND));
        actor_close(&actor);
    }
}

Test(overlay, the_second_hand_stays_under_the_barrel_through_every_hold)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "rifle");
    actor_push(&actor, 0, 1);
    for (int tick = 0; tick < 400; tick++) {
        actor.input.facing = tick > 30 && tick < 90 ? AMBLE_FACING_AIM : AMBLE_FACING_MOVEMENT;
        actor.input.buttons = tick == 350 ? AMBLE_BUTTON_JUMP : 0;
        actor_tick(&actor);
        const Vec3 palm = vec3_lerp(on_object(BONE_HAND), on_object(BONE_MIDDLE), 0.8f);
        CHECK_VEC3(palm, vec3(0.018f, 0.048f, 0.29f), 0.01);
    }
    const Matrix object = object_matrix();
    const Vec3 reported = vec3_turn(vec3_load(held().model.translation), actor.motion.yaw);
    CHECK_VEC3(vec3_add(reported, vec3_of_position(actor.motion.position)), matrix_column(&object, 3), 1e-4);
    actor_close(&actor);
}

Test(overlay, a_weapon_rises_by_way_of_ready_and_relaxes_after_a_wait_or_at_a_sprint)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "rifle");
    actor_tick(&actor);
    CHECK(present_hold() == WEAPON_RELAXED && held().presence == 1 && held().aiming == 0);
    actor.input.facing = AMBLE_FACING_AIM;
    actor_tick(&actor);
    CHECK(present_hold() == WEAPON_READY);
    actor_hold(&actor, 0.4f);
    CHECK(held().aiming == 1);
    actor.input.facing = AMBLE_FACING_MOVEMENT;
    actor_hold(&actor, 2.9f);
    CHECK(present_hold() == WEAPON_READY && held().aiming == 0);
    actor_hold(&actor, 0.2f);
    CHECK(present_hold() == WEAPON_RELAXED);

    actor.input.facing = AMBLE_FACING_AIM;
    actor_hold(&actor, 0.5f);
    actor.input.facing = AMBLE_FACING_MOVEMENT;
    actor.input.gait = AMBLE_GAIT_SPRINT;
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1);
    CHECK(present_hold() == WEAPON_RELAXED);
    actor_close(&actor);
}

Test(overlay, fades_agree_at_20_and_240_hz)
{
    float weights[2];
    for (int i = 0; i < 2; i++) {
        open_with(AMBLE_CONTROLLER_LAYERED, "default");
        actor.context.dt = i ? 1.0f / 240 : 1.0f / 20;
        actor_hold(&actor, 0.1f);
        actor_take(&actor, "box");
        actor_hold(&actor, 0.3f);
        actor_take(&actor, "torch");
        actor_hold(&actor, 0.15f);
        weights[i] = weight_of(bone_on(SIDE_RIGHT, BONE_HAND));
        actor_close(&actor);
    }
    CHECK(weights[0] > 0.1f && weights[0] < 0.9f);
    CHECK_NEAR(weights[0], weights[1], 1e-4);
}

/// Runs ticks at 240 Hz. No elbow or wrist may pop, and no forearm change its length.
static void check_smooth(int tick_count, void (*play)(Random *random))
{
    const Bone bones[] = {BONE_LOWER_ARM, BONE_HAND, bone_mirror(BONE_LOWER_ARM), bone_mirror(BONE_HAND)};
    Random random = {7};
    actor.context.dt = 1.0f / 240;
    actor_hold(&actor, 0.5f);
    const float forearm = vec3_distance(actor_bone(&actor, bones[0]), actor_bone(&actor, bones[1]));
    Vec3 paths[COUNT_OF(bones)][4] = {{{0}}};
    for (int tick = 0; tick < tick_count; tick++) {
        play(&random);
        actor_tick(&actor);
        for (int i = 0; i < COUNT_OF(bones); i++) {
            memmove(paths[i], paths[i] + 1, 3 * sizeof(Vec3));
            paths[i][3] = actor_bone(&actor, bones[i]);
            if (tick > 2)
                CHECK_NEAR(path_pop(paths[i][0], paths[i][1], paths[i][2], paths[i][3]), 0, 0.015);
        }
        CHECK_NEAR(vec3_distance(paths[0][3], paths[1][3]), forearm, 1e-4);
    }
}

static void fumble(Random *random)
{
    if (random_below(random, 20) == 0)
        actor.input.overlay = random_below(random, 13);
    if (random_below(random, 90) == 0)
        actor.input.facing ^= AMBLE_FACING_AIM;
    if (random_below(random, 300) == 0)
        actor.input.buttons ^= AMBLE_BUTTON_CROUCH;
}

Test(overlay, no_sequence_of_changes_pops_or_shrinks_an_arm)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "default");
    check_smooth(6000, fumble);
    actor_take(&actor, "box");
    actor_hold(&actor, 1);
    CHECK(held().overlay == actor.input.overlay && held().presence == 1);
    actor_close(&actor);
}

static void nod(Random *random)
{
    (void)random;
    actor.input.view_pitch -= 0.004f;
}

Test(overlay, a_straight_arm_keeps_its_elbow_as_the_aim_sweeps)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "pistol");
    actor.input.facing = AMBLE_FACING_AIM;
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    actor.input.view_pitch = 1.4f;
    check_smooth(700, nod);
    actor_close(&actor);
}

static void toggle_ragdoll(Random *random)
{
    if (random_below(random, 40) == 0)
        actor.input.buttons ^= AMBLE_BUTTON_RAGDOLL;
}

Test(overlay, toggling_the_ragdoll_quickly_does_not_pop_the_arms)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "rifle");
    actor.input.facing = AMBLE_FACING_AIM;
    check_smooth(1500, toggle_ragdoll);
    actor_close(&actor);
}

Test(overlay, an_action_puts_the_object_away_and_it_comes_back)
{
    const uint32_t buttons[] = {AMBLE_BUTTON_RAGDOLL, AMBLE_BUTTON_ROLL, AMBLE_BUTTON_JUMP};
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        open_with(AMBLE_CONTROLLER_LAYERED, "box");
        TestWorld world;
        if (buttons[i] == AMBLE_BUTTON_JUMP) {
            test_world_open(&world, &(TestBox){.center = {0, 0.6f, 5.7f}, .size = {4, 1.2f, 10}}, 1,
                            (TestWorldOptions){0});
            actor_enter(&actor, &world);
            actor_push(&actor, 0, 0.3f);
        }
        actor_hold(&actor, 0.2f);
        actor.input.buttons = buttons[i];
        actor_hold(&actor, 0.25f);
        CHECK(actor.motion.mode > AMBLE_MODE_AIR && held().presence == 0 && weight_of(BONE_HAND) == 0);
        actor.input.buttons = 0;
        for (int tick = 0; tick < 300; tick++) {
            actor_tick(&actor);
            CHECK(actor.motion.mode <= AMBLE_MODE_AIR || held().presence == 0);
        }
        CHECK(held().overlay == actor.input.overlay && held().presence == 1);
        actor_close(&actor);
    }
}

Test(overlay, a_montage_takes_the_arms_and_leaves_the_object_in_the_fingers)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "rifle");
    const amble_montage montage = {.size = sizeof montage,
                                   .slot = AMBLE_SLOT_UPPER_BODY,
                                   .clip = (uint32_t)pack_clip_for_role(actor.pack, "stand.break")};
    CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
    actor_hold(&actor, 0.5f);
    CHECK(weight_of(BONE_HAND) == 0 && weight_of(BONE_INDEX) == 1 && held().presence == 1);
    CHECK(actor_bone(&actor, BONE_HAND).y < 1);
    actor_close(&actor);
}

Test(overlay, a_clips_curve_adds_to_a_layer)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "torch");
    actor.archetype->rig.layer_curves[LAYER_ARM + SIDE_RIGHT] = CURVE_CONTACT_LEFT; // 1 while standing.
    actor_hold(&actor, 0.2f);
    CHECK(weight_of(bone_on(SIDE_RIGHT, BONE_HAND)) == 1);
    actor.archetype->rig.layer_curves[LAYER_ARM + SIDE_RIGHT] = -1;
    actor_tick(&actor);
    CHECK(weight_of(bone_on(SIDE_RIGHT, BONE_HAND)) == 0 && weight_of(BONE_HAND) == 1);
    actor_close(&actor);
}

Test(overlay, both_hands_give_way_to_a_wall_together)
{
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {0, 1, 0.92f}, .size = {4, 2, 1}}, 1, (TestWorldOptions){0});
    open_with(AMBLE_CONTROLLER_LAYERED, "rifle");
    actor.input.facing = AMBLE_FACING_AIM;
    actor_hold(&actor, 1);
    const Vec3 grip = on_object(BONE_HAND);
    CHECK(actor_bone(&actor, BONE_HAND).z > 0.42f);
    actor_enter(&actor, &world);
    actor_hold(&actor, 0.5f);
    CHECK(actor_bone(&actor, BONE_HAND).z < 0.4f);
    CHECK_VEC3(on_object(BONE_HAND), grip, 0.01);
    actor_close(&actor);
}

Test(overlay, an_elbow_tucks_in_beside_a_wall)
{
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {-0.86f, 1, 0}, .size = {1, 2, 4}}, 1,
                    (TestWorldOptions){0});
    open_with(AMBLE_CONTROLLER_LAYERED, "rifle");
    actor_hold(&actor, 0.5f);
    const float free = actor_bone(&actor, bone_on(SIDE_RIGHT, BONE_LOWER_ARM)).x;
    actor_enter(&actor, &world);
    actor_hold(&actor, 0.5f);
    const float tucked = actor_bone(&actor, bone_on(SIDE_RIGHT, BONE_LOWER_ARM)).x;
    CHECK(tucked > free + 0.02f && tucked > -0.34f);
    actor_close(&actor);
}

Test(overlay, an_index_past_the_last_counts_as_bad_input_and_as_the_default)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "default");
    actor.input.overlay = 14;
    actor_tick(&actor);
    CHECK(amble_character_bad_inputs(actor.character) == 1 && held().presence == 0 &&
          weight_of(BONE_HEAD) == 0);
    actor_close(&actor);
}

Test(overlay, impossible_records_do_not_load)
{
    amble_pack *pack = starter_pack_load();
    PackOverlay overlay = pack->overlays[0];
    OverlayPose pose = pack->overlay_poses[0];
    Quat rotation = {0, 0, 0, 2};
    amble_pack spoilt = *pack;
    spoilt.overlays = &overlay;
    spoilt.overlay_poses = &pose;
    spoilt.overlay_count = spoilt.overlay_pose_count = 1;
    spoilt.overlay_motion_count = 0;
    overlay.poses[WEAPON_RELAXED][1] = 0;
    CHECK(overlays_validate(&spoilt, NULL));

    int32_t *const indices[] = {&overlay.hand,
                                &overlay.poses[0][0],
                                &overlay.poses[2][1],
                                (int32_t *)&overlay.name,
                                (int32_t *)&overlay.prop,
                                (int32_t *)&pose.first_rotation,
                                (int32_t *)&pose.first_reference};
    for (int i = 0; i < 2 * COUNT_OF(indices); i++) {
        const int32_t kept = *indices[i / 2];
        *indices[i / 2] = i % 2 ? -2 : 1 << 20;
        CHECK(!overlays_validate(&spoilt, NULL));
        *indices[i / 2] = kept;
    }
    float *const numbers[] = {&overlay.prop_size,
                              &overlay.socket.rotation.x,
                              &overlay.socket.scale.y,
                              &pose.hips_shift.x,
                              &pose.off_hand_position.z,
                              &pose.off_hand_rotation.w,
                              &pose.layers[LAYER_OFF_HAND_IK]};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        const float kept = *numbers[i];
        *numbers[i] = NAN;
        CHECK(!overlays_validate(&spoilt, NULL));
        *numbers[i] = kept;
    }
    spoilt = (amble_pack){.overlay_rotations = &rotation, .overlay_rotation_count = 1};
    CHECK(!overlays_validate(&spoilt, NULL));
    amble_pack_destroy(pack);
}
