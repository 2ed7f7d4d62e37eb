/// Local joint transforms, laid out for vector kernels, and the kernels that work on whole poses.
#ifndef AMBLE_POSE_POSE_H
#define AMBLE_POSE_POSE_H

#include "pack/keys.h"
#include "pack/mesh.h"
#include "rig/binding.h"

/// pose_size() plain bytes, aligned as floats: a PoseBlock for every eight joints. Lanes past the last joint
/// hold the identity. Copy it with memcpy or pose_copy.
typedef struct Pose Pose;

typedef struct PoseBlock {
    float translation[3][LANE_COUNT];
    float rotation[4][LANE_COUNT];
    float scale[3][LANE_COUNT];
} PoseBlock;

/// Changes to eight joints, which may be scaled and summed. Rotations are as quat_project gives them.
typedef struct OffsetBlock {
    float tracks[TRACK_KINDS][3][LANE_COUNT];
} OffsetBlock;

/// Eight joints of a single-frame overlay pose. See layering.h.
typedef struct LayerBlock {
    float rotation[4][LANE_COUNT];
    float offset[4][LANE_COUNT]; ///< The reference pose's rotation times this is the overlay's.
} LayerBlock;

/// Takes eight joints' rotations from one skeleton's axes to another's: each becomes before * itself * after.
typedef struct AxesBlock {
    float before[4][LANE_COUNT];
    float after[4][LANE_COUNT];
} AxesBlock;

/// In bytes; a multiple of 64.
static inline size_t pose_size(int joint_count)
{
    return sizeof(PoseBlock) * joint_block_count(joint_count);
}

static inline PoseBlock *pose_block(const Pose *pose, int joint)
{
    return (PoseBlock *)pose + (unsigned)joint / LANE_COUNT;
}

static inline Quat lane_get_quat(const float parts[4][LANE_COUNT], int joint)
{
    const Vec3 axis = lane_get(parts, joint);
    return (Quat){axis.x, axis.y, axis.z, parts[3][(unsigned)joint % LANE_COUNT]};
}

static inline void lane_set_quat(float parts[4][LANE_COUNT], int joint, Quat q)
{
    lane_set(parts, joint, vec3(q.x, q.y, q.z));
    parts[3][(unsigned)joint % LANE_COUNT] = q.w;
}

static inline Quat pose_rotation(const Pose *pose, int joint)
{
    const PoseBlock *block = pose_block(pose, joint);
    return lane_get_quat(block->rotation, joint);
}

static inline Transform pose_get(const Pose *pose, int joint)
{
    const PoseBlock *block = pose_block(pose, joint);
    return (Transform){lane_get(block->translation, joint), pose_rotation(pose, joint),
                       lane_get(block->scale, joint)};
}

static inline void pose_set_translation(Pose *pose, int joint, Vec3 translation)
{
    lane_set(pose_block(pose, joint)->translation, joint, translation);
}

static inline void pose_set_rotation(Pose *pose, int joint, Quat rotation)
{
    lane_set_quat(pose_block(pose, joint)->rotation, joint, rotation);
}

static inline void pose_set(Pose *pose, int joint, Transform local)
{
    pose_set_translation(pose, joint, local.translation);
    pose_set_rotation(pose, joint, local.rotation);
    lane_set(pose_block(pose, joint)->scale, joint, local.scale);
}

/// These two want the joint's parent in mesh space, where a rotation is from the model's axes.
static inline void pose_joint_to_mesh_space(Pose *pose, const Skeleton *skeleton, int joint)
{
    const int parent = skeleton->parents[joint];
    if (parent >= 0)
        pose_set_rotation(pose, joint, quat_mul(pose_rotation(pose, parent), pose_rotation(pose, joint)));
}

static inline void pose_joint_to_local_space(Pose *pose, const Skeleton *skeleton, int joint)
{
    const int parent = skeleton->parents[joint];
    if (parent >= 0)
        pose_set_rotation(pose, joint,
                          quat_mul(quat_inverse(pose_rotation(pose, parent)), pose_rotation(pose, joint)));
}

void pose_copy(Pose *out, const Pose *pose, int joint_count);
void pose_from_transforms(Pose *out, const Transform *locals, int joint_count);

/// Samples a clip at a time in seconds. The pose is relative to the clip's root.
void pose_sample(const RigBinding *rig, const Clip *clip, float time, Pose *out);

/// Moves and rotates the whole body, by its top joints.
void pose_transform(Pose *pose, const Skeleton *skeleton, Transform transform);

/// The kernels for one SimdLevel. A blend's `out` may be either of its inputs.
typedef struct PoseKernels {
    /// The pose at a fractional frame, which is clamped to the clip.
    void (*sample)(Pose *out, const Keys *keys, float frame);

    /// Gives a at a weight of 0 and b at 1. Rotations go the short way round.
    void (*blend)(Pose *out, const Pose *a, const Pose *b, float weight, int joint_count);

    /// The same with `weight * mask[joint]` for each joint.
    void (*blend_masked)(Pose *out, const Pose *a, const Pose *b, float weight, const float *mask,
                         int joint_count);

    /// Changes every joint by `a * a_weight + b * b_weight`, in its parent's space.
    void (*add_offsets)(Pose *pose, const OffsetBlock *a, float a_weight, const OffsetBlock *b,
                        float b_weight, int joint_count);

    /// Takes each rotation by its weight to the overlay's, plus `motions` of the pose's own motion. Both
    /// arrays fill whole blocks.
    void (*layer)(Pose *pose, const LayerBlock *overlay, const float *weights, const float *motions,
                  int joint_count);

    /// See AxesBlock.
    void (*change_axes)(Pose *pose, const AxesBlock *axes, int joint_count);

    /// Every joint's matrix in model space. Exact under non-uniform scale, which a Transform is not.
    void (*to_model)(Matrix *models, const Pose *pose, const Skeleton *skeleton);

    /// For each skin joint, its joint's model matrix times its inverse bind matrix.
    void (*skin)(Matrix *out, const Matrix *models, const SkinJoint *skin_joints, int skin_joint_count);
} PoseKernels;

extern const PoseKernels POSE_KERNELS_0, POSE_KERNELS_128, POSE_KERNELS_256;

/// One of those tables. The level must not be past simd_best_level().
const PoseKernels *pose_kernels(SimdLevel level);

#endif
