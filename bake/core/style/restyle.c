// Each joint's motion in a loop is fitted as a mean and a swing that follows the legs: one part in step with
// how far the left foot leads the right, and one with how fast that changes. Any take's legs can then swing
// it, in any direction and however little, with no need to know the phase of the stride.
#include "core/style/restyle.h"

#include "core/analysis/motion_role.h"
#include "core/analysis/tags.h"
#include "core/rig/edit_pose.h"
#include "core/rig/root_relative.h"
#include "core/style/leg_fit.h"
#include "core/support/geometry.h"
#include "rig/metrics.h"

static const float SPEED_BLUR = 0.12f; ///< Seconds of smoothing on the speed.
static const float STEP_BLUR = 0.03f;  ///< Seconds of smoothing on a foot's change of stance.
/// The fraction of a gait's speed from which its style has full weight.
static const float FULL_STYLE_AT = 0.85f;
static const float LEAST_LEAD = 0.04f; ///< In leg lengths. Feet whose lead varies less are standing.
static const float MOST_SWING = 1.6f;  ///< In standard deviations: a little over a steady stride's peak.
/// The furthest that a leg is extended, as a fraction of its length, unless it already was.
static const float LONGEST_REACH = 0.985f;

typedef enum JointPart {
    PART_FIXED, ///< The legs, which reach for the feet afterward, and whatever does not hang from the hips.
    PART_TRUNK, ///< The hips, the back and the head, which keep the starter's own leans and turns.
    PART_ARM,
    PART_EXTRA ///< Fingers, hair, a tail, a prop: the starter clips know nothing of them.
} JointPart;

/// How far the left foot leads, and how fast that changes.
typedef struct Lead {
    float parts[2];
} Lead;

typedef struct JointSwing {
    Transform mean;
    Vec3 swings[2]; ///< Rotation vectors in the joint's own frame, for one standard deviation of each part.
} JointSwing;

/// The style that is fitted to one loop. Positions are means in the root's frame.
typedef struct LoopStyle {
    JointSwing *joints; ///< NULL if there is no such loop.
    Lead deviation;
    Vec3 hips;
    Root feet[SIDE_COUNT];
    float speed;
} LoopStyle;

struct Style {
    JointPart *parts;
    LoopStyle own[STYLE_LOOPS];
    LoopStyle starter[STYLE_LOOPS];
    StyleLoop sources[STYLE_LOOPS]; ///< The loop itself, or the nearest one that the user has.
};

static Lead *trace_leads(Arena *arena, const Take *take, const Transform *poses)
{
    const int last = take->frame_count - 1;
    EditPose pose = edit_pose_make(arena, take->rig);
    Lead *leads = ARENA_ARRAY(arena, Lead, take->frame_count);
    for (int frame = 0; frame <= last; frame++) {
        edit_pose_load(&pose, poses + frame * take->rig->skeleton.joint_count);
        const Vec3 lead = edit_pose_vector(&pose, bone_mirror(BONE_FOOT), BONE_FOOT);
        leads[frame].parts[0] = vec3_turn(lead, -edit_pose_facing(&pose)).z / edit_pose_leg_length(&pose);
    }
    const bool loops = take->flags & CLIP_LOOPS;
    for (int frame = 0; frame <= last; frame++) {
        const int before = frame > 0 ? frame - 1 : loops ? last - 1 : 0;
        const int after = frame < last ? frame + 1 : loops ? 1 : last;
        leads[frame].parts[1] = (leads[after].parts[0] - leads[before].parts[0]) * take->rate / 2;
    }
    return leads;
}

/// From the ankle to the ball, over the ground. A foot swivels on its ball, so that is where a stance holds
/// it.
static Vec3 to_ball(const LegMetrics *leg, Quat ankle_rotation)
{
    return vec3_flat(quat_rotate(foot_orientation(leg, ankle_rotation), leg->ball));
}

static void measure_positions(LoopStyle *fit, EditPose *pose, const RigMetrics *metrics, float weight)
{
    fit->hips = vec3_add_scaled(fit->hips, edit_pose_midpoint(pose, BONE_UPPER_LEG), weight);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Transform ankle = pose->models[metrics->legs[side].ankle];
        const Vec3 across = quat_rotate(foot_orientation(&metrics->legs[side], ankle.rotation), VEC3_LEFT);
        Root *foot = &fit->feet[side];
        const Vec3 ball =
            vec3_add(vec3_flat(ankle.translation), to_ball(&metrics->legs[side], ankle.rotation));
        foot->position = vec3_add_scaled(foot->position, ball, weight);
        foot->yaw += weight * vec3_yaw(vec3_cross(across, VEC3_UP));
    }
}

static LoopStyle measure_fit(Arena *arena, const Take *loop, bool strides)
{
    Arena scratch = {0};
    const int count = loop->rig->skeleton.joint_count;
    const int frames = loop->frame_count - 1;
    const float weight = 1 / (float)frames;
    const Transform *poses = take_poses_about_root(&scratch, loop);
    const Lead *leads = trace_leads(&scratch, loop, poses);
    const RigMetrics metrics = rig_measure(&loop->rig->skeleton);
    LoopStyle fit = {ARENA_ARRAY(arena, JointSwing, count), .speed = take_mean_speed(loop)};
    EditPose pose = edit_pose_make(&scratch, loop->rig);
    float mean_lead = 0;
    for (int frame = 0; frame < frames; frame++) {
        edit_pose_load(&pose, poses + frame * count);
        measure_positions(&fit, &pose, &metrics, weight);
        mean_lead += weight * leads[frame].parts[0];
        for (int joint = 0; joint < count; joint++)
            fit.joints[joint].mean = transform_lerp(frame ? fit.joints[joint].mean : pose.locals[joint],
                                                    pose.locals[joint], 1 / (float)(frame + 1));
    }
    for (int part = 0; part < 2 && strides; part++) {
        const float mean = part == 0 ? mean_lead : 0;
        float variance = 0;
        for (int frame = 0; frame < frames; frame++)
            variance += weight * square(leads[frame].parts[part] - mean);
        fit.deviation.parts[part] = maximum(sqrtf(variance), LEAST_LEAD);
        for (int i = 0; i < frames * count; i++) {
            JointSwing *joint = &fit.joints[i % count];
            const Vec3 delta =
                quat_to_vector(quat_mul(quat_inverse(joint->mean.rotation), poses[i].rotation));
            const float score = (leads[i / count].parts[part] - mean) / fit.deviation.parts[part];
            joint->swings[part] = vec3_add_scaled(joint->swings[part], delta, weight * score);
        }
    }
    arena_free(&scratch);
    return fit;
}

static JointPart part_of(const Skeleton *skeleton, int joint)
{
    if (!skeleton_descends(skeleton, joint, skeleton->bones[BONE_HIPS]))
        return PART_FIXED;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int hand = skeleton_limb(skeleton, side, BONE_HAND);
        if (skeleton_descends(skeleton, joint, skeleton_limb(skeleton, side, BONE_UPPER_LEG)))
            return PART_FIXED;
        if (skeleton_descends(skeleton, skeleton_limb(skeleton, side, BONE_FOOT), joint) ||
            skeleton_descends(skeleton, skeleton->bones[BONE_HEAD], joint))
            return PART_TRUNK;
        if (skeleton_descends(skeleton, hand, joint) ||
            (skeleton_descends(skeleton, joint, skeleton_limb(skeleton, side, BONE_UPPER_ARM)) &&
             !skeleton_descends(skeleton, joint, hand)))
            return PART_ARM;
    }
    return PART_EXTRA;
}

const Style *style_measure(Arena *arena, const Take *const own[STYLE_LOOPS], const Take starter[STYLE_LOOPS])
{
    // The loops that may stand in for each, nearest first. An upright posture says something about a crouch,
    // but not the other way round.
    static const StyleLoop NEIGHBOURS[STYLE_LOOPS][STYLE_LOOPS] = {
        {STYLE_IDLE, STYLE_WALK, STYLE_RUN, STYLE_LOOPS},
        {STYLE_WALK, STYLE_IDLE, STYLE_RUN, STYLE_LOOPS},
        {STYLE_RUN, STYLE_SPRINT, STYLE_WALK, STYLE_IDLE, STYLE_LOOPS},
        {STYLE_SPRINT, STYLE_RUN, STYLE_WALK, STYLE_IDLE, STYLE_LOOPS},
        {STYLE_CROUCH_IDLE, STYLE_CROUCH_WALK, STYLE_IDLE, STYLE_WALK, STYLE_LOOPS},
        {STYLE_CROUCH_WALK, STYLE_CROUCH_IDLE, STYLE_IDLE, STYLE_WALK, STYLE_LOOPS},
    };
    Style *style = ARENA_ARRAY(arena, Style, 1);
    bool has_any = false;
    for (StyleLoop loop = 0; loop < STYLE_LOOPS; loop++) {
        const StyleLoop *source = NEIGHBOURS[loop];
        while (*source != STYLE_LOOPS && !own[*source])
            source++;
        style->sources[loop] = *source;
        has_any |= own[loop] != NULL;
    }
    for (StyleLoop loop = 0; loop < STYLE_LOOPS && has_any; loop++) {
        const bool strides = loop != STYLE_IDLE && loop != STYLE_CROUCH_IDLE;
        style->starter[loop] = measure_fit(arena, &starter[loop], strides);
        if (own[loop])
            style->own[loop] = measure_fit(arena, own[loop], strides);
    }
    const Skeleton *skeleton = &starter->rig->skeleton;
    style->parts = ARENA_ARRAY(arena, JointPart, skeleton->joint_count);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        style->parts[joint] = part_of(skeleton, joint);
    return has_any ? style : NULL;
}

// Applying a style

/// How much of each loop's style a frame takes. They sum to 1.
typedef struct Mix {
    float weights[STYLE_LOOPS];
} Mix;

/// The speed with its dips filled in: a body that pivots is still running.
static float *effort_speeds(const Timeline *timeline, const Take *take)
{
    float *speeds = ARENA_ARRAY(timeline->arena, float, take->frame_count);
    float *later = ARENA_ARRAY(timeline->arena, float, take->frame_count + 1);
    for (int frame = take->frame_count - 1; frame >= 0; frame--)
        later[frame] = maximum(later[frame + 1], take_speed(take, frame));
    float earlier = 0;
    for (int frame = 0; frame < take->frame_count; frame++) {
        earlier = maximum(earlier, take_speed(take, frame));
        speeds[frame] = minimum(earlier, later[frame]);
    }
    return signal_smooth(timeline, speeds, SPEED_BLUR);
}

static Mix mix_at(const Style *style, float speed, float crouch)
{
    Mix mix = {{0}};
    float left = 1 - crouch;
    for (StyleLoop loop = STYLE_SPRINT; loop > STYLE_IDLE; loop--) {
        mix.weights[loop] = left * smoothstep(ramp(speed, style->starter[loop - 1].speed,
                                                   FULL_STYLE_AT * style->starter[loop].speed));
        left -= mix.weights[loop];
    }
    mix.weights[STYLE_IDLE] = left;
    mix.weights[STYLE_CROUCH_WALK] =
        crouch * smoothstep(ramp(speed, 0, FULL_STYLE_AT * style->starter[STYLE_CROUCH_WALK].speed));
    mix.weights[STYLE_CROUCH_IDLE] = crouch - mix.weights[STYLE_CROUCH_WALK];
    return mix;
}

static Mix *find_mixes(const Timeline *timeline, const Take *take, const Style *style)
{
    const float *speeds = effort_speeds(timeline, take);
    float *crouches = ARENA_ARRAY(timeline->arena, float, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        crouches[frame] = (take->tags[frame] & TAG_CROUCH) != 0;
    crouches = signal_smooth(timeline, crouches, SPEED_BLUR);
    Mix *mixes = ARENA_ARRAY(timeline->arena, Mix, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        mixes[frame] = mix_at(style, speeds[frame], ramp(crouches[frame], 1e-3f, 1 - 1e-3f));
    return mixes;
}

static Quat swung(const JointSwing *joint, Lead scores)
{
    const Vec3 delta =
        vec3_add_scaled(vec3_scale(joint->swings[0], scores.parts[0]), joint->swings[1], scores.parts[1]);
    return vec3_length(delta) > 0 ? quat_mul(joint->mean.rotation, quat_from_vector(delta))
                                  : joint->mean.rotation;
}

/// Mixes into `styled`, by a weight, the pose in the style of one loop.
static void add_style(const Style *style, StyleLoop loop, Lead lead, bool keeps_arms,
                      const Skeleton *skeleton, const Transform *pose, Transform *styled, float weight)
{
    const StyleLoop source = style->sources[loop];
    Lead scores = {{0, 0}};
    for (int part = 0; part < 2 && source == loop && style->starter[loop].deviation.parts[part] > 0; part++)
        scores.parts[part] =
            clamp(lead.parts[part] / style->starter[loop].deviation.parts[part], -MOST_SWING, MOST_SWING);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const JointPart part = source == STYLE_LOOPS ? PART_FIXED : style->parts[joint];
        Transform local = pose[joint];
        if (part == PART_EXTRA || (part == PART_ARM && source == loop && !keeps_arms)) {
            local = style->own[source].joints[joint].mean;
            local.rotation = swung(&style->own[source].joints[joint], scores);
        } else if (part == PART_TRUNK || (part == PART_ARM && source == loop)) {
            const Quat difference =
                quat_mul(quat_inverse(swung(&style->starter[source].joints[joint], scores)),
                         swung(&style->own[source].joints[joint], scores));
            local.rotation = quat_mul(local.rotation, difference);
        }
        styled[joint] = weight >= 1 ? local : transform_lerp(styled[joint], local, weight);
    }
}

/// How the user's stance differs from the starter's, in the frame of the hips.
typedef struct Stance {
    Vec3 hips;
    Root feet[SIDE_COUNT];
} Stance;

/// A stance belongs to its own loop: a wide idle does not make a wide run.
static Stance stance_at(const Style *style, const Mix *mix)
{
    Stance stance = {.hips = VEC3_ZERO};
    for (StyleLoop loop = 0; loop < STYLE_LOOPS; loop++) {
        const LoopStyle *own = &style->own[loop];
        const LoopStyle *starter = &style->starter[loop];
        const float weight = own->joints ? mix->weights[loop] : 0;
        stance.hips = vec3_add_scaled(stance.hips, vec3_sub(own->hips, starter->hips), weight);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            Root *foot = &stance.feet[side];
            foot->position = vec3_add_scaled(
                foot->position, vec3_sub(own->feet[side].position, starter->feet[side].position), weight);
            foot->yaw += weight * (own->feet[side].yaw - starter->feet[side].yaw);
        }
    }
    return stance;
}

/// Holds one part of a foot's offset steady while the foot is down, and changes it over each swing. The first
/// and the last stance keep the value at the clip's end, where it meets the idle or the cycle.
static float *hold_while_planted(const Timeline *timeline, const bool *is_down, float *offsets)
{
    for (int first = 0, end = 0; first < timeline->count && !timeline->loops; first = end) {
        end = flags_run_end(timeline, is_down, first);
        const float held = offsets[end == timeline->count ? end - 1 : first == 0 ? 0 : (first + end) / 2];
        for (int frame = first; frame < end && is_down[first] && end - first < timeline->count; frame++)
            offsets[frame] = held;
    }
    if (!timeline->loops)
        signal_bridge(timeline, offsets, is_down);
    return signal_smooth(timeline, offsets, STEP_BLUR);
}

/// Moves a foot's goals by offsets that are given in the world.
static void offset_goals(const Timeline *timeline, const Take *take, Side side, const Root *offsets,
                         FootGoal *goals)
{
    bool *is_down = ARENA_ARRAY(timeline->arena, bool, take->frame_count);
    const LegMetrics leg = rig_measure(&take->rig->skeleton).legs[side];
    float *parts[3];
    for (int frame = 0; frame < take->frame_count; frame++)
        is_down[frame] = take->contacts[side][frame] >= 0.5f;
    for (int part = 0; part < 3; part++) {
        parts[part] = ARENA_ARRAY(timeline->arena, float, take->frame_count);
        for (int frame = 0; frame < take->frame_count; frame++)
            parts[part][frame] =
                (float[]){offsets[frame].position.x, offsets[frame].position.z, offsets[frame].yaw}[part];
        parts[part] = hold_while_planted(timeline, is_down, parts[part]);
    }
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Vec3 shift = vec3_turn(vec3(parts[0][frame], 0, parts[1][frame]), -take->root[frame].yaw);
        FootGoal *goal = &goals[frame];
        const Vec3 ball = vec3_add(vec3_add(goal->ankle, to_ball(&leg, goal->rotation)), shift);
        goal->rotation = quat_mul(quat_from_yaw(parts[2][frame]), goal->rotation);
        goal->ankle = vec3_sub(ball, to_ball(&leg, goal->rotation));
    }
}

void take_restyle(Arena *arena, Take *take, const Style *style, bool keeps_arms)
{
    Arena scratch = {0};
    const Skeleton *skeleton = &take->rig->skeleton;
    const Timeline timeline = take_timeline(&scratch, take);
    take->locals = take_poses_about_root(arena, take);
    take->root = ARENA_COPY(arena, Root, take->root, take->frame_count);
    const Lead *leads = trace_leads(&scratch, take, take->locals);
    const Mix *mixes = find_mixes(&timeline, take, style);
    FootGoal *goals[SIDE_COUNT];
    Root *offsets[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        goals[side] = ARENA_ARRAY(&scratch, FootGoal, take->frame_count);
        offsets[side] = ARENA_ARRAY(&scratch, Root, take->frame_count);
    }
    EditPose pose = edit_pose_make(&scratch, take->rig);
    Transform *styled = ARENA_ARRAY(&scratch, Transform, skeleton->joint_count);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        const Stance stance = stance_at(style, &mixes[frame]);
        const float facing = edit_pose_facing(&pose);
        const Vec3 hips = vec3_add(edit_pose_midpoint(&pose, BONE_UPPER_LEG), vec3_turn(stance.hips, facing));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Bone hip = limb_bone(side, LIMB_LEG);
            goals[side][frame] =
                (FootGoal){edit_pose_position(&pose, hip + 2), edit_pose_rotation(&pose, hip + 2),
                           maximum(vec3_length(edit_pose_vector(&pose, hip, hip + 2)),
                                   LONGEST_REACH * edit_pose_limb_length(&pose, side, LIMB_LEG))};
            offsets[side][frame] = (Root){
                vec3_turn(stance.feet[side].position, facing + take->root[frame].yaw), stance.feet[side].yaw};
        }
        float total = 0;
        for (StyleLoop loop = 0; loop < STYLE_LOOPS; loop++) {
            const float weight = mixes[frame].weights[loop];
            total += weight;
            if (weight > 0)
                add_style(style, loop, leads[frame], keeps_arms, skeleton, pose.locals, styled,
                          weight / total);
        }
        edit_pose_load(&pose, styled);
        edit_pose_set_position(&pose, edit_pose_joint(&pose, BONE_HIPS),
                               vec3_add(edit_pose_position(&pose, BONE_HIPS),
                                        vec3_sub(hips, edit_pose_midpoint(&pose, BONE_UPPER_LEG))));
        edit_pose_store(&pose, take_frame(take, frame));
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        offset_goals(&timeline, take, side, offsets[side], goals[side]);
    take_fit_legs(take, goals, false);
    take_apply_root(take);
    arena_free(&scratch);
}
