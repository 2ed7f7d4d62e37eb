/// The bodies of PoseKernels, which kernels_*.c compile once for each vector width.
#include "pose/lane_math.h"
#include "pose/pose.h"

#include <string.h>

// Sampling

/// The key frames on either side of a time, and the alpha between them.
typedef struct FramePair {
    const KeyMotion *motions;
    const int16_t *before;
    const int16_t *after;
    float alpha;
} FramePair;

SIMD_INLINE Vec3Lanes frame_keys(const KeyMotion *motion, const int16_t *frame)
{
    return (Vec3Lanes){lanes_gather_shorts(frame + motion->first_keys[0], motion->key_offsets[0]),
                       lanes_gather_shorts(frame + motion->first_keys[1], motion->key_offsets[1]),
                       lanes_gather_shorts(frame + motion->first_keys[2], motion->key_offsets[2])};
}

SIMD_INLINE Vec3Lanes key_values(const KeyTracks *tracks, const KeyMotion *motion, Vec3Lanes keys)
{
    return vec3s_add(vec3s_load(tracks->centers), vec3s_mul(keys, vec3s_load(motion->steps)));
}

SIMD_INLINE Vec3Lanes sample_vectors(const KeyTracks *tracks, FramePair frames)
{
    if (tracks->motion == NO_MOTION)
        return vec3s_load(tracks->centers);
    const KeyMotion *motion = &frames.motions[tracks->motion];
    const Vec3Lanes before = frame_keys(motion, frames.before);
    const Vec3Lanes after = frame_keys(motion, frames.after);
    return key_values(tracks, motion, vec3s_lerp(before, after, lanes_all(frames.alpha)));
}

SIMD_INLINE QuatLanes sample_rotations(const KeyTracks *tracks, FramePair frames)
{
    if (tracks->motion == NO_MOTION)
        return quats_unproject(vec3s_load(tracks->centers));
    const KeyMotion *motion = &frames.motions[tracks->motion];
    return quats_between_projections(key_values(tracks, motion, frame_keys(motion, frames.before)),
                                     key_values(tracks, motion, frame_keys(motion, frames.after)),
                                     lanes_all(frames.alpha));
}

SIMD_KERNEL void sample(Pose *out, const Keys *keys, float frame)
{
    const int last = (int)keys->frame_count - 1;
    const float clamped = clamp(frame, 0, (float)last);
    const int whole = (int)clamped;
    const int16_t *before = (const int16_t *)((const char *)keys + keys_frame_offset(keys, whole));
    const int16_t *after = whole < last ? before + keys->keys_per_frame : before;
    const FramePair frames = {keys_motions(keys), before, after, clamped - (float)whole};
    PoseBlock *blocks = (PoseBlock *)out;
    const int block_count = joint_block_count((int)keys->joint_count);
    for (int i = 0; i < block_count; i++) {
        const KeyTracks *tracks = keys->blocks[i].tracks;
        vec3s_store(blocks[i].translation, sample_vectors(&tracks[TRACK_TRANSLATION], frames));
        quats_store(blocks[i].rotation, sample_rotations(&tracks[TRACK_ROTATION], frames));
        vec3s_store(blocks[i].scale, sample_vectors(&tracks[TRACK_SCALE], frames));
    }
}

// Blending

SIMD_INLINE void blend_block(Pose *out, const Pose *from, const Pose *to, int block, Lanes alpha)
{
    PoseBlock *mixed = (PoseBlock *)out + block;
    const PoseBlock *a = (const PoseBlock *)from + block;
    const PoseBlock *b = (const PoseBlock *)to + block;
    vec3s_store(mixed->translation,
                vec3s_lerp(vec3s_load(a->translation), vec3s_load(b->translation), alpha));
    quats_store(mixed->rotation, quats_nlerp(quats_load(a->rotation), quats_load(b->rotation), alpha));
    vec3s_store(mixed->scale, vec3s_lerp(vec3s_load(a->scale), vec3s_load(b->scale), alpha));
}

SIMD_KERNEL void blend(Pose *out, const Pose *a, const Pose *b, float alpha, int joint_count)
{
    for (int block = 0; block < joint_block_count(joint_count); block++)
        blend_block(out, a, b, block, lanes_all(alpha));
}

SIMD_KERNEL void blend_masked(Pose *out, const Pose *a, const Pose *b, float alpha, const float *mask,
                              int joint_count)
{
    const int whole_blocks = joint_count / LANE_COUNT;
    float last_mask[LANE_COUNT] = {0};
    memcpy(last_mask, mask + whole_blocks * LANE_COUNT, sizeof(float) * (joint_count % LANE_COUNT));
    for (int block = 0; block < joint_block_count(joint_count); block++) {
        const Lanes weights = lanes_load(block < whole_blocks ? mask + block * LANE_COUNT : last_mask);
        blend_block(out, a, b, block, lanes_mul(weights, lanes_all(alpha)));
    }
}

SIMD_KERNEL void add_offsets(Pose *pose, const OffsetBlock *a, float a_weight, const OffsetBlock *b,
                             float b_weight, int joint_count)
{
    PoseBlock *blocks = (PoseBlock *)pose;
    for (int i = 0; i < joint_block_count(joint_count); i++) {
        Vec3Lanes sums[TRACK_KINDS];
        for (int kind = 0; kind < TRACK_KINDS; kind++)
            sums[kind] = vec3s_add_scaled(vec3s_scale(vec3s_load(a[i].tracks[kind]), lanes_all(a_weight)),
                                          vec3s_load(b[i].tracks[kind]), lanes_all(b_weight));
        const PoseBlock *old = &blocks[i];
        vec3s_store(blocks[i].translation, vec3s_add(vec3s_load(old->translation), sums[TRACK_TRANSLATION]));
        quats_store(blocks[i].rotation,
                    quats_mul(quats_unproject(sums[TRACK_ROTATION]), quats_load(old->rotation)));
        vec3s_store(blocks[i].scale, vec3s_add(vec3s_load(old->scale), sums[TRACK_SCALE]));
    }
}

SIMD_INLINE bool all_at_most(Lanes a, Lanes b)
{
    return lanes_at_most(a, b) == (1u << LANE_COUNT) - 1;
}

SIMD_KERNEL void layer(Pose *pose, const LayerBlock *overlay, const float *weights, const float *motions,
                       int joint_count)
{
    for (int i = 0; i < joint_block_count(joint_count); i++) {
        PoseBlock *block = (PoseBlock *)pose + i;
        const Lanes weight = lanes_load(&weights[i * LANE_COUNT]);
        const Lanes motion = lanes_load(&motions[i * LANE_COUNT]);
        if (all_at_most(weight, lanes_all(0)))
            continue;
        const QuatLanes moving = quats_load(((const PoseBlock *)block)->rotation);
        QuatLanes layered = quats_load(overlay[i].rotation);
        if (!all_at_most(motion, lanes_all(0)))
            layered = quats_nlerp(layered, quats_mul(moving, quats_load(overlay[i].offset)), motion);
        quats_store(block->rotation,
                    all_at_most(lanes_all(1), weight) ? layered : quats_nlerp(moving, layered, weight));
    }
}

SIMD_KERNEL void change_axes(Pose *pose, const AxesBlock *axes, int joint_count)
{
    for (int i = 0; i < joint_block_count(joint_count); i++) {
        PoseBlock *block = (PoseBlock *)pose + i;
        const QuatLanes own = quats_load(((const PoseBlock *)block)->rotation);
        quats_store(block->rotation,
                    quats_mul(quats_mul(quats_load(axes[i].before), own), quats_load(axes[i].after)));
    }
}

// Matrices. A product is worked out two columns at a time, one in each half of the lanes.

/// A matrix as it lies in memory.
typedef struct ColumnPairs {
    Lanes front; ///< The first column and the second.
    Lanes back;  ///< The third column and the translation.
} ColumnPairs;

/// A matrix with each column in both halves, but its translation only in the second.
typedef struct Columns {
    Vec3Lanes axes;
    Lanes translation;
} Columns;

SIMD_INLINE Columns columns_load(const Matrix *matrix)
{
    return (Columns){
        {lanes_load_twice(&matrix->m[0]), lanes_load_twice(&matrix->m[4]), lanes_load_twice(&matrix->m[8])},
        lanes_halves(lanes_all(0), lanes_load_twice(&matrix->m[12]), 1)};
}

SIMD_INLINE Columns columns_of(ColumnPairs pairs)
{
    return (Columns){{lanes_halves(pairs.front, pairs.front, 0), lanes_halves(pairs.front, pairs.front, 1),
                      lanes_halves(pairs.back, pairs.back, 0)},
                     lanes_halves(lanes_all(0), pairs.back, 1)};
}

/// out = left * right. In `axes`, x fills one half with the x of right's first column and the other with that
/// of its second, and so on. `rest` holds the third column and the translation in the same way.
SIMD_INLINE ColumnPairs multiply(Matrix *out, Columns left, Vec3Lanes axes, Vec3Lanes rest)
{
    const ColumnPairs product = {
        vec3s_dot(left.axes, axes),
        lanes_add(lanes_add_scaled(lanes_mul(left.axes.x, rest.x), left.axes.y, rest.y),
                  lanes_add_scaled(left.translation, left.axes.z, rest.z))};
    lanes_store(&out->m[0], product.front);
    lanes_store(&out->m[8], product.back);
    return product;
}

SIMD_INLINE Vec3Lanes vec3s_halves(Vec3Lanes a, Vec3Lanes b, int half)
{
    return (Vec3Lanes){lanes_halves(a.x, b.x, half), lanes_halves(a.y, b.y, half),
                       lanes_halves(a.z, b.z, half)};
}

SIMD_INLINE Vec3Lanes vec3s_fill_halves(Vec3Lanes v, int lane)
{
    return (Vec3Lanes){lanes_fill_halves(v.x, lane), lanes_fill_halves(v.y, lane),
                       lanes_fill_halves(v.z, lane)};
}

typedef struct MatrixLanes {
    Vec3Lanes x, y, z, translation;
} MatrixLanes;

SIMD_INLINE MatrixLanes local_matrices(const PoseBlock *block)
{
    const QuatLanes q = quats_load(block->rotation);
    const Vec3Lanes twice = {lanes_add(q.x, q.x), lanes_add(q.y, q.y), lanes_add(q.z, q.z)};
    const Lanes xx = lanes_mul(q.x, twice.x);
    const Lanes yy = lanes_mul(q.y, twice.y);
    const Lanes zz = lanes_mul(q.z, twice.z);
    const Lanes xy = lanes_mul(q.x, twice.y);
    const Lanes yz = lanes_mul(q.y, twice.z);
    const Lanes zx = lanes_mul(q.z, twice.x);
    const Vec3Lanes w = vec3s_scale(twice, q.w);
    const Lanes one = lanes_all(1);
    const Vec3Lanes x = {lanes_sub(one, lanes_add(yy, zz)), lanes_add(xy, w.z), lanes_sub(zx, w.y)};
    const Vec3Lanes y = {lanes_sub(xy, w.z), lanes_sub(one, lanes_add(zz, xx)), lanes_add(yz, w.x)};
    const Vec3Lanes z = {lanes_add(zx, w.y), lanes_sub(yz, w.x), lanes_sub(one, lanes_add(xx, yy))};
    const Vec3Lanes scale = vec3s_load(block->scale);
    return (MatrixLanes){vec3s_scale(x, scale.x), vec3s_scale(y, scale.y), vec3s_scale(z, scale.z),
                         vec3s_load(block->translation)};
}

static const Matrix IDENTITY = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

/// The state of a local-to-model pass over a skeleton.
typedef struct HierarchyPass {
    Matrix *models;
    const int16_t *parents;
    int joint_count;
    ColumnPairs last; ///< The joint before, which is usually the parent. Reading it back would be slower.
} HierarchyPass;

SIMD_INLINE void concatenate_joint(HierarchyPass *pass, int first, int lane, Vec3Lanes axes, Vec3Lanes rest)
{

    const int joint = first + lane;
    const int parent = joint < pass->joint_count ? pass->parents[joint] : SKIPPED_JOINT;
    Columns parent_matrix;
    if (parent == joint - 1)
        parent_matrix = columns_of(pass->last);
    else if (parent != SKIPPED_JOINT)
        parent_matrix = columns_load(parent == NO_JOINT ? &IDENTITY : &pass->models[parent]);
    else
        return;
    pass->last = multiply(&pass->models[joint], parent_matrix, vec3s_fill_halves(axes, lane),
                          vec3s_fill_halves(rest, lane));
}

/// Spelt out for each joint, because a shuffle is fastest when its lane is a constant.
SIMD_INLINE void concatenate_four_joints(HierarchyPass *pass, int first, const MatrixLanes *locals, int half)
{
    const Vec3Lanes axes = vec3s_halves(locals->x, locals->y, half);
    const Vec3Lanes rest = vec3s_halves(locals->z, locals->translation, half);
    concatenate_joint(pass, first, 0, axes, rest);
    concatenate_joint(pass, first, 1, axes, rest);
    concatenate_joint(pass, first, 2, axes, rest);
    concatenate_joint(pass, first, 3, axes, rest);
}

SIMD_KERNEL void to_model(Matrix *models, const Pose *pose, const Skeleton *skeleton)
{
    HierarchyPass pass = {models,
                          skeleton->parents,
                          skeleton->joint_count,
                          {lanes_load(&IDENTITY.m[0]), lanes_load(&IDENTITY.m[8])}};
    const PoseBlock *block = (const PoseBlock *)pose;
    for (int first = 0; first < pass.joint_count; first += LANE_COUNT) {
        const MatrixLanes locals = local_matrices(block++);
        concatenate_four_joints(&pass, first, &locals, 0);
        concatenate_four_joints(&pass, first + 4, &locals, 1);
    }
}

SIMD_INLINE Vec3Lanes spread_columns(const float two_columns[8])
{
    const Lanes both = lanes_load(two_columns);
    return (Vec3Lanes){lanes_fill_halves(both, 0), lanes_fill_halves(both, 1), lanes_fill_halves(both, 2)};
}

SIMD_KERNEL void skin(Matrix *out, const Matrix *models, const SkinJoint *skin_joints, int skin_joint_count)
{
    for (int i = 0; i < skin_joint_count; i++) {
        const float *bind = skin_joints[i].inverse_bind.m;
        multiply(&out[i], columns_load(&models[skin_joints[i].joint]), spread_columns(bind),
                 spread_columns(bind + 8));
    }
}

const PoseKernels SIMD_NAME(POSE_KERNELS) = {sample, blend,       blend_masked, add_offsets,
                                             layer,  change_axes, to_model,     skin};
