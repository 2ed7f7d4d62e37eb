// Looks, measured from the output pose.
#include "modifiers/ik_helpers.h"

#include <amble/hit.h>
#include <amble/montage.h>

static float look_error(const Actor *actor, Vec3 point)
{
    return degrees_between(actor_way(actor, BONE_HEAD, VEC3_FORWARD),
                           vec3_sub(point, actor_bone(actor, BONE_HEAD)));
}

static float yaw_of(const Actor *actor, Bone bone)
{
    return vec3_yaw(actor_way(actor, bone, VEC3_FORWARD)) / DEGREES;
}

static Vec3 point_at(const Actor *actor, float yaw, float pitch, float distance)
{
    const Vec3 way = vec3_add_scaled(vec3(0, sinf(pitch * DEGREES), 0), vec3_from_yaw(yaw * DEGREES),
                                     cosf(pitch * DEGREES));
    return vec3_add_scaled(actor_bone(actor, BONE_HEAD), way, distance);
}

static amble_ik_state state_of(const Actor *actor)
{
    amble_ik_state state = {.size = sizeof state};
    CHECK(amble_character_look_state(actor->archetype, actor->character, &state));
    return state;
}

Test(look, the_head_faces_any_point_in_range_in_every_gait)
{
    static const char *const NAMES[] = {"standing", "walking", "running", "crouching", "strafing"};
    Random random = {21};
    for (int kind = 0; kind < COUNT_OF(NAMES); kind++) {
        float worst = 0;
        Watch watch = {0};
        for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
            Actor actor;
            actor_open(&actor, NULL, controller);
            actor.input.gait = kind == 2 ? AMBLE_GAIT_RUN : AMBLE_GAIT_WALK;
            actor.input.buttons = kind == 3 ? AMBLE_BUTTON_CROUCH : 0;
            actor.input.facing = kind == 4 ? AMBLE_FACING_VIEW : AMBLE_FACING_MOVEMENT;
            actor_push(&actor, kind == 4, kind > 0 && kind < 4);
            actor_hold(&actor, 1.5f);
            watch.tick_count = 0;
            for (int i = 0; i < 6; i++) {
                // Strafing to the left turns the hips that way, which leaves less range to the right.
                const float yaw = random_range(&random, kind == 4 ? -40 : -80, 80);
                const Vec3 point = point_at(&actor, yaw, random_range(&random, -45, 40),
                                            kind == 0 ? random_range(&random, 0.7f, 5) : 40);
                actor_look(&actor, point, (amble_look){0});
                watch_hold(&watch, &actor, 1.2f);
                for (int tick = 0; tick < 30; tick++) {
                    watch_tick(&watch, &actor);
                    worst = maximum(worst, look_error(&actor, point));
                }
                CHECK_NEAR(state_of(&actor).error / DEGREES, look_error(&actor, point), 0.05);
            }
            actor_close(&actor);
        }
        cr_log_info("%s: off by %.2f degrees; turns at %.0f a second", NAMES[kind], worst, watch.head_speed);
        cr_expect(worst < 4 && watch.head_speed < 400, "%s", NAMES[kind]);
    }
}

Test(look, an_idles_glances_are_cancelled_and_come_back)
{
    Actor actors[2];
    const Vec3 point = {0, 1.6f, 5};
    float worst[2] = {0};
    for (int i = 0; i < 2; i++)
        actor_open(&actors[i], NULL, AMBLE_CONTROLLER_MATCHING);
    actor_look(&actors[1], point, (amble_look){0});
    for (int tick = 0; tick < 900; tick++) {
        for (int i = 0; i < 2; i++) {
            actor_tick(&actors[i]);
            worst[i] = tick < 60 ? 0 : maximum(worst[i], look_error(&actors[i], point));
        }
    }
    cr_log_info("the idle strays %.1f degrees, and a look %.2f", worst[0], worst[1]);
    CHECK(worst[0] > 10 && worst[1] < 0.2f);
    actor_let_go(&actors[1]);
    for (int i = 0; i < 2; i++)
        actor_hold(&actors[i], 2.5f);
    CHECK(!amble_character_look_state(actors[1].archetype, actors[1].character, NULL));
    CHECK(degrees_between(actor_way(&actors[0], BONE_HEAD, VEC3_FORWARD),
                          actor_way(&actors[1], BONE_HEAD, VEC3_FORWARD)) < 0.1f);
    for (int i = 0; i < 2; i++)
        actor_close(&actors[i]);
}

Test(look, the_spine_follows_the_head_unless_it_is_left_out)
{
    for (uint32_t parts = AMBLE_LOOK_WITH_SPINE; parts <= AMBLE_LOOK_WITH_EYES; parts++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
        actor_hold(&actor, 0.2f);
        const float head = yaw_of(&actor, BONE_HEAD);
        const float chest = yaw_of(&actor, BONE_UPPER_CHEST);
        actor_look(&actor, point_at(&actor, 65, 0, 10), (amble_look){.parts = parts});
        actor_hold(&actor, 0.3f);
        const float early_head = yaw_of(&actor, BONE_HEAD) - head;
        const float early_chest = yaw_of(&actor, BONE_UPPER_CHEST) - chest;
        actor_hold(&actor, 1);
        const float late_chest = yaw_of(&actor, BONE_UPPER_CHEST) - chest;
        if (parts == AMBLE_LOOK_WITH_SPINE)
            CHECK(late_chest > 15 && early_head / (65 - head) > early_chest / late_chest + 0.2f);
        else
            CHECK(fabsf(late_chest) < 8);
        CHECK((fabsf(yaw_of(&actor, BONE_HEAD) - 65) < 1) == (parts != AMBLE_LOOK_WITH_EYES));
        actor_close(&actor);
    }
}

Test(look, a_target_that_circles_the_body_is_given_up_behind_and_never_whips_the_head)
{
    for (int way = -1; way <= 1; way += 2) {
        for (int degrees = 40; degrees < 1000; degrees *= 4) {
            const float rate = (float)degrees;
            Actor actor;
            Watch watch = {0};
            actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
            actor.context.dt = 1.0f / 120;
            for (int tick = 0; tick < 1200; tick++) {
                const float yaw = wrap_angle((float)(way * tick) * actor.context.dt * rate * DEGREES);
                const Vec3 point = vec3_add_scaled(vec3(0, 1.6f, 0), vec3_from_yaw(yaw), 3);
                actor_look(&actor, point, (amble_look){0});
                watch_tick(&watch, &actor);
                CHECK(fabsf(yaw_of(&actor, BONE_HEAD)) < 125);
                CHECK(fabsf(yaw) < 150 * DEGREES || state_of(&actor).given_up);
                CHECK(rate > 50 || tick < 60 || fabsf(yaw) > 80 * DEGREES || look_error(&actor, point) < 1);
            }
            cr_log_info("at %.0f degrees a second, the head reaches %.0f", rate, watch.head_speed);
            cr_expect(watch.head_speed < 450 && watch.pop < 0.005f);
            actor_close(&actor);
        }
    }
}

Test(look, the_limits_and_the_weight_hold)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_set(&actor, "look.yaw_limit", 50);
    actor_set(&actor, "look.pitch_limit", 20);
    actor_tick(&actor);
    actor_look(&actor, point_at(&actor, -100, 60, 10), (amble_look){0});
    actor_hold(&actor, 1.5f);
    CHECK_NEAR(yaw_of(&actor, BONE_HEAD), -50, 3);
    CHECK_NEAR(asinf(actor_way(&actor, BONE_HEAD, VEC3_FORWARD).y) / DEGREES, 20, 1);
    actor_set(&actor, "look.neck_limit", 10);
    actor_hold(&actor, 0.1f);
    CHECK_NEAR(yaw_of(&actor, BONE_HEAD) - yaw_of(&actor, BONE_UPPER_CHEST), -10, 2);
    actor_set(&actor, "look.neck_limit", 80);
    actor_push(&actor, 0, 1);
    actor_look(&actor, point_at(&actor, 40, 0, 1000), (amble_look){.weight = 0.5f, .blend_time = 0.1f});
    actor_hold(&actor, 2);
    CHECK_NEAR(yaw_of(&actor, BONE_HEAD), 20, 6);
    CHECK(state_of(&actor).weight == 0.5f);
    actor_close(&actor);
}

Test(look, an_aimed_weapon_stays_on_the_view)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_take(&actor, "rifle");
    actor.input.facing = AMBLE_FACING_AIM;
    actor_hold(&actor, 1.5f);
    const Vec3 wrist = actor_wrist(&actor, SIDE_RIGHT);
    const Vec3 point = point_at(&actor, -35, 10, 8);
    actor_look(&actor, point, (amble_look){0});
    actor_hold(&actor, 1.5f);
    amble_held held = {.size = sizeof held};
    CHECK(amble_character_held(actor.character, &held));
    CHECK(degrees_between(quat_rotate(quat_load(held.model.rotation), VEC3_FORWARD), VEC3_FORWARD) < 1);
    CHECK_VEC3(actor_wrist(&actor, SIDE_RIGHT), wrist, 0.06);
    CHECK(look_error(&actor, point) < 3);
    actor_close(&actor);
}

Test(look, it_holds_at_every_lod_and_in_a_montage_and_a_hit_still_rocks_the_head)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    for (uint32_t level = AMBLE_DETAIL_NONE + 1; level-- > 0;) {
        const Vec3 point = {level % 2 ? 3.0f : -3.0f, 2, 4};
        amble_character_set_detail(actor.character, level);
        actor_look(&actor, point, (amble_look){0});
        actor_hold(&actor, 1.5f);
        if (level == AMBLE_DETAIL_NONE) { // It comes into view already looking.
            amble_character_set_detail(actor.character, AMBLE_DETAIL_FAR);
            actor_tick(&actor);
        }
        CHECK(look_error(&actor, point) < 2);
    }
    const Vec3 point = {-3, 2, 4};
    const amble_impulse hit = {
        .size = sizeof hit, .joint = (uint32_t)actor.pack->skeleton.bones[BONE_HEAD], .impulse = {0, 0, -10}};
    CHECK(amble_character_hit(actor.archetype, actor.character, &hit, NULL));
    actor_hold(&actor, 0.1f);
    CHECK(look_error(&actor, point) > 4);
    const amble_montage sit = {.size = sizeof sit,
                               .clip = (uint32_t)amble_pack_find_clip(actor.pack, "sit_idle")};
    CHECK(amble_montage_play(actor.archetype, actor.character, &sit, NULL));
    actor_hold(&actor, 2);
    CHECK(actor_bone(&actor, BONE_HIPS).y < 0.7f && look_error(&actor, point) < 1);
    actor_close(&actor);
}
