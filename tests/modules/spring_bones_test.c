// The example's spring bones, on the starter pack with one finger made into a long, loose chain.
// bindings/js/test/spring_bones.test.js compares whole garments with three-vrm.
#include "base/memory.h"
#include "character/actor.h"

#include <amble/network.h>
#include <spring_bones.h>

enum {
    LINKS = 3
};

static const float LENGTH = 0.15f;

static struct {
    SpringJoint joints[LINKS];
    SpringCollider collider;
    amble_module module;
} chain;

/// Its last link may be changed before open_chain.
static amble_pack *chained_pack(Vec3 gravity, float drag)
{
    amble_pack *pack = starter_pack_load();
    for (int i = 0; i < LINKS; i++)
        chain.joints[i] = (SpringJoint){pack->skeleton.bones[BONE_INDEX + i],
                                        NO_JOINT,
                                        {LENGTH, 0, 0},
                                        .radius = 0.02f,
                                        .stiffness = 1,
                                        .drag = drag,
                                        .gravity = gravity};
    chain.collider =
        (SpringCollider){pack->skeleton.bones[BONE_UPPER_LEG], VEC3_ZERO, {0, -0.5f, 0}, .radius = 0.17f};
    pack->spring_joints = chain.joints;
    pack->spring_joint_count = LINKS;
    pack->spring_colliders = &chain.collider;
    pack->spring_collider_count = 1;
    return pack;
}

static void open_chain(Actor *actor, amble_pack *pack)
{
    chain.module = spring_bones_module(pack);
    actor_open_with(actor, pack, AMBLE_CONTROLLER_LAYERED, (const amble_module *[]){&chain.module}, 1);
}

static void close_chain(Actor *actor)
{
    CHECK(amble_character_check_modules(actor->archetype, actor->character, NULL));
    actor_close(actor);
}

/// The way that a link points, in the capsule's frame.
static Vec3 link_direction(const Actor *actor, int link)
{
    return matrix_column(&actor->models[chain.joints[link].joint], 0);
}

Test(spring_bones, a_link_comes_to_rest_along_the_sum_of_its_stiffness_and_its_gravity)
{
    const Vec3 gravity = {1.5f, 0, 0.5f};
    Actor loose;
    Actor stiff;
    open_chain(&loose, chained_pack(gravity, 0.5f));
    actor_open(&stiff, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_hold(&loose, 2);
    actor_hold(&stiff, 2);
    CHECK_VEC3(link_direction(&loose, 0),
               vec3_direction(vec3_add(link_direction(&stiff, 0), gravity), VEC3_ZERO), 0.01);
    close_chain(&loose);
    actor_close(&stiff);
}

Test(spring_bones, in_steady_travel_drag_trails_a_link_unless_its_centre_travels_too)
{
    // Each step takes drag * speed from the tail's velocity, which gravity has to make up.
    const float drag = 0.9f;
    const float gravity = 6;
    for (int centred = 0; centred < 2; centred++) {
        amble_pack *pack = chained_pack(vec3(0, -gravity, 0), drag);
        chain.joints[0].stiffness = 0;
        chain.joints[0].center = centred ? pack->skeleton.bones[BONE_HAND] : NO_JOINT;
        Actor actor;
        open_chain(&actor, pack);
        actor.input.gait = AMBLE_GAIT_WALK;
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 2);
        Vec3 sum = VEC3_ZERO;
        for (int tick = 0; tick < 300; tick++) {
            actor_tick(&actor);
            sum = vec3_add(sum, link_direction(&actor, 0));
        }
        CHECK_NEAR(sum.z / sum.y, centred ? 0 : drag * actor.motion.velocity[2] / gravity, 0.02);
        close_chain(&actor);
    }
}

/// How far the last link's ball is outside the collider.
static float clearance(const Actor *actor)
{
    const Matrix *thigh = &actor->models[chain.collider.joint];
    const Vec3 from = matrix_point(thigh, chain.collider.from);
    const Vec3 span = matrix_vector(thigh, chain.collider.to);
    const Vec3 away =
        vec3_sub(matrix_point(&actor->models[chain.joints[LINKS - 1].joint], vec3(LENGTH, 0, 0)), from);
    const float along = clamp(vec3_dot(away, span) / vec3_dot(span, span), 0, 1);
    return vec3_distance(away, vec3_scale(span, along)) - chain.collider.radius - chain.joints[0].radius;
}

Test(spring_bones, a_link_that_is_pulled_into_a_capsule_lies_on_it_only_if_it_lists_it)
{
    for (uint32_t listed = 0; listed < 2; listed++) {
        amble_pack *pack = chained_pack(vec3(-0.5f, 0, 0), 0.5f);
        chain.joints[LINKS - 1].colliders[0] = listed;
        Actor actor;
        open_chain(&actor, pack);
        actor_hold(&actor, 2);
        if (listed) // Going back to its length after the push, as specified, leaves it a little way in.
            CHECK_NEAR(clearance(&actor), 0, 0.01);
        else
            cr_assert(clearance(&actor) < -0.05f, "the clearance is %g m", clearance(&actor));
        close_chain(&actor);
    }
}

enum {
    SAMPLES = 60, ///< Of a swing, 30 a second.
};

/// Lets the chain fall from where the animation has it into a sideways gravity.
static void record_swing(float hz, Vec3 *directions)
{
    Actor actor;
    open_chain(&actor, chained_pack(vec3(0, 0, 1), 0.05f));
    actor.context.dt = 0;
    actor_tick(&actor);
    actor.context.dt = 1 / hz;
    for (int sample = 0; sample < SAMPLES; sample++) {
        for (int tick = 0; tick < (int)(hz / 30); tick++)
            actor_tick(&actor);
        directions[sample] = link_direction(&actor, LINKS - 1);
    }
    close_chain(&actor);
}

Test(spring_bones, a_swing_is_the_same_at_any_tick_rate)
{
    static const float RATES[] = {30, 90, 240};
    Vec3 usual[SAMPLES];
    Vec3 other[SAMPLES];
    record_swing(60, usual);
    CHECK(vec3_distance(usual[0], usual[5]) > 0.5f);
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        record_swing(RATES[i], other);
        for (int sample = 0; sample < SAMPLES; sample++)
            CHECK_VEC3(other[sample], usual[sample], 0.01);
    }
}

Test(spring_bones, ticks_between_steps_move_it_smoothly)
{
    Actor actor;
    open_chain(&actor, chained_pack(vec3(0, 0, 1), 0.02f));
    actor.context.dt = 1.0f / 288;
    actor_hold(&actor, 0.1f);
    float fastest = 0;
    float harshest = 0;
    Vec3 step = VEC3_ZERO;
    for (int tick = 0; tick < 200; tick++) {
        const Vec3 before = link_direction(&actor, 0);
        actor_tick(&actor);
        const Vec3 next = vec3_sub(link_direction(&actor, 0), before);
        fastest = maximum(fastest, vec3_length(next));
        harshest = maximum(harshest, tick > 0 ? vec3_distance(next, step) : 0);
        step = next;
    }
    CHECK(harshest < 0.5f * fastest); // Were it to wait for each step, the two would be equal.
    close_chain(&actor);
}

Test(spring_bones, a_far_teleport_with_a_turn_leaves_the_swing_as_it_was)
{
    Actor actors[2];
    for (int i = 0; i < 2; i++) {
        open_chain(&actors[i], chained_pack(vec3(0, -1, 0), 0.05f));
        actor_push(&actors[i], 0, 1);
        actor_hold(&actors[i], 1);
    }
    amble_character_teleport(actors[1].character, &(amble_placement){{3e5, 0, -2e5}, PI / 2});
    actors[1].input.view_yaw = PI / 2;
    actor_push(&actors[1], 1, 0);
    for (int tick = 0; tick < 20; tick++) {
        actor_tick(&actors[0]);
        actor_tick(&actors[1]);
        CHECK_VEC3(link_direction(&actors[1], LINKS - 1), link_direction(&actors[0], LINKS - 1), 0.01);
    }
    close_chain(&actors[0]);
    close_chain(&actors[1]);
}

Test(spring_bones, back_in_sight_it_starts_from_the_pose_and_not_from_where_it_was_last_seen)
{
    Actor loose;
    Actor stiff;
    open_chain(&loose, chained_pack(VEC3_ZERO, 0.4f));
    actor_open(&stiff, NULL, AMBLE_CONTROLLER_LAYERED);
    for (int i = 0; i < 2; i++) {
        Actor *actor = i ? &stiff : &loose;
        actor_hold(actor, 0.2f);
        amble_character_set_detail(actor->character, AMBLE_DETAIL_NONE);
        actor_push(actor, 1, 0);
        actor_hold(actor, 1);
        actor_push(actor, 0, 0);
        actor_hold(actor, 2);
        amble_character_set_detail(actor->character, AMBLE_DETAIL_FULL);
    }
    for (int tick = 0; tick < 5; tick++) {
        actor_tick(&loose);
        actor_tick(&stiff);
        CHECK_VEC3(link_direction(&loose, 0), link_direction(&stiff, 0), 0.1);
    }
    close_chain(&loose);
    actor_close(&stiff);
}

/// Random sticks, jumps, tick lengths and LODs.
static uint64_t play_at_random(Actor *actor, Random random)
{
    for (int tick = 0; tick < 200; tick++) {
        if (tick % 20 == 0) {
            actor_push(actor, random_range(&random, -0.7f, 0.7f), random_range(&random, -0.7f, 0.7f));
            actor->input.buttons = random_range(&random, 0, 1) < 0.3f ? AMBLE_BUTTON_JUMP : 0;
            amble_character_set_detail(actor->character, (uint32_t)random_range(&random, 0, 3.9f));
        }
        actor->context.dt = random_range(&random, 0, 0.05f);
        actor_tick(actor);
    }
    return amble_character_hash(actor->archetype, actor->character);
}

Test(spring_bones, it_rolls_back_to_the_same_bits_and_a_forged_clock_is_refused)
{
    Arena arena = {0};
    Actor actor;
    open_chain(&actor, chained_pack(vec3(0, -1, 0), 0.1f));
    const size_t size = amble_snapshot_size(actor.archetype);
    void *snapshot = arena_allocate(&arena, size, 1);
    for (uint64_t seed = 1; seed < 4; seed++) {
        amble_character_save(actor.archetype, actor.character, snapshot);
        const uint64_t first = play_at_random(&actor, (Random){seed});
        CHECK(amble_character_restore(actor.archetype, actor.character, snapshot, size, NULL));
        CHECK(play_at_random(&actor, (Random){seed}) == first);
    }
    amble_module_data data = {.size = sizeof data};
    CHECK(amble_character_module(actor.archetype, actor.character, "spring_bones", &data));
    ((float *)data.cosmetic)[6] = 1e30f; // The clock follows three doubles.
    amble_character_save(actor.archetype, actor.character, snapshot);
    amble_error error;
    CHECK(!amble_character_restore(actor.archetype, actor.character, snapshot, size, &error));
    CHECK_CONTAINS(error.message, "spring_bones");
    close_chain(&actor);
    arena_free(&arena);
}

Test(spring_bones, a_ragdoll_does_not_stop_it)
{
    Actor actor;
    open_chain(&actor, chained_pack(vec3(20, 0, 0), 0.5f));
    actor.input.buttons = AMBLE_BUTTON_RAGDOLL;
    actor_hold(&actor, 1);
    CHECK(actor.motion.mode == AMBLE_MODE_RAGDOLL);
    CHECK(vec3_turn(link_direction(&actor, 0), actor.motion.yaw).x > 0.99f);
    close_chain(&actor);
}
