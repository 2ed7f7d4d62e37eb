// Mixing the cycles: by gait, by direction and by the way that the hips face, all in step.
#include "controllers/layered/state.h"

static const float LEAST_WEIGHT = 0.03f; ///< An eased weight never reaches 0, so this much is taken off it.
/// Metres. A shorter one goes nowhere, and plays at its own pace.
static const float SHORTEST_STRIDE = 0.05f;
static const float RUNNING_HURRY = 0.4f; ///< Of a walk's, on stairs. A runner's foot is barely down as it is.
static const float LEAST_PACE = 0.6f;    ///< Of the coming speed.
static const float FASTEST_RATE = 3;
static const float SWING_EASE = 8;
static const float WIDEST_WARP = 100 * DEGREES;

// Legs that are warped half a turn apart have no blend, so warps give way while the hips swing round.
static const float SWINGING_WARP = 0.6f;
static const float PLAINLY_MIXED = 0.12f;

/// The share of a cycle's stride, by the share of its speed. The play rate makes up the rest. A slow run
/// keeps its rate, because a flight in slow motion floats.
static const Knot WALKING_STRIDES[] = {{0, 0.2f}, {0.39f, 0.55f}, {1, 1}, {1.5f, 1.15f}};
static const Knot RUNNING_STRIDES[] = {{0, 0.2f}, {0.48f, 0.48f}, {1, 1}, {1.5f, 1.25f}};

// A diagonal cycle takes over as the lesser of the two cardinals beside it rises through these weights.
static const float DIAGONAL_FROM = 0.15f;
static const float DIAGONAL_FULLY = 0.42f;

/// One tick's weights. Those of the gaits sum to 1, and so do those of the cycles.
typedef struct Recipe {
    float treads[TREAD_COUNT];
    float hips[HIPS_COUNT];     ///< Of the cardinal and backing cycles, before any diagonal takes its part.
    float weights[CYCLE_COUNT]; ///< Of every cycle, after that.
    float swinging;             ///< 1 while cycles that lead and that back are mixed.
    const Cycle *cycles[TREAD_COUNT][CYCLE_COUNT]; ///< The variant of each that has weight.
} Recipe;

/// A sideways cycle cannot stand in for its backing twin, as a forward one can by playing in reverse.
static bool can_back(const Mixer *mixer, Side side)
{
    const Cycle *cycles = mixer->clips->treads[TREAD_WALK].cycles;
    const int backing = cycles[HIPS_LEFT_BACKING + side].clip;
    return backing != cycles[HIPS_LEFT_LEADING + side].clip || backing == cycles[HIPS_FORWARD].clip;
}

/// Of the travel, from the visible root.
static float blend_heading(const float ways[CARDINAL_COUNT])
{
    return arc_tangent(ways[CARDINAL_LEFT] - ways[CARDINAL_RIGHT],
                       ways[CARDINAL_FORWARD] - ways[CARDINAL_BACKWARD]);
}

static void weigh_diagonal(const Mixer *mixer, Recipe *recipe)
{
    const float *ways = mixer->state->striding.ways;
    const int diagonal = diagonal_at(blend_heading(ways));
    const float lesser = minimum(fabsf(ways[CARDINAL_LEFT] - ways[CARDINAL_RIGHT]),
                                 fabsf(ways[CARDINAL_FORWARD] - ways[CARDINAL_BACKWARD]));
    float weight = 0;
    for (Tread tread = 0; tread < TREAD_COUNT; tread++)
        weight += has_diagonal(&mixer->clips->treads[tread], diagonal) ? recipe->treads[tread] : 0;
    weight = minimum(weight, 1) * smoothstep(ramp(lesser, DIAGONAL_FROM, DIAGONAL_FULLY));
    for (HipState hips = 0; hips < HIPS_COUNT; hips++)
        recipe->weights[hips] = recipe->hips[hips] * (1 - weight);
    recipe->weights[diagonal] = weight;
}

/// The gait that the stick asks for takes the variants that suit its speed. Any other is fading, and keeps
/// those that it has.
static void choose_variants(const Mixer *mixer, Recipe *recipe)
{
    const Essentials *now = mixer->now;
    const Tread wanted = now->crouched               ? TREAD_CROUCH
                         : now->gait == TREAD_SPRINT ? TREAD_SPRINT
                         : now->runs                 ? TREAD_RUN
                                                     : TREAD_WALK;
    const float speed = tick_wanted_speed(mixer->tick);
    for (Tread tread = 0; tread < TREAD_COUNT; tread++)
        for (int cycle = 0; cycle < CYCLE_COUNT && recipe->treads[tread] > 0; cycle++)
            if (recipe->weights[cycle] > 0)
                recipe->cycles[tread][cycle] = variants_cycle(
                    mixer->variants, mixer->graph->pack, tread, cycle, tread == wanted ? speed : 0,
                    mixer->state->striding.players[tread][cycle].clip);
}

static Recipe weigh(const Mixer *mixer)
{
    const LayeredState *state = mixer->state;
    const Striding *striding = &state->striding;
    const float crouch = crouch_share(state);
    const float run = (1 - crouch) * smoothstep(striding->run);
    const float sprint = run * smoothstep(striding->sprint);
    Recipe recipe = {.treads = {1 - crouch - run, run - sprint, sprint, crouch}};
    float total = 0;
    for (Cardinal way = 0; way < CARDINAL_COUNT; way++) {
        recipe.hips[way] = maximum(striding->ways[way] - LEAST_WEIGHT, 0);
        total += recipe.hips[way];
    }
    for (Cardinal way = 0; way < CARDINAL_COUNT; way++)
        recipe.hips[way] /= total;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        // Halfway between leading and backing the legs scissor, so that part is hurried.
        const float backing = can_back(mixer, side) ? smoothstep(hips_backing(&striding->hips, side)) : 0;
        recipe.hips[HIPS_LEFT_BACKING + side] = recipe.hips[HIPS_LEFT_LEADING + side] * backing;
        recipe.hips[HIPS_LEFT_LEADING + side] *= 1 - backing;
        const float lesser =
            minimum(recipe.hips[HIPS_LEFT_BACKING + side], recipe.hips[HIPS_LEFT_LEADING + side]);
        recipe.swinging = maximum(recipe.swinging, ramp(lesser, 0, PLAINLY_MIXED));
    }
    // Hips that lead to the left and to the right may be half a turn apart, so they go by way of the front.
    const float opposed = minimum(recipe.hips[HIPS_LEFT_LEADING], recipe.hips[HIPS_RIGHT_LEADING]);
    recipe.hips[HIPS_LEFT_LEADING] -= opposed;
    recipe.hips[HIPS_RIGHT_LEADING] -= opposed;
    recipe.hips[HIPS_FORWARD] += 2 * opposed;
    weigh_diagonal(mixer, &recipe);
    choose_variants(mixer, &recipe);
    return recipe;
}

/// Shares the speed between the length of the stride and its rate.
static float choose_cadence(const Mixer *mixer, const Recipe *recipe)
{
    Striding *striding = &mixer->state->striding;
    float length = 0;
    float period = 0;
    for (Tread tread = 0; tread < TREAD_COUNT; tread++) {
        for (int index = 0; index < CYCLE_COUNT; index++) {
            const Cycle *cycle = recipe->cycles[tread][index];
            const float weight = recipe->treads[tread] * recipe->weights[index];
            length += cycle ? weight * cycle->length : 0;
            period += cycle ? weight * cycle->period : 0;
        }
    }
    if (length < SHORTEST_STRIDE)
        return 1 / period;
    // The steps and the arms go by where the speed is heading, or they would hang still in each reversal.
    const float coming = mixer->now->coming_speed * period / length;
    striding->swing = ease(striding->swing, KNOTS_READ(WALKING_STRIDES, coming), SWING_EASE, mixer->tick->dt);
    const float pace = maximum(mixer->now->speed * period / length, LEAST_PACE * coming);
    const float running = recipe->treads[TREAD_RUN] + recipe->treads[TREAD_SPRINT];
    const float stride = lerp(KNOTS_READ(WALKING_STRIDES, pace), KNOTS_READ(RUNNING_STRIDES, pace), running);
    const float hurry = striding->incline * lerp(1, RUNNING_HURRY, running);
    const float rate = pace / stride * lerp(1, mixer->settings->stairs_rate, hurry);
    return minimum(rate, FASTEST_RATE) / period;
}

static bool backs(int cycle)
{
    return cycle >= CYCLE_FORWARD_DIAGONAL ? diagonal_stand_in(cycle) == CARDINAL_BACKWARD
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

/// A forward cycle that stands in for a backward or a backing one plays in reverse.
static PoseRef play(const Mixer *mixer, const Recipe *recipe, Tread tread, int index)
{
    Graph *graph = mixer->graph;
    Striding *striding = &mixer->state->striding;
    const Cycle *cycle = recipe->cycles[tread][index];
    if (cycle->clip == NO_CLIP)
        return graph_still(graph, mixer->clips->stances[tread == TREAD_CROUCH].idle, 0);
    const Cycle *cycles = mixer->clips->treads[tread].cycles;
    const bool reversed = backs(index) && cycles[index].clip == cycles[HIPS_FORWARD].clip;
    const float rate = striding->cadence * cycle->period;
    Player *player = &striding->players[tread][index];
    player = mixer->was_moving ? player_swap(mixer, player, cycle->clip) : player_with(player, cycle->clip);
    const PoseRef clip = graph_play(graph, player, reversed ? -rate : rate);
    const float heading =
        index < HIPS_COUNT ? heading_for(recipe->hips, index) : blend_heading(striding->ways);
    const float warp = wrap_angle(heading - cycle->heading + (reversed ? PI : 0));
    // The further a warp goes past any use, the less of it is made, so it never wraps round.
    const float kept = ramp(fabsf(warp), PI, WIDEST_WARP) * lerp(1, SWINGING_WARP, recipe->swinging);
    return graph_orient(graph, graph_sync(graph, clip, reversed ? &striding->rewound : &striding->steps),
                        warp * kept);
}

static PoseRef mix_gaits(const Mixer *mixer, const Recipe *recipe, int cycle)
{
    PoseRef poses[TREAD_COUNT] = {0};
    for (Tread tread = 0; tread < TREAD_COUNT; tread++)
        if (recipe->treads[tread] > 0)
            poses[tread] = play(mixer, recipe, tread, cycle);
    return graph_mix(mixer->graph, poses, recipe->treads, TREAD_COUNT);
}

/// In mesh space, where legs that swing the same way go on doing so whichever way their hips face.
static PoseRef mix_directions(const Mixer *mixer, const Recipe *recipe)
{
    PoseRef poses[CYCLE_COUNT] = {0};
    for (int cycle = 0; cycle < CYCLE_COUNT; cycle++) {
        if (recipe->weights[cycle] == 1)
            return mix_gaits(mixer, recipe, cycle);
        if (recipe->weights[cycle] > 0)
            poses[cycle] = graph_to_mesh_space(mixer->graph, mix_gaits(mixer, recipe, cycle));
    }
    return graph_to_local_space(mixer->graph, graph_mix(mixer->graph, poses, recipe->weights, CYCLE_COUNT));
}

/// Cycles come and go, and one clip may serve twice, so each takes its group's phase anew in every tick. A
/// group that was empty takes up where the other is.
static void regroup(Striding *striding)
{
    if (striding->rewound.count == 0)
        striding->rewound = striding->steps;
    else if (striding->steps.count == 0)
        striding->steps = striding->rewound;
    striding->steps.count = 0;
    striding->rewound.count = 0;
}

PoseRef move_pose(void *user, Graph *graph, int activity)
{
    const Mixer *mixer = user;
    Striding *striding = &mixer->state->striding;
    const Recipe recipe = weigh(mixer);
    striding->cadence = choose_cadence(mixer, &recipe);
    regroup(striding);
    const PoseRef cycles = mix_directions(mixer, &recipe);

    // Stride warping shortens the steps. Here the arms and the trunk calm down to match.
    const float calm = ramp(striding->swing, 1 - LEAST_WEIGHT, 0);
    (void)activity;
    if (calm == 0)
        return cycles;
    const PoseRef still =
        graph_blend(graph, graph_still(graph, mixer->clips->stances[false].idle, 0),
                    graph_still(graph, mixer->clips->stances[true].idle, 0), recipe.treads[TREAD_CROUCH]);
    return graph_blend_parts(graph, cycles, still, UPPER_BODY, calm, 0);
}
