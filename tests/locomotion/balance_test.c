// Tests of the centre of mass and of balance. They go by joint positions, as a viewer would.
#include "character/actor.h"

#include <amble/debug.h>
#include <string.h>

static Actor actor;

static void close_actor(void)
{
    actor_close(&actor);
}

TestSuite(balance, .fini = close_actor);

/// Sway is off, so that two runs differ only by the setting.
static void open_with(uint32_t controller, const char *setting, float value)
{
    actor_close(&actor);
    actor_open(&actor, NULL, controller);
    actor_set(&actor, "weight.variation", 0);
    actor_set(&actor, setting, value);
}

static Vec3 capsule(void)
{
    return vec3_of_position(actor.motion.position);
}

static Vec3 hips(void)
{
    return actor_bone(&actor, BONE_HIPS);
}

/// The trunk's angle from upright, toward a direction.
static float lean_toward(Vec3 direction)
{
    const Vec3 trunk = vec3_sub(actor_bone(&actor, BONE_HEAD), hips());
    return arc_tangent(vec3_dot(trunk, direction), trunk.y);
}

static float yaw_across(Bone left)
{
    return vec3_yaw(vec3_sub(actor_bone(&actor, left), actor_bone(&actor, bone_mirror(left))));
}

/// Throws the stick about, and now and then jumps or changes gait.
static void play_at_random(Random *random)
{
    actor.input.buttons = 0;
    if (random_range(random, 0, 1) > 2 * actor.context.dt)
        return;
    const Vec3 stick = vec3_from_yaw(random_range(random, -PI, PI));
    const float push = random_range(random, 0, 1) < 0.25f ? 0 : 1;
    actor_push(&actor, push * stick.x, push * stick.z);
    actor.input.gait = (uint32_t)random_range(random, 0, 2.99f);
    actor.input.buttons = random_range(random, 0, 1) < 0.1f ? AMBLE_BUTTON_JUMP : 0;
}

Test(balance, no_amount_of_weight_moves_the_capsule)
{
    enum {
        TICKS = 600
    };
    static amble_motion weightless[TICKS];
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        for (int amount = 0; amount <= 2; amount++) {
            open_with(controller, "weight.amount", (float)amount);
            Random random = {controller + 1};
            for (int tick = 0; tick < TICKS; tick++) {
                play_at_random(&random);
                actor_tick(&actor);
                if (amount == 0)
                    weightless[tick] = actor.motion;
                CHECK_VEC3(capsule(), vec3_of_position(weightless[tick].position), 0);
                CHECK_NEAR(actor.motion.yaw, weightless[tick].yaw, 0);
            }
        }
    }
}

Test(balance, the_body_keeps_within_the_roots_limit_at_any_rate)
{
    const float rates[] = {20, 60, 144};
    const float limits[] = {0.36f, 0.15f, 0.6f};
    const float hips_from_root = 0.12f;
    for (uint32_t i = 0; i < 3 * CONTROLLER_COUNT; i++) {
        const float limit = limits[i / CONTROLLER_COUNT];
        open_with(i % CONTROLLER_COUNT, "root.limit", limit);
        actor.context.dt = 1 / rates[(i + i / 3) % 3];
        Random random = {i + 1};
        float furthest = 0;
        for (int tick = (int)(10 / actor.context.dt); tick > 0; tick--) {
            play_at_random(&random);
            actor_tick(&actor);
            furthest = maximum(furthest, vec3_length(vec3_flat(vec3_sub(hips(), capsule()))));
        }
        CHECK(furthest > limit / 2);
        CHECK_NEAR(furthest, 0, limit + hips_from_root);
    }
}

/// The greatest change of a point's velocity along Z within a fifth of a second, as an acceleration.
static float hardest_acceleration(Vec3 (*point)(void), float seconds)
{
    enum {
        WINDOW = 12
    };
    float past[2 * WINDOW + 1];
    float hardest = 0;
    for (int tick = 0; tick < (int)(60 * seconds); tick++) {
        if (tick == 2 * WINDOW)
            actor_push(&actor, 0, 0);
        actor_tick(&actor);
        memmove(past + 1, past, sizeof past - sizeof *past);
        past[0] = point().z;
        if (tick >= 2 * WINDOW)
            hardest = maximum(hardest, fabsf(past[0] - 2 * past[WINDOW] + past[2 * WINDOW]) / square(0.2f));
    }
    return hardest;
}

static float hardest_stop(uint32_t controller, Vec3 (*point)(void), float lag)
{
    open_with(controller, "weight.lag", lag);
    actor_set(&actor, "mover.braking", 30);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 2);
    return hardest_acceleration(point, 2);
}

Test(balance, the_body_stops_within_a_shoes_grip_though_the_capsule_stops_dead)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        CHECK(hardest_stop(controller, capsule, 0.2f) > 12);
        const float hardest = hardest_stop(controller, hips, 0.2f);
        CHECK_NEAR(hardest, 0, 9.81);
        actor_hold(&actor, 1);
        CHECK_NEAR(hips().z, capsule().z, 0.2);
        CHECK(hardest_stop(controller, hips, 0) > hardest + 1);
    }
}

typedef struct Means {
    float lean;   ///< Toward the left of the way of travel.
    float pitch;  ///< Along it.
    float height; ///< Of the hips.
    float feet;   ///< How far the planted feet are to the left of the centre of mass.
    int steps;
} Means;

/// Over six seconds of running, with the stick turning left at so many radians a second.
static Means run_round(float turn_rate)
{
    Means means = {0};
    const int settling = 120;
    const int ticks = 360;
    float planted = 0;
    for (int tick = 0; tick < settling + ticks; tick++) {
        const Vec3 stick = vec3_from_yaw(turn_rate * (float)tick / 60);
        actor_push(&actor, stick.x, stick.z);
        actor_tick(&actor);
        if (tick < settling)
            continue;
        const Vec3 ahead = vec3_direction(vec3_load(actor.motion.velocity), VEC3_ZERO);
        const Vec3 left = vec3_cross(VEC3_UP, ahead);
        means.lean += lean_toward(left) / (float)ticks;
        means.pitch += lean_toward(ahead) / (float)ticks;
        means.height += hips().y / (float)ticks;
        // The trunk, arms and head are two thirds of the mass, and lie about halfway to the head.
        const Vec3 center = vec3_lerp(hips(), actor_bone(&actor, BONE_HEAD), 1.0f / 3);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Vec3 foot = actor_bone(&actor, bone_on(side, BONE_TOES));
            if (foot.y < 0.03f) {
                means.feet += vec3_dot(vec3_sub(foot, center), left);
                planted++;
            }
        }
        means.steps += actor_footsteps(&actor);
    }
    means.feet /= planted;
    return means;
}

Test(balance, a_steady_gait_is_left_as_it_is)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_with(controller, "weight.amount", 0);
        const Means plain = run_round(0);
        open_with(controller, "weight.amount", 1);
        const Means weighty = run_round(0);
        CHECK_NEAR(weighty.pitch, plain.pitch, 0.5f * DEGREES);
        CHECK_NEAR(weighty.height, plain.height, 0.003);
        CHECK_NEAR(weighty.steps, plain.steps, 1);
    }
}

/// On a circle the ground must push inward by v w, so the line from the feet leans by atan(v w / g).
Test(balance, a_runner_on_a_circle_leans_in_and_treads_outside_as_the_force_needs)
{
    const float turn_rate = 1.2f;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_with(controller, "weight.amount", 1);
        const Means means = run_round(turn_rate);
        const float slope = vec3_length(vec3_load(actor.motion.velocity)) * turn_rate / 9.81f;
        CHECK_NEAR(means.lean, arc_tangent(slope, 1), 8 * DEGREES);
        CHECK_NEAR(-means.feet / means.height, slope, slope / 2.5f);
        open_with(controller, "weight.brace", 0);
        CHECK(run_round(turn_rate).feet > means.feet + 0.1f);
        open_with(controller, "weight.amount", 0.5f);
        CHECK(run_round(turn_rate).lean < 0.75f * means.lean);
    }
}

/// The fastest that the hips turn over a fifth of a second in a running reversal, in degrees a second.
static float fastest_turn(uint32_t controller, float turn_speed)
{
    open_with(controller, "weight.turn_speed", turn_speed);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 2);
    actor_push(&actor, 0, -1);
    float yaws[150];
    float fastest = 0;
    for (int tick = 0; tick < 150; tick++) {
        actor_tick(&actor);
        yaws[tick] = yaw_across(BONE_UPPER_LEG);
        if (tick >= 12)
            fastest = maximum(fastest, fabsf(wrap_angle(yaws[tick] - yaws[tick - 12])) / 0.2f);
    }
    CHECK_NEAR(wrap_angle(yaws[149] + PI / 2), 0, 0.4);
    return fastest / DEGREES;
}

Test(balance, a_reversal_is_turned_no_faster_than_the_setting_and_a_strides_swing)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++)
        CHECK_NEAR(fastest_turn(controller, 400), 0, 520);
    CHECK(fastest_turn(AMBLE_CONTROLLER_LAYERED, 100000) > 520);
    CHECK_NEAR(fastest_turn(AMBLE_CONTROLLER_LAYERED, 250), 0, 400);
}

/// The mean angle between the shoulders and the hips while running sideways, in degrees.
static float strafing_twist(uint32_t controller, float limit)
{
    open_with(controller, "weight.twist_limit", limit);
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_push(&actor, 1, 0);
    actor_hold(&actor, 2);
    float twist = 0;
    for (int tick = 0; tick < 180; tick++) {
        actor_tick(&actor);
        twist += wrap_angle(yaw_across(BONE_UPPER_ARM) - yaw_across(BONE_UPPER_LEG)) / 180;
    }
    return fabsf(twist) / DEGREES;
}

Test(balance, running_sideways_twists_the_spine_no_further_than_its_limit)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        CHECK(strafing_twist(controller, 180) > 25);
        CHECK_NEAR(strafing_twist(controller, 10), 10, 4);
    }
}

Test(balance, variation_shifts_a_standing_bodys_weight_over_feet_that_stay)
{
    float widths[3];
    float plain[1200]; // The idle shifts its weight too.
    for (int variation = 0; variation <= 2; variation++) {
        open_with(AMBLE_CONTROLLER_LAYERED, "weight.variation", (float)variation);
        actor_hold(&actor, 1);
        const Vec3 toes = actor_bone(&actor, BONE_TOES);
        float least = INFINITY;
        float most = -INFINITY;
        for (int tick = 0; tick < 1200; tick++) {
            actor_tick(&actor);
            plain[tick] = variation == 0 ? hips().x : plain[tick];
            least = minimum(least, hips().x - plain[tick]);
            most = maximum(most, hips().x - plain[tick]);
            CHECK_VEC3(actor_bone(&actor, BONE_TOES), toes, 0.003);
        }
        widths[variation] = most - least;
    }
    CHECK(widths[1] > 0.02f && widths[2] > widths[1] + 0.03f);
}

Test(balance, its_view_draws_the_support_that_the_acceleration_needs)
{
    open_with(AMBLE_CONTROLLER_LAYERED, "mover.acceleration", 3);
    actor_set(&actor, "mover.friction", 0);
    actor_set(&actor, "weight.lag", 0);
    amble_line lines[256];
    amble_debug debug = {sizeof debug, AMBLE_VIEW_BALANCE, lines, .line_capacity = 256};
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 0.5f);
    const float speed = actor.motion.velocity[2];
    actor.context.debug = &debug;
    actor_tick(&actor);
    const float acceleration = (actor.motion.velocity[2] - speed) / actor.context.dt;
    int supports = 0;
    for (const amble_line *line = lines; line < lines + debug.line_count; line++) {
        const double height = line->from[1] - line->to[1];
        if (height > 0.5) {
            CHECK_NEAR((line->from[2] - line->to[2]) / height, acceleration / 9.81, 0.01);
            supports++;
        }
    }
    CHECK(acceleration > 1 && supports == 1);
}

Test(balance, a_push_that_passes_through_zero_does_not_jerk_the_trunk)
{
    Vec3 heads[2];
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_hold(&actor, 0.2f);
    for (int sideways = 0; sideways < 2; sideways++) {
        Balance *balance = &actor.character->cosmetic.locomotion.balance;
        balance->sink.value = 0.1f;
        balance->tilt = sideways ? vec3(1e-3f, 0, 0) : vec3(0, 0, 1e-3f);
        amble_evaluate(&actor.context, actor.character,
                       &(amble_pose){sizeof(amble_pose), .model = actor.models});
        heads[sideways] = actor_bone(&actor, BONE_HEAD);
    }
    CHECK_VEC3(heads[0], heads[1], 0.005f);
}
