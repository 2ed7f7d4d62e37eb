// The user's aim poses, look sweeps, lean poses and moving overlays. Each pose has a signature that nothing
// procedural makes, such as an arm held out, so that a test can tell which one plays.
#include "base/memory.h"
#include "controllers/assets.h"
#include "core/support/role_lookup.h"
#include "core/support/text.h"
#include "pack/pack_edit.h"
#include "pipeline/posed_clips.h"

#include <amble/overlay.h>

static const Bone RIGHT_HAND = BONE_HAND + BONE_FIRST_RIGHT - BONE_UPPER_LEG;

/// How far an arm is lifted from hanging down along the trunk, in degrees.
static float arm_lift(const Actor *actor, Side side)
{
    const Vec3 arm = vec3_sub(actor_bone(actor, bone_on(side, BONE_LOWER_ARM)),
                              actor_bone(actor, bone_on(side, BONE_UPPER_ARM)));
    const Vec3 down = vec3_sub(actor_bone(actor, BONE_CHEST), actor_bone(actor, BONE_NECK));
    return arc_tangent(vec3_length(vec3_cross(arm, down)), vec3_dot(arm, down)) / DEGREES;
}

static Vec3 view_direction(float yaw, float pitch)
{
    return vec3_turn(vec3(0, sine(pitch), cosine(pitch)), yaw);
}

/// Degrees between the view and where the head points, for a head that pointed ahead in the idle.
static float look_error(const Actor *actor, Quat idle_head)
{
    const Quat turn = quat_mul(actor_rotation(actor, BONE_HEAD), quat_inverse(idle_head));
    return vec3_distance(vec3_turn(quat_rotate(turn, VEC3_FORWARD), actor->motion.yaw),
                         view_direction(actor->input.view_yaw, actor->input.view_pitch)) /
           DEGREES;
}

static void look(Actor *actor, float yaw_degrees, float pitch_degrees)
{
    actor->input.view_yaw = yaw_degrees * DEGREES;
    actor->input.view_pitch = pitch_degrees * DEGREES;
    actor_hold(actor, 1.5f);
}

Test(authored_poses, aim_poses_and_look_sweeps_play_as_far_as_they_reach_and_the_aim_stays_exact)
{
    PosedClips clips = posed_clips_open();
    const KeyPose sweep[] = {{0, .pose = {.chest.yaw = -20, .head.yaw = -60, .arms[SIDE_RIGHT].spread = 80}},
                             {.time = 0.5f},
                             {1, .pose = {.chest.yaw = 20, .head.yaw = 60, .arms[SIDE_LEFT].spread = 80}}};
    posed_clips_add(&clips, "sweep", (KeyedClip){KEY_POSES(sweep)}, "'roles': ['stand.look']");
    posed_clips_add_pose(&clips, "up", (ControlPose){.head.pitch = -40, .arms[SIDE_RIGHT].spread = 80},
                         "'roles': ['stand.aim.up']");
    posed_clips_add_pose(&clips, "down", (ControlPose){.head.pitch = 40, .arms[SIDE_LEFT].spread = 80},
                         "'roles': ['crouch.aim.down'], 'additive': {'clip': 'idle'}");
    posed_clips_bake(&clips, "");
    for (uint32_t controller = 0; controller < 3; controller++) {
        Actor actor;
        posed_clips_actor(&clips, &actor, controller);
        actor.input.facing = AMBLE_FACING_VIEW;
        look(&actor, 0, 0);
        const Quat idle_head = actor_rotation(&actor, BONE_HEAD);
        const float hanging = arm_lift(&actor, SIDE_LEFT);
        for (int side = -1; side <= 1; side += 2) {
            look(&actor, 30 * (float)side, 25);
            CHECK_NEAR(arm_lift(&actor, side > 0 ? SIDE_LEFT : SIDE_RIGHT), hanging + 40, 15);
            CHECK_NEAR(arm_lift(&actor, side > 0 ? SIDE_RIGHT : SIDE_LEFT), hanging, 10);
            CHECK_NEAR(look_error(&actor, idle_head), 0, 1);
        }
        actor.input.facing = AMBLE_FACING_AIM;
        CHECK_NEAR(actor_hold_watching(&actor, 1), 0, 6);
        const float pitches[] = {20, 40, 70, -30};
        for (int i = 0; i < COUNT_OF(pitches); i++) {
            look(&actor, 0, pitches[i]);
            CHECK_NEAR(arm_lift(&actor, SIDE_RIGHT), hanging + 2 * clamp(pitches[i], 0, 40), 10);
            CHECK_NEAR(look_error(&actor, idle_head), 0, 1);
        }
        actor.input.buttons = AMBLE_BUTTON_CROUCH;
        look(&actor, 0, 0);
        const float crouched = arm_lift(&actor, SIDE_LEFT);
        look(&actor, 0, -40);
        CHECK(arm_lift(&actor, SIDE_LEFT) > crouched + 25);
        actor_close(&actor);
    }
    bake_fixture_close(&clips.fixture);
}

Test(authored_poses, an_items_aim_poses_are_measured_by_its_hand_and_serve_no_other_item)
{
    PosedClips clips = posed_clips_open();
    posed_clips_add_pose(&clips, "level", (ControlPose){.arms[SIDE_RIGHT].swing = 85},
                         "'roles': ['wand:stand.aim']");
    posed_clips_add_pose(&clips, "high", (ControlPose){.arms = {{.spread = 80}, {.swing = 135}}},
                         "'roles': ['wand:stand.aim.up']");
    posed_clips_bake(&clips, "'overlays': {'wand': {'hand': 'right', 'relaxed': 'idle', 'aiming': 'level'}, "
                             "'rod': {'hand': 'right', 'relaxed': 'idle', 'aiming': 'level'}}");
    for (int i = 0; i < 6; i++) {
        Actor actor;
        posed_clips_actor(&clips, &actor, (uint32_t)i / 2);
        actor_take(&actor, i % 2 ? "rod" : "wand");
        actor.input.facing = AMBLE_FACING_AIM;
        look(&actor, 0, 0);
        const float hanging = arm_lift(&actor, SIDE_LEFT);
        look(&actor, 10, 50);
        CHECK_NEAR(arm_lift(&actor, SIDE_LEFT), hanging + (i % 2 ? 0 : 80), 12);
        const Vec3 pointing = quat_rotate(actor.character->cosmetic.locomotion.socket.rotation, VEC3_FORWARD);
        CHECK_VEC3(vec3_turn(pointing, actor.motion.yaw), view_direction(10 * DEGREES, 50 * DEGREES), 0.01);
        actor_close(&actor);
    }
    bake_fixture_close(&clips.fixture);
}

/// Runs in a circle. Gives the head's mean offset to the left of the hips, and the mean lift of the left arm.
static float circle(Actor *actor, float turn_rate, float *lift)
{
    float offset = 0;
    *lift = 0;
    for (int tick = 0; tick < 300; tick++) {
        const Vec3 heading = vec3_from_yaw(turn_rate * (float)tick / 60);
        actor_push(actor, heading.x, heading.z);
        actor_tick(actor);
        const Vec3 trunk = vec3_sub(actor_bone(actor, BONE_HEAD), actor_bone(actor, BONE_HIPS));
        offset += tick < 180 ? 0 : vec3_turn(trunk, -actor->motion.yaw).x / 120;
        *lift += tick < 180 ? 0 : arm_lift(actor, SIDE_LEFT) / 120;
    }
    return offset;
}

Test(authored_poses, a_lean_pose_takes_the_place_of_the_tilt_on_its_own_side_only)
{
    PosedClips clips = posed_clips_open();
    posed_clips_add_pose(&clips, "left", (ControlPose){.arms[SIDE_LEFT].spread = 90},
                         "'roles': ['stand.lean.left'], 'mirror': false");
    posed_clips_bake(&clips, "");
    for (uint32_t controller = 0; controller < 3; controller++) {
        float tilts[2][2];
        float lifts[2][2];
        for (int i = 0; i < 4; i++) {
            Actor actor;
            posed_clips_actor(&clips, &actor, controller);
            actor_set(&actor, "lean.angle", i / 2 ? 30 : 0);
            tilts[i / 2][i % 2] = circle(&actor, i % 2 ? -2 : 2, &lifts[i / 2][i % 2]);
            actor_close(&actor);
        }
        CHECK(lifts[1][0] > lifts[0][0] + 30 && fabsf(tilts[1][0] - tilts[0][0]) < 0.02f);
        CHECK(fabsf(lifts[1][1] - lifts[0][1]) < 1 && tilts[1][1] < tilts[0][1] - 0.1f);
    }
    bake_fixture_close(&clips.fixture);
}

Test(authored_poses, an_overlay_breathes_with_its_loop_and_takes_a_pose_for_each_gait)
{
    PosedClips clips = posed_clips_open();
    const KeyPose breath[] = {{0}, {1, .pose.arms[SIDE_RIGHT].spread = 20}, {.time = 2}};
    posed_clips_add(&clips, "breath", (KeyedClip){KEY_POSES(breath), .loops = true}, "'loop': true");
    posed_clips_add(&clips, "frozen", (KeyedClip){KEY_POSES(breath), .loops = true}, "'loop': false");
    const char *const names[] = {"low", "middle", "high", "highest"};
    for (int i = 0; i < COUNT_OF(names); i++)
        posed_clips_add_pose(&clips, names[i], (ControlPose){.arms[SIDE_RIGHT].spread = 30 * (float)(i + 1)},
                             "");
    posed_clips_bake(
        &clips, "'overlays': {'still': {'hand': 'right', 'relaxed': 'frozen'}, 'lamp': {'hand': 'right', "
                "'relaxed': {'clip': 'breath', 'walk': 'low', 'run': 'middle', 'sprint': 'high', "
                "'crouched_walk': 'highest', 'layers': {'arm.right.motion': 0, 'arm.right.steady': 0}}}}");
    for (uint32_t controller = 0; controller < 3; controller++) {
        Actor actor;
        posed_clips_actor(&clips, &actor, controller);
        actor_set(&actor, "weight.variation", 0);
        actor_take(&actor, "still");
        actor_hold(&actor, 1);
        const float hanging = arm_lift(&actor, SIDE_RIGHT);
        const Vec3 hand = actor_bone(&actor, RIGHT_HAND);
        actor_hold(&actor, 0.7f);
        CHECK_VEC3(actor_bone(&actor, RIGHT_HAND), hand, 0.002);

        actor_take(&actor, "lamp");
        actor_hold(&actor, 1);
        float range[2] = {INFINITY, 0};
        for (int tick = 0; tick < 120; tick++) {
            actor_tick(&actor);
            range[0] = minimum(range[0], arm_lift(&actor, SIDE_RIGHT));
            range[1] = maximum(range[1], arm_lift(&actor, SIDE_RIGHT));
        }
        CHECK_NEAR(range[0], hanging, 2);
        CHECK_NEAR(range[1], hanging + 20, 3);

        const uint32_t gaits[] = {AMBLE_GAIT_WALK, AMBLE_GAIT_RUN, AMBLE_GAIT_SPRINT, AMBLE_GAIT_WALK};
        actor_push(&actor, 0, 1);
        for (int i = 0; i < COUNT_OF(gaits); i++) {
            actor.input.gait = gaits[i];
            actor.input.buttons = i == 3 ? AMBLE_BUTTON_CROUCH : 0;
            CHECK(actor_hold_watching(&actor, 2.5f) < 12);
            CHECK_NEAR(arm_lift(&actor, SIDE_RIGHT), hanging + 30 * (float)(i + 1), 10);
        }
        actor_close(&actor);
    }
    bake_fixture_close(&clips.fixture);
}

/// Runs to and fro and round about, with the view to one side, in the role's stance.
static void show_role(Actor *actor, Role role, int tick)
{
    const float time = (float)tick / 60;
    const Vec3 stick = vec3_from_yaw(role.kind == ROLE_LEAN ? 3 * sine(2 * time) : 0);
    const float pushed = role.kind == ROLE_LEAN && tick % 120 < 90;
    actor_push(actor, stick.x * pushed, stick.z * pushed);
    actor->input.buttons = role.gait == GAIT_CROUCH ? AMBLE_BUTTON_CROUCH : 0;
    actor->input.facing = role.kind == ROLE_AIM    ? AMBLE_FACING_AIM
                          : role.kind == ROLE_LOOK ? AMBLE_FACING_VIEW
                                                   : AMBLE_FACING_MOVEMENT;
    actor->input.view_pitch = role.kind == ROLE_LEAN ? 0 : -0.5f;
    actor_tick(actor);
}

/// The furthest that a knee is moved by giving a role a clip that starts face down.
static float knee_change(Role role, const char *item, const char *held, uint32_t controller)
{
    Arena arena = {0};
    static Actor actors[2];
    for (int i = 0; i < 2; i++) {
        amble_pack *pack = starter_pack_load();
        const char *name =
            arena_format(&arena, "%s%s%s", item, role_name(role).text, role.kind == ROLE_LEAN ? "" : ".down");
        if (i == 1)
            assets_copy(&arena, pack, "getup.front", name);
        actor_open(&actors[i], pack, controller);
        actor_set(&actors[i], "feet.enabled", 0);
        actor_take(&actors[i], held);
    }
    float furthest = 0;
    for (int tick = 0; tick < 360 && furthest < 0.05f; tick++) {
        show_role(&actors[0], role, tick);
        show_role(&actors[1], role, tick);
        furthest = maximum(furthest, vec3_distance(actor_bone(&actors[0], BONE_LOWER_LEG),
                                                   actor_bone(&actors[1], BONE_LOWER_LEG)));
    }
    actor_close(&actors[0]);
    actor_close(&actors[1]);
    arena_free(&arena);
    return furthest;
}

Test(authored_poses, every_role_of_the_modifiers_changes_the_pose_on_each_controller_and_an_items_only_for_it)
{
    for (Role role = NO_ROLE; role_next(&role);) {
        for (uint32_t i = 0; i < CONTROLLER_COUNT && ROLE_TABLE[role.kind].played_by & PLAYED_BY_MODIFIERS;
             i++) {
            const RoleName name = role_name(role);
            cr_expect(knee_change(role, "", "default", i) >= 0.05f, "%s on %s", name.text,
                      CONTROLLER_NAMES[i]);
            cr_expect(knee_change(role, "injured:", "injured", i) >= 0.05f, "an item's %s on %s", name.text,
                      CONTROLLER_NAMES[i]);
            cr_expect(knee_change(role, "injured:", "default", i) == 0, "%s without its item", name.text);
        }
    }
}
