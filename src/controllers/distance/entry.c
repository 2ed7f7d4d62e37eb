// Where to enter a clip. Distance leaves open which foot's clip to take and how long its steps are, so those
// are chosen to keep the feet where they are.
#include "controllers/distance/state.h"

#include "base/memory.h"

static const float WIDEST_WARP = 70 * DEGREES;
static const float SLOWEST_PIVOT_WARP = 0.7f; ///< m/s. As a velocity reverses, it points every way in turn.
static const float LATEST_START = 0.35f;      ///< Seconds after a start is under way: about one more step.

static const float SCALES[] = {1, 0.9f, 1.1f, 0.8f, 1.2f, 0.7f, 1.3f, 0.6f, 0.5f, 0.4f};
static const float LONGEST_SCALE = 1.4f;

// Each cost is the slide of a planted foot, in a typical adult's metres, that would be as bad.
static const float SWINGING_SHARE = 0.3f; ///< Of a metre that a foot in the air is out of place.
static const float CONTACT_COST = 0.12f;  ///< Of a foot that is down in one pose and up in the other.
static const float SCALE_COST = 0.06f;
static const float INSIDE_COST = 0.5f; ///< Of turning on the inside foot, which crosses the legs.
static const float SPEED_COST = 0.15f; ///< For each m/s.

typedef struct Best {
    Entry entry;
    float cost;
} Best;

static Vec3 root_step_at(const Pilot *pilot, Player player)
{
    const amble_pack *pack = pilot->tick->puppet->pack;
    const Clip *clip = &pack->clips[player.clip];
    return vec3_flat(clip_root_step(pack, clip, player.time, player.time + 1 / clip->rate).position);
}

float wanted_warp(const Pilot *pilot, Player player)
{
    if (player.clip == NO_CLIP || pilot->facts->speed == 0)
        return 0;
    const Vec3 step = root_step_at(pilot, player);
    if (vec3_length(step) * pilot->curves[player.clip].clip->rate < SLOWEST_CLIP)
        return 0;
    float angle = wrap_angle(pilot->facts->velocity_angle - vec3_yaw(step));
    if (fabsf(angle) > PI / 2) // As in the middle of a pivot. The legs never twist backward.
        angle = wrap_angle(angle + PI);
    const bool pivots = pilot->state->machine.state == STAGE_PIVOT;
    const float trust = pivots ? ramp(pilot->facts->speed, 0, SLOWEST_PIVOT_WARP) : 1;
    return clamp(angle, -WIDEST_WARP, WIDEST_WARP) * trust * pilot->settings->orientation_warp;
}

static float feet_cost(const Pilot *pilot, Entry entry)
{
    const Puppet *puppet = pilot->tick->puppet;
    const Player player = entry.track.player;
    const DistanceCurve *curve = &pilot->curves[player.clip];
    const Moment moment = clip_moment(curve->clip, player.time);
    const Stride stride = {vec3_from_yaw(pilot->facts->velocity_angle), entry.scale - 1};
    float cost = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 own = vec3_lerp(curve->ankles[moment.frame].places[side],
                                   curve->ankles[moment.frame + 1].places[side], moment.share);
        const Vec3 warped = stride_warp(stride, 0, VEC3_ZERO, vec3_turn(own, entry.track.warp));
        const Vec3 shown = vec3_flat(pilot->body->history.latest.positions[MARK_LEFT_FOOT + side]);
        const float contact = pilot->body->signals.curves[CURVE_CONTACT_LEFT + side];
        const float own_contact =
            clip_curve(puppet->pack, curve->clip, CURVE_CONTACT_LEFT + side, player.time);
        const float weight = lerp(SWINGING_SHARE, 1, maximum(contact, own_contact));
        cost += square(weight * vec3_distance(warped, shown) / puppet->physique.size) +
                square(CONTACT_COST * (contact - own_contact));
    }
    return cost;
}

static void offer(const Pilot *pilot, Best *best, Player player, float scale, float other_cost)
{
    const Entry entry = {{player, wanted_warp(pilot, player)}, scale};
    const float cost = feet_cost(pilot, entry) + square(other_cost);
    if (best->entry.scale == 0 || cost < best->cost)
        *best = (Best){entry, cost};
}

Entry entry_to_start(const Pilot *pilot, FootClips choice)
{
    const Facts *facts = pilot->facts;
    const float speed = maximum(vec3_dot(facts->velocity, facts->push), 0);
    Best best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const DistanceCurve *curve = &pilot->curves[choice.clips[side]];
        const float span = pilot_matches(pilot) ? curve->under_way + LATEST_START - curve->departure : 0;
        for (int frame = 0; frame <= (int)(span * curve->clip->rate); frame++) {
            const float time = clip_time(curve->clip, curve->departure + (float)frame / curve->clip->rate);
            offer(pilot, &best, (Player){choice.clips[side], time}, 1,
                  SPEED_COST * (curve_speed(curve, time) - speed) / pilot->tick->puppet->physique.size);
        }
    }
    return best.entry;
}

Entry entry_to_cycle(const Pilot *pilot, int clip)
{
    Best best = {.entry.track.player.clip = NO_CLIP};
    const Clip *cycle = clip == NO_CLIP ? NULL : pilot->curves[clip].clip;
    for (uint32_t frame = 0; cycle && frame + 1 < cycle->frame_count; frame++)
        offer(pilot, &best, (Player){clip, (float)frame / cycle->rate}, 1, 0);
    return best.entry;
}

static float distance_to_halt(const Pilot *pilot)
{
    return pilot->facts->halt_distance + pilot->facts->displacement;
}

static Player halting(const Pilot *pilot, int clip, float scale)
{
    const DistanceCurve *curve = &pilot->curves[clip];
    return (Player){clip, pilot_matches(pilot) ? curve_match(curve, distance_to_halt(pilot) / scale)
                                               : curve->braking};
}

Entry entry_to_stop(const Pilot *pilot, FootClips choice)
{
    const bool stretches = pilot_matches(pilot) && pilot->settings->stride_warp > 0;
    Best best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const DistanceCurve *curve = &pilot->curves[choice.clips[side]];
        // A clip that is too short takes longer steps.
        const float length = maximum(curve_travel(curve, curve->halt), 1e-6f);
        const float least = stretches ? minimum(distance_to_halt(pilot) / length, LONGEST_SCALE) : 0;
        for (int i = 0; i < (stretches ? COUNT_OF(SCALES) : 1); i++) {
            const float scale = maximum(SCALES[i], least);
            offer(pilot, &best, halting(pilot, choice.clips[side], scale), scale, SCALE_COST * (scale - 1));
        }
    }
    return best.entry;
}

Entry entry_to_pivot(const Pilot *pilot, FootClips choice, Side inside)
{
    Best best = {0};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        offer(pilot, &best, halting(pilot, choice.clips[side], 1), 1, side == inside ? INSIDE_COST : 0);
    return best.entry;
}
