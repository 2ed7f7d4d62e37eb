// Distance leaves open which foot's clip to take and how long its steps are, so those are chosen to keep the
// feet where they are.
#include "controllers/distance_match.h"

#include "base/memory.h"
#include "controllers/warping.h"

static const float WIDEST_WARP = 70 * DEGREES;
static const float WARP_HALF_LIFE = 0.07f; ///< Seconds.
static const float LATEST_START = 0.35f;   ///< Seconds after a start reaches full speed: about one more step.

/// The stride scales that a stop tries.
static const float SCALES[] = {1, 0.9f, 1.1f, 0.8f, 1.2f, 0.7f, 1.3f, 0.6f, 0.5f, 0.4f};
static const float LONGEST_SCALE = 1.4f;
/// A stop's stride scale is fully in at this blend weight, because the legs blend in ahead of the body.
static const float STOP_STRETCH_BY = 0.3f;
static const PlayRates STOP_RATES = {0, 2.2f};

// Each cost is the slide of a planted foot, in a typical adult's metres, that would be as bad.
static const float SWING_FOOT_WEIGHT = 0.3f; ///< For each metre of error in a foot that is in the air.
static const float CONTACT_COST = 0.12f;     ///< For a foot that is down in one pose and up in the other.
static const float SCALE_COST = 0.06f;       ///< For each unit by which the stride scale differs from 1.
static const float SLOW_MOTION_COST = 0.5f;  ///< For each by which it is so long as to slow the steps.
static const float INSIDE_COST = 0.5f;       ///< For turning on the inside foot, which crosses the legs.
static const float SPEED_COST = 0.15f;       ///< For each m/s.

static void measure_ankles(DistanceCurve *curves, Ankles *ankles, const RigBinding *rig, Pose *pose)
{
    for (int i = 0; i < rig->pack->role_count; i++) {
        DistanceCurve *curve = &curves[rig->pack->roles[i].clip];
        if (curve->ankles)
            continue;
        curve->ankles = ankles;
        for (uint32_t frame = 0; frame < curve->clip->frame_count; frame++, ankles++) {
            const FeatureBones bones =
                feature_bones_of_clip(rig, curve->clip, (float)frame / curve->clip->rate, pose);
            for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
                ankles->positions[side] = vec3_flat(bones.positions[FEATURE_BONE_LEFT_FOOT + side]);
        }
    }
}

const DistanceCurve *distance_curves_build(const RigBinding *rig, const amble_allocator *allocator,
                                           amble_error *error)
{
    const amble_pack *pack = rig->pack;
    size_t frame_count = 1;
    size_t role_frame_count = 1;
    for (int i = 0; i < pack->clip_count; i++)
        frame_count += pack->clips[i].frame_count;
    for (int i = 0; i < pack->role_count; i++)
        role_frame_count += pack->clips[pack->roles[i].clip].frame_count;
    DistanceCurve *curves = memory_allocate(allocator, (size_t)pack->clip_count, sizeof *curves, error);
    float *travel = memory_allocate(allocator, frame_count, sizeof *travel, error);
    Ankles *ankles = memory_allocate(allocator, role_frame_count, sizeof *ankles, error);
    Pose *pose = memory_allocate(allocator, 1, pose_size(pack->skeleton.joint_count), error);
    const bool has_room = curves && travel && ankles && pose;
    for (int i = 0; has_room && i < pack->clip_count; travel += pack->clips[i++].frame_count)
        curves[i] = curve_measure(&pack->clips[i], pack->roots + pack->clips[i].first_root, travel);
    if (has_room)
        measure_ankles(curves, ankles, rig, pose);
    memory_release(allocator, pose);
    return has_room ? curves : NULL;
}

static const LocomotionState *now_of(const MatchTarget *target)
{
    return &target->tick->locomotion->state;
}

/// The angle from a clip's travel to the capsule's, or 0 if either is too slow to tell.
static float wanted_warp(const MatchTarget *target, Player player)
{
    if (player.clip == NO_CLIP || now_of(target)->speed == 0)
        return 0;
    const Clip *clip = target->curves[player.clip].clip;
    const Vec3 step = vec3_flat(
        clip_root_step(target->tick->rig->pack, clip, player.time, player.time + 1 / clip->rate).position);
    if (vec3_length(step) * clip->rate < SLOWEST_CLIP)
        return 0;
    float angle = wrap_angle(target->velocity_angle - vec3_yaw(step));
    if (fabsf(angle) > PI / 2) // As in the middle of a pivot. The legs never twist backward.
        angle = wrap_angle(angle + PI);
    return clamp(angle, -WIDEST_WARP, WIDEST_WARP) * target->warp_weight *
           clip_warp_weight(target->tick->rig, player);
}

/// Pose matching on the feet: the squared error between an entry's and the last pose's.
static float feet_cost(const MatchTarget *target, Entry entry)
{
    const RigBinding *rig = target->tick->rig;
    const Player player = entry.track.player;
    const DistanceCurve *curve = &target->curves[player.clip];
    const FrameTime at = clip_frame_time(curve->clip, player.time);
    const Stride stride = {vec3_from_yaw(target->velocity_angle), entry.scale - 1};
    float cost = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 own = vec3_lerp(curve->ankles[at.frame].positions[side],
                                   curve->ankles[at.frame + 1].positions[side], at.alpha);
        const Vec3 warped = stride_warp(stride, 0, VEC3_ZERO, vec3_turn(own, entry.track.warp));
        const Vec3 last =
            vec3_flat(target->tick->locomotion->history.latest.positions[FEATURE_BONE_LEFT_FOOT + side]);
        const float contact = target->tick->locomotion->attributes.curves[CURVE_CONTACT_LEFT + side];
        const float own_contact = clip_curve(rig->pack, curve->clip, CURVE_CONTACT_LEFT + side, player.time);
        const float weight = lerp(SWING_FOOT_WEIGHT, 1, maximum(contact, own_contact));
        cost += square(weight * vec3_distance(warped, last) / rig->metrics.size) +
                square(CONTACT_COST * (contact - own_contact));
    }
    return cost;
}

static void try_entry(const MatchTarget *target, Entry *best, Player player, float scale, float other_cost)
{
    Entry entry = {{player, wanted_warp(target, player)}, scale, 0};
    entry.cost = feet_cost(target, entry) + square(other_cost);
    if (best->scale == 0 || entry.cost < best->cost)
        *best = entry;
}

StateTrack entry_to_start(const MatchTarget *target, FootClips choice)
{
    const LocomotionState *now = now_of(target);
    const float speed = maximum(vec3_dot(now->velocity, now->input_direction), 0);
    Entry best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const DistanceCurve *curve = &target->curves[choice.clips[side]];
        const float span =
            target->by_distance ? curve->full_speed_time + LATEST_START - curve->start_time : 0;
        for (int frame = 0; frame <= (int)(span * curve->clip->rate); frame++) {
            const float time = clip_time(curve->clip, curve->start_time + (float)frame / curve->clip->rate);
            try_entry(target, &best, (Player){choice.clips[side], time}, 1,
                      SPEED_COST * (curve_speed(curve, time) - speed) / target->tick->rig->metrics.size);
        }
    }
    return best.track;
}

StateTrack entry_to_cycle(const MatchTarget *target, int clip)
{
    Entry best = {.track.player.clip = NO_CLIP};
    const Clip *cycle = clip == NO_CLIP ? NULL : target->curves[clip].clip;
    for (uint32_t frame = 0; cycle && frame + 1 < cycle->frame_count; frame++)
        try_entry(target, &best, (Player){clip, (float)frame / cycle->rate}, 1, 0);
    return best.track;
}

/// Distance matching from where the capsule was before this tick's move, which the clip has yet to play.
static Player match_stop_distance(const MatchTarget *target, int clip, float scale)
{
    const DistanceCurve *curve = &target->curves[clip];
    const float distance = target->stop_distance + now_of(target)->displacement;
    return (Player){clip, target->by_distance ? curve_match(curve, distance / scale) : curve->braking_time};
}

Entry entry_to_stop(const MatchTarget *target, FootClips choice, Side inside)
{
    const bool stretches = target->by_distance && target->stretches;
    const float distance = target->stop_distance + now_of(target)->displacement;
    Entry best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const DistanceCurve *curve = &target->curves[choice.clips[side]];
        // A clip that is too short takes longer steps.
        const float length = maximum(curve_travel(curve, curve->stop_time), 1e-6f);
        const float least = stretches ? minimum(distance / length, LONGEST_SCALE) : 0;
        // Before its own braking a clip keeps its pace, so a longer stop is made in short steps, not slow
        // ones.
        const float braking = length - curve_travel(curve, curve->braking_time);
        const float longest = distance > braking ? sqrtf(braking / distance) : LONGEST_SCALE;
        for (int i = 0; i < (stretches ? COUNT_OF(SCALES) : 1); i++) {
            const float scale = maximum(SCALES[i], least);
            try_entry(target, &best, match_stop_distance(target, choice.clips[side], scale), scale,
                      SCALE_COST * fabsf(scale - 1) + SLOW_MOTION_COST * maximum(scale - longest, 0) +
                          (side == inside ? INSIDE_COST : 0));
        }
    }
    return best;
}

PoseRef track_orient(const MatchTarget *target, Graph *graph, StateTrack *track, PoseRef pose)
{
    track->warp =
        lerp(wanted_warp(target, track->player), track->warp, decay(WARP_HALF_LIFE, target->tick->dt));
    return graph_orient(graph, pose, track->warp);
}

float match_to_stop_point(const MatchTarget *target, Player player, float scale, PlayRates rates)
{
    const float dt = target->tick->dt;
    const float time = curve_match(&target->curves[player.clip], target->stop_distance / scale);
    return clamp(time, player.time + rates.slowest * dt, player.time + rates.fastest * dt);
}

PoseRef stop_play(const MatchTarget *target, Graph *graph, StateTrack *track, float scale)
{
    if (now_of(target)->has_input || target->stop_distance == 0 || !target->by_distance)
        return track_orient(target, graph, track, graph_play(graph, &track->player, 1));
    const float time = match_to_stop_point(target, track->player, scale, STOP_RATES);
    return track_orient(target, graph, track, graph_seek(graph, &track->player, time));
}

float stop_stretch(float scale, float weight, bool is_present)
{
    return (is_present ? ramp(weight, 0, STOP_STRETCH_BY) : weight) * (scale - 1);
}
