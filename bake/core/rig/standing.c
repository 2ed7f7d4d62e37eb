#include "core/rig/standing.h"

#include "core/rig/modelled.h"
#include "core/support/geometry.h"

#include <stdlib.h>

enum {
    MOST_SAMPLES = 12000 ///< Frames that are looked at, spread over all the takes.
};

// Each of these makes a frame count e times less as standing. Lengths are in leg lengths.
static const float STOOP = 0.06f;     ///< The head is this much lower than it gets.
static const float STRIDE = 0.3f;     ///< The feet are this much further apart than the hips.
static const float FOOT_LIFT = 0.05f; ///< One ankle is this much above the other.
static const float HAND_LIFT = 0.2f;  ///< A hand is this much higher than it hangs.
static const float LIMB_SPEED = 0.6f; ///< The speed of the fastest foot or hand, in leg lengths a second.
/// The most that those costs may sum to in the best frame. Walking passes; running fails.
static const float WORST_STANDING = 12;
/// A zero pose that is more asymmetric than this, in leg lengths, is a frame of some motion and not a stance.
static const float MOST_ASYMMETRY = 0.5f;

/// Radians a second. A foot that turns faster is rolling or swinging.
static const float FLAT_FOOT_SPIN = 0.3f;
static const float LEAST_EXTENSION = 0.99f;
/// Rigs put the shoulder joints of an upright body up to this far behind its hips, and hardly ever ahead.
static const float MOST_BACKWARD_LEAN = 10 * DEGREES;

typedef struct FootSample {
    float flatness; ///< A weight: how sure it is that the foot lies on the floor.
    float height;   ///< The height of the foot's lowest joint.
    Vec3 up;        ///< The world's up, in the foot's frame.
} FootSample;

typedef struct Sample {
    const Transform *locals;
    float head_height; ///< The distance from the feet up to the head.
    float speed;       ///< The speed of the fastest foot or hand, in leg lengths a second.
    float unrest;      ///< The sum of the costs against this frame's being a stand, but for stooping.
    FootSample feet[SIDE_COUNT];
} Sample;

typedef struct Survey {
    Arena *arena;
    Sample *samples;
    int count;
    Vec3 bends[SIDE_COUNT][LIMB_COUNT]; ///< The sum of the bend axes of each knee and elbow.
} Survey;

typedef struct Vote {
    float value;
    float weight;
} Vote;

static int compare_votes(const void *a, const void *b)
{
    const float difference = ((const Vote *)a)->value - ((const Vote *)b)->value;
    return (difference > 0) - (difference < 0);
}

/// The weighted quantile: the value that a fraction of the weight lies below.
static float quantile(Vote *votes, int count, float fraction)
{
    qsort(votes, (size_t)count, sizeof *votes, compare_votes);
    double left = 0;
    for (int i = 0; i < count; i++)
        left += (double)votes[i].weight * fraction;
    int i = 0;
    for (; i < count - 1 && left > votes[i].weight; i++)
        left -= votes[i].weight;
    return votes[i].value;
}

static Sample sample_frame(const EditPose *now, const EditPose *next, float rate)
{
    const float leg = edit_pose_leg_length(now);
    const Vec3 feet = edit_pose_vector(now, bone_mirror(BONE_FOOT), BONE_FOOT);
    const Vec3 hips = edit_pose_vector(now, bone_mirror(BONE_UPPER_LEG), BONE_UPPER_LEG);
    Sample sample = {.head_height = edit_pose_height(now)};
    float fastest = 0;
    float hand_lift = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone foot = bone_on(side, BONE_FOOT);
        const Bone hand = bone_on(side, BONE_HAND);
        fastest = maximum(
            fastest, vec3_distance(edit_pose_position(now, foot), edit_pose_position(next, foot)) * rate);
        fastest = maximum(
            fastest, vec3_distance(edit_pose_position(now, hand), edit_pose_position(next, hand)) * rate);
        hand_lift += (edit_pose_vector(now, limb_bone(side, LIMB_ARM), hand).y +
                      edit_pose_limb_length(now, side, LIMB_ARM)) /
                     2;
        // Nothing here asks that the foot stay in one place, so it holds for a treadmill too.
        const float spin = quat_angle(edit_pose_rotation(now, foot), edit_pose_rotation(next, foot)) * rate;
        const float lift = maximum(side == SIDE_LEFT ? feet.y : -feet.y, 0) / (FOOT_LIFT * leg);
        const float upright =
            ramp(edit_pose_vector(now, foot, limb_bone(side, LIMB_LEG)).y / leg, 0.5f, 0.9f);
        const float doubt = (1 + square(spin / FLAT_FOOT_SPIN)) * (1 + square(square(lift)));
        sample.feet[side] =
            (FootSample){(upright + 1e-6f) / doubt, edit_pose_position(now, edit_pose_ball(now, side)).y,
                         quat_unrotate(edit_pose_rotation(now, foot), VEC3_UP)};
    }
    sample.speed = fastest / leg;
    sample.unrest = (vec3_length(vec3_flat(vec3_sub(feet, hips))) / STRIDE + fabsf(feet.y) / FOOT_LIFT +
                     hand_lift / HAND_LIFT + fastest / LIMB_SPEED) /
                    leg;
    return sample;
}

/// Adds a pose's knee and elbow axes to the sums. A sharp bend shows its hinge best, so it counts the most.
static void add_bends(Survey *survey, const EditPose *pose)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++) {
            const Bone bone = limb_bone(side, limb);
            const Vec3 bend =
                vec3_cross(vec3_direction(edit_pose_vector(pose, bone, bone + 1), VEC3_ZERO),
                           vec3_direction(edit_pose_vector(pose, bone + 1, bone + 2), VEC3_ZERO));
            survey->bends[side][limb] =
                vec3_add_scaled(survey->bends[side][limb],
                                quat_unrotate(edit_pose_rotation(pose, bone), bend), vec3_length(bend));
        }
    }
}

static Survey survey_takes(Arena *arena, const Rig *rig, const Take *takes, int take_count)
{
    size_t frames = 0;
    for (int i = 0; i < take_count; i++)
        frames += takes[i].rig == rig ? (size_t)takes[i].frame_count : 0;
    const int stride = (int)(frames / MOST_SAMPLES) + 1;
    Survey survey = {.arena = arena};
    EditPose now = edit_pose_make(arena, rig);
    EditPose next = edit_pose_make(arena, rig);
    for (int i = 0; i < take_count; i++) {
        const Take *take = &takes[i];
        for (int frame = 0; take->rig == rig && frame + 1 < take->frame_count; frame += stride) {
            edit_pose_load(&now, take_frame(take, frame));
            edit_pose_load(&next, take_frame(take, frame + 1));
            Sample sample = sample_frame(&now, &next, take->rate);
            sample.locals = take_frame(take, frame);
            if (isfinite(sample.unrest + sample.head_height)) {
                *ARENA_PUSH(arena, survey.samples, survey.count) = sample;
                add_bends(&survey, &now);
            }
        }
    }
    return survey;
}

/// How far each sample is from standing, and the least of those.
static float *standing_costs(const Survey *survey, const EditPose *pose, float *least)
{
    Vote *votes = ARENA_ARRAY(survey->arena, Vote, survey->count);
    for (int i = 0; i < survey->count; i++)
        votes[i] = (Vote){survey->samples[i].head_height, 1};
    const float tall = maximum(quantile(votes, survey->count, 0.9f), 0.9f * edit_pose_full_height(pose));
    float *costs = ARENA_ARRAY(survey->arena, float, survey->count);
    *least = INFINITY;
    for (int i = 0; i < survey->count; i++) {
        costs[i] =
            survey->samples[i].unrest + square(maximum(tall - survey->samples[i].head_height, 0) / STOOP);
        *least = minimum(*least, costs[i]);
    }
    return costs;
}

static Quat quat_accumulate(Quat sum, Quat q, float weight)
{
    const Quat part = quat_scale(q, quat_dot(sum, q) < 0 ? -weight : weight);
    return (Quat){sum.x + part.x, sum.y + part.y, sum.z + part.z, sum.w + part.w};
}

/// Gives the hips and all below them their mean pose, each sample first turned to face +Z.
static void take_mean_pose(const Survey *survey, const float *costs, float least, EditPose *pose)
{
    const Skeleton *skeleton = pose->skeleton;
    Transform *means = ARENA_ARRAY(survey->arena, Transform, skeleton->joint_count);
    EditPose sample = edit_pose_make(survey->arena, edit_pose_rig(pose));
    float total = 0;
    for (int i = 0; i < survey->count; i++) {
        const float weight = exponential(least - costs[i]);
        if (weight < 1e-3f)
            continue;
        total += weight;
        edit_pose_load(&sample, survey->samples[i].locals);
        const Quat unturn = quat_from_yaw(-edit_pose_facing(&sample));
        for (int joint = 0; joint < skeleton->joint_count; joint++) {
            Transform *mean = &means[joint];
            mean->rotation =
                quat_accumulate(mean->rotation, quat_mul(unturn, sample.models[joint].rotation), weight);
            mean->translation =
                vec3_lerp(mean->translation, sample.locals[joint].translation, weight / total);
        }
    }
    const int hips = skeleton->bones[BONE_HIPS];
    for (int joint = hips; joint < skeleton->joint_count; joint++) {
        if (skeleton_descends(skeleton, joint, hips)) {
            pose->locals[joint].translation = means[joint].translation;
            edit_pose_set_next(pose, joint, quat_normalize(means[joint].rotation), NULL);
        }
    }
}

/// Whether the body is at rest in the sample that is nearest to standing.
static bool comes_to_rest(const Survey *survey, const float *costs, float least)
{
    for (int i = 0; i < survey->count; i++)
        if (costs[i] == least)
            return survey->samples[i].speed < LIMB_SPEED;
    return false;
}

/// Takes the lean out of a body that was only seen moving or crouching: its shoulders go over its hips. The
/// head keeps its rotation, since people hold their gaze level however they lean.
static void straighten(EditPose *pose)
{
    const Quat head = edit_pose_rotation(pose, BONE_HEAD);
    const Vec3 trunk =
        vec3_sub(edit_pose_midpoint(pose, BONE_UPPER_ARM), edit_pose_midpoint(pose, BONE_UPPER_LEG));
    if (trunk.z <= 0 && vec3_direction(trunk, VEC3_UP).y > cosine(MOST_BACKWARD_LEAN))
        return;
    edit_pose_rotate(pose, edit_pose_joint(pose, BONE_HIPS), quat_between(trunk, VEC3_UP));
    edit_pose_set_rotation(pose, edit_pose_joint(pose, BONE_HEAD), head);
}

/// The foot as it mostly is when it lies still.
static FootSample flat_foot(const Survey *survey, Side side)
{
    float medians[4];
    Vote *votes = ARENA_ARRAY(survey->arena, Vote, survey->count);
    for (int part = 0; part < 4; part++) {
        for (int i = 0; i < survey->count; i++) {
            const FootSample *foot = &survey->samples[i].feet[side];
            const float parts[4] = {foot->up.x, foot->up.y, foot->up.z, foot->height};
            votes[i] = (Vote){parts[part], foot->flatness};
        }
        medians[part] = quantile(votes, survey->count, 0.5f);
    }
    return (FootSample){1, medians[3], vec3_load(medians)};
}

/// Lays the soles flat at their heights, side by side under the hips, and stands the body on them.
static void stand_on_feet(const Survey *survey, EditPose *pose)
{
    float height = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone foot = bone_on(side, BONE_FOOT);
        const FootSample flat = flat_foot(survey, side);
        edit_pose_rotate(pose, edit_pose_joint(pose, foot),
                         quat_between(quat_rotate(edit_pose_rotation(pose, foot), flat.up), VEC3_UP));
        height += flat.height / SIDE_COUNT;
    }
    height = edit_pose_sole_height(pose, height);
    const int hips = edit_pose_joint(pose, BONE_HIPS);
    edit_pose_set_position(pose, hips, VEC3_ZERO);
    const float half_width = edit_pose_vector(pose, bone_mirror(BONE_FOOT), BONE_FOOT).x / 2;
    const float furthest = 0.1f * edit_pose_leg_length(pose);
    const float ahead = clamp(edit_pose_midpoint(pose, BONE_FOOT).z, -furthest, furthest);
    Vec3 ankles[SIDE_COUNT];
    float hips_height = INFINITY;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone hip = limb_bone(side, LIMB_LEG);
        const Bone foot = bone_on(side, BONE_FOOT);
        ankles[side] = vec3(side == SIDE_LEFT ? half_width : -half_width,
                            height + edit_pose_vector(pose, edit_pose_ball(pose, side), foot).y, ahead);
        const float reach = maximum(vec3_length(edit_pose_vector(pose, hip, foot)),
                                    LEAST_EXTENSION * edit_pose_limb_length(pose, side, LIMB_LEG));
        const float aside = vec3_length(vec3_flat(vec3_sub(ankles[side], edit_pose_position(pose, hip))));
        const float rise = sqrtf(maximum(square(reach) - square(aside), 0));
        hips_height = minimum(hips_height, ankles[side].y + rise - edit_pose_position(pose, hip).y);
    }
    edit_pose_set_position(pose, hips, vec3(0, hips_height, 0));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        edit_pose_solve_leg(pose, side, edit_pose_rest_hinge(pose, side, LIMB_LEG), ankles[side]);
}

/// Corrects the constraints for the standing pose, which turns the top joints to face +Z. They must not take
/// that for motion.
static void correct_constraints(const Rig *rig)
{
    const Skeleton *skeleton = &rig->skeleton;
    for (int i = 0; i < rig->constraint_count; i++) {
        Constraint *constraint = &rig->constraints[i];
        if (skeleton->parents[constraint->joint] == NO_JOINT)
            constraint->rest = skeleton->rest[constraint->joint].rotation;
        if (skeleton->parents[constraint->source] == NO_JOINT)
            constraint->source_rest = skeleton->rest[constraint->source].rotation;
    }
}

bool rig_stand(Arena *arena, Rig *rig, const Take *takes, int take_count)
{
    Arena scratch = {0};
    const Survey survey = survey_takes(&scratch, rig, takes, take_count);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++)
            if (vec3_length(survey.bends[side][limb]) > 0.03f * (float)survey.count)
                rig->hinges[limb_index(side, limb)] = vec3_direction(survey.bends[side][limb], VEC3_ZERO);

    EditPose pose = edit_pose_make(&scratch, rig);
    edit_pose_prefer_bind_pose(&scratch, &pose);
    const bool zero_pose_stands = edit_pose_height(&pose) > 0.85f * edit_pose_full_height(&pose);
    float least = INFINITY;
    const float *costs = survey.count > 0 ? standing_costs(&survey, &pose, &least) : NULL;
    const bool never_stands = least > WORST_STANDING;
    const bool zero_pose_is_stance = zero_pose_stands && edit_pose_asymmetry(&pose) < MOST_ASYMMETRY;
    const bool as_modelled = !costs || (zero_pose_is_stance && never_stands) ||
                             (zero_pose_stands && (rig->mesh.vertex_count > 0 || rig->rest_is_reference));
    if (as_modelled) {
        edit_pose_stand_as_modelled(&scratch, &pose);
    } else {
        if (zero_pose_is_stance) {
            EditPose modelled = edit_pose_make(arena, rig);
            edit_pose_load(&modelled, pose.locals);
            edit_pose_stand_as_modelled(&scratch, &modelled);
            rig->modelled = modelled.locals;
        }
        take_mean_pose(&survey, costs, least, &pose);
        if (never_stands || !comes_to_rest(&survey, costs, least))
            straighten(&pose);
        stand_on_feet(&survey, &pose);
    }
    rig->skeleton.rest = ARENA_COPY(arena, Transform, pose.locals, rig->skeleton.joint_count);
    correct_constraints(rig);
    arena_free(&scratch);
    return !as_modelled;
}
