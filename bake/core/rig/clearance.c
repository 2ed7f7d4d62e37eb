#include "core/rig/clearance.h"

#include "core/rig/skin.h"
#include "retarget/arm_clearance.h"

/// Each pass's smoothing, in seconds. The first passes find how the arm is carried, and the last what a
/// single swing still needs.
static const float PASS_BLURS[] = {0.4f, 0.4f, 0.15f, 0.06f};

static const float SQUEEZE = 0.75f; ///< Flesh gives: only this fraction of an arm's thickness must be clear.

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
    const Skeleton *skeleton = rest->skeleton;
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
    for (const SkinPoint *point = points; point < points + edit_pose_rig(rest)->mesh.vertex_count; point++) {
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

static void plan_swings(const Timeline *timeline, const Girth *girth, ArmFrame *arms)
{
    float *parts[3];
    for (int axis = 0; axis < 3; axis++)
        parts[axis] = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (size_t pass = 0; pass < sizeof PASS_BLURS / sizeof PASS_BLURS[0]; pass++) {
        for (int frame = 0; frame < timeline->count; frame++) {
            const Vec3 swing = arm_needed_swing(girth, &arms[frame]);
            parts[0][frame] = swing.x;
            parts[1][frame] = swing.y;
            parts[2][frame] = swing.z;
        }
        for (int axis = 0; axis < 3; axis++)
            parts[axis] = signal_smooth(timeline, parts[axis], PASS_BLURS[pass]);
        for (int frame = 0; frame < timeline->count; frame++)
            arm_add_swing(&arms[frame], vec3(parts[0][frame], parts[1][frame], parts[2][frame]));
    }
}

const Girth *rig_girth(Arena *arena, const Rig *rig)
{
    if (rig->girth || rig->mesh.vertex_count == 0)
        return rig->girth;
    Arena scratch = {0};
    const EditPose rest = edit_pose_make(&scratch, rig);
    const Girth girth = girth_measure(&scratch, &rest);
    arena_free(&scratch);
    return ARENA_COPY(arena, Girth, &girth, 1);
}

void take_clear_arms(Take *take)
{
    if (take->rig->mesh.vertex_count == 0)
        return;
    Arena scratch = {0};
    const Timeline timeline = take_timeline(&scratch, take);
    const EditPose rest = edit_pose_make(&scratch, take->rig);
    const Girth *girth = rig_girth(&scratch, take->rig);
    EditPose pose = edit_pose_make(&scratch, take->rig);
    ArmFrame *arms[SIDE_COUNT] = {ARENA_ARRAY(&scratch, ArmFrame, take->frame_count),
                                  ARENA_ARRAY(&scratch, ArmFrame, take->frame_count)};
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            arms[side][frame] = arm_trace(&pose, &rest, side);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        plan_swings(&timeline, girth, arms[side]);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            edit_pose_swing_arm(&pose, &rest, side, arms[side][frame].swing);
        edit_pose_store(&pose, take_frame(take, frame));
    }
    arena_free(&scratch);
}
