// Tests of the layered controller.
#include "base/memory.h"
#include "character/actor.h"
#include "controllers/layered/instance.h"

static Actor actor;

static void open_actor(void)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
}

static void close_actor(void)
{
    actor_close(&actor);
}

TestSuite(layered, .init = open_actor, .fini = close_actor);

static void start_again(void)
{
    close_actor();
    open_actor();
}

static const LayeredInstance *state(void)
{
    return controller_data(actor.archetype, actor.character).cosmetic;
}

static float speed(void)
{
    return vec3_length(vec3_flat(vec3_load(actor.motion.velocity)));
}

static float body_yaw(void)
{
    return wrap_angle(actor.motion.yaw + actor.character->cosmetic.locomotion.root.yaw);
}

static Vec3 limb(Side side, Bone left_bone)
{
    return actor_bone(&actor, bone_on(side, left_bone));
}

/// The seconds until the activity begins, or the limit.
static float wait_for(LayeredState wanted, float limit)
{
    float time = 0;
    for (; state()->machine.state != wanted && time < limit; time += actor.context.dt)
        actor_tick(&actor);
    return minimum(time, limit);
}

static void push_toward(float degrees)
{
    actor_push(&actor, sine(degrees * DEGREES), cosine(degrees * DEGREES));
}

/// Compares points all along both shins, in each tick.
static float closest_shins(float seconds)
{
    float closest = INFINITY;
    for (int tick = (int)(seconds / actor.context.dt); tick > 0; tick--) {
        actor_tick(&actor);
        const Vec3 knees[] = {limb(SIDE_LEFT, BONE_LOWER_LEG), limb(SIDE_RIGHT, BONE_LOWER_LEG)};
        const Vec3 ankles[] = {limb(SIDE_LEFT, BONE_FOOT), limb(SIDE_RIGHT, BONE_FOOT)};
        for (int left = 0; left <= 6; left++)
            for (int right = 0; right <= 6; right++)
                closest = minimum(closest, vec3_distance(vec3_lerp(knees[0], ankles[0], (float)left / 6),
                                                         vec3_lerp(knees[1], ankles[1], (float)right / 6)));
    }
    return closest;
}

Test(layered, a_sprint_needs_a_full_stick_near_the_view_and_no_aim)
{
    const struct {
        uint32_t facing;
        float degrees;
        float stick;
        float speed;
    } cases[] = {{AMBLE_FACING_MOVEMENT, 120, 1, 3.8f}, {AMBLE_FACING_MOVEMENT, 0, 0.8f, 2.4f},
                 {AMBLE_FACING_VIEW, -45, 1, 3.8f},     {AMBLE_FACING_VIEW, -55, 1, 3},
                 {AMBLE_FACING_FIRST_PERSON, 55, 1, 3}, {AMBLE_FACING_AIM, 0, 1, 3}};
    actor.input.gait = AMBLE_GAIT_SPRINT;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Vec3 stick = vec3_scale(vec3_from_yaw(cases[i].degrees * DEGREES), cases[i].stick);
        actor.input.facing = cases[i].facing;
        actor_push(&actor, stick.x, stick.z);
        actor_hold(&actor, 1.5f);
        CHECK_NEAR(speed(), cases[i].speed, 0.01);
        CHECK((state()->blend_space.sprint > 0) == (cases[i].speed > 3));
    }
}

Test(layered, each_response_speeds_up_and_brakes_by_its_own_curves)
{
    const float accelerations[] = {20, 25, 5};
    const float brakings[] = {15, 20, 10};
    for (int response = 0; response < 3; response++) {
        actor_set(&actor, "layered.response", (float)response);
        actor.input.gait = AMBLE_GAIT_WALK;
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 0.05f);
        CHECK_NEAR(speed(), 0.05f * accelerations[response], 0.01);
        actor_hold(&actor, 1);
        actor_push(&actor, 0, 0);
        actor_hold(&actor, 0.05f);
        CHECK_NEAR(speed(), 1.3f - 0.05f * brakings[response], 0.01);
        actor_hold(&actor, 1);
    }
}

Test(layered, turns_the_same_at_any_tick_rate)
{
    float yaws[2];
    for (int fine = 0; fine < 2; fine++) {
        start_again();
        actor.context.dt = fine ? 1 / 240.0f : 1 / 20.0f;
        push_toward(0);
        actor_hold(&actor, 1);
        push_toward(90);
        actor_hold(&actor, 0.4f);
        yaws[fine] = actor.motion.yaw;
    }
    CHECK(yaws[1] > 60 * DEGREES);
    CHECK_NEAR(yaws[0], yaws[1], 4 * DEGREES);
}

Test(layered, turns_in_place_wait_as_long_to_the_left_as_to_the_right)
{
    const float angles[] = {-170, -90, 90, 170};
    for (int i = 0; i < COUNT_OF(angles); i++) {
        start_again();
        actor.input.facing = AMBLE_FACING_VIEW;
        actor.input.view_yaw = angles[i] * DEGREES;
        actor_tick(&actor);
        while (fabsf(actor.character->cosmetic.locomotion.state.yaw_rate) > 50 * DEGREES)
            actor_tick(&actor);
        CHECK_NEAR(wait_for(LAYERED_TURN, 2), 0.75f * (fabsf(angles[i]) - 45) / 135, 0.05);
        actor_hold(&actor, 2.5f);
        CHECK_NEAR(body_yaw(), angles[i] * DEGREES, 4 * DEGREES);
    }
}

Test(layered, a_turn_waits_for_a_moving_view_except_in_first_person_and_when_aiming)
{
    const uint32_t facings[] = {AMBLE_FACING_VIEW, AMBLE_FACING_FIRST_PERSON, AMBLE_FACING_AIM};
    for (int i = 0; i < COUNT_OF(facings); i++) {
        start_again();
        actor.input.facing = facings[i];
        float furthest = 0;
        for (int tick = 0; tick < 60; tick++) {
            actor.input.view_yaw += 2.5f * DEGREES;
            actor_tick(&actor);
            furthest = maximum(furthest, fabsf(actor.character->cosmetic.locomotion.root.yaw));
        }
        CHECK(i == 0 ? fabsf(body_yaw()) < 1e-3f : furthest < 100.01f * DEGREES && body_yaw() > 50 * DEGREES);
    }
}

Test(layered, a_stop_plants_the_foot_that_is_ahead_and_brings_in_the_other)
{
    bool used[SIDE_COUNT] = {0};
    for (int extra_ticks = 0; extra_ticks < 40; extra_ticks += 5) {
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 1 + (float)extra_ticks / 60);
        actor_push(&actor, 0, 0);
        CHECK(wait_for(LAYERED_STOP, 1) < 0.4f);
        const Side planted = state()->standing.stop_foot;
        used[planted] = true;
        actor_hold(&actor, 0.1f);
        const Vec3 ball = limb(planted, BONE_TOES);
        CHECK(ball.z > limb(side_other(planted), BONE_TOES).z - 0.1f);
        actor_hold(&actor, 0.15f);
        CHECK_VEC3(vec3_flat(limb(planted, BONE_TOES)), vec3_flat(ball), 0.02);
        actor_hold(&actor, 1.2f);
        CHECK_NEAR(limb(SIDE_LEFT, BONE_FOOT).z, limb(SIDE_RIGHT, BONE_FOOT).z, 0.2);
    }
    CHECK(used[SIDE_LEFT] && used[SIDE_RIGHT]);
}

Test(layered, rapid_taps_are_quick_stops_and_leave_no_foot_behind)
{
    actor_tick(&actor);
    for (int tap = 0; tap < 40; tap++) {
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 0.05f);
        actor_push(&actor, 0, 0);
        CHECK(wait_for(LAYERED_STOP, 0.15f) == 0.15f);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            CHECK_NEAR(limb(side, BONE_FOOT).z, actor.motion.position[2], 0.45);
    }
    CHECK(actor.motion.position[2] > 2);
}

Test(layered, shins_stay_apart_in_eight_directions)
{
    for (int kind = 0; kind < 4; kind++) {
        actor.input.facing = kind % 2 ? AMBLE_FACING_AIM : AMBLE_FACING_VIEW;
        actor.input.gait = kind / 2 ? AMBLE_GAIT_RUN : AMBLE_GAIT_WALK;
        for (int way = 0; way < 8; way++) {
            push_toward(45 * (float)way);
            actor_hold(&actor, 0.8f);
            CHECK(closest_shins(1) > 0.06f);
        }
    }
}

Test(layered, shins_stay_apart_while_the_hips_swing_round_after_a_reversal)
{
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_push(&actor, 1, 0);
    actor_hold(&actor, 1);
    for (int round = 0; round < 10; round++) {
        actor_push(&actor, round % 2 ? 1 : -1, 0);
        CHECK(closest_shins(2 + 0.07f * (float)round) > 0.06f);
        CHECK(state()->blend_space.hips.machine.state ==
              (round % 2 ? HIPS_LEFT_LEADING : HIPS_RIGHT_LEADING));
    }
}

Test(layered, forward_cycles_alone_keep_in_step_on_a_backward_diagonal)
{
    GaitClips *gaits =
        ((LayeredClips *)actor.archetype->setups[actor.archetype->controller_index])->clips.sets[0].gaits;
    for (MoveGait gait = 0; gait < MOVE_GAITS; gait++)
        for (int cycle = CARDINAL_BACKWARD; cycle < CYCLE_COUNT; cycle++)
            gaits[gait].cycles[cycle] = gaits[gait].cycles[CARDINAL_FORWARD];
    actor.input.facing = AMBLE_FACING_AIM;
    for (int round = 0; round < 4; round++) {
        push_toward(180);
        actor_hold(&actor, 1 + 0.15f * (float)round);
        push_toward(135);
        actor_hold(&actor, 1);
        const Player *players = state()->blend_space.players[MOVE_RUN];
        const RigBinding rig = rig_bind(actor.pack, NULL);
        const Clip *clip = &actor.pack->clips[gaits[MOVE_RUN].cycles[CARDINAL_FORWARD].clip];
        float phases[2];
        CHECK(sync_phase(&rig, clip, players[HIPS_BACKWARD].time, &phases[0]));
        CHECK(sync_phase(&rig, clip, players[HIPS_LEFT_BACKING].time, &phases[1]));
        CHECK_NEAR(phase_gap(phases[0], phases[1]), 0, 0.01);
    }
}

Test(layered, jumps_off_the_foot_that_is_down_and_reaches_for_the_ground)
{
    actor_push(&actor, 0, 1);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Foot *foot = &actor_feet(&actor)->feet[side];
        actor_hold(&actor, 1);
        for (int tick = 0; tick < 60 && !foot->planted; tick++)
            actor_tick(&actor);
        actor.input.buttons = AMBLE_BUTTON_JUMP;
        CHECK(wait_for(LAYERED_JUMP, 1) < 0.05f && state()->flight.foot == side);
        actor.input.buttons = 0;
        CHECK(wait_for(LAYERED_FALL, 1) < 0.5f && state()->flight.prediction == 0);
        actor_hold(&actor, 0.38f);
        CHECK(state()->flight.prediction > 0.2f);
        CHECK(wait_for(LAYERED_MOVE, 1) < 0.1f && state()->flight.landing.heaviness == 0);
    }
}

Test(layered, a_long_fall_flails_and_lands_heavily)
{
    const float height = 4;
    amble_character_teleport(actor.character, &(amble_placement){.position = {0, height, 0}});
    actor_hold(&actor, 0.8f);
    CHECK(state()->machine.state == LAYERED_FALL && state()->flight.flailing > 0.05f);
    CHECK(wait_for(LAYERED_IDLE, 1) < 0.2f);
    CHECK_NEAR(state()->flight.landing.heaviness, (sqrtf(2 * 9.8f * height) - 5) / 5, 0.05);
    actor_hold(&actor, 0.25f);
    const float dipped = actor_bone(&actor, BONE_HIPS).y;
    actor_hold(&actor, 2);
    CHECK(actor_bone(&actor, BONE_HIPS).y > dipped + 0.2f && state()->flight.landing.weight == 0);
}

Test(layered, a_stance_changes_by_a_clip_at_rest_and_by_a_blend_on_the_move)
{
    actor_hold(&actor, 0.1f);
    const float upright = actor_bone(&actor, BONE_HEAD).y;
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    CHECK(wait_for(LAYERED_STANCE, 1) < 0.05f);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1);
    CHECK(actor_bone(&actor, BONE_HEAD).y < upright - 0.3f);
    actor.input.buttons = 0;
    CHECK(wait_for(LAYERED_STANCE, 1) == 1);
    CHECK(actor_bone(&actor, BONE_HEAD).y > upright - 0.15f);
}
