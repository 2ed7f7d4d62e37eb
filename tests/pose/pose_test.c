// Tests of the pose kernels.
#include "core/pipeline/key_packer.h"
#include "core/support/geometry.h"
#include "pose/pose.h"
#include "support/check.h"

#include <string.h>

static const int JOINT_COUNTS[] = {1, 3, 8, 13, 67, MAX_JOINTS};

/// A random skeleton with several top joints, and two random poses of it.
typedef struct Sample {
    Skeleton skeleton;
    Transform *locals[2];
    Pose *poses[2];
    float *mask;
    SkinJoint *skin_joints;
} Sample;

static Pose *new_pose(Arena *arena, int joint_count)
{
    return arena_allocate(arena, pose_size(joint_count), 1);
}

static Transform random_transform(Random *random)
{
    return (Transform){random_vec3(random, 0.3f), random_quat(random),
                       vec3_add(VEC3_ONE, random_vec3(random, 0.2f))};
}

static Sample random_sample(Arena *arena, int joint_count)
{
    Random random = {joint_count};
    int16_t *parents = ARENA_ARRAY(arena, int16_t, joint_count);
    Transform *locals = ARENA_ARRAY(arena, Transform, 2 * joint_count);
    const Sample sample = {{.joint_count = joint_count, .parents = parents},
                           {locals, locals + joint_count},
                           {new_pose(arena, joint_count), new_pose(arena, joint_count)},
                           ARENA_ARRAY(arena, float, joint_count),
                           ARENA_ARRAY(arena, SkinJoint, joint_count)};
    for (int joint = 0; joint < joint_count; joint++) {
        parents[joint] = (int16_t)(random_below(&random, joint + 1) - 1);
        sample.locals[0][joint] = random_transform(&random);
        sample.locals[1][joint] = joint % 3 == 1 ? sample.locals[0][joint] : random_transform(&random);
        sample.mask[joint] = random_range(&random, 0, 1);
        sample.skin_joints[joint].joint = random_below(&random, joint_count);
        sample.skin_joints[joint].inverse_bind = matrix_from_transform(random_transform(&random));
    }
    for (int i = 0; i < 2; i++)
        pose_from_transforms(sample.poses[i], sample.locals[i], joint_count);
    return sample;
}

static void check_transform(Transform got, Transform want, double tolerance)
{
    CHECK_VEC3(got.translation, want.translation, tolerance);
    CHECK_NEAR(quat_angle(got.rotation, want.rotation), 0, tolerance);
    CHECK_NEAR(quat_dot(got.rotation, got.rotation), 1, 1e-5);
    CHECK_VEC3(got.scale, want.scale, tolerance);
}

static void check_matrix(const Matrix *got, Matrix want)
{
    for (int i = 0; i < 16; i++)
        CHECK_NEAR(got->m[i], want.m[i], 1e-5);
}

static void for_each_size(void (*check)(Arena *, const Sample *, const PoseKernels *))
{
    for (size_t i = 0; i < sizeof JOINT_COUNTS / sizeof JOINT_COUNTS[0]; i++) {
        Arena arena = {0};
        const Sample sample = random_sample(&arena, JOINT_COUNTS[i]);
        check(&arena, &sample, pose_kernels(simd_best_level()));
        arena_free(&arena);
    }
}

static void check_blends(Arena *arena, const Sample *sample, const PoseKernels *kernels)
{
    const int joint_count = sample->skeleton.joint_count;
    Pose *even = new_pose(arena, joint_count);
    kernels->blend(even, sample->poses[0], sample->poses[1], 0.3f, joint_count);
    kernels->blend_masked(sample->poses[0], sample->poses[0], sample->poses[1], 0.5f, sample->mask,
                          joint_count);
    for (int joint = 0; joint < joint_count; joint++) {
        const Transform a = sample->locals[0][joint];
        const Transform b = sample->locals[1][joint];
        check_transform(pose_get(even, joint), transform_lerp(a, b, 0.3f), 1e-5);
        check_transform(pose_get(sample->poses[0], joint), transform_lerp(a, b, sample->mask[joint] / 2),
                        1e-5);
    }
}

Test(pose, blends_agree_with_single_transforms)
{
    for_each_size(check_blends);
}

static void check_matrices(Arena *arena, const Sample *sample, const PoseKernels *kernels)
{
    const int joint_count = sample->skeleton.joint_count;
    // A host's arrays may be aligned to nothing more than a float.
    Matrix *models = (Matrix *)(ARENA_ARRAY(arena, float, 16 * joint_count + 1) + 1);
    Matrix *skinning = (Matrix *)(ARENA_ARRAY(arena, float, 16 * joint_count + 3) + 3);
    kernels->to_model(models, sample->poses[0], &sample->skeleton);
    kernels->skin(skinning, models, sample->skin_joints, joint_count);
    for (int joint = 0; joint < joint_count; joint++) {
        const Matrix local = matrix_from_transform(sample->locals[0][joint]);
        const int parent = sample->skeleton.parents[joint];
        check_matrix(&models[joint], parent == NO_JOINT ? local : matrix_mul(&models[parent], &local));
        const SkinJoint *skin_joint = &sample->skin_joints[joint];
        check_matrix(&skinning[joint], matrix_mul(&models[skin_joint->joint], &skin_joint->inverse_bind));
    }
}

Test(pose, model_and_skinning_matrices_agree_with_plain_products)
{
    for_each_size(check_matrices);
}

/// Every kernel in turn. Gives the pose, then the model matrices, then the skinning matrices.
static Bytes run_every_kernel(Arena *arena, const Sample *sample, const PoseKernels *kernels)
{
    const int joint_count = sample->skeleton.joint_count;
    const size_t size = pose_size(joint_count) + 2 * sizeof(Matrix) * joint_count;
    unsigned char *bytes = arena_allocate(arena, size, 1);
    Pose *pose = (Pose *)bytes;
    Matrix *models = (Matrix *)(bytes + pose_size(joint_count));
    kernels->sample(pose, (const Keys *)keys_pack(arena, &sample->skeleton, sample->locals[0], 2).data,
                    0.37f);
    kernels->blend(pose, pose, sample->poses[1], 0.21f, joint_count);
    kernels->blend_masked(pose, sample->poses[0], pose, 0.9f, sample->mask, joint_count);
    kernels->add_offsets(pose, (const OffsetBlock *)sample->poses[0], 0.1f,
                         (const OffsetBlock *)sample->poses[1], -0.2f, joint_count);
    kernels->to_model(models, pose, &sample->skeleton);
    kernels->skin(models + joint_count, models, sample->skin_joints, joint_count);
    return (Bytes){bytes, size};
}

static void check_same_bits(Arena *arena, const Sample *sample, const PoseKernels *kernels)
{
    const Bytes best = run_every_kernel(arena, sample, kernels);
    for (SimdLevel level = SIMD_SCALAR; level < simd_best_level(); level++)
        CHECK(memcmp(run_every_kernel(arena, sample, pose_kernels(level)).data, best.data, best.size) == 0);
}

Test(pose, every_vector_width_gives_the_same_bits)
{
    for_each_size(check_same_bits);
}
