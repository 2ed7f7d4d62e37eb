// Tests of compressing and sampling joint keys.
#include "core/pipeline/key_packer.h"
#include "core/support/geometry.h"
#include "formats/read.h"
#include "pose/pose.h"
#include "support/check.h"

#include <string.h>

typedef struct Take {
    Skeleton skeleton;
    Transform *locals;
    int frame_count;
} Take;

static Take new_take(Arena *arena, const int16_t *parents, int joint_count, int frame_count)
{
    const Take take = {{.joint_count = joint_count, .parents = parents},
                       ARENA_ARRAY(arena, Transform, joint_count * frame_count),
                       frame_count};
    for (int i = 0; i < joint_count * frame_count; i++)
        take.locals[i] = TRANSFORM_IDENTITY;
    return take;
}

static Transform *take_frame(const Take *take, int frame)
{
    return &take->locals[frame * take->skeleton.joint_count];
}

static Bytes pack_take(Arena *arena, const Take *take)
{
    const Bytes bytes = keys_pack(arena, &take->skeleton, take->locals, take->frame_count);
    amble_error error = {""};
    cr_assert(keys_validate(bytes.data, bytes.size, take->skeleton.joint_count, take->frame_count, &error),
              "%s", error.message);
    return bytes;
}

/// The furthest that a joint strays in model space, at each frame and a third of the way to the next.
static float worst_error(Arena *arena, const Take *take, Bytes keys)
{
    const int joint_count = take->skeleton.joint_count;
    const PoseKernels *kernels = pose_kernels(simd_best_level());
    Pose *pose = arena_allocate(arena, pose_size(joint_count), 1);
    Matrix *got = ARENA_ARRAY(arena, Matrix, joint_count);
    Matrix *want = ARENA_ARRAY(arena, Matrix, joint_count);
    float worst = 0;
    for (int step = 0; step < 2 * take->frame_count - 1; step++) {
        const int frame = step / 2;
        const float alpha = step % 2 ? 0.375f : 0;
        kernels->sample(pose, (const Keys *)keys.data, (float)frame + alpha);
        kernels->to_model(got, pose, &take->skeleton);
        for (int joint = 0; joint < joint_count; joint++) {
            const Transform local = transform_lerp(take_frame(take, frame)[joint],
                                                   take_frame(take, frame + step % 2)[joint], alpha);
            const int parent = take->skeleton.parents[joint];
            want[joint] = matrix_from_transform(local);
            if (parent != NO_JOINT)
                want[joint] = matrix_mul(&want[parent], &want[joint]);
            const float error = vec3_distance(matrix_column(&got[joint], 3), matrix_column(&want[joint], 3));
            CHECK(isfinite(error));
            worst = maximum(worst, error);
        }
    }
    return worst;
}

static const int16_t CHAIN[] = {NO_JOINT, 0, 1, 2, 3, 4, 5, 6, 7, 8, NO_JOINT, 10};

/// Under an armature in centimetres, some joints spin many times, some slide, some swell and some hold still.
static Take wild_take(Arena *arena, int frame_count)
{
    Random random = {1};
    const Take take = new_take(arena, CHAIN, 12, frame_count);
    for (int joint = 0; joint < 12; joint++) {
        const Quat start = joint == 1 ? QUAT_IDENTITY : random_quat(&random);
        const Vec3 spin = random_vec3(&random, joint % 3 == 2 ? 0 : 0.4f);
        const Vec3 offset = random_vec3(&random, joint == 0 || joint >= 10 ? 0.2f : 20);
        for (int frame = 0; frame < frame_count; frame++) {
            Transform *local = &take_frame(&take, frame)[joint];
            const float wave = sine(0.1f * (float)(frame + joint));
            const Quat turned = quat_mul(start, quat_from_vector(vec3_scale(spin, (float)frame)));
            local->rotation = quat_scale(turned, random_below(&random, 2) ? 1 : -1);
            local->translation = vec3_scale(offset, joint % 4 == 1 ? 1 + wave : 1);
            local->scale = joint == 0   ? vec3(0.01f, 0.01f, 0.01f)
                           : joint == 5 ? vec3(1 + wave, 1, 0.5f)
                                        : VEC3_ONE;
        }
    }
    return take;
}

Test(keys, spins_sign_flips_and_scales_come_back)
{
    Arena arena = {0};
    const Take take = wild_take(&arena, 500);
    CHECK_NEAR(worst_error(&arena, &take, pack_take(&arena, &take)), 0, 3e-4);
    arena_free(&arena);
}

Test(keys, only_numbers_that_move_cost_anything_per_frame)
{
    Arena arena = {0};
    const Take shorter = wild_take(&arena, 100);
    const Take longer = wild_take(&arena, 200);
    const size_t moving_numbers = 8 * 3 + 3 * 3 + 1; // Spins, slides and one swelling axis.
    CHECK(pack_take(&arena, &longer).size - pack_take(&arena, &shorter).size == 100 * moving_numbers * 2);
    arena_free(&arena);
}

Test(keys, joints_that_turn_alike_share_their_keys)
{
    Arena arena = {0};
    const Take take = wild_take(&arena, 100);
    const size_t size = pack_take(&arena, &take).size;
    for (int frame = 0; frame < 100; frame++)
        take_frame(&take, frame)[4].rotation = take_frame(&take, frame)[3].rotation;
    const Bytes shared = pack_take(&arena, &take);
    CHECK(size - shared.size == sizeof(int16_t[100][3]));
    CHECK_NEAR(worst_error(&arena, &take, shared), 0, 3e-4);
    arena_free(&arena);
}

Test(keys, frames_outside_the_clip_are_clamped)
{
    Arena arena = {0};
    const Take take = wild_take(&arena, 3);
    const Keys *keys = (const Keys *)pack_take(&arena, &take).data;
    const float frames[][2] = {{-5, 0}, {NAN, 0}, {2.5f, 2}, {INFINITY, 2}};
    for (int i = 0; i < 4; i++) {
        Pose *poses[2];
        for (int k = 0; k < 2; k++) {
            poses[k] = arena_allocate(&arena, pose_size(12), 1);
            pose_kernels(simd_best_level())->sample(poses[k], keys, frames[i][k]);
        }
        CHECK(memcmp((char *)poses[0], (char *)poses[1], pose_size(12)) == 0);
    }
    arena_free(&arena);
}

Test(keys, a_value_that_is_not_finite_is_refused)
{
    Arena arena = {0};
    const Take take = wild_take(&arena, 10);
    take_frame(&take, 4)[9].translation.y = NAN;
    const Bytes bytes = keys_pack(&arena, &take.skeleton, take.locals, 10);
    amble_error error;
    CHECK(!keys_validate(bytes.data, bytes.size, 12, 10, &error));
    CHECK_CONTAINS(error.message, "joint 8");
    arena_free(&arena);
}

Test(keys, damaged_bytes_are_refused_or_sample_finitely)
{
    Arena arena = {0};
    Random random = {2};
    const Take take = wild_take(&arena, 4);
    const Bytes sound = pack_take(&arena, &take);
    unsigned char *bytes = malloc(sound.size); // Exactly, so that a sanitizer sees a read past the end.
    Pose *pose = arena_allocate(&arena, pose_size(12), 1);
    int accepted = 0;
    for (int run = 0; run < 20000; run++) {
        memcpy(bytes, sound.data, sound.size);
        for (int i = 0; i < 3; i++)
            bytes[random_below(&random, (int)sound.size)] = (unsigned char)random_bits(&random);
        if (!keys_validate(bytes, sound.size, 12, 4, NULL))
            continue;
        accepted++;
        pose_kernels(simd_best_level())->sample(pose, (const Keys *)bytes, random_range(&random, 0, 4));
        for (int joint = 0; joint < 12; joint++) {
            const Transform local = pose_get(pose, joint);
            CHECK(vec3_is_finite(local.translation) && vec3_is_finite(local.scale));
            CHECK_NEAR(quat_dot(local.rotation, local.rotation), 1, 1e-5);
        }
    }
    CHECK(accepted > 1000);
    for (size_t size = 0; size < sound.size; size++)
        CHECK(!keys_validate(sound.data, size, 12, 4, NULL));
    free(bytes);
    arena_free(&arena);
}

/// In metres, with the travel of the top joint left out as a pack leaves it out.
static Take read_capture(Arena *arena, const char *path)
{
    Scene scene;
    CHECK(scene_read(arena, path, NULL, &scene, NULL));
    int16_t *parents = ARENA_ARRAY(arena, int16_t, scene.node_count);
    for (int joint = 0; joint < scene.node_count; joint++)
        parents[joint] = (int16_t)scene.nodes[joint].parent;
    const Take take = new_take(arena, parents, scene.node_count, (int)(scene.animations[0].end * 30));
    for (int frame = 0; frame < take.frame_count; frame++) {
        scene_sample(&scene, &scene.animations[0], (float)frame / 30, take_frame(&take, frame));
        take_frame(&take, frame)[0] = (Transform){VEC3_ZERO, QUAT_IDENTITY, {0.01f, 0.01f, 0.01f}};
    }
    return take;
}

Test(keys, real_capture_is_small_and_within_a_millimetre)
{
    const char *const names[] = {"Run1", "Jumps1", "TurnOnSpot1"};
    const double other_bytes_per_frame = 20; // The root and the contacts.
    for (int i = 0; i < 3; i++) {
        Arena arena = {0};
        const Take take =
            read_capture(&arena, test_data(&arena, arena_format(&arena, "capture/o3de/%s.bvh", names[i])));
        const Bytes keys = pack_take(&arena, &take);
        const double bytes_per_frame = (double)keys.size / take.frame_count + other_bytes_per_frame;
        CHECK(bytes_per_frame * 30 / take.skeleton.joint_count <= 200);
        CHECK_NEAR(worst_error(&arena, &take, keys), 0, 0.001);
        arena_free(&arena);
    }
}
