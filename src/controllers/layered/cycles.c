// The blend space of cycles: by gait, by direction and by the way that the hips face, all in a sync group.
#include "controllers/layered/instance.h"

#include "controllers/warping.h"

static const float LEAST_WEIGHT = 0.03f; ///< An eased weight never reaches 0, so this much is taken off it.
/// Metres. A cycle with a shorter stride goes nowhere, and plays at its own rate.
static const float SHORTEST_STRIDE = 0.05f;
/// Runners quicken their steps on stairs less than walkers do: this fraction of `layered.stairs_rate`.
static const float RUN_STAIRS_RATE_FRACTION = 0.4f;
static const float LEAST_PACE = 0.6f; ///< The cadence is for at least this fraction of the target speed.
static const float FASTEST_RATE = 3;  ///< The greatest play rate.
static const float SWING_EASE = 8;    ///< In 1/s.
static const float WIDEST_WARP = 100 * DEGREES;

// Legs that are warped half a turn apart have no blend, so warps give way while the hips swing round.
static const float SWINGING_WARP = 0.6f;
static const float FULLY_MIXED = 0.12f; ///< The lesser weight, of leading and backing, for a full swing.

// A diagonal cycle takes over as the lesser of the two cardinals beside it rises through these weights.
static const float DIAGONAL_FROM = 0.15f;
static const float DIAGONAL_FULLY = 0.42f;

/// One tick's weights. Those of the gaits sum to 1, and so do those of the cycles.
typedef struct BlendSpaceWeights {
    float gaits[MOVE_GAITS];
    float hips[HIPS_COUNT];     ///< The cardinal and backing cycles, before a diagonal is mixed in.
    float weights[CYCLE_COUNT]; ///< Every cycle, with the diagonal.
    float heading;              ///< The yaw of the velocity blend, from the visible root.
    float swinging;             ///< 1 while cycles that lead and that back are mixed.
    float length, period;       ///< The metres and the seconds of one stride of the blend.
    const Cycle *cycles[MOVE_GAITS][CYCLE_COUNT]; ///< The variant of each that has weight.
} BlendSpaceWeights;

static void weigh_diagonal(const LayeredContext *context, BlendSpaceWeights *space)
{
    const Spring *blend = context->instance->blend_space.velocity_blend;
    const float left = blend[CARDINAL_LEFT].value - blend[CARDINAL_RIGHT].value;
    const float forward = blend[CARDINAL_FORWARD].value - blend[CARDINAL_BACKWARD].value;
    const float lesser = minimum(fabsf(left), fabsf(forward));
    space->heading = arc_tangent(left, forward);
    const int diagonal = diagonal_at(space->heading);
    float weight = 0;
    for (MoveGait gait = 0; gait < MOVE_GAITS; gait++)
        weight += has_diagonal(&context->clips->gaits[gait], diagonal) ? space->gaits[gait] : 0;
    weight = minimum(weight, 1) * smoothstep(ramp(lesser, DIAGONAL_FROM, DIAGONAL_FULLY));
    for (HipState hips = 0; hips < HIPS_COUNT; hips++)
        space->weights[hips] = space->hips[hips] * (1 - weight);
    space->weights[diagonal] = weight;
}

/// The gait that the stick asks for takes the variants that suit its speed. A fading gait keeps its own.
static void choose_variants(const LayeredContext *context, BlendSpaceWeights *space)
{
    const LocomotionState *now = context->now;
    const MoveGait wanted = now->crouched                  ? MOVE_CROUCH
                            : context->gait == MOVE_SPRINT ? MOVE_SPRINT
                            : context->runs                ? MOVE_RUN
                                                           : MOVE_WALK;
    for (MoveGait gait = 0; gait < MOVE_GAITS; gait++) {
        const Player *players = context->instance->blend_space.players[gait];
        const float speed = gait == wanted ? now->wanted_speed : 0;
        for (int i = 0; i < CYCLE_COUNT && space->gaits[gait] > 0; i++) {
            if (!(space->weights[i] > 0))
                continue;
            const Cycle *cycle = variants_cycle(context->variants, gait, i, speed, players[i].clip);
            space->cycles[gait][i] = cycle;
            space->length += space->gaits[gait] * space->weights[i] * cycle->length;
            space->period += space->gaits[gait] * space->weights[i] * cycle->period;
        }
    }
}

static BlendSpaceWeights blend_space_weights(const LayeredContext *context)
{
    const LayeredInstance *instance = context->instance;
    const BlendSpace *blend_space = &instance->blend_space;
    const float crouch = crouch_weight(instance);
    const float run = (1 - crouch) * smoothstep(blend_space->run);
    const float sprint = run * smoothstep(blend_space->sprint);
    BlendSpaceWeights space = {.gaits = {1 - crouch - run, run - sprint, sprint, crouch}};
    float total = 0;
    for (Cardinal cardinal = 0; cardinal < CARDINAL_COUNT; cardinal++) {
        space.hips[cardinal] = maximum(blend_space->velocity_blend[cardinal].value - LEAST_WEIGHT, 0);
        total += space.hips[cardinal];
    }
    for (Cardinal cardinal = 0; cardinal < CARDINAL_COUNT; cardinal++)
        space.hips[cardinal] /= total;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        // A sideways cycle cannot stand in for the backing one, as a forward cycle can by playing in reverse.
        const Cycle *cycles = context->clips->gaits[MOVE_WALK].cycles;
        const int clip = cycles[HIPS_LEFT_BACKING + side].clip;
        const bool can_back =
            clip != cycles[HIPS_LEFT_LEADING + side].clip || clip == cycles[HIPS_FORWARD].clip;
        // Halfway between leading and backing the legs scissor, so the blend passes that quickly.
        const float backing = can_back ? smoothstep(hips_backing(&blend_space->hips, side)) : 0;
        space.hips[HIPS_LEFT_BACKING + side] = space.hips[HIPS_LEFT_LEADING + side] * backing;
        space.hips[HIPS_LEFT_LEADING + side] *= 1 - backing;
        const float lesser =
            minimum(space.hips[HIPS_LEFT_BACKING + side], space.hips[HIPS_LEFT_LEADING + side]);
        space.swinging = maximum(space.swinging, ramp(lesser, 0, FULLY_MIXED));
    }
    // Hips that lead to the left and to the right may be half a turn apart, so they go by way of the front.
    const float opposed = minimum(space.hips[HIPS_LEFT_LEADING], space.hips[HIPS_RIGHT_LEADING]);
    space.hips[HIPS_LEFT_LEADING] -= opposed;
    space.hips[HIPS_RIGHT_LEADING] -= opposed;
    space.hips[HIPS_FORWARD] += 2 * opposed;
    weigh_diagonal(context, &space);
    choose_variants(context, &space);
    return space;
}

/// The stride scale of a walk, upright or crouched, by the speed as a fraction of the cycle's own.
static float walking_stride(const LayeredContext *context, const BlendSpaceWeights *space, float pace)
{
    const float upright = tick_response(context->tick, RESPONSE_WALK_STRIDE, pace);
    const float crouch = space->gaits[MOVE_CROUCH];
    if (crouch == 0)
        return upright;
    return lerp(upright, tick_response(context->tick, RESPONSE_CROUCH_STRIDE, pace),
                crouch / (crouch + maximum(space->gaits[MOVE_WALK], 0)));
}

/// Splits the speed between stride length and play rate. Returns strides a second.
static float choose_cadence(const LayeredContext *context, const BlendSpaceWeights *space)
{
    BlendSpace *blend_space = &context->instance->blend_space;
    const float length = space->length;
    const float period = space->period;
    if (length < SHORTEST_STRIDE)
        return 1 / period;
    // The steps and the arms go by the target speed, or they would hang still in each reversal.
    const float target = context->target_speed * period / length;
    blend_space->swing =
        ease(blend_space->swing, walking_stride(context, space, target), SWING_EASE, context->tick->dt);
    const float pace = maximum(context->now->speed * period / length, LEAST_PACE * target);
    const float running = space->gaits[MOVE_RUN] + space->gaits[MOVE_SPRINT];
    const float stride = lerp(walking_stride(context, space, pace),
                              tick_response(context->tick, RESPONSE_RUN_STRIDE, pace), running);
    const float quickening =
        lerp(1, context->settings->stairs_rate, lerp(1, RUN_STAIRS_RATE_FRACTION, running));
    blend_space->level_cadence = (Cadence){2 * pace / stride / period, quickening};
    return minimum(pace / stride * tick_play_rate(context->tick), FASTEST_RATE) / period;
}

static bool backs(int cycle)
{
    return cycle >= CYCLE_FORWARD_DIAGONAL ? diagonal_fallback(cycle) == CARDINAL_BACKWARD
                                           : cycle == HIPS_BACKWARD || cycle >= HIPS_LEFT_BACKING;
}

/// The way that a cycle is to travel: toward the blend, so that a diagonal has as long a stride as any. Legs
/// that lead turn only toward others that lead, and likewise those that back, or the two would end up facing
/// opposite ways. The opposite direction counts as a cycle's own, so a reversal turns nothing.
static float heading_for(const float weights[HIPS_COUNT], HipState hips)
{
    const float sign = backs(hips) ? -1 : 1;
    const float *sides = &weights[backs(hips) ? HIPS_LEFT_BACKING : HIPS_LEFT_LEADING];
    const float along = weights[HIPS_FORWARD] + weights[HIPS_BACKWARD];
    if (hips == HIPS_FORWARD || hips == HIPS_BACKWARD)
        return arc_tangent(sides[SIDE_LEFT] - sides[SIDE_RIGHT], sign * along);
    const bool left = hips == HIPS_LEFT_LEADING || hips == HIPS_LEFT_BACKING;
    return arc_tangent(left ? 1 - along : along - 1,
                       sign * weights[backs(hips) ? HIPS_BACKWARD : HIPS_FORWARD]);
}

/// Mixes the impulse variant into the sprint, in step with it.
static PoseRef add_impulse(const LayeredContext *context, PoseRef sprint)
{
    BlendSpace *blend_space = &context->instance->blend_space;
    const Cycle *cycle = &context->clips->sprint_impulse;
    if (cycle->clip == NO_CLIP)
        return sprint;
    const PoseRef impulse = graph_play(context->graph, player_with(&blend_space->impulse_player, cycle->clip),
                                       blend_space->cadence * cycle->period);
    return graph_blend(context->graph, sprint, graph_sync(context->graph, impulse, &blend_space->sync_group),
                       ramp(blend_space->impulse, LEAST_WEIGHT, 1 - LEAST_WEIGHT));
}

/// A forward cycle that stands in for a backward or a backing one plays in reverse.
static PoseRef play(const LayeredContext *context, const BlendSpaceWeights *space, MoveGait gait, int index)
{
    Graph *graph = context->graph;
    BlendSpace *blend_space = &context->instance->blend_space;
    const Cycle *cycle = space->cycles[gait][index];
    if (cycle->clip == NO_CLIP)
        return graph_frame(graph, context->clips->stances[gait == MOVE_CROUCH].idle, 0);
    const Cycle *cycles = context->clips->gaits[gait].cycles;
    const bool reversed = backs(index) && cycles[index].clip == cycles[HIPS_FORWARD].clip;
    const float rate = blend_space->cadence * cycle->period;
    Player *player = &blend_space->players[gait][index];
    player =
        context->was_moving ? player_swap(context, player, cycle->clip) : player_with(player, cycle->clip);
    const PoseRef clip = graph_play(graph, player, reversed ? -rate : rate);
    const float heading = index < HIPS_COUNT ? heading_for(space->hips, index) : space->heading;
    const float warp = wrap_angle(heading - cycle->heading + (reversed ? PI : 0));
    // The further a warp goes past any use, the less of it is made, so it never wraps round.
    const float kept = ramp(fabsf(warp), PI, WIDEST_WARP) * lerp(1, SWINGING_WARP, space->swinging);
    SyncGroup *group = reversed ? &blend_space->reverse_group : &blend_space->sync_group;
    const PoseRef synced = graph_sync(graph, clip, group);
    return graph_orient(graph,
                        gait == MOVE_SPRINT && index == HIPS_FORWARD ? add_impulse(context, synced) : synced,
                        warp * kept * clip_warp_weight(graph->rig, *player));
}

static PoseRef mix_gaits(const LayeredContext *context, const BlendSpaceWeights *space, int cycle)
{
    PoseRef poses[MOVE_GAITS] = {0};
    for (MoveGait gait = 0; gait < MOVE_GAITS; gait++)
        if (space->gaits[gait] > 0)
            poses[gait] = play(context, space, gait, cycle);
    return graph_mix(context->graph, poses, space->gaits, MOVE_GAITS);
}

/// In mesh space, where legs that swing the same way go on doing so whichever way their hips face.
static PoseRef mix_directions(const LayeredContext *context, const BlendSpaceWeights *space)
{
    PoseRef poses[CYCLE_COUNT] = {0};
    for (int cycle = 0; cycle < CYCLE_COUNT; cycle++) {
        if (space->weights[cycle] == 1)
            return mix_gaits(context, space, cycle);
        if (space->weights[cycle] > 0)
            poses[cycle] = graph_to_mesh_space(context->graph, mix_gaits(context, space, cycle));
    }
    return graph_to_local_space(context->graph,
                                graph_mix(context->graph, poses, space->weights, CYCLE_COUNT));
}

/// Cycles come and go, and one clip may serve twice, so each takes its group's phase anew in every tick. A
/// group that was empty takes up where the other is.
static void reset_sync_groups(BlendSpace *blend_space)
{
    if (blend_space->reverse_group.count == 0)
        blend_space->reverse_group = blend_space->sync_group;
    else if (blend_space->sync_group.count == 0)
        blend_space->sync_group = blend_space->reverse_group;
    blend_space->sync_group.count = 0;
    blend_space->reverse_group.count = 0;
}

PoseRef move_pose(void *user, Graph *graph, int state)
{
    (void)state;
    const LayeredContext *context = user;
    BlendSpace *blend_space = &context->instance->blend_space;
    const BlendSpaceWeights space = blend_space_weights(context);
    blend_space->cadence = choose_cadence(context, &space);
    reset_sync_groups(blend_space);
    const PoseRef cycles = mix_directions(context, &space);

    // Stride warping shortens the steps, so the upper body blends toward the idle to match.
    const float idle_weight = ramp(blend_space->swing, 1 - LEAST_WEIGHT, 0);
    if (idle_weight == 0)
        return accents_add(context, cycles);
    const PoseRef idle =
        graph_blend(graph, graph_frame(graph, context->clips->stances[false].idle, 0),
                    graph_frame(graph, context->clips->stances[true].idle, 0), space.gaits[MOVE_CROUCH]);
    return accents_add(context, graph_blend_masked(graph, cycles, idle, UPPER_BODY, idle_weight, 0));
}
