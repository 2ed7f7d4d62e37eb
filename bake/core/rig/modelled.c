#include "core/rig/modelled.h"

#include "core/rig/skin.h"
#include "core/support/geometry.h"

/// The height of an adult's lowest foot joint: what is usual, and what can be believed of a file.
typedef struct SoleHeight {
    float usual;
    float lowest;
    float highest;
} SoleHeight;

static const SoleHeight BALL_HEIGHT = {0.025f, 0.003f, 0.05f};
static const SoleHeight ANKLE_HEIGHT = {0.08f, 0.04f, 0.14f};

float edit_pose_height(const EditPose *pose)
{
    return (edit_pose_position(pose, BONE_HEAD).y - edit_pose_midpoint(pose, BONE_FOOT).y) /
           edit_pose_leg_length(pose);
}

float edit_pose_full_height(const EditPose *pose)
{
    const Skeleton *skeleton = pose->skeleton;
    float back = 0;
    int joint = skeleton->bones[BONE_HEAD];
    for (; !skeleton_descends(skeleton, skeleton->bones[BONE_UPPER_LEG], skeleton->parents[joint]);
         joint = skeleton->parents[joint])
        back += vec3_length(edit_pose_offset(pose, joint));
    back += vec3_distance(pose->models[joint].translation, edit_pose_midpoint(pose, BONE_UPPER_LEG));
    return 1 + back / edit_pose_leg_length(pose);
}

float edit_pose_sole_height(const EditPose *pose, float measured)
{
    const float size = edit_pose_body_scale(pose);
    const SoleHeight sole = edit_pose_ball(pose, SIDE_LEFT) == BONE_TOES ? BALL_HEIGHT : ANKLE_HEIGHT;
    return measured > sole.lowest * size && measured < sole.highest * size ? measured : sole.usual * size;
}

float edit_pose_asymmetry(const EditPose *pose)
{
    const float facing = edit_pose_facing(pose);
    const Vec3 middle = edit_pose_midpoint(pose, BONE_UPPER_LEG);
    float total = 0;
    for (Bone bone = BONE_HEAD; bone <= BONE_HAND; bone++) {
        if (!bone_is_required(bone))
            continue;
        const Vec3 position = vec3_turn(vec3_sub(edit_pose_position(pose, bone), middle), -facing);
        const Vec3 opposite =
            vec3_turn(vec3_sub(edit_pose_position(pose, bone_mirror(bone)), middle), -facing);
        total += vec3_distance(position, vec3(-opposite.x, opposite.y, opposite.z));
    }
    return total / edit_pose_leg_length(pose) + 3 * (edit_pose_full_height(pose) - edit_pose_height(pose));
}

/// The joint's first entry in the skin, if vertices bend about it. A rigid attachment's says nothing.
static const SkinJoint *bound_joint(const Rig *rig, int joint)
{
    bool leads_to_bone = false;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        leads_to_bone |= skeleton_descends(&rig->skeleton, rig->skeleton.bones[bone], joint);
    for (int i = 0; leads_to_bone && i < rig->mesh.skin_count; i++)
        if ((int)rig->mesh.skin[i].joint == joint)
            return &rig->mesh.skin[i];
    return NULL;
}

void edit_pose_prefer_bind_pose(Arena *arena, EditPose *pose)
{
    const Skeleton *skeleton = pose->skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    EditPose bound = edit_pose_make(arena, edit_pose_rig(pose));
    for (int joint = hips; joint < skeleton->joint_count; joint++) {
        const SkinJoint *skin =
            skeleton_descends(skeleton, joint, hips) ? bound_joint(edit_pose_rig(pose), joint) : NULL;
        if (skin) {
            const Matrix bind = matrix_inverse(&skin->inverse_bind);
            edit_pose_set_rotation(&bound, joint, matrix_to_transform(&bind).rotation);
        }
    }
    const Vec3 up = vec3_sub(edit_pose_position(&bound, BONE_HEAD), edit_pose_midpoint(&bound, BONE_FOOT));
    // The mesh has a space of its own, in which the body lies along some axis.
    edit_pose_rotate(&bound, hips, quat_between(vec3_nearest_axis(up), VEC3_UP));
    if (edit_pose_rig(pose)->mesh.skin_count == 0 ||
        !(edit_pose_asymmetry(&bound) < edit_pose_asymmetry(pose) - 0.05f))
        return;
    // The body turns on its own, so that what carries it keeps the file's axes.
    edit_pose_rotate(&bound, hips, quat_from_yaw(-edit_pose_facing(&bound)));
    const Vec3 feet = edit_pose_midpoint(&bound, BONE_FOOT);
    const float lift = edit_pose_midpoint(pose, BONE_FOOT).y - feet.y;
    edit_pose_set_position(&bound, hips, vec3(0, edit_pose_position(&bound, BONE_HIPS).y + lift, 0));
    edit_pose_load(pose, bound.locals);
}

/// The lowest point of the mesh below the knees; infinite if it has none.
static float mesh_floor(Arena *arena, const EditPose *pose)
{
    const Skeleton *skeleton = pose->skeleton;
    const SkinPoint *points = skin_points(arena, pose);
    float lowest = INFINITY;
    for (int i = 0; i < edit_pose_rig(pose)->mesh.vertex_count; i++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (skeleton_descends(skeleton, points[i].joint, skeleton_limb(skeleton, side, BONE_LOWER_LEG)))
                lowest = minimum(lowest, points[i].position.y);
    return lowest;
}

void edit_pose_stand_as_modelled(Arena *arena, EditPose *pose)
{
    const float facing = edit_pose_facing(pose);
    const float quarters = floorf(facing / (PI / 2) + 0.5f) * (PI / 2);
    const float yaw = fabsf(facing - quarters) < 3 * DEGREES ? quarters : facing;
    edit_pose_transform(pose, root_transform((Root){VEC3_ZERO, -yaw}));
    float floor = mesh_floor(arena, pose);
    if (!(floor < edit_pose_midpoint(pose, BONE_FOOT).y)) {
        const float left = edit_pose_position(pose, edit_pose_ball(pose, SIDE_LEFT)).y;
        floor = left - edit_pose_sole_height(pose, left);
    }
    Vec3 shift = vec3_scale(vec3_flat(edit_pose_position(pose, BONE_HIPS)), -1);
    if (vec3_length(shift) < 0.15f * edit_pose_leg_length(pose))
        shift = VEC3_ZERO;
    shift.y = -floor;
    edit_pose_transform(pose, root_transform((Root){shift, 0}));
}
