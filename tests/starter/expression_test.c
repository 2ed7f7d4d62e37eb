// What makes the starter's motion a person's: unlike strides, a restless idle, and the effort of changing
// pace.
#include "base/memory.h"
#include "core/analysis/tags.h"
#include "core/starter/gait_take.h"
#include "core/starter/starter.h"
#include "starter/motion_checks.h"

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(expression, .fini = free_arena);

/// A bone from the hips, in the root's frame.
static Vec3 from_hips(const Take *take, int frame, Bone bone)
{
    return vec3_turn(vec3_sub(bone_at(take, (float)frame, bone), bone_at(take, (float)frame, BONE_HIPS)),
                     -take->root[frame].yaw);
}

/// In degrees.
static float yaw_of(const Take *take, int frame, Bone bone)
{
    const Transform model =
        skeleton_joint_model(&take->rig->skeleton, take_frame(take, frame), mannequin_joint(bone));
    return vec3_yaw(quat_rotate(model.rotation, VEC3_FORWARD)) / DEGREES;
}

static bool lands(const Take *take, Side side, int frame)
{
    return take->contacts[side][frame] > take->contacts[side][frame - 1];
}

Test(expression, no_two_strides_of_a_cycle_are_alike_and_the_seed_picks_them)
{
    const Rig *rig = mannequin_rig(&arena);
    RootTrajectory walk = {.pace.speed = 1.3f, .strides = 4};
    Take take = gait_take(&arena, rig, &walk);
    take.name = "a walk";
    check_seam(&take);
    Vec3 hands[4];
    int count = 0;
    for (int frame = 1; frame < take.frame_count; frame++) {
        if (!lands(&take, SIDE_LEFT, frame))
            continue;
        CHECK(count < 4);
        hands[count] = from_hips(&take, frame, bone_mirror(BONE_HAND));
        for (int other = 0; other < count; other++)
            CHECK_NEAR(vec3_distance(hands[count], hands[other]), 0.052, 0.048);
        count++;
    }
    CHECK(count == 4);
    walk.seed++;
    const Take other = gait_take(&arena, rig, &walk);
    CHECK(vec3_distance(from_hips(&take, 0, BONE_HAND), from_hips(&other, 0, BONE_HAND)) > 0.004f);
}

Test(expression, the_idle_rests_on_each_leg_and_looks_each_way_on_feet_that_stay)
{
    const Starter starter = starter_begin(&arena, STARTER_DEFAULT);
    const Take *idle = starter_find(&starter, "stand.idle");
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Bone toes = bone_on(side, BONE_TOES);
        float shift = 0;
        float look = 0;
        for (int frame = 0; frame < idle->frame_count; frame++) {
            shift = maximum(shift, side_sign(side) * bone_at(idle, (float)frame, BONE_HIPS).x);
            look = maximum(look, side_sign(side) * yaw_of(idle, frame, BONE_HEAD));
            CHECK_VEC3(bone_at(idle, (float)frame, toes), bone_at(idle, 0, toes), 0.001);
        }
        CHECK(shift > 0.025f && look > 15);
    }
}

Test(expression, a_runner_brakes_on_each_foot_and_the_arms_settle_after_the_feet)
{
    const Starter starter = starter_create(&arena, STARTER_DEFAULT);
    const Take *stop = starter_find(&starter, "run.stop.forward");
    float shed[SIDE_COUNT] = {0}; // The speed that is lost while that foot alone is down.
    int halts = 1;
    for (; take_speed(stop, halts) > 0.01f; halts++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            if (stop->contacts[side][halts] > stop->contacts[side_other(side)][halts])
                shed[side] += take_speed(stop, halts - 1) - take_speed(stop, halts);
    CHECK(shed[SIDE_LEFT] > 0.6f && shed[SIDE_RIGHT] > 0.6f);
    const Vec3 left = from_hips(stop, halts, BONE_HAND);
    const Vec3 right = from_hips(stop, halts, bone_mirror(BONE_HAND));
    CHECK(right.z > left.z + 0.1f);
    CHECK(right.y > from_hips(stop, stop->frame_count - 1, bone_mirror(BONE_HAND)).y + 0.1f);
}

Test(expression, the_head_leads_the_chest_and_the_chest_the_hips_round_a_corner_with_the_inside_arm_out)
{
    const RootTrajectory corner = {.pace.speed = 3,
                                   .changes = {{1, 0.6f, 0.6f, {3, 90, 90, 0, 0}}},
                                   .duration = 2.5f,
                                   .plant_time = 1.17f,
                                   .plant_side = SIDE_RIGHT};
    const Take take = gait_take(&arena, mannequin_rig(&arena), &corner);
    const Bone parts[] = {BONE_HEAD, BONE_UPPER_CHEST, BONE_HIPS};
    int frames[3] = {0};
    for (int i = 0; i < COUNT_OF(parts); i++)
        while (yaw_of(&take, frames[i], parts[i]) < 25)
            frames[i]++;
    CHECK(frames[0] < frames[1] && frames[1] < frames[2]);
    float steady = 0;
    float turning = 0;
    for (int frame = 0; frame < take.frame_count; frame++) {
        const float span = vec3_length(vec3_flat(
            vec3_sub(from_hips(&take, frame, BONE_HAND), from_hips(&take, frame, BONE_UPPER_CHEST))));
        steady = (float)frame < 0.7f * take.rate ? maximum(steady, span) : steady;
        turning = maximum(turning, span);
    }
    CHECK(turning > steady + 0.1f);
}
