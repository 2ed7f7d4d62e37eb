#include "pose/physics_asset.h"

static const float ADULT_MASS = 75; ///< Kilograms.

/// A limb's hinge axis is measured in a run, since a rest pose's limbs are often straight. The rest pose's
/// estimate weighs as much as one sample that is bent by about 20 degrees.
static const Role HINGE_ROLE = {ROLE_CYCLE, GAIT_RUN, DIRECTION_FORWARD};
static const float REST_POSE_WEIGHT = 0.35f;
enum {
    HINGE_SAMPLES = 8
};

/// A segment's mass and joint limits. Limits are in degrees, for the left side: twist about X, abduction
/// about Y and flexion about Z, from standing with the arms hanging.
typedef struct Anatomy {
    Bone bone;
    SegmentKind parent;
    float mass_fraction; ///< Hands and feet are heavier than life, which keeps solvers steady.
    float twist;
    float abduction[2];
    float flexion[2];
} Anatomy;

static const Anatomy ANATOMY[SEGMENT_KINDS] = {
    [SEGMENT_PELVIS] = {BONE_HIPS, SEGMENT_PELVIS, 0.14f, 0, {0, 0}, {0, 0}},
    [SEGMENT_BELLY] = {BONE_SPINE, SEGMENT_PELVIS, 0.13f, 20, {-18, 18}, {-15, 40}},
    [SEGMENT_CHEST] = {BONE_UPPER_CHEST, SEGMENT_BELLY, 0.18f, 22, {-15, 15}, {-12, 26}},
    [SEGMENT_HEAD] = {BONE_NECK, SEGMENT_CHEST, 0.07f, 70, {-30, 30}, {-35, 34}},
    [SEGMENT_THIGH] = {BONE_UPPER_LEG, SEGMENT_PELVIS, 0.11f, 40, {-42, 14}, {-115, 20}},
    [SEGMENT_SHIN] = {BONE_LOWER_LEG, SEGMENT_THIGH, 0.05f, 0, {0, 0}, {4, 140}},
    [SEGMENT_FOOT] = {BONE_FOOT, SEGMENT_SHIN, 0.02f, 20, {-15, 15}, {-60, 30}},
    [SEGMENT_UPPER_ARM] = {BONE_UPPER_ARM, SEGMENT_CHEST, 0.03f, 70, {-25, 125}, {-45, 115}},
    [SEGMENT_FOREARM] = {BONE_LOWER_ARM, SEGMENT_UPPER_ARM, 0.02f, 50, {0, 0}, {5, 140}},
    [SEGMENT_HAND] = {BONE_HAND, SEGMENT_FOREARM, 0.01f, 25, {-60, 60}, {-20, 20}},
};

/// A joint motor's relative stiffness and its targets, in degrees as in Anatomy. A falling person curls up
/// and puts the hands out, which brings the body down on its knees and side instead of folding over backward.
typedef struct MotorPose {
    float stiffness;
    Vec3 braced;
    Vec3 relaxed;
} MotorPose;

static const MotorPose MOTOR_POSES[SEGMENT_KINDS] = {
    [SEGMENT_BELLY] = {1.6f, {8, 6, 16}, {0, 0, 6}},
    [SEGMENT_CHEST] = {2, {8, 4, 2}, {0, 0, 4}},
    [SEGMENT_HEAD] = {2.8f, {40, 6, -14}, {62, 0, -6}},
    [SEGMENT_THIGH] = {1.3f, {-5, -8, -48}, {-25, -10, -18}},
    [SEGMENT_SHIN] = {2, {0, 0, 62}, {0, 0, 26}},
    [SEGMENT_FOOT] = {5, {0, 0, 5}, {12, 0, -40}},
    [SEGMENT_UPPER_ARM] = {2, {0, 40, 80}, {0, 48, 22}},
    [SEGMENT_FOREARM] = {2.4f, {20, 0, 62}, {10, 0, 56}},
    [SEGMENT_HAND] = {6, {0, 20, 0}, {0, 0, 0}},
};

/// The right limbs' motor targets are this fraction of the left's, since no one falls symmetrically.
static const float RIGHT_SIDE_SCALE = 0.72f;

Quat joint_rotation(Vec3 angles)
{
    const Quat swing = quat_from_vector(vec3(0, angles.y, angles.z));
    return quat_mul(swing, quat_from_axis_angle(VEC3_LEFT, angles.x));
}

Vec3 segment_angles(const Segment *segment, Quat parent_rotation, Quat rotation)
{
    const Vec3 limits = segment->limits;
    const Quat middle = quat_mul(parent_rotation, segment->neutral);
    const Quat local = quat_mul(quat_inverse(middle), rotation);
    const float twist = quat_twist(local, VEC3_LEFT);
    const Vec3 swing = quat_to_vector(quat_mul(local, quat_from_axis_angle(VEC3_LEFT, -twist)));
    return vec3(clamp(twist, -limits.x, limits.x), clamp(swing.y, -limits.y, limits.y),
                clamp(swing.z, -limits.z, limits.z));
}

/// The capsule is taken as a slightly shorter cylinder. It lies along one of the axes.
Vec3 segment_inertia(const Segment *segment)
{
    const float half_length = vec3_length(segment->half_axis) + 0.7f * segment->radius;
    const float about_line = square(segment->radius) / 2;
    const float across = square(segment->radius) / 4 + square(half_length) / 3;
    const Vec3 line = vec3_direction(segment->half_axis, VEC3_LEFT);
    return vec3(lerp(across, about_line, square(line.x)), lerp(across, about_line, square(line.y)),
                lerp(across, about_line, square(line.z)));
}

/// In a 3ds Max Biped the arms hang from the neck, which therefore cannot move with the head.
static bool head_can_start_at_neck(const Skeleton *skeleton)
{
    const int neck = skeleton->bones[BONE_NECK];
    return neck != NO_JOINT && !skeleton_descends(skeleton, skeleton->bones[BONE_UPPER_ARM], neck);
}

/// The bone that a segment drives, or BONE_COUNT if the skeleton has none to spare.
static Bone bone_for(const Skeleton *skeleton, SegmentKind kind, Side side)
{
    Bone chest = BONE_UPPER_CHEST;
    while (chest > BONE_HIPS && skeleton->bones[chest] == NO_JOINT)
        chest--;
    if (kind == SEGMENT_BELLY)
        return chest > BONE_SPINE && skeleton->bones[BONE_SPINE] != NO_JOINT ? BONE_SPINE : BONE_COUNT;
    if (kind == SEGMENT_CHEST)
        return chest > BONE_HIPS ? chest : BONE_COUNT;
    if (kind == SEGMENT_HEAD)
        return head_can_start_at_neck(skeleton) ? BONE_NECK : BONE_HEAD;
    return bone_on(side, ANATOMY[kind].bone);
}

static void add_segment(PhysicsAsset *asset, const Skeleton *skeleton, SegmentKind kind, Side side)
{
    const Anatomy *anatomy = &ANATOMY[kind];
    const Bone bone = bone_for(skeleton, kind, side);
    const int parent = kind == SEGMENT_PELVIS ? NO_SEGMENT : asset->indices[anatomy->parent][side];
    int index = parent;
    if (bone != BONE_COUNT) {
        index = asset->count++;
        asset->segments[index] = (Segment){
            .kind = kind, .side = side, .bone = bone, .joint = skeleton->bones[bone], .parent = parent};
    }
    asset->segments[index].mass_fraction += anatomy->mass_fraction;
    asset->indices[kind][side] = index;
    asset->indices[kind][SIDE_RIGHT] = index; // Until the right side has its own.
}

static Quat basis_of(Vec3 along, Vec3 flexion)
{
    const Vec3 x = vec3_direction(along, VEC3_UP);
    const Vec3 any = vec3_direction(vec3_cross(x, fabsf(x.x) < 0.5f ? VEC3_LEFT : VEC3_UP), VEC3_FORWARD);
    const Vec3 y = vec3_direction(vec3_reject(flexion, x), any);
    return quat_from_axes(x, y, vec3_cross(x, y));
}

/// The axis about which a limb bends, in the rest pose's model space. `upper` is its first segment of three.
static Vec3 limb_hinge(const RigBinding *rig, const Segment *upper, Pose *spare)
{
    const amble_pack *pack = rig->pack;
    const Vec3 along = vec3_direction(vec3_sub(upper[1].rest_position, upper->rest_position), VEC3_UP);
    const Quat rest = skeleton_joint_model(&pack->skeleton, pack->skeleton.rest, upper->joint).rotation;
    const float forward = upper->kind == SEGMENT_THIGH ? -REST_POSE_WEIGHT : REST_POSE_WEIGHT;
    Vec3 hinge = vec3_cross(along, vec3(0, 0, forward));
    const int clip = pack_clip_of(pack, HINGE_ROLE);
    for (int i = 0; i < HINGE_SAMPLES && clip != NO_CLIP; i++) {
        const Clip *run = &pack->clips[clip];
        pose_sample(rig, run, clip_duration(run) * (float)i / HINGE_SAMPLES, spare);
        ModelPose pose;
        model_pose_begin(&pose, rig, spare);
        const Quat now = model_pose_get(&pose, upper->joint)->rotation;
        const Vec3 middle = model_pose_position(&pose, upper[1].joint);
        const Vec3 end = model_pose_position(&pose, upper[2].joint);
        const Vec3 lower = quat_rotate(rest, quat_unrotate(now, vec3_sub(end, middle)));
        hinge = vec3_add(hinge, vec3_cross(along, vec3_direction(lower, along)));
    }
    return hinge;
}

static Vec3 foot_heading(const RigBinding *rig, Side side)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const LegMetrics *leg = &rig->metrics.legs[side];
    const Quat ankle = skeleton_joint_model(skeleton, skeleton->rest, leg->ankle).rotation;
    return quat_rotate(foot_orientation(leg, ankle), VEC3_FORWARD);
}

static void orient_limb(const RigBinding *rig, Segment *upper, Pose *spare)
{
    const Vec3 hinge = limb_hinge(rig, upper, spare);
    for (int i = 0; i < 2; i++) {
        const Vec3 along = vec3_sub(upper[i + 1].rest_position, upper[i].rest_position);
        upper[i].rest_rotation = basis_of(along, vec3_cross(hinge, along));
    }
    const bool is_leg = upper->kind == SEGMENT_THIGH;
    upper[2].rest_rotation =
        is_leg ? basis_of(foot_heading(rig, upper->side), VEC3_UP) : upper[1].rest_rotation;
}

static void orient_segments(PhysicsAsset *asset, const RigBinding *rig, Pose *spare)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    for (Segment *segment = asset->segments; segment < asset->segments + asset->count; segment++) {
        segment->rest_position = skeleton_joint_model(skeleton, skeleton->rest, segment->joint).translation;
        segment->rest_rotation = basis_of(VEC3_UP, VEC3_FORWARD);
    }
    for (Segment *segment = asset->segments; segment < asset->segments + asset->count; segment++) {
        if (segment->kind == SEGMENT_THIGH || segment->kind == SEGMENT_UPPER_ARM)
            orient_limb(rig, segment, spare);
        const Quat joint = skeleton_joint_model(skeleton, skeleton->rest, segment->joint).rotation;
        segment->axes = quat_normalize(quat_mul(quat_inverse(joint), segment->rest_rotation));
    }
}

/// The rotation, in the rest pose's model space, from which a joint's angles in ANATOMY are measured.
static Quat anatomical_zero(const Segment *segment, const Segment *parent)
{
    if (segment->kind == SEGMENT_UPPER_ARM)
        return basis_of(vec3(0, -1, 0), VEC3_FORWARD);
    const bool is_hinge = segment->kind == SEGMENT_SHIN || segment->kind == SEGMENT_FOREARM;
    return is_hinge ? parent->rest_rotation : segment->rest_rotation;
}

static void make_constraint(Segment *segment, const Segment *parent)
{
    const Anatomy *row = &ANATOMY[segment->kind];
    const MotorPose *motor = &MOTOR_POSES[segment->kind];
    const bool is_left = segment->side == SIDE_LEFT;
    const Vec3 to_radians = {is_left ? DEGREES : -DEGREES, is_left ? DEGREES : -DEGREES, DEGREES};
    const Vec3 middle = {0, (row->abduction[0] + row->abduction[1]) / 2,
                         (row->flexion[0] + row->flexion[1]) / 2};
    const Quat zero = quat_mul(quat_inverse(parent->rest_rotation), anatomical_zero(segment, parent));
    segment->joint_offset =
        quat_unrotate(parent->rest_rotation, vec3_sub(segment->rest_position, parent->rest_position));
    segment->neutral = quat_normalize(quat_mul(zero, joint_rotation(vec3_mul(middle, to_radians))));
    segment->limits =
        vec3_scale(vec3(row->twist, row->abduction[1] - middle.y, row->flexion[1] - middle.z), DEGREES);

    const Vec3 scale = vec3_scale(to_radians, is_left ? 1 : RIGHT_SIDE_SCALE);
    const Quat braced = quat_mul(zero, joint_rotation(vec3_mul(motor->braced, scale)));
    const Quat relaxed = quat_mul(zero, joint_rotation(vec3_mul(motor->relaxed, scale)));
    segment->braced = segment_angles(segment, QUAT_IDENTITY, braced);
    segment->relaxed = segment_angles(segment, QUAT_IDENTITY, relaxed);
    segment->stiffness = motor->stiffness;
}

static void add_subtree_inertia(PhysicsAsset *asset, int index)
{
    const Segment *segment = &asset->segments[index];
    const Vec3 center =
        vec3_add(segment->rest_position, quat_rotate(segment->rest_rotation, segment->center));
    for (; index != NO_SEGMENT; index = asset->segments[index].parent) {
        Segment *owner = &asset->segments[index];
        const float arm = vec3_distance(center, owner->rest_position);
        owner->subtree_inertia += segment->mass_fraction * (square(arm) + segment_inertia(segment).y);
    }
}

static void order_by_joint(PhysicsAsset *asset, int joint_count)
{
    int *next = asset->joint_order;
    for (int joint = 0; joint < joint_count; joint++)
        for (int index = 0; index < asset->count; index++)
            if (asset->segments[index].joint == joint)
                *next++ = index;
}

void physics_asset_build(PhysicsAsset *asset, const RigBinding *rig, Pose *spare)
{
    const float size = rig->metrics.size;
    *asset = (PhysicsAsset){.mass = ADULT_MASS * size * size * size};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        for (SegmentKind kind = side == SIDE_LEFT ? 0 : SEGMENT_THIGH; kind < SEGMENT_KINDS; kind++)
            add_segment(asset, &rig->pack->skeleton, kind, side);
    orient_segments(asset, rig, spare);
    physics_asset_fit_shapes(asset, rig);
    for (int index = 1; index < asset->count; index++) {
        make_constraint(&asset->segments[index], &asset->segments[asset->segments[index].parent]);
        add_subtree_inertia(asset, index);
    }
    order_by_joint(asset, rig->pack->skeleton.joint_count);
}
