// What clips cost to keep; and to sample, blend and take to model space, for a crowd with a detailed
// skeleton.
#include "bench.h"

#include "base/random.h"
#include "core/pipeline/key_packer.h"
#include "core/support/geometry.h"
#include "pack/clip.h"
#include "pose/pose.h"

enum {
    CHARACTERS = 1000,
    JOINTS = 67,
    CHAIN_LENGTH = 6,
    FRAMES = 31
};

static const float BLEND_WEIGHT = 0.3f;

typedef struct Workload {
    Skeleton skeleton;
    const Transform *locals[2];
    const Keys *keys[2];
    float frames[CHARACTERS];
    Pose *poses[2];
    Matrix *models; ///< For every character.
} Workload;

/// Chains of joints that hang from the middle of other chains, as limbs and fingers do.
static Skeleton make_skeleton(Arena *arena)
{
    int16_t *parents = ARENA_ARRAY(arena, int16_t, JOINTS);
    for (int joint = 0; joint < JOINTS; joint++)
        parents[joint] = (int16_t)(joint % CHAIN_LENGTH == 1 ? joint / 3 : joint - 1);
    return (Skeleton){.joint_count = JOINTS, .parents = parents};
}

/// Every joint swings, and the first one bobs.
static const Transform *make_clip(Arena *arena, Random *random)
{
    Transform *locals = ARENA_ARRAY(arena, Transform, FRAMES * JOINTS);
    for (int joint = 0; joint < JOINTS; joint++) {
        const Vec3 swing = {random_range(random, -1, 1), random_range(random, -1, 1),
                            random_range(random, -1, 1)};
        for (int frame = 0; frame < FRAMES; frame++) {
            const float wave = sine(2 * PI * (float)frame / (FRAMES - 1) + (float)joint);
            locals[frame * JOINTS + joint] = (Transform){{0, joint == 0 ? 1 + 0.05f * wave : 0.1f, 0},
                                                         quat_from_vector(vec3_scale(swing, wave)),
                                                         VEC3_ONE};
        }
    }
    return locals;
}

static float next_frame(Workload *workload, int character)
{
    float *frame = &workload->frames[character];
    *frame = *frame + 0.5f < FRAMES - 1 ? *frame + 0.5f : 0.25f;
    return *frame;
}

typedef struct KernelRun {
    Workload *workload;
    const PoseKernels *kernels;
} KernelRun;

static void run_kernels(void *data, int part)
{
    (void)part;
    Workload *workload = ((KernelRun *)data)->workload;
    const PoseKernels *kernels = ((KernelRun *)data)->kernels;
    for (int character = 0; character < CHARACTERS; character++) {
        const float frame = next_frame(workload, character);
        kernels->sample(workload->poses[0], workload->keys[0], frame);
        kernels->sample(workload->poses[1], workload->keys[1], frame);
        kernels->blend(workload->poses[0], workload->poses[0], workload->poses[1], BLEND_WEIGHT, JOINTS);
        kernels->to_model(&workload->models[character * JOINTS], workload->poses[0], &workload->skeleton);
    }
}

static Transform sample_joint(const Transform *locals, int joint, float frame)
{
    const Transform *before = &locals[(int)frame * JOINTS + joint];
    return transform_lerp(*before, before[JOINTS], frame - floorf(frame));
}

/// The baseline: uncompressed keys, one joint at a time.
static void run_plainly(void *data, int part)
{
    (void)part;
    Workload *workload = data;
    for (int character = 0; character < CHARACTERS; character++) {
        const float frame = next_frame(workload, character);
        Matrix *models = &workload->models[character * JOINTS];
        for (int joint = 0; joint < JOINTS; joint++) {
            const Matrix local = matrix_from_transform(
                transform_lerp(sample_joint(workload->locals[0], joint, frame),
                               sample_joint(workload->locals[1], joint, frame), BLEND_WEIGHT));
            const int parent = workload->skeleton.parents[joint];
            models[joint] = parent == NO_JOINT ? local : matrix_mul(&models[parent], &local);
        }
    }
}

void bench_clip_size(Bench *bench)
{
    const amble_pack *pack = bench->pack;
    double seconds = 0;
    for (int clip = 0; clip < pack->clip_count; clip++)
        seconds += clip_duration(&pack->clips[clip]);
    const size_t bytes = pack->key_size + sizeof(Clip) * pack->clip_count + sizeof(Root) * pack->root_count +
                         sizeof(Curve) * pack->curve_count + sizeof(uint16_t) * pack->sample_count +
                         sizeof(Notify) * pack->notify_count + sizeof(Span) * pack->span_count;
    if (seconds > 0)
        bench_report(bench, NULL, "clip_bytes", (double)bytes / (seconds * pack->skeleton.joint_count),
                     "for a joint and a second, with root motion, curves, events and tags");
}

void bench_poses(Bench *bench)
{
    Arena *arena = bench->arena;
    Random random = {1};
    Workload workload = {.skeleton = make_skeleton(arena),
                         .models = ARENA_ARRAY(arena, Matrix, CHARACTERS * JOINTS)};
    for (int i = 0; i < 2; i++) {
        workload.locals[i] = make_clip(arena, &random);
        workload.keys[i] =
            (const Keys *)keys_pack(arena, &workload.skeleton, workload.locals[i], FRAMES).data;
        workload.poses[i] = arena_allocate(arena, pose_size(JOINTS), 1);
    }
    for (int character = 0; character < CHARACTERS; character++)
        workload.frames[character] = random_range(&random, 0, FRAMES - 1);

    const SimdLevel level = simd_best_level();
    KernelRun run = {&workload, pose_kernels(level)};
    Contender contenders[] = {{run_kernels, &run, .part_count = 1},
                              {run_plainly, &workload, .part_count = 1}};
    bench_race(bench, contenders, 2);
    bench_report(bench, "pose", "characters", CHARACTERS,
                 "each samples two clips, blends and goes to model space");
    bench_report(bench, "pose", "joints", JOINTS, "all of them turning");
    bench_report(bench, "pose", "kernels_us", 1e6 * contenders[0].seconds / CHARACTERS,
                 arena_format(arena, "a character, with %s", simd_level_name(level)));
    bench_report(bench, "pose", "plain_us", 1e6 * contenders[1].seconds / CHARACTERS,
                 "a character, one joint at a time from uncompressed keys");
}
