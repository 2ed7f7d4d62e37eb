#include "formats/fbx/take.h"

#include "core/support/geometry.h"

static Vec3 curves_value(const FbxCurves *curves, double time)
{
    float value[3];
    vec3_store(value, curves->unkeyed);
    for (int axis = 0; axis < 3; axis++)
        if (curves->axes[axis])
            value[axis] = fbx_curve_value(curves->axes[axis], time);
    return vec3_load(value);
}

/// Baked Euler angles can flip between two frames, as from 179 to -179 degrees, and take a long
/// detour to a pose nearby. The node then goes the short way: the animator never saw the long one.
static Vec3 rotation_value(const FbxCurves *curves, int order, double time)
{
    const float least_detour = 10 * DEGREES;
    FbxSpan frames;
    for (int axis = 0; axis < 3; axis++) {
        if (!curves->axes[axis] || !fbx_curve_leaps(curves->axes[axis], time, &frames))
            continue;
        const Quat from = fbx_euler_to_quat(curves_value(curves, frames.start), order);
        const Quat to = fbx_euler_to_quat(curves_value(curves, frames.end), order);
        const Quat midway = fbx_euler_to_quat(curves_value(curves, (frames.start + frames.end) / 2), order);
        if (quat_angle(midway, quat_slerp(from, to, 0.5f)) < maximum(quat_angle(from, to), least_detour))
            break;
        const float fraction = ramp((float)(time - frames.start), 0, (float)(frames.end - frames.start));
        return fbx_quat_to_euler(quat_slerp(from, to, fraction), order);
    }
    return curves_value(curves, time);
}

/// Raises each factor of a scale to a power. A mirror stays one, unless nothing of the scale is left.
static Vec3 scale_power(Vec3 scale, float power)
{
    if (power == 0)
        return VEC3_ONE;
    return vec3(copysignf(powf(fabsf(scale.x), power), scale.x),
                copysignf(powf(fabsf(scale.y), power), scale.y),
                copysignf(powf(fabsf(scale.z), power), scale.z));
}

static Vec3 blend(const FbxTrack *track, int order, float weight, Vec3 below, Vec3 value)
{
    const FbxLayer *layer = track->layer;
    const bool adds = layer->blend == FBX_BLEND_ADD;
    if (track->factor == FBX_ROTATION && layer->composes_rotations) {
        const Quat from = fbx_euler_to_quat(below, order);
        Quat own = fbx_euler_to_quat(value, order);
        own.w += 1e-6f; // Half a turn could go either way. This makes it go the way that its angles do.
        return fbx_quat_to_euler(quat_slerp(from, adds ? quat_mul(from, own) : own, weight), order);
    }
    if (track->factor == FBX_SCALING && layer->multiplies_scales)
        return vec3_mul(scale_power(below, adds ? 1 : 1 - weight), scale_power(value, weight));
    return adds ? vec3_add_scaled(below, value, weight) : vec3_lerp(below, value, weight);
}

static void apply_track(const FbxTrack *track, double time, FbxStack *stack)
{
    const int order = stack->rotation_order;
    Vec3 value = track->factor == FBX_ROTATION ? rotation_value(&track->curves, order, time)
                                               : curves_value(&track->curves, time);
    if (track->layer->blend != FBX_BLEND_REPLACE) {
        const float weight = ramp(curves_value(&track->layer->weight, time).x, 0, 100);
        value = blend(track, order, weight, stack->factors[track->factor], value);
    }
    stack->factors[track->factor] = value;
}

void fbx_take_evaluate(const void *source, float time, Transform *locals)
{
    const FbxTake *take = source;
    const double file_time = fmin(take->span.start + maximum(time, 0), take->span.end);
    Arena scratch = {0};
    FbxStack *stacks = ARENA_COPY(&scratch, FbxStack, take->stacks, take->node_count);
    for (const FbxTrack *track = take->tracks; track < take->tracks + take->track_count; track++)
        apply_track(track, file_time, &stacks[track->node]);
    fbx_stacks_to_locals(stacks, take->node_count, locals);
    arena_free(&scratch);
}
