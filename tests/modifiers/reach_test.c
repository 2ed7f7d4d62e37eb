// Reaches, measured from the output pose.
#include "modifiers/ik_helpers.h"

static amble_ik_state state_of(const Actor *actor, Side side)
{
    amble_ik_state state = {.size = sizeof state};
    CHECK(amble_character_reach_state(actor->archetype, actor->character, side, &state));
    return state;
}

/// Where an adult's left wrist can get to with the feet still, in metres.
typedef struct Zone {
    const char *name;
    Vec3 low, high;
} Zone;

static const Zone ZONES[] = {
    {"ahead", {-0.1f, 0.9f, 0.3f}, {0.45f, 1.6f, 0.65f}},
    {"high", {0, 1.6f, 0.15f}, {0.35f, 1.8f, 0.35f}},
    {"aside", {0.45f, 0.85f, -0.15f}, {0.75f, 1.55f, 0.3f}},
    {"across", {-0.4f, 0.9f, 0.3f}, {-0.1f, 1.5f, 0.5f}},
    {"low", {-0.1f, 0.3f, 0.3f}, {0.45f, 0.9f, 0.55f}},
    {"floor", {0, 0.06f, 0.25f}, {0.4f, 0.2f, 0.5f}},
    {"behind", {0.35f, 0.85f, -0.35f}, {0.5f, 1.2f, -0.1f}},
};

static Vec3 point_in(const Zone *zone, Side side, Random *random)
{
    const float x = random_range(random, zone->low.x, zone->high.x);
    const float y = random_range(random, zone->low.y, zone->high.y);
    return vec3(side == SIDE_LEFT ? x : -x, y, random_range(random, zone->low.z, zone->high.z));
}

/// How far a wrist or an elbow is from the line between the hips and the neck.
static float gap_to_spine(const Actor *actor, Bone bone)
{
    const Vec3 hips = actor_bone(actor, BONE_HIPS);
    const Vec3 spine = vec3_sub(actor_bone(actor, BONE_HEAD), hips);
    const Vec3 point = vec3_sub(actor_bone(actor, bone), hips);
    return vec3_distance(point,
                         vec3_scale(spine, clamp(vec3_dot(point, spine) / vec3_dot(spine, spine), 0, 1)));
}

Test(reach, a_standing_body_gets_to_any_target_in_its_range_on_planted_feet)
{
    Random random = {21};
    float errors[COUNT_OF(ZONES)] = {0};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        Watch watch = {0};
        actor_open(&actor, NULL, controller);
        actor_hold(&actor, 1);
        const float size = actor.archetype->rig.metrics.size;
        const Vec3 feet[SIDE_COUNT] = {actor_bone(&actor, BONE_TOES),
                                       actor_bone(&actor, bone_mirror(BONE_TOES))};
        float gap = INFINITY;
        float travel = 0;
        for (int i = 0; i < 56; i++) {
            const Side side = (Side)(i / 7 % 2);
            const int zone = random_below(&random, COUNT_OF(ZONES));
            const Vec3 point = vec3_scale(point_in(&ZONES[zone], side, &random), size);
            actor_let_go(&actor);
            actor_reach(&actor, side, point, (amble_reach){0});
            for (int tick = 0; tick < 90; tick++) {
                watch_tick(&watch, &actor);
                gap = minimum(gap, minimum(gap_to_spine(&actor, bone_on(side, BONE_HAND)),
                                           gap_to_spine(&actor, bone_on(side, BONE_LOWER_ARM))));
                travel =
                    maximum(travel, vec3_distance(actor_bone(&actor, bone_on(side, BONE_TOES)), feet[side]));
            }
            const float error = vec3_distance(actor_wrist(&actor, side), point);
            errors[zone] = maximum(errors[zone], error);
            CHECK_NEAR(state_of(&actor, side).error, error, 1e-4);
        }
        cr_log_info("hands reach %.1f m/s and keep %.2f m from the spine; toes move %.4f m", watch.hand_speed,
                    gap, travel);
        cr_expect(watch.hand_speed < 5.5f && gap > 0.1f * size && travel < 0.01f && watch.depth < 0.005f);
        actor_close(&actor);
    }
    for (int zone = 0; zone < COUNT_OF(ZONES); zone++) {
        cr_log_info("%s: off by %.4f m", ZONES[zone].name, errors[zone]);
        cr_expect(errors[zone] < 0.01f, "%s", ZONES[zone].name);
    }
}

Test(reach, a_target_that_travels_with_a_moving_or_crouching_body_is_held)
{
    static const struct {
        const char *name;
        uint32_t gait;
        float stick;
        uint32_t buttons;
        Zone zone;
    } CASES[] = {
        {"walking", AMBLE_GAIT_WALK, 1, 0, {"", {-0.15f, 0.6f, 0.25f}, {0.5f, 1.6f, 0.4f}}},
        {"running", AMBLE_GAIT_RUN, 1, 0, {"", {-0.1f, 0.9f, 0.2f}, {0.45f, 1.55f, 0.35f}}},
        {"crouching",
         AMBLE_GAIT_WALK,
         0,
         AMBLE_BUTTON_CROUCH,
         {"", {-0.1f, 0.1f, 0.45f}, {0.45f, 1.1f, 0.6f}}},
        {"creeping", AMBLE_GAIT_WALK, 1, AMBLE_BUTTON_CROUCH, {"", {0, 0.4f, 0.4f}, {0.4f, 1, 0.5f}}},
    };
    Random random = {8};
    for (int kind = 0; kind < COUNT_OF(CASES); kind++) {
        float worst = 0;
        for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
            Actor actor;
            actor_open(&actor, NULL, controller);
            actor.input.gait = CASES[kind].gait;
            actor.input.buttons = CASES[kind].buttons;
            actor_push(&actor, 0, CASES[kind].stick);
            actor_hold(&actor, 2);
            for (int i = 0; i < 6; i++) {
                const Side side = (Side)(i / 3);
                const Vec3 offset =
                    vec3_scale(point_in(&CASES[kind].zone, side, &random), actor.archetype->rig.metrics.size);
                actor_let_go(&actor);
                for (int tick = 0; tick < 120; tick++) {
                    const Vec3 point = vec3_add_scaled(vec3_add(actor_position(&actor), offset),
                                                       vec3_load(actor.motion.velocity), actor.context.dt);
                    actor_reach(&actor, side, point, (amble_reach){0});
                    actor_tick(&actor);
                    if (tick >= 80)
                        worst = maximum(worst, vec3_distance(actor_wrist(&actor, side), point));
                }
            }
            actor_close(&actor);
        }
        cr_log_info("%s: off by %.4f m", CASES[kind].name, worst);
        cr_expect(worst < 0.03f, "%s", CASES[kind].name);
    }
}

Test(reach, the_hand_has_one_peak_of_speed_and_the_elbow_hangs)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_hold(&actor, 0.5f);
    const Vec3 start = actor_wrist(&actor, SIDE_RIGHT);
    const Vec3 point = {-0.2f, 1.35f, 0.45f};
    actor_reach(&actor, SIDE_RIGHT, point, (amble_reach){0});
    float speeds[60];
    float length = 0;
    int peak = 0;
    int end = 0;
    for (int tick = 0; tick < COUNT_OF(speeds); tick++) {
        const Vec3 before = actor_wrist(&actor, SIDE_RIGHT);
        actor_tick(&actor);
        speeds[tick] = vec3_distance(before, actor_wrist(&actor, SIDE_RIGHT));
        length += speeds[tick];
        peak = speeds[tick] > speeds[peak] ? tick : peak;
        end = speeds[tick] > 1e-4f ? tick + 1 : end;
    }
    for (int tick = 1; tick < end; tick++)
        CHECK((speeds[tick] - speeds[tick - 1]) * (tick <= peak ? 1.0f : -1.0f) > -1e-4f);
    // A minimum-jerk move peaks halfway, at 1.875 times its mean speed.
    CHECK_NEAR((float)peak / (float)end, 0.5, 0.1);
    CHECK_NEAR(speeds[peak] * (float)end / length, 1.875, 0.2);
    CHECK_NEAR(length / vec3_distance(start, point), 1.1, 0.09);
    const Vec3 elbow = actor_bone(&actor, bone_mirror(BONE_LOWER_ARM));
    const Vec3 middle = vec3_lerp(actor_bone(&actor, bone_mirror(BONE_UPPER_ARM)), point, 0.5f);
    CHECK(elbow.y < middle.y - 0.05f && elbow.x < middle.x);
    actor_close(&actor);
}

Test(reach, the_hips_sink_and_go_back_for_both_hands_unless_only_the_arms_may_move)
{
    for (uint32_t arm_only = 0; arm_only < 2; arm_only++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
        actor_hold(&actor, 0.5f);
        const Vec3 hips = actor_bone(&actor, BONE_HIPS);
        const Vec3 points[SIDE_COUNT] = {{0.2f, 0.2f, 0.45f}, {-0.2f, 0.2f, 0.45f}};
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            actor_reach(&actor, side, points[side], (amble_reach){.arm_only = arm_only});
        actor_hold(&actor, 1.5f);
        const Vec3 shift = vec3_sub(actor_bone(&actor, BONE_HIPS), hips);
        CHECK(arm_only ? vec3_length(shift) < 0.05f : shift.y < -0.25f && shift.z < -0.1f);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            CHECK(arm_only ? state_of(&actor, side).error > 0.5f : state_of(&actor, side).error < 0.01f);
        actor_let_go(&actor);
        actor_hold(&actor, 2);
        CHECK_VEC3(actor_bone(&actor, BONE_HIPS), hips, 0.06);
        CHECK(!amble_character_reach_state(actor.archetype, actor.character, AMBLE_HAND_LEFT, NULL));
        actor_close(&actor);
    }
}

Test(reach, a_far_target_is_pointed_at_and_one_behind_the_back_is_given_up)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_hold(&actor, 0.5f);
    const Vec3 head = actor_bone(&actor, BONE_HEAD);
    const float distances[] = {4, 1e10f, 1e38f};
    for (int i = 0; i < COUNT_OF(distances); i++) {
        const Vec3 point = {0, 1.4f, distances[i]};
        actor_reach(&actor, SIDE_LEFT, point, (amble_reach){0});
        actor_hold(&actor, 2);
        const Vec3 arm = vec3_sub(actor_wrist(&actor, SIDE_LEFT), actor_bone(&actor, BONE_UPPER_ARM));
        CHECK(degrees_between(arm, VEC3_FORWARD) < 6 && vec3_length(arm) > 0.5f);
        CHECK_VEC3(actor_bone(&actor, BONE_HEAD), head, 0.1);
        CHECK(isfinite(state_of(&actor, SIDE_LEFT).error) && !state_of(&actor, SIDE_LEFT).given_up);
    }
    actor_reach(&actor, SIDE_LEFT, vec3(-0.4f, 1.3f, -0.8f), (amble_reach){0});
    actor_hold(&actor, 2);
    CHECK(state_of(&actor, SIDE_LEFT).given_up && state_of(&actor, SIDE_LEFT).weight == 0);
    CHECK(actor_wrist(&actor, SIDE_LEFT).y < 1);
    actor_close(&actor);
}

Test(reach, a_given_rotation_points_the_fingers_and_the_back_of_either_hand)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    for (int i = 0; i < 8; i++) {
        const Side side = (Side)(i % 2);
        const float sign = side == SIDE_LEFT ? 1 : -1;
        // Palm down, a handshake, palm up, and pushing a door.
        const Vec3 turns[] = {{0, 0, 0}, {0, 0, -sign * PI / 2}, {0, 0, -sign * 0.85f * PI}, {-1.3f, 0, 0}};
        const Quat rotation = quat_from_vector(turns[i / 2]);
        amble_reach reach = {0};
        quat_store(reach.rotation, quat_scale(rotation, 3));
        actor_reach(&actor, side, vec3(sign * 0.2f, 1.25f, 0.45f), reach);
        actor_hold(&actor, 1);
        const Vec3 fingers =
            vec3_sub(actor_bone(&actor, bone_on(side, BONE_MIDDLE)), actor_wrist(&actor, side));
        const Vec3 knuckles = vec3_sub(actor_bone(&actor, bone_on(side, BONE_LITTLE)),
                                       actor_bone(&actor, bone_on(side, BONE_INDEX)));
        const float errors[] = {
            degrees_between(fingers, quat_rotate(rotation, VEC3_FORWARD)),
            degrees_between(vec3_scale(vec3_cross(fingers, knuckles), sign), quat_rotate(rotation, VEC3_UP))};
        cr_expect(errors[0] < 3 && errors[1] < 3, "%d: %.1f and %.1f degrees", i, errors[0], errors[1]);
        CHECK(state_of(&actor, side).error < 0.005f);
    }
    actor_close(&actor);
}

/// The direction in which one of the held item's axes points, for an actor at a yaw of 0.
static Vec3 item_way(const Actor *actor, Vec3 axis)
{
    amble_held held = {.size = sizeof held};
    CHECK(amble_character_held(actor->character, &held));
    return quat_rotate(quat_load(held.model.rotation), axis);
}

Test(reach, an_item_goes_with_its_hand_and_a_second_hand_keeps_or_leaves_its_grip)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_take(&actor, "rifle");
    actor_hold(&actor, 1);
    const Vec3 holding = actor_wrist(&actor, SIDE_RIGHT);
    const float span = vec3_distance(actor_wrist(&actor, SIDE_LEFT), holding);
    const float pitch = item_way(&actor, VEC3_FORWARD).y;
    actor_reach(&actor, SIDE_RIGHT, vec3_add(holding, vec3(0.03f, 0.2f, 0.08f)), (amble_reach){0});
    actor_hold(&actor, 1);
    CHECK(state_of(&actor, SIDE_RIGHT).error < 0.005f);
    CHECK_NEAR(vec3_distance(actor_wrist(&actor, SIDE_LEFT), actor_wrist(&actor, SIDE_RIGHT)), span, 0.01);
    CHECK_NEAR(item_way(&actor, VEC3_FORWARD).y, pitch, 0.1);

    actor_reach(&actor, SIDE_RIGHT, vec3(-0.75f, 1.4f, 0.1f), (amble_reach){0});
    actor_hold(&actor, 1.5f);
    CHECK(state_of(&actor, SIDE_RIGHT).error < 0.01f && gap_to_spine(&actor, BONE_HAND) > 0.12f);

    actor_let_go(&actor);
    actor_reach(&actor, SIDE_LEFT, vec3(0.4f, 1.4f, 0.35f), (amble_reach){0});
    actor_hold(&actor, 1.5f);
    CHECK(state_of(&actor, SIDE_LEFT).error < 0.005f);
    CHECK_VEC3(actor_wrist(&actor, SIDE_RIGHT), holding, 0.1);
    actor_close(&actor);
}

Test(reach, a_wall_bends_the_fingers_and_stops_the_head_and_the_hand)
{
    Actor actor;
    TestWorld world;
    const TestBox wall = {.center = {0, 1.5f, 1}, .size = {4, 3, 1}};
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, &wall, 1, (TestWorldOptions){0});
    const Vec3 points[] = {{-0.2f, 1.2f, 0.45f}, {-0.2f, 0.2f, 0.45f}, {-0.2f, 1, 0.8f}};
    for (int i = 0; i < COUNT_OF(points); i++) {
        Watch watch = {0};
        actor_reach(&actor, SIDE_RIGHT, points[i], (amble_reach){0});
        watch_hold(&watch, &actor, 1.5f);
        const float fingertip = actor_bone(&actor, bone_on(SIDE_RIGHT, BONE_MIDDLE + 2)).z;
        cr_expect(watch.depth < 0.01f && fingertip < 0.52f && actor_bone(&actor, BONE_HEAD).z < 0.45f);
        cr_expect(state_of(&actor, SIDE_RIGHT).error < maximum(points[i].z - 0.4f, 0.01f));
    }
    actor_close(&actor);
}
