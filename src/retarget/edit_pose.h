/// A pose that is edited in model space, by the baker and when packs are joined. A tick uses ModelPose.
#ifndef AMBLE_RETARGET_EDIT_POSE_H
#define AMBLE_RETARGET_EDIT_POSE_H

#include "pack/skeleton.h"
#include "pose/ik.h"

/// Every call keeps `locals` and `models` in step.
typedef struct EditPose {
    const Skeleton *skeleton;
    /// The axis that each knee and elbow bends about, in the frame of the bone above it, as limb_index orders
    /// them. Where it is zero or NULL, knees point forward in the rest pose and elbows back.
    const Vec3 *hinges;
    Transform *locals;
    Transform *models;
} EditPose;

/// Starts in the rest pose. `room` has two transforms for each joint.
EditPose edit_pose_begin(const Skeleton *skeleton, const Vec3 *hinges, Transform *room);

void edit_pose_load(EditPose *pose, const Transform *locals);
void edit_pose_store(const EditPose *pose, Transform *locals);

static inline int edit_pose_joint(const EditPose *pose, Bone bone)
{
    return pose->skeleton->bones[bone];
}

static inline Vec3 edit_pose_position(const EditPose *pose, Bone bone)
{
    return pose->models[edit_pose_joint(pose, bone)].translation;
}

static inline Quat edit_pose_rotation(const EditPose *pose, Bone bone)
{
    return pose->models[edit_pose_joint(pose, bone)].rotation;
}

static inline Vec3 edit_pose_vector(const EditPose *pose, Bone from, Bone to)
{
    return vec3_sub(edit_pose_position(pose, to), edit_pose_position(pose, from));
}

static inline Limb edit_pose_limb(const EditPose *pose, Side side, LimbKind limb)
{
    const Bone upper = limb_bone(side, limb);
    return (Limb){edit_pose_position(pose, upper), edit_pose_position(pose, upper + 1),
                  edit_pose_position(pose, upper + 2)};
}

/// The model transform of a joint's parent.
static inline Transform edit_pose_parent_model(const EditPose *pose, int joint)
{
    const int parent = pose->skeleton->parents[joint];
    return parent == NO_JOINT ? TRANSFORM_IDENTITY : pose->models[parent];
}

/// From a joint's parent to the joint, in model space.
static inline Vec3 edit_pose_offset(const EditPose *pose, int joint)
{
    return vec3_sub(pose->models[joint].translation, edit_pose_parent_model(pose, joint).translation);
}

/// A joint's model-space rotation from how it is in another pose.
static inline Quat edit_pose_rotation_from(const EditPose *pose, const EditPose *before, int joint)
{
    return quat_mul(pose->models[joint].rotation, quat_inverse(before->models[joint].rotation));
}

/// Halfway between a left bone and its right counterpart.
static inline Vec3 edit_pose_midpoint(const EditPose *pose, Bone left_bone)
{
    return vec3_lerp(edit_pose_position(pose, left_bone), edit_pose_position(pose, bone_mirror(left_bone)),
                     0.5f);
}

/// The toes, or the foot if it has none.
static inline Bone edit_pose_ball(const EditPose *pose, Side side)
{
    return bone_on(side, edit_pose_joint(pose, bone_on(side, BONE_TOES)) == NO_JOINT ? BONE_FOOT : BONE_TOES);
}

/// The highest bone of the back, or the hips if there is none.
Bone edit_pose_chest(const EditPose *pose);

/// The yaw that the hips face.
float edit_pose_facing(const EditPose *pose);

/// The yaw from an ankle to its toes; 0 if there are none.
float edit_pose_foot_yaw(const EditPose *pose, Side side);

/// The length of a limb's upper and lower bones together.
float edit_pose_limb_length(const EditPose *pose, Side side, LimbKind limb);

/// The mean length of the two legs.
float edit_pose_leg_length(const EditPose *pose);

/// The length of the two arms together.
float edit_pose_arms_length(const EditPose *pose);

/// The body's size as a multiple of an average adult's, by its legs.
float edit_pose_body_scale(const EditPose *pose);

/// The axis that a knee or an elbow bends about, in the frame of the bone above it. The pose must be at rest.
Vec3 edit_pose_rest_hinge(const EditPose *pose, Side side, LimbKind limb);

/// Sets one joint and leaves the models below it stale: for posing every joint in order, parents first. With
/// a NULL position the joint keeps its local translation.
void edit_pose_set_next(EditPose *pose, int joint, Quat rotation, const Vec3 *position);

/// As edit_pose_set_next, for a joint that keeps its local transform.
static inline void edit_pose_keep_next(EditPose *pose, int joint)
{
    pose->models[joint] = transform_mul(edit_pose_parent_model(pose, joint), pose->locals[joint]);
}

/// These three set a joint in model space, and carry the joints below it along.
void edit_pose_set_rotation(EditPose *pose, int joint, Quat rotation);
void edit_pose_set_position(EditPose *pose, int joint, Vec3 position);
void edit_pose_rotate(EditPose *pose, int joint, Quat delta);

/// Turns a bone the least that points it along a direction, as seen by a bone below it.
void edit_pose_aim(EditPose *pose, Bone bone, Bone below, Vec3 direction);

/// A limb's directions in model space.
typedef struct LimbShape {
    Vec3 upper;
    Vec3 lower;
    Vec3 hinge;
} LimbShape;

/// Lays a limb along a shape. `hinge` is its own, as edit_pose_rest_hinge gives it.
void edit_pose_shape_limb(EditPose *pose, Side side, LimbKind limb, Vec3 hinge, LimbShape shape);

/// Transforms the whole pose, by moving every joint that has no parent.
void edit_pose_transform(EditPose *pose, Transform move);

/// Two-bone IK for a leg whose knee bends about `hinge`. Everything is in model space.
LimbSolution leg_solve(Limb leg, Vec3 hinge, Vec3 ankle);

/// Bends a leg to bring its ankle as near as it can to a position. The foot keeps its rotation.
void edit_pose_solve_leg(EditPose *pose, Side side, Vec3 hinge, Vec3 ankle);

#endif
