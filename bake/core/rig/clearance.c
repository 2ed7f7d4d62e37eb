#include "core/rig/clearance.h"

#include "core/rig/skin.h"

enum {
    SLICE_COUNT = 16,
    PROBE_COUNT = 4
};

/// The points of an arm that are kept clear, in forearms from the elbow.
static const float PROBES[PROBE_COUNT] = {0, 0.5f, 1, 1.4f};

/// Each pass's smoothing, in seconds. The first passes find how the arm is carried, and the last what a
/// single swing still needs.
static const float PASS_BLURS[] = {0.4f, 0.4f, 0.15f, 0.06f};

static const float MOST_SWING = 45 * DEGREES;
static const float SQUEEZE = 0.75f; ///< Flesh gives: only this fraction of an arm's thickness must be clear.

/// An oval round the body at one height.
typedef struct Slice {
    float half_width;
    float back;
    float front;
} Slice;

/// The cross-sections of the trunk and thighs in the rest pose.
typedef struct Girth {
    Slice slices[SLICE_COUNT];
    float bottom;
    float top;
    float
        /// The two heights between which the body passes from moving with the hips to moving with the chest.
        waist;
    float chest;
    float arm_radius;
} Girth;

/// One arm in one frame. Everything is in the space of the chest at rest.
typedef struct ArmFrame {
    Vec3 shoulder;
    Vec3 probes[PROBE_COUNT];
    Transform to_hips; ///< To the space of the hips at rest.
    Quat swing;
} ArmFrame;

/// The nearest joint at or above one that has a role, unless a rigid attachment lies between.
static Bone bone_of(const Skeleton *skeleton, int joint)
{
    for (; joint != NO_JOINT; joint = skeleton->parents[joint])
        for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
            if (skeleton->bones[bone] == joint)
                return bone_on_left(bone);
    return BONE_COUNT;
}

/// Whether a joint's vertices count as the body. Capes, tails and whatever else hangs from the trunk do not.
static bool is_body(const Skeleton *skeleton, int joint, Bone bone)
{
    if (bone == BONE_UPPER_LEG)
        return true;
    const bool in_trunk = skeleton_descends(skeleton, skeleton->bones[BONE_HEAD], joint) ||
                          skeleton_descends(skeleton, skeleton->bones[BONE_UPPER_LEG], joint);
    return bone <= BONE_UPPER_CHEST && in_trunk;
}

static void widen(Girth *girth, Vec3 point)
{
    const float level = (point.y - girth->bottom) / (girth->top - girth->bottom) * (SLICE_COUNT - 1);
    for (int i = 0; i < SLICE_COUNT; i++) {
        Slice *slice = &girth->slices[i];
        if (fabsf(level - (float)i) <= 1)
            *slice = (Slice){maximum(slice->half_width, fabsf(point.x)), minimum(slice->back, point.z),
                             maximum(slice->front, point.z)};
    }
}

static Girth girth_measure(Arena *arena, const EditPose *rest)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    const float hips = edit_pose_midpoint(rest, BONE_UPPER_LEG).y;
    const float shoulders = edit_pose_midpoint(rest, BONE_UPPER_ARM).y;
    Girth girth = {.bottom = lerp(hips, edit_pose_midpoint(rest, BONE_LOWER_LEG).y, 0.6f),
                   .top = lerp(hips, shoulders, 0.7f),
                   .waist = hips,
                   .chest = lerp(hips, shoulders, 0.6f)};
    for (int i = 0; i < SLICE_COUNT; i++)
        girth.slices[i] =
            (Slice){0, edit_pose_position(rest, BONE_HIPS).z, edit_pose_position(rest, BONE_HIPS).z};
    Bone *bones = ARENA_ARRAY(arena, Bone, skeleton->joint_count);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        bones[joint] = bone_of(skeleton, joint);
    const SkinPoint *points = skin_points(arena, rest);
    const Vec3 forearm = vec3_direction(edit_pose_vector(rest, BONE_LOWER_ARM, BONE_HAND), VEC3_LEFT);
    int arm_points = 0;
    for (const SkinPoint *point = points; point < points + rest->rig->mesh.vertex_count; point++) {
        if (is_body(skeleton, point->joint, bones[point->joint]))
            widen(&girth, point->position);
        if (bones[point->joint] == BONE_LOWER_ARM &&
            skeleton_descends(skeleton, point->joint, edit_pose_joint(rest, BONE_LOWER_ARM))) {
            const Vec3 out =
                vec3_reject(vec3_sub(point->position, edit_pose_position(rest, BONE_HAND)), forearm);
            girth.arm_radius = lerp(girth.arm_radius, SQUEEZE * vec3_length(out), 1 / (float)++arm_points);
        }
    }
    return girth;
}

/// The step, straight out from the spine, that takes a point of an arm clear of the body at rest.
static Vec3 way_out(const Girth *girth, Vec3 point)
{
    const float level = (point.y - girth->bottom) / (girth->top - girth->bottom) * (SLICE_COUNT - 1);
    const float fade = minimum(ramp(level, -2, 0), ramp(level, SLICE_COUNT + 1, SLICE_COUNT - 1));
    const int index = (int)clamp(level, 0, SLICE_COUNT - 2);
    const float alpha = clamp(level - (float)index, 0, 1);
    const Slice *low = &girth->slices[index];
    const float back = lerp(low->back, low[1].back, alpha);
    const float front = lerp(low->front, low[1].front, alpha);
    const Vec3 out = {point.x, 0, point.z - (back + front) / 2};
    const float reached =
        sqrtf(square(out.x / (lerp(low->half_width, low[1].half_width, alpha) + girth->arm_radius)) +
              square(out.z / ((front - back) / 2 + girth->arm_radius)));
    return reached > 0.01f && reached < 1 ? vec3_scale(out, fade * (1 / reached - 1)) : VEC3_ZERO;
}

/// The further swing, as a rotation vector, that frees the point that needs the most.
static Vec3 needed_swing(const Girth *girth, const ArmFrame *arm)
{
    Vec3 most = VEC3_ZERO;
    for (int i = 0; i < PROBE_COUNT; i++) {
        const Vec3 lever = quat_rotate(arm->swing, arm->probes[i]);
        const Vec3 point = vec3_add(arm->shoulder, lever);
        const Vec3 at_rest =
            vec3_lerp(transform_point(arm->to_hips, point), point, ramp(point.y, girth->waist, girth->chest));
        const Vec3 swing = vec3_scale(vec3_cross(lever, way_out(girth, at_rest)),
                                      1 / maximum(vec3_dot(lever, lever), 1e-9f));
        if (vec3_length(swing) > vec3_length(most))
            most = swing;
    }
    return most;
}

static void plan_swings(const Timeline *timeline, const Girth *girth, ArmFrame *arms)
{
    float *parts[3];
    for (int axis = 0; axis < 3; axis++)
        parts[axis] = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (size_t pass = 0; pass < sizeof PASS_BLURS / sizeof PASS_BLURS[0]; pass++) {
        for (int frame = 0; frame < timeline->count; frame++) {
            const Vec3 swing = needed_swing(girth, &arms[frame]);
            parts[0][frame] = swing.x;
            parts[1][frame] = swing.y;
            parts[2][frame] = swing.z;
        }
        for (int axis = 0; axis < 3; axis++)
            parts[axis] = signal_smooth(timeline, parts[axis], PASS_BLURS[pass]);
        for (int frame = 0; frame < timeline->count; frame++) {
            const Quat more = quat_from_vector(vec3(parts[0][frame], parts[1][frame], parts[2][frame]));
            arms[frame].swing =
                quat_from_vector(vec3_limit(quat_to_vector(quat_mul(more, arms[frame].swing)), MOST_SWING));
        }
    }
}

/// The transform that takes a point that moves with a bone back to where it would be at rest.
static Transform back_to_rest(const EditPose *pose, const EditPose *rest, Bone bone)
{
    const Quat delta = edit_pose_rotation_from(rest, pose, edit_pose_joint(pose, bone));
    return (Transform){
        vec3_sub(edit_pose_position(rest, bone), quat_rotate(delta, edit_pose_position(pose, bone))), delta,
        VEC3_ONE};
}

static ArmFrame trace_arm(const EditPose *pose, const EditPose *rest, Side side)
{
    const Bone arm = limb_bone(side, LIMB_ARM);
    const Transform to_chest = back_to_rest(pose, rest, edit_pose_chest(pose));
    ArmFrame traced = {.shoulder = transform_point(to_chest, edit_pose_position(pose, arm)),
                       .to_hips =
                           transform_mul(back_to_rest(pose, rest, BONE_HIPS), transform_inverse(to_chest)),
                       .swing = QUAT_IDENTITY};
    for (int i = 0; i < PROBE_COUNT; i++)
        traced.probes[i] = quat_rotate(to_chest.rotation,
                                       vec3_add_scaled(edit_pose_vector(pose, arm, arm + 1),
                                                       edit_pose_vector(pose, arm + 1, arm + 2), PROBES[i]));
    return traced;
}

void rig_measure_girth(Arena *arena, Rig *rig)
{
    Arena scratch = {0};
    const EditPose rest = edit_pose_make(&scratch, rig);
    const Girth girth = girth_measure(&scratch, &rest);
    rig->girth = ARENA_COPY(arena, Girth, &girth, 1);
    arena_free(&scratch);
}

void take_clear_arms(Take *take)
{
    if (take->rig->mesh.vertex_count == 0)
        return;
    Arena scratch = {0};
    const Timeline timeline = take_timeline(&scratch, take);
    const EditPose rest = edit_pose_make(&scratch, take->rig);
    const Girth girth = take->rig->girth ? *take->rig->girth : girth_measure(&scratch, &rest);
    EditPose pose = edit_pose_make(&scratch, take->rig);
    ArmFrame *arms[SIDE_COUNT] = {ARENA_ARRAY(&scratch, ArmFrame, take->frame_count),
                                  ARENA_ARRAY(&scratch, ArmFrame, take->frame_count)};
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            arms[side][frame] = trace_arm(&pose, &rest, side);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        plan_swings(&timeline, &girth, arms[side]);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        const Quat chest =
            edit_pose_rotation_from(&pose, &rest, edit_pose_joint(&pose, edit_pose_chest(&pose)));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            edit_pose_rotate(&pose, edit_pose_joint(&pose, limb_bone(side, LIMB_ARM)),
                             quat_mul(quat_mul(chest, arms[side][frame].swing), quat_inverse(chest)));
        edit_pose_store(&pose, take_frame(take, frame));
    }
    arena_free(&scratch);
}
