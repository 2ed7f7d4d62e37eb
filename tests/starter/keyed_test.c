#include "core/starter/keyed.h"
#include "starter/motion_checks.h"

#define SHELF              \
    {                      \
        -0.2f, 1.4f, 0.42f \
    }

/// A step forward onto the left foot, with the right hand held to a shelf while the body moves under it.
static const KeyPose REACH[] = {
    {0},
    {0.2f, .pose.feet[SIDE_LEFT].ball = {0, 0.08f, 0.1f}},
    {0.4f, .pose = {.hips = {0, -0.03f, 0.05f},
                    .feet[SIDE_LEFT].ball.z = 0.2f,
                    .arms[SIDE_RIGHT] = {.on_target = 1, .target = SHELF}}},
    {1,
     0.2f,
     {0, 0, 0.1f},
     30,
     .pose = {.hips = {0, -0.02f, 0.14f},
              .chest.yaw = 20,
              .feet[SIDE_LEFT].ball.z = 0.2f,
              .arms[SIDE_RIGHT] = {.on_target = 1, .target = SHELF}}},
};

Test(keyed, hands_and_feet_hold_their_targets)
{
    Arena arena = {0};
    const Take take = keyed_take(&arena, mannequin_rig(&arena), &(KeyedClip){KEY_POSES(REACH)});
    cr_assert_eq(take.frame_count, 31);
    for (int frame = 12; frame < take.frame_count; frame++) {
        CHECK_VEC3(bone_at(&take, (float)frame, bone_on(SIDE_RIGHT, BONE_HAND)), (Vec3)SHELF, 1e-4);
        CHECK_NEAR(bone_at(&take, (float)frame, BONE_TOES).z, sole_standing(SIDE_LEFT).ball.z + 0.2f, 1e-4);
    }
    CHECK(take.contacts[SIDE_LEFT][6] == 0 && take.contacts[SIDE_LEFT][12] == 1 &&
          take.contacts[SIDE_RIGHT][6] == 1);
    CHECK_NEAR(take.root[30].yaw, 30 * DEGREES, 1e-6);
    check_footing(&take);
    arena_free(&arena);
}

Test(keyed, mirroring_swaps_the_sides)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const Take take = keyed_take(&arena, rig, &(KeyedClip){KEY_POSES(REACH)});
    const Take image = keyed_take(&arena, rig, &(KeyedClip){KEY_POSES(REACH), .mirrored = true});
    for (int frame = 0; frame < take.frame_count; frame++) {
        // The legs are left out, for the standing feet are not level.
        for (Bone bone = BONE_SHOULDER; bone < BONE_FIRST_RIGHT; bone++)
            CHECK_VEC3(bone_at(&image, (float)frame, bone_mirror(bone)),
                       vec3_on(SIDE_RIGHT, bone_at(&take, (float)frame, bone)), 1e-4);
        CHECK(image.contacts[SIDE_RIGHT][frame] == take.contacts[SIDE_LEFT][frame]);
        CHECK_NEAR(image.root[frame].yaw, -take.root[frame].yaw, 0);
    }
    arena_free(&arena);
}

Test(keyed, motion_never_overshoots_its_keys)
{
    static const KeyPose DROP[] = {
        {0}, {0.1f, .pose.hips.y = -0.3f}, {1, .pose.hips.y = -0.31f}, {.time = 1.2f}};
    Arena arena = {0};
    const Take take = keyed_take(&arena, mannequin_rig(&arena), &(KeyedClip){KEY_POSES(DROP), .loops = true});
    for (int frame = 0; frame < take.frame_count; frame++)
        CHECK_NEAR(bone_at(&take, 0, BONE_HIPS).y - bone_at(&take, (float)frame, BONE_HIPS).y, 0.155,
                   0.15501);

    arena_free(&arena);
}

/// A bow, with one arm thrown up, which stops dead and is then held.
static const KeyPose BOW[] = {
    {0},
    {0.25f, .pose = {.hips.y = -0.1f,
                     .pelvis.pitch = 10,
                     .chest.pitch = 40,
                     .head.pitch = 55,
                     .arms[SIDE_LEFT] = {.swing = 70, .elbow = 60}}},
    {1.5f, .pose = {.hips.y = -0.1f,
                    .pelvis.pitch = 10,
                    .chest.pitch = 40,
                    .head.pitch = 55,
                    .arms[SIDE_LEFT] = {.swing = 70, .elbow = 60}}},
};

/// How far a joint has turned from the first frame, relative to its parent.
static float turn_of(const Take *take, int frame, Bone bone)
{
    const Quat now = take_frame(take, frame)[mannequin_joint(bone)].rotation;
    return vec3_length(
        quat_to_vector(quat_mul(now, quat_inverse(take->locals[mannequin_joint(bone)].rotation))));
}

static int arrival_of(const Take *take, Bone bone)
{
    int frame = 0;
    while (turn_of(take, frame, bone) < 0.9f * turn_of(take, take->frame_count - 1, bone))
        frame++;
    return frame;
}

Test(keyed, with_overlap_each_part_arrives_after_its_carrier_swings_past_and_settles)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const Take plain = keyed_take(&arena, rig, &(KeyedClip){KEY_POSES(BOW), .fine = true});
    const Take take = keyed_take(&arena, rig, &(KeyedClip){KEY_POSES(BOW), .fine = true, .overlaps = true});
    const int last = take.frame_count - 1;
    CHECK(arrival_of(&plain, BONE_HIPS) == arrival_of(&plain, BONE_LOWER_ARM));
    CHECK(arrival_of(&take, BONE_HIPS) < arrival_of(&take, BONE_CHEST));
    CHECK(arrival_of(&take, BONE_CHEST) < arrival_of(&take, BONE_LOWER_ARM));
    const Bone loose[] = {BONE_CHEST, BONE_HEAD, BONE_UPPER_ARM, BONE_LOWER_ARM};
    for (int i = 0; i < COUNT_OF(loose); i++) {
        const float key = turn_of(&plain, last, loose[i]);
        float furthest = 0;
        for (int frame = 0; frame <= last; frame++)
            furthest = maximum(furthest, turn_of(&take, frame, loose[i]));
        cr_assert(furthest > 1.04f * key && furthest < 1.4f * key, "%s: %g", bone_name(loose[i]),
                  furthest / key);
        CHECK_NEAR(turn_of(&take, 60, loose[i]), key, 0.5 * DEGREES);
        CHECK_NEAR(turn_of(&take, last, loose[i]), key, 1e-5);
    }
    arena_free(&arena);
}

Test(keyed, overlap_moves_neither_the_legs_nor_a_hand_on_its_target)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const Take plain = keyed_take(&arena, rig, &(KeyedClip){KEY_POSES(REACH)});
    const Take take = keyed_take(&arena, rig, &(KeyedClip){KEY_POSES(REACH), .overlaps = true});
    float free_hand = 0;
    for (int frame = 0; frame < take.frame_count; frame++) {
        const float at = (float)frame;
        for (Bone bone = BONE_UPPER_LEG; bone <= BONE_TOES; bone++)
            CHECK_VEC3(bone_at(&take, at, bone), bone_at(&plain, at, bone), 0);
        if (frame >= 12)
            CHECK_VEC3(bone_at(&take, at, bone_on(SIDE_RIGHT, BONE_HAND)), (Vec3)SHELF, 1e-4);
        free_hand =
            maximum(free_hand, vec3_distance(bone_at(&take, at, BONE_HAND), bone_at(&plain, at, BONE_HAND)));
    }
    CHECK(free_hand > 0.005f);
    arena_free(&arena);
}
