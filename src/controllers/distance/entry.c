// Where to enter a clip. Distance leaves open which foot's clip to take and how long its steps are, so those
// are chosen to keep the feet where they are.
#include "controllers/distance/instance.h"

#include "base/memory.h"

static const float WIDEST_WARP = 70 * DEGREES;
static const float SLOWEST_PIVOT_WARP = 0.7f; ///< m/s. As a velocity reverses, it points every way in turn.
static const float LATEST_START = 0.35f; ///< Seconds after a start reaches full speed: about one more step.

/// The stride scales that a stop tries.
static const float SCALES[] = {1, 0.9f, 1.1f, 0.8f, 1.2f, 0.7f, 1.3f, 0.6f, 0.5f, 0.4f};
static const float LONGEST_SCALE = 1.4f;

// Each cost is the slide of a planted foot, in a typical adult's metres, that would be as bad.
static const float SWING_FOOT_WEIGHT = 0.3f; ///< For each metre of error in a foot that is in the air.
static const float CONTACT_COST = 0.12f;     ///< For a foot that is down in one pose and up in the other.
static const float SCALE_COST = 0.06f;       ///< For each unit by which the stride scale differs from 1.
static const float INSIDE_COST = 0.5f;       ///< For turning on the inside foot, which crosses the legs.
static const float SPEED_COST = 0.15f;       ///< For each m/s.

float wanted_warp(const DistanceContext *context, Player player)
{
    if (player.clip == NO_CLIP || context->now->speed == 0)
        return 0;
    const Clip *clip = context->curves[player.clip].clip;
    const Vec3 step = vec3_flat(
        clip_root_step(context->graph->pack, clip, player.time, player.time + 1 / clip->rate).position);
    if (vec3_length(step) * clip->rate < SLOWEST_CLIP)
        return 0;
    float angle = wrap_angle(context->direction->velocity_angle - vec3_yaw(step));
    if (fabsf(angle) > PI / 2) // As in the middle of a pivot. The legs never twist backward.
        angle = wrap_angle(angle + PI);
    const bool pivots = context->instance->machine.state == DISTANCE_PIVOT;
    const float weight = pivots ? ramp(context->now->speed, 0, SLOWEST_PIVOT_WARP) : 1;
    return clamp(angle, -WIDEST_WARP, WIDEST_WARP) * weight * context->settings->orientation_warp;
}

/// Pose matching on the feet: the squared error between an entry's and the last pose's.
static float feet_cost(const DistanceContext *context, Entry entry)
{
    const RigBinding *rig = context->tick->rig;
    const Player player = entry.track.player;
    const DistanceCurve *curve = &context->curves[player.clip];
    const FrameTime at = clip_frame_time(curve->clip, player.time);
    const Stride stride = {vec3_from_yaw(context->direction->velocity_angle), entry.scale - 1};
    float cost = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 own = vec3_lerp(curve->ankles[at.frame].positions[side],
                                   curve->ankles[at.frame + 1].positions[side], at.alpha);
        const Vec3 warped = stride_warp(stride, 0, VEC3_ZERO, vec3_turn(own, entry.track.warp));
        const Vec3 last =
            vec3_flat(context->tick->locomotion->history.latest.positions[FEATURE_BONE_LEFT_FOOT + side]);
        const float contact = context->tick->locomotion->attributes.curves[CURVE_CONTACT_LEFT + side];
        const float own_contact = clip_curve(rig->pack, curve->clip, CURVE_CONTACT_LEFT + side, player.time);
        const float weight = lerp(SWING_FOOT_WEIGHT, 1, maximum(contact, own_contact));
        cost += square(weight * vec3_distance(warped, last) / rig->metrics.size) +
                square(CONTACT_COST * (contact - own_contact));
    }
    return cost;
}

static void try_entry(const DistanceContext *context, Entry *best, Player player, float scale,
                      float other_cost)
{
    Entry entry = {{player, wanted_warp(context, player)}, scale, 0};
    entry.cost = feet_cost(context, entry) + square(other_cost);
    if (best->scale == 0 || entry.cost < best->cost)
        *best = entry;
}

StateTrack entry_to_start(const DistanceContext *context, FootClips choice)
{
    const LocomotionState *now = context->now;
    const float speed = maximum(vec3_dot(now->velocity, now->input_direction), 0);
    Entry best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const DistanceCurve *curve = &context->curves[choice.clips[side]];
        const float span =
            matches_distance(context) ? curve->full_speed_time + LATEST_START - curve->start_time : 0;
        for (int frame = 0; frame <= (int)(span * curve->clip->rate); frame++) {
            const float time = clip_time(curve->clip, curve->start_time + (float)frame / curve->clip->rate);
            try_entry(context, &best, (Player){choice.clips[side], time}, 1,
                      SPEED_COST * (curve_speed(curve, time) - speed) / context->tick->rig->metrics.size);
        }
    }
    return best.track;
}

StateTrack entry_to_cycle(const DistanceContext *context, int clip)
{
    Entry best = {.track.player.clip = NO_CLIP};
    const Clip *cycle = clip == NO_CLIP ? NULL : context->curves[clip].clip;
    for (uint32_t frame = 0; cycle && frame + 1 < cycle->frame_count; frame++)
        try_entry(context, &best, (Player){clip, (float)frame / cycle->rate}, 1, 0);
    return best.track;
}

/// Distance matching from where the capsule was before this tick's move, which the clip has yet to play.
static Player match_stop_distance(const DistanceContext *context, int clip, float scale)
{
    const DistanceCurve *curve = &context->curves[clip];
    const float distance = context->now->stop_distance + context->now->displacement;
    return (Player){clip,
                    matches_distance(context) ? curve_match(curve, distance / scale) : curve->braking_time};
}

Entry entry_to_stop(const DistanceContext *context, FootClips choice)
{
    const bool stretches = matches_distance(context) && context->settings->stride_warp > 0;
    const float distance = context->now->stop_distance + context->now->displacement;
    Entry best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const DistanceCurve *curve = &context->curves[choice.clips[side]];
        // A clip that is too short takes longer steps.
        const float length = maximum(curve_travel(curve, curve->stop_time), 1e-6f);
        const float least = stretches ? minimum(distance / length, LONGEST_SCALE) : 0;
        for (int i = 0; i < (stretches ? COUNT_OF(SCALES) : 1); i++) {
            const float scale = maximum(SCALES[i], least);
            try_entry(context, &best, match_stop_distance(context, choice.clips[side], scale), scale,
                      SCALE_COST * (scale - 1));
        }
    }
    return best;
}

StateTrack entry_to_pivot(const DistanceContext *context, FootClips choice, Side inside)
{
    Entry best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        try_entry(context, &best, match_stop_distance(context, choice.clips[side], 1), 1,
                  side == inside ? INSIDE_COST : 0);
    return best.track;
}
