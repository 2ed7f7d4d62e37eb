// The calls of <amble/module.h> by which a hook measures and plays clips, edits joints and sets IK goals.
// Hooks run in the default floating-point mode already.
#include "game/game_module.h"

#include "actions/action_ik.h"
#include "base/error.h"
#include "base/memory.h"

static const float LATEST_TIME = 1e6f;  ///< Seconds.
static const float FURTHEST_GOAL = 100; ///< Metres from the capsule.
static const float FASTEST_RATE = 100;

_Static_assert(AMBLE_LIMB_LEFT_LEG == IK_LEG + SIDE_LEFT && AMBLE_LIMB_RIGHT_ARM == IK_ARM + SIDE_RIGHT,
               "the public limbs are IkLimbs");

static bool is_clip(amble_module_call *call, int32_t clip, float time)
{
    return call_require(call, clip >= 0 && clip < call->rig->pack->clip_count, FAULT_CLIP) &&
           call_require(call, fabsf(time) <= LATEST_TIME, FAULT_TIME);
}

static bool is_joint(amble_module_call *call, int32_t joint)
{
    return call_require(call, joint >= 0 && joint < call->rig->pack->skeleton.joint_count, FAULT_JOINT);
}

static void write_transform(amble_transform *out, Transform transform)
{
    memcpy(out, &transform, sizeof *out);
}

// Setup

const amble_pack *amble_module_pack(const amble_module_call *call)
{
    return call->rig->pack;
}

void *amble_module_allocate(amble_module_call *call, size_t bytes, amble_error *error)
{
    if (call_is_in(call, HOOK_CREATE))
        return memory_allocate(call->allocator, 1, bytes, error);
    error_write(error, "a module may allocate only in its create hook");
    return NULL;
}

// Clips

void amble_module_clip_root(amble_module_call *call, int32_t clip, float time, float position[3])
{
    const amble_pack *pack = call->rig->pack;
    vec3_store(position, is_clip(call, clip, time)
                             ? clip_root_step(pack, &pack->clips[clip], 0, time).position
                             : VEC3_ZERO);
}

void amble_module_clip_joint(amble_module_call *call, int32_t clip, float time, int32_t joint,
                             amble_transform *transform)
{
    write_transform(transform, TRANSFORM_IDENTITY);
    if (!call_is_in(call, HOOK_CREATE) || !is_clip(call, clip, time) || !is_joint(call, joint))
        return;
    ModelPose pose;
    pose_sample(call->rig, &call->rig->pack->clips[clip], time, call->spare);
    model_pose_begin(&pose, call->rig, call->spare);
    write_transform(transform, *model_pose_get(&pose, joint));
}

static bool has_room_for_pose(amble_module_call *call)
{
    return call_is_in(call, HOOK_ANIMATE) &&
           call_require(call, call->pose_count < AMBLE_MAX_MODULE_POSES, FAULT_POSE_COUNT);
}

static int32_t number_pose(amble_module_call *call, PoseRef pose)
{
    call->poses[++call->pose_count] = pose;
    return call->pose_count;
}

int32_t amble_module_play(amble_module_call *call, int32_t index, float from, float to)
{
    if (!has_room_for_pose(call) || !is_clip(call, index, from) || !is_clip(call, index, to))
        return 0;
    const Clip *clip = &call->rig->pack->clips[index];
    const float end = clip_time(clip, to);
    const float longest = FASTEST_RATE * call->tick->dt;
    const float step = clamp(clip_loops(clip) ? to - from : end - clip_time(clip, from), -longest, longest);
    const float start = clip_time(clip, end - step);
    *call->player = (Player){index, start};
    return number_pose(call, graph_seek(call->graph, call->player, clip_loops(clip) ? start + step : end));
}

int32_t amble_module_blend(amble_module_call *call, int32_t from, int32_t to, float alpha)
{
    if (!has_room_for_pose(call) || !call_require(call, isfinite(alpha), FAULT_TIME))
        return 0;
    const PoseRef first = call_pose(call, from);
    return number_pose(call, graph_blend(call->graph, first, call_pose(call, to), alpha));
}

// Joints

void amble_module_joint(amble_module_call *call, int32_t joint, amble_transform *transform)
{
    const bool is_sound = call_is_in(call, HOOKS_OF_EVALUATE_PASS) && is_joint(call, joint);
    write_transform(transform,
                    is_sound ? *model_pose_get(&call->tick->edit->pose, joint) : TRANSFORM_IDENTITY);
}

void amble_module_rotate_joint(amble_module_call *call, int32_t joint, const float rotation[4])
{
    const Quat turn = quat_load(rotation);
    const float length_squared = quat_dot(turn, turn);
    if (call_is_in(call, HOOKS_OF_EVALUATE_PASS) && is_joint(call, joint) &&
        call_require(call, length_squared > 1e-12f && length_squared < 1e12f, FAULT_ROTATION))
        model_pose_rotate(&call->tick->edit->pose, joint, quat_normalize(turn));
}

// IK goals

static bool is_limb(amble_module_call *call, uint32_t limb)
{
    return call_is_in(call, HOOK_GOALS) && call_require(call, limb < IK_LIMB_COUNT, FAULT_LIMB);
}

void amble_module_goal(amble_module_call *call, uint32_t limb, float position[3])
{
    vec3_store(position, is_limb(call, limb) ? ik_target(&call->tick->edit->goals, (IkLimb)limb) : VEC3_ZERO);
}

void amble_module_set_goal(amble_module_call *call, uint32_t limb, const float position[3])
{
    if (!is_limb(call, limb) ||
        !call_require(call, vec3_is_within(vec3_load(position), FURTHEST_GOAL), FAULT_POSITION))
        return;
    IkGoals *goals = &call->tick->edit->goals;
    LimbGoal goal = ik_goal(goals, (IkLimb)limb);
    goal.target = ik_clamp_reach(ik_solved_limb(goals, (IkLimb)limb), vec3_load(position), ACTION_IK_REACH);
    ik_set_goal(goals, (IkLimb)limb, goal);
}
